"""Finds the plan among the lines of a post."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from assistant import limits
from assistant.errors import InputError
from assistant.lexicon import lexicon
from assistant.parsing.markup import Markup
from assistant.parsing.plain_items import read_plain_items
from assistant.parsing.plan_line import Entry, read_entries
from assistant.parsing.plan_pieces import Section, read_sections, with_loose_heading
from assistant.parsing.wordforms import is_infinitive, names_deed
from assistant.text import WORD, Span, fold, words

ACTION, MOVEMENT = "action", "movement"

_DIGIT = re.compile("[0-9½]")
_STATED_TIME = re.compile(r"\d *(?:[)\]]|[оО]\.?[дДпП]|[aA][pP]|pt)|\d[-–]\d|\d[.,]5|очк|point|[-–—:=] \d\.$")
_BRACKETED_POINTS = re.compile(r"\(\d(?:[.,]5)? ?(?:очк|[оО][дД]|point)")
_POINTS = re.compile(r"очк[оа]\b")
_SIGN_OF_HEADING = re.compile(r"действ|перемещ|движени|план|заявк|очередн|action|move|plan")
_MARK = re.compile(
    r"(?P<number>\d{1,2}(?:\)|\.(?!\d))|[a-eа-д]\)|[IVX]{1,4}[.)]|[#№]\d)"
    r"|(?P<dash>[-–—―])|(?P<bullet>[•·▪●○►‣→✓+]|\*(?= ))"
)
_SMALL_NUMBER = re.compile(r"(?<![\d.,:])[0-6](?:[.,]5)?(?![\d:]|[.,]\d| [а-яa-z]{4})")
_LATER_NUMBER = re.compile(r"[2-9][.)]")
_SEQUENCE = re.compile(r"\b(?:сначала|сперва|потом|затем|then)\b|→|->", re.IGNORECASE)
# The same few headings stand in every post.
_read_heading = lru_cache(maxsize=64)(read_sections)
_LONGEST_LINE = 1500
_LONGEST_ITEM = 14


@dataclass(frozen=True, slots=True)
class Item:
    """One action or movement. `number` counts within its list; `start` and `cost` are as the player states them."""

    track: str
    number: int
    text: str
    span: Span
    start: Fraction | None = None
    cost: Fraction | None = None
    # The number of the roll that the item itself points to.
    roll: int | None = None


class Plan(NamedTuple):
    items: tuple[Item, ...]
    # What the plan takes up in the plain text, headings included.
    covered: tuple[Span, ...]


class _Line(NamedTuple):
    span: Span
    text: str
    mark: str | None
    after_gap: bool
    # In a spoiler or a field other than the text, where there is no story to mistake for a plan.
    set_apart: bool


@dataclass(slots=True)
class _List:
    """A run of lines that may be one list. `track` is None if no heading opened it."""

    track: str | None
    mark: str | None = None
    covered: list[Span] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    lines: list[_Line] = field(default_factory=list)
    inline: bool = False

    def add(self, line: _Line, entries: list[Entry]) -> None:
        for entry in entries:
            entry.span = Span(line.span.start + entry.span.start, line.span.start + entry.span.end)
        self.mark = self.mark if self.entries else line.mark
        self.entries.extend(entries)
        self.lines.append(line)
        if self.track or line.mark:
            self.covered.append(line.span)
        else:
            self.covered.extend(entry.span for entry in entries)


def read_plan(markup: Markup, body: list[Span], others: Iterable[list[Span]]) -> Plan:
    """`body` and each of `others` are the lines of one field."""
    fields = [list(_lines(markup, body, False)), *(list(_lines(markup, spans, True)) for spans in others)]
    found = [_lists(lines) for lines in fields if lines]
    headed = [one for lists in found for one in lists if one.track]
    marked = [one for lists in found for one in lists if not one.track and one.mark and _is_plan(one)]
    if any(one.entries for one in headed):
        marked = [one for one in marked if any(entry.numbered for entry in one.entries)]
    chosen = headed + marked
    if not any(one.entries and one.track != MOVEMENT for one in chosen):
        chosen += [one for lists in found for one in lists if not one.track and not one.mark and _is_plan(one)]
    if not any(one.entries for one in chosen):
        chosen += _unpriced_sentence(fields)
    chosen.sort(key=lambda one: one.covered[0])
    return Plan(_items(_without_repeats(chosen), markup), tuple(span for one in chosen for span in one.covered))


def _lines(markup: Markup, spans: list[Span], set_apart: bool) -> Iterator[_Line]:
    plain, spoilers = markup.plain, markup.spoilers
    end = spans[0].start if spans else 0
    for span in spans:
        text = plain[span.start : span.end]
        mark = _MARK.match(text)
        gap = span.start - end > 1 and plain.count("\n", end, span.start) > 1
        apart = set_apart or (bool(spoilers.merged) and spoilers.touch(span))
        yield _Line(span, text, mark and mark.lastgroup, gap, apart)
        end = span.end


def _lists(lines: list[_Line]) -> list[_List]:
    lists: list[_List] = []
    current: _List | None = None
    plain_items = read_plain_items([line.text for line in lines])
    for place, line in enumerate(lines):
        if line.mark == "number" and not (current and current.mark) and _LATER_NUMBER.match(line.text):
            # A numbered list goes on past a remark between its items.
            current = next((one for one in reversed(lists[-2:]) if one.mark == "number"), current)
        if place in plain_items:
            current = _noted(lists, current, _with_entries(current, line, [plain_items[place]]))
            continue
        if len(line.text) > _LONGEST_LINE or not ((current and current.track) or _may_hold_plan(line)):
            current = None
            continue
        for section in (_read_heading if len(line.text) < 16 and line.text[-1] == ":" else read_sections)(line.text):
            # Within a list, «Бег: к двери» is one of its items.
            if not section.track and line.mark in (None, "bullet") and not _is_listing(current, line):
                section = with_loose_heading(section, line.text)
            following = _headed(section, line) if section.track else _continued(current, section, line)
            current = _noted(lists, current, following)
    return lists


def _noted(lists: list[_List], current: _List | None, following: _List | None) -> _List | None:
    if following and following is not current:
        lists.append(following)
    return following


def _is_listing(current: _List | None, line: _Line) -> bool:
    inline = ":" in line.text[:-1] and len(line.text.partition(":")[0]) > 3
    return bool(current and current.track and not current.inline and (inline or not current.entries))


def _may_hold_plan(line: _Line) -> bool:
    """Spares the grammar the lines that are plainly story or speech."""
    ends_as_speech = line.text[-1] in "!?…" or (
        line.text[-1] == "." and not line.set_apart and line.text[:3] != line.text[:3].lower()
    )
    if line.mark and not (line.mark == "dash" and ends_as_speech):
        return True
    if line.mark == "dash" and not _STATED_TIME.search(line.text):
        return False
    if _DIGIT.search(line.text):
        return True
    text = line.text.lower()
    if "полтор" in text or "point" in text or _POINTS.search(text):
        return True
    before_colon, colon, after_colon = text.partition(":")
    short_heading = colon and len(before_colon) <= 16 and after_colon.lstrip()[:1] not in ("«", '"', "—")
    return bool(
        short_heading
        or (len(text) < 30 and text[-1].isalpha())
        or text[-1] == ":"
        or _SIGN_OF_HEADING.search(text if colon else text[:30])
    )


def _headed(section: Section, line: _Line) -> _List | None:
    one = _List(section.track)
    entries = read_entries(section.pieces, line.text, at_commas=True)
    heading = section.heading.of(line.text)
    plain_heading = (
        heading.endswith(":")
        and not section.loose
        and not words(line.text[: section.heading.start])
        and len(words(heading)) < 5
    )
    if entries and not plain_heading and not any(_looks_planned(entry) or _is_no_item(entry) for entry in entries):
        return None  # «План — дрянь, но другого нет.»
    wordy = heading.rstrip()[-1].isalpha() or (section.loose and len(words(heading)) > 2)
    if entries and wordy and all(entry.cost is None for entry in entries):
        return None  # «План взять банк был хорош.»
    if any("promise" in lexicon("plan").kinds_in(words(entry.text)) and not entry.timed for entry in entries[:1]):
        return None  # «План: допишу вечером.»
    one.inline = bool(entries)
    one.covered.append(Span(line.span.start + section.heading.start, line.span.end))
    if entries:
        one.add(line._replace(mark=None), [entry for entry in entries if not _is_no_item(entry)])
        one.covered.pop()
    return one


def _continued(current: _List | None, section: Section, line: _Line) -> _List | None:
    alone = not line.mark and (current is None or not current.track or not current.entries)
    entries = read_entries(section.pieces, line.text, at_commas=alone)
    if alone and current and current.track and [entry.cost is None for entry in entries] == [True, False]:
        entries = read_entries(section.pieces, line.text, at_commas=False)
    return _with_entries(current, line, entries)


def _with_entries(current: _List | None, line: _Line, entries: list[Entry]) -> _List | None:
    """The list that this line goes on with, or a new one, or None if it holds no items."""
    if entries and all(map(_is_no_item, entries)):
        if current and current.track:
            current.covered.append(line.span)
        return current
    if not entries:
        return current if not any(char.isalpha() for char in line.text) else None
    if current is None or not _belongs(current, line, entries):
        current = _List(None)
    if not current.track and not line.mark:
        entries = _priced_sentences(entries)
    if not entries:
        return None
    current.add(line, entries)
    return current


def _priced_sentences(entries: list[Entry]) -> list[Entry]:
    """In running text the plan begins with the first item that has a time; after the last, only deeds follow."""
    timed = [index for index, entry in enumerate(entries) if entry.numbered]
    if not timed:
        return []
    return [
        entry
        for index, entry in enumerate(entries)
        if index in timed or (index > timed[0] and names_deed(words(entry.text)) and len(timed) + 2 > index - timed[0])
    ]


def _looks_planned(entry: Entry) -> bool:
    return entry.numbered or names_deed(words(entry.text))


def _is_no_item(entry: Entry) -> bool:
    """«Перемещения: нет» and «Итого: 5 ОД»."""
    first = WORD.search(entry.text)
    kinds = lexicon("plan").kinds(fold(first[0])) if first else frozenset(["total"])
    if not kinds:
        return False
    folded = words(entry.text)
    standing = "nothing" in kinds and entry.cost is None and len(folded) <= 4
    column_names = len(folded) > 1 and all("column" in lexicon("plan").kinds(word) for word in folded)
    return "total" in kinds or column_names or (standing and not any(map(is_infinitive, folded)))


def _belongs(current: _List, line: _Line, entries: list[Entry]) -> bool:
    timed = any(entry.timed for entry in entries)
    if not current.track:
        return line.mark == current.mark and (
            line.mark != "dash" or timed == current.entries[-1].timed or not line.after_gap
        )
    if timed:
        return True
    if line.mark == "dash":
        said = line.text[-1] in "!?…" or (line.text[-1] == "." and not _looks_planned(entries[0]))
        if not current.entries and not current.inline:
            return not said
        return current.mark == "dash" and not said and (not line.after_gap or _looks_planned(entries[0]))
    if line.mark:
        return True
    if current.inline or current.mark or line.text.endswith(":"):
        return False
    if len(current.entries) > 1 and all(entry.timed for entry in current.entries) and not _looks_planned(entries[0]):
        return False
    if not current.entries:
        return len(words(line.text)) <= 3 * _LONGEST_ITEM and "promise" not in lexicon("plan").kinds_in(
            words(line.text)
        )
    short = len(words(line.text)) <= _LONGEST_ITEM and line.text[-1] not in "!?…"
    like_the_rest = (line.text[-1] == ".") == (current.lines[-1].text[-1] == ".")
    return short and like_the_rest and (not line.after_gap or _looks_planned(entries[0]))


def _is_plan(one: _List) -> bool:
    """Whether lines without a heading are a plan, and not a list of belongings or a row of remarks."""
    timed = sum(entry.timed for entry in one.entries)
    deeds = sum(names_deed(words(entry.text)) for entry in one.entries)
    bare = sum(entry.weak for entry in one.entries)
    if bare > 1 and bare + timed == len(one.entries) and deeds:
        return True  # «Отобрать ружьё 1, выстрел 1»
    if not one.mark and timed == len(one.entries) == 1 and _BRACKETED_POINTS.search(one.lines[0].text):
        return True  # «Весь ход (3 очка) держу калитку под прицелом.»
    if not one.mark:
        return (timed > 1 and (deeds > 0 or timed == len(one.entries))) or (
            deeds > 0 and (timed > 0 or len(one.entries) > 1)
        )
    if any(line.text[-1] == "?" for line in one.lines) and not timed:
        return False
    if one.mark != "dash":
        return 2 * deeds >= len(one.entries) or (timed > 0 and (deeds > 0 or one.mark == "number"))
    if timed:
        return deeds > 0 or (timed == len(one.entries) and not any(line.text[-1] in ".!?…" for line in one.lines))
    unpunctuated = all(line.text[-1] not in ".!?…" for line in one.lines)
    return 2 * deeds > len(one.entries) and (one.lines[0].set_apart or (unpunctuated and len(one.lines) > 1))


def _unpriced_sentence(fields: list[list[_Line]]) -> list[_List]:
    """«Стреляю, потом бегу к двери»: a plan if it stands apart from the story, or closes it as a sequence."""
    last_of_body = fields[0][-1:]
    for line in [line for lines in fields for line in lines if line.set_apart] + last_of_body:
        if line.mark or len(line.text) > _LONGEST_LINE or "?" in line.text:
            continue
        in_sequence = bool(_SEQUENCE.search(line.text))
        if (not in_sequence and not line.set_apart) or "promise" in lexicon("plan").kinds_in(words(line.text)):
            continue
        entries = (
            read_entries(read_sections(line.text)[0].pieces, line.text, at_commas=True) if words(line.text) else []
        )
        deeds = [entry for entry in entries if names_deed(words(entry.text))]
        known = any(lexicon("deeds").kinds_in(words(entry.text)[:2]) for entry in deeds)
        if deeds and deeds[0] is entries[0] and (known or in_sequence) and (len(deeds) > 1 or line.set_apart):
            one = _List(None)
            one.add(line, deeds)
            return [one]
    return []


def plan_like(plain: str, lines: Iterable[Span]) -> Span | None:
    """A line that may be a plan in a form that we don't know: it names a deed and has a small number."""
    for line in lines:
        text = line.of(plain)
        if len(text) < 300 and text[0] not in "-–—«" and _SMALL_NUMBER.search(text) and text[-1] != "?":
            folded = words(text)
            if any(names_deed(folded[at : at + 1]) for at in range(len(folded))) and "promise" not in lexicon(
                "plan"
            ).kinds_in(folded):
                return line
    return None


def _without_repeats(lists: list[_List]) -> list[_List]:
    """A plan given in the text and again in the master message is one plan."""
    seen = set()
    kept = []
    for one in lists:
        key = tuple(entry.text.lower() for entry in one.entries)
        if len(key) < 2 or key not in seen:
            kept.append(one)
        seen.add(key)
    return kept


def _read_ends(entries: list[Entry]) -> None:
    """Two columns of numbers are starts and ends if each item starts at the second number of the one before."""
    if len(entries) > 2 and all(first.cost == second.start is not None for first, second in pairwise(entries)):
        for entry in entries:
            if entry.cost and entry.start and entry.cost > entry.start:
                entry.cost -= entry.start


def _items(lists: list[_List], markup: Markup) -> tuple[Item, ...]:
    items: list[Item] = []
    counts = {ACTION: 0, MOVEMENT: 0}
    for one in lists:
        track = one.track or ACTION
        _read_ends(one.entries)
        leads = [entry.lead for entry in one.entries if entry.lead is not None]
        leads_are_places = leads == list(range(1, len(leads) + 1))
        mostly_priced = 3 * sum(entry.cost is not None for entry in one.entries) >= 2 * len(one.entries)
        for entry in one.entries:
            counts[track] += 1
            start = entry.start if entry.start is not None or leads_are_places else entry.lead
            cost = None if entry.weak and not mostly_priced else entry.cost
            items.append(Item(track, counts[track], entry.text, markup.given(entry.span), start, cost, entry.roll))
    if len(items) > limits.PLAN_ITEMS:
        raise InputError("plan-too-long", limit=limits.PLAN_ITEMS)
    return tuple(items)
