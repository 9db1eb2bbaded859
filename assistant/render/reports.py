"""Prints a report in each format."""

from assistant.campaign.model import Campaign
from assistant.render.forums import forum_named
from assistant.render.report_json import report_data, to_json
from assistant.render.report_view import awaited_lines, view_report
from assistant.render.terminal import painter, time_bar
from assistant.render.wording import Wording
from assistant.systems.report import PlanLine, Report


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
