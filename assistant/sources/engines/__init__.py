"""What we know of each forum engine's pages. Each module here holds one `ENGINE`, and is found by being here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from bs4 import Tag


class Dice(NamedTuple):
    """The roll lines of a dice block, in BBCode, and whether it shows rolls whose results this reader can't see."""

    lines: list[str]
    withheld: bool = False


class Header(NamedTuple):
    speaker: str
    nickname: str
    time: str


@dataclass(frozen=True)
class Engine:
    """Strings are CSS selectors, which but for `post`, `title` and `pager` look inside one post.

    Of a tuple, the first that finds anything counts.
    """

    # A page of this engine has at least one of these classes. The first is that of a post's element.
    signs: tuple[str, ...] = ()
    post: tuple[str, ...] = ()
    # The element with the post's words. With `whole_post`, everything outside it is read too.
    body: str = ""
    whole_post: bool = False
    speaker: tuple[str, ...] = ()
    nickname: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    number: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()
    # Marks a post by the GM.
    gm: str = ""
    # What elements mean where their names and classes don't tell; a later role wins. A role is a BBCode tag, or:
    # "drop", "plain" (no tag), "line", "dice", "comment" (ends the story), "aside" (a comment inside the story),
    # "controls" (dropped if it holds only the forum's buttons) and "doubtful" (private, unless its class says more).
    roles: Mapping[str, str] = field(default_factory=dict)
    title: tuple[str, ...] = ("h1", "title")
    pager: str = ""
    # The address parameter that turns pages where the pager has no links.
    page_parameter: str = ""
    # Where guests are shown less without a trace: a pattern that only a member finds in the posts.
    member_sign: str = ""
    keeps_newlines: bool = False
    master_is_private_block: bool = False

    # For what selectors can't say.
    count_posts: Callable[[Tag], int] = lambda page: 0
    prepare: Callable[[Tag], None] = lambda post: None
    read_header: Callable[[Tag], Header | None] = lambda post: None
    looks_private: Callable[[Tag], bool] = lambda element: False
    # None where the forum has no dice block.
    read_dice: Callable[[list[Tag]], Dice] | None = None
    # Turns the codes of a dice script in the BBCode into roll lines.
    read_dice_codes: Callable[[str], str] = lambda text: text


@cache
def engines() -> tuple[Engine, ...]:
    return tuple(import_module(f"{__name__}.{module.name}").ENGINE for module in iter_modules(__path__))
