"""The product as functions: read, check, resolve, print."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Literal, TypeVar

from assistant.campaign import Campaign, parse_campaign
from assistant.campaign.model import SYSTEMS, Correction, random_seed
from assistant.campaign.table import closest
from assistant.errors import InputError
from assistant.games import Resolution, checker, game, system_of
from assistant.render.escaping import printable
from assistant.render.forums import ForumPost, forum_named
from assistant.render.questions import QuestionView, view_questions
from assistant.render.report_json import to_json
from assistant.render.reports import print_report
from assistant.render.wording import Wording
from assistant.sources import read_thread
from assistant.sources.files import campaign_text
from assistant.systems.report import Report
from assistant.systems.turns import Mode
from assistant.thread import Thread

ReportFormat = Literal["text", "json", "bbcode", "html", "reminder"]
ResolutionFormat = Literal["bbcode", "text", "json"]
_Result = TypeVar("_Result")
_WITHOUT_FILE = {system: Campaign(system) for system in SYSTEMS}


def load_campaign(path: str | PathLike[str]) -> Campaign:
    name = str(path)
    return parse_campaign(campaign_text(name), name, Path(name).parent)


def _thread(thread: Thread | str) -> Thread:
    return read_thread(thread) if isinstance(thread, str) else thread


def _without_collecting(work: Callable[..., _Result], *arguments: object) -> _Result:
    """Nearly all that is read lives as long as the report, so searching it for cycles meanwhile is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return work(*arguments)
    finally:
        if was_enabled:
            gc.enable()


def check(
    thread: Thread | str,
    campaign: Campaign | None = None,
    *,
    mode: Mode = "auto",
    now: datetime | None = None,
    character: str | None = None,
    first_turn: bool = False,
) -> Report:
    """Checks a thread, one post or a draft.

    Waiting is counted up to `now`, or up to the last post. `character` and `first_turn` describe a lone post.
    """
    thread = _thread(thread)
    campaign = campaign or _WITHOUT_FILE[system_of(thread)]
    if character or first_turn:
        campaign = _for_lone_post(thread, campaign, character, first_turn)
    return _without_collecting(checker(campaign.system), thread, campaign, mode, now)


def _for_lone_post(thread: Thread, campaign: Campaign, character: str | None, first_turn: bool) -> Campaign:
    if len(thread.posts) > 1:
        raise InputError("lone-post-only")
    if character and campaign.cast and character not in campaign.cast:
        raise InputError(
            "unknown-choice",
            value=character,
            known=tuple(filter(None, [closest(character, campaign.cast)])) or tuple(campaign.cast),
        )
    return replace(campaign, corrections=(Correction(turn=1 if first_turn else None, character=character),))


def resolve(
    thread: Thread | str, campaign: Campaign, *, turn: int | None = None, fight: int | None = None
) -> Resolution:
    """Resolves `turn`, or the last one that has moves. `fight` counts a thread's fights from 1."""
    return _without_collecting(game(campaign.system).resolve, _thread(thread), campaign, turn, fight)


def render_report(
    report: Report,
    format: ReportFormat = "text",
    *,
    language: str | None = None,
    campaign: Campaign | None = None,
    secrets: bool | None = None,
    colour: bool = False,
) -> str:
    """Text and JSON hold secrets, and BBCode and HTML don't; `secrets` changes that for text and HTML."""
    campaign = campaign or _WITHOUT_FILE[report.system]
    return print_report(report, format, Wording(language or report.language), campaign, secrets, colour)


def _wording(resolution: Resolution, language: str | None) -> Wording:
    return Wording(language or resolution.report.language)


def write_post(resolution: Resolution, *, language: str | None = None, forum: str | None = None) -> ForumPost:
    """The GM's post, and the messages to send apart where the forum can't hide them in it."""
    campaign = resolution.campaign
    return game(campaign.system).forum_post(
        resolution, _wording(resolution, language), forum_named(forum or campaign.forum)
    )


def render_resolution(
    resolution: Resolution, format: ResolutionFormat = "bbcode", *, language: str | None = None, colour: bool = False
) -> str:
    """BBCode is the post. Text is the GM's sheet, which like JSON holds every secret but the seed."""
    rules, say = game(resolution.campaign.system), _wording(resolution, language)
    if format == "json":
        return to_json(rules.resolution_data(resolution, say))
    return (
        rules.gm_sheet(resolution, say, colour) if format == "text" else write_post(resolution, language=language).text
    )


def open_questions(resolution: Resolution, *, language: str | None = None) -> list[QuestionView]:
    return view_questions(
        resolution.questions, game(resolution.campaign.system).QUESTIONS, _wording(resolution, language)
    )


def notices(resolution: Resolution, *, language: str | None = None) -> list[str]:
    """What the GM should know before posting, besides the questions."""
    say, report = _wording(resolution, language), resolution.report
    about_input = [say.message(finding, report.system) for finding in report.findings_at(resolution.turn)]
    wrong = [
        post.seat.character or say("report.post")
        for post in report.posts
        if post.has_errors and post.turn == resolution.turn
    ]
    errors = [say("report.has-errors", names=list(dict.fromkeys(wrong)))] if resolution.has_errors else []
    return [*errors, *about_input, *game(report.system).notices(resolution, say)]


def new_campaign(
    thread: Thread | str,
    sheets: Sequence[str] = (),
    *,
    system: str | None = None,
    language: str | None = None,
    prices: bool = True,
) -> str:
    """The text of a commented campaign file for a thread, with a seed that can't be guessed.

    Without `prices`, the costs that players claimed are written as comments, and bind nobody.
    """
    thread = _thread(thread)
    say = Wording(language or thread.language)
    text = game(system or system_of(thread)).new_campaign(thread, sheets, random_seed(), say)
    return text if prices else text.replace("\ncost = ", "\n# cost = ")


def deck_fingerprint(campaign: Campaign, *, language: str = "ru") -> str:
    """The line for a chase's first post that binds the GM to the seed."""
    from assistant.systems.chase.deck import fingerprint  # A gunfight loads nothing of the chase.

    if not campaign.seed:
        raise InputError("deal.seedless")
    return Wording(language)("deal.fingerprint", fingerprint=fingerprint(campaign.seed))


def verify_deal(
    thread: Thread | str, seed: str | None = None, *, gm: Sequence[str] = (), language: str | None = None
) -> tuple[bool, str]:
    """Whether a chase's cards came from `seed`, or from the one that the GM has posted; and the proof in words."""
    from assistant.render.chase_deal import verdict_text
    from assistant.systems.chase.fairness import verify

    thread = _thread(thread)
    verdict = verify(thread, seed, Campaign("chase", gm=tuple(gm)))
    return verdict.is_fair, verdict_text(verdict, Wording(language or thread.language))


def explain(failure: InputError, language: str = "ru") -> str:
    """The cause and the fix, in the user's words."""
    return printable(Wording(language).error(failure))
