"""A carried item or a roll that a player names in other words than the plan does."""

import pytest

from tests.forum import campaign, dice, gm, lone, move, resolved, room, sheet, times
from tests.test_untidy_plans import JACK, asked, two_turns

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["agility"]\n[actions."Метнуть"]\ntest = ["agility"]'


def action_rolls(*posts):
    result = resolved(room(gm("Ход 2."), *(("Джек", post) for post in posts)), campaign(JACK, SHOT))
    return [test["roll"] for test in result["tests"] if test["purpose"] == "action"]


@pytest.mark.parametrize("again", ["Вылетаю на берег (осталось 1)", "Выбираюсь наконец (1)"])
def test_c6_what_is_said_to_be_left_is_paid_once(again):
    text = two_turns("Действия: гоню через брод (4)", f"Действия: {again}, ждать (2)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(1, 3)]


def test_c6_an_unknown_deed_that_costs_just_what_is_left_is_asked_about_and_leaves_no_gap():
    text = two_turns("Действия: отпираю камеру (4)", "Действия:\n0-1 ключ проворачивается\n1-3 ждать")
    answer = asked(resolved(text, campaign(JACK)))["maybe-restated"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек")[1:] == [(1, 3)]


def test_c6_two_items_are_not_one_for_sharing_the_characters_name():
    text = two_turns("Джек несётся прочь (4)", "Джек слезает с лошади (2)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(1, 3)]


@pytest.mark.parametrize(
    ("plan", "label"),
    [
        ("достать нож (1), метнуть (1)", "нож"),
        ("хватаю кольт (1), стреляю (1)", "кольт"),
        ("бег к двери (1), выстрел на бегу (1)", "на бегу"),
        ("наложить стрелу (1), выстрел из лука (1)", "выстрел"),
    ],
)
def test_c8_a_roll_named_after_a_weapon_or_a_manner_is_the_attacks(plan, label):
    assert action_rolls(move(f"Действия: {plan}", (label, 44))) == [44]


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("Действия: свищу (1), чтобы отвлечь собаку, бегу (2)", [1, 2]),
        ("Действия: считаю до 2, потом бегу (2)", [None, 2]),
        ("Карл держит его (3 о.).", [3]),
    ],
)
def test_c7_only_a_deed_has_a_cost(text, costs):
    assert [item["cost"] for item in lone(move(text))["plan"]] == costs


@pytest.mark.parametrize("deed", ["колю морфий", "пью виски", "рву рубаху"])
def test_c6_an_unlisted_deed_after_the_carried_one_is_an_item(deed):
    text = two_turns("Действия: лезу в саквояж (3,5)", f"Заканчиваю с саквояжем, {deed} (2), потом краду ключ (2)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(0.5, 2.5), (2.5, 4.5)]


def test_c10_a_replans_roll_does_not_change_an_earlier_shot():
    plan = move("Действия: закончить выстрел, выстрел (1), выстрел (1)", ("выстрел", 48), ("выстрел", 5), reaction=1)
    replan = f"Переигрываю: с 1,5 выстрел (1)\n{dice(('выстрел', 36))}"
    before = ("Джек", move("Действия: ждать (2,5), выстрел (1)", ("выстрел", 70)))
    text = room(gm("Ход 2."), before, gm("Ход 3."), ("Джек", plan), ("Джек", replan))
    result = resolved(text, campaign(JACK, SHOT, '[[turns.3.replans]]\ncharacter = "Джек"\nat = 1.5'))
    assert [test["roll"] for test in result["tests"] if test["purpose"] == "action"] == [70, 48, 36]


@pytest.mark.parametrize(("again", "end"), [("бегу обратно (4)", 5), ("бегу коридором (3)", 4), ("бегу (4)", 1)])
def test_c6_a_run_in_another_direction_is_a_new_one(again, end):
    text = two_turns("Действия: бегу к лестнице (4)", f"Действия: {again}")
    assert times(resolved(text, campaign(JACK)), "Джек")[-1][1] == end


def test_t4_a_ruling_may_name_the_skill_of_an_item_that_is_no_standard_action():
    master = sheet("Джек", extra='skills = { "Верховая езда" = "master" }')
    text = room(gm("Ход 2."), ("Джек", move("Действия: укрощаю коня (3)", ("укрощаю", 47), ("мастерский", 6, 10))))
    tested = '[[turns.2.items]]\ncharacter = "Джек"\nitem = 1\ntest = ["will"]'
    result = resolved(text, campaign(master, tested, asked(resolved(text, campaign(master, tested)))["roll-unused"]))
    # A margin of 3 is СУ 1 on the Мастер's scale, and 6 / 2 adds 3.
    assert [test["degree"] for test in result["tests"] if test["purpose"] == "action"] == [4]


def test_c6_going_on_with_another_deed_is_not_the_carried_one():
    text = two_turns("Действия: ждать (2,5), выхватить нож (1)", "продолжаю отвязывать (1), выхватить нож (1)")
    assert "выхватить нож" in str(resolved(text, campaign(JACK))["questions"])


def test_c6_finishing_something_else_at_a_cost_of_its_own_is_counted_and_asked_about():
    text = two_turns("Действия: достаю динамит (3,5)", "Действия: заканчиваю с фитилем (1), лечь (1)")
    result = resolved(text, campaign(JACK))
    assert (times(result, "Джек")[1:], "maybe-restated" in asked(result)) == ([(0.5, 1.5), (1.5, 2.5)], True)


@pytest.mark.parametrize("refusal", ["Стрелять не буду, просто стою", "Не стреляю, жду"])
def test_a_refusal_to_shoot_is_no_shot(refusal):
    result = resolved(room(gm("Ход 2."), ("Джек", move(f"Действия: {refusal} (3)"))), campaign(JACK, SHOT))
    assert (times(result, "Джек"), "item-roll-missing" in asked(result)) == ([(0, 3)], False)
