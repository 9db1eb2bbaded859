"""Tests of a d100 against attributes (T1 to T6)."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from assistant.campaign.fight import Scales

TESTED = {
    "speed": ("agility", "dexterity"),
    "reaction": ("perception", "wits"),
    "composure": ("will",),
    "nerves": ("will",),
    "surprise": ("perception", "wits"),
    "readiness": ("will",),
}


class Outcome(NamedTuple):
    """A degree of success (СУ) or of failure (СН). Both have a zero."""

    success: bool
    degree: int

    @property
    def signed(self) -> int:
        return self.degree if self.success else -self.degree

    @property
    def rank(self) -> tuple[int, bool]:
        """Higher is better: СУ 0 beats СН 0."""
        return self.signed, self.success

    def shifted(self, degrees: int) -> "Outcome":
        """T4: the outcome flips only when the sum passes zero."""
        total = self.signed + degrees
        return Outcome(self.success if total == 0 else total > 0, abs(total))


def target_of(attributes: Sequence[int]) -> int:
    """T3, T5: each modified attribute is kept within 0..100, and their mean is rounded down."""
    return sum(min(max(value, 0), 100) for value in attributes) // len(attributes)


def outcome_of(roll: int, target: int, scales: Scales, skilled: bool = False) -> Outcome:
    """T1, T2: the degree by the margin, before any bonus."""
    success = roll <= target
    scale = scales.failure if not success else scales.pro if skilled else scales.standard
    return Outcome(success, max(bisect_right(scale, abs(target - roll)) - 1, 0))


def skill_bonus(level: str, d10: int | None) -> int:
    """T4: a Мастер's half of a d10 replaces the Профи's 1."""
    return (d10 or 0) // 2 if level == "master" else int(level == "pro")


def superiority(winner: Outcome, loser: Outcome) -> int:
    """T6: СП."""
    return winner.signed - loser.signed
