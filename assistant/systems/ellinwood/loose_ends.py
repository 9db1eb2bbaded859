"""Tells the GM of what a turn passed over or read in a way that the post doesn't show."""

import re
from collections.abc import Sequence
from itertools import pairwise

from assistant.campaign.writing import Answer
from assistant.parsing.plans import ACTION, MOVEMENT
from assistant.systems.ellinwood.attachments import attach
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.testing import Tester

_CONDITION = re.compile(r"\b(?:если|if)\b", re.IGNORECASE)


def tell_loose_ends(turns: Sequence[PlayedTurn]) -> None:
    """`turns` end with the one being resolved."""
    played = turns[-1]
    for move in played.moves.values():
        _unused_rolls(played.tester, move)
        _overruled_costs(played.tester, move)
        _hidden_plan(played.tester, move)
        _two_plans(played.tester, move)
        _unread_changes(played.tester, move)
    for entry in played.entries():
        if ZERO <= entry.start < played.points and not entry.step.rulings:
            _condition(played.tester, entry)
    _late_edits([one for one in turns if one.turn.fight == played.turn.fight])


def _unused_rolls(tester: Tester, move: Move) -> None:
    claimed = [used for one in attach(move).values() for used in (one.roll, one.mastery, *one.doubts)]
    for used in move.rolls:
        resists = used in tester.resisted
        if used.purpose in ("action", "mastery") and not resists and not any(used is one for one in claimed):
            facts = {"number": used.number, "label": used.label, "value": used.roll.value}
            tester.ask("roll-unused", None, blocks=False, character=move.character, **facts)


def _overruled_costs(tester: Tester, move: Move) -> None:
    """A player hears of it in the report; a plan that the GM wrote is in no report."""
    for step in move.every_step:
        differs = step.claimed not in (None, step.cost) and not step.restates and not step.rulings
        if differs and (move.npc or not step.seat):
            answer = tester.item_ruling(step, move, "cost", cost=step.claimed)
            facts = {"item": step.text, "claimed": step.claimed, "cost": step.cost}
            tester.ask("cost-overruled", answer, blocks=False, character=move.character, **facts)


def _hidden_plan(tester: Tester, move: Move) -> None:
    for seat, _, steps in move.posts:
        read = seat.read
        spans = [step.span for step in steps if step.secret and step.span]
        if seat.time and any(not read.master.touch(span) and not read.markup.private.touch(span) for span in spans):
            which = {"speaker": read.post.speaker, "time": seat.time.strftime("%d.%m.%Y %H:%M")}
            answer = Answer(("corrections",), {**which, "public_plan": True}, repeats=True)
            tester.ask("plan-hidden", answer, blocks=False, character=move.character)


def _two_plans(tester: Tester, move: Move) -> None:
    """An open list and a secret one of the same kind may be one sequence, or a cover and the truth."""
    hidden = [step for step in move.steps if step.seat and step.span and step.seat.read.master.touch(step.span)]
    if {step.track for step in hidden} & {step.track for step in move.steps if step not in hidden}:
        lines = []
        for track, heading in ((ACTION, "Действия:"), (MOVEMENT, "Перемещения:")):
            steps = [step for step in hidden if step.track == track] or [s for s in move.steps if s.track == track]
            written = [f"- {step.seat.read.excerpt(step.span)}" for step in steps if step.seat and step.span]
            lines += [heading, *written] if written else []
        answer = Answer(("turns", str(tester.turn), "plans"), {move.character: "\n".join(lines)})
        tester.ask("two-plans", answer, blocks=False, character=move.character)


def _unread_changes(tester: Tester, move: Move) -> None:
    for seat, span in () if move.character in tester.rulings.plans else move.unread_changes():
        answer = Answer(("turns", str(tester.turn), "plans"), {move.character: "…"}, blanks=(move.character,))
        tester.ask("change-unread", answer, blocks=False, character=move.character, passage=seat.read.excerpt(span))


def _condition(tester: Tester, entry: Entry) -> None:
    """Whether a condition came true is the GM's to say."""
    if _CONDITION.search(entry.step.text):
        answer = tester.item_ruling(entry.step, entry.move, "cancel_at", cancel_at=entry.start, rest_continues=True)
        tester.ask("item-conditional", answer, blocks=False, character=entry.step.character, item=entry.step.text)


def _late_edits(fight: Sequence[PlayedTurn]) -> None:
    """What carries over from an earlier turn is worked out anew each time."""
    for played, following in pairwise(fight):
        for seat in played.turn.seats if following.turn.opened else ():
            edited = seat.read.post.edited
            if seat.role == "player" and edited and edited > (following.turn.opened or edited):
                facts = {"character": seat.character, "turn": played.turn.number, "time": edited}
                fight[-1].tester.ask("edited-late", None, blocks=False, **facts)
