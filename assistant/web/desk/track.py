"""A chase's round as a track with tokens, and the cards in acting order. Places are in per cent of the track."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from assistant.parsing.cards import Card
from assistant.render.chase_view import Line, card_name, whole_view
from assistant.systems.chase.resolving import ChaseResolution, Standing
from assistant.web.desk.forms import Form
from assistant.web.desk.sitting import Sitting

_MOST_TICKS = 10
_RED_SUITS = "♦♥"


class Lane(NamedTuple):
    runner: Standing
    place: float
    # Where the token stood as the round began.
    before: float
    # For the leader: the count at which they would get away.
    escape: float | None


class Face(NamedTuple):
    rank: str
    suit: str
    name: str
    red: bool
    kept: bool


class Hand(NamedTuple):
    name: str
    npc: bool
    cards: list[Face]
    lines: list[str]
    form: Form | None


class Track(NamedTuple):
    ticks: list[tuple[float, str]]
    lanes: list[Lane]
    hands: list[Hand]
    events: tuple[str, ...]
    # The line that reveals the seed, once the chase is over.
    reveal: str | None
    forms: list[Form]


def draw(sitting: Sitting, resolution: ChaseResolution, rulings: list[Form]) -> Track:
    runners = resolution.runners
    escapes = {runner.name: _escape(runner, resolution) for runner in runners}
    counts = [count for runner in runners for count in (runner.before, runner.tokens)] or [0]
    lowest = min(counts)
    length = max(*counts, *filter(None, escapes.values()), lowest + resolution.escape_lead) - lowest

    def place(count: int) -> float:
        return round(100 * (count - lowest) / length, 3)

    lanes = [
        Lane(runner, place(runner.tokens), place(runner.before), (goal := escapes[runner.name]) and place(goal))
        for runner in sorted(runners, key=lambda runner: (runner.gone, -runner.tokens, runner.name))
    ]
    view, seed = whole_view(resolution, sitting.say), resolution.campaign.seed
    told = [*view.rolls, *view.actions]
    forms = {form.role: form for form in rulings if form.role == form.title}
    hands = [hand for runner in runners if not runner.gone for hand in _hands(sitting, runner, told, forms)]
    marks = range(lowest, lowest + length + 1, math.ceil(length / _MOST_TICKS))
    is_over = resolution.ending and not resolution.in_danger
    reveal = sitting.say("desk.track.seed", seed=seed) if is_over and seed else None
    return Track([(place(mark), str(mark)) for mark in marks], lanes, hands, view.events, reveal, [])


def _hands(sitting: Sitting, runner: Standing, told: list[Line], forms: dict[str, Form]) -> Iterator[Hand]:
    """Passengers act on their driver's card."""
    cards = [_face(sitting, card, card == runner.kept) for card in runner.hand or ()]
    for name in (runner.name, *runner.passengers):
        lines = [line.text for line in told if line.name == name and line.text]
        if name == runner.name:
            yield Hand(name, runner.npc, cards, lines, forms.get(name))
        else:
            aboard = sitting.say("desk.track.aboard", driver=runner.name)
            yield Hand(name, False, [face for face in cards if face.kept], [aboard, *lines], forms.get(name))


def _escape(runner: Standing, resolution: ChaseResolution) -> int | None:
    if runner.lead is None or runner.lead < 0 or runner.role == "pursuer" or runner.fate == "out":
        return None
    return runner.tokens - runner.lead + resolution.escape_lead


def _face(sitting: Sitting, card: Card, kept: bool) -> Face:
    name = card_name(card, sitting.say)
    rank, suit = ("★", "") if card.is_joker else (name[:-1], name[-1])
    return Face(rank, suit, name, card.is_joker or suit in _RED_SUITS, kept)
