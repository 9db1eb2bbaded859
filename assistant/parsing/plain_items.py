"""Reads the lines of a post that are one plain item each, or one plain list."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from lark import Token, Transformer

from assistant.parsing.grammars import parser
from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_pieces import amount
from assistant.patterns import rare
from assistant.text import Span, as_span

_DIGITS = "0123456789"
_PRICE_ENDINGS = (*")]", ").", *_DIGITS, " ОД", " од", " очко", " очка")
_LISTED_ITEM = rare(r"(?:потом |затем )?(\w[^(]*) \(([\d.,]+)\)")


class _Builder(Transformer[Token, list[Token]]):
    def start(self, tokens: list[Token]) -> list[Token]:
        return tokens


def read_plain_lines(lines: Sequence[str]) -> dict[int, list[Entry]]:
    """The items of each such line, by the line's place. Several in one line follow its heading."""
    places = [place for place, line in enumerate(lines) if _may_be_plain(line)]
    tokens = parser("plain_items", _Builder)("".join([f"{lines[place]}\n" for place in places])) if places else ()
    found = {}
    kinds = [token.type for token in tokens for _ in range(token.count("\n"))]
    for place, kind in zip(places, kinds, strict=True):
        entries = _READERS[kind](lines[place]) if kind in _READERS else []
        if entries and not any(map(_has_link, entries)):
            found[place] = entries
    return found


def _may_be_plain(line: str) -> bool:
    return line.endswith(_PRICE_ENDINGS) or (line[0] in _DIGITS and line[1:3] not in (". ", ") "))


def _has_link(entry: Entry) -> bool:
    """A small word at either end is a link to the cost or to the item before."""
    return entry.text.startswith(("и ", "а ")) or entry.text.endswith((" за", " на", " и", " стоит"))


def _priced(line: str) -> list[Entry]:
    start = 0 if line[0].isalpha() else line.index(" ") + 1
    deed, _, points = line[start:].rstrip(")] ОДдочка").rpartition(" ")
    return [Entry(as_span((start, len(line))), deed.rstrip(" -–—"), None, amount(points.lstrip("([")))]


def _spanned(line: str) -> list[Entry]:
    times, _, deed = line.partition(" ")
    timing = _start_and_cost(times.rstrip(":"))
    return [Entry(as_span((0, len(line))), deed.lstrip("-–— "), *timing)] if timing else []


def _listed(line: str) -> list[Entry]:
    items = _LISTED_ITEM.finditer(line, line.index(" "))
    return [Entry(Span(item.start(1), item.end()), item[1], None, amount(item[2])) for item in items]


@cache
def _start_and_cost(times: str) -> tuple[Fraction, Fraction] | None:
    """Sums of fractions are slow, and the grammar lets only some hundreds of these through."""
    start, end = map(amount, times.replace("–", "-").split("-"))
    return (start, end - start) if end > start else None


_READERS = {"PRICED": _priced, "SPANNED": _spanned, "LISTED": _listed}
