"""Reads one line of a plan into headings, words and times."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from math import prod
from typing import Any, NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.wordforms import names_deed
from assistant.patterns import rare
from assistant.text import Span, fold, words

_HALF = Fraction(1, 2)
_AMOUNTS = {"од": 1, "дв": 2, "тр": 3, "че": 4, "пя": 5, "ше": 6, "on": 1, "tw": 2, "th": 3, "fo": 4, "fi": 5, "si": 6}
TIMES = ("span", "moment", "cost", "number")
BREAKS = ("comma", "then", "stop", "mark")
_LOOSE_HEADING = re.compile(
    r"[^\w(«\"—–-]*+((?>[^\W\d_]++(?:\.|-[ия]+\b)?\s*+){1,4}+)(?:\d*+ *(?:\([^()]*\))?(:|(?<=^\w\d)[.)])|$)"
)
_JOINING = re.compile(r"^ *(?:и(?: сразу| тут же| оттуда| там| уже| снова| опять| быстро)*|and) ")
# The point of «кольт .45» ends no sentence.
_CALIBRE = rare(r"(?<=\w )\.(?=\d\d\b)")
ASKS_COST = rare(
    r"(?i)\((?:\?+|на (?:\w+ )?усмотрение(?: \w+)?|не знаю,? сколько|(?:\w+,? ){0,3}"
    r"(?:сколько,? (?:это|стоит|очков|од|займ\w+|скаже\w+)|цен[ау]|стоимость)\b[\w ,?]{0,30})\)"
)
_MEANWHILE = rare(r"\((?:\w+ )?(?:параллельно|одновременно|в (?:это|то) же время)")
_ONLY_A_REMARK = rare(r"\((?![^()]*(?:очк|од\b|\?))[^()\d]+\)(?:$|[,.;])")
_UNTIL = rare(r"\b[Дд]о(?: момента| отметки)?$")
_ROW_START = rare(r"^\|")
_TABLE_HEAD = {"hands", "legs", "heading"}
_SPACED = ("PRICE", "COMMA", "THEN", "WORDS")
_DEAREST = 30
_SURELY_NO_COST = 5


class Piece(NamedTuple):
    kind: str
    span: Span
    start: Fraction | None = None
    cost: Fraction | None = None
    # A time that says so itself, by a unit or by «с … по …».
    marked: bool = False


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
    for piece in parser("plans", _Builder)(_without_columns(_CALIBRE.sub("c", line) if " ." in line else line)):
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
    return _ROW_START.sub(lambda start: " " * len(start[0]), line).replace("|", ":") if worded == 1 else line


def _is_filler(piece: Piece, line: str) -> bool:
    if piece.kind != "word":
        return piece.kind in ("dash", "stop")
    word = fold(piece.span.of(line)).rpartition(" ")[2]
    return word in ("~", "≈") or "filler" in lexicon("plan").kinds(word)


def settle(pieces: list[Piece], line: str) -> list[Piece]:
    """Decides by its place whether each number is time, and takes the force from breaks inside brackets."""
    pieces = _without_sum(pieces, line) if "=" in line else pieces
    settled: list[Piece] = []
    depth = 0
    priced = False
    for index, piece in enumerate(pieces):
        kind = piece.kind
        if kind == "opening":
            depth += 1
        elif kind == "closing":
            depth = max(depth - 1, 0)
        elif kind == "mark" and (depth or _ends_an_item(pieces, index)):
            counted = depth and index > 1 and pieces[index - 1].kind == "word" and _is_priced_apart(pieces, index)
            piece = piece._replace(kind="word") if counted else _unmarked(piece, line, depth)
            depth = max(depth - (piece.span.of(line)[-1] == ")"), 0)
        elif kind in BREAKS and depth:
            piece = piece._replace(kind="dash")
        elif kind in TIMES:
            piece = _placed(pieces, index, depth, line)
            if kind == "number" and piece.kind == "cost" and index and fold(settled[-1].span.of(line)) == "за":
                settled[-1] = settled[-1]._replace(kind="dash")  # «за 0,5 встаю»
        if piece.kind == "cost" and priced and not depth and _is_second_column(settled, piece):
            settled[-2] = settled[-2]._replace(kind="moment", start=settled[-2].cost, cost=None)
        elif piece.kind == "cost" and priced:
            piece = piece._replace(kind="remark")  # «(3 ОД, 1 ОД на следующий ход)»
        priced = piece.kind == "cost" or (priced and bool(depth or piece.kind in ("closing", "dash", "remark")))
        if kind == "mark" and piece.kind == "cost" and line[piece.span.end - 1] == ")":
            # In «(это 2) и стреляет» the mark has taken the bracket with it.
            start, end = piece.span
            settled += [piece._replace(span=Span(start, end - 1)), Piece("closing", Span(end - 1, end))]
            continue
        settled.append(piece)
        if kind == "mark" and piece.kind == "weak":
            settled.append(Piece("stop", Span(piece.span.end, piece.span.end)))
    return settled


def _without_sum(pieces: list[Piece], line: str) -> list[Piece]:
    """«прицел 1,5 + выстрел 1 = 2,5, потом жду»: after a cost, the number past «=» is none."""
    for place in range(3, len(pieces) - 1):
        is_last = place + 2 == len(pieces)
        ends = is_last or pieces[place + 2].kind in BREAKS
        if ends and pieces[place].span.of(line) == "=" and "+" in line[: pieces[place].span.start]:
            follows_cost = pieces[place - 1].kind in (*TIMES, "closing") and pieces[place + 1].kind in (*TIMES, "mark")
            if is_last or follows_cost:
                return [*pieces[:place], *pieces[place + 2 :]]
    return pieces


def _ends_an_item(pieces: list[Piece], index: int) -> bool:
    """Whether a number with a full stop closes the words before it, and opens nothing: «стоит 1. Потом…»"""
    kinds = [piece.kind for piece in pieces[max(index - 2, 0) : index]]
    after_words = kinds[-1:] == ["word"] or (kinds == ["word", "dash"] and not _numbers_go_on(pieces, index))
    return after_words and pieces[0].kind != "mark"


def _numbers_go_on(pieces: list[Piece], index: int) -> bool:
    """In «Делаю так: 1. встать (1) 2. выстрел (1)» the items have costs of their own."""
    return any(piece.kind in ("cost", "span") for piece in pieces[index:]) or pieces[-1].kind == "word"


def _is_second_column(settled: list[Piece], piece: Piece) -> bool:
    """«выстрел | 1,5 | 1» gives the start, and then the cost."""
    return [one.kind for one in settled[-2:]] == ["cost", "dash"] and not piece.marked and not settled[-2].marked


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
    opens = before is None or before.kind in BREAKS or (index == 1 and before.kind == "dash")
    closes = after is None or after.kind != "word" or (depth > 0 and _is_filler(after, line))
    set_off = before is not None and (before.kind != "word" or (depth > 0 and _is_filler(before, line)))
    spelt = line[piece.span.start].isalpha()
    if piece.marked:
        return piece
    if piece.kind != "number":
        counts_things = after and "counted" in lexicon("plan").kinds(fold(after.span.of(line)).partition(" ")[0])
        # «Перепланирую: с 1 бегу к двери»
        headed = before is not None and before.span.of(line).endswith(":") and _is_untimed(pieces[:index])
        headed = headed or (index == 1 and fold(pieces[0].span.of(line)) in ("параллельно", "одновременно"))
        # «Ладно, тогда так: с 2 стреляю», but not «стреляю с 2 рук».
        headed = headed or (
            piece.kind == "moment" and _precedes_verb(after, line) and _opens_clause(pieces, index, line)
        )
        return piece if closes or ((opens or headed) and not counts_things) else Piece("word", piece.span)
    if before and before.kind == "word" and _UNTIL.search(line, 0, before.span.end):
        return piece._replace(kind="word")  # «жду до 2» names no cost.
    following = fold(after.span.of(line)) if after else ""
    if before and before.kind == "word" and _says_it_is_a_cost(pieces, index, line):
        return piece._replace(kind="cost")
    if _shares_out(pieces, index, line):
        return piece._replace(kind="cost")
    if (opens or set_off) and not spelt and following.partition(" ")[0] in ("на", "for"):
        return piece._replace(kind="cost")  # «1,5 на двустволку»
    if (spelt or (not opens and (piece.cost or 0) >= _SURELY_NO_COST)) and _is_priced_later(pieces, index):
        return piece._replace(kind="word")  # «выстрел, штраф -20 (2 ОД)»
    if opens and not depth and not spelt and after and after.kind in ("dash", "word"):
        in_column = after.span.start - piece.span.end > 1 or "\t" in line
        bare = "counted" not in lexicon("plan").kinds(fold(after.span.of(line)).partition(" ")[0]) and is_deed(
            pieces[index + 1 :], line
        )
        return piece._replace(kind="lead" if after.kind == "dash" or in_column or bare else "word")
    if depth and index == 1 and line[0] == "[" and closes and _is_priced_apart(pieces, index):
        return Piece("moment", piece.span, piece.cost)  # «[1,5] стреляю, 1 очко»
    if closes and set_off:
        return piece._replace(kind="cost")
    # With no commas, the next deed ends an item: «взвести 0,5 выстрел 1».
    next_word = words(_JOINING.sub("", line[piece.span.end : piece.span.end + 40]))[:1]
    is_deed_next = names_deed(next_word) and "counted" not in lexicon("plan").kinds_in(next_word)
    ends = after is None or after.kind in (*BREAKS, "roll") or (after.kind == "word" and is_deed_next)
    # «хромаю к двери 3 (это параллельно)»
    ends = ends or (
        after is not None and after.kind == "opening" and bool(_ONLY_A_REMARK.match(line, after.span.start))
    )
    return piece._replace(kind="weak" if ends and not spelt and not depth else "word")


def _shares_out(pieces: list[Piece], index: int, line: str) -> bool:
    """«Два очка на прицел, одно на выстрел и ещё три — чтобы отбежать»: the unit is named once."""
    if not index or pieces[0].kind != "cost" or not pieces[0].marked:
        return False
    before, span = pieces[index - 1], pieces[index].span
    opens = before.kind in BREAKS or fold(before.span.of(line)).rpartition(" ")[2] in ("и", "еще")
    return opens and words(line[span.end : span.end + 12])[:1] in (["на"], ["чтобы"], ["чтоб"])


def _says_it_is_a_cost(pieces: list[Piece], index: int, line: str) -> bool:
    """«за 0,5 встаю», «выстрел за одно», «заряжаю — это три», «и ещё одно на выстрел»; but not «ещё один»."""
    link, after = fold(pieces[index - 1].span.of(line)), next(iter(pieces[index + 1 :]), None)
    closes = after is None or after.kind in BREAKS
    if link == "за" and (index == 1 or pieces[index - 2].kind in BREAKS):
        return _precedes_verb(after, line)
    if link == "за":
        return closes and "очк" in line and fold(pieces[index].span.of(line)) in ("одно", "полтора", "два", "три")
    if link in ("еще", "и еще") and after and words(after.span.of(line))[:1] == ["на"]:
        return any(one.kind in TIMES for one in pieces[:index])  # «…, и ещё 2 на дозарядку»
    if not line[pieces[index].span.start].isalpha() or not link.endswith(("это", "еще", "тоже")):
        return False
    if index > 2 and fold(pieces[index - 2].span.of(line)) == "это":
        return closes and pieces[index - 3].kind in ("dash", "comma")
    if "это" in link.split()[-2:] or (link == "тоже" and "очк" in line):
        return closes and index > 1 and pieces[index - 2].kind in ("dash", "comma")
    is_of_points = (
        fold(pieces[index].span.of(line)) in ("одно", "полтора") and "очк" in line[: pieces[index].span.start]
    )
    return is_of_points and (closes or (after is not None and words(after.span.of(line))[:1] == ["на"]))


def _is_untimed(pieces: list[Piece]) -> bool:
    """Since the last break."""
    return not any(one.kind in TIMES for one in takewhile(lambda one: one.kind not in BREAKS, reversed(pieces)))


def _precedes_verb(after: Piece | None, line: str) -> bool:
    following = words(after.span.of(line))[:2] if after else []
    return (
        names_deed(following[:1])
        or following[:1] == ["вместо"]
        or (names_deed(following) and following[0].endswith(("о", "ь", "же", "ом")))
    )


def _opens_clause(pieces: list[Piece], index: int, line: str) -> bool:
    """No deed stands before it, back to the last colon, dash or break."""
    lead = takewhile(lambda one: one.kind == "word", reversed(pieces[:index]))
    return not any(names_deed([word]) for one in lead for word in words(one.span.of(line)))


def _is_priced_apart(pieces: list[Piece], index: int) -> bool:
    """«(после действия 1) к двери, 2 ОД»: with a cost further on, the number in brackets is none."""
    return any(one.kind == "cost" and one.marked for one in pieces[index + 1 :])


def _is_priced_later(pieces: list[Piece], index: int) -> bool:
    ahead = pieces[index + 1 : index + 3]
    in_brackets = [one.kind for one in ahead] == ["opening", "number"]
    return in_brackets or any(one.kind == "cost" and one.marked for one in ahead)


def is_deed(pieces: list[Piece], line: str) -> bool:
    return names_deed([word for piece in pieces[:6] if piece.kind == "word" for word in words(piece.span.of(line))])
