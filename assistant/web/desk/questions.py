"""Turns an open question into a form. The samples in its answer are never filled in for the GM."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from assistant import Resolution, open_questions
from assistant.campaign.writing import Answer
from assistant.render.wording import topic
from assistant.systems.report import Question
from assistant.text import fold
from assistant.web.desk.fields import Field, Kind, plain_options, worded
from assistant.web.desk.fight_forms import with_pasted_sheet
from assistant.web.desk.forms import Form
from assistant.web.desk.games import desk_game
from assistant.web.desk.sitting import Sitting

# Keys that also answer a question, or go with its answer.
_BESIDES = {"items-clash": ("together",), "may-replan": ("character", "plan"), "blow-lands": ("back",)}
# The facts that list what a blank may be.
_CANDIDATES = {"roll": "numbers", "action": "actions", "order": "characters", "character": "characters"}


class Asked(NamedTuple):
    message: str
    blocks: bool
    form: Form | None


def asked(sitting: Sitting, resolution: Resolution) -> list[Asked]:
    say, own_words = sitting.say, topic("desk")["question"]
    found = []
    for question, view in zip(resolution.questions, open_questions(resolution, language=say.language), strict=True):
        # The command line's wording of some tells which key to write.
        own = question.code in own_words
        message = say.say(f"desk.question.{question.code}", question.facts) if own else view.message
        answer = question.answer
        can_save = answer and (sitting.turn_table or answer.path[:1] != ("turns",))
        form = replace(_form(sitting, question, answer), about=message) if answer and can_save else None
        found.append(Asked(message, question.blocks, form))
    return found


def _form(sitting: Sitting, question: Question, answer: Answer) -> Form:
    known = desk_game(sitting.report.system).answer_fields(sitting, answer.path)
    besides = [one for one in known if one.key[0] in _BESIDES.get(question.code, ())]
    blanks = [one for key in answer.blanks for one in _blank(sitting, key, answer.values[key], known)]
    lone = len(blanks) == 1 and not any(one.kind == "flag" for one in besides)
    fields = [*(replace(one, required=lone) for one in blanks), *besides]
    fields = [replace(_narrowed(one, question.facts), rare=False) for one in fields]
    typed = {*answer.blanks, *(one.key[0] for one in besides)}
    form = Form(
        sitting.say("desk.decision"),
        answer.path,
        tuple(sorted(fields, key=lambda one: one.key != ("character",))),
        saved={} if answer.repeats else sitting.saved(*answer.path) or {},
        fixed={key: value for key, value in answer.values.items() if key not in typed},
        repeats=answer.repeats,
        role=question.code,
    )
    if "attributes" not in answer.blanks:
        return form
    pasted = worded(sitting.say, "sheet", "long", rare=True)
    return replace(form, fields=(*form.fields, pasted), spread=partial(with_pasted_sheet, sitting, answer.path[-1]))


def _blank(sitting: Sitting, key: str, sample: object, known: Sequence[Field]) -> Iterator[Field]:
    """The desk's own field for the key if it has one, else one of the sample's kind."""
    own = [one for one in known if fold(one.key[0]) == fold(key)]
    if isinstance(sample, Mapping):
        yield from _parts(key, sample, own)
        return
    field = own[0] if own else worded(sitting.say, key, _kind(sample))
    # A moment or a cost is worth offering; a sample roll is not.
    yield replace(field, offer=sitting.say.value(sample)) if isinstance(sample, Fraction) else field


def _parts(key: str, sample: Mapping[str, object], own: Sequence[Field]) -> Iterator[Field]:
    for name, value in sample.items():
        fits = (one for one in own if fold(name) in map(fold, one.spellings))
        yield next(fits, Field((key, name), _kind(value), name))


def _kind(sample: object) -> Kind:
    kinds: dict[type, Kind] = {bool: "switch", int: "integer", Fraction: "points", list: "words", tuple: "words"}
    return kinds.get(type(sample), "text")


def _narrowed(field: Field, facts: Mapping[str, object]) -> Field:
    candidates = facts.get(_CANDIDATES.get(field.key[0], ""))
    return replace(field, options=plain_options(candidates)) if isinstance(candidates, tuple) else field
