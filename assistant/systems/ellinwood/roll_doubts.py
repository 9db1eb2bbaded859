"""Tells the GM of a roll that went unused or was placed by a guess, and of a bonus that a test didn't get."""

from collections.abc import Sequence
from itertools import combinations

from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon
from assistant.parsing.asides import relabelled
from assistant.parsing.deeds import is_aiming, is_attack, is_movement, is_waiting
from assistant.parsing.labels import read_label
from assistant.parsing.matching import fitting, likeness
from assistant.patterns import rare
from assistant.systems.ellinwood.attachments import Attached, rerolls
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.label_fits import is_named_by, may_attack
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.late_dice import later_roll
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.purposes import purposes_told
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import items_before
from assistant.systems.ellinwood.testing import Tester, action_ruling
from assistant.systems.ellinwood.usual_actions import attack_in, attack_of_skill
from assistant.systems.findings import correction_of
from assistant.systems.report import UsedRoll
from assistant.text import fold, words

_SIGNED = rare(r"(?<![\w.,])[-+–][1-9]\d?(?![\d.,]?\d)")


def tell_roll_doubts(played: PlayedTurn, move: Move) -> None:
    _unused_rolls(played.tester, move, played.lanes[move.character].entries)
    _guessed_rolls(played.tester, move)
    _misplaced_roll(played, move)
    _held_roll(played, move)
    _relabelled_roll(played.tester, move)
    _shared_roll(played.tester, move)


def tell_test_doubts(tester: Tester, entry: Entry) -> None:
    """Of an item that ends in this turn."""
    _idle_skill(tester, entry)
    _claimed_bonus(tester, entry)
    _other_attack(tester, entry)


def _unused_rolls(tester: Tester, move: Move, entries: Sequence[Entry]) -> None:
    attached = tester.attachments(move)
    claimed = [*move.ceded_rolls, *(used for one in attached.values() for used in (one.roll, one.mastery))]
    # Only for an item with a test is the GM asked which roll is its own.
    # That is only once it ends, so of one that runs past this turn the GM is told here.
    goes_on = {one.step for one in entries if ZERO <= one.start < move.points < one.until}
    asked = (one for step, one in attached.items() if (step.tested and step not in goes_on) or step.doubts)
    claimed += [used for one in asked for used in one.doubts]
    # A Мастер's d10 finds its item only once that has a cost and a test.
    unsettled = any(one.blocks and one.facts.get("character") == move.character for one in tester.questions)
    for _, used, first in rerolls(move):
        if not _has_lost_an_attack(tester, move):
            tester.warn("roll-again", None, character=move.character, label=used.label, first=first.roll.value)
        claimed.append(used)
    # The d10 for an item that a replan did away with.
    given_up = (one for one in move.posts if any(move.level(s) == "master" for s in move.superseded & {*one.steps}))
    claimed += [used for posted in given_up for used in posted.rolls if used.purpose == "mastery"]
    begun = {one.step for one in entries if one.start < tester.rules.house.turn_points}
    unnamed = unnamed_attacks(tester, move)
    # The roll of an item that the GM struck out may have been meant for the deed that follows it.
    struck = [one.roll for step, one in attached.items() if unnamed and step.has_cancellation and step not in begun]
    claimed = [used for used in claimed if used not in struck]
    for used in [one for posted in move.fresh_posts for one in posted.rolls] + move.lent_rolls:
        awaits = used in tester.resisted or (unsettled and used.purpose == "mastery")
        if used.purpose in ("action", "mastery") and not awaits and not any(used is one for one in claimed):
            facts = {"number": used.number, "label": used.label or used.roll.die, "value": used.roll.value}
            if offer_as_attack(tester, move, used, unnamed):
                del unnamed[0]
                continue
            free = [step for step in move.steps if not attached[step].roll and not step.restates]
            free = [step for step in free if not is_waiting(step.text) and not _is_far_from(used, step)]
            free += [one.step for one in entries if one.start < ZERO and _may_take(tester, one, move, used)]
            free = [] if _is_for_a_dropped_item(used, move) else free
            free.sort(key=lambda step: (*_fit(used, step, move), step in begun))
            answer = tester.item_ruling(free[-1], move, "item", roll=used.number) if free else None
            answer = answer if used.purpose == "action" else _naming_the_skill(tester, move, used)
            if used.purpose == "mastery" and not answer and _offer_mastery(tester, move, used):
                continue
            texts = tuple(dict.fromkeys(step.text for step in free))
            tester.warn("roll-unused", answer, character=move.character, **facts, free_items=texts)


def _has_lost_an_attack(tester: Tester, move: Move) -> bool:
    """The plan that the GM wrote has fewer than the player rolled for."""
    posted = sum(is_attack(step.text) for one in move.posts for step in one.steps)
    return move.character in tester.rulings.plans and posted > sum(is_attack(step.text) for step in move.every_step)


def unnamed_attacks(tester: Tester, move: Move) -> list[Step]:
    """«ещё раз в Неда»: it has no roll, as no list knows its deed."""
    attached = tester.attachments(move)
    return [step for step in move.steps if may_attack(step) and not attached[step].roll and not step.needs_no_test]


def offer_as_attack(tester: Tester, move: Move, spare: UsedRoll, unnamed: Sequence[Step]) -> bool:
    """The label of a spare roll may say which attack the first of `unnamed` is."""
    action = _attack_named(tester, spare.label) if unnamed and spare.purpose == "action" else None
    if action:
        offer = tester.item_ruling(unnamed[0], move, "", action=action, roll=spare.number)
        facts = {"number": spare.number, "label": spare.label, "value": spare.roll.value, "action": action}
        tester.warn("roll-names-action", offer, character=move.character, item=unnamed[0].text, **facts)
    return bool(action)


def _offer_mastery(tester: Tester, move: Move, d10: UsedRoll) -> bool:
    """The sheet may lack the skill that the player rolls a Мастер's d10 for."""
    rolled = (step for step, one in tester.attachments(move).items() if one.roll and move.level(step) == "plain")
    skill = next((step.skill for step in rolled if step.skill not in (None, "—")), None)
    if not skill or fold(skill) in move.sheet.skills:
        return False
    skills = {name.capitalize(): level for name, level in move.sheet.skills.items()} | {skill: "master"}
    facts = {"character": move.character, "number": d10.number, "value": d10.roll.value, "skill": skill}
    tester.warn("mastery-unlisted", Answer(("characters", move.character), {"skills": skills}), **facts)
    return True


def _fit(used: UsedRoll, step: Step, move: Move) -> tuple[bool, ...]:
    """The signs that a roll is for an item, the weightiest first. Of two blows alike, the first is likelier."""
    return (
        is_named_by(used.label, step),
        _uses(used.label, step, None),
        fold(used.label)[:3] in fold(step.text),
        not step.text.endswith(" ещё раз"),
        is_attack(step.text),
        is_attack(used.label) and any(is_aiming(one.text) for one in items_before(step, move)[:1]),
        not step.action,
        not is_movement(step.text),
    )


def _attack_named(tester: Tester, label: str) -> str | None:
    names = {name: action.aliases for name, action in tester.rules.actions.items() if is_attack(name)}
    return fits[0] if len(fits := fitting(label, names)) == 1 else None


def _misplaced_roll(played: PlayedTurn, move: Move) -> None:
    """An attack or a tested item has no roll, and an item that needs none has one that is named after a thing."""
    tester, attached = played.tester, played.tester.attachments(move)
    begun = (one.step for one in played.lanes[move.character].entries if ZERO <= one.start < played.points)
    unruled = (step for step in begun if not step.is_ruled_on("no_test", "value"))
    attacks = (step for step in unruled if step.tested or is_attack(step.text))
    bare = next((step for step in attacks if not any(attached.get(step, Attached()))), None)
    for step, (used, _, _) in attached.items() if bare and not move.npc else ():
        if bare and used and not (step.tested or step.roll_number or is_attack(step.text)):
            facts = {"number": used.number, "label": used.label or used.roll.die, "item": step.text}
            answer = tester.item_ruling(bare, move, "", roll=used.number)
            if step.seat is bare.seat and likeness(used.label, step.text.partition(" ")[2]):
                tester.warn("roll-misplaced", answer, character=move.character, attack=bare.text, **facts)


def _relabelled_roll(tester: Tester, move: Move) -> None:
    """Its value is known by now, so only the GM may give a roll another purpose."""
    for number, label in filter(None, (relabelled(posted.seat.read) for posted in move.posts[1:])):
        used = next((one for one in move.rolls if one.number == number), None)
        if used and used.purpose != read_label(label).purpose:
            answer = correction_of(move.main_seat, rolls={str(number): label})
            tester.warn("roll-relabelled", answer, character=move.character, number=number, label=label)


def _shared_roll(tester: Tester, move: Move) -> None:
    """Two of the GM's answers may point to one roll."""
    pointed = [(step, one.roll) for step, one in tester.attachments(move).items() if one.roll and step.roll_number]
    for step, used in pointed:
        if used is move.first_roll(used.purpose or "") and used.purpose in move.due:
            facts = {"number": used.number, "purpose": used.purpose, "item": step.text}
            tester.warn("roll-required", None, character=move.character, **facts)
    for (step, used), (other, twin) in combinations(pointed, 2):
        if used is twin and not move.superseded & {step, other}:
            tester.warn(
                "roll-shared", None, character=move.character, number=used.number, items=(step.text, other.text)
            )


def _held_roll(played: PlayedTurn, move: Move) -> None:
    """An item that doesn't begin asks nothing of its roll, so a wrong guess about that would go unseen."""
    attached = played.tester.attachments(move)
    begun = [one.step for one in played.lanes[move.character].entries if ZERO <= one.start < played.points]
    for step, (used, _, _) in attached.items():
        is_guess = used and not (step.tested or step.roll_number or step.restates or is_attack(step.text))
        if used and is_guess and step not in begun and not likeness(used.label, step.text):
            meant = (one for one in begun if likeness(used.label, one.text) and not attached[one].roll)
            for other in list(meant)[-1:]:
                answer = played.tester.item_ruling(other, move, "", roll=used.number)
                facts = {"label": used.label, "item": step.text, "other": other.text}
                played.tester.warn("roll-held", answer, character=move.character, **facts)


def _guessed_rolls(tester: Tester, move: Move) -> None:
    """C4 takes unlabelled rolls in order, which is in doubt where the post has their names all the same."""
    for seat, rolls, _ in move.posts:
        guessed = {used.purpose: used for used in rolls if used.purpose in move.due and not used.label}
        if not guessed:
            continue
        for used in (one for one in rolls if one.purpose == "action"):
            if other := guessed.pop(read_label("".join(words(used.label)[:1])).purpose or "", None):
                answer = correction_of(seat, rolls={str(used.number): other.purpose, str(other.number): "action"})
                facts = {"number": used.number, "label": used.label, "other": other.number, "purpose": other.purpose}
                tester.warn("rolls-guessed", answer, character=move.character, **facts)
        if guessed.keys() & purposes_told(seat):
            numbers = tuple(used.number for used in guessed.values())
            tester.warn("legend-unread", None, character=move.character, numbers=numbers, purposes=tuple(guessed))


def _is_for_a_dropped_item(used: UsedRoll, move: Move) -> bool:
    """Of a plan that a later post replaced, unless the new one has the same deed."""
    dropped = [step for posted in move.posts if used in posted.rolls for step in posted.steps]
    return any(likeness(used.label, step.text) for step in dropped) and not any(
        likeness(used.label, step.text) or step in dropped for step in move.every_step
    )


def _is_far_from(used: UsedRoll, step: Step) -> bool:
    """The roll for a shot that was dropped is not for the walk to the door, or the reloading."""
    return is_attack(used.label) and bool(lexicon("deeds").kinds_in(words(step.text)[:2])) and not is_attack(step.text)


def _may_take(tester: Tester, carried: Entry, move: Move, used: UsedRoll) -> bool:
    """An item begun without its roll may get it a turn late, where the roll's number can mean no other."""
    if later_roll(carried, move, used.number) is not used or tester.attached(carried).roll:
        return False
    return bool(carried.step.tested or is_attack(carried.step.text) or is_named_by(used.label, carried.step))


def _naming_the_skill(tester: Tester, move: Move, d10: UsedRoll) -> Answer | None:
    """T4: a Мастер's d10 counts only for an item that is known to use the skill."""
    rolls = {
        step: one.roll for step, one in tester.attachments(move).items() if one.roll and move.level(step) == "plain"
    }
    offers = [
        (_uses(skill, step, used), used.number + 1 == d10.number, step, skill.capitalize())
        for skill, level in move.sheet.skills.items()
        for step, used in rolls.items()
        if level == "master" and not _is_far_from_skill(skill, step)
    ]
    if not offers:
        return None
    *_, step, skill = max(offers, key=lambda offer: offer[:2])
    if step.action and step.action.skill is None and attack_in(step.action.name) == (attack_of_skill(skill) or ""):
        return action_ruling(step, step.action.name, "skill", skill=skill)
    return tester.item_ruling(step, move, "skill", skill=skill)


def _uses(skill: str, step: Step, used: UsedRoll | None) -> bool:
    """«Медицина» and «перевязать Марту», or a roll that is labelled so."""
    fields = lexicon("skills").kinds_in(words(f"{step.text} {used.label if used else ''}"))
    return bool(fields & lexicon("skills").kinds_in(words(skill)))


def _is_far_from_skill(skill: str, step: Step) -> bool:
    """No shot gains from «Медицина» or «Метание»."""
    is_known = attack_in(skill) or (lexicon("skills").kinds_in(words(skill)) and not _uses(skill, step, None))
    return bool(is_known and attack_in(step.text) and attack_in(step.text) != attack_of_skill(skill))


def _other_attack(tester: Tester, entry: Entry) -> None:
    """The verb says a blow, and the roll's label a shot."""
    step, attached = entry.step, tester.attached(entry)
    if not step.action or not is_attack(step.text) or step.is_ruled_on("action", "test", "no_test"):
        return
    for used in [attached.roll] if attached.roll else attached.doubts[:1]:
        if (other := _attack_named(tester, used.label)) and attack_in(other) != attack_in(step.action.name):
            answer = tester.item_ruling(step, entry.move, "", action=other)
            facts = {"item": step.text, "action": step.action.name, "label": used.label, "other": other}
            tester.warn("attack-mislabelled", answer, character=step.character, **facts)


def _claimed_bonus(tester: Tester, entry: Entry) -> None:
    """T3: only the GM gives modifiers, so «1D100+10» and «выстрел, +10 за прицел» are requests."""
    step, used = entry.step, tester.attached(entry).roll
    if not used or not step.tested or any(one.character == step.character for one in tester.modifiers):
        return
    labelled = _SIGNED.search(used.label)
    if bonus := int(labelled[0].replace("–", "-")) if labelled else used.roll.bonus:
        answer = tester.ruling("modifiers", "", character=step.character, test=step.text, value=bonus)
        tester.warn("bonus-claimed", answer, character=step.character, label=used.label or step.text, bonus=bonus)


def _idle_skill(tester: Tester, entry: Entry) -> None:
    """T2, T4: a skill counts only where the standard action names it."""
    step, skills = entry.step, entry.move.sheet.skills
    if step.doubtful_skill and step.tested and entry.move.level(step) != "plain":
        tester.ask_about_skill(entry, blocks=False)
    if not step.action and step.tested and not step.is_ruled_on("skill"):
        used = tester.attached(entry).roll
        own = (name for name, level in skills.items() if level != "plain")
        for skill in [name.capitalize() for name in own if _uses(name, step, used)][:1]:
            answer = tester.item_ruling(step, entry.move, "", skill=skill)
            tester.warn("skill-unused", answer, character=step.character, action=step.text, skill=skill)
    if step.action and step.tested and _lacks_its_skill(tester, step) and not any(one.skill for one in step.rulings):
        trained = {name: () for name, level in skills.items() if level != "plain"}
        # A Мастер's d10 beside an attack says that the player counts on a skill, whatever it is called.
        rolled = is_attack(step.text) and any(used.purpose == "mastery" for used in entry.move.rolls)
        idle = rolled and not any(one.mastery for one in tester.attachments(entry.move).values())
        mastered = [name for name, level in skills.items() if level == "master" and idle]
        mastered = [name for name in mastered if not _is_far_from_skill(name, step)]
        attack = attack_in(step.action.name)
        akin = [name for name in trained if attack and attack_of_skill(name) == attack]
        for skill in (fitting(step.action.name, trained) or akin or mastered)[:1]:
            answer = Answer(("actions", step.action.name), {"skill": skill.capitalize()})
            facts = {"character": step.character, "action": step.action.name, "skill": skill.capitalize()}
            tester.warn("skill-unused", answer, **facts)


def _lacks_its_skill(tester: Tester, step: Step) -> bool:
    """Its action names none, or an attack's names one that the sheets all call otherwise."""
    named = step.action.skill if step.action else None
    is_unused = named not in (None, "—") and all(
        fold(named or "") not in one.skills for one in tester.rules.sheets.values()
    )
    return named is None or (is_unused and is_attack(step.text))
