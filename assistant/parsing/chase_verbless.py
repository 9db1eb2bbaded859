"""Reads the orders of a chase that have no verb: «отрыв», «из пистолета по Агате», «карту помельче»."""

from collections.abc import Sequence

from assistant.parsing.chase_clauses import Word, kinds, span_over, verbs
from assistant.parsing.chase_doers import is_told
from assistant.parsing.chase_fields import is_melee
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_orders import AttackOrder
from assistant.parsing.chase_targets import is_object, mentions

BARE_SURGES = {"отрыв": "away", "сокращаю": "close", "сокращаем": "close", "сократить": "close"}
BARE_SURGES |= dict.fromkeys(("сближение", "догон", "нагон"), "close")
BARE_SURGES |= dict.fromkeys(("без отрыва", "еду без отрыва", "скачу без отрыва", "без сближения"), "hold")
_BESIDE_A_SURGE = ("что", "пытаюсь", "только", "значит", "опять-таки", "по-прежнему", "делаю", "заявляю")
_IDLE_SHADES = ("if", "luck", "plain", "manner", "me", "then", "and")
_WIELDED = ("ом", "ем", "ой", "ей", "ью")
_BESIDE_A_WEAPON = ("at", "and", "then", "foe", "plain")


def bare_surge(words: Sequence[Word]) -> str | None:
    """«Отрыв», «отрыв если что», «пытаюсь сократить»: alone in its clause, the word can only be about the gap."""
    said = [word.folded for word in words if not (word.has(*_IDLE_SHADES) or word.folded in _BESIDE_A_SURGE)]
    if said[1:2] and said[0] in ("отрыв", "сближение") and "noun" in kinds(words[1 : 2 + (said[1] == "и")], "orders"):
        said = said[:1]  # «отрыв + выстрел»
    return BARE_SURGES.get(" ".join(said)) if said and not words[0].has("if") else None


def opens_with_card(words: Sequence[Word]) -> bool:
    """«Карту помельче», «из карт младшую, только не трефы»."""
    if len(words) == 2:
        return "card" in kinds(words)
    is_wish = kinds(words) & {"lowest", "highest", "club"} and not any(is_told(word) for word in words[1:])
    return "card" in kinds(words[:2]) and bool(is_wish) and not any(verbs(words))


def bare_attack(words: Sequence[Word], others: Names) -> AttackOrder | None:
    """A weapon and one runner, and no word that could make anything else of them."""
    named = mentions(words, others)
    if len(named) != 1 or len(words) > 7 or any(verbs(words)) or not is_object(named[0], words, others):
        return None
    rest = [word for word in words if not mentions([word], others) and not word.has(*_BESIDE_A_WEAPON)]
    is_fired = len(rest) == 2 and rest[0].has("with") and rest[1].has("ranged", "shot") and named[0].follows("at")
    is_struck = len(rest) == 1 and rest[0].folded.endswith(_WIELDED) and is_melee(rest)
    return AttackOrder(is_struck, named[0].names, "name", span_over(words)) if is_fired or is_struck else None
