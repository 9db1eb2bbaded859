"""The output folder. A file appears in it whole or not at all, and a finished thread is never checked twice."""

import json
import os
import re
import shutil
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant import InputError
from assistant.archive.signature import is_ours

INDEX, TABLE, REPORTS = "index.html", "summary.csv", "threads"
_AUDIENCE = "audience"
_STATE = ".gm-assistant"
_REPORT_NAME = re.compile(r".*-[0-9a-f]{10}\.(?:html|json)")


@dataclass(frozen=True)
class Store:
    folder: Path

    @property
    def _drafts(self) -> Path:
        return self.folder / _STATE / "unfinished"

    @property
    def _records(self) -> Path:
        return self.folder / _STATE / "records"

    def reports(self, thread: str) -> tuple[Path, Path]:
        return self.folder / REPORTS / f"{thread}.html", self.folder / REPORTS / f"{thread}.json"

    @contextmanager
    def opened(self, public: bool) -> Iterator[None]:
        """Results with secrets and without never lie together: a change of mind first clears the folder of ours."""
        for path in (self.folder / INDEX, self.folder / TABLE):
            refuse_to_replace(path)
        with _writing(self.folder):
            for folder in (self.folder / REPORTS, self._records):
                folder.mkdir(parents=True, exist_ok=True)
        with closing(_lock(self.folder / _STATE / "lock")):
            with _writing(self.folder):
                shutil.rmtree(self._drafts, ignore_errors=True)
                self._drafts.mkdir(exist_ok=True)
                if self.recall(_AUDIENCE) != {"public": public}:
                    self._clear()
                    self.remember(_AUDIENCE, {"public": public})
            try:
                yield
            finally:
                shutil.rmtree(self._drafts, ignore_errors=True)

    def _clear(self) -> None:
        for name in (INDEX, TABLE):
            (self.folder / name).unlink(missing_ok=True)
        # Copies under other names too: they hold the same secrets.
        for path in filter(is_ours, list((self.folder / REPORTS).iterdir())):
            path.unlink()
        self.keep_only(())

    def keep_only(self, names: Collection[str]) -> None:
        """Removes the reports and records of all other threads."""
        with _writing(self.folder):
            for path in (self.folder / REPORTS).iterdir():
                if path.stem not in names and _REPORT_NAME.fullmatch(path.name) and is_ours(path):
                    path.unlink()
            for path in self._records.iterdir():
                if path.name not in names and path.name != _AUDIENCE:
                    path.unlink()

    def write(self, path: Path, chunks: Iterable[str]) -> int:
        """Gives the file's size."""
        draft = self._drafts / str(os.getpid())
        with _writing(path):
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(chunks)
            draft.replace(path)
            return path.stat().st_size

    def remember(self, name: str, record: object) -> None:
        self.write(self._records / name, [json.dumps(record, ensure_ascii=False, separators=(",", ":"))])

    def recall(self, name: str) -> dict[str, Any]:
        """A record that is lost or damaged is an empty one, and its work is done again."""
        with suppress(OSError, ValueError):
            if isinstance(record := json.loads((self._records / name).read_bytes()), dict):
                return record
        return {}

    def is_done(self, thread: str, stamp: str) -> bool:
        record = self.recall(thread)
        try:
            sizes = [path.stat().st_size for path in self.reports(thread)]
        except OSError:
            return False
        return (record.get("stamp"), record.get("sizes")) == (stamp, sizes)


def refuse_to_replace(path: Path) -> None:
    if os.path.lexists(path) and not is_ours(path):
        raise InputError("archive.occupied", name=str(path))


def _lock(path: Path) -> sqlite3.Connection:
    """SQLite lends a lock that works on every system and dies with its process."""
    try:
        lock = sqlite3.connect(path, timeout=0)
    except sqlite3.Error as failure:
        raise InputError("archive.cannot-write", name=str(path), cause=str(failure)) from None
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as failure:
        # Some network drives have no locks, which is no reason to stop.
        if failure.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            lock.close()
            raise InputError("archive.busy", name=str(path.parents[1])) from None
    return lock


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        raise InputError("archive.cannot-write", name=str(path), cause=failure.strerror) from None
