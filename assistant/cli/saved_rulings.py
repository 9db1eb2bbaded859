"""Lists the rulings that the campaign file holds for a turn, in the GM's words, so that one can be taken back."""

from collections.abc import Iterator, Mapping
from typing import Any

from assistant.campaign.editing import value_at
from assistant.campaign.table import Place
from assistant.render.wording import Wording, topic


def saved_rulings(data: Mapping[str, Any], turn: int, say: Wording) -> Iterator[tuple[Place, str]]:
    """The corrections of posts belong to no one turn, and come last."""
    table: Place = ("turns", str(turn))
    for key, value in (value_at(data, table) or {}).items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            title = _title(key, "form", say)
            yield from (((*table, key, at), f"{title} — {_told(one, say)}") for at, one in enumerate(value))
        elif isinstance(value, dict):
            title = _title(key, "field", say)
            yield from (((*table, key, name), f"{title} — {name}: {_told(one, say)}") for name, one in value.items())
        elif key == "checked":
            yield (*table, key), say("asking.own.checked")
        else:
            yield (*table, key), _told({key: value}, say)
    corrections = data.get("corrections")
    for at, one in enumerate(corrections if isinstance(corrections, list) else ()):
        yield ("corrections", at), f"{say('desk.form.any-correction')} — {_told(one, say)}"


def _title(key: str, kind: str, say: Wording) -> str:
    return say(f"desk.{kind}.{key}") if key in topic("desk")[kind] else key


def _told(value: object, say: Wording) -> str:
    if isinstance(value, dict):
        titled = ((_title(key, "field", say), one) for key, one in value.items())
        return "; ".join(title if one is True else f"{title}: {_told(one, say)}" for title, one in titled)
    if isinstance(value, list):
        return ", ".join(_told(one, say) for one in value)
    return " ".join(str(value).split())
