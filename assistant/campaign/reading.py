"""Reads a campaign file: the keys that all games share, and then the game's own."""

import unicodedata
from importlib import import_module
from pathlib import Path

from assistant import limits
from assistant.campaign.model import (
    FORMAT_VERSION,
    FORUMS,
    SYSTEMS,
    TRACKS,
    Campaign,
    Correction,
    ItemCorrection,
    Member,
    Narration,
)
from assistant.campaign.syntax import read_toml
from assistant.campaign.table import File, Table
from assistant.errors import InputError
from assistant.text import Source, fold, unfenced


def parse_campaign(text: str, name: str = "", folder: Path | None = None) -> Campaign:
    """`folder` is where the file lies: the GM's templates are found from there."""
    file = File(unfenced(Source(unicodedata.normalize("NFC", text)).text), name)
    root = Table(read_toml(file), file)
    if not root.data:
        raise InputError("campaign-empty", name=name)
    if root.integer_or("version", FORMAT_VERSION, 1, 10**6) > FORMAT_VERSION:
        raise root.fail("campaign-too-new", "version", known=FORMAT_VERSION)
    system = root.choice("system", SYSTEMS) or "ellinwood"
    cast = _cast(root.table("characters"))
    turns = {
        root.table("turns").number_key(key, limits.TURN_NUMBER): t
        for key, t in root.table("turns").named_tables().items()
    }
    house = root.table("house")
    templates = house.text("templates")
    campaign = Campaign(
        system=system,
        seed=root.text("seed") or None,
        gm=root.texts("gm"),
        fight=root.integer("fight", 1, limits.TURN_NUMBER),
        forum=house.choice("forum", FORUMS) or "dm",
        templates=(folder or Path()) / templates if templates else None,
        cast=cast,
        turn_numbers=tuple(sorted(turns)),
        starts={number: time for number, turn in turns.items() if (time := turn.time("starts"))},
        last_turn=min([number for number, turn in turns.items() if turn.flag("last")], default=None),
        narration={number: tuple(map(_narration, turn.tables("narration"))) for number, turn in turns.items()},
        checked={number: turn.texts("checked") for number, turn in turns.items()},
        corrections=tuple(map(_correction, root.tables("corrections"))),
        # Each game has a module here that reads its own keys.
        rules=import_module(f"assistant.campaign.{system}").read_rules(root, turns),
        strangers=file.strangers,
        prose=root.flag("prose"),
        posted_plans=root.flag("posted_plans"),
        open_rolls=root.flag("open_rolls"),
    )
    root.finish()
    return campaign


def _cast(characters: Table) -> dict[str, Member]:
    cast = {}
    for name, sheet in characters.named_tables().items():
        aliases = sheet.texts("aliases")
        for spelling in (name, *aliases):
            if characters.file.names.setdefault(fold(spelling.strip()), name) != name:
                raise characters.fail("campaign-name-twice", name, value=spelling)
        joined, left = (sheet.integer(key, 1, limits.TURN_NUMBER) for key in ("joined", "left"))
        cast[name] = Member(name, aliases, sheet.flag("npc"), joined, left)
    return cast


def _narration(table: Table) -> Narration:
    table.require("text")
    readers = table.characters("to")
    return Narration(table.text("text") or "", table.points("at"), readers if "to" in table.data else None)


def _correction(table: Table) -> Correction:
    if "contains" not in table.data:
        table.require("speaker", "time")
    rolls = table.table("rolls")
    return Correction(
        line=table.line,
        speaker=table.text("speaker"),
        time=table.time("time"),
        contains=table.text("contains"),
        waive=table.texts("waive"),
        speech_words=table.integer("speech_words", 0, 100_000),
        rolls={rolls.number_key(key, limits.DICE_IN_A_POST): rolls.text(key) or "" for key in rolls.data},
        hidden_rolls=table.integers("hidden_rolls"),
        plan=table.text("plan"),
        public_plan=table.flag("public_plan"),
        items=tuple(map(_item_correction, table.tables("items"))),
        turn=table.integer("turn", 0, limits.TURN_NUMBER),
        character=table.character() if table.text("character") else None,
    )


def _item_correction(table: Table) -> ItemCorrection:
    table.require("number")
    return ItemCorrection(
        track=table.choice("list", TRACKS) or "action",
        number=table.integer_or("number", 1, 1, limits.PLAN_ITEMS),
        text=table.text("text"),
        cost=table.points("cost"),
        start=table.points("start"),
        drop=table.flag("drop"),
    )
