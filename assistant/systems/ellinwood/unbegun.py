"""Offers the items that a plan of the turn before never reached, where this turn's words ask for them (C6)."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import deeds_done, ends_a_throw, is_attack, is_movement
from assistant.parsing.matching import likeness
from assistant.parsing.plan_signs import AS_BEFORE
from assistant.parsing.third_person import retold
from assistant.systems.ellinwood.attachments import Attached
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.restating import (
    carries_on,
    completes,
)
from assistant.systems.ellinwood.rewording import as_posted, with_secrets, written_out
from assistant.systems.ellinwood.steps import Step
from assistant.systems.report import Question
from assistant.text import words


def offer_old_plan(turns: Sequence[PlayedTurn], move: Move) -> bool:
    """C6: only what was begun carries over, but «дальше по плану» asks for the rest as well."""
    played, before = turns[-1], turns[-2].moves.get(move.character) if len(turns) > 1 else None
    if not before or any(not step.restates for step in move.steps) or move.character in played.rulings.plans:
        return False
    rest = [_a_turn_later(step, turns[-2]) for step in _unbegun(turns[-2], before)]
    if not rest or not any(AS_BEFORE.search(posted.seat.read.markup.plain) for posted in move.posts):
        return False
    answer = played.tester.plan_ruling(move.character, with_secrets(rest))
    played.tester.warn("plan-as-before", answer, character=move.character, items=tuple(step.text for step in rest))
    return True


def offer_npcs_rest(turns: Sequence[PlayedTurn]) -> None:
    """An NPC with no plan is offered what the last one didn't reach. An attack left in it is easily lost."""
    played, questions = turns[-1], turns[-1].tester.questions
    for place, question in enumerate(questions if len(turns) > 1 else ()):
        before = turns[-2].moves.get(str(question.facts["character"])) if question.code == "npc-idle" else None
        if before and (rest := [_a_turn_later(step, turns[-2]) for step in _unbegun(turns[-2], before)]):
            question = question._replace(answer=played.tester.plan_ruling(before.character, with_secrets(rest)))
            if any(is_attack(step.text) for step in rest):
                facts = {"character": before.character, "items": tuple(step.text for step in rest)}
                question = question._replace(code="npc-plan-left", facts=facts, warns=True)
            questions[place] = question


def _unbegun(played: PlayedTurn, move: Move) -> list[Step]:
    begun = {entry.step for entry in played.entries()}
    return [step for step in (move.replans or [move.steps])[-1] if step not in begun and not step.restates]


def _a_turn_later(step: Step, before: PlayedTurn) -> Step:
    """Its «с 2» was a moment of the turn before."""
    if step.start is None:
        return step
    return replace(step, span=None, start=step.start - before.points if step.start > before.points else None)


def offer_unbegun_item(turns: Sequence[PlayedTurn], move: Move) -> None:
    """«докидываю фонарь», where the throw was planned and never begun: it is the whole of that deed."""
    played, before = turns[-1], turns[-2].moves.get(move.character) if len(turns) > 1 else None
    if not before or move.character in played.rulings.plans:
        return
    for step in (one for one in move.steps if one.cost is None and not _lacks_its_start(one)):
        # An item that is written anew with no price is likely to cost what it did.
        alike = (old for old in _unbegun(turns[-2], before) if likeness(step.text, old.text) > 1)
        _suggest_cost(played, step, next((old.cost for old in alike), None))
    for step in (one for one in move.steps if not (one.restates or one.secret) and _lacks_its_start(one)):
        meant = (old for old in _unbegun(turns[-2], before) if not old.secret and _is_akin(step.text, old.text))
        # «добрасываю фонарь» is the throw, and not the taking of it.
        old = min(meant, key=lambda one: ends_a_throw(step.text) and not is_attack(one.text), default=None)
        if not old and step.cost is None and step.number == 1:
            _offer_to_drop_a_finished_item(turns, move, step)
        # A price settles it, unless the deed also has a test.
        if (
            old
            and carries_on(step)
            and not _is_unpriced(step)
            and step.cost == old.cost
            and not _was_rolled(turns[-2], old)
        ):
            continue
        if old and (step.cost is None or not step.is_ruled_on("cost") or _lacks_its_test(step, old)):
            whole = as_posted(_a_turn_later(old, turns[-2]))
            answer = played.tester.plan_ruling(move.character, written_out(move.steps, {step: whole}))
            if old.cost and step.cost != old.cost and any(one.secret for one in move.steps):
                # In a plan written anew beside a secret, the old words would pass for secret too.
                answer = played.tester.item_ruling(step, move, "", cost=old.cost, told=retold(old.text))
            played.tester.warn("never-begun", answer, character=move.character, item=step.text, other=old.text)
            _suggest_cost(played, step, old.cost)


def _offer_to_drop_a_finished_item(turns: Sequence[PlayedTurn], move: Move, step: Step) -> None:
    """«добрасываю нож», where the throw ended in the turn before."""
    before, played = turns[-2:]
    if step.has_cancellation or any(one.start < ZERO for one in played.lanes[move.character].entries):
        return
    ended = (one.step for one in before.lanes[move.character].entries if one.until == one.end <= before.points)
    deeds = step.text, step.text[len("до") :]
    if done := next((one for one in ended if any(likeness(deed, one.text) for deed in deeds)), None):
        answer = played.tester.cancellation(step, move, ZERO)
        played.tester.warn("already-done", answer, character=move.character, item=step.text, other=done.text)


def _is_akin(one: str, other: str) -> bool:
    """«бинтовать» and «перевязать» share no word, but a skill."""
    if ends_a_throw(one) and "throw" in deeds_done(other):
        return True
    skills = [lexicon("skills").kinds_in(words(text)[:3]) for text in (one, other)]
    return bool(likeness(one, other) or skills[0] & skills[1])


def _lacks_its_start(step: Step) -> bool:
    says_so = step.text.endswith((" дальше", " до конца")) and _is_unpriced(step) and not is_movement(step.text)
    goes_on = carries_on(step) or says_so
    return (goes_on or completes(step.text)) if not step.action else goes_on and _is_unpriced(step)


def _was_rolled(before: PlayedTurn, step: Step) -> bool:
    return before.tester.attachments(before.moves[step.character]).get(step, Attached()).roll is not None


def _is_unpriced(step: Step) -> bool:
    return step.cost is None or (step.claimed is None and step.is_ruled_on("cost"))


def _lacks_its_test(step: Step, old: Step) -> bool:
    return bool(old.tested or is_attack(old.text)) and not step.tested and not step.needs_no_test


def _suggest_cost(played: PlayedTurn, step: Step, cost: Fraction | None) -> None:
    """The open question about an item's price takes this one as its sample."""
    questions = played.tester.questions
    for place, one in enumerate(questions):
        if cost and one.answer and asks_cost(one, step):
            questions[place] = one._replace(answer=one.answer._replace(values={**one.answer.values, "cost": cost}))


def asks_cost(question: Question, step: Step) -> bool:
    return (question.code, question.facts) == ("cost-missing", {"character": step.character, "item": step.text})
