"""Finds out which files are pages of one room."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from assistant import InputError, Thread, read_thread
from assistant.archive.files import File, fingerprint
from assistant.games import system_of
from assistant.parsing.post import read_post
from assistant.parsing.sheets import read_sheets
from assistant.sources import room_key
from assistant.sources.files import read_bytes
from assistant.text import fold

_Item = TypeVar("_Item")


class Glance(NamedTuple):
    """What grouping needs to know of a page. All of it is public, and is kept for the next run."""

    key: str
    address: str
    first_number: int
    last_number: int
    posts: int
    language: str
    speakers: list[str]
    system: str
    # Who wrote the page's first post and when, as a fingerprint; empty if that isn't known.
    opening: str = ""


class Page(NamedTuple):
    file: File
    glance: Glance


Room = list[Page]


def read_page(root: Path, name: str) -> Thread:
    return read_thread(read_bytes(str(root / name)), name)


def glance_at(root: Path, name: str) -> Glance:
    """A file of notes is not taken for a draft: it would be accused of having no plan and no rolls."""
    thread = read_page(root, name)
    if len(thread.posts) == 1:
        read = read_post(thread.posts[0])
        if read.failure:
            raise InputError(f"findings.post-unread.{read.failure.code}", **read.failure.facts)
        # A character sheet, with its «Сила - 35», reads as a list of prices.
        is_planned = read.plan and not read_sheets(read.markup.plain, (), True)
        if not (read.post.speaker or read.rolls or is_planned):
            raise InputError("archive.no-posts", name=name)
    numbers = [post.number for post in thread.posts if post.number] or [0]
    speakers = sorted({fold(post.speaker) for post in thread.posts if post.speaker})
    extent = min(numbers), max(numbers), len(thread.posts)
    first = thread.posts[0]
    opening = fingerprint(first.speaker, first.number, str(first.time)) if first.time else ""
    return Glance(room_key(thread), thread.room, *extent, thread.language, speakers, system_of(thread), opening)


def _grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> Iterable[list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()


def group_rooms(pages: list[Page], home_of: Callable[[File], str | None]) -> list[Room]:
    """`home_of` gives the folder of a file's campaign: pages of different campaigns are never joined."""
    titled = [page for page in pages if page.glance.key]
    in_folders = (
        room
        for namesakes in _grouped(titled, lambda page: (page.file.folder, page.glance.key))
        for at_one_address in _by_address(namesakes)
        for room in _by_opening(at_one_address)
    )
    rooms = [
        room
        for parts in _grouped(in_folders, lambda part: (home_of(part[0].file), part[0].glance.key))
        for room in _chained(parts)
    ]
    untitled = ([page] for page in pages if not page.glance.key)
    for parts in _grouped(untitled, lambda part: (part[0].file.folder, _letters(part[0]))):
        rooms.extend(_chained(parts))
    return sorted((sorted(room, key=_reading_order) for room in rooms), key=lambda room: room[0].file.name)


def copies(rooms: Iterable[Room]) -> Iterator[tuple[File, File]]:
    """The first file of each room that opens as an earlier room does, and that of the earlier one."""
    seen: dict[tuple[str, str], File] = {}
    for file, glance in (room[0] for room in rooms):
        if glance.opening and (first := seen.setdefault((glance.key, glance.opening), file)) != file:
            yield file, first


def _reading_order(page: Page) -> tuple[int, str, str]:
    """By the stem, so that «бой.txt» comes before «бой (копия).txt» and gives the room its name."""
    return page.glance.first_number, page.file.stem, page.file.name


def _addresses(pages: Room) -> set[str]:
    return {page.glance.address for page in pages} - {""}


def _by_address(namesakes: Room) -> Iterable[Room]:
    """Two rooms may share a title."""
    return _grouped(namesakes, lambda page: page.glance.address) if len(_addresses(namesakes)) > 1 else [namesakes]


def _letters(page: Page) -> str:
    return re.sub(r"[\W\d_]", "", page.file.stem)


def _by_opening(namesakes: Room) -> Iterable[Room]:
    """Two posts that share a number, but not a time, are of two rooms."""
    openings = {(one.glance.first_number, one.glance.opening) for one in namesakes if one.glance.opening}
    numbers = [number for number, _ in openings if number]
    if len(numbers) == len(set(numbers)):
        return [namesakes]
    return [room for alike in _grouped(namesakes, _letters) for room in _chained([[page] for page in alike])]


def _chained(parts: list[Room]) -> Iterator[Room]:
    """Where a title and a folder don't settle it, a part joins another only if its post numbers carry on from it."""
    first, *others = sorted(parts, key=lambda part: min(map(_reading_order, part)))
    room = list(first)
    for part in others:
        if _carries_on(room, part):
            room.extend(part)
        else:
            yield room
            room = list(part)
    yield room


def _carries_on(room: Room, part: Room) -> bool:
    start, end = min(page.glance.first_number for page in room), max(page.glance.last_number for page in room)
    following = min(page.glance.first_number for page in part)
    if not start or len(_addresses(room + part)) > 1:
        return False
    return start < following <= end + 1 if room[0].glance.key else following == end + 1
