"""Tells the GM of a modifier that is only in the thread, or is in the campaign file and changes nothing (T3)."""

from assistant.campaign.fight import Modifier
from assistant.campaign.writing import Answer
from assistant.lexicon import lexicon, table
from assistant.parsing.stems import named, same_deed
from assistant.patterns import rare
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.testing import Tester, attribute_name
from assistant.systems.findings import posted_rulings
from assistant.text import fold, words

_VALUE = rare(r"(?<![\w.,])([-+–−])(\d{1,2})\b|штраф\w* (?:в )?(\d{1,2})\b")
_APPLIES_TO = rare(r"\b(?:ко?|на|to|on) (?:(?:все\w*|бросо?к\w*|тест\w*|на) )*(\w+)")
_LASTS = rare(r"до конца боя|на весь бой|rest of the fight")
_SAMPLE_VALUE = -10
_LAST_TURN = 99


def tell_posted_rulings(played: PlayedTurn) -> None:
    tester, present = played.tester, sorted({*played.moves, *played.npcs} - played.out.keys())
    for question in posted_rulings(played.turn.seats, present):
        sentence = fold(str(question.facts["passage"]))
        if question.code != "posted-modifier":
            tester.questions.append(question)
            continue
        given = {one.character for one in tester.modifiers if _may_answer(one, sentence, tester.turn)}
        meant = named(sentence, present)
        if lacking := [name for name in meant or (() if given else present) if name not in given]:
            tester.questions.append(question._replace(answer=_as_ruling(sentence, lacking[0], tester)))


def _value_in(sentence: str) -> int | None:
    found = _VALUE.search(sentence)
    return int(found[2] or found[3]) * (1 if found[1] == "+" else -1) if found else None


def _may_answer(modifier: Modifier, sentence: str, turn: int) -> bool:
    """One that lasts from an earlier turn may be what the GM reminds the players of."""
    return modifier.first_turn == turn or _value_in(sentence) in (None, modifier.value, modifier.degrees)


def _as_ruling(sentence: str, character: str, tester: Tester) -> Answer:
    values: dict[str, object] = {"character": character, "value": _value_in(sentence) or _SAMPLE_VALUE}
    for word in _APPLIES_TO.findall(sentence):
        tests = [name for name in _known_tests(tester) if same_deed(word, words(name)[0])]
        attributes = [name for name in map(attribute_name, table("labels")["attributes"]) if named(word, [name])]
        if tests or attributes or lexicon("deeds").kinds(word):
            values |= {"attribute": attributes[0]} if attributes and not tests else {"test": (*tests, word)[0]}
            break
    lasting = {"until": max(_LAST_TURN, tester.turn)} if _LASTS.search(sentence) else {}
    return tester.ruling("modifiers", "value", **values, **lasting)


def _known_tests(tester: Tester) -> list[str]:
    actions = [action for action in tester.rules.actions.values() if action.test and words(action.name)]
    rolls = (str(table("labels")["purposes"][purpose]["names"][0]).capitalize() for purpose in TESTED)
    return list(dict.fromkeys([*(one.name for one in actions), *(one.skill for one in actions if one.skill), *rolls]))


def tell_idle_modifiers(played: PlayedTurn) -> None:
    """A lasting one may well go unused for a turn, unless it names nothing that could be tested."""
    tester, known = played.tester, _known_tests(played.tester)
    for modifier in (one for one in tester.modifiers if one not in tester.applied):
        facts = {"line": modifier.line, "character": modifier.character}
        test = fold(modifier.test or "")
        names = (*TESTED, *map(fold, known), *map(fold, tester.rules.actions))
        if test and test not in names and not lexicon("deeds").kinds(test):
            tester.warn("modifier-unknown", None, test=modifier.test, known=tuple(known), **facts)
        elif modifier.first_turn == modifier.last_turn:
            tester.ask("modifier-unused", None, blocks=False, **facts)
