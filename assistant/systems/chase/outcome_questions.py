"""What only the GM can say of who leaves a chase, and of how it ends."""

from collections.abc import Iterator

from assistant.campaign.chase import ChaseRules
from assistant.campaign.writing import Answer
from assistant.parsing.chase_unused import surrenders
from assistant.systems.chase.attacks import attacked_at_the_end
from assistant.systems.chase.model import Ending, Round
from assistant.systems.chase.order_questions import round_ruling
from assistant.systems.chase.tokens import opponents
from assistant.systems.report import Question


def about_standings(played: Round, rules: ChaseRules) -> Iterator[Question]:
    closing = [runner for runner in played.runners.values() if runner.surge and runner.surge.kind == "close"]
    if len(closing) > 1 and any(one.tokens < one.before for one in played.runners.values()):
        yield Question("catch-ups-stack", {"characters": tuple(one.name for one in closing)}, blocks=False)
    yield from _about_ending(played, played.ending, rules) if played.ending else _about_gaps(played, rules)


def about_surrenders(played: Round, rules: ChaseRules) -> Iterator[Question]:
    for name, runner in played.runners.items():
        said = [seat.read.excerpt(span) for seat in runner.move.seats for span in surrenders(seat.read)]
        if said and runner.fate != "out" and name not in rules.outcomes.get(played.number, {}):
            caught = Answer(("turns", str(played.number), "outcomes"), {name: "caught"})
            is_final = played.ending and runner.move.sheet.role == "quarry"
            facts = {"character": name, "passage": said[0]}
            code, answer = ("gives-up-at-the-end", caught) if is_final else ("gives-up", _put_out(played, name))
            yield Question(code, facts, answer, blocks=False, warns=True)


def _put_out(played: Round, name: str) -> Answer:
    return Answer(("turns", str(played.number)), {"out": [*played.rulings.out, name]})


def _about_ending(played: Round, ending: Ending, rules: ChaseRules) -> Iterator[Question]:
    if ending.cause in ("finish-tie", "limit"):
        yield Question(ending.cause, {"characters": ending.names}, blocks=False)
    told = rules.outcomes.get(played.number, {})
    chasing = [one.tokens for one in played.runners.values() if one.move.sheet.role == "pursuer" and not one.fate]
    for name, runner in played.runners.items():
        if runner.move.sheet.role != "quarry" or name in told:
            continue
        answer = round_ruling(played.number, "outcomes", name, "escaped" if runner.tokens else "caught")
        if ending.cause == "gm" and not runner.fate:
            yield Question("outcome-untold", {"character": name}, answer, blocks=False, warns=True)
        elif ending.cause == "limit-escape" and chasing and runner.tokens <= max(chasing):
            caught = Answer(answer.path, {name: "caught"})
            warns = runner.before > runner.tokens
            yield Question("level-at-the-end", {"character": name}, caught, blocks=False, warns=warns)
    for name in attacked_at_the_end(played):
        yield Question("attacked-at-the-end", {"character": name}, _put_out(played, name), blocks=False, warns=True)


def _about_gaps(played: Round, rules: ChaseRules) -> Iterator[Question]:
    running = {name: runner for name, runner in played.runners.items() if not runner.fate}
    sides, caught = {name: runner.side for name, runner in running.items()}, []
    ends = Answer(("turns", str(played.number)), {"last": True})
    for name, runner in running.items():
        gaps = [running[other].tokens - runner.tokens for other in opponents(name, sides)]
        if gaps and min(gaps) >= rules.house.escape_lead:
            yield Question("straggler", {"character": name, "gap": min(gaps)}, _put_out(played, name), blocks=False)
        elif runner.move.sheet.role == "quarry" and runner.before > runner.tokens and 0 in gaps:
            caught.append(name)
    if caught:
        yield Question("caught-up", {"characters": tuple(caught)}, ends, blocks=False)
    if played.complete and (told := tuple(name for name in rules.outcomes.get(played.number, {}) if name in running)):
        yield Question("outcome-early", {"characters": told}, ends, blocks=False, warns=True)
