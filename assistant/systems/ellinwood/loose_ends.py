"""Tells the GM of what a turn passed over or read in a way that the post doesn't show."""

from collections.abc import Sequence

from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.parsing.asides import is_aside
from assistant.parsing.item_references import references
from assistant.parsing.matching import likeness
from assistant.parsing.plan_amendments import opens_an_edit
from assistant.parsing.plans import ACTION
from assistant.parsing.terms import announced_word_limit
from assistant.patterns import rare
from assistant.systems.ellinwood.amendments import offer_amended_plan
from assistant.systems.ellinwood.attack_doubts import tell_fallen_target, tell_unseen_attack, tell_untested_attack
from assistant.systems.ellinwood.carry_doubts import tell_carry_doubts
from assistant.systems.ellinwood.conditions import tell_condition, tell_held_deeds
from assistant.systems.ellinwood.cost_doubts import (
    tell_costs_of_each,
    tell_odd_prices,
    tell_overruled_costs,
    tell_price_doubts,
)
from assistant.systems.ellinwood.covers import offer_covers
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.idle_attacks import tell_idle_attack
from assistant.systems.ellinwood.lanes import ZERO
from assistant.systems.ellinwood.modifier_doubts import tell_idle_modifiers, tell_lapsed_penalties
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.posted_rulings import tell_posted_rulings
from assistant.systems.ellinwood.published import tell_changes_since_posting
from assistant.systems.ellinwood.questions import recall_open_replans
from assistant.systems.ellinwood.returning import offer_returns
from assistant.systems.ellinwood.rewording import miswritten, with_secrets, written_out
from assistant.systems.ellinwood.roll_doubts import tell_roll_doubts, tell_test_doubts
from assistant.systems.ellinwood.secret_doubts import (
    offer_open_actions,
    rewriting,
    tell_hidden_plans,
    tell_master_messages,
    tell_secret_wording,
)
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.ellinwood.timing_doubts import done_twice, tell_telltale_delay, tell_timing_doubts
from assistant.systems.ellinwood.unbegun import offer_npcs_rest, offer_old_plan, offer_unbegun_item
from assistant.systems.ellinwood.unplayed import tell_unplayed
from assistant.systems.findings import (
    correction_of,
    edited_posts,
    guessed_turn,
    master_messages,
    rolls_under_message,
    set_aside,
)
from assistant.systems.gm_words import gm_words

_UNDER_HEADING = rare(r"(?m)^Действия:\s*(?:[-–—•]|1[.)])? ?\Z")
# The keys of an item's ruling that answer each doubt about its wording.
_SETTLED_BY = {
    "item-swallowed": ("anew",),
    "item-repeated": ("no_test",),
    "item-compound": ("cost", "action"),
    "item-two-costs": ("cost",),
    "item-misordered": ("start",),
}


def tell_loose_ends(turns: Sequence[PlayedTurn], campaign: Campaign) -> None:
    """`turns` end with the one being resolved."""
    played = turns[-1]
    for move in played.moves.values():
        tell_roll_doubts(played, move)
        tell_overruled_costs(played.tester, move)
        tell_costs_of_each(played.tester, move)
        tell_odd_prices(played.tester, move)
        tell_hidden_plans(played, move)
        _heading_twice(played.tester, move)
        _overridden_post(played.tester, move)
        if not offer_old_plan(turns, move):
            tell_unplayed(played, move)
        offer_unbegun_item(turns, move)
        tell_secret_wording(played, move)
        _late_post(played.tester, move)
        tell_timing_doubts(played, move)
        tell_telltale_delay(played, move)
        _miswritten_items(played, move)
        tell_master_messages(played.tester, move)
        _unlisted_surprise(played, move)
        offer_amended_plan(played.tester, move)
    played.tester.questions.extend(master_messages(seat for seat in played.turn.asides if is_aside(seat.read)))
    played.tester.questions.extend(edited_posts(played.turn.seats))
    played.tester.questions.extend(rolls_under_message(played.turn.seats))
    tell_idle_modifiers(played)
    _announced_limit(played)
    tell_carry_doubts(played)
    tell_held_deeds(played)
    for entry in played.entries():
        if entry.start >= ZERO and not entry.step.has_cancellation:
            tell_condition(played, entry)
            # C8: the roll is due in the turn in which its item begins.
            if entry.until == entry.end > played.points and not entry.move.npc:
                tell_untested_attack(played, entry)
        if entry.until == entry.end <= played.points:
            tell_untested_attack(played, entry)
            tell_test_doubts(played.tester, entry)
            tell_idle_attack(played.tester, entry)
            tell_fallen_target(played, entry)
            tell_unseen_attack(played, entry)
    fight = [one for one in turns if one.turn.fight == played.turn.fight]
    tell_posted_rulings(fight)
    offer_returns(fight)
    if len(fight) > 1:
        tell_lapsed_penalties(fight[-2], played)
        recall_open_replans(fight[-2], played)
    tell_price_doubts(fight)
    offer_npcs_rest(fight)
    offer_open_actions(played)
    offer_covers(played, campaign.narration.get(played.turn.number, ()))
    played.tester.questions.extend(set_aside(played.turn))
    played.tester.questions.extend(guessed_turn(played.turn, fight[-2].turn) if len(fight) > 1 else ())
    tell_changes_since_posting(fight, campaign)
    _mark_plans_as_they_stand(played)


def _mark_plans_as_they_stand(played: PlayedTurn) -> None:
    """Such a plan is there to be mended. To agree to it would only hide the doubt."""
    questions = played.tester.questions
    for place, one in enumerate(questions):
        move = played.moves.get(str(one.facts.get("character")))
        offered = one.answer.values.get(move.character) if move and one.answer and one.answer.blanks else None
        if move and move.steps and one.warns and offered in (written_out(move.steps, {}), with_secrets(move.steps)):
            questions[place] = one._replace(facts={**one.facts, "as_it_stands": True})


def _announced_limit(played: PlayedTurn) -> None:
    counted = played.tester.rules.house.word_limit
    if (announced := announced_word_limit(gm_words(played.turn.seats))) not in (None, counted):
        answer = Answer(("house",), {"word_limit": announced})
        played.tester.warn("limit-announced", answer, announced=announced, limit=counted)


def _unlisted_surprise(played: PlayedTurn, move: Move) -> None:
    """C3: the GM may have named the surprised before this player posted."""
    rulings = played.rulings
    if rulings.surprise_ruled and move.character not in rulings.surprised and move.first_roll("surprise"):
        answer = Answer(("turns", str(played.turn.number)), {"surprised": [*sorted(rulings.surprised), move.character]})
        played.tester.warn("surprise-unlisted", answer, character=move.character)


def _overridden_post(tester: Tester, move: Move) -> None:
    """The GM may have moved for a player who has posted since."""
    posted = [step.text for one in move.posts for step in one.steps] if move.character in tester.rulings.plans else []
    if posted and not move.npc and not any(likeness(text, step.text) for text in posted for step in move.every_step):
        tester.warn("post-overridden", None, character=move.character, items=tuple(posted))
    elif posted and (missed := _edited_in(move)):
        tester.warn("edit-overridden", None, character=move.character, items=missed)


def _edited_in(move: Move) -> tuple[str, ...]:
    """An edited post's items that the written plan lacks, unless the post itself takes them back."""
    missed: list[str] = []
    for seat, _, steps in (one for one in move.posts if one.seat.read.post.edited):
        remarks = list(filter(opens_an_edit, filter(None, seat.read.markup.plain.splitlines())))
        texts = [step.text for step in steps]
        mended_items = [texts[at] for remark in remarks for one in references(remark, texts) for at in one.places]
        kept = [*(step.text for step in move.every_step), *remarks, *mended_items, seat.read.told_the_gm]
        missed += [step.text for step in steps if not any(likeness(step.text, text) for text in kept)]
    return tuple(missed)


def _heading_twice(tester: Tester, move: Move) -> None:
    """A paste doesn't show where a quotation ends, so another's plan may stand above the player's own."""
    listed = [step for step in move.steps if step.track == ACTION and not step.secret and step.seat]
    headed = [step for step in listed if _UNDER_HEADING.search(step.words_before)]
    if len(headed) > 1 and headed[0].seat is headed[-1].seat:
        above = listed[: listed.index(headed[-1])]
        kept = with_secrets([step for step in move.steps if step not in above])
        answer = tester.plan_ruling(move.character, kept, is_sample=False)
        tester.warn("heading-twice", answer, character=move.character, items=tuple(step.text for step in above))


def _miswritten_items(played: PlayedTurn, move: Move) -> None:
    tester = played.tester
    placed = [one.facts for one in tester.questions if one.code == "secret-last"]
    for code, step, _ in miswritten(move) if move.character not in tester.rulings.plans or move.npc else ():
        is_asked = code == "item-misordered" and any(facts["item"] == step.text for facts in placed)
        if not is_asked and not step.is_ruled_on(*_SETTLED_BY.get(code, ())):
            tester.warn(code, rewriting(tester, move), character=move.character, item=step.text)
    for step in done_twice(played, move):
        if step.seat and step.seat.time:
            dropped = [{"number": step.number, "list": step.track, "drop": True}]
            drop = correction_of(step.seat, items=dropped)
            tester.warn("replan-repeats", drop, character=move.character, item=step.text)


def _late_post(tester: Tester, move: Move) -> None:
    if move.late and move.late.time:
        answer = correction_of(move.late, turn=0)
        tester.warn("post-late", answer, character=move.character, time=move.late.time)
