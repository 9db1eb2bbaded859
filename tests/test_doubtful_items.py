"""An item is played as its standard action only if it is that deed, and the GM hears where its words say more."""

import pytest

from assistant.parsing.matching import fitting
from tests.forum import campaign, gm, move, resolved, room, sheet, times
from tests.test_untidy_plans import asked

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]'
BLOW = '[actions."Удар"]\ncost = 1\ntest = ["strength"]\nmodifier = 7'
ACTIONS = dict.fromkeys(["Выстрел", "Удар", "Перезарядить", "Метнуть"], ())


def warnings(plan):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {plan}, жду (3)", ("выстрел", 20))))
    result = resolved(paste, campaign(sheet("Джек"), sheet("Салли", extra="npc = true"), SHOT))
    return [one["code"] for one in result["questions"] if one["warns"]]


@pytest.mark.parametrize(
    ("item", "action"),
    [
        ("через окно стреляю", "Выстрел"),
        ("без предупреждения стреляю", "Выстрел"),
        ("под прикрытием стола перезаряжаю", "Перезарядить"),
        ("пускаю пулю в Тодда", "Выстрел"),
        ("разряжаю барабан в Тодда", "Выстрел"),
        ("пытаюсь выстрелить", "Выстрел"),
        ("кидаю стул в Тодда", "Метнуть"),
        ("жду выстрела Тодда", None),
        ("жду удара", None),
        ("готовлюсь стрелять", None),
        ("не даю Тодду выстрелить", None),
        ("велю Салли стрелять", None),
        ("передаю Салли заряженный кольт", None),
        ("ищу стрелявшего", None),
        ("кидаю Салли патроны", None),
        ("метнусь к двери", None),
    ],
)
def test_an_item_is_the_deed_that_its_owner_does(item, action):
    assert fitting(item, ACTIONS) == ([action] if action else [])


@pytest.mark.parametrize(
    ("plan", "doubt"),
    [
        ("в случае чего стреляю (1)", "item-conditional"),
        ("коли дёрнется, стреляю (1)", "item-conditional"),
        ("как только Тодд высунется - стреляю (1)", "item-on-cue"),
        ("высунется - стреляю (1)", "item-on-cue"),
        ("по сигналу Салли стреляю (1)", "item-on-cue"),
        ("в конце хода стреляю (1)", "item-on-cue"),
        ("стреляю или бью прикладом (1)", "item-choice"),
        ("стреляю (1) - отмена", "item-retracted"),
        ("стреляю (1), хотя нет, лучше прячусь (1)", "item-retracted"),
        ("Салли стреляет (1)", "item-of-another"),
        ("стреляю в Тодда и в Сэма (2)", "item-compound"),
        ("стреляю по обоим (2)", "cost-doubled"),
        ("бегу к двери (2), при этом стреляю (1)", "item-parallel"),
        ("стреляю (1) после того как встану (1)", "item-misordered"),
    ],
)
def test_the_gm_hears_of_what_no_rule_settles(plan, doubt):
    assert warnings(plan) == [doubt]


@pytest.mark.parametrize(
    "plan",
    ["стреляю (1)", "Джек стреляет (1)", "жду, когда Тодд выйдет (2), стреляю (1)", "с 2: по сигналу стреляю (1)"],
)
def test_a_plain_item_raises_no_doubt(plan):
    assert warnings(plan) == []


@pytest.mark.parametrize(
    ("words", "is_shown"),
    [("не, стрелять не буду", True), ("к стойке не иду, это блеф", True), ("денег не возьму", False)],
)
@pytest.mark.parametrize("in_secret", [True, False])
def test_words_that_deny_an_item_of_the_plan_are_shown(words, is_shown, in_secret):
    post = move("Действия: иду к стойке (2), стреляю (1)", ("выстрел", 20), master=words if in_secret else "")
    paste = room(gm("Ход 2."), ("Джек", post), *[("Джек", words)] * (not in_secret))
    questions = resolved(paste, campaign(sheet("Джек"), SHOT))["questions"]
    denials = [one for one in questions if one["warns"] and one["code"] != "remark-after-move"]
    assert any(words in one["message"] for one in denials) == is_shown


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("встаю (0,5) потом бегу к колодцу 1 очко и стреляю в Сэма", [(0, 0.5), (0.5, 1.5), (1.5, 2.5)]),
        ("бегу к колодцу (2) и стреляю в Сэма", [(0, 2), (2, 3)]),
        ("бегу к колодцу и стреляю в Сэма (3)", [(0, 3)]),
        ("бегу к колодцу (2) стреляю в Сэма", [(0, 2), (2, 3)]),
        ("целюсь (2), бью в Сэма (1)", [(0, 2), (2, 3)]),
    ],
)
def test_a_shot_is_tested_however_it_is_joined_to_the_plan(plan, expected):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {plan}", ("выстрел", 20))))
    result = resolved(paste, campaign(sheet("Джек"), SHOT, BLOW))
    assert times(result, "Джек") == expected
    assert [test["target"] for test in result["tests"] if test["purpose"] == "action"] == [50]


def test_a_label_that_names_another_attack_is_shown():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: бью Сэма (1), жду (4)", ("выстрел", 20))))
    offer = asked(resolved(paste, campaign(sheet("Джек"), SHOT, BLOW)))["attack-mislabelled"]
    tests = resolved(paste, campaign(sheet("Джек"), SHOT, BLOW, offer))["tests"]
    assert [test["target"] for test in tests if test["purpose"] == "action"] == [50]


def test_a_price_given_once_may_be_kept_for_the_game():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: перезаряжаю кольт, перезаряжаю обрез")))
    given = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "кольт"\ncost = 2'
    offer = asked(resolved(paste, campaign(sheet("Джек"), given)))["price-to-keep"]
    assert times(resolved(paste, campaign(sheet("Джек"), given, offer)), "Джек") == [(0, 2), (2, 4)]
