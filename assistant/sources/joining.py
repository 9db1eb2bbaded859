"""Makes one thread of several pages, in whatever order they come and however they overlap."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from assistant.findings import Finding, note, warning
from assistant.text import fold, words
from assistant.thread import Post, Thread

_TAG = re.compile(r"\[/?[a-z*]{1,9}(?:=[^\[\]\n]{0,400})?\]")
_FORUM_WORDS = re.compile(
    r"Результаты? броск\w+|Сообщение мастеру|Получатели:.*|(?:Скрыть|Показать) содержимое|^\d{1,3}\*?\)", re.MULTILINE
)
_ABOUT_THE_WHOLE = ("posts-missing", "posts-missing-above", "rooms-mixed")


def room_key(thread: Thread) -> str:
    """Equal for pages of one room, and "" where a page doesn't tell. A paste shows no address, so the title leads."""
    return " ".join(words(thread.title)) or thread.room


def join_threads(threads: Iterable[Thread]) -> Thread:
    """Each post counts once, in its latest and fullest copy."""
    pages = sorted(threads, key=_beginning)
    slots = _Slots()
    for page in pages:
        slots.add(page.posts)
    posts = slots.posts
    if all(post.time for post in posts):
        posts = sorted(posts, key=_place if all(post.number for post in posts) else _moment)
    findings = [*_page_findings(pages, posts), *gaps(posts)]
    if len({room_key(page) for page in pages} - {""}) > 1:
        findings.append(note("rooms-mixed"))
    title = next((page.title for page in pages if page.title), "")
    return Thread(tuple(posts), title, tuple(findings), next((page.room for page in pages if page.room), ""))


def gaps(posts: Sequence[Post]) -> Iterator[Finding]:
    """One warning for all the post numbers that are skipped."""
    numbered = [(place, post.number) for place, post in enumerate(posts) if post.number]
    skipped = [
        f"{low + 1}–{high - 1}" if high - low > 2 else str(low + 1)
        for (before, low), (after, high) in pairwise(numbered)
        if high - low > after - before
    ]
    if skipped:
        yield warning("posts-missing", numbers=(*skipped[:10], "…") if len(skipped) > 10 else tuple(skipped))


def _moment(post: Post) -> datetime:
    return (post.time or datetime.max).replace(second=0, microsecond=0)


def _place(post: Post) -> tuple[datetime, int]:
    return _moment(post), post.number or 0


def _beginning(thread: Thread) -> tuple[datetime, int]:
    """A draft has no time, so it goes last."""
    return _place(thread.posts[0]) if thread.posts else (datetime.max, 0)


def _page_findings(pages: list[Thread], posts: list[Post]) -> Iterator[Finding]:
    seen = set()
    for page in pages:
        for finding in page.findings:
            key = (finding.code, finding.variant, repr(finding.facts))
            mended = finding.code == "guest-view" and not any(post.partial for post in posts)
            if key not in seen and not mended and finding.code not in _ABOUT_THE_WHOLE:
                seen.add(key)
                yield finding


def _wording(post: Post) -> str:
    """What stays of a post whether it was pasted or saved."""
    return " ".join(words(_FORUM_WORDS.sub("", _TAG.sub("", post.text))))


def _worth(post: Post) -> tuple[datetime, bool, bool, int]:
    return post.edited or datetime.min, not post.partial, post.parts is not None, len(post.text)


class _Slots:
    """Posts without repeats. Numbers shift after a deletion, so a post is known by its speaker and minute first."""

    def __init__(self) -> None:
        self.posts: list[Post] = []
        self._known: dict[tuple[object, ...], int] = {}
        self._in_minute: dict[tuple[object, ...], list[int]] = defaultdict(list)

    def add(self, page: Sequence[Post]) -> None:
        on_page = Counter(self._minute(post) for post in page)
        earlier = len(self.posts)
        for post in page:
            minute = self._minute(post)
            marks = self._marks(post, minute)
            slot = next((self._known[mark] for mark in marks if mark in self._known), None)
            if slot is not None and self._differ(post, self.posts[slot], same_page=slot >= earlier):
                slot = None
            if slot is None and post.time and on_page[minute] == 1:
                slot = self._edited_copy(post, self._in_minute[minute])
            if slot is None:
                slot = len(self.posts)
                self.posts.append(post)
                self._in_minute[minute].append(slot)
            elif _worth(post) > _worth(self.posts[slot]):
                self.posts[slot] = post
            self._known.update(dict.fromkeys(marks, slot))

    @staticmethod
    def _minute(post: Post) -> tuple[object, ...]:
        return fold(post.speaker or ""), _moment(post)

    @staticmethod
    def _marks(post: Post, minute: tuple[object, ...]) -> list[tuple[object, ...]]:
        marks: list[tuple[object, ...]] = [("id", post.id)] if post.id else []
        marks.append((*minute, _wording(post)))
        return [*marks, (*minute, post.number)] if post.number and post.time else marks

    @staticmethod
    def _differ(one: Post, other: Post, same_page: bool) -> bool:
        if one.id and other.id:
            return one.id != other.id
        return same_page and one.number != other.number

    def _edited_copy(self, post: Post, slots: list[int]) -> int | None:
        """The only post of that speaker in that minute, if an edit or a guest's view explains the other wording."""
        if len(slots) != 1:
            return None
        other = self.posts[slots[0]]
        if post.id and other.id:
            return None
        explained = post.edited != other.edited or post.partial != other.partial
        follows = bool(post.number and other.number and post.number > other.number)
        return slots[0] if explained and not follows else None
