"""Makes one thread of several pages, in whatever order they come and however they overlap."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from assistant import limits
from assistant.errors import InputError
from assistant.findings import Finding, note, warning
from assistant.patterns import rare
from assistant.text import fold, words
from assistant.thread import Post, Thread

_NOT_WORDING = rare(
    r"\[/?[a-z*]{1,9}(?:=[^\[\]\n]{0,400})?\]|Результаты? броск\w+|Сообщение мастеру|Получатели:.*"
    r"|(?:Скрыть|Показать) содержимое|^\d{1,3}\*?\)",
    re.MULTILINE,
)
_MOST_GAPS = 10

_Mark = tuple[object, ...]


def room_key(thread: Thread) -> str:
    """Equal for pages of one room, and "" where a page doesn't tell."""
    return thread.room or " ".join(words(thread.title))


def join_threads(threads: Iterable[Thread]) -> Thread:
    """Each post counts once, in its latest and fullest copy."""
    pages = list(threads)
    runs = sorted((run for page in pages for run in _runs(page.posts)), key=_beginning)
    posts = _Slots(runs).in_order()
    if len(posts) > limits.POSTS:
        raise InputError("sources.too-many-posts", limit=limits.POSTS)
    findings = [*_page_findings(pages, posts), *_gaps(posts)]
    if len({room_key(page) for page in pages} - {""}) > 1:
        findings.append(note("rooms-mixed"))
    title = next((page.title for page in pages if page.title), "")
    return Thread(tuple(posts), title, tuple(findings), next((page.room for page in pages if page.room), ""))


def _gaps(posts: Sequence[Post]) -> Iterator[Finding]:
    numbered = [(place, post.number) for place, post in enumerate(posts) if post.number]
    skipped = [
        f"{low + 1}–{high - 1}" if high - low > 2 else str(low + 1)
        for (before, low), (after, high) in pairwise(numbered)
        if high - low > after - before
    ]
    if skipped:
        yield warning("posts-missing", numbers=(*skipped[:_MOST_GAPS], *(["…"] if skipped[_MOST_GAPS:] else [])))


def _runs(posts: Sequence[Post]) -> list[list[Post]]:
    """Cuts where both the number and the time step back: there another page was pasted into the same file."""
    runs: list[list[Post]] = []
    for post in posts:
        last = runs[-1][-1] if runs else None
        if last is None or (post.number and post.number < (last.number or 0) and _minute(post) <= _minute(last)):
            runs.append([])
        runs[-1].append(post)
    return runs


def _minute(post: Post) -> datetime:
    """A draft has no time, so it goes last."""
    time = post.time or datetime.max
    return time.replace(second=0, microsecond=0) if time.second or time.microsecond else time


def _beginning(run: list[Post]) -> tuple[datetime, int]:
    """A page that says only «5 минут назад» is the latest."""
    return _minute(next((post for post in run if post.time), run[0])), run[0].number or 0


def _page_findings(pages: list[Thread], posts: list[Post]) -> Iterable[Finding]:
    """Each is said once, and not at all if another page has made up for it."""
    stale = {("posts-missing", ""), ("rooms-mixed", "")}
    if not any(post.partial for post in posts):
        stale |= {("guest-view", ""), ("guest-view", "cookie"), ("page-cut", "")}
    found = (finding for page in pages for finding in page.findings if (finding.code, finding.variant) not in stale)
    return {(finding.code, finding.variant, repr(finding.facts)): finding for finding in found}.values()


def _worth(post: Post) -> tuple[datetime, bool, bool, int]:
    return post.edited or datetime.min, not post.partial, post.parts is not None, len(post.text)


class _Slots:
    """Posts without repeats. Numbers shift after a deletion, so a post is known by its speaker and minute first."""

    def __init__(self, runs: list[list[Post]]) -> None:
        self._posts: list[Post] = []
        # The latest time on its page so far: sorting by it never reorders a page, whatever the clocks did.
        self._reached: list[datetime] = []
        self._known: dict[_Mark, int] = {}
        self._sent_at: dict[_Mark, list[int]] = defaultdict(list)
        sendings = [[(fold(post.speaker or ""), _minute(post)) for post in run] for run in runs]
        self._copies = Counter(sending for run in sendings for sending in run)
        self._runs = len(runs)
        for run, sent in zip(runs, sendings, strict=True):
            self._add(run, sent)

    def in_order(self) -> list[Post]:
        posts = self._posts
        if self._runs == 1:
            return posts
        numbered = all(post.number for post in posts)
        if numbered and not all(post.time for post in posts):
            return sorted(posts, key=lambda post: post.number or 0)
        places = [(time, numbered and post.number) for time, post in zip(self._reached, posts, strict=True)]
        return [posts[slot] for slot in sorted(range(len(posts)), key=places.__getitem__)]

    def _add(self, run: list[Post], sendings: list[tuple[str, datetime]]) -> None:
        on_page, first_own, reached = Counter(sendings), len(self._posts), _beginning(run)[0]
        for post, sending in zip(run, sendings, strict=True):
            reached = max(reached, sending[1]) if post.time or not post.published else reached
            marks = self._marks(post, sending)
            slots = (self._known[mark] for mark in marks if mark in self._known)
            slot = next((slot for slot in slots if self._is_copy(post, slot, slot >= first_own)), None)
            if slot is None and post.time and on_page[sending] == 1:
                slot = self._changed_copy(post, self._sent_at[sending])
            if slot is None:
                slot = len(self._posts)
                self._posts.append(post)
                self._reached.append(reached)
                self._sent_at[sending].append(slot)
            elif _worth(post) > _worth(self._posts[slot]):
                self._posts[slot] = post
            self._known.update(dict.fromkeys(marks, slot))

    def _marks(self, post: Post, sending: tuple[str, datetime]) -> list[_Mark]:
        # An id alone isn't enough: two forums, or a damaged page, may give the same one to different posts.
        marks: list[_Mark] = [("id", post.id, also) for also in (post.speaker, post.time) if post.id]
        if self._copies[sending] > 1:
            marks.append((*sending, " ".join(words(_NOT_WORDING.sub("", post.text)))))
            if post.number and post.time:
                marks.append((*sending, post.number))
        return marks

    def _is_copy(self, post: Post, slot: int, same_page: bool) -> bool:
        other = self._posts[slot]
        if post.id and other.id:
            return post.id == other.id and (post.speaker == other.speaker or post.time == other.time)
        return not same_page or (
            post.number == other.number and (post.text == other.text or post.edited != other.edited)
        )

    def _changed_copy(self, post: Post, slots: list[int]) -> int | None:
        """The only post of that speaker in that minute, if an edit or a guest's view explains the other wording."""
        if len(slots) != 1:
            return None
        other = self._posts[slots[0]]
        explained = post.edited != other.edited or post.partial != other.partial
        # An edit comes later than the copy without it, and meanwhile a number can only fall.
        older, newer = sorted((other, post), key=lambda copy: copy.edited or datetime.min)
        apart = bool(older.number and newer.number and newer.number > older.number) or bool(post.id and other.id)
        return slots[0] if explained and not apart else None
