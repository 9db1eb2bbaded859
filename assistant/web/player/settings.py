"""What players may know of a campaign. Each field is named here, so a new one stays secret until it is added."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from assistant.campaign.chase import VARIANTS, ChaseRules, Sheet, read_die
from assistant.campaign.fight import Action, FightRules, House
from assistant.campaign.model import Campaign

# Players learn that an action needs a roll, and not what it tests.
_SOME_TEST = ("unnamed",)


def public_settings(campaign: Campaign | None) -> dict[str, Any]:
    """Plain JSON. Points are written as fractions, "3/2", to stay exact."""
    if campaign is None:
        return {}
    settings: dict[str, Any] = {"system": campaign.system}
    if isinstance(campaign.rules, FightRules):
        house = campaign.rules.house
        settings["house"] = {
            "word_limit": house.word_limit,
            "turn_points": str(house.turn_points),
            "advised_points": str(house.advised_points),
            "required_rolls": list(house.required_rolls),
            "reveal_hidden_plans": house.reveal_hidden_plans,
        }
        settings["actions"] = [
            {
                "name": action.name,
                "aliases": list(action.aliases),
                "cost": None if action.cost is None else str(action.cost),
                "roll": bool(action.test),
            }
            for action in campaign.rules.actions.values()
            if not action.secret
        ]
    elif isinstance(campaign.rules, ChaseRules):
        settings["variant"] = campaign.rules.variant
    return settings


def chase_rules(settings: Mapping[str, Any], die: str) -> ChaseRules:
    """`die` is the player's own, if they have picked it. A draft's author has no name."""
    trait = read_die(die)
    return ChaseRules(variant=settings.get("variant", VARIANTS[0]), sheets={"": Sheet(trait)} if trait else {})


def fight_rules(settings: Mapping[str, Any]) -> FightRules:
    """The rules that `public_settings` describes."""
    if "house" not in settings:
        return FightRules()
    house = settings["house"]
    return FightRules(
        house=House(
            word_limit=house["word_limit"],
            turn_points=Fraction(house["turn_points"]),
            advised_points=Fraction(house["advised_points"]),
            required_rolls=tuple(house["required_rolls"]),
            reveal_hidden_plans=house["reveal_hidden_plans"],
        ),
        actions={
            one["name"]: Action(
                one["name"],
                tuple(one["aliases"]),
                None if one["cost"] is None else Fraction(one["cost"]),
                _SOME_TEST if one["roll"] else (),
            )
            for one in settings["actions"]
        },
    )
