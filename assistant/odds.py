"""Exact odds as charts: each function joins a game's arithmetic to its wording."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.campaign.chase import VARIANTS, Die, read_die
from assistant.campaign.model import Campaign
from assistant.errors import InputError
from assistant.render import odds as charts
from assistant.render.wording import Wording
from assistant.systems.chase.dice import TARGET
from assistant.systems.chase.odds import Roller, escape_odds, trait_odds
from assistant.systems.chase.rounds import rules_of as chase_rules
from assistant.systems.ellinwood.fight import rules_of as fight_rules
from assistant.systems.ellinwood.odds import Testee, degree_odds, duel_odds

MOST_ROUNDS = 50


class Odds(NamedTuple):
    charts: list[charts.Chart]
    notes: list[str]


def roller_of(die: str, extra: bool = False, modifier: int = 0) -> Roller:
    if not (read := read_die(die)):
        raise InputError("odds.bad-die", value=die)
    return Roller(read._replace(bonus=read.bonus + modifier), not extra)


def _scale_notes(campaign: Campaign, say: Wording) -> list[str]:
    return [say("odds.stand-ins")] if fight_rules(campaign).house.stand_in_scales else []


def of_test(testee: Testee, campaign: Campaign, say: Wording) -> Odds:
    odds = degree_odds(testee, fight_rules(campaign).house.scales)
    return Odds([charts.degree_chart(testee, odds, say)], _scale_notes(campaign, say))


def of_duel(first: Testee, second: Testee, campaign: Campaign, say: Wording) -> Odds:
    odds = duel_odds(first, second, fight_rules(campaign).house.scales)
    return Odds([charts.duel_chart(first, second, odds, say)], _scale_notes(campaign, say))


def of_trait(roller: Roller, target: int, bennies: int, say: Wording) -> Odds:
    return Odds([charts.trait_chart(roller, target, bennies, trait_odds(roller, target, bennies), say)], [])


def of_chase(
    rollers: Sequence[Roller],
    campaign: Campaign,
    say: Wording,
    *,
    variants: Sequence[str] = VARIANTS,
    rounds: int | None = None,
    lead: int = 0,
    race: bool = False,
) -> Odds:
    rules = chase_rules(campaign)
    first, second = rollers
    length = rounds or min(rules.rounds or 10, MOST_ROUNDS)
    drawn = []
    for variant in variants:
        odds = escape_odds(first, second, length, variant, rules.house, lead=lead, race=race)
        drawn += charts.escape_charts(rollers, variant, odds, race, say)
    notes = [say("odds.chase.race" if race else "odds.chase.assumed", lead=lead, needed=rules.house.escape_lead)]
    return Odds(drawn, [*notes, charts.cut_off_note(drawn[0].error, say)])


def overview(campaign: Campaign, say: Wording) -> Odds:
    """One sample of each kind."""
    usual = Roller(Die(8))
    samples = (
        of_test(Testee(55), campaign, say),
        of_duel(Testee(57), Testee(50), campaign, say),
        of_trait(usual, TARGET, 0, say),
        of_chase((usual, usual), campaign, say),
    )
    notes = dict.fromkeys(note for sample in samples for note in sample.notes)
    return Odds([chart for sample in samples for chart in sample.charts], [*notes, "", say("odds.more")])
