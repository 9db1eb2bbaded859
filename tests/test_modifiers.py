"""A modifier is either counted, or the GM hears that it wasn't (T3)."""

import pytest

from tests.desk import Desk
from tests.forum import campaign, gm, move, post_for, resolved, room, sheet
from tests.test_untidy_plans import asked

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]\nskill = "Револьверы"'
RULES = (sheet("Джек"), sheet("Билл"), SHOT)


def fight(said=""):
    shot = move("Действия: палю в Билла (1), жду (4)", ("выстрел", 30))
    return room(gm(f"Ход 2. {said}"), ("Джек", shot), ("Билл", move()))


def modifier(test, character="Джек"):
    return f'[[turns.2.modifiers]]\ncharacter = "{character}"\ntest = "{test}"\nvalue = -10\nuntil = 9'


@pytest.mark.parametrize("test", ["Выстрел", "револьверы", "Стрельба", "палю"])
def test_a_modifier_may_name_the_action_its_skill_or_its_kind(test):
    rules = campaign(*RULES, modifier(test))
    assert "30 против 40" in post_for(fight(), rules)
    assert "modifier-unknown" not in asked(resolved(fight(), rules))


@pytest.mark.parametrize(("test", "told"), [("Чепуха", True), ("Удар", False), ("Волнение", False)])
def test_a_lasting_modifier_that_names_nothing_is_pointed_out(test, told):
    rules = campaign(*RULES, modifier(test))
    assert "30 против 50" in post_for(fight(), rules)
    assert ("modifier-unknown" in asked(resolved(fight(), rules))) is told


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("У Джека рассечена бровь: -10 к стрельбе до конца боя.", 'until = "конец"'),
        ("Джеку штраф 10 на выстрел.", 'test = "Выстрел"'),
        ("Джек: -10 к броскам на Скорость.", 'test = "Скорость"'),
    ],
)
def test_a_modifier_in_the_gms_post_is_offered_as_a_ruling(said, line):
    answer = asked(resolved(fight(said), campaign(*RULES)))["posted-modifier"]
    assert line in answer
    assert "против 40 (−10)" in post_for(fight(said), campaign(*RULES, answer))
    assert "posted-modifier" not in asked(resolved(fight(said), campaign(*RULES, answer)))


def test_anothers_modifier_does_not_answer_for_the_one_named():
    result = resolved(fight("Джеку -10 к стрельбе."), campaign(*RULES, modifier("Выстрел", "Билл")))
    assert 'character = "Джек"' in asked(result)["posted-modifier"]


@pytest.mark.parametrize(("typed", "count"), [({}, 1), ({"К какому тесту": ""}, 4)])
def test_the_desk_takes_a_posted_modifier_as_it_stands_or_with_a_field_cleared(tmp_path, typed, count):
    text = 'version = 1\nsystem = "ellinwood"\nseed = "five aces"\n' + "\n".join(RULES)
    desk = Desk(tmp_path, text, fight("Джеку -10 к стрельбе."))
    desk.page().dialog("Вы пишете в теме").save(typed)
    assert desk.page().post.count("против 40") == count


@pytest.mark.parametrize(("at", "target"), [(0.5, 40), (1, 50), (2.5, 50)])
def test_a_wound_in_mid_turn_touches_only_the_items_that_end_after_it(at, target):
    wound = f'[[turns.2.modifiers]]\ncharacter = "Джек"\nvalue = -10\nat = {at}'
    tests = [one for one in resolved(fight(), campaign(*RULES, wound))["tests"] if one["character"] == "Джек"]
    assert {one["purpose"]: one["target"] for one in tests} == {
        "speed": 50,
        "reaction": 50,
        "composure": 50,
        "action": target,
    }
