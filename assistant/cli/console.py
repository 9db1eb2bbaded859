"""What all commands share: the two streams, the language, and the common arguments."""

import io
import locale
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any, NoReturn

from assistant import Campaign, InputError, Thread, limits, load_campaign, load_thread
from assistant.parsing.post import read_post
from assistant.patterns import rare
from assistant.render.escaping import printable
from assistant.render.wording import LANGUAGES, Wording
from assistant.sources.files import decode, read_bytes

FINE, HAS_ERRORS, UNUSABLE = 0, 1, 2
COOKIE_VARIABLE = "GM_ASSISTANT_COOKIE"

_CALL_ERRORS = (
    ("call-missing", rare(r"the following arguments are required: (?P<what>.*)")),
    ("call-unknown", rare(r"unrecognized arguments: (?P<what>.*)")),
    ("call-choice", rare(r"argument (?P<what>\S+): invalid choice: (?P<value>.*) \(choose from (?P<known>.*)\)")),
    ("call-value", rare(r"argument (?P<what>\S+): (?:invalid|expected).*")),
)


def preferred_language(words: list[str]) -> tuple[str, bool]:
    """The language until the input shows its own, and whether the user chose it."""
    if chosen := re.findall(r"(?:^| )--lang[ =](ru|en)\b", " ".join(words)):
        return chosen[-1], True
    system = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    return "en" if system.lower().startswith("en") else "ru", False


class Console:
    """Results go to standard output and all else to standard error, in UTF-8 whatever the code page."""

    def __init__(self, language: str, chosen: bool) -> None:
        self.language = language
        self._chosen = chosen
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")

    @property
    def say(self) -> Wording:
        return Wording(self.language)

    @property
    def colour(self) -> bool:
        if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return False
        # The old Windows console would print the codes as they are.
        return os.name != "nt" or "WT_SESSION" in os.environ

    def result(self, text: str, out: str | None = None, replacing: bool = False) -> None:
        """`out` is a file to write instead; one that exists is kept, unless `replacing`."""
        if out is None:
            sys.stdout.write(text)
            return
        try:
            with Path(out).open("w" if replacing else "x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise InputError("file-exists", name=out) from None
        except OSError as failure:
            raise InputError("cannot-write", name=out, cause=failure.strerror) from None

    def tell(self, text: str) -> None:
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def thread(self, arguments: Namespace) -> Thread:
        if "-" in arguments.source and sys.stdin.isatty():
            self.tell(self.say("help.paste-now"))
        thread = load_thread(
            *arguments.source, cookie=_cookie(arguments), progress=self._progress, one_page=arguments.one_page
        )
        if not self._chosen:
            self.language = thread.language
        _require_readable(thread)
        return thread

    def _progress(self, key: str, facts: dict[str, int]) -> None:
        self.tell(self.say.say(f"sources.progress.{key}", facts))

    def campaign(self, arguments: Namespace) -> Campaign | None:
        return load_campaign(arguments.campaign) if arguments.campaign else None


def _cookie(arguments: Namespace) -> str:
    """Never an argument itself, which the shell's history and the list of processes would show."""
    if not (file := arguments.cookie_file):
        return os.environ.get(COOKIE_VARIABLE, "")
    if not os.path.exists(file) and file != "-":
        # The cookie may have been given in place of its file, and the usual message would print it.
        raise InputError("sources.cookie-file-missing")
    return decode(read_bytes(file, limits.COOKIE_BYTES), file)


def _require_readable(thread: Thread) -> None:
    """One post past a limit is set aside, but with no other there is nothing to work on."""
    failure = None
    for post in thread.posts:
        if not (failure := read_post(post).failure):
            return
    if failure:
        raise failure


class Parser(ArgumentParser):
    """argparse, speaking the user's language."""

    def __init__(self, say: Wording, **settings: Any) -> None:
        super().__init__(add_help=False, formatter_class=RawDescriptionHelpFormatter, **settings)
        self._positionals.title, self._optionals.title = say("help.arguments"), say("help.options")
        self.add_argument("-h", "--help", action="help", help=say("help.help"))
        self.add_argument("--lang", choices=LANGUAGES, default=SUPPRESS, help=say("help.lang"))

    def error(self, message: str) -> NoReturn:
        for code, pattern in _CALL_ERRORS:
            if found := pattern.fullmatch(message):
                raise InputError(code, command=self.prog, **found.groupdict())
        raise InputError("call-other", command=self.prog, what=message)


def add_source(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("source", metavar="SOURCE", nargs="+", help=say("sources.options.source"))
    parser.add_argument("--cookie-file", metavar="FILE", help=say("sources.options.cookie-file"))
    parser.add_argument("--one-page", action="store_true", help=say("sources.options.one-page"))


def add_out(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("--out", metavar="FILE", help=say("help.out"))


def add_replace(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("--replace", action="store_true", help=say("help.replace"))


def may_replace(arguments: Namespace) -> bool:
    """Never a file that this very command reads."""
    if not arguments.out or not os.path.exists(arguments.out):
        return False
    read = filter(None, [*arguments.source, arguments.campaign, arguments.cookie_file])
    if any(os.path.exists(name) and os.path.samefile(name, arguments.out) for name in read):
        raise InputError("file-exists", name=arguments.out)
    if not arguments.replace:
        raise InputError("file-replaceable", name=arguments.out)
    return True
