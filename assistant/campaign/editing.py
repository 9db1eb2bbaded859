"""Changes a campaign file as its owner would: the comments stay, and so does every line that isn't touched.

tomlkit is given one section at a time. Given the whole file, it counts a comment above a header as part of the
table before, and regroups tables that the GM wrote apart.
"""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment

from assistant.campaign.storage import CampaignFile as CampaignFile
from assistant.campaign.storage import revision_of as revision_of
from assistant.campaign.syntax import read_toml
from assistant.campaign.table import File, Place
from assistant.campaign.writing import Answer, toml_key, toml_lines, toml_value
from assistant.errors import InputError
from assistant.patterns import rare
from assistant.text import Source, unfenced

_AFTER_HEADER = rare(r"\]\s*(#.*\n)")


class Put(NamedTuple):
    """Sets `key` in `table`, which gets a header if it is new. A longer key goes through inline tables."""

    table: Place
    key: tuple[str, ...]
    value: object


class Add(NamedTuple):
    """A new `[table]`, or one more `[[table]]` if it `repeats`."""

    table: tuple[str, ...]
    values: Mapping[str, object]
    repeats: bool = True


class Remove(NamedTuple):
    place: Place


Change = Put | Add | Remove


def value_at(data: Any, place: Place) -> Any:
    """What parsed TOML holds at `place`, or None."""
    for step in place:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            return None
    return data


def with_names(saved: str | list[str] | None, names: Iterable[str]) -> list[str]:
    """The file may give a lone name in place of a list."""
    return [*([saved] if isinstance(saved, str) else saved or ()), *names]


def data_of(text: str) -> dict[str, Any]:
    """The keys and values of a valid campaign, as they are written."""
    return read_toml(File(unfenced(Source(text).text), ""), float)


def edited(text: str, changes: Iterable[Change]) -> str:
    """The text after `changes`. Each is read back, so a layout that we can't edit is refused and never garbled."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").rstrip("\n") + "\n"
    try:
        text = text if _parses(text) else _with_sections_joined(text)
        for change in changes:
            expected = _expected(tomllib.loads(text), change)
            text = _changed(text, change)
            if _without_empties(tomllib.loads(text)) != _without_empties(expected):
                raise InputError("desk.error.cannot-edit")
    except (TOMLKitError, ValueError):
        raise InputError("desk.error.cannot-edit") from None
    return (text.rstrip("\n") + "\n").replace("\n", newline)


def _expected(data: dict[str, Any], change: Change) -> dict[str, Any]:
    if isinstance(change, Remove):
        if value_at(data, change.place) is not None:
            del value_at(data, change.place[:-1])[change.place[-1]]
        return data
    place = (*change.table, *change.key) if isinstance(change, Put) else change.table
    value = tomllib.loads(f"value = {toml_value(change.value if isinstance(change, Put) else change.values)}")["value"]
    if isinstance(change, Add) and change.repeats:
        before = value_at(data, place) or []
        value = [*(before if isinstance(before, list) else [before]), value]
    node: Any = data
    for step in place[:-1]:
        node = node[step] if isinstance(step, int) else node.setdefault(step, {})
    node[place[-1]] = value
    return data


def _without_empties(value: object) -> object:
    """A table that only its children declared goes with the last of them."""
    if isinstance(value, dict):
        kept = {key: _without_empties(item) for key, item in value.items()}
        return {key: item for key, item in kept.items() if item not in ({}, [])}
    return list(map(_without_empties, value)) if isinstance(value, list) else value


@dataclass
class _Section:
    """A header and its keys. `tail` is the comments after a blank line, which are about whatever follows."""

    place: Place
    header: str
    body: str
    tail: str = ""

    def is_within(self, place: Place) -> bool:
        return self.place[: len(place)] == place

    def holds(self, place: Place) -> bool:
        """Whether its own keys lead towards `place`."""
        depth = len(self.place)
        return place[:depth] == self.place and len(place) > depth and place[depth] in tomllib.loads(self.body)


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True


def _sections(text: str) -> list[_Section]:
    sections = [_Section((), "", "")]
    counts: dict[Place, int] = {}
    for line in text.split("\n")[:-1]:
        # Inside a long string or array, a line may only look like a header.
        if line.lstrip().startswith("[") and _parses(sections[-1].body):
            sections.append(_Section(_place_of(line, counts), line + "\n", ""))
        else:
            sections[-1].body += line + "\n"
    for section in sections:
        rows = section.body.split("\n")[:-1]
        last_key = max((at for at, row in enumerate(rows) if row.strip()[:1] not in ("", "#")), default=-1)
        cut = next((at for at in range(last_key + 1, len(rows)) if not rows[at].strip()), len(rows))
        body = "".join(row + "\n" for row in rows[:cut])
        if _parses(body):
            section.body, section.tail = body, section.body[len(body) :]
    return sections


def _with_sections_joined(text: str) -> str:
    """What stands under a header that the GM has repeated moves up under the first."""
    sections, first, data = _sections(text), dict[Place, _Section](), data_of(text)
    for section in sections:
        if (earlier := first.setdefault(section.place, section)) is not section:
            remark = _AFTER_HEADER.search(section.header)
            for key in tomllib.loads(earlier.body).keys() & tomllib.loads(section.body).keys():
                _set(earlier, (*section.place, key), value_at(data, (*section.place, key)))
                _remove([section], (*section.place, key))
            earlier.body += (remark[1] if remark else "") + section.body
            section.header = section.body = ""
    text = "".join(section.header + section.body + section.tail for section in sections)
    if tomllib.loads(text) != data:
        raise InputError("desk.error.cannot-edit")
    return text


def _place_of(header: str, counts: dict[Place, int]) -> Place:
    """`counts` has the last index of each `[[table]]` so far."""
    place: Place = ()
    node: Any = tomllib.loads(header)
    while isinstance(node, dict) and node:
        key, node = next(iter(node.items()))
        place = (*place, key)
        if isinstance(node, list):
            counts[place] = counts.get(place, -1) + 1
        if place in counts:
            place = (*place, counts[place])
    return place


def _changed(text: str, change: Change) -> str:
    sections = _sections(text)
    if isinstance(change, Remove):
        _remove(sections, change.place)
    elif isinstance(change, Put):
        _put(sections, change)
    else:
        before = value_at(tomllib.loads(text), change.table)
        if change.repeats and isinstance(before, dict):
            # A single `[table]` stands for a list of one.
            return edited(text, [Remove(change.table), Add(change.table, before), change])
        _add(sections, change, before)
    return "".join(section.header + section.body + section.tail for section in sections)


def _remove(sections: list[_Section], place: Place) -> None:
    for section in sections:
        if section.is_within(place):
            comments = (item for _, item in tomlkit.parse(section.body).body if isinstance(item, Comment))
            section.header, section.body = "", "".join(comment.as_string() for comment in comments)
            section.tail = section.tail if section.body else section.tail.removeprefix("\n")
        elif section.holds(place):
            document, rest = tomlkit.parse(section.body), place[len(section.place) :]
            if value_at(document, rest) is not None:
                del value_at(document, rest[:-1])[rest[-1]]
            section.body = document.as_string()


def _put(sections: list[_Section], change: Put) -> None:
    place = (*change.table, *change.key)
    # An inline table at the top of the file would shut out every later section of that name.
    table = change.table or place[:-1]
    above = [one for one in sections if len(one.place) < len(place) and place[: len(one.place)] == one.place]
    nearest = max(above, key=lambda section: len(section.place))
    if not nearest.holds(place) and len(nearest.place) < len(table):
        nearest = _insert(sections, table, f"[{'.'.join(toml_key(str(step)) for step in table)}]\n")
    _set(nearest, place, change.value)


def _add(sections: list[_Section], change: Add, before: list[object] | None) -> None:
    inline = next((section for section in reversed(sections) if section.holds(change.table)), None)
    if inline is None:
        header, *rows = (row + "\n" for row in toml_lines(Answer(change.table, change.values, change.repeats)))
        _insert(sections, change.table, header).body = "".join(rows)
    elif before is not None and change.repeats:
        _set(inline, (*change.table, len(before)), change.values)
    else:
        _set(inline, change.table, [change.values] if change.repeats else change.values)


def _set(section: _Section, place: Place, value: object) -> None:
    document, rest = tomlkit.parse(section.body), place[len(section.place) :]
    while value_at(document, rest[:-1]) is None:
        rest, value = rest[:-1], {rest[-1]: value}
    parent, item = value_at(document, rest[:-1]), tomlkit.value(toml_value(value))
    if isinstance(rest[-1], int):
        parent.append(item)
    else:
        parent[rest[-1]] = item
    section.body = document.as_string()


def _insert(sections: list[_Section], table: Place, header: str) -> _Section:
    """A new section goes after its nearest kin, or else at the end."""
    new = _Section(table, "\n" + header, "")
    for depth in range(len(table), 0, -1):
        if kin := [at for at, section in enumerate(sections) if section.is_within(table[:depth])]:
            new.tail, sections[kin[-1]].tail = sections[kin[-1]].tail, ""
            sections.insert(kin[-1] + 1, new)
            return new
    sections.append(new)
    return new
