"""Colours and bars for a terminal."""

from collections.abc import Callable
from fractions import Fraction

from assistant.render.escaping import Raw, printable

_COLOURS = {"error": "31", "warning": "33", "note": "36", "fine": "32", "bold": "1", "dim": "2"}
_BAR_POINTS = 8


def painter(colour: bool) -> Callable[[str, str], Raw]:
    def paint(text: str, style: str) -> Raw:
        return Raw(f"\x1b[{_COLOURS[style]}m{printable(text)}\x1b[0m" if colour else printable(text))

    return paint


def time_bar(start: Fraction | None, end: Fraction | None, turn_points: Fraction) -> str:
    """Half a point to a cell, with a line where the turn ends."""
    cells = [
        "·"
        if start is None or not start <= Fraction(half, 2) + Fraction(1, 4) <= (end or start + Fraction(1, 2))
        else "█"
        if end
        else "?"
        for half in range(2 * _BAR_POINTS)
    ]
    cut = min(int(2 * turn_points), len(cells))
    return "".join(cells[:cut]) + "│" + "".join(cells[cut:])
