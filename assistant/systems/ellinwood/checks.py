"""The checks of a combat move. Each yields findings, with the post that each belongs to."""

from collections.abc import Callable

from assistant.findings import warning
from assistant.systems.ellinwood import plan_checks, roll_checks, speech_checks
from assistant.systems.ellinwood.case import Case, Found


def edits(case: Case) -> Found:
    """An edit can change the plan after the dice are known, and add rolls with no mark."""
    for posted in case.move.posts:
        if edited := posted.seat.read.post.edited:
            yield posted.seat, warning("post-edited", time=edited)


CHECKS: tuple[Callable[[Case], Found], ...] = (
    speech_checks.speech_length,
    roll_checks.missing_rolls,
    roll_checks.wrong_dice,
    roll_checks.duplicate_rolls,
    roll_checks.repeated_action_rolls,
    roll_checks.action_rolls,
    plan_checks.plan_present,
    plan_checks.plan_length,
    plan_checks.plan_costs,
    plan_checks.repeated_attacks,
    plan_checks.conditional_items,
    plan_checks.plan_timing,
    speech_checks.reported_speech,
    edits,
)
