"""One piece of a line of a plan: words, a time, a bracket or a break."""

from fractions import Fraction
from typing import NamedTuple

from assistant.parsing.wordforms import names_deed
from assistant.text import Span, words

TIMES = ("span", "moment", "cost", "number")
BREAKS = ("comma", "then", "stop", "mark")


class Piece(NamedTuple):
    kind: str
    span: Span
    start: Fraction | None = None
    cost: Fraction | None = None
    # A time that says so itself, by a unit or by «с … по …».
    marked: bool = False


def is_deed(pieces: list[Piece], line: str) -> bool:
    return names_deed([word for piece in pieces[:6] if piece.kind == "word" for word in words(piece.span.of(line))])
