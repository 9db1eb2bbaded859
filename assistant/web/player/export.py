"""Writes the page into a folder, replacing only what an earlier export wrote and nobody has changed since."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from assistant.errors import InputError

RECORD = "gm-assistant-site.json"


def export(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _replace(folder, files)
    except (FileExistsError, NotADirectoryError):
        raise InputError("player.not-a-folder", name=str(folder)) from None
    except OSError as failure:
        raise InputError("cannot-write", name=failure.filename or str(folder), cause=failure.strerror) from None


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    new = {f"{_digest(content)} {name}" for name, content in files.items()}
    known = new | _recorded(folder / RECORD)
    names = {entry.partition(" ")[2] for entry in known}
    present = [folder / name for name in sorted(names) if _is_present(folder, name)]
    ours = [path for path in present if _is_plain(path) and f"{_digest(path.read_bytes())} {path.name}" in known]
    for path in present:
        if path.name in files and path not in ours:
            raise InputError("player.not-ours", name=str(path))
    # Both sets are recorded first, so that an export that is cut short can be run again.
    _record(folder, known)
    for name, content in files.items():
        _write(folder / name, content)
    for path in ours:
        if path.name not in files:
            path.unlink()
    _record(folder, new)


def _is_present(folder: Path, name: str) -> bool:
    """A record can name only what lies in the folder itself."""
    path = folder / name
    return path.name == name and (path.is_symlink() or path.exists())


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _recorded(record: Path) -> set[str]:
    if not _is_present(record.parent, record.name):
        return set()
    try:
        if _is_plain(record):
            return set(map(str, json.loads(record.read_bytes())["written"]))
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError("player.not-ours", name=str(record))


def _record(folder: Path, entries: set[str]) -> None:
    _write(folder / RECORD, json.dumps({"written": sorted(entries)}, indent=1).encode())


def _write(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{token_hex(8)}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
