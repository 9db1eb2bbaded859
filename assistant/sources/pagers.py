"""Finds the addresses of a thread's other pages."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from bs4 import Tag

from assistant.sources.bbcode import text_of
from assistant.sources.pages import Page
from assistant.sources.selecting import attribute, find, find_all

_NOT_PAGES = ("module", "room", "pagesize")


class Direction(NamedTuple):
    step: int
    marked: str
    worded: re.Pattern[str]


FORWARD = Direction(
    1,
    'a[rel~="next"], a.next, .next > a, a.pageNav-jump--next',
    re.compile(r"[>›»→]|(?:Впер[её]д|След|Далее|Next)[\w. ›»>]{0,20}", re.IGNORECASE),
)
BACK = Direction(
    -1,
    'a[rel~="prev"], a.prev, a.previous, .previous > a, a.pageNav-jump--prev',
    re.compile(r"[<‹«←]|[<‹« ]{0,3}(?:Назад|Пред|Prev)[\w. ]{0,20}", re.IGNORECASE),
)


def neighbour(page: Page, address: str, direction: Direction) -> str | None:
    """The link that is marked as leading that way, else the one with the next number, else one worded so."""
    for pager in find_all(page.soup, page.engine.pager):
        links = find_all(pager, "a[href]")
        current = _current(pager)
        numbered = (link for link in links if current and text_of(link) == str(current + direction.step))
        worded = (link for link in links if direction.worded.fullmatch(text_of(link)))
        target = attribute(find(pager, direction.marked) or next(numbered, None) or next(worded, None), "href")
        if target and not target.startswith(("#", "javascript:")):
            try:
                return urljoin(address, target)
            except ValueError:
                return target
    return None


def _current(pager: Tag) -> int | None:
    """The page's own number is marked, or is the only one that isn't a link."""
    marked = text_of(find(pager, "[class*=current]", ".active"))
    bare = (text.strip() for text in pager.find_all(string=True) if not text.find_parent("a"))
    return next((int(text) for text in (marked, *bare) if text.isdecimal() and len(text) < 7), None)


def page_parameter(page: Page, address: str) -> str:
    """The parameter that the page's own numbered links turn pages with, else the one that we suppose."""
    own = dict(parse_qsl(urlsplit(address).query))
    for link in find_all(page.soup, 'a[href*="?"]'):
        asked = dict(parse_qsl(attribute(link, "href").partition("?")[2].partition("#")[0]))
        changed = [(name, value) for name, value in asked.items() if own.get(name) != value]
        if own and own.keys() <= asked.keys() and len(changed) == 1 and changed[0][1] == (link.string or "").strip():
            name, value = changed[0]
            if value.isdecimal() and name.lower() not in _NOT_PAGES:
                return name
    return page.engine.page_parameter


def with_parameters(address: str, **parameters: int) -> str:
    parts = urlsplit(address)
    replaced = {name.lower() for name in parameters}
    kept = [(name, value) for name, value in parse_qsl(parts.query) if name.lower() not in replaced]
    return parts._replace(query=urlencode([*kept, *parameters.items()]), fragment="").geturl()
