"""Finds who flees and who pursues in the words with which a GM opens a chase. They are only ever offered."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from assistant.parsing.dictionary import readings
from assistant.parsing.stems import named
from assistant.parsing.wordforms import NAME
from assistant.patterns import rare
from assistant.text import words

_CAPITALISED = rare(rf"(?<!\b[внк] )(?<!\b(?:на|из|до|по|от|за) )\b{NAME}(?: {NAME})*")
_NAME_IN_A_SENTENCE = rare(rf"(?<=[а-яё] )(?<!\b[внк] )(?<!\b(?:на|из|до|по) ){NAME}")
_SENTENCE_END = rare(r"[.!?;\n…]")
_PASSENGER = rare(r"(?i)\b(?:пассажир(?:ом|ка|кой)?\b|за спиной(?= у ))")
_MARKED_AS_NPC = rare(r"(?i)([\w'’-]+) \((?:нпц|нпс|npc)\b")
_CLAUSE_END = rare(r"[.!?;\n…]|, (?=а |но |и )|,? (?=(?:а )?за ни?[мйе]и?\b|(?:а )?за ней\b)")
# «Гарретт уходит к каньону, Коул и Хосе за ним»
_AFTER_THEM = rare(rf"(?:,(?: а)?|\.) ({NAME}(?:(?:, | и | ){NAME})*) (?:[-–—] |\w+[еиуюя]т(?:ся)? )?за н(?:ими?|ей)\b")
_NAMES_ALONE = rare(rf"(?:^|[.!?:\n] ?){NAME}(?:(?:, | и | ){NAME})*$")
_ROLE = rare(
    r"(?i)\b(?:(?P<quarry>удира|убега|улепёт|улепет|драпа|спаса[ею]тся|беглец(?:ы\b|\b)|уход[яи]т от|flee"
    r"|сматыва[ею]тся|спасаясь|наут[её]к|пыта[ею]тся (?:скрыться|оторваться|уйти))"
    r"|(?P<pursuer>гон[яи]тся|преследу[ею]т|преследовател[иь]\b|догоня[ею]т|нагоня[ею]т|в погон[еию]|погоня:|pursu"
    r"|догоняющи[ей]\b|вдогонку|(?:скач[еу]т|кида[ею]тся|броса[ею]тся) следом|на хвосте"
    r"|(?:его|их|её) (?:настичь|нагнать)|за (?:ним|ними|ней)\b))"
)
# Those after these are of the other side: «гонится за Верой», «удирает от Грома».
_OTHER_SIDE = rare(r"\b(?:за|от) (?=[А-ЯЁ])")
_OPENS_WITH_OTHERS = rare(r" ?(?:За|От) [А-ЯЁ]")
_IN_COMPANY = rare(rf" со? ({NAME}(?:(?:, | и | ){NAME})*)")
_LONGEST_CLAUSE = 200


def fleeing(text: str, runners: Collection[str]) -> list[str]:
    """Empty unless the words part the runners into two sides, and give nobody both roles."""
    told = set(_roles(text, runners))
    quarries, pursuers = ({name for name, own in told if own == role} for role in ("quarry", "pursuer"))
    if quarries & pursuers or not told:
        return []
    # Those left over flee only if the words name nobody else who might.
    if not quarries and any(not named(name, runners) for name in _NAME_IN_A_SENTENCE.findall(text)):
        return []
    found = quarries or set(runners) - pursuers
    return [name for name in runners if name in found] if len(found) < len(runners) else []


def others_told(text: str, runners: Collection[str]) -> list[str]:
    """Those who flee or pursue by these words, and aren't among the runners: «за ними гонится Шериф Доусон»."""
    names = (" ".join(filter(_may_be_a_name, found.split())) for found in _CAPITALISED.findall(text))
    strangers = [name for name in dict.fromkeys(names) if name and not named(name, runners)]
    told = dict.fromkeys(name for name, _ in _roles(text, [*runners, *strangers]) if name in strangers)
    titled = [_with_its_title(name, text) for name in told]
    marked = (word.title() for word in _MARKED_AS_NPC.findall(text))
    return [*titled, *(name for name in marked if not named(name, [*runners, *titled]))]


def passengers_told(text: str, runners: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each with the driver: «Осип правит, Марта с ним пассажиром», «Марта — пассажир у Осипа»."""
    for sentence in _SENTENCE_END.split(text):
        for found in _PASSENGER.finditer(sentence):
            before, after = (
                _in_order(part, runners) for part in (sentence[: found.start()], sentence[found.end() :].split(",")[0])
            )
            own = _in_order(sentence[: found.start()].rstrip(", ").rpartition(",")[2], runners)
            if own and (drivers := [*own[1:], *after, *(name for name in reversed(before) if name not in own)]):
                yield own[0], drivers[0]


def _in_order(text: str, runners: Collection[str]) -> list[str]:
    """Those whom it names. With «и» among them there is no telling who rides with whom."""
    found = [] if " и " in text else [name for word in text.split() for name in named(word, runners)]
    return list(dict.fromkeys(found))


def die_told(name: str, text: str) -> str | None:
    """«шериф Коул (НПЦ, d6)»"""
    found = re.search(rf"(?i){re.escape(name.split()[-1])},? \(?(?:\w+,? ){{0,3}}[dдк](4|6|8|10|12)\b", text)
    return found and f"d{found[1]}"


def _with_its_title(name: str, text: str) -> str:
    """«шериф Бойд»: the players will shoot «в шерифа»."""
    before = "".join(text.partition(name)[0].split()[-1:])
    is_title = (
        before.isalpha()
        and before.islower()
        and any({"anim", "nomn", "sing"} in one.tag for one in readings(before)[:1])
    )
    return f"{before.capitalize()} {name}" if is_title else name


def _may_be_a_name(word: str) -> bool:
    """Of someone, in the nominative. «Погоня» and «Беглецы» only open their sentences."""
    found = readings(word.lower())
    is_someone = any({"anim", "nomn", "sing"} in one.tag for one in found) and not _ROLE.match(word)
    return is_someone or not (found or word.endswith(("а", "у", "е", "ом", "ой")))


def _in_full(found: re.Match[str]) -> str:
    """What stands before those who go after someone is about that one, unless it only begins the list of them."""
    before = found.string[max(found.start() - _LONGEST_CLAUSE, 0) : found.start()]
    if found[0][0] == "," and _NAMES_ALONE.search(before):
        return f", {found[1]} преследует."
    has_role = _ROLE.search(_SENTENCE_END.split(before)[-1]) and found[0][0] == "."
    return f"{'' if has_role else ' удирает'}. {found[1]} преследует."


def _roles(text: str, runners: Collection[str]) -> Iterator[tuple[str, str]]:
    for clause in (part for whole in _CLAUSE_END.split(_AFTER_THEM.sub(_in_full, text)) for part in _each_side(whole)):
        found = list(_ROLE.finditer(clause))
        if len({one.lastgroup for one in found}) != 1:
            continue
        role = str(found[0].lastgroup)
        other = "quarry" if role == "pursuer" else "pursuer"
        own, *rest = _OTHER_SIDE.split(clause, maxsplit=1)
        before, after = own[: found[0].start()], own[found[0].end() :]
        # «Эймоса преследуют Джейн и Цезарь», «От Айзека и Пенни удирает Фергюсон»
        if _OPENS_WITH_OTHERS.match(before) or (named(before, runners) and not _subjects(before, runners)):
            before, after = after, before
        yield from ((name, role) for name in _subjects(before, runners))
        for part, side in ((after, other if named(before, runners) else role), ("".join(rest), other)):
            yield from ((name, side) for name in runners if named(part, [name]))


def _subjects(text: str, runners: Collection[str]) -> list[str]:
    """Those whom it names as the sheet does, or as company: «Нед с Сэмом», but not «завидев Тома»."""
    company = " ".join(_IN_COMPANY.findall(text))
    plain = (name for name in runners if named(text, [name]) and not set(words(name)).isdisjoint(words(text)))
    return [*plain, *(name for name in runners if named(company, [name]))]


def _each_side(clause: str) -> list[str]:
    """«Мэтт и Нора удирают, Хосе гонится»: a comma between two roles parts them."""
    for one, other in pairwise(_ROLE.finditer(clause)):
        if one.lastgroup != other.lastgroup and (comma := clause.rfind(",", one.end(), other.start())) > 0:
            # Names may be listed after a colon, or before a verb.
            comma = comma if clause.startswith(":", one.end()) else clause.find(",", one.end())
            return [clause[:comma], clause[comma:]]
    return [clause]
