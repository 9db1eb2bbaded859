"""Finds the item that another is meant to go alongside: «параллельно пячусь», «пока бегу, подбираю ключ» (C5)."""

from collections.abc import Iterator
from fractions import Fraction

from assistant.parsing.deeds import is_attack, is_movement
from assistant.parsing.matching import likeness, names_item
from assistant.parsing.plans import ACTION
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step

_SIGNS_AT_ONCE = (
    "арал",
    "момент",
    "врем",
    "опутн",
    "этом",
    "этим",
    "пути",
    "дорог",
    "бегу",
    "ходу",
    "скаку",
    "ile",
    "time",
    "run",
)
_AT_ONCE = rare(
    r"(?i)(?:[иа] )?(?:парал+ельно|одновременно|тем временем|в тот же момент"
    r"|(?:вс[её]|в) (?:это|то) (?:же )?время|попутно"
    r"|при этом|вместе с этим|по (?:пути|дороге)(?= \w+(?:[юу]|сь|[ая]я|[ая]ет)\b)|на (?:бегу|ходу|скаку)\b"
    r"|meanwhile|at the same time|on the run)"
)
_ON_THE_WAY = (" по дороге", " по пути", " на бегу", " на ходу", " на скаку")
_SOMEWHERE = rare(r"\b(?:во?|на|ко?|за|под|через|до) ")
_AT_ONCE_TOO = rare(r"(?:одновременно|параллельно)(?: со? \w+)?\)?$")
_TOGETHER_WITH = rare(
    r"(?i)(?:\b(?:(?:одновременно|парал+ельно|вместе) со?(?: началом)?|во время|в момент)|^пока(?= \w+,)) "
    r"(?:(?:п\. ?|пунктом )(?P<number>\d)|(?P<deed>\w+))"
)
_ALL_ALONG = rare(r"(?i)\bвс[её] это время|\b(?:со )?всем(?:у)? (?:этим|этому)")
_MEANWHILE = rare(
    r"(?i)^пока (?!все|он|не)|\b(?:на (?:бегу|ходу|скаку)|по (?:дороге|пути)|мимоходом|пробегая|проходя)\b"
)
_ON_THE_SIDE = rare(r"(?i)\b(?:ногой|локтем|коленом|каблуком|(?:свободной|другой|левой) рукой)\b")
_STEALTHILY = rare(r"(?i)незаметно|тихонько|украдкой|втихаря|заодно")
_WHILE = rare(r"(?i)пока ([^,]+(?=,)|\w+)")
_NEW_SENTENCE = rare(r"(?:[.!…] +|\n)\W*$")


def says_at_once(text: str) -> bool:
    """The pattern is slow to compile, and few items need it."""
    return any(map(text.lower().__contains__, _SIGNS_AT_ONCE)) and bool(
        _AT_ONCE.match(text) or _AT_ONCE_TOO.search(text)
    )


def likely_partners(move: Move) -> Iterator[tuple[str, Step, Step]]:
    """The code of each question, the item, and its partner."""
    for steps in (move.steps, *move.replans):
        live = [step for step in steps if not step.has_cancellation]
        for step in live:
            if step.restates or step.is_ruled_on("start", "alongside"):
                continue
            if step.start is not None:
                # «параллельно 0-3 отхожу», below an item of its own list that starts at 0 too.
                twins = (one for one in live[: live.index(step)] if (one.track, one.start) == (step.track, step.start))
                yield from [("item-parallel", step, twin) for twin in twins][:1]
            elif partner := _named_by_secret(step, live, move.points):
                yield "secret-meanwhile", step, partner
            elif (
                (partner := _named_partner(step, live))
                or (says_at_once(step.text) and (partner := _neighbour(step, live)))
                or (partner := _way_above(step, live))
            ):
                yield "item-parallel", step, partner


def _way_above(step: Step, steps: list[Step]) -> Step | None:
    """«Нож достаю по дороге», below a movement of its own list."""
    if step.secret or is_movement(step.text) or not step.text.endswith(_ON_THE_WAY):
        return None
    above = (one for one in steps[: steps.index(step)] if one.track == step.track and not one.secret)
    ways = (one for one in above if not is_attack(one.text) and (is_movement(one.text) or _SOMEWHERE.search(one.text)))
    return max(ways, key=lambda one: one.cost or 0, default=None)


def _named_partner(step: Step, steps: list[Step]) -> Step | None:
    """«во время перезарядки», «одновременно с п. 2», «пока идёт, …»."""
    said = _TOGETHER_WITH.search(step.text)
    if not said or step.secret:
        return None
    others = [one for one in steps if one is not step and not one.secret]
    if said["number"]:
        return next((one for one in others if (one.track, one.number) == (step.track, int(said["number"]))), None)
    return next((one for one in others if names_item(said["deed"], one.text)), None)


def _named_by_secret(step: Step, steps: list[Step], turn_points: Fraction) -> Step | None:
    """A master message is played after the open list, wherever in it its deed belongs."""
    if not step.secret or (step.track != ACTION and not _WHILE.match(step.text)):
        return None
    shown = [one for one in steps if not one.secret]
    if not _MEANWHILE.search(step.text):
        aside = _ON_THE_SIDE.search(step.text) or (
            len(shown) == 1 and _STEALTHILY.match(step.text) and step.span and (shown[0].cost or 0) >= turn_points
        )
        is_slight = len(steps) == len(shown) + 1 and aside and not is_attack(step.text)
        return next((one for one in shown if one.track == ACTION and is_slight), None)
    lead = _WHILE.match(step.text)
    if lead and not is_movement(lead[1]):
        return next((one for one in shown if likeness(lead[1], one.text)), shown[0] if shown else None)
    runs = [one for one in shown if is_movement(one.text)] or shown[:1]
    return max(runs, key=lambda one: (likeness(one.text, step.text.partition(",")[0]), one.cost or 0), default=None)


def _neighbour(step: Step, steps: list[Step]) -> Step | None:
    listed = [one for one in steps if one.track == step.track and (one is step or not one.partner)]
    place = listed.index(step)
    if not place:
        # «На бегу к окну (3) стреляю (1)» opens its list, unlike a shot «на бегу» beside a list of movements.
        alone = len(listed) == len(steps) > 1
        return listed[1] if alone and not is_attack(step.text) else None
    if _ALL_ALONG.search(step.text):
        return listed[0]
    first = place - 1
    # A sentence of its own goes alongside the whole sentence before it.
    while first and _opens_sentence(step) and not _opens_sentence(listed[first]):
        first -= 1
    return listed[first]


def _opens_sentence(step: Step) -> bool:
    return not step.span or bool(_NEW_SENTENCE.search(step.words_before))
