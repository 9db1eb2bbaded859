"""Tells the GM where a new plan may mean something else for the items of the turn before (C6)."""

from fractions import Fraction

from assistant.campaign.writing import Answer
from assistant.parsing.deeds import deed_given_up, goes_somewhere, is_attack, is_movement, is_waiting
from assistant.parsing.item_text import only_readies
from assistant.parsing.matching import likeness
from assistant.parsing.plans import MOVEMENT
from assistant.parsing.unused import denies_planned
from assistant.patterns import rare
from assistant.systems.ellinwood.attachments import Attached
from assistant.systems.ellinwood.awaiting import waits_for_arrival
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.near_restating import could_be_the_rest, may_restate, surely_restates
from assistant.systems.ellinwood.restating import (
    carries_on,
    gives_up,
    says_it_finishes,
)
from assistant.systems.ellinwood.rewording import with_secrets, without_the_rest
from assistant.systems.ellinwood.roll_doubts import offer_as_attack, unnamed_attacks
from assistant.systems.ellinwood.steps import Step, find_step
from assistant.systems.ellinwood.unbegun import asks_cost, offer_npcs_rest, offer_old_plan, offer_unbegun_item
from assistant.systems.findings import correction_of
from assistant.systems.report import Question
from assistant.text import fold, words

# What comes from `unbegun` is listed for the programs that import it from here.
__all__ = ["offer_npcs_rest", "offer_old_plan", "offer_unbegun_item", "tell_carry_doubts"]

_CLAUSE = rare(r"[^.,;!?…()\n]+")
_GETS_SOMEWHERE = rare(
    r"(?i)(?:\w*лез(?:аю|у)|(?:вы|в|за|пере|у)хожу|\w*бираюсь|\w*плыв\w+|спускаюсь|поднимаюсь)"
    r" (?:на|во?|из|со?|ко?|за|по) "
)
_DROPS_IT = rare(r"(?i)\bбросаю (?:\w+ ){1,2}к ч[её]рт")
_IN_PLACE_OF = rare(r"(?i)(?:[аи] )?(?:тогда )?вместо (\w+)")


def tell_carry_doubts(played: PlayedTurn) -> None:
    for move in played.moves.values():
        _given_up(played, move)
        _taken_as_rest(played, move)
        _replan_held_up(played, move)
        _replan_drops_more(played, move)
    for entry in played.entries():
        if entry.start < ZERO and entry.step not in played.lanes[entry.step.character].restated.values():
            _repeated_carry(played, entry)
            _denied_carry(played, entry)
        if entry.start < ZERO:
            _second_movement(played, entry)
            _carried_wait(played, entry)
        elif not entry.step.is_ruled_on("cost", "action", "anew"):
            _nothing_to_finish(played, entry)


def _repeated_carry(played: PlayedTurn, carried: Entry) -> None:
    """A new item may be the carried one in other words, or further down the list."""
    begun, lanes = carried.step, played.lanes[carried.step.character]
    struck = [step for step in played.moves[begun.character].steps if step.has_cancellation]
    # One that was only dropped as no deed may have stood before the rest.
    if any(step.cost is not None or likeness(step.text, begun.text) for step in struck):
        return  # The GM has answered.
    new = [(one.step, one.start) for one in lanes.entries if one.start >= ZERO]
    new += [(hold.step, hold.at) for hold in lanes.holds if hold.cause == "cost"]
    listed = [
        (step, start)
        for step, start in new
        if step.track == begun.track and is_waiting(step.text) >= is_waiting(begun.text)
    ]
    # An item in the very same words is the likeliest, wherever it stands, and then one that shares a word.
    likeliest_first = sorted(
        enumerate(listed),
        key=lambda one: (fold(one[1][0].text) != fold(begun.text), not _shares_a_word(one[1][0], begun)),
    )
    if struck:
        likeliest_first = [one for one in likeliest_first if _shares_a_word(one[1][0], begun)]
    for place, (step, start) in likeliest_first:
        if only_readies(step.text) and any(is_attack(one.text) for one, _ in listed[:place]):
            continue  # After a shot the gun is cocked anew.
        if (step.start or ZERO) > carried.end and not _shares_a_word(step, begun):
            continue  # The player has put it after a pause.
        if not step.is_ruled_on("cost", "start", "anew") and may_restate(step, begun, carried.end, is_first=not place):
            _ask_if_restated(played, step, begun, start)
            return
    if struck:
        return
    # One list for everything may give way to two, and its rest be written in the other.
    for step, start in [(one, at) for one, at in new if one.track != begun.track][:1]:
        is_open = step.number == 1 and says_it_finishes(step) and not step.is_ruled_on("cost", "start", "anew")
        if is_open and may_restate(step, begun, carried.end, is_first=True):
            _ask_if_restated(played, step, begun, start)
            return
    for step, start in new if not played.moves[begun.character].npc else ():
        is_open = step.track in (begun.track, MOVEMENT) and not step.is_ruled_on("cost", "start", "anew")
        if is_open and step not in lanes.restated and could_be_the_rest(step, begun, carried.end):
            answer = _ruling_beside(played, step, begun, cancel_at=start, rest_continues=True)
            facts = {"character": begun.character, "item": step.text, "other": begun.text}
            played.tester.ask("rest-by-price", answer, blocks=False, **facts)
            return


def _shares_a_word(step: Step, begun: Step) -> bool:
    return bool(likeness(step.text, begun.text)) or words(step.text)[-2:] == words(begun.text)[-2:]


def _denied_carry(played: PlayedTurn, carried: Entry) -> None:
    """«Не стреляю!», where the shot is under way."""
    begun = carried.step
    reads = (posted.seat.read for posted in played.moves[begun.character].posts)
    told = (read.text_of(read.layout.parts.body) for read in reads)
    if carried.stopped is None and any(_takes_back(text, begun) or _DROPS_IT.search(text) for text in told):
        answer = played.tester.cancellation(begun, carried.move, ZERO)
        played.tester.warn("item-given-up", answer, character=begun.character, item=begun.text)


def _takes_back(text: str, begun: Step) -> bool:
    """«Не стреляю», «Стрелять передумала», «Выстрел отменяю»."""
    called_off = filter(None, (deed_given_up(clause.strip()) for clause in _CLAUSE.findall(text)))
    return denies_planned(text, [begun.text]) or any(likeness(deed, begun.text) for deed in called_off)


def _ask_if_restated(played: PlayedTurn, step: Step, begun: Step, start: Fraction) -> None:
    """To strike out an item that holds a second deed would lose that deed."""
    name, facts = begun.character, {"character": begun.character, "item": step.text, "other": begun.text}
    asked = ((one.code, one.facts.get("character"), one.facts.get("item")) for one in played.tester.questions)
    if ("never-begun", name, step.text) in asked and not likeness(step.text, begun.text):
        return
    if split := without_the_rest(step, played.moves[name]):
        deed, plan = split
        played.tester.warn("partly-restated", played.tester.plan_ruling(name, plan), **facts, deed=deed)
    else:
        answer = _ruling_beside(played, step, begun, cancel_at=start, rest_continues=True)
        questions = played.tester.questions
        place = next((at for at, one in enumerate(questions) if asks_cost(one, step)), None)
        if place is None:
            played.tester.warn("maybe-restated", answer, **facts)
        else:
            # An item that is the rest of another needs no price, so this is answered first.
            questions.insert(place, Question("maybe-restated", facts, answer))


def _ruling_beside(played: PlayedTurn, step: Step, begun: Step, **values: object) -> Answer | None:
    """A text outlives a new plan better than a number, but it would name a carried twin first."""
    planned = played.moves[step.character].every_step
    if find_step([begun, *planned], step.text, None) is step:
        return played.tester.ruling("items", "", character=step.character, item=step.text, **values)
    if find_step(planned, step.number, step.track) is step:
        return played.tester.ruling("items", "", character=step.character, item=step.number, list=step.track, **values)
    return None


def _nothing_to_finish(played: PlayedTurn, entry: Entry) -> None:
    """A player may think that an item is still under way, and then it is charged in full."""
    step = entry.step
    in_full = step.action and step.claimed != step.cost and step.number == 1
    if in_full and entry.start == ZERO and played.turn.number > 1 and carries_on(step):
        answer = played.tester.cancellation(step, entry.move, ZERO)
        played.tester.warn("nothing-to-finish", answer, character=step.character, item=step.text, cost=step.cost)


def _carried_wait(played: PlayedTurn, carried: Entry) -> None:
    """Players fill a plan up with waiting, and by C6 it then holds the next plan up."""
    begun, lanes = carried.step, played.lanes[carried.step.character]
    if carried.stopped is not None or not is_waiting(begun.text) or begun in lanes.restated.values():
        return
    move = played.moves[begun.character]
    following = next((step for step in move.steps if step.track == begun.track), None)
    if following and not is_waiting(following.text) and (following.start or ZERO) < carried.end:
        answer = played.tester.cancellation(begun, carried.move, ZERO)
        facts = {"character": begun.character, "item": begun.text, "end": carried.end}
        played.tester.ask("wait-carried", answer, blocks=False, **facts)


def _second_movement(played: PlayedTurn, carried: Entry, since: Fraction = ZERO) -> None:
    """One list for everything runs beside a list of movements, though nobody can make two at once."""
    begun = carried.step
    for entry in played.lanes[begun.character].entries:
        step = entry.step
        both_move = all(
            one.track == MOVEMENT or goes_somewhere(one.text) or _GETS_SOMEWHERE.match(one.text)
            for one in (begun, step)
        )
        both_move = both_move and not waits_for_arrival(step)  # That has a question of its own.
        if step.track != begun.track and entry.start >= since and entry.meets(carried) and both_move:
            answer = played.tester.item_ruling(step, entry.move, "", start=carried.until)
            facts = {"character": step.character, "item": step.text, "other": carried.step.text, "at": carried.until}
            played.tester.warn("moves-overlap", answer, **facts)
            return


def _taken_as_rest(played: PlayedTurn, move: Move) -> None:
    """A match of two wordings is a guess. C6 keeps the first roll, but one who rolls anew may mean another shot."""
    lanes, tester = played.lanes[move.character], played.tester
    for step, begun in lanes.restated.items():
        entry = next((one for one in lanes.entries if one.step is begun), None)
        if entry is None or gives_up(step):
            continue
        answer, facts = _ruling_beside(played, step, begun, anew=True), {"character": move.character, "item": step.text}
        used = tester.attachments(move).get(step, Attached()).roll
        if used and entry.start < ZERO and tester.attached(entry).roll not in (None, used):
            if not offer_as_attack(tester, move, used, unnamed_attacks(tester, move)):
                tester.warn("roll-repeated", answer, **facts, value=used.roll.value)
        elif not surely_restates(step, begun, entry.end - _planned_at(played, move, step)):
            tester.warn("taken-as-rest", answer, **facts, other=begun.text)


def _planned_at(played: PlayedTurn, move: Move, step: Step) -> Fraction:
    """The moment from which an item's plan holds."""
    replans = move.timed_replans(played.rulings)
    return next((ruling.at for ruling, steps in replans if step in steps), ZERO)


def _replan_held_up(played: PlayedTurn, move: Move) -> None:
    """A replan answers a sudden event, yet by C6 it waits for the item under way."""
    lanes = played.lanes[move.character]
    for ruling, steps in move.timed_replans(played.rulings):
        named = {lanes.restated[step] for step in steps if step in lanes.restated}
        told = [step.seat.read.text_of(step.seat.read.layout.parts.body) for step in steps[:1] if step.seat]
        for entry in lanes.entries if ruling in played.replanned else ():
            if not (entry.start < ruling.at < entry.end and entry.stopped is None and entry.step not in named):
                continue
            moves = (step for step in steps if is_movement(entry.step.text) and goes_somewhere(step.text))
            waiting = next((step for step in steps if step.track == entry.step.track), None) or next(moves, None)
            answer = played.tester.cancellation(entry.step, move, ruling.at)
            if waiting and (waiting.start or ruling.at) < entry.end:
                facts = {"item": entry.step.text, "at": ruling.at, "end": entry.end}
                played.tester.warn("replan-held-up", answer, character=move.character, **facts)
            elif any(_takes_back(text, entry.step) for text in told):
                played.tester.warn("item-given-up", answer, character=move.character, item=entry.step.text)
            _second_movement(played, entry, ruling.at)


def _replan_drops_more(played: PlayedTurn, move: Move) -> None:
    """By C10 a replan takes the place of all that hasn't begun, but «вместо выстрела…» names only one item."""
    steps = next((steps for _, steps in move.timed_replans(played.rulings)), [])
    seat = steps[0].seat if steps else None
    if not seat or any(fix.plan for fix in seat.corrections) or not (named := _IN_PLACE_OF.match(steps[0].text)):
        return
    dropped = [step for step in move.steps if step in move.superseded and step.track == steps[0].track]
    place = next((at for at, step in enumerate(dropped) if likeness(named[1], step.text)), None)
    if place is not None and len(dropped) > 1:
        before, after = dropped[:place], dropped[place + 1 :]
        answer = correction_of(seat, plan=with_secrets([*before, *steps, *after]))
        facts = {"item": dropped[place].text, "items": tuple(step.text for step in (*before, *after))}
        played.tester.warn("replan-drops-more", answer, character=move.character, **facts)


def _given_up(played: PlayedTurn, move: Move) -> None:
    """C6 makes one finish what is begun, and only the GM can let a player off."""
    lanes = played.lanes[move.character]
    for step, begun in lanes.restated.items():
        goes_on = any(entry.step is begun and entry.stopped is None for entry in lanes.entries)
        if gives_up(step) and goes_on:
            at = _planned_at(played, move, step)
            answer = played.tester.cancellation(begun, move, at)
            played.tester.warn("item-given-up", answer, character=move.character, item=begun.text)
