"""Tells the GM where a plan's own words put an item at another time than the one that it got."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise, permutations

from assistant.parsing.deeds import is_attack, is_movement, is_waiting, quits_deed
from assistant.parsing.matching import at_different_targets, likeness
from assistant.parsing.plans import MOVEMENT
from assistant.parsing.stems import content_words
from assistant.patterns import rare
from assistant.systems.ellinwood.awaiting import begun_on_the_way, begun_too_soon
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.partners import likely_partners
from assistant.systems.ellinwood.rewording import written_out
from assistant.systems.ellinwood.steps import Step

_ANEW = rare(r"(?i)ещ[её] |снова |опять |заново |перево[жд]|перевести|перено[шс]|пере(?:при|на)цел")


def tell_timing_doubts(played: PlayedTurn, move: Move) -> None:
    entries = played.lanes[move.character].entries
    too_soon = {doubt[1]: doubt for doubt in chain(begun_on_the_way(entries), begun_too_soon(entries))}
    for code, entry, moment in chain(too_soon.values(), _idle_until(played, entries)):
        if not entry.step.is_ruled_on("start", "alongside"):
            answer = played.tester.item_ruling(entry.step, move, "", start=moment)
            facts = {"item": entry.step.text, "start": entry.start, "at": moment}
            played.tester.warn(code, answer, character=move.character, **facts)
    _tell_late_start(played, move)
    if _offer_two_lists(played, move):
        return
    for code, step, partner in likely_partners(move):
        if not _start_together(step, partner, entries):
            answer = played.tester.item_ruling(step, move, "", alongside=partner.text)
            played.tester.warn(code, answer, character=move.character, item=step.text, other=partner.text)


def _tell_late_start(played: PlayedTurn, move: Move) -> None:
    """A player seldom plans to do nothing for a whole turn, so the moment is likely a misread number."""
    lanes, first = played.lanes[move.character], min(move.steps, key=lambda step: step.start or ZERO, default=None)
    starts = [*(entry.start for entry in lanes.entries), *(hold.at for hold in lanes.holds)]
    is_late = first and (first.start or ZERO) >= played.points and all(start >= played.points for start in starts)
    if first and is_late and not first.is_ruled_on("start"):
        answer = played.tester.item_ruling(first, move, "", start=ZERO)
        played.tester.warn("starts-late", answer, character=move.character, item=first.text, start=first.start)


def _offer_two_lists(played: PlayedTurn, move: Move) -> bool:
    """«Бегу к колодцу (с 0, 3), стреляю (с 1, 1)» is one sequence by C5, but its moments ask for two."""
    if move.replans or any(
        step.track == MOVEMENT or step.secret or step.restates or step.rulings for step in move.steps
    ):
        return False
    for run, deed in pairwise(one for one in played.lanes[move.character].entries if one.step in move.steps):
        is_within = deed.step.start is not None and run.start == (run.step.start or ZERO) <= deed.step.start < run.end
        if is_within and is_movement(run.step.text) and not is_movement(deed.step.text):
            steps = [replace(step, track=MOVEMENT) if step is run.step else step for step in move.steps]
            answer = played.tester.plan_ruling(move.character, written_out(steps, {}), is_sample=False)
            facts = {"item": deed.step.text, "start": deed.step.start, "other": run.step.text}
            played.tester.warn("moves-apart", answer, character=move.character, **facts)
            return True
    return False


def _start_together(one: Step, other: Step, entries: list[Entry]) -> bool:
    starts = [entry.start for entry in entries if entry.step in (one, other)]
    return len(starts) == 2 and starts[0] == starts[1]


def _idle_until(played: PlayedTurn, entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """After a carried item a player may go on counting from the start of the fight: «5-6 выстрел»."""
    for carried in (entry for entry in entries if entry.start < ZERO and entry.until < played.points):
        following = next((one for one in entries if one.step.track == carried.step.track and one.start >= ZERO), None)
        # «с 3», where a run ends at 3, is counted within the turn.
        ends = {one.end for one in entries if one.step.track != carried.step.track}
        if following and following.start >= played.points and following.step.start not in (None, *ends):
            yield "counted-on", following, carried.until


def _is_same(one: str, other: str) -> bool:
    """«выхватить нож» is not «выхватить револьвер», though a bare «выхватить» may be."""
    both_name_things = min(len(content_words(one)), len(content_words(other))) > 1
    shared = likeness(one, other)
    only_the_deed = shared == 3 and both_name_things
    return shared > 1 and not only_the_deed


def done_twice(played: PlayedTurn, move: Move) -> Iterator[Step]:
    """A replan may be written out from the start of the turn."""
    lanes = played.lanes[move.character]
    # The later wording of a carried item may be the first to name its target.
    latest = lanes.reworded
    for ruling, steps in move.timed_replans(played.rulings):
        if ruling.plan or not steps or steps[0].restates or is_attack(steps[0].text) or is_movement(steps[0].text):
            continue
        text = steps[0].text
        if quits_deed(text) or _ANEW.match(text):
            continue
        for step in (entry.step for entry in lanes.entries if entry.until <= ruling.at and entry.step not in steps):
            if _is_same(text, step.text) and not at_different_targets(text, latest.get(step, step).text):
                yield steps[0]
                break


def tell_telltale_delay(played: PlayedTurn, move: Move) -> None:
    """Everyone can count an open plan's points, and so see that something unseen held it up."""
    entries = [] if move.npc or move.cover else played.lanes[move.character].entries
    explained = {(one.step.track, one.until) for one in entries if not one.step.is_unseen and one.start < one.until}
    for unseen, entry in permutations(entries, 2):
        step = entry.step
        follows = step.track == unseen.step.track and unseen.start < unseen.until == entry.start
        follows = follows and (step.track, entry.start) not in explained
        is_seen = (step.seat or any(posted.steps for posted in move.posts)) and not step.secret
        is_posted = is_seen and step.start is None and not step.is_ruled_on("start", "alongside")
        if unseen.step.is_unseen and follows and is_posted and ZERO < entry.start < played.points:
            facts = {"character": move.character, "item": step.text, "other": unseen.step.text, "start": entry.start}
            # One may look idle while doing something else.
            if is_waiting(step.text):
                answer = played.tester.item_ruling(step, move, "", alongside=unseen.step.text)
                played.tester.warn("secret-delays-wait", answer, **facts)
            else:
                played.tester.warn("secret-delays", None, **facts)
