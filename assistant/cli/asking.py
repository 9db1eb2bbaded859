"""`resolve --ask`: puts the open questions to the GM one by one, and writes the answers into the campaign file."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from textwrap import indent

from assistant import InputError, Resolution, limits, open_questions
from assistant.campaign.editing import Add, CampaignFile, Change, Put, data_of, edited, value_at
from assistant.campaign.model import Campaign, random_seed
from assistant.campaign.syntax import orders_add_up
from assistant.campaign.typed_values import typed_like
from assistant.campaign.writing import Answer
from assistant.cli.console import Console
from assistant.render.escaping import printable
from assistant.render.questions import QuestionView, worded_answer
from assistant.render.wording import topic
from assistant.sources.files import decode, read_bytes
from assistant.systems.report import Question
from assistant.text import fold

_YES = ("да", "д", "+", "yes", "y")
_SKIP = ("пропустить", "пропуск", "skip")
_BACK = ("назад", "back")
_NO = ("нет", "н", "-", "no", "n")
# Under these, each key is a character's name and its value a text of any length.
_LONG = ("plans", "orders")
_NUMBERED = ("item", "roll")
_UNWRITTEN = "…"


class _PassedError(Exception):
    """The GM leaves the question open, or says no to it."""

    def __init__(self, refused: bool) -> None:
        self.refused = refused


class _BackError(Exception):
    """The GM takes the last answer back."""


def _is_about_an_npc(question: Question) -> bool:
    """An NPC may stay idle or unlisted, but the GM usually has something for it to do."""
    return question.code in ("npc-idle", "target-unlisted")


def _awaits_player(question: Question, answer: Answer) -> bool:
    return question.code == "player-absent" or (answer.path[-1:] == ("rolls",) and not answer.repeats)


def _load(name: str) -> str:
    return decode(read_bytes(name, limits.CAMPAIGN_BYTES), name)


class Interview:
    """Every answer is saved at once and the turn resolved anew, since one answer may settle or raise others."""

    def __init__(self, path: str, resolve: Callable[[Campaign], Resolution], console: Console) -> None:
        self._file = CampaignFile(Path(path), _load)
        self._resolve = resolve
        self._console = console
        self._say = console.say
        self._asked: set[str] = set()
        # For each saved answer: the file before and after it, and what had been asked before it.
        self._earlier: list[tuple[str, str, set[str]]] = []

    def run(self) -> None:
        self._console.tell(self._say("asking.how"))
        while True:
            try:
                self._ask_everything()
            except _BackError:
                self._take_back()
                continue
            except EOFError:
                self._console.tell("")
            return

    def _ask_everything(self) -> None:
        self._ask_all(optional=False)
        left = sum(bool(question.answer) for question, _ in self._open(self._current()[1], optional=True))
        if left and self._agrees(self._say("asking.more", count=left)):
            self._ask_all(optional=True)
        self._offer_the_end()

    def _take_back(self) -> None:
        if not self._earlier:
            self._console.tell(self._say("asking.nothing-to-undo"))
            return
        before, after, self._asked = self._earlier.pop()
        self._write(before, over=after)
        self._console.tell(self._say("asking.undone"))

    def _offer_the_end(self) -> None:
        text, resolution = self._current()
        may_end = not resolution.last and not any(one.blocks for one in resolution.questions)
        if may_end and self._agrees(self._say("asking.last")):
            self._save(text, [Put(("turns", str(resolution.turn)), ("last",), True)])
            self._ask_all(optional=False)

    def _save(self, text: str, changes: list[Change]) -> None:
        try:
            changed = edited(text, changes)
        except InputError:
            raise InputError("asking.not-saved", name=self._file.path.name) from None
        self._write(changed, over=text)
        self._earlier.append((text, changed, set(self._asked)))
        self._console.tell(self._say("asking.saved", name=self._file.path.name))

    def _write(self, text: str, over: str) -> None:
        try:
            self._file.save(text, over)
        except InputError as failure:
            if failure.code == "desk.error.changed":
                raise InputError("asking.not-saved", name=self._file.path.name) from None
            raise

    def _current(self) -> tuple[str, Resolution]:
        text = self._file.read()
        return text, self._resolve(self._file.parse(text))

    def _open(self, resolution: Resolution, optional: bool) -> Iterator[tuple[Question, QuestionView]]:
        views = open_questions(resolution, language=self._console.language)
        for question, view in zip(resolution.questions, views, strict=True):
            if view.message not in self._asked and (
                question.blocks or question.warns or optional or _is_about_an_npc(question)
            ):
                yield question, view

    def _ask_all(self, optional: bool) -> None:
        text, resolution = self._current()
        while found := next(self._open(resolution, optional), None):
            question, view = found
            self._console.tell(f"\n{view.message}")
            if self._settle(question, view, text, resolution):
                text, resolution = self._current()
            self._asked.add(view.message)

    def _settle(self, question: Question, view: QuestionView, text: str, resolution: Resolution) -> bool:
        """Asks until the campaign file takes the answer. False if the question is left as it was."""
        while True:
            try:
                changes = self._answer(question, view, text)
            except _PassedError as passed:
                if not (passed.refused and question.warns):
                    return False
                checked = [*resolution.campaign.checked.get(resolution.turn, ()), question.key]
                changes = [Put(("turns", str(resolution.turn)), ("checked",), checked)]
            try:
                self._save(text, changes)
            except InputError as failure:
                if not failure.code.startswith("campaign-"):
                    raise
                self._console.tell(self._say("asking.refused", cause=self._say.error(failure)))
            else:
                return True

    def _answer(self, question: Question, view: QuestionView, text: str) -> list[Change]:
        answer = worded_answer(question, self._say)
        if answer is None:
            raise _PassedError(question.warns and self._agrees(self._say("asking.let-stand")))
        if "seed" in answer.values:
            self._confirm("asking.new-seed")
            return [Put((), ("seed",), random_seed())]
        if isinstance(runners := question.facts.get("characters"), tuple) and question.code == "roles-unset":
            return self._roles(runners)
        if _awaits_player(question, answer) and self._chooses(self._say("asking.skip"), (*_YES, *_SKIP)):
            skipped = value_at(data_of(text), (*answer.path[:-1], "skip")) or []
            everyone = [*([skipped] if isinstance(skipped, str) else skipped), *answer.blanks]
            return [Put(answer.path[:-1], ("skip",), everyone)]
        self._console.tell(indent(view.toml, "    "))
        if not answer.blanks:
            self._confirm("asking.accept")
        saved = value_at(data_of(text), answer.path) or {}
        values = {**answer.values, **{key: self._blank(answer, key, saved) for key in answer.blanks}}
        if answer.repeats:
            return [Add(answer.path, values)]
        if answer.path[-1:] == ("orders",):
            values |= {
                name: f"{saved[name]}\n{new}" for name, new in values.items() if orders_add_up(saved.get(name), new)
            }
        return [Put(answer.path, (key,), value) for key, value in values.items()]

    def _blank(self, answer: Answer, key: str, saved: object) -> object:
        sample = answer.values[key]
        if isinstance(sample, Mapping):
            known = set(map(fold, value_at(saved, (key,)) or ()))
            return {name: one if fold(name) in known else self._value(name, one) for name, one in sample.items()}
        if answer.path[-1] in _LONG:
            return self._long_text(key, str(sample))
        label = self._say(f"desk.field.{key}") if key in topic("desk")["field"] else key
        # A likely moment, cost or name may be agreed to. A sample roll or count is nobody's guess.
        parts = sample if isinstance(sample, list | tuple) else [sample]
        return self._value(label, sample, key in _NUMBERED or not any(isinstance(one, int) for one in parts))

    def _value(self, label: str, sample: object, is_likely: bool = False) -> object:
        prompt = self._say("asking.likely", label=label, sample=sample) if is_likely else f"{label}:"
        while True:
            reply = self._reply(prompt)
            if is_likely and fold(reply) in _YES:
                return sample
            if (value := typed_like(sample, reply)) is not None:
                return value
            self._console.tell(self._say("asking.mistyped", sample=sample))

    def _long_text(self, name: str, sample: str) -> str:
        is_whole = _UNWRITTEN not in sample
        while fold(first := self._reply(self._say("asking.mend" if is_whole else "asking.write", name=name))) in _YES:
            if is_whole:
                return sample
        return "\n".join([first, *iter(lambda: self._line(self._say("asking.next-line")), "")])

    def _roles(self, runners: Sequence[str]) -> list[Change]:
        flees = {name: self._chooses(self._say("asking.flees", name=name)) for name in runners}
        if not any(flees.values()):
            raise _PassedError(refused=True)
        return [Put(("characters", name), ("role",), "quarry" if flees[name] else "pursuer") for name in runners]

    def _confirm(self, prompt: str) -> None:
        if not self._chooses(self._say(prompt)):
            raise _PassedError(refused=True)

    def _chooses(self, prompt: str, yes: Sequence[str] = _YES) -> bool:
        """Yes or no. Any other word is asked about again, and Enter puts the whole question off."""
        while (reply := fold(self._line(prompt))) not in (*yes, *_NO):
            if not reply:
                raise _PassedError(refused=False)
            self._console.tell(self._say("asking.yes-or-no"))
        return reply in yes

    def _agrees(self, prompt: str) -> bool:
        return fold(self._line(prompt)) in _YES

    def _reply(self, prompt: str) -> str:
        line = self._line(prompt)
        if not line or fold(line) in _NO:
            raise _PassedError(refused=bool(line))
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
            raise _BackError
        return printable(line).strip()
