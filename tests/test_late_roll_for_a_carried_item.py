"""A carried item with no roll takes one from the next post, and never one that another item has spent (C6, C8)."""

import pytest

from tests.forum import campaign, gm, move, resolved, room, sheet
from tests.test_whose_roll import JACK, pressing

PASTE = room(
    gm("Ход 2."),
    ("Джек", move("Действия: хватаю Нэда за горло (1), душу (3)", ("захват", 30))),
    gm("Ход 3."),
    ("Джек", move("Действия: додушиваю (1), сажусь на пол (1)", ("удушение", 12))),
)
GRAB = '[[turns.2.items]]\ncharacter = "Джек"\nitem = 1\ntest = ["Сила"]\nroll = 4'


def rolls(*rulings):
    tests = resolved(PASTE, campaign(JACK, GRAB, *rulings))["tests"]
    return [one["roll"] for one in tests if one["purpose"] == "action"]


@pytest.mark.parametrize("item", ["душу", "додушиваю"])
def test_either_wording_names_it(item):
    tested = '[[turns.3.items]]\ncharacter = "Джек"\nitem = "душу"\ntest = ["Сила"]'
    assert rolls(tested, f'[[turns.3.items]]\ncharacter = "Джек"\nitem = "{item}"\nroll = 4') == [12]


def test_it_is_the_item_that_is_offered():
    assert 'item = "душу"' in pressing(resolved(PASTE, campaign(JACK, GRAB)))["roll-unused"]["toml"]


def test_a_required_roll_that_is_also_given_to_an_item_is_told():
    assert "roll-required" in pressing(resolved(PASTE, campaign(JACK, GRAB.replace("roll = 4", "roll = 2")), turn=2))


def test_a_spare_roll_is_offered_to_the_carried_throw_that_its_label_names():
    first, second = (
        move("Действия: жду (2,5), кидаю ему под ноги (1)"),
        move("Действия: зажимаю уши (1), падаю (2)", ("бросок шашки", 22)),
    )
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    asked = resolved(paste, campaign(sheet("Джек")))["questions"]
    assert "кидаю ему под ноги" in next(one["toml"] for one in asked if one["code"] == "roll-unused")
