"""A form over one table of the campaign file. The browser names a form by its id, and never a place in the file."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from assistant.campaign.editing import Add, Change, Put, Remove, value_at
from assistant.campaign.table import Place
from assistant.errors import InputError
from assistant.render.wording import Wording, has_words
from assistant.text import fold
from assistant.web.desk.fields import Field, tidy, worded

Values = dict[tuple[str, ...], object]
Typed = Callable[[str], list[str]]
NAME = ("name",)


@dataclass(frozen=True)
class Form:
    """`saved` is what the table holds now. If the form `repeats`, it adds a `[[table]]` that starts from `fixed`."""

    title: str
    table: Place
    fields: tuple[Field, ...]
    saved: Mapping[str, Any] = field(default_factory=dict)
    fixed: Mapping[str, object] = field(default_factory=dict)
    repeats: bool = False
    about: str = ""
    # What its Remove button takes out of the file.
    removes: tuple[Place, ...] = ()
    # For a form that makes a table named by its `NAME` field: the names that are taken.
    taken: tuple[str, ...] | None = None
    # Turns what was typed into the values to save, where the two differ.
    spread: Callable[[Values], Values] | None = None
    # It may be saved as it stands: that the table exists means something.
    may_be_empty: bool = False
    # Tells it from another form over the same table.
    role: str = ""
    # What its button says, where "Save" or "Answer" wouldn't tell what it does.
    button: str = ""

    @cached_property
    def id(self) -> str:
        """Stays the same between reloads, so that a draft finds its form; a record that moves up gets a new one."""
        numbered = self.saved if any(isinstance(step, int) for step in self.table) else None
        what = (
            self.table,
            self.role,
            self.repeats,
            self.fixed,
            numbered,
            self.fields[0].key if self.fields else self.removes,
        )
        return "form-" + hashlib.sha256(repr(what).encode()).hexdigest()[:12]

    def shown(self, one: Field, say: Wording) -> list[str]:
        return one.shown(value_at(self.saved, one.key), say)

    def is_set(self, one: Field) -> bool:
        value = value_at(self.saved, one.key)
        return value is not None and (value is not False or one.usual is True)

    @property
    def folded(self) -> list[Field]:
        return [one for one in self.fields if one.rare and not self.is_set(one)]

    def summary(self, say: Wording) -> list[tuple[str, str]]:
        """The label and the value of each field that the file sets."""
        pairs = []
        for one in filter(self.is_set, self.fields):
            labels = {option.value: option.label for option in one.options}
            texts = [labels.get(text, text) for text in self.shown(one, say)]
            ticked = say("desk.yes" if texts else "desk.no")
            pairs.append((one.label, ticked if one.kind == "flag" else ", ".join(texts) or "—"))
        return pairs

    def changes(self, typed: Typed, say: Wording) -> list[Change]:
        """Only a field that the GM changed is written, so the file keeps its own spelling of the rest."""
        values = dict(self._changed(typed, say))
        values = self.spread(values) if self.spread else values
        if self.taken is not None:
            name = " ".join(str(values.pop(NAME)).split())
            if fold(name) in map(fold, self.taken):
                raise InputError("desk.error.name-taken", name=name)
            return [Add((*map(str, self.table), name), _nested(values), repeats=False)]
        if self.repeats or (self.may_be_empty and not self.saved and not self.removes):
            if not (values or self.may_be_empty):
                raise InputError("desk.error.empty-form")
            kept = {key: value for key, value in self.fixed.items() if values.get((key,), value) is not None}
            return [Add(tuple(map(str, self.table)), kept | _nested(values), self.repeats)]
        fixed: Values = {(key,): value for key, value in self.fixed.items()}
        return [
            Remove((*self.table, *key)) if value is None else Put(self.table, key, value)
            for key, value in (fixed | values).items()
        ]

    def _changed(self, typed: Typed, say: Wording) -> Iterator[tuple[tuple[str, ...], object]]:
        for one in self.fields:
            given = tidy(typed(one.name))
            if one.required and not given:
                raise one.fail("required")
            if not one.same(given, self.shown(one, say)):
                yield one.key, one.read(given)

    def reworded(self, failure: InputError, removing: bool) -> InputError:
        """The campaign's complaint about a key, as one about the field that holds it."""
        if "key" not in failure.facts:
            return failure
        if removing and "value" in failure.facts:
            return InputError("desk.error.still-used", value=failure.facts["value"])
        key = f".{failure.facts['key']}"
        one = next((one for one in self.fields if key.endswith("." + ".".join(one.key))), None)
        own = f"desk.refused.{failure.code}"
        facts = {**failure.facts, "label": one.label if one else self.title, "field": one and one.name}
        return InputError(own if has_words(own) else "desk.refused", **facts)


class Group(NamedTuple):
    """Forms that are listed together, and those that add to the list."""

    title: str
    about: str
    saved: list[Form]
    new: list[Form]


class Asked(NamedTuple):
    """An open question, and the form that answers it."""

    message: str
    blocks: bool
    form: Form | None
    warns: bool
    # The click that takes a warning off the list.
    let_stand: Form | None = None
    # A second click that answers it, named by its `button`.
    other: Form | None = None

    @property
    def is_one_click(self) -> bool:
        return bool(self.form and self.form.fixed and self.form.button and not self.form.fields)

    @property
    def is_inline(self) -> bool:
        return self.blocks or self.is_one_click


def _nested(values: Values) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for (*parents, last), value in values.items():
        if value is not None:
            node = table
            for parent in parents:
                node = node.setdefault(parent, {})
            node[last] = value
    return table


def name_field(say: Wording, name: str) -> Field:
    return worded(say, name, "text", key=NAME, required=True)


def over_keys(form: Form) -> Form:
    """For a form that has only some keys of its table: Remove takes out those."""
    return replace(form, removes=tuple((*form.table, *one.key) for one in form.fields if form.is_set(one)))
