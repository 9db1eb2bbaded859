"""Offers to bring back a character who is out of the fight and has a plan all the same."""

from collections.abc import Sequence

from assistant.campaign.writing import Answer
from assistant.parsing.npc_plans import told_plans
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.gm_words import open_gm_words


def offer_returns(fight: Sequence[PlayedTurn]) -> None:
    """The answer repeats the ruling that put them out, with the turn in which they are back."""
    *earlier, played = fight
    gone = {out.character: (turn.turn.number, out) for turn in earlier for out in turn.rulings.out}
    gone = {name: one for name, one in gone.items() if name in played.out and name not in played.moves}
    planned = {*told_plans(open_gm_words(played.turn.seats), gone.keys() & played.npcs), *played.rulings.plans}
    planned |= {seat.character for seat in played.ignored if seat.read.plan}
    for name in sorted(planned & gone.keys()):
        number, out = gone[name]
        values = {"character": name, "at": out.at, **({"after": out.after} if out.after else {})}
        answer = Answer(("turns", str(number), "out"), values | {"back": played.turn.number}, repeats=True)
        played.tester.warn("out-but-acts", answer, character=name, turn=number)
