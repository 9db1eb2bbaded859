"""Gives a verb to a movement that names only where it leads: on its own line, «за бочку» says too little."""

from assistant.lexicon import word_pairs
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.plans import MOVEMENT
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step
from assistant.text import fold

_DESTINATION = rare(r"(?i)(?:(?P<gait>\w+) )?(?P<way>(?P<link>ко?|до|за|под|во?|(?<= )на) (?P<place>\w+(?: \w+){0,2}))")
_WHOLE = {
    "обратно": "возвращаюсь",
    "в укрытие": "ухожу в укрытие",
    "в седло": "сажусь в седло",
    "на колено": "опускаюсь на колено",
}


def with_its_verb(text: str, step: Step) -> str:
    """«бегом к конюшне» names its gait; a bare «к двери», or «за бочку» among movements, is given none."""
    if fold(text) in _WHOLE:
        return _WHOLE[fold(text)]
    found = _DESTINATION.fullmatch(text)
    if not found or not _leads_somewhere(fold(found["link"]), found["place"].split()):
        return text
    if found["gait"]:
        verb = word_pairs("prose", "gaits").get(fold(found["gait"]))
        return f"{verb} {found['way']}" if verb else text
    return f"перемещаюсь {text}" if step.track == MOVEMENT or fold(found["link"]) in ("к", "ко") else text


def _leads_somewhere(link: str, place: list[str]) -> bool:
    """«за стойку», but not «за стойкой», «в тени» or «к двери ползу»."""
    if not all(parts_of_speech(word) & {"NOUN", "ADJF"} and "VERB" not in parts_of_speech(word) for word in place[1:]):
        return False
    if link in ("к", "ко", "до"):
        return fold(place[0]) not in ("конца", "упора")
    if link in ("в", "во") and place[0].istitle():
        return False
    cases = {one.tag.case for one in readings(place[0])}
    return bool(cases & {"accs"}) and not cases & ({"ablt"} if link in ("за", "под") else {"loct", "loc2"})
