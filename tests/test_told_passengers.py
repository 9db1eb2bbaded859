"""A passenger whom the GM's post names is offered as one."""

import pytest

from assistant.parsing.told_roles import fleeing, passengers_told
from tests.chases import chase, rolled, runner
from tests.forum import blocking, gm, resolved, room

NAMES = "Осип Грей", "Марта", "Док"


@pytest.mark.parametrize(
    ("told", "pairs"),
    [
        ("Осип уходит на дилижансе, Марта с ним пассажиром. Док преследует.", [("Марта", "Осип Грей")]),
        ("Док гонится, Марта — пассажир у Осипа.", [("Марта", "Осип Грей")]),
        ("Марта едет с Доком пассажиркой", [("Марта", "Док")]),
        ("Осип правит. В дилижансе один пассажир.", []),
        ("Марта и Док — пассажиры", []),
    ],
)
def test_who_rides_with_whom(told, pairs):
    assert list(passengers_told(told, NAMES)) == pairs


def test_the_offer_ends_the_wait_for_a_passengers_roll():
    opening = gm("Раунд 1. Осип правит, Марта с ним пассажиром.")
    paste = room(opening, ("Осип Грей", rolled("", 5)), ("Док", rolled("", 5)), ("Марта", "Держусь крепче."))
    cast = [runner(name) for name in NAMES]
    (offer,) = [one["toml"] for one in resolved(paste, chase(*cast))["questions"] if one["code"] == "passenger-told"]
    cast[1] += "\n" + offer.partition("\n")[2]
    assert not blocking(resolved(paste, chase(*cast)))


def test_one_whom_the_others_follow_is_the_quarry_though_not_yet_listed():
    told = "Погоня. Гарретт уходит галопом к каньону, Осип и Док за ним, Марта сидит за спиной у Дока. Раунд 1."
    paste = room(gm(told), ("Осип Грей", rolled("", 5)), ("Док", rolled("", 5)))
    asked = {one["code"]: one for one in resolved(paste, chase(*map(runner, NAMES)))["questions"]}
    assert "roles-told" not in asked
    assert ("Гарретт" in asked["runner-told"]["toml"], "Док" in asked["passenger-told"]["toml"]) == (True, True)
    assert fleeing(told, [*NAMES, "Гарретт"]) == ["Гарретт"]
