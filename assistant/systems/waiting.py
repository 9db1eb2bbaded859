"""Who has yet to post, and since when (M2)."""

from collections.abc import Iterable
from datetime import datetime

from assistant.campaign.model import Campaign
from assistant.systems.report import Awaited
from assistant.systems.seats import Seat
from assistant.systems.turns import Schedule, Turn

DAYS_WITHOUT_CONTACT = 3
DAYS_WITH_CONTACT = 7


def players(seats: list[Seat], campaign: Campaign, turn: Turn | None, number: int | None = None) -> list[str]:
    """Those who should post in turn `number` of this fight, as known when `turn` was played; all, outside combat."""
    known = seats[: max(seat.index for seat in turn.seats) + 1] if turn and turn.seats else seats
    names = {name for name, member in campaign.cast.items() if not member.npc}
    posted = {seat.character for seat in known if seat.role == "player" and seat.character}
    present = []
    for name in sorted(names | posted):
        member = campaign.cast.get(name)
        if member and number is None and member.left:
            continue
        if member and number is not None and not member.plays(number):
            continue
        present.append(name)
    order = {name: place for place, name in enumerate(campaign.cast)}
    return sorted(present, key=lambda name: order.get(name, len(order)))


def awaited(
    schedule: Schedule, campaign: Campaign, now: datetime | None, out: Iterable[str] = ()
) -> tuple[Awaited, ...]:
    """In combat, those without a post in this turn; otherwise, those without one since the GM's last."""
    seats = schedule.seats
    if len(seats) == 1 and seats[0].role != "gm":
        return ()
    turn = current_turn(schedule)
    if turn:
        since, answered = turn.opened, turn.seats
    else:
        prompts = [seat for seat in seats if seat.role == "gm"]
        if not prompts:
            return ()
        since, answered = prompts[-1].time, seats[prompts[-1].index :]
    done = {seat.character for seat in answered if seat.role == "player"} | set(out)
    expected = players(seats, campaign, None, turn.number if turn else None)
    return waiting_for((name for name in expected if name not in done), since, seats, now)


def waiting_for(
    names: Iterable[str], since: datetime | None, seats: list[Seat], now: datetime | None
) -> tuple[Awaited, ...]:
    now = now or max((seat.time for seat in seats if seat.time), default=None)
    days = max((now - since).days, 0) if now and since else None
    return tuple(Awaited(name, since, days) for name in names)


def current_turn(schedule: Schedule) -> Turn | None:
    return schedule.turns[-1] if schedule.turns and not schedule.turns[-1].closed else None
