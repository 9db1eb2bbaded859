"""What a check has to say. It holds facts; the renderer words them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from assistant.text import Span

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One broken rule, doubt or remark.

    `facts` never hold text from a post: that is shown through `spans`, so that secrecy is decided in one place.
    `variant` picks another wording of the same code. `secret` is for a finding whose very existence is one.
    """

    code: str
    severity: Severity
    spans: tuple[Span, ...] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    variant: str = ""
    secret: bool = False


def error(code: str, /, *spans: Span, variant: str = "", secret: bool = False, **facts: object) -> Finding:
    return Finding(code, "error", spans, facts, variant, secret)


def warning(code: str, /, *spans: Span, variant: str = "", secret: bool = False, **facts: object) -> Finding:
    return Finding(code, "warning", spans, facts, variant, secret)


def note(code: str, /, *spans: Span, variant: str = "", secret: bool = False, **facts: object) -> Finding:
    return Finding(code, "note", spans, facts, variant, secret)
