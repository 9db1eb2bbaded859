"""Tells the GM of an item that hangs on a condition, a choice or a cue, none of which a rule can settle."""

import re
from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_waiting
from assistant.parsing.matching import likeness
from assistant.parsing.plan_signs import BARE_CONDITION
from assistant.parsing.stems import named
from assistant.parsing.unused import denies_planned
from assistant.parsing.wordforms import is_present
from assistant.patterns import rare
from assistant.systems.ellinwood.awaiting import begun_too_soon, waits_for_arrival
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO, Entry
from assistant.systems.ellinwood.retargeting import offer_second_target
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Tester
from assistant.text import words

_CONDITION = re.compile(
    r"\b(?:если|ежели|if)\b|^коли\b|\bв случае\b|\bпо возможности\b|\bпри (?:промахе|неудаче|попадании)"
    r"|\b(?:того|первого|любого),? кто (?:перв\w+|\w+[еёи]тся)"
    rf"|^{BARE_CONDITION} \w",
    re.IGNORECASE,
)
# «высунется — стреляю» is one too.
_ON_CUE = rare(
    r"(?i)\b(?:как только|когда|едва|по (?:сигналу|команде|знаку)|в (?:самом )?конце хода"
    r"|(?:(?:в|на) |^)следующ\w+ ход(?:у|ом)?|as soon as|when)\b"
    r"|\bпосле того,? как (?:\w+ )?\w+[еёи]т(?:ся)?\b"
    r"|^спустя\b|^через (?:после|от) |\b(?:после|вслед за) (?-i:[А-ЯЁ])|^\w+[еёи]т(?:ся)? [-–—] \w"
)
_TAKEN_BACK = rare(r"(?i)^~~\w|[-–—(,] *(?:отмена|отменяю|отбой|передумала?|не считать|не счита[ею]тся)\W*$")
_RETHINKS = r"(?i)(?:хотя|ой|а),? нет\b|нет, (?:лучше|стоп|передумал)|стоп,|передумала?,|точнее\b|вернее\b"
_SECOND_THOUGHT = rare(_RETHINKS)
_ANY_DENIAL = rare(rf"{_RETHINKS}|(?:(?:хотя|ой|а),? )?нет?(?:,| [-–—]) (?!то |так |тогда )")
# These wait for the start of a deed, and not for its end.
_SETS_ABOUT = rare(r"\b(?:по(?:беж|йд|полз|лез|скач|тян)|начн|стан[еу]т|брос[ия]тся|кин[еу]тся|д[её]рн)")
_CLAUSE_OF_CONDITION = rare(r"(?i)\b(?:если|ежели|когда|как только) ([^,–—]+?)(?:,| [-–—] | то |$)")
_PRONOUNS = ("он", "она", "тот", "та")
_CHOICE = rare(
    r"(?i)^(?:либо|или)\b|\b(?:либо|или|or) (?:\w+(?:[юу]|сь|ть|ся)\b|(?:во?|по) \w)"
    r"|\bсмотря (?:где|как|кто|что|по|куда)\b"
)
_HIT_OR_MISS = rare(r"(?i)(?:а )?если (?:я )?(?:(?P<miss>не попа|прома|мимо)|(?P<hit>попа))")
_OTHERWISE = re.compile(
    r"(?:а )?(?:иначе|(?:если )?нет\b|а то\b|в противном случае|otherwise|else\b|if not\b)", re.IGNORECASE
)


def tell_condition(played: PlayedTurn, entry: Entry) -> None:
    """Whether a condition came true is the GM's to say."""
    step, tester = entry.step, played.tester
    beside = {one.number - step.number: one for one in entry.move.steps if one.track == step.track}
    before, after = beside.get(-1), beside.get(1)
    # After a condition, «нет, …» is its other branch.
    second_thought = _SECOND_THOUGHT if any(_CONDITION.search(one.text) for one in beside.values()) else _ANY_DENIAL
    thoughts = [
        one
        for place, one in beside.items()
        if place > 0 and second_thought.match(one.text) and not one.has_cancellation
    ]
    if after in thoughts and after and offer_second_target(tester, entry.move, step, after):
        return
    if _TAKEN_BACK.search(step.text) or any(one is after or denies_planned(one.text, [step.text]) for one in thoughts):
        _offer_to_cancel(tester, entry, "item-retracted")
    elif _is_anothers(step, {*played.moves, *played.npcs, *tester.rules.sheets}):
        _offer_to_cancel(tester, entry, "item-of-another")
    elif before and _CONDITION.search(before.text) and _is_the_other_branch(step, before):
        if not before.has_cancellation:
            _offer_to_cancel(tester, entry, "item-otherwise", other=before.text)
    elif _ends_a_hold(played, entry):
        return
    elif _CONDITION.search(step.text) and not (after and _is_rejected_branch(after)):
        _offer_to_cancel(tester, entry, "item-conditional")
        _offer_the_cue(played, entry)
    elif _CHOICE.search(step.text) and not any(one and one.has_cancellation for one in (before, after)):
        _offer_to_cancel(tester, entry, "item-choice")
    elif _ON_CUE.search(step.text) and not is_waiting(step.text) and not _has_its_moment(entry, played):
        if _offer_the_cue(played, entry):
            return
        answer = tester.item_ruling(step, entry.move, "start", start=entry.start)
        tester.warn("item-on-cue", answer, character=step.character, item=step.text, start=entry.start)


def _offer_the_cue(played: PlayedTurn, entry: Entry) -> bool:
    """«если Хэнк откроет ворота — стреляю» can't begin before Хэнк has opened them."""
    step, clause = entry.step, _CLAUSE_OF_CONDITION.search(entry.step.text)
    if not clause or "не" in words(clause[1]) or step.start is not None or step.is_ruled_on("start", "alongside"):
        return False
    others = played.lanes.keys() - {step.character}
    # «стреляю в Сэма, если он вытащит оружие»
    by_pronoun = clause[1].partition(" ")[0] in _PRONOUNS
    whom = named(clause[1], others) or (named(step.text, others) if by_pronoun else [])
    deed = " ".join(word for word in clause[1].split() if not named(word, whom) and word not in _PRONOUNS)
    if _SETS_ABOUT.search(deed):
        return False
    theirs = (one for name in whom for one in played.lanes[name].entries if one.stopped is None)
    cue = next((one for one in theirs if likeness(deed, one.step.text)), None)
    if not cue or cue.end <= entry.start or not step.seat or step.has_cancellation:
        return False
    answer = played.tester.item_ruling(step, entry.move, "", start=cue.end)
    facts = {"item": step.text, "start": entry.start, "rival": cue.step.character, "other": cue.step.text}
    played.tester.warn("item-before-cue", answer, character=step.character, at=cue.end, **facts)
    return True


def _is_the_other_branch(step: Step, before: Step) -> bool:
    """«иначе…», or «если попал…» after «если промазал…»."""
    outcomes = {found and found.lastgroup for found in map(_HIT_OR_MISS.match, (before.text, step.text))}
    return bool(_OTHERWISE.match(step.text)) or outcomes == {"hit", "miss"}


def _is_rejected_branch(step: Step) -> bool:
    """To strike out «иначе…» is to choose the other branch, unless it was done only because it has no price."""
    return bool(_OTHERWISE.match(step.text)) and step.has_cancellation and step.cost is not None


def _is_anothers(step: Step, characters: set[str]) -> bool:
    """«Салли стреляет», «пусть Том стреляет»."""
    name, verb, *_ = (*(word for word in words(step.text[:60]) if word not in ("пусть", "пускай")), "", "")
    return is_present(verb) and name not in words(step.character) and any(name in words(one) for one in characters)


def _has_its_moment(entry: Entry, played: PlayedTurn) -> bool:
    """Or else the GM is offered the moment that it waits for."""
    step = entry.step
    is_offered = any(one is entry for _, one, _ in begun_too_soon(played.lanes[step.character].entries))
    return is_offered or step.start is not None or step.is_ruled_on("start", "alongside") or waits_for_arrival(step)


def _offer_to_cancel(tester: Tester, entry: Entry, code: str, **facts: object) -> None:
    answer = tester.cancellation(entry.step, entry.move, entry.start)
    tester.warn(code, answer, character=entry.step.character, item=entry.step.text, **facts)


def tell_held_deeds(played: PlayedTurn) -> None:
    """«Держу на мушке (3), если дёрнется — стреляю»: as laid out, the shot can't fall within the turn."""
    for lanes in played.lanes.values():
        # An item with no price yet has a moment, and no place in time.
        due = [*((one.step, one.start) for one in lanes.entries), *((one.step, one.at) for one in lanes.holds)]
        for held in (one for one in lanes.entries if ZERO <= one.start < played.points and _is_open_ended(one.step)):
            step = held.step
            for then in (one for one, start in due if _is_next(one, step) and start >= played.points):
                on_cue = _CONDITION.search(then.text) or _ON_CUE.search(then.text)
                if on_cue and not step.has_cancellation and not then.is_ruled_on("start", "alongside"):
                    moment = held.start + Fraction(1, 2)
                    answer = played.tester.item_ruling(
                        step, held.move, "cancel_at", cancel_at=moment, rest_continues=True
                    )
                    played.tester.warn("item-held", answer, character=step.character, item=then.text, other=step.text)


def _is_next(step: Step, before: Step) -> bool:
    return (step.track, step.number) == (before.track, before.number + 1)


def _is_open_ended(step: Step) -> bool:
    return bool(step.lasts_until or lexicon("deeds").kinds_in(words(step.text)) & {"aim", "wait"})


def _ends_a_hold(played: PlayedTurn, entry: Entry) -> bool:
    """By breaking off the wait before it, the GM has said that the condition came true."""
    step, before = entry.step, (one for one in played.lanes[entry.step.character].entries if one.stopped == entry.start)
    return not _CHOICE.search(step.text) and any(
        _is_next(step, one.step) and _is_open_ended(one.step) and one.end >= played.points for one in before
    )
