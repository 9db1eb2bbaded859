"""What every campaign file holds, whatever its game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from os import urandom
from pathlib import Path
from typing import NamedTuple

FORMAT_VERSION = 1
SYSTEMS = ("ellinwood", "chase")
FORUMS = ("dm", "phpbb", "xenforo", "mybb")
TRACKS = {"action": "action", "movement": "movement", "действия": "action", "перемещения": "movement"}


class Member(NamedTuple):
    """A character's place in the game. `joined` is the first turn played, and `left` the first one missed."""

    name: str
    aliases: tuple[str, ...] = ()
    npc: bool = False
    joined: int | None = None
    left: int | None = None

    def plays(self, turn: int) -> bool:
        return (self.joined or 0) <= turn < (self.left or turn + 1)


class ItemCorrection(NamedTuple):
    track: str
    number: int
    text: str | None
    cost: Fraction | None
    start: Fraction | None
    drop: bool


class Correction(NamedTuple):
    """The GM's word on one post. The post is named by who and when, since its number changes."""

    line: int = 0
    speaker: str | None = None
    time: datetime | None = None
    contains: str | None = None
    waive: tuple[str, ...] = ()
    speech_words: int | None = None
    rolls: Mapping[int, str] = {}
    hidden_rolls: tuple[int, ...] = ()
    plan: str | None = None
    # The plan lies outside the private block, whose start a paste doesn't show.
    public_plan: bool = False
    items: tuple[ItemCorrection, ...] = ()
    # 0 takes the post out of combat.
    turn: int | None = None
    character: str | None = None


class Narration(NamedTuple):
    """`to` is None for everyone. `at` is None for the end of the turn."""

    text: str
    at: Fraction | None
    to: tuple[str, ...] | None


@dataclass(frozen=True)
class Campaign:
    """`rules` is the part that only the campaign's own game reads; None stands for its defaults."""

    system: str = "ellinwood"
    seed: str | None = field(default=None, repr=False)
    gm: tuple[str, ...] = ()
    # Which of the thread's fights `[turns]` is about; None for the last.
    fight: int | None = None
    forum: str = "dm"
    templates: Path | None = None
    cast: Mapping[str, Member] = field(default_factory=dict)
    turn_numbers: tuple[int, ...] = ()
    starts: Mapping[int, datetime] = field(default_factory=dict)
    last_turn: int | None = None
    narration: Mapping[int, tuple[Narration, ...]] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()
    # Names that `[turns]` uses and `[characters]` lacks, with their lines. The thread may yet know them.
    strangers: Mapping[str, int] = field(default_factory=dict)
    rules: object = None
    # By turn, the warnings that the GM has looked at and let stand.
    checked: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # A Russian post retells plan items in the third person.
    prose: bool = False
    # A line «Имя: план» in the GM's own post is that NPC's plan, with no question asked.
    posted_plans: bool = False
    # Rolls that a paste has under the master message's caption are no part of that message.
    open_rolls: bool = False


def random_seed() -> str:
    return urandom(16).hex()
