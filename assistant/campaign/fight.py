"""What a campaign file says about an Ellinwood fight."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

MANDATORY = ("speed", "reaction", "composure")
# The rolls that the GM may supply or modify.
NAMED_ROLLS = (*MANDATORY, "nerves", "surprise")


class Scales(NamedTuple):
    """The least margin for each degree from 0. Ours are stand-ins: the game's own are lost."""

    standard: tuple[int, ...] = (0, 5, 20, 30, 40, 50)
    pro: tuple[int, ...] = (0, 0, 13, 27, 37, 50)
    failure: tuple[int, ...] = (1, 5, 20, 30, 40, 50)


class House(NamedTuple):
    word_limit: int = 15
    turn_points: Fraction = Fraction(3)
    advised_points: Fraction = Fraction(5)
    required_rolls: tuple[str, ...] = MANDATORY
    good_reaction: int = 1
    reveal_hidden_plans: bool = False
    scales: Scales = Scales()
    stand_in_scales: bool = True


class Sheet(NamedTuple):
    attributes: Mapping[str, int] = {}
    # A skill's name, folded, and `pro`, `master` or `plain`.
    skills: Mapping[str, str] = {}


class Action(NamedTuple):
    """A standard action or movement."""

    name: str
    aliases: tuple[str, ...] = ()
    cost: Fraction | None = None
    test: tuple[str, ...] = ()
    skill: str | None = None
    modifier: int = 0
    degrees: int = 0
    # The attributes with which its target resists.
    opposed: tuple[str, ...] = ()
    # What it does to the test of an item in the other list at the same time.
    penalty: int = 0
    excludes: tuple[str, ...] = ()
    interruptible: bool = False
    # Kept off the player's page.
    secret: bool = False


class ItemRuling(NamedTuple):
    """The GM's word on one item in one turn. `item` is its text, or its number in `track`."""

    line: int
    character: str
    item: str | int
    track: str | None
    cost: Fraction | None
    start: Fraction | None
    action: str | None
    test: tuple[str, ...]
    roll: int | None
    value: int | None
    mastery: int | None
    together: bool
    cancel_at: Fraction | None
    rest_continues: bool
    against: str | None
    against_item: str | None
    no_test: bool = False
    skill: str | None = None
    # It is a deed of its own, and not the rest of one under way.
    anew: bool = False
    # What the post says in the place of the item's own words.
    told: str | None = None
    # Words from the item that it starts with.
    alongside: str | None = None
    # It was planned in secret, but everyone sees it done.
    reveal: bool = False


class Modifier(NamedTuple):
    """`test` is a purpose or an item's text; None touches every test. `die` is ±10 for «±д10»."""

    line: int
    character: str
    test: str | None
    attribute: str | None
    value: int
    die: int
    degrees: int
    first_turn: int
    last_turn: int
    # In its first turn it touches only the items that end after this moment.
    at: Fraction | None = None


class Out(NamedTuple):
    character: str
    at: Fraction
    after: str | None
    back: int | None


class Replan(NamedTuple):
    character: str
    at: Fraction
    plan: str | None
    force: bool


class Rulings(NamedTuple):
    """One `[turns.N]`."""

    surprised: tuple[str, ...] = ()
    # The GM has said who was surprised, if only that nobody was.
    surprise_ruled: bool = False
    ready: tuple[str, ...] = ()
    plans: Mapping[str, str] = {}
    # Players who aren't waited for.
    skipped: tuple[str, ...] = ()
    items: tuple[ItemRuling, ...] = ()
    # Rolls that the GM supplies, by character and purpose.
    rolls: Mapping[tuple[str, str], int] = {}
    out: tuple[Out, ...] = ()
    ties: tuple[tuple[str, ...], ...] = ()
    replans: tuple[Replan, ...] = ()
    # Those that hold at one moment only.
    timed_ties: tuple[tuple[Fraction, tuple[str, ...]], ...] = ()


class FightRules(NamedTuple):
    house: House = House()
    sheets: Mapping[str, Sheet] = {}
    actions: Mapping[str, Action] = {}
    turns: Mapping[int, Rulings] = {}
    modifiers: tuple[Modifier, ...] = ()
