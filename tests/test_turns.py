"""Where combat starts and ends, which turn a post is in, and main mode (M1 to M5, C1)."""

from datetime import timedelta

import pytest

from assistant import InputError, check, render_report, resolve
from tests.forum import PLAN, START, as_displayed, campaign, checked, codes, dice, gm, move, required, room, sheet

JACK, SALLY = ("Джек", move()), ("Салли", move())
TALK = ("Джек", "— " + " ".join(["слово"] * 30) + ".")
NERVES = ("Волнение", 5)


def turns(*posts, rules=None):
    return [post["turn"] for post in checked(room(*posts), rules)["posts"]]


@pytest.mark.parametrize(
    ("words", "turn"),
    [
        ("Боевой режим!", 1),
        ("[b]ХОД 3[/b]", 3),
        ("Переходим в боевой режим, ход первый.", 1),
        ("Дым рассеялся. Второй ход.", 2),
        ("Ход №4, жду заявок до среды.", 4),
        ("Жду заявок на ход 4.", 4),
        ("Итоги 2 хода: все живы.", 3),
        ("Ход 2 окончен.", 3),
        ("Ход четыре.", 4),
        ("Поехали, 4 ход.", 4),
        ("Из подвала ход один.", None),
        ("Combat mode. Turn 2", 2),
        ("Если он выстрелит, начнётся боевой режим.", None),
        ("Боевой режим пока не включаю.", None),
        ("Шериф сделал первый ход пешкой, а чёрный ход заперт.", None),
        ("— Это был твой второй ход.", None),
        ("[quote]Боевой режим. Ход 1.[/quote] Нет, рано.", None),
    ],
)
def test_c1_the_gms_words_open_a_turn(words, turn):
    assert turns(gm(words), TALK) == [turn, turn]


def test_c1_a_player_cannot_declare_combat_but_is_hinted_at():
    (_, post) = checked(room(gm("Тихо."), ("Джек", "Джек навёл ствол на Билла. Боевой режим! Ход 1.")))["posts"]
    assert (post["turn"], codes(post)) == (None, ["combat-hint"])


@pytest.mark.parametrize(
    "words",
    [
        "Бой окончен.",
        "Возвращаемся в основной режим.",
        "Боевой режим окончен",
        "Итоги хода 2. Конец боя.",
        "Снимаю боевой режим.",
        "Боевой режим отменяется.",
        "Дальше играем в обычном режиме.",
        "Отстрелялись. Боёвке конец.",
        "На этом бой заканчивается.",
    ],
)
def test_the_gms_words_end_a_fight(words):
    assert turns(gm("Ход 2."), JACK, gm(words), TALK, JACK) == [2, 2, None, None, None]


def test_turns_are_inferred_without_words():
    assert turns(gm("Тихо."), TALK, JACK, SALLY, gm("Бах."), SALLY, JACK, JACK) == [None, None, 1, 1, 1, 2, 2, 2]
    assert turns(JACK, SALLY, JACK, SALLY) == [1, 1, 2, 2]


def test_no_turn_is_inferred_that_the_gm_opens_later():
    assert turns(gm("Ход 2."), JACK, gm("Джек, перепиши."), JACK, gm("Ход 3."), JACK) == [2, 2, 2, 2, 3, 3]


def test_a_paste_from_mid_fight_is_numbered_back_and_says_what_it_lacks():
    report = checked(room(JACK, SALLY, gm("Ход 6."), JACK))
    assert [post["turn"] for post in report["posts"]] == [5, 5, 6, 6]
    assert [finding["code"] for finding in report["findings"]] == ["starts-mid-fight"]
    assert not any(codes(post, "error") for post in report["posts"])


def test_the_campaign_overrules_words_and_inference():
    moved = '[[corrections]]\nspeaker = "Салли"\ntime = "14.03.2026 16:00"\nturn = 2'
    assert turns(gm("Ход 2."), JACK, gm("Ход 3."), JACK, SALLY, rules=campaign(moved)) == [2, 2, 3, 3, 2]
    starts = '[turns.2]\nstarts = "14.03.2026 13:00"\n[turns.3]\nstarts = "14.03.2026 16:00"\nlast = true'
    assert turns(gm("Тихо."), TALK, gm("Ход 3."), JACK, SALLY, gm("Ход 4."), JACK, rules=campaign(starts)) == [
        None,
        2,
        2,
        2,
        3,
        None,
        None,
    ]


def test_a_thread_may_hold_several_fights():
    first, second = ("Джек", move("План: ждать (1)", NERVES)), ("Джек", move("План: ждать (2)", NERVES))
    paste = room(gm("Боевой режим."), first, gm("Бой окончен."), TALK, gm("Боевой режим."), second)
    assert [resolve(paste, campaign(), fight=fight).timeline[0].entry.end for fight in (1, 2, None)] == [1, 2, 2]


@pytest.mark.parametrize("shown", [str, as_displayed])
def test_our_report_is_nobodys_speech_roll_plan_or_turn(shown):
    long = ("Джек", f"{TALK[1]}\nПлан: ждать (1)\n{dice(('скорость', 5, 20))}")
    report = shown(render_report(check(room(gm("Ход 7."), long)), "bbcode"))
    posts = checked(room(gm("Ход 2."), gm(report), ("Салли", move(f"{report}\n{PLAN}"))))["posts"]
    assert [post["turn"] for post in posts] == [2, 2, 2]
    assert (posts[2]["speech_words"], len(posts[2]["rolls"]), len(posts[2]["plan"]), codes(posts[2])) == (0, 3, 1, [])


def test_two_posts_in_a_turn_are_one_move():
    first = ("Джек", f"— {'раз ' * 10}\n{PLAN}\n{dice(*required()[:2])}")
    mended = checked(room(gm("Ход 2."), first, ("Джек", dice(required()[2]))))["posts"]
    assert [codes(post) for post in mended] == [[], [], []]
    greedy = checked(room(gm("Ход 2."), first, ("Джек", f"— {'два ' * 6}\n{dice(*required()[1:])}")))["posts"]
    assert [codes(post) for post in greedy] == [[], [], ["roll-duplicate", "speech-too-long"]]


def test_c2_nerves_are_due_on_the_first_turn_only():
    posts = checked(
        room(gm("Боевой режим."), JACK, ("Салли", move(PLAN, ("Сила воли", 5))), gm("Ход 2."), ("Билл", move()))
    )["posts"]
    assert [codes(post) for post in posts] == [[], ["nerves-missing"], [], [], []]


def test_the_gm_as_an_npc_is_not_checked_or_awaited():
    report = checked(room(gm("Ход 2."), ("Бармен", TALK[1], "koyot"), JACK, gm("Ход 3.")))
    assert (report["posts"][1]["role"], codes(report["posts"][1])) == ("npc", [])
    assert [one["character"] for one in report["awaited"]] == ["Джек"]


def test_a_thread_without_a_fight_has_nothing_to_resolve():
    with pytest.raises(InputError, match="no-combat"):
        resolve(room(gm("Тихо."), TALK), campaign())


def test_m1_posting_out_of_turn_is_a_note_at_most():
    posts = checked(room(gm("Тихо."), ("Салли", "Да."), gm("Ветер."), TALK, TALK))["posts"]
    assert [(f["code"], f["severity"]) for post in posts for f in post["findings"]] == [("out-of-turn", "note")]


@pytest.mark.parametrize(("days", "words"), [(2, None), (3, "вправе пропустить"), (7, "не больше недели")])
def test_m2_who_is_awaited_and_for_how_long(days, words):
    rules = campaign(sheet("Джек"), sheet("Салли"), sheet("Билл", extra="left = 2"), sheet("Док", extra="joined = 3"))
    reminder = render_report(check(room(gm("Ход 2."), JACK), rules, now=START + timedelta(days=days)), "reminder")
    assert "Ждём с 14.03.2026 12:00: Салли." in reminder
    assert words in reminder if words else "Это уже" not in reminder


def test_m3_main_mode_has_no_limits_and_evaluates_labelled_tests():
    post = checked(
        room(gm("Тихо."), ("Джек", f"{TALK[1]}\n{dice(('Сила, выбить дверь', 25), ('на удачу', 3))}")),
        campaign(sheet("Джек")),
    )["posts"][1]
    assert [finding["message"] for finding in post["findings"]] == ["Бросок № 1: 25 против 50 — успех, СУ 2."]


READY = ("Джек", "Ждёт.\nСообщение мастеру:\nБоевая готовность")


@pytest.mark.parametrize(
    ("before", "is_ready"),
    [
        ([READY], True),
        ([READY, ("Джек", dice(("сила воли", 50)))], True),
        ([READY, ("Джек", dice(("сила воли", 51)))], False),
        ([READY, ("Джек", "Пьёт.")], False),
        ([READY, ("Джек", "Пьёт."), READY], True),
        ([("Джек", "Боевая готовность.")], False),
        ([("Джек", "Ждёт.\nСообщение мастеру:\nПока не в боевой готовности")], False),
    ],
)
def test_m4_a_ready_character_is_never_surprised(before, is_ready):
    rules = campaign(sheet("Джек"), '[turns.1]\nsurprised = ["Джек"]')
    last = checked(room(gm("Тихо."), *before, gm("Боевой режим."), ("Джек", move(PLAN, NERVES))), rules)["posts"][-1]
    assert codes(last) == ([] if is_ready else ["surprise-missing"])
