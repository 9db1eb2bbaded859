"""Costs and tests that stand in for the game's lost lists. They are only ever offered to the GM, never applied."""

from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.systems.ellinwood.usual_actions import attack_in
from assistant.text import words

_COSTS = {
    "shoot": "1", "aim": "1.5", "draw": "1", "cock": "0.5", "reload": "3", "strike": "1", "throw": "1",
    "stand": "1", "drop": "0.5", "crouch": "0.5", "jump": "1", "look": "1", "dodge": "0.5",
}  # fmt: skip
_AIMED, _FORCEFUL = ("dexterity", "perception"), ("strength", "agility")
# By the field of a skill.
_TESTS = {
    "medicine": ("intellect", "dexterity"), "persuasion": ("charm",), "deceit": ("charm", "wits"),
    "intimidation": ("will", "charm"), "locks": ("dexterity",), "tying": ("dexterity",), "noticing": ("perception",),
    "searching": ("perception",), "swimming": ("endurance",), "lasso": _AIMED, "whip": _AIMED, "gunplay": _AIMED,
    "throwing": _AIMED, "grapple": _FORCEFUL, "disarming": _FORCEFUL, "brawl": _FORCEFUL, "stabbing": _FORCEFUL,
}  # fmt: skip


def stand_in_cost(text: str) -> Fraction | None:
    deeds = sorted(lexicon("deeds").kinds_in(words(text)[:3]) & _COSTS.keys())
    return Fraction(_COSTS[deeds[0]]) if deeds else None


def suggested_test(text: str, label: str) -> tuple[str, ...]:
    """`label` is that of the item's roll, which may name its skill."""
    if attack := attack_in(text):
        return _FORCEFUL if attack == "strike" else _AIMED
    fields = (lexicon("skills").kinds_in(own) & _TESTS.keys() for own in (words(label), words(text)[:3]))
    return next((_TESTS[min(found)] for found in fields if found), ("agility",))
