"""Gives an item that was begun without its dice those that come a turn later (C6, C8)."""

from assistant.parsing.deeds import TARGET
from assistant.parsing.matching import at_different_targets, likeness
from assistant.patterns import rare
from assistant.systems.ellinwood.attachments import Attached, attach
from assistant.systems.ellinwood.lanes import ZERO, Entry, Lanes
from assistant.systems.ellinwood.moves import Move, is_d100
from assistant.systems.ellinwood.targets import with_its_target
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.report import UsedRoll

_FOR_THE_LAST_TURN = rare(r"(?i)\b(?:прошл|предыдущ)\w+ ход|\blast turn")


def later_roll(carried: Entry, move: Move, number: int | None) -> UsedRoll | None:
    """A number counts in the post that began the item, unless that roll is a required one, spent, or isn't there."""
    earlier, later = carried.move.action_roll(number), move.action_roll(number)
    if not earlier or not later:
        return later
    owners = (step for step, one in attach(carried.move).items() if one.roll is earlier)
    return later if any(step is not carried.step and step.tested for step in owners) else None


def cede_roll(move: Move, used: UsedRoll, carried: Entry) -> None:
    """A Мастер's d10 just below the roll goes with it."""
    below = move.rolls[move.rolls.index(used) + 1 :][:1]
    d10 = next(
        (one for one in below if one.purpose == "mastery" and carried.move.level(carried.step) == "master"), None
    )
    carried.step.later_roll, carried.step.later_mastery = used, d10
    move.ceded_rolls.extend(filter(None, (used, d10)))


def take_late_dice(tester: Tester, move: Move, lanes: Lanes) -> None:
    """C6 keeps an item's first roll. One with none takes a roll posted for it, or that of the words for its rest."""
    restated = lanes.reworded
    carried = [one for one in lanes.entries if one.start < ZERO]
    for entry in carried:
        # A roll that is labelled as its own outweighs those that only might be.
        used = _rolled_for(entry, move) if entry.step.tested and not entry.step.is_ruled_on("value") else None
        if used and not tester.attached(entry).roll:
            cede_roll(move, used, entry)
        if entry.move.level(entry.step) == "master":
            _take_late_d10(tester, move, entry)
    for entry in carried:
        if entry.step in restated and _is_unrolled(tester, entry):
            own = tester.attachments(move).get(restated[entry.step], Attached())
            entry.step.later_roll, entry.step.later_mastery = own.roll, own.mastery
            if not own.roll and (named := move.action_roll(restated[entry.step].roll_number)):
                cede_roll(move, named, entry)


def _is_unrolled(tester: Tester, carried: Entry) -> bool:
    return not any(tester.attached(carried)) and not carried.step.is_ruled_on("value")


def _take_late_d10(tester: Tester, move: Move, carried: Entry) -> None:
    """«мастер за прошлый выстрел»."""
    roll, mastery, _ = tester.attached(carried)
    d10s = (one for one in move.rolls if one.purpose == "mastery" and one not in move.ceded_rolls)
    late = [one for one in d10s if "прошл" in one.label or _names_only_its_target(one.label, carried, move)]
    if roll and not mastery and late:
        carried.step.later_roll, carried.step.later_mastery = roll, late[0]
        move.ceded_rolls.append(late[0])


def _names_only_its_target(label: str, carried: Entry, move: Move) -> bool:
    """«мастер, выстрел в Дика», where this turn's own shots are at others."""
    aimed = with_its_target(carried.step.text, carried.step, carried.move, None)
    own = [step.text for step in move.steps if step.tested and not step.restates]
    is_named = TARGET.search(label) and TARGET.search(aimed) and not at_different_targets(label, aimed)
    return bool(is_named) and all(at_different_targets(label, text) for text in own)


def _rolled_for(carried: Entry, move: Move) -> UsedRoll | None:
    """«Докидываю за выстрел с прошлого хода», in a post of its own or in the roll's label."""
    fitting = [
        used
        for seat, rolls, steps in move.posts
        for used in rolls
        if used.purpose == "action" and is_d100(used) and used not in move.ceded_rolls
        if _is_for_the_last_turn(used.label if steps else seat.read.markup.plain)
        if likeness(used.label, carried.step.text)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_for_the_last_turn(text: str) -> bool:
    return ("ход" in text or "turn" in text) and bool(_FOR_THE_LAST_TURN.search(text))
