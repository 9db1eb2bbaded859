"""Keeps users' text as text in a terminal and in BBCode."""

from assistant.patterns import rare

_CONTROL = rare("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# `[noparse]` can be closed from inside, and differs between forums; look-alike brackets depend on nothing.
_BRACKETS = str.maketrans("[]", "［］")
_EMPHASIS = rare(r"［(b|i|u)］([^［］]*)［/\1］")


class Raw(str):
    """Markup that we made ourselves, and that is printed as it is."""


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text)


def bbcode(text: str) -> str:
    return printable(text).translate(_BRACKETS)


def with_emphasis(text: str) -> Raw:
    """The GM's narration may use closed `[b]`, `[i]` and `[u]`, and no other tag."""
    return Raw(_EMPHASIS.sub(r"[\1]\2[/\1]", bbcode(text)))
