"""Reads the JSON that the next dm.am and mybb give for a thread's posts."""

import html
import json
import re
from dataclasses import replace
from typing import Any

from assistant import limits
from assistant.errors import InputError
from assistant.findings import note
from assistant.sources.dates import read_time
from assistant.sources.fields import RECIPIENTS, Fields, bare_post, roll_line, split_master_block
from assistant.text import evened
from assistant.thread import GM_SPEAKERS, Post, Thread

_HTML = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]*)?/?>")
_WHOLE = re.compile(rf"(-?[0-9]{{1,{limits.DIGITS}}})(?:\.0)?")
_REFUSALS = {401: "sources.login-page", 403: "sources.no-access"}


def parse_json(text: str, name: str) -> Any:
    if text.count("{") + text.count("[") + text.count(",") // 4 > 4 * limits.PAGE_ELEMENTS:
        raise InputError("sources.page-too-large", name=name, limit=limits.PAGE_ELEMENTS)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("sources.json-broken", name=name) from None


def at(data: Any, *path: str) -> Any:
    """What lies down a path of keys, or None: a reply may have any shape."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def items(data: Any) -> list[Any]:
    return data if isinstance(data, list) else []


def _string(*values: Any) -> str:
    """The first that is text. JSON can spell half a surrogate pair, which no file can hold."""
    found = next((str(value) for value in values if value and isinstance(value, str | int)), "")
    return found.encode(errors="replace").decode()


def _name(*values: Any) -> str:
    return " ".join(evened(_string(*values)[:200]).split())


def _integer(value: Any) -> int:
    """Also as «20» or 20.0, which a tool may make of it. 0 for anything else."""
    found = _WHOLE.fullmatch(str(value)) if isinstance(value, int | float | str) else None
    return int(found[1]) if found else 0


def read_reply(data: Any, name: str = "") -> Thread:
    if refusal := _REFUSALS.get(_integer(at(data, "status"))):
        raise InputError(refusal, name=name)
    listed = at(data, "resources") or at(data, "response") or data
    entries = items(listed) or [at(data, "resource") or data]
    if len(entries) > limits.POSTS:
        raise InputError("sources.too-many-posts", limit=limits.POSTS)
    if posts := [_mybb_post(entry, name) for entry in entries if at(entry, "message") and at(entry, "username")]:
        rolled = any(post.parts and post.parts.rolls.end for post in posts)
        return Thread(tuple(posts), _name(at(entries[0], "subject")), (note("dice-forgeable"),) if rolled else ())
    skipped = at(data, "paging", "skip")
    posts = [
        _dm_post(entry, name, _integer(skipped) + place if isinstance(skipped, int) else 0)
        for place, entry in enumerate(entries, 1)
        if at(entry, "gameText") is not None or (at(entry, "text") is not None and at(entry, "created"))
    ]
    if not posts:
        empty = [] in (at(data, "resources"), at(data, "response"))
        raise InputError("sources.empty-room" if empty else "sources.no-posts", name=name)
    return Thread(tuple(posts), _name(at(entries[0], "room", "title")), room=_name(at(entries[0], "room", "id")))


def _fields(text: str, name: str) -> Fields:
    """The next dm.am gives HTML unless it was asked for BBCode."""
    if not _HTML.search(text):
        return Fields(html.unescape(re.sub(r"&#\d{20,}", "", text)), unbounded_secret=bool(RECIPIENTS.search(text)))
    from assistant.sources.bbcode import write_fields
    from assistant.sources.engines.dm_next import ENGINE
    from assistant.sources.soup import parse_html

    return write_fields(parse_html(text, name), ENGINE)


def _dm_post(entry: Any, name: str, place: int) -> Post:
    """The second name of a field is that of the API's earlier version."""
    fields = _fields(_string(at(entry, "gameText"), at(entry, "text")), name)
    comment = _fields(_string(at(entry, "metagameText"), at(entry, "commentary")), name)
    split_master_block(fields)
    fields.comment, fields.rolls = comment.text, [_roll(roll) for roll in items(at(entry, "diceRolls"))]
    fields.master = fields.master or _fields(_string(at(entry, "masterMessage")), name).text
    fields.unbounded_secret |= comment.unbounded_secret
    author, role = _name(at(entry, "author", "username"), at(entry, "author", "login")), at(entry, "authorGameRole")
    speaker = _name(at(entry, "character", "name"), role if role in GM_SPEAKERS else "")
    edits = [*(at(edit, "modifiedUtc") for edit in items(at(entry, "edits"))), at(entry, "updated")]
    return replace(
        bare_post(fields, name),
        speaker=speaker or (GM_SPEAKERS[0] if at(entry, "created") else author or "?"),
        nickname=author or None,
        time=read_time(_string(at(entry, "createdUtc"), at(entry, "created"))),
        number=_integer(at(entry, "number")) or place or None,
        edited=max(filter(None, (read_time(_string(edit)) for edit in edits)), default=None),
        id=_name(at(entry, "id")),
    )


def _roll(roll: Any) -> str:
    values = [_integer(at(result, "value")) for result in items(at(roll, "results"))]
    bonus = _integer(at(roll, "bonus"))
    explodes = (
        at(roll, "explosion") or at(roll, "blast") or any(at(one, "exploded") for one in items(at(roll, "results")))
    )
    die = f"{_integer(at(roll, 'rolls')) or 1}D{_integer(at(roll, 'edges'))}{'E' if explodes else ''}"
    total = sum(values) + bonus if values and all(values) else "?"
    return roll_line(f"{die}{bonus:+}" if bonus else die, total, _string(at(roll, "comment")))


def _mybb_post(entry: Any, name: str) -> Post:
    from assistant.sources.bbcode import write_fields
    from assistant.sources.engines.mybb import ENGINE
    from assistant.sources.soup import parse_html

    message = parse_html(_string(at(entry, "message")), name)
    ENGINE.prepare(message)
    fields = write_fields(message, ENGINE)
    fields.text = ENGINE.read_dice_codes(fields.text)
    return replace(
        bare_post(fields, name),
        speaker=_name(at(entry, "username")) or "?",
        time=read_time("", _string(at(entry, "posted"))),
        id=f"p{_name(at(entry, 'id'))}" if at(entry, "id") else "",
    )
