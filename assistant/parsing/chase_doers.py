"""Tells whether a verb in a chase post names a deed at all, and whose. Each rule answers one question."""

import itertools
from collections.abc import Sequence
from typing import Literal

from assistant.parsing.chase_clauses import Verb, Word, kinds
from assistant.parsing.chase_names import Names
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_present, is_second_person
from assistant.text import words as folded_words

_PLURAL = ("ют", "ят", "ются")
_GERUND = ("аясь", "яясь", "вшись", "ивая", "ывая")
Doer = Literal["author", "other", "unsure"]


def is_own(word: Word) -> bool:
    """A first-person form, given that the word is a verb."""
    return word.folded.endswith(("у", "ю", "усь", "юсь", "ем", "емся", "им", "имся")) and not word.folded.isascii()


def speaks_for_self(word: Word) -> bool:
    """Of any word: «жму», «я», but not «дачу» or «машину»."""
    return word.has("me") or (is_first_person(word.folded) and not word.folded.endswith("ую") and not word.is_name)


def is_told(word: Word) -> bool:
    """A verb in the third person or the past, which could be anyone's."""
    text = word.folded
    return (
        text.endswith(("s", "ed")) if text.isascii() else is_present(text) or is_past(text) or text in ("бьет", "жмет")
    )


def is_denied(verb: Verb, words: Sequence[Word]) -> bool:
    """«не стреляю», «не даю ему оторваться», «стрелять не буду»; but not «не глядя стреляю»."""
    before, after, own = words[: verb.start], words[verb.end :], words[verb.start]
    dependent = is_infinitive(own.folded) or own.folded.isascii()
    if "cannot_but" in kinds(before[-3:]):
        return False
    if own.folded in ("в", "на") and _is_carrier_denied(before, after):
        return True
    for place, word in enumerate(before):
        rest = before[place + 1 :]
        reaches = dependent and len(rest) < 5 and not any(one.has("and") for one in rest)
        governs = reaches and rest and (rest[0].has("modal") or word.folded.isascii()) and "so" not in kinds(rest)
        if word.has("not") and (not rest or governs):
            return True
        if reaches and word.has("hinder", "futile"):
            return True
    ahead = after[: next((place for place, word in enumerate(after) if word.has("and")), len(after))]
    refused = any(one.has("not") and other.has("modal") for one, other in itertools.pairwise(ahead))
    # «Стрелять пока рано», but «стрелять, пока не поздно».
    judged = next((place for place, word in enumerate(ahead[:-2]) if word.has("when")), len(ahead))
    is_futile = bool(kinds(ahead[:judged]) & {"futile", "shuns"})
    return "nobody" in kinds(ahead) or ((dependent or verb.kind == "noun") and (refused or is_futile))


def _is_carrier_denied(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """«в отрыв» and «на таран» lean on a verb, which may stand on either side: «в отрыв не иду»."""

    def is_joined(word: Word) -> bool:
        return not word.has("and")

    own = [*reversed(list(itertools.takewhile(is_joined, reversed(before)))), *itertools.takewhile(is_joined, after)]
    # In «не хочу умирать поэтому в отрыв» the refusal has a verb of its own.
    has_other_verb = any(is_infinitive(word.folded) and not word.has("goes") for word in own)
    carriers = ("goes",) if has_other_verb else ("goes", "modal")
    return any(one.has("not") and verb.has(*carriers) for one, verb in itertools.pairwise(own))


def declines(verb: Verb, words: Sequence[Word]) -> bool:
    """Of a denied surge: «не отрываюсь» and «в отрыв не иду» are a choice, «никак не оторвусь» is a complaint."""
    own, shades = words[verb.start], kinds(words)
    if "declines" in shades:
        return True
    if own.folded in ("в", "на"):
        return any(one.has("not") and other.has("goes") and is_own(other) for one, other in itertools.pairwise(words))
    return own.folded.endswith(("аю", "яю", "аюсь")) and verb.end == len(words) and "in_vain" not in shades


def is_supposed(verb: Verb, words: Sequence[Word]) -> bool:
    """«Если догоню, бью» doesn't yet say to catch up; «если повезёт отрываюсь», with its comma lost, does."""
    before = words[: verb.start]
    opening = next((place for place, word in enumerate(before) if word.has("if", "when")), None)
    if opening is None:
        return False
    dependent = is_infinitive(words[verb.start].folded) or before[-1].folded == "to"
    between = before[opening + 1 :]
    if is_own(words[verb.start]):
        return before[opening].has("supposing") and all(word.has("me", "not", "plain", "them") for word in between)
    return dependent or not any(word.has("luck", "then") for word in between)


def is_unreal(verb: Verb, words: Sequence[Word]) -> bool:
    """A wish, a musing or mere readiness: «выстрелил бы», «стоит ли стрелять», «готов стрелять»."""
    ready = any(word.has("ready") for word in words[: verb.start]) and not is_own(words[verb.start])
    shades = kinds(words[: verb.end + 2])
    return ready or ("would" in shades and "wish" not in shades) or {"so", "then"} <= shades


class Doers:
    """Follows who is spoken of from sentence to sentence."""

    def __init__(self, author: str, names: Names, first_person: bool, is_group: bool = False) -> None:
        self.is_group = is_group
        self.author = author
        self.first_person = first_person
        self.subjects: dict[str, set[str]] = {}
        for name, spellings in names.items():
            for word in folded_words(" ".join(spellings)):
                self.subjects.setdefault(word, set()).add(name)
        self.last: Doer = "author"

    def _subject(self, words: Sequence[Word], place: int) -> Doer | None:
        word = words[place]
        if place and words[place - 1].has("at", "beside", "from"):
            return None
        if named := self.subjects.get(word.folded):
            # An English name after a verb, like a Russian one that doesn't decline, is its object.
            adjoins = place and word.span.start - words[place - 1].span.end == 1
            if adjoins and (speaks_for_self(words[place - 1]) or kinds(words[place - 1 : place], "orders")):
                return None
            return "author" if self.author in named else "other" if self.author or self.first_person else "author"
        if word.has("me"):
            return "author"
        if word.has("they"):
            return "other" if self.first_person else self.last
        return "other" if word.has("someone") else None

    def leave(self, sentence: Sequence[Word]) -> None:
        named = (self._subject(sentence, place) for place in range(len(sentence)))
        self.last = next(filter(None, named), self.last)

    def of(self, sentence: Sequence[Word], place: int) -> Doer:
        """Who does what the verb at `place` says: by its form, or by the nearest subject before it."""
        verb = sentence[place]
        if is_own(verb):
            return "author"
        if verb.folded.endswith(_PLURAL):
            return "author" if self.is_group else "other"
        told = is_told(verb)
        for at in range(place - 1, -1, -1):
            word = sentence[at]
            if not told and (word.has("bid") or (is_second_person(word.folded) and at == place - 1)):
                return "other"
            if subject := self._subject(sentence, at):
                return subject
            if not told and speaks_for_self(word):
                return "author"
            told = told or (is_told(word) and not word.folded.isascii() and not word.has("luck", "impersonal"))
        if not told:
            return "author"
        # «Полиция стреляет»: with a subject that we don't know, it may be anyone.
        opens = place == 0 or is_told(sentence[0]) or all(word.has("plain", "and", "then") for word in sentence[:place])
        opens = opens or sentence[0].folded.endswith(_GERUND)
        if self.first_person:
            return "unsure" if opens or not is_past(verb.folded) or place > 3 else "other"
        return self.last if opens else "unsure" if self.author else "author"
