"""A player's dates and hours are no times of a plan."""

import pytest

from tests.forum import lone, move

PLANS = ["Действия: дозаряжаю (2)\n\n", "Действия:\nдозаряжаю (2)\n", "Действия: дозаряжаю (2). "]


def plan(text):
    return [(item["text"], item["cost"]) for item in lone(move(text))["plan"]]


@pytest.mark.parametrize("above", PLANS)
@pytest.mark.parametrize(
    "remark",
    [
        "Офф: ребят, я с 1 по 10 в отпуске",
        "P.S. меня не будет с 3 по 7 мая",
        "((с 2 по 4 меня потеряете))",
        "С 3 уезжаю, отвечать буду с телефона",
        "ЗЫ: завтра с 2 до 5 на работе",
        "// пишу раз в 2-3 дня",
        "Офф: сыну сегодня 5, бегу на праздник",
    ],
)
def test_talk_of_the_players_own_life_is_no_item(above, remark):
    assert plan(above + remark) == [("дозаряжаю", 2)]


@pytest.mark.parametrize("above", PLANS)
@pytest.mark.parametrize(("remark", "cost"), [("P.S. с 2 по 4 бегу к двери", 2), ("Офф: бегу к двери (3)", 3)])
def test_a_deed_under_such_a_label_is_still_an_item(above, remark, cost):
    (_, (text, counted)) = plan(above + remark)
    assert (text.endswith("бегу к двери"), counted) == (True, cost)
