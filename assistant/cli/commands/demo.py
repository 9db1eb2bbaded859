"""`gm-assistant demo`."""

from argparse import ArgumentParser, Namespace

from assistant import check, load_campaign, load_thread, notices, render_report, render_resolution, resolve
from assistant.cli.console import FINE, Console
from assistant.render.wording import Wording
from assistant.resources import resource

HELP = "help.demo"
EXAMPLES = ("fight", "chase")


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("example", nargs="?", choices=EXAMPLES, default="fight", help=say("help.demo.example"))


def run(arguments: Namespace, console: Console) -> int:
    paste, settings = (resource(f"fixtures/examples/{arguments.example}.{kind}") for kind in ("txt", "toml"))
    thread, campaign, language = load_thread(str(paste)), load_campaign(settings), console.language
    resolution = resolve(thread, campaign)
    console.result(f"── {console.say('help.demo.report')} ──\n\n")
    console.result(render_report(check(thread, campaign), language=language, secrets=False, colour=console.colour))
    console.result(f"\n── {console.say('help.demo.post')} ──\n\n")
    console.result(render_resolution(resolution, language=language))
    console.tell(
        "\n".join(
            ["", *notices(resolution, language=language), console.say("help.demo.next", paste=paste, campaign=settings)]
        )
    )
    return FINE
