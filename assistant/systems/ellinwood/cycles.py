"""Finds the items that another only repeats: «и так два раза», «повторить п. 1 и п. 2»."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from assistant.parsing.item_text import only_readies
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step

_AND_SO_ON = rare(
    r"(?i)(?:(?P<deed>.+?)(?:,| [-–—])? и |(?:и )?)так "
    r"(?:(?P<more>ещ[её] )?(?P<count>раз(?:ок)?|дважды|трижды|(?:два|три|[23]) раза)"
    r"|до конца хода|весь ход|далее|по кругу|пока .+)"
)
_BY_NUMBER = rare(
    r"(?i)(?:повтор(?:ить|яю)?|ещ[её] раз|снова) (?:пп?\. ?|пункты? )(\d(?:(?:,| и|[-–]) ?(?:п\. ?)?\d)*)"
)


class Cycle(NamedTuple):
    """`deed` is what the item does before it repeats. `again` is empty where the words don't say how many times."""

    deed: str
    again: tuple[Step, ...]


def cycle_of(step: Step, steps: Sequence[Step]) -> Cycle | None:
    if "так " not in step.text.lower() and not any(map(str.isdecimal, step.text)):
        return None
    earlier = [one for one in steps[: steps.index(step)] if one.track == step.track]
    if listed := _BY_NUMBER.fullmatch(step.text):
        numbers = [int(digit) for digit in re.findall(r"\d", listed[1])]
        numbers = list(range(numbers[0], numbers[-1] + 1)) if re.search("[-–]", listed[1]) else numbers
        named = [one for number in numbers for one in earlier if one.number == number]
        return Cycle("", tuple(named) if len(named) == len(numbers) else ())
    found = _AND_SO_ON.fullmatch(step.text)
    done = [*earlier, step] if found and found["deed"] else earlier
    if not found or not done:
        return None
    count = (found["count"] or "").lower()
    times = 3 if count.startswith(("тр", "3")) else 2 if count.startswith(("дв", "2")) else len(count[:1])
    return Cycle(found["deed"] or "", _last_cycle(done) * (times if found["more"] else max(times - 1, 0)))


def _last_cycle(steps: Sequence[Step]) -> tuple[Step, ...]:
    """A shot is repeated with its cocking and aiming, but not with the draw before them."""
    *before, last = steps
    if only_readies(last.text):
        return (*before[-1:], last)
    return (*reversed([*takewhile(lambda one: only_readies(one.text), reversed(before))]), last)
