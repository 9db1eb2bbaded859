"""A skill is for an attack even where its name isn't that of the deed (T2, T4)."""

import pytest

from tests.forum import campaign, move, resolved, sheet
from tests.test_whose_roll import pressing, turn

PASTE = turn(move("Действия: бью Пита кулаком (3)", ("удар", 28)))


def brawler(skill):
    return sheet("Джек", extra=f'skills = {{ "{skill}" = "профи" }}')


@pytest.mark.parametrize("skill", ["Рукопашная", "Драка", "Ближний бой"])
def test_it_is_offered_with_the_test(skill):
    asked = pressing(resolved(PASTE, campaign(brawler(skill))))
    assert any(f'skill = "{skill}"' in one["toml"] for one in asked.values())


@pytest.mark.parametrize(("skill", "is_told"), [("Рукопашная", True), ("Верховая езда", False), ("Стрельба", False)])
def test_the_gm_is_told_when_the_action_lacks_it(skill, is_told):
    result = resolved(PASTE, campaign(brawler(skill), '[actions."Удар"]\ntest = ["Сила"]'))
    assert ("skill-unused" in pressing(result)) == is_told


def test_a_masters_d10_offers_the_skill_that_the_sheet_lacks():
    paste = turn(move("Действия: бью Пита кулаком (3)", ("удар", 28), ("мастер", 6, 10)))
    action = '[actions."Удар"]\ntest = ["Сила"]\nskill = "Драка"'
    answer = pressing(resolved(paste, campaign(brawler("Стрельба"), action)))["mastery-unlisted"]["toml"]
    result = resolved(paste, campaign(sheet("Джек", extra=answer.partition("\n")[2]), action))
    assert "Стрельба" in answer and not pressing(result)
