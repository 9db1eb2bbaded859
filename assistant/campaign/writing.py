"""Writes pieces of a campaign file."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple


class Answer(NamedTuple):
    """What to put into the campaign file: `values` in the table at `path`, or in a new `[[path]]` if `repeats`.

    `blanks` are the keys whose values are only samples, for the GM to fill in.
    """

    path: tuple[str, ...]
    values: Mapping[str, object]
    repeats: bool = False
    blanks: tuple[str, ...] = ()


def toml_value(value: object) -> str:
    import tomlkit  # Slow to import, and a check writes no TOML.

    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    if isinstance(value, Fraction):
        value = int(value) if value.denominator == 1 else float(value)
    return str(tomlkit.item(value).as_string())


def toml_key(key: str) -> str:
    return key if key.isascii() and key.replace("_", "").isalnum() else toml_value(key)


def _in_lines(value: object) -> str:
    if not isinstance(value, str) or "\n" not in value:
        return toml_value(value)
    return '"""\n' + "\n".join(toml_value(line)[1:-1] for line in value.split("\n")) + '"""'


def toml_lines(answer: Answer, for_mending: bool = False) -> list[str]:
    """One entry for the header and each key. `for_mending` keeps a plan in its lines, to be changed by hand."""
    written = _in_lines if for_mending else toml_value
    path = ".".join(map(toml_key, answer.path))
    header = [f"[[{path}]]" if answer.repeats else f"[{path}]"] if path else []
    return header + [f"{toml_key(key)} = {written(value)}" for key, value in answer.values.items()]
