"""Finds a plan in a post that has no heading, list or price."""

import re
from itertools import pairwise

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.matching import is_another_deed, likeness
from assistant.parsing.plan_line import Entry, read_entries
from assistant.parsing.plan_lists import LONGEST_LINE, Line, PlanList
from assistant.parsing.plan_pieces import read_sections
from assistant.parsing.plan_signs import is_anothers_pass, is_own_whole_turn, may_pass, pass_in, promises
from assistant.parsing.wordforms import is_first_person, names_deed
from assistant.patterns import rare
from assistant.text import Span, words

SEQUENCE = re.compile(r"\b(?:сначала|сперва|потом|затем|then)\b|→|->", re.IGNORECASE)
_FOLLOWS = rare(r"(?i)если |иначе|потом |затем ")
_JOINT = rare(r"(?:,(?: а)?| [-–—]| и) ")
_REFUSED = rare(r"(?i)\bне \w+")
_SUPPOSING = frozenset(("если", "бы", "когда", "коли", "пока"))
_LONGEST_LEAD = 60
SENTENCE_END = rare(r"[.!?…](?= |$)")


def unpriced_plan(fields: list[list[Line]], speaker: str) -> list[PlanList]:
    return _unpriced_sentences(fields) or passes(fields, speaker) or whole_turn_plan(fields)


def _unpriced_sentences(fields: list[list[Line]]) -> list[PlanList]:
    """«Стреляю, потом бегу к двери»: a plan if it stands apart from the story, or closes it as a sequence."""
    apart = _unpriced_sentence([line for lines in fields for line in lines if line.set_apart])
    closing = _unpriced_sentence([line for line in fields[0][-1:] if not line.set_apart]) or _unpriced_sentence(
        _closing_sequence(fields[0])
    )
    both = [(own, other) for one in closing for own in one.entries for two in apart for other in two.entries]
    return apart if any(likeness(own.text, other.text) for own, other in both) else closing + apart


def passes(fields: list[list[Line]], speaker: str) -> list[PlanList]:
    """«Пропускаю ход, лежу.»"""
    told = (line for lines in fields for line in lines if line.mark != "dash")
    for line in (line for line in told if "аю" in line.text or may_pass(line.text)):
        if (found := pass_in(line.text)) and not is_anothers_pass(found.of(line.text), speaker):
            one = PlanList(None)
            one.add(line, [Entry(found, found.of(line.text))])
            return [one]
    return []


def whole_turn_plan(fields: list[list[Line]]) -> list[PlanList]:
    """«Целюсь в Боба до конца хода» has its price in words, and the rest of its line may go on from it."""
    for line in (line for lines in fields for line in lines if "ход" in line.text and not line.mark):
        for start in (0, *(found.end() + 1 for found in SENTENCE_END.finditer(line.text[:LONGEST_LINE]))):
            text = _past_idle_lead(line.text[start:])
            sentence = SENTENCE_END.split(text)[0]
            if not any(map(is_own_whole_turn, sentence.split(", "))) or any(mark in text for mark in '?«"'):
                continue
            own = line._replace(span=Span(line.span.end - len(text), line.span.end), text=text)
            entries = read_entries(read_sections(text)[0].pieces, text, at_commas=True)
            kept = [one for one in entries if one.span.start < len(sentence) or _FOLLOWS.match(one.text)]
            one = PlanList(None)
            one.add(own, [entry for entry in kept if is_own_whole_turn(entry.text) or _names_own_deed(entry.text)])
            return [one] if any(is_own_whole_turn(entry.text) for entry in one.entries) else []
    return []


def _past_idle_lead(text: str) -> str:
    """«Не стреляю, просто держу…» and «Всё, хватит, весь ход сижу…» open with no deed."""
    sentence = SENTENCE_END.split(text)[0]
    for joint in _JOINT.finditer(sentence[:_LONGEST_LEAD]):
        lead = words(_REFUSED.sub("", sentence[: joint.start()]))
        if any(map(is_first_person, lead)) or _SUPPOSING.intersection(lead):
            break
        if is_own_whole_turn(sentence[joint.end() :].partition(", ")[0]):
            return text[joint.end() :]
    return text


def _names_own_deed(text: str) -> bool:
    return names_deed(words(text)) or any(map(is_own_deed, words(text)))


def _closing_sequence(body: list[Line]) -> list[Line]:
    """«Я зол. Стреляю, потом бегу к окну.» may follow a sentence of story, and a remark may follow it."""
    line = next((line for line in reversed(body[-2:]) if line.mark != "dash"), None)
    if not line or line.set_apart or len(line.text) > LONGEST_LINE:
        return []
    start = max((found.end() + 1 for found in SENTENCE_END.finditer(line.text.rstrip(".!…"))), default=0)
    text = line.text[start:]
    if not SEQUENCE.search(text) or not any(map(is_own_deed, words(text)[:1])) or not text[:1].isalpha():
        return []
    return [line._replace(span=Span(line.span.start + start, line.span.end), text=text)]


def _unpriced_sentence(lines: list[Line]) -> list[PlanList]:
    for line in lines:
        if line.mark or len(line.text) > LONGEST_LINE or "?" in line.text:
            continue
        in_sequence = bool(SEQUENCE.search(line.text)) or _joins_own_deeds(line.text) or _lists_own_deeds(line.text)
        if (not in_sequence and not line.set_apart) or promises(words(line.text)):
            continue
        entries = (
            read_entries(read_sections(line.text)[0].pieces, line.text, at_commas=True) if words(line.text) else []
        )
        entries = [part for entry in entries for part in _each_deed(entry)]
        # «…держу на мушке весь ход, если дёрнется — стреляю»
        awaited = [
            then for one, then in pairwise(entries) if is_own_whole_turn(one.text) and _names_own_deed(then.text)
        ]
        deeds = [entry for entry in entries if names_deed(words(entry.text)) or entry in awaited]
        known = any(lexicon("deeds").kinds_in(words(entry.text)[:2]) for entry in deeds)
        if deeds and deeds[0] is entries[0] and (known or in_sequence) and (len(deeds) > 1 or line.set_apart):
            one = PlanList(None)
            one.add(line, deeds)
            return [one]
    return []


def _joins_own_deeds(text: str) -> bool:
    """«Стреляю в шерифа и прячусь за бочку.»"""
    return is_another_deed(text, ()) and is_another_deed(text.partition(" и ")[2], [text.partition(" и ")[0]])


def _lists_own_deeds(text: str) -> bool:
    """«достаю револьвер, стреляю в Хэнка, бегу к двери»"""
    parts = text.split(", ")
    return len(parts) > 1 and all(is_own_deed("".join(words(part)[:1])) for part in parts)


def _each_deed(entry: Entry) -> list[Entry]:
    if entry.numbered or len(entry.text) > entry.span.end - entry.span.start or not _joins_own_deeds(entry.text):
        return [entry]
    first, _, second = entry.text.partition(" и ")
    start, end = entry.span
    return [Entry(Span(start, start + len(first)), first), Entry(Span(end - len(second), end), second)]
