"""The forms of an Ellinwood campaign: sheets, actions, house rules and a turn's rulings."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from assistant.campaign.fight import MANDATORY, NAMED_ROLLS, House, Scales
from assistant.errors import InputError
from assistant.lexicon import table as word_table
from assistant.parsing.sheets import ReadSheet, read_sheets
from assistant.parsing.stems import named
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.report import CheckedPost
from assistant.text import fold
from assistant.web.desk import shared_forms as shared
from assistant.web.desk.fields import Field, Option, key_in, plain_options, worded
from assistant.web.desk.forms import Form, Group, Values
from assistant.web.desk.sitting import Sitting

# Fields of a sheet's form that are not keys of the file.
_PASTED, _NEW_SKILL, _NEW_LEVEL = ("sheet",), ("skill",), ("level",)


def _names(sitting: Sitting, section: str, only: Iterable[str] | None = None) -> dict[str, Option]:
    """Attributes, purposes or skill levels, each under the name that the GM reads."""
    entries = word_table("labels")[section]
    labels = {key: sitting.say(f"names.{section}.{key}") for key in only or entries}
    return {
        key: Option(label, label[0].upper() + label[1:], (key, *entries.get(key, {}).get("names", ())))
        for key, label in labels.items()
    }


def _attributes(sitting: Sitting) -> list[Option]:
    return list(_names(sitting, "attributes").values())


def _actions(sitting: Sitting) -> tuple[Option, ...]:
    return plain_options(sitting.saved("actions") or ())


def _skills(sitting: Sitting, table: str) -> list[str]:
    """Those that actions test, or those that sheets list."""
    entries = (sitting.saved(table) or {}).values()
    found = (name for entry in entries for name in (entry.get("skill"), *entry.get("skills", ())) if name)
    return list({fold(name): name for name in found}.values())


def attribute_fields(sitting: Sitting, name: str) -> dict[str, Field]:
    saved = sitting.saved("characters", name, "attributes") or {}
    tested = {attribute for attributes in TESTED.values() for attribute in attributes}
    return {
        key: Field(
            ("attributes", key_in(saved, option)),
            "integer",
            option.label,
            rare=key not in tested,
            spellings=option.spellings,
        )
        for key, option in _names(sitting, "attributes").items()
    }


def skill_fields(sitting: Sitting, name: str, *besides: str) -> list[Field]:
    own = sitting.saved("characters", name, "skills") or {}
    skills = {fold(skill): skill for skill in (*besides, *_skills(sitting, "actions"), *own)}
    levels = tuple(_names(sitting, "levels").values())
    return [Field(("skills", skill), "choice", skill, options=levels) for skill in skills.values()]


def _sheet_fields(sitting: Sitting, name: str) -> list[Field]:
    skills, levels = skill_fields(sitting, name), tuple(_names(sitting, "levels").values())
    return [
        *attribute_fields(sitting, name).values(),
        *skills,
        worded(sitting.say, "sheet", "long"),
        worded(sitting.say, "skill-other", "text", rare=bool(skills)),
        worded(sitting.say, "level", "choice", levels, rare=bool(skills)),
        *shared.member_fields(sitting),
    ]


def sheet_values(sitting: Sitting, name: str, values: Values) -> Values:
    """A number typed into its own field wins over the pasted sheet's."""
    rest = {key: value for key, value in values.items() if key not in (_PASTED, _NEW_SKILL, _NEW_LEVEL)}
    skill, level = values.get(_NEW_SKILL), values.get(_NEW_LEVEL)
    if bool(skill) != bool(level):
        raise InputError("desk.error.half-a-skill", field="f:level" if skill else "f:skill")
    if skill:
        rest[_skill_key(sitting, name, str(skill))] = level
    return (_pasted_values(sitting, name, str(values[_PASTED])) if values.get(_PASTED) else {}) | rest


def _skill_key(sitting: Sitting, name: str, skill: str) -> tuple[str, str]:
    return "skills", key_in(sitting.saved("characters", name, "skills") or {}, Option(skill, skill))


def _pasted_values(sitting: Sitting, name: str, text: str) -> Values:
    found = read_sheets(text, sitting.characters, True)
    if len(found) != 1:
        raise InputError("desk.error.several-sheets" if found else "desk.error.no-sheet", field="f:sheet")
    return _values_read(sitting, name, found[0])


def _values_read(sitting: Sitting, name: str, sheet: ReadSheet) -> Values:
    fields = attribute_fields(sitting, name)
    read: Values = {fields[key].key: value for key, value in sheet.attributes.items()}
    for skill, level in sheet.skills.items():
        read[_skill_key(sitting, name, skill)] = sitting.say(f"names.levels.{level}")
    return read


def all_sheets(sitting: Sitting) -> Form:
    """One paste in the place of a form for each character."""
    pasted = worded(sitting.say, "sheet-all", "long", required=True)
    return Form("", ("characters",), (pasted,), spread=partial(_all_values, sitting), role="all-sheets")


def _all_values(sitting: Sitting, values: Values) -> Values:
    found = read_sheets(str(values[_PASTED]), sitting.characters, True)
    read: Values = {}
    if not found:
        raise InputError("desk.error.no-sheet", field="f:sheet")
    for place, sheet in enumerate(found, 1):
        if len(whose := named(sheet.name, sitting.characters)) != 1:
            raise InputError("desk.error.whose-sheet", place=place, names=list(sitting.characters), field="f:sheet")
        read |= {(whose[0], *key): value for key, value in _values_read(sitting, whose[0], sheet).items()}
    return read


def sheets(sitting: Sitting) -> Group:
    saved = [
        replace(
            shared.named_form(sitting, "characters", name, _sheet_fields(sitting, name)),
            spread=partial(sheet_values, sitting, name),
        )
        for name in sitting.characters
    ]
    new = shared.naming_form(sitting, "characters", _sheet_fields(sitting, ""))
    new = replace(new, spread=partial(sheet_values, sitting, ""))
    return Group(sitting.say("desk.tab.cast"), sitting.say("desk.about.sheets"), saved, [new])


def action_fields(sitting: Sitting) -> list[Field]:
    field = partial(worded, sitting.say)
    skills = plain_options(dict.fromkeys([*_skills(sitting, "actions"), *_skills(sitting, "characters")]))
    return [
        field("cost-action", "points"),
        field("skill", "text", skills),
        field("test", "many", _attributes(sitting)),
        field("aliases-action", "words"),
        field("modifier", "integer", rare=True),
        field("degrees", "integer", rare=True),
        field("penalty", "integer", rare=True),
        field("opposed", "many", _attributes(sitting), rare=True),
        field("excludes", "many", _actions(sitting), rare=True),
        field("interruptible", "flag", rare=True),
        field("secret", "flag", rare=True),
    ]


def _house_forms(sitting: Sitting) -> list[Form]:
    field, usual = partial(worded, sitting.say), House()
    rolls = _names(sitting, "purposes", MANDATORY).values()
    house = [
        field("word_limit", "integer", usual=usual.word_limit),
        field("turn_points", "points", usual=usual.turn_points),
        field("advised_points", "points", usual=usual.advised_points),
        field("good_reaction", "integer", usual=usual.good_reaction),
        field("required_rolls", "many", list(rolls), usual=list(MANDATORY), required=True),
        field("reveal_hidden_plans", "flag"),
    ]
    scales = [
        field(key, "integers", placeholder=", ".join(map(str, margins)))
        for key, margins in zip(Scales._fields, usual.scales, strict=True)
    ]
    return [
        shared.table_form(sitting, "house", ("house",), house),
        shared.table_form(sitting, "scales", ("house", "scales"), scales),
    ]


def rules(sitting: Sitting) -> list[Group]:
    say, fields = sitting.say, action_fields(sitting)
    actions = [shared.named_form(sitting, "actions", name, fields) for name in sitting.saved("actions") or ()]
    return [
        Group(
            say("desk.actions"), say("desk.about.actions"), actions, [shared.naming_form(sitting, "actions", fields)]
        ),
        Group(say("desk.settings"), "", [*_house_forms(sitting), shared.forum_form(sitting)], []),
    ]


def item_fields(sitting: Sitting, others: Iterable[str] = ()) -> list[Field]:
    """What the GM may say about one plan item. `others` are the rest of its owner's items."""
    field = partial(worded, sitting.say)
    return [
        field("cost", "points"),
        field("start", "points"),
        field("cancel_at", "points"),
        field("value-item", "integer"),
        field("test", "many", _attributes(sitting)),
        field("no_test", "flag"),
        field("told", "text"),
        field("skill", "text", plain_options(dict.fromkeys(_skills(sitting, "characters"))), rare=True),
        field("action", "choice", _actions(sitting), rare=True),
        field("roll", "integer", rare=True),
        field("mastery", "integer", rare=True),
        field("against", "choice", shared.cast_options(sitting), rare=True),
        field("against_item", "text", rare=True),
        field("reveal", "flag", rare=True),
        field("alongside", "text", plain_options(others), rare=True),
        field("together", "flag", rare=True),
        field("anew", "flag", rare=True),
        field("drop", "flag", rare=True),
        field("rest_continues", "flag", rare=True),
    ]


def record_fields(sitting: Sitting) -> dict[str, list[Field]]:
    field, who, cast = partial(worded, sitting.say), shared.who(sitting), shared.cast_options(sitting)
    rolls = roll_labels(sitting)
    resistance = Option("resist", sitting.say("names.purposes.resist"), ("Сопротивление", "Resistance"))
    lists = [Option(track, sitting.say(f"names.lists.{track}")) for track in ("action", "movement")]
    return {
        "out": [
            who,
            field("at", "points", required=True),
            field("after", "choice", cast),
            field("back", "integer"),
        ],
        "modifiers": [
            who,
            field("value-modifier", "either"),
            field("test-modifier", "text", [*rolls, *_actions(sitting), *plain_options(_skills(sitting, "actions"))]),
            field("at-modifier", "points"),
            field("until", "either", plain_options([sitting.say("asking.own.the-end")])),
            field("reason", "text"),
            field("attribute", "choice", _attributes(sitting), rare=True),
            field("degrees", "integer", rare=True),
        ],
        "rolls": [
            who,
            field("purpose", "choice", [*rolls, resistance], required=True),
            field("value", "integer", required=True),
        ],
        "replans": [who, field("at", "points", required=True), field("plan-new", "long"), field("force", "flag")],
        "ties": [field("order", "order", cast, required=True), field("at", "points")],
        "items": [
            who,
            field("item", "either", required=True),
            *item_fields(sitting),
            field("list", "choice", lists, rare=True),
        ],
    }


def turn_plan_fields(sitting: Sitting, turn: tuple[str, ...]) -> list[Field]:
    """NPCs first. A player's is there for the GM to move in their stead."""
    npcs = {name for name, member in sitting.campaign.cast.items() if member.npc}
    saved = sitting.saved(*turn, "plans") or {}
    options = sorted(shared.cast_options(sitting), key=lambda option: option.value not in npcs)
    return [
        worded(
            sitting.say,
            "plans",
            "long",
            key=(key_in(saved, option),),
            label=option.label,
            rare=bool(npcs) and option.value not in npcs,
        )
        for option in options
    ]


def rulings(sitting: Sitting, turn: tuple[str, ...]) -> list[Form]:
    cast = shared.cast_options(sitting)
    opening = [worded(sitting.say, key, "many", cast) for key in ("surprised", "ready")]
    records = record_fields(sitting).items()
    return [
        *shared.narration_forms(sitting, turn, timed=True),
        shared.table_form(sitting, "plans", (*turn, "plans"), turn_plan_fields(sitting, turn)),
        *([shared.table_form(sitting, "opening", turn, opening)] if sitting.stage.turn == 1 else []),
        *(form for key, fields in records for form in shared.record_forms(sitting, key, (*turn, key), fields)),
        shared.table_form(sitting, "skipped", turn, [worded(sitting.say, "skip", "many", cast)]),
        shared.bounds_form(sitting, turn, "bounds"),
    ]


def plan_fields(sitting: Sitting, post: CheckedPost) -> list[Field]:
    """The plan as it was read, for the GM to mend."""
    say, lines = sitting.say, []
    for track in dict.fromkeys(item.track for item in post.seat.read.plan):
        lines.append(say(f"names.lists.{track}") + ":")
        for number, item in enumerate((item for item in post.seat.read.plan if item.track == track), 1):
            start = "" if item.start is None else say("desk.reading.from", start=item.start)
            cost = "" if item.cost is None else f" ({say.number(item.cost)})"
            lines.append(f"{number}. {start}{item.text}{cost}")
    return [worded(say, "plan-fight", "long", usual="\n".join(lines))]


def roll_labels(sitting: Sitting) -> list[Option]:
    """What the GM may call a roll when correcting a post."""
    return list(_names(sitting, "purposes", NAMED_ROLLS).values())
