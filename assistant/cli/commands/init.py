"""`gm-assistant init`."""

from argparse import ArgumentParser, Namespace

from assistant import Campaign, new_campaign, parse_campaign
from assistant.campaign.fight import FightRules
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
    if arguments.out:
        _tell_what_was_read(parse_campaign(text), arguments, console)
    return FINE


def _tell_what_was_read(campaign: Campaign, arguments: Namespace, console: Console) -> None:
    say = console.say
    lines = [say("report.init.made", name=arguments.out, characters=tuple(campaign.cast) or "—")]
    sheets = campaign.rules.sheets if arguments.sheet and isinstance(campaign.rules, FightRules) else {}
    for name, sheet in sheets.items():
        skills = tuple(skill for skill, level in sheet.skills.items() if level != "plain") or "—"
        lines.append(say("report.init.sheet", name=name, count=len(sheet.attributes), skills=skills))
    console.tell("\n".join([*lines, say("report.init.next")]))
