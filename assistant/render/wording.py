"""Every sentence that a user reads, from `templates/words/`."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import Any

from assistant.errors import InputError
from assistant.findings import Finding
from assistant.resources import table_in

LANGUAGES = ("ru", "en")


def topic(name: str) -> dict[str, Any]:
    return table_in(f"templates/words/{name}.toml")


@cache
def _pieces(key: str, language: str) -> list[tuple[str, str | None, str | None, str | None]]:
    name, *path = key.split(".")
    node = topic(name)
    for step in path:
        node = node[step]
    return list(Formatter().parse(node[language]))


class Wording:
    """Fills in `{name}`. `{n:слово|слова|слов}` agrees with a number, `{x:@topic.table}` looks the value up,
    `{x:quoted}` puts it in quotation marks, and a tuple is listed with commas."""

    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise InputError("unknown-choice", value=language, known=LANGUAGES)
        self.language = language

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.say(key, facts)

    def say(self, key: str, facts: Mapping[str, object]) -> str:
        return "".join(
            text + (self.value(facts[name], spec or "") if name else "")
            for text, name, spec, _ in _pieces(key, self.language)
        )

    def value(self, value: object, spec: str = "") -> str:
        if isinstance(value, tuple | list):
            return ", ".join(self.value(item, spec) for item in value)
        if spec.startswith("@"):
            return self(f"{spec[1:]}.{value}")
        if spec == "quoted":
            return f"«{value}»" if self.language == "ru" else f"“{value}”"
        if isinstance(value, datetime):
            return value.strftime("%d.%m.%Y %H:%M")
        if isinstance(value, int | Fraction):
            return (
                f"{self.number(value)} {self._form(value, spec.split('|'))}"
                if "|" in spec
                else self.number(value, spec)
            )
        return str(value)

    def number(self, value: int | Fraction, sign: str = "") -> str:
        digits = str(abs(value)) if value.denominator == 1 else f"{abs(float(value)):.3f}".rstrip("0").rstrip(".")
        digits = ("−" if value < 0 else "+" if value and sign == "+" else "") + digits
        return digits.replace(".", ",") if self.language == "ru" else digits

    def _form(self, value: int | Fraction, forms: list[str]) -> str:
        if self.language == "en":
            return forms[value != 1]
        last, last_two = abs(value.numerator) % 10, abs(value.numerator) % 100
        if value.denominator != 1:
            return forms[1]
        if 11 <= last_two <= 14:
            return forms[2]
        return forms[0] if last == 1 else forms[1] if 2 <= last <= 4 else forms[2]

    def _finding_key(self, finding: Finding, system: str) -> str:
        """A game's own wording of a code wins over the shared one."""
        name = next((name for name in (system, "findings") if finding.code in topic(name)), "source-findings")
        return f"{name}.{finding.code}"

    def title(self, finding: Finding, system: str) -> str:
        return self(self._finding_key(finding, system) + ".title")

    def message(self, finding: Finding, system: str) -> str:
        key = self._finding_key(finding, system)
        return self.say(f"{key}.{finding.variant}" if finding.variant else key, finding.facts)

    def error(self, failure: InputError) -> str:
        """A code with a dot names its own topic. A post's limits are worded as the finding that they usually make."""
        home = "findings.post-unread" if failure.code in topic("findings")["post-unread"] else "errors"
        text = self.say(failure.code if "." in failure.code else f"{home}.{failure.code}", failure.facts)
        placed = failure.code.startswith("campaign-") and "line" in failure.facts
        return self.say("errors.place", failure.facts).lstrip(", ") + text if placed else text


def has_words(key: str) -> bool:
    name, *path = key.split(".")
    node = topic(name)
    for step in path:
        node = node.get(step, {})
    return "ru" in node


class Reworded(Wording):
    """Where one of `tables` has its own sentence for a key, the first such is said."""

    tables: tuple[str, ...] = ()

    def say(self, key: str, facts: Mapping[str, object]) -> str:
        own = (f"{table}.{key}" for table in self.tables)
        return super().say(next(filter(has_words, own), key), facts)
