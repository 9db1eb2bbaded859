"""Turns the orders to attack into attacks, in acting order."""

from collections.abc import Iterator

from assistant.campaign.chase import House
from assistant.parsing.cards import chase_words
from assistant.parsing.chase_orders import AttackOrder
from assistant.parsing.stems import named
from assistant.systems.chase.model import Attack, Round, Runner
from assistant.systems.chase.moves import Given, Move
from assistant.systems.chase.ranges import EXTRA_ACTION, JOKER_BONUS, Reach, reach
from assistant.systems.chase.rolls import Pair
from assistant.systems.chase.tokens import opponents
from assistant.systems.report import audience_of
from assistant.text import words


def target_of(order: AttackOrder, name: str, played: Round) -> str | None:
    """An attack that names nobody is at the opponent, if there is only one. An ally is never a target by inference."""
    named = [one for one in order.targets if not (order.inferred and are_allies(name, one, played))]
    if named or order.aim != "foe":
        return named[0] if len(named) == 1 else None
    own = played.vehicle_of(name)
    rivals = opponents(own.name, played.sides) if own else []
    if own and not rivals:
        # The last of them has just dropped out.
        return next((one.name for one in reversed(played.gone.values()) if one.side != own.side), None)
    return rivals[0] if len(rivals) == 1 else None


def are_allies(name: str, other: str, played: Round) -> bool:
    own, theirs = played.vehicle_of(name), played.vehicle_of(other)
    return bool(own and theirs and theirs.name not in opponents(own.name, played.sides))


def has_no_card(name: str, played: Round) -> bool:
    """Then there is no attack, whoever it was meant for."""
    own = played.vehicle_of(name)
    return bool(own and played.rolls_in and own.test and not own.earned)


def attacks_of(played: Round, house: House) -> Iterator[Attack]:
    """Passengers act on their driver's card, after the driver."""
    for runner in played.acting_order:
        for move in (runner.move, *(played.passengers[name] for name in runner.riders)):
            yield from _with_modifiers(_chosen(move, runner, played, house), move, runner, house)


def attacked_at_the_end(played: Round) -> list[str]:
    """Those whom the last round lets get away or win, unless its attacks stop them: that is the GM's to judge."""
    if not played.ending or played.ending.cause not in ("limit-escape", "finish", "finish-tie"):
        return []
    hit = (played.vehicle_of(one.target) for one in played.attacks if one.allowed and one.target)
    return sorted({one.name for one in hit if one} & set(played.ending.names))


def _chosen(move: Move, runner: Runner, played: Round, house: House) -> list[Attack]:
    chosen: list[Attack] = []
    for given in move.attacks:
        attack = _attack(given, move, runner, played, house)
        if not (given.order.fallback and chosen):
            chosen.append(attack)
        elif attack.allowed and not chosen[-1].allowed:
            chosen[-1] = attack._replace(instead=chosen[-1].reach, other_gap=chosen[-1].gap)
        elif not chosen[-1].allowed and attack.audience in (None, chosen[-1].audience):
            chosen[-1] = chosen[-1]._replace(fallback=attack.reach, other_gap=attack.gap)
    return chosen


def _attack(given: Given[AttackOrder], move: Move, runner: Runner, played: Round, house: House) -> Attack:
    target = target_of(given.order, move.character, played)
    other = played.vehicle_of(target) if target else None
    gap = abs(runner.tokens - other.tokens) if other else 0
    if other is None and has_no_card(move.character, played):
        found = Reach(None, "no-card")
    elif other is None:
        found = Reach(None, "target-gone" if target in played.gone else "no-target")
    elif not played.rolls_in or (runner.hand is None and runner.earned):
        found = Reach(None, "undealt")
    else:
        distracted = runner.complication is not None and runner.complication.kind == "distraction"
        found = reach(runner.kept, gap, given.order.melee, distracted, house)
    audience = audience_of(given.secret, move.character, move.npc)
    return Attack(move.character, target, given.order.melee, gap, found, audience, thrown=given.order.thrown)


def labelled_melee(pair: Pair) -> bool | None:
    """«Драка» is for a blow and «Стрельба» for a shot; None if the label doesn't say."""
    said = chase_words("attack_labels").kinds_in([word for die in pair.dice for word in words(die.label[:200])])
    return "melee" in said if len(said) == 1 else None


def _rolls_for(attacks: list[Attack], pairs: list[Pair]) -> list[Pair | None]:
    """Each attack's roll: the one that names its target, else one of its kind, else the next that fits."""
    given: list[Pair | None] = [None] * len(attacks)
    for least in (2, 1, 0):
        for place, attack in enumerate(attacks):
            fitting = (pair for pair in pairs if pair not in given and _fit(pair, attack) >= least)
            given[place] = given[place] or next(fitting, None)
    return given


def _fit(pair: Pair, attack: Attack) -> int:
    melee = labelled_melee(pair)
    if melee not in (None, attack.melee):
        return -1
    is_named = attack.target and any(named(die.label, [attack.target]) for die in pair.dice)
    return 2 if is_named else int(melee is not None)


def _with_modifiers(attacks: list[Attack], move: Move, runner: Runner, house: House) -> Iterator[Attack]:
    """A secret attack adds nothing to what is shown of an open one, or the penalty would give it away."""
    for attack, pair in zip(attacks, _rolls_for(attacks, move.rolled("attack")), strict=True):
        if not attack.allowed:
            yield attack
            continue
        made = [other for other in attacks if other.allowed and other.audience in (None, attack.audience)]
        causes = {
            "joker": JOKER_BONUS if runner.kept and runner.kept.is_joker else 0,
            "actions": EXTRA_ACTION * (len(made) - 1),
            "driver": -house.driver_penalty if move is runner.move else 0,
            "platform": 0 if attack.melee else -house.platform_penalty,
        }
        modifiers = tuple((cause, value) for cause, value in causes.items() if value)
        yield attack._replace(modifiers=modifiers, roll=move.test([pair]) if pair else None)
