"""Finds what a master message says besides its plan and its legend."""

from collections.abc import Sequence

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.labels import read_label
from assistant.parsing.legend import Legend
from assistant.parsing.markup import Spans
from assistant.parsing.matching import likeness
from assistant.parsing.stems import content_words
from assistant.parsing.wordforms import is_first_person
from assistant.text import Span, words


def beyond_the_orders(
    plain: str, sentences: Sequence[Span], plan: Sequence[Span], legend: Legend, planned: Sequence[str]
) -> str:
    """`plan` is what the plan takes up in `plain`, and `planned` its items."""
    used = Spans([*plan, *legend.spans])
    told = []
    for sentence in sentences:
        labels = [one for one in legend.spans if one.overlaps(sentence)]
        rest = [word for piece in used.outside(sentence) for word in words(piece.of(plain)) if not word.isdigit()]
        wordy = [one for one in labels if _is_more_than_a_label(one.of(plain), legend, planned)]
        if wordy := wordy or (labels if sentence.of(plain).endswith("?") else [])[-2:]:
            told.append(plain[min(wordy).start : sentence.end])
        elif len(rest) < 4 and used.merged and "instead" in lexicon("plan").kinds_in(rest):
            continue  # It only calls the open plan a cover.
        elif len(rest) > 3 * used.touch(sentence) or (labels and _says_something(rest)):
            told.append(_after_legend(plain, sentence, labels))
    return " ".join(one.strip() for one in told).rstrip(".")


def _own_words(folded: Sequence[str]) -> list[str]:
    """Those that no legend has for its own sake."""
    return [word for word in content_words(" ".join(folded)) if not lexicon("label").kinds(word) and word.isalpha()]


def _says_something(rest: Sequence[str]) -> bool:
    return any(map(is_first_person, rest)) or len(_own_words(rest)) > 2


def _is_more_than_a_label(entry: str, legend: Legend, planned: Sequence[str]) -> bool:
    """«2 реакция (хочу понять, где бармен)», or «наверху припрятан шарпс» after the last label."""
    own = [word for word in _own_words(read_label(entry).others) if not any(likeness(word, one) for one in planned)]
    own = [word for word in own if not ordinal(word)]
    names_a_roll = any(label in entry for label in legend.labels.values())
    return len(own) > (2 if names_a_roll else 1)


def _after_legend(plain: str, sentence: Span, labels: Sequence[Span]) -> str:
    rest = plain[max(labels).end : sentence.end].lstrip(",; ") if labels else ""
    lead = words(plain[sentence.start : min(labels).start]) if labels else []
    return rest if len(words(rest)) > 1 and not _says_something(lead) else sentence.of(plain)
