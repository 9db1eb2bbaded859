"""Gamers' Plane."""

import re

from bs4 import Tag

from assistant.sources.bbcode import text_of
from assistant.sources.engines import Dice, Engine
from assistant.sources.fields import roll_line
from assistant.sources.selecting import find, find_all, outermost

_FORMULA = re.compile(r"(?<!\w)\d{0,9}d\d{1,9}(?: ?[-+] ?\d{1,9}(?:d\d{1,9})?){0,20}", re.IGNORECASE)
_HIDDEN = re.compile(r"\[[^\[\]]{0,20}Hidden[^\[\]]{0,20}\]")
_TOTAL = re.compile(r"= ?(-?\d+)")


def _prepare(post: Tag) -> None:
    """A spoiler's title follows a «[ +- ]» switch."""
    for tag in find_all(post, ".spoiler > .tag"):
        tag.string = text_of(tag).partition("]")[2]


def _roll(roll: Tag) -> list[str]:
    """«Speed - (1d100+5)», then «( 37 ) + 5 = 42» for each formula."""
    heading, hidden = _HIDDEN.subn("", text_of(find(roll, ".rollString")))
    reason, _, formulas = heading.rpartition(" - (") if " - (" in heading else heading.rpartition(" - ")
    if _FORMULA.search(reason) and not _FORMULA.search(formulas):
        reason, formulas = formulas, reason
    reason = reason or _FORMULA.sub("", formulas).strip(" ():,-–—")
    totals = [text_of(total).lstrip("= ") for total in find_all(roll, ".rollTotal")]
    totals = totals or _TOTAL.findall(text_of(roll).removeprefix(text_of(find(roll, ".rollString"))))
    lines = []
    for formula, total in zip(_FORMULA.findall(formulas), totals, strict=False):
        die = re.sub(r"^\d*D\d+", r"\g<0>E" if "RA" in formulas else r"\g<0>", formula.upper())
        line = roll_line(die, total if total.lstrip("-").isdecimal() else "?", reason)
        lines.append(f'[private="…"]{line}[/private]' if hidden else line)
    return lines


def _dice(blocks: list[Tag]) -> Dice:
    rolls = [_roll(roll) for block in blocks for roll in outermost(block, ".roll")]
    return Dice([line for lines in rolls for line in lines], withheld=not all(rolls))


ENGINE = Engine(
    signs=("postBlock",),
    post=("div.postBlock",),
    body=".postContent div.post",
    speaker=(".charName", ".posterName .username"),
    nickname=(".posterName .username",),
    time=(".postedOn",),
    edited=(".editInfoDiv",),
    gm='.posterName img[src*="gm_icon"]',
    roles={
        "aside": "blockquote.oocText",
        "dice": ".rolls",
        "private": "aside.note, blockquote.note",
        "drop": ".editInfoDiv, .oocText > div:first-child, .snippetBBCode",
    },
    pager=".paginateDiv",
    member_sign=r"\[private",
    prepare=_prepare,
    read_dice=_dice,
)
