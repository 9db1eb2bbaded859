"""Notices a target whom the GM's story has and the campaign lacks: with no sheet, an enemy can do nothing back."""

from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.parsing.declension import forms
from assistant.parsing.deeds import is_attack
from assistant.parsing.stems import named
from assistant.patterns import rare
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.findings import gm_words
from assistant.text import fold

_TARGET = rare(r" (?:(?:во?|по) )?((?:[А-ЯЁ][а-яё]+ ?){1,2})")
_NAME = rare(r"\b[А-ЯЁ][а-яё]+\b")


def offer_strangers(played: PlayedTurn, campaign: Campaign) -> None:
    known = {*played.moves, *played.npcs, *played.out}
    known.update(name for member in campaign.cast.values() for name in (member.name, *member.aliases))
    attacks = (entry.step.text for entry in played.entries() if is_attack(entry.step.text))
    targets = [
        found[1].split()[-1] for text in attacks if (found := _TARGET.search(text)) and not named(found[1], known)
    ]
    # The GM's own words give a name in the nominative, which a plan doesn't.
    told = sorted(set(_NAME.findall(gm_words(played.turn.seats))), key=len) if targets else []
    names = (next((name for name in told if _is_nominative(name, target)), None) for target in targets)
    for name in dict.fromkeys(filter(None, names)):
        played.tester.ask("target-unlisted", Answer(("characters", name), {"npc": True}), blocks=False, character=name)


def _is_nominative(name: str, target: str) -> bool:
    """A name that stands as it does in the plan is one only if it never changes: «Тоби», but not «Барта»."""
    return fold(target) in forms(fold(name)) if name != target else name.endswith(("и", "о", "е"))
