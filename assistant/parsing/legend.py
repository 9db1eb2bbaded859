"""Reads a legend: the lines in which a player says which roll is for what."""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.labels import read_label
from assistant.patterns import rare
from assistant.text import Span, fold, words

MANDATORY = "mandatory"

_CARDINALS = ("один one", "два две two", "три three", "четыре four", "пять five", "шесть six")
_COUNTS = {word: count for count, forms in enumerate(_CARDINALS, 1) for word in forms.split()}
_LAST, _REST = -1, -2
_LONGEST_LINE = 600
# A greater number after a label is its result or its attribute.
_MOST_ROLLS = 10
_HEADING = rare(
    r"(?:(?:броски|кубы|кубики|rolls|dice|по порядку|in order)\b *)+(?:[-–—]|$|(?<=order )(?:are\b)?|(?<=порядку ))",
    re.IGNORECASE,
)
_LISTED = re.compile(r"\d{1,2}[.)]|[-•#№]")
_PRICED = re.compile(r"\(\d[\d.,]*\)|\d *(?:[оО][дД]|очк|AP|ap|point)|(?:цена|стоимость|cost) \d")
_TIMED = re.compile(r"0|\d+(?:-\d+)?[.,]5(?!\d)")
# Each looks back for the start of its word: a search that begins with a letter is much quicker.
_SIGN = re.compile(
    r"скор(?<!\w....)(?!о\b|ее)|реак(?<!\w....)|хлад(?<!\w....)|обяз(?<!\w....)ат|брос(?<!\w....)о?к|куб(?<!\w...)"
    r"|speed|react|compos|rolls|лов(?<!\w...)\w*\.? ?\+"
)
_NUMBERS = rare(r"[\d:;/|→+-]|[.!?] |перв|втор|трет|четв|пят|шест|последн|остальн|дал[ье]|порядк|[a-z]| и ")
_DIGITS = re.compile(r"\d+")
_LISTS = re.compile("[0-9:]")


class Legend(NamedTuple):
    """Labels by the number of the roll. `MANDATORY` stands for "the required ones, in their order"."""

    labels: dict[int, str]
    spans: tuple[Span, ...]


class _Piece(NamedTuple):
    kind: str
    span: Span
    numbers: tuple[int, ...] = ()


class _Entry(NamedTuple):
    numbers: tuple[int, ...]
    label: str
    span: Span
    # Its label if the ordinal counts deeds and not rolls: «второй выстрел».
    counting: str = ""


def _number(token: str) -> int:
    if digits := _DIGITS.search(token):
        return int(digits[0])
    return _COUNTS.get(fold(token)) or ordinal(fold(token))


class _Builder(Transformer[Token, list[_Piece]]):
    def start(self, children: list[_Piece | list[_Piece] | Token]) -> list[_Piece]:
        parts = (part for one in children for part in (one if isinstance(one, list) else [one]))
        return [_Piece(one.type.lower(), span_of(one)) if isinstance(one, Token) else one for one in parts]

    def plain(self, tokens: list[Token]) -> list[_Piece]:
        return [_Piece("plain", span_of(tokens[0]))]

    def one(self, tokens: list[Token]) -> _Piece:
        return _Piece("numbers", span_of(tokens[0]), (_number(tokens[0]),))

    def several(self, tokens: list[Token]) -> list[_Piece]:
        """«4 - 2-й выстрел» is no range."""
        numbers = tuple(range(_number(tokens[0]), _number(tokens[1]) + 1))
        return [_Piece("numbers", span_of(*tokens), numbers)] if numbers else [self.one([one]) for one in tokens]

    def leading(self, tokens: list[Token]) -> _Piece:
        count = max(int(word) if word.isdecimal() else _COUNTS.get(word, 0) for word in words(tokens[0]))
        return _Piece("numbers", span_of(tokens[0]), tuple(range(1, count + 1)))

    def last(self, tokens: list[Token]) -> _Piece:
        return _Piece("numbers", span_of(tokens[0]), (_LAST,))

    def rest(self, tokens: list[Token]) -> _Piece:
        return _Piece("numbers", span_of(tokens[0]), (_REST,))


def _candidates(plain: str, story: list[Span], apart: list[Span], needed: bool) -> list[Span | None]:
    """The lines worth parsing, with None after each run of them. Outside the story, any unpriced line may be one."""
    found: list[Span | None] = []
    follows = timed = listed = False
    for line in story:
        text = plain[line.start : line.end]
        # «4-5 выстрел» under «2,5-4 прицелиться» goes on with a plan.
        timed = text[0].isdigit() and (timed or bool(_TIMED.match(text)))
        # So does «4. пригнуться - 1» under «3. выстрел — 1 од».
        goes_on, listed = listed, text[0].isdigit() and bool(_LISTED.match(text) and (listed or _PRICED.search(text)))
        timed = timed or (goes_on and listed)
        if len(text) >= 200 or text[-1] in "!?":
            fits = False
        elif (follows and len(text) < 40) or (needed and text[0].isdigit()):
            fits = not (timed or _PRICED.search(text)) or _is_signed(text)
        else:
            fits = (
                len(text) < 30 or (text.count(",") > 1 and "." not in text[:-1]) or bool(_LISTS.search(text))
            ) and _is_signed(text)
        fits = fits and not _is_item(text)
        if fits or follows:
            found.append(line if fits else None)
        follows = fits
    signed = [_is_signed(line.of(plain)) and not _is_item(line.of(plain)) for line in apart]
    if needed or any(signed):
        found.extend(
            line if sign or not _is_something_else(line.of(plain)) else None
            for line, sign in zip(apart, signed, strict=True)
        )
    return found


def _is_something_else(text: str) -> bool:
    """Of a line with no sign of a legend: a priced item, a plan's heading, or long phrases that number nothing."""
    if _PRICED.search(text) or text in ("Действия:", "Перемещения:"):
        return True
    return min(part.count(" ") for part in text.split(", ")) > 2 and not _NUMBERS.search(text.lower())


def _is_item(text: str) -> bool:
    """«2. Выстрел — 1 ОД (бросок 4)» belongs to the plan."""
    return bool(_LISTED.match(text) and _PRICED.search(text) and not _names_required(text.split(",")[0]))


def _is_signed(text: str) -> bool:
    return bool(_SIGN.search(text.lower()))


def read_legend(plain: str, story: list[Span], apart: list[Span], roll_count: int, needed: bool) -> Legend:
    """A run of entries is a legend if it names a required roll, follows a word for dice, or begins past the third.

    `apart` are the lines of the comment and the master message. `needed` says that some roll has no label.
    """
    labels: dict[int, str] = {}
    spans: list[Span] = []
    run: list[_Entry] = []
    announced = False
    above = above_run = ""

    def close() -> None:
        if run and _is_legend(run, announced, roll_count, may_be_plan=above_run[:1].isdigit()):
            _assign(run, labels, roll_count)
            spans.extend(entry.span for entry in run)
        run.clear()

    for line in _candidates(plain, story, apart, needed):
        if line is None or line.end - line.start > _LONGEST_LINE:
            close()
            announced = False
            continue
        text = line.of(plain)
        sentences = _sentences(text, line.start)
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
    return Legend(labels, tuple(spans))


def _recounted(run: list[_Entry], entries: list[_Entry], roll_count: int) -> list[_Entry]:
    """«второй выстрел» names the next roll where the second one has a label already."""
    read = list(run)
    for entry in entries:
        taken: dict[int, str] = {}
        if entry.counting:
            _assign(read, taken, roll_count)
        if taken and entry.numbers[0] in taken:
            entry = _Entry((max(taken) + 1,) if read[-1].numbers else (), entry.counting, entry.span)
        read.append(entry)
    return read[len(run) :]


def _continues(before: _Entry, after: _Entry, announced: bool) -> bool:
    if before.numbers and after.numbers:
        return after.numbers[0] != 1 or (before.numbers[0] < 4 and _names_required(before.label))
    if before.numbers or after.numbers:
        return _names_required(before.label) and (bool(after.numbers) or _names_required(after.label))
    if _names_required(after.label):
        return announced or _names_required(before.label)
    return (
        (announced or _names_required(before.label))
        and len(words(after.label)) <= 3
        and not _PRICED.search(after.label)
    )


@lru_cache(maxsize=1024)
def _names_required(label: str) -> bool:
    read = read_label(label)
    return label == MANDATORY or (
        read.firm and bool(read.purpose or len(read.attributes) > 1 or "will" in read.attributes)
    )


def _is_legend(run: list[_Entry], announced: bool, roll_count: int, may_be_plan: bool) -> bool:
    required = sum(3 if entry.label == MANDATORY else _names_required(entry.label) for entry in run)
    numbered = [entry for entry in run if entry.numbers]
    if numbered and numbered[0].numbers[0] > max(roll_count, 3):
        return False  # «99 на хладнокровие» tells a result.
    if numbered and not any(_PRICED.search(entry.label) for entry in run):
        past_third = numbered[0].numbers[0] > 3 and numbered[0] is run[0]
        return bool(required or announced or (past_third and not may_be_plan))
    return required >= (1 if announced else 2) and (announced or not _PRICED.search(run[0].label))


def _sentences(text: str, base: int) -> list[tuple[str, list[_Entry]]]:
    """Each sentence of a line as its heading, if it has one, and its entries."""
    sentences: list[list[_Piece]] = [[]]
    for piece in parser("legend", _Builder)(text):
        if piece.kind == "plain":
            return [("", _plain_entries(text.rstrip("."), base))]
        if piece.kind == "stop":
            sentences.append([])
        else:
            sentences[-1].append(piece)
    found = []
    for pieces in filter(None, sentences):
        kinds = [piece.kind for piece in pieces]
        cut = kinds.index("colon") if "colon" in kinds else _announcing(text, pieces)
        heading = text[pieces[0].span.start : pieces[cut - 1].span.end] if cut else ""
        if "numbers" in kinds[:cut] or _names_required(heading):
            heading, cut = "", 0
        found.append((heading, _entries(text, [piece for piece in pieces[cut:] if piece.kind != "colon"], base)))
    return found


def _announcing(text: str, pieces: list[_Piece]) -> int:
    """How many pieces make a heading that has no colon: «Броски по порядку — …»."""
    found = _HEADING.match(text, pieces[0].span.start)
    if found:
        return sum(piece.span.end <= found.end() for piece in pieces if piece.kind == "word")
    # "The dice are, in order, Speed, …": all before the first required roll, if it speaks of dice or order.
    for place, piece in enumerate(pieces[:8]):
        if piece.numbers:
            break
        if place and piece.kind == "word" and read_label(piece.span.of(text)).purpose:
            kinds = lexicon("label").kinds_in(words(text[pieces[0].span.start : piece.span.start]))
            return place if kinds & {"dice", "in_order"} and "mandatory" not in kinds else 0
    return 0


def _groups(text: str, pieces: list[_Piece]) -> list[list[_Piece]]:
    """Cuts at commas, and before a number that begins the next entry: «1 скорость 2 реакция»."""
    groups: list[list[_Piece]] = [[]]
    has_label = False
    for index, piece in enumerate(pieces):
        group = groups[-1]
        goes_on = index + 1 < len(pieces) and pieces[index + 1].kind == "word"
        is_link = piece.span.of(text) in ("и", "and")
        if piece.kind == "comma" or (is_link and goes_on and read_label(pieces[index + 1].span.of(text)).purpose):
            if has_label:
                groups.append([])
            has_label = False
        elif piece.numbers and has_label and _begins_entry(text, group, pieces[index : index + 3]):
            groups.append([piece])
            has_label = False
        else:
            group.append(piece)
            has_label = has_label or (piece.kind == "word" and not is_link)
    return [group for group in groups if group]


def _begins_entry(text: str, group: list[_Piece], ahead: list[_Piece]) -> bool:
    """Its label may open with a number: «4 второй выстрел». After a required roll, numbers may be skipped."""
    number, kinds = ahead[0].numbers[0], [piece.kind for piece in ahead[1:]]
    if not group[0].numbers or not (kinds[:1] == ["word"] or kinds == ["numbers", "word"]):
        return False
    if number in (group[0].numbers[-1] + 1, _LAST, _REST):
        return kinds[0] == "word" or ahead[1].numbers[0] != number or text[ahead[1].span.start].isalpha()
    named = [piece.span.of(text) for piece in group if piece.kind == "word"]
    return group[0].numbers[-1] < number < _MOST_ROLLS and _names_required(" ".join(named))


def _entries(text: str, pieces: list[_Piece], base: int) -> list[_Entry]:
    entries: list[_Entry] = []
    for group in _groups(text, pieces):
        numbers: list[int] = []
        rest = list(group)
        while rest and (rest[0].numbers or _is_filler(rest[0].span.of(text))):
            # «4 - второй выстрел», «4 - 2-й выстрел»: an ordinal or a lesser number belongs to the label.
            counts = numbers and rest[0].numbers and len(rest) > 1
            if counts and (text[rest[0].span.start].isalpha() or rest[0].numbers[0] < numbers[-1]):
                joined = text[: rest[0].span.start].rstrip().endswith((" и", " and", ","))
                if not joined:
                    break
            numbers.extend(rest.pop(0).numbers)
        trailing = not numbers and len(rest) > 1 and rest[-1].numbers and not text[rest[-1].span.start].isalpha()
        if trailing and not (entries and not entries[-1].numbers):
            name = text[rest[0].span.start : rest[-2].span.end]
            if entries or _names_required(name) or "dice" in lexicon("label").kinds_in(words(name)[-1:]):
                numbers.extend(rest.pop().numbers)
        whole = Span(group[0].span.start, group[-1].span.end)
        if label := _label(whole.of(text), text[rest[0].span.start : rest[-1].span.end] if rest else ""):
            counting = whole.of(text) if _may_count_deeds(whole.of(text), numbers, label) else ""
            entries.append(_Entry(tuple(numbers), label, Span(base + whole.start, base + whole.end), counting))
    return entries


def _may_count_deeds(entry: str, numbers: list[int], label: str) -> bool:
    """An ordinal just before a label that is no required roll's."""
    one_word_more = len(numbers) == 1 and entry.count(" ") == label.count(" ") + 1
    return one_word_more and ordinal(fold(entry.removesuffix(f" {label}"))) == numbers[0] and not _names_required(label)


def _plain_entries(text: str, start: int) -> list[_Entry]:
    entries = []
    for entry in text.split(", "):
        named = " ".join(dropwhile(_is_filler, entry[len("1 - ") :].split(" ")))
        if label := _label(entry, named):
            entries.append(_Entry((int(entry[0]),), label, Span(start, start + len(entry))))
        start += len(entry) + len(", ")
    return entries


@lru_cache(maxsize=1024)
def _label(entry: str, named: str) -> str:
    """`named` is the entry without its numbers. A priced entry is kept whole, to show that it may be a plan's."""
    if "mandatory" in lexicon("label").kinds_in(words(entry)) and len(words(named)) < 4:
        named = named if read_label(named).purpose else MANDATORY
    return entry + ")" if named and _PRICED.search(entry + ")") and not _names_required(named) else named


def _is_filler(word: str) -> bool:
    return "filler" in lexicon("label").kinds(fold(word))


def _assign(run: list[_Entry], labels: dict[int, str], roll_count: int) -> None:
    """Entries without numbers take the next ones: those left over from a range, then those that follow."""
    following = 1
    open_range: list[int] = []
    for numbers, label, *_ in run:
        if numbers == (_LAST,):
            numbers = (roll_count,)
        elif numbers == (_REST,):
            numbers = tuple(range(following, roll_count + 1))
        elif not numbers and open_range:
            labels[open_range.pop(0)] = label
            continue
        elif not numbers and (following in labels or (run[0].numbers and run[0].label != MANDATORY)):
            continue  # A remark after a numbered entry.
        elif not numbers:
            numbers = tuple(range(following, following + (3 if label == MANDATORY else 1)))
        numbers = tuple(filter(None, numbers))
        open_range = [] if label == MANDATORY else list(numbers[1:])
        # One required roll can't be meant by several numbers: «1-3: скорость, реакция, хладнокровие».
        several = label == MANDATORY or not _names_required(label) or read_label(label).purpose == "mastery"
        labels.update(dict.fromkeys(numbers if several else numbers[:1], label))
        following = max((following, *(number + 1 for number in numbers)))
