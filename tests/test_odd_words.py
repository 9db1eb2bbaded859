"""Rolls, whispers and secret deeds in words that the rules don't foresee."""

import pytest

from assistant import parse_campaign
from tests.desk import Desk
from tests.forum import (
    campaign,
    checked,
    codes,
    dice,
    gm,
    lone,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
    times,
)
from tests.test_untidy_plans import JACK, asked, two_turns

MASTER = sheet("Джек", extra='skills = { "Стрельба" = "master" }')
SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["agility"]\nskill = "Стрельба"'


def turn(post):
    return room(gm("Ход 2."), ("Джек", post))


@pytest.mark.parametrize(("label", "found"), [("д10", []), ("d10", []), ("на удачу", ["roll-unlabelled"])])
def test_t4_a_masters_only_d10_is_his_whatever_it_is_called(label, found):
    post = move("Действия: выстрел (1), ждать (4)", ("выстрел", 47), (label, 9, 10))
    assert codes(lone(post, campaign(MASTER, SHOT), character="Джек")) == found
    result = resolved(turn(post), campaign(MASTER, SHOT))
    # A margin of 3 is СУ 1 on the Мастер's scale, and 9 / 2 adds 4.
    assert [test["degree"] for test in result["tests"] if test["purpose"] == "action"] == [5]
    assert "roll-unused" not in asked(result)


def test_t4_a_d10_for_damage_is_not_the_masters():
    post = move("Действия: выстрел (1), ждать (4)", ("выстрел", 47), ("урон", 9, 10))
    assert codes(lone(post, campaign(MASTER, SHOT), character="Джек")) == ["mastery-missing"]


@pytest.mark.parametrize(
    ("private", "found"),
    [
        ("Уводи Дока через люк, я их задержу, встретимся у старой мельницы на закате", ["speech-uncertain"]),
        ("Джек незаметно сунул ей под столом запасной нож и ключ от задней двери салуна", []),
    ],
)
def test_c9_a_private_block_with_no_dash_may_be_a_whisper(private, found):
    text = f'— Сэм, бросай ружьё, пока я добрый.\n[private="Роза"]{private}[/private]\nДействия: ждать (5)'
    assert codes(lone(move(text))) == found


@pytest.mark.parametrize(
    ("told", "plan"),
    [
        ("На самом деле целюсь в лампу (1)", ["целюсь в лампу"]),
        ("Внизу тихонько отпираю сейф (2)", ["Внизу тихонько отпираю сейф"]),
        ("Я правильно считаю, что стреляю за (1)?", []),
        ("Целюсь в Сэма с колена (2)", []),
    ],
)
def test_one_priced_deed_in_the_master_message_is_a_secret_item(told, plan):
    post = lone(move("Действия: прицелиться в Сэма (2), ждать (3)", master=told))
    assert [item["text"] for item in post["plan"]][2:] == plan


def test_a_public_deed_stays_public_when_the_gm_words_it_anew():
    post = move("Действия: добегаю до двери (1), жду (2)", master="Вексель неплохо бы сунуть в карман (1). Молчи.")
    plan = '[turns.2.plans]\n"Джек" = "добежать до двери (1), сунуть вексель в карман (1)"'
    shown = public_part(post_for(turn(post), campaign(JACK, plan)))
    assert ("двери" in shown, "вексель" in shown) == (True, False)


@pytest.mark.parametrize(("drawn", "cost"), [("достаю кольт", 1), ("выхватываю фляжку", 1), ("достаю склянку", 2)])
def test_c7_taking_a_thing_out_is_not_drawing_a_gun(drawn, cost):
    post = lone(move(f"Действия: {drawn} (2)"), campaign('[actions."Выхватить"]\ncost = 1'))
    assert post["plan"][0]["cost"] == cost


def test_c6_finishing_what_is_already_done_is_asked_about():
    text = two_turns("Действия: перезарядить", "Действия: заканчиваю перезарядку, лечь (1)")
    rules = JACK, '[actions."Перезарядить"]\ncost = 2.5'
    answer = asked(resolved(text, campaign(*rules)))["nothing-to-finish"]
    assert times(resolved(text, campaign(*rules, answer)), "Джек") == [(0, 1)]


@pytest.mark.parametrize("item", ["стреляю в Пита дважды (2)", "2 выстрела в Пита", "выстрел в Пита х2"])
def test_c8_two_shots_in_one_item_are_offered_as_two(item, tmp_path):
    text = turn(move(f"Действия: {item}, ждать (3)", ("выстрел", 40), ("выстрел", 60)))
    assert codes(checked(text, campaign(JACK, SHOT))["posts"][-1]) == ["action-unclear"]
    answer = asked(resolved(text, campaign(JACK, SHOT)))["item-repeated"]
    tests = resolved(text, campaign(JACK, SHOT, answer))["tests"]
    assert [test["roll"] for test in tests if test["purpose"] == "action"] == [40, 60]
    desk = Desk(tmp_path, f'system = "ellinwood"\n{JACK}\n{SHOT}', text)
    desk.page().dialog("несколько атак").save()
    assert times(resolved(text, parse_campaign(desk.saved)), "Джек") == [(0, 1), (1, 2), (2, 5)]


def test_c5_an_item_meant_to_go_alongside_can_move_to_the_other_list():
    text = turn(move("Действия: крикнуть (3), параллельно пячусь к воротам (2)"))
    answer = asked(resolved(text, campaign(JACK)))["item-parallel"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(0, 2), (0, 3)]


def test_deeds_in_a_row_above_the_movements_are_the_actions():
    post = lone(move("Перезаряжаю, потом стреляю в Гарсу.\nПеремещения: иду к лестнице (3)"))
    assert [item["track"] for item in post["plan"]] == ["action", "action", "movement"]


@pytest.mark.parametrize(
    ("story", "told"),
    [("Выхожу из-за угла и стреляю в Гарсу.", True), ("Пока не стреляю.", False), ("— Стой, стреляю!", False)],
)
def test_an_attack_that_is_only_in_the_story_is_pointed_out(story, told):
    assert ("plan-unseen" in codes(lone(move(f"{story}\nДействия: лечь (1), ждать (4)")))) is told


@pytest.mark.parametrize("plan", ["ждать (1), выстрел в Сэма (1)", "целюсь в Сэма (1), выстрел (1)"])
def test_a_shot_at_one_who_is_out_by_then_is_pointed_out(plan):
    text = turn(move(f"Действия: {plan}", ("выстрел", 40)))
    rules = JACK, SHOT, sheet("Сэм", extra="npc = true"), '[[turns.2.out]]\ncharacter = "Сэм"\nat = 0.5'
    answer = asked(resolved(text, campaign(*rules)))["target-out"]
    assert times(resolved(text, campaign(*rules, answer)), "Джек") == [(0, 1)]


def test_c7_two_deeds_in_one_unpriced_item_are_offered_apart():
    text = turn(move("Действия:\n1. Выхватить кольт и выстрелить\n2. ждать (3)", ("выстрел", 40)))
    rules = JACK, SHOT, '[actions."Выхватить оружие"]\ncost = 1.5'
    answer = asked(resolved(text, campaign(*rules)))["item-compound"]
    assert times(resolved(text, campaign(*rules, answer)), "Джек") == [(0, 1.5), (1.5, 2.5), (2.5, 5.5)]


@pytest.mark.parametrize("item", ["достать нож и выстрелить", "помочь Салли выстрелить", "вместо выстрела ныряю"])
def test_c7_an_item_that_is_more_or_less_than_a_shot_keeps_its_price(item):
    assert lone(move(f"Действия: {item} (2)"), campaign(SHOT))["plan"][0]["cost"] == 2


def test_c5_a_deed_that_waits_for_a_movement_can_be_put_after_it():
    text = turn(move("Перемещения: добежать до стойки (2)\nДействия: как добегу — крикнуть (1)"))
    answer = asked(resolved(text, campaign(JACK)))["acts-on-arrival"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(0, 2), (2, 3)]


def test_a_word_to_the_gm_in_the_text_hides_no_roll():
    text = turn(move("Действия: выстрел (1), ждать (4)\nМастеру: стреляю холостым", ("выстрел", 40)))
    shown = public_part(post_for(text, campaign(JACK, SHOT)))
    assert ("40 против 50" in shown, "холостым" in shown) == (True, False)


@pytest.mark.parametrize("later", ["Мастер, перезарядка ведь стоит 3 очка?", "А Сэм далеко? Успею добежать за 2 очка?"])
def test_a_question_about_a_price_is_no_new_plan(later):
    text = room(gm("Ход 2."), ("Джек", move("Действия: лечь (1), ждать (4)")), ("Джек", later))
    assert times(resolved(text, campaign(JACK)), "Джек") == [(0, 1), (1, 5)]


def test_what_is_meant_for_the_next_turn_is_not_played_in_this_one():
    post = lone(move("Действия: лечь (1)\nНа следующий ход: перезарядить (3)"))
    assert [item["text"] for item in post["plan"]] == ["лечь"]


def test_the_fourth_item_of_a_list_is_no_label_for_the_fourth_roll():
    plan = "1. достать нож — 0,5 од\n2. встать — 0.5 од\n3. выстрел в Сэма — 1 од\n4. пригнуться - 1"
    post = lone(f"{plan}\n{dice(*[('', 50)] * 5)}")
    assert [item["cost"] for item in post["plan"]] == [0.5, 0.5, 1, 1]


def test_c9_a_remark_goes_on_after_a_tag_that_lost_its_comma():
    assert lone(move("— Выходи на свет, — говорит она — а то хуже будет.\nДействия: ждать (5)"))["speech_words"] == 7


@pytest.mark.parametrize(("item", "cost"), [("не стреляю, а прячу бумаги", 2), ("не целясь стреляю", 1)])
def test_c7_a_deed_that_is_denied_is_not_done(item, cost):
    assert lone(move(f"Действия:\n1. {item} (2)"), campaign(SHOT))["plan"][0]["cost"] == cost


@pytest.mark.parametrize(
    ("after", "more"),
    [
        ("Бегу к двери. Прячусь за бочкой. Надеюсь, успею.", ["Бегу к двери", "Прячусь за бочкой"]),
        ("Стреляю с левой руки.", []),
        ("Перезаряжаю в следующем ходу.", []),
        ("Жду ответа мастера.", []),
    ],
)
def test_c7_an_unpriced_deed_after_a_priced_one_is_an_item(after, more):
    post = lone(move(f"Стреляю в Сэма (1). {after}"))
    assert [item["text"] for item in post["plan"]] == ["Стреляю в Сэма", *more]


@pytest.mark.parametrize(("before", "found"), [("Иду к люку.", ["plan-unseen"]), ("Темно, хоть глаз выколи.", [])])
def test_c5_an_unpriced_deed_that_leads_into_a_plan_is_shown(before, found):
    assert codes(lone(move(f"{before} Зажигаю спичку (5)"))) == found
