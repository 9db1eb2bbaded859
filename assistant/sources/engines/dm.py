"""The live dm.am. Its class names are known and its nesting isn't, so the whole of a post's card is read."""

import re

from bs4.element import AttributeValueList, Tag

from assistant.sources.bbcode import lines_of, text_of
from assistant.sources.engines import Dice, Engine, Header
from assistant.sources.fields import unfolded
from assistant.sources.guests import MASTER_FIELD
from assistant.sources.selecting import attribute, find, find_all
from assistant.text import evened

_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_HARMLESS_CLASS = re.compile(
    r"p|dmtxt|(?:post)?comment|\w+row|dice\w+|hyphenate|.*(?:code|tab|link|list).*", re.IGNORECASE
)
_HARMLESS_NAMES = ("a", "img", "br", "pre", "code", "ul", "ol", "li", "tr", "td")
_UNKNOWN = "unknown-to-us"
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
    names = text[: date.start()].strip() if date else ""
    if not date or not names:
        return None
    marked = find(cell, ".gray6")
    if marked and not marked.find("br") and not _DATE.search(marked.text) and (speaker := text_of(marked)):
        nickname = " ".join(evened(names).split()).partition(speaker)[2]
    else:
        speaker, _, nickname = names.partition("\n")
    return Header(speaker, nickname, text[date.start() :])


def _count_posts(page: Tag) -> int:
    return sum(any(map(_DATE.search, cell.strings)) for cell in find_all(page, ".firstrow"))


def _mark_unknown(post: Tag) -> None:
    """Players can't give text a class, and we don't know those of secrets. So any class we can't place may be one."""
    text = find(post, ".dmtxt", ".thirdrow > div")
    inner = text.find(True, recursive=False) if text else None
    first = inner if inner and "p" in inner.get_attribute_list("class") else text
    landmarks = filter(None, (first, *find_all(post, ".diceRollsbg, .postcomment, .comment")))
    frame = {id(one) for landmark in landmarks for one in (landmark, *landmark.parents)}
    for element in post.descendants:
        if isinstance(element, Tag) and id(element) not in frame and element.name not in _HARMLESS_NAMES:
            labelled = any(name == "title" or name.startswith("data-") for name in element.attrs)
            if labelled or not all(map(_HARMLESS_CLASS.fullmatch, attribute(element, "class").split())):
                element.attrs["class"] = AttributeValueList([*element.get_attribute_list("class"), _UNKNOWN])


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
    lines = (line for block in blocks for line in lines_of(block, ".diceLine"))
    return Dice(unfolded([part.strip() for line in lines for part in _GLUED.split(line)]))


ENGINE = Engine(
    signs=("commentItem", "firstrow"),
    post=(".commentItem", "table:has(.firstrow):not(:has(table))"),
    body=".dmtxt, .thirdrow",
    whole_post=True,
    number=('[colspan="3"] span.comment', "span.comment", 'td[colspan="3"]'),
    edited=(".comment",),
    roles={
        "doubtful": f".{_UNKNOWN}",
        "controls": '.comment, td[colspan="3"], a',
        "comment": ".postcomment",
        "dice": ".diceRollsbg, .diceLine",
        "drop": ".firstrow",
    },
    title=(':is(h1, h2, title):-soup-contains("ходы игроков")', "title"),
    page_parameter="page",
    member_sign=MASTER_FIELD,
    count_posts=_count_posts,
    prepare=_mark_unknown,
    read_header=_header,
    looks_private=_is_green,
    read_dice=_dice,
)
