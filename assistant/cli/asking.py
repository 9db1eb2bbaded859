"""`resolve --ask`: puts the open questions to the GM one by one, and writes the answers into the campaign file."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from assistant import InputError, Resolution
from assistant.campaign.editing import Change, Put, edited
from assistant.campaign.model import Campaign
from assistant.campaign.storage import CampaignFile
from assistant.cli.answering import Answering
from assistant.cli.console import Console
from assistant.cli.keyboard import BackError, Keyboard, PassedError
from assistant.cli.own_rulings import OwnRulings
from assistant.games import game
from assistant.render.questions import QuestionView, view_questions
from assistant.render.wording import Reworded
from assistant.sources.files import campaign_text
from assistant.systems.report import Question

# The answer to one of these may settle several other questions, so they come first.
_ROOTS = (
    "post-set-aside",
    "posted-out",
    "plan-hidden",
    "plan-amended",
    "roll-relabelled",
    "who-surprised",
    "joined-later",
    "runner-told",
    "passenger-told",
    "roles-unset",
    "roles-told",
    "out-but-acts",
    "gives-up",
    "target-unlisted",
    "target-alias",
    "npc-unlisted",
    "item-swallowed",
    "item-compound",
    "item-repeated",
    "item-again",
    "already-done",
    "never-begun",
)


class _AskingWording(Reworded):
    tables = ("asking.instead",)


def _is_about_an_npc(question: Question) -> bool:
    """An NPC may stay idle or unlisted, but the GM usually has something for it to do."""
    return question.code in ("npc-idle", "target-unlisted") and not question.facts.get("as_before")


def _name_of(question: Question, view: QuestionView) -> str:
    """Two items in the same words get the same message, and only their numbers differ."""
    return f"{view.message} {question.answer.values.get('item') if question.answer else ''}"


class Interview:
    """Every answer is saved at once and the turn resolved anew, since one answer may settle or raise others."""

    def __init__(self, path: str, resolve: Callable[[Campaign], Resolution], console: Console) -> None:
        self._file = CampaignFile(Path(path), campaign_text)
        self._resolved = lru_cache(maxsize=1)(lambda text: resolve(self._file.parse(text)))
        self._console = console
        self._say = console.say
        self._keyboard = Keyboard(console)
        self._answering = Answering(console)
        self._asked: set[str] = set()
        # For each saved answer: the file before and after it, and what had been asked before it.
        self._earlier: list[tuple[str, str, set[str]]] = []

    def run(self) -> Resolution:
        """The turn as it stands once the GM has done."""
        self._console.tell(self._say("asking.how"))
        while True:
            try:
                self._ask_everything()
            except BackError:
                self._take_back()
                continue
            except EOFError:
                self._console.tell("")
            return self._current()[1]

    def _ask_everything(self) -> None:
        self._ask_all(optional=False)
        left = sum(bool(question.answer) for question, _ in self._open(self._current()[1], optional=True))
        if left and self._keyboard.agrees(self._say("asking.more", count=left)):
            self._ask_all(optional=True)
        self._take_own_rulings()

    def _take_back(self) -> None:
        if not self._earlier:
            self._console.tell(self._say("asking.nothing-to-undo"))
            return
        before, after, self._asked = self._earlier.pop()
        self._write(before, over=after)
        self._console.tell(self._say("asking.undone"))

    def _take_own_rulings(self) -> None:
        while True:
            text, resolution = self._current()
            if not (ruling := OwnRulings(text, resolution, self._console).choose()):
                return
            try:
                changes = ruling()
            except PassedError:
                self._console.tell(self._say("asking.unsaved"))
                continue
            if self._is_taken(text, changes):
                self._ask_all(optional=False)

    def _is_taken(self, text: str, changes: list[Change]) -> bool:
        try:
            self._save(text, changes)
        except InputError as failure:
            if not failure.code.startswith("campaign-"):
                raise
            # The line that it names is one that was never written.
            place = self._say.say("errors.place", failure.facts).lstrip(", ") if "line" in failure.facts else ""
            self._console.tell(self._say("asking.refused", cause=self._say.error(failure).removeprefix(place)))
            return False
        return True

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
        return text, self._resolved(text)

    def _open(self, resolution: Resolution, optional: bool) -> Iterator[tuple[Question, QuestionView]]:
        topic = game(resolution.campaign.system).QUESTIONS
        views = view_questions(resolution.questions, topic, _AskingWording(self._console.language))
        pairs = sorted(zip(resolution.questions, views, strict=True), key=lambda pair: pair[0].code not in _ROOTS)
        for question, view in pairs:
            if _name_of(question, view) not in self._asked and (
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
                if question.blocks and any(one == view for _, one in self._open(resolution, optional=False)):
                    self._console.tell(self._say("asking.still-open"))
                    continue
            self._asked.add(_name_of(question, view))

    def _settle(self, question: Question, view: QuestionView, text: str, resolution: Resolution) -> bool:
        """Asks until the campaign file takes the answer. False if the question is left as it was."""
        while True:
            try:
                changes = self._answering.changes(question, view, text)
            except PassedError as passed:
                if not (passed.refused and question.warns):
                    if question.answer:
                        self._console.tell(self._say("asking.unsaved"))
                    return False
                checked = [*resolution.campaign.checked.get(resolution.turn, ()), question.key]
                changes = [Put(("turns", str(resolution.turn)), ("checked",), checked)]
            names_item = question.answer and "item" in question.answer.blanks
            if self._is_taken(text, changes) and (not names_item or self._is_applied(resolution)):
                return True

    def _is_applied(self, before: Resolution) -> bool:
        """An answer that names no item of the plan is taken back, and the items are shown."""
        known = [one.facts["item"] for one in before.questions if one.code == "ruling-unused"]
        for one in self._current()[1].questions:
            if one.code == "ruling-unused" and one.facts["item"] not in known:
                text, after, _ = self._earlier.pop()
                self._write(text, over=after)
                self._console.tell(self._say.say("asking.no-such-item", one.facts))
                return False
        return True
