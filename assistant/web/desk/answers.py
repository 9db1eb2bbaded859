"""Turns an open question into a form. The samples in its answer are never filled in for the GM."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from assistant.campaign.editing import with_names
from assistant.campaign.model import random_seed
from assistant.systems.report import Question
from assistant.text import fold
from assistant.web.desk.fields import Field, Kind, plain_options, worded
from assistant.web.desk.forms import Form
from assistant.web.desk.sitting import Sitting

# The facts that list what a blank may be.
_CANDIDATES = {
    "item": "free_items",
    "roll": "numbers",
    "action": "actions",
    "order": "characters",
    "character": "characters",
}


def form_for(sitting: Sitting, question: Question, known: Sequence[Field], besides: Sequence[str] = ()) -> Form:
    """`known` are the desk's fields for the answer's table. `besides` are keys that also answer, or go with it."""
    answer = question.answer
    assert answer
    others = [one for one in known if one.key[0] in besides]
    blanks = [one for key in answer.blanks for one in _blank(sitting, key, answer.values[key], known)]
    lone = len(blanks) == 1 and not any(one.kind == "flag" for one in others)
    fields = [*(replace(one, required=lone) for one in blanks), *others]
    fields = [replace(_narrowed(one, question.facts), rare=False) for one in fields]
    return Form(
        sitting.say("desk.decision"),
        answer.path,
        tuple(sorted(fields, key=lambda one: one.key != ("character",))),
        saved={} if answer.repeats else sitting.saved(*answer.path) or {},
        fixed={key: value for key, value in answer.values.items() if key not in (*answer.blanks, *besides)},
        repeats=answer.repeats,
        role=question.code,
    )


def with_skip(sitting: Sitting, form: Form, names: Sequence[str]) -> Form:
    """A form over a turn's table, with a box that stops waiting for `names` instead of answering."""
    everyone = with_names(form.saved.get("skip"), names)
    return replace(
        form,
        fields=(*form.fields, worded(sitting.say, "skip-one", "flag", key=("skip-one",))),
        spread=lambda values: {("skip",): everyone} if values.get(("skip-one",)) else values,
    )


def new_seed_form(sitting: Sitting) -> Form:
    """The GM never has to make a seed up, or to see it."""
    say = sitting.say
    return Form(
        say("desk.decision"),
        (),
        (),
        spread=lambda _: {("seed",): random_seed()},
        role="seed",
        button=say("desk.button.seed"),
    )


def _blank(sitting: Sitting, key: str, sample: object, known: Sequence[Field]) -> Iterator[Field]:
    """The desk's own field for the key if it has one, else one of the sample's kind."""
    own = [one for one in known if fold(one.key[0]) == fold(key)]
    if isinstance(sample, Mapping):
        yield from _parts(key, sample, own)
        return
    field = own[0] if own else worded(sitting.say, key, _kind(sample))
    if key == "test" and field.kind == "many":
        field = replace(field, hint=sitting.say("desk.such-as", sample=sample))
    # A moment, a cost or a likely item is worth offering; a sample roll is not.
    likely = isinstance(sample, Fraction) or key in ("item", "skill")
    yield replace(field, offer=sitting.say.value(sample)) if likely else field


def _parts(key: str, sample: Mapping[str, object], own: Sequence[Field]) -> Iterator[Field]:
    for name, value in sample.items():
        fits = (one for one in own if fold(name) in map(fold, one.spellings))
        yield next(fits, Field((key, name), _kind(value), name))


def _kind(sample: object) -> Kind:
    kinds: dict[type, Kind] = {bool: "flag", int: "integer", Fraction: "points", list: "words", tuple: "words"}
    return kinds.get(type(sample), "text")


def _narrowed(field: Field, facts: Mapping[str, object]) -> Field:
    candidates = facts.get(_CANDIDATES.get(field.key[0], ""))
    if not isinstance(candidates, tuple):
        return field
    lone = str(candidates[0]) if len(candidates) == 1 else field.offer
    none = ("—",) if field.key[0] == "action" else ()
    return replace(field, options=plain_options((*candidates, *none)), exhaustive=True, offer=lone)
