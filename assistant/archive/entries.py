"""A thread's posts as the archive may show them. Every public file is built from these, and from nothing else."""

from datetime import datetime
from typing import Any, NamedTuple

from assistant import Report
from assistant.render.marks import Run, marked_text
from assistant.render.report_json import JSON_VERSION
from assistant.render.report_view import FindingView, PostView, ReportView
from assistant.systems.report import CheckedPost, UsedRoll


class Entry(NamedTuple):
    """`place` counts from 1 and makes the post's anchor. `view` is None for a GM's post with nothing to report."""

    place: int
    speaker: str
    role: str
    nickname: str | None
    file: str
    number: int | None
    time: datetime | None
    fight: int | None
    turn: int | None
    rolls: tuple[UsedRoll, ...]
    view: PostView | None

    @property
    def findings(self) -> tuple[FindingView, ...]:
        return self.view.findings if self.view else ()

    @property
    def status(self) -> str:
        return self.view.status if self.view else "plain"


def entries_of(report: Report, view: ReportView) -> list[Entry]:
    views = {post.anchor: post for post in view.posts}
    return [_entry(post, views.get(f"post-{post.seat.index + 1}"), view.public) for post in report.posts]


def _entry(post: CheckedPost, view: PostView | None, public: bool) -> Entry:
    seat, sent = post.seat, post.seat.read.post
    return Entry(
        place=seat.index + 1,
        # The campaign file may know who an NPC really is.
        speaker=(sent.speaker or "") if public and seat.role != "player" else seat.character,
        role=seat.role,
        nickname=sent.nickname,
        file=sent.source.name,
        number=sent.number,
        time=sent.time,
        fight=post.fight,
        turn=post.turn,
        rolls=tuple(used for used in post.rolls if not public or _is_open(used, post)),
        view=view,
    )


def _is_open(used: UsedRoll, post: CheckedPost) -> bool:
    """A test of readiness would show that the character is ready."""
    hidden = used.secret or used.purpose == "readiness" or post.seat.read.is_secret(used.roll.span)
    return post.seat.role == "player" and not hidden


def text_of(post: CheckedPost, public: bool) -> list[Run]:
    """A post's text holds its plan, so the public gets only the passages that findings may quote."""
    return [] if public else marked_text(post)


def public_data(system: str, view: ReportView, entries: list[Entry]) -> dict[str, Any]:
    """The JSON report with the same keys as `check` gives, less the secrets."""
    return {
        "version": JSON_VERSION,
        "system": system,
        "findings": [_finding_data(finding) for finding in view.findings],
        "posts": [_post_data(entry) for entry in entries],
    }


def _finding_data(finding: FindingView) -> dict[str, Any]:
    place = {"line": finding.line or 1, "column": finding.column or 1}
    return {"code": finding.code, "severity": finding.severity, **place, "message": finding.message}


def _post_data(entry: Entry) -> dict[str, Any]:
    return {
        "speaker": entry.speaker or None,
        "nickname": entry.nickname,
        "role": entry.role,
        "number": entry.number,
        "time": entry.time,
        "fight": entry.fight,
        "turn": entry.turn,
        "speech_words": entry.view.speech_words if entry.view else None,
        "rolls": [{"purpose": used.purpose, "value": used.roll.value} for used in entry.rolls],
        "plan": [],
        "findings": [_finding_data(finding) for finding in entry.findings],
    }
