"""One input of a form: how it shows a value of the campaign file, and what a typed value means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from assistant.campaign.typed_values import integer, integers, names, points
from assistant.errors import InputError
from assistant.render.escaping import printable
from assistant.render.wording import Wording, topic
from assistant.text import fold

# `words` and `integers` are lists typed with commas; `either` is a whole number if it reads as one, and else text.
Kind = Literal["text", "long", "integer", "points", "either", "words", "integers", "flag", "choice", "many", "order"]

_NUMBERS: dict[str, Callable[[str], object]] = {"points": points, "integer": integer, "integers": integers}
_JOINTS = {"words": ", ", "integers": ", ", "long": "\n"}


class Option(NamedTuple):
    value: str
    label: str
    # Other ways in which a campaign file may spell it.
    spellings: tuple[str, ...] = ()


def plain_options(values: Iterable[object]) -> tuple[Option, ...]:
    return tuple(Option(str(value), str(value)) for value in values)


def key_in(saved: Iterable[str], option: Option) -> str:
    """The file's own spelling of a name, if it has one."""
    spellings = {fold(name) for name in (option.value, *option.spellings)}
    return next((key for key in saved if fold(key) in spellings), option.value)


@dataclass(frozen=True)
class Field:
    """`key` leads to its value inside the form's table. An empty field stands for no key at all."""

    key: tuple[str, ...]
    kind: Kind
    label: str
    hint: str = ""
    # To choose from, or for a text to suggest.
    options: tuple[Option, ...] = ()
    required: bool = False
    # Folded away until it has a value.
    rare: bool = False
    placeholder: str = ""
    # What it shows while the file has no value. It is saved only once changed.
    usual: object = field(default=None, hash=False)
    # A value that one click types in. A flag that has one is ticked in a new form.
    offer: str = ""
    # For an order: it takes in every option, so the last one needn't be picked.
    exhaustive: bool = False
    # What else the last step of its key may be called.
    spellings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "f:" + "/".join(self.key)

    def shown(self, value: object, say: Wording) -> list[str]:
        value = self.usual if value is None else value
        if value is None or value is False:
            return []
        texts = [self._as_option(_as_text(item, say)) for item in (value if isinstance(value, list) else [value])]
        joint = _JOINTS.get(self.kind)
        return list(filter(None, [joint.join(texts)] if joint else texts))

    def _as_option(self, text: str) -> str:
        fits = (one.value for one in self.options if fold(text) in map(fold, (one.value, *one.spellings)))
        return next(fits, text) if self.kind in ("choice", "many", "order") else text

    def choices(self, shown: Sequence[str]) -> tuple[Option, ...]:
        """A value that was written by hand stays on offer, whatever it is."""
        known = {option.value for option in self.options}
        return (*self.options, *plain_options(value for value in shown if value not in known))

    def same(self, typed: list[str], shown: list[str]) -> bool:
        return sorted(typed) == sorted(shown) if self.kind == "many" else typed == tidy(shown)

    def read(self, typed: list[str]) -> object:
        """None where nothing is typed, unless that clears a tick which is usually there."""
        if not typed:
            return False if self.usual is True else None
        if self.kind in ("many", "order"):
            return self._order(typed) if self.kind == "order" else typed
        text = typed[0]
        if self.kind in _NUMBERS:
            if (number := _NUMBERS[self.kind](text)) is None:
                raise self.fail(self.kind)
            return number
        if self.kind == "either" and (number := integer(text)) is not None:
            return number
        return True if self.kind == "flag" else names(text) if self.kind == "words" else text

    def _order(self, typed: list[str]) -> list[str]:
        if len(set(typed)) < len(typed):
            raise self.fail("repeated")
        rest = [option.value for option in self.options if option.value not in typed]
        return [*typed, *rest] if self.exhaustive and len(rest) == 1 else typed

    def fail(self, cause: str) -> InputError:
        return InputError(f"desk.error.{cause}", label=self.label, field=self.name)


def _as_text(value: object, say: Wording) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0").replace(".", "," if say.language == "ru" else ".")
    return say.value(value) if isinstance(value, datetime | Fraction) else str(value)


def tidy(typed: Iterable[str]) -> list[str]:
    return [printable(text.replace("\r\n", "\n")).strip() for text in typed if text.strip()]


def worded(say: Wording, name: str, kind: Kind, options: Sequence[Option] = (), **settings: object) -> Field:
    """The field of a key, with the label and hint of `name`, which is the key or `key-variant`."""
    words: Mapping[str, object] = topic("desk")["field"].get(name, {})
    texts = {
        "label": say(f"desk.field.{name}") if words else name,
        "hint": say(f"desk.field.{name}.hint") if "hint" in words else "",
        "placeholder": say(f"desk.field.{name}.empty") if "empty" in words else "",
    }
    return Field(**{"key": (name.partition("-")[0],), "kind": kind, "options": tuple(options), **texts, **settings})  # type: ignore[arg-type]
