"""What the GM rules in the thread, offered as a ruling for the campaign file."""

import tomllib

import pytest

from assistant.parsing.told_rulings import told_out
from tests.forum import campaign, gm, move, resolved, room, sheet, times
from tests.test_whose_roll import JACK

CAST = JACK, sheet("Салли"), sheet("Пит", extra="npc = true"), sheet("Барт", extra="npc = true")


def offers(news, code, plan="Действия: жду (5)"):
    paste = room(gm("Ход 2."), ("Джек", move("Действия: жду (3)")), gm(f"{news}\nХод 3."), ("Джек", move(plan)))
    return paste, [one["toml"] for one in resolved(paste, campaign(*CAST))["questions"] if one["code"] == code]


def rulings(news, code, table):
    return [tomllib.loads(one)["turns"]["3"][table][0] for one in offers(news, code)[1]]


@pytest.mark.parametrize(
    ("news", "out"),
    [
        ("Пит мёртв.", ["Пит"]),
        ("Пит и Барт убиты на месте.", ["Пит", "Барт"]),
        ("Джек мимо, Салли застрелила Пита.", ["Пит"]),
        ("Пит бросает оба кольта и сдаётся.", ["Пит"]),
        ("Балка рушится на Салли. Она теряет сознание.", ["Салли"]),
        ("Кобыла лягает Барта в лоб и вырубает его.", ["Барт"]),
        ("Пит падает и больше не встаёт.", ["Пит"]),
        ("Барт больше не боец.", ["Барт"]),
        ("Пит не шевелится, ждёт.", []),
        ("Лошадь Барта убита наповал.", []),
        ("Если Пит сдаётся, бой окончен не будет.", []),
        ("Барт не сдаётся.", []),
        ("«Пит мёртв!» — орёт Барт.", []),
        ("Салли вспоминает, что её брат погиб на этой улице.", []),
    ],
)
def test_who_is_out(news, out):
    assert [one["character"] for one in rulings(news, "posted-out", "out")] == out


def test_one_who_is_put_out_is_neither_awaited_nor_asked_about_again():
    paste, (offer,) = offers("Салли без сознания.", "posted-out")
    asked = {one["code"] for one in resolved(paste, campaign(*CAST, offer))["questions"]}
    assert not asked & {"posted-out", "player-absent"}


@pytest.mark.parametrize(
    ("news", "given"),
    [
        ("Солнце слепит. Джеку −5, Салли +5 к проверкам.", [("Джек", -5), ("Салли", 5)]),
        ("Пит пристроил винчестер на мешках. За упор у него +15.", [("Пит", 15)]),
        ("Питу и Барту по -10 на все тесты.", [("Пит", -10), ("Барт", -10)]),
        ("Кровь заливает Салли глаза. Её проверки идут со штрафом пятнадцать.", [("Салли", -15)]),
    ],
)
def test_whose_modifier(news, given):
    assert [(one["character"], one["value"]) for one in rulings(news, "posted-modifier", "modifiers")] == given


@pytest.mark.parametrize(
    "news",
    ["Выбить дверь обойдётся в два очка.", "Чтобы выбить дверь, нужно потратить 2 очка.", "Выбить дверь — 2 ОД."],
)
@pytest.mark.parametrize(("claim", "code"), [("", "posted-price"), (" (1)", "posted-price-differs")])
def test_a_price_named_in_the_thread_is_offered(news, claim, code):
    paste, (offer,) = offers(news, code, f"Действия: выбиваю дверь{claim}")
    assert times(resolved(paste, campaign(*CAST, offer)), "Джек") == [(0, 2)]


def test_the_price_of_another_deed_is_not_offered():
    assert not offers("Выбить дверь стоит 2 очка.", "posted-price-differs", "Действия: выбиваю окно (1)")[1]


@pytest.mark.parametrize(("news", "until"), [("Джек ранен в бедро: −10.", "конец"), ("Джеку −10 за дым.", None)])
def test_a_wound_is_offered_for_the_whole_fight(news, until):
    assert [one.get("until") for one in rulings(news, "posted-modifier", "modifiers")] == [until]


def test_the_gm_is_told_of_a_penalty_that_has_just_lapsed():
    paste, wound = offers("", "")[0], '[[turns.2.modifiers]]\ncharacter = "Джек"\nvalue = -10'
    (offer,) = [one["toml"] for one in resolved(paste, campaign(*CAST, wound))["questions"] if "lapsed" in one["code"]]
    assert {test["target"] for test in resolved(paste, campaign(*CAST, wound, offer))["tests"]} == {40}


@pytest.mark.parametrize(
    ("told", "who"),
    [
        ("Пит получает пулю и падает.", ["Пит"]),
        ("Пит падает за стойку.", []),
        ("Пит оглушён, но на ногах.", []),
        ("Джек получает пулю, а Пит падает за бочку.", []),
        ("Пит получает пулю в руку.", []),
    ],
)
def test_one_who_is_hit_and_falls_may_be_out(told, who):
    assert [name for one in told_out(told, ["Пит", "Джек"]) for name in one.who] == who
