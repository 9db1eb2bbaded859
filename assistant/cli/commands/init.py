"""`gm-assistant init`."""

from argparse import ArgumentParser, Namespace

from assistant import new_campaign
from assistant.campaign.model import SYSTEMS
from assistant.cli.console import FINE, Console, add_out, add_source
from assistant.render.wording import Wording
from assistant.sources.files import decode, read_bytes

HELP = "help.init"


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    add_source(parser, say)
    parser.add_argument("--sheet", metavar="FILE", action="append", default=[], help=say("help.init.sheet"))
    parser.add_argument("--system", choices=SYSTEMS, help=say("help.init.system"))
    parser.add_argument("--no-prices", dest="prices", action="store_false", help=say("help.init.no-prices"))
    add_out(parser, say)


def run(arguments: Namespace, console: Console) -> int:
    thread = console.thread(arguments)
    sheets = [decode(read_bytes(name), name) for name in arguments.sheet]
    text = new_campaign(thread, sheets, system=arguments.system, language=console.language, prices=arguments.prices)
    console.result(text, arguments.out)
    return FINE
