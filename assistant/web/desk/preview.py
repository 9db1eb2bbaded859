"""The GM's post as the forum would show it to one reader."""

import re
from dataclasses import dataclass, field

# Users' brackets are look-alikes by now, so each of these is a tag that a template wrote.
_TAG = re.compile(r'\[(/?)(b|i|u|s|strike|code|spoiler|quote|private)(?:="?([^\[\]"\n]*)"?)?\]', re.IGNORECASE)
_BLOCKS = ("spoiler", "quote", "private", "code")
GUEST = "guest"
GM = "gm"


@dataclass
class Node:
    """`value` is a spoiler's title, or a private block's addressees."""

    tag: str
    value: str = ""
    children: list["Node | str"] = field(default_factory=list)


def as_player(name: str) -> str:
    """A character may be called anything, «guest» too."""
    return f"player:{name}"


def preview(post: str, reader: str) -> list[Node | str]:
    """`reader` is GM, GUEST or `as_player(name)`. A block that isn't theirs leaves no trace."""
    opened = [Node("")]
    position, after_block = 0, False
    for tag in _TAG.finditer(post):
        closes, name, value = tag[1], tag[2].lower(), tag[3] or ""
        if closes and name != opened[-1].tag:
            continue
        _add_text(opened[-1], post[position : tag.start()], after_block)
        position, after_block = tag.end(), name in _BLOCKS
        if closes:
            opened.pop()
            continue
        node = Node(name, value)
        if name != "private" or reader == GM or reader in (as_player(one.strip()) for one in value.split(",")):
            opened[-1].children.append(node)
        opened.append(node)
    _add_text(opened[-1], post[position:].rstrip(), after_block)
    return opened[0].children


def _add_text(node: Node, text: str, after_block: bool) -> None:
    """A block ends its own line."""
    if text := text.removeprefix("\n") if after_block else text:
        node.children.append(text)
