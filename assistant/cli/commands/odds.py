"""`gm-assistant odds`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant import Campaign, InputError
from assistant.cli.console import FINE, Console, Parser
from assistant.render.wording import Wording

if TYPE_CHECKING:
    from assistant.odds import Odds

HELP = "odds.help"

_LEVELS = {"plain": "plain", "pro": "pro", "master": "master", "обычный": "plain", "профи": "pro", "мастер": "master"}


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace("−", "-")
        if not digits.lstrip("-+").isdecimal() or len(digits) > 6 or not lowest <= int(digits) <= highest:
            raise InputError("odds.bad-number", value=text, lowest=lowest, highest=highest)
        return int(digits)

    return read


def _level(text: str) -> str:
    if text.lower() not in _LEVELS:
        raise InputError("unknown-choice", value=text, known=tuple(_LEVELS))
    return _LEVELS[text.lower()]


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    kinds = parser.add_subparsers(dest="kind", title=say("odds.help.kinds"), metavar="KIND", parser_class=Parser)
    test, duel, trait, chase = (
        kinds.add_parser(kind, say=say, help=say(f"odds.help.{kind}"), description=say(f"odds.help.{kind}"))
        for kind in ("test", "duel", "trait", "chase")
    )
    attribute, modifier = _number(0, 100), _number(-100, 100)
    test.add_argument("attributes", type=attribute, nargs="+", metavar="N", help=say("odds.help.attributes"))
    test.add_argument("--skill", default="plain", help=say("odds.help.skill"), type=_level, metavar="LEVEL")
    test.add_argument("--modifier", type=modifier, default=0, metavar="N", help=say("odds.help.modifier"))
    test.add_argument("--degrees", type=_number(-9, 9), default=0, metavar="N", help=say("odds.help.degrees"))
    duel.add_argument("targets", type=attribute, nargs=2, metavar="N", help=say("odds.help.targets"))
    duel.add_argument(
        "--skill", nargs=2, default=["plain"] * 2, help=say("odds.help.skills"), type=_level, metavar="LEVEL"
    )
    trait.add_argument("die", nargs="?", default="d8", metavar="DIE", help=say("odds.help.die"))
    trait.add_argument("--extra", action="store_true", help=say("odds.help.extra"))
    trait.add_argument("--modifier", type=modifier, default=0, metavar="N", help=say("odds.help.bonus"))
    trait.add_argument("--target", type=_number(1, 50), default=4, metavar="N", help=say("odds.help.target"))
    trait.add_argument("--bennies", type=_number(0, 10), default=0, metavar="N", help=say("odds.help.bennies"))
    _add_chase_arguments(chase, say)
    for one in (parser, test, duel, trait, chase):
        one.add_argument("--campaign", metavar="FILE", default=SUPPRESS, help=say("odds.help.campaign"))
        one.add_argument("--format", choices=("text", "json"), default=SUPPRESS, help=say("odds.help.format"))


def _add_chase_arguments(chase: ArgumentParser, say: Wording) -> None:
    chase.add_argument("first", nargs="?", default="d8", metavar="QUARRY", help=say("odds.help.quarry"))
    chase.add_argument("second", nargs="?", metavar="PURSUER", help=say("odds.help.pursuer"))
    chase.add_argument("--extra", choices=("quarry", "pursuer", "both"), help=say("odds.help.extras"))
    chase.add_argument("--variant", choices=("author", "raise"), help=say("odds.help.variant"))
    chase.add_argument("--rounds", type=_number(1, 50), metavar="N", help=say("odds.help.rounds"))
    chase.add_argument("--lead", type=_number(0, 20), default=0, metavar="N", help=say("odds.help.lead"))
    chase.add_argument("--race", action="store_true", help=say("odds.help.race"))


def run(arguments: Namespace, console: Console) -> int:
    from assistant.render.odds import print_charts  # `--help` imports every command, and this loads both games.

    vars(arguments).setdefault("campaign", None)
    found = _odds(arguments, console.campaign(arguments) or Campaign(), console.say)
    console.result(print_charts(found.charts, getattr(arguments, "format", "text"), console.say, found.notes))
    return FINE


def _odds(given: Namespace, campaign: Campaign, say: Wording) -> "Odds":
    from assistant import odds
    from assistant.systems.ellinwood.degrees import target_of
    from assistant.systems.ellinwood.odds import Testee

    if given.kind == "test":
        target = target_of([value + given.modifier for value in given.attributes])
        return odds.of_test(Testee(target, given.skill, given.degrees), campaign, say)
    if given.kind == "duel":
        first, second = (Testee(given.targets[place], given.skill[place]) for place in (0, 1))
        return odds.of_duel(first, second, campaign, say)
    if given.kind == "trait":
        return odds.of_trait(odds.roller_of(given.die, given.extra, given.modifier), given.target, given.bennies, say)
    if given.kind == "chase":
        dice = {"quarry": given.first, "pursuer": given.second or given.first}
        rollers = [odds.roller_of(die, given.extra in (role, "both")) for role, die in dice.items()]
        variants = [given.variant] if given.variant else ["author", "raise"]
        return odds.of_chase(
            rollers, campaign, say, variants=variants, rounds=given.rounds, lead=given.lead, race=given.race
        )
    return odds.overview(campaign, say)
