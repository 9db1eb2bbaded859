"""Looks a Russian word up. Only the GM's commands do so: a check must start at once, and run in a browser."""

from functools import cache, lru_cache
from typing import Any

from assistant.lexicon import lexicon


@cache
def _analyzer() -> Any:
    import pymorphy3  # Slow to load.

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=4096)
def readings(word: str) -> tuple[Any, ...]:
    """The dictionary's own, the likeliest first, without its guesses at unknown words."""
    found = _analyzer().parse(word) if len(word) < 40 and not word.isascii() else ()
    return tuple(one for one in found if one.is_known and "unlikely" not in lexicon("aside").kinds(one.normal_form))


def lemma(word: str) -> str:
    return next((str(one.normal_form) for one in readings(word)), word)


def parts_of_speech(word: str) -> set[str]:
    return {str(one.tag.POS) for one in readings(word)}
