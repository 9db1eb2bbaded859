"""The live dm.am. Its class names are known and its nesting isn't, so the whole of a post's card is read."""

import re

from bs4 import Tag

from assistant.sources.bbcode import lines_of, text_of
from assistant.sources.engines import Dice, Engine, Header
from assistant.sources.fields import ROLLED
from assistant.sources.soup import attribute, find

_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_NUMBER = re.compile(r"(\d{1,3})\*?\)")
_GLUED = re.compile(r"(?<=\D)(?<!\) )(?=Результат броска)")
_COLOUR = re.compile(
    r"(?<![-\w])color: ?(?:(?P<named>\w{0,12}(?:green|lime))|#(?P<hex>[0-9a-f]{6}|[0-9a-f]{3})\b"
    r"|rgba?\((?P<rgb>\d{1,3}, ?\d{1,3}, ?\d{1,3}))"
)


def _header(post: Tag) -> Header | None:
    """The speaker, the nickname and the date follow one another, on however many lines."""
    cell = find(post, ".firstrow") or post
    text = "\n".join(cell.stripped_strings)
    date = _DATE.search(text)
    names = " ".join(text[: date.start()].split()) if date else ""
    if not date or not names:
        return None
    speaker = text_of(find(cell, ".gray6")) or text.partition("\n")[0]
    return Header(speaker, names.removeprefix(speaker), text[date.start() :])


def _is_green(element: Tag) -> bool:
    """Players can't colour text here. An addressee sees a private block in green, with no caption."""
    colour = _COLOUR.search(f"{attribute(element, 'style')};color:{attribute(element, 'color')}".lower())
    if not colour or colour["named"]:
        return bool(colour) or "green" in attribute(element, "class").lower()
    if digits := colour["hex"]:
        red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    else:
        red, green, blue = map(int, colour["rgb"].split(","))
    return green > max(red, blue) + 20


def _dice(blocks: list[Tag]) -> Dice:
    """A folded list may hold its hidden lines too. If every number is there, the fold hides nothing."""
    lines = [part.strip() for block in blocks for line in lines_of(block) for part in _GLUED.split(line)]
    if not any("Показать все броски" in line for line in lines):
        return Dice(lines)
    numbered = {int(number[1]): line for line in lines if (number := _NUMBER.match(line)) and ROLLED.match(line)}
    if numbered and max(numbered) == len(numbered):
        return Dice([line for _, line in sorted(numbered.items())])
    return Dice(lines)


ENGINE = Engine(
    signs=("commentItem", "firstrow"),
    post=(".commentItem", "table:has(> tr > .firstrow, > tbody > tr > .firstrow)"),
    body=".dmtxt, .thirdrow",
    whole_post=True,
    number=('[colspan="3"] span.comment', "span.comment", '[colspan="3"]'),
    edited=(".comment",),
    roles={
        "doubtful": ".dmtxt .p :is(span, div)[class]",
        "controls": '.comment, [colspan="3"], a',
        "comment": ".postcomment",
        "dice": ".diceRollsbg",
        "drop": ".firstrow",
    },
    title=(':is(h1, h2, title):-soup-contains("ходы игроков")', "title"),
    page_parameter="page",
    hides_from_guests=True,
    read_header=_header,
    looks_private=_is_green,
    read_dice=_dice,
)
