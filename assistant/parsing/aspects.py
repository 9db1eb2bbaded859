"""Finds the partner of a Russian verb in the other aspect, with no dictionary: «отнять» and «отнимать»."""

import re
from functools import cache

from assistant.lexicon import word_pairs
from assistant.text import fold


@cache
def _pairs(name: str) -> dict[str, str]:
    return {fold(verb): partner for verb, partner in word_pairs("aspects", name).items()}


def perfectives(infinitive: str) -> tuple[str, ...]:
    """The perfective partners of an imperfective verb. One that is built from a root may be no word."""
    bare = re.sub("с[яь]$", "", infinitive)
    pairs = word_pairs("aspects", "partners").items()
    if whole := tuple(verb for verb, partner in pairs if partner == infinitive):
        return whole
    listed = [verb for verb, partner in pairs if partner == bare]
    roots = word_pairs("aspects", "roots").items()
    built = [bare.removesuffix(partner) + root for root, partner in roots if bare.endswith(partner)]
    return tuple(verb + ("сь" if verb.endswith("и") else "ся") * (bare != infinitive) for verb in listed or built)


def partners(infinitive: str) -> tuple[str, ...]:
    """The likeliest first. One that is built from a root may be no word at all."""
    verb, listed, roots = fold(infinitive), _pairs("partners"), _pairs("roots")
    bare = re.sub("с[яь]$", "", verb)
    ending = "ся" if bare != verb else ""
    if verb in listed:
        return (listed[verb],)
    if bare in listed:
        return (listed[bare] + ("сь" if ending and listed[bare].endswith("и") else ending),)
    root = next((bare[cut:] for cut in range(1, len(bare)) if bare[cut:] in roots), "")
    prefix = bare.removesuffix(root)
    # «подойти» and «подходить»: a prefix may lose its vowel.
    return tuple(start + roots[root] + ending for start in (prefix, prefix.removesuffix("о")) if root and start)
