"""The orders that a chase post can give."""

from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.parsing.cards import NamedCard
from assistant.text import Span

SURGE_KINDS = ("away", "close", "hold", "any")
# The kinds of doubt that bear on an order that was read and counted.
BESIDE_AN_ORDER = frozenset({"condition", "branch", "trick", "change"})


class SurgeOrder(NamedTuple):
    """`kind` is `away`, `close` or `hold`; or `any` for «рвануть вперёд», the rules' name for either of the two."""

    kind: str
    span: Span


class AttackOrder(NamedTuple):
    """`targets` are the characters that its words fit. With none, `aim` says what stood there instead:
    `name` (one that we don't know), `thing`, or `foe` (nothing, or a word such as «в него»)."""

    melee: bool
    targets: tuple[str, ...]
    aim: str
    span: Span
    # It is made only if the attack before it can't be.
    fallback: bool = False
    # It was given under a heading, and not in the story.
    headed: bool = False
    thrown: bool = False
    # Its target was only named earlier in the sentence.
    inferred: bool = False


class CardOrder(NamedTuple):
    """`wish` is a card, `highest`, `lowest`, `lowest-safe` or `usual`."""

    wish: NamedCard | str
    span: Span
    conditional: bool = False


class Claim(NamedTuple):
    """A number that the player states."""

    value: int
    span: Span


class BennyOrder(NamedTuple):
    span: Span
    # Spent only on a failure.
    conditional: bool


@dataclass
class Orders:
    surges: list[SurgeOrder] = field(default_factory=list)
    attacks: list[AttackOrder] = field(default_factory=list)
    card: CardOrder | None = None
    benny: BennyOrder | None = None
    modifier: Claim | None = None
    tokens: Claim | None = None
    # Passages that may be orders, each with its kind: `surge`, `attack`, `card`, `modifier` or `repeat`; and
    # those that bear on an order that was read: a `condition` that only the GM can judge, an attack that is one
    # `branch` of a choice, a `trick` beside it, or a `change` of mind.
    doubts: list[tuple[str, Span]] = field(default_factory=list)
    # The kinds that were given under a heading, or refused outright. There the story doesn't count.
    headed: set[str] = field(default_factory=set)
    # Passages that may change what an earlier post ordered.
    amendments: list[Span] = field(default_factory=list)
    # Its attacks come on top of an earlier post's: «и ещё стреляю».
    adds: bool = False
    # Its attacks took a target or a weapon from an earlier post's.
    leans_on_earlier: bool = False
    # The words by which an attack already ordered was changed or taken back.
    revision: Span | None = None

    @property
    def surge(self) -> SurgeOrder | None:
        """None where the post says two things."""
        definite = [order for order in self.surges if order.kind != "any"] or self.surges
        return definite[0] if len({order.kind for order in definite}) == 1 else None

    @property
    def benny_now(self) -> bool:
        return self.benny is not None and not self.benny.conditional

    @property
    def given(self) -> set[str]:
        """The matters that were spoken on."""
        said = {"surge": self.surges, "attack": self.attacks, "card": self.card, "modifier": self.modifier}
        return self.headed | {kind for kind, orders in said.items() if orders}
