"""Builds a Beautiful Soup tree in linear time, whatever the page holds.

The stock builder slows down quadratically on many `<br>` and on unfinished tags, has no bound on depth, and
leaves `<li>` and `<td>` open where a browser closes them.
"""

import re
from collections import Counter
from collections.abc import Collection
from html.parser import HTMLParser
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.builder import HTMLTreeBuilder

from assistant import limits
from assistant.errors import InputError

# The attribute of an element whose content nests deeper than the limit.
TOO_DEEP = "data-too-deep"
# The attribute of an element that was still open when a whole document broke off.
CUT = "data-cut"
BLOCKS = frozenset(
    re.findall(
        r"\w+",
        "p div li ul ol dl dd dt h1 h2 h3 h4 h5 h6 hr tr table pre blockquote article section aside header footer nav"
        " form details summary center fieldset legend figure",
    )
)

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
_ENDS = {"li": ("li",), "dd": ("dd", "dt"), "dt": ("dd", "dt"), "td": ("td", "th"), "th": ("td", "th")}
_ENDS |= {"tr": ("td", "th", "tr"), "option": ("option",), "body": ("head",)}
_TABLE = {"table", "thead", "tbody", "tfoot", "tr", "td", "th"}
_LOOK_BACK = 20
_LONGEST_TEXT = 10 * limits.POST_CHARACTERS
_ENDLESS_REFERENCE = re.compile(r"&#\d{20,}")
_END_OF_DOCUMENT = re.compile(r"</(?:body|html)", re.IGNORECASE)


class _Parser(HTMLParser):
    def __init__(self, soup: BeautifulSoup, post_classes: Collection[str]) -> None:
        super().__init__()
        self._soup, self._post_classes = soup, post_classes
        self._skipped: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        stack = self._soup.tagStack
        while stack[-1].name in _ENDS.get(tag, ()) or stack[-1].name == tag == "p":
            self._soup.handle_endtag(stack[-1].name)
        if len(stack) > limits.PAGE_DEPTH and tag not in _VOID and not self._ends_open_post(attrs):
            stack[-1][TOO_DEEP] = ""
            self._skipped[tag] += 1
            return
        self._soup.handle_starttag(tag, None, None, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self._soup.handle_endtag(tag)

    def _ends_open_post(self, attrs: list[tuple[str, str | None]]) -> bool:
        """The next post begins, so the tags that an earlier one never closed needn't swallow it."""
        own = [name for name in (dict(attrs).get("class") or "").split() if name in self._post_classes]
        stack = self._soup.tagStack
        for depth, element in enumerate(stack if own else ()):
            if own[0] in element.get_attribute_list("class"):
                self._soup.endData()
                while len(stack) > depth:
                    self._soup.popTag()
                self._skipped.clear()
                return True
        return False

    def _may_close(self, tag: str) -> bool:
        """As in a browser, a stray end tag closes no table cell, and a crossed inline one closes no block."""
        for element in self._soup.tagStack[:-_LOOK_BACK:-1]:
            if element.name == tag:
                break
            if tag not in _TABLE and (element.name in _TABLE or (element.name in BLOCKS and tag not in BLOCKS)):
                return False
        return True

    def handle_endtag(self, tag: str) -> None:
        if self._skipped[tag]:
            self._skipped[tag] -= 1
        elif self._soup.open_tag_counter[tag] and self._may_close(tag):
            self._skipped.clear()
            self._soup.handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if self._soup.tagStack[-1].name not in ("script", "style"):
            # No post is so long, and one that is will be set aside whatever it says.
            self._soup.handle_data(data if len(data) <= _LONGEST_TEXT else "…" * (limits.POST_CHARACTERS + 1))

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """A browser takes `<![` for a comment; the standard library raises."""
        end = self.rawdata.find(">", i)
        return end if end < 0 else end + 1


class _Builder(HTMLTreeBuilder):
    def __init__(self, post_classes: Collection[str]) -> None:
        super().__init__(store_line_numbers=False)
        self._post_classes = post_classes

    def feed(self, markup: Any) -> None:
        if self.soup is None:
            return
        # Never closed: a tag that is unfinished at the end is dropped, as in a browser.
        parser = _Parser(self.soup, self._post_classes)
        parser.feed(markup)
        parser.feed("\n")
        if self.soup.open_tag_counter["html"] and (parser.rawdata.strip() or not _END_OF_DOCUMENT.search(markup)):
            for element in self.soup.tagStack:
                element[CUT] = ""


def parse_html(html: str, name: str = "", post_classes: Collection[str] = ()) -> BeautifulSoup:
    closing = html.count("</")
    if max(closing, html.count("<") - closing) > limits.PAGE_ELEMENTS:
        raise InputError("sources.page-too-large", name=name, limit=limits.PAGE_ELEMENTS)
    # The comment keeps the library from warning that a short text looks like a file name.
    html = _ENDLESS_REFERENCE.sub("\ufffd", html if "<" in html else f"<!---->{html}")
    return BeautifulSoup(html, builder=_Builder(post_classes))


def take_out(elements: list[Tag]) -> None:
    """Left to itself, the library would search for each one among all its siblings."""
    parents = {id(element.parent): element.parent for element in elements if element.parent}
    places = {id(child): place for parent in parents.values() for place, child in enumerate(parent.contents)}
    for element in reversed(elements):
        element.extract(places[id(element)])
