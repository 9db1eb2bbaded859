"""Gets the GM's answer to one question, as changes to the campaign file."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from textwrap import indent
from typing import Any

from assistant.campaign.chase import read_die
from assistant.campaign.editing import Add, Change, Put, data_of, value_at, with_names
from assistant.campaign.model import random_seed
from assistant.campaign.syntax import orders_add_up
from assistant.campaign.writing import Answer
from assistant.cli.console import Console
from assistant.cli.keyboard import Keyboard, OwnKeysError, PassedError, Shortcuts, is_yes_or_no
from assistant.parsing.labels import read_label
from assistant.parsing.sheets import read_sheets
from assistant.parsing.stems import named
from assistant.parsing.wordforms import NAME
from assistant.patterns import rare
from assistant.render.questions import QuestionView, worded_answer
from assistant.render.wording import topic
from assistant.systems.ellinwood.testing import attribute_name
from assistant.systems.report import Question
from assistant.text import fold, words

_NPC = ("нпц", "нпс", "непись", "npc")
_NEW_NAME = rare(f"{NAME}(?: {NAME})*")
_SKIP = ("пропустить", "пропуск", "skip")
# Under these, each key is a character's name and its value a text of any length.
_LONG = ("plans", "orders")
# The key that settles each of these questions instead of the value asked for.
_OTHER_KEYS = {
    "cost-missing": "drop",
    "posted-price": "drop",
    "items-clash": "together",
    "which-action": "action",
    "mastery-missing": "skill",
    **dict.fromkeys(("test-unknown", "npc-untested", "item-roll-missing", "which-roll"), "no_test"),
}
_DICE = ("rolls", "complications", "overdue")
_NUMBERED = ("item", "roll")


def _awaits_player(question: Question, answer: Answer) -> bool:
    lacks_roll = answer.path[-1:] == ("rolls",) and not answer.repeats and question.code != "rolls-alike"
    return question.code == "player-absent" or lacks_roll


def _with_saved(table: str, saved: object, new: object) -> object:
    """A card's choice stands beside an attack, and dice for one more complication after those already given."""
    if table == "orders" and orders_add_up(saved, new):
        return f"{saved}\n{new}"
    if table == "overdue" and saved and isinstance(new, list):
        given = saved if isinstance(saved, list) else [saved]
        return new if len(new) > len(given) and new[: len(given)] == given else [*given, *new]
    return new


def _as_order(sample: str, typed: str, cast: Iterable[str]) -> str:
    """Where the order lacks only its target, the name alone will do."""
    is_name = all(named(word, cast) for word in words(typed))
    return sample.replace("…", typed) if is_name and "…" in sample else typed


def _is_of_dice(answer: Answer) -> bool:
    return answer.path[-1] in _DICE and not answer.repeats


def _beside(saved: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    known = set(map(fold, saved))
    return {**saved, **{name: value for name, value in new.items() if fold(name) not in known}}


def attributes_in_full(attributes: list[str]) -> list[str]:
    """«лр + воспр», as a player would label the roll."""
    read = read_label(" + ".join(attributes))
    return sorted(map(attribute_name, read.attributes)) if read.attributes and not read.others else attributes


def _driver_named(drivers: Sequence[str], reply: str) -> dict[str, object] | None:
    found = [] if is_yes_or_no(reply) else named(reply, drivers)
    return {"rides_with": found[0]} if len(found) == 1 else None


def _names_typed(key: str, cast: Iterable[str], reply: str) -> dict[str, object] | None:
    """«Док и Марта», where each word names one character."""
    found = [named(word, cast) for word in words(reply) if word not in ("и", "and")]
    is_list = found and not is_yes_or_no(reply) and all(len(one) == 1 for one in found)
    return {key: list(dict.fromkeys(one[0] for one in found))} if is_list else None


def _quarry_typed(runners: Sequence[str], reply: str) -> dict[str, object] | None:
    """One who flees may be an NPC whom the campaign lacks: such a name is written with a capital."""
    if (known := _names_typed("flee", runners, reply)) or is_yes_or_no(reply):
        return known
    found = [named(one, runners) or [one] * bool(_NEW_NAME.fullmatch(one)) for one in re.split(", | и | and ", reply)]
    return {"flee": [one[0] for one in found]} if all(len(one) == 1 for one in found) else None


def _in_a_row(answer: Answer, saved: object, reply: str) -> dict[str, object] | None:
    """«65 50 40 35 30»: one number for each attribute that the question lists."""
    known, asked = value_at(saved, ("attributes",)) or {}, answer.values["attributes"]
    lacking = [name for name in asked if fold(name) not in map(fold, known)] if isinstance(asked, Mapping) else []
    numbers = reply.replace(",", " ").replace("/", " ").split()
    if len(numbers) != len(lacking) or len(numbers) < 2 or not all(one.isdecimal() and len(one) < 4 for one in numbers):
        return None
    return {"attributes": {**known, **dict(zip(lacking, map(int, numbers), strict=True))}}


class Answering:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._say = console.say
        self._keyboard = Keyboard(console)

    def changes(self, question: Question, view: QuestionView, text: str) -> list[Change]:
        answer = worded_answer(question, self._say)
        if answer is None:
            raise PassedError(question.warns and self._keyboard.agrees(self._say("asking.let-stand")))
        if "seed" in answer.values:
            self._keyboard.confirm("asking.new-seed")
            return [Put((), ("seed",), random_seed())]
        if isinstance(runners := question.facts.get("characters"), tuple) and question.code.startswith("roles-"):
            return self._roles(runners, question.facts.get("fleeing"))
        data = data_of(text)
        if _awaits_player(question, answer) and (changes := self._without_the_player(question, answer, data)):
            return changes
        self._show(answer, view.message)
        if isinstance(items := question.facts.get("free_items"), tuple) and len(items) > 1:
            self._console.tell(self._say("asking.free-items", items=items))
        saved = value_at(data, answer.path) or {}
        shortcuts = self._other_answers(question, answer) | self._standard_actions(question, answer, data)
        values = self._values(question, answer, saved, shortcuts, data.get("characters", {}))
        if (
            question.code == "may-replan"
            and len(meant := named(str(values["character"]), data.get("characters", {}))) == 1
        ):
            values["character"] = meant[0]
        if answer.repeats:
            return [Add(answer.path, values)]
        table = "".join(answer.path[-1:])
        if table == "orders":
            cast = data.get("characters", {})
            values = {name: _as_order(str(answer.values[name]), str(typed), cast) for name, typed in values.items()}
        return [Put(answer.path, (key,), _with_saved(table, saved.get(key), new)) for key, new in values.items()]

    def _sheet_shortcuts(self, question: Question, cast: Mapping[str, Any]) -> Shortcuts | None:
        """One who hasn't moved may be an NPC, a passenger, or an NPC that only lacks its die."""
        name = str(question.facts["character"])
        drivers = [one for one, sheet in cast.items() if one != name and "rides_with" not in sheet]
        if name not in cast:
            return None
        if question.code == "player-absent":
            self._console.tell(self._say("asking.is-npc"))
            return lambda reply: {"npc": True} if fold(reply) in _NPC else None
        if question.code == "npc-unrolled" and "die" not in cast[name]:
            self._console.tell(self._say("asking.has-die"))
            return lambda reply: {"die": reply} if not reply.isdecimal() and read_die(reply) else None
        if question.code == "roll-missing" and drivers:
            self._console.tell(self._say("asking.rides", names=drivers))
            return partial(_driver_named, drivers)
        return None

    def _without_the_player(self, question: Question, answer: Answer, data: Mapping[str, Any]) -> list[Change]:
        """Skips one who hasn't moved, or mends their sheet. Empty if the GM moves for them."""
        name = str(question.facts["character"])
        self._keyboard.shortcuts = self._sheet_shortcuts(question, data.get("characters", {}))
        try:
            skips = self._keyboard.chooses(self._say("asking.skip"), _SKIP)
        except OwnKeysError as own:
            return [Put(("characters", name), (key,), value) for key, value in own.values.items()]
        finally:
            self._keyboard.shortcuts = None
        everyone = with_names(value_at(data, (*answer.path[:-1], "skip")), answer.blanks)
        return [Put(answer.path[:-1], ("skip",), everyone)] if skips else []

    def _show(self, answer: Answer, message: str) -> None:
        """What the answer holds and the question doesn't say: a plan to take or mend, or the item that it rules on."""
        if answer.path[-1:] and answer.path[-1] in _LONG:
            for text in (str(one) for one in answer.values.values() if one != "…"):
                self._console.tell(indent(text, "    "))
        elif isinstance(item := answer.values.get("item"), str) and item not in message and "item" not in answer.blanks:
            self._console.tell(self._say("desk.of-item", item=item))

    def _standard_actions(
        self, question: Question, answer: Answer, data: Mapping[str, Any]
    ) -> dict[str, Mapping[str, object]]:
        """An item that is a standard action in other words gets that action's skill with its test."""
        tested = [name for name, action in data.get("actions", {}).items() if action.get("test")]
        if question.code not in ("test-unknown", "npc-untested") or answer.path[-1:] != ("items",) or not tested:
            return {}
        self._console.tell(self._say("asking.or.standard", actions=tested))
        return {fold(name): {"action": name} for name in tested}

    def _values(
        self,
        question: Question,
        answer: Answer,
        saved: object,
        shortcuts: Mapping[str, Mapping[str, object]],
        cast: Iterable[str],
    ) -> dict[str, object]:
        self._keyboard.shortcuts = lambda reply: shortcuts.get(fold(reply))
        if question.code == "who-surprised":
            self._console.tell(self._say("asking.or.names"))
            self._keyboard.shortcuts = partial(_names_typed, "surprised", cast)
        if "attributes" in answer.blanks:
            self._console.tell(self._say("asking.paste-sheet"))
            self._keyboard.shortcuts = lambda reply: _in_a_row(answer, saved, reply) or self._pasted_sheet(saved, reply)
        try:
            if not answer.blanks or question.code == "blow-lands":
                self._keyboard.confirm("asking.accept")
                return dict(answer.values)
            if question.code == "posted-modifier":
                return self._modifier(answer)
            if question.facts.get("as_it_stands"):
                return {name: self._keyboard.new_text(self._say("asking.rewrite", name=name)) for name in answer.blanks}
            blanks = ("character", *answer.blanks) if question.code == "may-replan" else answer.blanks
            return {**answer.values, **{key: self._blank(answer, key, saved) for key in blanks}}
        except OwnKeysError as own:
            return {**{key: value for key, value in answer.values.items() if key not in answer.blanks}, **own.values}
        finally:
            self._keyboard.shortcuts = None

    def _modifier(self, answer: Answer) -> dict[str, object]:
        """Its size and its length are the GM's own, from their post, so «да» takes each."""
        ask, usual = self._keyboard.value, answer.values.get("until", answer.path[1])
        size = ask(self._say("desk.field.value-modifier"), answer.values["value"], is_likely=True)
        try:
            until = str(ask(self._say("desk.field.until"), str(usual), is_likely=True))
        except PassedError as passed:
            if passed.refused:
                raise
            until = str(usual)  # Enter must not lose a penalty that the GM has just agreed to.
        return {**answer.values, "value": size, "until": int(until) if until.isdecimal() else until}

    def _pasted_sheet(self, saved: object, reply: str) -> dict[str, object] | None:
        """What the file already has stays as it is."""
        found = read_sheets(reply, (), True)
        if len(found) != 1:
            return None
        read: dict[str, Mapping[str, object]] = {
            "attributes": {attribute_name(key): value for key, value in found[0].attributes.items()},
            "skills": {skill: self._say(f"names.levels.{level}") for skill, level in found[0].skills.items()},
        }
        merged = {key: _beside(value_at(saved, (key,)) or {}, new) for key, new in read.items() if new}
        return {**merged} if merged["attributes"] != value_at(saved, ("attributes",)) else None

    def _other_answers(self, question: Question, answer: Answer) -> dict[str, Mapping[str, object]]:
        """Tells the GM of them, too."""
        if question.code == "post-set-aside":
            turns = question.facts["before"], question.facts["turn"]
            self._console.tell(self._say("asking.which-turn", turns=turns))
            return {str(turn): {"turn": turn} for turn in turns}
        key = _OTHER_KEYS.get(question.code) if answer.path[-1:] == ("items",) else None
        if key is None:
            return {}
        word = self._say(f"asking.word.{key}")
        self._console.tell(self._say(f"asking.or.{key}", word=word))
        meant: dict[str, object] = {key: "—"} if key in ("skill", "action") else {key: True}
        return dict.fromkeys((fold(word), key, f"{key} = true"), meant)

    def _blank(self, answer: Answer, key: str, saved: object) -> object:
        sample = answer.values[key]
        if isinstance(sample, Mapping):
            known = set(map(fold, value_at(saved, (key,)) or ()))
            return self._parts(sample, known)
        if answer.path[-1] in _LONG:
            return self._keyboard.long_text(key, str(sample))
        label = self._say(f"desk.field.{key}") if key in topic("desk")["field"] else key
        label = self._say("asking.dice-of", name=key, sample=sample) if _is_of_dice(answer) else label
        # A likely moment, cost or name may be agreed to. A sample roll or count is nobody's guess.
        parts = sample if isinstance(sample, list | tuple) else [sample]
        typed = self._keyboard.value(label, sample, key in _NUMBERED or not any(isinstance(one, int) for one in parts))
        return attributes_in_full(typed) if key == "test" and isinstance(typed, list) and typed is not sample else typed

    def _parts(self, sample: Mapping[str, object], known: Collection[str]) -> dict[str, object]:
        """What was typed before an Enter is kept."""
        typed: dict[str, object] = {}
        try:
            for name in (name for name in sample if fold(name) not in known):
                typed[name] = self._keyboard.value(name, sample[name])
        except PassedError:
            if not typed:
                raise
        return {name: typed.get(name, one) for name, one in sample.items() if name in typed or fold(name) in known}

    def _roles(self, runners: Sequence[str], told: object) -> list[Change]:
        """`told` are those who flee by the GM's own post. Names, typed at any prompt, are those who flee."""
        self._keyboard.shortcuts = partial(_quarry_typed, runners)
        self._console.tell(self._say("asking.runners", names=runners))
        flee: object = told
        try:
            if not (told and self._keyboard.chooses(self._say("asking.flee-as-told"))):
                flee = [name for name in runners if self._keyboard.agrees(self._say("asking.flees", name=name))]
        except OwnKeysError as own:
            flee = own.values["flee"]
        finally:
            self._keyboard.shortcuts = None
        if not flee or not isinstance(flee, Sequence):
            raise PassedError(refused=False)
        new = [name for name in flee if name not in runners]
        if new and not self._keyboard.chooses(self._say("asking.new-quarry", names=new)):
            raise PassedError(refused=False)
        sides = {name: "quarry" if name in flee else "pursuer" for name in (*runners, *new)}
        npcs = [Put(("characters", name), ("npc",), True) for name in new]
        return [*npcs, *(Put(("characters", name), ("role",), role) for name, role in sides.items())]
