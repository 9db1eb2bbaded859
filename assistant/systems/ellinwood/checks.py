"""The checks of a combat move. Each yields findings, with the post that each belongs to."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from assistant.campaign.fight import MANDATORY, House
from assistant.findings import Finding, error, note, warning
from assistant.lexicon import lexicon
from assistant.parsing.asides import is_aside
from assistant.parsing.attribution import is_said_to_the_character, replies, speakers_of
from assistant.parsing.deeds import is_at_nobody, is_attack, is_waiting, quits_deed, repetition
from assistant.parsing.labels import read_label
from assistant.parsing.paragraph import Certainty
from assistant.parsing.plans import ACTION
from assistant.parsing.speech import Remark
from assistant.systems.ellinwood.attachments import attach, is_one_too_many, rerolls
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.ellinwood.lanes import Lanes
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.partners import says_at_once
from assistant.systems.ellinwood.restating import completes
from assistant.systems.ellinwood.steps import Step
from assistant.systems.findings import counted_words
from assistant.systems.seats import Seat
from assistant.text import Span, words

Found = Iterator[tuple[Seat, Finding]]


class Case(NamedTuple):
    move: Move
    lanes: Lanes
    house: House
    # The purposes for which the GM has given a roll, and whether the GM has given the plan.
    supplied: frozenset[str]
    planned_by_gm: bool
    # Who first said each longer remark in the thread: a paste doesn't show that a line is quoted.
    first_said: Mapping[str, str]
    # Everyone in this turn, and the NPCs.
    cast: frozenset[str] = frozenset()


def _spans(*steps: Step) -> tuple[Span, ...]:
    return tuple(step.span for step in steps if step.span)


def missing_rolls(case: Case) -> Found:
    """C2 to C4. Where a roll may be there unseen or unlabelled, we ask instead of accusing."""
    move, seat = case.move, case.move.main_seat
    reads = [posted.seat.read for posted in move.posts]
    have = {used.purpose for used in move.rolls} | case.supplied
    missing = [purpose for purpose in move.due if purpose not in have]
    if not missing or seat.read.is_draft or any(read.layout.fold for read in reads):
        return
    unseen = sum(len(read.layout.unread) for read in reads) + sum(used.purpose is None for used in move.rolls)
    if any(read.post.partial for read in reads):
        yield seat, warning("rolls-unseen", purposes=tuple(missing))
    elif unseen >= len(missing) or _legend_may_have(missing, move):
        yield seat, warning("roll-unlabelled", variant="maybe", purposes=tuple(missing))
    else:
        yield from ((seat, error(f"{purpose}-missing")) for purpose in missing)


def _legend_may_have(missing: list[str], move: Move) -> bool:
    """There are enough rolls with no label of their own, and the player's notes name each that seems missing."""
    if sum(not used.roll.label for used in move.rolls) < len(move.due):
        return False
    reads = [posted.seat.read for posted in move.posts]
    notes = words(" ".join(read.text_of(part) for read in reads for part in read.layout.parts[2:]))
    named = {read_label(word).purpose for word in notes if len(word) > 2}
    return set(missing) <= named or (not named & set(MANDATORY) and "mandatory" in lexicon("label").kinds_in(notes))


def wrong_dice(case: Case) -> Found:
    """C4, C8, T3."""
    for posted in case.move.posts:
        for roll, number, purpose, _, secret in posted.rolls:
            due = "1d10" if purpose == "mastery" else "1d100" if purpose in TESTED else None
            if due and roll.die != due and not (purpose in TESTED and case.move.first_roll(purpose or "")):
                yield (
                    posted.seat,
                    error("wrong-die", roll.span, secret=secret, number=number, purpose=purpose, die=roll.die, due=due),
                )
            elif roll.compound and purpose is not None:
                yield posted.seat, warning("roll-bonus", roll.span, variant="dice", secret=secret, number=number)
            elif roll.bonus:
                variant = "draft" if roll.value is None else ""
                yield (
                    posted.seat,
                    warning(
                        "roll-bonus",
                        roll.span,
                        variant=variant,
                        secret=secret,
                        number=number,
                        bonus=roll.bonus,
                        value=roll.value,
                    ),
                )


def duplicate_rolls(case: Case) -> Found:
    """C4: the first stands. A d100 that mends a wrong die is no second roll."""
    seen: set[str] = set()
    if late := case.move.late:
        yield late, warning("post-late")
    posts = case.move.posts
    for posted in (case.move.fresh_posts if len(posts) > 1 else posts)[bool(late) :]:
        for used in posted.rolls:
            if used.purpose in seen:
                yield (
                    posted.seat,
                    error(
                        "roll-duplicate", used.roll.span, secret=used.secret, number=used.number, purpose=used.purpose
                    ),
                )
            elif used.purpose in TESTED and used.roll.die == "1d100":
                seen.add(used.purpose)


def repeated_action_rolls(case: Case) -> Found:
    """C8: a spare roll may be meant for an item that isn't written down, so this accuses nobody."""
    for seat, used, first in rerolls(case.move):
        facts = {"number": used.number, "first": first.number}
        yield seat, Finding("roll-duplicate", "warning", (used.roll.span,), facts, "action", used.secret)


def action_rolls(case: Case) -> Found:
    """C8."""
    move = case.move
    if not any(step.tested for step in move.every_step) or move.main_seat.read.is_draft:
        return
    reads = [posted.seat.read for posted in move.posts]
    if any(read.layout.fold or read.post.partial for read in reads):
        return
    begun = {entry.step for entry in case.lanes.entries if entry.start < case.house.turn_points}
    wrong_d10 = any(used.purpose == "mastery" and used.roll.die != "1d10" for used in move.rolls)
    attached = attach(move)
    for step, (roll, mastery, doubts) in attached.items():
        if not step.tested or step.restates or not step.seat:
            continue
        facts = {"number": step.number, "track": step.track}
        if roll and roll.roll.die != "1d100":
            yield (
                step.seat,
                error(
                    "wrong-die",
                    roll.roll.span,
                    secret=step.secret,
                    number=roll.number,
                    purpose="action",
                    die=roll.roll.die,
                    due="1d100",
                ),
            )
        elif (
            roll and move.level(step) == "master" and not (mastery or wrong_d10 or any(r.mastery for r in step.rulings))
        ):
            # Where the skill may not apply, the GM is asked and nobody is accused.
            if not step.doubtful_skill:
                yield step.seat, Finding("mastery-missing", "error", _spans(step), facts)
        elif mastery and mastery.purpose != "mastery":
            guessed = {"number": mastery.number, "purpose": "mastery"}
            yield step.seat, Finding("roll-unlabelled", "warning", (mastery.roll.span,), guessed, "near", step.secret)
        elif not roll and (not doubts or is_one_too_many(step, attached)) and step in begun and _owes_roll(step):
            yield step.seat, Finding("action-roll-missing", "warning", _spans(step), facts)


def _owes_roll(step: Step) -> bool:
    """Whether a shot in the air needs a test is the GM's to say."""
    return not any(ruling.value for ruling in step.rulings) and not is_at_nobody(step.text)


def plan_present(case: Case) -> Found:
    """C5."""
    move, seat = case.move, case.move.main_seat
    if case.planned_by_gm:
        return
    if move.steps:
        for one, span in move.unread_changes() if len(move.posts) > 1 else ():
            yield one, warning("plan-unseen", span, variant="later")
        for one, span in move.left_out():
            if not case.lanes.goes_on_as(one.read.excerpt(span)):
                yield one, warning("plan-unseen", span, variant="beside")
        return
    busy = case.lanes.free_from(ACTION)
    if busy >= case.house.turn_points:
        return  # What was carried over fills the turn.
    told = words(seat.read.markup.plain) if busy else []
    if "carry_on" in lexicon("plan").kinds_in(told) or any(map(completes, told)):
        # «Продолжаю перевязку» or «довязываю» is a plan, if a short one.
        facts = {"points": busy, "advised": case.house.advised_points, "turn_points": case.house.turn_points}
        yield seat, Finding("plan-short", "warning", (), facts, "idle")
        return
    for posted in move.posts:
        read = posted.seat.read
        if read.layout.closed_spoiler:
            yield posted.seat, warning("plan-unseen", read.markup.given(read.layout.closed_spoiler), variant="spoiler")
            return
        if unread := read.stands_for_plan:
            yield posted.seat, warning("plan-unseen", unread, variant="unread")
            return
    yield seat, warning("plan-unseen") if seat.read.post.partial else error("plan-missing")


def plan_length(case: Case) -> Found:
    """C6: planning five points or more is advised."""
    steps = case.move.steps
    if not steps or case.move.replans or case.lanes.holds or any(step.cost is None or step.rulings for step in steps):
        return
    if case.lanes.cut_short:
        return
    length = max({entry.step.track: entry.end for entry in case.lanes.entries}.values(), default=0)
    if length >= case.house.advised_points:
        return
    # A longer wait would have to be finished in the next turn.
    waits = length >= case.house.turn_points and all(is_waiting(one.text) or one.lasts_until for one in steps)
    if steps[0].seat and not waits:
        own = [step for step in steps if step.seat is steps[0].seat]
        variant = "" if length >= case.house.turn_points else "idle"
        facts = {"points": length, "advised": case.house.advised_points, "turn_points": case.house.turn_points}
        yield steps[0].seat, Finding("plan-short", "warning", _spans(*own), facts, variant)


def plan_costs(case: Case) -> Found:
    """C7."""
    for step in case.move.every_step:
        if step.restates or not step.seat or (step.cost is step.claimed is not None and not step.doubts):
            continue
        facts = {"number": step.number, "track": step.track, "cost": step.cost, "claimed": step.claimed}
        if step.doubts:
            yield step.seat, Finding("action-unclear", "warning", _spans(step), facts)
        elif step.cost is None:
            if not step.has_cancellation and not quits_deed(step.text):
                yield step.seat, Finding("cost-unknown", "warning", _spans(step), facts)
        elif step.is_repriced:
            action = step.action.name if step.action and not step.is_ruled_on("cost", "action") else ""
            yield (
                step.seat,
                Finding("cost-differs", "warning", _spans(step), facts | {"action": action}, "named" if action else ""),
            )


def repeated_attacks(case: Case) -> Found:
    """C8: each attack has its own moment and its own roll."""
    for step in case.move.steps:
        if step.seat and repetition(step.text)[0] > 1 and is_attack(step.text):
            facts = {"number": step.number, "track": step.track}
            yield step.seat, Finding("action-unclear", "warning", _spans(step), facts, "repeated")


def plan_timing(case: Case) -> Found:
    """C5, C6: what laying the plan out has found."""
    for step, finding in case.lanes.findings:
        # Each tells of the time that another item takes.
        secret = any(entry.step.secret for entry in case.lanes.entries)
        if step.seat and step.seat in (posted.seat for posted in case.move.posts):
            yield step.seat, Finding(finding.code, finding.severity, _spans(step), finding.facts, secret=secret)
    for step in case.move.steps:
        if step.seat and step.number > 1 and not step.partner and says_at_once(step.text):
            variant = "parallel-secret" if step.secret else "parallel"
            yield (
                step.seat,
                warning("plan-overlap", *_spans(step), variant=variant, number=step.number, track=step.track),
            )
    if case.move.second_plan:
        yield case.move.second_plan, note("plan-repeated", variant="replan" if case.move.replans else "")


def remark_key(remark: Remark) -> str:
    return " ".join(words(remark.text))


def speech_length(case: Case) -> Found:
    """C9, C10: a turn's posts share the limit. Only words that are surely spoken can accuse."""
    limit = case.house.word_limit
    sure = possible = 0
    said: set[str] = set()
    whispered = False
    # The passages in doubt that the GM hasn't been shown, in the last post that has any.
    unshown: tuple[Seat, list[Span]] | None = None
    for posted in case.move.posts:
        if case.move.late and posted is case.move.posts[1]:
            sure = possible = 0
            unshown = None
        seat, earlier = posted.seat, sure
        # A post sent again to mend the first doesn't say its words twice.
        remarks = (
            [remark for remark in seat.speech.remarks if remark_key(remark) not in said]
            if said
            else list(seat.speech.remarks)
        )
        said.update(map(remark_key, remarks) if len(case.move.posts) > 1 else ())
        # Whose the words are matters only where they may come to too many.
        may_exceed = len(case.move.posts) > 1 or sum(remark.words for remark in remarks) > limit
        doubtful = _doubtful(remarks, seat, case) if may_exceed else []
        doubtful = remarks if len(case.move.posts) > 1 and is_aside(seat.read) else doubtful
        whispered = whispered or any(seat.read.is_secret(remark.span) for remark in remarks)
        if any(fix.speech_words is not None for fix in seat.corrections):
            own = counted_words(seat)
            own_sure, doubtful = own, []
        else:
            own = sum(remark.words for remark in remarks)
            own_sure = own - sum(remark.words for remark in doubtful)
        if seat is case.move.second_plan and not case.move.replans:
            # It may replace the first post as well as add to it.
            sure = earlier = 0
        sure, possible = sure + own_sure, possible + own
        unshown = (seat, [remark.span for remark in doubtful]) if doubtful else unshown
        counted = [remark.span for remark in remarks if remark.counted]
        shown = max(sure, earlier + sum(remark.words for remark in remarks if remark.counted) if doubtful else sure)
        if sure > limit and own_sure:
            variant = "shared" if earlier else ""
            yield (
                seat,
                error(
                    "speech-too-long",
                    *counted,
                    variant=variant,
                    secret=whispered,
                    words=shown,
                    limit=limit,
                    excess=shown - limit,
                ),
            )
        elif possible > limit and own and (unshown or possible - own <= limit):
            where, spans = unshown or (seat, counted)
            yield where, warning("speech-uncertain", *spans, secret=whispered, sure=sure, words=possible, limit=limit)
            unshown = None


def _doubtful(remarks: list[Remark], seat: Seat, case: Case) -> list[Remark]:
    answers = set(replies(seat.read.markup, (one.span for one in remarks), case.move.character))
    return [
        one
        for one in remarks
        if one.certainty < Certainty.SURE or one.span in answers or _may_be_anothers(one, seat, case)
    ]


def _may_be_anothers(remark: Remark, seat: Seat, case: Case) -> bool:
    """Another character has said it before, or the author's words give it to one by name."""
    own = case.move.character
    if case.first_said and case.first_said.get(remark_key(remark), own) != own:
        return True
    if is_said_to_the_character(seat.read.markup, remark.span, own):
        return True
    others = {word for name in case.cast if name != own for word in words(name)}
    return bool(others) and bool(speakers_of(seat.read.markup, remark.span) & others - set(words(own)))


def reported_speech(case: Case) -> Found:
    """C9: speech should be direct."""
    for posted in case.move.posts:
        if spans := posted.seat.read.speech.reported:
            yield posted.seat, warning("speech-reported", *spans)


def edits(case: Case) -> Found:
    """An edit can change the plan after the dice are known, and add rolls with no mark."""
    for posted in case.move.posts:
        if edited := posted.seat.read.post.edited:
            yield posted.seat, warning("post-edited", time=edited)


CHECKS: tuple[Callable[[Case], Found], ...] = (
    speech_length,
    missing_rolls,
    wrong_dice,
    duplicate_rolls,
    repeated_action_rolls,
    action_rolls,
    plan_present,
    plan_length,
    plan_costs,
    repeated_attacks,
    plan_timing,
    reported_speech,
    edits,
)
