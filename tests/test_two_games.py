"""A room in which a gunfight is followed by a chase."""

import tomllib

import pytest

from assistant import new_campaign
from tests import chases
from tests.desk import Desk
from tests.forum import campaign, checked, codes, gm, move, post_for, room, sheet

NAMES = ("Бен", "Флинт")
SHOT = move("Действия: выстрел (5)", ("Волнение", 5), ("выстрел", 5), ("Мастер", 5, 10))
FIGHT = [
    gm("Боевой режим. Ход 1."),
    *((name, SHOT) for name in NAMES),
    gm("Ход 2."),
    *((name, move()) for name in NAMES),
]
CHASE = [("Бен", chases.rolled("Рывок: оторваться", 3, sides=4)), ("Флинт", chases.rolled("Рывок: нагнать", 2))]


@pytest.fixture(params=[("Бой окончен.", "Раунд 1."), ("Бой окончен. Раунд 1.",), ("Погоня! Раунд 1.",)])
def both(request):
    return room(*FIGHT, *map(gm, request.param), *CHASE)


@pytest.mark.parametrize("system", ["ellinwood", "chase", None])
def test_nobody_is_accused_by_the_other_games_rules(both, system):
    settings = {"ellinwood": campaign(), "chase": chases.chase(), None: None}[system]
    report = checked(both, settings)
    assert report["system"] == (system or "chase")
    assert [code for post in report["posts"] for code in codes(post, "error")] == []
    assert "other-game" in codes(report)


def test_each_game_is_resolved_as_if_it_were_alone(both):
    runners = chases.chase(chases.runner("Бен", 'die = "d4"'), chases.runner("Флинт"))
    assert post_for(both, runners) == post_for(room(gm("Раунд 1."), *CHASE), runners)
    sheets = campaign(*map(sheet, NAMES))
    assert post_for(both, sheets, 1) == post_for(room(*FIGHT), sheets, 1)


def test_a_new_chase_takes_no_die_from_the_fight(both):
    assert tomllib.loads(new_campaign(both))["characters"] == {"Бен": {"die": "d4"}, "Флинт": {"die": "d8"}}


def test_the_desk_goes_on_from_the_fight_to_the_chase(both, tmp_path):
    desk = Desk(tmp_path, room=room(*FIGHT))
    desk.paste(both)
    assert desk.page().soup.select_one("#misfit")
    desk.send("/campaign", name="Погоня", inherit="on", **{"for-room": "yes"})
    assert len(desk.page().texts(".token")) == 2
