"""`gm-assistant resolve`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from textwrap import indent
from typing import get_args

from assistant import (
    Campaign,
    InputError,
    Resolution,
    load_campaign,
    notices,
    open_questions,
    render_resolution,
    resolve,
    write_post,
)
from assistant.api import ResolutionFormat
from assistant.campaign.model import FORUMS
from assistant.cli.console import FINE, HAS_ERRORS, Console, add_out, add_replace, add_source, may_replace
from assistant.render.wording import Wording

HELP = "help.resolve"


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    add_source(parser, say)
    parser.add_argument("--campaign", metavar="FILE", required=True, help=say("help.campaign"))
    parser.add_argument("--turn", type=int, metavar="N", help=say("help.resolve.turn"))
    parser.add_argument("--fight", type=int, metavar="N", help=say("help.resolve.fight"))
    parser.add_argument(
        "--format", choices=get_args(ResolutionFormat), default="bbcode", help=say("help.resolve.format")
    )
    parser.add_argument("--forum", choices=FORUMS, help=say("help.resolve.forum"))
    parser.add_argument("--ask", action="store_true", help=say("help.resolve.ask"))
    add_out(parser, say)
    add_replace(parser, say)


def run(arguments: Namespace, console: Console) -> int:
    if arguments.ask and "-" in (*arguments.source, arguments.campaign, arguments.cookie_file):
        raise InputError("asking.needs-files")
    if arguments.ask and arguments.fight:
        raise InputError("asking.other-fight")
    thread = console.thread(arguments)

    def resolved(campaign: Campaign) -> Resolution:
        campaign = replace(campaign, forum=arguments.forum or campaign.forum)
        return resolve(thread, campaign, turn=arguments.turn, fight=arguments.fight)

    resolution = resolved(load_campaign(arguments.campaign))
    replacing = may_replace(arguments)
    if arguments.ask:
        from assistant.cli.asking import Interview  # It loads tomlkit.

        resolution = Interview(arguments.campaign, resolved, console).run()
    colour = console.colour and not arguments.out
    text = render_resolution(resolution, arguments.format, language=console.language, colour=colour)
    console.result(text, arguments.out, replacing)
    if arguments.format == "bbcode":
        tell_the_gm(resolution, console, with_lines=not arguments.ask)
        if not arguments.ask and any(one.answer and (one.blocks or one.warns) for one in resolution.questions):
            console.tell(f"\n{console.say('asking.offer')}")
    return HAS_ERRORS if resolution.has_errors else FINE


def tell_the_gm(resolution: Resolution, console: Console, with_lines: bool = True) -> None:
    """What must not be pasted with the post. One who answers in the terminal needs no lines for the campaign file."""
    say, language = console.say, console.language
    questions = open_questions(resolution, language=language)
    parts = notices(resolution, language=language)
    for message in write_post(resolution, language=language).messages:
        parts.append(f"{say('report.send-apart', name=message.to)}\n{message.text.rstrip()}")
    pressing = [one for one in questions if one.blocks or one.warns]
    parts.extend(f"? {one.message}\n{indent(one.toml if with_lines else '', '    ')}".rstrip() for one in pressing)
    if pressing and not any(one.blocks for one in pressing):
        parts.append(say("report.may-stand"))
    elif pressing and _closes_the_turn(resolution):
        parts.append(say("report.not-ready"))
    if optional := len(questions) - len(pressing):
        parts.append(say("report.more-questions", count=optional))
    if parts:
        console.tell("\n\n".join([f"\n── {say('report.for-the-gm')} ──", *parts]))


def _closes_the_turn(resolution: Resolution) -> bool:
    """A fight's post always does. A round that isn't `complete` is posted as provisional."""
    return bool(getattr(resolution, "complete", True))
