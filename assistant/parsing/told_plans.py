"""Tells the items of a plan from the story around them, where both are running text."""

import re

from assistant.parsing.deeds import is_own_deed
from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_signs import awaited_moment, fills_the_turn, is_own_whole_turn, is_truth
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_present, is_verb, names_deed
from assistant.patterns import rare
from assistant.text import words

_SENTENCE_END = re.compile("[.!?…]")
_GOES_ON = rare(r"(?i) *(?:[аи] +)?(?:потом|затем|далее|дальше|следом|после (?:этого|чего))\b")
# These lean on a deed told just before: «Как добегу — бью».
_LEANS_BACK = rare(
    r"(?i) *(?:[аи] +)?(?:(?:как(?: только)?|когда) (?:до|под)\w+(?:[юу](?:сь)?|[еёи]т(?:ся)?)"
    r"|(?:до|под)\w+[ае]в(?:шись)?|оттуда)\b"
)
_COUNTS = rare(r"(?i)\b(?:был[ои]|стало|патронов|пуль|шагов|метров|ярдов|их)$")
_THEN = rare(r"(?i)\b(?:потом|затем|далее|после (?:этого|чего))[ ,]*$")
# These deny a deed or make it a condition, at the start of a phrase or just before its verb.
_UNSAYS = {"не", "если", "пока", "когда", "как", "что", "раз"}


def priced_sentences(entries: list[Entry], line: str) -> list[Entry]:
    """In running text the plan begins with the first sentence that has a time; after the last, only deeds follow."""
    if not any(map(_has_time, entries)):
        return []
    timed = [index for index, entry in enumerate(entries) if _has_time(entry) or _names_its_end(entry.text)]
    begins = _plan_begins(entries[timed[0]].span.start, line)
    ends = _SENTENCE_END.search(line, entries[timed[-1]].span.end)
    reach = max(timed[0] + len(timed) + 2, sum(not ends or entry.span.start < ends.start() for entry in entries))

    def is_step(index: int, entry: Entry) -> bool:
        folded = words(entry.text)
        if timed[0] < index < timed[-1]:
            told = any(map(is_own_deed, folded)) or any(map(is_present, folded[:1]))
            if told or _follows_then(entry, line):
                return True
        if entry.span.start < begins or index >= reach:
            return False
        if _opens_with_deed(folded) or is_truth(entry.text):
            return True
        # In a sentence of its own, «Потом наступает тишина» is story.
        if ends and entry.span.start > ends.start() and folded[:1] not in (["он"], ["она"]):
            return False
        if folded[:1] == ["если"] and is_own_whole_turn(entries[index - 1].text):
            return any(map(is_own_deed, folded))  # «держу на мушке весь ход, если дёрнется — стреляю»
        if line.endswith(") и ", 0, entry.span.start + len("и ")) and any(map(is_past, folded[:1])):
            return True  # «спешился (1) и потащил ружьё из чехла»
        return any(map(is_present, folded[:1])) or _is_in_sequence(entries[index : index + 2], line)

    return [entry for index, entry in enumerate(entries) if index in timed or is_step(index, entry)]


def _names_its_end(text: str) -> bool:
    is_told = " конца хода" in text and fills_the_turn(text) and any(map(is_present, words(text)[:1]))
    return is_told or is_own_whole_turn(text) or awaited_moment(text) is not None


def _has_time(entry: Entry) -> bool:
    """A bare number may count things instead: «их было 3, а патронов 2»."""
    return entry.numbered and not (entry.weak and _COUNTS.search(entry.text))


def _follows_then(entry: Entry, line: str) -> bool:
    return bool(_THEN.search(line, max(entry.span.start - 16, 0), entry.span.start))


def _is_in_sequence(entries: list[Entry], line: str) -> bool:
    """«Потом» before or after a clause makes a step of it, whatever the person and the tense of its verb."""
    folded = words(entries[0].text)
    verb = next((place for place, word in enumerate(folded[:3]) if is_verb(word) or word == "стою"), None)
    if verb is None or not _UNSAYS.isdisjoint(folded[:verb]):
        return False
    return any(_follows_then(one, line) for one in entries)


def _opens_with_deed(folded: list[str]) -> bool:
    """The verb may stand a little late: «на самом деле стреляю», «из-за стойки целюсь»."""
    if names_deed(folded):
        return True
    place = next((place for place, word in enumerate(folded[:5]) if is_own_deed(word)), None)
    return place is not None and _UNSAYS.isdisjoint((folded[0], folded[place - 1]))


def leans_back(text: str, start: int) -> bool:
    return bool(_GOES_ON.match(text, start) or _LEANS_BACK.match(text, start))


def _plan_begins(first: int, line: str) -> int:
    """«Целюсь. Потом стреляю (1)»: a plan that opens with «потом» began a sentence earlier."""
    begins = _sentence_start(line, first)
    while begins and leans_back(line, begins):
        earlier = _sentence_start(line, len(line[:begins].rstrip(".!…")))
        opening = words(_GOES_ON.sub("", line[earlier:begins]))[:2]
        is_deed = (
            "стою" in opening
            or any(map(is_first_person, opening))
            or any(is_infinitive(one) or is_present(one) for one in opening[:1])
        )
        if earlier == begins or not is_deed:
            break
        begins = earlier
    return begins


def _sentence_start(line: str, at: int) -> int:
    return max(line.rfind(stop, 0, at) for stop in ".!?…") + 1
