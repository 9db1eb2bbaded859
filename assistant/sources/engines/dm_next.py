"""The next generation of dm.am, as a browser saves it once the scripts have run."""

from bs4 import Tag

from assistant.sources.bbcode import lines_of, text_of
from assistant.sources.engines import Dice, Engine
from assistant.sources.fields import FOLD, literal, unfolded
from assistant.sources.guests import MASTER_FIELD
from assistant.sources.selecting import outermost


def _dice(blocks: list[Tag]) -> Dice:
    lines: list[str] = []
    for block in blocks:
        lines += [literal(text_of(roll)) for roll in outermost(block, ".dice-roll")] or lines_of(block)
        lines += [FOLD] if FOLD in text_of(block) else []
    return Dice(unfolded(lines))


ENGINE = Engine(
    signs=("game-post",),
    post=(".game-post",),
    body=".game-text",
    speaker=(".character-name", ".game-role", ".user-link", 'a[href*="/users/"]', ".system-text"),
    nickname=(".user-link", ".post-meta a:not(.character-name):not(:has(img))"),
    time=(".post-date",),
    number=(".post-number",),
    edited=(".post-edit-line", ".post-edited"),
    gm=".game-role",
    roles={"comment": ".metagame-text", "dice": ".dice-rolls", "private": ".private-message"},
    member_sign=MASTER_FIELD,
    keeps_newlines=True,
    master_is_private_block=True,
    read_dice=_dice,
)
