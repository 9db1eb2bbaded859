"""A trait roll: aces, the wild die, successes and raises."""

from typing import NamedTuple

from assistant.campaign.chase import House

TARGET = 4
RAISE = 4
WILD_SIDES = 6


class Throw(NamedTuple):
    """What the trait die and the wild die showed, aces added. None for a die that wasn't rolled."""

    trait: int | None
    wild: int | None = None

    @property
    def best(self) -> int:
        return max(self.trait or 0, self.wild or 0)

    @property
    def critical(self) -> bool:
        return self.trait == self.wild == 1


class Result(NamedTuple):
    """A critical failure fails whatever the modifiers make of its total."""

    total: int
    critical: bool = False

    @property
    def successes(self) -> int:
        """One for the success, and one for each raise."""
        return 0 if self.critical or self.total < TARGET else 1 + (self.total - TARGET) // RAISE

    def cards(self, house: House) -> int:
        earned = max(self.successes, int(house.failure_draws_card))
        return min(earned, house.max_cards or earned)


class Test(NamedTuple):
    """A roll with its rerolls, of which the best stands. `modifiers` are pairs of a cause and a value."""

    throws: tuple[Throw, ...]
    modifiers: tuple[tuple[str, int], ...] = ()
    # `post`, `gm` or `seed`.
    source: str = "post"
    hidden: bool = False

    @property
    def modifier(self) -> int:
        return sum(value for _, value in self.modifiers)

    @property
    def result(self) -> Result:
        best = max(self.throws, key=lambda throw: (throw.best, not throw.critical))
        return Result(best.best + self.modifier, best.critical)
