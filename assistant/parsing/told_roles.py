"""Finds who flees and who pursues in the words with which a GM opens a chase. They are only ever offered."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from assistant.parsing.stems import named
from assistant.patterns import rare

_CLAUSE_END = rare(r"[.!?;\n…]|, (?=а |но |и )|,? (?=(?:а )?за ни?[мйе]и?\b|(?:а )?за ней\b)")
_ROLE = rare(
    r"(?i)\b(?:(?P<quarry>удира|убега|улепёт|улепет|драпа|спаса[ею]тся|беглец(?:ы\b|\b)|уход[яи]т от|flee)"
    r"|(?P<pursuer>гон[яи]тся|преследу[ею]т|преследовател[иь]\b|догоня[ею]т|нагоня[ею]т|в погон[еию]|погоня:|pursu"
    r"|за (?:ним|ними|ней)\b))"
)
# Those after these are of the other side: «гонится за Верой», «удирает от Грома».
_OTHER_SIDE = rare(r"\b(?:за|от) (?=[А-ЯЁ])")


def fleeing(text: str, runners: Collection[str]) -> list[str]:
    """Empty unless the words part the runners into two sides, and give nobody both roles."""
    told = set(_roles(text, runners))
    quarries, pursuers = ({name for name, own in told if own == role} for role in ("quarry", "pursuer"))
    if quarries & pursuers or not told:
        return []
    found = quarries or set(runners) - pursuers
    return [name for name in runners if name in found] if len(found) < len(runners) else []


def _roles(text: str, runners: Collection[str]) -> Iterator[tuple[str, str]]:
    for clause in (part for whole in _CLAUSE_END.split(text) for part in _each_side(whole)):
        found = list(_ROLE.finditer(clause))
        if len({one.lastgroup for one in found}) != 1:
            continue
        role = str(found[0].lastgroup)
        other = "quarry" if role == "pursuer" else "pursuer"
        own, *rest = _OTHER_SIDE.split(clause, maxsplit=1)
        before, after = own[: found[0].start()], own[found[0].end() :]
        has_subject = any(named(before, [name]) for name in runners)
        for part, side in ((before, role), (after, other if has_subject else role), ("".join(rest), other)):
            yield from ((name, side) for name in runners if named(part, [name]))


def _each_side(clause: str) -> list[str]:
    """«Мэтт и Нора удирают, Хосе гонится»: a comma between two roles parts them."""
    for one, other in pairwise(_ROLE.finditer(clause)):
        if one.lastgroup != other.lastgroup and (comma := clause.rfind(",", one.end(), other.start())) > 0:
            # Names may be listed after a colon, or before a verb.
            comma = comma if clause.startswith(":", one.end()) else clause.find(",", one.end())
            return [clause[:comma], clause[comma:]]
    return [clause]
