"""Lays one character's two lists out in time (C3, C5, C6, C10)."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from assistant.findings import Finding, warning
from assistant.parsing.deeds import TARGET, is_attack, is_movement
from assistant.parsing.matching import at_different_targets
from assistant.parsing.plans import ACTION, MOVEMENT
from assistant.systems.ellinwood.moves import Move, keeps_other_list
from assistant.systems.ellinwood.restating import (
    allows_for_the_rest,
    gives_up,
    names_plainly,
    restates,
    says_it_finishes,
    tells_of_finishing,
)
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import items_before, with_its_target

ZERO = Fraction(0)


@dataclass(slots=True, eq=False)
class Entry:
    """An item in time, in points from this turn's start. `move` is the one that planned it and holds its roll."""

    step: Step
    move: Move
    start: Fraction
    end: Fraction
    # Where the GM cut it short, or its owner gave it up.
    stopped: Fraction | None = None
    # The items in the other list that hindered it, in this turn or an earlier one.
    hindrances: tuple[Step, ...] = ()

    @property
    def until(self) -> Fraction:
        return self.end if self.stopped is None else self.stopped

    def meets(self, other: "Entry") -> bool:
        return max(self.start, other.start) < min(self.until, other.until)


class Hold(NamedTuple):
    """A list can't be laid out past this item until the GM answers. `other` is the item that it clashes with."""

    step: Step
    at: Fraction
    cause: str
    other: Step | None = None


@dataclass(slots=True)
class Lanes:
    entries: list[Entry] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)
    findings: list[tuple[Step, Finding]] = field(default_factory=list)
    # The GM put its owner out, so it is shorter than the plan.
    cut_short: bool = False
    # Each item that only repeats one already begun, and that one.
    restated: dict[Step, Step] = field(default_factory=dict)

    @property
    def reworded(self) -> dict[Step, Step]:
        """The latest words for each item under way."""
        return {begun: step for step, begun in self.restated.items()}

    def goes_on_as(self, passage: str) -> bool:
        return any(entry.start < ZERO and tells_of_finishing(passage, entry.step) for entry in self.entries)

    def free_from(self, track: str, but_for: Collection[Entry] = ()) -> Fraction:
        ends = [entry.until for entry in self.entries if entry.step.track == track and entry not in but_for]
        return max(ends) if ends else ZERO

    def drop_after(self, moment: Fraction, track: str | None = None) -> None:
        """Forgets what hasn't begun by then."""
        self.entries = [e for e in self.entries if e.start < moment or track not in (None, e.step.track)]
        self.holds = [hold for hold in self.holds if hold.at < moment or track not in (None, hold.step.track)]

    def stop(self, entry: Entry, moment: Fraction) -> None:
        self.entries[self.entries.index(entry)] = replace(entry, stopped=moment)


def _sum(one: Fraction, other: Fraction) -> Fraction:
    return _sum_of_ratios(one.as_integer_ratio(), other.as_integer_ratio())


@lru_cache(maxsize=1024)
def _sum_of_ratios(one: tuple[int, int], other: tuple[int, int]) -> Fraction:
    """Fractions are slow to add, and a fight has only a few of them."""
    return Fraction(*one) + Fraction(*other)


def _settled_cost(step: Step) -> Fraction | None:
    """Between two standard actions, only the player's own price can be counted."""
    return None if step.doubts and step.claimed is None else step.cost


def _aimed_elsewhere(step: Step, begun: Entry, left: Fraction) -> bool:
    """A bare «выстрел» under way has the target of the aim before it."""
    has_its_price = step.claimed == left and not begun.step.has_cancellation
    if has_its_price or not TARGET.search(step.text) or TARGET.search(begun.step.text):
        return False
    if not is_attack(step.text) or not is_attack(begun.step.text) or says_it_finishes(step):
        return False
    if begun.step.has_cancellation:
        aims = (one for one in items_before(begun.step, begun.move) if TARGET.search(one.text))
        return any(at_different_targets(step.text, one.text) for one in islice(aims, 1))
    return at_different_targets(step.text, with_its_target(begun.step.text, begun.step, begun.move, None))


def cancelled_at(step: Step, turn_rulings: set[int]) -> tuple[Fraction, bool] | None:
    """The moment at which a ruling of this turn cancels an item, and whether its list goes on."""
    for ruling in step.rulings:
        if ruling.cancel_at is not None and id(ruling) in turn_rulings:
            return ruling.cancel_at, ruling.rest_continues
    return None


class Layout:
    """`rulings` are the ids of this turn's item rulings: a carried item also keeps those of its own turn."""

    def __init__(self, move: Move, rulings: set[int]) -> None:
        self.move = move
        self.rulings = rulings
        self.lanes = Lanes()
        self._ended: set[str] = set()
        # The items of the plan in hand that start with another, and not in their turn.
        self._beside: list[Step] = []

    def carry(self, carried: list[Entry]) -> None:
        """C6: an item begun must be finished, unless its description says otherwise."""
        self.move.carried = [entry.step for entry in carried]
        for entry in carried:
            restated = self._restatement(entry, self.move.steps)
            planned = any(step.track == entry.step.track for step in self.move.steps)
            replaced = gives_up(restated) if restated else planned
            if not (replaced and entry.step.action and entry.step.action.interruptible):
                self._add(self._in_its_list(entry, restated))

    def _in_its_list(self, entry: Entry, restated: Step | None) -> Entry:
        """A movement begun in a list for everything goes on under «Перемещения», and leaves the hands free."""
        step = entry.step
        if not restated or (step.track, restated.track) != (ACTION, MOVEMENT):
            return entry
        moves = is_movement(step.text) or (names_plainly(restated, step) and not is_attack(step.text))
        if step.tested or not moves or gives_up(restated):
            return entry
        moved = replace(step, track=MOVEMENT)
        self.lanes.restated[restated] = moved
        return replace(entry, step=moved)

    def plan(self, steps: list[Step], begins: Fraction, lost: Fraction = ZERO) -> None:
        """`lost` is the time that surprise takes: it moves every stated moment as well."""
        begins = begins + lost if lost else begins
        under_way = list(self.lanes.entries)
        self._beside = [
            step
            for step in steps
            if step.partner
            and not step.restates
            and (step.partner in steps or any(one.step is step.partner for one in under_way))
        ]
        for entry in under_way:
            self._accompany(entry.step, max(entry.start, begins))
        for track in (ACTION, MOVEMENT):
            listed = [step for step in steps if step.track == track and step not in self._beside]
            if listed and track not in self._ended:
                self._list(listed, begins, lost)

    def _accompany(self, partner: Step, start: Fraction) -> Fraction:
        """Lays out what starts with `partner`, and gives the moment from which that leaves its list free."""
        free = start
        for step in (one for one in self._beside if one.partner is partner):
            if (cost := _settled_cost(step)) is None:
                if not self._cancelled_unpriced(step, start):
                    self.lanes.holds.append(Hold(step, start, "cost"))
                continue
            end = max(self._add(Entry(step, self.move, start, _sum(start, cost))), self._accompany(step, start))
            free = max(free, end) if step.track == partner.track else free
        return free

    def replan(self, steps: list[Step], moment: Fraction) -> None:
        """C10: what hasn't begun gives way to the new plan; what has begun is finished first."""
        # A list of actions may be one for everything, but a list of movements is only that.
        only_moves = {step.track for step in steps} == {MOVEMENT}
        only = steps[0].track if only_moves or keeps_other_list(steps) else None
        self.lanes.drop_after(moment, only)
        self._ended = {hold.step.track for hold in self.lanes.holds}
        for entry in list(self.lanes.entries):
            if only not in (None, entry.step.track):
                continue
            if entry.until > moment:
                restated = self._restatement(entry, steps, moment)
                if (not restated or gives_up(restated)) and entry.step.action and entry.step.action.interruptible:
                    self.lanes.stop(entry, moment)
            elif entry.stopped == moment:
                self._restatement(entry, [step for step in steps[:1] if gives_up(step)], moment)
        self.plan(steps, moment)

    def _restatement(self, entry: Entry, steps: list[Step], moment: Fraction = ZERO) -> Step | None:
        firsts = {step.track: step for step in reversed(steps)}
        own = firsts.pop(entry.step.track, None)
        # What was begun in one list may go on in the other, but beside its own list it must be named plainly.
        others = [step for step in firsts.values() if not own or names_plainly(step, entry.step)]
        # «достреливаю, добегаю до вагона»: one list may finish both.
        others += [
            then
            for first, then in pairwise(steps[:2])
            if says_it_finishes(first) and says_it_finishes(then) and names_plainly(then, entry.step)
        ]
        left = entry.until - moment
        for step in [own, *others] if own else others:
            if not step.restates and not _aimed_elsewhere(step, entry, left) and restates(step, entry.step, left):
                step.restates, step.ends_attack = True, is_attack(entry.step.text)
                self.lanes.restated[step] = entry.step
                return step
        return None

    def _add(self, entry: Entry) -> Fraction:
        """Gives the moment from which its list is free."""
        cancel = cancelled_at(entry.step, self.rulings)
        if cancel is None or cancel[0] > entry.end:
            self.lanes.entries.append(entry)
            return entry.end
        moment, goes_on = cancel
        if moment > entry.start:
            self.lanes.entries.append(replace(entry, stopped=moment))
        if not goes_on:
            self._ended.add(entry.step.track)
        return max(moment, entry.start)

    def _list(self, steps: list[Step], begins: Fraction, shift: Fraction) -> None:
        # What will start with an item of the other list leaves this one free until then.
        track = steps[0].track
        beside = (one for one in self.lanes.entries if one.step in self._beside) if self._beside else ()
        own = [one for one in beside if one.step.track == track]
        # A deed done on the side is among the movements only to leave the hands free, and holds no movement up.
        aside = [one for one in own if track == MOVEMENT and not is_movement(one.step.text)]
        ahead = [one for one in own if one.start > begins and one not in aside]
        busy = self.lanes.free_from(track, ahead + aside)
        first, cursor = steps[0], max(busy, begins) if busy else begins
        quits = first.restates and gives_up(first)
        if cursor and (quits or not first.restates):
            # A first item that the GM struck out was the carried one in other words.
            ruled = any(map(self._is_placed, steps)) or cancelled_at(first, self.rulings)
            if busy > begins and (first.start or 0) < busy and not ruled and not allows_for_the_rest(first):
                shifted = warning("carry-ignored", variant="quit" if quits else "", points=busy - begins)
                self.lanes.findings.append((first, shifted))
            kept = next((step for step in steps if not cancelled_at(step, self.rulings)), first)
            # With no moment of its own, a plan opens where it was meant to: a replan's later moments stay as stated.
            opens = begins if kept.start is None else kept.start + shift
            if opens < cursor:
                shift += cursor - opens
        for step in steps:
            if step.track in self._ended:
                return
            if step.restates:
                cursor = max(self._accompany(step, begins), cursor, self._until(self.lanes.restated[step]))
                continue
            start = self._start(step, cursor, shift)
            if step.lasts_until is not None:
                step.claimed = max(step.lasts_until - start, ZERO)
                step.cost = step.claimed if step.cost is None else step.cost
            if (cost := _settled_cost(step)) is None:
                if not self._cancelled_unpriced(step, start):
                    self.lanes.holds.append(Hold(step, start, "cost"))
                    return
                cursor = max(start, (cancelled_at(step, self.rulings) or (start,))[0])
            else:
                for other in ahead:
                    if start < other.until and start + cost > other.start:
                        start = other.until
                cursor = self._add(Entry(step, self.move, start, _sum(start, cost)))
            if self._beside:
                cursor = max(cursor, self._accompany(step, start))

    def _is_placed(self, step: Step) -> bool:
        return any(ruling.start is not None for ruling in step.rulings)

    def _until(self, carried: Step) -> Fraction:
        return next((entry.until for entry in self.lanes.entries if entry.step is carried), ZERO)

    def _cancelled_unpriced(self, step: Step, start: Fraction) -> bool:
        """An item that is cancelled needs no price."""
        cancel = cancelled_at(step, self.rulings)
        if cancel:
            self._add(Entry(step, self.move, start, max(start, cancel[0])))
        return cancel is not None

    def _start(self, step: Step, cursor: Fraction, shift: Fraction) -> Fraction:
        for ruling in reversed(step.rulings):
            if ruling.start is not None:
                return max(cursor, ruling.start)
        if step.start is None:
            return cursor
        if (start := step.start + shift if shift else step.start) >= cursor:
            return start
        self.lanes.findings.append((step, warning("plan-overlap", number=step.number, track=step.track, start=cursor)))
        return cursor

    def finish(self) -> Lanes:
        """C5: holds what doesn't combine, and notes which movements hinder which actions."""
        lanes = self.lanes
        if not any(entry.step.action for entry in lanes.entries):
            return lanes
        while clash := _first_clash(lanes.entries):
            later, other = clash
            lanes.entries.remove(later)
            lanes.drop_after(later.start, later.step.track)
            lanes.holds.append(Hold(later.step, later.start, "clash", other.step))
            lanes.findings.append(
                (later.step, warning("plan-conflict", number=later.step.number, track=later.step.track))
            )
        return lanes


def _excludes(one: Step, other: Step) -> bool:
    return bool(one.action and other.action and other.action.name in one.action.excludes)


def _first_clash(entries: list[Entry]) -> tuple[Entry, Entry] | None:
    clashes = [
        (later, other)
        for later in entries
        for other in entries
        if (later.start, later.step.track == ACTION) > (other.start, other.step.track == ACTION)
        and (_excludes(later.step, other.step) or _excludes(other.step, later.step))
        and later.start >= 0
        and later.meets(other)
        and not any(ruling.together for step in (later.step, other.step) for ruling in step.rulings)
    ]
    return min(clashes, key=lambda clash: clash[0].start, default=None)


def with_hindrances(entries: list[Entry], turn_points: Fraction) -> list[Entry]:
    """Only what happens within this turn hinders: the next plan may be wholly new."""
    hindering = [e for e in entries if e.step.action and e.step.action.penalty and e.start < turn_points]
    if not hindering:
        return entries
    return [
        replace(
            entry,
            hindrances=tuple(
                dict.fromkeys(
                    [
                        *entry.hindrances,
                        *(other.step for other in hindering if other is not entry and other.meets(entry)),
                    ]
                )
            ),
        )
        for entry in entries
    ]
