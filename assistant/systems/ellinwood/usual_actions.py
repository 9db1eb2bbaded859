"""The standard action that a plan item would go under, where the campaign has none for it yet."""

from assistant.lexicon import lexicon
from assistant.parsing.deeds import ATTACKS, deeds_done, is_attack
from assistant.parsing.matching import fitting
from assistant.text import words

# The usual name of each family of deeds whose cost doesn't depend on a distance, in Russian and English.
NAMES = {
    "shoot": ("Выстрел", "Shot"), "aim": ("Прицелиться", "Aim"), "draw": ("Выхватить", "Draw"),
    "cock": ("Взвести курок", "Cock"), "reload": ("Перезарядить", "Reload"), "strike": ("Удар", "Strike"),
    "throw": ("Метнуть", "Throw"), "stand": ("Встать", "Stand"), "drop": ("Лечь", "Prone"),
    "crouch": ("Присесть", "Crouch"), "look": ("Осмотреться", "Look"), "dodge": ("Уклониться", "Dodge"),
}  # fmt: skip
# A blow may be dealt with any of several skills.
SKILLS = {"shoot": ("Стрельба", "Shooting"), "throw": ("Метание", "Throwing")}
_ATTACK_OF_FIELD = {"brawl": "strike", "gunplay": "shoot", "throwing": "throw"}
_AGAIN = ("еще", "раз", "снова", "опять")


def attack_in(text: str) -> str | None:
    """`shoot`, `strike` or `throw`."""
    return min(deeds_done(text) & ATTACKS) if is_attack(text) else None


def attack_of_skill(skill: str) -> str | None:
    """«Стрельба» is for a shot, and so «Рукопашная» is for a blow, though it names none."""
    fields = lexicon("skills").kinds_in(words(skill)) & _ATTACK_OF_FIELD.keys()
    return attack_in(skill) or min((_ATTACK_OF_FIELD[field] for field in fields), default=None)


def usual_name(text: str, english: bool) -> str | None:
    """An attack is one wherever it stands («ещё раз стреляю»); any other deed has to open the item."""
    opening = lexicon("deeds").kinds_in([word for word in words(text) if word not in _AGAIN][:2])
    families = opening or {attack_in(text) or ""}
    fits = fitting(text, {names[english]: () for family, names in NAMES.items() if family in families})
    return fits[0] if len(fits) == 1 else None
