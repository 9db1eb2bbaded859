"""Offers the GM a complication's roll that was posted once the chase was over."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.campaign.chase import ChaseRules
from assistant.systems.chase.model import Round
from assistant.systems.chase.moves import gather
from assistant.systems.report import Question
from assistant.systems.seats import Seat


def with_last_rolls(
    questions: Iterable[Question], played: Round, seats: Sequence[Seat], rules: ChaseRules
) -> Iterator[Question]:
    """The last post may ask for a roll, and no round follows to hold it."""
    end = max((seat.index for seat in played.turn.seats), default=len(seats))
    for question in questions:
        name, answer = str(question.facts.get("character")), question.answer
        later = [seat for seat in seats[end + 1 :] if seat.character == name and seat.role == "player"]
        dice = _posted(name, later, rules) if question.code == "complication-left" and answer else []
        if dice and answer:
            facts = {**question.facts, "dice": tuple(dice)}
            ready = answer._replace(values={name: dice}, blanks=())
            yield question._replace(code="complication-posted", facts=facts, answer=ready)
        else:
            yield question


def _posted(name: str, seats: Sequence[Seat], rules: ChaseRules) -> list[int]:
    """Only the first post with dice: a later one may be of another game."""
    move = gather(name, rules, False, [seat for seat in seats if seat.read.rolls][:1], [], None, {name: (name,)})
    test = move.test(move.rolled("complication")[:1])
    throw = test.throws[0] if test else None
    return [value for value in (throw.trait, throw.wild) if value] if throw and throw.trait else []
