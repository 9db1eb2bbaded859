"""What is added to a maneuvering roll."""

from assistant.campaign.chase import House, Sheet
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.tokens import opponents

# Pairs of a cause and a value.
Modifiers = tuple[tuple[str, int], ...]

_FASTER, _TWICE_AS_FAST, _BETTER_CLIMB, _DIFFICULT = 2, 4, 2, -2


def own_modifiers(sheet: Sheet, wounds: int, house: House) -> dict[str, int]:
    """Those of every roll of the trait."""
    return {"sheet": sheet.modifier + (sheet.die.bonus if sheet.die else 0), "wounds": -wounds * house.wound_penalty}


def maneuver_modifiers(runner: Runner, played: Round, wounds: int, house: House) -> Modifiers:
    """The campaign's modifiers; the player's own counts only where the campaign has none."""
    sheet, name, rulings = runner.move.sheet, runner.name, played.rulings
    rivals = [played.runners[other].move.sheet for other in opponents(name, played.sides)]
    causes = own_modifiers(sheet, wounds, house) | {
        "speed": _speed(sheet.speed, _best([rival.speed for rival in rivals])),
        "climb": _climb(sheet.climb, _best([rival.climb for rival in rivals])),
        "terrain": _DIFFICULT if played.difficult else 0,
        "shaken": -house.shaken_penalty if name in rulings.shaken else 0,
        "gm": rulings.modifiers.get(name, 0),
    }
    if not any(causes.values()) and name not in rulings.modifiers:
        causes["claimed"] = runner.move.claimed_modifier or 0
    causes["aid"] = min(_aid(name, played), house.aid_limit)
    return tuple((cause, value) for cause, value in causes.items() if value)


def _best(values: list[int | None]) -> int | None:
    """None unless every opponent's is known."""
    return None if None in values else max((value for value in values if value is not None), default=None)


def _speed(own: int | None, fastest: int | None) -> int:
    if own is None or fastest is None or own <= fastest:
        return 0
    return _TWICE_AS_FAST if own >= 2 * fastest else _FASTER


def _climb(own: int | None, best: int | None) -> int:
    return _BETTER_CLIMB if own is not None and best is not None and own > best else 0


def _aid(driver: str, played: Round) -> int:
    """One for each success and raise of a passenger."""
    riders = [move for move in played.passengers.values() if move.sheet.rides_with == driver]
    tests = [move.test(move.rolled("aid")[:1], (("claimed", move.typed_bonus("aid") or 0),)) for move in riders]
    return sum(test.result.successes for test in tests if test)
