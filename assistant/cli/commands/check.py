"""`gm-assistant check`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import datetime
from typing import get_args

from assistant import Campaign, InputError, Report, check, render_report
from assistant.api import ReportFormat
from assistant.campaign.model import SYSTEMS
from assistant.cli.console import FINE, HAS_ERRORS, Console, add_out, add_replace, add_source, may_replace
from assistant.render.wording import Wording
from assistant.systems.turns import Mode

HELP = "help.check"


def _moment(text: str) -> datetime:
    return datetime.strptime(text, "%d.%m.%Y %H:%M" if ":" in text else "%d.%m.%Y")


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    add_source(parser, say)
    parser.add_argument("--campaign", metavar="FILE", help=say("help.campaign"))
    parser.add_argument("--format", choices=get_args(ReportFormat), default="text", help=say("help.check.format"))
    parser.add_argument("--mode", choices=get_args(Mode), default="auto", help=say("help.check.mode"))
    parser.add_argument("--system", choices=SYSTEMS, help=say("help.check.system"))
    parser.add_argument("--as", dest="character", metavar="NAME", help=say("help.check.as"))
    parser.add_argument("--first-turn", action="store_true", help=say("help.check.first-turn"))
    parser.add_argument("--turn", type=int, metavar="N", help=say("help.check.turn"))
    parser.add_argument("--now", type=_moment, metavar="DD.MM.YYYY", help=say("help.check.now"))
    secrecy = parser.add_mutually_exclusive_group()
    secrecy.add_argument("--secrets", action="store_true", default=None, help=say("help.check.secrets"))
    secrecy.add_argument("--public", dest="secrets", action="store_false", default=None, help=say("help.check.public"))
    add_out(parser, say)
    add_replace(parser, say)


def _up_to(report: Report, turn: int) -> Report:
    """Without the posts after that turn of the latest fight that has it."""
    turns = [post.turn for post in report.posts if post.turn]
    if not turns:
        raise InputError("no-combat")
    if turn not in turns:
        raise InputError("no-such-turn", turn=turn, first=min(turns), last=max(turns))
    last = max(place for place, post in enumerate(report.posts) if post.turn == turn)
    awaited = report.awaited if report.turn == turn else ()
    return replace(report, posts=report.posts[: last + 1], turn=turn, awaited=awaited)


def run(arguments: Namespace, console: Console) -> int:
    if (arguments.secrets, arguments.format) in ((True, "bbcode"), (True, "reminder"), (False, "json")):
        raise InputError("secrecy-fixed", format=arguments.format)
    thread = console.thread(arguments)
    campaign = console.campaign(arguments) or (Campaign(arguments.system) if arguments.system else None)
    now = arguments.now or datetime.now()
    report = check(
        thread, campaign, mode=arguments.mode, now=now, character=arguments.character, first_turn=arguments.first_turn
    )
    report = report if arguments.turn is None else _up_to(report, arguments.turn)
    colour = console.colour and not arguments.out
    text = render_report(
        report, arguments.format, language=console.language, campaign=campaign, secrets=arguments.secrets, colour=colour
    )
    console.result(text, arguments.out, may_replace(arguments))
    return HAS_ERRORS if report.has_errors else FINE
