"""Items that a neighbour, a condition or a later line could be mistaken for."""

import re

import pytest

from tests.forum import campaign, codes, lone, move, post_for, resolved, sheet, times, two_turns
from tests.test_whose_roll import JACK, SHOT, pressing, turn

PETE = sheet("Пит", extra="npc = true")


@pytest.mark.parametrize("again", ["еще раз в него же", "второй туда же", "ещё разок по Питу"])
def test_an_unpriced_deed_does_not_swallow_a_further_shot(again):
    plan = lone(move(f"Действия: палю в Пита (1), перерезаю подпругу, {again} (1)"))["plan"]
    assert [item["cost"] for item in plan] == [1, None, 1]


def test_words_of_changing_the_plan_are_no_deed():
    assert "plan-unseen" not in codes(lone(move("Меняю план! С 1,5: хватаю ведро (0,5), заливаю огонь (2)")))


@pytest.mark.parametrize("deed", ["жму оба курка", "жму на курки"])
def test_both_triggers_are_a_shot(deed):
    post = move(f"Действия: проверяю дробовик (1), навожу на Пита (1), {deed} (1)", ("выстрел", 49))
    assert not pressing(resolved(turn(post), campaign(JACK, PETE, SHOT)))


def test_a_shots_roll_is_offered_to_the_item_after_the_aim():
    post = move("Действия: проверяю дробовик (1), навожу на Пита (1), угощаю гостя (1)", ("выстрел", 49))
    assert "угощаю гостя" in pressing(resolved(turn(post), campaign(JACK, PETE, SHOT)))["roll-unused"]["toml"]


def test_the_deed_that_replaces_a_denied_one_is_in_the_offer():
    post = move("1. спрятаться под дилижансом - 2\n2. перезарядить - 2\nUPD: нет, прятаться не буду, бегу в дом (1)")
    offer = pressing(resolved(turn(post), campaign(JACK)))["plan-amended"]["toml"]
    assert times(resolved(turn(post), campaign(JACK, offer)), "Джек") == [(0, 1), (1, 3)]


@pytest.mark.parametrize(
    ("shot", "hits"),
    [
        ("стреляю в Дугласа, если Пит не на линии огня", False),
        ("стреляю в бандита поверх головы Пита", False),
        ("если Пит дёрнется — стреляю", True),
        ("стреляю в Пита, пока Дуглас не видит", True),
    ],
)
def test_a_bystander_is_not_the_target(shot, hits):
    settings = campaign(JACK, PETE, SHOT, '[turns.2.plans]\n"Пит" = "бежать (3)"')
    asked = resolved(turn(move(f"Действия:\n1. {shot} (1)", ("выстрел", 5))), settings)["questions"]
    assert ("blow-lands" in [one["code"] for one in asked]) is hits


def test_attributes_may_be_joined_by_and_and_a_wound_may_last_the_fight():
    wound = '[[turns.1.modifiers]]\ncharacter = "Джек"\nvalue = -10\nuntil = "конец"'
    settings = campaign(JACK, '[actions."Выстрел"]\ntest = ["ловкость рук и восприятие"]', wound)
    result = resolved(turn(move("Действия: стреляю (1)", ("выстрел", 5))), settings)
    assert {test["target"] for test in result["tests"]} == {40}


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("выхватываю кольт (1) и два раза стреляю в Пита (по 1)", [1, 2]),
        ("достать нож 0,5 + метнуть в Пита 1,5 = 2, жду (1)", [0.5, 1.5, 1]),
    ],
)
def test_neither_a_count_nor_a_sum_takes_a_neighbours_price(plan, costs):
    assert [item["cost"] for item in lone(move(f"Действия: {plan}"))["plan"]] == costs


def test_a_roll_is_named_after_either_verb_of_an_item():
    post = move("Колю коня вилами (1), бросаю вилы и хватаю Пита за ногу (1)", ("захват", 7), ("укол", 5))
    tested = [f'[[turns.2.items]]\ncharacter = "Джек"\nitem = {number}\ntest = ["Сила"]' for number in (1, 2)]
    tests = resolved(turn(post), campaign(JACK, PETE, *tested))["tests"]
    assert [test["roll"] for test in tests if test["purpose"] == "action"] == [5, 7]


def test_a_deed_done_on_the_way_is_asked_about():
    post = move("Лезу на сеновал (3 ОД), прыгаю вниз (1 ОД). Нож достаю по дороге (1 ОД).")
    assert "сеновал" in pressing(resolved(turn(post), campaign(JACK)))["item-parallel"]["toml"]


@pytest.mark.parametrize("later", ["UPD: тьфу, не в Пита, а в Джо стреляю", "UPD: выстрел не в Пита, а тоже в Джо"])
def test_a_new_target_is_offered_in_any_word_order(later):
    asked = pressing(resolved(turn(move(f"Действия: взвожу (1), стреляю в Пита (1)\n{later}")), campaign(JACK, PETE)))
    assert "стреляю в Джо (1)" in asked["target-changed"]["toml"]


def test_an_unpriced_deed_in_the_place_of_a_denied_one_is_in_the_offer():
    post = move("Действия: взвожу (1), стреляю в Пита (1)\nХотя нет, там Салли. Не стреляю, просто держу на мушке")
    assert "- взвожу (1)\n- держу на мушке" in pressing(resolved(turn(post), campaign(JACK)))["plan-amended"]["toml"]


def test_urging_a_horse_is_no_attack():
    assert not pressing(resolved(turn(move("Действия: бью гнедого пятками (1), скачу (4)")), campaign(JACK)))


@pytest.mark.parametrize("tag", ["он сплюнул", "Эйб сплюнул"])
def test_speech_goes_on_after_a_gesture_that_lost_its_comma(tag):
    assert lone(move(f"- Сид, старина, - {tag} - убери эту дуру.\nДействия: жду (5)"))["speech_words"] == 5


@pytest.mark.parametrize(
    ("which", "targets"), [("последний", ["Пита", "Джо"]), ("второй", ["Пита", "Джо"]), ("первый", ["Джо", "Пита"])]
)
def test_only_the_shot_that_is_named_changes_its_target(which, targets):
    plan = f"Действия: стреляю в Пита (1), взвожу (1), стреляю в него же (1)\nUPD: {which} выстрел не в Пита, а в Джо"
    offer = pressing(resolved(turn(move(plan)), campaign(JACK, PETE)))["target-changed"]["toml"]
    assert re.findall(r"стреляю в (.+) \(", offer) == targets


def test_rolls_named_after_a_hand_weapon_are_for_the_blows():
    post = move(
        "Джек, шатаясь, хватает кочергу (1) и лупит Пита (1), потом еще раз (1)", ("кочерга", 22), ("кочерга 2", 67)
    )
    tests = resolved(turn(post), campaign(JACK, PETE, '[actions."Удар"]\ntest = ["Сила"]'))["tests"]
    assert [test["roll"] for test in tests if test["purpose"] == "action"] == [22, 67]


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("Стреляю в Пита (1), в Мо не стреляю, он и так готов. Бегу к сейфу (2)", [1, 2]),
        ("выхватываю кольт 1, стреляю 1\nхромаю к двери 3 (это параллельно)", [1, 1, 3]),
    ],
)
def test_a_refusal_is_no_item_and_a_remark_hides_none(plan, costs):
    assert [item["cost"] for item in lone(move(plan))["plan"]] == costs


def test_a_moment_before_instead_is_no_part_of_the_deed():
    post = move("тогда с 2 вместо второго выстрела срываю занавеску (1), топчу её (2)")
    assert "Джек[/b] срывает занавеску" in post_for(turn(post), campaign("prose = true", JACK))


def test_a_shot_takes_its_target_from_the_aim_that_ended_the_turn_before():
    paste = two_turns("Действия: целюсь в Пита (3)", "Действия: стреляю (1)")
    assert "стреляет в Пита" in post_for(paste, campaign("prose = true", JACK, PETE))


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("Опрокидываю стол, цену не знаю. Взвожу курок 0,5 ОД, целюсь в Пита 2 ОД.", [None, 0.5, 2]),
        ("Зачерпываю песок (это вообще сколько?), бросаю Питу в глаза (1), отскакиваю (0,5).", [None, 1, 0.5]),
        ("Джек поднимается по лестнице - 3, вышибает дверь - ?, вскидывает ружьё - 1.", [3, None, 1]),
        ("Выковыриваю гильзу — ? ОД\nВставляю патрон — 1 ОД\nСтреляю — 1 ОД", [None, 1, 1]),
        ("Стреляю в Пита (1), взвожу курок (0,5), затем лезу на крышу, цену не подскажете?", [1, 0.5, None]),
        ("Подхожу к Питу 1 ОД, обыскиваю карманы. Добивать не буду.", [1, None]),
        ("Крадусь к двери (2), прислушиваюсь, толкаю створку (0,5). Очень надеюсь, что петли смазаны.", [2, None, 0.5]),
        ("Разворот - 0,5, выстрел - 1, отход - 1,5. В сумме ровно три очка.", [0.5, 1, 1.5]),
    ],
)
def test_a_shrug_for_a_price_marks_an_item_and_an_afterword_is_none(plan, costs):
    assert [item["cost"] for item in lone(move(plan))["plan"]] == costs
