"""Exact odds against plain enumeration."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from assistant.campaign.chase import Die, House
from assistant.campaign.fight import Scales
from assistant.systems.chase.odds import Roller, escape_odds, trait_odds
from assistant.systems.ellinwood import odds as d100

D8 = Roller(Die(8))


def faces(sides, throws):
    """Every sequence of throws, read up to the first that doesn't ace."""
    for sequence in product(range(1, sides + 1), repeat=throws):
        last = next((place for place, face in enumerate(sequence) if face < sides), throws)
        yield sum(sequence[: last + 1])


def totals(roller, cap):
    """The chance of each natural result, those from `cap` up as one."""
    own = Counter(faces(roller.die.sides, -(-cap // roller.die.sides)))
    wild = Counter(faces(6, -(-cap // 6))) if roller.wild else Counter([0])
    chances = Counter()
    for one, other in product(own, wild):
        chances[min(max(one, other), cap)] += Fraction(own[one] * wild[other], own.total() * wild.total())
    return chances


def successes(roller, natural):
    return 0 if roller.wild and natural == 1 else max((natural + roller.die.bonus) // 4, 0)


@pytest.mark.parametrize(
    "roller", [D8, Roller(Die(4, -2)), Roller(Die(6, 3)), Roller(Die(4, 3), False), Roller(Die(12), False)]
)
def test_a_trait_roll(roller):
    counted = Counter()
    for natural, chance in totals(roller, 20).items():
        counted[min(successes(roller, natural), 4)] += chance
    assert trait_odds(roller).successes == tuple(counted[number] for number in range(5))


def test_a_benny_squares_the_chance_of_failure():
    odds = trait_odds(D8, bennies=1)
    assert (odds.successes[0], odds.critical) == (Fraction(3 * 3, 8 * 6) ** 2, Fraction(1, 48) ** 2)


def lead_after(lead, totals, cards, variant):
    if variant == "raise":
        steps = [-1 if not own else 0 if own == 1 else 1 + (totals[n] > totals[1 - n]) for n, own in enumerate(cards)]
        return lead + steps[0] - steps[1]
    if totals[0] > totals[1]:
        return lead + 1 + (cards[0] > cards[1])
    return max(lead - 1 - (cards[1] > cards[0]), 0) if totals[1] > totals[0] else lead


@pytest.mark.parametrize("variant", ["author", "raise"])
def test_an_escape_equals_a_plain_enumeration_on_small_dice(variant):
    rollers, cap = (Roller(Die(4, 1)), Roller(Die(4), False)), 9
    one_round = [
        ([n + r.die.bonus for n, r in zip((a, b), rollers, strict=True)], list(map(successes, rollers, (a, b))), p * q)
        for (a, p), (b, q) in product(*(totals(roller, cap).items() for roller in rollers))
    ]

    def escapes(lead, rounds):
        if lead >= 4 or not rounds:
            return int(lead >= 4)
        return sum(chance * escapes(lead_after(lead, *dice, variant), rounds - 1) for *dice, chance in one_round)

    odds = escape_odds(*rollers, 2, variant, House(), lead=1, cut_off=cap)
    assert odds.first == (escapes(1, 1), escapes(1, 2))
    assert abs(odds.first[-1] - escape_odds(*rollers, 2, variant, House(), lead=1).first[-1]) <= odds.error


def test_two_d8_wild_cards_agree_with_the_simulation():
    odds = escape_odds(D8, D8, 10, "author", House())
    # The simulation is given in whole percents, and its 200,000 runs leave a standard error of 0.1.
    assert [float(100 * odds.first[number - 1]) for number in (5, 10)] == pytest.approx([39, 68], abs=0.7)
    assert odds.error < Fraction(1, 10**9)


def test_equals_in_a_race_have_equal_chances():
    odds = escape_odds(D8, D8, 6, "author", House(), race=True)
    assert odds.first == odds.second
    assert odds.first[-1] > 0


def test_the_degrees_of_a_d100_test():
    odds = d100.degree_odds(d100.Testee(55), Scales())
    hundredths = {(success, degree): chance * 100 for (success, degree), chance in odds.items()}
    assert [hundredths[True, degree] for degree in range(6)] == [5, 15, 10, 10, 10, 5]
    assert [hundredths[False, degree] for degree in range(5)] == [4, 15, 10, 10, 6]


@pytest.mark.parametrize("targets", [(57, 50), (30, 70), (50, 50)])
def test_a_duel_equals_a_plain_enumeration(targets):
    def rank(roll, target):
        degree = sum(abs(target - roll) >= least for least in (5, 20, 30, 40, 50))
        return (degree, 1, target) if roll <= target else (-degree, 0, target)

    ranks = [list(map(rank, rolls, targets)) for rolls in product(range(1, 101), repeat=2)]
    halves = sum(2 * (one > other) + (one == other) for one, other in ranks)
    assert d100.duel_odds(*map(d100.Testee, targets), Scales()).first == Fraction(halves, 20_000)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_bare_command_shows_bars_and_both_variants(cli, language):
    ran = cli("odds", "--lang", language)
    assert (ran.status, "█" in ran.out) == (0, True)
    keys = [chart["key"] for chart in json.loads(cli("odds", "--format", "json").out)["charts"]]
    assert keys == ["test", "duel", "trait", "author-first", "raise-first"]


def test_a_mixed_test_takes_the_mean(cli):
    (chart,) = json.loads(cli("odds", "test", 55, 60, "--modifier", -10, "--format", "json").out)["charts"]
    assert sum(Fraction(row["exact"]) for row in chart["rows"] if "success" in row["key"]) == Fraction(47, 100)


@pytest.mark.parametrize("words", ["trait d7", "test 101", "duel 5", "chase --rounds 0", "test 5 --skill бог", "luck"])
def test_a_bad_call_is_explained(cli, words):
    ran = cli("odds", *words.split())
    assert (ran.status, ran.out, bool(ran.err)) == (2, "", True)
