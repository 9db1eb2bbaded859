"""Finds what has changed in the round before since its results were posted, so that the next post may say so."""

from typing import NamedTuple

from assistant.parsing.deals import standings
from assistant.systems.chase.model import Round


class Recount(NamedTuple):
    """A runner's tokens as the last results gave them, and as this round began with them."""

    character: str
    shown: int
    tokens: int


def recounts(left: Round, played: Round) -> tuple[Recount, ...]:
    told = (seat.read.markup.plain for seat in played.turn.seats if seat.role == "gm")
    posted = {name: count for text in told for name, count in standings(text).get(left.number, {}).items()}
    known = (Recount(name, posted[name], one.before) for name, one in played.runners.items() if name in posted)
    return tuple(one for one in known if one.shown != one.tokens)


def counted_late(left: Round, played: Round) -> tuple[str, ...]:
    """Those whose every post for the round before came after its results."""
    by_gm = (seat for seat in played.turn.seats if seat.role == "gm")
    since = max((seat.index for seat in by_gm if left.number in standings(seat.read.markup.plain)), default=None)
    if since is None:
        return ()
    moves = (move for move in left.moves.values() if move.seats and not move.npc)
    return tuple(move.character for move in moves if all(seat.index > since for seat in move.seats))
