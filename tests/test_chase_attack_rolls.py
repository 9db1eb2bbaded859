"""An attack in a chase takes the roll that is labelled for it."""

import pytest

from assistant import check, read_thread, resolve
from tests.chases import chase, column, dealt, played, rolled, rounds, runner
from tests.forum import gm, move, room

CAST = runner("Бен"), runner("Ника"), runner("Лис"), dealt({"Бен": "K♠", "Ника": "5♠", "Лис": "6♠"})


def posts(orders, *rolls):
    dice = (f'1D8E: {value} - "{label}"' for label, value in rolls)
    return {"Бен": rolled(orders, 5, 1, *dice), "Ника": rolled("", 5), "Лис": rolled("", 5)}


@pytest.mark.parametrize(
    ("orders", "rolls", "dice"),
    [
        ("Тараню Нику, а потом стреляю в Лиса", [("Стрельба", 7)], [None, 7]),
        ("Атака: Ника, ближняя\nАтака: Лис, выстрел", [("Стрельба", 7), ("Драка", 2)], [2, 7]),
        ("Атака: Ника, выстрел\nАтака: Лис, выстрел", [("выстрел в Лиса", 7), ("выстрел в Нику", 2)], [2, 7]),
        ("Атака: Ника, ближняя\nАтака: Лис, выстрел", [("атака", 7), ("атака 2", 2)], [7, 2]),
    ],
)
def test_each_attack_gets_its_own_roll(orders, rolls, dice):
    attacks = resolve(read_thread(rounds(posts(orders, *rolls))), chase(*CAST)).attacks
    assert [attack.roll and attack.roll.throws[0][0] for attack in attacks] == dice


def test_a_roll_for_another_kind_of_attack_is_asked_about():
    result = played(posts("Атака: Ника, ближняя", ("Стрельба", 7)), *CAST)
    assert "attack-mislabelled" in {one["code"] for one in result["questions"]}


def test_a_passengers_story_is_shown_to_the_gm():
    told = {"Бен": rolled("Отрываюсь", 5), "Лис": rolled("", 4), "Шнырь": "Шнырь высыпает гвозди на дорогу."}
    questions = played(told, runner("Шнырь", 'rides_with = "Бен"'))["questions"]
    assert ["гвозди" in one["message"] for one in questions if one["code"] == "deeds-unplayed"] == [True]


@pytest.mark.parametrize("orders", ["Лиса не трогаю, весь огонь по Нике", "Короля не беру"])
def test_an_order_beside_a_denial_is_asked_about(orders):
    assert "order-unclear" in {one["code"] for one in played(posts(f"Отрываюсь. {orders}."), *CAST)["questions"]}


@pytest.mark.parametrize(
    ("orders", "count"), [("Выстрел в маршала.", 1), ("Прикрываю фургон: два выстрела в маршала.", 2)]
)
def test_a_name_that_ends_as_a_verb_does_is_a_target(orders, count):
    result = played({"Бен": rolled(orders, 5), "Маршал": rolled("", 5)})
    assert [one["target"] for one in result["attacks"]] == ["Маршал"] * count


@pytest.mark.parametrize(
    ("orders", "tokens", "waits"),
    [
        ("Отрываюсь. Хотя нет, передумала.", 0, True),
        ("отрываюсь, хотя нет, придержу коня", 0, True),
        ("Нагоняю. Хотя нет, отрываюсь", 1, False),
        ("Отрываюсь. Стреляю в Лиса. Хотя нет, передумал.", 1, False),
        ("Отрываюсь. Выстрел отменяю.", 1, False),
        ("Отрываюсь, лошадь у меня отменная.", 1, False),
        ("Отрываюсь. Лис передумал гнаться.", 1, False),
        ("газу!! валим", 1, False),
    ],
)
def test_a_surge_that_is_taken_back_is_not_made(orders, tokens, waits):
    result = played({"Бен": rolled(orders, 7), "Лис": rolled("", 4)})
    asked = {one["code"] for one in result["questions"]}
    assert (column(result, "tokens")["Бен"], "surge-unchosen" in asked) == (tokens, waits)


@pytest.mark.parametrize(
    ("orders", "melee"), [("режу Лиса ножом", [True]), ("полосую Лиса саблей", [True]), ("режу Лису путь", [])]
)
def test_a_cut_is_a_blow_only_with_a_blade(orders, melee):
    assert [one["melee"] for one in played(posts(orders), *CAST)["attacks"]] == melee


def test_only_the_unread_half_of_a_sentence_is_quoted():
    questions = played(posts("Сокращаю дистанцию и набрасываю аркан на Лиса"), *CAST)["questions"]
    assert ["«набрасываю" in one["message"] for one in questions if one["code"] == "order-unclear"] == [True]


def test_a_refusal_told_of_oneself_holds_and_a_shot_in_return_is_shown():
    told = "Бен и не думает отрываться. Лис стреляет в меня, а я в ответ в него"
    result = played({"Бен": rolled(told, 7), "Лис": rolled("", 4)})
    asked = {one["code"] for one in result["questions"]}
    assert (column(result, "tokens")["Бен"], "surge-unchosen" in asked, "order-unclear" in asked) == (0, False, True)


def test_a_chases_last_round_ends_no_gunfight_before_it():
    fight = [post for number in (1, 2) for post in (gm(f"Ход {number}."), ("Бен", move()))]
    thread = read_thread(room(*fight, gm("Бой окончен."), gm("Погоня! Раунд 1."), *posts("Отрываюсь").items()))
    assert len(check(thread, chase(*CAST[:3], "[turns.1]\nlast = true")).other_game) == len(fight)


def test_a_shot_in_return_at_a_car_with_a_passenger_is_asked_about():
    told = {"Бен": rolled("Отрываюсь", 5), "Лис": rolled("Нагоняю и стреляю в ответ", 6), "Шнырь": "Сижу."}
    cast = runner("Шнырь", 'rides_with = "Бен"')
    (offer,) = (one["toml"] for one in played(told, cast)["questions"] if one["code"] == "answer-at-rider")
    assert [one["target"] for one in played(told, cast, offer)["attacks"]] == ["Шнырь"]
