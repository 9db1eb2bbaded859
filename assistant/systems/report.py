"""What checking a thread gives, in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from assistant.campaign.writing import Answer
from assistant.findings import Finding
from assistant.parsing.rolls import Roll
from assistant.systems.seats import Seat
from assistant.text import Span

# Who may see a result: None for everyone, else these characters. An empty tuple leaves only the GM.
Audience = tuple[str, ...] | None


def audience_of(secret: bool, character: str, npc: bool) -> Audience:
    return None if not secret else () if npc else (character,)


class UsedRoll(NamedTuple):
    """A roll and what it is for. `number` counts from 1 within the post; `label` is its own or the legend's."""

    roll: Roll
    number: int
    purpose: str | None
    label: str
    secret: bool = False


class PlanLine(NamedTuple):
    track: str
    number: int
    text: str
    cost: Fraction | None
    span: Span | None
    # Where it lies in the turn, if that is known.
    start: Fraction | None = None
    end: Fraction | None = None


class OrderLine(NamedTuple):
    """An order as it was read, in a game without plans. `subject` is its target or its card, if that is known."""

    kind: str
    subject: str | None = None
    fallback: bool = False


class DiceLine(NamedTuple):
    """A roll that a draft should ask the forum for. `item` is the text of the plan item that needs it."""

    die: str
    purpose: str
    item: str = ""
    secret: bool = False


class Awaited(NamedTuple):
    character: str
    since: datetime | None
    # Whole days waited; None where the posts have no times.
    days: int | None


class Question(NamedTuple):
    """Something that only the GM can settle. For the GM's eyes alone: `facts` may hold any secret.

    One that `blocks` leaves a part of the turn unresolved; the others only offer a choice. One that `warns` is
    about something written that the post leaves out or may have wrong, so it is worth a look before posting.
    """

    code: str
    facts: Mapping[str, object]
    answer: Answer | None = None
    blocks: bool = True
    warns: bool = False

    @property
    def key(self) -> str:
        """Names it in the campaign file's `checked`."""
        about = (str(self.facts[name]) for name in ("character", "number", "item", "passage") if name in self.facts)
        return " / ".join((self.code, *about))


@dataclass(slots=True)
class CheckedPost:
    seat: Seat
    fight: int | None = None
    turn: int | None = None
    speech_words: int = 0
    rolls: tuple[UsedRoll, ...] = ()
    plan: tuple[PlanLine, ...] = ()
    findings: list[Finding] = field(default_factory=list)
    waived: list[Finding] = field(default_factory=list)
    # For a draft: the rolls to ask for.
    dice: tuple[DiceLine, ...] = ()
    orders: tuple[OrderLine, ...] = ()

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)


@dataclass(frozen=True)
class Report:
    system: str
    title: str
    # The language that the input is written in.
    language: str
    posts: tuple[CheckedPost, ...]
    findings: tuple[Finding, ...]
    awaited: tuple[Awaited, ...] = ()
    # The turn under way; None in main mode.
    turn: int | None = None
    word_limit: int | None = None
    turn_points: Fraction | None = None
    # The posts that weren't checked, because they are of the thread's other game.
    other_game: frozenset[Seat] = frozenset()

    def characters(self, cast: Iterable[str]) -> list[str]:
        """Those in the campaign, then those who are only in the room."""
        speakers = (post.seat.character for post in self.posts if post.seat.role != "gm")
        return list(dict.fromkeys([*cast, *filter(None, speakers)]))

    def findings_at(self, turn: int | None) -> list[Finding]:
        """Those about the whole input. That it holds another game is told only until the second turn."""
        return [one for one in self.findings if one.code != "other-game" or (turn or 0) <= 1]

    @property
    def has_errors(self) -> bool:
        return any(post.has_errors for post in self.posts)

    @property
    def has_plans(self) -> bool:
        """Whether this game's posts hold plans, whose rolls the master message explains."""
        return self.turn_points is not None

    @property
    def is_draft(self) -> bool:
        return len(self.posts) == 1 and self.posts[0].seat.read.is_draft
