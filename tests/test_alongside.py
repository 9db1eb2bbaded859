"""C5: an item that is meant to go alongside another starts with it, whatever else moves that one."""

import random

import pytest

from assistant import parse_campaign
from tests.desk import Desk
from tests.forum import campaign, gm, move, resolved, room, sheet, times

JACK = sheet("Джек")


def turn(plan, *rolls, number=2):
    return room(gm(f"Ход {number}."), ("Джек", move(plan, *rolls)))


def ruling(item, *lines, number=2):
    return "\n".join([f'[[turns.{number}.items]]\ncharacter = "Джек"\nitem = "{item}"', *lines])


def warnings(paste, *sections):
    return {one["code"]: one["toml"] for one in resolved(paste, campaign(JACK, *sections))["questions"] if one["warns"]}


def accepted(paste, *sections):
    """The times once the offer is taken, after which nothing is left to ask."""
    answers = [*sections, warnings(paste, *sections)["item-parallel"]]
    assert warnings(paste, *answers) == {}
    return sorted(times(resolved(paste, campaign(JACK, *answers)), "Джек"))


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("свищу (0,5), иду к вагону (2), параллельно заряжаю (1)", [(0, 0.5), (0.5, 1.5), (0.5, 2.5)]),
        ("свищу (0,5), заряжаю (1), параллельно иду к вагону (2)", [(0, 0.5), (0.5, 1.5), (0.5, 2.5)]),
        ("заряжаю (1), параллельно иду к вагону (2), свищу (1)", [(0, 1), (0, 2), (1, 2)]),
        ("заряжаю (1), параллельно семеню к вагону (2), свищу (1)", [(0, 1), (0, 2), (1, 2)]),
        ("иду к вагону (1), параллельно заряжаю (2), свищу (1)", [(0, 1), (0, 2), (2, 3)]),
        ("свищу (0,5), потом заряжаю (1). Параллельно иду к вагону (3)", [(0, 0.5), (0, 3), (0.5, 1.5)]),
        ("свищу (0,5). Заряжаю (1). Параллельно иду к вагону (2)", [(0, 0.5), (0.5, 1.5), (0.5, 2.5)]),
        ("\n1. свищу (0,5)\n2. заряжаю (1)\n3. параллельно иду к вагону (2)", [(0, 0.5), (0.5, 1.5), (0.5, 2.5)]),
        ("\n1. свищу (0,5)\n2. заряжаю (1)\n3. всё это время иду к вагону (2)", [(0, 0.5), (0, 2), (0.5, 1.5)]),
    ],
)
def test_the_offer_starts_the_two_together(plan, expected):
    assert accepted(turn(f"Действия: {plan}")) == expected


def test_the_two_stay_together_when_a_ruling_moves_the_first():
    paste = turn("Действия: свистнуть (1), заряжаю патрон (1), параллельно иду к вагону (2)")
    answers = [warnings(paste)["item-parallel"], ruling("свистнуть", "cost = 0.5")]
    assert sorted(times(resolved(paste, campaign(JACK, *answers)), "Джек")) == [(0, 0.5), (0.5, 1.5), (0.5, 2.5)]


def test_time_lost_to_surprise_is_counted_once():
    # 70 against 50 fails by two degrees, which cost one point.
    paste = turn("Заряжаю (1), параллельно иду к вагону (3)", ("Волнение", 50), ("Неожиданность", 70), number=1)
    assert accepted(paste, '[turns.1]\nsurprised = ["Джек"]') == [(1, 2), (1, 4)]


def test_a_movement_started_so_leaves_the_hands_free_in_the_next_turn():
    first, second = move("Действия: заряжаю (3), параллельно иду к вагону (4)"), move("Действия: свищу (3)")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    result = resolved(paste, campaign(JACK, ruling("иду", 'alongside = "заряжаю"')))
    assert times(result, "Джек") == [(-3, 1), (0, 3)]


def test_the_partner_may_be_under_way_since_the_turn_before():
    first, second = move("Перемещения: иду к вагону (5)"), move("Действия: свищу (1), заряжаю (1)")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    result = resolved(paste, campaign(JACK, ruling("заряжаю", 'alongside = "иду"', number=3)))
    assert sorted(times(result, "Джек")) == [(-3, 2), (0, 1), (1, 2)]


def test_a_partner_that_is_not_there_is_reported():
    result = resolved(turn("Действия: свищу (1), заряжаю (2)"), campaign(JACK, ruling("свищу", 'alongside = "пою"')))
    (question,) = (one for one in result["questions"] if one["code"] == "ruling-unused")
    assert "«пою»" in question["message"]


def test_the_desk_takes_the_offer_in_one_click(tmp_path):
    paste = turn("Действия: заряжаю (1), параллельно иду к вагону (2)")
    desk = Desk(tmp_path, f'system = "ellinwood"\n{JACK}', paste)
    desk.page().click("одновременно", "Да")
    assert times(resolved(paste, parse_campaign(desk.saved)), "Джек") == [(0, 1), (0, 2)]


@pytest.mark.parametrize("seed", range(30))
def test_no_links_lose_an_item_or_play_it_twice(seed):
    dice = random.Random(seed)
    items = ["свищу", "заряжаю", "бегу", "пою", "ползу"]
    links = [ruling(one, f'alongside = "{other}"') for one, other in (dice.sample(items, 2) for _ in range(4))]
    paste = turn("Действия: свищу (0,5), заряжаю (0,5), бегу (0,5), пою (0,5)\nПеремещения: ползу (0,5)")
    played = times(resolved(paste, campaign(JACK, *links)), "Джек")
    assert [end - start for start, end in played] == [0.5] * 5
