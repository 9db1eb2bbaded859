"""Reads a correction that only says an item again, with another place or person: «UPD: бегу лучше к лестнице»."""

from collections.abc import Sequence

from assistant.parsing.matching import likeness
from assistant.parsing.stems import same_root
from assistant.parsing.wordforms import NAME, is_first_person, is_infinitive
from assistant.patterns import rare
from assistant.text import fold, words

_CLAUSE = rare(r"[^,.;:!?…()]+")
_WHERE = r"(?:во?|ко?|за|на|под|по|до) (?!(?:потом|сам\w+|последн\w+|перв\w+|после|конц\w+|начал\w+)\b)[^\W\d].*"
_SAID_AGAIN = rare(rf"(?P<verb>\w+)(?: (?:лучше|буду|теперь|тогда|вс[её]-таки))* (?P<new>{_WHERE}|{NAME}(?: {NAME})?)$")
_OLD_PLACE = rare(rf"(?<= ){_WHERE}")
_OLD_NAME = rare(rf"(?<= ){NAME}(?: {NAME})?$")
_ADDS_OR_SUPPOSES = rare(
    r"(?i)\b(?:если|бы|ещ[её]|потом|затем|снова|опять|тоже|заодно|после|следующ\w+|дальше)\b|[\d?]"
)
_ARROW = rare(rf"(?P<old>{_WHERE}?) ?(?:→|[-=]>) ?(?P<new>{_WHERE})")
_LONGEST_PLACE = 4


def redirected(passage: str, items: Sequence[str]) -> tuple[int, str] | None:
    """The one item that it says again, counting from 0, and that item's new words."""
    if _ADDS_OR_SUPPOSES.search(passage):
        return None
    if arrow := _ARROW.search(passage):
        found = [(at, one.replace(arrow["old"], arrow["new"])) for at, one in enumerate(items) if arrow["old"] in one]
    else:
        found = [one for clause in _CLAUSE.findall(passage) for one in _said_again(clause.strip(), items)]
    return found[0] if len(found) == 1 else None


def _said_again(clause: str, items: Sequence[str]) -> list[tuple[int, str]]:
    word_starts = (at for at, before in enumerate(f" {clause}") if before == " ")
    matches = (_SAID_AGAIN.match(clause, start) for start in word_starts)
    said = next((one for one in matches if one and _is_own_verb(fold(one["verb"]))), None)
    if not said or "не" in words(clause) or len(words(said["new"])) > _LONGEST_PLACE:
        return []
    changed = []
    for place, item in enumerate(items):
        old = (_OLD_NAME if said["new"][0].isupper() else _OLD_PLACE).search(item)
        if old and same_root(fold(said["verb"]), "".join(words(item)[:1])) and not likeness(said["new"], old[0]):
            changed.append((place, item[: old.start()] + said["new"]))
    return changed


def _is_own_verb(word: str) -> bool:
    return is_first_person(word) or is_infinitive(word)
