"""Gives each of a Мастер's rolled items its d10 (T4, C8)."""

from assistant.parsing.labels import place_in
from assistant.parsing.matching import likeness
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.systems.report import UsedRoll
from assistant.text import fold


def masteries(move: Move, steps: list[Step], found: dict[Step, UsedRoll]) -> dict[Step, UsedRoll]:
    """A replan's d100 goes with the d10 of its own post, where that has one."""
    own: dict[Step, UsedRoll] = {}
    for posted in move.posts[1:] if move.replans else ():
        rolled = [step for step in steps if any(found[step] is used for used in posted.rolls)]
        own |= _share_d10s(list(posted.rolls), rolled, found)
    rest = [used for used in move.rolls if not any(used is one for one in (*own.values(), *move.ceded_rolls))]
    return _share_d10s(rest, [step for step in steps if step not in own], found) | own


def _share_d10s(rolls: list[UsedRoll], steps: list[Step], found: dict[Step, UsedRoll]) -> dict[Step, UsedRoll]:
    """By their labels; else a d10 right after an item's roll is its own, if all alternate so; else in order."""
    thrown = [at for at, used in enumerate(rolls) if used.roll.die == "1d10" and used not in found.values()]
    # Where none says that it is the Мастер's, one with another label is taken, and the player is told.
    d10s = [at for at in thrown if rolls[at].purpose == "mastery"] or [at for at in thrown if not _is_damage(rolls[at])]
    places = {step: next(at for at, used in enumerate(rolls) if used is found[step]) for step in steps}
    in_order = sorted(steps, key=places.__getitem__)
    named = {step: rolls[at] for at in d10s if (step := _named_item(rolls[at], in_order))}
    if len(named) == len(d10s):
        return named
    if len(steps) == 1 and named:
        return {steps[0]: max((rolls[at] for at in d10s), key=lambda used: likeness(used.label, steps[0].text))}
    if all(at - 1 in places.values() for at in d10s):
        return {step: rolls[places[step] + 1] for step in steps if places[step] + 1 in d10s}
    return {step: rolls[at] for step, at in zip(in_order, d10s, strict=False)}


def _is_damage(used: UsedRoll) -> bool:
    return fold(used.label).startswith(("урон", "ран", "damage", "wound"))


def _named_item(used: UsedRoll, steps: list[Step]) -> Step | None:
    """«Мастер, выстрел в Рыжего», «мастер ко второму»."""
    scores = [likeness(used.label, step.text) for step in steps]
    best = max(scores, default=0)
    if best and scores.count(best) == 1:
        return steps[scores.index(best)]
    place = place_in(used.label)
    return steps[place - 1] if 0 < place <= len(steps) else None
