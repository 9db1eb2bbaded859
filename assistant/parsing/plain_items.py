"""Reads the lines of a post that are one plain item each."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from lark import Token, Transformer

from assistant.parsing.grammars import parser
from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_pieces import amount
from assistant.text import Span

_DIGITS = "0123456789"
# A small word at either end is a link to the cost or to the item before.
_LINKS_BEFORE, _LINKS_AFTER = ("и ", "а "), (" за", " на", " стоит")


class _Builder(Transformer[Token, list[Token]]):
    def start(self, tokens: list[Token]) -> list[Token]:
        return tokens


def read_plain_items(lines: Sequence[str]) -> dict[int, Entry]:
    """The item of each such line, by the line's place."""
    places = [place for place, line in enumerate(lines) if _may_be_plain(line)]
    tokens = parser("plain_items", _Builder)("".join([f"{lines[place]}\n" for place in places])) if places else ()
    found = {}
    kinds = [token.type for token in tokens for _ in range(token.count("\n"))]
    for place, kind in zip(places, kinds, strict=True):
        entry = None if kind == "OTHER" else (_priced if kind == "PRICED" else _spanned)(lines[place])
        if entry and not entry.text.startswith(_LINKS_BEFORE) and not entry.text.endswith(_LINKS_AFTER):
            found[place] = entry
    return found


def _may_be_plain(line: str) -> bool:
    return line.endswith((")", " ОД", " очко", " очка")) or (line[0] in _DIGITS and ": " in line)


def _priced(line: str) -> Entry:
    start = 0 if line[0].isalpha() else line.index(" ") + 1
    deed, _, points = line[start:].rstrip(") ОДочка").rpartition(" ")
    return Entry(Span(start, len(line)), deed.rstrip(" -–—"), None, amount(points.lstrip("(")))


def _spanned(line: str) -> Entry | None:
    times, _, deed = line.partition(": ")
    timing = _start_and_cost(times)
    return Entry(Span(0, len(line)), deed, *timing) if timing else None


@cache
def _start_and_cost(times: str) -> tuple[Fraction, Fraction] | None:
    """Sums of fractions are slow, and the grammar lets only some hundreds of these through."""
    start, end = map(amount, times.split("-"))
    return (start, end - start) if end > start else None
