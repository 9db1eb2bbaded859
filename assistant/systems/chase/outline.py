"""What a thread shows of its runners, for a new campaign file."""

from collections import Counter, defaultdict
from typing import NamedTuple

from assistant.campaign.chase import TRAIT_DICE, Sheet
from assistant.campaign.model import Campaign
from assistant.parsing.terms import announced_rounds
from assistant.systems.chase.joining import join_dice
from assistant.systems.chase.rolls import Pair, is_right_die, lines_of
from assistant.systems.chase.schedule import schedule_of
from assistant.systems.gm_words import gm_words
from assistant.systems.turns import Schedule, Turn
from assistant.thread import Thread


class Entrant(NamedTuple):
    """`sides` is the die that they roll most often. `one_die` says that they have never added a wild die."""

    name: str
    npc: bool
    sides: int | None
    one_die: bool


class ChaseOutline(NamedTuple):
    runners: list[Entrant]
    # The length that the GM announced.
    rounds: int | None


def outline(thread: Thread) -> ChaseOutline:
    schedule = schedule_of(thread, Campaign("chase"), "auto")
    return ChaseOutline(_entrants(schedule), _announced_length(schedule.turns))


def _entrants(schedule: Schedule) -> list[Entrant]:
    seats = [seat for seat in schedule.seats if seat not in schedule.other_game]
    rolled: dict[tuple[str, bool], list[Pair]] = defaultdict(list)
    for seat in seats:
        pairs = [pair for pair in join_dice(list(lines_of(seat, Sheet())), Sheet()) if pair.subject == "maneuver"]
        if seat.character and (seat.role == "player" or (seat.role == "npc" and pairs)):
            rolled[seat.character, seat.role == "npc"].extend(pairs)
    entrants = {}
    for (name, npc), pairs in rolled.items():
        dice = Counter(one.trait.roll.sides for one in pairs if one.trait and is_right_die(one.trait.roll, TRAIT_DICE))
        usual = dice.most_common(1)[0][0] if dice else None
        entrants[name] = Entrant(name, npc, usual, bool(pairs) and not any(pair.wild for pair in pairs))
    return list(entrants.values())


def _announced_length(turns: list[Turn]) -> int | None:
    first = [turn for turn in turns if turn.fight == turns[-1].fight][:1]
    return announced_rounds(gm_words(seat for turn in first for seat in turn.seats))
