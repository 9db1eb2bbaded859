"""Cuts one line of a legend into entries: the numbers of rolls, and a label."""

import re
from functools import lru_cache
from itertools import dropwhile, islice, pairwise
from typing import NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.labels import read_label
from assistant.patterns import rare
from assistant.text import Span, fold, words

MANDATORY = "mandatory"
_CARDINALS = ("один one", "два две two", "три тройка three", "четыре four", "пять five", "шесть six")
_COUNTS = {word: count for count, forms in enumerate(_CARDINALS, 1) for word in forms.split()}
LAST, REST = -1, -2
# A greater number after a label is its result or its attribute.
_MOST_ROLLS = 10
_HEADING = rare(
    r"(?:(?:броски|кубы|кубики|rolls|dice|по порядку|in order)\b *)+(?:[-–—]|$|(?<=order )(?:are\b)?|(?<=порядку ))",
    re.IGNORECASE,
)
PRICED = re.compile(r"\((?![2-9]\d\))\d[\d.,]*\)|\d *(?:[оО][дД]|очк|AP|ap|point)|(?:цена|стоимость|cost) \d")
# Whatever word stands for "the usual ones".
USUAL_THREE = rare(r"(?i)(?:1 ?[-–—] ?3|1, ?2, ?3|первые (?:три|3))[ :–—-]+(?:\w+ые|как (?:обычно|всегда))(?=[,.;]|$)")
# «(ты сказал, я не ожидал)» is one remark.
_REMARK_GOES_ON = rare(r"[^()\d]*\)")
_DIGITS = re.compile(r"\d+")


class _Piece(NamedTuple):
    kind: str
    span: Span
    numbers: tuple[int, ...] = ()


class Entry(NamedTuple):
    numbers: tuple[int, ...]
    label: str
    span: Span
    # Its label if the ordinal counts deeds and not rolls: «второй выстрел».
    counting: str = ""
    # Its number stands after its label: «реакция - 2».
    ends_numbered: bool = False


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
        return _Piece("numbers", span_of(tokens[0]), (LAST,))

    def rest(self, tokens: list[Token]) -> _Piece:
        return _Piece("numbers", span_of(tokens[0]), (REST,))


@lru_cache(maxsize=1024)
def names_required(label: str) -> bool:
    read = read_label(label)
    return label == MANDATORY or (
        read.firm and bool(read.purpose or len(read.attributes) > 1 or "will" in read.attributes)
    )


def read_sentences(text: str, base: int, before: Entry | None) -> list[tuple[str, list[Entry]]]:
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
    for sentence in filter(None, sentences):
        pieces = _with_ordinals_as_labels(text, sentence)
        kinds = [piece.kind for piece in pieces]
        cut = kinds.index("colon") if "colon" in kinds else _announcing(text, pieces)
        heading = text[pieces[0].span.start : pieces[cut - 1].span.end] if cut else ""
        if "numbers" in kinds[:cut] or names_required(heading):
            heading, cut = "", 0
        entries = _entries(text, [piece for piece in pieces[cut:] if piece.kind != "colon"], base, before)
        before = entries[-1] if entries else None
        found.append((heading, entries))
    return found


def _with_ordinals_as_labels(text: str, pieces: list[_Piece]) -> list[_Piece]:
    """In «7 второй, 8 мастер» the ordinal counts the shots, and is all the label that the seventh roll has."""
    read = list(pieces)
    for place, (number, piece) in enumerate(pairwise(pieces), 1):
        is_lesser = piece.numbers and number.numbers and 0 < piece.numbers[0] < number.numbers[0]
        ends = all(one.kind == "comma" for one in pieces[place + 1 : place + 2])
        if is_lesser and ends and text[number.span.start].isdigit() and ordinal(fold(piece.span.of(text))):
            read[place] = _Piece("word", piece.span)
    return read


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
        if piece.kind == "comma" and _REMARK_GOES_ON.match(text, piece.span.end) and _is_bracketed(text, piece):
            group.append(piece._replace(kind="word"))
        elif piece.kind == "comma" or (is_link and goes_on and read_label(pieces[index + 1].span.of(text)).purpose):
            if has_label:
                groups.append([])
            has_label = False
        elif piece.numbers and has_label and _begins_entry(text, group, pieces[index : index + 3]):
            groups.append([piece])
            has_label = False
        else:
            group.append(piece)
            has_label = has_label or (
                piece.kind == "word" and not is_link and not _only_heads(text, piece, pieces[index:])
            )
    return [group for group in groups if group]


def _only_heads(text: str, piece: _Piece, ahead: list[_Piece]) -> bool:
    """«Кубы», in «Кубы 1, 2, 3 — …»."""
    return bool(ahead[1:] and ahead[1].numbers) and "dice" in lexicon("label").kinds(fold(piece.span.of(text)))


def _is_bracketed(text: str, piece: _Piece) -> bool:
    before = text[: piece.span.start]
    return "(" in before.rpartition(")")[2] and not names_required(before.rpartition("(")[2].rpartition(",")[2])


def _begins_entry(text: str, group: list[_Piece], ahead: list[_Piece]) -> bool:
    """Its label may open with a number: «4 второй выстрел». After a required roll, numbers may be skipped."""
    number, kinds = ahead[0].numbers[0], [piece.kind for piece in ahead[1:]]
    opening = next(
        piece for piece in group if piece.numbers or not _is_filler(piece.span.of(text)) or piece is group[-1]
    )
    if not opening.numbers or not (kinds[:1] == ["word"] or kinds == ["numbers", "word"]):
        return False
    if number in (opening.numbers[-1] + 1, LAST, REST):
        return kinds[0] == "word" or ahead[1].numbers[0] != number or text[ahead[1].span.start].isalpha()
    named = [piece.span.of(text) for piece in group if piece.kind == "word"]
    return opening.numbers[-1] < number < _MOST_ROLLS and names_required(" ".join(named))


def _entries(text: str, pieces: list[_Piece], base: int, before: Entry | None) -> list[Entry]:
    entries: list[Entry] = []
    for group in _groups(text, pieces):
        numbers: list[int] = []
        rest = list(group)
        before = entries[-1] if entries else before
        # After «реакция - 4», the number in «второй выстрел - 5» is the last one.
        counts_on = bool(
            before and before.ends_numbered and rest[1:] and rest[-1].numbers[-1:] == (before.numbers[-1] + 1,)
        )
        if before and (elided := _with_elided_deed(text, group, before, base)):
            entries.append(elided)
            continue
        if ends_numbered := counts_on:
            numbers.append(rest.pop().numbers[-1])
        while rest and not counts_on and (rest[0].numbers or _is_filler(rest[0].span.of(text))):
            if numbers and len(rest) == 1 and rest[0].kind == "word" and ordinal(fold(rest[0].span.of(text))):
                break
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
            follows_alike = entries or (before and before.ends_numbered)
            if follows_alike or names_required(name) or "dice" in lexicon("label").kinds_in(words(name)[-1:]):
                numbers.extend(rest.pop().numbers)
                ends_numbered = True
        whole = Span(group[0].span.start, group[-1].span.end)
        named = text[rest[0].span.start : rest[-1].span.end] if rest else ""
        named += ")" * (named.count("(") > named.count(")") and text.startswith(")", whole.end) and not counts_on)
        if named.isalpha() and numbers and ordinal(fold(named)):
            deeds = (word for one in reversed(entries) for word in words(one.label) if lexicon("deeds").kinds(word))
            named = " ".join([named, *islice(deeds, 1)])
        if label := named.rstrip(" (") if counts_on else _label(whole.of(text), named):
            counting = whole.of(text) if _may_count_deeds(whole.of(text), numbers, label) else ""
            span = Span(base + whole.start, base + whole.end)
            entries.append(Entry(tuple(numbers), label, span, counting, ends_numbered))
    return entries


def _with_elided_deed(text: str, group: list[_Piece], before: Entry, base: int) -> Entry | None:
    """After «4 — первый выстрел», «5 — второй» is the second shot."""
    *ahead, last = group
    numbered = [piece for piece in ahead if piece.span.of(text) != "и"]
    first, _, deed = before.label.partition(" ")
    which = last.span.of(text)
    if not (numbered and deed and ordinal(fold(first)) and which.isalpha() and ordinal(fold(which))):
        return None
    numbers = tuple(number for piece in numbered for number in piece.numbers)
    span = Span(base + group[0].span.start, base + last.span.end)
    return Entry(numbers, f"{which} {deed}", span) if all(piece.numbers for piece in numbered) else None


def _may_count_deeds(entry: str, numbers: list[int], label: str) -> bool:
    """An ordinal just before a label that is no required roll's."""
    one_word_more = len(numbers) == 1 and entry.count(" ") == label.count(" ") + 1
    return one_word_more and ordinal(fold(entry.removesuffix(f" {label}"))) == numbers[0] and not names_required(label)


def _plain_entries(text: str, start: int) -> list[Entry]:
    entries = []
    for entry in text.split(", "):
        named = " ".join(dropwhile(_is_filler, entry[len("1 - ") :].split(" ")))
        if label := _label(entry, named):
            entries.append(Entry((int(entry[0]),), label, Span(start, start + len(entry))))
        start += len(entry) + len(", ")
    return entries


@lru_cache(maxsize=1024)
def _label(entry: str, named: str) -> str:
    """`named` is the entry without its numbers. A priced entry is kept whole, to show that it may be a plan's."""
    if ("mandatory" in lexicon("label").kinds_in(words(entry)) or _is_usual_three(entry)) and len(words(named)) < 4:
        named = named if read_label(named).purpose else MANDATORY
    return entry + ")" if named and PRICED.search(entry + ")") and not names_required(named) else named


def _is_usual_three(entry: str) -> bool:
    return entry.endswith("ые") and bool(USUAL_THREE.match(entry))


def _is_filler(word: str) -> bool:
    return "filler" in lexicon("label").kinds(fold(word))
