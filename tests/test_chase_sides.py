"""A chase needs someone on each side, and a group is named by any word of its name."""

from tests.chases import played, rolled, runner
from tests.test_whose_roll import pressing


def test_the_gm_is_told_when_nobody_pursues():
    posts = dict.fromkeys(("Рита", "Бен"), rolled("Отрываюсь.", 5))
    assert "nobody-pursues" in pressing(played(posts, *(runner(name, 'role = "quarry"') for name in posts)))


def test_brothers_are_a_target_in_any_case():
    posts = {"Рита": rolled("Палю по братьям.", 9), "Бен": rolled("Стреляю в братьев.", 9)}
    result = played(posts, runner("Братья Доусон", "npc = true"))
    assert [attack["target"] for attack in result["attacks"]] == ["Братья Доусон"] * 2
