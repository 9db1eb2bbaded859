"""Notices a sentence that may order an attack in words that we don't know, so that none is dropped in silence."""

from collections.abc import Sequence

from assistant.parsing.chase_clauses import Word, kinds, verbs
from assistant.parsing.chase_doers import is_told
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_targets import mentions
from assistant.parsing.wordforms import is_second_person
from assistant.text import words as folded_words

_WEAPONS = ("ranged", "melee", "close_quarters", "missile", "shot")
_NO_ORDER = {"elsewhen", "at_me", "nowhere", "would", "ready"}
# A verb of one of these kinds has been judged already.
_JUDGED = {"keep", "benny", "reroll", "ranged", "blow", "attack", "aim"}


def hints_at_attack(words: Sequence[Word], others: Names) -> bool:
    """«Шерифу — пулю», «сбиваю его с лошади»: the author, with a weapon or with another runner as the object."""
    shades = kinds(words)
    no_order = bool(shades & _NO_ORDER) or (bool(shades & {"not", "harmless"}) and "blindly" not in shades)
    if no_order or any(map(_is_anothers_verb, words)):
        return False
    known = {verb.kind for verb in verbs(words)}
    if known & _JUDGED or ("thrown" in known and "missile" not in shades):
        return False
    return not shades.isdisjoint(_WEAPONS) or (not known and _is_at_runner(words, others))


def _is_anothers_verb(word: Word) -> bool:
    if not word.text.islower() or word.has("missile"):
        return False
    return is_told(word) or is_second_person(word.folded) or word.folded.endswith(("ят", "ут"))


def _is_at_runner(words: Sequence[Word], others: Names) -> bool:
    """A name as it stands on the sheet is more likely the subject, and one after «от» or «за» a place."""
    subjects = {word for spellings in others.values() for word in folded_words(" ".join(spellings))}
    named = (one for one in mentions(words, others) if not one.follows("from", "beside"))
    return any(one.follows("at") or words[one.start].folded not in subjects for one in named)
