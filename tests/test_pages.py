"""Saved pages: the same fight from each engine, and what pages tell that a paste can't."""

import re
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import InputError, read_thread
from assistant.parsing.post import read_post
from assistant.sources.dates import read_time
from tests import engines
from tests.engines import DM_NESTINGS, FIGHT, PAGES, RIGHT, Said, dm, document, outcome, paste, required, said_of
from tests.forum import checked, codes

FORGEABLE = ("mybb", "phpbb", "xenforo")


def fight_with(*posts):
    return engines.numbered([engines.OPENING, *posts])


def test_the_fight_as_a_paste():
    assert outcome(paste(FIGHT)) == RIGHT


@pytest.mark.parametrize("engine", PAGES)
def test_the_fight_as_each_engines_page(engine):
    thread = read_thread(PAGES[engine](FIGHT).encode())
    assert outcome(thread) == RIGHT
    assert [post.time for post in thread.posts] == [post.time for post in FIGHT]
    assert said_of(thread) == (["dice-forgeable"] if engine in FORGEABLE else [])
    assert not any("подпись" in post.text or "Главная" in post.text for post in thread.posts)


@pytest.mark.parametrize("engine", PAGES)
def test_markup_is_kept(engine):
    _, jack, _, bill = (read_post(post).markup for post in read_thread(PAGES[engine](FIGHT)).posts)
    assert [span.of(jack.plain) for span in jack.bold.merged] == ["— Опусти пушку, Билл,"]
    assert [span.of(jack.plain) for span in jack.italic.merged] == ["«Только бы не осечка», — подумал Джек."]
    assert "стреляю" not in jack.plain and "джентльмены" not in jack.plain
    assert "Взвести курок" in bill.spoilers.merged[0].of(bill.plain)


@pytest.mark.parametrize("engine", PAGES)
@pytest.mark.parametrize(
    ("transfer", "encoding"), [("quoted-printable", "cp1251"), ("base64", "utf-8"), ("binary", "utf-8")]
)
def test_the_fight_in_an_archive(engine, transfer, encoding):
    assert outcome(read_thread(engines.archive(PAGES[engine](FIGHT), transfer, encoding))) == RIGHT


def test_the_fight_from_the_apis():
    assert outcome(engines.dm_api(FIGHT)) == RIGHT
    # mybb's reply doesn't tell of edits.
    unedited = [(*post[:-1], [code for code in post[-1] if code != "post-edited"]) for post in RIGHT]
    assert outcome(engines.mybb_api(FIGHT)) == unedited


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{engines.dm_api(FIGHT)}\n```",
        f"// Салун\n{engines.dm_api(FIGHT)}",
        re.sub(r"(?m): (\d+)(,?)$", r': "\1"\2', engines.dm_api(FIGHT)),
        re.sub(r"(?m): (\d+)(,?)$", r": \1.0\2", engines.dm_api(FIGHT)),
    ],
    ids=["in a code fence", "under a title", "quoted numbers", "numbers with a point"],
)
def test_a_reply_that_has_been_through_another_tool(reply):
    assert outcome(reply) == RIGHT


def test_an_api_roll_adds_up_its_dice_without_the_bonus():
    results = '[{"value": 8, "exploded": true}, {"value": 3}]'
    roll = f'{{"rolls": 1, "edges": 8, "bonus": 2, "explosion": 1, "results": {results}}}'
    (post,) = checked(f'{{"resource": {{"gameText": "Газ!", "diceRolls": [{roll}]}}}}')["posts"]
    assert [one["value"] for one in post["rolls"]] == [11]


@pytest.mark.parametrize("nesting", DM_NESTINGS)
def test_dm_is_read_however_its_classes_nest(nesting):
    thread = read_thread(dm(FIGHT, nesting=DM_NESTINGS[nesting]))
    assert (outcome(thread), said_of(thread)) == (RIGHT, [])
    assert [(post.nickname, post.number) for post in thread.posts] == [(post.nickname, post.number) for post in FIGHT]
    assert not any(read_post(post).private.merged for post in thread.posts)


ROLLS_BELOW = '<div class="commentItem"><div class="firstrow">{head}</div>{text}</div>{dice}{comment}{master}{edit}'
ROWS = '<tr><td class="firstrow">{head}</td><td class="thirdrow">{text}{dice}{comment}{master}{edit}{number}</td></tr>'


@pytest.mark.parametrize(
    "page",
    [
        dm(FIGHT).replace("commentItem", "card").replace("firstrow", "left"),
        document(f'<table class="commentItem">{"".join(engines.dm_card(post, ROWS) for post in FIGHT)}</table>'),
        dm(FIGHT, nesting=ROLLS_BELOW),
    ],
    ids=["other classes", "one card holds every post", "the rolls lie outside the card"],
)
def test_a_page_that_selectors_miss_is_read_as_text_and_says_so(page):
    thread = read_thread(page)
    assert (outcome(thread), said_of(thread)) == (RIGHT, ["page-as-text"])


@pytest.mark.parametrize("engine", ["dm", "dm_next", "gamersplane"])
def test_a_roll_typed_into_the_text_is_named_and_does_not_count(engine):
    cheat = Said(
        "Джек", "dusty", 'План: ждать (5)\nРезультат броска 1D100: 1 - "Скорость"', (*required()[1:], ("Волнение", 5))
    )
    post = checked(PAGES[engine](fight_with(cheat)))["posts"][1]
    assert codes(post) == ["roll-typed", "speed-missing"]


def test_nobody_is_accused_when_the_dice_block_has_another_class():
    thread = read_thread(dm(FIGHT).replace('class="diceRollsbg"', ""))
    assert (outcome(thread), said_of(thread)) == (RIGHT, ["dice-forgeable"])


@pytest.mark.parametrize(("hidden", "found"), [("", ["rolls-folded"]), ("2) 1D100: 6 # Реакция", [])])
def test_a_folded_list_counts_if_its_lines_are_in_the_page(hidden, found):
    block = (
        f'<div class="diceRollsbg">1) 1D100: 5 # Скорость<br>...<br><a>Показать все броски</a>'
        f'<div style="display:none">{hidden}</div>...<br>3) 1D100: 7 # Хладнокровие<br>4) 1D100: 8 # Волнение</div>'
    )
    nesting = DM_NESTINGS["a div round a table"].replace("{dice}", block)
    page = document(engines.dm_card(Said("Джек", "dusty", "План: ждать (5)"), nesting))
    assert codes(checked(page, mode="combat")["posts"][0]) == found


@pytest.mark.parametrize("heading", [r"\1 (1d100)", r"\1: 1d100", r"1d100 - \1", r"1d100 (\1)"])
def test_a_gamers_plane_rolls_reason_may_stand_on_either_side(heading):
    assert outcome(re.sub(r"(\w+) - \(1d100\)", heading, engines.gamersplane(FIGHT))) == RIGHT


def test_the_next_dms_gm_is_known_by_any_title():
    assert read_thread(engines.dm_next(FIGHT).replace(">DungeonMaster<", ">Мастер<")).posts[0].speaker == engines.GM


def _box(text):
    return f'<div class="quote-box"><blockquote>{text}</blockquote></div>'


@pytest.mark.parametrize(
    ("dice", "values", "unread"),
    [
        ("[dice=7744-5808-9680-36]", [12], False),
        (_box("<p><b>Игрок кинул 1 куб с 100 гранями</b></p><p>Результат броска: <b>37</b></p>"), [37], False),
        (_box("Игрок кинул 2 куба с 6 гранями, моделируя событие:<br>урон<p>Результаты броска : (4+3)=7"), [7], False),
        (_box("Игрок кинул что-то невиданное"), [], True),
        ("[dice=1234-1:100]", [], True),
    ],
)
def test_mybb_dice_are_read_or_reported(dice, values, unread):
    (post,) = checked(engines.mybb([Said("Джек", "", "МЕСТО")]).replace("МЕСТО", dice), mode="combat")["posts"]
    assert ([roll["value"] for roll in post["rolls"]], "roll-unread" in codes(post)) == (values, unread)


def test_what_only_looks_like_a_tag_stays_text():
    page = dm([Said("Джек", "dusty", "МЕСТО")]).replace("МЕСТО", "[quote]— Стой! &lt;b&gt;[/quote]")
    assert read_post(read_thread(page).posts[0]).markup.plain == "[quote]— Стой! <b>[/quote]"


@pytest.mark.parametrize(
    ("page", "code"),
    [
        (document('<form>Имя <input name="u"> <input type="password"></form>'), "login-page"),
        (document("<div>У Вас нет доступа в эту комнату.</div>"), "no-access"),
        (document(f"<h1>{engines.TITLE}</h1><div>Не было ни одного хода.</div><input type=password>"), "empty-room"),
        (document("<h1>Server Error in '/' Application.</h1>"), "server-error"),
        ('<!doctype html><html><body><div id="app"></div><script src="a.js"></script></body></html>', "script-page"),
        (document('<div class="post"><h2>Новости</h2></div>'), "no-posts"),
        (engines.archive(document("<p>Не было ни одного хода.</p>")), "empty-room"),
        (f"{engines.TITLE}\nВниз\nНе было ни одного хода.\nВверх", "empty-room"),
        (f"{engines.TITLE}\nВниз\nВверх\nКомнаты:\nСалун", "no-posts"),
        ("Вход\nЛогин:\nПароль:\nЗапомнить", "login-page"),
        (engines.dm_api([]), "empty-room"),
        ('{"title": "Forbidden", "status": 403}', "no-access"),
        ('{"error": {"code": 7}}', "no-posts"),
        ("[]", "no-posts"),
        (engines.dm_api(FIGHT)[:500], "json-broken"),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_a_page_with_no_posts_is_named_for_what_it_is(page, code, cli):
    with pytest.raises(InputError) as refusal:
        read_thread(page)
    assert refusal.value.code == f"sources.{code}"
    assert cli("check", "-", stdin=page)[:2] == (2, "")


AS_GUEST = [post._replace(master="") for post in FIGHT]


@pytest.mark.parametrize(
    "page", [dm(AS_GUEST, '<a href="/login">Вход</a>'), f"Вход | Регистрация\n{paste(AS_GUEST)}"], ids=["page", "paste"]
)
def test_a_guests_copy_accuses_nobody_of_what_it_cannot_show(page):
    thread = read_thread(page)
    assert said_of(thread) == ["guest-view"]
    assert [codes(post, "error") for post in checked(thread)["posts"]] == [[], [], [], ["speech-too-long"]]


def test_a_mention_of_the_master_message_proves_nothing():
    advice = AS_GUEST[0]._replace(text="Ход 1. Планы пишите в поле «Сообщение мастеру».")
    assert said_of(read_thread(dm([advice, *AS_GUEST[1:]], "<a>Вход</a>"))) == ["guest-view"]


def test_a_master_message_proves_a_login():
    assert outcome(dm(FIGHT, '<a href="/login">Вход</a>')) == RIGHT


@pytest.mark.parametrize("engine", PAGES)
@pytest.mark.parametrize("end", ["Прицелиться", "Морроу"])
def test_a_page_that_breaks_off_accuses_nobody(engine, end):
    page = PAGES[engine](FIGHT)
    thread = read_thread(page[: page.index(end)])
    assert "page-cut" in said_of(thread)
    assert codes(checked(thread)["posts"][-1], "error") == []


@pytest.mark.parametrize(
    ("text", "stamp", "time"),
    [
        ("14.03.2026 в 20:15", "", datetime(2026, 3, 14, 20, 15)),
        ("Пт май 01, 2026 12:05 am", "", datetime(2026, 5, 1, 0, 5)),
        ("1 мая 2026, 12:05", "", datetime(2026, 5, 1, 12, 5)),
        # The stamp is 22:30 on 1 January 1970 in Greenwich, and the forum's clock is three hours ahead.
        ("Сегодня 01:30:00", "81000", datetime(1970, 1, 2, 1, 30)),
        ("31.02.2026 10:00", "", None),
    ],
)
def test_times(text, stamp, time):
    assert read_time(text, stamp) == time


@settings(max_examples=60)
@given(st.sampled_from([*PAGES.values(), engines.dm_api]), st.integers(0, 5000), st.integers(0, 300))
def test_a_page_with_a_piece_torn_out_is_read_or_refused(engine, start, length):
    page = engine(FIGHT)
    try:
        thread = read_thread(page[:start] + page[start + length :])
    except InputError:
        return
    for post in thread.posts:
        assert all(0 <= span.start <= span.end <= len(post.text) for span in post.parts or ())
