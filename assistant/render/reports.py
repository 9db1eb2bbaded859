"""Prints a report in each format."""

import json
from collections.abc import Callable
from datetime import datetime
from fractions import Fraction
from typing import Any

from assistant.campaign.model import Campaign
from assistant.findings import Finding
from assistant.render.escaping import Raw, printable
from assistant.render.forums import forum_named
from assistant.render.report_view import awaited_lines, position, view_report
from assistant.render.wording import Wording
from assistant.systems.report import CheckedPost, PlanLine, Report

JSON_VERSION = 1
_COLOURS = {"error": "31", "warning": "33", "note": "36", "fine": "32", "bold": "1", "dim": "2"}
_BAR_POINTS = 8


def plain_value(value: object) -> object:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, datetime):
        return value.isoformat(timespec="minutes")
    raise TypeError(type(value))


def to_json(data: object) -> str:
    """`json` leaves the C1 controls, which a terminal obeys, as they are."""
    return printable(json.dumps(data, ensure_ascii=False, default=plain_value)) + "\n"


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
            for remark in read.speech.remarks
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


def painter(colour: bool) -> Callable[[str, str], Raw]:
    def paint(text: str, style: str) -> Raw:
        return Raw(f"\x1b[{_COLOURS[style]}m{printable(text)}\x1b[0m" if colour else printable(text))

    return paint


def time_bar(start: Fraction | None, end: Fraction | None, turn_points: Fraction) -> str:
    """Half a point to a cell, with a line where the turn ends."""
    cells = [
        "·"
        if start is None or not start <= Fraction(half, 2) + Fraction(1, 4) <= (end or start + Fraction(1, 2))
        else "█"
        if end
        else "?"
        for half in range(2 * _BAR_POINTS)
    ]
    cut = min(int(2 * turn_points), len(cells))
    return "".join(cells[:cut]) + "│" + "".join(cells[cut:])


def _times(line: PlanLine, say: Wording) -> str:
    if line.start is not None:
        return f"{say.number(line.start)}–{'?' if line.end is None else say.number(line.end)}"
    return f"({'?' if line.cost is None else say.number(line.cost)})"


def print_report(
    report: Report, kind: str, say: Wording, campaign: Campaign, secrets: bool | None = None, colour: bool = False
) -> str:
    """Text is for the one who ran the check; BBCode is always public; HTML is public unless `secrets` is set."""
    if kind == "json":
        return to_json(report_data(report, say))
    from assistant.render.templating import fill  # Jinja is slow to import, and JSON needs none of it.

    if kind == "reminder":
        stage = say(f"names.stage.{report.system}", turn=report.turn) if report.turn else ""
        return fill(
            "report/reminder.bbcode",
            say,
            campaign.templates,
            stage=stage,
            awaited=list(awaited_lines(report.awaited, say)),
        )
    public = kind == "bbcode" or not (kind == "text" if secrets is None else secrets)
    view = view_report(report, say, public, with_text=kind == "html")
    if kind == "bbcode":
        return fill("report/report.bbcode", say, campaign.templates, report=view, forum=forum_named(campaign.forum))
    helpers = {"paint": painter(colour), "bar": time_bar, "times": lambda line: _times(line, say)}
    return fill(
        "report/report.html" if kind == "html" else "report/report.txt", say, campaign.templates, report=view, **helpers
    )
