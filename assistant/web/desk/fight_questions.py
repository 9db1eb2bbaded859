"""The forms that answer a fight's open questions."""

from dataclasses import replace
from functools import partial

from assistant.systems.ellinwood.resolving import FightResolution
from assistant.systems.report import Question
from assistant.web.desk import fight_forms
from assistant.web.desk.answers import form_for, new_seed_form
from assistant.web.desk.fields import Field, worded
from assistant.web.desk.forms import Asked, Form
from assistant.web.desk.shared_forms import cast_options
from assistant.web.desk.sitting import Sitting

_BESIDES = {"items-clash": ("together",), "may-replan": ("character", "plan"), "blow-lands": ("back",)}


def answer_form(sitting: Sitting, resolution: FightResolution, question: Question) -> Form | None:
    answer = question.answer
    if answer is None:
        return None
    if question.code == "seed-missing":
        return new_seed_form(sitting)
    if question.code == "test-unknown" and (lasting := _standard_test(sitting, resolution, question)):
        return lasting
    form = form_for(sitting, question, _known_fields(sitting, answer.path), _BESIDES.get(question.code, ()))
    if question.code == "blow-lands":
        # The moment is the blow's own, and no sample.
        moment, *rest = form.fields
        fields = (replace(moment, usual=answer.values["at"], offer=""), *rest)
        return replace(form, title=sitting.say("desk.form.out"), fields=fields, fixed=answer.values, may_be_empty=True)
    if "attributes" in answer.blanks:
        return replace(
            form,
            fields=(*form.fields, worded(sitting.say, "sheet", "long", rare=True)),
            spread=partial(fight_forms.sheet_values, sitting, answer.path[-1]),
        )
    return form


def _known_fields(sitting: Sitting, table: tuple[str, ...]) -> list[Field]:
    if table[:1] == ("characters",):
        return list(fight_forms.attribute_fields(sitting, table[1]).values())
    if table[-1:] == ("plans",):
        return fight_forms.turn_plan_fields(sitting, table[:-1])
    return fight_forms.record_fields(sitting).get(table[-1], []) if table else []


def _standard_test(sitting: Sitting, resolution: FightResolution, question: Question) -> Form | None:
    """Given to the standard action, the test is asked about once, and not for each shot of each turn."""
    steps = (event.entry.step for event in resolution.timeline)
    wanted = question.facts["character"], question.facts["item"]
    action = next((step.action for step in steps if (step.character, step.text) == wanted), None)
    if action is None:
        return None
    known = {one.key[0]: one for one in fight_forms.action_fields(sitting)}
    return Form(
        sitting.say("desk.form.standard-test", action=action.name),
        ("actions", action.name),
        (replace(known["test"], required=True), known["skill"]),
        sitting.saved("actions", action.name) or {},
        role=question.code,
    )


def prompts(sitting: Sitting) -> list[Asked]:
    """A roll for surprise counts only once the GM has said who was surprised, so it is never passed over in silence."""
    turn = sitting.turn_table
    if turn is None or sitting.stage.turn != 1 or sitting.saved(*turn, "surprised") is not None:
        return []
    posts = (post for post in sitting.stage.posts if any(used.purpose == "surprise" for used in post.rolls))
    names = list(dict.fromkeys(post.seat.character for post in posts if post.seat.character in sitting.characters))
    if not names:
        return []
    form = Form(
        sitting.say("desk.form.opening"),
        turn,
        (worded(sitting.say, "surprised", "many", cast_options(sitting), usual=names),),
        fixed={"surprised": names},
        spread=lambda values: {key: value or [] for key, value in values.items()},
        role="who-surprised",
    )
    return [Asked(sitting.say("desk.who-surprised", names=names), True, form)]
