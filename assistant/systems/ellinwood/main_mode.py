"""Main mode (M1 to M5): no combat rule applies, labelled tests are evaluated, and readiness is tracked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.campaign.fight import FightRules, Sheet
from assistant.findings import Finding, note, warning
from assistant.parsing.labels import read_label
from assistant.parsing.matching import fitting
from assistant.patterns import rare
from assistant.systems.ellinwood.degrees import TESTED, Outcome, outcome_of, skill_bonus, target_of
from assistant.systems.ellinwood.moves import is_d100
from assistant.systems.ellinwood.purposes import Purposes
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.systems.turns import Schedule
from assistant.text import Span, fold

_READY = rare(r"боев\w+ +готовност\w+|combat +read(?:y|iness)", re.IGNORECASE)
_ASKED = rare(r"[^.!\n,;]{0,60}\?")
_NOT_YET = rare(r"\w* (?:пока |еще |я )*не (?:объявл|включ|заявл|нужн|вхо)")
_STANDS_DOWN = rare(r"\b(?:не|нет|сним\w+|отмен\w+|выхо[жд]\w+ из|no longer|not|drop\w*|end\w*)\b[^.!?\n,;]{0,12}$")
_STOOD_DOWN = rare(r" *(?:[-–—:] *)?(?:не|нет|сн[ия]\w+|отмен\w+|off|dropped|is over)\b")
_HOSTILE = rare(
    r"\b(?:(?:при|на)цели(?:л|лся|лась|ла|ваюсь)|целюсь|выстрелила?|стреляю"
    r"|(?:нав[её]л|навела|навожу|наставила?) +(?:\w+ +){0,3}"
    r"(?:ствол|револьвер|кольт|ружь|винтовк|дробовик|пистолет)\w*|takes? aim|took aim|opens? fire|opened fire)\b",
    re.IGNORECASE,
)


@dataclass
class MainMode:
    rolls: dict[Seat, tuple[UsedRoll, ...]] = field(default_factory=dict)
    findings: dict[Seat, list[Finding]] = field(default_factory=dict)
    # Who met each fight ready. None where the will test couldn't be judged without a sheet.
    ready: dict[int, dict[str, bool | None]] = field(default_factory=dict)


def read_main_mode(schedule: Schedule, rules: FightRules) -> MainMode:
    fights = {seat: turn.fight for turn in schedule.turns for seat in turn.seats}
    found = MainMode()
    ready: dict[str, bool | None] = {}
    since_gm: list[str] = []
    last_gm_text = ""
    players: set[str] = set()
    for seat in schedule.seats:
        if seat.aside_in:
            continue
        if seat in fights:
            found.ready.setdefault(fights[seat], ready)
            ready, since_gm = {}, []
        elif seat.role != "player":
            since_gm, last_gm_text = [], fold(seat.read.markup.plain)
        else:
            was_ready = seat.character in ready
            rolls, _ = Purposes(("readiness",) if was_ready else (), 0).assign(seat)
            found.rolls[seat] = rolls
            findings = [*_tests(seat, rolls, rules), *_readiness(seat, rolls, ready, rules), *_hostility(seat)]
            if since_gm[-1:] == [seat.character] and players - set(since_gm) and not _is_addressed(seat, last_gm_text):
                findings.append(note("out-of-turn"))
            found.findings[seat] = findings
            since_gm.append(seat.character)
            players.add(seat.character)
    return found


def _is_addressed(seat: Seat, gm_text: str) -> bool:
    return any(part[:-1] in gm_text for part in fold(seat.character).split() if len(part) > 3)


def _evaluate(
    used: UsedRoll, rolls: tuple[UsedRoll, ...], sheet: Sheet, rules: FightRules
) -> tuple[int, Outcome] | None:
    attributes = TESTED.get(used.purpose or "", tuple(sorted(read_label(used.label).attributes)))
    fits = fitting(
        used.label, {name: (*one.aliases, *filter(None, [one.skill])) for name, one in rules.actions.items()}
    )
    action = rules.actions[fits[0]] if len(fits) == 1 else None
    attributes = attributes or (action.test if action else ())
    skills = fitting(used.label, dict.fromkeys(sheet.skills, ())) or [fold(action.skill or "") if action else ""]
    level = sheet.skills.get(skills[0], "plain")
    d10 = next((one.roll.value for one in rolls[rolls.index(used) :] if one.roll.die == "1d10"), None)
    if not attributes or not set(attributes) <= set(sheet.attributes) or (level == "master" and d10 is None):
        return None
    target = target_of([sheet.attributes[one] + (action.modifier if action else 0) for one in attributes])
    outcome = outcome_of(used.roll.value or 0, target, rules.house.scales, level != "plain")
    return target, outcome.shifted(skill_bonus(level, d10) + (action.degrees if action else 0))


def _tests(seat: Seat, rolls: tuple[UsedRoll, ...], rules: FightRules) -> Iterator[Finding]:
    """M3."""
    sheet = rules.sheets.get(seat.character)
    for used in rolls:
        if sheet and is_d100(used) and used.roll.value and (result := _evaluate(used, rolls, sheet, rules)):
            target, outcome = result
            secret = used.secret or used.purpose == "readiness" or used.label != used.roll.label
            variant = "success" if outcome.success else "failure"
            yield note(
                "test-result",
                used.roll.span,
                variant=variant,
                secret=secret,
                number=used.number,
                roll=used.roll.value,
                target=target,
                degree=outcome.degree,
            )


def _readiness(
    seat: Seat, rolls: tuple[UsedRoll, ...], ready: dict[str, bool | None], rules: FightRules
) -> Iterator[Finding]:
    """M4."""
    read, name = seat.read, seat.character
    plain, master = read.markup.plain, read.layout.parts.master
    mentions = [
        found for found in _READY.finditer(plain) if any(line.holds(found.start()) for line in read.layout.lines)
    ]
    mentions = [found for found in mentions if not _ASKED.match(plain, found.end())]
    hidden = [found for found in mentions if master.holds(found.start())]
    stands_down = any(_is_denied(plain, found) for found in hidden)
    if name in ready:
        used = next((one for one in rolls if one.purpose == "readiness" and is_d100(one)), None)
        result = _evaluate(used, rolls, rules.sheets.get(name, Sheet()), rules) if used else None
        if stands_down or used is None or (result and not result[1].success):
            del ready[name]
            yield note("readiness", variant="dropped" if stands_down else "failed" if used else "untested", secret=True)
        else:
            ready[name] = ready[name] and (True if result else None)
            yield note("readiness", variant="kept" if result else "unjudged", secret=True)
    elif hidden and not stands_down:
        ready[name] = True
        yield note("readiness", secret=True)
    elif mentions and not hidden:
        yield warning("readiness-public", read.markup.given(Span(*mentions[0].span())))


def _is_denied(plain: str, found: re.Match[str]) -> bool:
    before, after = plain[max(0, found.start() - 30) : found.start()], plain[found.end() : found.end() + 30]
    return bool(_STANDS_DOWN.search(fold(before)) or _STOOD_DOWN.match(fold(after)) or _NOT_YET.match(fold(after)))


def _hostility(seat: Seat) -> Iterator[Finding]:
    """C1: the GM declares combat; we only hint."""
    read = seat.read
    body = read.layout.parts.body
    found = _HOSTILE.search(read.markup.plain, body.start, body.end)
    if found and not fold(read.markup.plain[max(0, found.start() - 3) : found.start()]).startswith("не"):
        yield note("combat-hint", read.markup.given(Span(*found.span())))
