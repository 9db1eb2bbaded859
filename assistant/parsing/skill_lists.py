"""Reads the skills of a character sheet: «Стрельба — Мастер», «профи в стрельбе», «Профи: скрытность, взлом»."""

import re
from collections.abc import Iterator

from assistant.lexicon import table
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.text import fold, words

_WORDS = r"[^\W\d_]+(?: [^\W\d_]+){0,3}"
_SKILL_FIRST = re.compile(
    r"([^\W\d_][^:,;()–—|\t=\d]{1,40}?) *(?:[:(–—|\t=]| - | (?=\w+ *(?:[,;.]|$)))[ \t]*([^\W\d_]+)"
)
_LEVEL_FIRST = re.compile(rf"([^\W\d_]+)(?: ?[:–—-] ?| (?:в |по )?|$)({_WORDS})?")
_PREFIX = re.compile(r"(?i)^(?:\d{1,2}[.)] )?(?:(?:навыки?|умения|умеет|skills)(?: уровня)? *:? *)?")
_DECORATION = re.compile(r"[«»\"*]|(?<=[—–:-] )уровень ")
_NOT_A_SKILL = {"PREP", "CONJ", "PRCL", "NPRO"}


def level_of(word: str) -> str | None:
    said = "профи" if fold(word) == "проф" else fold(word)
    return next((key for key, entry in table("labels")["levels"].items() if said in entry["names"]), None)


def heads_a_level(row: str) -> str | None:
    """«Мастер:», with the skills on the lines below."""
    return level_of(_plain(row)[:-1]) if row.endswith(":") else None


def skills_in(row: str, heading: str | None = None) -> Iterator[tuple[str, str]]:
    """Each skill with its level. `heading` is the level that the row stands under, if any."""
    if heading and row.startswith("- ") and (skill := _in_the_nominative(row[2:])):
        yield skill, heading
    for sentence in re.split(r"\. |;", _plain(row)):
        level = None
        for part in (one.strip(" .") for one in sentence.split(",")):
            found = _LEVEL_FIRST.fullmatch(part)
            if found and found[2] and level_of(found[1]):
                level, part = level_of(found[1]), found[2]
            elif pairs := [(skill, level_of(word)) for skill, word in _SKILL_FIRST.findall(part) if level_of(word)]:
                yield from ((one, str(own)) for skill, own in pairs for one in _each(skill) if _may_be_skill(one))
                level = None
            if level:
                yield from ((skill, level) for one in _each(part) if (skill := _in_the_nominative(one)))


def _plain(row: str) -> str:
    row = re.sub(r"\.{3,}", ": ", _DECORATION.sub("", row)).replace("[", "(").replace("]", ")")
    return _PREFIX.sub("", re.sub(r"^\((\w+)\) ", r"\1: ", row))


def _each(listed: str) -> list[str]:
    return [one.strip(" -") for one in listed.split(" и ") if one.strip(" -")]


def _may_be_skill(phrase: str) -> bool:
    """Not so in «далеко не профи» or «в стрельбе он профи»."""
    said = words(phrase)
    return 0 < len(said) <= 4 and not any(parts_of_speech(word) & _NOT_A_SKILL for word in (said[0], said[-1]))


def _in_the_nominative(phrase: str) -> str | None:
    """«стрельбы», «верховой езде», «метанию ножей». None for what names no skill: «Мастер: Койот», «на все руки»."""
    said = phrase.lower().split()
    if not re.fullmatch(_WORDS, phrase) or not _may_be_skill(phrase):
        return None
    place = next((at for at, word in enumerate(said[:2]) if "ADJF" not in parts_of_speech(word)), 0)
    noun = next((one for one in readings(said[place]) if {"NOUN", "inan"} in one.tag), None)
    if not noun:
        return phrase.capitalize() if said[0].endswith(("ство", "ние")) else None  # «следопытство» is coined.
    number = {"nomn", "sing"} if noun.inflect({"nomn", "sing"}) else {"nomn"}
    agreed = number | {str(noun.tag.gender)} if "sing" in number else {"nomn", "plur"}
    forms = [next((one.inflect(agreed) for one in readings(word) if "ADJF" in one.tag), None) for word in said[:place]]
    forms.append(noun.inflect(number))
    return " ".join([*(form.word for form in forms if form), *said[place + 1 :]]).capitalize() if all(forms) else None
