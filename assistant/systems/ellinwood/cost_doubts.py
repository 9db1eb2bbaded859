"""Tells the GM where the price that an item was counted at may not be the one meant (C7)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from assistant.parsing.deeds import is_attack, repetition, two_verbs
from assistant.parsing.stems import content_words
from assistant.parsing.unused import tells_of_deed
from assistant.parsing.wordforms import INSTRUMENTAL, names_deed
from assistant.patterns import rare
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.restating import carries_on, says_it_finishes
from assistant.systems.ellinwood.rewording import mended, miswritten
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Tester, action_ruling
from assistant.systems.ellinwood.usual_actions import attack_in, usual_name
from assistant.systems.findings import correction_of
from assistant.text import words

_STRUCK_WITH = rare(rf"(?<= )[а-яё]{{2,}}{INSTRUMENTAL}\b")
_PRICE_OF_EACH = rare(r"\b([2-6]) [^\W\d]+ по$| [xх×] ?([2-6])$|\(за \w+, (?:всего )?([2-6]) \w+\)$")
_MARKED_PRICE = rare(
    r"(?i)[(\[<].*(?<!\d)\d(?!\d)|[-–—:=→~≈,…|>] *\d[.,\d]*\W*$|оч|(?<!\d\d)\d *(?:[-–—:)]|о\.?[дп]?\b|a?p|ап)"
)
_DEAREST = 12


def tell_overruled_costs(tester: Tester, move: Move) -> None:
    """A player hears of it in the report, so it needs no answer; a plan that the GM wrote is in no report."""
    for step in move.every_step:
        if not step.is_repriced or step.restates or step.is_ruled_on("cost", "action"):
            continue
        facts = {"character": move.character, "item": step.text, "claimed": step.claimed, "cost": step.cost}
        if move.npc or not step.seat or _is_dearer_kind(step):
            tester.warn("cost-overruled", tester.item_ruling(step, move, "cost", cost=step.claimed), **facts)
        elif step.action and _may_hold_more(step, move):
            answer = tester.plan_ruling(move.character, mended(move, move.steps))
            tester.warn("cost-doubled", answer, **facts, action=step.action.name)
        else:
            tester.ask("cost-overruled", tester.item_ruling(step, move, "", cost=step.claimed), blocks=False, **facts)


def tell_costs_of_each(tester: Tester, move: Move) -> None:
    """«2 патрона по 1», «заряжаю (1) х2»: the price may be that of one out of several."""
    for step in move.every_step:
        each = _PRICE_OF_EACH.search(step.text) if step.claimed and not is_attack(step.text) else None
        if each and step.claimed and not step.is_ruled_on("cost"):
            whole = step.claimed * int("".join(each.groups("")))
            answer = tester.item_ruling(step, move, "cost", cost=whole)
            tester.warn("cost-of-each", answer, character=move.character, item=step.text, cost=step.cost, whole=whole)


def tell_odd_prices(tester: Tester, move: Move) -> None:
    """A player writes every price in one way, so a bare number among marked ones may count something else."""
    for seat, _, posted in move.posts:
        priced = {step: seat.read.excerpt(step.span) for step in posted if step.span and step.claimed is not None}
        bare = [step for step, text in priced.items() if any(map(str.isdigit, text)) and not _MARKED_PRICE.search(text)]
        for step in (one for one in priced if one in move.every_step and not one.is_ruled_on("cost")):
            is_odd = step in bare and len(priced) >= 2 * len(bare) and not _is_deed(step.text)
            if step.cost is step.claimed and step.cost and (is_odd or step.cost > _DEAREST):
                answer = correction_of(seat, items=[{"number": step.number, "list": step.track, "drop": True}])
                facts = {"character": move.character, "item": priced[step], "cost": step.cost}
                tester.warn("price-odd", answer, **facts)


def _is_deed(text: str) -> bool:
    counts = text.endswith(("будет", "станет", "было", "есть", "осталось", "останется"))
    return not counts and (names_deed(words(text)) or tells_of_deed(text))


def _is_dearer_kind(step: Step) -> bool:
    """«достать из Библии дерринджер (1,5)»: a player who asks a higher price may mean a harder deed."""
    is_dearer = step.claimed is not None and step.cost is not None and step.claimed > step.cost
    return is_dearer and not step.tested and len(content_words(step.text)) > 2 and not two_verbs(step.text)


def _may_hold_more(step: Step, move: Move) -> bool:
    """«стреляю в Тодда и в Сэма (2)»: whatever its words, it has the price of two attacks."""
    is_doubled = bool(step.tested and step.claimed and step.cost and step.claimed >= 2 * step.cost)
    return is_doubled and step in move.steps and all(one is not step for _, one, _ in miswritten(move))


def tell_price_doubts(fight: Sequence[PlayedTurn]) -> None:
    """Of the last turn of `fight`: the deeds that the campaign has no price for."""
    _prices_to_keep(fight)
    _undercut_costs(fight)


def _undercut_costs(fight: Sequence[PlayedTurn]) -> None:
    """C7: where the campaign has no price, each player names one, and may name a lower one than before."""
    *earlier, played = fight
    claims: dict[str, Counter[Fraction]] = defaultdict(Counter)
    own_prices = set()
    for deed, entry in chain.from_iterable(map(_self_priced, earlier)):
        own_prices.add((deed, entry.step.character, entry.end - entry.start))
        claims[deed][entry.end - entry.start] += 1
    for deed, entry in _self_priced(played):
        step, cost = entry.step, entry.end - entry.start
        usual = next((one for one, _ in claims[deed].most_common(1)), cost)
        if cost < usual and not carries_on(step) and (deed, step.character, cost) not in own_prices:
            answer = played.tester.item_ruling(step, entry.move, "cost", cost=usual)
            facts = {"character": step.character, "item": step.text, "claimed": cost, "cost": usual}
            played.tester.warn("cost-undercut", answer, **facts)


def _self_priced(played: PlayedTurn) -> Iterator[tuple[str, Entry]]:
    """The usual deeds begun in a turn at the player's own price, each under the name by which it is compared."""
    for entry in played.entries():
        step = entry.step
        if entry.start >= ZERO and _is_self_priced(step) and (name := usual_name(step.text, False)):
            if attack_in(name) == "shoot":
                yield name, entry
            elif attack_in(name) == "strike":
                yield " ".join([name, *_STRUCK_WITH.findall(step.text)]), entry
            else:
                # What is drawn, loaded or thrown differs from one character to another.
                yield f"{step.character}: {step.text}", entry


def _prices_to_keep(fight: Sequence[PlayedTurn]) -> None:
    """A price given to a usual deed may as well be its standard one, unless that would reprice a turn already told."""
    *earlier, played = fight
    told = [entry.step for turn in earlier for entry in turn.entries() if entry.step.claimed is not None]
    offered = set()
    for step in (entry.step for entry in played.entries() if entry.start >= ZERO):
        usual = usual_name(step.text, step.text.isascii())
        usual = step.action.name if usual and step.action else usual
        is_priced = step.claimed is None and any(ruling.cost for ruling in step.rulings) and not says_it_finishes(step)
        if usual and is_priced and usual not in offered and not (step.action and step.action.cost is not None):
            offered.add(usual)
            if any(
                one.cost != step.cost and usual_name(one.text, False) == usual_name(step.text, False) for one in told
            ):
                continue
            answer = action_ruling(step, usual, "", cost=step.cost)
            played.tester.ask("price-to-keep", answer, blocks=False, action=usual, cost=step.cost)


def _is_self_priced(step: Step) -> bool:
    is_one_deed = repetition(step.text)[0] == 1 and not two_verbs(step.text)
    priced = (step.action and step.action.cost is not None) or step.is_ruled_on("cost")
    return bool(step.seat) and is_one_deed and not priced
