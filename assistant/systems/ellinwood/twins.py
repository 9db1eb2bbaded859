"""Tells which item a ruling means, where two have the same words: in one plan, or in a plan and its replan (C10)."""

from dataclasses import replace
from fractions import Fraction

from assistant.campaign.fight import ItemRuling
from assistant.systems.ellinwood.lanes import ZERO, Entry, Layout
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step, find_step
from assistant.systems.ellinwood.testing import Tester
from assistant.text import fold


def twins_named(ruling: ItemRuling, move: Move | None) -> tuple[Step, Step] | None:
    """The item of the first plan and that of the first replan."""
    if not move or not move.replans or isinstance(ruling.item, int):
        return None
    first, second = (find_step(plan, ruling.item, ruling.track) for plan in (move.steps, move.replans[0]))
    return (first, second) if first and second else None


def begins_before(moment: Fraction, step: Step, move: Move, carried: list[Entry], lost: Fraction) -> bool:
    """Laying a plan out marks its items, so this is tried on copies."""
    copies = {one: replace(one) for one in move.steps}
    for copy in copies.values():
        copy.partner = copy.partner and copies.get(copy.partner, copy.partner)
    layout = Layout(replace(move, steps=list(copies.values())), {id(one) for s in move.steps for one in s.rulings})
    layout.carry(carried)
    layout.plan(layout.move.steps, ZERO, lost)
    starts = [entry.start for entry in layout.lanes.entries if entry.step is copies[step]]
    starts += [hold.at for hold in layout.lanes.holds if hold.step.track == step.track]
    return copies[step].restates or any(start < moment for start in starts)


def tell_twin_left_out(tester: Tester, move: Move | None, ruling: ItemRuling, step: Step) -> None:
    """Words name only the first item that has them, though a price is most likely meant for each."""
    if not move or ruling.cost is None:
        return
    plan = next((steps for steps in (move.steps, *move.replans) if step in steps), [])
    for twin in (one for one in plan if one is not step and fold(one.text) == fold(step.text)):
        if twin.cost not in (None, ruling.cost) and not twin.is_ruled_on("cost"):
            answer = tester.item_ruling(twin, move, "", cost=ruling.cost)
            facts = {"line": ruling.line, "item": step.text, "number": twin.number, "cost": ruling.cost}
            tester.warn("ruling-first-only", answer, character=step.character, **facts)
