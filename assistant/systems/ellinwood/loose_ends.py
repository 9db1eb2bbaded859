"""Tells the GM of what a turn passed over or read in a way that the post doesn't show."""

from collections.abc import Sequence

from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon
from assistant.parsing.asides import conditions_beside, is_aside, keeps_plan, updates_beside
from assistant.parsing.deeds import TARGET, is_attack
from assistant.parsing.markup import Spans
from assistant.parsing.matching import aims_at, likeness
from assistant.parsing.plan_amendments import changes_more, opens_an_edit
from assistant.parsing.plans import ACTION, Item
from assistant.parsing.stems import named
from assistant.parsing.terms import announced_word_limit
from assistant.parsing.unused import (
    afterthoughts,
    deed_after_denial,
    deeds_at_others,
    denies_planned,
    remark_after_move,
    remarks_below,
    spent_points,
)
from assistant.patterns import rare
from assistant.systems.ellinwood.amendments import offer_amended_plan
from assistant.systems.ellinwood.carry_doubts import (
    offer_npcs_rest,
    offer_old_plan,
    offer_unbegun_item,
    tell_carry_doubts,
)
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
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.modifier_doubts import tell_idle_modifiers, tell_lapsed_penalties
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.posted_rulings import tell_posted_rulings
from assistant.systems.ellinwood.published import tell_changes_since_posting
from assistant.systems.ellinwood.questions import recall_open_replans
from assistant.systems.ellinwood.retargeting import offer_new_target, offer_secret_target
from assistant.systems.ellinwood.returning import offer_returns
from assistant.systems.ellinwood.rewording import as_item, mended, miswritten, with_secrets, written_out
from assistant.systems.ellinwood.roll_doubts import tell_roll_doubts, tell_test_doubts
from assistant.systems.ellinwood.secret_doubts import (
    offer_open_actions,
    rewriting,
    tell_hidden_plans,
    tell_master_messages,
    tell_secret_wording,
)
from assistant.systems.ellinwood.steps import Step, new_step
from assistant.systems.ellinwood.targets import target_of_attack
from assistant.systems.ellinwood.testing import Tester, attribute_name
from assistant.systems.ellinwood.timing_doubts import done_twice, tell_telltale_delay, tell_timing_doubts
from assistant.systems.findings import (
    correction_of,
    edited_posts,
    gm_words,
    guessed_turn,
    master_messages,
    may_be_open,
    rolls_under_message,
    set_aside,
)
from assistant.systems.seats import Seat
from assistant.text import Span, words

_UNDER_HEADING = rare(r"(?m)^Действия:\s*(?:[-–—•]|1[.)])? ?\Z")
_AFTERTHOUGHTS = {
    "change": "change-unread",
    "deed": "deed-left-out",
    "condition": "condition-unplayed",
    "remark": "remark-after-move",
}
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
            _unread_changes(played, move)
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
        if ZERO <= entry.start < played.points and not entry.step.has_cancellation:
            tell_condition(played, entry)
            # C8: the roll is due in the turn in which its item begins.
            if entry.until == entry.end > played.points and not entry.move.npc:
                _untested_attack(played, entry)
        if entry.until == entry.end <= played.points:
            _untested_attack(played, entry)
            tell_test_doubts(played.tester, entry)
            tell_idle_attack(played.tester, entry)
            _fallen_target(played, entry)
            _unseen_attack(played, entry)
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
        read = seat.read
        remarks = [
            line.of(read.markup.plain) for line in read.unused_lines if opens_an_edit(line.of(read.markup.plain))
        ]
        kept = [*(step.text for step in move.every_step), *remarks, read.told_the_gm]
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


def _unread_changes(played: PlayedTurn, move: Move) -> None:
    tester, others = played.tester, sorted({*played.moves, *played.npcs} - {move.character})
    conditions = [(seat, span) for seat, _, steps in move.posts if steps for span in conditions_beside(seat.read)]
    updates = [(seat, span) for seat, _, steps in move.posts if steps for span in updates_beside(seat.read)]
    unread = [] if move.steps else [(seat, span) for seat, _, _ in move.posts if (span := seat.read.stands_for_plan)]
    if any(entry.start < ZERO for entry in played.lanes[move.character].entries):
        unread = [(seat, span) for seat, span in unread if not _only_carries_on(seat.read.excerpt(span))]
    unplayed = {
        "change-unread": move.unread_changes() + updates,
        "deed-left-out": [place for place in move.left_out() + unread if place not in updates],
        "condition-unplayed": conditions,
        "remark-after-move": [],
    }
    for seat, _, steps in move.posts if move.steps and not move.npc else ():
        follows_up = not steps and seat.index > move.main_seat.index and not keeps_plan(seat.read)
        found = list(afterthoughts(seat.read, [step.text for step in move.steps])) if steps or follows_up else []
        found += [("deed", span) for span in deeds_at_others(seat.read, move.character, others)] if steps else []
        found += [("remark", span) for span in [remark_after_move(seat.read)] if span] if follows_up else []
        found += [("remark", span) for span in remarks_below(seat.read, others)] if seat.read.plan else []
        for code, span in found:
            if not any(one is seat and span.overlaps(told) for places in unplayed.values() for one, told in places):
                unplayed[_AFTERTHOUGHTS[code]].append((seat, span))
    for seat, _, _ in () if move.npc else move.posts:
        told = Spans(span for places in unplayed.values() for one, span in places if one is seat)
        is_ruled = any(fix.plan for fix in seat.corrections)
        spent = [span for span in spent_points(seat.read) if not told.touch(span) and not is_ruled]
        unplayed["deed-left-out"] += [(seat, span) for span in spent]
    for code, places in unplayed.items():
        for seat, span in places:
            passage = seat.read.excerpt(span).strip(",. ")
            if code == "deed-left-out" and played.lanes[move.character].goes_on_as(passage):
                continue
            if move.character not in tester.rulings.plans:
                if _offers_target(tester, move, seat, span, passage):
                    continue
                answer = (
                    _with_deed(tester, move, seat, span, passage)
                    if code == "deed-left-out"
                    else _without_denied(tester, move, passage if code != "condition-unplayed" else "")
                )
                tester.warn(code, answer, character=move.character, passage=passage)
            elif code == "deed-left-out" and not any(likeness(passage, step.text) for step in move.every_step):
                # The plan may have been rewritten to answer another question.
                tester.warn("deed-still-out", None, character=move.character, passage=passage)


def _only_carries_on(text: str) -> bool:
    """«продолжаю перевязку»"""
    folded = words(text)
    return len(folded) < 4 and "и" not in folded and "carry_on" in lexicon("plan").kinds_in(folded)


def _offers_target(tester: Tester, move: Move, seat: Seat, span: Span, passage: str) -> bool:
    """Beside a replan, only the first plan's own post surely speaks of that plan."""
    if move.replans and all(step.seat is not seat for step in move.steps):
        return False
    if not seat.hides(span):
        return offer_new_target(tester, move, passage)
    if any(fix.public_plan for fix in seat.corrections) and may_be_open(seat, span):
        offer_new_target(tester, move, passage, "target-changed-openly")
    return offer_secret_target(tester, move, passage)


def _without_denied(tester: Tester, move: Move, passage: str) -> Answer:
    """«Стоп, не стреляю»: the plan to mend is offered without the one item that the passage takes back."""
    denied = [step for step in move.steps if "если" not in words(passage) and denies_planned(passage, [step.text])]
    denied = [] if changes_more(passage) else denied
    if len(denied) == 1 and (instead := deed_after_denial(passage, denied[0].text)):
        return tester.plan_ruling(move.character, written_out(move.steps, {denied[0]: [instead]}))
    kept = [step for step in move.steps if [step] != denied]
    return tester.plan_ruling(move.character, mended(move, kept))


def _with_deed(tester: Tester, move: Move, seat: Seat, span: Span, deed: str) -> Answer:
    """The plan with a passage that stood beside it, before or after the items as it stood."""
    if seat.hides(span):
        return rewriting(tester, move, deed)
    if not (deed := as_item(deed)):
        return rewriting(tester, move)
    added = new_step(move.character, Item(ACTION, 0, deed, span), seat, False, tester.rules)
    leads = all(step.seat is seat and step.span and span < step.span for step in move.steps)
    return tester.plan_ruling(move.character, mended(move, [added, *move.steps] if leads else [*move.steps, added]))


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


def _untested_attack(played: PlayedTurn, entry: Entry) -> None:
    step, tester = entry.step, played.tester
    settled = step.tested or step.needs_no_test or step.doubts or tester.attached(entry).roll
    # Of an NPC's plain attack the GM is asked anyway.
    attacks = (
        not entry.move.npc
        if is_attack(step.text)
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
    if attacks and not settled and not step.ruled_nonstandard and (step.character, step.text) not in offered:
        if entry.move.npc:
            answer = tester.item_ruling(step, entry.move, "test", test=[attribute_name("agility")])
        else:
            answer = tester.item_ruling(step, entry.move, "", no_test=True)
        tester.warn(
            "npc-untested" if entry.move.npc else "attack-unrolled", answer, character=step.character, item=step.text
        )


def _fallen_target(played: PlayedTurn, entry: Entry) -> None:
    step = entry.step
    everyone = [*{*played.moves, *played.npcs, *played.out}] if played.out else []
    target = target_of_attack(step, entry.move, everyone)
    since = next((out.at for out in played.rulings.out if out.character == target), None)
    if target in played.out and is_attack(step.text) and (since is None or since < entry.end):
        answer = played.tester.item_ruling(
            step, entry.move, "", cancel_at=max(entry.start, since or ZERO), rest_continues=True
        )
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


def _unseen_attack(played: PlayedTurn, entry: Entry) -> None:
    """A shot may be planned in secret, but it is seldom fired so, and a player who is shot at has to be told."""
    step, tester = entry.step, played.tester
    if step.is_unseen and is_attack(step.text):
        answer = tester.item_ruling(step, entry.move, "", reveal=True)
        if all(one.answer != answer for one in tester.questions):
            if target_of_attack(step, entry.move, [name for name in played.moves if name not in played.npcs]):
                tester.warn("attack-unseen", answer, character=step.character, item=step.text)
            else:
                tester.ask("attack-unseen", answer, blocks=False, character=step.character, item=step.text)
