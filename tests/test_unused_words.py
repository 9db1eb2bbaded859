"""A cost, a roll or a condition in a post is either played or shown to the GM."""

import pytest

from tests import chases
from tests.forum import campaign, codes, gm, lone, move, post_for, public_part, resolved, room, sheet, times
from tests.test_untidy_plans import JACK, asked, two_turns


def plan(text):
    return [(item["text"], item["cost"]) for item in lone(move(text))["plan"]]


@pytest.mark.parametrize("joint", ["и", "и сразу", ", как закончу -", ", а когда закончу,", ", закончив,"])
def test_c7_each_cost_has_its_item(joint):
    found = plan(f"Действия: целюсь 1,5 {joint} стреляю 1.".replace(" ,", ","))
    assert [(text.split()[-1], cost) for text, cost in found] == [("целюсь", 1.5), ("стреляю", 1)]


def test_c6_a_deed_after_the_carried_one_takes_its_own_time():
    text = two_turns("Действия: перезаряжаю (5)", "Продолжаю перезаряжать, как закончу - взвожу (0.5) и стреляю (1)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(2, 2.5), (2.5, 3.5)]


def test_c6_a_deed_inside_the_carried_item_is_shown():
    text = two_turns("Действия: перезаряжаю (5)", "Действия:\n1. Дозаряжаю, с последним патроном — взвожу (0,5)")
    assert "item-swallowed" in asked(resolved(text, campaign(JACK)))


@pytest.mark.parametrize(
    ("item", "shown"), [("скоба 0,5 и в окно (1)", True), ("отползаю на 1,5, не больше (1)", False)]
)
def test_c7_a_cost_left_in_an_item_is_shown(item, shown):
    text = room(gm("Ход 2."), ("Джек", move(f"Действия:\n1. {item}")))
    assert ("item-two-costs" in asked(resolved(text, campaign(JACK)))) == shown


def test_c5_two_own_deeds_in_the_last_sentence_are_a_plan():
    assert plan("Дым ест глаза.\nСтреляю в шерифа и прячусь за бочку.") == [
        ("Стреляю в шерифа", None),
        ("прячусь за бочку", None),
    ]


def test_c5_an_own_attack_in_the_story_may_be_the_plan():
    assert codes(lone(move("Стреляю в шерифа, не целясь.\nДым ест глаза."))) == ["plan-unseen"]


@pytest.mark.parametrize(
    ("beside", "shown"),
    [
        ("Если шериф упадёт раньше, бегу тушить сено.", True),
        ("\n— Если шагнёшь, стреляю!", False),
        ("Если повезёт, всё обойдётся.", False),
        ("Если упаду, стреляю со штрафом?", False),
    ],
)
def test_a_condition_beside_the_plan_is_shown(beside, shown):
    text = room(gm("Ход 2."), ("Джек", move(f"Действия: целюсь (2), жду (3). {beside}")))
    assert ("condition-unplayed" in asked(resolved(text, campaign(JACK)))) == shown


def test_c3_a_roll_for_surprise_by_one_whom_the_gm_did_not_name_is_shown():
    post = move("Действия: ждать (5)", ("Волнение", 5), ("Неожиданность", 81))
    text = room(gm("Боевой режим. Ход 1."), ("Джек", post), ("Док", post))
    result = resolved(text, campaign(JACK, sheet("Док"), '[turns.1]\nsurprised = ["Джек"]'))
    mended = resolved(text, campaign(JACK, sheet("Док"), asked(result)["surprise-unlisted"]))
    # 81 against 50 is СН 3, which costs a point and a half.
    assert [times(mended, name)[0][0] for name in ("Джек", "Док")] == [1.5, 1.5]
    assert "surprise-unlisted" not in asked(mended)


def test_a_chases_attack_beside_a_pasted_whisper_is_asked_about():
    whisper = chases.rolled("Атака: Флинт, выстрел\n— Половина моя.\nПолучатели: Флинт", 5)
    text = chases.rounds({"Бен": whisper, "Флинт": chases.rolled("", 5)})
    sheets = [chases.runner("Бен"), chases.runner("Флинт"), chases.dealt({"Бен": "Q♥", "Флинт": "9♥"})]
    answer = asked(resolved(text, chases.chase(*sheets)))["plan-hidden"]
    before, after = (public_part(post_for(text, chases.chase(*sheets, more))) for more in ("", answer))
    assert ("выстрел" in before.lower(), "выстрел" in after.lower(), "Половина" in after) == (False, True, False)
