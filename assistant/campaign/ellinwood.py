"""Reads the Ellinwood part of a campaign file."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from assistant import limits
from assistant.campaign.fight import (
    MANDATORY,
    NAMED_ROLLS,
    Action,
    FightRules,
    House,
    ItemRuling,
    Modifier,
    Out,
    Replan,
    Rulings,
    Scales,
    Sheet,
)
from assistant.campaign.model import TRACKS
from assistant.campaign.table import Table, closest
from assistant.lexicon import table as word_table
from assistant.text import fold

_DIE = re.compile(r"([-+]?)\s*1?[dдк](\d{1,2})", re.IGNORECASE)
_BETWEEN_ATTRIBUTES = re.compile(r"\+| и | and ")
_THE_END = ("конец", "до конца", "до конца боя", "end")


def spellings(section: str, only: tuple[str, ...] | None = None) -> dict[str, str]:
    """Each name of the purposes, attributes or skill levels, and what it stands for."""
    entries = word_table("labels")[section]
    return {
        name if name.isascii() else name.capitalize(): key
        for key, entry in entries.items()
        if only is None or key in only
        for name in entry["names"]
    }


def read_rules(root: Table, turns: Mapping[int, Table]) -> FightRules:
    tables = root.table("actions").named_tables()
    names = {name: name for name in tables}
    actions = {name: _action(name, table, names) for name, table in tables.items()}
    skills = [action.skill for action in actions.values() if action.skill]
    return FightRules(
        house=_house(root.table("house")),
        sheets={name: _sheet(table, skills) for name, table in root.table("characters").named_tables().items()},
        actions=actions,
        turns={number: _rulings(turn, number, names) for number, turn in turns.items()},
        modifiers=tuple(_modifier(one, number) for number, turn in turns.items() for one in turn.tables("modifiers")),
    )


def _house(table: Table) -> House:
    usual = House()
    required = tuple(
        table.meaning("required_rolls", name, spellings("purposes", MANDATORY))
        for name in table.texts("required_rolls")
    )
    turn_points, advised = table.points("turn_points"), table.points("advised_points")
    if turn_points == 0:
        raise table.fail("campaign-out-of-range", "turn_points", lowest=Fraction(1, 2), highest=100)
    scales = table.table("scales")
    return House(
        word_limit=table.integer_or("word_limit", usual.word_limit, 0, 100_000),
        turn_points=turn_points or usual.turn_points,
        advised_points=usual.advised_points if advised is None else advised,
        required_rolls=tuple(dict.fromkeys(required)) if "required_rolls" in table.data else usual.required_rolls,
        good_reaction=table.integer_or("good_reaction", usual.good_reaction, 0, 20),
        reveal_hidden_plans=table.flag("reveal_hidden_plans"),
        scales=Scales(*(_scale(scales, key) or ours for key, ours in zip(Scales._fields, usual.scales, strict=True))),
        stand_in_scales=not set(Scales._fields) <= set(scales.data),
    )


def _scale(table: Table, key: str) -> tuple[int, ...]:
    margins = table.integers(key)
    if key in table.data and (
        not margins or margins[0] > (key == "failure") or any(a > b for a, b in pairwise(margins))
    ):
        raise table.fail("campaign-bad-scale", key)
    return margins


def _attributes(table: Table, key: str) -> tuple[str, ...]:
    names = [name for text in table.texts(key) for name in _BETWEEN_ATTRIBUTES.split(text)]
    return tuple(table.meaning(key, name, spellings("attributes")) for name in names)


def _sheet(table: Table, tested_skills: list[str]) -> Sheet:
    given, skills = table.table("attributes"), table.table("skills")
    attributes: dict[str, int] = {}
    for name in given.data:
        attribute = given.meaning(name, name, spellings("attributes"))
        if attribute in attributes:
            raise given.fail("campaign-name-twice", name, value=name)
        attributes[attribute] = given.integer_or(name, 0, 0, 100)
    for name in skills.data:
        # A sheet may list skills that no action tests, but a slip of one letter would lose a bonus in silence.
        if (guess := closest(name, tested_skills, 0.85)) and fold(guess) != fold(name):
            raise skills.fail("campaign-value-near", name, value=name, guess=guess)
    return Sheet(attributes, {fold(name): skills.choice(name, spellings("levels")) or "plain" for name in skills.data})


def _action(name: str, table: Table, actions: Mapping[str, str]) -> Action:
    return Action(
        name=name,
        aliases=table.texts("aliases"),
        cost=table.points("cost"),
        test=_attributes(table, "test"),
        skill=table.text("skill"),
        modifier=table.integer_or("modifier", 0, -100, 100),
        degrees=table.integer_or("degrees", 0, -20, 20),
        opposed=_attributes(table, "opposed"),
        penalty=-abs(table.integer_or("penalty", 0, -100, 100)),
        excludes=tuple(table.meaning("excludes", other, actions) for other in table.texts("excludes")),
        interruptible=table.flag("interruptible"),
        secret=table.flag("secret"),
    )


def _rulings(turn: Table, number: int, actions: Mapping[str, str]) -> Rulings:
    plans = turn.table("plans")
    surprised, ready = turn.characters("surprised"), turn.characters("ready")
    if number > 1 and (surprised or ready):
        raise turn.fail("campaign-first-turn-only", "surprised" if surprised else "ready")
    ties = [(table.points("at"), _tie(table)) for table in turn.tables("ties")]
    return Rulings(
        surprised=surprised,
        surprise_ruled="surprised" in turn.data,
        ready=ready,
        plans={plans.known_name(name, name): plans.text(name) or "" for name in plans.data},
        skipped=turn.characters("skip"),
        items=tuple(_item(table, actions) for table in turn.tables("items")),
        rolls=dict(map(_given_roll, turn.tables("rolls"))),
        # Of two rulings on one moment, the lower holds: it may add the turn of the return.
        out=tuple({(one.character, one.at): one for one in map(_out, turn.tables("out"))}.values()),
        ties=tuple(order for at, order in ties if at is None),
        timed_ties=tuple((at, order) for at, order in ties if at is not None),
        replans=tuple(map(_replan, turn.tables("replans"))),
    )


def _item(table: Table, actions: Mapping[str, str]) -> ItemRuling:
    table.require("character", "item")
    dropped, cancel_at = table.flag("drop"), table.points("cancel_at")
    return ItemRuling(
        line=table.line,
        character=table.character(),
        item=table.raw("item", (str, int), "text"),
        track=table.choice("list", TRACKS),
        cost=table.points("cost"),
        start=table.points("start"),
        action=table.choice("action", {"—": "", **actions, "": ""}),
        test=_attributes(table, "test"),
        roll=table.integer("roll", 1, limits.DICE_IN_A_POST),
        value=table.integer("value", 1, 100),
        mastery=table.integer("mastery", 1, 10),
        together=table.flag("together"),
        cancel_at=Fraction(0) if dropped else cancel_at,
        rest_continues=table.flag("rest_continues") or dropped,
        against=table.character("against") if table.text("against") else None,
        against_item=table.text("against_item"),
        no_test=table.flag("no_test") or table.data.get("test") == [],
        skill=table.text("skill") or None,
        anew=table.flag("anew"),
        reveal=table.flag("reveal"),
        alongside=table.text("alongside") or None,
        told=" ".join((table.text("told") or "").split()) or None,
    )


def _given_roll(table: Table) -> tuple[tuple[str, str], int]:
    table.require("character", "purpose", "value")
    purposes = spellings("purposes", NAMED_ROLLS) | dict.fromkeys(("resist", "Resistance", "Сопротивление"), "resist")
    return (table.character(), table.choice("purpose", purposes) or ""), table.integer_or("value", 1, 1, 100)


def _modifier(table: Table, turn: int) -> Modifier:
    if "degrees" not in table.data:
        table.require("value")
    value = table.raw("value", (int, str), "modifier")
    die = _DIE.fullmatch(value.strip()) if isinstance(value, str) else None
    if isinstance(value, str) and not (die and int(die[2])):
        raise table.fail("campaign-expected-modifier", "value")
    test = table.text("test")
    purposes = {fold(name): key for name, key in spellings("purposes", NAMED_ROLLS).items()}
    table.text("reason")  # For the GM's own memory.
    return Modifier(
        line=table.line,
        character=table.character(),
        test=purposes.get(fold(test), test) if test else None,
        attribute=table.choice("attribute", spellings("attributes")),
        value=0 if die else table.integer_or("value", 0, -100, 100),
        die=int(die[1] + die[2]) if die else 0,
        degrees=table.integer_or("degrees", 0, -20, 20),
        first_turn=turn,
        last_turn=_until(table, turn),
        at=table.points("at"),
    )


def _until(table: Table, turn: int) -> int:
    if fold(str(table.raw("until", (int, str), "integer"))) in _THE_END:
        return limits.TURN_NUMBER
    return table.integer_or("until", turn, turn, limits.TURN_NUMBER)


def _out(table: Table) -> Out:
    table.require("character", "at")
    after = table.character("after") if table.text("after") else None
    return Out(
        table.character(), table.points("at") or Fraction(0), after, table.integer("back", 2, limits.TURN_NUMBER)
    )


def _tie(table: Table) -> tuple[str, ...]:
    table.require("order")
    order = table.characters("order")
    if len(set(order)) < 2:
        raise table.fail("campaign-tie-of-one", "order")
    return order


def _replan(table: Table) -> Replan:
    table.require("character", "at")
    return Replan(table.character(), table.points("at") or Fraction(0), table.text("plan"), table.flag("force"))
