"""The `gm-assistant` command."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from assistant import InputError, __version__, explain
from assistant.cli.console import UNUSABLE, Console, Parser, preferred_language
from assistant.render.wording import Wording

_FIRST = ("demo", "check", "resolve", "init")
_FOUND = sorted(file.stem for file in Path(__file__).with_name("commands").glob("[a-z]*.py"))
COMMANDS = (*_FIRST, *(name for name in _FOUND if name not in _FIRST))
_INTERRUPTED = 130


def build_parser(say: Wording, names: Sequence[str] = COMMANDS) -> ArgumentParser:
    parser = Parser(say, prog="gm-assistant", description=say("help.about"), epilog=say("help.epilog"))
    parser.add_argument("--version", action="version", version=f"gm-assistant {__version__}", help=say("help.version"))
    commands = parser.add_subparsers(dest="command", title=say("help.commands"), metavar="COMMAND")
    for name in names:
        command = import_module(f"{__name__}.commands.{name}")
        about = say(command.HELP)
        own = commands.add_parser(name, say=say, help=about.partition("\n")[0], description=about)
        command.add_arguments(own, say)
        own.set_defaults(run=command.run)
    return parser


def _collect_garbage_rarely() -> None:
    """Nearly all that we make lives to the end, and searching it for cycles was a sixth of a check's time."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _collect_garbage_rarely()
    words = list(sys.argv[1:] if argv is None else argv)
    console = Console(*preferred_language(words))
    try:
        # A command that is named first needn't wait for the others to be imported.
        parser = build_parser(console.say, words[:1] if words and words[0] in COMMANDS else COMMANDS)
        arguments = parser.parse_args(words)
        if arguments.command is None:
            parser.print_help(sys.stderr)
            return UNUSABLE
        status: int = arguments.run(arguments, console)
        sys.stdout.flush()
    except InputError as failure:
        console.tell(explain(failure, console.language))
        return UNUSABLE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as failure:
        # Python would flush again as it exits, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(failure, BrokenPipeError):
            console.tell(
                explain(
                    InputError("cannot-write", name=failure.filename or "stdout", cause=failure.strerror),
                    console.language,
                )
            )
        return UNUSABLE
    return status
