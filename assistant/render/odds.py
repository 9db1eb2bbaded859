"""Chances as bars."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from assistant.render.report_json import JSON_VERSION, to_json
from assistant.render.templating import fill
from assistant.render.wording import Wording
from assistant.systems.chase.odds import CUT_OFF, EscapeOdds, Roller, TraitOdds
from assistant.systems.ellinwood.degrees import Outcome
from assistant.systems.ellinwood.odds import DuelOdds, Testee

_BAR_CELLS = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Row(NamedTuple):
    """`key` names it in JSON, whatever the language."""

    key: str
    label: str
    chance: Fraction


class Chart(NamedTuple):
    key: str
    title: str
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    error: Fraction = Fraction()


def percent(chance: Fraction, say: Wording) -> str:
    """Rounding never makes a chance look like none, or like a certainty."""
    tenths = round(chance * 1000)
    shown = min(max(tenths, chance > 0), 1000 - (chance < 1))
    sign = "<" if shown > tenths else ">" if shown < tenths else ""
    return f"{sign}{shown // 10}{',' if say.language == 'ru' else '.'}{shown % 10}%"


def bar(chance: Fraction) -> str:
    whole, eighths = divmod(max(round(chance * _BAR_CELLS * 8), chance > 0), 8)
    return ("█" * whole + _EIGHTHS[eighths].strip()).ljust(_BAR_CELLS, "·")


def print_charts(charts: Sequence[Chart], kind: str, say: Wording, closing: Sequence[str] = ()) -> str:
    if kind == "json":
        return to_json({"version": JSON_VERSION, "charts": [_chart_data(chart) for chart in charts]})
    return fill("odds/charts.txt", say, charts=charts, closing=closing, bar=bar, percent=lambda one: percent(one, say))


def _chart_data(chart: Chart) -> dict[str, Any]:
    rows = [
        {"key": key, "label": label, "chance": float(chance)} | ({} if chart.error else {"exact": str(chance)})
        for key, label, chance in chart.rows
    ]
    return {"key": chart.key, "title": chart.title, "rows": rows, "error": float(chart.error)}


def _testee(testee: Testee, say: Wording) -> str:
    parts = [str(testee.target)] + [say(f"names.levels.{testee.level}")] * (testee.level != "plain")
    return ", ".join(parts + [say("odds.test.shift", degrees=testee.degrees)] * bool(testee.degrees))


def _roller(roller: Roller, say: Wording) -> str:
    die = f"d{roller.die.sides}{say.number(roller.die.bonus, '+') if roller.die.bonus else ''}"
    return say("odds.wild" if roller.wild else "odds.extra", die=die)


def degree_chart(testee: Testee, odds: Mapping[Outcome, Fraction], say: Wording) -> Chart:
    kinds = {True: "success", False: "failure"}
    rows = tuple(
        Row(f"{kinds[success]}-{degree}", say(f"odds.test.{kinds[success]}", degree=degree), chance)
        for (success, degree), chance in odds.items()
    )
    passes = sum((chance for outcome, chance in odds.items() if outcome.success), Fraction())
    return Chart("test", say("odds.test", who=_testee(testee, say), chance=percent(passes, say)), rows)


def duel_chart(first: Testee, second: Testee, odds: DuelOdds, say: Wording) -> Chart:
    rows = (
        Row("first", say("odds.duel.first", who=_testee(first, say)), odds.first),
        Row("second", say("odds.duel.second", who=_testee(second, say)), odds.second),
    )
    tie = "odds.duel.by-d2" if first.target == second.target else "odds.duel.by-target"
    return Chart("duel", say("odds.duel"), rows, (say(tie, chance=percent(odds.level, say)),))


def trait_chart(roller: Roller, target: int, bennies: int, odds: TraitOdds, say: Wording) -> Chart:
    keys = ("failure", "success", "raise-1", "raise-2", "raise-3")
    rows = tuple(Row(key, say(f"odds.trait.{key}"), chance) for key, chance in zip(keys, odds.successes, strict=True))
    title = say("odds.trait", who=_roller(roller, say), target=target, chance=percent(1 - odds.successes[0], say))
    notes = [say("odds.trait.bennies", count=bennies)] * bool(bennies)
    notes += [say("odds.trait.critical", chance=percent(odds.critical, say))] * roller.wild
    return Chart("trait", title, rows, (*notes, say("odds.trait.uncut")))


def escape_charts(rollers: Sequence[Roller], variant: str, odds: EscapeOdds, race: bool, say: Wording) -> list[Chart]:
    """The second runner has a chart only if they can get away at all."""
    charts = []
    for key, chances, (own, other) in (("first", odds.first, rollers), ("second", odds.second, rollers[::-1])):
        if key == "first" or race or chances[-1]:
            rows = tuple(Row(str(n), say("odds.chase.round", number=n), one) for n, one in enumerate(chances, 1))
            who = {"own": _roller(own, say), "other": _roller(other, say)}
            title = say("odds.chase", variant=variant, **who, runner=key if race or key == "second" else "quarry")
            half = next((n for n, one in enumerate(chances, 1) if 2 * one >= 1), None)
            notes = (say("odds.chase.median", number=half),) if half else ()
            charts.append(Chart(f"{variant}-{key}", title, rows, notes, odds.error))
    return charts


def cut_off_note(error: Fraction, say: Wording) -> str:
    places = len(str(error.denominator // error.numerator)) - 1
    return say("odds.chase.cut-off", total=CUT_OFF, bound=f"0{',' if say.language == 'ru' else '.'}{1:0{places - 2}}%")
