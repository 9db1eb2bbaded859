"""Takes the tags out of a post, and keeps the way back to the text as it was given."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lark import Token, Transformer

from assistant import limits
from assistant.errors import InputError
from assistant.parsing.grammars import parser, span_of
from assistant.patterns import rare
from assistant.text import Span, as_span

_NAME = rare(r"[a-z*]+")
# No forum here strikes it out, but its author meant it so.
_TYPED_STRIKE = rare(r"(?<!~)~~\w[^~\n]*~~(?!~)")
# Markdown's asterisks around a number or a heading. Around other words they may mark speech, and stay.
_TYPED_BOLD = rare(r"(?i)(\*\*)(?:\(?\d[\d.,)]{0,4}(?: од| очк\w+)?|(?:план|заявка|действия|перемещения):?)(\*\*)")
_SAME_AS = {"s": "strike", "hide": "private", "nsfw": "spoiler", "*": "li"}
_STYLES = {"b", "i", "u", "spoiler", "private", "quote", "strike", "img"}
_NOT_THE_POSTERS = ("quote", "strike", "img")
_BLOCKS = {"quote", "spoiler", "ul", "ol", "list", "li", "code", "pre", "center"}


class _Piece(NamedTuple):
    kind: str
    name: str
    span: Span


class _Builder(Transformer[Token, list[_Piece]]):
    def start(self, tokens: list[Token]) -> list[_Piece]:
        return [piece for one in tokens for piece in (_styled(one) if one.type == "PLAIN_STYLES" else [_piece(one)])]


def _styled(token: Token) -> list[_Piece]:
    """Between its opening brackets stand a text, then «b]bold words», then «/b]» with more text, and so on."""
    parts, start = token.split("["), token.start_pos or 0
    end = start + len(parts[0])
    pieces = [_Piece("text", "", as_span((start, end)))] if parts[0] else []
    for styled, following in zip(parts[1::2], parts[2::2], strict=True):
        closed = end + len(styled) + len("[[/b]")
        pieces.append(_Piece("styled", styled[0], as_span((end, closed))))
        end = closed + len(following) - len("/b]")
        if end > closed:
            pieces.append(_Piece("text", "", as_span((closed, end))))
    return pieces


def _piece(token: Token) -> _Piece:
    span = span_of(token)
    if token.type == "TEXT":
        return _Piece("text", "", span)
    if token.type == "LITERAL":
        return _Piece("text", "", Span(span.start + len("[noparse]"), span.end - len("[/noparse]")))
    name = "".join(_NAME.findall(token.casefold())[:1])
    return _Piece(token.type.lower(), _SAME_AS.get(name, name), span)


class Spans:
    """A set of places in a text, quick to ask."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self.merged: list[Span] = []
        self._ends: list[int] = []
        for span in sorted(spans) if spans else ():
            if self.merged and span.start <= self._ends[-1]:
                self._ends[-1] = max(span.end, self._ends[-1])
                self.merged[-1] = Span(self.merged[-1].start, self._ends[-1])
            elif span.end > span.start:
                self.merged.append(span)
                self._ends.append(span.end)

    def within(self, span: Span) -> list[Span]:
        """The parts of `span` that are in the set."""
        found = []
        for index in range(bisect_right(self._ends, span.start), len(self.merged)):
            start, end = self.merged[index]
            if start >= span.end:
                break
            found.append(Span(max(start, span.start), min(end, span.end)))
        return found

    def outside(self, span: Span) -> list[Span]:
        """The parts of `span` that are not."""
        if not self.merged:
            return [span] if span.end > span.start else []
        found, start = [], span.start
        for part in self.within(span):
            if start < part.start:
                found.append(Span(start, part.start))
            start = part.end
        if start < span.end:
            found.append(span if start == span.start else Span(start, span.end))
        return found

    def touch(self, span: Span) -> bool:
        if not self.merged:
            return False
        index = bisect_right(self._ends, span.start)
        return index < len(self.merged) and self.merged[index].start < max(span.end, span.start + 1)


NOWHERE = Spans()


class Markup:
    """`plain` is the poster's own words: no tags, quotations or struck-out text. Lists and blocks become lines."""

    def __init__(self, text: str) -> None:
        self.plain = text
        self.private = self.bold = self.italic = self.underlined = self.spoilers = NOWHERE
        self._given: list[Span] = []
        self._starts: list[int] = []
        self._has_tags = "[" in text or "~~" in text or "**" in text
        if self._has_tags:
            self._read(text, parser("markup", _Builder)(text))

    def _read(self, text: str, pieces: list[_Piece]) -> None:
        tagged = _pair(text, pieces)
        tagged["strike"] += [Span(*found.span()) for found in _TYPED_STRIKE.finditer(text)] if "~~" in text else []
        for found in _TYPED_BOLD.finditer(text) if "**" in text else ():
            tagged["strike"] += [Span(*found.span(1)), Span(*found.span(2))]
        self.private = Spans(tagged["private"]) if "private" in tagged else NOWHERE
        self.plain = self._strip(text, pieces, Spans([span for name in _NOT_THE_POSTERS for span in tagged[name]]))
        self.bold, self.italic, self.underlined, self.spoilers = [
            Spans(map(self.in_plain, tagged[name])) if tagged[name] else NOWHERE for name in ("b", "i", "u", "spoiler")
        ]

    def _strip(self, text: str, pieces: list[_Piece], foreign: Spans) -> str:
        kept: list[tuple[str, Span]] = []
        for kind, name, span in pieces:
            if kind in ("text", "styled"):
                words = span if kind == "text" else Span(span.start + len("[b]"), span.end - len("[/b]"))
                for part in foreign.outside(words):
                    kept.append((text[part.start : part.end], part))
            elif name == "quote" or (name in _BLOCKS and not foreign.touch(span)):
                edge = span.end if kind == "opening" else span.start
                kept.append(("\n• " if (kind, name) == ("opening", "li") else "\n", Span(edge, edge)))
        length = 0
        for shown, span in kept:
            self._starts.append(length)
            self._given.append(span)
            length += len(shown)
        return "".join([shown for shown, _ in kept])

    def _offset_given(self, offset: int, index: int) -> int:
        if index < 0:
            return 0
        start, end = self._given[index]
        return min(start + offset - self._starts[index], end)

    def given(self, span: Span) -> Span:
        """Where a span of `plain` stands in the text as it was given."""
        if not self._has_tags:
            return span
        index = bisect_right(self._starts, span.start) - 1
        if index >= 0 and span.start < span.end:
            shift = self._given[index].start - self._starts[index]
            if span.end + shift <= self._given[index].end:  # No tag lies inside it.
                return as_span((span.start + shift, span.end + shift))
        start = self._offset_given(span.start, index)
        end = self._offset_given(span.end, bisect_left(self._starts, span.end) - 1)
        return Span(start, max(start, end))

    def _offset_plain(self, offset: int) -> int:
        index = bisect_left(self._given, (offset + 1,)) - 1
        if index < 0:
            return 0
        start, end = self._given[index]
        return self._starts[index] + min(offset, end) - start

    def in_plain(self, span: Span) -> Span:
        return Span(self._offset_plain(span.start), self._offset_plain(span.end)) if self._has_tags else span


def _pair(text: str, pieces: list[_Piece]) -> dict[str, list[Span]]:
    """An unclosed tag ends with its line. A private block without one of its tags takes all that it might have held."""
    tagged: dict[str, list[Span]] = defaultdict(list)
    opened: dict[str, list[int]] = defaultdict(list)
    for kind, name, span in pieces:
        if name not in _STYLES:
            continue
        if kind == "styled":
            tagged[name].append(span)
        elif kind == "opening":
            opened[name].append(span.start)
            if len(opened[name]) > limits.NESTING and name in ("quote", "spoiler", "private"):
                raise InputError("post-too-nested", limit=limits.NESTING)
        elif opened[name]:
            tagged[name].append(Span(opened[name].pop(), span.end))
        elif name == "private":
            tagged[name].append(Span(0, span.end))
    for name, starts in opened.items():
        for start in starts:
            line_end = -1 if name == "private" else text.find("\n", start)
            tagged[name].append(Span(start, len(text) if line_end < 0 else line_end))
    return tagged
