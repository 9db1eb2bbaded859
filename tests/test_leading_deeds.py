"""A deed that opens a plan without a cost, or ends one begun a turn before, is neither lost nor charged twice."""

import pytest

from assistant import check, render_report
from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, gm, move, resolved, room, sheet, times, two_turns

JACK = sheet("Джек")
AIM = '[actions."Прицелиться"]\ncost = 1.5'


def turn(text):
    return room(gm("Ход 2."), ("Джек", move(text)))


def asked(result):
    return {question["code"]: question for question in result["questions"]}


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("бегу дальше!! потом выбиваю дверь (1)", ["бегу дальше", "выбиваю дверь"]),
        ("Открываю ворота. Потом прыгаю в седло (1) и скачу (2)", ["Открываю ворота", "прыгаю в седло", "скачу"]),
        ("Было тихо. Встаю. Затем целюсь. А потом стреляю (1)", ["Встаю", "целюсь", "стреляю"]),
        ("Дверь скрипнула. Потом стреляю (1), жду (4)", ["стреляю", "жду"]),
    ],
)
def test_a_plan_that_opens_with_then_began_a_sentence_earlier(text, items):
    assert [item.text for item in read_text(text).plan] == items


def test_c7_a_leading_deed_takes_the_campaigns_price():
    result = resolved(turn("Прицеливаюсь. Потом кричу (1), жду (4)"), campaign(JACK, AIM))
    assert times(result, "Джек")[:2] == [(0, 1.5), (1.5, 2.5)]


@pytest.mark.parametrize(
    ("lead", "told"),
    [
        ("Прицеливаюсь.", True),
        ("Открываю ворота!", True),
        ("Усмехаюсь.", False),
        ("Смотрю на шерифа.", False),
        ("Ворота скрипят.", False),
    ],
)
def test_the_gm_hears_of_a_deed_just_before_the_plan(lead, told):
    assert ("deed-left-out" in asked(resolved(turn(f"{lead} Ложусь (1), жду (4)"), campaign(JACK)))) == told


@pytest.mark.parametrize(("begun", "rest"), [("залезть на сеновал", "долезаю"), ("стреляю", "дожимаю выстрел")])
def test_c6_a_finishing_verb_with_the_exact_remainder_is_the_carried_item(begun, rest):
    text = two_turns(f"Действия: жду (2), {begun} (2)", f"Действия: {rest} (1), лечь (1), жду (3)")
    assert times(resolved(text, campaign(JACK)), "Джек")[:2] == [(-1, 1), (1, 2)]


def test_the_report_drops_a_shift_that_the_gm_overruled():
    text = two_turns("Действия: жду (2), чиню замок (2)", "Действия: ковыряюсь (1), лечь (1), жду (3)")
    same = '[[turns.3.items]]\ncharacter = "Джек"\nitem = "ковыряюсь"\ncancel_at = 1\nrest_continues = true'
    assert "carry-ignored" in codes(checked(text, campaign(JACK))["posts"][-1])
    assert "сдвинут" not in render_report(check(text, campaign(JACK, same)), "bbcode")


def test_the_words_that_announce_a_replan_are_no_part_of_its_item():
    (item,) = read_text("Меняю план с 1,5 - прыгаю в стойло (1)").plan
    assert (item.text, item.start) == ("прыгаю в стойло", 1.5)


def test_c6_a_movement_from_a_single_list_goes_on_among_the_movements():
    text = two_turns(
        "Падаю на землю (1), ползу к поилке (4)",
        "Перемещения: ползу к поилке (2)\nДействия: выхватить кольт (1), взвести курок (1), ждать (3)",
    )
    assert sorted(times(resolved(text, campaign(JACK)), "Джек")) == [(-2, 2), (0, 1), (1, 2), (2, 5)]
    assert codes(checked(text, campaign(JACK))["posts"][-1]) == []


def test_c10_the_gm_is_asked_whether_a_replan_breaks_off_the_item_under_way():
    text = room(
        gm("Ход 2."),
        ("Джек", move("Действия: лечь (1), седлаю кобылу (4)", reaction=10)),
        ("Джек", "Перепланирую с 2: отскакиваю назад (0,5), жду (3)"),
    )
    granted = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 2'
    answer = asked(resolved(text, campaign(JACK, granted)))["replan-held-up"]["toml"]
    result = resolved(text, campaign(JACK, granted, answer))
    assert times(result, "Джек")[2] == (2, 2.5)
    assert "replan-held-up" not in asked(result)
