"""Text as the user gave it, and places in it."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from assistant.patterns import rare

WORD = re.compile(r"[^\W_]+(?:[-'’ʼ][^\W_]+)*")
# Latin letters that look like Cyrillic ones, and get typed in their place.
LATIN_TWINS = str.maketrans("acekopxy", "асекорху")

_ODD = re.compile("[\r\x85\u2028\u2029\xa0\u2000-\u200a\u202f\u205f\u3000\x0b\x0c\u2010\u2011\u2212]")
_PLAIN = {**dict.fromkeys("\r\x85\u2028\u2029", "\n"), **dict.fromkeys("\u2010\u2011\u2212", "-")}
_UNSEEN = re.compile("[\x00\x1a\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u0300-\u036f]")
_ODD_OR_UNSEEN = re.compile(_ODD.pattern[:-1] + _UNSEEN.pattern[1:])
_COMBINING = rare("[\u0300-\u036f]")
_DECOMPOSED = rare("[^\u0300-\u036f][\u0300-\u036f]")
_FENCE = rare(r"\A(\s*+)```\w*+[ \r]*+$|^```(?=\s*+\Z)", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")
_LINE_END = re.compile("\n")
_CHUNK = 1 << 20
_NOT_LATIN = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())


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


# `Span(*pair)` without a call in Python, for where there is one to each line of a post.
as_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


class Source:
    """One input, with its line ends, spaces and invisible characters evened out.

    Offsets count in the evened `text`; `position` leads back to what the user sees in an editor.
    """

    def __init__(self, raw: str, name: str = "", first_line: int = 1) -> None:
        self.name = name
        self.first_line = first_line
        self.text = self._spaced = raw
        if _ODD_OR_UNSEEN.search(raw):
            self._spaced = _plain_spaces(raw.removeprefix("\ufeff"))
            self.text = _drop_unseen(self._spaced)

    @cached_property
    def _dropped(self) -> Sequence[int]:
        """The offset of each removal."""
        if len(self._spaced) == len(self.text):
            return ()
        return array("I", (found.start() - count for count, found in enumerate(_UNSEEN.finditer(self._spaced))))

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return array("I", chain([0], map(re.Match.end, _LINE_END.finditer(self.text))))

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        row = bisect_right(self._line_starts, offset) - 1
        start = self._line_starts[row]
        dropped = bisect_right(self._dropped, offset) - bisect_left(self._dropped, start)
        return row + self.first_line, offset - start + dropped + 1


def evened(text: str) -> str:
    """The text that a `Source` would hold."""
    return _drop_unseen(_plain_spaces(text))


def unfenced(text: str) -> str:
    """A messenger wraps a pasted file in a code fence. Its two lines become blank, so the others keep their numbers."""
    return _FENCE.sub(r"\1", text) if "```" in text[:200] else text


def _replace_each(odd: re.Pattern[str], text: str, otherwise: str) -> str:
    """One pass for each kind of odd character: unlike `sub`, it keeps no list of millions of pieces."""
    done = 0
    while found := odd.search(text, done):
        text, done = text.replace(found[0], _PLAIN.get(found[0], otherwise)), found.start()
    return text


def _plain_spaces(text: str) -> str:
    return _replace_each(_ODD, text.replace("\r\n", "\n"), " ")


def _drop_unseen(text: str) -> str:
    """Joins decomposed letters and removes what has no width."""
    if not _UNSEEN.search(text):
        return text
    if _COMBINING.search(text):
        # Each chunk takes one more character, which may be the mark of its last letter.
        chunks = (text[start : start + _CHUNK + 1] for start in range(0, len(text), _CHUNK))
        text = "".join(_DECOMPOSED.sub(lambda pair: _composed(pair[0]), chunk)[:_CHUNK] for chunk in chunks)
    return _replace_each(_UNSEEN, text, "")


@lru_cache(maxsize=1024)
def _composed(pair: str) -> str:
    """The mark stays, to be removed with the other unseen characters."""
    return unicodedata.normalize("NFC", pair)[0] + pair[1]


def fold(text: str) -> str:
    """The form in which words are compared."""
    return text.lower().replace("ё", "е")


def words(text: str) -> list[str]:
    """The folded words of a text. An inner hyphen or apostrophe joins."""
    return WORD.findall(fold(text))


def lines(text: str, within: Span) -> Iterator[Span]:
    """Each line that isn't blank, without the spaces around it."""
    return map(as_span, map(re.Match.span, _LINE.finditer(text, *within)))


def is_english(text: str) -> bool:
    """Whether it has more Latin letters than Cyrillic ones, each of which begins with one of two bytes in UTF-8."""
    encoded = text.encode(errors="replace")
    cyrillic = encoded.count(0xD0) + encoded.count(0xD1)
    return 2 * cyrillic < len(text) and len(encoded.translate(None, _NOT_LATIN)) > cyrillic
