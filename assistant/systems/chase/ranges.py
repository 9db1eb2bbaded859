"""What a card and a gap allow: the card kept, range, and the complications of clubs (house rules 1, 3 and 4)."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.campaign.chase import House
from assistant.parsing.cards import JACK, KING, Card, NamedCard

JOKER_BONUS = 2
EXTRA_ACTION = -2
# The modifier of the roll that each complication asks for. A distraction asks for none.
COMPLICATION_ROLLS = {"disaster": -4, "major": -2, "minor": 0}

_LONG, _MEDIUM, _SHORT = -4, -2, 0
_BY_GAP = (_SHORT, _MEDIUM, _LONG)


class Reach(NamedTuple):
    """`penalty` is None where there is no attack. `cause` says why not, or what set the penalty."""

    penalty: int | None
    cause: str


def kept_card(hand: Sequence[Card], wish: NamedCard | str | None) -> Card | None:
    """Unless the player says otherwise, the highest that isn't a club, or the highest if all are."""
    if wish in ("highest", "lowest"):
        return (max if wish == "highest" else min)(hand, default=None)
    if wish == "lowest-safe":
        return min(hand, key=lambda card: (card.is_club, card), default=None)
    wanted = [card for card in hand if isinstance(wish, NamedCard) and wish.fits(card)]
    return max(wanted or hand, key=lambda card: (not card.is_club, card), default=None)


def complication_of(club: Card) -> str:
    if club.rank >= JACK:
        return "minor" if club.rank < KING else "distraction"
    return "disaster" if club.rank == 2 else "major"


def card_penalty(card: Card) -> int | None:
    return None if card.rank == 2 else _LONG if card.rank < JACK else _MEDIUM if card.rank < KING else _SHORT


def reach(card: Card | None, gap: int, melee: bool, distracted: bool, house: House) -> Reach:
    """The worse of the card's penalty and the gap's, never their sum."""
    if card is None:
        return Reach(None, "no-card")
    if distracted:
        return Reach(None, "distraction")
    if melee and gap:
        return Reach(None, "melee-gap")
    if gap >= len(_BY_GAP):
        return Reach(None, "too-far")
    by_card = _LONG if card.rank == 2 and melee and house.melee_on_two else card_penalty(card)
    if by_card is None:
        return Reach(None, "two")
    if by_card == _BY_GAP[gap]:
        return Reach(by_card, "both" if gap else "point-blank")
    return Reach(by_card, "card") if by_card < _BY_GAP[gap] else Reach(_BY_GAP[gap], "gap")
