"""Tells the GM of the words beside a plan that may change it or add to it, and offers the plan with them."""

from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon
from assistant.parsing.asides import conditions_beside, keeps_plan, updates_beside
from assistant.parsing.markup import Spans
from assistant.parsing.matching import likeness
from assistant.parsing.plan_amendments import changes_more
from assistant.parsing.plans import ACTION, Item
from assistant.parsing.unused import (
    afterthoughts,
    deed_after_denial,
    deeds_at_others,
    denies_planned,
    remark_after_move,
    remarks_below,
    spent_points,
)
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.retargeting import offer_new_target, offer_secret_target
from assistant.systems.ellinwood.rewording import as_item, mended, written_out
from assistant.systems.ellinwood.secret_doubts import (
    rewriting,
)
from assistant.systems.ellinwood.steps import new_step
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.gm_words import may_be_open
from assistant.systems.seats import Seat
from assistant.text import Span, words

_AFTERTHOUGHTS = {
    "change": "change-unread",
    "deed": "deed-left-out",
    "condition": "condition-unplayed",
    "remark": "remark-after-move",
}


def tell_unplayed(played: PlayedTurn, move: Move) -> None:
    tester, others = played.tester, sorted({*played.moves, *played.npcs} - {move.character})
    conditions = [(seat, span) for seat, _, steps in move.posts if steps for span in conditions_beside(seat.read)]
    updates = [(seat, span) for seat, _, steps in move.posts if steps for span in updates_beside(seat.read)]
    unread = [] if move.steps else [(seat, span) for seat, _, _ in move.posts if (span := seat.read.stands_for_plan)]
    if any(entry.start < ZERO for entry in played.lanes[move.character].entries):
        unread = [(seat, span) for seat, span in unread if not _only_carries_on(seat.read.excerpt(span))]
    unplayed = {
        "change-unread": move.unread_changes() + updates,
        "deed-left-out": [place for place in move.left_out() + unread if place not in updates],
        "condition-unplayed": conditions,
        "remark-after-move": [],
    }
    for seat, _, steps in move.posts if move.steps and not move.npc else ():
        follows_up = not steps and seat.index > move.main_seat.index and not keeps_plan(seat.read)
        found = list(afterthoughts(seat.read, [step.text for step in move.steps])) if steps or follows_up else []
        found += [("deed", span) for span in deeds_at_others(seat.read, move.character, others)] if steps else []
        found += [("remark", span) for span in [remark_after_move(seat.read)] if span] if follows_up else []
        found += [("remark", span) for span in remarks_below(seat.read, others)] if seat.read.plan else []
        for code, span in found:
            if not any(one is seat and span.overlaps(told) for places in unplayed.values() for one, told in places):
                unplayed[_AFTERTHOUGHTS[code]].append((seat, span))
    for seat, _, _ in () if move.npc else move.posts:
        told = Spans(span for places in unplayed.values() for one, span in places if one is seat)
        is_ruled = any(fix.plan for fix in seat.corrections)
        spent = [span for span in spent_points(seat.read) if not told.touch(span) and not is_ruled]
        unplayed["deed-left-out"] += [(seat, span) for span in spent]
    for code, places in unplayed.items():
        for seat, span in places:
            passage = seat.read.excerpt(span).strip(",. ")
            if code == "deed-left-out" and played.lanes[move.character].goes_on_as(passage):
                continue
            if move.character not in tester.rulings.plans:
                if _offers_target(tester, move, seat, span, passage):
                    continue
                answer = (
                    _with_deed(tester, move, seat, span, passage)
                    if code == "deed-left-out"
                    else _without_denied(tester, move, passage if code != "condition-unplayed" else "")
                )
                tester.warn(code, answer, character=move.character, passage=passage)
            elif code == "deed-left-out" and not any(likeness(passage, step.text) for step in move.every_step):
                # The plan may have been rewritten to answer another question.
                tester.warn("deed-still-out", None, character=move.character, passage=passage)


def _only_carries_on(text: str) -> bool:
    """«продолжаю перевязку»"""
    folded = words(text)
    return len(folded) < 4 and "и" not in folded and "carry_on" in lexicon("plan").kinds_in(folded)


def _offers_target(tester: Tester, move: Move, seat: Seat, span: Span, passage: str) -> bool:
    """Beside a replan, only the first plan's own post surely speaks of that plan."""
    if move.replans and all(step.seat is not seat for step in move.steps):
        return False
    if not seat.hides(span):
        return offer_new_target(tester, move, passage)
    if any(fix.public_plan for fix in seat.corrections) and may_be_open(seat, span):
        offer_new_target(tester, move, passage, "target-changed-openly")
    return offer_secret_target(tester, move, passage)


def _without_denied(tester: Tester, move: Move, passage: str) -> Answer:
    """«Стоп, не стреляю»: the plan to mend is offered without the one item that the passage takes back."""
    denied = [step for step in move.steps if "если" not in words(passage) and denies_planned(passage, [step.text])]
    denied = [] if changes_more(passage) else denied
    if len(denied) == 1 and (instead := deed_after_denial(passage, denied[0].text)):
        return tester.plan_ruling(move.character, written_out(move.steps, {denied[0]: [instead]}))
    kept = [step for step in move.steps if [step] != denied]
    return tester.plan_ruling(move.character, mended(move, kept))


def _with_deed(tester: Tester, move: Move, seat: Seat, span: Span, deed: str) -> Answer:
    """The plan with a passage that stood beside it, before or after the items as it stood."""
    if seat.hides(span):
        return rewriting(tester, move, deed)
    if not (deed := as_item(deed)):
        return rewriting(tester, move)
    added = new_step(move.character, Item(ACTION, 0, deed, span), seat, False, tester.rules)
    leads = all(step.seat is seat and step.span and span < step.span for step in move.steps)
    return tester.plan_ruling(move.character, mended(move, [added, *move.steps] if leads else [*move.steps, added]))
