"""Plans that are only talked of, and items that carry a player's aside."""

import pytest

from assistant import check, render_report
from tests.forum import as_displayed, campaign, codes, gm, lone, move, post_for, resolved, room, sheet, times, two_turns

OUT = '[[turns.2.out]]\ncharacter = "{}"\nat = {}'


@pytest.mark.parametrize(
    "text",
    [
        "Спускаюсь по лестнице. Потом подберу дробовик.",
        "На лестницу трачу пару очков, дальше по обстановке.",
        "Ныряю под стол и не высовываюсь.",
        "Тим перезаряжается.",
        "Жду.",
        "Заявка прежняя.",
    ],
)
def test_a_deed_that_is_only_told_is_shown_to_the_gm_and_not_called_no_plan(text):
    assert (codes(lone(move(text))), list(offers(text))) == (["plan-unseen"], ["deed-left-out"])


@pytest.mark.parametrize("text", ["— Стреляю на счёт три!", "Думаю, нам конец.", "Джек не стреляет."])
def test_c5_words_and_thoughts_are_no_plan(text):
    assert codes(lone(move(text))) == ["plan-missing"]


def test_a_cost_may_be_given_roughly():
    (item,) = lone(move("Спускаюсь по лестнице, это очка три наверное."))["plan"]
    assert (item["text"], item["cost"]) == ("Спускаюсь по лестнице", 3)


def test_c6_an_item_after_the_end_of_a_begun_one_keeps_its_cost():
    text = two_turns("Действия: жду (2,5), выстрел (1)", "Действия: выстрел (заканчиваю), скоба 0,5, встаю 1")
    assert times(resolved(text, campaign(sheet("Джек"))), "Джек")[1:] == [(0.5, 1), (1, 2)]


def test_the_deed_that_is_given_up_is_neither_told_nor_the_target():
    text = room(gm("Ход 2."), ("Джек", move("Действия: жду (1), вместо выстрела в Сэма стреляю в Пита (1)")))
    rules = campaign("prose = true", *map(sheet, ("Джек", "Сэм", "Пит")), OUT.format("Пит", 0))
    assert "Джек стреляет в Пита." in as_displayed(post_for(text, rules))
    assert "target-out" in [one["code"] for one in resolved(text, rules)["questions"]]


@pytest.mark.parametrize("kind", ["text", "bbcode", "html"])
def test_plans_that_fill_the_turn_share_one_line_of_advice(kind):
    plans = {"Джек": "бегу (4)", "Билл": "бегу (3)", "Сэм": "бегу (2)", "Пит": "бегу (5)"}
    text = room(gm("Ход 2."), *((name, move(f"Действия: {plan}")) for name, plan in plans.items()))
    report = render_report(check(text), kind)
    assert "Джек, Билл: на этот ход плана хватает" in report
    assert report.count("План рассчитан") == report.count("остаток пропадёт") == 1


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("стреляю (1), остаток хода лежу", [1, 2]),
        ("стреляю (1), остальное на перезарядку", [1, None]),
        ("стреляю (1), из-за бочки целюсь", [1, None]),
        ("стреляю (1) и сразу в укрытие", [1, None]),
        ("стреляю (1), перекат", [1, None]),
        ("стреляю (1), если вижу Билла", [1]),
        ("заряжаю патроны (3х0,5), свищу (0,5+0,5)", [1.5, 1]),
        ("встаю, стреляю, сажусь (0,5+1+2)", [0.5, 1, 2]),
        ("встаю, стреляю, сажусь (всё по 1)", [1, 1, 1]),
        ("(2) целюсь (1) стреляю (3) бегу", [2, 1, 3]),
    ],
)
def test_c7_each_cost_goes_to_its_own_deed(plan, costs):
    assert [item["cost"] for item in lone(move(f"Действия: {plan}"))["plan"]] == costs


def offers(plan):
    result = resolved(room(gm("Ход 2."), ("Джек", move(plan))), campaign(sheet("Джек")))
    return {one["code"]: one["toml"] for one in result["questions"] if one["blocks"] or one["warns"]}


@pytest.mark.parametrize(
    ("plan", "code", "cost"),
    [
        ("заряжаю 3 патрона по 0,5, жду (2)", "cost-of-each", "1.5"),
        ("заряжаю патрон (1) х2, жду (2)", "cost-of-each", "2"),
        ("свищу (0,5), остальное на перезарядку", "cost-missing", "2.5"),
    ],
)
def test_c7_the_likely_cost_is_offered(plan, code, cost):
    assert f"cost = {cost}  #" in offers(f"Действия: {plan}")[code]


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ("Действия (если успею): свищу (1), жду (2)", "condition-unplayed"),
        ("Если Билл жив:\nДействия: свищу (1), жду (2)", "condition-unplayed"),
        ("Вариант А: свищу (1), жду (2)\nВариант Б: бегу (3)", "condition-unplayed"),
        ("Действия:\n1. свищу (1)\nили\n2. бегу (2)", "condition-unplayed"),
        ("Действия:\n1. свищу (1)\n(если не поздно)\n2. бегу (2)", "condition-unplayed"),
        ("Действия:\n1. бегу (1)\n2а. свищу (1)\n2б. прячусь (1)", "condition-unplayed"),
        ("Действия: машу Сэму (1), жду (2). Вернее, не Сэму, а Биллу.", "target-changed"),
        ("Действия: машу Сэму (1), жду (2)\n*Биллу", "change-unread"),
        ("Действия: машу Сэму (1), жду (2)\nНачинаю с 1, раньше не вижу его.", "change-unread"),
        ("Действия: свищу (1), жду (2)\nВсё это после того, как Салли крикнет", "change-unread"),
    ],
)
def test_what_qualifies_a_plan_from_outside_its_items_is_shown(plan, code):
    assert list(offers(plan)) == [code]


@pytest.mark.parametrize(
    ("plan", "label", "item"),
    [
        ("мою руки (1), перевязываю Тома (2)", "медицина", "перевязываю Тома"),
        ("срываю со стены лассо (1), накидываю его на Тома (2)", "лассо", "накидываю его на Тома"),
    ],
)
def test_c8_a_roll_goes_to_the_deed_that_its_skill_or_tool_is_for(plan, label, item):
    result = resolved(room(gm("Ход 2."), ("Джек", move(f"Действия: {plan}", (label, 30)))), campaign(sheet("Джек")))
    assert [item in one["message"] for one in result["questions"] if one["blocks"] or one["warns"]] == [True]


@pytest.mark.parametrize(
    ("item", "shown"), [("достаю из Библии дерринджер (1,5)", True), ("достаю кольт (1,5)", False)]
)
def test_c7_a_higher_price_for_a_deed_with_a_twist_is_a_warning(item, shown):
    text = room(gm("Ход 2."), ("Джек", move(f"Действия: {item}, жду (4)")))
    result = resolved(text, campaign(sheet("Джек"), '[actions."Выхватить"]\ncost = 1'))
    assert ("cost-overruled" in [one["code"] for one in result["questions"] if one["warns"]]) is shown


def test_a_bare_verb_gets_its_object_and_a_deed_cut_short_is_told_in_the_perfective():
    text = room(gm("Ход 2."), ("Джек", move("Действия: взвожу (0,5), перезаряжаю дробовик (2)")))
    post = as_displayed(post_for(text, campaign("prose = true", sheet("Джек"), OUT.format("Джек", 1))))
    assert "Джек взводит курок." in post
    assert "Джек не успевает перезарядить дробовик." in post


@pytest.mark.parametrize("turning", ["а нет, стоп, лучше", "хотя нет,", "вернее,", "нет, передумал,"])
def test_an_item_taken_back_in_the_same_breath_is_offered_for_removal(turning):
    offered = offers(f"Действия: перезаряжаю (3), {turning} свищу (1)")["item-retracted"]
    assert 'item = "перезаряжаю"\ncancel_at = 0' in offered


@pytest.mark.parametrize(
    ("item", "meant"),
    [
        ("машу Сэму, вернее Питу", "машу Питу"),
        ("целюсь в Сэма (ой, в Пита)", "целюсь в Пита"),
        ("целюсь во Флинта, ой нет, в Пита", "целюсь в Пита"),
        ("целюсь в Сэма, точнее в руку", None),
    ],
)
def test_a_name_corrected_inside_an_item_is_offered_as_it_was_meant(item, meant):
    offered = offers(f"Действия:\n- {item} (1)\n- жду (2)").get("item-slip")
    assert f"- {meant} (1)" in offered if meant else offered is None


def test_an_item_between_tildes_is_struck_out():
    assert [item["text"] for item in lone(move("Действия: ~~бегу (1)~~ свищу (1)"))["plan"]] == ["свищу"]


@pytest.mark.parametrize(
    ("ending", "count"),
    [
        ("1 од в запасе", 1),
        ("2 очка сгорают", 1),
        ("остаётся 2 очка", 1),
        ("остаюсь у окна (2)", 2),
        ("держу дверь (2)", 2),
    ],
)
def test_points_left_unspent_are_no_item(ending, count):
    assert len(lone(move(f"Действия: свищу (1), {ending}"))["plan"]) == count


def test_a_bare_hammer_is_told_as_cocking():
    text = room(gm("Ход 2."), ("Джек", move("Действия: курок (0,5), жду (3)")))
    assert "Джек взводит курок." in as_displayed(post_for(text, campaign("prose = true", sheet("Джек"))))


def test_letters_may_number_the_items_of_one_line():
    plan = lone(move("Действия: а) достать нож — 1; б) свистнуть — 1, в) лечь — 0,5"))["plan"]
    assert [item["text"] for item in plan] == ["достать нож", "свистнуть", "лечь"]


def test_a_free_item_is_told_after_the_one_that_it_follows():
    text = room(gm("Ход 2."), ("Джек", move("Действия: стреляю в окно (1), роняю кольт (0), жду (4)")))
    post = post_for(text, campaign("prose = true", sheet("Джек")))
    assert 0 < post.index("стреляет") < post.lower().index("роняет")


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        ("жду (2), вяжу Сэма (2)", "Действия: довязываю, достаю нож (2)", []),
        ("жду (2), иначе вяжу ему руки (2)", "Действия: довязываю, достаю нож (2)", []),
        ("жду (2), крадусь к трубе (2)", "Действия: затыкаю трубу (2)", []),
        ("жду (2,5), стреляю в окно (1)", "Действия: кладу дробовик (0,5), свищу (2)", []),
        ("жду (2,5), стреляю в окно (1)", "Не стреляю!\nДействия: свищу (2)", ["item-given-up"]),
        ("жду (2,5), стреляю в окно (1)", "Стрелять передумал.\nДействия: свищу (2)", ["item-given-up"]),
        ("жду (2,5), стреляю в окно (1)", "Выстрел отменяю.\nДействия: свищу (2)", ["item-given-up"]),
        ("жду (2,5), стреляю в окно (1)", "Бежать передумал.\nДействия: свищу (2)", []),
    ],
)
def test_c6_the_gm_is_asked_of_a_begun_item_only_what_is_in_doubt(first, second, asked):
    rules = campaign(sheet("Джек"), '[actions."Выстрел"]\ncost = 1')
    questions = resolved(two_turns(f"Действия: {first}", second), rules)["questions"]
    pressing = [one["code"] for one in questions if one["blocks"] or one["warns"]]
    assert [code for code in pressing if code != "attack-unrolled"] == asked


@pytest.mark.parametrize(("target", "blocks"), [("Билла", False), ("Пита", True)])
def test_c11_a_tie_with_an_unknown_speed_holds_the_turn_only_if_it_can_matter(target, blocks):
    first = [(name, move(f"Действия: свищу ({cost})")) for name, cost in (("Джек", 3), ("Билл", 3), ("Пит", 4))]
    second = [("Джек", move(f"Действия: стреляю в {target} (1)")), ("Билл", move())]
    rules = campaign(*map(sheet, ("Джек", "Билл", "Пит")), '[turns.3]\nskip = ["Пит"]')
    questions = resolved(room(gm("Ход 2."), *first, gm("Ход 3."), *second), rules)["questions"]
    assert [one["blocks"] for one in questions if one["code"] == "tie-open"] == [blocks]
