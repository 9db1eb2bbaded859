"""The word lists of `grammar/*.toml`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from assistant.resources import table_in


def table(name: str) -> dict[str, Any]:
    """One of the TOML files in `grammar/`."""
    return table_in(f"grammar/{name}.toml")


@cache
def word_pairs(file: str, name: str) -> dict[str, str]:
    """A list of `взять:брать` in one of those files. A word alone is paired with nothing."""
    return {first: second for first, _, second in (pair.partition(":") for pair in table(file)[name].split())}


class Lexicon:
    """Says which lists a word is in. `стоп` is that word, `стоп*` any that begins so, `стоп_кран` a phrase.

    `~стоп` is a root: it may follow the prefixes of a verb, and have any ending.
    """

    def __init__(self, lists: dict[str, str]) -> None:
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._beginnings: dict[str, set[str]] = defaultdict(set)
        self._roots: dict[str, set[str]] = defaultdict(set)
        self._phrases: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for kind, entries in lists.items():
            for entry in entries.split():
                self._add(kind, entry)
        # A few dozen sets serve all the remembered words, where each would take 200 bytes.
        self._sets: dict[frozenset[str], frozenset[str]] = {}
        self.kinds = lru_cache(maxsize=20_000)(self._kinds)

    def _add(self, kind: str, entry: str) -> None:
        if "_" in entry:
            phrase = entry.replace("_", " ")
            ending = phrase[:-1] if phrase.endswith("*") else phrase + " "
            self._phrases[entry.partition("_")[0]].append((ending, kind))
        elif entry.startswith("~"):
            self._roots[entry[1:]].add(kind)
        elif entry.endswith("*"):
            self._beginnings[entry[:-1]].add(kind)
        else:
            self._whole[entry].add(kind)

    def _kinds(self, word: str) -> frozenset[str]:
        found = set(self._whole.get(word, ()))
        for length in range(2, min(len(word), 14) + 1):
            if word[:length] in self._beginnings:
                found |= self._beginnings[word[:length]]
        for rest in without_prefixes(word) if self._roots else ():
            for length in range(3, min(len(rest), 10) + 1):
                if rest[:length] in self._roots:
                    found |= self._roots[rest[:length]]
        kinds = frozenset(found)
        return self._sets.setdefault(kinds, kinds)

    def kinds_in(self, words: Sequence[str]) -> set[str]:
        """Every list that one of these folded words, or a phrase among them, is in."""
        found: set[str] = set()
        found.update(*map(self.kinds, words))
        if self._phrases.keys().isdisjoint(words):
            return found
        for index, word in enumerate(words):
            if word in self._phrases:
                ahead = " ".join(words[index : index + 4]) + " "
                found.update([kind for phrase, kind in self._phrases[word] if ahead.startswith(phrase)])
        return found


@cache
def lexicon(section: str) -> Lexicon:
    return Lexicon(table("words")[section])


def ordinal(word: str) -> int:
    """The place that a folded word such as «второго» names, or 0."""
    stems = enumerate(table("words")["ordinals"], 1)
    return next((place for place, both in stems if word.startswith(tuple(both.split()))), 0)


@cache
def _prefixes() -> tuple[str, ...]:
    return tuple(table("words")["verb_prefixes"].split())


def without_prefixes(word: str) -> Iterable[str]:
    """The word, and what is left of it without each verb prefix that it may begin with."""
    return (word, *[word[len(prefix) :] for prefix in filter(word.startswith, _prefixes())])
