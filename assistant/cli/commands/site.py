"""`gm-assistant site`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from assistant import InputError
from assistant.cli.console import FINE, Console
from assistant.render.wording import Wording

HELP = "player.help"


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("--out", metavar="FOLDER", required=True, help=say("player.help.out"))
    parser.add_argument("--campaign", metavar="FILE", help=say("player.help.campaign"))
    parser.add_argument("--runtime", metavar="FOLDER", help=say("player.help.runtime"))


def run(arguments: Namespace, console: Console) -> int:
    # `--help` lists every command, and shouldn't wait for this one's imports.
    from assistant.web.player import page, runtime
    from assistant.web.player.export import export
    from assistant.web.player.settings import public_settings

    say, folder, campaign = console.say, Path(arguments.out), console.campaign(arguments)
    if campaign and Path(arguments.campaign).resolve().is_relative_to(folder.resolve()):
        raise InputError("player.campaign-inside", name=arguments.campaign, folder=str(folder))
    found = runtime.at_hand(arguments.runtime)
    if found is None:
        console.tell(say("player.fetching.text"))
        found = runtime.fetch()
    files = page.shared_files(found)
    export(folder, files | {page.INDEX: page.index(files, campaign, console.language)})
    console.tell(say("player.done", folder=str(folder)))
    if campaign:
        actions = [action["name"] for action in public_settings(campaign).get("actions", ())]
        console.tell(say("player.done.actions", names=actions) if actions else say("player.done.settings"))
    return FINE
