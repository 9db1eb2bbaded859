"""Tells whether two words are one, across inflection and aspect, and finds a name in any case."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.aspects import partners
from assistant.parsing.declension import forms
from assistant.parsing.wordforms import is_infinitive, is_verb
from assistant.patterns import rare
from assistant.text import fold, words

_SHORTEST_STEM = 3
_PERSONAL = rare("(?:[ую](?:сь)?|[еи]т(?:ся)?)$")
_INFINITIVE = rare("[аеиоуя]?(?:ть|ти)(?:ся|сь)?$")
_SUFFIX = rare("(?<=....)(?:ирова|[ыиое]ва|[еа]н|к|а)$")


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer  # Slow to import, and only a campaign's actions and names need it.

    return snowballstemmer.stemmer(language)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_stemmer("english" if word.isascii() else "russian").stemWord(word[:40]))


def same_word(one: str, other: str) -> bool:
    """The stemmer cuts a name unevenly («Салли», «Флинта»), so one stem may be a little longer than the other."""
    if one == other:
        return True
    if one[:2] != other[:2]:
        return False
    short, long = sorted((stem(one), stem(other)), key=len)
    spare = 0 if len(short) < _SHORTEST_STEM else 1 if len(short) == _SHORTEST_STEM else 2
    return long.startswith(short) and len(long) - len(short) <= spare


@lru_cache(maxsize=4096)
def content_words(text: str) -> tuple[str, ...]:
    """The words of a phrase without prepositions and the like."""
    return tuple(
        word
        for word in words(text[:300])
        if word.isdigit() or (len(word) > 2 and "subordinate" not in lexicon("plan").kinds(word) and word != "the")
    )


def same_deed(one: str, other: str) -> bool:
    return bool(lexicon("deeds").kinds(one) & lexicon("deeds").kinds(other)) or same_root(one, other)


def same_root(one: str, other: str) -> bool:
    """«перевязываю» and «перевязка»."""
    return (
        same_word(one, other)
        or (one[:4] == other[:4] and not _roots(one).isdisjoint(_roots(other)))
        or are_aspects(one, other)
        or (one[:3] == other[:3] and (_is_form_of(one, other) or _is_form_of(other, one)))
        or (one[:2] == other[:2] and (_loses_vowel(one, other) or _loses_vowel(other, one)))
        # The stemmer takes «кадило» for a verb, and «кадилом» for a noun.
        or (len(one) > 4 and one.removesuffix("м") == other.removesuffix("м"))
    )


def _roots(word: str) -> set[str]:
    """The «к» of «перевязка» is a suffix, and that of «обыск» is not."""
    return {stem(word), _SUFFIX.sub("", stem(word))}


def _is_form_of(verb: str, infinitive: str) -> bool:
    """«тяну» and «тянуть», whose stems the stemmer cuts unevenly."""
    return is_infinitive(infinitive) and _PERSONAL.sub("", verb) == _INFINITIVE.sub("", infinitive) != verb


def _loses_vowel(word: str, form: str) -> bool:
    """«багор» and «багра»."""
    return len(word) > 4 and word[-2] in "ое" and stem(form) == word[:-2] + word[-1]


@lru_cache(maxsize=20_000)
def _partner_stems(word: str) -> frozenset[str]:
    return frozenset(stem(fold(partner)) for partner in partners(word)) if is_infinitive(word) else frozenset()


def are_aspects(one: str, other: str) -> bool:
    """«отнять» and «отнимаю»."""
    if not (stems := _partner_stems(one)):
        stems, other = _partner_stems(other), one
    return bool(stems) and is_verb(other) and stem(other) in stems


def named(text: str, names: Iterable[str]) -> list[str]:
    """The characters that `text` mentions most fully, by any word of their names in any case."""
    present = words(text[:300])

    def is_counted(name: str) -> bool:
        """«второго бандита» is «Бандит 2»."""
        noun, number = words(name)[-2:]
        return any(same_word(noun, word) and str(ordinal(nth)) == number for nth, word in pairwise(present))

    def is_present(part: str) -> bool:
        # The stemmer doesn't know that «Мексиканец» loses a vowel, nor that «до» is no form of «Доу».
        return any(word in forms(part) or (len(word) > 2 and is_near(part, word)) for word in present)

    def is_near(part: str, word: str) -> bool:
        """«к бару» and «верхом» come close to «Барт» and «Вера», so only a word with a capital may be inexact."""
        return same_word(part, word) and (stem(part) == stem(word) or word.capitalize() in text.replace("ё", "е"))

    def score(name: str) -> int:
        found = list(filter(is_present, words(name)))
        if not name[-1:].isdecimal() or len(words(name)) < 2:
            return len(found)
        return 0 if all(map(str.isdecimal, found)) else len(found) + is_counted(name)

    scores = {name: score(name) for name in names}
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best > 0]
