"""The exact chances of a trait roll, and of an escape from a chase of two."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import lcm
from typing import NamedTuple

from assistant.campaign.chase import Die, House
from assistant.systems.chase.dice import RAISE, TARGET, WILD_SIDES, Result
from assistant.systems.chase.tokens import Surge, after_steps, after_surges, surge_size, variant_step

# To compare two rolls we need every total, and aces have no end: from this total up they all count as one.
CUT_OFF = 100
MOST_RAISES = 3

_FIRST, _SECOND = "first", "second"
_SIDES = {_FIRST: _FIRST, _SECOND: _SECOND}


class Roller(NamedTuple):
    die: Die
    wild: bool = True


class TraitOdds(NamedTuple):
    """`successes[n]` is the chance of n: none, a success, one raise and so on. The last takes all above it."""

    successes: tuple[Fraction, ...]
    critical: Fraction


class EscapeOdds(NamedTuple):
    """The chance that each has got away by the end of each round. Cutting off aces moves none by more than `error`."""

    first: tuple[Fraction, ...]
    second: tuple[Fraction, ...]
    error: Fraction


def _die_at_least(sides: int, total: int) -> Fraction:
    aces, rest = divmod(max(total - 1, 0), sides)
    return Fraction(sides - rest, sides ** (aces + 1))


def at_least(roller: Roller, total: int) -> Fraction:
    """The chance that the higher die shows `total` or more, before modifiers. No ace is cut off."""
    wild = _die_at_least(WILD_SIDES, total) if roller.wild else 0
    return 1 - (1 - _die_at_least(roller.die.sides, total)) * (1 - wild)


def trait_odds(roller: Roller, target: int = TARGET, bennies: int = 0) -> TraitOdds:
    """With `bennies`, the best of that many rerolls as well."""
    # Double ones fail whatever the modifier.
    lowest = 2 if roller.wild else 1
    needed = [max(target + RAISE * raises - roller.die.bonus, lowest) for raises in range(MOST_RAISES + 1)]
    reached = [Fraction(1), *(1 - (1 - at_least(roller, total)) ** (bennies + 1) for total in needed), Fraction()]
    critical = (1 - at_least(roller, lowest)) ** (bennies + 1)
    return TraitOdds(tuple(reached[n] - reached[n + 1] for n in range(len(reached) - 1)), critical)


def _weights(roller: Roller, cut_off: int) -> dict[Result, int]:
    tails = [*(at_least(roller, total) for total in range(1, cut_off + 1)), Fraction()]
    whole = lcm(*(tail.denominator for tail in tails))
    return {
        Result(total + roller.die.bonus, roller.wild and total == 1): int(chance * whole)
        for total in range(1, cut_off + 1)
        if (chance := tails[total - 1] - tails[total])
    }


def _gains(first: Roller, second: Roller, variant: str, house: House, cut_off: int) -> Counter[tuple[int, int]]:
    """What one round may give the two, as surges or as the variant's steps, each with its weight."""
    gains: Counter[tuple[int, int]] = Counter()
    for (one, weight), (other, its) in product(_weights(first, cut_off).items(), _weights(second, cut_off).items()):
        results = {_FIRST: one, _SECOND: other}
        own, rival = (
            variant_step(name, results, _SIDES) if variant == "raise" else surge_size(name, results, _SIDES, house)
            for name in _SIDES
        )
        gains[own, rival] += weight * its
    return gains


def _lead_after(lead: int, gains: tuple[int, int], variant: str, race: bool) -> int:
    tokens: Mapping[str, int] = {_FIRST: max(lead, 0), _SECOND: max(-lead, 0)}
    if variant == "raise":
        tokens = after_steps(tokens, dict(zip(_SIDES, gains, strict=True)))
    else:
        surges = {_FIRST: Surge(gains[0], "away"), _SECOND: Surge(gains[1], "away" if race else "close")}
        tokens = after_surges(tokens, surges, _SIDES)
    return tokens[_FIRST] - tokens[_SECOND]


def escape_odds(
    first: Roller,
    second: Roller,
    rounds: int,
    variant: str,
    house: House,
    *,
    lead: int = 0,
    race: bool = False,
    cut_off: int = CUT_OFF,
) -> EscapeOdds:
    """The first always pulls away. The second always catches up, or in a `race` pulls away too."""
    gains = _gains(first, second, variant, house, cut_off)
    leads, whole = {lead: 1}, 1
    away = {_FIRST: [Fraction()], _SECOND: [Fraction()]}
    for _ in range(rounds):
        after: dict[int, int] = defaultdict(int)
        for (before, weight), (gain, its) in product(leads.items(), gains.items()):
            after[_lead_after(before, gain, variant, race)] += weight * its
        whole *= gains.total()
        for name, sign in ((_FIRST, 1), (_SECOND, -1 if race or house.pursuer_escapes else 0)):
            gone = sum(after.pop(one) for one in list(after) if sign * one >= house.escape_lead)
            away[name].append(away[name][-1] + Fraction(gone, whole))
        leads = after
    error = rounds * (at_least(first, cut_off + 1) + at_least(second, cut_off + 1))
    return EscapeOdds(tuple(away[_FIRST][1:]), tuple(away[_SECOND][1:]), error)
