"""A report as JSON."""

import json
from datetime import datetime
from fractions import Fraction
from typing import Any

from assistant.findings import Finding
from assistant.render.escaping import printable
from assistant.render.report_view import position, view_report
from assistant.render.wording import Wording
from assistant.systems.report import CheckedPost, Report

JSON_VERSION = 1


def plain_value(value: object) -> object:
    if isinstance(value, Fraction):
        whole, parts = value.as_integer_ratio()
        return whole if parts == 1 else whole / parts
    if isinstance(value, datetime):
        return value.isoformat(timespec="minutes")
    raise TypeError(type(value))


_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=plain_value)


def to_json(data: object) -> str:
    """`json` leaves the C1 controls, which a terminal obeys, as they are."""
    return printable(_ENCODER.encode(data)) + "\n"


def report_data(report: Report, say: Wording) -> dict[str, Any]:
    """The JSON report. It is the GM's: plans from master messages are in it, marked `secret`."""
    return {
        "version": JSON_VERSION,
        "system": report.system,
        "findings": [_finding_data(finding, None, report, say) for finding in report.findings],
        "posts": [_post_data(post, report, say) for post in report.posts],
        "turn": report.turn,
        "awaited": [one._asdict() for one in report.awaited],
    }


def _finding_data(finding: Finding, post: CheckedPost | None, report: Report, say: Wording) -> dict[str, Any]:
    line, column = position(finding, post) if post else (1, 1)
    message = say.message(finding, report.system)
    return {"code": finding.code, "severity": finding.severity, "line": line, "column": column, "message": message}


def _post_data(post: CheckedPost, report: Report, say: Wording) -> dict[str, Any]:
    read = post.seat.read
    data: dict[str, Any] = {
        "speaker": post.seat.character or None,
        "nickname": read.post.nickname,
        "role": post.seat.role,
        "number": read.post.number,
        "time": read.post.time,
        "draft": read.is_draft,
        "fight": post.fight,
        "turn": post.turn,
        "speech_words": post.speech_words,
        "speech": [
            {
                "text": remark.text,
                "words": remark.words,
                "counted": remark.counted,
                "secret": read.is_secret(remark.span),
            }
            for remark in post.seat.speech.remarks
        ],
        "rolls": [{"purpose": used.purpose, "value": used.roll.value} for used in post.rolls],
        "plan": [
            {"track": line.track, "number": line.number, "text": line.text, "cost": line.cost} for line in post.plan
        ],
        "findings": [_finding_data(finding, post, report, say) for finding in post.findings],
        "waived": [finding.code for finding in post.waived],
    }
    if post.orders:
        data["orders"] = [line._asdict() for line in post.orders]
    if post.dice and (draft := view_report(report, say, public=False).draft):
        data |= {"dice": draft.dice, "legend": draft.legend}
    return data
