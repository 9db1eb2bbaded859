"""Tells by its content whether a text is a paste, a page, a page in an archive or an API's reply."""

import re
from dataclasses import replace
from typing import Literal

from assistant import limits
from assistant.errors import InputError
from assistant.findings import warning
from assistant.patterns import rare
from assistant.sources.files import decode
from assistant.sources.joining import join_threads
from assistant.sources.mhtml import page_in_archive
from assistant.sources.paste import read_paste
from assistant.text import unfenced
from assistant.thread import Thread

_HEAD, _TITLE = 4096, 300
# Whatever an archive holds is a whole page.
_PAGE_MARK = "<!doctype html>"
# A draft may well begin with a stray «<b>», so only what a browser would write counts.
_HTML = rare(
    r"\A\s*+<(?:!--|\?xml|(?:meta|head|body|div|table|tbody|tr|td|article|section|main|form|[uo]l|h[1-6]|p|blockquote"
    r"|title|script|style|link|svg)[\s>]|[a-z]+\s+[\w-]+=[\"'])|^[ \t]*+<(?:!doctype html|html[\s>])|<!--StartFragment",
    re.IGNORECASE | re.MULTILINE,
)
_POST_HEADING = rare(r"\A\s*+[^<](?s:.*)\n\d\d\.\d\d\.\d{4} \d\d:\d\d\s+[^\s<]")
_CLIPBOARD_HEADER = rare(r"\AVersion:[\d.]+\s+StartHTML:[^<]*")
_ARCHIVE = re.compile(r"\A\s*+[\w-]+:(?=.*^Content-Type:\s*(?:multipart/related|text/html))", re.I | re.M | re.S)
# A line or two of the user's own may stand above an API's reply.
_ENVELOPE = re.compile(r'^\{\s*+"(?:resources?|response|paging)"\s*+:', re.MULTILINE)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"|\s*+(?:\[\]|\{\})\s*+\Z')


def kind_of(text: str) -> Literal["json", "html", "paste"]:
    head = text[:_HEAD].lstrip("\ufeff")
    if _JSON.match(head) or _ENVELOPE.search(head[:_TITLE]):
        return "json"
    page = _HTML.search(head) if "<" in head else None
    # Below a post's heading, «<html» is what a player has typed.
    return "html" if page and not _POST_HEADING.search(head, 0, page.start()) else "paste"


def _text(content: str | bytes, name: str) -> str:
    """An archive is opened before it is decoded: a phone saves its pictures as raw bytes, which are in no encoding."""
    if isinstance(content, bytes) and _ARCHIVE.match(content[:_HEAD].decode("latin-1")):
        return _PAGE_MARK + page_in_archive(content, name)
    text = decode(content, name) if isinstance(content, bytes) else content
    if _ARCHIVE.match(text[:_HEAD].lstrip("\ufeff")):
        return _PAGE_MARK + page_in_archive(text.encode(errors="replace"), name)
    return text


def read_thread(content: str | bytes, name: str = "") -> Thread:
    """Reads a pasted room, one post, a draft, a saved page, HTML from the clipboard, or an API's reply."""
    if len(content) > limits.INPUT_BYTES:
        raise InputError("file-too-large", name=name, megabytes=limits.INPUT_BYTES // 2**20)
    try:
        return _read(unfenced(_text(content, name)), name)
    except MemoryError:
        pass
    # Raised out here, where the traceback no longer holds what was read.
    raise InputError("sources.no-memory", name=name)


def _read(text: str, name: str) -> Thread:
    kind = kind_of(text)
    if kind == "paste":
        thread = read_paste(text, name)
    elif kind == "json":
        from assistant.sources.replies import parse_json, read_reply

        envelope = None if _JSON.match(text) else _ENVELOPE.search(text, 0, _TITLE + 1)
        thread = read_reply(parse_json(text[envelope.start() if envelope else 0 :].lstrip("\ufeff"), name), name)
    else:
        from assistant.sources.pages import read_page

        thread = read_page(_CLIPBOARD_HEADER.sub("", text), name).thread
    if any("\ufffd" in post.text for post in thread.posts):
        thread = replace(thread, findings=(*thread.findings, warning("text-damaged")))
    return join_threads([thread]) if len(thread.posts) > 1 else thread
