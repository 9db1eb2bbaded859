"""A second post in a turn adds to the plan, replaces it, replans or leaves it alone."""

from fractions import Fraction

import pytest

from assistant.parsing.terms import last_moment_named
from tests.forum import blocking, campaign, gm, move, resolved, room, times
from tests.test_whose_roll import JACK, pressing

FIRST = "Действия:\n1. Встаю (0,5)\n2. Отхожу к двери (1)"
AS_PLANNED = [(0, 0.5), (0.5, 1.5)]


def played(second, news="", answer=""):
    posts = gm("Ход 2."), ("Джек", move(FIRST, reaction=20)), *([gm(news)] if news else []), ("Джек", second)
    return resolved(room(*posts), campaign(JACK, answer))


@pytest.mark.parametrize(
    "second",
    [
        "3. Свищу коню (1)",
        "+ свищу коню (1)",
        "Забыл дописать:\n- свищу коню (1)",
        "Ладно, тогда в конец: свищу коню (1)",
        "Дополнение к плану\nС 1,5: свищу коню — 1",
        "После отхода к двери свищу коню (1)",
    ],
)
def test_an_addition_follows_the_plan(second):
    result = played(second)
    assert times(result, "Джек") == [*AS_PLANNED, (1.5, 2.5)]
    assert "second-plan" not in pressing(result)


@pytest.mark.parametrize(
    ("second", "news", "warns"),
    [
        ("Старый план не считать.\n1. Свищу коню (1)\n2. Жду (2)", "", False),
        ("1. Свищу коню (1)\n2. Жду (2)", "Джек, ты и так стоишь. Перепиши план.", False),
        ("1. Свищу коню (1)\n2. Жду (2)", "", True),
        ("1. Свищу коню (1)\n2. Жду (2)", "До двери на 2 шага дальше, чем ты думаешь.", True),
        ("Переписываю целиком:\n1. Свищу коню (1)\n2. Жду (2)", "На 1 гаснет лампа.", True),
    ],
)
def test_a_new_plan_replaces_the_old_and_the_gm_is_warned_unless_that_is_plain(second, news, warns):
    result = played(second, news)
    assert times(result, "Джек") == [(0, 1), (1, 3)]
    assert ("second-plan" in pressing(result)) == warns


@pytest.mark.parametrize("news", ["На 1,5 гаснет лампа.", "Барт гасит свет. Момент — полтора.", "1,5 — лампа разбита."])
def test_a_plan_that_answers_timed_news_is_a_replan_from_that_moment(news):
    second = "Падаю за бочку (0,5), слушаю (1)"
    before = played(second, news)
    assert (blocking(before), times(before, "Джек")) == (["replan-moment"], AS_PLANNED)
    after = played(second, news, pressing(before)["replan-moment"]["toml"])
    assert times(after, "Джек") == [*AS_PLANNED, (1.5, 2), (2, 3)]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("Пауза на 2.", 2),
        ("Время 2.0, Джек ходит", 2),
        ("На 1 он стреляет, а с 2,5 действуйте", 2.5),
        ("Он отходит на 2 шага", None),
        ("Штраф на 2 хода", None),
        ("Меня не будет с 1 по 10", None),
        ("Стреляет с 2 рук", None),
        ("Стоп на 3.", None),
    ],
)
def test_a_moment_is_told_from_a_count(text, moment):
    assert last_moment_named(text, Fraction(3)) == moment


@pytest.mark.parametrize(
    ("second", "is_shown"),
    [
        ("Нет, оставляю как есть. Иду к двери.", False),
        ("Поправил опечатки, план не трогал.", False),
        ("План не трогал, только стреляю в Пита.", True),
    ],
)
def test_a_post_that_keeps_the_plan_is_no_change(second, is_shown):
    assert bool(pressing(played(second))) == is_shown


def test_talk_with_a_number_in_it_does_not_take_the_plans_place():
    assert times(played("Добавить нечего, 5 очков хватит."), "Джек") == AS_PLANNED


def test_a_plus_is_no_addition_where_it_is_the_players_bullet():
    posts = gm("Ход 2."), ("Джек", move("Действия:\n+ встаю (1)\n+ жду (4)")), ("Джек", "Действия:\n+ свищу коню (2)")
    assert times(resolved(room(*posts), campaign(JACK)), "Джек") == [(0, 2)]


def test_a_replan_of_the_other_list_is_asked_about():
    assert blocking(played("Переигрываю:\nПеремещения: бегу к колодцу (2)", "Лошади срываются.")) == ["replan-moment"]
