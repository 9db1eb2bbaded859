"""Answers one edit. This runs in the player's browser; the page's scripts only draw what it returns."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from assistant import Campaign, InputError, Report, Thread, check, explain, read_thread
from assistant.games import system_of
from assistant.render.marks import marked_text
from assistant.render.report_view import ReportView, draft_doubt, view_report
from assistant.render.wording import Wording
from assistant.systems.report import CheckedPost, DiceLine, PlanLine
from assistant.web.orders import orders_in
from assistant.web.player.form import fill_form
from assistant.web.player.places import Places
from assistant.web.player.settings import chase_rules, fight_rules

_FIGHT = "ellinwood"
_MOST_TICKS = 12
_TURNS_DRAWN = 3

Json = dict[str, Any]


class Draft(NamedTuple):
    """What the player typed, and what the page can't know without their sheet or the thread."""

    text: str
    language: str = "ru"
    system: str | None = None
    first_turn: bool = False
    surprised: bool = False
    # The plan items in whose skill the character is a Мастер.
    mastered: Sequence[str] = ()
    # The maneuvering die in a chase.
    die: str = ""


def answer_json(draft: str, settings: str) -> str:
    return json.dumps(answer(Draft(**json.loads(draft)), json.loads(settings)))


def answer(draft: Draft, settings: Mapping[str, Any]) -> Json:
    say = Wording(draft.language)
    try:
        thread = read_thread(draft.text)
        if len(thread.posts) != 1:
            raise InputError("player.one-post")
        system = settings.get("system") or draft.system or system_of(thread)
        rules = fight_rules(settings) if system == _FIGHT else chase_rules(settings, draft.die)
        campaign = Campaign(system=system, rules=rules)
        report = check(thread, campaign, mode="combat", first_turn=draft.first_turn and system == _FIGHT)
    except InputError as failure:
        if failure.code == "file-empty":
            return {"status": "idle", "headline": say("player.page.idle")}
        return _unread(explain(failure, draft.language), say)
    return _checked(draft, thread, report, say)


def _unread(trouble: str, say: Wording) -> Json:
    return {"status": "unread", "headline": say("player.unread"), "trouble": trouble}


def _checked(draft: Draft, thread: Thread, report: Report, say: Wording) -> Json:
    (post,) = report.posts
    if report.system == _FIGHT:
        post.dice = tuple(_with_own_dice(post.dice, draft))
    view = view_report(report, say, public=False)
    if post.seat.read.failure:
        return _unread(view.posts[0].findings[0].message, say)
    if post.seat.role != "player":
        return _unread(say("player.not-a-player"), say)
    places = Places(draft.text, thread.posts[0])
    orders = [] if report.has_plans else list(orders_in(post.seat.read, "", {}, say))
    return {
        "system": report.system,
        "status": "doubt" if draft_doubt(report) else view.posts[0].status,
        # A phone has one line for it, and the faults are named below.
        "headline": say("player.not-yet") if report.is_draft and not view.ok else view.headline,
        "summary": _summary(view, say),
        "runs": [run for run in places.runs(marked_text(post, [(one.span, "plan") for one in orders])) if run.text],
        "findings": list(_findings(post, view, places, say)),
        "speech": _speech(post, report.word_limit, say) if report.word_limit is not None else None,
        "plan": _plan(post.plan, report.turn_points, say) if post.plan and report.turn_points else None,
        "orders": None if report.has_plans else [one.text for one in orders] or [say("player.order.none")],
        "form": fill_form(report, places)._asdict() if report.is_draft else None,
    }


def _with_own_dice(dice: Sequence[DiceLine], draft: Draft) -> Iterator[DiceLine]:
    """Adds the rolls that depend on the character, since the page holds no sheets and no rulings."""
    for line in dice:
        yield line
        if line.purpose == "nerves" and draft.surprised:
            yield DiceLine("1d100", "surprise")
        if line.purpose == "action" and line.item in draft.mastered:
            yield line._replace(die="1d10", purpose="mastery")


def _summary(view: ReportView, say: Wording) -> str:
    post = view.posts[0]
    advice = dict.fromkeys(finding.title for finding in post.findings if finding.severity == "warning")
    return post.faults[:1].upper() + post.faults[1:] or (
        say("player.advice", titles="; ".join(advice)) if advice else ""
    )


def _findings(post: CheckedPost, view: ReportView, places: Places, say: Wording) -> Iterator[Json]:
    spans = [*(finding.spans for finding in post.findings), *[()] * len(view.findings)]
    for shown, where in zip((*view.posts[0].findings, *view.findings), spans, strict=True):
        yield {
            "code": shown.code,
            "severity": shown.severity,
            "label": say(f"names.severity.{shown.severity}"),
            "message": shown.message,
            "passages": [
                {"text": text, "selection": places.selection(span)}
                for text, span in zip(shown.passages, where, strict=False)
            ],
        }


def _speech(post: CheckedPost, limit: int, say: Wording) -> Json:
    remarks = [
        {
            "text": remark.text.rstrip(","),
            "counted": remark.counted,
            "count": say("player.words" if remark.counted else "player.words-in-doubt", count=remark.words),
        }
        for remark in post.seat.speech.remarks
    ]
    label = say("report.spoken", count=post.speech_words, limit=limit)
    return {"words": post.speech_words, "limit": limit, "label": label, "remarks": remarks}


def _plan(plan: Sequence[PlanLine], turn: Fraction, say: Wording) -> Json:
    """Places are shares of the drawing's width. A very long item runs off its edge, so that the turn stays legible."""
    last = max(line.end or line.start or 0 for line in plan)
    width = ceil(min(max(last, turn + 2), turn * _TURNS_DRAWN))
    return {
        "turn": float(turn / width),
        "ticks": [{"at": tick / width, "label": str(tick)} for tick in range(0, width + 1, ceil(width / _MOST_TICKS))],
        "lanes": [
            {"track": track, "name": say(f"names.lists.{track}"), "items": items}
            for track in ("action", "movement")
            if (items := [_item(line, turn, width, say) for line in plan if line.track == track])
        ],
    }


def _item(line: PlanLine, turn: Fraction, width: int, say: Wording) -> Json:
    start, end = line.start, line.end
    if start is None or end is None:
        when = say("player.when.unpriced" if line.cost is None else "player.when.unplaced")
        return {"text": line.text, "when": when, "bar": None}
    fate = "done" if end <= turn and start < turn else "carried" if start < turn else "later"
    edges = (start, min(max(start, turn), end), end)
    return {
        "text": line.text,
        "when": say(f"player.when.{fate}", start=start, end=end),
        # Where it starts, where the turn cuts it, and where it ends.
        "bar": [min(float(edge / width), 1.0) for edge in edges],
    }
