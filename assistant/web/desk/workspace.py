"""What lies on the desk: a room, and the campaign that the forms change."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Any

from assistant import (
    Campaign,
    InputError,
    Report,
    Resolution,
    Thread,
    check,
    load_thread,
    new_campaign,
    parse_campaign,
    resolve,
)
from assistant.campaign.editing import Change, Put, Remove, data_of, edited
from assistant.campaign.model import random_seed
from assistant.campaign.storage import CampaignFile, revision_of
from assistant.games import system_of
from assistant.resources import resource
from assistant.sources.files import campaign_text

DEMOS = ("fight", "chase")
_LONGEST_NAME = 80
_FILE_NAME = re.compile(rf"\w[\w ,.!()«»-]{{0,{_LONGEST_NAME - 1}}}")
_MARK_OF_A_CAMPAIGN = re.compile(r"^\s*(?:system\s*=\s*[\"'](?:ellinwood|chase)|\[characters\.)", re.MULTILINE)


@dataclass
class Reading:
    """A room under one text of the campaign."""

    thread: Thread
    text: str
    now: datetime
    campaign: Campaign
    report: Report
    _last: tuple[tuple[int | None, int], Resolution] | None = None

    def outcome(self, fight: int | None, turn: int) -> Resolution | InputError:
        if not self._last or self._last[0] != (fight, turn):
            try:
                self._last = (fight, turn), resolve(self.thread, self.campaign, turn=turn, fight=fight)
            except InputError as failure:
                return failure
        return self._last[1]


class Workspace:
    """Without a `file` the campaign lives in `unsaved` alone, as a demo's does."""

    def __init__(self, path: Path | None) -> None:
        self.file = CampaignFile(path, campaign_text) if path else None
        self.thread: Thread | None = None
        # Where the room was fetched from, so that it can be fetched again.
        self.addresses: list[str] = []
        # Stands in until the file is first written.
        self.unsaved = ""
        # Held through each request: the server has several threads.
        self.lock = RLock()
        self._undo: tuple[str, str] | None = None
        self._reading: Reading | None = None

    @classmethod
    def demo(cls, name: str) -> "Workspace":
        workspace = cls(None)
        workspace.thread = load_thread(str(resource(f"fixtures/examples/{name}.txt")))
        workspace.unsaved = resource(f"fixtures/examples/{name}.toml").read_text(encoding="utf-8")
        return workspace

    def _stored(self) -> str:
        return self.file.read() if self.file else ""

    def text(self) -> str:
        stored = self._stored()
        return stored if stored.strip() else self.unsaved

    def parse(self, text: str) -> Campaign:
        return self.file.parse(text) if self.file else parse_campaign(text)

    def reading(self, thread: Thread, text: str) -> Reading:
        """A long room is checked and resolved once, and not for each tab."""
        # To the hour, so that the days of waiting go on growing while the desk stays open.
        now, known = datetime.now().replace(minute=0, second=0, microsecond=0), self._reading
        if not (known and known.thread is thread and (known.text, known.now) == (text, now)):
            campaign = self.parse(text)
            known = self._reading = Reading(thread, text, now, campaign, check(thread, campaign, now=now))
        return known

    def open_room(self, thread: Thread, language: str) -> None:
        """A fight is given its file at once: cards and NPCs' rolls come from the seed, which must not be lost."""
        self.thread = thread
        if self.file and not self._stored().strip():
            # A GM at the desk never reads the new file, so a cost that a player claimed mustn't become the GM's own.
            self.unsaved = text = new_campaign(thread, language=language, prices=False)
            if any(post.turn for post in self.reading(thread, text).report.posts):
                self._write(text, text)

    def change(self, text: str, changes: Iterable[Change]) -> None:
        """`text` is the campaign that the changes were made for."""
        after = edited(text, changes)
        self._write(after, text)
        self._undo = text, revision_of(after)

    def undo(self) -> None:
        text = self.text()
        if not self._undo or self._undo[1] != revision_of(text):
            raise InputError("desk.error.nothing-to-undo")
        self._write(self._undo[0], text)
        self._undo = None

    def _write(self, text: str, over: str) -> None:
        if self.file is None:
            self.parse(text)
            self.unsaved = text
            return
        stored = self._stored()
        self.file.save(text, over if stored.strip() else stored)

    def neighbours(self) -> list[str]:
        """The campaign files in the same folder, this one among them."""
        if self.file is None:
            return []
        found = (path.name for path in self.file.path.parent.glob("*.toml") if _is_campaign(path))
        return sorted({self.file.path.name, *found})

    def switch_to(self, name: str, language: str) -> None:
        if self.file is None or name not in self.neighbours():
            raise InputError("file-missing", name=name)
        file = CampaignFile(self.file.path.with_name(name), campaign_text)
        # So that it is the one opened at the next start.
        with suppress(OSError):
            os.utime(file.path)
        self._use(file, language)

    def _use(self, file: CampaignFile, language: str) -> None:
        self.file, self.unsaved, self._undo, self._reading = file, "", None, None
        if self.thread:
            self.open_room(self.thread, language)

    def start_campaign(self, name: str, inherit: bool, for_room: bool, language: str) -> None:
        """A new file beside this one. It may `inherit` the characters, actions and house rules, but no ruling.

        `for_room` says that it is meant for the room on the desk, whoever plays there.
        """
        assert self.file
        name = name.strip().removesuffix(".toml")
        if not _FILE_NAME.fullmatch(name):
            raise InputError("desk.error.file-name")
        file = CampaignFile(self.file.path.with_name(f"{name}.toml"), campaign_text)
        if file.path.exists():
            raise InputError("desk.error.name-taken", name=name)
        if inherit and (text := self._stored()).strip():
            system = self.parse(text).system
            # Another game's sheets are of no use, and the room then makes the file.
            if not self.thread or system_of(self.thread) == system or not for_room:
                file.save(edited(text, _fresh_start(data_of(text))), "")
        elif not for_room and self._is_of_this_campaign():
            self.thread = None  # Or the new campaign would be made from the old one's room.
        self._use(file, language)

    def _is_of_this_campaign(self) -> bool:
        with suppress(InputError):
            cast = self.parse(self.text()).cast
            return bool(self.thread and any(post.speaker in cast for post in self.thread.posts))
        return False


def _fresh_start(data: dict[str, Any]) -> Iterable[Change]:
    yield Put((), ("seed",), random_seed())
    yield from (Remove((key,)) for key in ("turns", "corrections", "fight"))
    for name in data.get("characters", {}):
        yield from (Remove(("characters", name, key)) for key in ("joined", "left"))


def latest_campaign(folder: Path) -> Path | None:
    """The one that the GM worked on last."""
    return max(filter(_is_campaign, folder.glob("*.toml")), key=lambda path: path.stat().st_mtime, default=None)


def name_for(thread: Thread) -> str:
    """A name to offer for a room's new campaign."""
    return " ".join(re.findall(r"\w+", thread.title.rpartition("|")[2]))[:_LONGEST_NAME]


def _is_campaign(path: Path) -> bool:
    try:
        return path.is_file() and bool(_MARK_OF_A_CAMPAIGN.search(campaign_text(str(path))))
    except InputError:
        return False
