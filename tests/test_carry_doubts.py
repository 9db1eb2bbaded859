"""An item that is carried over, and then restated, given up or overlapped."""

import pytest

from assistant.parsing.post import read_text
from tests.forum import blocking, campaign, checked, codes, gm, lone, move, resolved, room, times
from tests.test_untidy_plans import JACK, asked, two_turns


@pytest.mark.parametrize(
    ("begun", "restated"),
    [("вывести коня", "вывожу коня (2)"), ("плеснуть", "доплёскиваю (2)"), ("выплеснуть", "доплёскиваю")],
)
def test_c6_an_item_restated_in_another_aspect_is_charged_once(begun, restated):
    text = two_turns(f"Действия: {begun} (5)", f"Действия: {restated}, лечь (1)")
    assert times(resolved(text, campaign(JACK)), "Джек") == [(-3, 2), (2, 3)]


def test_c6_an_item_that_may_repeat_the_carried_one_is_asked_about():
    text = two_turns("Действия: выхватить нож (4)", "Действия: крикнуть (0,5), выхватить нож (1), лечь (0,5)")
    answer = asked(resolved(text, campaign(JACK)))["maybe-restated"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(-3, 1), (1, 1.5), (1.5, 2)]


def test_c6_one_who_gives_a_begun_item_up_is_told_that_it_must_be_finished():
    text = two_turns("Действия: целиться (4)", "Действия: бросаю целиться, лечь (4)")
    assert "carry-ignored" in codes(checked(text)["posts"][-1])


def test_c6_an_item_given_up_goes_on_until_the_gm_lets_it_go():
    text = two_turns("Действия: перезарядить (5)", "Действия: бросаю перезарядку, лечь (1)")
    result = resolved(text, campaign(JACK))
    assert times(result, "Джек") == [(-3, 2), (2, 3)]
    allowed = resolved(text, campaign(JACK, asked(result)["item-given-up"]))
    assert times(allowed, "Джек")[-1] == (0, 1)
    assert "item-given-up" not in asked(allowed)


def test_c6_an_interruptible_item_is_given_up_without_asking():
    text = two_turns("Действия: перезарядить (5)", "Действия: бросаю перезарядку, лечь (1)")
    result = resolved(text, campaign(JACK, '[actions."Перезарядить"]\ninterruptible = true'))
    assert times(result, "Джек") == [(0, 1)]


def test_c10_an_item_given_up_in_a_replan_costs_nothing_once_the_gm_allows_it():
    first = ("Джек", move("Действия: перезарядить (3), ждать (2)", reaction=5))
    text = room(gm("Боевой режим."), first, ("Джек", "Перепланирую: бросаю перезарядку, хватаю попону (1)"))
    rules = (JACK, '[[turns.1.replans]]\ncharacter = "Джек"\nat = 1')
    allowed = resolved(text, campaign(*rules, asked(resolved(text, campaign(*rules)))["item-given-up"]))
    assert times(allowed, "Джек")[-1] == (1, 2)
    assert "cost-missing" not in asked(allowed)


def test_c6_a_shot_brought_to_its_end_is_charged_once():
    text = two_turns("Действия: встать (2,5), стреляю (1)", "Действия: довожу выстрел (0,5), лечь (1)")
    assert times(resolved(text, campaign(JACK)), "Джек") == [(-0.5, 0.5), (0.5, 1.5)]


def test_c6_an_item_priced_at_what_is_left_of_one_like_it_is_asked_about():
    text = two_turns("Действия: встать (2,5), стреляю (1)", "Действия: дотягиваю спуск (0,5), лечь (1)")
    assert "maybe-restated" in asked(resolved(text, campaign(JACK)))


def test_c5_a_movement_in_one_list_beside_a_carried_one_is_asked_about():
    text = two_turns("Действия: ждать (3)\nПеремещения: лежу (4,5)", "Встаю (1), иду к раненому (2)")
    answer = asked(resolved(text, campaign(JACK)))["moves-overlap"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(-3, 1.5), (1.5, 2.5), (2.5, 4.5)]


@pytest.mark.parametrize(("again", "told"), [("выстрел", True), ("ещё выстрел", False)])
def test_c6_a_new_roll_for_a_restated_item_is_told_to_the_gm(again, told):
    first, second = (
        move("Действия: встать (2,5), выстрел (1)", ("выстрел", 35)),
        move(f"Действия: {again} (1)", ("выстрел", 67)),
    )
    text = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    assert ("roll-repeated" in asked(resolved(text, campaign(JACK)))) is told


def test_c6_an_item_finished_in_the_other_list_is_charged_once():
    text = two_turns("Действия: перекат за бочку (4)", "Действия: лечь (1)\nДвижение: закончить перекат (1)")
    assert sorted(times(resolved(text, campaign(JACK)), "Джек")) == [(-3, 1), (0, 1)]


@pytest.mark.parametrize(("told", "errors"), [("Продолжаю перевязку.", []), ("Док вздыхает.", ["plan-missing"])])
def test_c6_going_on_with_what_is_begun_is_a_plan(told, errors):
    post = checked(two_turns("Действия: перевязать руку (5)", told))["posts"][-1]
    assert codes(post, "error") == errors


def test_c6_an_item_given_up_by_its_noun_is_the_one_under_way():
    text = two_turns("Действия: перевязываю Эда (5)", "Действия: бросаю перевязку, лечь (1)")
    assert "item-given-up" in asked(resolved(text, campaign(JACK)))


@pytest.mark.parametrize("opening", ["", "Перепланирую: ", "Ок, тогда перепланирую с 1: "])
def test_giving_up_takes_no_priced_item_with_it(opening):
    items = read_text(f"{opening}бросаю целиться, хватаю вилы (1), удар вилами (1)").plan
    assert [(item.text, item.cost) for item in items][-2:] == [("хватаю вилы", 1), ("удар вилами", 1)]


def test_giving_up_a_deed_is_not_charged_as_that_deed():
    post = lone(move("Действия: бросаю целиться, лечь (1)"), campaign('[actions."Прицелиться"]\ncost = 2'))
    assert post["plan"][0]["cost"] is None


@pytest.mark.parametrize("rest", ["доползаю (1)", "доползаю", "долезаю под фургон (1)"])
def test_c6_the_rest_of_a_way_is_charged_once_whatever_its_verb(rest):
    text = two_turns("Перемещения: лезу под фургон (4)", f"Перемещения: {rest}, лечь (1)")
    assert times(resolved(text, campaign(JACK)), "Джек") == [(-3, 1), (1, 2)]


@pytest.mark.parametrize("rest", ["досаживаюсь (2)", "досаживаюсь"])
def test_c6_a_verb_of_finishing_at_another_price_is_asked_about(rest):
    text = two_turns("Действия: забраться в седло (4)", f"Действия: {rest}, осмотреться (1)")
    answer = asked(resolved(text, campaign(JACK)))["maybe-restated"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(-3, 1), (1, 2)]


def test_c6_drawing_a_gun_finishes_nothing():
    text = two_turns("Действия: забраться в седло (4)", "Действия: достаю револьвер (1), выстрел (1)")
    result = resolved(text, campaign(JACK))
    assert times(result, "Джек") == [(-3, 1), (1, 2), (2, 3)]
    assert "maybe-restated" not in asked(result)


@pytest.mark.parametrize(
    ("begun", "next_item", "told"),
    [
        ("перезарядить револьвер (4)", "перезарядить револьвер (4)", False),
        ("перезарядить револьвер (4)", "перезарядить револьвер (1)", False),
        ("перезарядить револьвер (4)", "заканчиваю перезарядку", False),
        ("перезарядить револьвер (4)", "продолжаю", False),
        ("перезарядить револьвер (4)", "перезарядить револьвер (2)", True),
        ("перезарядить револьвер (4)", "перезарядить винтовку (4)", True),
        ("перевязать Сэма (4)", "перевязать себе ногу (2)", True),
    ],
)
def test_c6_a_guessed_restatement_is_shown(begun, next_item, told):
    result = resolved(two_turns(f"Действия: {begun}", f"Действия: {next_item}, ждать (4)"), campaign(JACK))
    assert times(result, "Джек") == [(-3, 1), (1, 5)]
    assert ("taken-as-rest" in asked(result)) is told


@pytest.mark.parametrize("next_item", ["перезарядить винтовку (2)", "перезарядить револьвер (2)"])
def test_c6_the_gm_may_count_a_restatement_as_a_new_deed(next_item):
    text = two_turns("Действия: перезарядить револьвер (4)", f"Действия: {next_item}, ждать (4)")
    result = resolved(text, campaign(JACK, asked(resolved(text, campaign(JACK)))["taken-as-rest"]))
    assert times(result, "Джек") == [(-3, 1), (1, 3)]
    assert not {"taken-as-rest", "maybe-restated"} & set(asked(result))


def test_an_item_begun_without_its_roll_takes_this_turns_and_no_required_one():
    first = move("Действия: ждать (2), метнуть нож (1,5)", ("Волнение", 99))
    second = move("Действия: закончить бросок, бегу к двери (5)", ("на меткость", 25))
    thread = room(gm("Боевой режим."), ("Джек", first), gm("Ход 2."), ("Джек", second))
    throw = '[actions."Метнуть"]\ntest = ["agility"]'
    answer = asked(resolved(thread, campaign(JACK, throw)))["roll-unused"]
    result = resolved(thread, campaign(JACK, throw, answer))
    assert [test["roll"] for test in result["tests"] if test["purpose"] == "action"] == [25]
    assert "roll-unused" not in asked(result)


def test_an_unpriced_finishing_verb_goes_on_with_the_shot():
    paste = two_turns("Действия: свищу (2,5), стреляю в Билла (1)", "Действия: дожимаю выстрел, жду (3)")
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-0.5, 0.5), (0.5, 3.5)]


def test_whether_an_item_is_new_is_asked_before_its_price():
    paste = two_turns("Действия: свищу (2,5), вяжу Билла (1)", "Действия: докручиваю узел, жду (3)")
    assert blocking(resolved(paste, campaign(JACK))) == ["maybe-restated", "cost-missing"]


@pytest.mark.parametrize(("price", "is_asked"), [("0,5", True), ("1", False), ("2", False)])
def test_a_price_below_that_of_earlier_turns_is_shown(price, is_asked):
    paste = two_turns("Действия: стреляю (1), жду (2)", f"Действия: выстрел ({price}), жду (3)")
    assert ("cost-undercut" in asked(resolved(paste, campaign(JACK)))) == is_asked


def test_a_verb_that_changes_its_root_is_finished():
    paste = two_turns("Действия: свищу (2,5), пью (1)", "Действия: допиваю, жду (3)")
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-0.5, 0.5), (0.5, 3.5)]


def test_a_condition_is_not_split_off_as_a_deed_and_a_left_out_deed_is_offered_in_its_place():
    paste = two_turns("Действия: свищу (2,5), стреляю (1)", "Держу Джо на мушке. Если дёрнется — стреляю (1).")
    offers = asked(resolved(paste, campaign(JACK)))
    assert "item-swallowed" not in offers
    assert "- Держу Джо на мушке.\n- Если дёрнется — стреляю (1)" in offers["deed-left-out"]


def test_a_bare_verb_of_finishing_is_a_plan():
    post = checked(two_turns("Действия: свищу (2), вяжу Билла (3)", "довязываю"))["posts"][-1]
    assert codes(post) == ["plan-short"]


@pytest.mark.parametrize(
    ("begun", "then"),
    [
        ("прячусь обратно", "перепрятываю ключ (2)"),
        ("зажигаю свечу", "ищу ящик дальше (2)"),
        ("зажигаю свечу", "пропускаю ход"),
    ],
)
def test_a_deed_with_a_verb_of_its_own_is_not_the_rest_of_another(begun, then):
    result = resolved(two_turns(f"Действия: {begun} (4)", f"Действия: {then}"), campaign(JACK))
    assert [end for _, end in times(result, "Джек")] == [1, 3]


def test_a_run_carried_in_a_list_for_everything_meets_the_next_list_of_movements():
    text = two_turns("Действия: встаю (2), к стойке (2)", "Перемещения: бегу к люку (2)")
    (offer,) = (one["toml"] for one in resolved(text, campaign(JACK))["questions"] if one["warns"])
    assert [end for _, end in times(resolved(text, campaign(JACK, offer)), "Джек")] == [1, 3]


def test_any_deed_repeated_under_movements_goes_on_there():
    text = two_turns("достаю кольт (2), тащу Тима (2)", "Действия: киваю (1)\nПеремещения: тащу Тима (1)")
    assert [end for _, end in times(resolved(text, campaign(JACK)), "Джек")] == [1, 1]


def test_the_same_verb_with_a_prefix_is_the_rest_of_the_item():
    result = resolved(two_turns("Действия: лезу в вагон (4)", "Действия: залезаю, киваю (1)"), campaign(JACK))
    assert [end for _, end in times(result, "Джек")] == [1, 2]


def test_finishing_what_was_never_begun_is_offered_as_the_whole_deed():
    text = two_turns("Действия: встаю (3), швырнуть фонарь в Тэда (1,5)", "Действия: докидываю фонарь")
    offer = asked(resolved(text, campaign(JACK)))["never-begun"]
    assert times(resolved(text, campaign(JACK, offer)), "Джек") == [(0, 1.5)]


@pytest.mark.parametrize(
    "words",
    [
        "второй удар отменяю",
        "удар по Тоби — отменяется",
        "отменяю второй удар",
        "от удара отказываюсь",
        "бить передумал",
    ],
)
def test_c6_an_item_called_off_in_any_order_of_words_needs_no_price(words):
    text = two_turns("Действия: жду (2,5), бью Тоби ножом (1)", f"Действия: {words}; вытереть нож (1)")
    result = resolved(text, campaign(JACK))
    assert "cost-missing" not in asked(result)
    assert times(resolved(text, campaign(JACK, asked(result)["item-given-up"])), "Джек")[-1] == (0, 1)


@pytest.mark.parametrize(("planned", "again"), [("перезаряжаю", "Продолжаю перезаряжать"), ("целюсь", "Доцеливаюсь")])
def test_an_item_never_begun_lends_its_price_to_the_question(planned, again):
    text = two_turns(f"Действия: ждать (5), {planned} (4,5)", f"Действия: {again}")
    questions = asked(resolved(text, campaign(JACK)))
    assert ("cost = 4.5" in questions["cost-missing"], "never-begun" in questions) == (True, True)


@pytest.mark.parametrize(
    ("begun", "rest", "is_asked"),
    [
        ("открываю ворота", "Действия: распахиваю створки (1)", True),
        ("лезу на крышу", "Перемещения: наверх (1)", True),
        ("открываю ворота", "Действия: распахиваю створки (2)", False),
        ("открываю ворота", "Действия: стреляю (1)", False),
    ],
)
def test_a_first_item_at_the_price_of_the_rest_is_offered_as_the_rest(begun, rest, is_asked):
    result = resolved(two_turns(f"Действия: жду (2), {begun} (2)", rest), campaign(JACK))
    assert ("rest-by-price" in {one["code"] for one in result["questions"]}) is is_asked


def test_one_who_is_still_at_it_goes_on():
    result = resolved(two_turns("Действия: жду (2), целюсь в Пита (2)", "Действия: всё ещё целюсь (1)"), campaign(JACK))
    assert [item["end"] for item in result["timeline"]] == [1]
