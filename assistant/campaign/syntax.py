"""Parses the TOML of a campaign file, and explains its faults.

One thing is allowed that TOML forbids: a section may be opened again, as a GM pastes answers at the end of the file.
"""

import re
import tomllib
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import Any

from assistant.campaign.table import File, Place
from assistant.errors import InputError
from assistant.patterns import rare

# tomllib takes time and memory as the square of the parts in a dotted key.
_ENDLESS_KEY = rare(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[A-Za-z0-9_-]++|"(?>[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){30}""", re.MULTILINE
)
_SYNTAX_CAUSES = (
    ("curly-quotes", rare(r"(?:^|[=\[.,{])\s*[«“”„‘]|^[^\"]*\"[^\"]*[“”]")),
    ("decimal-comma", rare(r"=\s*\d+,\d")),
    ("backslash", rare(r'"[^"]*\\')),
    ("bare-name", rare(r'^[^"\'#]*[а-яёА-ЯЁ]|"\s*=\s*[а-яёА-ЯЁ]')),
)
_CARD = rare("(?i)карт|card")
_CARD_ALONE = rare(r"Карта: \S+")
# The rest of the file is parsed anew after each.
_MOST_REOPENED = 300


def _number(written: str) -> Decimal:
    """An exponent too large to hold is left for the key's own check, which knows its line."""
    try:
        return Decimal(written)
    except InvalidOperation:
        return Decimal("NaN")


def read_toml(file: File, number: Callable[[str], object] = _number) -> dict[str, Any]:
    """No message quotes a line: it may be the seed's."""
    if endless := _ENDLESS_KEY.search(file.text):
        raise InputError("campaign-syntax", name=file.name, line=file.text.count("\n", 0, endless.end()) + 1)
    data: dict[str, Any] = {}
    rows, start = file.text.split("\n"), 0
    for left in range(_MOST_REOPENED, -1, -1):
        try:
            _join(data, tomllib.loads("\n".join(rows[start:]), parse_float=number), file, start)
            break
        except (ValueError, RecursionError) as failure:
            place = re.search(r"at line (\d+)", str(failure))
            line = start + int(place[1]) if place else len(file.text.rstrip().split("\n"))
            if not (left and re.match("Cannot declare .* twice", str(failure))):
                raise _explained(failure, file.name, rows[line - 1], line) from None
            _join(data, tomllib.loads("\n".join(rows[start : line - 1]), parse_float=number), file, start)
            start = line - 1
    return data


def _join(data: dict[str, Any], more: dict[str, Any], file: File, start: int, place: Place = ()) -> None:
    """`more` was read from the lines after the first `start`."""
    for key, value in more.items():
        if key not in data:
            data[key] = value
        elif isinstance(value, dict) and isinstance(data[key], dict):
            _join(data[key], value, file, start, (*place, key))
        elif all(isinstance(one, list) and one and isinstance(one[0], dict) for one in (value, data[key])):
            data[key].extend(value)
        elif place[-1:] == ("orders",) and orders_add_up(data[key], value):
            data[key] = f"{data[key]}\n{value}"
        elif place[:1] == ("turns",) or data[key] == value:
            # A turn's ruling may be made anew. Elsewhere the GM might go on mending a value that no longer counts.
            data[key] = value
        else:
            line = start + File(file.text.split("\n", start)[-1], file.name).line((*place, key))
            raise InputError("campaign-key-twice", name=file.name, line=line, first=file.line((*place, key)))


def orders_add_up(*orders: object) -> bool:
    """Two questions may be answered with orders for one runner: one chooses the card, and the other doesn't."""
    texts = [text for text in orders if isinstance(text, str)]
    about_card = [text for text in texts if _CARD.search(text)]
    return len(texts) == len(orders) and len(about_card) == 1 and bool(_CARD_ALONE.fullmatch(about_card[0]))


def _explained(failure: Exception, name: str, row: str, line: int) -> InputError:
    twice = re.search("twice|overwrite|Duplicate", str(failure))
    cause = next((cause for cause, sign in _SYNTAX_CAUSES if sign.search(row[:2000])), "syntax")
    return InputError(f"campaign-{'twice' if twice else cause}", name=name, line=line)
