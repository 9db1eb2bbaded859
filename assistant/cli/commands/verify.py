"""`gm-assistant verify`."""

from argparse import ArgumentParser, Namespace

from assistant import verify_deal
from assistant.cli.console import FINE, HAS_ERRORS, Console, add_source
from assistant.render.wording import Wording

HELP = "deal.help-verify"


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    add_source(parser, say)
    parser.add_argument("--seed", metavar="TEXT", help=say("deal.help-verify.seed"))
    parser.add_argument("--gm", metavar="NAME", action="append", default=[], help=say("deal.help-verify.gm"))


def run(arguments: Namespace, console: Console) -> int:
    thread = console.thread(arguments)
    is_fair, text = verify_deal(thread, arguments.seed, gm=arguments.gm, language=console.language)
    console.result(text)
    return FINE if is_fair else HAS_ERRORS
