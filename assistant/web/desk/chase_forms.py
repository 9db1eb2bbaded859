"""The forms of a chase's campaign: the runners' sheets, the house rules and a round's rulings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant import deck_fingerprint
from assistant.campaign.chase import TRAIT_DICE, VARIANTS, House, Sheet
from assistant.systems.chase.rounds import rules_of
from assistant.systems.report import CheckedPost
from assistant.web.desk import shared_forms as shared
from assistant.web.desk.fields import Field, Option, key_in, plain_options, worded
from assistant.web.desk.forms import Form, Group, over_keys
from assistant.web.desk.sitting import Sitting

_SURGES = ("away", "close", "hold")
_USUAL_SETTINGS = ("escape_lead", "surge_needs_success", "melee_on_two", "roll_complications", "fingerprint")


def _options(sitting: Sitting, name: str, values: tuple[str, ...]) -> list[Option]:
    return [Option(value, sitting.say(f"desk.option.{name}.{value}")) for value in values]


def sheet_fields(sitting: Sitting, name: str) -> list[Field]:
    field, usual = partial(worded, sitting.say), Sheet()
    others = [option for option in shared.cast_options(sitting) if option.value != name]
    sides = dict.fromkeys(sheet.side for sheet in rules_of(sitting.campaign).sheets.values() if sheet.side)
    return [
        field("die", "text", plain_options(f"d{faces}" for faces in TRAIT_DICE)),
        field("kind", "choice", _options(sitting, "kind", ("wild", "extra", "group")), usual=usual.kind),
        field("role", "choice", _options(sitting, "role", ("quarry", "pursuer", "racer"))),
        field("tokens-start", "integer", usual=usual.tokens),
        field("bennies-start", "integer"),
        field("speed", "integer"),
        field("side", "text", plain_options(sides), rare=True),
        field("rides_with", "choice", others, rare=True),
        field("trait", "text", rare=True),
        field("modifier", "integer", rare=True),
        field("climb", "integer", rare=True),
        field("surge", "choice", _options(sitting, "surge", _SURGES), rare=True),
        *shared.member_fields(sitting),
    ]


def sheets(sitting: Sitting) -> Group:
    saved = [shared.named_form(sitting, "characters", name, sheet_fields(sitting, name)) for name in sitting.characters]
    new = shared.naming_form(sitting, "characters", sheet_fields(sitting, ""))
    return Group(sitting.say("desk.tab.cast"), " ".join(_about_runners(sitting)), saved, [new])


def _about_runners(sitting: Sitting) -> Iterator[str]:
    yield sitting.say("desk.about.runners")
    rules = rules_of(sitting.campaign)
    if sitting.campaign.seed and rules.house.fingerprint and not rules.by_hand:
        yield sitting.say(
            "desk.about.fingerprint", line=deck_fingerprint(sitting.campaign, language=sitting.say.language)
        )


def rules(sitting: Sitting) -> list[Group]:
    field = partial(worded, sitting.say)
    chase = [
        field("variant", "choice", _options(sitting, "variant", VARIANTS), usual=VARIANTS[0]),
        field("rounds", "integer"),
        field("deal", "choice", _options(sitting, "deal", ("seed", "hand")), usual="seed"),
        field("difficult", "flag"),
    ]
    house = [
        field(key, "flag" if isinstance(usual, bool) else "integer", usual=usual, rare=key not in _USUAL_SETTINGS)
        for key, usual in House()._asdict().items()
    ]
    forms = [
        shared.table_form(sitting, "chase", (), chase),
        shared.table_form(sitting, "close-calls", ("house",), house),
        shared.forum_form(sitting),
    ]
    return [Group(sitting.say("desk.settings"), "", forms, [])]


def runner_fields(sitting: Sitting, turn: tuple[str, ...], name: str) -> dict[str, Field]:
    """What the GM may say about one runner in a round, by its key in the round's table."""
    field = partial(worded, sitting.say)
    runner = next((one for one in shared.cast_options(sitting) if one.value == name), Option(name, name))
    fields = [
        field("orders", "long"),
        field("rolls-chase", "integers"),
        field("cards", "words"),
        field("surges", "choice", _options(sitting, "surge", _SURGES)),
        field("modifiers", "integer"),
        field("complications", "integers", rare=True),
        field("overdue", "integers", rare=True),
        field("outcomes", "choice", _options(sitting, "outcome", ("escaped", "caught")), rare=True),
        field("tokens", "integer", rare=True),
        field("bennies", "integer", rare=True),
        field("wounds", "integer", rare=True),
    ]
    return {
        one.key[0]: replace(one, key=(*one.key, key_in(sitting.saved(*turn, *one.key) or (), runner))) for one in fields
    }


def rulings(sitting: Sitting, turn: tuple[str, ...]) -> list[Form]:
    field, cast = partial(worded, sitting.say), shared.cast_options(sitting)
    state = [
        *(field(key, "many", cast) for key in ("shaken", "skip", "out")),
        field("difficult", "flag", usual=rules_of(sitting.campaign).difficult),
    ]
    blank = Form("", turn, (), sitting.saved(*turn) or {}, about=sitting.say("desk.form.runner.about"))
    return [
        *shared.narration_forms(sitting, turn, timed=False),
        *(
            over_keys(replace(blank, title=name, role=name, fields=tuple(runner_fields(sitting, turn, name).values())))
            for name in sitting.characters
        ),
        shared.table_form(sitting, "round", turn, state),
        shared.bounds_form(sitting, turn, "chase-bounds"),
    ]


def plan_fields(sitting: Sitting, post: CheckedPost) -> list[Field]:
    return [worded(sitting.say, "plan-chase", "long")]


def roll_labels(sitting: Sitting) -> list[Option]:
    """What the GM may call a roll when correcting a post."""
    purposes = ("maneuver", "wild", "reroll", "attack", "complication", "aid")
    return list(plain_options(sitting.say(f"names.purposes.{purpose}") for purpose in purposes))
