"""One paragraph as the speech grammar cuts it, and the cues in the author's words."""

import re
from collections.abc import Set
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.wordforms import is_infinitive, is_past, is_second_person
from assistant.patterns import rare
from assistant.text import Span, as_span, words

_PARTS = ("QUOTATION", "ASIDE", "TEXT", "STRAY")
_PLAIN_QUOTATION = re.compile('«[^»]*+»|"[^"]*+"')
_PLAIN_JOINT = re.compile(" [-–—] ")
_JOINT_AFTER = {",": "AFTER_COMMA", ":": "AFTER_COLON", **dict.fromkeys('.!?…»"', "AFTER_STOP")}
_STOP = re.compile("[.!?…]")
_PHRASE_BREAK = re.compile(r"(, | и | а | но | and | but )")
_DECISIVE = {"say", "voice", "aloud", "think", "silently", "recall", "written", "unsaid", "gestured", "decide"}
_VERB_ENDING = rare(r"(?:[юу]|[еиуюая]т|[ая]я|[аи]в|ча|ипя|оря)(?:с[яь])?$")


class Certainty(IntEnum):
    """How sure we are that a passage is said aloud. LIKELY and SURE are counted; only SURE can accuse."""

    NO = 0
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3


class Passage(NamedTuple):
    span: Span
    certainty: Certainty
    # The name of the rule that decided.
    rule: str


class Clause(NamedTuple):
    """The text between two dashes. `joint` is the grammar's name for the dash before it."""

    joint: str
    span: Span
    quotations: tuple[Span, ...]
    asides: tuple[Span, ...]


class _Builder(Transformer[Token, list[Clause]]):
    def plain(self, tokens: list[Token]) -> list[Clause]:
        text, clauses = tokens[0], []
        joint, start = ("LEAD", len("— ")) if text[0] in "-–—" else ("START", 0)
        for part in _PLAIN_JOINT.split(text[start:]):
            span = as_span((start, start + len(part)))
            quoted = _PLAIN_QUOTATION.finditer(text, *span) if "«" in part or '"' in part else ()
            clauses.append(Clause(joint, span, tuple([as_span(found.span()) for found in quoted]), ()))
            joint, start = _JOINT_AFTER.get(part[-1], "BARE"), span.end + len(" — ")
        return clauses

    def narration(self, tokens: list[Token]) -> list[Clause]:
        return self.dialogue([Token("START", "", 0), *tokens])

    def dialogue(self, tokens: list[Token]) -> list[Clause]:
        joints = [place for place, token in enumerate(tokens) if token.type not in _PARTS]
        return [_clause(tokens[first], tokens[first + 1 : last]) for first, last in pairwise([*joints, len(tokens)])]


def _clause(joint: Token, parts: list[Token]) -> Clause:
    start = (joint.start_pos or 0) + len(joint)
    span = Span(start, start + sum(map(len, parts)))
    if len(parts) == 1 and parts[0].type == "TEXT":
        return Clause(joint.type, span, (), ())
    quotations, asides = (tuple([span_of(part) for part in parts if part.type == kind]) for kind in _PARTS[:2])
    return Clause(joint.type, span, quotations, asides)


def read_clauses(text: str) -> list[Clause]:
    clauses: list[Clause] = parser("speech", _Builder)(text)
    return clauses


def cues(folded: list[str]) -> set[str]:
    """The word lists that these words are in. «Скажи» and «сказать» are no author's verbs, so they don't count."""
    speech = lexicon("speech")
    found = speech.kinds_in(folded)
    for kind in found & {"say", "think"}:
        verbs = [word for word in folded if kind in speech.kinds(word)]
        if verbs and all(map(_is_addressed_form if kind == "think" else _says_nothing, verbs)):
            found.discard(kind)
    return found


def lead_cues(lead: str) -> set[str]:
    """The cues of the words that lead up to a remark. The last phrase that has any decides, with those it depends on.

    «Вспомнил про нож и крикнул:» is said, and «Вспомнил, как отец говорил:» is recalled.
    """
    sentence = _STOP.split(lead[-200:].rstrip(" ,:;-–—"))[-1]
    *earlier, phrase = _PHRASE_BREAK.split(sentence)
    folded = words(phrase)
    found = _phrase_cues(folded)
    while earlier and (not found & _DECISIVE or "dependent" in cues(folded[:1]) or _is_shared(earlier, found)):
        folded = words(earlier[-2])
        found |= _phrase_cues(folded)
        del earlier[-2:]
    return found


def _is_shared(earlier: list[str], found: set[str]) -> bool:
    """«Отец когда-то, умирая, сказал»: a memory reaches past a comma. «Услышав выстрел, крикнул» is no memory."""
    if "say" not in found or "third" in found or earlier[-1] != ", ":
        return False
    return "recall" in cues(
        [word for word in words("".join(earlier)) if not word.endswith(("ав", "ив", "иная", "ыша"))]
    )


def _phrase_cues(folded: list[str]) -> set[str]:
    """«бросил:» leads to words, and «бросил ружьё:» and «не крикнул:» don't. «Подумав» is done with thinking."""
    found, kinds = cues([word for word in folded if word != "подумав"]), lexicon("speech").kinds
    verbs = [place for place, word in enumerate(folded) if "say" in kinds(word)]
    if verbs and all("also_deed" in kinds(folded[place]) and not _ends_phrase(folded[place + 1 :]) for place in verbs):
        found.discard("say")
    elif verbs and all(place and folded[place - 1] in ("не", "never") for place in verbs):
        found.add("unsaid")
    elif verbs and all(folded[place].endswith("ли") for place in verbs) and "first" not in found:
        found.add("recall")  # «Сзади кричали»: those are others.
    return found


def _ends_phrase(rest: list[str]) -> bool:
    """Whether these words after a verb hold no thing that it acts on."""
    small = ("он", "она", "я", "ему", "ей", "им", "уже", "вслед", "тихо")
    return all(word in small or word.endswith(("но", "ко", "во", "ро", "хо", "ше", "ее")) for word in rest)


@lru_cache(maxsize=1024)
def _says_nothing(word: str) -> bool:
    """«приговор» and «крик» have a verb's root, and say nothing."""
    return _is_addressed_form(word) or not (word.isascii() or is_past(word) or _VERB_ENDING.search(word))


def _is_addressed_form(word: str) -> bool:
    imperative = word.endswith(("и", "ь")) and not word.endswith(("ли", "сь", "сль"))
    return is_infinitive(word) or is_second_person(word) or imperative


def is_silent(found: Set[str]) -> bool:
    """Whether author's words with these cues present a thought."""
    if "aloud" in found:
        return False
    return "think" in found or ("silently" in found and "mutter" not in found)


def capped(passages: list[Passage], ceiling: Certainty) -> list[Passage]:
    return [passage._replace(certainty=min(passage.certainty, ceiling)) for passage in passages]
