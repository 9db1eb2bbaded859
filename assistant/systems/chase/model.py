"""A round as it was played. It holds secrets too."""

from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.campaign.chase import Rulings
from assistant.parsing.cards import Card, NamedCard
from assistant.systems.chase.dice import Result, Test
from assistant.systems.chase.moves import Move
from assistant.systems.chase.ranges import Reach
from assistant.systems.chase.tokens import Surge
from assistant.systems.report import Audience
from assistant.systems.seats import Seat
from assistant.systems.turns import Turn


class Complication(NamedTuple):
    """What a club brought. `test` is None for a distraction, and while the roll is awaited."""

    character: str
    card: Card
    kind: str
    round: int
    test: Test | None = None

    @property
    def awaited(self) -> bool:
        return self.test is None and self.kind != "distraction"

    @property
    def wrecks(self) -> bool:
        return self.kind == "disaster" and self.test is not None and not self.test.result.successes


class Attack(NamedTuple):
    """`modifiers` come on top of the range. `roll` is the attacker's own, if one was posted."""

    character: str
    target: str | None
    melee: bool
    gap: int
    reach: Reach
    audience: Audience
    modifiers: tuple[tuple[str, int], ...] = ()
    roll: Test | None = None
    # Why the attack that this one stands in for wasn't made.
    instead: Reach | None = None
    # Why the attack that was to stand in for this one wasn't made either.
    fallback: Reach | None = None
    thrown: bool = False
    # The gap to the target of that other attack.
    other_gap: int = 0

    @property
    def allowed(self) -> bool:
        return self.reach.penalty is not None

    @property
    def modifier(self) -> int:
        return (self.reach.penalty or 0) + sum(value for _, value in self.modifiers)


@dataclass
class Runner:
    """`before` and `tokens` are the counts at the start of the round and at its end."""

    move: Move
    side: str
    before: int
    tokens: int
    bennies: int
    test: Test | None = None
    earned: int = 0
    # None until the cards are dealt.
    hand: tuple[Card, ...] | None = None
    by_hand: bool = False
    kept: Card | None = None
    surge: Surge | None = None
    # Under the variant from the comments: the tokens that the roll itself gave or took.
    step: int | None = None
    complication: Complication | None = None
    # `escaped` or `out`, once the runner has left the chase.
    fate: str | None = None
    riders: tuple[str, ...] = ()
    # Fatigue included.
    wounds: int = 0

    @property
    def lacks_named_card(self) -> bool:
        wish = self.move.card.order.wish if self.move.card else None
        return self.kept is not None and isinstance(wish, NamedCard) and not wish.fits(self.kept)

    @property
    def name(self) -> str:
        return self.move.character

    @property
    def result(self) -> Result | None:
        return self.test.result if self.test else None


class Ending(NamedTuple):
    """`cause` is `escape`, `alone`, `limit-escape`, `limit`, `finish`, `finish-tie` or `gm`."""

    cause: str
    names: tuple[str, ...] = ()


@dataclass
class Round:
    turn: Turn
    rulings: Rulings
    runners: dict[str, Runner]
    passengers: dict[str, Move]
    # Those who left in earlier rounds, as they were then.
    gone: dict[str, Runner]
    # Posts of those who aren't running, each with the reason.
    ignored: list[tuple[Seat, str]]
    # The thread has gone on, so nothing more is awaited in this round.
    past: bool
    difficult: bool = False
    # False under the variant from the comments, where the rolls move the tokens by themselves.
    surges_chosen: bool = True
    # Last round's complications that were rolled for in this one.
    settled: list[Complication] = field(default_factory=list)
    # Earlier complications that nobody has rolled for yet.
    owed: list[Complication] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    # Cards dealt by hand that were already in the discards.
    repeated: list[Card] = field(default_factory=list)
    reshuffled: bool = False
    ending: Ending | None = None

    @property
    def number(self) -> int:
        return self.turn.number

    @property
    def complications(self) -> list[Complication]:
        """Those that this round's cards brought."""
        return [runner.complication for runner in self.runners.values() if runner.complication]

    @property
    def sides(self) -> dict[str, str]:
        return {name: runner.side for name, runner in self.runners.items()}

    @property
    def moves(self) -> dict[str, Move]:
        return {name: runner.move for name, runner in self.runners.items()} | self.passengers

    @property
    def is_decided(self) -> bool:
        """With no opponent left there is nothing to roll for."""
        return bool(self.gone) and len(set(self.sides.values())) < 2

    @property
    def unrolled(self) -> list[str]:
        if self.is_decided:
            return []
        excused = (*self.rulings.skip, *self.rulings.out)
        return [name for name, runner in self.runners.items() if not runner.test and name not in excused]

    @property
    def unfinished(self) -> list[str]:
        """The players who have rolled, and owe an ace, a wild die or the right die."""
        if self.past or self.is_decided:
            return []
        excused = (*self.rulings.skip, *self.rulings.out, *self.rulings.rolls)
        rolled = (one for one in self.runners.values() if one.test and not one.move.npc and one.name not in excused)
        return [one.name for one in rolled if one.move.owes_dice]

    @property
    def undecided(self) -> list[str]:
        return [name for name, runner in self.runners.items() if runner.surge and runner.surge.kind is None]

    @property
    def undealt(self) -> list[str]:
        return [name for name, runner in self.runners.items() if runner.earned and runner.hand is None]

    @property
    def awaited(self) -> list[str]:
        """The players whose roll or choice is missing, and passengers yet to post, who hold nothing up."""
        silent = [name for name, move in self.passengers.items() if not move.seats and name not in self.rulings.skip]
        silent = [] if self.ending else silent
        names = [] if self.past else [*self.unrolled, *self.unfinished, *self.undecided, *silent]
        return [name for name in names if name and not self.moves[name].npc]

    @property
    def rolls_in(self) -> bool:
        return self.past or not (self.unrolled or self.unfinished)

    @property
    def tokens_known(self) -> bool:
        return self.past or (self.rolls_in and not self.undecided)

    @property
    def complete(self) -> bool:
        return self.past or self.ending is not None or (self.tokens_known and not self.undealt)

    @property
    def acting_order(self) -> list[Runner]:
        """By the card kept; those without one come last."""
        by_name = sorted(self.runners.values(), key=lambda runner: runner.name)
        return sorted(by_name, key=lambda runner: runner.kept or (0, 0), reverse=True)

    def vehicle_of(self, name: str) -> Runner | None:
        """The runner whose card and tokens a character uses."""
        driver = self.passengers[name].sheet.rides_with if name in self.passengers else name
        return self.runners.get(driver or "")
