"""Puts one prompt to the GM and reads the reply."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from assistant import InputError
from assistant.campaign.typed_values import typed_like
from assistant.cli.console import Console
from assistant.render.escaping import printable
from assistant.text import fold

# Gives the keys that a reply stands for, if it answers the current question in another way.
Shortcuts = Callable[[str], Mapping[str, object] | None]

_YES = ("да", "д", "+", "yes", "y")
_NO = ("нет", "н", "-", "no", "n")
_BACK = ("назад", "back")
_PLACE = re.compile(r"(\d) (?:—|for an?) (\w+)")
_UNWRITTEN = "…"


def is_yes_or_no(reply: str) -> bool:
    return fold(reply) in (*_YES, *_NO)


class PassedError(Exception):
    """The GM leaves the question open, or says no to it."""

    def __init__(self, refused: bool) -> None:
        self.refused = refused


class BackError(Exception):
    """The GM takes the last answer back."""


class OwnKeysError(Exception):
    """The GM answers with other keys than those offered."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values


class Keyboard:
    """Prompts go to standard error, so that standard output holds the post alone."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._say = console.say
        self.shortcuts: Shortcuts | None = None

    def value(self, label: str, sample: object, is_likely: bool = False) -> object:
        prompt = self._say("asking.likely", label=label, sample=sample) if is_likely else f"{label}:"
        while True:
            reply = self._reply(prompt)
            if is_likely and fold(reply) in _YES:
                return sample
            if (value := typed_like(sample, reply)) is not None:
                return value
            self._console.tell(self._say("asking.mistyped", sample=sample))

    def optional(self, label: str, sample: object) -> object:
        """None for Enter."""
        try:
            return self.value(label, sample)
        except PassedError:
            return None

    def long_text(self, name: str, sample: str) -> str:
        if sample.endswith(f"\n- {_UNWRITTEN}"):
            return self._filled_in(name, sample)
        is_whole = _UNWRITTEN not in sample
        while fold(first := self._reply(self._say("asking.mend" if is_whole else "asking.write", name=name))) in _YES:
            if is_whole:
                return sample
        return self._further_lines(first)

    def _filled_in(self, name: str, sample: str) -> str:
        """What opens with a heading is the whole plan anew."""
        typed = self.new_text(self._say("asking.fill-in", name=name))
        return typed if typed.split()[0].endswith(":") else sample.removesuffix(_UNWRITTEN) + typed

    def new_text(self, prompt: str) -> str:
        """There is nothing to agree to, so «да» is asked about again."""
        while fold(first := self._reply(prompt)) in _YES:
            continue
        return self._further_lines(first)

    def _further_lines(self, first: str) -> str:
        lines = [first]
        # The end of input ends the text too, and what was typed is kept.
        with suppress(EOFError):
            while line := self._line(self._say("asking.next-line")):
                lines.append(line)
        return "\n".join(lines)

    def confirm(self, prompt: str) -> None:
        if not self.chooses(self._say(prompt)):
            raise PassedError(refused=True)

    def chooses(self, prompt: str, also_yes: Sequence[str] = ()) -> bool:
        """Yes or no. Any other word is asked about again, and Enter puts the whole question off."""
        while (reply := fold(self._line(prompt))) not in (*_YES, *also_yes, *_NO):
            if not reply:
                raise PassedError(refused=False)
            self._console.tell(self._say("asking.yes-or-no"))
        return reply not in _NO

    def number(self, prompt: str, highest: int) -> int | None:
        """A place in a menu, or None for Enter or no. Where the prompt lists the places, a place's word will do."""
        places = {fold(word): int(place) for place, word in _PLACE.findall(prompt)}
        while (reply := fold(self._line(prompt))) not in ("", *_NO):
            if word := next((one for one in reply.split()[:1] if one in places), None):
                return places[word]
            if reply in map(str, range(1, highest + 1)):
                return int(reply)
            self._console.tell(self._say("asking.a-number", highest=highest))
        return None

    def agrees(self, prompt: str) -> bool:
        """Enter is no."""
        try:
            return self.chooses(prompt)
        except PassedError:
            return False

    def _reply(self, prompt: str) -> str:
        line = self._line(prompt)
        if not line or fold(line) in _NO:
            raise PassedError(refused=bool(line))
        return line

    def _line(self, prompt: str) -> str:
        print(printable(prompt), end=" ", file=sys.stderr, flush=True)
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            raise InputError("asking.not-text") from None
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            self._console.tell(line.rstrip())
        if fold(line.strip()) in _BACK:
            raise BackError
        if self.shortcuts and (meant := self.shortcuts(" ".join(line.split()))) is not None:
            raise OwnKeysError(meant)
        return printable(line).strip()
