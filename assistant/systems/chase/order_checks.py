"""Checks the orders of one runner's round. An order that the dice didn't allow is no fault."""

from collections.abc import Iterator

from assistant.findings import error, note, warning
from assistant.parsing.cards import NamedCard
from assistant.parsing.chase_orders import BESIDE_AN_ORDER
from assistant.systems.chase.attacks import target_of
from assistant.systems.chase.dice_checks import Found
from assistant.systems.chase.model import Round
from assistant.systems.chase.moves import Move
from assistant.systems.chase.tokens import opponents
from assistant.systems.seats import Seat
from assistant.systems.strangers import strangers
from assistant.text import Span


def doubts(move: Move, played: Round) -> Found:
    for die in move.idle_attack_dice[:1]:
        yield die.seat, warning("order-unclear", die.roll.span, variant="rolled", secret=die.hidden)
    for seat, kind, spans in open_doubts(move, played):
        yield seat, warning("order-unclear", *spans, variant=kind)


def open_doubts(move: Move, played: Round) -> Iterator[tuple[Seat, str, tuple[Span, ...]]]:
    """A doubt is dropped once a later post, or the GM, has spoken on the matter."""
    for place, (seat, orders) in enumerate(move.said):
        later = {kind for _, one in move.said[place + 1 :] for kind in one.given}
        later |= {"repeat"} if later else set()
        later |= {"surge"} if move.character in played.rulings.surges else set()
        later |= BESIDE_AN_ORDER if "attack" in later or (later and move.said[-1][0] is None) else set()
        later |= {"modifier"} if move.character in played.rulings.modifiers or move.claimed_modifier else set()
        for kind in dict.fromkeys(kind for kind, _ in orders.doubts if kind not in later):
            if seat:
                yield seat, kind, tuple(dict.fromkeys(span for own, span in orders.doubts if own == kind))


def unlisted_targets(move: Move, played: Round) -> list[str]:
    unknown = (one for one in move.attacks if one.order.aim in ("name", "thing") and not one.order.targets)
    attacks = [one.seat.read.excerpt(one.order.span) for one in unknown if one.seat]
    return list(strangers(attacks, {*played.moves, *played.gone}, played.turn.seats))


def targets(move: Move, played: Round) -> Found:
    """Only a campaign file lists everyone, and only under a heading is a word sure to be a name."""
    everyone = played.moves
    others = tuple(name for name, one in everyone.items() if name and name != move.character and not one.npc)
    listed = any(one.listed for one in everyone.values())
    for given in move.attacks if len(everyone) > 1 else ():
        order, seat = given.order, given.seat
        target = target_of(order, move.character, played)
        if not seat or target in everyone or target in played.gone or (not move.character and order.aim == "foe"):
            continue
        if order.aim == "name" and not order.targets:
            # The GM may have named the quarry, and not yet written it into the file.
            absent = listed and not unlisted_targets(move, played)
            sure = absent and order.headed
            yield seat, (error if sure else warning)("target-unknown", order.span, variant="" if absent else "maybe")
        elif target:
            yield seat, warning("target-unknown", order.span)
        else:
            fitting = tuple(name for name in order.targets if name in others)
            variant = "several" if len(fitting) > 1 else ""
            yield seat, warning("target-unclear", order.span, variant=variant, names=fitting)


def card_drawn(move: Move, played: Round) -> Found:
    """A card named before the deck was dealt is only a wish."""
    runner, given = played.runners.get(move.character), move.card
    if not runner or not given or not given.seat or given.order.conditional or runner.hand is None:
        return
    wish = given.order.wish
    if isinstance(wish, NamedCard) and not any(map(wish.fits, runner.hand)):
        blind = bool(given.seat.read.rolls) and not runner.by_hand
        yield given.seat, (warning if blind else error)("card-not-drawn", given.order.span)


def surge_earned(move: Move, played: Round) -> Found:
    """Only a count of tokens can be wrong: a plain order to surge waits on the dice."""
    runner, claim = played.runners.get(move.character), move.tokens
    if not runner or not runner.test or not played.rolls_in or not opponents(runner.name, played.sides):
        return
    earned = runner.surge.size if runner.surge else max(runner.step or 0, 0)
    if claim and claim.seat and claim.order.value > earned:
        variant = "fewer" if earned else ""
        yield claim.seat, warning("surge-not-earned", claim.order.span, variant=variant, earned=earned)


def surge_chosen(move: Move, played: Round) -> Found:
    runner, seat = played.runners.get(move.character), move.seats[-1]
    if runner and runner.surge and runner.surge.kind is None and not played.past:
        yield seat, warning("surge-unchosen", size=runner.surge.size)
    elif runner and seat.read.is_draft and played.surges_chosen and not (move.surge or move.sheet.surge):
        yield seat, note("surge-unchosen", variant="draft")
    if runner and move.surge and move.surge.seat and move.surge.order.kind == "away" and move.sheet.role == "pursuer":
        yield move.surge.seat, warning("pursuer-pulls-away", move.surge.order.span)


def modifier_claimed(move: Move, played: Round) -> Found:
    runner, claimed = played.runners.get(move.character), move.claimed_modifier
    if not runner or not runner.test or not claimed or runner.test.source != "post":
        return
    dice = [die for pair in move.rolled("maneuver")[:1] for die in pair.dice if die.bonus]
    seat = dice[0].seat if dice else move.modifier.seat if move.modifier else None
    spans = [die.roll.span for die in dice[:1]] or ([move.modifier.order.span] if move.modifier else [])
    causes = dict(runner.test.modifiers)
    if (
        seat
        and "claimed" not in causes
        and claimed not in (runner.test.modifier, runner.test.modifier - causes.get("aid", 0))
    ):
        yield seat, warning("modifier-differs", *spans, claimed=claimed, due=runner.test.modifier)


def edits(move: Move, played: Round) -> Found:
    for seat in move.seats:
        if edited := seat.read.post.edited:
            yield seat, warning("post-edited", time=edited)
