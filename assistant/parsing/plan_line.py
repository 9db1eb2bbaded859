"""Reads one line of a plan into its headings and items."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.wordforms import names_deed
from assistant.text import Span, fold, words

_HALF = Fraction(1, 2)
_AMOUNTS = {"од": 1, "дв": 2, "тр": 3, "че": 4, "пя": 5, "ше": 6, "on": 1, "tw": 2, "th": 3, "fo": 4, "fi": 5, "si": 6}
_NTH = {
    "пер": 1,
    "вто": 2,
    "тре": 3,
    "чет": 4,
    "пят": 5,
    "шес": 6,
    "fir": 1,
    "sec": 2,
    "thi": 3,
    "fou": 4,
    "fif": 5,
    "six": 6,
}
_TIMES = ("span", "moment", "cost", "number")
_BREAKS = ("comma", "then", "stop", "mark")
_DEAREST = 30
_EDGES = " \t,;:.-–—―=→"


class Piece(NamedTuple):
    kind: str
    span: Span
    start: Fraction | None = None
    cost: Fraction | None = None
    # A time that says so itself, by a unit or by «с … по …».
    marked: bool = False


@dataclass(slots=True)
class Entry:
    """An item as a line gives it. `weak` is a cost read from a bare number at its end."""

    span: Span
    text: str
    start: Fraction | None = None
    cost: Fraction | None = None
    weak: bool = False
    roll: int | None = None
    # A bare number before the text: its place in the list, or its starting moment.
    lead: Fraction | None = None

    @property
    def timed(self) -> bool:
        return self.start is not None or (self.cost is not None and not self.weak)


@dataclass(slots=True)
class Section:
    """What follows a heading, or the start of the line. `track` is None in the second case."""

    track: str | None
    heading: Span
    pieces: list[Piece] = field(default_factory=list)


def _amount(token: str) -> Fraction:
    text = fold(token)
    if text.endswith("½"):
        return int(text[:-1] or 0) + _HALF
    if text[0].isdigit():
        return Fraction(text.replace(",", "."))
    if text.startswith("полтор"):
        return 1 + _HALF
    return Fraction(_AMOUNTS.get(text[:2], 0)) + (_HALF if "полов" in text or "half" in text else 0)


def _whole(tokens: list[Token | None]) -> Span:
    present = [token for token in tokens if token is not None]
    return span_of(present[0], present[-1])


class _Builder(Transformer[Token, list[Piece]]):
    def start(self, pieces: list[Piece]) -> list[Piece]:
        return pieces

    def span(self, tokens: list[Any]) -> Piece:
        opener, first, last, unit = tokens
        start, end = _amount(first), _amount(last)
        # «выстрел 2 - 1 ОД» is the second shot, not a span.
        spaced = opener is None and unit is not None and last.start_pos - first.start_pos - len(first) > 2
        if end <= start or (spaced and first.start_pos > 4 and start > 0 and first.isdecimal()):
            return Piece("cost" if unit else "number", _whole([last, unit]), cost=end, marked=bool(unit))
        return Piece("span", _whole(tokens), start, end - start, bool(opener or unit))

    def moment(self, tokens: list[Any]) -> Piece:
        return Piece("moment", _whole(tokens), _amount(tokens[1]), marked=tokens[2] is not None)

    def nth_point(self, tokens: list[Token]) -> Piece:
        nth = words(tokens[0])[-2]
        place = int(nth[0]) if nth[0].isdecimal() else _NTH.get(nth[:3], 1)
        return Piece("moment", span_of(tokens[0]), Fraction(max(place - 1, 0)), marked=True)

    def cost(self, tokens: list[Token]) -> Piece:
        return Piece("cost", span_of(*tokens), cost=_amount(tokens[0]), marked=True)

    def one_word_cost(self, tokens: list[Token]) -> Piece:
        text = fold(tokens[0])
        cost = _HALF if text.startswith("пол") else Fraction(text in ("очко", "a point"))
        return Piece("cost", span_of(tokens[0]), cost=cost, marked=True)

    def number(self, tokens: list[Token]) -> Piece:
        return Piece("number", span_of(tokens[0]), cost=_amount(tokens[0]))

    def __default__(self, data: Any, children: Any, meta: Any) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        return Piece(str(data), span_of(children[0]))


def read_sections(line: str) -> list[Section]:
    """A heading counts at the start of the line or of a sentence, or after another heading's items."""
    sections = [Section(None, Span(0, 0))]
    for piece in parser("plans", _Builder)(line):
        before = sections[-1].pieces
        if piece.kind not in ("actions", "movements"):
            before.append(piece)
            continue
        opens_line = len(sections) == 1 and not any(char.isalpha() for char in line[: piece.span.start])
        after_break = bool(before) and (before[-1].kind == "stop" or (len(sections) > 1 and before[-1].kind != "word"))
        if opens_line or ((after_break or not before) and piece.span.of(line).endswith(":")):
            if opens_line:
                before.clear()
            sections.append(Section(piece.kind[:-1], piece.span))
        else:
            before.append(Piece("word", piece.span))
    return [section for section in sections if section.track or section.pieces]


def _is_filler(piece: Piece, line: str) -> bool:
    if piece.kind != "word":
        return piece.kind in ("dash", "stop")
    word = fold(piece.span.of(line))
    return word in ("~", "≈") or "filler" in lexicon("plan").kinds(word)


def _settle(pieces: list[Piece], line: str) -> list[Piece]:
    """Decides by its place whether each number is time, and takes the force from breaks inside brackets."""
    settled: list[Piece] = []
    depth = 0
    for index, piece in enumerate(pieces):
        kind = piece.kind
        if kind == "opening":
            depth += 1
        elif kind == "closing":
            depth = max(depth - 1, 0)
        elif kind == "mark" and (depth or (index and pieces[index - 1].kind == "word" and pieces[0].kind != "mark")):
            piece = _unmarked(piece, line, depth)
            depth = max(depth - (piece.span.of(line)[-1] == ")"), 0)
        elif kind in _BREAKS and depth:
            piece = piece._replace(kind="dash")
        elif kind in _TIMES:
            piece = _placed(pieces, index, depth, line)
        settled.append(piece)
    return settled


def _unmarked(piece: Piece, line: str, depth: int) -> Piece:
    """«(с 0, 2) …» and «выстрел 1. Потом…» end with a number, not with the mark of a next item."""
    digits = piece.span.of(line).rstrip(".)")
    if not digits.isdecimal():
        return piece._replace(kind="word")
    return Piece("cost" if depth else "weak", piece.span, cost=Fraction(int(digits)))


def _placed(pieces: list[Piece], index: int, depth: int, line: str) -> Piece:
    piece = pieces[index]
    if max(piece.cost or 0, piece.start or 0) > _DEAREST:
        return Piece("word", piece.span)
    before = pieces[index - 1] if index else None
    after = pieces[index + 1] if index + 1 < len(pieces) else None
    opens = before is None or before.kind in _BREAKS or (index == 1 and before.kind == "dash")
    closes = after is None or after.kind != "word"
    set_off = before is not None and (before.kind != "word" or (depth > 0 and _is_filler(before, line)))
    spelt = line[piece.span.start].isalpha()
    if piece.marked:
        return piece
    if piece.kind != "number":
        return (
            piece
            if closes or (opens and (piece.kind == "span" or piece.start == 0 or index < 2))
            else Piece("word", piece.span)
        )
    if opens and not depth and not spelt and after and after.kind in ("dash", "word"):
        return piece._replace(kind="lead" if after.kind == "dash" else "word")
    if closes and set_off:
        return piece._replace(kind="cost")
    ends = after is None or after.kind in _BREAKS
    return piece._replace(kind="weak" if ends and not spelt and not depth else "word")


def _cuts(pieces: list[Piece], line: str, at_commas: bool) -> list[list[Piece]]:
    """One group of pieces for each item of the line."""
    costs = sum(piece.kind in ("cost", "span", "weak") for piece in pieces)
    several = at_commas or costs > 1
    groups: list[list[Piece]] = [[]]
    worded = priced = False
    for index, piece in enumerate(pieces):
        ahead = pieces[index + 1 : index + 4]
        if piece.kind == "mark" or (worded and several and _ends_item(piece, ahead, line, priced, costs)):
            groups.append([])
            worded = priced = False
        elif piece.kind not in _BREAKS or groups[-1]:
            groups[-1].append(piece)
            worded = worded or piece.kind == "word"
            priced = priced or piece.kind in ("cost", "span", "weak")
    return [part for group in groups for part in _at_second_cost(group)]


def _ends_item(piece: Piece, ahead: list[Piece], line: str, priced: bool, costs: int) -> bool:
    if piece.kind in ("then", "stop"):
        return True
    if piece.kind != "comma" or not ahead:
        return False
    if ahead[0].kind in (*_TIMES, "lead"):
        return priced or (len(ahead) > 1 and ahead[1].kind in ("word", "dash") and ahead[0].kind != "cost")
    following = words(line[ahead[0].span.start : ahead[-1].span.end])
    if priced:
        return costs > 1 or names_deed(following)
    if costs or not following:
        return False
    return "subordinate" not in lexicon("plan").kinds(following[0]) and (
        following[0].isascii() or names_deed(following)
    )


def _at_second_cost(group: list[Piece]) -> list[list[Piece]]:
    """«взвожу курок (1) и стреляю (1)» has no break but the cost itself."""
    parts: list[list[Piece]] = [[]]
    remaining = sum(piece.kind in ("cost", "span") for piece in group)
    worded = priced = False
    depth = 0
    for piece in group:
        depth += (piece.kind == "opening") - (piece.kind == "closing")
        if piece.kind == "word" and priced and remaining and depth <= 0:
            parts.append([])
            priced = False
        parts[-1].append(piece)
        worded = worded or piece.kind == "word"
        if piece.kind in ("cost", "span"):
            remaining -= 1
            priced = worded
    return parts


_EMPTY_BRACKETS = re.compile(r"[(\[{](?:[\s,;:?~≈-]|осталось|ещ[её]|примерно|около|left|about)*+(?:[)\]}]|$)")
_DANGLING = re.compile(r"^(?:и|а|and) +| +(?:за|на|for)$")


def _entry(group: list[Piece], line: str) -> Entry | None:
    if not any(piece.kind == "word" for piece in group):
        return None
    entry = Entry(Span(group[0].span.start, group[-1].span.end), "")
    priced = any(piece.kind in ("cost", "span") for piece in group)
    kept, done = [], entry.span.start
    for piece in group:
        if piece.kind in ("span", "moment") and entry.start is None:
            entry.start = piece.start
            entry.cost = piece.cost if entry.cost is None else entry.cost
        elif piece.kind == "cost" or (piece.kind == "weak" and not priced):
            entry.cost, entry.weak = piece.cost, piece.kind == "weak"
        elif piece.kind == "roll":
            entry.roll = int(re.findall(r"\d+", piece.span.of(line))[0])
        elif piece.kind == "lead" and entry.lead is None:
            entry.lead = piece.cost
        else:
            continue
        kept.append(line[done : piece.span.start])
        done = piece.span.end
    text = _EMPTY_BRACKETS.sub("", "".join(kept) + line[done : entry.span.end])
    entry.text = _DANGLING.sub("", " ".join(text.split()).strip(_EDGES)).replace(" ,", ",")
    return entry if any(char.isalpha() for char in entry.text) else None


def read_entries(pieces: list[Piece], line: str, at_commas: bool) -> list[Entry]:
    """`at_commas` is for a line that holds a whole list; a line of a list is cut only between costs."""
    groups = _cuts(_settle(pieces, line), line, at_commas)
    return [entry for group in groups if (entry := _entry(group, line))]
