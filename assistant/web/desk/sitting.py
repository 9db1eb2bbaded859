"""One look at the desk: the campaign as it is now, and the stage of the room that the GM has turned to."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from assistant import InputError, Resolution, Thread
from assistant.campaign.editing import data_of, value_at
from assistant.campaign.storage import revision_of
from assistant.campaign.table import Place
from assistant.render.wording import Wording
from assistant.systems.report import Awaited, CheckedPost, Report
from assistant.web.desk.workspace import Workspace

_POSTS_ON_A_PAGE = 30


@dataclass
class Stage:
    """A turn, or a run of posts outside combat, which has no `turn`."""

    key: str
    fight: int | None
    turn: int | None
    posts: list[CheckedPost] = field(default_factory=list)

    @property
    def has_moves(self) -> bool:
        return any(post.seat.role == "player" for post in self.posts)


def stages_of(report: Report) -> list[Stage]:
    stages: dict[str, Stage] = {}
    last: Stage | None = None
    for post in report.posts:
        if post.turn:
            key = f"{post.fight}-{post.turn}"
            last = stages.setdefault(key, Stage(key, post.fight, post.turn))
        elif last is None or last.turn or len(last.posts) == _POSTS_ON_A_PAGE:
            key = f"p{post.seat.index + 1}"
            last = stages[key] = Stage(key, None, None)
        last.posts.append(post)
    return list(stages.values()) or [Stage("p1", None, None)]


class Sitting:
    def __init__(self, workspace: Workspace, thread: Thread, stage: str, say: Wording) -> None:
        self.say = say
        self.thread = thread
        self.text = workspace.text()
        self.revision = revision_of(self.text)
        self._reading = workspace.reading(thread, self.text)
        self.campaign, self.report = self._reading.campaign, self._reading.report
        self.stages = stages_of(self.report)
        played = [one for one in self.stages if one.turn and one.has_moves] or [one for one in self.stages if one.turn]
        self.ruled_fight = self.campaign.fight or (played[-1].fight if played else None)
        latest = sorted(self.stages, key=lambda one: (one.has_moves, one.posts[-1].seat.index if one.posts else 0))
        self.stage = next((one for one in self.stages if one.key == stage), latest[-1])

    @cached_property
    def _data(self) -> dict[str, Any]:
        return data_of(self.text)

    def saved(self, *place: str | int) -> Any:
        return value_at(self._data, place)

    def records(self, *place: str) -> list[Place]:
        """The place of each `[[table]]`; a single `[table]` stands for a list of one."""
        found = self.saved(*place) or []
        return [place] if isinstance(found, dict) else [(*place, index) for index in range(len(found))]

    @property
    def turn_table(self) -> tuple[str, ...] | None:
        """Where this turn's rulings go. A campaign file holds those of one fight only."""
        ruled = self.stage.turn and self.stage.fight == self.ruled_fight
        return ("turns", str(self.stage.turn)) if ruled else None

    @property
    def awaited(self) -> tuple[Awaited, ...]:
        """Once the fight is over, its turns wait for nobody. Nor does a turn after which another has been played."""
        later = self.stages[self.stages.index(self.stage) + 1 :]
        is_past = any(one.has_moves or not one.turn for one in later)
        return () if self.stage.turn and is_past else self.report.awaited

    @cached_property
    def characters(self) -> list[str]:
        return self.report.characters(self.campaign.cast)

    @cached_property
    def _outcome(self) -> Resolution | InputError | None:
        return self._reading.outcome(self.stage.fight, self.stage.turn) if self.stage.turn else None

    @property
    def resolution(self) -> Resolution | None:
        return None if isinstance(self._outcome, InputError) else self._outcome

    @property
    def failure(self) -> InputError | None:
        return self._outcome if isinstance(self._outcome, InputError) else None

    def title_of(self, stage: Stage) -> str:
        if stage.turn is None:
            numbers = [post.seat.index + 1 for post in stage.posts] or [0]
            span = "–".join(map(str, dict.fromkeys((numbers[0], numbers[-1]))))
            return self.say("desk.stage.main", numbers=span)
        title = self.say(f"names.stage.{self.report.system}", turn=stage.turn)
        several = any((one.fight or 1) > 1 for one in self.stages)
        return self.say("desk.stage.of-fight", fight=stage.fight, stage=title.lower()) if several else title
