"""What a campaign file says about a chase, and how that part of it is read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from assistant import limits
from assistant.campaign.table import Table
from assistant.errors import InputError
from assistant.parsing.cards import Card, chase_words, named_cards
from assistant.patterns import rare
from assistant.text import fold, words

TRAIT_DICE = (4, 6, 8, 10, 12)
VARIANTS = ("author", "raise")

_DIE = rare(r"1?[dдк]?(\d{1,2})[eе!]?(?:([-+])(\d{1,2}))?")
_KINDS = {"wild": "wild", "extra": "extra", "group": "group"} | {
    "дикая карта": "wild",
    "статист": "extra",
    "группа": "group",
}
ROLES = {"quarry": "quarry", "pursuer": "pursuer", "racer": "racer"} | {
    "беглец": "quarry",
    "преследователь": "pursuer",
    "гонщик": "racer",
}
SURGES = {"away": "away", "close": "close", "hold": "hold", "оторваться": "away", "нагнать": "close", "нет": "hold"}
OUTCOMES = {"escaped": "escaped", "caught": "caught", "ушёл": "escaped", "ушла": "escaped"} | {
    "пойман": "caught",
    "поймана": "caught",
}
_DEALS = {"seed": "seed", "hand": "hand", "вручную": "hand"}
_MOST_TOKENS = 999
_MOST_OVERDUE = 40
_Value = TypeVar("_Value")


class House(NamedTuple):
    """`[house]`: the close calls, and the numbers that we couldn't confirm in the rule book."""

    escape_lead: int = 4
    surge_needs_success: bool = False
    pursuer_escapes: bool = False
    limit_escapes: bool = True
    melee_on_two: bool = False
    failure_draws_card: bool = False
    # 0 for no limit.
    max_cards: int = 0
    any_club: bool = False
    roll_complications: bool = False
    reroll_critical: bool = True
    shaken_penalty: int = 2
    wound_penalty: int = 1
    aid_limit: int = 4
    driver_penalty: int = 0
    platform_penalty: int = 0
    fingerprint: bool = True


class Die(NamedTuple):
    """A trait: «d8», or «d4-2» for the untrained."""

    sides: int
    bonus: int = 0


class Sheet(NamedTuple):
    die: Die | None = None
    # `wild`, `extra` or `group`.
    kind: str = "wild"
    side: str | None = None
    # `quarry`, `pursuer` or `racer`.
    role: str = "racer"
    tokens: int = 0
    bennies: int = 3
    speed: int | None = None
    climb: int | None = None
    modifier: int = 0
    trait: str | None = None
    # The surge taken when a post names none.
    surge: str | None = None
    rides_with: str | None = None

    @property
    def has_wild_die(self) -> bool:
        return self.kind != "extra"


class Rulings(NamedTuple):
    """One `[turns.N]`. `tokens`, `bennies` and `wounds` set a count as the round starts."""

    cards: Mapping[str, tuple[Card, ...]] = {}
    rolls: Mapping[str, tuple[int, ...]] = {}
    complications: Mapping[str, tuple[int, ...]] = {}
    orders: Mapping[str, str] = {}
    surges: Mapping[str, str] = {}
    modifiers: Mapping[str, int] = {}
    tokens: Mapping[str, int] = {}
    bennies: Mapping[str, int] = {}
    wounds: Mapping[str, int] = {}
    difficult: bool | None = None
    shaken: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    out: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChaseRules:
    variant: str = "author"
    rounds: int | None = None
    by_hand: bool = False
    difficult: bool = False
    house: House = field(default_factory=House)
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    turns: Mapping[int, Rulings] = field(default_factory=dict)
    # For one whom the file doesn't list: they are as unmarked as any other.
    newcomer: Sheet = field(default_factory=Sheet)
    # By round: the GM's dice for complications that are owed from earlier ones.
    overdue: Mapping[int, Mapping[str, tuple[int, ...]]] = field(default_factory=dict)
    # By round: what became of each fugitive, where the GM ends the chase with it.
    outcomes: Mapping[int, Mapping[str, str | None]] = field(default_factory=dict)


def read_die(text: str) -> Die | None:
    found = _DIE.fullmatch(fold(text).replace(" ", "").replace("−", "-"))
    if not found or int(found[1]) not in TRAIT_DICE:
        return None
    return Die(int(found[1]), int(found[2] + found[3]) if found[2] else 0)


def read_rules(root: Table, turns: Mapping[int, Table]) -> ChaseRules:
    tables = root.table("characters").named_tables()
    sheets, unmarked = _with_roles({name: _sheet(table) for name, table in tables.items()}, tables)
    for name, sheet in sheets.items():
        if sheet.rides_with and (sheet.rides_with not in sheets or sheets[sheet.rides_with].rides_with):
            raise _fail(tables[name], "driver", "rides_with", value=sheet.rides_with)
    return ChaseRules(
        variant=root.choice("variant", VARIANTS) or "author",
        rounds=root.integer("rounds", 1, limits.TURN_NUMBER),
        by_hand=root.choice("deal", _DEALS) == "hand",
        difficult=root.flag("difficult"),
        house=_house(root.table("house")),
        sheets=sheets,
        newcomer=Sheet(side=_side_of(unmarked, sheets), role=unmarked),
        turns={number: _rulings(turn) for number, turn in turns.items()},
        overdue={
            number: _by_character(turn, "overdue", partial(_dice, most=_MOST_OVERDUE)) for number, turn in turns.items()
        },
        outcomes={
            number: _by_character(turn, "outcomes", lambda table, name: table.choice(name, OUTCOMES))
            for number, turn in turns.items()
        },
    )


def _fail(table: Table, code: str, key: str, **facts: object) -> InputError:
    return table.fail(f"campaign-chase.{code}", key, **facts)


def _house(table: Table) -> House:
    given = {
        key: table.raw(key, bool, "flag")
        if isinstance(usual, bool)
        else table.integer(key, int(key == "escape_lead"), 20)
        for key, usual in House()._asdict().items()
    }
    return House()._replace(**{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]


def _sheet(table: Table) -> Sheet:
    written = table.raw("die", (str, int), "text")
    die = None if written is None else read_die(str(written))
    if written is not None and die is None:
        raise _fail(table, "die", "die", value=written)
    kind = table.choice("kind", _KINDS) or "wild"
    return Sheet(
        die=die,
        kind=kind,
        side=(table.text("side") or "").strip() or None,
        tokens=table.integer_or("tokens", 0, 0, _MOST_TOKENS),
        bennies=table.integer_or("bennies", Sheet().bennies if kind == "wild" else 0, 0, 99),
        speed=table.integer("speed", 1, 100_000),
        climb=table.integer("climb", -100, 1000),
        modifier=table.integer_or("modifier", 0, -20, 20),
        trait=table.text("trait"),
        surge=table.choice("surge", SURGES),
        rides_with=table.character("rides_with") if table.text("rides_with") else None,
    )


def _with_roles(sheets: dict[str, Sheet], tables: Mapping[str, Table]) -> tuple[dict[str, Sheet], str]:
    """A role is given, or read in the side's name, or shared with the side, or is the opposite of another side's.

    That opposite comes second: it is the role of whoever is unmarked.
    """
    told = {
        name: tables[name].choice("role", ROLES)
        or min(chase_words("sides").kinds_in(words(one.side or "")), default="")
        for name, one in sheets.items()
    }
    sides = {name: one.side or "" for name, one in sheets.items()}
    by_side = {fold(sides[name]): role for name, role in told.items() if role and sides[name]}
    roles = set(told.values()) & {"quarry", "pursuer"}
    opposite = ({"quarry", "pursuer"} - roles).pop() if len(roles) == 1 else "racer"
    given = {name: told[name] or by_side.get(fold(sides[name]), opposite) for name in sheets}
    for name, one in sheets.items():
        if one.rides_with in sheets and not (told[name] or sides[name]):
            given[name], sides[name] = given[one.rides_with], sides[one.rides_with]
    cast = {name: one._replace(side=sides[name] or None, role=given[name]) for name, one in sheets.items()}
    return {name: one._replace(side=one.side or _side_of(one.role, cast)) for name, one in cast.items()}, opposite


def _side_of(role: str, cast: Mapping[str, Sheet]) -> str | None:
    """One who has only a role joins the side that has it, if there is just one."""
    named = {fold(one.side): one.side for one in cast.values() if one.side and one.role == role}
    return None if role == "racer" else named.popitem()[1] if len(named) == 1 else role


def _by_character(turn: Table, key: str, read: Callable[[Table, str], _Value]) -> dict[str, _Value]:
    table = turn.table(key)
    return {table.known_name(name, name): read(table, name) for name in table.data}


def _counts(turn: Table, key: str, lowest: int, highest: int) -> dict[str, int]:
    return _by_character(turn, key, lambda table, name: table.integer_or(name, 0, lowest, highest))


def _rulings(turn: Table) -> Rulings:
    dealt: list[Card] = []
    return Rulings(
        cards=_by_character(turn, "cards", lambda table, name: _hand(table, name, dealt)),
        rolls=_by_character(turn, "rolls", _dice),
        complications=_by_character(turn, "complications", _dice),
        orders=_by_character(turn, "orders", lambda table, name: "\n".join(table.texts(name))),
        surges=_by_character(turn, "surges", lambda table, name: table.choice(name, SURGES) or "hold"),
        modifiers=_counts(turn, "modifiers", -20, 20),
        tokens=_counts(turn, "tokens", 0, _MOST_TOKENS),
        bennies=_counts(turn, "bennies", 0, 99),
        wounds=_counts(turn, "wounds", 0, 9),
        difficult=turn.raw("difficult", bool, "flag"),
        shaken=turn.characters("shaken"),
        skip=turn.characters("skip"),
        out=turn.characters("out"),
    )


def _dice(table: Table, name: str, most: int = 2) -> tuple[int, ...]:
    """What the trait die showed, and the wild die if there is one."""
    values = (table.integer_or(name, 1, 1, 999),) if type(table.data[name]) is int else table.integers(name)
    if not 1 <= len(values) <= most or not all(1 <= value <= 999 for value in values):
        raise _fail(table, "dice", name)
    return values


def _hand(table: Table, name: str, dealt: list[Card]) -> tuple[Card, ...]:
    """`dealt` gathers the round's cards, so that none is in two hands."""
    first = len(dealt)
    for text in table.texts(name):
        for card in [one.card for one in named_cards(text)] or [None]:
            if card is None:
                raise _fail(table, "card", name, value=text)
            card = card._replace(suit=1) if card.is_joker and card in dealt else card
            if card in dealt:
                raise _fail(table, "card-twice", name, value=text)
            dealt.append(card)
    return tuple(dealt[first:])
