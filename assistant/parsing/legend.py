"""Reads a legend: the lines in which a player says which roll is for what."""

import re
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.labels import read_label
from assistant.parsing.legend_entries import (
    LAST,
    MANDATORY,
    PRICED,
    REST,
    USUAL_THREE,
    Entry,
    names_required,
    read_sentences,
)
from assistant.parsing.wordforms import is_first_person
from assistant.patterns import rare
from assistant.text import Span, words

_LONGEST_LINE = 600
_LISTED = re.compile(r"\d{1,2}[.)]|[-•#№]")
_TIMED = re.compile(r"0|\d+(?:-\d+)?[.,]5(?!\d)")
# Each looks back for the start of its word: a search that begins with a letter is much quicker.
_SIGN = re.compile(
    r"скор(?<!\w....)(?!о\b|ее)|реак(?<!\w....)|хлад(?<!\w....)|обяз(?<!\w....)ат|брос(?<!\w....)о?к|куб(?<!\w...)"
    r"|speed|react|compos|rolls|лов(?<!\w...)\w*\.? ?\+"
)
_NUMBERS = rare(r"[\d:;/|→+-]|[.!?] |перв|втор|трет|четв|пят|шест|последн|остальн|дал[ье]|порядк|[a-z]| и ")
_LABEL_THEN_MORE = rare(r"\d ?[-–—:] ?[^\W\d][^\d.()]{0,40}\. ")
_IS_FOR = rare(
    r"(?i)(?!это за )(?:(?:это|бросок|куб(?:ик)?|докидываю) (?:[-–—] )?){1,2}(?:на|за|для) (\w+(?: \w+){0,3})\.?"
)
_SENTENCE_BREAK = rare(r"[.!;\n]")
_SUPPOSES = ("если", "когда", "пока", "как", "if", "when")
# «5 и 6 выстрелы» leaves no number to the label that follows.
_OF_SEVERAL = rare(r"(?i)\b(?:выстрел|удар|атак|броск)(?:ы|и|ов)\b|\b(?:об[ае]|два|две|shots|attacks)\b")
_LISTS = re.compile("[0-9:]")


class Legend(NamedTuple):
    """Labels by the number of the roll. `MANDATORY` stands for "the required ones, in their order"."""

    labels: dict[int, str]
    spans: tuple[Span, ...]


def _candidates(plain: str, story: list[Span], apart: list[Span], roll_count: int, needed: bool) -> list[Span | None]:
    """The lines worth parsing, with None after each run of them. Outside the story, any unpriced line may be one."""
    found: list[Span | None] = []
    follows = timed = listed = False
    for line in story:
        text = plain[line.start : line.end]
        # «4-5 выстрел» under «2,5-4 прицелиться» goes on with a plan.
        timed = text[0].isdigit() and (timed or bool(_TIMED.match(text)))
        # So does «4. пригнуться - 1» under «3. выстрел — 1 од».
        goes_on, listed = listed, text[0].isdigit() and bool(_LISTED.match(text) and (listed or PRICED.search(text)))
        timed = timed or (goes_on and listed)
        if len(text) >= 200 or text[-1] in "!?":
            fits = False
        elif (follows and len(text) < 40) or (needed and text[0].isdigit()):
            fits = not (timed or PRICED.search(text)) or _is_signed(text)
        else:
            fits = (
                len(text) < 30 or (text.count(",") > 1 and "." not in text[:-1]) or bool(_LISTS.search(text))
            ) and _is_signed(text)
        fits = fits and not _is_item(text)
        if fits or follows:
            found.append(line if fits else None)
        follows = fits
    texts = [line.of(plain) for line in apart]
    signed = [(_is_signed(text) or _opens_with_labels(text, roll_count)) and not _is_item(text) for text in texts]
    if needed or any(signed):
        above = ""
        for line, sign in zip(apart, signed, strict=True):
            text = line.of(plain)
            fits = sign or not _is_something_else(text) or _counts_on(above, text, roll_count)
            found.append(line if fits else None)
            above = text if fits else ""
    return found


def _opens_with_labels(text: str, roll_count: int) -> bool:
    """«1-3 стандартные, 4 - ловкость рук. Прячу нож (1)»: a price further on doesn't make a plan of the numbers."""
    if text[0] in "1пП" and USUAL_THREE.match(text):
        return True
    found = _LABEL_THEN_MORE.match(text) if text[0] in "456789" else None
    return bool(found and int(text[0]) <= roll_count and not any(map(is_first_person, words(found[0]))))


def _counts_on(above: str, text: str, roll_count: int) -> bool:
    """«выстрел (4)» under «хладнокровие (3)» is no priced item."""
    number = above[-2:-1] if above.endswith(")") else ""
    return number.isdecimal() and 3 <= int(number) < roll_count and text.endswith(f"({int(number) + 1})")


def _is_something_else(text: str) -> bool:
    """Of a line with no sign of a legend: a priced item, a plan's heading, or long phrases that number nothing."""
    if PRICED.search(text) or text in ("Действия:", "Перемещения:"):
        return True
    return min(part.count(" ") for part in text.split(", ")) > 2 and not _NUMBERS.search(text.lower())


def _is_item(text: str) -> bool:
    """«2. Выстрел — 1 ОД (бросок 4)» belongs to the plan."""
    return bool(_LISTED.match(text) and PRICED.search(text) and not names_required(text.split(",")[0]))


def _is_signed(text: str) -> bool:
    return bool(_SIGN.search(text.lower()))


def read_legend(plain: str, story: list[Span], apart: list[Span], roll_count: int, needed: bool) -> Legend:
    """A run of entries is a legend if it names a required roll, follows a word for dice, or begins past the third.

    `apart` are the lines of the comment and the master message. `needed` says that some roll has no label.
    """
    labels: dict[int, str] = {}
    spans: list[Span] = []
    run: list[Entry] = []
    announced = False
    above = above_run = ""

    def close() -> None:
        del run[_legend_length(run, plain, roll_count) :]
        if run and _is_legend(run, announced, roll_count, may_be_plan=above_run[:1].isdigit()):
            _assign(run, labels, roll_count)
            spans.extend(entry.span for entry in run)
        run.clear()

    for line in _candidates(plain, story, apart, roll_count, needed):
        if line is None or line.end - line.start > _LONGEST_LINE:
            close()
            announced = False
            continue
        text = line.of(plain)
        sentences = read_sentences(text, line.start, run[-1] if run else None)
        for heading, entries in sentences:
            if any(entry.counting for entry in entries):
                entries = _recounted([] if heading else run, entries, roll_count)
            if heading or not entries or (run and not _continues(run[-1], entries[0], announced)):
                close()
                announced = bool(lexicon("label").kinds_in(words(heading)) & {"dice", "in_order"})
            above_run = above_run if run else above
            run.extend(entries)
        above = text
    close()
    if needed and roll_count == 1 and not labels:
        return _of_the_only_roll(plain, [*apart, *story])
    return Legend(labels, tuple(spans))


def _of_the_only_roll(plain: str, lines: list[Span]) -> Legend:
    """«это на стилет» needs no number."""
    told = ((line, found[1]) for line in lines if (found := _IS_FOR.fullmatch(plain, *line)))
    return next((Legend({1: label}, (line,)) for line, label in told), Legend({}, ()))


def _recounted(run: list[Entry], entries: list[Entry], roll_count: int) -> list[Entry]:
    """«второй выстрел» names the next roll where the second one has a label already."""
    read = list(run)
    for entry in entries:
        taken: dict[int, str] = {}
        if entry.counting:
            _assign(read, taken, roll_count)
        if taken and entry.numbers[0] in taken:
            entry = Entry((max(taken) + 1,) if read[-1].numbers else (), entry.counting, entry.span)
        read.append(entry)
    return read[len(run) :]


def _continues(before: Entry, after: Entry, announced: bool) -> bool:
    if before.numbers and after.numbers:
        return after.numbers[0] != 1 or (before.numbers[0] < 4 and names_required(before.label))
    if before.numbers or after.numbers:
        return names_required(before.label) and (bool(after.numbers) or names_required(after.label))
    if names_required(after.label):
        return announced or names_required(before.label)
    return (
        (announced or names_required(before.label)) and len(words(after.label)) <= 3 and not PRICED.search(after.label)
    )


def _legend_length(run: list[Entry], plain: str, roll_count: int) -> int:
    """«…, выстрел. На самом деле достаю нож (2)»: a deed with a price, or with no roll left, is no label."""
    for place, entry in enumerate(run):
        if place and not entry.numbers and _opens_a_remark(run[:place], entry, plain, roll_count):
            return place
        if place and (not entry.numbers or entry.ends_numbered) and any(map(is_first_person, words(entry.label))):
            labelled: dict[int, str] = {}
            _assign(run[:place], labelled, roll_count)
            priced = PRICED.search(plain, entry.span.start, entry.span.end + 1)
            if entry.numbers[0] in labelled if entry.numbers else (priced or 0 < roll_count <= len(labelled)):
                return place
    return len(run)


def _opens_a_remark(before: list[Entry], entry: Entry, plain: str, roll_count: int) -> bool:
    """«…, выстрел. Добью его, пока никто не видит»: a new sentence that supposes something, or has no roll left."""
    between = plain[before[-1].span.end - 1 : entry.span.start]
    if not _SENTENCE_BREAK.search(between) or names_required(entry.label) or len(words(entry.label)) < 2:
        return False
    labelled: dict[int, str] = {}
    _assign(before, labelled, roll_count)
    stands_out = (
        "." in between
        or "\n\n" in between
        or plain[entry.span.start].isupper() > plain[before[-1].span.start].isupper()
    )
    return words(entry.label)[0] in _SUPPOSES or (stands_out and 0 < roll_count <= len(labelled))


def _is_legend(run: list[Entry], announced: bool, roll_count: int, may_be_plan: bool) -> bool:
    required = sum(3 if entry.label == MANDATORY else names_required(entry.label) for entry in run)
    numbered = [entry for entry in run if entry.numbers]
    if numbered and numbered[0].numbers[0] > max(roll_count, 3):
        return False  # «99 на хладнокровие» tells a result.
    if numbered and not any(PRICED.search(entry.label) for entry in run):
        past_third = numbered[0].numbers[0] > 3 and numbered[0] is run[0]
        return bool(required or announced or (past_third and not may_be_plan))
    return required >= (1 if announced else 2) and (announced or not PRICED.search(run[0].label))


def _assign(run: list[Entry], labels: dict[int, str], roll_count: int) -> None:
    """Entries without numbers take the next ones: those left over from a range, then those that follow."""
    following = 1
    open_range: list[int] = []
    for numbers, label, *_ in run:
        if numbers == (LAST,):
            numbers = (roll_count,)
        elif numbers == (REST,):
            numbers = tuple(range(following, roll_count + 1))
        elif not numbers and open_range:
            labels[open_range.pop(0)] = label
            continue
        elif not numbers and (following in labels or (run[0].numbers and run[0].label != MANDATORY)):
            continue  # A remark after a numbered entry.
        elif not numbers:
            numbers = tuple(range(following, following + (3 if label == MANDATORY else 1)))
        numbers = tuple(filter(None, numbers))
        open_range = [] if label == MANDATORY or _OF_SEVERAL.search(label) else list(numbers[1:])
        # One required roll can't be meant by several numbers: «1-3: скорость, реакция, хладнокровие».
        several = label == MANDATORY or not names_required(label) or read_label(label).purpose == "mastery"
        labels.update(dict.fromkeys(numbers if several else numbers[:1], label))
        following = max((following, *(number + 1 for number in numbers)))
