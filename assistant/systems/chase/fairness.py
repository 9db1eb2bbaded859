"""Proves a deal fair: the fingerprint binds the GM to a seed, and the seed gives every card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.errors import InputError
from assistant.parsing.cards import Card
from assistant.parsing.deals import Deal, Hand, deals, fingerprints, revealed_seeds, standings
from assistant.systems.chase.deck import Deck, fingerprint
from assistant.systems.chase.model import Round
from assistant.systems.chase.rounds import rules_of
from assistant.systems.report import Question
from assistant.systems.seats import Seat, seat_posts
from assistant.thread import Thread

# Shorter than this, a seed may be found by trying guesses against the cards.
_SAFE_LENGTH = 16
_MOST_SEEDS = 5


class CheckedHand(NamedTuple):
    """`due` is what the seed gives; None for a hand that the GM dealt."""

    round: int
    name: str
    shown: tuple[Card, ...]
    due: tuple[Card, ...] | None

    @property
    def is_wrong(self) -> bool:
        return self.due is not None and list(map(str, self.due)) != list(map(str, self.shown))


class Verdict(NamedTuple):
    """`promise` is `kept`, `broken` (another fingerprint), `edited`, `late` (after the first rolls) or `none`."""

    promise: str
    hands: tuple[CheckedHand, ...]
    # The first round whose deal isn't in the thread; nothing after it can be checked.
    missing: int | None

    @property
    def is_fair(self) -> bool:
        return self.promise != "broken" and not any(hand.is_wrong for hand in self.hands)


def _compact(seed: str) -> str:
    return fingerprint(seed).replace(" ", "")


def seed_state(seats: list[Seat], rounds: Sequence[Round], campaign: Campaign) -> tuple[str | None, list[Question]]:
    """The fingerprint, if this round's post should carry it, and what is amiss with the seed or the deal."""
    played, seed = rounds[-1], campaign.seed
    start = min((seat.index for one in rounds for seat in one.turn.seats), default=0)
    end = max((seat.index for seat in played.turn.seats), default=len(seats))
    told = [(seat.index, seat.read.markup.plain) for seat in seats[: end + 1] if seat.role == "gm"]
    asked = list(_changed_deals([text for index, text in told if index > start], rounds))
    if not seed or not any(runner.hand and not runner.by_hand for runner in played.runners.values()):
        return None, asked
    # The posts up to the last deal of an earlier chase are about that one.
    since = max((index for index, text in told if index < start and deals(text)), default=-1)
    shown = [(index, one) for index, text in told for one in fingerprints(text)]
    current, own = [one for index, one in shown if index > since], _compact(seed)
    revealed = any(seed.strip() in revealed_seeds(text) for _, text in told)
    if revealed or any(index <= since and one == own for index, one in shown):
        asked.append(Question("seed-known", {}))
    if current and current[-1] != own:
        asked = [Question("seed-changed", {})]
    if len(seed) < _SAFE_LENGTH and played is rounds[0]:
        asked.append(Question("seed-weak", {}, blocks=False))
    return fingerprint(seed) if rules_of(campaign).house.fingerprint and own not in current else None, asked


def _changed_deals(published: list[str], rounds: Sequence[Round]) -> Iterator[Question]:
    """A late reroll or a new ruling changes how many cards were drawn, and with that every card after them."""
    shown = {deal.round: deal.hands for text in published for deal in deals(text)}
    tracks = {number: track for text in published for number, track in standings(text).items() if track}
    for played in rounds:
        if (hands := shown.get(played.number)) is not None:
            then = sorted(list(map(str, hand.cards)) for hand in hands)
            if then != sorted(list(map(str, runner.hand)) for runner in played.runners.values() if runner.hand):
                yield from list(_latecomers(played, tracks, rounds[-1].number)) or [
                    Question("deal-changed", {"round": played.number})
                ]
                return


def _latecomers(played: Round, tracks: dict[int, dict[str, int]], now: int) -> Iterator[Question]:
    """An NPC that is added with no word of when it joins runs in the rounds already posted too."""
    for name, runner in played.runners.items() if played.number in tracks and played.number < now else ():
        if runner.move.npc and name not in tracks[played.number]:
            joined = min((number for number, track in tracks.items() if name in track), default=now)
            facts = {"character": name, "round": played.number, "joined": joined}
            yield Question("joined-later", facts, Answer(("characters", name), {"joined": joined}))


def verify(thread: Thread, seed: str | None, campaign: Campaign) -> Verdict:
    """Replays the deck against the GM's posts. Of several chases it takes the one that the seed belongs to."""
    seats, _ = seat_posts(thread, campaign)
    masters = [seat for seat in seats if seat.role == "gm" or len(seats) == 1]
    seeds = [seed] if seed else [one for seat in masters for one in revealed_seeds(seat.read.markup.plain)]
    if not seeds:
        raise InputError("deal.no-seed")
    promises = [(seat, one) for seat in masters for one in fingerprints(seat.read.markup.plain)]
    # The last one revealed, with or without the quotation marks and the full stop around it.
    spellings = [one for text in seeds[::-1][:_MOST_SEEDS] for one in dict.fromkeys((text.strip('"«». '), text))]
    seed = next((one for one in spellings if any(_compact(one) == shown for _, shown in promises)), spellings[0])
    promised = next((seat for seat, shown in promises if shown == _compact(seed)), None)
    chases = _chases(masters)
    if not chases:
        raise InputError("deal.no-deals")
    chase = next((one for one in chases if promised and one[-1][0].index >= promised.index), chases[-1])
    by_round = {deal.round: deal.hands for _, deal in chase}
    missing = next(number for number in range(1, len(by_round) + 2) if by_round.get(number) is None)
    hands = _replayed(seed, [by_round[number] or () for number in range(1, missing)])
    promise = _promise(promised, chase[0][0]) if promised else "broken" if promises else "none"
    return Verdict(promise, tuple(hands), missing if missing <= max(by_round) else None)


def _chases(masters: list[Seat]) -> list[list[tuple[Seat, Deal]]]:
    chases: list[list[tuple[Seat, Deal]]] = []
    over = True
    for seat in masters:
        for deal in deals(seat.read.markup.plain):
            if (deal.round == 1 and chases and chases[-1][-1][1].round > 1) or over:
                chases.append([])
            chases[-1].append((seat, deal))
            over = False
        over = over or seat.read.announcement.over
    return chases


def _promise(promised: Seat, first_deal: Seat) -> str:
    return "edited" if promised.read.post.edited else "late" if promised.index >= first_deal.index else "kept"


def _replayed(seed: str, rounds: list[tuple[Hand, ...]]) -> Iterator[CheckedHand]:
    deck = Deck(seed)
    for number, hands in enumerate(rounds, 1):
        jokers = iter((0, 1))
        by_hand = {
            hand.name: tuple(card._replace(suit=next(jokers, 1)) if card.is_joker else card for card in hand.cards)
            for hand in hands
            if hand.by_hand
        }
        due = deck.deal({hand.name: len(hand.cards) for hand in hands}, by_hand)
        yield from (CheckedHand(number, one.name, one.cards, None if one.by_hand else due[one.name]) for one in hands)
        deck.end_round()
