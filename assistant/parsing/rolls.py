"""Reads one line of dice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lark import Token, Transformer

from assistant import limits
from assistant.errors import InputError
from assistant.parsing.grammars import parser
from assistant.patterns import rare
from assistant.text import Span

_HEAD = rare(r"(?:(\d+)\*?[.)] *)?(?:Результат +броска:? *)?(\d*)[dдкDДК](\d+|%)(.*)")
_TERM = rare(r"([-–]?)[ (*]*(\d+)")
_LONG_NUMBER = rare(rf"\d{{{limits.DIGITS + 1}}}")
_LABEL_MARKS = " \t\n-–—#№/:.\"«»“”„'"


class Roll(NamedTuple):
    """`value` is what the dice showed, without the bonus; None in a formula that hasn't been rolled."""

    span: Span
    dice: int
    sides: int
    value: int | None
    label: str = ""
    bonus: int = 0
    number: int | None = None
    explodes: bool = False
    # More dice were added to the first group: `1D100+1D10`.
    compound: bool = False
    # And only their total is shown, so `value` isn't the first group's.
    summed: bool = False

    @property
    def die(self) -> str:
        return f"{self.dice}d{self.sides}"

    @property
    def possible(self) -> bool:
        """Whether these dice can show this value."""
        if self.value is None or self.compound:
            return True
        return self.dice <= self.value and (self.explodes or self.value <= self.dice * self.sides)


class _Builder(Transformer[Token, list[Any]]):
    def start(self, parts: list[Any]) -> list[Any]:
        return parts

    roll = start


def read_rolls(lines: Sequence[tuple[str, Span]]) -> list[Roll | None]:
    """For each line, the roll or the formula that it begins with."""
    parsed = parser("rolls", _Builder)("".join([f"{text}\n" for text, _ in lines])) if lines else []
    rolls: list[Roll | None] = []
    for one in parsed:
        place = len(rolls)
        if isinstance(one, list):
            rolls.append(_roll(one, *lines[place]))
        elif one.type == "PLAIN_ROLLS":
            rolls += [_plain_roll(*line) for line in lines[place : place + one.count("\n")]]
        else:
            rolls.append(None)
    return rolls


def _plain_roll(line: str, span: Span) -> Roll:
    head, _, result = line.partition(": ")
    number, _, sides = head.partition("1D") if head[0].isalpha() else head.partition(") 1D")
    value, _, label = result.partition(" ")
    return Roll(
        span, 1, int(sides), int(value), label.strip(_LABEL_MARKS), 0, None if head[0].isalpha() else int(number)
    )


def _roll(tokens: list[Token], line: str, span: Span) -> Roll:
    head, *terms, label = tokens
    if _LONG_NUMBER.search(line, 0, len(line) + 1 - len(label)):
        raise InputError("number-too-long", limit=limits.DIGITS)
    outcome = terms.pop() if terms and terms[-1].type == "OUTCOME" else None
    number, count, sides, explodes = _HEAD.findall(head)[0]
    bonuses = [_sum(term.replace(" ", "")) for term in terms if term.type == "BONUS"]
    compound = len(bonuses) < len(terms)
    return Roll(
        span=span,
        dice=int(count or 1),
        sides=100 if sides == "%" else int(sides),
        value=_natural(outcome, sum(bonuses), compound) if outcome else None,
        label=label.strip(_LABEL_MARKS),
        bonus=sum(bonuses),
        number=int(number) if number else None,
        explodes=bool(explodes),
        compound=compound,
        summed=compound and outcome is not None and "=" not in outcome.lstrip(" :="),
    )


def _sum(terms: str) -> int:
    return sum(-int(digits) if minus else int(digits) for minus, digits in _TERM.findall(terms))


def _natural(outcome: str, bonus: int, compound: bool) -> int:
    """Every notation ends with the total, the bonus included."""
    addends, _, total = outcome.lstrip(" :=").rpartition("=")
    if compound and addends:
        return int(_TERM.findall(addends)[0][1])
    return (int(total) if total.strip().isdecimal() else _sum(total)) - bonus
