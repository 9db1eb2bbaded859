"""Builds each Lark parser once, on first use."""

from collections.abc import Callable
from functools import cache
from typing import Any
from zlib import crc32

from lark import Lark, Token, Transformer

from assistant.caching import cache_folder
from assistant.resources import resource
from assistant.text import Span


@cache
def parser(name: str, builder: type[Transformer[Token, Any]]) -> Callable[[str], Any]:
    """`builder` makes our own values while the text is parsed, so that no tree is ever built."""
    grammar = resource(f"grammar/{name}.lark").read_text(encoding="utf-8")
    folder = cache_folder()
    # Lark checks that the file is of this grammar and of its own version, and builds anew if not.
    kept = str(folder / f"{name}-{crc32(grammar.encode()):08x}.parser") if folder else False
    return Lark(grammar, parser="lalr", transformer=builder(), cache=kept).parse


def span_of(first: Token, last: Token | None = None) -> Span:
    start = first.start_pos or 0
    return Span(start, start + len(first) if last is None else (last.start_pos or 0) + len(last))
