"""What the page's Python says to a draft. No browser is needed: the same code runs here."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import parse_campaign
from assistant.render.wording import LANGUAGES, Wording
from assistant.web.player.answer import Draft, answer, answer_json
from assistant.web.player.settings import public_settings
from tests.forum import campaign, codes, dice, gm, lone, move, room, sheet

PLAN = "Действия:\n1. Выхватить револьвер (1)\n2. Прицелиться (1,5)\n3. Выстрел (1)\n4. Перезарядить (2)"
SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]\nskill = "Стрельба"\naliases = ["шмальнуть"]\n'
REQUIRED = ["1d100 # Скорость", "1d100 # Реакция", "1d100 # Хладнокровие"]


def said(text, game=None, **choices):
    return json.loads(answer_json(json.dumps({"text": text, **choices}), json.dumps(public_settings(game))))


def marked(result, mark):
    return [text for text, marks in result["runs"] if mark in marks]


def speech_of(words):
    return "— " + " ".join(["стой"] * words) + "!\n"


@pytest.mark.parametrize(("words", "status"), [(15, "fine"), (16, "error")])
def test_speech_is_counted_against_fifteen(words, status):
    result = said(speech_of(words) + PLAN)
    assert (result["status"], result["speech"]["words"], result["speech"]["limit"]) == (status, words, 15)


def test_the_plan_is_cut_where_the_turn_ends():
    plan = said(PLAN)["plan"]
    (lane,) = plan["lanes"]
    assert [item["when"] for item in lane["items"]] == ["0–1", "1–2,5", "2,5–3,5, с переносом", "3,5–5,5, после хода"]
    assert plan["turn"] == 3 / 6
    assert [item["bar"] for item in lane["items"][2:]] == [[2.5 / 6, 3 / 6, 3.5 / 6], [3.5 / 6, 3.5 / 6, 5.5 / 6]]


def test_nothing_is_drawn_past_an_item_with_no_cost():
    (lane,) = said("Действия:\n1. Выхватить (1)\n2. Прицелиться\n3. Выстрел (1)")["plan"]["lanes"]
    assert [(item["when"], item["bar"]) for item in lane["items"][1:]] == [
        ("нет цены", None),
        ("начало неизвестно", None),
    ]


@pytest.mark.parametrize(
    ("choices", "extra"),
    [
        ({}, []),
        ({"surprised": True}, []),
        ({"first_turn": True}, ["1d100 # Волнение"]),
        ({"first_turn": True, "surprised": True}, ["1d100 # Волнение", "1d100 # Неожиданность"]),
    ],
)
def test_the_first_turn_has_rolls_of_its_own(choices, extra):
    assert said(PLAN, **choices)["form"]["dice"].split("\n") == [*REQUIRED, *extra, "1d100 # Выстрел"]


@pytest.mark.parametrize(("mastered", "errors"), [(["Выстрел"], []), ([], ["mastery-missing"])])
def test_the_gm_accepts_what_a_master_pastes_from_the_page(mastered, errors):
    game = campaign(sheet("Джек", extra='skills = { "Стрельба" = "Мастер" }'), SHOT)
    form = said(PLAN, game, mastered=mastered)["form"]
    lines = [line.split(" # ") for line in form["dice"].split("\n")]
    rolled = dice(*((label, 7, die.removeprefix("1d")) for die, label in lines))
    sent = f"{form['text']}\n{rolled}\nСообщение мастеру:\n{form['master']}"
    assert codes(lone(sent, game, character="Джек"), "error") == errors


def test_the_master_message_is_not_copied_with_the_public_fields():
    form = said("Джек ждёт.\nСообщение мастеру:\nДействия: выстрел в шерифа (5)")["form"]
    assert form["text"] == "Джек ждёт."
    assert form["dice"].split("\n") == [*REQUIRED, "1d100 # действие"]
    assert form["master"].endswith("4 - выстрел в шерифа\n\nДействия: выстрел в шерифа (5)")


def test_dice_that_the_player_typed_move_to_the_dice_field_and_are_not_asked_twice():
    form = said(f"{PLAN}\n1d100 # прыжок\n1д100 # реакция\n1d100 # стреляю\nВот так.")["form"]
    assert form["text"] == f"{PLAN}\nВот так."
    assert form["dice"].split("\n") == ["1d100 # прыжок", "1д100 # реакция", "1d100 # стреляю", *REQUIRED[::2]]
    assert form["master"] == "4 - Скорость\n5 - Хладнокровие"


def test_a_roll_typed_in_the_master_message_stays_there():
    form = said(f"{PLAN}\n[b]Мастеру:[/b]\n1d100 # краду туза")["form"]
    assert ["туза" in form[field] for field in ("text", "dice", "master")] == [False, False, True]


def test_the_campaign_gives_the_limits_the_costs_and_the_rolls():
    game = campaign('[house]\nword_limit = 4\nturn_points = 2.5\nrequired_rolls = ["Скорость"]\n', SHOT)
    result = said(speech_of(5) + "Действия:\n1. Ждать (2)\n2. Шмальнуть", game)
    assert (result["status"], result["speech"]["limit"]) == ("error", 4)
    assert result["plan"]["lanes"][0]["items"][1]["when"] == "2–3, с переносом"
    assert result["form"]["dice"] == "1d100 # Скорость\n1d100 # Шмальнуть"


def test_rolls_are_labelled_in_the_language_of_the_post():
    result = said(PLAN, language="en")
    assert (result["headline"], result["form"]["dice"].split("\n")[:3]) == ("You can send this.", REQUIRED)


def test_a_sent_post_is_checked_and_needs_no_dice():
    result = said(f"{PLAN}\n{dice(('Скорость', 5), ('Реакция', 5))}")
    assert ([one["code"] for one in result["findings"]], result["form"]) == (["composure-missing"], None)


@pytest.mark.parametrize(
    "text",
    [room(("Джек", move()), ("Билл", move())), room(gm("Ход 1")), "а" * 200_000],
    ids=["a room", "the GM's post", "too long"],
)
def test_what_was_not_checked_is_never_called_fine(text):
    result = said(text)
    assert (result["status"], bool(result["trouble"])) == ("unread", True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", ["ellinwood", "chase"])
def test_the_examples_are_faultless(system, language):
    result = said(Wording(language)(f"player.page.example-{system}"), language=language, system=system, die="d8")
    assert (result["system"], result["status"]) == (system, "fine")
    assert result["form"]["dice"]


def test_marks_and_selections_stay_on_their_words_whatever_reading_drops():
    remark = "Сто\u0301й, кому\xa0гово\xadрю"
    text = f"\ufeff\n\n😀 Джек\u200b вскочил.\r\n— {remark}! — крикнул он.\u2028{PLAN}\n\n"
    result = said(text, campaign("[house]\nword_limit = 2\n"))
    assert marked(result, "speech") == [f"{remark}!"]
    start, end = result["findings"][0]["passages"][0]["selection"]
    assert text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == f"{remark}!"


PIECES = [
    *("\n", "\r\n", "\u2028", " ", "\u200b", "\ufeff", "и\u0306", "😀", "\ud83d", "[b]", "[/b]", '[private="Билл"]'),
    *("— Стой!", "«Ну»", PLAN, "Перемещения: бежать (99)", "с 2: лечь (0)", "Сообщение мастеру:", "1d100 # Скорость"),
    *("Джек\nnick\n14.03.2026 20:15\n+ = -\n", "Получатели: Билл", "Рывок: оторваться", "7"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join))
def test_any_text_comes_back_whole_and_its_plan_fits_the_drawing(text):
    result = answer(Draft(text), {})
    if result["status"] in ("idle", "unread"):
        assert "runs" not in result
        return
    assert "".join(piece for piece, _ in result["runs"]) == text
    for lane in result["plan"]["lanes"] if result["plan"] else ():
        for start, cut, end in filter(None, (item["bar"] for item in lane["items"])):
            assert 0 <= start <= cut <= end <= 1


def test_a_chase_draft_gets_its_orders_and_the_die_that_the_player_picked():
    result = said("Рывок: нагнать\nАтака: Флинт, выстрел", die="d10")
    assert (result["system"], result["speech"], result["orders"][0]) == ("chase", None, "Рывок: нагнать")
    assert "Флинт" in result["orders"][1] and "Флинт" in "".join(marked(result, "plan"))
    assert result["form"]["dice"] == "1d10E # Маневрирование\n1d6E # Дикий кубик"


def test_of_a_chases_campaign_players_get_only_the_variant():
    text = 'system = "chase"\nseed = "zq"\nvariant = "raise"\n[characters."Патруль"]\nnpc = true\ndie = "d6"\n'
    assert public_settings(parse_campaign(text)) == {"system": "chase", "variant": "raise"}


def test_a_shot_gets_its_roll_before_the_gm_has_named_its_attributes():
    assert said(PLAN, campaign('[actions."Выстрел"]\ncost = 1'))["form"]["dice"].endswith("1d100 # Выстрел")
