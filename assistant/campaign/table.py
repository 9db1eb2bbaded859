"""Reads typed values from a TOML table, and names the place of anything wrong or unknown."""

import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any

from assistant.errors import InputError
from assistant.patterns import rare
from assistant.text import fold

Place = tuple[str | int, ...]

_DECIMAL = rare(r"[-+]?\d{1,6}(?:[.,]\d{1,6})?")
# Each unknown name is compared with every known one.
_MOST_GUESSES = 50
_WHOLE = rare(r"[-+]?\d{1,9}")
_TIME_FORMATS = ("%d.%m.%Y %H:%M", "%d.%m.%Y в %H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S")


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {fold(name): name for name in known}
    return next((folded[match] for match in get_close_matches(fold(word), folded, 1, cutoff)), None)


class File:
    """The text of a campaign file, and the names of its characters."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.names: dict[str, str] = {}
        self.strangers: dict[str, int] = {}

    @cached_property
    def _lines(self) -> dict[Place, int]:
        """The first line of each table and key. tomllib keeps no positions, so each line is parsed on its own."""
        found: dict[Place, int] = {}
        table: Place = ()
        repeats: dict[Place, int] = {}
        for number, line in enumerate(self.text.split("\n"), 1):
            is_header = line.lstrip().startswith("[")
            keys, is_array = _keys(line if is_header else line.partition("=")[0] + "= 0")
            if is_header and keys:
                repeats[keys] = repeats.get(keys, -1) + 1
                table = (*keys, repeats[keys]) if is_array else keys
            place = table if is_header else (*table, *keys)
            for length in range(1, len(place) + 1):
                found.setdefault(place[:length], number)
        return found

    def line(self, place: Place) -> int:
        return next((self._lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in self._lines), 1)


def _keys(line: str) -> tuple[Place, bool]:
    try:
        node: Any = tomllib.loads(line.rstrip())
    except (ValueError, RecursionError):
        return (), False
    keys: list[str] = []
    while isinstance(node, dict) and node:
        key, node = next(iter(node.items()))
        keys.append(key)
    return tuple(keys), isinstance(node, list)


class Table:
    """Remembers which keys were asked for, so that `finish` can name any other."""

    def __init__(self, data: Mapping[str, Any], file: File, place: Place = ()) -> None:
        self.data = data
        self.file = file
        self.place = place
        self._asked: set[str] = set()
        self._children: dict[Place, Table] = {}

    @property
    def line(self) -> int:
        return self.file.line(self.place)

    def fail(self, code: str, key: str, **facts: object) -> InputError:
        place = (*self.place, key)
        shown = ".".join(part for part in place if isinstance(part, str))
        return InputError(code, name=self.file.name, line=self.file.line(place), key=shown, **facts)

    def unknown(self, key: str, value: str, known: Iterable[str]) -> InputError:
        known = list(filter(None, known))
        if guess := closest(value, known):
            return self.fail("campaign-value-near", key, value=value, guess=guess)
        return self.fail("campaign-value-unknown", key, value=value, known=", ".join(known))

    def raw(self, key: str, kind: type | tuple[type, ...], expected: str) -> Any:
        self._asked.add(key)
        value = self.data.get(key)
        if value is not None and (not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool)):
            raise self.fail(f"campaign-expected-{expected}", key)
        return value

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.data:
                if slip := closest(key, set(self.data) - self._asked - set(keys), 0.7):
                    raise self.fail("campaign-key-near", slip, guess=key)
                raise self.fail("campaign-key-missing", key)

    def text(self, key: str) -> str | None:
        value: str | None = self.raw(key, str, "text")
        return value

    def flag(self, key: str) -> bool:
        return bool(self.raw(key, bool, "flag"))

    def integer(self, key: str, lowest: int, highest: int) -> int | None:
        given = self.raw(key, (int, str), "integer")
        if isinstance(given, str) and not _WHOLE.fullmatch(given.strip()):
            raise self.fail("campaign-expected-integer", key)
        value = None if given is None else int(given)
        if value is not None and not lowest <= value <= highest:
            raise self.fail("campaign-out-of-range", key, lowest=lowest, highest=highest)
        return value

    def integer_or(self, key: str, default: int, lowest: int, highest: int) -> int:
        value = self.integer(key, lowest, highest)
        return default if value is None else value

    def points(self, key: str) -> Fraction | None:
        value = self.raw(key, (int, Decimal, str), "number")
        if value is None:
            return None
        if not _DECIMAL.fullmatch(str(value).strip()):
            raise self.fail("campaign-expected-number", key)
        points = Fraction(str(value).replace(",", "."))
        if not 0 <= points <= 100:
            raise self.fail("campaign-out-of-range", key, lowest=0, highest=100)
        return points

    def time(self, key: str) -> datetime | None:
        value = self.raw(key, (str, datetime), "time")
        if not isinstance(value, str):
            return value.replace(tzinfo=None) if value else None
        for pattern in _TIME_FORMATS:
            try:
                return datetime.strptime(value.strip(), pattern)
            except ValueError:
                continue
        raise self.fail("campaign-expected-time", key)

    def texts(self, key: str) -> tuple[str, ...]:
        """One text stands for a list of one."""
        value = self.raw(key, (list, str), "texts")
        values = [value] if isinstance(value, str) else value or []
        if not all(isinstance(item, str) for item in values):
            raise self.fail("campaign-expected-texts", key)
        return tuple(values)

    def integers(self, key: str) -> tuple[int, ...]:
        values = self.raw(key, list, "integers") or []
        if not all(type(item) is int for item in values):
            raise self.fail("campaign-expected-integers", key)
        return tuple(values)

    def meaning(self, key: str, value: str, meanings: Mapping[str, str]) -> str:
        """What a name in either language stands for."""
        typed = fold(" ".join(unicodedata.normalize("NFKC", value).split()))
        for name, meaning in meanings.items():
            if fold(name) in (typed, typed.removesuffix(".")):
                return meaning
        raise self.unknown(key, value, meanings)

    def choice(self, key: str, meanings: Mapping[str, str] | tuple[str, ...]) -> str | None:
        value = self.text(key)
        known = {name: name for name in meanings} if isinstance(meanings, tuple) else meanings
        return None if value is None else self.meaning(key, value, known)

    def known_name(self, key: str, value: str) -> str:
        """A character's name as `[characters]` spells it. One that is nothing like those may still be in the thread."""
        if name := self.file.names.get(fold(value.strip())):
            return name
        if value not in self.file.strangers and len(self.file.strangers) < _MOST_GUESSES:
            parts = [name for name in self.file.names.values() if fold(value) in fold(name).split()]
            if guess := closest(value, self.file.names.values(), 0.8) or next(iter(parts), None):
                raise self.fail("campaign-value-near", key, value=value, guess=guess)
        self.file.strangers.setdefault(value, self.file.line((*self.place, key)))
        return value

    def character(self, key: str = "character") -> str:
        self.require(key)
        return self.known_name(key, self.text(key) or "")

    def characters(self, key: str) -> tuple[str, ...]:
        return tuple(self.known_name(key, value) for value in self.texts(key))

    def _child(self, data: Mapping[str, Any], *keys: str | int) -> "Table":
        if keys not in self._children:
            self._children[keys] = Table(data, self.file, (*self.place, *keys))
        return self._children[keys]

    def table(self, key: str) -> "Table":
        return self._child(self.raw(key, dict, "table") or {}, key)

    def tables(self, key: str) -> list["Table"]:
        """`[[key]]`; a single `[key]` stands for a list of one."""
        value = self.raw(key, (list, dict), "table") or []
        if isinstance(value, dict):
            return [self._child(value, key)]
        if not all(isinstance(item, dict) for item in value):
            raise self.fail("campaign-expected-table", key)
        return [self._child(item, key, index) for index, item in enumerate(value)]

    def named_tables(self) -> dict[str, "Table"]:
        return {key: self.table(key) for key in self.data}

    def number_key(self, key: str, highest: int) -> int:
        if not (key.isascii() and key.isdecimal() and len(key) < 6 and 1 <= int(key) <= highest):
            raise self.fail("campaign-expected-number-key", key, highest=highest)
        return int(key)

    def finish(self) -> None:
        for key in self.data:
            if key not in self._asked:
                if guess := closest(key, self._asked):
                    raise self.fail("campaign-key-near", key, guess=guess)
                raise self.fail("campaign-key-unknown", key, known=", ".join(sorted(self._asked)))
        for child in self._children.values():
            child.finish()
