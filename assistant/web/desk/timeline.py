"""A fight's turn as lanes of bars. Places are in per cent of the axis."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from assistant.render.fight_view import whole_story
from assistant.systems.ellinwood.fight import rules_of
from assistant.systems.ellinwood.resolving import Event, FightResolution
from assistant.systems.ellinwood.steps import Step
from assistant.web.desk.fight_forms import item_fields
from assistant.web.desk.forms import Form
from assistant.web.desk.sitting import Sitting

_TRACKS = ("action", "movement")
# An item that costs nothing still needs room for a click.
_NARROWEST = Fraction(1, 2)
_MOST_TICKS = 10


class Bar(NamedTuple):
    """`looks` are from: success, failure, pending, stopped, secret, begun, carried, lost, out."""

    left: float
    width: float
    text: str
    note: str
    looks: tuple[str, ...]
    form: Form | None = None


class Lane(NamedTuple):
    track: str
    # Bars that would overlap go into further rows.
    rows: list[list[Bar]]


class Fighter(NamedTuple):
    name: str
    npc: bool
    lanes: list[Lane]
    unbegun: list[tuple[str, Form | None]]
    tests: tuple[str, ...]


class Timeline(NamedTuple):
    ticks: list[tuple[float, str]]
    # Where the turn ends.
    line: float
    fighters: list[Fighter]
    forms: list[Form]


def draw(sitting: Sitting, resolution: FightResolution, rulings: list[Form]) -> Timeline:
    last = max((event.entry.until for event in resolution.timeline), default=resolution.points)
    length = math.ceil(min(max(last, resolution.points + 1), resolution.points * 5 / 3))
    drawer = _Drawer(sitting, resolution, rulings, max(length, math.floor(resolution.points) + 1))
    tests = dict(whole_story(resolution, sitting.say).tests)
    present = {step.character for step in drawer.steps()} | {*tests, *resolution.absent}
    present |= {out.character for out in resolution.out}
    names = [name for name in dict.fromkeys([*sitting.characters, *sorted(present)]) if name in present]
    marks = range(0, drawer.length, math.ceil(drawer.length / _MOST_TICKS))
    return Timeline(
        ticks=[(drawer.place(Fraction(mark)), str(mark)) for mark in marks],
        line=drawer.place(resolution.points),
        fighters=[drawer.fighter(name, tests.get(name, ())) for name in names],
        forms=list(filter(None, map(drawer.form, drawer.steps()))),
    )


@dataclass
class _Drawer:
    sitting: Sitting
    resolution: FightResolution
    rulings: list[Form]
    length: int

    def place(self, moment: Fraction) -> float:
        return round(100 * min(max(float(moment), 0), self.length) / self.length, 3)

    def steps(self) -> list[Step]:
        begun = (event.entry.step for event in self.resolution.timeline)
        return list(dict.fromkeys([*begun, *(hold.step for hold in self.resolution.holds), *self.resolution.unbegun]))

    def fighter(self, name: str, tests: tuple[str, ...]) -> Fighter:
        held = {hold.step for hold in self.resolution.holds}
        unbegun = [step for step in self.resolution.unbegun if step.character == name and step not in held]
        lanes = [Lane(track, _rows(list(self._bars(name, track)))) for track in _TRACKS]
        return Fighter(name, name in self.resolution.npcs, lanes, [(s.text, self.form(s)) for s in unbegun], tests)

    def _bar(self, start: Fraction, end: Fraction, text: str, note: str, *looks: str) -> Bar:
        left = self.place(start)
        return Bar(left, self.place(max(end, max(start, Fraction(0)) + _NARROWEST)) - left, text, note, looks)

    def _bars(self, name: str, track: str) -> Iterator[Bar]:
        say, resolution = self.sitting.say, self.resolution
        if lost := resolution.lost.get(name):
            yield self._bar(Fraction(0), lost, say("desk.bar.lost"), "", "lost")
        for event in resolution.timeline:
            entry = event.entry
            if (entry.step.character, entry.step.track) == (name, track):
                note, look = self._result(event)
                looks = [look, *(["secret"] * (event.audience is not None)), *(["begun"] * (entry.start < 0))]
                times = say(
                    "desk.bar.until" if entry.start < 0 else "desk.bar.times", start=entry.start, end=entry.until
                )
                note = " · ".join(filter(None, [note, times]))
                bar = self._bar(entry.start, entry.until, entry.step.text, note, *filter(None, looks))
                yield bar._replace(form=self.form(entry.step))
        for hold in resolution.holds:
            if (hold.step.character, hold.step.track) == (name, track):
                bar = self._bar(hold.at, hold.at + 1, hold.step.text, say("desk.bar.pending"), "pending")
                yield bar._replace(form=self.form(hold.step))
        for out in resolution.out:
            if out.character == name and track == _TRACKS[0]:
                yield self._bar(out.at, Fraction(self.length), say("desk.bar.out"), "", "out")

    def _result(self, event: Event) -> tuple[str, str]:
        say, entry = self.sitting.say, event.entry
        if (left := entry.until - self.resolution.points) > 0:
            return say("desk.bar.carried", points=left), "carried"
        if entry.stopped is not None:
            return say("desk.bar.stopped"), "stopped"
        if event.contest:
            won = event.contest.winner == entry.step.character
            return say("desk.bar.won" if won else "desk.bar.beaten"), "success" if won else "failure"
        if event.test:
            look = "success" if event.test.outcome.success else "failure"
            return say(f"fight.degree.{look}", degree=event.test.outcome.degree), look
        return (say("desk.bar.pending"), "pending") if event.pending else ("", "")

    def form(self, step: Step) -> Form | None:
        """This turn's ruling on the item if it has one, else a new one."""
        sitting, turn = self.sitting, self.sitting.turn_table
        if turn is None:
            return None
        ruled = rules_of(sitting.campaign).turns.get(self.resolution.turn)
        for place, ruling in zip(sitting.records(*turn, "items"), ruled.items if ruled else (), strict=False):
            if ruling in step.rulings:
                return next(form for form in self.rulings if form.table == place)
        others = (one.text for one in self.steps() if one.character == step.character and one is not step)
        return Form(
            f"{step.character}: {step.text}",
            (*turn, "items"),
            tuple(item_fields(sitting, dict.fromkeys(others))),
            fixed={"character": step.character, **self._naming(step)},
            repeats=True,
            about=sitting.say("desk.form.items.about"),
        )

    def _naming(self, step: Step) -> dict[str, object]:
        """By its number where two read the same, unless it is carried over: a number counts in this turn's plan."""
        twins = [
            one for one in self.steps() if (one.character, one.text.lower()) == (step.character, step.text.lower())
        ]
        carried = any(event.entry.step is step and event.entry.start < 0 for event in self.resolution.timeline)
        return {"item": step.number, "list": step.track} if len(twins) > 1 and not carried else {"item": step.text}


def _rows(bars: list[Bar]) -> list[list[Bar]]:
    rows: list[list[Bar]] = []
    for bar in sorted(bars, key=lambda bar: bar.left):
        free = next((row for row in rows if row[-1].left + row[-1].width <= bar.left + 0.01), None)
        if free is None:
            rows.append([bar])
        else:
            free.append(bar)
    return rows
