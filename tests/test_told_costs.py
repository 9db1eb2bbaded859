"""Costs told in a sentence, a list with a gap in its prices, and Markdown typed out of habit."""

import pytest

from tests.forum import campaign, lone, move, resolved, times
from tests.test_whose_roll import JACK, SHOT, turn


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("**План**\n**1.** Встаю — **0,5**\n**2.** Целюсь — **2**", [("Встаю", 0.5), ("Целюсь", 2)]),
        ("за 0,5 встаю, за 1,5 достаю кольт", [("встаю", 0.5), ("достаю кольт", 1.5)]),
        ("достаю кольт это 1 потом стреляю это тоже 1", [("достаю кольт", 1), ("стреляю", 1)]),
        ("Закрываю ставни, на это уйдёт два очка.", [("Закрываю ставни", 2)]),
        ("Одно очко на прицел и ещё одно на выстрел.", [("на прицел", 1), ("на выстрел", 1)]),
        (
            "Приседаю — это одно очко. Снимаю обрез — ещё одно. Заряжаю — это три.",
            [("Приседаю", 1), ("Снимаю обрез", 1), ("Заряжаю", 3)],
        ),
        ("Шаг 1: встаю (длит. 1)\nШаг 2: бегу ~2", [("встаю", 1), ("бегу", 2)]),
        ("встаю (это 1), бегу (пусть будет 2)", [("встаю", 1), ("бегу", 2)]),
        ("Встаю, это два очка, потом бегу, тоже два.", [("Встаю", 2), ("бегу", 2)]),
        ("Перевязываю Марту, это 3 очка вроде", [("Перевязываю Марту", 3)]),
        ("стреляю в Пита (1), второй ствол в Гаса (1)", [("стреляю в Пита", 1), ("стреляю в Гаса", 1)]),
        ("Лежу, терплю (3)", [("Лежу, терплю", 3)]),
        (
            "Целюсь, это полтора очка, затем выстрел за одно, и на остаток хода падаю.",
            [("Целюсь", 1.5), ("выстрел", 1), ("на остаток хода падаю", 0.5)],
        ),
        ("Действия: прячусь за это (1), жду (2)", [("прячусь за это", 1), ("жду", 2)]),
        ("вбегаю - 1\nищу оружие\nсажусь - 1", [("вбегаю", 1), ("ищу оружие", None), ("сажусь", 1)]),
        ("встаю - 1\nвбегаю - 1\nищу оружие - ?", [("встаю", 1), ("вбегаю", 1), ("ищу оружие", None)]),
    ],
)
def test_each_item_has_its_own_cost(text, plan):
    assert [(item["text"], item["cost"]) for item in lone(move(text))["plan"]] == plan


@pytest.mark.parametrize(
    "remark", ["Понимаю, что в 3 очка не влезет.", "Знаю, 3 очков не хватит.", "Надеюсь уложиться в 3 очка."]
)
def test_a_remark_on_the_length_of_a_turn_is_no_item(remark):
    assert [item["cost"] for item in lone(move(f"бегу (2), перевязываю (4). {remark}"))["plan"]] == [2, 4]


def test_a_heading_of_its_own_ends_a_numbered_list():
    plan = lone(move("План\n1. достать нож (1)\n2. перерезать верёвку (2)\nДвигаюсь: вдоль стены (3)"))["plan"]
    assert [item["track"] for item in plan] == ["action", "action", "movement"]


def test_a_deed_between_two_shots_is_no_shot_and_is_offered_in_its_place():
    paste = turn(move("Стреляю два раза (по 1), между выстрелами взвожу (0,5)", ("выстрел 1", 20), ("выстрел 2", 95)))
    (offer,) = [one for one in resolved(paste, campaign(JACK, SHOT))["questions"] if one["code"] == "item-repeated"]
    result = resolved(paste, campaign(JACK, SHOT, offer["toml"]))
    assert times(result, "Джек") == [(0, 1), (1, 1.5), (1.5, 2.5)]
    assert [test["roll"] for test in result["tests"] if test["purpose"] == "action"] == [20, 95]


@pytest.mark.parametrize(
    "remark",
    [
        "Штраф за левую руку -20, я в курсе.",
        "Это последняя шашка из 3, вычеркни.",
        "Скрытность кинул, 33 при 70. Должно хватить.",
        "Пишу из электрички, кубы могли задвоиться, считай первые 4.",
        "оба раза в Пита. остаток: правый 3, левый 5",
    ],
)
@pytest.mark.parametrize("plan", ["Действия:\nвстаю = 1\nцелюсь = 2", "встаю (1), целюсь (2)"])
def test_a_paragraph_after_the_plan_that_only_counts_things_is_no_item(plan, remark):
    assert [item["cost"] for item in lone(move(f"{plan}\n\n{remark}"))["plan"]] == [1, 2]


@pytest.mark.parametrize("item", ["к двери 2", "отбегаю за дальнюю поленницу у сарая 2"])
def test_an_item_after_a_gap_still_counts(item):
    assert [one["cost"] for one in lone(move(f"Действия:\nвстаю 1\nцелюсь 2\n\n{item}"))["plan"]] == [1, 2, 2]


def test_the_gm_hears_of_a_heading_that_was_read_as_part_of_an_item():
    paste = turn(move("Список 1: встаю (1), целюсь (2)\nСписок 2: отхожу к двери (3)"))
    assert "item-heading" in [one["code"] for one in resolved(paste, campaign(JACK))["questions"]]


@pytest.mark.parametrize(
    "remark",
    [
        "Кубы 12, 88 и 40.",
        "Итого 3 очка, в барабане останется 5.",
        "Было 4 патрона, станет 1.",
        "Ступенек 12, я посчитал по картинке))",
        "Стрелять не буду, так что кубов только 3.",
        "Неспортивно, но их двое а я 1.",
        "Раны - 1",
    ],
)
@pytest.mark.parametrize("layout", ["{remark}\n{plan}", "{plan}\n{remark}"])
@pytest.mark.parametrize("plan", ["встаю (1), целюсь (2)", "встаю - 1\nцелюсь - 2"])
def test_a_count_right_beside_the_plan_is_no_item(plan, layout, remark):
    assert [item["cost"] for item in lone(move(layout.format(plan=plan, remark=remark)))["plan"]] == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "встаю 1\nскоба 2",
        "Действия: встаю (1). Перевязка 2",
        "Действия: встаю (1)\nПеремещения: вдоль стены к дальнему углу амбара 2",
        "встаю (1)\nк двери 2",
        "Встаю (1). Ведро воды на огонь, 2 очка.",
        "встаю - 1\nнож в горло Питу - 2",
    ],
)
def test_an_item_with_no_verb_stays(text):
    assert [item["cost"] for item in lone(move(text))["plan"]] == [1, 2]


def test_a_number_in_square_brackets_before_a_priced_item_is_its_start():
    result = resolved(turn(move("[0] встаю, 1 очко\n[1,5] целюсь, 2 очка")), campaign(JACK))
    assert times(result, "Джек") == [(0, 1), (1.5, 3.5)]


@pytest.mark.parametrize(
    ("actions", "costs"),
    [
        ("выстрел - 1, перезарядка", [1, None]),
        ("молитва 1, про себя", [1]),
        ("перезаряжаю ружьё - 12", [12]),
        ("взламываю сейф - 12", [12]),
        ("стрелять не буду, прячусь 1", [1]),
    ],
)
def test_a_list_in_few_words_is_not_taken_for_a_count(actions, costs):
    plan = lone(move(f"Действия: {actions}\nПеремещения: бегу к двери 2"))["plan"]
    assert [item["cost"] for item in plan if item["track"] == "action"] == costs


def test_what_is_done_between_shots_is_an_item_of_its_own():
    plan = lone(move("Стреляю два раза по крыше (по 1 каждый), между ними скоба (0,5)"))["plan"]
    assert [item["cost"] for item in plan] == [2, 0.5]


def test_a_missing_roll_is_asked_for_in_the_turn_in_which_its_item_begins():
    result = resolved(turn(move("Вяжу Пита (4)")), campaign(JACK, '[characters."Пит"]\nnpc = true'))
    assert "attack-unrolled" in [one["code"] for one in result["questions"]]
