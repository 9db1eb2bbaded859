"""The rulings that a GM makes unasked, from a short menu: an NPC, a wound, who is out, an item, the end, an undo."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from assistant import Resolution
from assistant.campaign.chase import read_die
from assistant.campaign.editing import Add, Change, Put, Remove, data_of, value_at, with_names
from assistant.cli.answering import attributes_in_full
from assistant.cli.console import Console
from assistant.cli.keyboard import Keyboard, PassedError
from assistant.cli.saved_rulings import saved_rulings
from assistant.parsing.deeds import is_attack
from assistant.parsing.stems import named
from assistant.systems.ellinwood.resolving import FightResolution
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import target_of_attack
from assistant.systems.ellinwood.testing import attribute_name
from assistant.text import fold

_OF_AN_ITEM = ("start", "cost", "cancel_at", "told", "roll", "test", "action")


def _in_plan(step: Step) -> tuple[str, int, str, int]:
    return step.character, step.seat.index if step.seat else -1, step.track, step.number


class OwnRulings:
    """`text` is the campaign file that `resolution` came from."""

    def __init__(self, text: str, resolution: Resolution, console: Console) -> None:
        self._saved = data_of(text)
        self._resolution = resolution
        self._turn = ("turns", str(resolution.turn))
        self._is_fight = resolution.report.has_plans
        self._console = console
        self._say = console.say
        self._keyboard = Keyboard(console)

    def choose(self) -> Callable[[], list[Change]] | None:
        """What gets the chosen ruling from the GM. None when there is no more to rule."""
        menu = {"npc": self._npc, "out": self._out, "wound": self._wound}
        if not self._resolution.last:
            menu["last"] = self._last
        if not self._is_fight and not self._resolution.last:
            menu["rounds"] = self._rounds
        if self._is_fight:
            menu["item"] = self._item
        if any(saved_rulings(self._saved, self._resolution.turn, self._say)):
            menu["undo"] = self._undo
        self._console.tell(f"\n{self._say('asking.own.title')}")
        place = self._pick([self._say(f"asking.own.{key}") for key in menu], "prompt")
        return list(menu.values())[place - 1] if place else None

    def _pick(self, choices: Sequence[str], prompt: str) -> int | None:
        self._console.tell("\n".join(f"  {place} — {one}" for place, one in enumerate(choices, 1)))
        return self._keyboard.number(self._say(f"asking.own.{prompt}"), len(choices))

    def _item(self) -> list[Change]:
        resolution = self._resolution
        assert isinstance(resolution, FightResolution)
        starts = {event.entry.step: event.entry.start for event in resolution.timeline}
        steps = sorted({*starts, *(hold.step for hold in resolution.holds), *resolution.unbegun}, key=_in_plan)
        place = self._pick([f"{step.character}: {step.text}" for step in steps], "which-item") if steps else None
        change = self._pick([self._say(f"asking.own.item-{key}") for key in _OF_AN_ITEM], "what") if place else None
        if not place or not change:
            raise PassedError(refused=False)
        step, key = steps[place - 1], _OF_AN_ITEM[change - 1]
        start = max(starts.get(step, Fraction(0)), Fraction(0))
        value = self._value_of(key, start)
        # Words name the first item that has them, and a carried one before any.
        is_twin = any(
            one is not step and one.is_named_by(step.text) for one in steps if one.character == step.character
        )
        is_carried = starts.get(step, 0) < 0
        which = {"item": step.number, "list": step.track} if is_twin and not is_carried else {"item": step.text}
        rest = {"rest_continues": True} if key == "cancel_at" else {}
        return [Add((*self._turn, "items"), {"character": step.character, **which, key: value, **rest})]

    def _value_of(self, key: str, start: Fraction) -> object:
        if key == "action" and (known := list(self._saved.get("actions", ()))):
            self._console.tell(self._say("asking.own.actions", actions=known))
        sample = {"told": "", "action": "", "roll": 4, "test": [attribute_name("agility")]}.get(key, start)
        typed = self._keyboard.value(self._say(f"desk.field.{key}"), sample, key == "cancel_at")
        return attributes_in_full(typed) if isinstance(typed, list) else typed

    def _undo(self) -> list[Change]:
        places, told = zip(*saved_rulings(self._saved, self._resolution.turn, self._say), strict=True)
        if not (number := self._pick(told, "which-ruling")):
            raise PassedError(refused=False)
        return [Remove(places[number - 1])]

    def _npc(self) -> list[Change]:
        name = str(self._keyboard.value(self._say("asking.own.name"), ""))
        if known := next((one for one in self._cast() if fold(one) == fold(name)), None):
            self._console.tell(self._say("asking.own.taken", name=known))
            self._keyboard.confirm("asking.own.make-npc")
            return [Put(("characters", known), ("npc",), True)]
        joined = {"joined": self._resolution.turn} if self._resolution.turn > 1 else {}
        runner = {} if self._is_fight else self._runner()
        return [Add(("characters", name), {"npc": True, **runner, **joined}, repeats=False)]

    def _runner(self) -> dict[str, object]:
        while not read_die(die := str(self._keyboard.value(self._say("asking.own.die"), ""))):
            self._console.tell(self._say("asking.mistyped", sample="d8"))
        kinds = ("wild", "extra", "group")
        place = self._keyboard.number(self._say("asking.own.kind"), len(kinds))
        return {"die": die} | ({"kind": kinds[place - 1]} if place else {})

    def _rounds(self) -> list[Change]:
        return [Put((), ("rounds",), self._keyboard.value(self._say("asking.own.rounds-count"), 5))]

    def _out(self) -> list[Change]:
        name = self._character()
        if self._is_fight:
            at = self._keyboard.value(self._say("desk.field.at"), self._last_hit(name), is_likely=True)
            return [Add((*self._turn, "out"), {"character": name, "at": at})]
        return [Put(self._turn, ("out",), with_names(value_at(self._saved, (*self._turn, "out")), [name]))]

    def _last_hit(self, name: str) -> Fraction:
        """One whom nobody hit in this turn was most likely put out by the turn before."""
        assert isinstance(self._resolution, FightResolution)
        hits = (one.entry for one in self._resolution.timeline if one.test and one.test.outcome.success)
        at_them = (one for one in hits if target_of_attack(one.step, one.move, self._cast()) == name)
        return max((one.end for one in at_them if is_attack(one.step.text)), default=Fraction(0))

    def _wound(self) -> list[Change]:
        name, ask = self._character(), self._keyboard.value
        if not self._is_fight:
            return [Put((*self._turn, "wounds"), (name,), ask(self._say("asking.own.wounds"), 1))]
        values = {"character": name, "value": ask(self._say("asking.own.modifier"), -10)}
        values["at"] = self._keyboard.optional(self._say("asking.own.since"), Fraction(1))
        until = self._keyboard.optional(self._say("asking.own.until", turn=self._resolution.turn), 1)
        values["until"] = self._say("asking.own.the-end") if until is None else until
        return [Add((*self._turn, "modifiers"), {key: value for key, value in values.items() if value is not None})]

    def _last(self) -> list[Change]:
        return [Put(self._turn, ("last",), True)]

    def _cast(self) -> list[str]:
        return self._resolution.report.characters(self._resolution.campaign.cast)

    def _character(self) -> str:
        """Any word of the name will do, if it is nobody else's."""
        while len(found := named(str(self._keyboard.value(self._say("desk.field.character"), "")), self._cast())) != 1:
            self._console.tell(self._say("asking.own.whom", names=self._cast()))
        return found[0]
