"""Makes a thread of what the browser sent: a paste, saved pages or an address."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from assistant import InputError, Thread, load_thread, read_thread
from assistant.sources import address_in, join_threads


def addresses_in(text: str) -> list[str]:
    """Empty unless the text is only addresses. Anything else `load_thread` would open as a file on this machine."""
    found = list(takewhile(bool, (address_in(word) or "" for word in text.split())))
    return found if len(found) == len(text.split()) else []


def take_room(text: str, html: str, files: Sequence[tuple[str, bytes]]) -> Thread:
    """`html` is the clipboard's other form of `text`."""
    if files:
        return join_threads(read_thread(content, name) for name, content in files)
    if not text.strip():
        raise InputError("desk.error.nothing-pasted")
    if addresses := addresses_in(text):
        return load_thread(*addresses)
    plain = read_thread(text)
    if html.strip():
        # An editor's HTML, or an unknown forum's, can hold less than its plain text does.
        with suppress(InputError):
            rich = read_thread(html)
            if _signed_posts(rich) >= max(_signed_posts(plain), 1):
                return rich
    return plain


def _signed_posts(thread: Thread) -> int:
    return sum(post.speaker is not None for post in thread.posts)
