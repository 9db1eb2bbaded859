"""A master message is played after the open plan. This finds where in that plan its one small deed may belong."""

from collections.abc import Sequence

from assistant.parsing.deeds import is_attack, is_waiting
from assistant.parsing.matching import names_item
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.rewording import as_posted, written_out
from assistant.systems.ellinwood.steps import Step

_NEXT_TO = rare(
    r"(?i)\b(?:(?P<after>после)(?: того,? как)?|перед(?: тем,? как)?|прежде,? чем) (?!этого|всего)(?P<deed>\w+)"
)


def lone_secret(move: Move) -> Step | None:
    """One deed, and no attack, beside a longer open plan: it is hardly meant to take that plan's place."""
    hidden = [step for step in move.steps if step.in_master_message]
    if len(hidden) != 1 or is_attack(hidden[0].text) or move.replans:
        return None
    shown = open_items(hidden[0], move.steps)
    is_plan = len(shown) > 1 and not all(is_waiting(step.text) for step in shown)
    return hidden[0] if is_plan and not any(step.secret for step in shown) else None


def open_items(secret: Step, steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.track == secret.track and step is not secret and not step.restates]


def named_place(secret: Step, shown: Sequence[Step]) -> int | None:
    """How many open items «перед выстрелом» or «после прицеливания» puts ahead of it."""
    told = secret.seat.read.text_of(secret.seat.read.layout.parts.master) if secret.seat else secret.text
    for said in _NEXT_TO.finditer(told):
        named = [place for place, step in enumerate(shown) if names_item(said["deed"], step.text)]
        # Whatever it comes after, it isn't the first.
        if named or said["after"]:
            return min(named, default=0) + bool(said["after"])
    return None


def with_secret_before(secret: Step, following: Step, move: Move) -> str:
    lines = [*(f"[private]{line}[/private]" for line in as_posted(secret)), *as_posted(following)]
    return written_out([step for step in move.steps if step is not secret], {following: lines})
