"""Reads what a chase's die is called: in its own label, or in the post's words about the order of the dice."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from assistant.lexicon import lexicon, table
from assistant.parsing.cards import chase_words
from assistant.patterns import rare
from assistant.text import fold, words

_WEAPONS = frozenset(("weapon", "missile", "hand_weapon"))
_CLAUSE_END = rare(r"[.,;!?\n]")
_PAIR = r" (?:пара|два|две|2)(?: (?:куб|броск|кост|дайс)\w*)?"
_LINK = r"(?: ?[-–—:])?(?: (?:это|идут|идет))?"
_FIRST = rare(rf" ?(?:перв(?:ая|ые){_PAIR}|сначала (?:кидаю|бросаю|кинула?|бросо?к\w*)){_LINK} (.+)")
_NEXT = rare(
    rf" ?(?:[аи] )?(?:(?:втор|треть|остальн|последн|следующ)\w+(?:{_PAIR})?|потом|затем|следом|дальше){_LINK} (.+)"
)
_IN_ORDER = rare(r"(?m)(?:порядок|по порядку|броски|кубы|кубики)(?: \w+)?: ([^.\n]+)")
_LONGEST_TEXT = 2000


def label_words(label: str) -> list[str]:
    """«д.к.» is one word, and «езда-2» has a modifier."""
    return [word.rstrip("0123456789").rstrip("-") or word for word in words(fold(label[:200]).replace("д.к", "дк"))]


def label_kinds(label: str, said: Sequence[str]) -> set[str]:
    """`said` are those of the label's words that may say what the roll is for."""
    known = chase_words("labels")
    kinds = known.kinds_in(said)
    for word in said if not kinds - {"filler"} else ():
        kinds |= known.kinds(_respelt(word))
    if kinds <= {"wild", "reroll", "filler", "weapon"} and (
        "weapon" in kinds or lexicon("plan").kinds_in(said) & _WEAPONS
    ):
        kinds.add("attack")
    if "♣" in label or "♧" in label:
        kinds.add("complication")
    return kinds


@lru_cache(maxsize=1000)
def _respelt(word: str) -> str:
    """«ослажнение», «стрелба»."""
    return next(iter(get_close_matches(word, table("chase")["usual_labels"].split(), 1, 0.85)), word)


def told_labels(text: str, count: int) -> list[str]:
    """One for each of `count` dice, or none: «Первая пара — езда, вторая — выстрел», «Порядок: езда, дикий, …»."""
    folded = fold(text[-_LONGEST_TEXT:])
    listed = _IN_ORDER.search(folded)
    each = listed[1].split(", ") if listed else []
    for told in (each, _doubled(each), _doubled(_in_pairs(folded))):
        if len(told) == count and chase_words("labels").kinds_in(words(" ".join(told))) & {"maneuver", "attack"}:
            return told
    return []


def _doubled(pairs: list[str]) -> list[str]:
    return [label for label in pairs for _ in ("trait", "wild")]


def _in_pairs(text: str) -> list[str]:
    told: list[str] = []
    for clause in _CLAUSE_END.split(text):
        if found := (_NEXT if told else _FIRST).match(clause):
            told.append(found[1])
    return told
