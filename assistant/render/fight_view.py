"""A resolved turn as one reader may see it. Each result carries its audience, which is enforced here."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from assistant.campaign.model import Narration
from assistant.parsing.deeds import is_waiting
from assistant.parsing.plan_signs import pass_in, without_whole_turn
from assistant.parsing.stems import named
from assistant.parsing.third_person import arrived, as_infinitive, follows_a_name
from assistant.patterns import rare
from assistant.render.escaping import with_emphasis
from assistant.render.item_notes import without_notes
from assistant.render.item_wording import after_name, in_prose, in_sentence, standing_alone
from assistant.render.stakes import has_outcome, stake
from assistant.render.wording import Wording
from assistant.systems.ellinwood.degrees import Outcome
from assistant.systems.ellinwood.lanes import ZERO, Hold
from assistant.systems.ellinwood.resolving import Event, FightResolution
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Test
from assistant.systems.report import Audience, audience_of

# The order of the lines that share a moment. What is given up follows from who is out, and from a new plan.
_OPENING, _FINISHED, _TOLD, _CUT_SHORT, _OUT, _REPLAN, _GIVEN_UP, _NEW_PLAN, _CLOSING = range(9)
# A watch that is cut short was kept all the same.
_WATCHES = rare(
    r"(?i)(?:(?:весь ход|до конца хода) )?(?:держ.* (?:мушке|прицелом|прицеле)|слеж|след[ия]т|караул|сторож|наблюда)"
)


class Line(NamedTuple):
    """One thing that happened. Narration has no `character`, and may have no `moment`."""

    moment: Fraction | None
    character: str
    text: str

    @property
    def joint(self) -> str:
        """What stands between the name and the text."""
        return ":"


class _Sentence(Line):
    """Its text goes on from the name: «Джек достаёт кольт»."""

    @property
    def joint(self) -> str:
        return ""


class Tests(NamedTuple):
    character: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Story:
    opening: tuple[str, ...]
    lines: tuple[Line, ...]
    unfinished: tuple[str, ...]
    pending: tuple[str, ...]
    tests: tuple[Tests, ...]

    def __bool__(self) -> bool:
        return bool(self.opening or self.lines or self.unfinished or self.pending or self.tests)


def public_story(resolution: FightResolution, say: Wording) -> Story:
    return _Teller(resolution, say, lambda audience: audience is None, is_public=True).story()


class Amended(NamedTuple):
    turn: int
    story: Story


def public_amendment(resolution: FightResolution, say: Wording) -> Amended | None:
    """What those who posted too late for the last results did in that turn."""
    if not resolution.amendment:
        return None
    before, late = resolution.amendment
    teller = _Teller(before, say, lambda audience: audience is None)
    lines, tests = teller.begun_by(late), tuple(one for one in teller.tests() if one.character in late)
    return Amended(before.turn, Story((), lines, (), (), tests)) if lines else None


def private_stories(resolution: FightResolution, say: Wording) -> dict[str, Story]:
    """What each player learns besides."""
    audiences = [
        *(event.audience for event in resolution.timeline),
        *(told.to for told in resolution.narration),
        *(test.audience for test in resolution.tests),
        *(_audience_of(hold, resolution) for hold in resolution.holds),
    ]

    def story_for(reader: str) -> Story:
        return _Teller(resolution, say, lambda audience: reader in (audience or ())).story()

    stories = {
        reader: story_for(reader) for reader in sorted({name for audience in audiences for name in audience or ()})
    }
    return {reader: story for reader, story in stories.items() if story}


def _audience_of(hold: Hold, resolution: FightResolution) -> Audience:
    return audience_of(hold.step.is_unseen, hold.step.character, hold.step.character in resolution.npcs)


def whole_story(resolution: FightResolution, say: Wording) -> Story:
    return _Teller(resolution, say, lambda _: True, is_public=True, is_gm=True).story()


@dataclass
class _Teller:
    """`tells` picks what this story is about; what is public may always be mentioned beside it."""

    resolution: FightResolution
    say: Wording
    tells: Callable[[Audience], bool]
    is_public: bool = False
    is_gm: bool = False

    def story(self) -> Story:
        lines = sorted((*self._deeds(), *self._rulings(), *self._narration()), key=lambda pair: pair[0])
        self._place_pretences(lines)
        return Story(
            opening=tuple(self._opening()) if self.is_public else (),
            lines=tuple(line for _, line in lines),
            unfinished=tuple(self._unfinished()),
            pending=tuple(dict.fromkeys(self._pending())),
            tests=self.tests(),
        )

    def tests(self) -> tuple[Tests, ...]:
        told = [test for test in self.resolution.tests if self.tells(test.audience)]
        by_character = groupby(sorted(told, key=lambda test: test.character), key=lambda test: test.character)
        return tuple(Tests(name, tuple(map(self._arithmetic, tests))) for name, tests in by_character)

    def begun_by(self, names: Collection[str]) -> tuple[Line, ...]:
        """What they carried into the turn was in its results already."""
        own = (
            one for one in self.resolution.timeline if one.entry.step.character in names and self.tells(one.audience)
        )
        begun = [event for event in own if event.entry.start >= ZERO]
        ends = {(event.entry.until, event.entry.step.character) for event in begun}
        done = [line for _, line in self._deeds() if (line.moment, line.character) in ends]
        going_on = (
            self._line(
                self.resolution.points,
                one.entry.step.character,
                self.say("fight.amendment.begun", item=self._item(one)),
            )
            for one in begun
            if one.entry.until > self.resolution.points
        )
        felled = (one for one in self.resolution.out if one.after in names)
        return (*done, *(self._line(one.at, one.character, self.say("fight.out")) for one in felled), *going_on)

    def _place_pretences(self, lines: list[tuple[tuple[Fraction, int], Line]]) -> None:
        """What is done for show goes by Скорость too, or its place would give it away."""
        speeds = {
            one.character: (one.outcome.rank, one.target) for one in self.resolution.tests if one.purpose == "speed"
        }
        for pair in [pair for pair in lines if pair[0][1] == _TOLD and pair[1].character in speeds]:
            (moment, _), own = pair[0], speeds[pair[1].character]
            slower = (
                place
                for place, (key, line) in enumerate(lines)
                if key == (moment, _FINISHED) and speeds.get(line.character, own) < own
            )
            lines.insert(next(slower, lines.index(pair)), lines.pop(lines.index(pair)))

    @property
    def _is_prose(self) -> bool:
        return self.say.language == "ru" and self.resolution.campaign.prose

    def _line(self, moment: Fraction, name: str, text: str) -> Line:
        return (_Sentence if self._is_prose and follows_a_name(text) else Line)(moment, name, text)

    def _knows(self, audience: Audience) -> bool:
        return audience is None or self.tells(audience)

    def _item(self, event: Event, as_written: bool = False) -> str:
        text = in_sentence(after_name(event.entry.step), self.resolution)
        if self._is_prose and not as_written and not event.entry.step.told:
            text = standing_alone(text, event.entry, self.resolution)
        return f"{text} {self.say('fight.secret')}" if self.is_gm and event.audience is not None else text

    def _opening(self) -> Iterator[str]:
        # One who is out from the start fell in the turn before, and there is no moment to give.
        yield from (
            f"{one.character} {self.say('fight.out')}"
            for one in self.resolution.out
            if self._is_old_news(one.character)
        )
        for name, lost in self.resolution.lost.items():
            tests = [test for test in self.resolution.tests if (test.character, test.purpose) == (name, "surprise")]
            if lost and tests:
                yield self.say(
                    "fight.surprised" if self._knows(tests[0].audience) else "fight.surprised.vague",
                    name=name,
                    points=lost,
                )

    def _deeds(self) -> Iterator[tuple[tuple[Fraction, int], Line]]:
        points = self.resolution.points
        known = [
            event for event in self.resolution.timeline if self._knows(event.audience) and event.entry.until <= points
        ]
        known = [event for event in known if not self._is_old_news(event.entry.step.character)]
        groups = [(key, list(events)) for key, events in groupby(known, key=self._place)]
        for (moment, phase, name), events in groups:
            if own := [
                event for event in events if self.tells(event.audience) and (event.finished or not _is_waiting(event))
            ]:
                ending = {other: theirs for (*when, other), theirs in groups if when == [moment, _FINISHED]}
                rivals = [other for other, theirs in ending.items() if not all(map(_is_idle, theirs))]
                order = self._order(moment, name, rivals, ending) if phase == _FINISHED and name in rivals else ()
                yield (moment, phase), self._line(moment, name, " ".join([self._sentence(own), *order]))

    def _place(self, event: Event) -> tuple[Fraction, int, str]:
        entry, name = event.entry, event.entry.step.character
        if not event.finished:
            return entry.until, _CUT_SHORT if self._is_out(name) else _GIVEN_UP, name
        replans = any((one.character, one.at) == (name, entry.until) for one in self.resolution.replans)
        is_new = replans and entry.start == entry.until and any(entry.step in plan for plan in entry.move.replans)
        return entry.until, _NEW_PLAN if is_new else _FINISHED, name

    def _sentence(self, events: list[Event]) -> str:
        """Items without a result share a sentence: «выхватить револьвер; встать.»"""
        text = ""
        for event in _results_last(events) if self._is_prose else events:
            if self._is_prose and not event.finished:
                # «Стреляет. Действие прервано» would read as if the shot were fired.
                item = self._given_up(event)
            elif self._is_prose and not has_outcome(event) and not event.entry.step.told:
                item = arrived(self._item(event))
            else:
                item = self._item(event)
            text += f" {item[:1].upper()}{item[1:]}" if text.endswith((".", "!")) else f"; {item}" if text else item
            if result := self._result(event):
                text = f"{text} {result}" if text.endswith(("!", "?", "…")) else f"{text.rstrip('.')}. {result}"
        return text if text.endswith((".", "!", "?")) else text + "."

    def _is_out(self, name: str) -> bool:
        return any(out.character == name for out in self.resolution.out)

    def _is_old_news(self, name: str) -> bool:
        return self._is_prose and any(out.character == name and not out.at for out in self.resolution.out)

    def _given_up(self, event: Event) -> str:
        written, is_out = self._item(event, as_written=True), self._is_out(event.entry.step.character)
        if not is_out and _WATCHES.match(written) and event.entry.until > max(event.entry.start, ZERO):
            return without_whole_turn(self._item(event))
        if attempt := as_infinitive(written):
            return self.say("fight.given-up.out" if is_out else "fight.given-up.attempt", deed=attempt)
        return self.say("fight.given-up", item=written)

    def _result(self, event: Event) -> str:
        test, contest = event.test, event.contest
        if not event.finished:
            return "" if self._is_prose else self.say("fight.stopped")
        if test is None:
            return self.say("fight.result-pending") if event.pending else ""
        if contest:
            open_numbers = self._knows(test.audience) and self._knows(contest.resistance.audience)
            key = f"fight.contest.{contest.reason}" if open_numbers else "fight.contest.vague"
            rival, step = contest.resistance.character, event.entry.step
            result = self.say(key, winner=contest.winner, superiority=contest.superiority)
            is_named = named(step.told or step.text, [rival])
            return result if is_named else f"{self.say('fight.contest.rival', rival=rival)} {result}"
        word = "success" if test.outcome.success else "failure"
        if self._knows(test.audience):
            return self.say(f"fight.{word}", degree=test.outcome.degree)
        # Everyone sees whether an open deed succeeds, unless a player's roll for it was hidden.
        return self.say(f"fight.{word}.vague") if test.audience or test.character in self.resolution.npcs else ""

    def _order(self, moment: Fraction, name: str, rivals: list[str], ending: dict[str, list[Event]]) -> Iterator[str]:
        """The lines are in order anyway, so a tie that the rules settle is told only where it may decide something."""
        if len(rivals) < 2:
            return
        order, place = self.resolution.orders[moment], rivals.index(name)
        if later := rivals[place + 1 :]:
            stakes = {other: stake(ending[name], ending[other], self.resolution) for other in later}
            rival = max(later, key=stakes.__getitem__)
            reason = order.tie(name, rival).reason
            hidden = not self.is_gm and {name, rival} & self.resolution.npcs and reason in ("attribute", "d2")
            if stakes[rival] or (reason in ("gm", "d2") and not hidden):
                yield self.say(f"fight.tie.{'speed' if hidden else reason}", rival=rival)
        elif not self.is_public:
            sooner = rivals[place - 1]
            if order.tie(sooner, name).reason != "unknown" and stake(ending[name], ending[sooner], self.resolution):
                yield self.say("fight.tie.after", rival=sooner)

    def _rulings(self) -> Iterator[tuple[tuple[Fraction, int], Line]]:
        if not self.is_public:
            return
        for out in (one for one in self.resolution.out if not self._is_old_news(one.character)):
            yield (out.at, _OUT), self._line(out.at, out.character, self.say("fight.out"))
        for replan in self.resolution.replans:
            own = [event for event in self.resolution.timeline if event.entry.step.character == replan.character]
            if all(self._knows(event.audience) for event in own):
                yield (replan.at, _REPLAN), self._line(replan.at, replan.character, self.say("fight.replans"))

    def _narration(self) -> Iterator[tuple[tuple[Fraction, int], Line]]:
        for told in self.resolution.narration:
            if self.tells(told.to) and not self._feigned_past_the_turn(told):
                text = told.text.strip()
                if self.is_gm and told.to is not None:
                    text = self.say("fight.told-to" if told.to else "fight.told-nobody", names=told.to, text=text)
                key = (
                    (self.resolution.points, _CLOSING) if told.at is None else (told.at, _TOLD if told.at else _OPENING)
                )
                yield key, self._as_a_deed(told.at, text) or Line(told.at, "", with_emphasis(text))

    def _as_a_deed(self, moment: Fraction | None, text: str) -> Line | None:
        """What is done for show must look like any other line, or everyone would see through it."""
        feigning = (event.entry.step.character for event in self.resolution.timeline if event.entry.move.cover)
        name = next((name for name in feigning if text.startswith((f"{name} ", f"{name}: "))), None)
        if not name or not moment or "\n" in text or "[" in text:
            return None
        return (Line if text[len(name)] == ":" else _Sentence)(moment, name, text[len(name) + 1 :].strip())

    def _unfinished(self) -> Iterator[str]:
        points = self.resolution.points
        events = (one for one in self.resolution.timeline if self.tells(one.audience) and one.entry.until > points)
        going_on = [(event.entry.until, event.entry.step.character, self._item(event)) for event in events]
        feigned = (self._feigned_past_the_turn(told) for told in self.resolution.narration if self.tells(told.to))
        going_on += [(line.moment or points, line.character, line.text.rstrip(".")) for line in feigned if line]
        for until, name, item in sorted(going_on, key=lambda one: one[:2]):
            yield self.say("fight.unfinished-item", name=name, item=item, points=until - points)

    def _feigned_past_the_turn(self, told: Narration) -> Line | None:
        is_later = told.at is not None and told.at > self.resolution.points
        return self._as_a_deed(told.at, told.text.strip()) if is_later else None

    def _pending(self) -> Iterator[str]:
        for hold in self.resolution.holds:
            name = hold.step.character
            if self.tells(_audience_of(hold, self.resolution)):
                # Only an unpriced item has surely begun.
                item = in_sentence(after_name(hold.step), self.resolution)
                yield f"{name} — {item}" if hold.cause == "cost" else name

    def _degree(self, outcome: Outcome) -> str:
        return self.say("fight.degree.success" if outcome.success else "fight.degree.failure", degree=outcome.degree)

    def _tested_item(self, step: Step) -> str:
        if step.told:
            return after_name(step)
        if not self._is_prose:
            return step.text
        entry = next((event.entry for event in self.resolution.timeline if event.entry.step is step), None)
        text = without_notes(step.text)
        return standing_alone(text, entry, self.resolution) if entry else in_prose(text)

    def _arithmetic(self, test: Test) -> str:
        say = self.say
        name = self._tested_item(test.step) if test.step else say(f"names.purposes.{test.purpose}")
        target = say.number(test.target) + (f" ({say.number(test.modifier, '+')})" if test.modifier else "")
        text = say(
            "fight.test",
            name=name[:1].upper() + name[1:],
            roll=test.roll,
            target=target,
            degree=self._degree(test.bare),
        )
        if test.bonus or test.level != "plain":
            text += say(
                "fight.bonus" if test.bonus else "fight.bonus.nothing",
                source=say(f"fight.level.{test.level}"),
                bonus=test.bonus,
                degree=self._degree(test.outcome),
            )
        return f"{text} {say('fight.drawn')}" if test.drawn else text


def _is_waiting(event: Event) -> bool:
    return is_waiting(event.entry.step.text)


def _is_idle(event: Event) -> bool:
    return _is_waiting(event) or bool(pass_in(event.entry.step.text))


def _results_last(events: list[Event]) -> list[Event]:
    """A result, and the order that follows it, stand best at the end; but each list keeps its own order."""
    tested = {event.entry.step.track for event in events if has_outcome(event)}
    return sorted(events, key=lambda event: event.entry.step.track in tested)
