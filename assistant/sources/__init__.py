"""Turns whatever the user has into a thread. Knows encodings and forums, and no game."""

from assistant.sources.files import decode, read_bytes
from assistant.sources.paste import read_paste
from assistant.thread import Thread


def read_thread(content: str | bytes, name: str = "") -> Thread:
    """Reads a pasted room, one post or a draft."""
    return read_paste(decode(content, name) if isinstance(content, bytes) else content, name)


def load_thread(*sources: str) -> Thread:
    """Reads files, or standard input for `-`, as one thread."""
    threads = [read_thread(read_bytes(source), source) for source in sources]
    posts = tuple(post for thread in threads for post in thread.posts)
    return Thread(posts, threads[0].title, tuple(finding for thread in threads for finding in thread.findings))
