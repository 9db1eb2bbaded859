"""Finds the one thing that a correction swaps for another: «бегу не к окну, а к двери, там ближе»."""

from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.dictionary import parts_of_speech
from assistant.parsing.wordforms import is_first_person, is_infinitive, names_deed
from assistant.patterns import rare
from assistant.text import fold, words

_WORD = r"[^\W\d]+(?:-[^\W\d]+)?"
_MORE = rf"(?: (?!(?:и|или|а|не|если|потом|конечно|разумеется)\b){_WORD})"
PLACE = rf"(?:во?|по|ко?|за|на|под|над|до|из|у|со?|от|вдоль|через|мимо|возле|около) {_WORD}{_MORE}{{0,3}}"
_THING = rf"{_WORD}{_MORE}{{0,2}}"
_END = r"(?=$|\W*[^\w -]| [-–—] | конечно| разумеется)"
_BUT = (
    r"(?:, (?:конечно|разумеется|то есть|всё-таки|всё же))?(?:,? а| [-–—]) (?:конечно |всё-таки |всё же |лучше |тоже )?"
)
_FORMS = (
    rare(rf"(?i)\bне (?P<old>{PLACE}){_BUT}(?P<new>{PLACE}){_END}"),
    rare(rf"(?i)^\W*не (?P<old>{PLACE}), (?P<new>{PLACE}){_END}"),
    rare(rf"(?i)\b(?P<new>{PLACE})(?:,? а|,) не (?P<old>{PLACE}){_END}"),
    rare(rf"(?i)\b(?P<old>{PLACE}) (?:→|[-=]>) (?P<new>{PLACE}){_END}"),
    rare(rf"(?i)\bне (?P<old>{_THING}){_BUT}(?P<new>{_THING}){_END}"),
    rare(rf"(?i)\b(?P<new>{_WORD}),? а не (?P<old>{_WORD}){_END}"),
    rare(rf"(?i)\b(?P<old>{_WORD}) (?:за)?меняю на (?P<new>{_THING}){_END}"),
    rare(rf"(?i)\bнаписала? (?P<old>{_THING}), а (?:имела? в виду|надо|нужно|хотела?) (?P<new>{_THING}){_END}"),
)
# «не в Пита, а в Джо стреляю»
_VERB_LAST = rare(r"(?i)\b(не (?:во?|по|ко?|за|на) [^,.]+, а [^,.]+) (\w+)(?=\W*$|[,.])")
_OF_PLACES = 4
_CLAUSE_END = rare(r"[,.!?;:()…]| [-–—] ")
_ASKS_LEAVE = rare(r"(?i)если (?:мастер |вы )?(?:ещё )?(?:не против|можно|не поздно|позвол\w+|разреш\w+)")
_CONDITIONS = {"если", "иначе", "когда", "или", "либо"}
_ADDS = {"и", "а", "потом", "затем", "еще", "заодно", "плюс", "после", "дальше", "следом"}
_SECOND_SWAP = rare(r"(?i)\bне [^,.]{1,40},? а \w|\bа не \w|\bвместо\b|\bотмен|\bубира[юе]|\bне буду\b")


class Swap(NamedTuple):
    """`lead` is what its own clause says before it, and `before` all that does."""

    old: str
    new: str
    lead: str
    before: str
    of_place: bool


def swap_in(passage: str) -> Swap | None:
    """None if the passage does more than that. Excuses and reasons may stand around it."""
    passage = _VERB_LAST.sub(lambda it: f"{it[2]} {it[1]}" if is_own_deed(fold(it[2])) else it[0], passage[:501])
    found, of_place = next(
        ((found, place < _OF_PLACES) for place, form in enumerate(_FORMS) if (found := form.search(passage[:500]))),
        (None, False),
    )
    if not found or len(passage) > 500:
        return None
    # «саблю» ends as a verb does, but only a verb stands in place of another.
    old = [word for word in words(found["old"]) if "ADJF" not in parts_of_speech(word)]
    is_deed = not of_place and any(is_first_person(word) or is_infinitive(word) for word in old)
    if is_deed or any(map(is_own_deed, words(f"{found['old']} {found['new']}"))):
        return None
    *earlier, lead = _CLAUSE_END.split(passage[: found.start()])
    later = _CLAUSE_END.split(passage[found.end() :])
    if {"и", "потом", "не"} & set(words(lead)) or says_more(lead, may_act=True):
        return None
    if any(says_more(one, may_act=not lead.strip()) for one in earlier) or any(map(says_more, later)):
        return None
    if _SECOND_SWAP.search(passage[: found.start()]) or _SECOND_SWAP.search(passage[found.end() :]):
        return None
    return Swap(found["old"], found["new"], lead, passage[: found.start()], of_place)


def says_more(clause: str, may_act: bool = False) -> bool:
    """A cost, a condition or a further deed. The swap's own deed may stand where the clause `may_act`."""
    folded = words(_ASKS_LEAVE.sub("", clause))
    if any(char.isdigit() for char in clause) or _CONDITIONS & set(folded[:2]):
        return True
    rest = next((folded[place:] for place, word in enumerate(folded) if word not in _ADDS), [])
    if len(rest) < len(folded) and rest[:1] != ["то"] and (names_deed(rest) or lexicon("deeds").kinds_in(rest)):
        return not may_act
    acts = any(is_first_person(word) and not lexicon("aside").kinds(word) for word in folded[:1])
    return not may_act and (acts or any(map(is_own_deed, folded)))
