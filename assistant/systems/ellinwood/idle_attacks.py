"""Tells the GM of an item that was tested as an attack, and may be none: it has nobody to hit."""

from assistant.parsing.deeds import is_at_nobody, may_let_go, struck_word
from assistant.parsing.dictionary import readings
from assistant.systems.ellinwood.lanes import Entry
from assistant.systems.ellinwood.testing import Tester

# «бью в морду», «бью в ответ».
_AT_A_FOE = ("морду", "морде", "лицо", "лицу", "челюсть", "зубы", "зубам", "живот", "голову", "голове", "пах", "ответ")


def tell_idle_attack(tester: Tester, entry: Entry) -> None:
    """A player who rolled for it meant a test."""
    step = entry.step
    ruled = step.is_ruled_on("action", "test", "skill", "roll", "value", "against")
    if not step.tested or ruled or tester.attached(entry).roll:
        return
    facts = {"character": step.character, "item": step.text}
    if any((one.code, one.facts) == ("unrolled-at-nobody", facts) for one in tester.questions):
        return
    if (lets_go := may_let_go(step.text)) or is_at_nobody(step.text):
        code = "thrown-or-dropped" if lets_go else "attack-at-nobody"
        tester.warn(code, tester.item_ruling(step, entry.move, "", no_test=True), **facts)
    elif step.action and _is_a_thing(struck_word(step.text)) and not struck_word(step.action.name):
        answer = tester.item_ruling(step, entry.move, "", action="")
        tester.warn("blow-at-thing", answer, **facts, action=step.action.name, cost=step.cost)


def _is_a_thing(word: str) -> bool:
    return any({"NOUN", "inan"} in one.tag for one in readings(word)[:1]) and word not in _AT_A_FOE
