"""Gives each plan item its roll (C8)."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.deeds import (
    TARGET,
    is_attack,
    repetition,
)
from assistant.parsing.labels import is_vague, place_in, read_label
from assistant.parsing.matching import at_different_targets, likeness
from assistant.patterns import rare
from assistant.systems.ellinwood.label_fits import (
    IT,
    ONTO_SOMEONE,
    best_fits,
    fit_score,
    may_attack,
    throws_something,
)
from assistant.systems.ellinwood.masteries import masteries
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import with_its_target
from assistant.systems.ellinwood.usual_actions import attack_in
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import fold, words

_RETRACTS = rare(r"(?i)(?:(?:хотя|ой|а),? )?(?:нет?[, ]+(?<!не )|стоп|передумал|точнее|вернее)")


class Attached(NamedTuple):
    roll: UsedRoll | None = None
    mastery: UsedRoll | None = None
    # Rolls that might be this item's, where we can't tell.
    doubts: tuple[UsedRoll, ...] = ()


def attach(move: Move) -> dict[Step, Attached]:
    plans = [move.steps, *move.replans]
    found = _kept_past_a_new_target(move)
    doubts: dict[Step, tuple[UsedRoll, ...]] = {}
    for steps in filter(None, plans):
        own = [used for posted in move.posts if posted.seat is steps[0].seat for used in posted.rolls]
        # A replan's dice change nothing in the plan that it follows.
        for rolls in (own, move.rolls) if steps is not move.steps else (_before_replans(move),):
            taken = [used for step, used in found.items() if step not in move.superseded] + move.ceded_rolls
            free = [used for used in rolls if not any(used is one for one in taken)]
            # «дробовик» is not for the drawing of it, which goes on from the turn before.
            rolled = [
                step for step in steps if not step.restates or step.tested or step.ends_attack or is_attack(step.text)
            ]
            rolled = [step for step in rolled if not _is_dropped(step)]
            freed = {used: step for step, used in found.items() if step in move.superseded}
            free = [used for used in free if used not in freed or _may_inherit(freed[used], rolled)]
            free = _without_other_targets(free, freed, rolled, move)
            _match([step for step in rolled if step not in found], free, found, doubts)
            _settle_by_time(steps, move.points, found, doubts)
    steps = [step for plan in plans for step in plan]
    d10s = _masteries_due_first(move, [step for step in steps if step in found and move.level(step) == "master"], found)
    return {
        step: Attached(found.get(step), d10s.get(step), () if step in found else doubts.get(step, ())) for step in steps
    }


def _kept_past_a_new_target(move: Move) -> dict[Step, UsedRoll]:
    """A shot that was only turned on someone else keeps its roll, though the label names the old target."""
    if not move.steps or move.steps[0].seat or any(step.roll_number for step in move.steps):
        return {}
    posted = next((one for one in move.posts if one.steps), None)
    if not posted:
        return {}
    old, new = ([step for step in steps if is_attack(step.text)] for steps in (posted.steps, move.steps))
    aims = [sorted(fold("".join(TARGET.findall(step.text))) for step in steps) for steps in (old, new)]
    kinds = [[attack_in(step.text) for step in steps] for steps in (old, new)]
    if len(old) < 2 or kinds[0] != kinds[1] or aims[0] == aims[1]:
        return {}
    found: dict[Step, UsedRoll] = {}
    _match(list(posted.steps), [used for used in posted.rolls if used not in move.ceded_rolls], found, {})
    return {step: found[was] for was, step in zip(old, new, strict=True) if was in found}


def _masteries_due_first(move: Move, steps: list[Step], found: dict[Step, UsedRoll]) -> dict[Step, UsedRoll]:
    """C8: where the d10s are too few, an item that doesn't begin in this turn can do without."""
    d10s = masteries(move, steps, found)
    if len(d10s) == len(steps) or move.replans:
        return d10s
    due = [step for step in steps if _earliest_start(step, move.steps) < move.points]
    return masteries(move, due, found) if any(step not in d10s for step in due) else d10s


def _is_dropped(step: Step) -> bool:
    """Struck out in place of being priced: it was never a deed, so the rolls are the others'."""
    return step.cost is None and any(ruling.cancel_at == 0 for ruling in step.rulings)


def is_one_too_many(step: Step, attached: Mapping[Step, Attached]) -> bool:
    """More attacks may claim the rolls in doubt than there are, so the last of them surely lacks one."""
    doubts = attached[step].doubts
    rivals = [other for other, one in attached.items() if one.doubts == doubts and is_attack(other.text)]
    return bool(doubts) and step in rivals[len(doubts) :]


def _settle_by_time(
    steps: list[Step], points: Fraction, found: dict[Step, UsedRoll], doubts: dict[Step, tuple[UsedRoll, ...]]
) -> None:
    """C8 asks for a roll only where an item begins in this turn, so a lone roll is for the only such item it fits."""
    for rolls in {one for one in doubts.values() if len(one) == 1 and one[0] not in found.values()}:
        rivals = [step for step in steps if doubts.get(step) == rolls and fit_score(rolls[0].label, step)]
        begun = [step for step in rivals if _earliest_start(step, steps) < points]
        if len(begun) == 1 < len(rivals):
            found[begun[0]] = rolls[0]
            doubts.update(dict.fromkeys(rivals, ()))


def _earliest_start(step: Step, steps: list[Step]) -> Fraction:
    above = (one for one in steps if one.track == step.track and one.number < step.number and not one.rulings)
    return step.start or sum((one.cost for one in above if one.cost and not one.restates), Fraction(0))


def _may_inherit(dropped: Step, replan: list[Step]) -> bool:
    """The roll «в Пита» of a shot that was given up is not for walking up to him."""
    return not is_attack(dropped.text) or any(map(_may_need_roll, replan))


def _without_other_targets(
    free: list[UsedRoll], freed: Mapping[UsedRoll, Step], replan: list[Step], move: Move
) -> list[UsedRoll]:
    """Of the rolls for the shots that were given up, a replan's shot takes the one that was for its target."""
    if len(freed) < 2:
        return free

    def aimed(step: Step) -> str:
        return with_its_target(step.text, step, move, None)

    attacks = [aimed(step) for step in replan if is_attack(step.text)]
    old = [used for used in free if used in freed and is_attack(freed[used].text)]
    astray = [used for used in old if all(at_different_targets(aimed(freed[used]), new) for new in attacks)]
    return [used for used in free if used not in astray] if len(old) - len(astray) >= len(attacks) > 0 else free


def _may_need_roll(step: Step) -> bool:
    return bool(step.tested) or is_attack(step.text) or may_attack(step)


def rerolls(move: Move) -> Iterator[tuple[Seat, UsedRoll, UsedRoll]]:
    """Each roll that no item takes and that has the label of an earlier one in its post, with that one."""
    for seat, rolls, _ in move.posts:
        labelled = [used for used in rolls if used.purpose == "action" and used.label and used.roll.die == "1d100"]
        if len(labelled) < 2:
            continue
        deeds = [_deed_of(used) for used in labelled]
        if len(set(deeds)) == len(deeds):
            continue
        attached = attach(move)
        if any(_may_want_another(step, one) for step, one in attached.items()):
            return
        taken = [one.roll for one in attached.values()]
        for used, deed in zip(labelled, deeds, strict=True):
            first = labelled[deeds.index(deed)]
            if used not in taken and first in taken:
                yield seat, used, first


def _may_want_another(step: Step, attached: Attached) -> bool:
    return (not attached.roll and _may_need_roll(step)) or repetition(step.text)[0] > 1


def _deed_of(used: UsedRoll) -> str:
    """«выстрел (переброс)» is for the same deed as «выстрел»."""
    is_retry = "retry" in lexicon("label").kinds_in(words(used.label)) or "переброс" in used.label
    label = re.split("[(,]", used.label)[0] if is_retry else used.label
    return " ".join(word for word in words(label) if not word.startswith(("перебр", "перекид", "reroll")))


def _before_replans(move: Move) -> list[UsedRoll]:
    later = {steps[0].seat for steps in move.replans if steps}
    return [used for posted in move.posts if posted.seat not in later for used in posted.rolls] + move.lent_rolls


def _match(
    steps: list[Step], rolls: list[UsedRoll], found: dict[Step, UsedRoll], doubts: dict[Step, tuple[UsedRoll, ...]]
) -> None:
    for step in steps:
        if pointed := [used for used in rolls if used.number == step.roll_number and _may_point(step, used)]:
            # Each post of a move numbers its rolls from one.
            found[step] = min(pointed, key=lambda used: used.purpose not in ("action", None))
    pointed_at = [found[step] for step in steps if step in found]
    steps = [step for step in steps if step not in found]
    spare = [used for used in rolls if used.purpose == "action" and not any(used is one for one in pointed_at)]
    # Beside a d100, a d10 is no action's own roll.
    spare = [used for used in spare if used.roll.die != "1d10"] or spare
    groups: dict[tuple[Step, ...], list[UsedRoll]] = defaultdict(list)
    for used in spare:
        groups[best_fits(used, steps)].append(used)
    strays = groups.pop((), [])
    _pass_on_surplus(steps, groups)
    for fits, group in sorted(groups.items(), key=lambda pair: len(pair[0])):
        fitted = [*fits, *_repeats_of(fits[-1], steps, groups)] if len(group) > len(fits) else fits
        _share([step for step in fitted if step not in found], group, found, doubts)
    wanting = [step for step in steps if step.tested and step not in found and not step.restates and step not in doubts]
    if len(strays) == len(wanting) and not any(map(_names_a_deed, strays)):
        found.update(zip(wanting, strays, strict=True))
    else:
        doubts.update(dict.fromkeys(wanting, tuple(strays + [used for used in rolls if used.purpose is None])))


def _pass_on_surplus(steps: list[Step], groups: dict[tuple[Step, ...], list[UsedRoll]]) -> None:
    """«вырвать шашку, выбросить её»: beside the roll «вырвать», the one that names the thing is for its use."""
    for step, then in pairwise(steps):
        group = groups.get((step,), [])
        if len(group) == 2 and IT.search(then.text) and not any(then in fits for fits in groups):
            by_thing = [used for used in group if not likeness(used.label, step.text.partition(" ")[0])]
            if len(by_thing) == 1:
                group.remove(by_thing[0])
                groups[(then,)] = by_thing


def _repeats_of(attack: Step, steps: list[Step], claimed: Collection[tuple[Step, ...]]) -> list[Step]:
    """«бью ножом, ещё удар»: the weapon that a roll is named after is written only once."""
    kind, later = attack_in(attack.text), steps[steps.index(attack) + 1 :]
    unclaimed = (step for step in later if not any(step in fits for fits in claimed))
    bare = (step for step in unclaimed if not lexicon("plan").kinds_in(words(step.text)) & {"weapon", "missile"})
    return [step for step in bare if kind and attack_in(step.text) == kind]


def _names_a_deed(used: UsedRoll) -> bool:
    """The GM's correction «action» says only that the roll is no required one, and «в1» says no more."""
    if is_vague(used.label):
        return False
    return used.label != "action" and any(len(word.rstrip("123456789")) > 1 for word in read_label(used.label).others)


def _may_point(step: Step, used: UsedRoll) -> bool:
    """A player's «бросок 1» may count only the rolls for actions, so it never takes a required one. The GM's may."""
    return used.purpose in ("action", None) or any(ruling.roll for ruling in step.rulings)


def _share(
    steps: list[Step], rolls: list[UsedRoll], found: dict[Step, UsedRoll], doubts: dict[Step, tuple[UsedRoll, ...]]
) -> None:
    """Rolls that fit the same items equally go to them in order, if there are as many or their labels count them."""
    if len(rolls) > len(steps) == 1:
        rolls = [max(rolls, key=lambda used: fit_score(used.label, steps[0]))]
    if len(rolls) < len(steps):
        retracted = [one for one, then in pairwise(steps) if one.has_cancellation and _RETRACTS.match(then.text)]
        steps = [step for step in steps if not step.restates and step not in retracted] or steps
    if len(rolls) < len(steps):
        steps = [step for step in steps if step.tested] or [s for s in steps if is_attack(s.text)] or steps
    if len(rolls) < len(steps):
        steps = (
            [step for step in steps if throws_something(step)]
            or [s for s in steps if ONTO_SOMEONE.search(s.text)]
            or steps
        )
    if len(rolls) < len(steps):
        steps = [step for step in steps if not (step.secret and fold(step.text).startswith("если "))] or steps
    places = [place_in(used.label) for used in rolls]
    if len(steps) > 1 and len(set(places)) == len(places) and all(place and place <= len(steps) for place in places):
        found.update((steps[place - 1], used) for place, used in zip(places, rolls, strict=True))
    elif len(rolls) >= len(steps) or len({fold(step.text) for step in steps}) == 1:
        found.update(zip(steps, rolls, strict=False))
    else:
        doubts.update(dict.fromkeys(steps, tuple(rolls)))
