"""Chooses the campaign file for each room."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from assistant import InputError, load_campaign
from assistant.archive.files import File, Listing, Problem
from assistant.archive.rooms import Room
from assistant.text import fold


class _Candidate(NamedTuple):
    file: File
    names: frozenset[str]
    usable: bool
    system: str | None = None


def _own_name(file: File) -> str:
    """«бой.txt», «бой.toml» and «бой.toml.txt» go together."""
    return fold(file.stem).removesuffix(".toml")


class Campaigns:
    """The file named like a page is that room's. Otherwise it is the nearest one that knows the room's characters."""

    def __init__(self, root: Path, listing: Listing) -> None:
        self.problems: list[Problem] = []
        self.doubts: list[Problem] = []
        self._in_folder: dict[str, list[_Candidate]] = defaultdict(list)
        self._page_names = {(page.folder, _own_name(page)) for page in listing.pages}
        for file in listing.campaigns:
            self._in_folder[file.folder].append(self._candidate(root / file.name, file))

    def _candidate(self, path: Path, file: File) -> _Candidate:
        try:
            campaign = load_campaign(path)
        except InputError as failure:
            self.problems.append(Problem(file.name, failure, secret=True).renamed(path))
            return _Candidate(file, frozenset(), usable=False)
        cast = campaign.cast
        names = frozenset(fold(spelling) for name, member in cast.items() for spelling in (name, *member.aliases))
        return _Candidate(file, names, usable=True, system=campaign.system)

    def _folders_above(self, file: File) -> Iterator[str]:
        steps = file.folder.split("/")
        folders = dict.fromkeys("/".join(steps[:depth]) for depth in range(len(steps), -1, -1))
        return (folder for folder in folders if folder in self._in_folder)

    def home_of(self, file: File) -> str | None:
        return next(self._folders_above(file), None)

    def choose(self, room: Room) -> File | None:
        """Where a campaign file lies near a room and isn't applied, `doubts` says why."""
        page = room[0].file
        fitting, near = self._fitting(room, room[-1].glance.system)
        if len(fitting) == 1 and fitting[0].usable:
            return fitting[0].file
        if near:
            code = "foreign" if not fitting else "broken" if len(fitting) == 1 else "several"
            files = tuple(one.file.name for one in fitting or near)
            self.doubts.append(Problem(page.name, InputError(f"archive.campaign.{code}", files=files[:5])))
        return None

    def for_other_game(self, room: Room, system: str) -> File | None:
        fitting, _ = self._fitting(room, system, strict=True)
        return fitting[0].file if len(fitting) == 1 else None

    def _fitting(self, room: Room, system: str, strict: bool = False) -> tuple[list[_Candidate], list[_Candidate]]:
        """The files that suit the room best, and all that might have been meant for it. Those of `system` go first."""
        own = {(page.file.folder, _own_name(page.file)) for page in room}
        speakers = {speaker for page in room for speaker in page.glance.speakers}
        near: list[_Candidate] = []
        for folder in self._folders_above(room[0].file):
            here = [one for one in self._in_folder[folder] if one.system == system or not strict]
            if named := [one for one in here if (folder, _own_name(one.file)) in own]:
                return [one for one in named if one.system == system] or named, named
            # Another room's own file holds rulings on that room's turns.
            shared = [one for one in here if (folder, _own_name(one.file)) not in self._page_names]
            near += shared
            shared = [one for one in shared if one.system in (system, None)] or shared
            most = max((len(one.names & speakers) for one in shared), default=0)
            best = [one for one in shared if most and len(one.names & speakers) == most]
            if best := best or [one for one in shared if not (one.names and speakers)]:
                return best, near
        return [], near
