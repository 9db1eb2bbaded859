"""A stage's posts as cards: the text with what was read in it, each finding under its line, and the corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from assistant import Finding
from assistant.campaign.model import Correction
from assistant.campaign.table import Place
from assistant.render.marks import Run, marked_text
from assistant.systems.report import CheckedPost
from assistant.text import fold
from assistant.web.desk.fields import Field, plain_options, worded
from assistant.web.desk.forms import Form, Group
from assistant.web.desk.games import desk_game
from assistant.web.desk.shared_forms import cast_options
from assistant.web.desk.sitting import Sitting

_NAMING_KEYS = {"speaker", "time", "contains"}
_LONGEST_QUOTE = 80


class Remark(NamedTuple):
    """A finding, and the one click that waives it or brings it back."""

    severity: str
    message: str
    form: Form | None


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
    # What was read: a label and a text.
    reading: list[tuple[str, str]]
    correction: Form | None

    @property
    def clicks(self) -> list[Form]:
        remarks = (*(remark for passage in self.passages for remark in passage.remarks), *self.waived)
        return [remark.form for remark in remarks if remark.form]


def card(sitting: Sitting, post: CheckedPost) -> Card:
    say, sent, system = sitting.say, post.seat.read.post, sitting.report.system
    blank = _correction_form(sitting, post)
    remarks = [
        (finding, Remark(finding.severity, say.message(finding, system), _waiver(blank, finding)))
        for finding in post.findings
    ]
    severities = {finding.severity for finding in post.findings}
    details = (sent.nickname, sent.time and say.value(sent.time), sent.number and f"№ {sent.number}")
    waived = {finding.code: say.title(finding, system) for finding in post.waived}
    return Card(
        anchor=f"post-{post.seat.index + 1}",
        speaker=post.seat.character or say("report.post"),
        details=" · ".join(str(part) for part in details if part),
        role=post.seat.role,
        status=next((severity for severity in ("error", "warning") if severity in severities), "fine"),
        passages=list(_passages(post, remarks)),
        waived=[Remark("waived", title, _pardon_undone(sitting, post, code)) for code, title in waived.items()],
        reading=list(_reading(sitting, post)),
        correction=blank and replace(blank, fields=tuple(_correction_fields(sitting, post))),
    )


def _passages(post: CheckedPost, remarks: Sequence[tuple[Finding, Remark]]) -> Iterator[Passage]:
    runs = marked_text(post)
    text = "".join(run.text for run in runs)
    cuts: dict[int, list[Remark]] = {len(text): []}
    for finding, remark in remarks:
        line_end = text.find("\n", max(span.end for span in finding.spans)) if finding.spans else -1
        cuts.setdefault(len(text) if line_end < 0 else line_end, []).append(remark)
    start = 0
    for end in sorted(cuts):
        yield Passage(list(_between(runs, start, end)), cuts[end])
        start = end + 1


def _between(runs: Sequence[Run], start: int, end: int) -> Iterator[Run]:
    offset = 0
    for run in runs:
        if part := run.text[max(start - offset, 0) : max(end - offset, 0)]:
            yield Run(part, run.marks)
        offset += len(run.text)


def _roll_name(sitting: Sitting, purpose: str | None, label: str) -> str:
    return label if purpose in (None, "action") and label else sitting.say(f"names.purposes.{purpose or 'unknown'}")


def _reading(sitting: Sitting, post: CheckedPost) -> Iterator[tuple[str, str]]:
    say, limit = sitting.say, sitting.report.word_limit
    if post.turn and limit is not None and post.seat.role == "player":
        yield say("desk.reading.speech"), say("desk.reading.words", count=post.speech_words, limit=limit)
    if post.rolls:
        rolls = (f"{_roll_name(sitting, u.purpose, u.label)} {u.roll.value or u.roll.die}" for u in post.rolls)
        yield say("report.rolls"), " · ".join(rolls)
    for track in dict.fromkeys(line.track for line in post.plan):
        lines = (line for line in post.plan if line.track == track)
        items = (f"{line.text} ({'?' if line.cost is None else say.number(line.cost)})" for line in lines)
        yield say(f"names.lists.{track}"), " · ".join(items)


def _records(sitting: Sitting, post: CheckedPost) -> list[tuple[Place, Correction]]:
    both = zip(sitting.records("corrections"), sitting.campaign.corrections, strict=True)
    return [(place, correction) for place, correction in both if correction in post.seat.corrections]


def _correction_form(sitting: Sitting, post: CheckedPost) -> Form | None:
    """Over the post's last correction, or for its first. None where nothing tells the post from another."""
    title = sitting.say("desk.form.correction", name=post.seat.character or sitting.say("report.post"))
    about = sitting.say("desk.form.correction.about")
    if records := _records(sitting, post):
        place = records[-1][0]
        return Form(title, place, (), sitting.saved(*place), removes=(place,), about=about)
    naming = _naming(sitting, post)
    return Form(title, ("corrections",), (), fixed=naming, repeats=True, about=about) if naming else None


def _naming(sitting: Sitting, post: CheckedPost) -> dict[str, object] | None:
    """Its speaker and time; where those don't do, words that no other such post has."""
    sent = post.seat.read.post
    naming: dict[str, object] = {"speaker": sent.speaker} if sent.speaker else {}
    rivals = [other.seat.read.post for other in sitting.report.posts if other is not post and (
        not sent.speaker or other.seat.character == post.seat.character or other.seat.read.post.speaker == sent.speaker
    )]  # fmt: skip
    if sent.time:
        naming["time"] = minute = sitting.say.value(sent.time)
        rivals = [other for other in rivals if other.time and sitting.say.value(other.time) == minute]
    if sent.speaker and sent.time and not rivals:
        return naming
    texts = [" ".join(fold(other.text).split()) for other in rivals]
    lines = sorted((" ".join(line.split())[:_LONGEST_QUOTE] for line in sent.text.split("\n")), key=len, reverse=True)
    own = next((line for line in lines if line and not any(fold(line) in text for text in texts)), None)
    return naming | {"contains": own} if own else None


def _waived_codes(saved: object) -> list[str]:
    return [saved] if isinstance(saved, str) else list(saved) if isinstance(saved, list) else []


def _waiver(blank: Form | None, finding: Finding) -> Form | None:
    if blank is None or finding.code == "correction-unused":
        return None
    codes = [*_waived_codes(blank.saved.get("waive")), finding.code]
    return replace(blank, fixed={**blank.fixed, "waive": codes}, may_be_empty=blank.repeats)


def _pardon_undone(sitting: Sitting, post: CheckedPost, code: str) -> Form | None:
    for place, correction in _records(sitting, post):
        if code in correction.waive:
            if rest := [other for other in correction.waive if other != code]:
                return Form("", place, (), sitting.saved(*place), fixed={"waive": rest})
            says_more = set(sitting.saved(*place)) - _NAMING_KEYS - {"waive"}
            return Form("", place, (), sitting.saved(*place), removes=((*place, "waive") if says_more else place,))
    return None


def _correction_fields(sitting: Sitting, post: CheckedPost) -> Iterator[Field]:
    field, system = partial(worded, sitting.say), sitting.report.system
    labels = (*desk_game(system).roll_labels(sitting), *plain_options(line.text for line in post.plan))
    if sitting.report.word_limit is not None and post.turn:
        yield field("speech_words", "integer", usual=post.speech_words)
    for used in post.rolls:
        label = sitting.say("desk.roll", number=used.number, value=used.roll.value or used.roll.die)
        read_as = _roll_name(sitting, used.purpose, used.label)
        yield Field(("rolls", str(used.number)), "text", label, options=labels, placeholder=read_as)
    if post.turn and post.seat.role != "gm":
        yield field(f"plan-{system}", "long")
    yield field("turn", "integer", usual=post.turn or 0)
    yield field("character-post", "choice", cast_options(sitting), rare=True)
    yield field("hidden_rolls", "integers", rare=True)


def corrections(sitting: Sitting) -> Group:
    """All that the file holds, so that one whose post isn't in this room can be seen and removed too."""
    field = partial(worded, sitting.say)
    fields = (field("speaker", "text"), field("time", "text"), field("contains", "text", rare=True))
    forms = [
        Form(sitting.say("desk.form.any-correction"), place, fields, sitting.saved(*place), removes=(place,))
        for place in sitting.records("corrections")
    ]
    return Group(sitting.say("desk.corrections"), sitting.say("desk.about.corrections"), forms, [])
