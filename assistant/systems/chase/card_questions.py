"""What only the GM can settle about a round's cards."""

from collections.abc import Iterator

from assistant.campaign.chase import ChaseRules
from assistant.campaign.writing import Answer
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.order_questions import round_ruling
from assistant.systems.chase.ranges import complication_of
from assistant.systems.report import Question

_SAMPLE_CARDS = ("Q♥", "7♠", "4♦", "9♥", "J♦", "3♠")


def about_cards(played: Round, rules: ChaseRules) -> Iterator[Question]:
    for name, runner in played.runners.items():
        given, facts = played.rulings.cards.get(name, ()), {"character": name, "earned": runner.earned}
        answer = round_ruling(played.number, "cards", name, list(_SAMPLE_CARDS[: runner.earned]))
        if name in played.undealt and played.rolls_in:
            yield Question("cards-missing" if rules.by_hand else "seed-missing", facts, answer)
        elif given and runner.test and len(given) != runner.earned:
            short = len(given) < runner.earned
            yield Question("cards-few" if short else "cards-many", facts, answer if short else None, blocks=False)
    yield from _about_absent_cards(played)
    yield from () if rules.house.any_club else _about_usual_cards(played)
    if played.repeated:
        yield Question("cards-repeated", {"cards": tuple(map(str, played.repeated))}, blocks=False)


def _about_usual_cards(played: Round) -> Iterator[Question]:
    """The card that is kept by default may cost the declared attack, and the player may prefer another."""
    stopped = {one.character for one in played.attacks if one.reach.cause in ("two", "distraction")}
    for runner in (one for one in played.runners.values() if stopped & {one.name, *one.riders}):
        clubs = [card for card in runner.hand or () if card.is_club and card.rank > 2]
        clubs = [card for card in clubs if complication_of(card) != "distraction"]
        if clubs and (not runner.move.card or _has_stale_choice(runner)):
            ruled = [line for line in played.rulings.orders.get(runner.name, "").splitlines() if line[:6] != "Карта:"]
            orders = {runner.name: "\n".join([*ruled, f"Карта: {max(clubs)}"])}
            facts = {"character": runner.name, "kept": str(runner.kept), "card": str(max(clubs))}
            answer = Answer(("turns", str(played.number), "orders"), orders)
            yield Question("card-stops-attack", facts, answer, blocks=False, warns=True)


def _has_stale_choice(runner: Runner) -> bool:
    """The GM chose a card of the hand, and a later ruling dealt another."""
    return runner.lacks_named_card and runner.move.card is not None and runner.move.card.seat is None


def _about_absent_cards(played: Round) -> Iterator[Question]:
    for runner in filter(_has_stale_choice, played.runners.values()):
        facts = {"character": runner.name, "cards": tuple(map(str, runner.hand or ())), "kept": str(runner.kept)}
        yield Question("card-absent", facts, blocks=False, warns=True)
