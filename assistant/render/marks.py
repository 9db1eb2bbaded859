"""A post's text cut into runs, each with what was read in it. It holds secrets: for the GM or the author alone."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from assistant.systems.report import CheckedPost
from assistant.text import Span


class Run(NamedTuple):
    """`marks` are from: speech, doubt, roll, plan, secret, error, warning, and the caller's own."""

    text: str
    marks: tuple[str, ...]


def marked_text(post: CheckedPost, besides: Iterable[tuple[Span, str]] = ()) -> list[Run]:
    read = post.seat.read
    marked: list[tuple[Span, str]] = [
        *besides,
        *((remark.span, "speech" if remark.counted else "doubt") for remark in post.seat.speech.remarks),
        *((used.roll.span, "roll") for used in post.rolls),
        *((line.span, "plan") for line in post.plan if line.span),
        *((span, "secret") for span in (*read.master.merged, *read.private.merged)),
        *(
            (span, finding.severity)
            for finding in post.findings
            for span in finding.spans
            if finding.severity != "note"
        ),
    ]
    text = read.post.text if not read.failure else ""
    changes: dict[int, Counter[str]] = {0: Counter(), len(text): Counter()}
    for span, mark in marked:
        changes.setdefault(span.start, Counter())[mark] += 1
        changes.setdefault(span.end, Counter())[mark] -= 1
    active: Counter[str] = Counter()
    runs = []
    for start, end in pairwise(sorted(changes)):
        active.update(changes[start])
        runs.append(Run(text[start:end], tuple(sorted(+active))))
    return runs
