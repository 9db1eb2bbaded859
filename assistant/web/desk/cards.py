"""A stage's posts as cards: the text with what was read in it, and each finding under its line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant import Finding
from assistant.render.marks import Run, marked_text
from assistant.systems.report import CheckedPost
from assistant.text import Span
from assistant.web.desk import corrections
from assistant.web.desk.forms import Form
from assistant.web.desk.shared_forms import cast_options
from assistant.web.desk.sitting import Sitting
from assistant.web.orders import Order, orders_in

_ABOUT_THE_COUNT = ("speech-too-long", "speech-uncertain")
# These tags are shown as the forum shows them, and any other as it was typed.
_STYLES = ("b", "i", "u", "strike", "quote")
_TAG = re.compile(
    rf"\[(/?)({'|'.join(_STYLES)}|private|spoiler|ul|ol|li)(?:=[^\[\]\n]{{0,400}})?\]",
    re.IGNORECASE,
)


class Remark(NamedTuple):
    """A finding, and each click that would settle it, with its label."""

    severity: str
    message: str
    clicks: list[tuple[str, Form]]


class Passage(NamedTuple):
    """Whole lines of a post, up to the end of one that has findings."""

    runs: list[Run]
    remarks: list[Remark]


class Card(NamedTuple):
    anchor: str
    speaker: str
    details: str
    role: str
    status: str
    passages: list[Passage]
    waived: list[Remark]
    # What was read: a label, and its parts, each with the name of the field that corrects it.
    reading: list[tuple[str, list[tuple[str, str]]]]
    correction: Form | None

    @property
    def clicks(self) -> list[Form]:
        remarks = (*(remark for passage in self.passages for remark in passage.remarks), *self.waived)
        return [form for remark in remarks for _, form in remark.clicks]


def card(sitting: Sitting, post: CheckedPost) -> Card:
    say, sent, system = sitting.say, post.seat.read.post, sitting.report.system
    blank = corrections.blank_form(sitting, post)
    remarks = [
        (finding, Remark(finding.severity, say.message(finding, system), _clicks(sitting, post, blank, finding)))
        for finding in post.findings
    ]
    orders = _orders(sitting, post)
    severities = {finding.severity for finding in post.findings}
    details = (sent.nickname, sent.time and say.value(sent.time), sent.number and f"№ {sent.number}")
    return Card(
        anchor=f"post-{post.seat.index + 1}",
        speaker=post.seat.character or say("report.post"),
        details=" · ".join(str(part) for part in details if part),
        role=post.seat.role,
        status=next((severity for severity in ("error", "warning") if severity in severities), "fine"),
        passages=list(_passages(post, orders, remarks)),
        waived=list(_waived(sitting, post)),
        reading=list(_reading(sitting, post, orders)),
        correction=blank and replace(blank, fields=tuple(corrections.correction_fields(sitting, post))),
    )


def _orders(sitting: Sitting, post: CheckedPost) -> list[Order]:
    if sitting.report.has_plans or not post.turn or post.seat.role == "gm":
        return []
    names = {option.value: (option.value, *option.spellings) for option in cast_options(sitting)}
    return list(orders_in(post.seat.read, post.seat.character, names, sitting.say))


def _clicks(sitting: Sitting, post: CheckedPost, blank: Form | None, finding: Finding) -> list[tuple[str, Form]]:
    if blank is None or finding.code == "correction-unused":
        return []
    label = sitting.say("desk.button.waive" if finding.severity == "error" else "desk.button.dismiss")
    recounts = corrections.recounts(sitting, post, blank) if finding.code in _ABOUT_THE_COUNT else ()
    return [*recounts, (label, corrections.waiver(blank, finding))]


def _waived(sitting: Sitting, post: CheckedPost) -> Iterator[Remark]:
    for code, finding in {finding.code: finding for finding in post.waived}.items():
        form = corrections.waiver_undone(sitting, post, code)
        clicks = [(sitting.say("desk.button.restore"), form)] if form else []
        yield Remark("waived", sitting.say.title(finding, sitting.report.system), clicks)


def _passages(
    post: CheckedPost, orders: Sequence[Order], remarks: Sequence[tuple[Finding, Remark]]
) -> Iterator[Passage]:
    runs = marked_text(post, [*_styled(post.seat.read.post.text), *((order.span, "plan") for order in orders)])
    text = "".join(run.text for run in runs)
    cuts: dict[int, list[Remark]] = {len(text): []}
    for finding, remark in remarks:
        line_end = text.find("\n", max(span.end for span in finding.spans)) if finding.spans else -1
        cuts.setdefault(len(text) if line_end < 0 else line_end, []).append(remark)
    start = 0
    for end in sorted(cuts):
        yield Passage(list(_between(runs, start, end)), cuts[end])
        start = end + 1


def _styled(text: str) -> Iterator[tuple[Span, str]]:
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if not tag[1]:
            opened.setdefault(name, tag.end())
        elif name in opened and name in _STYLES:
            yield Span(opened.pop(name), tag.start()), name


def _between(runs: Sequence[Run], start: int, end: int) -> Iterator[Run]:
    offset = 0
    for run in runs:
        part = run.text[max(start - offset, 0) : max(end - offset, 0)]
        if shown := _TAG.sub(lambda tag: "• " * (tag[0].lower() == "[li]"), part):
            yield Run(shown, run.marks)
        offset += len(run.text)


def _reading(
    sitting: Sitting, post: CheckedPost, orders: Sequence[Order]
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    say, limit = sitting.say, sitting.report.word_limit
    if post.turn and limit is not None and post.seat.role == "player":
        words = say("desk.reading.words", count=post.speech_words, limit=limit)
        yield say("desk.reading.speech"), [(words, "f:speech_words")]
    rolls = [
        (f"{corrections.roll_name(sitting, used)} {used.roll.value or used.roll.die}", f"f:rolls/{used.number}")
        for used in post.rolls
    ]
    if rolls:
        yield say("report.rolls"), rolls
    if orders:
        yield say("player.page.orders"), [(order.text, "f:plan") for order in orders]
    for track in dict.fromkeys(line.track for line in post.plan):
        lines = (line for line in post.plan if line.track == track)
        items = (f"{line.text} ({'?' if line.cost is None else say.number(line.cost)})" for line in lines)
        yield say(f"names.lists.{track}"), [(item, "f:plan") for item in items]
