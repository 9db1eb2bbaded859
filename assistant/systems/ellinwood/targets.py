"""Finds whom a plan item is aimed at."""

from collections.abc import Sequence

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack, without_instead
from assistant.parsing.stems import content_words, named
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.text import words

_PRONOUNS = {"него", "нему", "нее", "ней", "его", "ее", "ему", "ей", "him", "her"}


def opponent_of(step: Step, characters: Sequence[str]) -> str | None:
    """Whom an opposed action is aimed at: the GM's word, else the one character that its text names."""
    if ruled := [ruling.against for ruling in step.rulings if ruling.against]:
        return ruled[-1]
    mentioned = named(without_instead(step.text), [name for name in characters if name != step.character])
    return mentioned[0] if len(mentioned) == 1 else None


def target_of_attack(step: Step, move: Move, characters: Sequence[str]) -> str | None:
    """A bare «стреляю», or one «в него», is at whomever the list last named."""
    if target := opponent_of(step, characters):
        return target
    by_pronoun = not _PRONOUNS.isdisjoint(words(step.text))
    if not by_pronoun and len(content_words(step.text)) != 1:
        return None
    steps = next((plan for plan in (move.steps, *move.replans) if step in plan), [])
    for earlier in reversed([one for one in steps if one.track == step.track and one.number < step.number]):
        leads_on = by_pronoun or earlier.number + 1 == step.number or is_attack(earlier.text) or _aims(earlier)
        if leads_on and (target := opponent_of(earlier, characters)):
            return target
    return None


def _aims(step: Step) -> bool:
    return "aim" in lexicon("deeds").kinds_in(words(step.text))
