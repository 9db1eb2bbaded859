"""Turns whatever the user has into a thread. Knows encodings and forums, and no game."""

from os import PathLike

from assistant.sources.files import decode, read_bytes
from assistant.sources.joining import join_threads, room_key
from assistant.sources.paste import read_paste
from assistant.thread import Thread

__all__ = ["join_threads", "load_thread", "read_thread", "room_key"]


def read_thread(content: str | bytes, name: str = "") -> Thread:
    """Reads a pasted room, one post or a draft."""
    return read_paste(decode(content, name) if isinstance(content, bytes) else content, name)


def load_thread(*sources: str | PathLike[str]) -> Thread:
    """Reads files, or standard input for `-`, as one thread."""
    return join_threads(read_thread(read_bytes(str(source)), str(source)) for source in sources)
