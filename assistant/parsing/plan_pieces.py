"""Reads one line of a plan into headings, words and times."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from lark import Token, Transformer

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.piece import BREAKS, TIMES, Piece, is_deed
from assistant.parsing.plan_numbers import settle
from assistant.patterns import rare
from assistant.text import Span, fold, words

# What comes from `piece` and `plan_numbers` is listed for the programs that import it from here.
__all__ = [
    "ASKS_COST",
    "BREAKS",
    "TIMES",
    "Piece",
    "Section",
    "amount",
    "is_deed",
    "read_sections",
    "settle",
    "with_loose_heading",
]

_HALF = Fraction(1, 2)
_AMOUNTS = {"од": 1, "дв": 2, "тр": 3, "че": 4, "пя": 5, "ше": 6, "on": 1, "tw": 2, "th": 3, "fo": 4, "fi": 5, "si": 6}
_LOOSE_HEADING = re.compile(
    r"[^\w(«\"—–-]*+((?>[^\W\d_]++(?:\.|-[ия]+\b)?\s*+){1,4}+)(?:\d*+ *(?:\([^()]*\))?(:|(?<=^\w\d)[.)])|$)"
)
# The point of «кольт .45» ends no sentence.
_CALIBRE = rare(r"(?<=\w )\.(?=\d\d\b)")
ASKS_COST = rare(
    r"(?i)\((?:\?+|на (?:\w+ )?усмотрение(?: \w+)?|не знаю,? сколько|(?:\w+,? ){0,3}"
    r"(?:сколько,? (?:это|стоит|очков|од|займ\w+|скаже\w+)|цен[ау]|стоимость)\b[\w ,?]{0,30})\)"
)
_MEANWHILE = rare(r"\((?:\w+ )?(?:параллельно|одновременно|в (?:это|то) же время)")
# «3 ход: целюсь (2)» names the turn, and no moment in it.
_TURN_LABEL = rare(
    r"(?i)^\(?(?:(?:это|мой) )?(?:(?:на|за) )?(?:\d{1,2}(?:-?[ыио]?й)? ход|ход ?[№#]? ?\d{1,2})"
    r"(?:[:.,!)]+| [-–—]| (?=\w+(?:[юу]|сь)\b)) ?(?=[^\W\d]|\d[.)] )"
)
_ROW_START = rare(r"^\|")
_TABLE_HEAD = {"hands", "legs", "heading"}
_SPACED = ("PRICE", "COMMA", "THEN", "WORDS")


@dataclass(slots=True)
class Section:
    """What follows a heading, or the start of the line. `track` is None in the second case."""

    track: str | None
    heading: Span
    pieces: list[Piece] = field(default_factory=list)
    # The heading isn't one of the usual ones, and may as well be story.
    loose: bool = False


@lru_cache(maxsize=256)
def amount(token: str) -> Fraction:
    text = fold(token)
    if text.endswith("½"):
        return int(text[:-1] or 0) + _HALF
    if text[-1].isdigit():
        return Fraction(text.replace(",", "."))
    if text.startswith("полтор"):
        return 1 + _HALF
    return Fraction(_AMOUNTS.get(text[:2], 0)) + (_HALF if "полов" in text or "half" in text else 0)


@lru_cache(maxsize=256)
def _worked_out(price: str) -> Fraction:
    terms = (re.split("[xх×*]", term) for term in price.replace(" ", "").split("+"))
    return min(sum((prod(map(amount, term), start=Fraction(1)) for term in terms), Fraction(0)), Fraction(99))


def _whole(tokens: list[Token | None]) -> Span:
    present = [token for token in tokens if token is not None]
    return span_of(present[0], present[-1])


def _piece(token: Token) -> Piece:
    start = token.start_pos or 0
    span = Span(start, start + len(token.rstrip(" ") if token.type in _SPACED else token))
    if token.type == "PRICE":
        return Piece("cost", span, None, _worked_out(token.strip("() ОД")), True)
    return Piece("word" if token.type in ("WORDS", "QUOTED", "OTHER_ITEM") else token.type.lower(), span)


class _Builder(Transformer[Token, list[Piece]]):
    def start(self, children: list[Piece | Token]) -> list[Piece]:
        return [_piece(child) if isinstance(child, Token) else child for child in children]

    def span(self, tokens: list[Any]) -> Piece:
        opener, first, last, unit = tokens
        start, end = amount(first), amount(last)
        # «выстрел 2 - 1 ОД» is the second shot, not a span.
        spaced = opener is None and unit is not None and last.start_pos - first.start_pos - len(first) > 2
        if end <= start or (spaced and first.start_pos > 4 and start > 0 and first.isdecimal()):
            return Piece("cost" if unit else "number", _whole([last, unit]), cost=end, marked=bool(unit))
        return Piece("span", _whole(tokens), start, end - start, bool(opener or unit))

    def moment(self, tokens: list[Any]) -> Piece:
        return Piece("moment", _whole(tokens), amount(tokens[1]), marked=tokens[2] is not None)

    def nth_point(self, tokens: list[Token]) -> Piece:
        said = words(tokens[0])
        nth = said[-2] if said[-1].startswith(("оч", "од", "point")) else said[-1]
        place = int(nth[0]) if nth[0].isdecimal() else ordinal(nth)
        return Piece("moment", span_of(tokens[0]), Fraction(max(place - 1, 0)), marked=True)

    def turn_start(self, tokens: list[Token]) -> Piece:
        return Piece("moment", span_of(tokens[0]), Fraction(0), marked=True)

    def spelt_moment(self, tokens: list[Token]) -> Piece:
        return Piece(
            "moment", span_of(tokens[0]), amount(tokens[0][len("с ") :].replace("полутора", "полтора")), marked=True
        )

    def whole_point(self, tokens: list[Token]) -> Piece:
        if tokens[0][-1].isdecimal():
            first, last = int(tokens[0].partition(" ")[2][0]), int(tokens[0][-1])
            return Piece("span", span_of(tokens[0]), Fraction(first - 1), Fraction(max(last - first, 0) + 1), True)
        return self.nth_point(tokens)._replace(kind="span", cost=Fraction(1))

    def cost(self, tokens: list[Token]) -> Piece:
        return Piece("cost", span_of(*tokens), cost=amount(tokens[0]), marked=True)

    def named_cost(self, tokens: list[Any]) -> Piece:
        return Piece("cost", _whole(tokens), cost=amount(tokens[1]), marked=True)

    def one_word_cost(self, tokens: list[Token]) -> Piece:
        text = fold(tokens[0])
        if text.startswith("очка "):
            return Piece("cost", span_of(tokens[0]), cost=amount(text.partition(" ")[2]), marked=True)
        cost = Fraction(text == "очко" or "point" in text) + (_HALF if text.startswith("пол") or "half" in text else 0)
        return Piece("cost", span_of(tokens[0]), cost=cost, marked=True)

    def number(self, tokens: list[Token]) -> Piece:
        return Piece("number", span_of(tokens[0]), cost=amount(tokens[0]))


def read_sections(line: str) -> list[Section]:
    """A heading counts at the start of the line or after a break, or after another heading's items."""
    sections = [Section(None, Span(0, 0))]
    bare = _TURN_LABEL.sub(lambda label: " " * len(label[0]), line) if "од" in line[:20].lower() else line
    for piece in parser("plans", _Builder)(_without_columns(_CALIBRE.sub("c", bare) if " ." in bare else bare)):
        before = sections[-1].pieces
        if piece.kind not in ("actions", "movements"):
            before.append(piece)
            continue
        # «А по перемещениям:» has words before it, but few.
        spare = 2 if piece.span.of(line).endswith(":") and piece.span.end - piece.span.start > 8 else 0
        ahead = sum(
            len(words(one.span.of(line))) * (1 if one.kind == "word" else 9 * (one.kind in TIMES)) for one in before
        )
        opens_line = len(sections) == 1 and ahead <= spare
        after_break = bool(before) and (
            before[-1].kind in ("stop", "comma", "then") or (len(sections) > 1 and before[-1].kind != "word")
        )
        if opens_line or ((after_break or not before) and piece.span.of(line).endswith(":")):
            if opens_line:
                before.clear()
            sections.append(Section(piece.kind[:-1], piece.span))
        else:
            before.append(Piece("word", piece.span))
    return [section for section in sections if section.track or section.pieces]


def with_loose_heading(section: Section, line: str) -> Section:
    """«Куда иду:», «Ноги», «Д1: выстрел»: a few words that name a list in a way of their own."""
    found = _LOOSE_HEADING.match(line)
    # «п-я» and «перем-я» are cut short in the middle.
    folded = [word.partition("-")[0] for word in words(found[1])] if found else []
    kinds = lexicon("plan").kinds_in(folded) & {"hands", "legs"}
    # «Левая рука (в это же время):» can only be the other list.
    kinds = {"legs"} if found and found[2] and "(" in found[0] and _MEANWHILE.search(found[0]) else kinds
    if (
        not found
        or not kinds
        or (not found[2] and not all(lexicon("plan").kinds(word) & _TABLE_HEAD for word in folded))
    ):
        return section
    rest = [piece for piece in section.pieces if piece.span.start >= found.end()]
    return Section("action" if "hands" in kinds else "movement", Span(found.start(1), found.end()), rest, True)


def _without_columns(line: str) -> str:
    """In a row of a table, «0 | выстрел | 1», a bar sets a time off and parts no items."""
    if "|" not in line:
        return line
    worded = sum(any(char.isalpha() for char in cell.replace("ОД", "")) for cell in line.split("|"))
    return _ROW_START.sub(" ", line).replace("|", ":") if worded == 1 else line
