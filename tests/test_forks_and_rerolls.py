"""Plans that branch, rolls made twice, and waiting that holds a plan up."""

import pytest

from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, dice, gm, move, resolved, room, sheet, times, two_turns

RULES = (sheet("Джек"), '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]')
TWO_SHOTS = ("выстрел", 99), ("выстрел", 4)


def turn(text, *rolls):
    return room(gm("Ход 2."), ("Джек", move(text, *rolls)))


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


def test_c8_a_roll_that_calls_itself_a_reroll_is_one():
    text = turn("Стреляю в Тоби (1), жду (4)", ("выстрел", 97), ("выстрел переброс", 3))
    assert codes(checked(text, campaign(*RULES))["posts"][-1], "warning") == ["roll-duplicate"]


@pytest.mark.parametrize(
    "legend",
    [
        "по порядку: скорость, реакция, хладнокровие, выстрел, второй выстрел",
        "скорость, реакция, хладнокровие, первый выстрел, второй выстрел",
        "скорость\nреакция\nхладнокровие\nвыстрел\nвторой выстрел",
        "1-3 обязательные, первый выстрел, второй выстрел",
        "1 - скорость, 2 - реакция, 3 - хладнокровие, 4 - выстрел, второй выстрел",
        "первый скорость, второй реакция, третий хладнокровие, четвёртый выстрел, пятый выстрел",
    ],
)
def test_an_ordinal_in_a_legend_may_count_the_shots(legend):
    rolls = dice(*(("", value) for value in (60, 12, 33, 95, 88)))
    post = f"Действия: стреляю (1), стреляю (1), жду (3)\n{rolls}\nСообщение мастеру:\n{legend}"
    tests = resolved(room(gm("Ход 2."), ("Джек", post)), campaign(*RULES))["tests"]
    rolled = [(test["purpose"], test["roll"]) for test in tests]
    assert rolled == [("speed", 60), ("reaction", 12), ("composure", 33), ("action", 95), ("action", 88)]


@pytest.mark.parametrize(
    "plan",
    [
        "стреляю, ещё раз стреляю (1)",
        "стреляю в Сэма, ещё раз в Тоби стреляю",
        "стреляю (1), ещё раз в Тоби стреляю (1)",
        "стреляю (1), навскидку по Тоби стреляю (1)",
    ],
)
def test_a_second_shot_is_one_wherever_its_verb_stands(plan):
    tests = resolved(turn(f"Действия: {plan}, жду (3)", *TWO_SHOTS), campaign(*RULES))["tests"]
    assert [test["roll"] for test in tests if test["purpose"] == "action"] == [99, 4]
