"""The forms that every game has, and the ways to make one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.campaign.model import FORUMS
from assistant.campaign.table import Place
from assistant.web.desk.fields import Field, Option, plain_options, worded
from assistant.web.desk.forms import Form, Group, name_field, over_keys
from assistant.web.desk.sitting import Sitting


def cast_options(sitting: Sitting) -> tuple[Option, ...]:
    cast = sitting.campaign.cast
    return tuple(Option(name, name, cast[name].aliases if name in cast else ()) for name in sitting.characters)


def who(sitting: Sitting) -> Field:
    return worded(sitting.say, "character", "choice", cast_options(sitting), required=True)


def table_form(sitting: Sitting, name: str, table: Place, fields: Iterable[Field]) -> Form:
    """A form for some keys of a table, titled by `desk.form.<name>`."""
    title, about = sitting.say(f"desk.form.{name}"), sitting.say(f"desk.form.{name}.about")
    return over_keys(Form(title, table, tuple(fields), sitting.saved(*table) or {}, about=about, role=name))


def record_forms(sitting: Sitting, name: str, table: tuple[str, ...], fields: Iterable[Field]) -> list[Form]:
    """A form for each `[[table]]` in the file, and last the one that adds another."""
    title, about = sitting.say(f"desk.form.{name}"), sitting.say(f"desk.form.{name}.about")
    blank = Form(title, table, tuple(fields), about=about)
    saved = (
        replace(blank, table=place, saved=sitting.saved(*place), removes=(place,)) for place in sitting.records(*table)
    )
    return [*saved, replace(blank, repeats=True)]


def named_form(sitting: Sitting, table: str, name: str, fields: Iterable[Field]) -> Form:
    """The form of one character or action, who may be only in the room so far."""
    saved = sitting.saved(table, name)
    removes = () if saved is None else ((table, name),)
    return Form(name, (table, name), tuple(fields), saved or {}, removes=removes, may_be_empty=True)


def naming_form(sitting: Sitting, table: str, fields: Iterable[Field]) -> Form:
    """The form for one more character or action."""
    say = sitting.say
    taken = tuple(sitting.saved(table) or ())
    return Form(say(f"desk.form.new-{table}"), (table,), (name_field(say, f"name-{table}"), *fields), taken=taken)


def member_fields(sitting: Sitting) -> list[Field]:
    say = sitting.say
    return [
        worded(say, "npc", "flag"),
        worded(say, "aliases", "words", rare=True),
        worded(say, "joined", "integer", rare=True),
        worded(say, "left", "integer", rare=True),
    ]


def narration_forms(sitting: Sitting, turn: tuple[str, ...], timed: bool) -> list[Form]:
    say = sitting.say
    fields = [
        worded(say, "text", "long", required=True),
        *([worded(say, "at-narration", "points")] if timed else []),
        worded(say, "to", "many", cast_options(sitting)),
    ]
    return record_forms(sitting, "narration", (*turn, "narration"), fields)


def bounds_form(sitting: Sitting, turn: tuple[str, ...], name: str) -> Form:
    fields = [worded(sitting.say, "last", "flag", offer="True"), worded(sitting.say, "starts", "text", rare=True)]
    return table_form(sitting, name, turn, fields)


def rulings_group(sitting: Sitting, forms: Sequence[Form]) -> Group:
    saved = [form for form in forms if form.removes]
    # One form holds everyone's plans, and the GM looks for the next NPC's where the first one's was added.
    return Group(
        sitting.say("desk.rulings"), "", saved, [one for one in forms if not one.removes or one.role == "plans"]
    )


def forum_form(sitting: Sitting) -> Form:
    say = sitting.say
    forums = [Option(name, say(f"desk.forum.{name}")) for name in FORUMS]
    fights = sorted({stage.fight for stage in sitting.stages if stage.fight})
    fields = [
        worded(say, "forum", "choice", forums, key=("house", "forum"), usual="dm", required=True),
        worded(say, "gm", "words"),
        worded(say, "fight", "integer", plain_options(fights), rare=len(fights) < 2),
        *(worded(say, key, "flag") for key in ("prose", "posted_plans") if sitting.campaign.system == "ellinwood"),
        worded(say, "open_rolls", "flag", rare=True),
    ]
    return replace(table_form(sitting, "forum", (), fields), removes=())
