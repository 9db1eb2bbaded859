"""Cuts a chase post into sentences and clauses, and tells whose deed a verb names."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lark import Token, Transformer

from assistant.parsing.cards import chase_words
from assistant.parsing.chase_names import Names
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.markup import Spans
from assistant.parsing.post import ReadPost
from assistant.parsing.wordforms import is_first_person, is_past, is_present
from assistant.text import WORD, Span, fold

Doer = Literal["author", "other", "unsure"]

# No order is this long, and the work for each word grows with its sentence.
_LONGEST_SENTENCE = 120


class Word(NamedTuple):
    """`span` counts in the post as it was given."""

    text: str
    folded: str
    span: Span

    def has(self, *shades: str) -> bool:
        return not chase_words("shades").kinds(self.folded).isdisjoint(shades)


class Clause(NamedTuple):
    """`heading` is the kind of order that it opens, and `title` the words that say so."""

    words: tuple[Word, ...]
    heading: str | None = None
    title: tuple[Word, ...] = ()


Sentence = list[Clause]
_Parsed = tuple[Token | None, list[Token]]


class _Builder(Transformer[Token, list[list[_Parsed]]]):
    def start(self, sentences: list[list[_Parsed]]) -> list[list[_Parsed]]:
        return sentences

    def sentence(self, clauses: list[_Parsed]) -> list[_Parsed]:
        return clauses

    def clause(self, tokens: list[Token]) -> _Parsed:
        return tokens[0], tokens[1:]


def sentences(read: ReadPost) -> Iterator[Sentence]:
    """The sentences of the text, the comment and the master message. What is said aloud gives no order."""
    body, _, comment, master = read.layout.parts
    spoken = Spans(remark.span for remark in read.speech.remarks if remark.counted)
    for line in (line for part in (body, comment, master) for line in read.plain_lines(part)):
        for parsed in parser("chase", _Builder)(line.of(read.markup.plain)):
            clauses = [clause for one in parsed for clause in _clauses(read, line.start, *one)]
            if not any(clause.heading for clause in clauses):
                clauses = [Clause(tuple(w for w in one.words if not spoken.touch(w.span))) for one in clauses]
            yield from _bounded([clause for clause in clauses if clause.words or clause.heading])


def _bounded(clauses: Sentence) -> Iterator[Sentence]:
    if sum(len(clause.words) + 1 for clause in clauses) <= _LONGEST_SENTENCE:
        yield clauses
        return
    for clause in clauses:
        for start in range(0, len(clause.words), _LONGEST_SENTENCE):
            yield [clause._replace(words=clause.words[start : start + _LONGEST_SENTENCE])]


def _clauses(read: ReadPost, offset: int, heading: Token | None, tokens: list[Token]) -> Iterator[Clause]:
    def word(text: str, start: int) -> Word:
        return Word(text, fold(text), read.markup.given(Span(offset + start, offset + start + len(text))))

    words = tuple(word(str(token), span_of(token).start) for token in tokens)
    if heading is None:
        yield Clause(words)
        return
    title = tuple(word(found[0], span_of(heading).start + found.start()) for found in WORD.finditer(heading))
    kinds = [kind for one in title for kind in sorted(chase_words("headings").kinds(one.folded))]
    # «Стреляю в Бена: пусть знает» and «Слышу выстрел: …» are prose.
    if kinds and len(title) <= 2 and (len(title) == 1 or all(map(_may_head, title))):
        yield Clause(words, kinds[0], title)
    else:
        yield from (Clause(title), Clause(words))


def _may_head(word: Word) -> bool:
    folded = word.folded
    known = chase_words("headings").kinds(folded) or chase_words("shades").kinds(folded)
    return bool(known) or folded.endswith(("ая", "ой", "ий", "ый", "ия")) or folded.isascii()


def span_over(words: Sequence[Word]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def is_denied(before: Sequence[Word]) -> bool:
    """Whether the words before a verb undo it: «не стреляю», «не даю ему оторваться», but not «не глядя стреляю»."""
    for place, word in enumerate(before):
        rest = before[place + 1 :]
        if word.has("hinder") or (word.has("not") and (not rest or (rest[0].has("modal") and len(rest) < 5))):
            return True
    return False


def doer(verb: Word, before: Sequence[Word], author: str, names: Names) -> Doer:
    """Who does it, by the verb's form or by the nearest subject in its sentence."""
    if is_first_person(verb.folded) or verb.folded.endswith(("ем", "емся", "ну", "ню", "лю")):
        return "author"
    needs_subject = _is_told(verb.folded)
    for word in reversed(before):
        owners = [name for name, spellings in names.items() if word.folded in fold(" ".join(spellings)).split()]
        if owners and word.text[0].isupper():
            return "author" if author in owners else "other" if author else "unsure"
        if word.has("me") or (is_first_person(word.folded) and not needs_subject):
            return "author"
        if word.has("they"):
            return "unsure"
        needs_subject |= _is_told(word.folded) and not word.folded.isascii() and not before[0].has("if")
    return "unsure" if needs_subject else "author"


def _is_told(word: str) -> bool:
    """A verb in the third person or the past, which could be anyone's."""
    return word.endswith("s") if word.isascii() else is_present(word) or is_past(word) or word == "бьет"
