"""Takes out of a plan the sentences beside it that only count something: «Было 4 патрона, станет 1»."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_signs import fills_the_turn
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_present, names_deed
from assistant.patterns import rare
from assistant.text import Span, words

_SENTENCE_END = rare(r"[.!?…]+ |:\) ")
_NAMES_POINTS = rare(r"(?i)очк|\b(?:о\.?д|ap|points?)\b")
_ENDS_WITH_COST = rare(r"(?:\d|полтора|одно|два|три)[.!]*$")
_DEAREST = 10


class Written(NamedTuple):
    """An item of an unmarked line, with its words as they stand there."""

    entry: Entry
    posted: str
    # The start of its sentence, in the post.
    sentence: int
    # It is the first under a heading.
    opens_list: bool


def as_written(entry: Entry, line: Span, text: str, opens_list: bool) -> Written:
    start, end = entry.span.start - line.start, entry.span.end - line.start
    stops = [stop.end() for stop in _SENTENCE_END.finditer(text, 0, start)]
    return Written(entry, text[start:end], line.start + max(stops, default=0), opens_list)


def strays(items: Sequence[Written], has_marked: bool) -> Iterator[Entry]:
    """A sentence with no deed of its own goes, unless each of its numbers stands as an item's cost does."""
    sentences = [list(group) for _, group in groupby(items, key=lambda one: one.sentence)]
    planned = [sentence for sentence in sentences if any(map(_is_surely_planned, sentence))]
    for sentence in sentences if planned or has_marked else ():
        counted = [one for one in sentence if one.entry.cost is not None]
        if sentence not in planned and not all(map(_is_like_an_item, counted)):
            yield from (one.entry for one in sentence)


def _is_surely_planned(one: Written) -> bool:
    entry, folded = one.entry, words(one.entry.text)
    if entry.start is not None or entry.asks_cost or (entry.cost is not None and _is_bracketed(one.posted)):
        return True
    if one.opens_list or fills_the_turn(entry.text) or any(map(is_own_deed, folded)):
        return True
    if _only_counts(folded):
        return False
    # Not every verb is known by its ending: «рву», «жгу».
    opening = "".join(folded[:1])
    if opening.endswith(("у", "ю")) and len(opening) > 2 and opening != "между" and not lexicon("aside").kinds(opening):
        return True
    if _is_own_verb(opening) or (lexicon("deeds").kinds(opening) and not is_past(opening)):
        return True
    return (entry.cost or 0) <= _DEAREST and (any(map(_is_own_verb, folded[:3])) or any(map(is_present, folded[:2])))


def _only_counts(folded: list[str]) -> bool:
    """«Всего 6», «Патроны — 5», «Стрелять не буду, так что кубов 3»."""
    kinds = lexicon("plan").kinds_in(folded[:1])
    is_total = "counts" in kinds or ("total" in kinds and not names_deed(folded[-1:]))
    is_tally = len(folded) == 1 and bool(kinds & {"tally", "stock"})
    return is_total or is_tally or folded[-1:] == ["было"] or folded[1:3] == ["не", "буду"]


def _is_bracketed(posted: str) -> bool:
    return any(char.isdigit() for char in posted.partition("(")[2]) or "[" in posted or posted.endswith("а)")


def _is_own_verb(word: str) -> bool:
    is_about_the_game = "no_deed" in lexicon("aside").kinds(word) and not lexicon("deeds").kinds(word)
    is_pose = "staying" in lexicon("plan").kinds(word)
    return (is_first_person(word) or is_infinitive(word)) and (is_pose or not is_about_the_game)


def _is_like_an_item(one: Written) -> bool:
    """«скоба 0,5», «к двери — 2», «ведро воды на огонь, 2 очка»."""
    entry, folded = one.entry, words(one.entry.text)
    if (entry.cost or 0) > _DEAREST or _only_counts(folded):
        return False
    if lexicon("deeds").kinds_in([word for word in folded[:2] if not is_past(word)]):
        return True
    if _NAMES_POINTS.search(one.posted):
        return True
    if not _ENDS_WITH_COST.search(one.posted):
        return one.posted[0].isdigit()
    return not entry.weak or "," not in entry.text
