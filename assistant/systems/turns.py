"""Finds the fights in a thread and the turn of each post: by the campaign file, the GM's words, or who posted what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Literal

from assistant.campaign.model import Campaign
from assistant.errors import InputError
from assistant.findings import Finding, note, warning
from assistant.parsing.announcements import Announcement
from assistant.parsing.asides import asks_to_redo, is_aside, is_for_next_turn, is_for_turn_before, is_late_roll
from assistant.parsing.chase_signs import is_chase
from assistant.systems.seats import Seat

Mode = Literal["auto", "main", "combat"]
# Whether a post belongs to the turn before, given whether it says so, and the GM's last post.
Leftover = Callable[[Seat, bool, Seat | None], bool]
_NO_SEATS: frozenset[Seat] = frozenset()


@dataclass(eq=False)
class Turn:
    """`declared` says that the GM or the campaign file opened it, and not our inference."""

    fight: int
    number: int
    declared: bool
    opened: datetime | None
    seats: list[Seat] = field(default_factory=list)
    # Posts that are no move of it: words to the GM, and what belongs to the turn before.
    asides: list[Seat] = field(default_factory=list)
    # The fight ended with it.
    closed: bool = False
    # The GM said so while it was still open, so its post must not open another.
    called_last: bool = False

    @property
    def has_moves(self) -> bool:
        return any(seat.role == "player" for seat in self.seats)


@dataclass
class Schedule:
    seats: list[Seat]
    turns: list[Turn]
    findings: list[Finding]
    # The fight that the campaign's `[turns]` is about.
    ruled_fight: int
    # The posts of a chase in a gunfight's thread, or of a gunfight in a chase's.
    other_game: frozenset[Seat] = _NO_SEATS

    def detach_lone_post(self) -> None:
        """A lone post may be of any turn, so no turn's rulings are its own."""
        if len(self.seats) == 1 and not any(turn.declared for turn in self.turns):
            self.ruled_fight = 0

    def choose(self, number: int | None, fight: int | None, also: Callable[[Turn], bool] = lambda _: False) -> Turn:
        """Turn `number`, or else the last one with moves. `also` admits a turn in which only NPCs move."""
        if not self.turns:
            raise InputError("only-gunfight" if self.other_game else "no-combat")
        turns = [turn for turn in self.turns if turn.fight == (fight or self.ruled_fight)]
        if not turns:
            raise InputError("no-such-fight", fight=fight or self.ruled_fight, last=self.turns[-1].fight)
        if number is None:
            played = [turn for turn in turns if turn.has_moves] or [turn for turn in turns if also(turn)]
            if not played:
                raise InputError("no-moves")
            return played[-1]
        for turn in turns:
            if turn.number == number:
                return turn
        raise InputError("no-such-turn", turn=number, first=turns[0].number, last=turns[-1].number)


def find_turns(
    seats: list[Seat],
    campaign: Campaign,
    mode: Mode,
    is_move: Callable[[Seat], bool],
    is_leftover: Leftover = lambda _seat, late, _last_gm: late,
) -> Schedule:
    """`is_move` says whether a player's post is plainly a whole move of this game."""
    finder = _Finder(seats, campaign, mode, is_move, is_leftover)
    if mode != "main":
        for seat in seats:
            finder.place(seat)
    turns, other_game = finder.turns, _NO_SEATS
    is_misfit = campaign.system == "chase" and _is_only_gunfight(seats)
    if turns and (turns[-1].fight > 1 or is_misfit):
        turns = [] if is_misfit else _own_turns(turns, campaign.system)
        dropped = set(finder.turns).difference(turns)
        other_game = frozenset(seat for turn in dropped for seat in (*turn.seats, *turn.asides))
    # Only now are the numbers final.
    for turn in turns:
        for seat in turn.asides:
            seat.aside_in = turn.fight, turn.number
    played = [turn for turn in turns if turn.has_moves] or turns
    findings = _gaps(turns, lone=len(seats) == 1)
    if other_game:
        findings.append(note("other-game"))
    if turns and turns[-1].fight > 1 and campaign.fight is None and campaign.turn_numbers:
        findings.append(warning("several-fights", secret=True, count=turns[-1].fight, fight=played[-1].fight))
    return Schedule(seats, turns, findings, campaign.fight or (played[-1].fight if played else 1), other_game)


def _own_turns(turns: list[Turn], system: str) -> list[Turn]:
    """Drops the other game's fights, unless there are none of this one, and numbers the rest anew."""
    fights = [list(group) for _, group in groupby(turns, key=lambda turn: turn.fight)]
    own = [one for one in fights if _game_of([seat for turn in one for seat in turn.seats]) in (system, None)]
    for number, fight in enumerate(own, 1):
        for turn in fight:
            turn.fight = number
    return [turn for fight in own or fights for turn in fight]


def _is_only_gunfight(seats: list[Seat]) -> bool:
    """Several moves, and no die but the d100 and the Мастер's d10."""
    thrown = [[roll.sides for roll in seat.read.rolls] for seat in seats if seat.role == "player"]
    moves = sum(sides.count(100) > 1 for sides in thrown)
    return (
        moves > 1
        and all(100 in sides or set(sides) <= {10} for sides in thrown)
        and not is_chase(seat.read.post.text for seat in seats)
    )


def _game_of(seats: list[Seat]) -> str | None:
    if is_chase(seat.read.post.text for seat in seats):
        return "chase"
    return "ellinwood" if any(roll.sides == 100 for seat in seats for roll in seat.read.rolls) else None


def _gaps(turns: list[Turn], lone: bool) -> list[Finding]:
    findings = []
    for before, turn in zip([None, *turns], turns, strict=False):
        if before and before.fight == turn.fight:
            if turn.number > before.number + 1:
                findings.append(note("turns-skipped", before=before.number, turn=turn.number))
        elif not lone and not (turn.declared and turn.number == 1):
            variant = "" if turn.declared or turn.number > 1 else "unnumbered"
            findings.append(note("starts-mid-fight", variant=variant, turn=turn.number))
    return findings


class _Finder:
    def __init__(
        self, seats: list[Seat], campaign: Campaign, mode: Mode, is_move: Callable[[Seat], bool], is_leftover: Leftover
    ) -> None:
        self.seats = seats
        self.campaign = campaign
        self.forced = mode == "combat"
        self.is_move = is_move
        self.is_leftover = is_leftover
        # The GM announces turns through our posts, or has just said again which turn it is.
        self.turn_is_firm = False
        self.turns: list[Turn] = []
        self.current: Turn | None = None
        self.starts = sorted((time, number) for number, time in campaign.starts.items())
        # Once the GM has said which mode it is, a post that looks like a move doesn't start a fight.
        self.gm_names_modes = False
        self.fighters: set[str] = set()
        # Who has moved in this turn, and at which post; and the GM's last post.
        self.moved: dict[str, int] = {}
        self.last_gm = -1
        self.next_declared = _next_declared(seats)

    def place(self, seat: Seat) -> None:
        while self.starts and seat.time and seat.time >= self.starts[0][0]:
            self._declare(self.starts.pop(0)[1], seat)
        if seat.role == "gm" or (seat.role == "npc" and seat.read.announcement.turn):
            self._hear(seat.read.announcement, seat)
            self.last_gm = seat.index
        moved_to = [correction.turn for correction in seat.corrections if correction.turn is not None]
        if moved_to:
            self._overrule(seat, moved_to[-1])
            return
        if seat.role == "player" and self.current and (apart := self._place_apart(seat, self.current)) is not None:
            apart.append(seat)
            return
        if seat.role == "player":
            self._infer(seat)
        if self.current:
            self.current.seats.append(seat)

    def _place_apart(self, seat: Seat, current: Turn) -> list[Seat] | None:
        """Where a player's post goes if it is no move of this turn."""
        before = self._turn_before(current)
        if seat.character in self.moved and self._is_ahead(seat, current):
            seat.is_ahead = True
            return current.asides
        if _has_posted(seat, current):
            missed = before and not _has_posted(seat, before) and self.is_move(seat)
            return current.asides if missed and is_for_turn_before(seat.read, current.number) else None
        if before and _has_posted(seat, before) and is_late_roll(seat.read):
            return before.seats
        # The turn before has been told already, so only the GM may add more to it.
        return current.asides if is_aside(seat.read) or (before and self._ends(before, seat, current)) else None

    def _turn_before(self, current: Turn) -> Turn | None:
        return self.turns[-2] if len(self.turns) > 1 and self.turns[-2].fight == current.fight else None

    def _is_ahead(self, seat: Seat, current: Turn) -> bool:
        """A second whole move that says it is for the next turn, which nothing has opened."""
        return self.is_move(seat) and not self._turn_is_over(seat) and is_for_next_turn(seat.read, current.number)

    def _ends(self, before: Turn, seat: Seat, current: Turn) -> bool:
        next_move = _has_posted(seat, before) and self.is_move(seat)
        late = not next_move and is_for_turn_before(seat.read, current.number)
        return self.is_leftover(seat, late, self.seats[self.last_gm] if self.last_gm >= 0 else None)

    def _is_last(self, turn: Turn) -> bool:
        """A chase's last round ends no gunfight in the same thread, nor the other way round."""
        return self.campaign.last_turn == turn.number and _game_of(turn.seats) in (self.campaign.system, None)

    def _open(self, number: int, seat: Seat, declared: bool) -> None:
        if self.current and self._is_last(self.current) and self.campaign.fight in (None, self.current.fight):
            self._close()
            return
        fight = self.current.fight if self.current else self.turns[-1].fight + 1 if self.turns else 1
        if not self.current:
            self.fighters = set()
        ahead = [one for one in self.current.asides if one.is_ahead] if self.current else []
        if self.current and ahead:
            self.current.asides = [one for one in self.current.asides if not one.is_ahead]
        self.current = Turn(fight, number, declared, seat.time, ahead)
        self.turns.append(self.current)
        self.moved = {one.character: seat.index for one in ahead}

    def _close(self) -> None:
        if (
            self.current
            and not self.current.has_moves
            and len(self.turns) > 1
            and self.turns[-2].fight == self.current.fight
        ):
            self.turns.pop()
        if self.current:
            self.turns[-1].closed = True
        self.current = None
        self.gm_names_modes = True

    def _hear(self, said: Announcement, seat: Seat) -> None:
        if said.over and not self.forced:
            if self.current:
                self.current.called_last = True
            self._close()
        if said.turn:
            self.turn_is_firm = said.by_results or bool(self.current and self.current.number == said.turn)
        if said.turn and said.turn not in self.campaign.starts:
            self._declare(said.turn, seat)
        elif said.combat and not said.turn and (not self.current or self.moved):
            number = self.current.number + 1 if self.current else 1
            if number not in self.campaign.starts and (number == 1 or self._has_room(seat)):
                self._open(number, seat, declared=True)

    def _declare(self, number: int, seat: Seat) -> None:
        self.gm_names_modes = True
        current = self.current
        if current is None:
            after_last = self.turns and self._is_last(self.turns[-1]) and number > 1
            if not after_last:
                self._open(number, seat, declared=True)
            return
        fight = [turn for turn in self.turns if turn.fight == current.fight] if not current.declared else []
        if fight and not any(turn.declared for turn in fight):
            self._renumber(fight, number)
            self._open(number, seat, declared=True)
        elif number > current.number:
            self._open(number, seat, declared=True)
        elif self._mends_a_slip(number, current):
            current.number = number
        elif number == 1 and _begins_anew(seat.read.announcement, current):
            self._close()
            self._open(1, seat, declared=True)

    def _mends_a_slip(self, number: int, current: Turn) -> bool:
        """«Ход 4» after turn 2, and then «Ход 3, конечно»."""
        before = self._turn_before(current)
        return before is not None and before.number < number < current.number and not self.moved

    def _renumber(self, inferred: list[Turn], following: int) -> None:
        """The GM's first number counts back over the turns that we inferred; before turn 1 there was no fight."""
        for number, turn in enumerate(inferred, following - len(inferred)):
            turn.number = number
            if number < 1:
                self.turns.remove(turn)
        if following == 1:
            self.current = None

    def _has_room(self, seat: Seat) -> bool:
        """No turn is inferred that the GM or the campaign file goes on to open later."""
        assert self.current
        later = self.starts[0][1] if self.starts else self.next_declared[seat.index]
        numbered = self.gm_names_modes and later is not None and later >= self.current.number
        return not numbered or (later or 0) > self.current.number + 1

    def _infer(self, seat: Seat) -> None:
        whole_move = self.is_move(seat)
        if self.current is None:
            if self.forced or (whole_move and not self.gm_names_modes and not self.starts):
                self._open(1, seat, declared=False)
        elif whole_move and self._turn_is_over(seat) and self._has_room(seat):
            self._open(self.current.number + 1, seat, declared=False)
        if self.current:
            self.fighters.add(seat.character)
            if whole_move:
                self.moved.setdefault(seat.character, seat.index)

    def _turn_is_over(self, seat: Seat) -> bool:
        assert self.current
        if not self.moved:
            return False
        number = self.current.number
        gone = {name for name, member in self.campaign.cast.items() if (member.left or number + 1) <= number}
        all_moved = not self.fighters - gone - set(self.moved)
        gm_answered = self.last_gm > max(self.moved.values())
        if seat.character not in self.moved:
            return all_moved and gm_answered and number > 1 and not self.current.declared
        if self.last_gm > self.moved[seat.character]:
            if asks_to_redo(self.seats[self.last_gm].read) and self.current.declared:
                return False
            return (gm_answered and (all_moved or not self.turn_is_firm)) or not self.current.declared
        return (
            all_moved
            and len(self.moved) > 1
            and not self.current.declared
            and self.moved[seat.character] < max(self.moved.values())
        )

    def _overrule(self, seat: Seat, number: int) -> None:
        if not number:
            return
        if (self.current is None and (not self.turns or number > self.turns[-1].number or number == 1)) or (
            self.current and number > self.current.number
        ):
            self._open(number, seat, declared=True)
        fight = self.turns[-1].fight
        turn = next((turn for turn in self.turns if (turn.fight, turn.number) == (fight, number)), None)
        if turn is None:
            turn = Turn(fight, number, True, seat.time)
            self.turns.append(turn)
            self.turns.sort(key=lambda turn: (turn.fight, turn.number))
        turn.seats.append(seat)
        if turn is self.current and seat.role == "player":
            self.fighters.add(seat.character)
            self.moved.setdefault(seat.character, seat.index)


def _has_posted(seat: Seat, turn: Turn) -> bool:
    return any(one.character == seat.character for one in turn.seats)


def _begins_anew(said: Announcement, current: Turn) -> bool:
    """Of a first turn announced while `current` is open."""
    return said.names_mode if current.number > 1 else said.begins_chase and _game_of(current.seats) == "ellinwood"


def _next_declared(seats: list[Seat]) -> list[int | None]:
    """For each post, the next turn that the GM opens by number in the same fight."""
    found: list[int | None] = []
    following = None
    for seat in reversed(seats):
        found.append(following)
        if seat.role == "gm":
            said = seat.read.announcement
            following = None if said.over else said.turn or following
    return found[::-1]
