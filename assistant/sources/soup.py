"""Builds a Beautiful Soup tree in linear time, whatever the page holds.

The stock builder slows down quadratically on many `<br>` and on unfinished tags, has no bound on depth, and
leaves `<li>` and `<td>` open where a browser closes them.
"""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.builder import HTMLParserTreeBuilder

from assistant import limits
from assistant.errors import InputError

# The attribute of an element whose content nests deeper than the limit.
TOO_DEEP = "data-too-deep"

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
_ENDS = {"li": ("li",), "dd": ("dd", "dt"), "dt": ("dd", "dt"), "td": ("td", "th"), "th": ("td", "th")}
_ENDS |= {"tr": ("td", "th", "tr"), "option": ("option",), "body": ("head",)}
_ENDLESS_REFERENCE = re.compile(r"&#\d{20,}")


class _Parser(HTMLParser):
    def __init__(self, soup: BeautifulSoup) -> None:
        super().__init__()
        self._soup = soup
        self._skipped: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        stack = self._soup.tagStack
        while stack[-1].name in _ENDS.get(tag, ()) or stack[-1].name == tag == "p":
            self._soup.handle_endtag(stack[-1].name)
        if len(stack) > limits.PAGE_DEPTH and tag not in _VOID:
            stack[-1][TOO_DEEP] = ""
            self._skipped[tag] += 1
            return
        self._soup.handle_starttag(tag, None, None, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self._soup.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._skipped[tag]:
            self._skipped[tag] -= 1
        elif self._soup.open_tag_counter[tag]:
            self._skipped.clear()
            self._soup.handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if self._soup.tagStack[-1].name not in ("script", "style"):
            self._soup.handle_data(data)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """A browser takes `<![` for a comment; the standard library raises."""
        end = self.rawdata.find(">", i)
        return end if end < 0 else end + 1


class _Builder(HTMLParserTreeBuilder):
    def feed(self, markup: Any, *_: Any, **__: Any) -> None:
        # Never closed: a tag that is unfinished at the end is dropped, as in a browser.
        if self.soup is not None:
            _Parser(self.soup).feed(markup + "\n")


def parse_html(html: str, name: str = "") -> BeautifulSoup:
    if html.count("<") - html.count("</") > limits.PAGE_ELEMENTS:
        raise InputError("sources.page-too-large", name=name, limit=limits.PAGE_ELEMENTS)
    # The comment keeps the library from warning that a short text looks like a file name or XML.
    return BeautifulSoup("<!---->" + _ENDLESS_REFERENCE.sub("\ufffd", html), builder=_Builder(store_line_numbers=False))


def find(within: Tag, *selectors: str) -> Tag | None:
    """What the first selector that finds anything finds first."""
    return next(filter(None, (within.select_one(selector) for selector in selectors if selector)), None)


def find_all(within: Tag, selector: str) -> list[Tag]:
    return list(within.select(selector)) if selector else []


def attribute(element: Tag | None, *names: str) -> str:
    values = (element.get(name) for name in names) if element else ()
    return next((value if isinstance(value, str) else " ".join(value) for value in values if value), "")
