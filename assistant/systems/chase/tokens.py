"""Who surges, how the tokens move, and who escapes (house rules 2 and 5, and the variant from the comments)."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from assistant.campaign.chase import House
from assistant.systems.chase.dice import Result

# Each runner's side. Everyone on another one is an opponent.
Sides = Mapping[str, str]


class Surge(NamedTuple):
    """`kind` is `away`, `close` or `hold`; None while the choice is awaited."""

    size: int
    kind: str | None


def opponents(name: str, sides: Sides) -> list[str]:
    return [other for other, side in sides.items() if side != sides[name]]


def _is_top(name: str, results: Mapping[str, Result], sides: Sides) -> bool:
    rivals = opponents(name, sides)
    return bool(rivals) and all(results[name].total > results[other].total for other in rivals if other in results)


def surge_size(name: str, results: Mapping[str, Result], sides: Sides, house: House) -> int:
    """One token for outrolling every opponent, two for also drawing more cards than each."""
    own = results[name]
    if not _is_top(name, results, sides) or (house.surge_needs_success and not own.successes):
        return 0
    most = max((results[other].cards(house) for other in opponents(name, sides) if other in results), default=0)
    return 2 if own.cards(house) > most else 1


def after_surges(tokens: Mapping[str, int], surges: Mapping[str, Surge], sides: Sides) -> dict[str, int]:
    moved = dict(tokens)
    for name, (size, kind) in surges.items():
        if kind == "away":
            moved[name] += size
        for other in opponents(name, sides) if kind == "close" else ():
            moved[other] -= size
    return {name: max(count, 0) for name, count in moved.items()}


def variant_step(name: str, results: Mapping[str, Result], sides: Sides) -> int:
    successes = results[name].successes
    if successes < 2:
        return successes - 1
    return 2 if _is_top(name, results, sides) else 1


def after_steps(tokens: Mapping[str, int], steps: Mapping[str, int]) -> dict[str, int]:
    """All steps are made together; then everyone moves up until nobody is below zero."""
    moved = {name: count + steps.get(name, 0) for name, count in tokens.items()}
    lift = -min([0, *moved.values()])
    return {name: count + lift for name, count in moved.items()}


def lead(name: str, tokens: Mapping[str, int], sides: Sides) -> int | None:
    """Over the foremost opponent; None with no opponent left."""
    return min((tokens[name] - tokens[other] for other in opponents(name, sides)), default=None)


def escapes(able: Iterable[str], tokens: Mapping[str, int], sides: Sides, house: House) -> list[str]:
    """Those of `able` who get away, the foremost first. One's leaving may free the next."""
    running, gone = dict(sides), []
    for name in sorted(able, key=lambda name: (-tokens[name], name)):
        if name in running and (lead(name, tokens, running) or 0) >= house.escape_lead:
            gone.append(name)
            del running[name]
    return gone
