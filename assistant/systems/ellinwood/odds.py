"""The exact chances of a d100 test and of an opposed one (T1 to T6)."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from assistant.campaign.fight import Scales
from assistant.systems.ellinwood.degrees import Outcome, outcome_of, skill_bonus


class Testee(NamedTuple):
    """`level` is `plain`, `pro` or `master`. `degrees` are added to the outcome."""

    target: int
    level: str = "plain"
    degrees: int = 0


class DuelOdds(NamedTuple):
    """`level` is the chance of equal degrees. It is already shared out between the two."""

    first: Fraction
    second: Fraction
    level: Fraction


def degree_odds(testee: Testee, scales: Scales, own_scale: bool = True) -> dict[Outcome, Fraction]:
    """From the best outcome to the worst."""
    skilled = own_scale and testee.level != "plain"
    counts = Counter(
        outcome_of(roll, testee.target, scales, skilled).shifted(skill_bonus(testee.level, d10) + testee.degrees)
        for roll, d10 in product(range(1, 101), range(1, 11))
    )
    best_first = sorted(counts, key=lambda outcome: outcome.rank, reverse=True)
    return {outcome: Fraction(counts[outcome], counts.total()) for outcome in best_first}


def duel_odds(first: Testee, second: Testee, scales: Scales) -> DuelOdds:
    """Equal degrees go to the higher target, and then to a d2."""
    same_scale = (first.level == "plain") == (second.level == "plain")
    ones, others = (degree_odds(testee, scales, same_scale) for testee in (first, second))
    pairs = [(one.rank, other.rank, ones[one] * others[other]) for one, other in product(ones, others)]
    ahead = sum((chance for one, other, chance in pairs if one > other), Fraction())
    level = sum((chance for one, other, chance in pairs if one == other), Fraction())
    wins = ahead + level * (Fraction(1, 2) if first.target == second.target else first.target > second.target)
    return DuelOdds(wins, 1 - wins, level)
