"""Checks a whole thread, one post or a draft."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from itertools import chain

from assistant.campaign.model import Campaign
from assistant.findings import Finding, note, warning
from assistant.parsing.deeds import is_assault, is_attack, repetition
from assistant.patterns import rare
from assistant.systems.ellinwood.case import Case
from assistant.systems.ellinwood.checks import CHECKS
from assistant.systems.ellinwood.fight import PlayedTurn, play, rules_of, step_times
from assistant.systems.ellinwood.gathering import posted_steps
from assistant.systems.ellinwood.main_mode import MainMode, read_main_mode
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.purposes import Purposes, is_move
from assistant.systems.ellinwood.speech_checks import remark_key
from assistant.systems.ellinwood.steps import Step
from assistant.systems.findings import counted_words, reading_doubts, settle
from assistant.systems.report import CheckedPost, DiceLine, PlanLine, Report
from assistant.systems.seats import Seat, seat_posts
from assistant.systems.turns import Mode, Schedule, find_turns
from assistant.systems.voices import mark_anothers_words
from assistant.systems.waiting import awaited, current_turn
from assistant.thread import Thread

_SHORTEST_ECHO = 4

# «хватаю Тоби», but not «хватаю ведро».
_AT_A_NAME = rare(r"\w+ [А-ЯЁ]")


def schedule_of(thread: Thread, campaign: Campaign, mode: Mode) -> Schedule:
    seats, findings = seat_posts(thread, campaign)
    if mode == "auto" and len(seats) == 1 and seats[0].role == "player":
        mode, said = _mode_of_lone_post(seats[0])
        findings.extend(said)
    schedule = find_turns(seats, campaign, mode, is_move)
    schedule.findings[:0] = [*thread.findings, *findings]
    return schedule


def _mode_of_lone_post(seat: Seat) -> tuple[Mode, list[Finding]]:
    read = seat.read
    if read.plan or is_move(seat):
        return "combat", []
    if read.is_draft or sum(roll.die == "1d100" and not roll.label for roll in read.rolls) >= 3:
        declares_readiness = "готовност" in read.text_of(read.layout.parts.master)
        if not declares_readiness:
            return "combat", [note("mode-assumed", variant="combat")]
    return "main", [note("mode-assumed")]


def check(thread: Thread, campaign: Campaign, mode: Mode, now: datetime | None) -> Report:
    schedule = schedule_of(thread, campaign, mode)
    schedule.detach_lone_post()
    main_mode = read_main_mode(schedule, rules_of(campaign))
    return report_on(thread, campaign, schedule, main_mode, list(play(schedule, campaign, main_mode.ready)), now)


def report_on(
    thread: Thread,
    campaign: Campaign,
    schedule: Schedule,
    main_mode: MainMode,
    turns: list[PlayedTurn],
    now: datetime | None,
) -> Report:
    rules = rules_of(campaign)
    mark_anothers_words(schedule.seats, campaign.cast)
    posts = {seat: CheckedPost(seat, speech_words=counted_words(seat)) for seat in schedule.seats}
    first_said = _first_said(schedule.seats)
    for played in turns:
        _check_turn(played, posts, first_said)
    moved = {posted.seat for played in turns for move in played.moves.values() for posted in move.posts}
    for seat, post in posts.items():
        if seat not in moved:
            post.rolls = main_mode.rolls.get(seat) or Purposes((), 0).assign(seat)[0]
            post.plan = _plan_lines(posted_steps(seat, rules, []), {}) if seat.role != "gm" else ()
            post.findings.extend(main_mode.findings.get(seat, ()))
        if seat.role == "player" or seat.read.failure:
            post.findings.extend(reading_doubts(seat))
        if seat.corrections:
            post.findings.extend(_idle_roll_corrections(post))
    findings = [*schedule.findings, *settle(posts.values())]
    turn = current_turn(schedule)
    return Report(
        system="ellinwood",
        title=thread.title,
        language=thread.language,
        posts=tuple(posts.values()),
        findings=tuple(findings),
        awaited=awaited(schedule, campaign, now, _out_at_start(turns) if turn else ()),
        turn=turn.number if turn else None,
        word_limit=rules.house.word_limit,
        turn_points=rules.house.turn_points,
        other_game=schedule.other_game,
    )


def _out_at_start(turns: list[PlayedTurn]) -> set[str]:
    """Those put out during the turn under way have still to post in it only if they haven't been stopped at 0."""
    last = turns[-1]
    return {*last.rulings.skipped} | set(last.out) - {out.character for out in last.rulings.out if out.at > 0}


def _first_said(seats: list[Seat]) -> dict[str, str]:
    said: dict[str, str] = {}
    for seat in seats if len(seats) > 1 else ():
        for remark in seat.speech.remarks:
            if remark.words >= _SHORTEST_ECHO:
                said.setdefault(remark_key(remark), seat.character)
    return said


def _check_turn(played: PlayedTurn, posts: dict[Seat, CheckedPost], first_said: dict[str, str]) -> None:
    rules, cast = played.tester.rules, played.npcs.union(played.moves)
    for seat in played.turn.seats:
        posts[seat].fight, posts[seat].turn = played.turn.fight, played.turn.number
    for seat in played.ignored:
        posts[seat].findings.append(note("character-out"))
    for name, move in played.moves.items():
        times = step_times(played, move)
        for seat, rolls, steps in move.posts:
            posts[seat].rolls, posts[seat].plan = rolls, _plan_lines(steps, times)
        if move.npc or not move.posts or any(posted.seat.read.failure for posted in move.posts):
            continue
        supplied = frozenset(purpose for character, purpose in played.rulings.rolls if character == name)
        case = Case(move, played.lanes[name], rules.house, supplied, name in played.rulings.plans, first_said, cast)
        for seat, finding in chain(*[one(case) for one in CHECKS], move.findings):
            posts[seat].findings.append(_guarded(finding, move))
        if move.main_seat.read.is_draft:
            posts[move.main_seat].dice = tuple(_dice_for_draft(move))


def _guarded(finding: Finding, move: Move) -> Finding:
    """A finding about an item that the GM rewrote has no passage to show that it is secret."""
    about_plan = "track" in finding.facts or finding.code in ("plan-short", "carry-ignored", "plan-repeated")
    hidden = about_plan and not finding.spans and any(step.secret for step in move.steps)
    return replace(finding, secret=True) if hidden else finding


def _plan_lines(steps: list[Step], times: dict[Step, tuple[Fraction, Fraction | None]]) -> tuple[PlanLine, ...]:
    return tuple([PlanLine(s.track, s.number, s.text, s.cost, s.span, *times.get(s, (None, None))) for s in steps])


def _idle_roll_corrections(post: CheckedPost) -> Iterator[Finding]:
    numbers = {used.number for used in post.rolls}
    for correction in post.seat.corrections:
        if (set(correction.rolls) | set(correction.hidden_rolls)) - numbers:
            yield warning("correction-unused", variant="roll", secret=True, line=correction.line)


def _dice_for_draft(move: Move) -> Iterator[DiceLine]:
    yield from (DiceLine("1d100", purpose) for purpose in move.due)
    for step in move.steps:
        # An attack is sure to have a test, even before the GM has named its attributes.
        attacks = is_attack(step.text) or (is_assault(step.text) and _AT_A_NAME.match(step.text))
        if step.tested or (attacks and not step.needs_no_test):
            times, once = repetition(step.text)
            for item in [step.text] if times == 1 else [f"{once} {count}" for count in range(1, times + 1)]:
                yield DiceLine("1d100", "action", item, step.secret)
                if move.level(step) == "master":
                    yield DiceLine("1d10", "mastery", item, step.secret)
