"""Resolves one turn: its tests, and what happens in what order."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from assistant.campaign.fight import Out, Replan
from assistant.campaign.model import Campaign, Narration
from assistant.systems.ellinwood.checking import report_on, schedule_of
from assistant.systems.ellinwood.degrees import superiority
from assistant.systems.ellinwood.fight import PlayedTurn, play, rules_of
from assistant.systems.ellinwood.gathering import gather
from assistant.systems.ellinwood.lanes import Entry, Hold
from assistant.systems.ellinwood.loose_ends import tell_loose_ends
from assistant.systems.ellinwood.main_mode import read_main_mode
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.order import Order, beats, lot
from assistant.systems.ellinwood.questions import ask_about, note_late_joiners, tell_moves_after_the_end
from assistant.systems.ellinwood.steps import Step, find_step
from assistant.systems.ellinwood.targets import opponent_of
from assistant.systems.ellinwood.testing import Test, attribute_name
from assistant.systems.findings import in_order
from assistant.systems.report import Audience, Question, Report, audience_of
from assistant.systems.turns import Turn
from assistant.systems.waiting import players
from assistant.thread import Thread


class Contest(NamedTuple):
    """An opposed action (T6). `reason` is `degree`, `attribute`, `gm` or `d2`."""

    resistance: Test
    winner: str
    superiority: int
    reason: str


class Event(NamedTuple):
    """An item under way in the turn. `pending` says that its test awaits the GM's answer."""

    entry: Entry
    finished: bool
    audience: Audience
    test: Test | None = None
    contest: Contest | None = None
    pending: bool = False


@dataclass(frozen=True)
class FightResolution:
    """Everything about one turn, secrets too. `timeline` is in the order in which items end."""

    report: Report
    campaign: Campaign
    fight: int
    turn: int
    points: Fraction
    tests: tuple[Test, ...]
    timeline: tuple[Event, ...]
    # The order of the characters at each moment when more than one finishes an item.
    orders: dict[Fraction, Order]
    lost: dict[str, Fraction | None]
    holds: tuple[Hold, ...]
    # Items planned and not begun.
    unbegun: tuple[Step, ...]
    out: tuple[Out, ...]
    replans: tuple[Replan, ...]
    narration: tuple[Narration, ...]
    npcs: frozenset[str]
    # Who posted nothing in this turn, and who should post in the next.
    absent: tuple[str, ...]
    awaited: tuple[str, ...]
    last: bool
    questions: tuple[Question, ...]
    stand_in_scales: bool
    # This turn's words for each item that was under way.
    reworded: dict[Step, Step] = field(default_factory=dict)
    amendment: "Amendment | None" = None

    @property
    def has_errors(self) -> bool:
        return any(post.has_errors for post in self.report.posts if (post.fight, post.turn) == (self.fight, self.turn))


class Amendment(NamedTuple):
    """The turn before, worked out anew with the posts of those who were `late` for its results."""

    resolution: FightResolution
    late: tuple[str, ...]


def resolve(thread: Thread, campaign: Campaign, number: int | None, fight: int | None) -> FightResolution:
    resolution = _resolve_alone(thread, campaign, number, fight)
    counted = [one.facts for one in resolution.questions if one.code == "late-counted"]
    if not counted:
        return resolution
    late = tuple(str(facts["character"]) for facts in counted)
    before = _resolve_alone(thread, campaign, int(str(counted[0]["turn"])), resolution.fight)
    # What a late post lacks is asked now, as its own turn is no longer in view.
    own = (one for one in before.questions if one.facts.get("character") in late and one not in resolution.questions)
    lacking = (one for one in own if one.blocks or (one.warns and one.answer))
    blows = (_as_late_blow(one, before.turn) for one in before.questions if _is_a_blow_by(one, late))
    questions = in_order((*lacking, *blows, *resolution.questions), campaign.checked.get(resolution.turn, ()))
    if any(hold.step.character in late for hold in before.holds):
        # Half an amendment would pass for the whole.
        waiting = (one._replace(code="late-waiting") if one.code == "late-counted" else one for one in questions)
        return replace(resolution, questions=tuple(waiting))
    return replace(resolution, amendment=Amendment(before, late), questions=questions)


def _is_a_blow_by(question: Question, names: Collection[str]) -> bool:
    return question.code == "blow-lands" and question.facts["character"] in names


def _as_late_blow(question: Question, turn: int) -> Question:
    """It may undo what the players have already read."""
    answer = question.answer and question.answer._replace(blanks=())
    return Question("late-blow", {**question.facts, "turn": turn}, answer, blocks=False, warns=True)


def _resolve_alone(thread: Thread, campaign: Campaign, number: int | None, fight: int | None) -> FightResolution:
    rules = rules_of(campaign)
    schedule = schedule_of(thread, campaign, "auto")
    turn = schedule.choose(
        number, fight, also=lambda turn: turn.number in rules.turns and bool(rules.turns[turn.number].plans)
    )
    main_mode = read_main_mode(schedule, rules)
    # Later turns are left unplayed: their rulings may touch items that this one carries over.
    turns = list(_until(play(schedule, campaign, main_mode.ready), turn))
    played, ruled = turns[-1], turn.fight == schedule.ruled_fight
    report = report_on(thread, campaign, schedule, main_mode, turns, None)
    mandatory = [
        played.tester.mandatory(move, purpose)
        for move in played.moves.values()
        if move.posts or move.steps
        for purpose in move.due
    ]
    orders = _orders(played)
    timeline = tuple(_event(played, entry) for entry in _in_order(played, orders))
    acted = (test for event in timeline for test in (event.test, event.contest and event.contest.resistance))
    tests = tuple(dict.fromkeys(test for test in (*mandatory, *acted) if isinstance(test, Test)))
    expected = players(schedule.seats, campaign, turn, turn.number)
    absent = tuple(
        n
        for n in expected
        if n not in played.out and not (n in played.moves and (played.moves[n].posts or played.moves[n].steps))
    )
    ask_about(played, campaign, orders, absent)
    tell_loose_ends(turns, campaign)
    if ruled:
        note_late_joiners(turns, campaign)
    last = turn.called_last or (ruled and campaign.last_turn == turn.number)
    if last and turn is schedule.turns[-1]:
        tell_moves_after_the_end(played, report)
    begun = {event.entry.step for event in timeline}
    return FightResolution(
        report=report,
        campaign=campaign,
        fight=turn.fight,
        turn=turn.number,
        points=played.points,
        tests=tests,
        timeline=timeline,
        orders=orders,
        lost=played.lost,
        holds=tuple(played.holds()),
        unbegun=tuple(
            s
            for move in played.moves.values()
            for s in _plan_in_force(played, move)
            if s not in begun and not s.restates and not s.has_cancellation
        ),
        out=played.rulings.out,
        replans=tuple(played.replanned),
        narration=campaign.narration.get(turn.number, ()) if ruled else (),
        npcs=played.npcs,
        absent=absent,
        awaited=tuple(
            n
            for n in players(schedule.seats, campaign, turn, turn.number + 1)
            if n not in played.out or played.out[n] == turn.number + 1
        ),
        last=last,
        questions=in_order(played.tester.questions, campaign.checked.get(played.turn.number, ())),
        stand_in_scales=rules.house.stand_in_scales,
        reworded={begun: step for lanes in played.lanes.values() for begun, step in lanes.reworded.items()},
    )


def _until(turns: Iterator[PlayedTurn], last: Turn) -> Iterator[PlayedTurn]:
    for played in turns:
        yield played
        if played.turn is last:
            return


def _orders(played: PlayedTurn) -> dict[Fraction, Order]:
    ending = sorted(
        (entry.end, entry.step.character) for entry in played.entries() if entry.until == entry.end <= played.points
    )
    names = {end: sorted({name for _, name in group}) for end, group in groupby(ending, key=lambda pair: pair[0])}
    return {end: played.order(tied, end) for end, tied in names.items() if len(tied) > 1}


def _in_order(played: PlayedTurn, orders: dict[Fraction, Order]) -> list[Entry]:
    """C11. Past the end of the turn nothing is decided yet, so there names order the ties."""

    def key(entry: Entry) -> tuple[Fraction, bool, int, str, str]:
        name, tied = entry.step.character, orders[entry.until].names if entry.until in orders else []
        return entry.until, entry.stopped is not None, tied.index(name) if name in tied else 0, name, entry.step.track

    return sorted(played.entries(), key=key)


def _event(played: PlayedTurn, entry: Entry) -> Event:
    audience = audience_of(entry.step.is_unseen, entry.step.character, entry.move.npc)
    if entry.stopped is not None or entry.end > played.points:
        return Event(entry, False, audience)
    step = entry.step
    test = played.tester.action(entry)
    opposed = bool(step.action and step.action.opposed) or any(ruling.against for ruling in step.rulings)
    if test and opposed:
        contested = _contest(played, entry, test)
        return Event(entry, True, audience, *contested) if contested else Event(entry, True, audience, pending=True)
    return Event(entry, True, audience, test, pending=test is None and bool(step.tested or step.doubts))


def _contest(played: PlayedTurn, entry: Entry, test: Test) -> tuple[Test, Contest] | None:
    step, tester = entry.step, played.tester
    known = sorted({*played.moves, *tester.rules.sheets})
    name = opponent_of(step, known)
    items = [ruling.against_item for ruling in step.rulings if ruling.against_item]
    theirs = [other for other in played.entries() if other.step.character == name]
    answering = find_step([other.step for other in theirs], items[-1], None) if items else None
    if name is None or not (answering or (step.action and step.action.opposed and not items)):
        sample = {"against": name or next((one for one in known if one != step.character), "…")}
        sample |= {"against_item": theirs[0].step.text if theirs else "…"} if name else {}
        tester.ask(
            "whom-against",
            tester.item_ruling(step, entry.move, list(sample)[-1], **sample),
            character=step.character,
            item=step.text,
        )
        return None
    answer = next((other for other in theirs if other.step is answering), None)
    if answer:
        resistance = tester.action(answer)
        if resistance is None and not answer.step.tested:
            ruling = tester.item_ruling(answer.step, answer.move, "test", test=[attribute_name("strength")])
            tester.ask("resistance-untested", ruling, character=name, item=answer.step.text, other=step.text)
    else:
        move = played.moves.get(name) or gather(name, name in played.npcs, [], (), tester.rules, played.rulings)
        resistance = tester.resistance(move, step.action.opposed if step.action else ())
    if resistance is None:
        return None
    if (test.level == "plain") != (resistance.level == "plain"):
        test = tester.action(entry, standard_scale=True) or test
        resistance = (tester.action(answer, standard_scale=True) if answer else None) or resistance
    return _decide(played, test, resistance)


def _decide(played: PlayedTurn, test: Test, resistance: Test) -> tuple[Test, Contest] | None:
    reason = beats(test, resistance)
    pair = {test.character, resistance.character}
    ruled = next(
        ([name for name in order if name in pair] for order in played.rulings.ties if pair <= set(order)), None
    )
    if reason is None and not ruled and lot(played.tester, test.character, "contest") is None:
        return None

    def strength(one: Test) -> tuple[tuple[int, bool], int, int]:
        luck = (
            0 if reason else int(one.character == ruled[0]) if ruled else lot(played.tester, one.character, "contest")
        )
        return one.outcome.rank, one.target, luck or 0

    loser, winner = sorted((test, resistance), key=strength)
    shown = "degree" if reason == "speed" else reason or ("gm" if ruled else "d2")
    return test, Contest(resistance, winner.character, superiority(winner.outcome, loser.outcome), shown)


def _plan_in_force(played: PlayedTurn, move: Move) -> list[Step]:
    """C10: a replan holds only once the GM has named its moment."""
    replans = move.timed_replans(played.rulings)
    return [move.steps, *(steps for ruling, steps in replans if steps and ruling in played.replanned)][-1]
