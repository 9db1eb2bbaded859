"""Playing cards, and how people write them: «Q♥», «ДЧ», «дама червей», "queen of hearts"."""

from functools import cache
from typing import NamedTuple

from assistant.lexicon import Lexicon, table
from assistant.patterns import rare
from assistant.text import fold

# From the lowest to the highest.
SUITS = "♣♦♥♠"
JACK, QUEEN, KING, ACE, JOKER = range(11, 16)

_FACES = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
_PIECE = rare(r"[^\W_]+|[♠♥♦♣♤♡♢♧🃏]")


class Card(NamedTuple):
    """Cards compare as they act. A joker has no suit: there `suit` only tells the two apart."""

    rank: int
    suit: int

    @property
    def is_joker(self) -> bool:
        return self.rank == JOKER

    @property
    def is_club(self) -> bool:
        return self.suit == 0 and not self.is_joker

    def __str__(self) -> str:
        return "Joker" if self.is_joker else f"{_FACES.get(self.rank, self.rank)}{SUITS[self.suit]}"


DECK = (*(Card(rank, suit) for rank in range(2, JOKER) for suit in range(len(SUITS))), Card(JOKER, 0), Card(JOKER, 1))


class NamedCard(NamedTuple):
    """A card as it was named, perhaps without its suit."""

    rank: int
    suit: int | None = None

    def __str__(self) -> str:
        return str(self.card) if self.card else _FACES.get(self.rank, str(self.rank))

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in (None, card.suit)

    @property
    def card(self) -> Card | None:
        if self.rank == JOKER:
            return Card(JOKER, 0)
        return None if self.suit is None else Card(self.rank, self.suit)


@cache
def chase_words(section: str) -> Lexicon:
    """One section of `grammar/chase.toml`."""
    return Lexicon(table("chase")[section])


def _rank(piece: str, section: str) -> int | None:
    if section == "rank_letters" and piece in map(str, range(2, JACK)):
        return int(piece)
    return JOKER if piece == "🃏" else next(map(int, chase_words(section).kinds(piece)), None)


def _suit(piece: str, section: str) -> int | None:
    return next(map(SUITS.index, chase_words(section).kinds(piece)), None)


def _joined(piece: str) -> NamedCard | None:
    """The rank comes first, so «ТТ» is the ace of clubs and «к8» is a die."""
    rank, suit = _rank(piece[:-1], "rank_letters"), _suit(piece[-1], "suit_letters")
    return None if rank is None or suit is None else NamedCard(rank, suit)


def named_cards(text: str, terse: bool = True) -> list[NamedCard]:
    """The cards in a text. `terse` admits forms that are cards only where one is expected: «Д», «10», «дк»."""
    pieces = [piece for piece in _PIECE.findall(text) if piece.lower() != "of"]
    suits = [_suit(fold(piece), "suits" if piece.isalnum() else "suit_letters") for piece in pieces]
    found = []
    for place, given in enumerate(pieces):
        piece = fold(given)
        rank = _rank(piece, "ranks")
        near = next((at for at in (place + 1, place - 1) if 0 <= at < len(pieces) and suits[at] is not None), None)
        if rank is None and (near is not None or (terse and (len(pieces) == 1 or given.isupper() or piece.isdigit()))):
            rank = _rank(piece, "rank_letters")
        if rank == JOKER:
            found.append(NamedCard(JOKER))
        elif rank and near is not None:
            found.append(NamedCard(rank, suits[near]))
            suits[near] = None
        elif rank:
            found.append(NamedCard(rank))
        elif (terse or not given.islower() or piece[0].isdigit()) and (joined := _joined(piece)):
            found.append(joined)
    return found
