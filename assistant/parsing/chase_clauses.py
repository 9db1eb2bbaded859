"""Cuts a chase post into sentences and clauses, without what is said aloud."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lark import Token, Transformer

from assistant.parsing.cards import chase_words
from assistant.parsing.chase_names import Names, owners
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.markup import Spans
from assistant.parsing.post import ReadPost
from assistant.parsing.wordforms import is_second_person
from assistant.patterns import rare
from assistant.text import LATIN_TWINS, WORD, Span, fold

# No order is this long, and the work for each word grows with its sentence.
_LONGEST_SENTENCE = 120
_LONGEST_PHRASE = 4
_QUESTION = re.compile(r"[^\w.!;…]*\?")
_QUOTATION = re.compile(r'«[^«» ]*+ [^«»]*+»|“[^“” ]*+ [^“”]*+”|(?<!\S)"[^" ]++ [^"]*+"')
# «- стреляю в Бена» is an item of a list, though a remark may open with a hyphen too.
_BULLET = re.compile(r"[-–—] *[a-zа-яё][^!?]*$")
_ENDS_A_REMARK = re.compile(r"\w[.!?…]+ *$")
# A call, or the author's words that close a remark.
_STILL_SPOKEN = re.compile(r"[!?]|[,.…] ?[-–—]")
# «Отрываемся», «нагоняют», «догоню» are said to someone.
_CALLS = ("ем", "им", "емся", "имся", "ют", "ются", "ню", "вусь")
_RIDES = r"(?:жм[уе]т?|гон(?:ю|ит)|скач(?:у|ет)|нес(?:усь|ется)|мч(?:усь|ится)|бе(?:гу|жит))"
PURSUES = rare(
    rf"\bне отста(?:ю|ет)\b|\b(?:гонюсь|гонится|преследую)\b|\b{_RIDES} (?:\w+ )?(?:следом|за н(?:ими?|ей))\b"
    r"|^(?:вперед )?(?:за н(?:ими?|ей)|вдогонку|в погоню)$|\b(?:пытаюсь|стараюсь) не отста(?:ва)?ть"
)


class Word(NamedTuple):
    """`span` counts in the post as it was given."""

    text: str
    folded: str
    span: Span
    # «Ли» and «Таран» are then no words of the language.
    is_name: bool = False

    @property
    def may_be_verb(self) -> bool:
        """«в маршала» ends as a past tense does."""
        return self.text.islower() and not self.is_name

    def has(self, *shades: str) -> bool:
        return not self.is_name and not chase_words("shades").kinds(self.folded).isdisjoint(shades)


class Clause(NamedTuple):
    """`heading` is the kind of order that it may open, and `title` the words that say so.

    A heading that isn't `firm` may be prose as well: «Выстрел — и стекло вдребезги».
    """

    words: tuple[Word, ...]
    heading: str | None = None
    title: tuple[Word, ...] = ()
    firm: bool = False


class Sentence(NamedTuple):
    clauses: tuple[Clause, ...]
    is_question: bool = False
    # It was taken for speech, but stands like an item of a list: «- Стреляю в Бена».
    maybe_spoken: bool = False

    @property
    def words(self) -> list[Word]:
        return [word for clause in self.clauses for word in clause.words]


class Verb(NamedTuple):
    """A word or a phrase that may give an order, and where it stands among the words of its clause."""

    kind: str
    start: int
    end: int


_Parsed = tuple[Token | None, list[Token]]


class _Builder(Transformer[Token, list[list[_Parsed]]]):
    def start(self, sentences: list[list[_Parsed]]) -> list[list[_Parsed]]:
        return sentences

    def sentence(self, clauses: list[_Parsed]) -> list[_Parsed]:
        return clauses

    def clause(self, tokens: list[Token]) -> _Parsed:
        return tokens[0], tokens[1:]


def kinds(words: Sequence[Word], section: str = "shades") -> set[str]:
    return chase_words(section).kinds_in(["…" if word.is_name else word.folded for word in words])


def span_over(words: Sequence[Word]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def verbs(words: Sequence[Word]) -> Iterator[Verb]:
    """The longest phrase wins: «наношу удар» is one verb."""
    split = kinds(words, "split_objects")
    place = 0 if split or kinds(words, "orders") else len(words)
    while place < len(words):
        halves = split & chase_words("split_verbs").kinds(words[place].folded)
        verb = Verb(min(halves), place, place + 1) if halves else None
        for end in range(place + 1, min(place + _LONGEST_PHRASE, len(words)) + 1):
            found = kinds(words[place:end], "orders") - kinds(words[place + 1 : end], "orders")
            if fresh := found - kinds(words[place : end - 1], "orders"):
                verb = Verb(min(fresh), place, end)
        if verb:
            yield verb
        place = verb.end if verb else place + 1


def sentences(read: ReadPost) -> Iterator[Sentence]:
    """The sentences of the text, the comment and the master message. Speech and thoughts give no order."""
    body, _, comment, master = read.layout.parts
    remarks = [remark.span for remark in read.speech.remarks if remark.counted]
    spoken = Spans(remarks)
    for line in (line for part in (body, comment, master) for line in read.plain_lines(part)):
        text = line.of(read.markup.plain)
        quoted = Spans(read.markup.given(_shifted(found.span(), line)) for found in _QUOTATION.finditer(text))
        listed = text[0] == "-" and not re.search(r"[!?]|.[-–—] ", text) and spoken.touch(read.markup.given(line))
        silent = (quoted,) if listed or _BULLET.match(text) else (quoted, spoken)
        maybe_spoken = listed and not _BULLET.match(text)
        for parsed in parser("chase", _Builder)(text):
            clauses = [clause for one in parsed for clause in _clauses(read, line, *one)]
            tokens = [token for _, own in parsed for token in own]
            if tokens and text[0] in "-–—" and _tells_on(text, span_of(tokens[0]).start, clauses):
                silent, maybe_spoken = (quoted,), False
            asks = bool(tokens and _QUESTION.match(text, span_of(tokens[-1]).end))
            yield from (Sentence(own, asks, maybe_spoken) for own in _bounded(_unspoken(clauses, silent)) if own)


def _tells_on(line: str, start: int, clauses: Sequence[Clause]) -> bool:
    """«— Попался! Догоняю Болта и бью»: the story follows a remark with no dash, and gives an order."""
    if not _ENDS_A_REMARK.search(line, 0, start) or _STILL_SPOKEN.search(line, start):
        return False
    words = [word for clause in clauses for word in clause.words]
    if any(word.has("hearer") or (word.may_be_verb and is_second_person(word.folded)) for word in words):
        return False
    for clause in (one.words for one in clauses):
        if (
            len(clause) > 1
            and clause[0].folded not in ("за", "в")
            and PURSUES.search(" ".join(one.folded for one in clause))
        ):
            return True
        for verb in (one for one in verbs(clause) if not clause[one.start].folded.endswith(_CALLS)):
            at_a_name = verb.kind != "noun" and any(word.text.istitle() for word in clause[verb.end :][:4])
            if at_a_name or verb.kind in ("away", "close", "hold"):
                return True
    return any(at.has("at") and name.text.istitle() for at, name in pairwise(words))


def with_names(sentence: Sentence, names: Names) -> Sentence:
    """A capital marks a runner's name, but at the start of a clause an order has one too."""

    def marked(words: tuple[Word, ...]) -> Iterator[Word]:
        for place, word in enumerate(words):
            is_written_so = word.text[0].isupper() or (place > 0 and words[place - 1].has("at"))
            is_name = is_written_so and (place > 0 or not kinds([word], "orders")) and owners(word.folded, names)
            yield word._replace(is_name=True) if is_name else word

    return sentence._replace(clauses=tuple(one._replace(words=tuple(marked(one.words))) for one in sentence.clauses))


def _shifted(span: tuple[int, int], line: Span) -> Span:
    return Span(line.start + span[0], line.start + span[1])


def _unspoken(clauses: list[Clause], silent: tuple[Spans, ...]) -> list[Clause]:
    """After a firm heading even words in quotation marks are the order."""
    kept, headed = [], False
    for clause in clauses:
        headed = headed or clause.firm
        title, words = (
            tuple(word for word in own if headed or not any(spans.touch(word.span) for spans in silent))
            for own in (clause.title, clause.words)
        )
        if title or words:
            kept.append(clause._replace(words=words) if title else Clause(words))
    return kept


def _bounded(clauses: list[Clause]) -> Iterator[tuple[Clause, ...]]:
    if sum(len(clause.words) + 1 for clause in clauses) <= _LONGEST_SENTENCE:
        yield tuple(clauses)
        return
    for clause in clauses:
        for start in range(0, len(clause.words), _LONGEST_SENTENCE):
            yield (clause._replace(words=clause.words[start : start + _LONGEST_SENTENCE]),)


def _clauses(read: ReadPost, line: Span, heading: Token | None, tokens: list[Token]) -> Iterator[Clause]:
    def word(text: str, start: int) -> Word:
        folded = fold(text) if text.isascii() else fold(text).translate(LATIN_TWINS)
        return Word(text, folded, read.markup.given(_shifted((start, start + len(text)), line)))

    words = tuple(word(str(token), span_of(token).start) for token in tokens)
    if heading is None:
        yield Clause(words)
        return
    name = heading.partition("(")[0].rstrip("0123456789: ")
    title = tuple(word(found[0], span_of(heading).start + found.start()) for found in WORD.finditer(name))
    named = [kind for one in title for kind in chase_words("headings").kinds(one.folded) if kind != "firm"]
    # «Стреляю в Бена: пусть знает» and «Слышу выстрел: …» are prose.
    if named and all(kinds([one], "headings") or one.has("melee", "ranged", "plain") for one in title):
        yield Clause(words, named[0], title, heading.endswith(":") and "firm" in kinds(title, "headings"))
    else:
        every = (word(found[0], span_of(heading).start + found.start()) for found in WORD.finditer(heading))
        yield from (Clause(tuple(every)), Clause(words))
