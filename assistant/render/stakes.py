"""Tells whether it may matter who of two is first, so that the post explains only such ties."""

from assistant.parsing.deeds import is_at_nobody, is_attack
from assistant.parsing.stems import named
from assistant.systems.ellinwood.lanes import Entry
from assistant.systems.ellinwood.resolving import Event, FightResolution
from assistant.systems.ellinwood.targets import opponent_of, target_of_attack


def has_outcome(event: Event) -> bool:
    return bool(event.test or event.pending) or (is_attack(text := event.entry.step.text) and text[:3].lower() != "не ")


def stake(first: list[Event], second: list[Event], resolution: FightResolution) -> int:
    """How much hangs on who is first: most if they act on each other, little if they may, or have one target."""
    staked = [[event.entry for event in events if has_outcome(event)] for events in (first, second)]
    pair = {events[0].entry.step.character for events in (first, second)}
    everyone = sorted({event.entry.step.character for event in resolution.timeline})
    idle = {*resolution.npcs, *resolution.awaited}.difference(everyone)
    aims = [
        (_aim_of(entry, everyone), _may_hit_anyone(entry.step.text, idle)) for entries in staked for entry in entries
    ]
    one_target = all(staked) and len({aim for aim, _ in aims}) == 1
    return 2 * sum(aim in pair for aim, _ in aims) or int(one_target or (None, True) in aims)


def _may_hit_anyone(text: str, idle: set[str]) -> bool:
    """Not if it names someone who does nothing in this turn."""
    return is_attack(text) and not is_at_nobody(text) and not named(text, idle)


def _aim_of(entry: Entry, everyone: list[str]) -> str | None:
    """An open plan alone may say whom a bare «стреляю» is at, or the note on the order would hint at a secret."""
    step, move = entry.step, entry.move
    is_open = is_attack(step.text) and not any(one.secret for one in move.every_step)
    return target_of_attack(step, move, everyone) if is_open else opponent_of(step, everyone)
