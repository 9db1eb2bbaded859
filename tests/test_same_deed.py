"""One deed or one runner, named in two ways."""

import pytest

from assistant.parsing.deeds import is_attack
from assistant.parsing.matching import fitting, likeness
from tests import chases
from tests.forum import post_for, resolved


@pytest.mark.parametrize(
    "pair",
    [
        "отнять отнимаю",
        "выбить выбиваю",
        "поджечь поджигаю",
        "запереть запирает",
        "залезть залезаю",
        "оттащить оттаскиваю",
        "схватить хватаю",
        "убрать убираю",
    ],
)
def test_a_verb_is_the_same_deed_in_either_aspect(pair):
    one, other = pair.split()
    assert likeness(one, other) == likeness(other, one) == 1
    assert fitting(f"{other} дверь", {f"{one} дверь": ()}) == [f"{one} дверь"]


@pytest.mark.parametrize("pair", ["отнять поднимаю", "открыть закрываю", "выбить забиваю", "запереть отпираю"])
def test_another_prefix_makes_another_deed(pair):
    assert not likeness(*pair.split())


@pytest.mark.parametrize(
    ("item", "shot"),
    [
        ("жму на спуск", True),
        ("нажать на курок", True),
        ("давлю на спусковой крючок", True),
        ("взвести курок", False),
        ("бегу на спуск", False),
        ("не жму на спуск", False),
    ],
)
def test_pulling_the_trigger_is_a_shot(item, shot):
    assert is_attack(item) == shot


@pytest.mark.parametrize(
    ("said", "others", "target"),
    [
        ("рейнджера", ["Рейнджеры", "Флинт"], "Рейнджеры"),
        ("индейца", ["Индейцы", "Флинт"], "Индейцы"),
        ("полицейского", ["Полицейские", "Флинт"], "Полицейские"),
        ("рейнджера", ["Рейнджеры", "Рейнджер Смит"], "Рейнджер Смит"),
    ],
)
def test_one_of_a_group_is_named_in_the_singular(said, others, target):
    posts = {"Бен": chases.rolled(f"Стреляю в {said}.", 7), **dict.fromkeys(others, chases.rolled("", 4))}
    result = chases.played(posts, chases.dealt({"Бен": "K♥", others[0]: "5♥", others[1]: "6♥"}))
    assert [attack["target"] for attack in result["attacks"]] == [target]


def test_a_passenger_who_got_away_in_an_earlier_round_is_named_at_the_end():
    first = {"Бен": chases.rolled("Рывок: нет", 5), "Агата": chases.rolled("Рывок: нет", 5), "Док": "Держусь."}
    second = {"Агата": chases.rolled("Рывок: нет", 5)}
    thread = chases.rounds(*({**posts, "Флинт": chases.rolled("Рывок: нет", 5)} for posts in (first, second)))
    quarry = 'role = "quarry"', 'side = "беглецы"'
    settings = chases.chase(
        chases.runner("Бен", *quarry),
        chases.runner("Агата", *quarry),
        chases.runner("Док", 'rides_with = "Бен"'),
        chases.runner("Флинт", 'role = "pursuer"'),
        '[turns.1.tokens]\n"Бен" = 9',
        chases.dealt({"Бен": "K♥", "Агата": "Q♥", "Флинт": "J♥"}),
        chases.dealt({"Агата": "9♥", "Флинт": "8♥"}, 2),
        top="rounds = 2",
    )
    assert resolved(thread, settings)["turn"] == 2
    assert "Док" in post_for(thread, settings).partition("От погони ушли")[2]
