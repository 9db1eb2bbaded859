"""The checks of a combat move's plan."""

from assistant.findings import Finding, error, note, warning
from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack, is_waiting, quits_deed, repetition
from assistant.parsing.plans import ACTION
from assistant.patterns import rare
from assistant.systems.ellinwood.awaiting import begun_too_soon
from assistant.systems.ellinwood.case import Case, Found, spans_of
from assistant.systems.ellinwood.partners import says_at_once
from assistant.systems.ellinwood.restating import completes
from assistant.systems.ellinwood.steps import Step
from assistant.text import words

_SENTENCE_END = rare(r"[.!?…\n]")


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
        yield steps[0].seat, Finding("plan-short", "warning", spans_of(*own), facts, variant)


def plan_costs(case: Case) -> Found:
    """C7."""
    for step in case.move.every_step:
        if step.restates or not step.seat or (step.cost is step.claimed is not None and not step.doubts):
            continue
        facts = {"number": step.number, "track": step.track, "cost": step.cost, "claimed": step.claimed}
        if step.doubts:
            yield step.seat, Finding("action-unclear", "warning", spans_of(step), facts)
        elif step.cost is None:
            if not step.has_cancellation and not quits_deed(step.text):
                yield step.seat, Finding("cost-unknown", "warning", spans_of(step), facts)
        elif step.is_repriced:
            action = step.action.name if step.action and not step.is_ruled_on("cost", "action") else ""
            yield (
                step.seat,
                Finding(
                    "cost-differs", "warning", spans_of(step), facts | {"action": action}, "named" if action else ""
                ),
            )


def repeated_attacks(case: Case) -> Found:
    """C8: each attack has its own moment and its own roll."""
    for step in case.move.steps:
        if step.seat and repetition(step.text)[0] > 1 and is_attack(step.text):
            facts = {"number": step.number, "track": step.track}
            yield step.seat, Finding("action-unclear", "warning", spans_of(step), facts, "repeated")


def conditional_items(case: Case) -> Found:
    """A draft's timeline shows every item as done, so its author is told which of them hang on the GM's word."""
    for step in case.move.steps:
        if step.seat and step.seat.read.is_draft and "если" in words(step.text):
            facts = {"number": step.number, "track": step.track}
            yield step.seat, Finding("action-unclear", "note", spans_of(step), facts, "conditional")


def _tells_of_finishing(case: Case, first: Step) -> bool:
    """«Заканчиваю выстрел. Спрыгиваю (1)…»: the rest is in the words before the plan."""
    markup = first.seat.read.markup if first.seat else None
    before = markup.plain[: markup.in_plain(first.span).start] if markup and first.span else ""
    return any(case.lanes.goes_on_as(one.strip()) for one in _SENTENCE_END.split(before)[-4:] if one.strip())


def plan_timing(case: Case) -> Found:
    """C5, C6: what laying the plan out has found."""
    for step, finding in case.lanes.findings:
        if finding.code == "carry-ignored" and not finding.variant and _tells_of_finishing(case, step):
            continue
        # Each tells of the time that another item takes.
        secret = any(entry.step.secret for entry in case.lanes.entries)
        if step.seat and step.seat in (posted.seat for posted in case.move.posts):
            yield step.seat, Finding(finding.code, finding.severity, spans_of(step), finding.facts, secret=secret)
    for step in case.move.steps:
        if step.seat and step.number > 1 and not step.partner and says_at_once(step.text):
            variant = "parallel-secret" if step.secret else "parallel"
            yield (
                step.seat,
                warning("plan-overlap", *spans_of(step), variant=variant, number=step.number, track=step.track),
            )
    for _, entry, moment in begun_too_soon(case.lanes.entries):
        step = entry.step
        if step.seat and step in case.move.steps and not any(one.step.secret for one in case.lanes.entries):
            facts = {"number": step.number, "track": step.track, "start": entry.start, "at": moment}
            yield step.seat, Finding("plan-overlap", "warning", spans_of(step), facts, "afterwards")
    if case.move.second_plan:
        yield case.move.second_plan, note("plan-repeated", variant="replan" if case.move.replans else "")
