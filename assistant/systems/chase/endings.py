"""Who leaves a chase, and when it is over."""

from collections.abc import Mapping

from assistant.campaign.chase import ChaseRules, House
from assistant.campaign.model import Campaign
from assistant.systems.chase.model import Ending, Round, Runner
from assistant.systems.chase.tokens import escapes


def _running(played: Round) -> list[Runner]:
    return [runner for runner in played.runners.values() if not runner.fate]


def see_off(played: Round, house: House) -> None:
    """Escapes are looked for after the surges, and again once the wrecked have dropped out."""
    _let_escape(played, house)
    for runner in _running(played):
        if runner.name in played.rulings.out or (runner.complication and runner.complication.wrecks):
            runner.fate = "out"
    _let_escape(played, house)
    for runner in played.runners.values():
        if runner.fate == "escaped":
            runner.complication = None


def _let_escape(played: Round, house: House) -> None:
    running = _running(played)
    able = [runner.name for runner in running if runner.move.sheet.role != "pursuer" or house.pursuer_escapes]
    tokens, sides = {one.name: one.tokens for one in running}, {one.name: one.side for one in running}
    for name in escapes(able, tokens, sides, house):
        played.runners[name].fate = "escaped"


def ending_of(played: Round, rules: ChaseRules, campaign: Campaign, last: bool) -> Ending | None:
    everyone = [*played.gone.values(), *played.runners.values()]
    running = _running(played)
    left = any(runner.fate for runner in everyone) or any(one.left == played.number for one in campaign.cast.values())
    to_come = any((member.joined or 0) > played.number for member in campaign.cast.values())
    only_pursuers = all(runner.move.sheet.role == "pursuer" for runner in running)
    if left and not to_come and (len({runner.side for runner in running}) < 2 or only_pursuers):
        escaped = tuple(runner.name for runner in everyone if runner.fate == "escaped")
        return Ending("escape", escaped) if escaped else Ending("alone", tuple(runner.name for runner in running))
    if not played.complete:
        return None
    outcomes = rules.outcomes.get(played.number, {})
    if not (rules.rounds and played.number >= rules.rounds):
        return _called(running, outcomes) if last else None
    free = [runner for runner in running if outcomes.get(runner.name) != "caught"]
    gets_away = rules.house.limit_escapes and any(runner.move.sheet.role == "quarry" for runner in free)
    if any(outcomes.values()) and not gets_away:
        return _called(running, outcomes)
    return _at_the_limit(free, [one.name for one in everyone if one.fate == "escaped"], rules.house)


def _called(running: list[Runner], outcomes: Mapping[str, str | None]) -> Ending:
    """The rules have no capture, so only the GM's word says who got away. The ending names the caught."""
    for runner in running:
        if outcomes.get(runner.name) == "escaped":
            runner.fate, runner.complication = "escaped", None
    return Ending("gm", tuple(runner.name for runner in running if outcomes.get(runner.name) == "caught"))


def _at_the_limit(running: list[Runner], escaped: list[str], house: House) -> Ending:
    quarry = [runner for runner in running if runner.move.sheet.role == "quarry"]
    if quarry and not house.limit_escapes:
        return Ending("limit")
    if quarry:
        for runner in quarry:
            runner.fate = "escaped"
        return Ending("limit-escape", (*escaped, *(runner.name for runner in quarry)))
    if escaped:
        return Ending("finish", tuple(escaped[:1]))
    most = max((runner.tokens for runner in running), default=0)
    first = [runner for runner in running if runner.tokens == most]
    cause = "finish" if len({runner.side for runner in first}) == 1 else "finish-tie"
    return Ending(cause, tuple(runner.name for runner in first))
