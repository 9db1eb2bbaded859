"""Orders the items that end together (C11), by the GM's word or by opposed Скорость (T6)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.testing import Test, Tester

# Large enough that three who tie never draw the same number.
_LOTS = 2**62


class Tie(NamedTuple):
    """Why one character is before another: `speed`, `attribute`, `d2`, `gm`, or `unknown`."""

    first: str
    second: str
    reason: str


def lot(tester: Tester, name: str, occasion: str) -> int | None:
    """The d2, as a lot for each character: that way three or more have one order."""
    return tester.drawn(_LOTS, name, "d2", occasion)


def beats(one: Test, other: Test) -> str | None:
    """T6: the reason why these two differ, if they do."""
    if one.outcome.rank != other.outcome.rank:
        return "speed"
    return "attribute" if one.target != other.target else None


class Order:
    """The order of the characters whose items end at one moment."""

    def __init__(self, names: list[str], moment: Fraction, moves: Mapping[str, Move], tester: Tester) -> None:
        self._tester = tester
        given = (*tester.rulings.ties, *(order for at, order in tester.rulings.timed_ties if at == moment))
        self._ruled = [[name for name in order if name in names] for order in given]
        self._ruled = [order for order in self._ruled if len(order) > 1]
        decided = len(names) < 2 or any(len(order) == len(names) for order in self._ruled)
        self._speeds = {name: None if decided else tester.mandatory(moves[name], "speed") for name in names}
        self.names = sorted(sorted(names), key=self._key, reverse=True)
        for order in self._ruled:
            places = sorted(map(self.names.index, order))
            for place, name in zip(places, order, strict=True):
                self.names[place] = name

    def _key(self, name: str) -> tuple[bool, tuple[int, bool], int, int]:
        test = self._speeds[name]
        if test is None:
            return False, (0, False), 0, 0
        level = any(other and other is not test and not beats(test, other) for other in self._speeds.values())
        return True, test.outcome.rank, test.target, (lot(self._tester, name, "speed") or 0) if level else 0

    def _why_quicker(self, first: str, second: str) -> str | None:
        """A ruling that only repeats the dice is no decision of the GM's."""
        one, other = (self._tester.made(name, "speed") for name in (first, second))
        is_quicker = one and other and (one.outcome.rank, one.target) > (other.outcome.rank, other.target)
        return beats(one, other) if one and other and is_quicker else None

    def tie(self, first: str, second: str) -> Tie:
        if any(first in order and second in order for order in self._ruled):
            return Tie(first, second, self._why_quicker(first, second) or "gm")
        one, other = self._speeds[first], self._speeds[second]
        if one is None or other is None:
            return Tie(first, second, "unknown")
        if self._key(first) < self._key(second):
            return Tie(first, second, "gm")  # Moved by a ruling about a third character.
        return Tie(first, second, beats(one, other) or ("d2" if self._tester.seed else "unknown"))
