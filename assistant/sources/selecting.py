"""CSS selectors on a page. The library is slow on each element, so it is asked only about the likely ones."""

import re
from functools import cache
from typing import NamedTuple

import soupsieve
from bs4 import Tag

_INNERMOST = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LAST_STEP = re.compile(r"(?P<name>[\w-]*)(?:\.(?P<class>[\w-]+))?[^\s>~+]*$")
_CLASSES_ONLY = re.compile(r"\.[\w-]+(?:, \.[\w-]+)*")


class _Selector(NamedTuple):
    """An element can match only if it has one of `classes` or `names`. The name "" stands for any."""

    classes: frozenset[str]
    names: frozenset[str]
    exact: soupsieve.SoupSieve | None


@cache
def _compiled(selector: str) -> _Selector:
    outline, removed = selector, 1
    while removed:
        outline, removed = _INNERMOST.subn(":", outline)
    steps = [step for one in outline.split(",") if (step := _LAST_STEP.search(one.strip()))]
    return _Selector(
        frozenset(step["class"] for step in steps if step["class"]),
        frozenset(step["name"] for step in steps if not step["class"]),
        None if _CLASSES_ONLY.fullmatch(selector) else soupsieve.compile(selector),
    )


def find_all(within: Tag, selector: str) -> list[Tag]:
    if not selector:
        return []
    classes, names, exact = _compiled(selector)
    if exact and "" in names:
        return exact.select(within)
    likely = [
        element
        for element in within.descendants
        if isinstance(element, Tag)
        and (element.name in names or not classes.isdisjoint(element.attrs.get("class", ())))
    ]
    return exact.filter(likely) if exact and likely else likely


def find(within: Tag, *selectors: str) -> Tag | None:
    """What the first selector that finds anything finds first."""
    return next((element for selector in selectors for element in find_all(within, selector)), None)


def outermost(within: Tag, selector: str) -> list[Tag]:
    """Without the matches inside other matches, whose text would be read once for each level."""
    found = find_all(within, selector)
    matched = set(map(id, found))
    return [element for element in found if matched.isdisjoint(map(id, element.parents))]


def attribute(element: Tag | None, *names: str) -> str:
    values = (element.get(name) for name in names) if element else ()
    return next((value if isinstance(value, str) else " ".join(value) for value in values if value), "")
