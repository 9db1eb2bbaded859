"""`gm-assistant batch`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from assistant import InputError, explain
from assistant.cli.console import FINE, HAS_ERRORS, Console
from assistant.render.escaping import printable
from assistant.render.wording import Wording

if TYPE_CHECKING:
    from assistant.archive import Outcome

HELP = "archive.help.about"
_MOST_NAMES = 10


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help=say("archive.help.folder"))
    parser.add_argument("--out", metavar="FOLDER", type=Path, required=True, help=say("archive.help.out"))
    parser.add_argument("--jobs", metavar="N", type=_positive, help=say("archive.help.jobs"))
    parser.add_argument("--public", action="store_true", help=say("archive.help.public"))
    parser.add_argument("--campaign", metavar="FILE", type=Path, help=say("archive.help.campaign"))


def run(arguments: Namespace, console: Console) -> int:
    # `--help` imports every command, and needn't wait for these.
    from assistant.archive import Settings, check_archive
    from assistant.archive.progress import Bar

    language = getattr(arguments, "lang", None)
    settings = Settings(arguments.folder, arguments.out, arguments.jobs, arguments.public, arguments.campaign, language)
    try:
        with closing(Bar(sys.stderr, console.say)) as bar:
            outcome = check_archive(settings, bar)
    except KeyboardInterrupt:
        console.tell(console.say("archive.interrupted"))
        raise
    console.language = outcome.language or console.language
    _tell_about_files(outcome, console)
    if not outcome.threads:
        raise InputError("archive.empty", name=str(settings.folder))
    console.result(printable(_totals(outcome, settings.out, console.say)))
    if not settings.public:
        console.tell(console.say("archive.holds-secrets"))
    elif settings.folder.resolve().is_relative_to(settings.out.resolve()):
        console.tell(console.say("archive.input-inside", name=str(settings.out)))
    return HAS_ERRORS if outcome.wrong or outcome.unread else FINE


def _tell_about_files(outcome: "Outcome", console: Console) -> None:
    for problem in (*outcome.unread, *outcome.doubts):
        cause = explain(problem.cause, console.language)
        console.tell(cause if problem.name in cause else f"{problem.name}: {cause}")
    if skipped := outcome.skipped:
        names = skipped if len(skipped) <= _MOST_NAMES else [*skipped[:_MOST_NAMES], "…"]
        console.tell(console.say("archive.skipped", count=len(skipped), names=names))


def _totals(outcome: "Outcome", out: Path, say: Wording) -> str:
    lines = (
        say("archive.done.totals", threads=outcome.threads, posts=outcome.posts, wrong=outcome.wrong),
        outcome.reused and say("archive.done.reused", count=outcome.reused),
        outcome.unread and say("archive.done.unread", count=len(outcome.unread)),
        say("archive.done.open", name=str(out / "index.html")),
    )
    return "".join(f"{line}\n" for line in lines if line)
