"""Items that can't be played as they are worded, and the plan written out as it was likely meant."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.matching import (
    is_another_deed,
    is_attack,
    is_movement,
    likeness,
    repetition,
    two_deeds,
    two_verbs,
)
from assistant.parsing.plans import ACTION, MOVEMENT
from assistant.parsing.wordforms import is_first_person, is_verb, names_deed
from assistant.patterns import rare
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.text import words
from assistant.thread import MASTER_HEADING

AT_ONCE = rare(
    r"(?i)(?:[иа] )?(?:параллельно|одновременно|тем временем|на (?:бегу|ходу|скаку)\b"
    r"|meanwhile|at the same time|on the run)"
)
_MEANWHILE = rare(
    r"(?i)^пока (?!все|он|не)|\b(?:на (?:бегу|ходу|скаку)|по (?:дороге|пути)|мимоходом|пробегая|проходя)\b"
)
_WHILE = rare(r"(?i)пока ([^,]+),")
_NO_ITEM = rare(r"(?i)[.!?…:«]|\b(?:если|не)\b")
_INSTEAD = rare(r"(?i)\b(?:вместо|instead of) (?!этого|того|него|не[её]|that)")
_JOINT = rare(r"(?:,| [-–—]| и) (?:сразу |тут же )?")
_STRAY_COST = rare(r"(?<=[^\W\d] )(?<!\b\w )(?<!\b\w\w )[0-5][.,]5(?=$|,| и )|\([0-5](?:[.,]5)?\)")
_BUT_FIRST = rare(r"(?i)\b(?:но|только|а|but) (?:сначала|сперва|first)\W+$")
_BEFOREHAND = rare(r"(?i)\b(?:предварительно|перед этим|до этого|^но (?:прежде|сначала|сперва)|beforehand)\b")


class Reworded(NamedTuple):
    """What stands in the place of an item: `lines`, in the list `track`."""

    track: str
    lines: Sequence[str]


def miswritten(move: Move) -> Iterator[tuple[str, Step, Reworded | None]]:
    """Each such item, with the code of its question."""
    for step in move.steps:
        times, once = repetition(step.text)
        if step.restates and (split := _rest_and_deed(step.text)):
            yield "item-swallowed", step, Reworded(step.track, [split[0], split[1] + _stated_cost(step)])
        elif times > 1 and (step.tested or is_attack(step.text)):
            cost = f" ({float(step.claimed / times):g})" if step.claimed and not step.action else ""
            yield "item-repeated", step, Reworded(step.track, [once + cost] * times)
        elif not step.restates and (both := _joined_deeds(step)):
            yield "item-compound", step, Reworded(step.track, both)
        elif _STRAY_COST.search(step.text):
            yield "item-two-costs", step, None
        elif _INSTEAD.search(step.text) and not (move.cover and step.in_master_message):
            yield "item-instead", step, None
        elif step.number > 1 and step.start is None and _comes_first(step):
            yield "item-misordered", step, None
        elif AT_ONCE.match(step.text) and _has_company(step, move):
            yield "item-parallel", step, Reworded(MOVEMENT if step.track == ACTION else ACTION, _as_posted(step))


def _rest_and_deed(text: str) -> tuple[str, str] | None:
    """«дозаряжаю, как управлюсь с патронами — взвожу»: a later clause opens with a deed of its own."""
    begun, _, then = text.partition(" и ")
    if names_deed(words(then)):
        return begun, then
    for joint in _JOINT.finditer(text):
        opening = "".join(words(text[joint.end() :])[:1])
        unlisted = not lexicon("deeds").kinds(opening) and (
            is_verb(opening) or (len(opening) > 2 and opening[-1] in "ую")
        )
        if unlisted or is_another_deed(text[joint.end() :], [text[: joint.start()]]):
            return text[: joint.start()], text[joint.end() :]
    return None


def without_the_rest(step: Step, move: Move) -> tuple[str, str] | None:
    """Of «доперекладываю серебро и ползу к двери»: the second deed, and the plan in which it stands alone."""
    split = _rest_and_deed(step.text) if step in move.steps else None
    return split and (split[1], written_out(move.steps, {step: Reworded(step.track, [split[1] + _stated_cost(step)])}))


def _joined_deeds(step: Step) -> tuple[str, str] | None:
    """Two deeds at one price are the player's to join, unless it is the price of one: «выбиваю окно и стреляю (1)»."""
    if step.action and (two_deeds(step.action.name) or two_verbs(step.action.name)):
        return None
    if step.claimed is None and (step.action or step.doubts) and (both := two_deeds(step.text)):
        return both
    priced_as_one = step.action and step.cost is not None and step.cost == step.action.cost
    return two_verbs(step.text) if priced_as_one else None


def _comes_first(step: Step) -> bool:
    """«…, но сначала достаю кольт»."""
    return bool(_BEFOREHAND.search(step.text) or _BUT_FIRST.search(step.words_before))


def _has_company(step: Step, move: Move) -> bool:
    """«На бегу к окну (3) стреляю (1)» opens its list, unlike a shot «на бегу» beside a list of movements."""
    alone = all(other.track == step.track for other in move.steps) and len(move.steps) > 1
    return step.number > 1 or (alone and not is_attack(step.text))


def alongside(step: Step, move: Move, entries: Sequence[Entry]) -> dict[Step, Reworded | None]:
    """Of a «параллельно» item and the one before it, the movement changes its list, and both start together."""
    before = next((one for one in move.steps if (one.track, one.number + 1) == (step.track, step.number)), None)
    if before is None:
        return {}
    start = max(next((entry.start for entry in entries if entry.step is before), ZERO), ZERO)
    other = MOVEMENT if step.track == ACTION else ACTION
    goes, stays = (before, step) if is_movement(before.text) == (other == MOVEMENT) else (step, before)
    if is_movement(before.text) == is_movement(step.text):
        goes, stays = step, before
    return {goes: Reworded(other, [_starting(goes, start)] if start else _as_posted(goes)), stays: None}


def _starting(step: Step, moment: Fraction) -> str:
    return f"с {float(moment):g}: {step.text}{_stated_cost(step)}"


def with_secret_meanwhile(move: Move, entries: Sequence[Entry]) -> str | None:
    """The plan in which a secret «пока бегу, подбираю ключ» runs beside the run, and not after the whole open list."""
    hidden = [step for step in move.steps if step.in_master_message and step.track == ACTION]
    if not hidden or hidden[0].start is not None or not _MEANWHILE.search(hidden[0].text):
        return None
    lead = _WHILE.match(hidden[0].text)
    if lead and not is_movement(lead[1]):
        return _beside_a_deed(hidden[0], lead[1], move, entries)
    timed = {entry.step: entry for entry in entries if entry.step in move.steps and entry.step not in hidden}
    runs = (step for step in timed if step.track == ACTION and is_movement(step.text))
    run = max(runs, key=lambda step: (likeness(step.text, hidden[0].text.partition(",")[0]), step.cost), default=None)
    if run is None:
        return None
    rest = [step for step in move.steps if step not in hidden]
    after = rest.index(run) + 1
    begins = {run: timed[run].start, hidden[0]: timed[run].start}
    if rest[after:] and rest[after].start is None and rest[after].track == ACTION:
        begins[rest[after]] = max(timed[run].end, timed[run].start + sum(step.cost or 0 for step in hidden))
    changes = {
        step: Reworded(MOVEMENT if step is run else ACTION, [_starting(step, at)]) for step, at in begins.items()
    }
    return written_out([*rest[:after], *hidden, *rest[after:]], changes)


def _beside_a_deed(secret: Step, deed: str, move: Move, entries: Sequence[Entry]) -> str | None:
    """«пока перевязываю, вытаскиваю ключ» starts with the bandaging, in the other list if that is free."""
    alike = (entry for entry in entries if entry.step is not secret and likeness(deed, entry.step.text))
    beside = next(alike, None)
    if beside is None or any(entry.step.track == MOVEMENT for entry in entries):
        return None
    return written_out(move.steps, {secret: Reworded(MOVEMENT, [_starting(secret, max(beside.start, ZERO))])})


def _stated_cost(step: Step) -> str:
    return "" if step.claimed is None else f" ({float(step.claimed):g})"


def _as_posted(step: Step) -> list[str]:
    return [step.seat.read.excerpt(step.span) if step.seat and step.span else step.text + _stated_cost(step)]


def as_secret_item(message: str) -> str:
    """The lines that add a master message to a written plan, if it is one short deed of the player's own."""
    folded = words(message)
    is_item = len(folded) <= 12 and any(map(is_first_person, folded)) and not _NO_ITEM.search(message)
    return f"\n{MASTER_HEADING}:\nДействия:\n- {message}" if is_item else ""


def written_out(steps: Sequence[Step], changes: Mapping[Step, Reworded | None]) -> str:
    """A plan for the campaign file, in the player's own words."""
    items = [changes.get(step) or Reworded(step.track, _as_posted(step)) for step in steps]
    lines = []
    for track, heading in ((ACTION, "Действия:"), (MOVEMENT, "Перемещения:")):
        listed = [f"- {line}" for item in items if item.track == track for line in item.lines]
        lines += [heading, *listed] if listed else []
    return "\n".join(lines)
