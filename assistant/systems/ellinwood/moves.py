"""One character's move in one turn: all their posts in it, taken together."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from assistant.campaign.fight import Replan, Rulings, Sheet
from assistant.findings import Finding
from assistant.lexicon import lexicon
from assistant.parsing.asides import amendment, keeps_plan
from assistant.parsing.post import ReadPost
from assistant.systems.ellinwood.steps import Step
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import Span, fold, words


class Posted(NamedTuple):
    seat: Seat
    rolls: tuple[UsedRoll, ...]
    steps: list[Step]


@dataclass(slots=True, eq=False)
class Move:
    character: str
    npc: bool
    sheet: Sheet
    due: tuple[str, ...]
    # How long the turn lasts.
    points: Fraction
    posts: list[Posted] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # The plans for after the moments that the GM names, in order of time (C10). One that is awaited is empty.
    replans: list[list[Step]] = field(default_factory=list)
    # Public items that the master message says are only for show.
    cover: list[Step] = field(default_factory=list)
    # Items that gave way to a replan before they began. Their rolls are free for it.
    superseded: set[Step] = field(default_factory=set)
    # A later post held another plan, and the GM has named no moment.
    second_plan: Seat | None = None
    # The moment that the GM's post before it speaks of, and whether it is plainly meant for the whole turn.
    news_at: Fraction | None = None
    is_rewritten: bool = False
    # The first of two whole moves, by one who made none in the turn before: it may have been meant for that.
    late: Seat | None = None
    # An NPC's rolls in the GM's own posts.
    lent_rolls: list[UsedRoll] = field(default_factory=list)
    # Its own rolls that the GM gave to an item of an earlier turn.
    ceded_rolls: list[UsedRoll] = field(default_factory=list)
    findings: list[tuple[Seat, Finding]] = field(default_factory=list)
    # The items that go on from the turn before.
    carried: list[Step] = field(default_factory=list)
    # The last item of the turn before, if it ended there.
    last_done: Step | None = None
    turn: int = 0

    @property
    def rolls(self) -> list[UsedRoll]:
        return [used for posted in self.posts for used in posted.rolls] + self.lent_rolls

    @property
    def every_step(self) -> list[Step]:
        return [*self.steps, *(step for steps in self.replans for step in steps)]

    @property
    def fresh_posts(self) -> list[Posted]:
        """Without those that only show an earlier post's dice again, as a post sent anew to mend its plan does."""
        thrown = [[(used.roll.die, used.roll.value) for used in posted.rolls] for posted in self.posts]
        return [one for at, one in enumerate(self.posts) if len(one.rolls) < 3 or thrown[at] not in thrown[:at]]

    def timed_replans(self, rulings: Rulings) -> list[tuple[Replan, list[Step]]]:
        """The replans whose moment the GM has named, the earliest first."""
        return list(zip(replans_of(self.character, rulings), self.replans, strict=False))

    def unread_changes(self) -> list[tuple[Seat, Span]]:
        """Later posts that price or change something, and yet hold no plan that we could read."""
        last = max((place for place, posted in enumerate(self.posts) if posted.steps), default=len(self.posts))
        later = (posted.seat for posted in self.posts[last + 1 :] if not keeps_plan(posted.seat.read))
        return [(seat, span) for seat in later if (span := seat.read.unread_plan or amendment(seat.read))]

    def left_out(self) -> list[tuple[Seat, Span]]:
        """Priced deeds and attacks that stand beside a plan, and aren't in it."""
        found = [
            (seat, span)
            for seat, _, steps in self.posts
            for span in seat.read.beside_plan or (_unpriced_beside(seat.read, self.character) if steps else ())
        ]
        return [] if found and any(fix.plan for one in self.posts for fix in one.seat.corrections) else found

    @property
    def main_seat(self) -> Seat:
        """The post to which a finding about the whole move belongs."""
        if len(self.posts) == 1:
            return self.posts[0].seat
        return max(self.posts, key=lambda posted: (len(posted.rolls), len(posted.steps))).seat

    def first_roll(self, purpose: str) -> UsedRoll | None:
        """C4: of two rolls for one purpose the first stands. A d100 after a wrong die mends it."""
        fit = (used for used in self.rolls if used.purpose == purpose and is_d100(used))
        return next(fit, None)

    def action_roll(self, number: int | None) -> UsedRoll | None:
        """The roll of that number, unless it is known to be for something else."""
        return next((used for used in self.rolls if used.number == number and used.purpose in ("action", None)), None)

    def level(self, step: Step) -> str:
        return self.sheet.skills.get(fold(step.skill), "plain") if step.skill else "plain"


def _unpriced_beside(read: ReadPost, actor: str) -> list[Span]:
    return read.unplanned_attacks(actor) or read.deed_before_plan or read.deed_after_plan or read.truth_beside_plan


def is_d100(used: UsedRoll) -> bool:
    return used.roll.die == "1d100" and used.roll.possible and not used.roll.summed


def keeps_other_list(steps: list[Step]) -> bool:
    """«Перемещения те же», in the post of a replan that has one list."""
    seat = steps[0].seat if len({step.track for step in steps}) == 1 else None
    return seat is not None and "unchanged" in lexicon("plan").kinds_in(words(seat.read.markup.plain))


def replans_of(character: str, rulings: Rulings) -> list[Replan]:
    return sorted((ruling for ruling in rulings.replans if ruling.character == character), key=lambda one: one.at)
