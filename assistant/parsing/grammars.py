"""Builds each Lark parser once, on first use."""

from collections.abc import Callable
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer

from assistant.resources import resource
from assistant.text import Span


@cache
def parser(name: str, builder: type[Transformer[Token, Any]]) -> Callable[[str], Any]:
    """`builder` makes our own values while the text is parsed, so that no tree is ever built."""
    grammar = resource(f"grammar/{name}.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=builder()).parse


def span_of(first: Token, last: Token | None = None) -> Span:
    last = first if last is None else last
    return Span(first.start_pos or 0, (last.start_pos or 0) + len(last))
