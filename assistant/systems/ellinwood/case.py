"""What a check of a combat move is given, and what it yields."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.campaign.fight import House
from assistant.findings import Finding
from assistant.systems.ellinwood.lanes import Lanes
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.systems.seats import Seat
from assistant.text import Span

Found = Iterator[tuple[Seat, Finding]]


class Case(NamedTuple):
    move: Move
    lanes: Lanes
    house: House
    # The purposes for which the GM has given a roll, and whether the GM has given the plan.
    supplied: frozenset[str]
    planned_by_gm: bool
    # Who first said each longer remark in the thread: a paste doesn't show that a line is quoted.
    first_said: Mapping[str, str]
    # Everyone in this turn, and the NPCs.
    cast: frozenset[str] = frozenset()


def spans_of(*steps: Step) -> tuple[Span, ...]:
    return tuple(step.span for step in steps if step.span)
