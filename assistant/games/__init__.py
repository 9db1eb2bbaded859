"""Joins each game's rules to its wording. A game is one module here, imported only when it is played."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import Any, Protocol

from assistant.campaign.model import SYSTEMS, Campaign
from assistant.errors import InputError
from assistant.parsing.chase_signs import ends_in_chase
from assistant.render.forums import Forum, ForumPost
from assistant.render.wording import Wording
from assistant.systems.report import Question, Report
from assistant.systems.turns import Mode
from assistant.thread import Thread

Check = Callable[[Thread, Campaign, Mode, datetime | None], Report]


class Resolution(Protocol):
    """What every game's resolved turn has."""

    @property
    def report(self) -> Report: ...
    @property
    def campaign(self) -> Campaign: ...
    @property
    def turn(self) -> int: ...
    @property
    def questions(self) -> tuple[Question, ...]: ...
    @property
    def has_errors(self) -> bool: ...
    @property
    def last(self) -> bool: ...


class Game(Protocol):
    """What a module in this package provides. `Any` stands for the game's own resolution."""

    # The file in `templates/words/` that words its questions.
    QUESTIONS: str
    resolve: Callable[[Thread, Campaign, int | None, int | None], Resolution]
    forum_post: Callable[[Any, Wording, Forum], ForumPost]
    gm_sheet: Callable[[Any, Wording, bool], str]
    resolution_data: Callable[[Any, Wording], dict[str, Any]]
    # What the GM is told beside every post, such as that a scale is a stand-in.
    notices: Callable[[Any, Wording], list[str]]
    # A new campaign file from a thread, pasted character sheets and a seed.
    new_campaign: Callable[[Thread, Sequence[str], str, Wording], str]


def game(system: str) -> Game:
    return import_module(f"{__name__}.{_known(system)}")


@cache
def checker(system: str) -> Check:
    """Apart from the rest of the game, so that a player's check waits for no code that resolves or prints a turn."""
    check: Check = import_module(f"assistant.systems.{_known(system)}.checking").check
    return check


def _known(system: str) -> str:
    if system not in SYSTEMS:
        raise InputError("unknown-choice", value=system, known=SYSTEMS)
    return system


def system_of(thread: Thread) -> str:
    """The game of a thread that comes without a campaign file. Of a fight and a chase, it is the later."""
    return "chase" if ends_in_chase([post.text for post in thread.posts]) else "ellinwood"
