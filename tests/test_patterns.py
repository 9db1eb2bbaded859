"""Before 3.11.5, a possessive repeat of a plain group doesn't rewind after a failed try. Debian 12 has 3.11.2."""

import pkgutil
import re
from importlib import import_module
from re import _constants as op
from re import _parser

import pytest
from lark import Lark

import assistant
from assistant.patterns import LazyPattern
from assistant.resources import resource

SAFE_TO_REPEAT = {op.ATOMIC_GROUP, op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN}


def patterns():
    for found in pkgutil.walk_packages(assistant.__path__, "assistant."):
        if not found.name.endswith("__main__"):
            for name, value in vars(import_module(found.name)).items():
                if isinstance(value, re.Pattern | LazyPattern):
                    yield f"{found.name}.{name}", value.pattern, value.flags
    for grammar in resource("grammar").glob("*.lark"):
        for terminal in Lark(grammar.read_text(encoding="utf-8"), parser="lalr").terminals:
            yield f"{grammar.name}: {terminal.name}", terminal.pattern.to_regexp(), 0


def repeats_a_plain_group(node):
    if not isinstance(node, tuple | list | _parser.SubPattern):
        return False
    if len(node) == 2 and node[0] is op.POSSESSIVE_REPEAT:
        body = node[1][2]
        if len(body) != 1 or body[0][0] not in SAFE_TO_REPEAT:
            return True
    return any(repeats_a_plain_group(child) for child in node)


@pytest.mark.parametrize(("pattern", "unsafe"), [("x|(y(?:ab?c)*+)", True), ("(?>ab?c)*+", False), ("[ab]++", False)])
def test_the_unsafe_repeat_is_told_from_the_safe_ones(pattern, unsafe):
    assert repeats_a_plain_group(_parser.parse(pattern)) is unsafe


def test_only_atomic_groups_are_repeated_possessively():
    assert [name for name, pattern, flags in patterns() if repeats_a_plain_group(_parser.parse(pattern, flags))] == []
