"""Plans that branch, rolls made twice, and waiting that holds a plan up."""

import pytest

from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, gm, move, resolved, room, sheet, times

RULES = (sheet("Джек"), '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]')
TWO_SHOTS = ("выстрел", 99), ("выстрел", 4)


def turn(text, *rolls):
    return room(gm("Ход 2."), ("Джек", move(text, *rolls)))


def two_turns(first, second):
    return room(gm("Ход 2."), ("Джек", move(first)), gm("Ход 3."), ("Джек", move(second)))


def asked(text, *answers):
    return {question["code"]: question["toml"] for question in resolved(text, campaign(*RULES, *answers))["questions"]}


@pytest.mark.parametrize("otherwise", ["иначе бегу к двери", "если нет - бегу к двери"])
@pytest.mark.parametrize("cancelled", ["item-conditional", "item-otherwise"])
def test_one_answer_leaves_one_branch_of_a_fork(otherwise, cancelled):
    text = turn(f"Действия: встаю (1), если он упал - ложусь (1), {otherwise} (1)")
    answer = asked(text)[cancelled]
    assert times(resolved(text, campaign(*RULES, answer)), "Джек") == [(0, 1), (1, 2)]
    assert not {"item-conditional", "item-otherwise"} & asked(text, answer).keys()


@pytest.mark.parametrize(
    ("plan", "count"),
    [
        ("стреляю в Сэма, если не упал - стреляю еще раз", 2),
        ("стреляю в Сэма, если не упал, то снова стреляю, иначе бегу", 3),
        ("стреляю в Сэма, если он дёрнется", 1),
    ],
)
def test_a_condition_with_a_deed_of_its_own_is_another_item(plan, count):
    assert len(read_text(f"Действия: {plan}").plan) == count


def test_c8_a_second_roll_for_one_shot_is_named_and_the_first_stands():
    text = turn("Стреляю в Тоби (1), убираю кольт (1), жду (3)", *TWO_SHOTS)
    assert codes(checked(text, campaign(*RULES))["posts"][-1], "warning") == ["roll-duplicate"]
    assert [test["roll"] for test in resolved(text, campaign(*RULES))["tests"] if test["purpose"] == "action"] == [99]
    assert {"roll-again", "roll-unused"} & asked(text).keys() == {"roll-again"}


@pytest.mark.parametrize("shots", ["стреляю в Тоби (1), стреляю в Сэма (1)", "стреляю дважды (2)"])
def test_two_shots_may_have_two_rolls_with_one_label(shots):
    text = turn(f"Действия: {shots}, жду (3)", *TWO_SHOTS)
    assert "roll-duplicate" not in codes(checked(text, campaign(*RULES))["posts"][-1])


def test_c6_a_short_finishing_verb_names_the_carried_item():
    text = two_turns("Действия: лечь (2), перерезать подпругу (2)", "Действия: дорезаю подпругу, встать (1), жду (3)")
    assert codes(checked(text, campaign(*RULES))["posts"][-1]) == []


def test_c6_the_gm_may_let_a_player_stop_waiting():
    text = two_turns("Действия: лечь (2), жду (3)", "Действия: встать (1), сесть (4)")
    assert (2, 3) in times(resolved(text, campaign(*RULES)), "Джек")
    assert (0, 1) in times(resolved(text, campaign(*RULES, asked(text)["wait-carried"])), "Джек")
