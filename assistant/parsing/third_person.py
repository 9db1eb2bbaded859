"""Retells a Russian plan item as the GM would: «достать кольт» and «достаю кольт» become «достаёт кольт».

Only verbs change. Where any word of an item is in doubt, the whole item stays as the player wrote it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from assistant.lexicon import word_pairs
from assistant.parsing.aspects import partners, perfectives
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.wordforms import NAME, is_first_person, is_infinitive

_MOVING = re.compile(r"^\w+ (?:ко?|до)\b")
# A wait or a watch isn't over when its line comes.
_GOES_ON = re.compile(r"^продолжает(?= (?:пере|за)(?:за)?(?:ряж|ряд|вяз))")
# These may stand between a name and its verb.
_CIRCUMSTANCE = re.compile(
    r"^(?:ещ[её] раз|на (?:бегу|ходу|скаку)|по (?:дороге|пути)|после (?:\w+го )?\w+|ногой|локтем|\w+ой рукой"
    r"|(?:в|из|из-за|с|со|от|без) [а-яё]+) "
)
# «выстрел Бобу в ногу»
_AT_SOMEONES = re.compile(r" [А-ЯЁ]\w+[ую] (?:в|по) ")
_LONGEST_ITEM = 300
# Quotations and asides in brackets are the player's own words.
_TOKEN = re.compile(r"«[^»]*»|\"[^\"]*\"|\([^)]*\)|(?P<word>\w+(?:-\w+)*)|(?P<stop>[,;:.]| [-–—] )")
# Players coin verbs that no dictionary has, «доцеливаюсь», and these endings are regular.
_COINED = re.compile(r"(\w{3,}[ая])ю(сь)?")
_TOLD = ("ает", "яет", "ается", "яется")
_LEADS_TO_A_VERB = {"ADVB", "PRCL", "CONJ", "COMP"}


class _DoubtError(Exception):
    """The item can't be retold for sure."""


class _Word(NamedTuple):
    """`clause` is the words before it in its own clause."""

    text: str
    start: int
    clause: tuple[str, ...]
    following: str


def _listed(name: str) -> dict[str, str]:
    return word_pairs("prose", name)


def _words(text: str) -> Iterator[_Word]:
    tokens = list(_TOKEN.finditer(text))
    clause: tuple[str, ...] = ()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        word = (token["word"] or "").lower()
        if token["stop"] or word in _listed("links"):
            clause = ()
        elif word:
            yield _Word(word, token.start(), clause, (following["word"] or "").lower() if following else "")
            clause = (*clause, word)


def _leads_to_a_verb(word: str) -> bool:
    parts = parts_of_speech(word)
    return "PREP" not in parts and bool(parts & _LEADS_TO_A_VERB)


def _opens_clause(word: _Word) -> bool:
    return all(map(_leads_to_a_verb, word.clause))


def _is_subordinate(word: _Word) -> bool:
    return any(before in _listed("subordinate") for before in word.clause)


def _imperfective(verb: str) -> list[Any]:
    return [one for one in readings(verb) if {"INFN", "impf"} in one.tag]


def _only(forms: Iterable[str]) -> str:
    """«лечу» is «летит» or «лечит»."""
    spelt = set(forms)
    if len({form.replace("ё", "е") for form in spelt}) != 1:
        raise _DoubtError
    return min(spelt)


def _present(verb: str) -> str:
    # «завязать» is also an imperfective verb, of another meaning.
    may_be_perfective = any({"INFN", "perf"} in one.tag for one in readings(verb))
    tried = (*partners(verb), verb) if may_be_perfective else (verb, *partners(verb))
    found = next(filter(None, map(_imperfective, tried)), [])
    if verb in _listed("outcomes"):
        return f"пытается {_listed('outcomes')[verb] or verb}"
    return _told(one for one in found if one.normal_form == found[0].normal_form)


def _told(verbs: Iterable[Any]) -> str:
    """One infinitive may stand for two verbs: «жать» is «жмёт» or «жнёт»."""
    forms = (one.inflect({"3per", "sing", "pres"}) for one in verbs)
    return _only(_listed("plainer").get(form.word, form.word) for form in forms if form).replace("_", " ")


def _from_first_person(word: _Word) -> str | None:
    verbs = [one for one in readings(word.text) if {"VERB", "1per", "sing"} in one.tag]
    if not verbs:
        return None
    if len(verbs) < len(readings(word.text)) and not _opens_clause(word):
        # «на бегу» and «беру еду» have nouns, but «с колена рву» is beyond us.
        governed = parts_of_speech(word.clause[-1]) & {"PREP", "ADJF", "VERB", "INFN", "GRND"}
        if not governed:
            raise _DoubtError
        return None
    if word.text == "мечу" and word.following and "PREP" not in parts_of_speech(word.following):
        return "метает"  # With an object it is not from «метить».
    if _is_subordinate(word) or verbs[0].normal_form == "быть":
        return _only(form.word for one in verbs if (form := one.inflect({"3per"})))
    is_present = all("pres" in one.tag and one.normal_form not in _listed("outcomes") for one in verbs)
    told = {_told(verbs)} if is_present else {_present(one.normal_form) for one in verbs}
    if len(told) > 1:
        raise _DoubtError
    return told.pop()


def _as_an_attempt(word: _Word) -> str | None:
    """An NPC's «вырывается» would announce an outcome as surely as a player's «вырываюсь»."""
    verbs = {one.normal_form for one in readings(word.text) if {"VERB", "3per", "sing", "pres"} in one.tag}
    is_outcome = len(verbs) == 1 and verbs <= _listed("outcomes").keys() and _opens_clause(word)
    return _present(verbs.pop()) if is_outcome and not _is_subordinate(word) and word.following != "вперёд" else None


def _is_governed_later(word: _Word, text: str) -> bool:
    """«стрелять больше не буду», «ждать некогда»: the infinitive hangs on what follows it."""
    rest = re.split(r"[,;:.!(]| и ", text[word.start + len(word.text) :])[0]
    return any(one in _listed("governing") for one in rest.lower().split())


def _is_instrument(word: str) -> bool:
    """«ножом», but not «левой», which may as well be a genitive."""
    return any({"NOUN", "ablt"} in one.tag for one in readings(word)) and not any(
        "gent" in one.tag for one in readings(word)
    )


def _changes(text: str) -> Iterator[tuple[_Word, str]]:
    # After «пытаюсь встать» or «иду», a further infinitive may be an aim and not a deed.
    infinitives_are_deeds = True
    for place, word in enumerate(_words(text)):
        parts = parts_of_speech(word.text)
        if word.text in _listed("own"):
            raise _DoubtError
        if word.clause and (text[word.start].isupper() or parts_of_speech(word.clause[-1]) == {"PREP"}):
            continue  # «к Финчу» is no «финчу».
        if word.text == "есть" and text[: word.start].lower().endswith("то "):
            continue
        if not place and word.text in _listed("nouns"):
            if (
                not word.following
                or parts_of_speech(word.following) & {"PREP", "ADVB"}
                or _is_instrument(word.following)
                or _AT_SOMEONES.match(text, len(word.text))
            ):
                yield word, _present(_listed("nouns")[word.text])
        elif told := _from_first_person(word):
            infinitives_are_deeds = False
            yield word, told
        elif attempt := _as_an_attempt(word):
            yield word, attempt
        elif "INFN" in parts:
            is_deed = _opens_clause(word) and not _is_subordinate(word) and not _is_governed_later(word, text)
            infinitives_are_deeds = infinitives_are_deeds and is_deed
            if infinitives_are_deeds:
                yield word, _present(readings(word.text)[0].normal_form if parts == {"INFN"} else word.text)
        elif not parts and (coined := _COINED.fullmatch(word.text)):
            yield word, coined[1] + ("ется" if coined[2] else "ет")
        elif not parts and word.text[:2] == "до" and (told := _from_first_person(word._replace(text=word.text[2:]))):
            yield word, f"до{told}"
        elif not parts and (is_first_person(word.text) or is_infinitive(word.text)):
            raise _DoubtError


def _lone_gerund(text: str) -> list[tuple[_Word, str]]:
    """«по дороге срывая дробовик», cut from the verb that it hung on, is a deed of its own."""
    circumstance = _CIRCUMSTANCE.match(text)
    after = (word for word in _words(text) if word.start >= circumstance.end()) if circumstance else ()
    verbs = [word for word in after if parts_of_speech(word.text) & {"VERB", "INFN", "GRND"}]
    senses = readings(verbs[0].text) if len(verbs) == 1 else ()
    return [(verbs[0], _told(senses))] if senses and all({"GRND", "impf"} in one.tag for one in senses) else []


def _from_the_past(text: str) -> list[tuple[_Word, str]]:
    """A plan told as done: «выхватил кольт и выстрелил». Only where it opens so, and has no other kind of verb."""
    verbs = [
        word for word in _words(text) if parts_of_speech(word.text) & {"VERB", "INFN"} and not _is_a_name(word, text)
    ]
    senses = [
        {one.normal_form if {"VERB", "past", "sing"} in one.tag else "" for one in readings(word.text)}
        for word in verbs
    ]
    are_past = all(len(own) == 1 and own.isdisjoint(("", "быть")) for own in senses)
    is_plain = are_past and all(_opens_clause(word) and not _is_subordinate(word) for word in verbs)
    if not verbs or verbs[0].start or not is_plain or "бы" in text.split():
        return []
    return [(word, _present(min(own))) for word, own in zip(verbs, senses, strict=True)]


def _is_a_name(word: _Word, text: str) -> bool:
    return bool(word.start) and text[word.start].isupper()


def retold(item: str) -> str:
    again, space, thing = item.lower().rpartition(" ")
    if thing in _listed("objects") and again in ("", "снова", "опять", "ещё раз"):
        return again + space + _listed("objects")[thing].replace("_", " ")
    text = item[2:] if item.lower().startswith("я ") else item
    try:
        is_short = len(text) <= _LONGEST_ITEM
        changes = (list(_changes(text)) or _lone_gerund(text) or _from_the_past(text)) if is_short else []
    except _DoubtError:
        return item
    for word, told in reversed(changes):
        told = told.capitalize() if text[word.start].isupper() else told
        text = text[: word.start] + told + text[word.start + len(word.text) :]
    head, space, last = text.rpartition(" ")
    # «ещё раз взводит», but not «достаёт кольт и взводит».
    if last in _listed("alone") and all(map(_leads_to_a_verb, head.lower().replace("раз", "").split())):
        text = head + space + _listed("alone")[last].replace("_", " ")
    return text if changes else item


def as_infinitive(item: str) -> str | None:
    """«стреляю в Билла» as «выстрелить в Билла», for an item of one clause that opens with its only verb."""
    verb, _, rest = item.partition(" ")
    others = [one for one in _words(rest) if not rest[one.start].isupper()]
    plain = "".join(re.sub(NAME, "а", rest).split()).isalpha() or not rest
    if not plain or any(
        parts_of_speech(one.text) & {"VERB", "INFN", "NPRO"} or one.text in _listed("own") for one in others
    ):
        return None
    # No item opens with a noun in the dative, as «бегу» might be.
    senses = (one for one in readings(verb.lower()) if one.tag.case not in ("datv", "loc2", "gen2"))
    found = {one.normal_form if one.tag.POS in ("VERB", "INFN") else None for one in senses}
    infinitive = found.pop() if len(found) == 1 else None
    if not rest or "PREP" in parts_of_speech(rest.partition(" ")[0]):
        infinitive = _listed("nouns").get(verb.lower(), infinitive)
    link = rest.partition(" ")[0] or "до"
    if reaching := _listed("reaching").get(f"{infinitive}_{'к' if link == 'ко' else link}"):
        return f"{reaching} {rest}".strip()
    return infinitive and f"{_perfective(infinitive)} {rest}".strip()


def _perfective(infinitive: str) -> str:
    """«не успевает перезарядить». A verb with no one sure partner stays."""
    if not _imperfective(infinitive):
        return infinitive
    known = [verb for verb in perfectives(infinitive) if any({"INFN", "perf"} in one.tag for one in readings(verb))]
    # «поползти» would say that it never began.
    return known[0] if known and known[0] not in (f"по{infinitive}", "подождать") else infinitive


def arrived(item: str) -> str:
    """The line of a finished item stands at the moment of its end: «подбегает к стойке», not «бежит»."""
    item = _GOES_ON.sub("заканчивает", item)
    return _MOVING.sub(
        lambda found: _listed("arrivals").get(found[0].replace(" ", "_"), found[0]).replace("_", " "), item, 1
    )


def follows_a_name(text: str) -> bool:
    """«тихо встаёт» needs no colon after the character's name, unlike «выстрел» or «если выйдет, стреляет»."""
    text = _CIRCUMSTANCE.sub("", text)
    for word in _words(text[:_LONGEST_ITEM]):
        if word.start and not text[: word.start].replace(" ", "").isalpha():
            return False
        if any({"VERB", "3per", "sing"} in one.tag for one in readings(word.text)) or word.text.endswith(_TOLD):
            return True
        if word.text in _listed("subordinate") or not _leads_to_a_verb(word.text):
            return False
    return False
