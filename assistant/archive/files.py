"""Walks the archive and sorts its files."""

import hashlib
import os
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from assistant import InputError, limits
from assistant.archive.signature import is_ours

_NEVER_THREADS = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".bmp", ".mp3", ".ogg", ".wav", ".mp4", ".webm"),
    *(".css", ".js", ".woff", ".woff2", ".ttf", ".csv", ".xls", ".xlsx", ".lnk", ".url", ".bak", ".log"),
}
_SYSTEM_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
# A browser keeps the pictures and frames of «Салун.html» in «Салун_files».
_PAGE_ASSETS = ("_files", ".files", "_файлы")


class File(NamedTuple):
    """`name` is its path within the archive: no output shows where the archive itself lies."""

    name: str
    digest: str
    size: int

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


@dataclass(frozen=True)
class Problem:
    """Something to tell the user about a file. A `secret` cause may quote a campaign file."""

    name: str
    cause: InputError
    secret: bool = False

    def renamed(self, path: Path) -> Self:
        """Without the archive's own place in the message."""
        facts = {key: self.name if value == str(path) else value for key, value in self.cause.facts.items()}
        return replace(self, cause=InputError(self.cause.code, **facts))


@dataclass
class Listing:
    pages: list[File] = field(default_factory=list)
    campaigns: list[File] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def describe(path: Path, name: str) -> File:
    """A file is known by its content, since copying and unpacking change times at will."""
    try:
        size = path.stat().st_size
        if size > limits.INPUT_BYTES:
            raise InputError("file-too-large", name=name, megabytes=limits.INPUT_BYTES // 2**20)
        with path.open("rb") as file:
            return File(name, hashlib.file_digest(file, "sha256").hexdigest()[:32], size)
    except OSError as failure:
        raise InputError("file-unreadable", name=name, cause=failure.strerror) from None


def list_files(root: Path) -> Listing:
    listing = Listing()
    visited: set[str] = set()

    def unreadable(failure: OSError) -> None:
        name = Path(failure.filename).relative_to(root).as_posix()
        listing.problems.append(Problem(name, InputError("file-unreadable", name=name, cause=failure.strerror)))

    for folder, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        assets = {os.path.splitext(name)[0] + ending for name in names for ending in _PAGE_ASSETS}
        subfolders[:] = sorted(name for name in subfolders if not _is_litter(name) and name not in assets)
        for name in sorted(names):
            if not _is_litter(name):
                _sort(Path(folder, name), root, listing)
    return listing


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_LITTER


def _sort(path: Path, root: Path, listing: Listing) -> None:
    name, suffix = path.relative_to(root).as_posix(), path.suffix.lower()
    # Opening a pipe or a device would wait for ever.
    special = os.path.exists(path) and not os.path.isfile(path)
    if not special and is_ours(path):
        return
    if special or suffix in _NEVER_THREADS or path.stem.lower() == "readme":
        listing.skipped.append(name)
        return
    # Notepad adds «.txt» to any name that it is given.
    is_campaign = name.lower().endswith((".toml", ".toml.txt"))
    try:
        (listing.campaigns if is_campaign else listing.pages).append(describe(path, name))
    except InputError as failure:
        listing.problems.append(Problem(name, failure))
