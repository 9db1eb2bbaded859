"""Tells a chase from a gunfight at a glance, before any post is parsed."""

import re
from collections.abc import Iterable, Sequence

from assistant.patterns import rare

_D100 = re.compile(r"[dдкDДК](?:100\b|%)")
_FIGHT = rare(
    r"(?m)боевой режим|combat mode|^\W*(?:\w\])?(?:действия|перемещения|actions|movements)(?:\[/\w\])?:"
    r"|[dдк]\d+.{0,40}(?:реакция|хладнокровие|reaction|composure)"
)
_DIE = r"(?<![^\W\d])[dдк](?:4|6|8|10|12)"
_CHASE = rare(
    # A die under a name that only a chase has; an acing trait die; one with its wild die; an order to surge.
    rf"(?m){_DIE}(?!\d).{{0,40}}(?:дикий|\bдк\b|wild die|\bwild\W*$|вождени|ман[её]вр|driving|maneuver)"
    rf"|{_DIE}[eе!].{{0,40}}(?:езда|ловкость|атлетика|пилотир|riding|agility|athletics|piloting|boating)"
    rf"|{_DIE}[eе!].*\n.{{0,30}}[dдк]6[eе!]"
    r"|(?:рывок|surge)(?:\[/\w\])? ?[-:–—](?:\[/\w\])? *(?:от[ор]|нагн|нагон|догн|догон|pull|break|catch|close|away)"
    r"|жетон\w* отрыва|(?<!не )\bотрываюсь(?! от\b)|\bжму на газ\b"
)
_ROUND = rare(r"(?:раунд|round) \d")
_FIRST_ROUND = rare(r"(?:аунд|ound|АУНД) 1\b")
_RACE = rare(r"\b(?:погон[яию]|гонк[аиу]|chase|race)\b")


def ends_in_chase(texts: Sequence[str]) -> bool:
    """Whether the thread, or its last part from a «Раунд 1» on, is a chase."""
    begins = (place for place in range(len(texts) - 1, 0, -1) if _FIRST_ROUND.search(texts[place]))
    return is_chase(texts) or (bool(start := next(begins, 0)) and is_chase(texts[start:]))


def is_chase(texts: Iterable[str]) -> bool:
    """A doubt goes to the gunfight: a stray d100 in a chase is outvoted only by twice as many posts of a chase."""
    others, fights = [], 0
    for text in texts:
        if "D100:" in text or _D100.search(text):
            fights += 1
        else:
            others.append(text)
    if len(others) < 2 * fights:
        return False
    chases, announced = 0, False
    for text in map(str.lower, others):
        if _CHASE.search(text):
            chases += 1
        elif _FIGHT.search(text):
            fights += 1
        else:
            announced = announced or bool(_ROUND.search(text) and _RACE.search(text))
    return chases + announced >= max(2 * fights, 1)
