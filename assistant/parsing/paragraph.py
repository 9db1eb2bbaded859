"""One paragraph as the speech grammar cuts it, and the cues in the author's words."""

import re
from enum import IntEnum
from typing import Any, NamedTuple

from lark import Token, Transformer

from assistant.lexicon import lexicon
from assistant.parsing.grammars import parser, span_of
from assistant.parsing.wordforms import is_infinitive, is_past, is_second_person
from assistant.text import Span

_VERB_ENDING = re.compile(r"(?:[юу]|[еиуюая]т|[ая]я|[аи]в|ча|ипя|оря)(?:с[яь])?$")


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
    def start(self, children: list[Any]) -> Any:
        return children[0]

    def narration(self, tokens: list[Token]) -> list[Clause]:
        return self.dialogue([Token("START", "", 0), *tokens])

    def dialogue(self, tokens: list[Token]) -> list[Clause]:
        clauses: list[Clause] = []
        for token in tokens:
            span = span_of(token)
            if token.type not in ("TEXT", "STRAY", "QUOTATION", "ASIDE"):
                clauses.append(Clause(token.type, Span(span.end, span.end), (), ()))
                continue
            joint, (start, _), quotations, asides = clauses[-1]
            quotations += (span,) * (token.type == "QUOTATION")
            clauses[-1] = Clause(joint, Span(start, span.end), quotations, asides + (span,) * (token.type == "ASIDE"))
        return clauses


def read_clauses(text: str) -> list[Clause]:
    clauses: list[Clause] = parser("speech", _Builder)(text)
    return clauses


def cues(folded: list[str]) -> set[str]:
    """The word lists that these words are in. «Скажи» and «сказать» are no author's verbs, so they don't count."""
    speech = lexicon("speech")
    found = speech.kinds_in(folded)
    for kind in found & {"say", "think"}:
        verbs = [word for word in folded if kind in speech.kinds(word)]
        if verbs and all(_is_addressed_form(word) or (kind == "say" and not _is_verb(word)) for word in verbs):
            found.discard(kind)
    return found


def _is_verb(word: str) -> bool:
    """«приговор» and «крик» have a verb's root, and say nothing."""
    return word.isascii() or is_past(word) or bool(_VERB_ENDING.search(word))


def _is_addressed_form(word: str) -> bool:
    imperative = word.endswith(("и", "ь")) and not word.endswith(("ли", "сь", "сль"))
    return is_infinitive(word) or is_second_person(word) or imperative


def is_silent(found: set[str]) -> bool:
    """Whether author's words with these cues present a thought."""
    if "aloud" in found:
        return False
    return "think" in found or ("silently" in found and "mutter" not in found)
