"""Finds the round of each post."""

from collections.abc import Iterator
from functools import partial

from assistant.campaign.chase import ChaseRules, Sheet
from assistant.campaign.model import Campaign
from assistant.parsing.asides import asks_for_roll
from assistant.parsing.chase_reading import read_orders
from assistant.systems.chase.joining import join_dice
from assistant.systems.chase.rolls import is_right_die, lines_of, trait_sides
from assistant.systems.chase.rounds import rules_of
from assistant.systems.seats import Seat, seat_posts
from assistant.systems.turns import Mode, Schedule, find_turns
from assistant.thread import Thread


def schedule_of(thread: Thread, campaign: Campaign, mode: Mode) -> Schedule:
    seats, findings = seat_posts(thread, campaign)
    if mode == "auto" and len(seats) == 1 and seats[0].role == "player":
        mode = "combat"
    whole = set(_whole_moves(seats, campaign))
    schedule = find_turns(seats, campaign, mode, whole.__contains__, partial(_is_leftover, rules_of(campaign)))
    schedule.findings[:0] = [*thread.findings, *findings]
    return schedule


def _is_leftover(rules: ChaseRules, seat: Seat, late: bool, last_gm: Seat | None) -> bool:
    """Damage, a shot that the GM asked for, or a benny before any roll. A complication is due a round late."""
    lines = list(lines_of(seat, rules.sheets.get(seat.character, Sheet())))
    named = {line.subject for line in lines if "wild" not in line.kinds}
    if "complication" in named or late:
        return "complication" not in named
    rerolls = all(line.kinds & {"reroll", "wild"} for line in lines) and any("reroll" in line.kinds for line in lines)
    asked = "attack" in named and last_gm and asks_for_roll(last_gm.read)
    return bool(named) and (rerolls or named <= ({"damage", "attack"} if asked else {"damage"}))


def _whole_moves(seats: list[Seat], campaign: Campaign) -> Iterator[Seat]:
    """The posts that open with a new maneuvering roll: not a benny's, and not one that mends a wrong die or an ace."""
    unmended: set[str] = set()
    for seat in seats:
        if seat.role == "gm" and seat.read.announcement.turn:
            unmended.clear()
        if seat.role != "player" or not seat.read.rolls:
            continue
        sheet = rules_of(campaign).sheets.get(seat.character, Sheet())
        pairs = [pair for pair in join_dice(list(lines_of(seat, sheet)), sheet) if pair.subject == "maneuver"]
        first = pairs[0].trait if pairs else None
        if seat.character in unmended:
            unmended.remove(seat.character)
        elif (
            first
            and not first.kinds & {"reroll", "ace"}
            and not (first.guessed and not first.roll.explodes and not pairs[0].wild)
        ):
            if len(pairs) > 1 or not read_orders(seat.read, seat.character, {}).benny_now:
                yield seat
            if not is_right_die(first.roll, trait_sides(sheet)) or (first.open_ace and not first.roll.explodes):
                unmended.add(seat.character)
