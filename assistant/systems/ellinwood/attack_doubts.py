"""Tells the GM of an attack that has no test, is aimed at someone who is out, or is hidden from its target."""

from collections.abc import Sequence

from assistant.parsing.deeds import TARGET, ends_a_throw, is_at_nobody, is_attack
from assistant.parsing.matching import aims_at
from assistant.parsing.stems import named
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import target_of_attack
from assistant.systems.ellinwood.testing import attribute_name


def tell_untested_attack(played: PlayedTurn, entry: Entry) -> None:
    step, tester = entry.step, played.tester
    settled = step.tested or step.needs_no_test or step.doubts or tester.attached(entry).roll
    # Of an NPC's plain attack the GM is asked anyway.
    attacks = (
        not entry.move.npc
        if is_attack(step.text) or ends_a_throw(step.text)
        # Of a grab that goes on, the GM was asked when it began.
        else entry.start >= ZERO and aims_at(step.text, {*played.moves, *played.npcs} - {step.character, *played.out})
    )
    offered = [
        (one.facts["character"], one.facts["item"]) for one in tester.questions if one.code == "roll-names-action"
    ]
    offered += [
        (one.facts["character"], one.answer.values.get("item"))
        for one in tester.questions
        if one.code == "roll-unused" and one.answer
    ]
    attacks = attacks and not is_at_nobody(step.text)
    if attacks and not settled and not step.ruled_nonstandard and (step.character, step.text) not in offered:
        if entry.move.npc:
            answer = tester.item_ruling(step, entry.move, "test", test=[attribute_name("agility")])
        else:
            answer = tester.item_ruling(step, entry.move, "", no_test=True)
        tester.warn(
            "npc-untested" if entry.move.npc else "attack-unrolled", answer, character=step.character, item=step.text
        )


def tell_fallen_target(played: PlayedTurn, entry: Entry) -> None:
    step = entry.step
    everyone = [*{*played.moves, *played.npcs, *played.out}] if played.out else []
    target = target_of_attack(step, entry.move, everyone)
    since = next((out.at for out in played.rulings.out if out.character == target), None)
    if target in played.out and is_attack(step.text) and (since is None or since < entry.end):
        answer = played.tester.cancellation(step, entry.move, max(entry.start, since or ZERO))
        played.tester.warn("target-out", answer, character=step.character, item=step.text, target=target)
        _other_target_in_story(played, step, str(target), everyone)


def _other_target_in_story(played: PlayedTurn, step: Step, fallen: str, everyone: Sequence[str]) -> None:
    """«Сэм готов, так что выстрел уходит в Пита», above a plan that names neither."""
    move = played.moves.get(step.character)
    others = [name for name in everyone if name not in (fallen, step.character)]
    for read in (posted.seat.read for posted in move.posts) if move else ():
        for line in (one.of(read.markup.plain) for one in read.unused_lines):
            aimed = {name for found in TARGET.finditer(line) for name in named(found[1], [fallen, *others])}
            if named(line, [fallen]) and aimed and fallen not in aimed:
                played.tester.warn(
                    "target-told", None, character=step.character, item=step.text, passage=line.rstrip(".")
                )


def tell_unseen_attack(played: PlayedTurn, entry: Entry) -> None:
    """A shot may be planned in secret, but it is seldom fired so, and a player who is shot at has to be told."""
    step, tester = entry.step, played.tester
    if step.is_unseen and is_attack(step.text):
        answer = tester.item_ruling(step, entry.move, "", reveal=True)
        if all(one.answer != answer for one in tester.questions):
            if target_of_attack(step, entry.move, [name for name in played.moves if name not in played.npcs]):
                tester.warn("attack-unseen", answer, character=step.character, item=step.text)
            else:
                tester.ask("attack-unseen", answer, blocks=False, character=step.character, item=step.text)
