"""What checking a thread gives, in any game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from assistant.campaign.table import closest
from assistant.campaign.writing import Answer
from assistant.findings import Finding, warning
from assistant.parsing.rolls import Roll
from assistant.systems.seats import Seat
from assistant.text import Span

# Who may see a result: None for everyone, else these characters. An empty tuple leaves only the GM.
Audience = tuple[str, ...] | None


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

    One that `blocks` leaves a part of the turn unresolved; the others only offer a choice.
    """

    code: str
    facts: Mapping[str, object]
    answer: Answer | None = None
    blocks: bool = True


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


def counted_words(seat: Seat) -> int:
    """The GM's count if there is one, else ours."""
    corrected = [fix.speech_words for fix in seat.corrections if fix.speech_words is not None]
    return corrected[-1] if corrected else seat.read.speech.words


def reading_doubts(seat: Seat) -> Iterator[Finding]:
    """What was hard to read in a post, whatever the game."""
    read = seat.read
    if read.failure:
        yield Finding("post-unread", "warning", (), read.failure.facts, read.failure.code)
    for span in read.layout.unread:
        yield warning("roll-unread", read.markup.given(span))
    for span in read.layout.typed:
        yield warning("roll-typed", read.markup.given(span))
    for roll in read.rolls:
        if not roll.possible:
            yield warning("roll-impossible", roll.span, die=roll.die)
    if read.layout.fold:
        yield warning("rolls-folded", read.markup.given(read.layout.fold))


_GRAVITY = {"error": 0, "warning": 1, "note": 2}


def settle(posts: Iterable[CheckedPost]) -> list[Finding]:
    """Sets aside what the GM waived and puts the gravest first. Gives a warning for each waiver that found nothing."""
    idle = []
    for post in posts:
        post.findings.sort(key=lambda finding: _GRAVITY[finding.severity])
        codes = {finding.code for finding in post.findings}
        waivers = {code: fix.line for fix in post.seat.corrections for code in fix.waive}
        post.waived = [finding for finding in post.findings if finding.code in waivers]
        post.findings = [finding for finding in post.findings if finding.code not in waivers]
        for code in sorted(waivers.keys() - codes):
            guess = closest(code, codes - waivers.keys(), 0.8)
            variant = "near" if guess else "waiver"
            idle.append(
                warning("correction-unused", variant=variant, secret=True, line=waivers[code], code=code, guess=guess)
            )
    return idle
