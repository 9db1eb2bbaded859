"""A round, against the house rules and their worked examples."""

import pytest

from assistant import InputError, load_campaign, open_questions, parse_campaign, resolve
from assistant.campaign.writing import toml_lines
from tests.chases import chase, column, dealt, penalties, played, rolled, rounds, runner
from tests.forum import FIXTURES, blocking, checked, post_for, resolved

AWAY, CLOSE = "Рывок: оторваться", "Рывок: нагнать"
AT_BEN, AT_FLINT = "Атака: Бен, выстрел", "Атака: Флинт, выстрел"
FOUR = {"Агата": 8, "Бен": 7, "Цезарь": 5, "Джейн": 3}


def four_racers(top=""):
    return played({name: rolled(AWAY, 1, total) for name, total in FOUR.items()}, top=top)


def test_the_bundled_example_is_ben_and_flint():
    text = (FIXTURES / "examples/chase.txt").read_text(encoding="utf-8")
    result = resolved(text, load_campaign(FIXTURES / "examples/chase.toml"))
    rows = [
        tuple(one[key] for key in ("character", "total", "cards", "tokens", "escaped")) for one in result["runners"]
    ]
    assert rows == [("Бен", 4, 1, 0, False), ("Флинт", 9, 2, 2, False)]
    assert [(one["target"], one["allowed"]) for one in result["attacks"]] == [("Флинт", True), ("Бен", True)]
    assert penalties(result) == [("Бен", -4), ("Флинт", -4)]
    report = checked(text)
    assert (report["system"], [post["findings"] for post in report["posts"]]) == ("chase", [[], [], []])


def test_the_commenters_example_without_its_misprint():
    """Seven is no raise, so Бен ends with one token and not two."""
    assert column(four_racers('variant = "raise"'), "tokens") == {"Агата": 3, "Бен": 1, "Цезарь": 1, "Джейн": 0}


def test_the_same_rolls_under_the_authors_rules():
    result = four_racers()
    assert column(result, "cards") == {"Агата": 2, "Бен": 1, "Цезарь": 1, "Джейн": 0}
    assert column(result, "tokens") == {"Агата": 2, "Бен": 0, "Цезарь": 0, "Джейн": 0}


@pytest.mark.parametrize(("tokens", "gone"), [((7, 5, 4, 2, 0), []), ((7, 2, 0), ["7"]), ((7, 6, 0), [])])
def test_an_escape_needs_a_lead_over_everyone(tokens, gone):
    names = [f"Гонщик {count}" for count in tokens]
    sheets = [runner(name, f"tokens = {count}") for name, count in zip(names, tokens, strict=True)]
    result = played({name: rolled(AWAY, 5) for name in names}, *sheets)
    assert [name[-1] for name, escaped in column(result, "escaped").items() if escaped] == gone


@pytest.mark.parametrize(
    ("ben", "flint", "house", "gain"),
    [
        (4, 3, "", 2),
        (7, 4, "", 1),
        (5, 5, "", 0),
        (3, 2, "", 1),
        (3, 2, "surge_needs_success = true", 0),
        (13, 9, "", 2),
    ],
)
def test_the_size_of_a_surge(ben, flint, house, gain):
    result = played({"Бен": rolled(AWAY, ben), "Флинт": rolled(AWAY, flint)}, f"[house]\n{house}")
    assert column(result, "tokens") == {"Бен": gain, "Флинт": 0}


def test_catching_up_strips_every_opponent_and_stops_at_zero():
    posts = {"Бен": rolled(CLOSE, 9), "Флинт": rolled(AWAY, 4), "Агата": rolled(AWAY, 5)}
    result = played(posts, runner("Флинт", "tokens = 3"), runner("Агата", "tokens = 1"))
    assert column(result, "tokens") == {"Бен": 0, "Флинт": 1, "Агата": 0}


def test_allies_do_not_block_each_other_and_their_catch_ups_stack():
    posts = {"Бен": rolled(CLOSE, 7), "Агата": rolled(CLOSE, 6), "Флинт": rolled(AWAY, 5)}
    sheets = [runner(name, 'side = "закон"') for name in ("Бен", "Агата")]
    result = played(posts, *sheets, runner("Флинт", 'side = "беглецы"', "tokens = 3"))
    assert column(result, "tokens")["Флинт"] == 1
    assert "catch-ups-stack" in [question["code"] for question in result["questions"]]


def test_a_pursuer_does_not_escape():
    sheets = runner("Бен", 'side = "преследователи"', "tokens = 3"), runner("Флинт", 'side = "беглецы"')
    result = played({"Бен": rolled(AWAY, 9), "Флинт": rolled(AWAY, 4)}, *sheets)
    assert (column(result, "tokens")["Бен"], result["ending"]) == (5, None)


def test_a_surge_that_was_not_named_is_awaited():
    result = played({"Бен": rolled("", 9), "Флинт": rolled(AWAY, 4)})
    assert (column(result, "tokens")["Бен"], result["complete"], result["awaited"]) == (0, False, ["Бен"])
    assert blocking(result) == ["surge-unchosen"]


@pytest.mark.parametrize(("flints", "bens"), [(0, 2), (1, 0)])
def test_surging_ahead_is_pulling_away_only_where_there_is_nothing_to_catch_up(flints, bens):
    posts = {"Бен": rolled("Решаю рвануть вперёд.", 9), "Флинт": rolled(AWAY, 4)}
    assert column(played(posts, runner("Флинт", f"tokens = {flints}")), "tokens")["Бен"] == bens


def attack_of_ben(card, gap=0, order=AT_FLINT, house=""):
    posts = {"Бен": rolled(order, 5), "Флинт": rolled("", 5)}
    hands = dealt({"Бен": card, "Флинт": "9♦"})
    return played(posts, runner("Флинт", f"tokens = {gap}"), hands, f"[house]\n{house}")["attacks"]


@pytest.mark.parametrize(
    ("card", "by_gap"),
    [
        ("A♠", [0, -2, -4, None]),
        ("joker", [0, -2, -4, None]),
        ("J♥", [-2, -2, -4, None]),
        ("10♥", [-4, -4, -4, None]),
        ("2♥", [None] * 4),
        ("K♣", [None] * 4),
    ],
)
def test_range_is_the_worse_of_card_and_gap(card, by_gap):
    assert [attack_of_ben(card, gap)[0]["penalty"] for gap in range(4)] == by_gap


@pytest.mark.parametrize(
    ("card", "gap", "house", "penalty"),
    [
        ("5♥", 0, "", -4),
        ("A♥", 1, "", None),
        ("A♣", 0, "", None),
        ("2♥", 0, "", None),
        ("2♥", 0, "melee_on_two = true", -4),
    ],
)
def test_melee(card, gap, house, penalty):
    assert attack_of_ben(card, gap, "Атака: Флинт, ближняя", house)[0]["penalty"] == penalty


@pytest.mark.parametrize(("gap", "melee"), [(0, True), (1, False)])
def test_a_fallback_is_made_only_if_melee_is_out_of_reach(gap, melee):
    (attack,) = attack_of_ben("A♥", gap, "Атака: Флинт, ближняя, иначе выстрел")
    assert (attack["melee"], attack["allowed"]) == (melee, True)


def test_a_failure_has_no_card_and_no_attack_but_is_a_target():
    result = played({"Бен": rolled(AT_FLINT, 3), "Флинт": rolled(f"Рывок: нет\n{AT_BEN}", 5)}, dealt({"Флинт": "K♦"}))
    assert penalties(result) == [("Флинт", 0), ("Бен", None)]


@pytest.mark.parametrize(
    ("order", "hand", "kept"),
    [("", "A♣ 5♦", "5♦"), ("", "3♣ J♣", "J♣"), ("Карта: туз треф", "A♣ 5♦", "A♣"), ("Карта: младшая", "A♥ 5♦", "5♦")],
)
def test_the_card_kept(order, hand, kept):
    result = played({"Бен": rolled(f"{AWAY}\n{order}", 9), "Флинт": rolled("", 2)}, dealt({"Бен": hand}))
    assert column(result, "kept")["Бен"] == kept


def test_acting_order_is_by_rank_and_then_by_suit():
    hands = {"Бен": "9♦", "Флинт": "9♠", "Агата": "9♥", "Цезарь": "10♣", "Джейн": "joker"}
    result = played({name: rolled("", 5) for name in hands}, dealt(hands))
    assert list(column(result, "kept")) == ["Джейн", "Цезарь", "Флинт", "Агата", "Бен"]


def test_a_joker_helps_only_its_holder_and_only_after_the_maneuver():
    posts = {"Бен": rolled(AT_FLINT, 5), "Флинт": rolled(AT_BEN, 5)}
    result = played(posts, dealt({"Бен": "joker", "Флинт": "A♥"}))
    assert [(one["character"], one["modifier"]) for one in result["attacks"]] == [("Бен", 2), ("Флинт", 0)]
    assert column(result, "total") == {"Бен": 5, "Флинт": 5}


@pytest.mark.parametrize(
    ("text", "total", "critical"),
    [
        (rolled("", 3, "*15"), 15, False),
        (rolled("", 3, None, '1D6: 6 - "Дикий кубик"', '1D6: 4 - "Взрыв"'), 10, False),
        (rolled("", 1, 5), 5, False),
        (rolled("", 5, 1), 5, False),
        (rolled("", 1, 1), 1, True),
        (rolled("Трачу фишку.", 6, 1, '1D8E: 2 - "Вождение"', '1D6E: 3 - "Дикий кубик"'), 6, False),
        (rolled("", 1, 1, '1D8E: 2 - "Переброс"', '1D6E: 5 - "Переброс, дикий"'), 5, False),
        (rolled("", 2, 1, '1D8E: 7 - "Вождение"', '1D6E: 3 - "Дикий кубик"'), 2, False),
        ('Еду.\nРезультат броска 1D8E+2: 5 - "Вождение"\nРезультат броска 1D6E: 4 - "Дикий"', 6, False),
        ("Еду.\nРезультаты бросков:\n1) 1D8E: 3\n2) 1D6E: *7", 7, False),
    ],
)
def test_totals(text, total, critical):
    ben = next(one for one in played({"Бен": text, "Флинт": rolled("", 2)})["runners"] if one["character"] == "Бен")
    assert (ben["total"], ben["critical"]) == (total, critical)


def test_an_extras_single_one_is_no_critical_failure_and_its_wild_die_is_idle():
    result = played({"Бен": rolled("", 1, 5), "Флинт": rolled(AWAY, 2)}, runner("Бен", 'kind = "extra"'))
    assert (column(result, "total")["Бен"], column(result, "critical")["Бен"]) == (1, False)


@pytest.mark.parametrize(
    ("speed", "top", "totals"), [(21, "", (7, 5)), (40, "", (9, 5)), (20, "difficult = true", (3, 3))]
)
def test_speed_and_terrain(speed, top, totals):
    sheets = runner("Бен", f"speed = {speed}"), runner("Флинт", "speed = 20")
    result = column(played({"Бен": rolled(AWAY, 5), "Флинт": rolled(AWAY, 5)}, *sheets, top=top), "total")
    assert (result["Бен"], result["Флинт"]) == totals


def test_a_bonus_typed_into_the_die_is_not_counted_twice():
    text = 'Отрываюсь.\nРезультат броска 1D8E+2: 7 - "Вождение"\nРезультат броска 1D6E+2: 3 - "Дикий"'
    result = played({"Бен": text, "Флинт": rolled("", 2)}, runner("Бен", "speed = 30"), runner("Флинт", "speed = 20"))
    assert column(result, "total")["Бен"] == 7


def test_a_passenger_aids_and_attacks_on_the_drivers_card():
    rider = 'Стреляю во Флинта.\nРезультат броска 1D6E: *9 - "Помощь"\nРезультат броска 1D6E: 2 - "Дикий"'
    posts = {"Бен": rolled("", 3), "Док": rider, "Флинт": rolled("", 5)}
    result = played(posts, runner("Док", 'rides_with = "Бен"'), dealt({"Бен": "Q♥", "Флинт": "3♦"}))
    assert (column(result, "total"), penalties(result)) == ({"Бен": 5, "Флинт": 5}, [("Док", -2)])


def test_a_fallback_that_is_out_of_reach_too_is_explained():
    posts = {"Бен": rolled("Атака: Флинт, ближняя, иначе выстрел", 5), "Флинт": rolled("", 5)}
    far = chase(runner("Бен"), runner("Флинт", "tokens = 1"), dealt({"Бен": "2♦", "Флинт": "3♦"}))
    assert "Не удаётся и запасная" in post_for(rounds(posts), far)


@pytest.mark.parametrize(("roll", "ending"), [(7, {"cause": "alone", "names": ["Флинт"]}), (9, None)])
def test_a_disaster_is_rolled_for_with_the_next_rounds_post(roll, ending):
    tie = {"Бен": rolled("", 5), "Флинт": rolled("", 5)}
    later = tie | {"Бен": rolled("", 5, 1, f'1D8E: {roll} - "Осложнение"', '1D6E: 1 - "Дикий"')}
    settings = chase(runner("Бен"), runner("Флинт"), dealt({"Бен": "2♣", "Флинт": "3♦"}))
    assert resolved(rounds(tie, later), settings)["ending"] == ending
    assert f"кубик {roll}, дикий 1; −4 за трефу; итог {roll - 4}" in post_for(rounds(tie, later), settings)


@pytest.mark.parametrize(
    ("side", "ending"),
    [('side = "беглецы"', {"cause": "limit-escape", "names": ["Флинт"]}), ("", {"cause": "finish", "names": ["Бен"]})],
)
def test_the_round_limit(side, ending):
    posts = {"Бен": rolled(AWAY, 6), "Флинт": rolled(AWAY, 5)}
    assert played(posts, runner("Флинт", side), top="rounds = 1")["ending"] == ending


def test_an_npc_rolls_from_the_seed_and_keeps_its_sheet_out_of_the_post():
    settings = chase(
        runner("Бен"), runner("Патруль", "npc = true", 'kind = "group"', "modifier = 17", 'side = "погоня"')
    )
    text = rounds({"Бен": rolled(AWAY, 5)})
    result, post = resolved(text, settings), post_for(text, settings)
    assert column(result, "total")["Патруль"] > 17
    assert column(result, "surge")["Патруль"] == {"size": 2, "kind": "close"}
    assert "+17" not in post
    assert settings.seed not in post


def test_every_answer_offered_is_a_valid_campaign_file_and_closes_its_question():
    text = rounds({"Бен": rolled("", 9), "Флинт": "Еду."})
    settings = f'system = "chase"\ndeal = "hand"\n{runner("Бен")}\n{runner("Флинт")}\n'
    answered = []
    while asked := [one for one in resolve(text, parse_campaign(settings)).questions if one.blocks]:
        assert open_questions(resolve(text, parse_campaign(settings)), language="en")
        lines = toml_lines(asked[0].answer)
        settings += "\n".join(lines[lines[0] in settings :]).replace("Q♥", "K♥" if "Q♥" in settings else "Q♥") + "\n"
        answered.append(asked[0].code)
        assert len(answered) < 9
    assert answered == ["roll-missing", "cards-missing", "cards-missing", "surge-unchosen"]


@pytest.mark.parametrize(
    ("section", "code"),
    [
        (runner("Бен", 'die = "d7"'), "die"),
        (runner("Бен", 'rides_with = "Бен"'), "driver"),
        (dealt({"Бен": "Q"}), "card"),
        (dealt({"Бен": "Q♥", "Флинт": "ДЧ"}), "card-twice"),
        ('[turns.1.rolls]\n"Бен" = [1, 2, 3]', "dice"),
    ],
)
def test_a_bad_campaign_file_says_where(section, code, cli, tmp_path):
    with pytest.raises(InputError) as caught:
        chase(section)
    assert caught.value.code == f"campaign-chase.{code}"
    (tmp_path / "game.toml").write_text(f'system = "chase"\n{section}', encoding="utf-8")
    ran = cli("resolve", FIXTURES / "examples/chase.txt", "--campaign", tmp_path / "game.toml")
    assert (ran.status, "строка" in ran.err) == (2, True)


def test_the_gm_hears_of_stacked_catch_ups_in_the_last_round_too():
    posts = {"Бен": rolled(CLOSE, 7), "Агата": rolled(CLOSE, 6), "Флинт": rolled(AWAY, 5)}
    sheets = [runner(name, 'side = "закон"') for name in ("Бен", "Агата")]
    result = played(posts, *sheets, runner("Флинт", 'side = "беглецы"', "tokens = 3"), "[turns.1]\nlast = true")
    assert "catch-ups-stack" in [question["code"] for question in result["questions"]]
