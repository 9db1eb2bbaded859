"""An item's numbers may be rolls, moments, penalties or other items, and only one of them is its cost."""

import pytest

from tests.forum import campaign, codes, lone, move, post_for, resolved, times, two_turns
from tests.test_whose_roll import JACK, SHOT, pressing, turn


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("План:\nвзвожу 0.5\nстреляю в Пита 1 бросок 4", [0.5, 1]),
        ("1) Стреляю - 1 очко, кубик 4, выпало 17!!\n2) Взвожу - 0,5", [1, 0.5]),
        ("План:\n- удар, 1 ОД, нач. 2 (бр. 4, 5)\n- выбить дверь ? ОД (бр. 6)", [1, None]),
        ("1. Лечь. Момент 0, цена 1.\n2. Выстрел. Начало: 1. Стоимость: 0,5. Бросок: 4.", [1, 0.5]),
        ("План:\n* толкнуть (1)\n* ударить (1)\nброски #4–5", [1, 1]),
        ("План: замах 1, бросок 1, бегу 2", [1, 1, 2]),
        ("План: замах (1), бросок 4 очка", [1, 4]),
        ("План:\nБег: 2\nОгонь: 0,5\nИтог: 2,5", [2, 0.5]),
        ("План:\n* прицел в голову, -20 [2]\n* выстрел [1]", [2, 1]),
        ("План:\n1. Сближаюсь\n(2 очка)\n\n2. Бью\n(1 очко, бросок 4)", [2, 1]),
        ("План:\nбегу → 2\nстреляю -> 1", [2, 1]),
        ("План:\n- отойти на 5 шагов назад\n- прицелиться (2)", [None, 2]),
        ("План:\n1. Раскрутить лассо (2 очка)\n2. Накинуть (4-й бросок)", [2, None]),
        ("План:\nВзвести — 1 очко, начинаю в 0\nВыйти — 2 очка, начинаю в 1,5", [1, 2]),
        ("План:\n0-2 — бег, 2 очка\n2-5 — перезарядка, 3 очка (уйдёт на след. ход)", [2, 3]),
        ("план 1) достаю кольт 1о 2) огонь 0,5о", [1, 0.5]),
        ("План: 2 очка на прицеливание и 0,5 на выстрел.", [2, 0.5]),
        ("План.\nКладу кольт. Это 1 очко.\nДелаю 2 шага. Это ещё 1 очко.", [1, 1]),
        ("Джек прячется (это 2) и стреляет в Барта (ещё 1).", [2, 1]),
        ("План:\n1 ) лечь -0,5 очка\n2 ) выстрел (4-й) -1 очко", [0.5, 1]),
        ("План: достаю кольт (1) и стреляю дважды (по 1), потом жду (3)", [1, 2, 3]),
        ("План: достаю кольт (1) и стреляю дважды", [1, None]),
        ("Два очка трачу на прицеливание, одно на выстрел, и ещё три на перебежку.", [2, 1, 3]),
        ("План: полтора очка на то, чтобы встать, ещё два — чтобы добежать, и очко целюсь.", [1.5, 2, 1]),
        ("План:\n1) крадусь (очка 3, думаю)\n2) отползаю (вроде бы 2)", [3, 2]),
        ("План:\n1. Вскинуть ружьё. Цена: 1.\n2. Выстрел, 2 очка — бросок 4.", [1, 2]),
        ("План: два выстрела в Лопеса, по очку каждый", [2]),
        ("Действия: Уилл заканчивает перезарядку, целится (1)", [None, 1]),
        ("План: кидаю <1>, достаю <1,5>", [1, 1.5]),
        ("1. взвести - 0,5\n2. выстрел - 1\n3. повторить п.1 и п.2", [0.5, 1, None]),
        ("1. взвести - 0,5\n2. выстрел - 1\n3. ещё раз пункт 2", [0.5, 1, None]),
        ("1. взвести - 0,5\n2. выстрел - 1\n3. повторить п. 2 - 1", [0.5, 1, 1]),
        ("Действия: зажимаю рану (цену не знаю) и отползаю (3)", [None, 3]),
    ],
)
def test_only_the_cost_is_taken_for_one(plan, costs):
    assert [item["cost"] for item in lone(move(plan))["plan"]] == costs


def played(plan, answer=""):
    return resolved(turn(move(plan)), campaign(JACK, answer))


def test_a_moment_after_the_cost_is_the_items_start():
    assert times(played("Действия: достаю нож, 1 очко, со второго очка."), "Джек") == [(1, 2)]


def test_hands_and_legs_are_two_lists_under_a_plans_heading():
    result = played("План:\nРуки: достаю кольт (1), целюсь (2)\nНоги: за поилку (2)")
    assert sorted(times(result, "Джек")) == [(0, 1), (0, 2), (1, 3)]


def test_a_bare_number_among_marked_prices_is_offered_for_removal():
    plan = "Действия: делаю шаг (0,5), в барабане 3, целюсь (1)"
    after = played(plan, pressing(played(plan))["price-odd"]["toml"])
    assert "price-odd" not in pressing(after)
    assert times(after, "Джек") == [(0, 0.5), (0.5, 1.5)]


def test_a_deed_timed_inside_a_run_is_offered_beside_it():
    plan = "Действия: бегу к колодцу (с 0, 3 очка), достаю кольт (с 1, 1 очко)"
    assert sorted(times(played(plan, pressing(played(plan))["moves-apart"]["toml"]), "Джек")) == [(0, 3), (1, 2)]


def test_a_deed_on_the_way_is_not_lost_in_the_rest_of_the_walk():
    paste = two_turns("Действия: иду к воротам (4)", "Действия: иду к воротам, по пути хватаю ведро (0,5)")
    assert times(resolved(paste, campaign(JACK)), "Джек")[-1] == (1, 1.5)


def test_a_list_marked_as_a_quotation_is_not_called_a_missing_plan():
    assert codes(lone(move("План:\n> взвести курок (1)\n> выстрел (1)"))) == ["plan-unseen"]


def test_a_deed_on_the_way_told_as_a_gerund_is_offered_alongside_and_worded_as_a_deed():
    paste = turn(move("Джек кидается к фургону (2), по дороге срывая с плеча дробовик (1)."))
    assert "item-parallel" in pressing(resolved(paste, campaign(JACK)))
    assert "по дороге срывает с плеча дробовик" in post_for(paste, campaign("prose = true", JACK))


def test_a_roll_that_fits_no_item_is_told_in_the_turn_in_which_the_shot_begins():
    paste = turn(move("Действия: жду (2,5), стреляю в Пита (1)", ("пиу", 10)))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["roll-unused"]["toml"]
    assert "стреляю в Пита" in answer and not pressing(resolved(paste, campaign(JACK, SHOT, answer)))


@pytest.mark.parametrize("movement", ["как выстрелю - ныряю за ящики (1)", "присесть (после того как выстрелю) - 1"])
def test_a_movement_that_waits_for_a_deed_is_told_to_the_gm_and_the_player(movement):
    plan = f"Действия: достаю кольт (1,5), стреляю в Сэма (1), жду (3)\nПеремещения: {movement}"
    assert "start = 2.5" in pressing(played(plan))["moves-afterwards"]["toml"]
    assert "plan-overlap" in codes(lone(move(plan)))


@pytest.mark.parametrize("pose", ["стою до 1,5,", "сижу за стойкой до 1,5,", "стою до 1,5, потом"])
def test_a_pose_until_a_moment_holds_the_movement_after_it(pose):
    result = played(f"Действия: жду (5)\nПеремещения: {pose} бегу к двери (3)")
    assert sorted(times(result, "Джек")) == [(0, 1.5), (0, 5), (1.5, 4.5)]
    assert not pressing(result)


@pytest.mark.parametrize("heading", ["п-я", "Перем-я", "дв-я"])
def test_a_heading_cut_short_in_the_middle_heads_its_list(heading):
    assert sorted(times(played(f"д-я: достаю кольт (1)\n{heading}: за поилку (2)"), "Джек")) == [(0, 1), (0, 2)]


def test_an_unknown_word_before_a_colon_is_asked_about():
    assert "item-heading" in pressing(played("Действия: достаю кольт (1)\nлапы: за поилку (2)"))


def test_a_price_does_not_settle_the_test_of_a_deed_that_was_never_begun():
    paste = two_turns("Действия: жду (3), бросаю лассо в Пита (2)", "Действия: заканчиваю бросок лассо, жду (3)")
    priced = '[[turns.3.items]]\ncharacter = "Джек"\nitem = 1\ncost = 2'
    assert "never-begun" in pressing(resolved(paste, campaign(JACK, priced)))


@pytest.mark.parametrize(
    "label", ["3 ход:", "3 ход.", "2 ход —", "4-й ход,", "Ход 3:", "ход №2 -", "за 3 ход:", "(3 ход)", "3 ход"]
)
def test_the_number_of_the_turn_is_no_moment_and_no_item(label):
    assert times(played(f"{label} целюсь в Сэма (2), стреляю (1)"), "Джек") == [(0, 2), (2, 3)]


def test_a_plan_that_begins_after_the_turn_is_put_to_the_gm():
    paste = turn(move("Действия: с 3 целюсь в Сэма (2)"))
    answer = pressing(resolved(paste, campaign(JACK)))["starts-late"]["toml"]
    assert times(resolved(paste, campaign(JACK, answer)), "Джек") == [(0, 2)]
    assert "starts-late" not in pressing(played("Действия: с 2 целюсь в Сэма (2)"))


@pytest.mark.parametrize(
    ("item", "cost"),
    [("заряжаю два патрона, по 0,5 за патрон", "1"), ("заряжаю 3 патрона (пол-очка за патрон)", "1.5")],
)
def test_a_price_by_the_unit_suggests_the_whole(item, cost):
    (asked,) = [one for one in played(f"Действия: {item}")["questions"] if one["code"] == "cost-missing"]
    assert f"cost = {cost} " in asked["toml"]


def test_a_price_that_would_change_an_earlier_turn_is_not_offered_as_the_standard_one():
    priced = '[[turns.3.items]]\ncharacter = "Джек"\nitem = 1\ncost = 3'
    for earlier, is_offered in (("перезаряжаю (2)", False), ("перезаряжаю (3)", True)):
        asked = resolved(two_turns(f"Действия: {earlier}", "Действия: перезаряжаю"), campaign(JACK, priced))[
            "questions"
        ]
        assert ("price-to-keep" in [one["code"] for one in asked]) == is_offered


@pytest.mark.parametrize(
    ("words", "start"), [("с полутора", 1.5), ("Тогда с двух", 2), ("с двух с половиной:", 2.5), ("с двух ног", 0)]
)
def test_a_moment_may_be_spelt_out(words, start):
    assert times(played(f"Действия: {words} прыгаю в канаву (1)"), "Джек") == [(start, start + 1)]


@pytest.mark.parametrize(
    ("words", "start"), [("достаю пистолет (1), на 2", 2), ("достаю пистолет (1), на 1,5", 1.5), ("на 2", 2)]
)
def test_a_number_after_na_is_a_moment_unless_the_line_counts_points(words, start):
    assert times(played(f"Действия: {words} стреляю (1)"), "Джек")[-1] == (start, start + 1)


def test_a_shot_with_both_guns_is_no_moment():
    assert times(played("Действия: выхватываю кольты (1), с двух стреляю в Барта (1)"), "Джек") == [(0, 1), (1, 2)]


def test_a_number_before_za_stays_in_the_post():
    assert "отдаю 3 за коня" in post_for(turn(move("Действия: отдаю 3 за коня (2)")), campaign(JACK))


def test_a_bare_price_before_a_deed_done_on_the_run_is_not_lost():
    assert [item["cost"] for item in lone(move("бегу к двери 2 и на бегу стреляю в Гаса 1"))["plan"]] == [2, 1]
    assert "item-two-costs" in pressing(played("Действия: бегу к двери 2 и с разворота стреляю в Гаса (1)"))
