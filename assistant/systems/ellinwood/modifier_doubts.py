"""Tells the GM of a modifier in the campaign file that changes nothing (T3)."""

from assistant.lexicon import lexicon, table
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.testing import Tester
from assistant.text import fold, words


def known_tests(tester: Tester) -> list[str]:
    actions = [action for action in tester.rules.actions.values() if action.test and words(action.name)]
    rolls = (str(table("labels")["purposes"][purpose]["names"][0]).capitalize() for purpose in TESTED)
    return list(dict.fromkeys([*(one.name for one in actions), *(one.skill for one in actions if one.skill), *rolls]))


def tell_idle_modifiers(played: PlayedTurn) -> None:
    """A lasting one may well go unused for a turn, unless it names nothing that could be tested."""
    tester, known = played.tester, known_tests(played.tester)
    for modifier in (one for one in tester.modifiers if one not in tester.applied):
        facts = {"line": modifier.line, "character": modifier.character}
        test = fold(modifier.test or "")
        names = (*TESTED, *map(fold, known), *map(fold, tester.rules.actions))
        if test and test not in names and not lexicon("deeds").kinds(test):
            tester.warn("modifier-unknown", None, test=modifier.test, known=tuple(known), **facts)
        elif modifier.first_turn == modifier.last_turn:
            tester.ask("modifier-unused", None, blocks=False, **facts)


def tell_lapsed_penalties(before: PlayedTurn, played: PlayedTurn) -> None:
    """A wound that was given with no last turn ends after one, and the GM may not have meant that."""
    tester = played.tester
    for one in before.tester.modifiers:
        is_renewed = any(other.character == one.character and other.value == one.value for other in tester.modifiers)
        if one.value < 0 and one not in tester.modifiers and not is_renewed and one.character not in played.out:
            scope = {key: value for key, value in (("test", one.test), ("attribute", one.attribute)) if value}
            answer = tester.ruling("modifiers", "", character=one.character, value=one.value, **scope, until="end")
            tester.ask("penalty-lapsed", answer, blocks=False, character=one.character, value=one.value)
