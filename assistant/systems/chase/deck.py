"""The deck, and all else that a chase draws from the seed.

Players see the cards and the fingerprint, and could try guesses at the seed against either. So both come from a key
that is slow to make, and each from its own keyed hash of it.
"""

import hashlib
import hmac
from collections.abc import Iterable, Mapping
from functools import lru_cache

from assistant.parsing.cards import DECK, Card
from assistant.systems.seed import draw
from assistant.text import words

_SALT = b"gm-assistant chase 1"
_FINGERPRINT_DIGITS = 32
_LOTS = 2**128


@lru_cache(maxsize=16)
def _key(seed: str) -> str:
    secret = seed.strip().encode(errors="replace")
    return hashlib.scrypt(secret, salt=_SALT, n=2**15, r=8, p=1, maxmem=2**26, dklen=32).hex()


def fingerprint(seed: str) -> str:
    digits = hmac.digest(_key(seed).encode(), b"fingerprint", "sha256").hex()[:_FINGERPRINT_DIGITS]
    return " ".join(digits[start : start + 8] for start in range(0, len(digits), 8))


def roll_acing(seed: str, sides: int, *occasion: object) -> int:
    total = 0
    while (face := draw(_key(seed), sides, "die", *occasion, total)) == sides:
        total += face
    return total + face


def dealing_order(names: Iterable[str]) -> list[str]:
    """By the alphabet, so that neither the order of the posts nor the GM decides who gets which card."""
    return sorted(names, key=lambda name: (words(name), name))


class Deck:
    """Lasts from round to round. Without a seed it only keeps count of the cards dealt by hand."""

    def __init__(self, seed: str | None) -> None:
        self._seed = seed
        self._shuffles = 0
        self._order: list[Card] | None = None
        self.discards: set[Card] = set()
        self.in_hands: set[Card] = set()

    @property
    def left(self) -> list[Card]:
        """The cards yet to be drawn, from the top."""
        if self._order is None:
            key = _key(self._seed or "")
            self._order = sorted(DECK, key=lambda card: draw(key, _LOTS, "deck", self._shuffles, *card))
        return [card for card in self._order if card not in self.discards and card not in self.in_hands]

    def _shuffle(self) -> None:
        self._shuffles += 1
        self._order = None
        self.discards = set()

    def deal(self, counts: Mapping[str, int], by_hand: Mapping[str, tuple[Card, ...]]) -> dict[str, tuple[Card, ...]]:
        """One round's hands. The cards dealt by hand leave the deck first."""
        hands = dict(by_hand)
        for hand in by_hand.values():
            self.in_hands.update(hand)
            self.discards.difference_update(hand)
        for name in dealing_order(counts.keys() - by_hand.keys()) if self._seed else ():
            hands[name] = tuple(self._draw() for _ in range(min(counts[name], len(DECK) - len(self.in_hands))))
        return hands

    def _draw(self) -> Card:
        if not self.left:
            self._shuffle()
        card = self.left[0]
        self.in_hands.add(card)
        return card

    def end_round(self) -> bool:
        """Discards the hands, and says whether a joker among them, kept or not, had the deck shuffled."""
        joker = any(card.is_joker for card in self.in_hands)
        self.discards |= self.in_hands
        self.in_hands = set()
        if joker:
            self._shuffle()
        return joker
