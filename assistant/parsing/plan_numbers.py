"""Decides by its place in the line whether a number is a cost, a moment, or only a word."""

import re
from fractions import Fraction
from itertools import takewhile

from assistant.lexicon import lexicon
from assistant.parsing.piece import BREAKS, TIMES, Piece, is_deed
from assistant.parsing.wordforms import is_present, names_deed
from assistant.patterns import rare
from assistant.text import Span, fold, words

_JOINING = re.compile(
    r"^ *(?:и(?: сразу| тут же| оттуда| там| уже| снова| опять| быстро| на (?:бегу|ходу|скаку)| с колена)*|and) "
)
_ONLY_A_REMARK = rare(r"\((?![^()]*(?:очк|од\b|\?))[^()\d]+\)(?:$|[,.;])")
_UNTIL = rare(r"\b[Дд]о(?: момента| отметки)?$")
_A_DIE = rare(r"0\d")
_DEAREST = 30
_SURELY_NO_COST = 5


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
                if _follows_and(pieces, index, line):
                    settled[-2] = settled[-2]._replace(kind="then")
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
    if max(piece.cost or 0, piece.start or 0) > _DEAREST or _A_DIE.fullmatch(line, *piece.span):
        return Piece("word", piece.span)
    before = pieces[index - 1] if index else None
    after = pieces[index + 1] if index + 1 < len(pieces) else None
    opens = before is None or before.kind in BREAKS or (index == 1 and before.kind == "dash")
    closes = after is None or after.kind != "word" or (depth > 0 and _is_filler(after, line))
    set_off = before is not None and (before.kind != "word" or (depth > 0 and _is_filler(before, line)))
    spelt = line[piece.span.start].isalpha()
    if piece.marked:
        return piece
    if piece.start and line.startswith("на ", piece.span.start) and " очке" in line[: piece.span.start]:
        return piece._replace(start=piece.start - 1)  # «на 1 очке встаю, на 2 стреляю» counts the points from one.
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
    if opens and following.startswith("!"):
        return piece._replace(kind="word")  # «Один!!!», of a die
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
    if link == "за" and (index == 1 or pieces[index - 2].kind in BREAKS or _follows_and(pieces, index, line)):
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


def _follows_and(pieces: list[Piece], index: int, line: str) -> bool:
    """«…и за 1,5 стреляю»."""
    return index > 2 and pieces[index - 2].span.of(line) == "и" and pieces[index - 3].kind == "word"


def _is_untimed(pieces: list[Piece]) -> bool:
    """Since the last break."""
    return not any(one.kind in TIMES for one in takewhile(lambda one: one.kind not in BREAKS, reversed(pieces)))


def _precedes_verb(after: Piece | None, line: str) -> bool:
    following = words(after.span.of(line))[:2] if after else []
    return (
        names_deed(following[:1])
        or any(map(is_present, following[:1]))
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
