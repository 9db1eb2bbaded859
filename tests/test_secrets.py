"""Secrets stay out of public output, and a player's text stays text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import check, render_report, render_resolution, resolve, write_post
from tests.forum import PLAN, campaign, dice, gm, move, post_for, public_part, required, room, sheet

MARK = "зюзюка"
LONG = " ".join(["слово"] * 16)
SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]\n'

# Each puts a text into one secret place of a post.
PLACES = {
    "master message": lambda text: move(PLAN, master=text),
    "master message above the rolls": lambda text: f"Сообщение мастеру:\n{text}\n{dice(*required())}",
    "private block": lambda text: move(f'[private="Салли"]{text}[/private]'),
    "unclosed private block": lambda text: move(f'[PRIVATE="Салли"]{text}'),
    "private block without its opening": lambda text: move(f"{text}[/private]"),
    "pasted private block": lambda text: move(f"{text}\nПолучатели: Салли."),
    "pasted private comment": lambda text: f"{move()}\n{text}\nПолучатели: Салли.",
    "quotation that runs into the master message": lambda text: move("[quote]", master=f"[/quote]\n{text}"),
}
SECRETS = [
    f"— {MARK} {LONG}!",
    f"«{MARK} {LONG}!»",
    f"Он объяснил им {MARK}.",
    f"Действия:\n1. {MARK} (1)\n2. Выстрел {MARK} (3)",
    f"Действия: {MARK}",
    f"Перемещения: {MARK} (с 0 по 9)",
    f'Результат броска 1D20+5: 17 - "Скорость, {MARK}"',
]


def public_outputs(paste, rules):
    report = check(paste, rules)
    yield public_part(render_report(report, "bbcode"))
    yield render_report(report, "html")
    yield render_report(report, "text", secrets=False)
    yield render_report(report, "reminder")
    yield public_part(post_for(paste, rules))
    for forum in ("phpbb", "xenforo", "mybb"):
        yield write_post(resolve(paste, rules), forum=forum).text


@given(st.sampled_from(sorted(PLACES)), st.lists(st.sampled_from(SECRETS), min_size=1, max_size=3))
def test_a_marker_in_a_secret_place_never_comes_out(place, secrets):
    if place.startswith("pasted"):
        secrets = [secret for secret in secrets if "Результат" not in secret]  # The dice under such a post are public.
    paste = room(gm("Ход 2."), ("Джек", PLACES[place]("\n".join(secrets))), ("Салли", move()))
    for output in public_outputs(paste, campaign(sheet("Джек"), sheet("Салли"), SHOT, seed=MARK)):
        assert MARK not in output.lower()


@pytest.mark.parametrize("later", [f"{MARK} (1)", MARK, f"Выстрел {MARK} (2)"])
def test_an_item_not_begun_is_never_shown(later):
    text = move(f"Действия:\n1. Ждать (3)\n2. {later}") + f"\n4) 1D100+5: 20 # выстрел {MARK}"
    for output in public_outputs(room(gm("Ход 2."), ("Джек", text)), campaign(sheet("Джек"), SHOT)):
        assert MARK not in output.lower()


HIDDEN_PLAN = room(
    gm("Ход 2."),
    ("Джек", move("Он ждал.", master="Действия: достать нож (1)")),
    ("Салли", move("Действия: встать (1)", speed=90)),
)


def test_a_plan_from_the_master_message_is_resolved_for_its_player_alone():
    post = post_for(HIDDEN_PLAN, campaign(sheet("Джек"), sheet("Салли")))
    assert re.search(r'\[private="Джек"\][^\0]*достать нож[^\0]*\[/private\]', post)
    assert "нож" not in public_part(post)
    assert "раньше" not in public_part(post)


def test_one_setting_makes_begun_items_public():
    post = post_for(HIDDEN_PLAN, campaign("[house]\nreveal_hidden_plans = true", sheet("Джек"), sheet("Салли")))
    assert "достать нож" in public_part(post)


def test_a_forum_without_a_private_tag_gets_separate_messages():
    post = write_post(resolve(HIDDEN_PLAN, campaign(sheet("Джек"), sheet("Салли"))), forum="phpbb")
    assert "нож" not in post.text
    assert [(message.to, "достать нож" in message.text) for message in post.messages] == [("Джек", True)]


def test_a_name_with_a_comma_is_never_made_an_address():
    post = write_post(resolve(HIDDEN_PLAN.replace("Джек", "Джек, Салли"), campaign()))
    assert "[private" not in post.text
    assert [message.to for message in post.messages] == ["Джек, Салли"]


def test_a_hidden_roll_shows_neither_its_number_nor_its_result():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: выстрел (1)", ("выстрел", 13))))
    hide = '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 13:00"\nhidden_rolls = [4]'
    assert "13 против 50" in post_for(paste, campaign(sheet("Джек"), SHOT))
    hidden = post_for(paste, campaign(sheet("Джек"), SHOT, hide))
    assert "13" not in hidden
    assert "Успех" not in hidden


def test_the_seed_is_in_no_output():
    resolution = resolve(HIDDEN_PLAN, campaign(seed=MARK))
    assert all(MARK not in render_resolution(resolution, kind) for kind in ("bbcode", "text", "json"))
    assert MARK not in repr(resolution.campaign)


HOSTILE = "[noparse][/spoiler][img]x[/noparse][table]<script>\x1b[2J\x9b"


def test_a_players_text_stays_text():
    paste = room(gm("Ход 2."), ("Джек[/b]<i>\x1b", move(f"— {HOSTILE} {LONG}\nДействия: бить {HOSTILE} (1)")))
    report, resolution = check(paste), resolve(paste, campaign())
    for bbcode in (render_report(report, "bbcode"), render_resolution(resolution)):
        assert not re.search(r"\[(?:img|table|/spoiler)|Джек\[/b\]<", bbcode)
        assert "［img］" in bbcode
    for page in (render_report(report, "html"), render_report(report, "html", secrets=True)):
        assert "<script>" not in page
        assert "<i>" not in page
    for terminal in (render_report(report), render_report(report, "json"), render_resolution(resolution, "text")):
        assert not re.search("[\x1b\x9b]", terminal)
