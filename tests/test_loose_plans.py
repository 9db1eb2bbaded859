"""Plans that are only talked of, and items that carry a player's aside."""

import pytest

from assistant import check, render_report
from tests.forum import campaign, codes, gm, lone, move, post_for, resolved, room, sheet, times, two_turns


@pytest.mark.parametrize(
    "text", ["Спускаюсь по лестнице. Потом подберу дробовик.", "На лестницу трачу пару очков, дальше по обстановке."]
)
def test_deeds_in_order_or_with_points_are_not_called_no_plan(text):
    assert codes(lone(move(text))) == ["plan-unseen"]


def test_a_cost_may_be_given_roughly():
    (item,) = lone(move("Спускаюсь по лестнице, это очка три наверное."))["plan"]
    assert (item["text"], item["cost"]) == ("Спускаюсь по лестнице", 3)


def test_c6_an_item_after_the_end_of_a_begun_one_keeps_its_cost():
    text = two_turns("Действия: жду (2,5), выстрел (1)", "Действия: выстрел (заканчиваю), скоба 0,5, встаю 1")
    assert times(resolved(text, campaign(sheet("Джек"))), "Джек")[1:] == [(0.5, 1), (1, 2)]


def test_the_deed_that_is_given_up_is_neither_told_nor_the_target():
    text = room(gm("Ход 2."), ("Джек", move("Действия: жду (1), вместо выстрела в Сэма стреляю в Пита (1)")))
    rules = campaign("prose = true", *map(sheet, ("Джек", "Сэм", "Пит")), '[[turns.2.out]]\ncharacter = "Пит"\nat = 0')
    assert "Джек стреляет в Пита." in post_for(text, rules).replace("[b]", "").replace("[/b]", "")
    assert "target-out" in [one["code"] for one in resolved(text, rules)["questions"]]


@pytest.mark.parametrize("kind", ["text", "bbcode", "html"])
def test_plans_that_fill_the_turn_share_one_line_of_advice(kind):
    plans = {"Джек": "бегу (4)", "Билл": "бегу (3)", "Сэм": "бегу (2)", "Пит": "бегу (5)"}
    text = room(gm("Ход 2."), *((name, move(f"Действия: {plan}")) for name, plan in plans.items()))
    report = render_report(check(text), kind)
    assert "Джек, Билл: на этот ход плана хватает" in report
    assert report.count("План рассчитан") == report.count("остаток пропадёт") == 1
