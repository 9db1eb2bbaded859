"""Text as the user gave it, and places in it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

WORD = re.compile(r"[^\W_]+(?:[-'’ʼ][^\W_]+)*")

_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000\x0b\x0c]")
_ODD_HYPHEN = re.compile("[\u2010\u2011\u2212]")
_UNSEEN = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u0300-\u036f]+")
_CYRILLIC = re.compile("[а-яё]{2,}")
_LATIN = re.compile("[a-z]{2,}")


class Span(NamedTuple):
    """A stretch of text: from `start` up to, but without, `end`."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Source:
    """One input, with its line ends, spaces and invisible characters evened out.

    Offsets count in the evened `text`; `position` leads back to what the user sees in an editor.
    """

    def __init__(self, raw: str, name: str = "", first_line: int = 1) -> None:
        self.name = name
        self.first_line = first_line
        evened = _ODD_HYPHEN.sub("-", _ODD_SPACE.sub(" ", _LINE_BREAK.sub("\n", raw.removeprefix("\ufeff"))))
        self.text, self._dropped = _drop_unseen(evened)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        row = bisect_right(self._line_starts, offset) - 1
        start = self._line_starts[row]
        dropped = bisect_right(self._dropped, offset) - bisect_left(self._dropped, start)
        return row + self.first_line, offset - start + dropped + 1


def _drop_unseen(text: str) -> tuple[str, list[int]]:
    """Joins decomposed letters and removes what has no width; gives the offset of each removal."""
    pieces: list[str] = []
    dropped: list[int] = []
    done = 0
    for found in _UNSEEN.finditer(text):
        piece = text[done : found.start()]
        if piece:
            pieces.append(piece[:-1] + unicodedata.normalize("NFC", piece[-1] + found[0][0])[0])
        dropped.extend([found.start() - len(dropped)] * len(found[0]))
        done = found.end()
    return "".join(pieces) + text[done:], dropped


def fold(text: str) -> str:
    """The form in which words are compared."""
    return text.lower().replace("ё", "е")


def words(text: str) -> list[str]:
    """The folded words of a text. An inner hyphen or apostrophe joins."""
    return WORD.findall(fold(text))


def lines(text: str, within: Span) -> Iterator[Span]:
    """Each line that isn't blank, without the spaces around it."""
    start = within.start
    for line in within.of(text).split("\n"):
        if stripped := line.strip():
            first = start + len(line) - len(line.lstrip())
            yield Span(first, first + len(stripped))
        start += len(line) + 1


def is_english(text: str) -> bool:
    folded = text.lower()
    return len(_LATIN.findall(folded)) > len(_CYRILLIC.findall(folded))
