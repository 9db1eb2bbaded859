"""Gathers the lines of a post into runs, each of which may be one list of a plan."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.markup import Markup
from assistant.parsing.matching import likeness
from assistant.parsing.plain_items import read_plain_lines
from assistant.parsing.plan_line import Entry, read_entries
from assistant.parsing.plan_pieces import Section, read_sections, with_loose_heading
from assistant.parsing.plan_remarks import is_loose_remark, remark_start
from assistant.parsing.plan_signs import awaited_moment, promises
from assistant.parsing.plan_tables import read_columns, read_row
from assistant.parsing.stray_items import as_written, strays
from assistant.parsing.told_plans import priced_sentences
from assistant.parsing.wordforms import is_first_person, is_infinitive, names_deed
from assistant.parsing.woven import deeds_among_remarks, past_excuse
from assistant.patterns import rare
from assistant.text import WORD, Span, as_span, fold, words

_DIGIT = re.compile("[0-9½]")
_STATED_TIME = re.compile(r"\d *(?:[)\]]|[оО]\.?[дДпП]|[aA][pP]|pt)|\d[-–]\d|\d[.,]5|очк|point|[-–—:=] \d\.$")
_POINTS = re.compile(r"очк[оае]\b")
_SIGN_OF_HEADING = re.compile(r"действ|перемещ|движени|план|заявк|очередн|action|move|plan")
_MARK = re.compile(
    r"(?P<number>\d{1,2}(?: ?\)|\.(?!\d))|[a-eа-д]\)|(?:[IVX]{1,4}|i{1,3}|iv)[.)]|[#№]\d)"
    r"|(?P<dash>[-–—―])|(?P<bullet>[•·▪●○►‣→✓+]|\*(?= ))"
)
# «Начинаю с 1» under a list, once its moment is taken out.
_STARTS_THE_PLAN = rare(r"(?i)(?:начинаю|начну|стартую)(?:,| [-–—(]|$)")
_ENDS_WITH_PRICE = re.compile(r"[\dД]\)\.?$")
_LINKS_ON = rare(r"(?i)^(?:(?:и|а|потом|затем|одновременно|параллельно|заодно),? )+")
_NO_UNIT = rare(r"(?i)(?!оч|од\b|о\.)[^\W\d]")
_LATER_NUMBER = re.compile(r"[2-9][.)]")
_LABEL = rare(r"[^\w(«\"—–-]*+([^\W\d_][^\d:.!?()]{0,40}+)(?::|$)")
# These need no grammar, whose loading is a fifth of the start-up.
_USUAL_HEADINGS = {"Действия:": "action", "Заявка:": "action", "План:": "action", "Перемещения:": "movement"}
UPDATE = rare(
    r"(?im)^\W{0,3}(?:upd|апд|edit\b|поправка|стало(?::|$)|исправ(?:ил|лени)"
    r"|(?:поменял|изменил|переписал)а? план|новый план)"
)
LONGEST_LINE = 1500
_LONGEST_ITEM = 14
_LONGEST_TIMES = 40


class Line(NamedTuple):
    span: Span
    text: str
    mark: str | None
    after_gap: bool
    # In a spoiler or a field other than the text, where there is no story to mistake for a plan.
    set_apart: bool


@dataclass(slots=True)
class PlanList:
    """A run of lines that may be one list. `track` is None if no heading opened it."""

    track: str | None
    mark: str | None = None
    covered: list[Span] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    inline: bool = False
    # The words that head it, where they aren't a heading that we know: «Верхом», «Состояние».
    label: str = ""

    def add(self, line: Line, entries: list[Entry]) -> None:
        for entry in entries:
            entry.span = as_span((line.span.start + entry.span.start, line.span.start + entry.span.end))
        self.mark = self.mark if self.entries else line.mark
        self.entries.extend(entries)
        self.lines.append(line)
        if self.track or line.mark:
            self.covered.append(line.span)
        else:
            self.covered.extend(entry.span for entry in entries)


def read_lines(markup: Markup, spans: list[Span], set_apart: bool) -> Iterator[Line]:
    plain, spoilers = markup.plain, markup.spoilers
    end = spans[0].start if spans else 0
    for span in spans:
        text = plain[span.start : span.end]
        mark = _MARK.match(text)
        gap = span.start - end > 1 and plain.count("\n", end, span.start) > 1
        apart = set_apart or (bool(spoilers.merged) and spoilers.touch(span))
        yield Line(span, text, mark and mark.lastgroup, gap, apart)
        end = span.end


def _mark_bare_numbers(lines: list[Line]) -> None:
    """«1 встаю (1)», «2 иду (2)»: numbers that count from one, before items with prices of their own, are marks."""
    for first in (at for at, line in enumerate(lines) if line.text.startswith("1 ") and line.text.endswith(")")):
        run = list(takewhile(lambda one: _is_numbered(*one), enumerate(lines[first:], 1)))
        for place, line in run if len(run) > 1 else ():
            rest = Span(line.span.start + len("1 "), line.span.end)
            lines[first + place - 1] = line._replace(span=rest, text=line.text[len("1 ") :], mark="bullet")


def _is_numbered(place: int, line: Line) -> bool:
    return bool(line.text.startswith(f"{place} ") and _NO_UNIT.match(line.text, len("1 ")))


def find_lists(lines: list[Line]) -> list[PlanList]:
    _mark_bare_numbers(lines)
    lists: list[PlanList] = []
    current: PlanList | None = None
    columns: list[str] = []
    plain_lines = read_plain_lines([line.text for line in lines])
    for place, line in enumerate(lines):
        if current and current.entries and not line.mark and UPDATE.match(line.text):
            current = None
        if line.mark == "number" and not (current and current.mark) and _LATER_NUMBER.match(line.text):
            # A numbered list goes on past a remark between its items.
            current = next((one for one in reversed(lists[-2:]) if one.mark == "number"), current)
        if current and columns and (row := read_row(line.text, columns)):
            current.add(line._replace(mark="number"), [row])
            continue
        if line.text[0] == "(" and current and _takes_times_below(current, line):
            continue
        if place in plain_lines or line.text in _USUAL_HEADINGS:
            current = _noted(lists, current, _with_plain_line(current, line, plain_lines.get(place, [])))
            continue
        if ("|" in line.text or "\t" in line.text or "  " in line.text) and (named := read_columns(line.text)):
            columns, current = named, _noted(lists, current, _table(current, line))
            continue
        if current and not current.track and _is_between_items(current, line, lines[place + 1 : place + 2]):
            current.add(line, [Entry(Span(0, len(line.text)), line.text)])
            continue
        if len(line.text) > LONGEST_LINE or not ((current and current.track) or _may_hold_plan(line)):
            current = None
            continue
        if not line.mark and (end := remark_start(line.text)) is not None:
            if not end:
                continue
            kept = line.text[:end].rstrip()
            line = line._replace(span=Span(line.span.start, line.span.start + len(kept)), text=kept)
        is_running_text = not (current and (current.track or current.mark))
        for part in _past_remarks(line, lines[place + 1 : place + 2]) if is_running_text else (line,):
            for section in read_sections(part.text):
                current = _noted(lists, current, _with_section(current, section, part))
    lists = _without_strays(lists)
    if headless := [one for one in lists if not one.track]:
        above = {line.span: earlier.text for earlier, line in pairwise(lines)}
        for one in headless:
            _find_label(one, above.get(one.lines[0].span, ""))
    return lists


def _with_section(current: PlanList | None, section: Section, line: Line) -> PlanList | None:
    # Within a list, «Бег: к двери» is one of its items.
    if not section.track and line.mark in (None, "bullet") and not _is_listing(current, line):
        section = with_loose_heading(section, line.text)
    if section.track:
        return _headed(section, line, read_entries(section.pieces, line.text, at_commas=True))
    return _continued(current, section, line)


def _takes_times_below(current: PlanList, line: Line) -> bool:
    """«(2 очка)», on a line of its own, belongs to the unpriced item above it."""
    if line.after_gap or not current.entries or current.entries[-1].numbered or len(line.text) > _LONGEST_TIMES:
        return False
    item, joined = current.entries[-1], f"x {line.text}"
    read = [entry for section in read_sections(joined) for entry in read_entries(section.pieces, joined, False)]
    if [entry.text for entry in read] != ["x"] or not read[0].timed:
        return False
    item.start, item.cost, item.roll = read[0].start, read[0].cost, read[0].roll
    item.span = Span(item.span.start, line.span.end)
    current.covered.append(line.span)
    return True


def _without_strays(lists: list[PlanList]) -> list[PlanList]:
    unmarked = [(one, line) for one in lists for line in one.lines if not line.mark]
    if all(
        _ENDS_WITH_PRICE.search(line.text[-7:]) and ". " not in line.text and "! " not in line.text
        for _, line in unmarked
    ):
        return lists
    items = [
        as_written(entry, line.span, line.text, bool(one.track) and entry is one.entries[0])
        for one, line in unmarked
        for entry in one.entries
        if line.span.overlaps(entry.span)
    ]
    has_marked = any(entry.timed for one in lists if one.mark for entry in one.entries)
    gone = {entry.span for entry in strays(items, has_marked)}
    for one in lists if gone else ():
        one.entries = [entry for entry in one.entries if entry.span not in gone]
        one.covered = [span for span in one.covered if span not in gone]
    return [one for one in lists if one.entries or one.track]


def _is_between_items(current: PlanList, line: Line, below: list[Line]) -> bool:
    """An item with no price, in a column of priced ones that has neither a heading nor marks."""
    if line.mark or current.mark or line.after_gap or not line.text[-1].isalpha() or _DIGIT.search(line.text):
        return False
    folded = words(line.text)
    goes_on = any(not one.after_gap and one.text.rstrip(")")[-1:].isdigit() for one in below)
    is_column = len(current.entries) == len(current.lines) and all(one.numbered for one in current.entries[:1])
    return goes_on and is_column and len(folded) < 7 and "," not in line.text and names_deed(folded[:1])


def _past_remarks(line: Line, below: list[Line]) -> list[Line]:
    """A dash begins speech, unless another priced line with a dash follows."""
    text = line.text
    if line.mark and (line.mark != "dash" or any(one.mark == "dash" and ")" in one.text for one in below)):
        return [line]
    if start := past_excuse(text):
        parts = [Span(start, len(text))]
    elif _SIGN_OF_HEADING.search(text.partition(":")[0][:30].lower()) or not (parts := deeds_among_remarks(text)):
        return [line]
    begins = line.span.start
    return [line._replace(span=Span(begins + a, begins + b), text=text[a:b], mark=None) for a, b in parts]


def _table(current: PlanList | None, names: Line) -> PlanList:
    """The row of names is a heading too, unless one stands just above it."""
    if current and current.track and not current.entries:
        return current
    moves = lexicon("plan").kinds_in(words(names.text)) & {"legs"}
    return PlanList("movement" if moves else "action", covered=[names.span])


def _find_label(one: PlanList, above: str) -> None:
    first = one.entries[0]
    if not one.mark and (found := _LABEL.match(first.text)) and (rest := first.text[found.end() :].strip()):
        first.span = Span(first.span.start + len(first.text) - len(rest), first.span.end)
        one.label, first.text = found[1], rest
    elif found := _LABEL.fullmatch(above):
        one.label = found[1]


def _noted(lists: list[PlanList], current: PlanList | None, following: PlanList | None) -> PlanList | None:
    if following and following is not current:
        lists.append(following)
    return following


def _is_listing(current: PlanList | None, line: Line) -> bool:
    inline = ":" in line.text[:-1] and len(line.text.partition(":")[0]) > 3
    if current and current.mark and not line.mark:
        return False
    if inline and "names_list" in lexicon("plan").kinds(fold(line.text.partition(":")[0].strip("•*+. "))):
        return False
    return bool(current and current.track and not current.inline and (inline or not current.entries))


def _may_hold_plan(line: Line) -> bool:
    """Spares the grammar the lines that are plainly story or speech."""
    text = line.text
    if line.mark == "dash":
        ends_as_speech = text[-1] in "!?…" or (text[-1] == "." and not line.set_apart and text[:3] != text[:3].lower())
        return not ends_as_speech or bool(_STATED_TIME.search(text))
    if line.mark or _DIGIT.search(text) or "олтор" in text or "point" in text or _POINTS.search(text):
        return True
    if "(?" in text or text.endswith((" ?", "? ОД")) or "сколько " in text or "(сколько" in text or "(цен" in text:
        return True
    before_colon, colon, after_colon = text.partition(":")
    short_heading = colon and len(before_colon) <= 16 and after_colon.lstrip()[:1] not in ("«", '"', "—")
    return bool(
        short_heading
        or (len(text) < 30 and text[-1].isalpha())
        or text[-1] == ":"
        or _SIGN_OF_HEADING.search((text if colon else text[:30]).lower())
    )


def _with_plain_line(current: PlanList | None, line: Line, entries: list[Entry]) -> PlanList | None:
    if len(entries) == 1:
        return _with_entries(current, line, entries)
    heading = line.text.partition(" ")[0]
    return _headed(Section(_USUAL_HEADINGS[heading], Span(0, len(heading))), line, entries)


def _headed(section: Section, line: Line, entries: list[Entry]) -> PlanList | None:
    one = PlanList(section.track, covered=[Span(line.span.start + section.heading.start, line.span.end)])
    if not entries:
        return one
    heading = section.heading.of(line.text)
    plain_heading = (
        heading.endswith(":")
        and not section.loose
        and not words(line.text[: section.heading.start])
        and len(words(heading)) < 5
    )
    if not plain_heading and not any(_looks_planned(entry) or _is_no_item(entry) for entry in entries):
        return None  # «План — дрянь, но другого нет.»
    wordy = heading.rstrip()[-1].isalpha() or (section.loose and len(words(heading)) > 2)
    if wordy and all(entry.cost is None for entry in entries):
        return None  # «План взять банк был хорош.»
    if not entries[0].timed and promises(words(entries[0].text)):
        return None  # «План: допишу вечером.»
    one.inline = True
    one.add(line._replace(mark=None), [] if _says_none(entries) else [one for one in entries if not _is_no_item(one)])
    one.covered.pop()
    return one


def _continued(current: PlanList | None, section: Section, line: Line) -> PlanList | None:
    alone = not line.mark and (current is None or not current.track or not current.entries)
    entries = read_entries(section.pieces, line.text, at_commas=alone)
    if alone and current and current.track and _is_one_item(entries):
        entries = read_entries(section.pieces, line.text, at_commas=False)
    return _with_entries(current, line, entries)


def _is_one_item(entries: list[Entry]) -> bool:
    """«встать, опираясь на стол (1)» and «0-2: пригнувшись, иду к двери» have one time for both their parts."""
    priced = [entry.cost is not None for entry in entries]
    return priced == [False, True] or (priced == [True, False] and entries[0].start is not None)


def _with_entries(current: PlanList | None, line: Line, entries: list[Entry]) -> PlanList | None:
    """The list that this line goes on with, or a new one, or None if it holds no items."""
    if entries and _says_none(entries):
        if current and current.track:
            current.covered.append(line.span)
        return current
    if not entries:
        return current if not any(char.isalpha() for char in line.text) else None
    if current is None or not _belongs(current, line, entries):
        current = PlanList(None)
    if not current.track and not line.mark:
        entries = priced_sentences(entries, line.text)
    if not entries:
        return None
    current.add(line, entries)
    return current


def _looks_planned(entry: Entry) -> bool:
    return entry.numbered or names_deed(words(entry.text))


def _says_none(entries: list[Entry]) -> bool:
    """«Нет», «Никаких, стою где стоял»."""
    return _is_no_item(entries[0]) and all(_is_no_item(one) or not _looks_planned(one) for one in entries[1:])


def _is_no_item(entry: Entry) -> bool:
    """«Перемещения: нет» and «Итого: 5 ОД»."""
    first = WORD.search(entry.text)
    kinds = lexicon("plan").kinds(fold(first[0])) if first else frozenset(["total"])
    opening, _, reason = entry.text.lower().partition(", ")
    if entry.cost is None and opening in ("ничего", "ничё", "ничо") and not any(map(is_first_person, words(reason))):
        return True
    if entry.text.lower() == "это":
        return True
    if not kinds:
        return False
    folded = words(entry.text)
    standing = "nothing" in kinds and entry.cost is None and len(folded) <= 4 and not awaited_moment(entry.text)
    return ("total" in kinds and len(folded) < 3 and not names_deed(folded)) or (
        standing and not any(map(is_infinitive, folded))
    )


def is_for_next_turn(text: str) -> bool:
    return "next_turn" in lexicon("plan").kinds_in(words(text)[:4])


def _lacks_only_its_mark(current: PlanList, line: Line, entries: list[Entry]) -> bool:
    """«одновременно отхожу к борту - 2», just under a numbered list of priced items."""
    if line.after_gap or not current.entries or "?" in line.text or any(one.cost is None for one in entries):
        return False
    verb = "".join(words(_LINKS_ON.sub("", line.text))[:1])
    is_new = not any(likeness(verb, one.text) for one in current.entries)
    is_deed = is_own_deed(verb) and "throw" not in lexicon("deeds").kinds(verb)  # Dice are thrown too.
    return is_deed and is_new and current.entries[-1].cost is not None and "вместо" not in line.text


def _belongs(current: PlanList, line: Line, entries: list[Entry]) -> bool:
    timed = any(entry.timed for entry in entries)
    if current.mark and not line.mark and _lacks_only_its_mark(current, line, entries):
        return True
    if not current.track:
        return line.mark == current.mark and (
            line.mark != "dash" or timed == current.entries[-1].timed or not line.after_gap
        )
    stands_apart = current.entries and not line.mark and (line.after_gap or current.inline or current.mark)
    if stands_apart and (is_loose_remark(line.text) or is_for_next_turn(line.text)):
        return False
    if timed:
        return bool(line.mark) or entries[0].cost is not None or not _STARTS_THE_PLAN.match(entries[0].text)
    if line.mark == "dash":
        said = line.text[-1] in "!?…" or (line.text[-1] == "." and not _looks_planned(entries[0]))
        if not current.entries and not current.inline:
            return not said
        return current.mark == "dash" and not said and (not line.after_gap or _looks_planned(entries[0]))
    if line.mark:
        return True
    if "caption" in lexicon("speech").kinds(fold(line.text)):
        return False
    if current.inline or current.mark or line.text.endswith(":"):
        return False
    if len(current.entries) > 1 and all(entry.timed for entry in current.entries) and not _looks_planned(entries[0]):
        return False
    if not current.entries:
        return len(words(line.text)) <= 3 * _LONGEST_ITEM and not promises(words(line.text))
    short = len(words(line.text)) <= _LONGEST_ITEM and line.text[-1] not in "!?…"
    like_the_rest = (line.text[-1] == ".") == (current.lines[-1].text[-1] == ".")
    return short and like_the_rest and (not line.after_gap or _looks_planned(entries[0]))
