"""Reads attributes and skills from a pasted character sheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from assistant.lexicon import table
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.labels import read_label
from assistant.parsing.markup import Markup
from assistant.text import Source, fold, words

_VALUE = re.compile(
    r"([^\W\d_]+(?:\.? +[^\W\d_]+)?)\.?(?: *\([^()\d]{1,12}\))?[\s:=|.–—-]{0,40}(\d{1,3})(?![\d.,]\d|\w)"
)
_NAME = re.compile(r"(?:имя(?: персонажа)?|персонаж|name|character) *[:–—-] *(.{1,80})", re.IGNORECASE)
_SKILL = re.compile(r"([^\W\d_][^:,;()–—|\t=\d]{1,40}?) *(?:[:(–—|\t=]| - | (?=\w+ *(?:[,;.]|$)))[ \t]*([^\W\d_]+)")
_LEVEL_FIRST = re.compile(r"([^\W\d_]+)(?: ?[:–—-] ?| (?:в |по )?)([^\W\d_]+(?: [^\W\d_]+){0,2})")
_PROPER = re.compile(r"[A-ZА-ЯЁ][\w'’-]{1,20}(?: [«A-ZА-ЯЁ][\w'’»-]{1,20}){0,3}")
_HEADING = re.compile("атрибут|характеристик|параметр|стат|анкет|лист|attribut|stat|sheet", re.IGNORECASE)
_FEWEST_ATTRIBUTES = 3


class ReadSheet(NamedTuple):
    """`name` is "" where the sheet doesn't give one."""

    name: str
    attributes: dict[str, int]
    skills: dict[str, str]


def read_sheets(text: str, known: Iterable[str], marked_up: bool) -> list[ReadSheet]:
    """A new sheet begins at a name, or where an attribute comes again."""
    plain = Markup(Source(text).text).plain if marked_up else text
    names = {fold(name): name for name in known}
    sheets = [ReadSheet("", {}, {})]
    rows = [row.strip(" \t•*") for row in plain.split("\n") if row.strip()]
    for row, following in zip(rows, [*rows[1:], ""], strict=False):
        if name := _name(row, names) or _name_above(row, following, sheets[-1], names):
            sheets.append(ReadSheet(name, {}, {}))
        # A table copied from a page puts each value on a line of its own.
        for words_before, value in _VALUE.findall(f"{row} {following}"[:2000] if following.isdecimal() else row[:2000]):
            if (attribute := _attribute(words_before)) and int(value) <= 100:
                if attribute in sheets[-1].attributes:
                    sheets.append(ReadSheet("", {}, {}))
                sheets[-1].attributes[attribute] = int(value)
        sheets[-1].skills.update(_skills(row[:2000]))
    return [sheet for sheet in sheets if len(sheet.attributes) >= _FEWEST_ATTRIBUTES]


def _name(row: str, names: dict[str, str]) -> str | None:
    if stated := _NAME.fullmatch(row):
        return stated[1].strip()
    return names.get(fold(row.rstrip(":")))


def _name_above(row: str, following: str, before: ReadSheet, names: dict[str, str]) -> str | None:
    """A few capitalised words between one sheet and the next one's attributes name a character who hasn't posted."""
    begins = any(_attribute(text) for text, _ in _VALUE.findall(following[:200]))
    is_name = _PROPER.fullmatch(row) and not _HEADING.match(row) and not _attribute(row)
    # «Клайд Беннет, 34 года, скотокрад»
    name = row if is_name else names.get(fold(re.split(r"[,(]| [-–—] ", row)[0].strip()))
    return name if begins and (before.attributes or not before.name) else None


def _attribute(text: str) -> str | None:
    for candidate in (text, text.split()[-1]):
        label = read_label(candidate)
        if label.firm and not label.purpose and len(label.attributes) == 1:
            return next(iter(label.attributes))
    return None


def _skills(row: str) -> Iterable[tuple[str, str]]:
    levels = {name: key for key, entry in table("labels")["levels"].items() for name in entry["names"]}
    listed = re.sub(r"^(?:навыки|skills) *:", "", row, flags=re.IGNORECASE)
    for skill, level in _SKILL.findall(listed):
        if fold(level) in levels and len(words(skill)) <= 4:
            yield skill.strip(" -"), levels[fold(level)]
    for part in re.split("[,;.]", listed):
        found = _LEVEL_FIRST.fullmatch(part.strip())
        if found and fold(found[1]) in levels and (skill := _in_the_nominative(found[2])):
            yield skill, levels[fold(found[1])]


def _in_the_nominative(phrase: str) -> str | None:
    """«стрельбы», «верховой езде», «метанию ножей». None for what names no skill: «Мастер: Койот», «на все руки»."""
    said = phrase.lower().split()
    place = next((at for at, word in enumerate(said[:2]) if "ADJF" not in parts_of_speech(word)), 0)
    noun = next((one for one in readings(said[place]) if {"NOUN", "inan"} in one.tag), None)
    if not noun or "PREP" in parts_of_speech(said[0]):
        return None
    number = {"nomn", "sing"} if noun.inflect({"nomn", "sing"}) else {"nomn"}
    agreed = number | {str(noun.tag.gender)} if "sing" in number else {"nomn", "plur"}
    forms = [next((one.inflect(agreed) for one in readings(word) if "ADJF" in one.tag), None) for word in said[:place]]
    forms.append(noun.inflect(number))
    return " ".join([*(form.word for form in forms if form), *said[place + 1 :]]).capitalize() if all(forms) else None
