"""Supplies what an item leaves to its place in the plan: on its own line, «за бочку» or «тычу ими» says too little."""

from typing import Any

from assistant.lexicon import lexicon, word_pairs
from assistant.parsing.deeds import is_attack
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.plans import MOVEMENT
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step
from assistant.text import fold

_DESTINATION = rare(r"(?i)(?:(?P<gait>\w+) )?(?P<way>(?P<link>ко?|до|за|под|во?|на) (?P<place>\w+(?: \w+){0,2}))")
_HANDLES_ONE = rare(r"(?P<verb>\w+) (?:\w+(?:ую|юю|ый|ий|ой|ые|ие|ое|го) )?(?P<thing>\w+)(?: обратно)?")
_USES_IT = rare(r"(?P<verb>\w+) (?P<pronoun>ими?|ею|его|е[её]|их)\b(?P<rest>.*)")
# The case of each pronoun, and the genders that it may stand for; None is the plural.
_PRONOUNS = {
    "им": ("ablt", ("masc", "neut")),
    "ею": ("ablt", ("femn",)),
    "ими": ("ablt", (None,)),
    "его": ("accs", ("masc", "neut")),
    "ее": ("accs", ("femn",)),
    "их": ("accs", (None,)),
}


def with_its_verb(text: str, step: Step) -> str:
    """«бегом к конюшне» names its gait; a bare «за бочку» in the list of movements doesn't, and is given none."""
    found = _DESTINATION.fullmatch(text)
    if not found or not _leads_somewhere(fold(found["link"]), found["place"].split()):
        return text
    if found["gait"]:
        verb = word_pairs("prose", "gaits").get(fold(found["gait"]))
        return f"{verb} {found['way']}" if verb else text
    return f"перемещаюсь {text}" if step.track == MOVEMENT else text


def _leads_somewhere(link: str, place: list[str]) -> bool:
    """«за стойку», but not «за стойкой», «на месте» or «к двери ползу»."""
    if not all(parts_of_speech(word) & {"NOUN", "ADJF"} and "VERB" not in parts_of_speech(word) for word in place[1:]):
        return False
    if link in ("к", "ко", "до"):
        return fold(place[0]) not in ("конца", "упора")
    cases = {one.tag.case for one in readings(place[0])}
    return bool(cases & {"accs"}) and not cases & ({"ablt"} if link in ("за", "под") else {"loct", "loc2"})


def with_its_object(text: str, before: Step | None) -> str:
    """«хватаю вилы, тычу ими»: the pronoun gives way to the noun only where it can hardly stand for anyone else."""
    use = _USES_IT.fullmatch(text)
    handled = _HANDLES_ONE.fullmatch(before.text) if use and before and not before.secret else None
    if not use or not handled or ("VERB" not in (parts := parts_of_speech(handled["verb"])) and "INFN" not in parts):
        return text
    case, genders = _PRONOUNS[fold(use["pronoun"])]
    nouns = [one for one in readings(handled["thing"])[:3] if {"NOUN", "accs"} in one.tag and _gender(one) in genders]
    if not nouns:
        return text
    if case == "ablt":
        form = nouns[0].inflect({case}) if is_attack(text) and "inan" in nouns[0].tag else None
        noun = form and form.word
    else:
        # After «поднимаю кольт», «держу его на мушке» is about a man.
        is_thrown = "throw" in lexicon("deeds").kinds(fold(use["verb"]))
        noun = handled["thing"] if is_thrown or "anim" in nouns[0].tag else None
    return f"{use['verb']} {noun}{use['rest']}" if noun else text


def _gender(noun: Any) -> str | None:
    return None if "plur" in noun.tag else str(noun.tag.gender)
