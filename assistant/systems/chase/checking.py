"""Checks a chase's thread, one post or a draft."""

from collections.abc import Callable, Iterator
from datetime import datetime

from assistant.campaign.chase import Sheet
from assistant.campaign.model import Campaign
from assistant.findings import note, warning
from assistant.parsing.chase_orders import Orders
from assistant.systems.chase import dice_checks, order_checks
from assistant.systems.chase.attacks import target_of
from assistant.systems.chase.dice import WILD_SIDES
from assistant.systems.chase.joining import join_dice
from assistant.systems.chase.model import Round
from assistant.systems.chase.moves import Move
from assistant.systems.chase.rolls import is_right_die, lines_of, trait_sides
from assistant.systems.chase.rounds import play, rules_of
from assistant.systems.chase.schedule import schedule_of
from assistant.systems.findings import counted_words, reading_doubts, settle
from assistant.systems.report import Awaited, CheckedPost, DiceLine, OrderLine, Report
from assistant.systems.seats import Seat
from assistant.systems.turns import Mode, Schedule
from assistant.systems.waiting import current_turn, waiting_for
from assistant.thread import Thread

CHECKS: tuple[Callable[[Move, Round], dice_checks.Found], ...] = (
    dice_checks.maneuver_present,
    dice_checks.right_dice,
    dice_checks.wild_dice,
    dice_checks.aces,
    dice_checks.rerolls,
    dice_checks.labels,
    dice_checks.complication_rolled,
    order_checks.doubts,
    order_checks.targets,
    order_checks.card_drawn,
    order_checks.surge_earned,
    order_checks.surge_chosen,
    order_checks.modifier_claimed,
    order_checks.edits,
)
_SAMPLE_SIDES = 8


def check(thread: Thread, campaign: Campaign, mode: Mode, now: datetime | None) -> Report:
    schedule = schedule_of(thread, campaign, mode)
    schedule.detach_lone_post()
    return report_on(thread, campaign, schedule, list(play(schedule, campaign)), now)


def report_on(
    thread: Thread, campaign: Campaign, schedule: Schedule, rounds: list[Round], now: datetime | None
) -> Report:
    posts = {seat: CheckedPost(seat, speech_words=counted_words(seat)) for seat in schedule.seats}
    for played in rounds:
        _check_round(played, posts)
    for seat, post in posts.items():
        if seat.read.rolls and not post.rolls:
            sheet = rules_of(campaign).sheets.get(seat.character, Sheet())
            lines = list(lines_of(seat, sheet))
            if seat.role != "gm" and post.turn:
                join_dice(lines, sheet)
            post.rolls = tuple(line.used for line in lines)
        if seat.role == "player" or seat.read.failure:
            post.findings.extend(reading_doubts(seat))
    turn = current_turn(schedule)
    under_way = rounds[-1] if rounds and rounds[-1].turn is turn else None
    return Report(
        system="chase",
        title=thread.title,
        language=thread.language,
        posts=tuple(posts.values()),
        findings=(*schedule.findings, *settle(posts.values())),
        awaited=_awaited(under_way, schedule, now) if under_way else (),
        turn=turn.number if turn else None,
        other_game=schedule.other_game,
    )


def _awaited(played: Round, schedule: Schedule, now: datetime | None) -> tuple[Awaited, ...]:
    if len(schedule.seats) == 1 and schedule.seats[0].role != "gm":
        return ()
    # One who has posted, and still owes a choice or a roll, is awaited only since that post.
    posted = {seat.character: seat.time for seat in played.turn.seats if seat.time}
    since = (
        (name, posted.get(name, played.turn.opened))
        for name in played.awaited
        if not dice_checks.leaves(played.moves[name])
    )
    return tuple(one for name, time in since for one in waiting_for([name], time, schedule.seats, now))


def _check_round(played: Round, posts: dict[Seat, CheckedPost]) -> None:
    for seat in played.turn.seats:
        posts[seat].fight, posts[seat].turn = played.turn.fight, played.number
    for seat, reason in played.ignored:
        if seat.role == "player" and reason == "unlisted":
            posts[seat].findings.append(warning("runner-unlisted"))
        elif seat.role == "player":
            posts[seat].findings.append(note("character-out", variant=reason))
    listed = any(move.listed for move in played.moves.values())
    for move in played.moves.values():
        for seat in move.seats:
            posts[seat].rolls = tuple(line.used for line in move.lines if line.seat is seat)
        for author, orders in move.said:
            if author:
                posts[author].orders = tuple(_order_lines(orders, move, played))
        if move.npc or not move.seats or any(seat.read.failure for seat in move.seats):
            continue
        for seat, finding in (found for one in CHECKS for found in one(move, played)):
            posts[seat].findings.append(finding)
        last = posts[move.seats[-1]]
        if listed and not move.listed and move.character:
            last.findings.append(warning("runner-unlisted", variant="rolled"))
        if last.seat.read.is_draft:
            last.dice = tuple(_dice_for_draft(move))
            if not _known_sides(move):
                last.findings.append(note("die-assumed", sides=_SAMPLE_SIDES))


def _order_lines(orders: Orders, move: Move, played: Round) -> Iterator[OrderLine]:
    if orders.surge:
        yield OrderLine(orders.surge.kind)
    for attack in orders.attacks:
        yield OrderLine("melee" if attack.melee else "shot", target_of(attack, move.character, played), attack.fallback)
    if orders.card:
        wish = orders.card.wish
        yield OrderLine(wish) if isinstance(wish, str) else OrderLine("card", str(wish))
    if orders.benny:
        yield OrderLine("benny-if" if orders.benny.conditional else "benny")


def _known_sides(move: Move) -> int | None:
    typed = [pair.trait.roll for pair in move.pairs if pair.trait and pair.subject in ("maneuver", "aid")]
    usable = [roll.sides for roll in typed if is_right_die(roll, trait_sides(move.sheet))]
    return move.sheet.die.sides if move.sheet.die else next(iter(usable), None)


def _dice_for_draft(move: Move) -> Iterator[DiceLine]:
    """The rolls that are due, and then those that the draft adds of its own."""
    trait, wild = f"1d{_known_sides(move) or _SAMPLE_SIDES}E", f"1d{WILD_SIDES}E"
    due = [("aid", "other-wild")] if move.sheet.rides_with else [("maneuver", "wild")]
    due += [("reroll", "reroll-wild")] * max(len(move.rerolls), move.benny is not None and not move.sheet.rides_with)
    for own, with_it in due:
        yield DiceLine(trait, own)
        if move.sheet.has_wild_die:
            yield DiceLine(wild, with_it)
    for line in move.lines:
        if line.purpose in ("attack", "damage", "complication", "action", "other-wild") and not line.roll.compound:
            bonus = f"{line.roll.bonus:+}" if line.roll.bonus else ""
            yield DiceLine(f"{line.roll.die}E{bonus}", line.purpose, line.label * (line.purpose == "action"))
