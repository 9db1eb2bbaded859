"""Offers the GM their own words in the thread as rulings: only the campaign file counts."""

from collections.abc import Sequence
from fractions import Fraction

from assistant.campaign.fight import Modifier
from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon, table
from assistant.parsing.matching import likeness, names_item
from assistant.parsing.stems import content_words, named, same_deed
from assistant.parsing.told_rulings import Told, told_modifiers, told_out, told_prices
from assistant.patterns import rare
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.modifier_doubts import known_tests
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Tester, attribute_name
from assistant.systems.findings import posted_rulings
from assistant.systems.gm_words import gm_words
from assistant.text import fold, words

_APPLIES_TO = rare(r"\b(?:ко?|на|to|on) (?:(?:все\w*|бросо?к\w*|тест\w*|на) )*(\w+)")
_LASTS = rare(r"до конца боя|на весь бой|\bран(?:[аыу]|ен\w*)\b|\bслома|rest of the fight|\bwound")
_ONE_TURN = rare(r"(?:это[тм]|один|следующ\w+) ход|this turn")
_SITS_OUT = rare(r"ничего не дела|пропуска|не действует|не ходит")
_SAMPLE_VALUE = -10


def tell_posted_rulings(fight: Sequence[PlayedTurn]) -> None:
    """Of the last turn of `fight`."""
    played = fight[-1]
    present = sorted({*played.moves, *played.npcs, *played.tester.rules.sheets} - played.out.keys())
    _outs(played, present)
    _modifiers(played, present)
    _prices(fight)


def _outs(played: PlayedTurn, present: list[str]) -> None:
    """Said before anyone has moved, it holds from the start of the turn."""
    tester, asked = played.tester, set()
    first_move = min((seat.index for seat in played.turn.seats if seat.role == "player"), default=None)
    for seat in played.turn.seats:
        for told in told_out(gm_words([seat]), [*present, *played.out]):
            if _ONE_TURN.search(fold(told.sentence)) and _SITS_OUT.search(fold(told.sentence)):
                continue
            blank = "" if first_move is None or seat.index < first_move else "at"
            for name in (name for name in told.who if name in present and name not in asked):
                asked.add(name)
                answer = tester.ruling("out", blank, character=name, at=Fraction(0))
                tester.warn("posted-out", answer, character=name, passage=told.sentence.rstrip("."))


def _modifiers(played: PlayedTurn, present: list[str]) -> None:
    tester = played.tester
    told = list(told_modifiers(gm_words(played.turn.seats), [*present, *played.out]))
    # A penalty may be spoken of with no number.
    for question in posted_rulings(played.turn.seats, ()):
        passage = str(question.facts["passage"])
        if not any(passage in one.sentence for one in told):
            told.append(Told(passage, tuple(named(passage, present))))
    for one in told:
        given = {it.character for it in tester.modifiers if _may_answer(it, one.value, tester.turn)}
        meant = [name for name in one.who if name in present] if one.who else [] if given else present[:1]
        for name in (name for name in meant if name not in given):
            passage = one.sentence.rstrip(".!")
            tester.warn("posted-modifier", _as_ruling(one, name, tester), character=name, passage=passage)


def _may_answer(modifier: Modifier, value: int | None, turn: int) -> bool:
    """One that lasts from an earlier turn may be what the GM reminds the players of."""
    return modifier.first_turn == turn or value in (None, modifier.value, modifier.degrees)


def _as_ruling(told: Told, character: str, tester: Tester) -> Answer:
    sentence = fold(told.sentence)
    values: dict[str, object] = {"character": character, "value": told.value or _SAMPLE_VALUE}
    for word in _APPLIES_TO.findall(sentence):
        tests = [name for name in known_tests(tester) if same_deed(word, words(name)[0])]
        attributes = [name for name in map(attribute_name, table("labels")["attributes"]) if named(word, [name])]
        if tests or attributes or lexicon("deeds").kinds(word):
            values |= {"attribute": attributes[0]} if attributes and not tests else {"test": (*tests, word)[0]}
            break
    if _LASTS.search(sentence) and not _ONE_TURN.search(sentence):
        values["until"] = "end" if sentence.isascii() else "конец"
    return tester.ruling("modifiers", "value", **values)


def _prices(fight: Sequence[PlayedTurn]) -> None:
    """C7: the GM may have priced a deed in the thread, in this turn or an earlier one."""
    played, tester = fight[-1], fight[-1].tester
    prices = [price for turn in fight for price in told_prices(gm_words(turn.turn.seats))]
    steps = [one.step for one in played.entries() if one.start >= 0] + [hold.step for hold in played.holds()]
    for step in steps if prices else ():
        told = next(((cost, said) for deed, cost, said in reversed(prices) if _is_that_deed(deed, step)), None)
        if told and step.seat and told[0] != step.cost and not step.is_ruled_on("cost", "action"):
            tester.questions[:] = [
                one for one in tester.questions if one.code != "cost-missing" or one.facts["item"] != step.text
            ]
            answer = tester.item_ruling(step, played.moves[step.character], "cost", cost=told[0])
            facts = {"character": step.character, "item": step.text, "cost": told[0], "passage": told[1].rstrip(".")}
            if step.cost is None:
                tester.ask("posted-price", answer, blocks=True, **facts)
            else:
                tester.warn("posted-price-differs", answer, claimed=step.cost, **facts)


def _is_that_deed(deed: str, step: Step) -> bool:
    """Its verb is the item's, and so is its object, if both name one."""
    verb, *objects = content_words(step.text) or ("",)
    said = content_words(deed)
    place = next((at for at, word in enumerate(said) if names_item(word, verb)), None)
    things = " ".join(said[place + 1 :]) if place is not None else ""
    return place is not None and not (things and objects and not likeness(things, " ".join(objects)))
