"""The forms that answer a fight's open questions."""

from dataclasses import replace
from functools import partial

from assistant.campaign.writing import Answer
from assistant.systems.ellinwood.resolving import FightResolution
from assistant.systems.report import Question
from assistant.web.desk import fight_forms
from assistant.web.desk.answers import form_for, new_seed_form, with_skip
from assistant.web.desk.fields import Field, worded
from assistant.web.desk.forms import Form
from assistant.web.desk.shared_forms import cast_options
from assistant.web.desk.sitting import Sitting

_BESIDES = {
    "cost-missing": ("drop",),
    "posted-price": ("drop",),
    "items-clash": ("together",),
    "item-roll-missing": ("no_test",),
    "which-roll": ("no_test",),
    "test-unknown": ("no_test", "skill"),
    "npc-untested": ("no_test", "skill"),
    "may-replan": ("character", "plan"),
    "blow-lands": ("back",),
    "posted-modifier": ("character", "test", "attribute", "until"),
}


def answer_form(sitting: Sitting, resolution: FightResolution, question: Question) -> Form | None:
    answer = question.answer
    if answer is None:
        return None
    if question.code == "seed-missing":
        return new_seed_form(sitting)
    if question.code == "player-absent":
        turn, plan = answer.path[:-1], worded(sitting.say, "plan-fight", "long", key=("plans", *answer.blanks))
        own = Form(sitting.say("desk.decision"), turn, (plan,), sitting.saved(*turn) or {}, role=question.code)
        return with_skip(sitting, own, answer.blanks)
    if question.code == "who-surprised":
        return _surprise_form(sitting, answer)
    if question.code in ("action-untested", "action-rolled"):
        return _standard_test(sitting, question.code, answer)
    form = form_for(sitting, question, _known_fields(sitting, answer.path), _BESIDES.get(question.code, ()))
    if not answer.blanks:
        return replace(form, button=sitting.say("desk.button.yes"), may_be_empty=form.repeats)
    if answer.path[-1:] == ("plans",) and "…" not in answer.values.values():
        # The plan is there to be mended, or to be taken as it stands.
        (plan,), (so_far,) = form.fields, answer.values.values()
        return replace(form, fields=(replace(plan, usual=so_far),), fixed=answer.values, saved={})
    if question.code == "blow-lands":
        # The moment is the blow's own, and no sample.
        moment, *rest = form.fields
        fields = (replace(moment, usual=answer.values["at"], offer=""), *rest)
        return replace(form, title=sitting.say("desk.form.out"), fields=fields, fixed=answer.values, may_be_empty=True)
    if question.code in ("posted-modifier", "tie-open", "tie-by-d2"):
        # The values are the GM's own, from their post, or the order that the question states.
        fields = tuple(replace(one, usual=answer.values.get(one.key[0])) for one in form.fields)
        return replace(form, fields=fields, fixed=answer.values, may_be_empty=True)
    if "attributes" in answer.blanks:
        # An attack's test may be asked for at the same time, and its skill with it.
        offered = (one.answer.values.get("skill") for one in resolution.questions if one.answer and one.blocks)
        skills = fight_forms.skill_fields(sitting, answer.path[-1], *(str(one) for one in offered if one))
        return replace(
            form,
            fields=(*form.fields, *skills, worded(sitting.say, "sheet", "long", rare=True)),
            spread=partial(fight_forms.sheet_values, sitting, answer.path[-1]),
        )
    return form


def _known_fields(sitting: Sitting, table: tuple[str, ...]) -> list[Field]:
    if table[:1] == ("characters",):
        return list(fight_forms.attribute_fields(sitting, table[1]).values())
    if table[-1:] == ("plans",):
        return fight_forms.turn_plan_fields(sitting, table[:-1])
    return fight_forms.record_fields(sitting).get(table[-1], []) if table else []


def _standard_test(sitting: Sitting, role: str, answer: Answer) -> Form:
    known = {one.key[0]: one for one in fight_forms.action_fields(sitting)}
    hint = sitting.say("desk.such-as", sample=answer.values["test"])
    return Form(
        sitting.say("desk.form.standard-test", action=answer.path[-1]),
        answer.path,
        (replace(known["test"], required=True, hint=hint), replace(known["skill"], usual=answer.values.get("skill"))),
        sitting.saved(*answer.path) or {},
        fixed={key: value for key, value in answer.values.items() if key not in answer.blanks},
        role=role,
    )


def _surprise_form(sitting: Sitting, answer: Answer) -> Form:
    """Those who rolled are ticked; with nobody ticked, the answer is that nobody was."""
    return Form(
        sitting.say("desk.form.opening"),
        answer.path,
        (worded(sitting.say, "surprised", "many", cast_options(sitting), usual=answer.values["surprised"]),),
        fixed=answer.values,
        spread=lambda values: {key: value or [] for key, value in values.items()},
        role="who-surprised",
    )
