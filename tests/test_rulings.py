"""The timeline (C3, C5, C6, C10, C11), the GM's rulings, and the questions that ask for them."""

import pytest

from tests.forum import (
    blocking,
    campaign,
    checked,
    codes,
    dice,
    gm,
    move,
    post_for,
    required,
    resolved,
    room,
    sheet,
    times,
)

CAST = sheet("Джек") + sheet("Билл")
SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity", "perception"]\nskill = "Стрельба"\n'


def turn(jack, bill=None, *later):
    return room(gm("Ход 2."), ("Джек", jack), *([("Билл", bill)] if bill else []), *later)


def ruling(kind, **values):
    lines = (f"{key} = {value!r}".replace("True", "true") for key, value in {"character": "Джек", **values}.items())
    return f"[[turns.2.{kind}]]\n" + "\n".join(lines)


def rolls_for_actions(result):
    return [test["roll"] for test in result["tests"] if test["purpose"] == "action"]


def test_c5_an_item_starts_when_stated_or_when_the_one_before_ends():
    plan = "Действия: встать (0,5), со второго очка ждать (0,5), с 2 лечь (0,5), кричать (1)\nПеремещения: ползти (2)"
    assert times(resolved(turn(move(plan)), campaign(CAST)), "Джек") == [
        (0, 0.5),
        (1, 1.5),
        (0, 2),
        (2, 2.5),
        (2.5, 3.5),
    ]


def test_c3_surprise_moves_stated_starts_too():
    post = move("Действия: с 1 лечь (1)\nПеремещения: ползти (1)", ("Волнение", 1), ("Неожиданность", 85))
    rules = campaign(sheet("Джек"), '[turns.1]\nsurprised = ["Джек"]')
    assert times(resolved(room(gm("Боевой режим"), ("Джек", post)), rules), "Джек") == [(1.5, 2.5), (2.5, 3.5)]


def test_c6_time_is_exact_and_the_turn_ends_at_3():
    plan = "Действия: " + ", ".join(["ждать (0,1)"] * 30) + ", лечь (1)"
    timeline = resolved(turn(move(plan)), campaign(CAST))["timeline"]
    assert (len(timeline), timeline[-1]["end"], timeline[-1]["finished"]) == (30, 3, True)


@pytest.mark.parametrize(
    ("next_plan", "expected", "warned"),
    [
        ("Действия: закончить перезарядку (1), лечь (1)", [(-3, 1), (1, 2)], False),
        ("Действия: перезаряжаю (4), лечь (1)", [(-3, 1), (1, 2)], False),
        ("Действия: лечь (1)", [(-3, 1), (1, 2)], True),
        ("Действия: лечь (0-1), ждать (1,5-2)", [(-3, 1), (1, 2), (2.5, 3)], True),
        ("Действия: с 1 лечь (1)", [(-3, 1), (1, 2)], False),
        ("Действия: снова перезарядить (1)", [(-3, 1), (1, 2)], True),
        ("Перемещения: лечь (0,5)", [(0, 0.5), (-3, 1)], False),
    ],
)
def test_c6_carry_over(next_plan, expected, warned):
    paste = turn(move("Действия: перезарядить (4)"), None, gm("Ход 3."), ("Джек", move(next_plan)))
    assert times(resolved(paste, campaign(CAST)), "Джек") == expected
    assert ("carry-ignored" in codes(checked(paste)["posts"][-1])) == warned


def test_c6_a_carried_item_keeps_its_first_roll():
    first = move("Действия: ждать (2,5), выстрел", ("выстрел", 11))
    again = move("Действия: выстрел, ещё выстрел", ("выстрел", 22), ("выстрел", 33))
    assert rolls_for_actions(resolved(turn(first, None, gm("Ход 3."), ("Джек", again)), campaign(CAST, SHOT))) == [
        11,
        33,
    ]


def test_c6_an_interruptible_item_may_be_given_up():
    paste = turn(move("Действия: ждать (5)"), None, gm("Ход 3."), ("Джек", move("Действия: лечь (1)")))
    assert times(resolved(paste, campaign(CAST, '[actions."Ждать"]\ninterruptible = true')), "Джек") == [(0, 1)]


@pytest.mark.parametrize(
    ("speeds", "bill", "first", "why"),
    [
        ((45, 30), 50, "Билл", "По Скорости"),
        ((50, 51), 50, "Джек", "По Скорости"),
        ((40, 45), 55, "Билл", "решают атрибуты"),
    ],
)
def test_c11_items_that_end_together_go_by_opposed_speed(speeds, bill, first, why):
    paste = turn(move("План: выстрел (1)", speed=speeds[0]), move("План: с 0,5 лечь (0,5)", speed=speeds[1]))
    rules = campaign(sheet("Джек"), sheet("Билл", bill))
    assert resolved(paste, rules)["timeline"][0]["character"] == first
    assert why in post_for(paste, rules)


def test_a_win_on_speed_is_not_spelt_out_when_nothing_turns_on_it():
    paste = turn(move("План: лечь (1)", speed=45), move("План: встать (1)", speed=30))
    assert [item["character"] for item in resolved(paste, campaign(CAST))["timeline"]] == ["Билл", "Джек"]
    assert "По Скорости" not in post_for(paste, campaign(CAST))


def test_t6_a_dead_heat_goes_to_a_d2_from_the_seed_and_the_gm_can_overrule_it():
    paste = turn(move("План: лечь (1)"), move("План: лечь (1)"))
    firsts = {seed: resolved(paste, campaign(CAST, seed=seed))["timeline"][0]["character"] for seed in "abcdefgh"}
    assert set(firsts.values()) == {"Джек", "Билл"}
    assert "решил д2" in post_for(paste, campaign(CAST))
    overruled = '[[turns.2.ties]]\norder = ["Билл", "Джек"]'
    assert {resolved(paste, campaign(CAST, overruled, seed=seed))["timeline"][0]["character"] for seed in firsts} == {
        "Билл"
    }


@pytest.mark.parametrize(("jack_speed", "bills_shots"), [(10, []), (90, [7])])
def test_one_who_is_put_out_finishes_only_what_came_first(jack_speed, bills_shots):
    paste = turn(move("План: лечь (1)", speed=jack_speed), move("План: выстрел, лечь (1)", ("выстрел", 7)))
    result = resolved(paste, campaign(CAST, SHOT, ruling("out", character="Билл", at=1)))
    assert (rolls_for_actions(result), times(result, "Билл"), result["awaited"]) == (bills_shots, [(0, 1)], ["Джек"])


@pytest.mark.parametrize(("more", "expected"), [({}, [(0, 1)]), ({"rest_continues": True}, [(0, 1), (1, 2)])])
def test_a_cancelled_item_ends_its_list_unless_the_gm_says_otherwise(more, expected):
    rules = campaign(CAST, ruling("items", item="ждать", cancel_at=1, **more))
    assert times(resolved(turn(move("План: ждать (2), лечь (1)")), rules), "Джек") == expected


@pytest.mark.parametrize(("reaction", "expected"), [(45, [(0, 1.5), (1.5, 2)]), (46, [(0, 1.5), (1.5, 3)])])
def test_c10_a_replan_needs_a_good_reaction(reaction, expected):
    paste = turn(
        move("План: встать (1,5), ждать (1,5)", reaction=reaction), None, gm("Взрыв!"), ("Джек", "План: лечь (0,5)")
    )
    rules = campaign(CAST, ruling("replans", at=1))
    assert times(resolved(paste, rules), "Джек") == expected
    assert codes(checked(paste, rules)["posts"][-1], "error") == []


def test_c10_a_replan_shares_the_turns_words():
    paste = turn(
        move(f"— {'раз ' * 10}\nПлан: ждать (5)", reaction=1), None, ("Джек", f"— {'два ' * 6}\nПлан: лечь (1)")
    )
    assert codes(checked(paste, campaign(CAST, ruling("replans", at=1)))["posts"][-1], "error") == ["speech-too-long"]


@pytest.mark.parametrize(
    ("values", "target", "degree"),
    [
        ({"value": 15}, 65, 3),
        ({"value": 80, "attribute": "Восприятие"}, 75, 4),
        ({"degrees": -1}, 50, 1),
        ({"value": 9, "test": "Скорость"}, 50, 2),
    ],
)
def test_t3_t4_modifiers(values, target, degree):
    result = resolved(turn(move("План: выстрел", ("выстрел", 30))), campaign(CAST, SHOT, ruling("modifiers", **values)))
    assert (result["tests"][-1]["target"], result["tests"][-1]["degree"]) == (target, degree)


def test_t3_a_d10_modifier_comes_from_the_seed():
    paste = turn(move("План: выстрел", ("выстрел", 30)))
    rules = (campaign(CAST, SHOT, ruling("modifiers", value="-д10"), seed=str(seed)) for seed in range(80))
    assert {resolved(paste, one)["tests"][-1]["target"] for one in rules} == set(range(40, 50))


@pytest.mark.parametrize(
    ("rolls", "used"),
    [
        ([("в Салли", 1), ("стреляю в Билла", 2)], [2, 1]),
        ([("выстрел", 1), ("выстрел", 2)], [1, 2]),
        ([("второй выстрел", 1), ("первый выстрел", 2)], [2, 1]),
        ([("Стрельба", 1), ("ЛР+Восп", 2)], [1, 2]),
        ([("", 1), ("", 2)], [1, 2]),
    ],
)
def test_c8_each_roll_finds_its_item(rolls, used):
    result = resolved(turn(move("План: выстрел в Билла, выстрел в Салли", *rolls)), campaign(CAST, SHOT))
    assert rolls_for_actions(result) == used


def test_npc_rolls_come_from_the_seed_and_stay_secret():
    rules = [CAST, SHOT, sheet("Бандит", 77, "npc = true"), '[turns.2.plans]\n"Бандит" = "стреляю в Джека"']
    paste = turn(move())
    assert len({rolls_for_actions(resolved(paste, campaign(*rules, seed=seed)))[0] for seed in "abcdef"}) > 3
    post = post_for(paste, campaign(*rules))
    assert "[b]Бандит[/b]: стреляю в Джека." in post
    assert "77" not in post


MASTER = sheet("Джек", extra='skills = { "Стрельба" = "Мастер" }')
CLASH = '[actions."Бег"]\n[actions."Лечь"]\nexcludes = ["Бег"]'
OPEN = {
    "sheet-missing": (move(), []),
    "roll-missing": (f"План: ждать (5)\n{dice(*required()[1:])}", [sheet("Джек")]),
    "cost-missing": (move("План: нашарить ключ, лечь (3)"), [sheet("Джек")]),
    "item-roll-missing": (move("План: выстрел"), [sheet("Джек"), SHOT]),
    "mastery-missing": (move("План: выстрел", ("выстрел", 5)), [MASTER, SHOT]),
    "which-roll": (move("План: выстрел в Билла, ждать (1,5), выстрел в Салли", ("выстрел", 5)), [sheet("Джек"), SHOT]),
    "which-action": (
        move("План: прицелиться и выстрелить", ("выстрел", 5)),
        [sheet("Джек"), SHOT, '[actions."Прицелиться"]\ncost = 2'],
    ),
    "items-clash": (move("Действия: лечь (1)\nПеремещения: бег (1)"), [sheet("Джек"), CLASH]),
}


@pytest.mark.parametrize("code", OPEN)
def test_what_is_missing_is_asked_and_the_offered_lines_answer_it(code):
    post, rules = OPEN[code]
    paste, rules = turn(post, move("План: лечь (2,5)")), [*rules, sheet("Билл")]
    result = resolved(paste, campaign(*rules))
    assert blocking(result) == [code]
    assert times(result, "Билл") == [(0, 2.5)]
    assert blocking(resolved(paste, campaign(*rules, result["questions"][0]["toml"]))) == []


@pytest.mark.parametrize(("told", "rolls"), [("Для Джека это неожиданность.", ()), ("", (("Неожиданность", 5),))])
def test_c3_a_sign_of_surprise_is_asked_about_until_the_gm_answers(told, rolls):
    paste = room(gm(f"Боевой режим. {told}"), ("Джек", move("План: ждать (5)", ("Волнение", 5), *rolls)))
    assert blocking(resolved(paste, campaign(sheet("Джек")))) == ["who-surprised"]
    assert blocking(resolved(paste, campaign(sheet("Джек"), "[turns.1]\nsurprised = []"))) == []


def test_c7_an_unpriced_item_is_never_guessed():
    assert times(resolved(turn(move("План: встать (1), выстрел, лечь (1)")), campaign(CAST)), "Джек") == [(0, 1)]


def test_a_ruling_that_fits_nothing_is_reported():
    assert "ruling-unused" in blocking(resolved(turn(move()), campaign(CAST, ruling("items", item="плясать", cost=1))))


def test_house_settings():
    house = (
        '[house]\nword_limit = 2\nturn_points = 4\nrequired_rolls = ["Реакция"]\n[house.scales]\nstandard = [0, 1, 2]'
    )
    paste, rules = turn(f"— Раз, два, три!\nПлан: ждать (4), лечь (1)\n{dice(('', 40))}"), campaign(house, CAST)
    result = resolved(paste, rules)
    assert codes(checked(paste, rules)["posts"][1], "error") == ["speech-too-long"]
    assert [(test["purpose"], test["degree"]) for test in result["tests"]] == [("reaction", 2)]
    assert [item["finished"] for item in result["timeline"]] == [True]


def test_the_answer_about_one_moment_leaves_the_others_to_speed():
    plan = "Действия: встать (1), лечь (1)"
    text = room(
        gm("Ход 2."), ("Джек", move(plan, speed=10)), ("Билл", move(plan, speed=90)), ("Док", "Действия: сесть (1)")
    )
    sheets = sheet("Джек"), sheet("Билл"), sheet("Док")
    (offer,) = (one["toml"] for one in resolved(text, campaign(*sheets))["questions"] if one["code"] == "tie-open")
    result = resolved(text, campaign(*sheets, offer.replace('"Джек", "Билл", "Док"', '"Док", "Билл", "Джек"')))
    assert [name for name, _, _ in times(result)] == ["Док", "Билл", "Джек", "Джек", "Билл"]
