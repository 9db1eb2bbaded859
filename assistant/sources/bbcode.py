"""Turns a post's HTML back into BBCode, so that one reader serves pastes and pages alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4.element import NavigableString, PageElement, Tag

from assistant import limits
from assistant.sources.engines import Engine
from assistant.sources.fields import RECIPIENTS, Fields, literal
from assistant.sources.selecting import attribute, find_all
from assistant.sources.soup import BLOCKS, TOO_DEEP
from assistant.text import evened
from assistant.thread import GM_SPEAKERS

_BY_NAME = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "ins": "u", "ul": "ul", "ol": "ol", "li": "li"}
_BY_NAME |= {"s": "strike", "strike": "strike", "del": "strike", "blockquote": "quote", "details": "spoiler"}
_BY_NAME |= dict.fromkeys(("head", "title", "textarea", "select", "noscript", "template", "svg", "iframe"), "drop")
_BY_CLASS = (
    ("private", re.compile("private|secret|whisper", re.IGNORECASE)),
    ("spoiler", re.compile("spoiler|nsfw", re.IGNORECASE)),
    ("private", re.compile("hide", re.IGNORECASE)),
    ("quote", re.compile("quote", re.IGNORECASE)),
    ("strike", re.compile(r"strike|\bbb-?s\b", re.IGNORECASE)),
    ("b", re.compile(r"bold|\bbb-?b\b", re.IGNORECASE)),
    ("i", re.compile(r"italic|\bbb-?i\b", re.IGNORECASE)),
    ("u", re.compile(r"underline|\bbb-?u(?:line)?\b", re.IGNORECASE)),
)
_BY_STYLE = (
    ("strike", re.compile("line-through")),
    ("b", re.compile(r"font-weight: ?(?:bold|[6-9]00)")),
    ("i", re.compile(r"font-style: ?italic")),
    ("u", re.compile(r"text-decoration(?:-line)?: ?underline")),
)
_NESTED = ("quote", "spoiler", "private")
_STYLES = ("b", "i", "u", "ul", "ol", "li", "spoiler")
_SPACES = re.compile("[ \t\n]+")
_TOGGLE = re.compile(r"(?:Показать|Скрыть) (?:содержимое|шокирующий контент)")
_SPOILER_WORD = re.compile(r"^ ?(?:Spoiler|Спойлер|Сверн[уё]тый текст)(?::| ?$)")
_CONTROLS = re.compile(r"(?>Отредактировано [\d.]+ в [\d:]+|Редактировать|Удалить|[-+=\d|#№ ])*+")


def text_of(element: Tag | None) -> str:
    """The words of an element on one line."""
    return " ".join(evened(element.get_text(" ")).split()) if element else ""


def write_fields(root: Tag, engine: Engine) -> Fields:
    """Stops once the post is surely past the limit."""
    return _Writer(root, engine, ()).write(limits.POST_CHARACTERS)


def page_text(root: Tag, engine: Engine) -> str:
    """What a browser would copy, but that quotations, struck-out text and private blocks keep their tags."""
    return _Writer(root, engine, _STYLES).write().text


def lines_of(element: Tag, line: str = "") -> list[str]:
    """The lines that a browser would show, with no tags. `line` selects elements that a style makes lines of."""
    writer = _Writer(element, Engine(roles={"line": line}), (*_STYLES, *_NESTED, "strike"))
    return [line.strip() for line in writer.write().text.split("\n") if line.strip()]


@dataclass
class _Field:
    """Tags open just before their first word, so that an empty element leaves nothing and lines start clean."""

    pieces: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    length: int = 0
    breaks: int = 0
    space: bool = False

    def add(self, text: str) -> None:
        self.space |= text.startswith(" ")
        if words := text.strip(" "):
            gap = "\n" * min(self.breaks, 2) or " " * self.space
            self.pieces += (gap if self.pieces else "", *self.waiting, words)
            self.length += len(words)
            self.waiting, self.breaks, self.space = [], 0, text.endswith(" ")

    def end_line(self) -> None:
        self.breaks = max(self.breaks, 1)

    def close(self, name: str) -> None:
        if self.waiting:
            self.waiting.pop()
        else:
            self.pieces.append(f"[/{name}]")


class _Writer:
    def __init__(self, root: Tag, engine: Engine, unwritten: tuple[str, ...]) -> None:
        self._root, self._engine, self._unwritten = root, engine, unwritten
        self._roles = {id(one): role for role, selector in engine.roles.items() for one in find_all(root, selector)}
        self._fields = Fields()
        self._text, self._comment = _Field(), _Field()
        self._out = self._text
        self._depth = dict.fromkeys((*_NESTED, "doubtful", "pre"), 0)
        self._depth["pre"] = engine.keeps_newlines and not root.find("br")
        self._after_private = False

    def write(self, longest: int = limits.INPUT_BYTES) -> Fields:
        """Walks with a stack of its own, since a page may nest deeper than Python recurses."""
        stack = [self._visit(self._root)]
        while stack and self._out.length <= longest:
            child = next(stack[-1], None)
            if child is None:
                stack.pop()
            elif isinstance(child, Tag):
                stack.append(self._visit(child))
            elif isinstance(child, NavigableString):
                self._words(evened(child))
        self._fields.text, self._fields.comment = "".join(self._text.pieces), "".join(self._comment.pieces)
        return self._fields

    def _words(self, text: str) -> None:
        if self._out.waiting[-1:] == ["[spoiler]"]:
            text = _SPOILER_WORD.sub("", _SPACES.sub(" ", text)) if not self._depth["pre"] else text
        caption = RECIPIENTS.search(text)
        before = text[: caption.start()] if caption else text
        self._flow(before)
        if before.strip():
            self._after_private = self._depth["private"] + self._depth["doubtful"] > 0
        if caption:
            # The caption follows a private block. Unless we knew that block, we don't know where it began.
            self._fields.unbounded_secret |= not self._after_private
            self._out.end_line()
            self._flow(text[caption.start() :])
            if text.rstrip().endswith("."):
                self._out.end_line()

    def _flow(self, text: str) -> None:
        for place, line in enumerate(text.split("\n") if self._depth["pre"] else [text]):
            self._out.breaks += place > 0
            self._out.add(literal(_SPACES.sub(" ", line)))

    def _role(self, element: Tag) -> str:
        given = self._roles.get(id(element), "") if element is not self._root else "plain"
        if given == "controls":
            given = "drop" if _CONTROLS.fullmatch(text_of(element)) else ""
        if given and given != "doubtful":
            return given
        if element.name in ("a", "button") and _TOGGLE.fullmatch(evened(element.string or "").strip()):
            return self._toggle(element)
        classes = attribute(element, "class")
        known = next((role for role, sign in _BY_CLASS if classes and sign.search(classes)), "")
        named = _BY_NAME.get(element.name, "")
        doubtful = named != "drop" and (given or self._engine.looks_private(element))
        return known or ("doubtful" if doubtful else named)

    def _toggle(self, link: Tag) -> str:
        """A spoiler's content follows its link. Where it wasn't copied, the link stays as the sign of that."""
        after = next(
            (one for one in link.next_siblings if getattr(one, "name", None) != "br" and one.text.strip()), None
        )
        if not isinstance(after, Tag) or after.name not in ("div", "span"):
            return "line"
        if self._roles.get(id(after), "doubtful") == "doubtful":
            self._roles[id(after)] = "spoiler"
        return "drop"

    def _visit(self, element: Tag) -> Iterator[PageElement]:
        self._fields.too_deep |= TOO_DEEP in element.attrs
        if element.name == "br":
            self._out.breaks += 1
            return
        role = self._role(element)
        block = role == "line" or element.name in BLOCKS
        if block:
            self._out.end_line()
        self._out.space |= element.name in ("td", "th")
        if role == "dice":
            self._dice(element)
        elif role in ("comment", "aside"):
            yield from self._apart(element, returns=role == "aside")
        elif role != "drop":
            yield from self._styled(element, role)
        if block or element.name == "td":
            self._out.end_line()

    def _dice(self, block: Tag) -> None:
        self._fields.blocks.append(block)
        if self._text.pieces:
            self._out = self._comment
        self._out.end_line()

    def _apart(self, element: Tag, returns: bool) -> Iterator[PageElement]:
        """Nothing after the comment is story, but a story goes on after an aside. A secret stays where it is."""
        before = self._out
        if not any(self._depth[role] for role in ("private", "doubtful", "quote")):
            self._out = self._comment
        self._out.end_line()
        yield from element.contents
        self._out = before if returns else self._out

    def _styled(self, element: Tag, role: str) -> Iterator[PageElement]:
        style, out = attribute(element, "style"), self._out
        repeated = role == "spoiler" and out.waiting[-1:] == ["[spoiler]"]
        tags = [] if role in ("", "plain", "line") or repeated else [role]
        if role == "doubtful":
            tags = ["private", *filter(None, [_BY_NAME.get(element.name)])]
        tags += [name for name, sign in _BY_STYLE if style and name != role and sign.search(style)]
        tags = [name for name in tags if name not in self._unwritten]
        keeps_lines = element.name in ("pre", "code") or "white-space:pre" in style.replace(" ", "")
        entered = [name for name in (role, "pre" if keeps_lines else "") if name in self._depth]
        for name in entered:
            self._depth[name] += 1
            self._fields.too_deep |= self._depth[name] > limits.NESTING
        out.waiting += [_private_tag(element) if name == "private" else f"[{name}]" for name in tags]
        yield from element.contents
        for name in reversed(tags):
            out.close(name)
        if out is not self._out and "private" in tags:
            self._fields.unbounded_secret = True
        for name in entered:
            self._depth[name] -= 1


def _private_tag(element: Tag) -> str:
    """A bare tag is for the GM alone. Other readers' names decide nothing, so they aren't carried over."""
    readers = {name.strip() for name in attribute(element, "data-recipients").split(",")}
    listed = element.has_attr("data-recipients") or "private-message" in attribute(element, "class")
    return "[private]" if listed and readers <= {"", *GM_SPEAKERS} else '[private="…"]'
