"""The forms that answer a chase's open questions."""

from dataclasses import replace
from functools import partial

from assistant.campaign.chase import ROLES
from assistant.systems.chase.questions import ROLE_QUESTIONS
from assistant.systems.chase.resolving import ChaseResolution
from assistant.systems.report import Question
from assistant.web.desk.answers import form_for, new_seed_form, with_skip
from assistant.web.desk.chase_forms import runner_fields, sheet_fields
from assistant.web.desk.fields import Field, plain_options
from assistant.web.desk.forms import Form, Values
from assistant.web.desk.sitting import Sitting

_CURED_BY_A_NEW_SEED = ("seed-missing", "seed-known", "seed-weak")


def answer_form(sitting: Sitting, resolution: ChaseResolution, question: Question) -> Form | None:
    answer = question.answer
    if question.code in _CURED_BY_A_NEW_SEED:
        return new_seed_form(sitting)
    if answer is None:
        return None
    if question.code in ROLE_QUESTIONS:
        return _roles_form(sitting, question, [runner.name for runner in resolution.runners])
    if answer.path[:1] == ("characters",) and answer.blanks:
        return form_for(sitting, question, sheet_fields(sitting, answer.path[1]))
    if not answer.blanks:
        return replace(
            form_for(sitting, question, []), button=sitting.say("desk.button.yes"), may_be_empty=answer.repeats
        )
    # The answer's table is `turns.N.key`, and its blanks are runners' names.
    turn, key = answer.path[:-1], answer.path[-1]
    own = {name: replace(runner_fields(sitting, turn, name)[key], rare=False) for name in answer.blanks}
    if question.code == "target-unclear":
        own = {name: _with_targets(one, name, resolution) for name, one in own.items()}
    elif key == "orders" and question.code.startswith("order-"):
        own = {name: _with_sample(one, str(answer.values[name]), name, resolution) for name, one in own.items()}
    fields = [replace(one, label=name) if len(own) > 1 else one for name, one in own.items()]
    form = Form(sitting.say("desk.decision"), turn, tuple(fields), sitting.saved(*turn) or {}, role=question.code)
    if key != "rolls" or question.code == "rolls-alike":
        return replace(form, fields=tuple(replace(one, required=True) for one in fields))
    return with_skip(sitting, form, answer.blanks)


def _roles_form(sitting: Sitting, question: Question, names: list[str]) -> Form:
    """The roles that the GM's own post gives are filled in."""
    flees = question.facts.get("fleeing")
    told: Values = {}
    if flees and isinstance(flees, tuple):
        told = {(name, "role"): "quarry" if name in flees else "pursuer" for name in names}
    role = next(one for one in sheet_fields(sitting, "") if one.key == ("role",))
    fields = tuple(
        replace(role, key=(name, "role"), label=name, usual=told.get((name, "role"))) for name in sorted(names)
    )
    saved, spread = sitting.saved("characters") or {}, partial(_with_the_rest, names, told)
    return Form(sitting.say("desk.decision"), ("characters",), fields, saved, spread=spread, role=question.code)


def _with_the_rest(names: list[str], told: Values, changed: Values) -> Values:
    """The unmarked are written in too, or a later runner with their role would leave them on no side."""
    values = {key: role for key, role in (told | changed).items() if role}
    others = {"quarry", "pursuer"} - {ROLES.get(str(role), role) for role in values.values()}
    rest: Values = {(name, "role"): min(others) for name in names} if len(others) == 1 else {}
    return rest | values


def _with_sample(orders: Field, sample: str, attacker: str, resolution: ChaseResolution) -> Field:
    """The likely order to take with a click, or where only its target is in doubt, one at each other runner."""
    if "…" not in sample:
        return replace(orders, offer=sample)
    return _with_orders(orders, sample, attacker, resolution) if sample.startswith("Атака: …,") else orders


def _with_targets(orders: Field, attacker: str, resolution: ChaseResolution) -> Field:
    own = next((one for one in resolution.attacks if one.character == attacker and not one.target), None)
    kind = "ближняя" if own and own.melee else "выстрел"
    return _with_orders(orders, f"Атака: …, {kind}", attacker, resolution)


def _with_orders(orders: Field, sample: str, attacker: str, resolution: ChaseResolution) -> Field:
    """An order at each other runner, to pick or to mend."""
    others = (one.name for one in resolution.runners if attacker not in (one.name, *one.passengers))
    return replace(orders, kind="text", options=plain_options([sample.replace("…", name) for name in others]))
