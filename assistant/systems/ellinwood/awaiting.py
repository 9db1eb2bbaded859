"""Finds an item whose own words wait for one in the other list, though C5 runs the two lists side by side."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from assistant.lexicon import ordinal
from assistant.parsing.matching import handles_destination, names_item
from assistant.parsing.plans import ACTION, MOVEMENT
from assistant.patterns import rare
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.steps import Step
from assistant.text import fold

_AFTERWARDS = rare(
    r"(?i)\b(?:потом|затем|после этого|после чего|then)\W+(?:(?:пере|дви|move|дейст|act)\w+:\s*)?$|^после "
)
_AFTER_DEED = rare(r"(?i)после (?:(?P<which>\w+[ое](?:го|й)) )?(?P<deed>\w+)")
_ARRIVAL = rare(r"(?i)(?:как(?: только)?|когда) до\w+|до\w+(?:ав|дя|вшись)\b|оттуда\b|по прибытии|once there")
_ONCE_DONE = rare(
    r"(?i)\b(?:(?:как(?: только)?|когда(?: уже)?) (?=\w+(?:[ую]|[ую]сь)\b)"
    r"|(?:после|по завершении|по окончании|не раньше(?: окончания| конца)?) (?!того|этого|\w+ого ))(?P<deed>\w+)"
)
_SIGN_OF_WAITING = rare(r"ак |огда |осле|отом|атем|ршении|чании|ньше|ттуда|ибытии|hen|nce|о\w+(?:ав|дя|вшись)\b")


def begun_too_soon(entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """The code of each question, the item, and the moment that it waits for."""
    if MOVEMENT in [entry.step.track for entry in entries] and any(map(_may_wait, entries)):
        doubts = chain(_moves_afterwards(entries), _once_done(entries), _on_arrival(entries))
        yield from {doubt[1]: doubt for doubt in doubts if not doubt[1].step.is_ruled_on("start", "alongside")}.values()


def _may_wait(entry: Entry) -> bool:
    """A quick first look, which spares most plans the rest."""
    step = entry.step
    return bool(_SIGN_OF_WAITING.search(step.words_before + step.text if step.number == 1 else step.text))


def _once_done(entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """«Как выстрелю — ныряю», «целюсь (по завершении разворота)»."""
    for entry in (one for one in entries if one.start >= ZERO and one.step.start is None):
        step = entry.step
        if said := _ONCE_DONE.search(step.text):
            others = (one for one in entries if one.step.track != step.track)
            done = next((one.until for one in others if names_item(said["deed"], one.step.text)), ZERO)
            if done > entry.start:
                yield "moves-afterwards" if step.track == MOVEMENT else "acts-on-arrival", entry, done


def _moves_afterwards(entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """C5 runs the two lists side by side, but «Перемещения: потом бег к двери» means otherwise."""
    first = next((entry for entry in entries if entry.step.track == MOVEMENT and entry.start >= ZERO), None)
    if first and _says_afterwards(first.step):
        done = _end_of_awaited(first.step, [entry for entry in entries if entry.step.track == ACTION])
        if first.start < done:
            yield "moves-afterwards", first, done


def _end_of_awaited(step: Step, actions: list[Entry]) -> Fraction:
    """«После второго выстрела» waits for that one, and «потом» for them all."""
    after = _AFTER_DEED.match(step.text)
    deed = after["deed"] if after else ""
    named = [one for one in actions if deed and names_item(deed, one.step.text)]
    place = ordinal(fold(after["which"])) if after and after["which"] else 0
    awaited = named[place - 1 : place] if place else named
    return max((entry.until for entry in awaited or actions), default=ZERO)


def waits_for_arrival(step: Step) -> bool:
    return bool(_ARRIVAL.match(step.text))


def _on_arrival(entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """«как добегу — выстрел» waits for the movement under way."""
    movements = [one for one in entries if one.step.track == MOVEMENT]
    for entry in (one for one in entries if one.step.track == ACTION and one.start >= ZERO):
        if waits_for_arrival(entry.step):
            awaited = [one for one in movements if one.start <= entry.start]
        elif _says_afterwards(entry.step):
            # «Перемещения: подойти (2). Действия: потом перевязать».
            awaited = [one for one in movements if _stands_above(one.step, entry.step)]
        else:
            continue
        if (arrives := max((one.until for one in awaited), default=ZERO)) > entry.start:
            yield "acts-on-arrival", entry, arrives


def begun_on_the_way(entries: list[Entry]) -> Iterator[tuple[str, Entry, Fraction]]:
    """«Перевязываю Тоби» beside «подхожу к Тоби». No word says so, and only the GM is told of such a guess."""
    movements = [one for one in entries if one.step.track == MOVEMENT]
    for entry in (one for one in entries if one.step.track == ACTION and one.start >= ZERO and one.step.start is None):
        under_way = (one for one in movements if one.start <= entry.start)
        awaited = [one for one in under_way if handles_destination(entry.step.text, one.step.text)]
        if (arrives := max((one.until for one in awaited), default=ZERO)) > entry.start:
            yield "acts-on-arrival", entry, arrives


def _says_afterwards(step: Step) -> bool:
    """Of the first item of a list, which has nothing of its own list to follow."""
    says = _AFTERWARDS.search(step.words_before) or _AFTERWARDS.match(step.text) or ", после того" in step.text
    return step.number == 1 and step.start is None and bool(says)


def _stands_above(one: Step, other: Step) -> bool:
    return bool(one.seat is other.seat and one.span and other.span and one.span < other.span)
