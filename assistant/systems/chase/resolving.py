"""Resolves one round into a frozen value that holds all that a post, a sheet or a picture needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.campaign.model import Campaign, Narration
from assistant.parsing.cards import Card
from assistant.systems.chase.attacks import target_of
from assistant.systems.chase.checking import report_on
from assistant.systems.chase.dice import Test
from assistant.systems.chase.fairness import seed_state
from assistant.systems.chase.last_rolls import with_last_rolls
from assistant.systems.chase.late_changes import Recount, counted_late, recounts
from assistant.systems.chase.model import Attack, Complication, Ending, Round, Runner
from assistant.systems.chase.questions import about_fighters, questions_about
from assistant.systems.chase.rounds import play, rules_of
from assistant.systems.chase.schedule import schedule_of
from assistant.systems.chase.tokens import Surge, lead, opponents
from assistant.systems.findings import in_order
from assistant.systems.report import Audience, Question, Report, audience_of
from assistant.thread import Thread

# An attack: who makes it, at whom, whether in melee, and for whose eyes.
Aim = tuple[str, str | None, bool, Audience]


class Refusal(NamedTuple):
    """An order that came to nothing: `outrolled`, `tied`, `matched` (either), `failed`, `variant` or `card`."""

    cause: str
    audience: Audience


class Standing(NamedTuple):
    """One runner after the round. `before` and `tokens` are the counts at its start and at its end."""

    name: str
    # None in a race. `role` is `quarry`, `pursuer` or `racer`.
    side: str | None
    role: str
    npc: bool
    passengers: tuple[str, ...]
    before: int
    tokens: int
    # Over the foremost opponent; None with none left.
    lead: int | None
    # `escaped` or `out`. `gone` says that it happened before this round's rolls, so the rest is empty.
    fate: str | None
    gone: bool = False
    test: Test | None = None
    earned: int = 0
    # None until the cards are dealt.
    hand: tuple[Card, ...] | None = None
    by_hand: bool = False
    kept: Card | None = None
    surge: Surge | None = None
    # Under the variant from the comments: the tokens that the roll itself gave or took.
    step: int | None = None
    complication: Complication | None = None
    bennies: int = 0
    refusals: tuple[Refusal, ...] = ()
    # The round waits for an ace or a die that would change `test`.
    unfinished: bool = False


@dataclass(frozen=True)
class ChaseResolution:
    """Everything about one round, secrets too. `runners` and `attacks` are in acting order."""

    report: Report
    campaign: Campaign
    fight: int
    turn: int
    # The round limit, if there is one.
    rounds: int | None
    variant: str
    escape_lead: int
    runners: tuple[Standing, ...]
    attacks: tuple[Attack, ...]
    # Earlier rounds' complications: those rolled for in this one, and those still awaited.
    settled: tuple[Complication, ...]
    owed: tuple[Complication, ...]
    # Cards are dealt and tokens move only once every roll is in. A round that isn't `complete` stays open.
    rolls_in: bool
    complete: bool
    # Who should post next: in this round while it is open, else in the following one.
    awaited: tuple[str, ...]
    reshuffled: bool
    ending: Ending | None
    # Given while the thread has yet to show it.
    fingerprint: str | None
    narration: tuple[Narration, ...]
    questions: tuple[Question, ...]
    # What has changed in the round before since its results were posted.
    counted_late: tuple[str, ...] = ()
    recounts: tuple[Recount, ...] = ()
    # The words of each attack on a mount: «в коня».
    at_mounts: Mapping[Aim, str] = field(default_factory=dict, hash=False)

    @property
    def last(self) -> bool:
        return self.ending is not None

    @property
    def has_errors(self) -> bool:
        return any(post.has_errors for post in self.report.posts if (post.fight, post.turn) == (self.fight, self.turn))

    @property
    def in_danger(self) -> tuple[str, ...]:
        """Those whom a roll still to come may put out, whatever the ending says."""
        if not self.ending or self.ending.cause == "escape":
            return ()
        met = (*self.owed, *(runner.complication for runner in self.runners if runner.complication))
        waiting = {one.character for one in met if one.awaited and one.kind == "disaster"}
        return tuple(name for name in self.ending.names if name in waiting)


def resolve(thread: Thread, campaign: Campaign, number: int | None, fight: int | None) -> ChaseResolution:
    rules = rules_of(campaign)
    schedule = schedule_of(thread, campaign, "auto")
    turn = schedule.choose(
        number, fight, also=lambda turn: turn.number in rules.turns or any(s.read.rolls for s in turn.seats)
    )
    every = list(play(schedule, campaign))
    rounds = [one for one in every if one.turn.fight == turn.fight and one.number <= turn.number]
    played = rounds[-1]
    fingerprint, about_seed = seed_state(schedule.seats, rounds, campaign)
    absent = about_fighters(played, schedule.other_game, campaign) if len(rounds) == 1 else ()
    questions = (
        *about_seed,
        *absent,
        *with_last_rolls(questions_about(rounds, campaign), played, schedule.seats, rules),
    )
    return ChaseResolution(
        report=report_on(thread, campaign, schedule, every, None),
        campaign=campaign,
        fight=turn.fight,
        turn=turn.number,
        rounds=rules.rounds,
        variant=rules.variant,
        escape_lead=rules.house.escape_lead,
        runners=tuple(_standings(played)),
        attacks=tuple(played.attacks),
        settled=tuple(played.settled),
        owed=tuple(played.owed),
        rolls_in=played.rolls_in,
        complete=played.complete,
        awaited=_to_post_next(played, campaign) if played.complete else tuple(played.awaited),
        reshuffled=played.reshuffled,
        ending=played.ending,
        fingerprint=fingerprint,
        narration=campaign.narration.get(turn.number, ()) if turn.fight == schedule.ruled_fight else (),
        questions=in_order(questions, campaign.checked.get(played.number, ())),
        counted_late=counted_late(rounds[-2], played) if rounds[1:] else (),
        at_mounts=dict(_at_mounts(played)),
        recounts=recounts(rounds[-2], played) if rounds[1:] else (),
    )


def _at_mounts(played: Round) -> Iterator[tuple[Aim, str]]:
    """Of two shots, at a rider and at his horse, the post tells neither apart."""
    for name, move in played.moves.items():
        aims = [
            (name, target_of(one.order, name, played), one.order.melee, audience_of(one.secret, name, move.npc))
            for one in move.attacks
        ]
        for aim, given in zip(aims, move.attacks, strict=True):
            if given.at_mount and aims.count(aim) == 1:
                yield aim, given.at_mount


def _to_post_next(played: Round, campaign: Campaign) -> tuple[str, ...]:
    following = played.number + 1
    staying = [
        name
        for name, move in played.moves.items()
        if not move.npc and (own := played.vehicle_of(name)) and not own.fate
    ]
    joining = [name for name, member in campaign.cast.items() if member.joined == following and not member.npc]
    leaving = {name for name, member in campaign.cast.items() if member.left == following}
    return () if played.ending else tuple(name for name in (*staying, *joining) if name and name not in leaving)


def _standings(played: Round) -> Iterator[Standing]:
    tokens = {name: runner.tokens for name, runner in played.runners.items()}
    unfinished = played.unfinished
    for runner in played.acting_order:
        yield _placed(runner, lead(runner.name, tokens, played.sides))._replace(
            test=runner.test,
            earned=runner.earned,
            hand=runner.hand,
            by_hand=runner.by_hand,
            kept=runner.kept,
            surge=runner.surge,
            step=runner.step,
            complication=runner.complication,
            bennies=runner.bennies,
            refusals=tuple(_refusals(runner, played)),
            unfinished=runner.name in unfinished,
        )
    for runner in played.gone.values():
        yield _placed(runner, None)._replace(before=runner.tokens, gone=True)


def _placed(runner: Runner, ahead: int | None) -> Standing:
    sheet, riders = runner.move.sheet, runner.riders
    return Standing(
        runner.name, sheet.side, sheet.role, runner.move.npc, riders, runner.before, runner.tokens, ahead, runner.fate
    )


def _refusals(runner: Runner, played: Round) -> Iterator[Refusal]:
    move, own = runner.move, runner.result
    rivals = [played.runners[name].result for name in opponents(runner.name, played.sides)]
    best = max((result.total for result in rivals if result), default=None)
    if move.surge and move.surge.order.kind != "hold" and played.rolls_in and own and rivals and not runner.surge:
        if not played.surges_chosen:
            cause = "variant" if move.surge.order.kind == "close" else ""
        else:
            cause = "failed" if best is None or own.total > best else "tied" if own.total == best else "outrolled"
        if cause in ("tied", "outrolled") and any(one.test and one.test.hidden for one in played.runners.values()):
            cause = "matched"  # A tie would give a hidden total away.
        if cause:
            yield Refusal(cause, audience_of(move.surge.secret, move.character, move.npc))
    # Only a player who named a card is told that it didn't come.
    if move.card and move.card.seat and runner.lacks_named_card:
        yield Refusal("card", audience_of(move.card.secret, move.character, move.npc))
