"""Costs that stand in for the game's lost lists. They are only ever offered to the GM, never applied."""

from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.text import words

_COSTS = {
    "shoot": "1", "aim": "1.5", "draw": "1", "cock": "0.5", "reload": "3", "strike": "1", "throw": "1",
    "stand": "1", "drop": "0.5", "crouch": "0.5", "jump": "1", "look": "1", "dodge": "0.5",
}  # fmt: skip


def stand_in_cost(text: str) -> Fraction | None:
    deeds = sorted(lexicon("deeds").kinds_in(words(text)[:3]) & _COSTS.keys())
    return Fraction(_COSTS[deeds[0]]) if deeds else None
