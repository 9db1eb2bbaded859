"""A thread of posts, whatever it was read from."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from assistant import limits
from assistant.findings import Finding
from assistant.patterns import rare
from assistant.text import Source, Span, is_english

GM_SPEAKERS = ("DungeonMaster", "Assistant")
# How dm.am itself heads the field that only the GM and the author see.
MASTER_HEADING = "Сообщение мастеру"

_TAGS = r"(?:\[/?[a-z]{1,9}(?:=[^\[\]\n]{0,9})?\]){0,4}"
_GAP = rf"{_TAGS} {{1,4}}{_TAGS}"
_GM = r"(?:(?:мастер|[ГД]М-?)[уа]|ведущ(?:ему|его))"
_TO_THE_GM = (
    r"(?:(?:Только|Лично|Тайно|Секретно|Приватно|Строго|По секрету),? ){0,3}"
    rf"(?:(?:мастер|[ГД]М-?)у|ведущему|Для (?:{_GM}|ГМ|GM))(?: \((?:тайно|секретно)\))?"
)
_MASTER_CAPTION = re.compile(
    rf"(?:(?:\bВ )?(?:Сообщение|Информация){_GAP}(?:для +)?{_GM}"
    r"|Message (?:to|for) (?:the )?(?:GM|master)|Master message)"
    rf"{_TAGS} *+(?::|$)"
    rf"|^[ \t]*+{_TAGS}(?:(?:{_TO_THE_GM}|(?:To|For) (?:the )?GM){_TAGS}:"
    rf"|{MASTER_HEADING}(?=\[/))",
    re.IGNORECASE | re.MULTILINE,
)
_CAPTION_HINTS = ("астер", "АСТЕР", "aster", "ASTER", "GM", "gm", "ГМ", "гм", "Гм", "ДМ", "едуще")
_LONGEST_CAPTION = 120

_FORUM_WORDS = re.compile(r"Результаты? броск\w+")
_NOT_ENGLISH = rare(r"\[/?\w+|https?://\S+|1D1")


def master_caption(text: str, within: Span | None = None) -> re.Match[str] | None:
    """A search that ignores case is slow, so it begins only near a word that the caption must have."""
    start, end = within or (0, len(text))
    hints = [place for hint in _CAPTION_HINTS if (place := text.find(hint, start, end)) >= 0]
    if not hints:
        return None
    near = max(min(hints) - _LONGEST_CAPTION, start)
    return _MASTER_CAPTION.search(text, max(near, text.rfind("\n", near, min(hints))), end)


def clipped(text: str) -> str:
    """A post past the limit is set aside unread, so no more of it is kept than shows that it is."""
    return text[: limits.POST_CHARACTERS + 1]


class Parts(NamedTuple):
    """The fields of a post. One that is absent is an empty span."""

    body: Span
    rolls: Span
    comment: Span
    master: Span


@dataclass(frozen=True, slots=True)
class Post:
    """One post. `text` is all of its fields in BBCode or plain text, and every span counts in it."""

    text: str
    source: Source
    offset: int = 0
    speaker: str | None = None
    nickname: str | None = None
    time: datetime | None = None
    number: int | None = None
    edited: datetime | None = None
    # Known where the source marks the fields. In a paste they are told apart by their captions.
    parts: Parts | None = None
    # Seen as a guest, who is shown no master messages, private blocks or hidden rolls.
    partial: bool = False
    # The forum's own name for the post, which outlives edits and renumbering.
    id: str = ""

    @property
    def published(self) -> bool:
        """Whether the forum has put its own marks on it."""
        return (self.speaker, self.time, self.number, self.edited) != (None, None, None, None)

    def position(self, offset: int) -> tuple[int, int]:
        return self.source.position(self.offset + offset)


@dataclass(frozen=True, slots=True)
class Thread:
    """Posts in order, with what the reader has to say about the input as a whole."""

    posts: tuple[Post, ...]
    title: str = ""
    findings: tuple[Finding, ...] = ()
    # What tells the room from others where its title doesn't: its address or its id.
    room: str = ""

    @property
    def language(self) -> str:
        """What the players write in. The forum's own lines are Russian whatever they write."""
        sample = "\n".join(post.text[:2000] for post in self.posts[:20])
        written = _FORUM_WORDS.sub("", sample).replace(MASTER_HEADING, "")
        return "en" if is_english(written) and is_english(_NOT_ENGLISH.sub("", written)) else "ru"
