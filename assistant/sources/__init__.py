"""Turns whatever the user has into a thread. Knows encodings and forums, and no game."""

import os
import re
from collections.abc import Callable

from assistant.sources.content import read_thread
from assistant.sources.files import read_bytes
from assistant.sources.joining import join_threads, room_key
from assistant.thread import Thread

__all__ = ["address_in", "join_threads", "load_thread", "read_thread", "room_key"]

_WITHOUT_SCHEME = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/(?:\S*\?\w+=|(?:threads|forums|game)/)\S*", re.IGNORECASE)


def address_in(source: str | os.PathLike[str]) -> str | None:
    """The web address that a source is, if it is one. Browsers show addresses without `https://`."""
    if not isinstance(source, str):
        return None
    if source.strip().lower().startswith(("http://", "https://")):
        return source.strip()
    return f"https://{source}" if _WITHOUT_SCHEME.fullmatch(source) and not os.path.exists(source) else None


def load_thread(
    *sources: str | os.PathLike[str],
    cookie: str = "",
    progress: Callable[[str, dict[str, int]], None] | None = None,
    one_page: bool = False,
) -> Thread:
    """Reads files, standard input for `-`, and addresses as one thread.

    An address is followed through its thread's pages unless `one_page` is set. `cookie` goes only to the origin of
    the first address.
    """
    files = [os.fspath(source) for source in sources if not address_in(source)]
    threads = [read_thread(read_bytes(file), file) for file in dict.fromkeys(files)]
    if addresses := list(dict.fromkeys(filter(None, map(address_in, sources)))):
        from assistant.sources.fetching import fetch_threads

        threads += fetch_threads(addresses, cookie, progress, one_page)
    return threads[0] if len(threads) == 1 else join_threads(threads)
