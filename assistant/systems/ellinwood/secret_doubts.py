"""Tells the GM how a move's secret items and master messages were read, where they may mean something else."""

from collections.abc import Sequence

from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack
from assistant.parsing.matching import likeness
from assistant.parsing.unused import (
    denies_planned,
)
from assistant.systems.ellinwood.covers import place_in_thread
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.partners import likely_partners
from assistant.systems.ellinwood.retargeting import offer_secret_target
from assistant.systems.ellinwood.rewording import as_item, as_secret_item, mended, with_secrets, written_out
from assistant.systems.ellinwood.secrecy import is_suspected, may_be_secret
from assistant.systems.ellinwood.secret_order import lone_secret, named_place, open_items, with_secret_before
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.findings import (
    correction_of,
    master_messages,
    maybe_public,
)
from assistant.text import words
from assistant.thread import master_caption


def tell_hidden_plans(played: PlayedTurn, move: Move) -> None:
    _hidden_plan(played.tester, move)
    _two_plans(played, move)


def tell_secret_wording(played: PlayedTurn, move: Move) -> None:
    """Of a plan that the GM has written in a player's place."""
    _suspected_secrets(played.tester, move)
    _reworded_beside_secrets(played.tester, move)
    _secrets_in_the_queue(played, move)


def offer_open_actions(played: PlayedTurn) -> None:
    """An action first met in a secret plan is kept off the player's page, though players may go on to use it openly."""
    for step in (step for move in played.moves.values() if not move.npc for step in move.steps):
        if step.action and step.action.secret and step.seat and not step.secret:
            answer = Answer(("actions", step.action.name), {"secret": False})
            played.tester.ask("action-now-open", answer, blocks=False, action=step.action.name)


def _secrets_in_the_queue(played: PlayedTurn, move: Move) -> None:
    """What the GM adds under a master message follows the open items, though it may be meant in their place."""
    written = played.rulings.plans.get(move.character, "")
    if not master_caption(written) or move.replans:
        return
    hidden = [step for step in move.steps if step.secret]
    tracks = {step.track for step in hidden}
    shown = [step for step in move.steps if not step.secret and not step.restates and step.track in tracks]
    told = " ".join([written, *(posted.seat.read.told_the_gm for posted in move.posts)])
    replaces = "instead" in lexicon("plan").kinds_in(words(told)) or denies_planned(told, [one.text for one in shown])
    alike = [step for step in shown if any(_is_same_deed(step, one) for one in hidden)]
    lanes = played.lanes[move.character]
    unreached = not lanes.holds and not any(one.step in hidden and one.start < played.points for one in lanes.entries)
    if shown and (unreached or (replaces and alike)):
        dropped = alike or shown
        plan = with_secrets([step for step in move.steps if step not in dropped])
        answer = played.tester.plan_ruling(move.character, plan, is_sample=not alike)
        facts = {"items": tuple(step.text for step in hidden), "others": tuple(step.text for step in dropped)}
        if replaces:
            played.tester.warn("secrets-queued", answer, character=move.character, **facts)
        else:
            played.tester.ask("secrets-queued", answer, blocks=False, character=move.character, **facts)


def _is_same_deed(step: Step, other: Step) -> bool:
    deeds = [lexicon("deeds").kinds_in(words(one.text)[:2]) for one in (step, other)]
    return bool(deeds[0] & deeds[1])


def _hidden_plan(tester: Tester, move: Move) -> None:
    for seat, _, steps in move.posts:
        tester.questions.extend(maybe_public(seat, (step.span for step in steps if step.secret and step.span)))


def _two_plans(played: PlayedTurn, move: Move) -> None:
    """An open list and a secret one of the same kind may be one sequence, or a cover and the truth."""
    tester = played.tester
    if move.cover:
        items = tuple(step.text for step in move.cover)
        both = with_secrets(sorted([*move.steps, *move.cover], key=place_in_thread))
        # Of several, one may be true after all, and an attack is seldom only a show.
        answer = tester.plan_ruling(move.character, both) if len(items) > 1 or is_attack(items[0]) else None
        tester.warn(
            "cover-dropped" if answer is None else "covers-dropped", answer, character=move.character, items=items
        )
    for seat, _, steps in move.posts if move.character not in tester.rulings.plans else ():
        if lost := [old.text for old in seat.read.replaced_plan if not any(likeness(old.text, s.text) for s in steps)]:
            tester.warn("plan-updated", rewriting(tester, move), character=move.character, items=tuple(lost))
    hidden = [step for step in move.steps if step.in_master_message]
    shared = {step.track for step in hidden} & {step.track for step in move.steps if step not in hidden}
    if shared and not move.cover and not _goes_alongside(hidden, move):
        goes_on = bool(lexicon("plan").kinds_in(words(hidden[0].text)[:2]) & {"adds", "forgot_item"})
        if secret := lone_secret(move):
            _offer_earlier(tester, move, secret, goes_on)
            return
        kept = [step for step in move.steps if step in hidden or all(one.track != step.track for one in hidden)]
        answer = tester.plan_ruling(move.character, written_out(kept, {}), is_sample=False)
        if goes_on:
            tester.ask("two-plans", answer, blocks=False, character=move.character)
        else:
            tester.warn("two-plans", answer, character=move.character)


def _offer_earlier(tester: Tester, move: Move, secret: Step, goes_on: bool) -> None:
    shown = open_items(secret, move.steps)
    place = named_place(secret, shown)
    for following in shown[place or 0 :][:1]:
        answer = tester.plan_ruling(move.character, with_secret_before(secret, following, move), is_sample=False)
        facts = {"character": move.character, "item": secret.text, "other": following.text}
        if place is not None or not (goes_on or secret.text.lower().startswith(("если ", "когда "))):
            tester.warn("secret-last", answer, **facts)
        else:
            tester.ask("secret-last", answer, blocks=False, **facts)


def _goes_alongside(steps: Sequence[Step], move: Move) -> bool:
    return any(step.partner for step in steps) or any(step in steps for _, step, _ in likely_partners(move))


def tell_master_messages(tester: Tester, move: Move) -> None:
    """Once the GM has written a secret into the plan, or is asked about the same words, the message is only shown."""
    asked = [one.facts.get("passage") for one in tester.questions if one.facts.get("character") == move.character]
    for question in master_messages(posted.seat for posted in move.posts):
        told = str(question.facts["passage"])
        written_in = move.character in tester.rulings.plans and any(step.secret for step in move.every_step)
        denies = not move.cover and denies_planned(told, [step.text for step in move.steps])
        names_cover = ". " not in told and any(likeness(told, step.text) for step in move.cover)
        is_open = (question.warns or denies) and not written_in and not names_cover
        if not any(told in str(passage) for passage in asked):
            if move.character not in tester.rulings.plans and offer_secret_target(tester, move, told):
                continue
            may_add = move.character not in tester.rulings.plans or as_item(told)
            answer = rewriting(tester, move, told) if is_open and move.steps and may_add else None
            played = tuple(step.text for step in move.steps if step.secret and step.text in told)
            if played and _without_numbers(" ".join(played)) == _without_numbers(told):
                continue
            if played:
                question = question._replace(code="master-message-partly", facts={**question.facts, "items": played})
            elif written_in:
                question = question._replace(code="master-message-answered")
            tester.questions.append(question._replace(answer=answer, warns=is_open))


def _without_numbers(text: str) -> list[str]:
    return [word for word in words(text) if not word.isdigit() and not word.startswith("очк") and word != "од"]


def _suspected_secrets(tester: Tester, move: Move) -> None:
    """The GM's own wording of a player's deed, kept private in case it is the one that the player hid."""
    seats = [posted.seat for posted in move.posts]
    written = (step for step in move.every_step if step.secret and not step.span and not move.npc)
    house = tester.rules.house
    # What the GM marked as secret, or what repeats the secret words, is not in doubt.
    doubted = (step for step in written if not master_caption(tester.rulings.plans.get(move.character, "")))
    items = tuple(
        step.text
        for step in doubted
        if is_suspected(step.text, seats, house) and not may_be_secret(step.text, seats, house)
    )
    if items and not any(step.secret and step.span for posted in move.posts for step in posted.steps):
        answer = correction_of(next(seat for seat in seats if seat.read.told_the_gm), public_plan=True)
        tester.warn("items-kept-secret", answer, character=move.character, items=items)


def _reworded_beside_secrets(tester: Tester, move: Move) -> None:
    """Beside a secret plan, whatever the GM words anew is kept private, and may have been an open item."""
    hidden = [step.text for posted in move.posts for step in posted.steps if step.secret and step.span]
    if hidden and not move.npc and not master_caption(tester.rulings.plans.get(move.character, "")):
        for step in move.every_step:
            if step.is_unseen and not step.span and not any(likeness(step.text, text) > 1 for text in hidden):
                answer = tester.item_ruling(step, move, "", reveal=True)
                tester.warn("item-reworded-secret", answer, character=move.character, item=step.text)


def rewriting(tester: Tester, move: Move, secret_deed: str = "") -> Answer:
    return tester.plan_ruling(move.character, mended(move, move.steps) + as_secret_item(secret_deed))
