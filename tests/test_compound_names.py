"""A name with a hyphen or an apostrophe is read as any other."""

import pytest

from tests.chases import chase, rolled, runner
from tests.forum import campaign, gm, move, post_for, resolved, room, sheet, times

NAMES = "Мак-Грегор", "О'Брайен", "Жан-Поль Ван-Дейк"


@pytest.mark.parametrize("name", NAMES)
def test_an_npcs_plan_is_taken_from_the_gms_post(name):
    paste = room(gm(f"Ход 2.\n{name}: достаёт кольт (1), свистит (1,5)"), ("Джек", move()))
    settings = campaign("posted_plans = true", sheet("Джек"), sheet(name, extra="npc = true"))
    assert times(resolved(paste, settings), name) == [(0, 1), (1, 2.5)]


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_bare_shot_takes_the_name_from_the_aim(name):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: целюсь в {name}а (1), стреляю (1)")))
    settings = campaign("prose = true", sheet("Джек"), sheet(name, extra="npc = true"))
    assert f"стреляет в {name}а" in post_for(paste, settings)


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_pursuer_whom_the_gm_names_is_offered_whole(name):
    paste = room(gm(f"Погоня. Раунд 1. Бен удирает, за ним гонится {name}."), ("Бен", rolled("", 5)))
    asked = resolved(paste, chase(runner("Бен")))["questions"]
    assert [name in one["toml"] for one in asked if one["code"] == "runner-told"] == [True]
