"""`gm-assistant fingerprint`."""

from argparse import ArgumentParser, Namespace

from assistant import deck_fingerprint, load_campaign
from assistant.cli.console import FINE, Console
from assistant.render.wording import Wording

HELP = "deal.help-fingerprint"


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("--campaign", metavar="FILE", required=True, help=say("help.campaign"))


def run(arguments: Namespace, console: Console) -> int:
    console.result(deck_fingerprint(load_campaign(arguments.campaign), language=console.language) + "\n")
    return FINE
