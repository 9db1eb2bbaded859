"""Reads back what a GM has published: the seed's fingerprint, the hands, the tokens, and at last the seed."""

import re
from typing import NamedTuple

from assistant.parsing.cards import Card, named_cards

_FINGERPRINT = re.compile(r"(?:Отпечаток колоды|Deck fingerprint):? *((?:[0-9a-f]{8} ?){3}[0-9a-f]{8})", re.IGNORECASE)
_SEED = re.compile(r"^[ \t]*+(?:Ключ колоды|Deck seed|Seed|Сид) *[:=] *(\S.*)$", re.IGNORECASE | re.MULTILINE)
_DEAL = re.compile(r"^[ \t]*+(?:Сдано в раунде|Dealt in round) (\d{1,4}): (.+)$", re.MULTILINE)
_CARD = r"(?:(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f?|джокер|joker)"
_HAND = re.compile(rf"(.{{1,200}}?) — ({_CARD}(?>,? {_CARD})*+)( \((?:вручную|by hand)\))?(?:; |\. *$)")
_FINAL_RESULTS = re.compile(r"^[ \t]*+(?:Итоги раунда|Results of round) (\d{1,4})[ \t]*+$", re.MULTILINE)
_TRACK = re.compile(r"^[ \t]*+[○●]++ ([^:(\n]{1,200}?)(?: \([^()\n]*+\))?: (\d{1,4}) (?:жетон|token)", re.MULTILINE)


class Hand(NamedTuple):
    name: str
    cards: tuple[Card, ...]
    by_hand: bool


class Deal(NamedTuple):
    """`hands` is None for a line that couldn't be read."""

    round: int
    hands: tuple[Hand, ...] | None


def fingerprints(plain: str) -> list[str]:
    return [found[1].lower().replace(" ", "") for found in _FINGERPRINT.finditer(plain)]


def revealed_seeds(plain: str) -> list[str]:
    return [found[1].strip() for found in _SEED.finditer(plain)]


def deals(plain: str) -> list[Deal]:
    return [Deal(int(found[1]), _hands(found[2])) for found in _DEAL.finditer(plain)]


def standings(plain: str) -> dict[int, dict[str, int]]:
    """The tokens that each round's final results gave to each runner."""
    _, *parts = _FINAL_RESULTS.split(plain)
    return {
        int(number): {name: int(count) for name, count in _TRACK.findall(text)}
        for number, text in zip(parts[::2], parts[1::2], strict=True)
    }


def _hands(line: str) -> tuple[Hand, ...] | None:
    hands, done = [], 0
    if line.strip() in ("ничего.", "nothing."):
        return ()
    while done < len(line):
        if not (found := _HAND.match(line, done)):
            return None
        cards = (named.card for text in found[2].replace(",", "").split() for named in named_cards(text))
        hands.append(Hand(found[1], tuple(filter(None, cards)), bool(found[3])))
        done = found.end()
    return tuple(hands)
