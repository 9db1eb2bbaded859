"""Reads attributes and skills from a pasted character sheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from assistant.lexicon import table
from assistant.parsing.labels import read_label
from assistant.parsing.markup import Markup
from assistant.parsing.skill_lists import heads_a_level, skills_in
from assistant.text import Source, fold

_VALUE = re.compile(
    r"([^\W\d_]+(?:\.? +[^\W\d_]+)?)\.?(?: *\([^()\d]{1,12}\))?[\s:=|.(–—-]{0,40}(\d{1,3})(?![\d.,]\d|\w)"
)
_NAME = re.compile(r"(?:(?:имя|анкета|лист)(?: персонажа)?|персонаж|name|character) *[:–—-] *(.{1,80})", re.IGNORECASE)
_PROPER = re.compile(r"[A-ZА-ЯЁ][\w'’-]{1,20}(?: [«A-ZА-ЯЁ][\w'’»-]{1,20}){0,3}")
_HEADING = re.compile("атрибут|характеристик|параметр|стат|анкет|лист|attribut|stat|sheet", re.IGNORECASE)
# «все по 45», «Ловкость 60, остальное по 40».
_ALL_ALIKE = re.compile(r"(?:^|, )(?:вс[её]|остальн[ыо]е|all)(?: атрибуты)? (?:по|at) (\d\d?)\.?$", re.IGNORECASE)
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
    rows = [row for line in plain.replace("**", "").split("\n") if (row := line.strip(" \t•*"))]
    level = None
    for row, following in zip(rows, [*rows[1:], ""], strict=False):
        if name := _name(row, names) or _name_above(row, following, sheets[-1], names):
            sheets.append(ReadSheet(name, {}, {}))
        # A table copied from a page puts each value on a line of its own.
        for words_before, value in _VALUE.findall(f"{row} {following}"[:2000] if following.isdecimal() else row[:2000]):
            if (attribute := _attribute(words_before)) and int(value) <= 100:
                if attribute in sheets[-1].attributes:
                    sheets.append(ReadSheet("", {}, {}))
                sheets[-1].attributes[attribute] = int(value)
        if alike := _ALL_ALIKE.search(row[:2000]):
            rest = (name for name in table("labels")["attributes"] if name not in sheets[-1].attributes)
            sheets[-1].attributes.update(dict.fromkeys(list(rest), int(alike[1])))
        sheets[-1].skills.update(skills_in(row[:2000], level))
        level = level if row.startswith("- ") else heads_a_level(row[:2000])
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
