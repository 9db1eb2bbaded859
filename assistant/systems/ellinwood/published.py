"""Tells the GM where a turn, worked out anew, no longer agrees with the results that the players have read."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import pairwise

from assistant.campaign.model import Campaign
from assistant.parsing.announcements import amends, left_unfinished
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.report import Question
from assistant.systems.seats import Seat


def tell_changes_since_posting(fight: Sequence[PlayedTurn], campaign: Campaign) -> None:
    """A GM's own template may word the unfinished items in any way, so its posts aren't compared."""
    edited = _late_edits(fight, campaign.checked)
    # An amendment that the last results went without is still owed.
    until, late = fight, counted_late(fight)
    if not late and len(fight) > 2 and not campaign.templates and not _was_amended(fight[-3], fight[-1]):
        until, late = fight[:-1], counted_late(fight[:-1])
    for name in late:
        fight[-1].tester.ask("late-counted", None, blocks=False, character=name, turn=until[-2].turn.number)
    if len(fight) > 1 and not campaign.templates:
        _changed_carry(fight[-2], fight[-1], edited)


def _was_amended(late_for: PlayedTurn, played: PlayedTurn) -> bool:
    """Without results of ours for the turn between, there is no telling."""
    number, texts = late_for.turn.number, [one.read.markup.plain for one in played.turn.seats if one.role == "gm"]
    posted = [text for text in texts if left_unfinished(text, number + 1) is not None]
    return not posted or any(amends(text, number) for text in texts)


def counted_late(fight: Sequence[PlayedTurn]) -> list[str]:
    """Whose posts were counted in the turn before the last, unless its results have been posted anew since."""
    if len(fight) < 2:
        return []
    before, played = fight[-2].turn, fight[-1].turn
    results = [one for one in played.seats if left_unfinished(one.read.markup.plain, before.number) is not None]
    late = (
        seat
        for seat in before.seats
        if seat.role == "player"
        and seat.read.plan
        and any(one.index < seat.index and not one.is_ahead for one in played.seats)
        and not any(one.role == "gm" and _is_newer(one, seat) for one in results)
    )
    return list(dict.fromkeys(seat.character for seat in late))


def _is_newer(one: Seat, other: Seat) -> bool:
    edited = one.read.post.edited
    return one.index > other.index or bool(edited and other.time and edited > other.time)


def _late_edits(fight: Sequence[PlayedTurn], checked: Mapping[int, Collection[str]]) -> set[str]:
    """Returns whose posts they were."""
    names = set()
    for played, following in pairwise(fight):
        for seat in played.turn.seats if following.turn.opened else ():
            edited = seat.read.post.edited
            if seat.role == "player" and edited and edited > (following.turn.opened or edited):
                facts = {"character": seat.character, "turn": played.turn.number, "time": edited}
                question = Question("edited-late", facts, blocks=False, warns=True)
                if not any(question.key in checked.get(number, ()) for number in _ended_since(edited, fight)):
                    fight[-1].tester.warn(question.code, None, **facts)
                names.add(seat.character)
    return names


def _ended_since(edited: datetime, fight: Sequence[PlayedTurn]) -> list[int]:
    """The turns in which the GM may have seen this very edit, and let it stand."""
    return [one.turn.number for one, then in pairwise(fight) if then.turn.opened and then.turn.opened >= edited]


def _changed_carry(before: PlayedTurn, played: PlayedTurn, told_already: set[str]) -> None:
    """A price or a ruling set since then moves the items that the players are planning around."""
    number = before.turn.number
    # The GM who counted a late post in was told that the results might change.
    late = {seat.character for seat in before.turn.seats if any(fix.turn for fix in seat.corrections)}
    texts = (seat.read.markup.plain for seat in played.turn.seats if seat.role == "gm")
    versions = [found for text in texts if (found := left_unfinished(text, number)) is not None]
    for name, lanes in before.lanes.items() if versions else ():
        shown = {left for whose, left in versions[-1] if whose == name}
        going_on = [one for one in lanes.entries if one.start < before.points < one.until]
        every = {one.until - before.points for one in going_on}
        in_the_open = {one.until - before.points for one in going_on if not one.step.secret}
        # What is done for show is listed there too.
        is_as_shown = in_the_open <= shown and (shown <= every or before.moves[name].cover)
        if not is_as_shown and name not in told_already | late:
            facts = {"shown": max(shown - every or shown, default=0), "left": max(every - shown or every, default=0)}
            played.tester.warn("carry-changed", None, character=name, turn=number, **facts)
