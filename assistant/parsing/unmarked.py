"""Finds a remark that has neither a dash nor quotation marks."""

import re
from collections.abc import Set

from assistant.parsing.paragraph import Certainty, Passage, cues, is_silent, lead_cues
from assistant.parsing.wordforms import is_second_person, may_be_order
from assistant.patterns import rare
from assistant.text import Span, fold, words

_COLON = re.compile(r":(?: +|(?<=[а-яё]:)(?=[а-яёА-ЯЁ]{2}))(?=[^\W\d_])")
_NAME = rare(r"[A-ZА-ЯЁ][^\W\d_]+(?: [A-ZА-ЯЁ][^\W\d_]+)?(?P<manner> \([^()]*\))?")
_BALLOON = re.compile("[💬🗨🗣]\ufe0f? *(?=[^\\W\\d_])")
_STOP = rare(r"[.…] +\w")
_TAG = re.compile(r", ([а-яё]{3,}+) (она?|я|[А-ЯЁ]\w+)[,.]")
_FORBIDS = rare(r"\b[Нн]е \w{2,}(?:[ауя]й|ись|[^л]и)(?:ся|те)?\b")
_BRACKETED_TAG = rare(
    r"\((?P<first>[^()]{4,40})\):? (?P<after>\w[^()]*)|(?P<before>\w[^()]*?) \((?P<last>[^()]{4,40})\)\.?"
)
_BY_NAME = rare(r"[А-ЯЁ][а-яё]+(?<![аяе]ю)(?<!сь), ")
# «прикрой, я к мальчишке»
_BIDS = rare(r"\w{3,}[йиь](?: \w+){0,2}, я ")
_END = rare(r"[.!?…]+")

Found = tuple[Span, Certainty]


def unmarked_remark(text: str, names: frozenset[str], lead_above: Set[str]) -> Found | None:
    """Only a remark that plainly runs to the end of its line can be sure: nothing else shows where it ends."""
    if balloon := _BALLOON.match(text):
        return Span(balloon.end(), len(text)), Certainty.SURE
    if colon := _COLON.search(text):
        certainty = _after_colon(text[: colon.start()], text[colon.end() :], names)
        return (Span(colon.end(), len(text)), certainty) if certainty else None
    if "say" in lead_above and not _is_unheard(lead_above) and words(text):
        return Span(0, len(text)), Certainty.LIKELY if _addresses(text) else Certainty.POSSIBLE
    return None


def around_a_tag(text: str, names: frozenset[str]) -> list[Passage]:
    """«Ладно, сказала она, я пойду»: only the author's words, set off by commas, show that this is a remark."""
    if ")" in text and (said := _beside_a_bracketed_tag(text)):
        return [Passage(said, Certainty.LIKELY, "tagged")]
    passages = []
    for tag in _TAG.finditer(text) if ", " in text else ():
        verb, subject = fold(tag[1]), fold(tag[2])
        found = cues([verb])
        if "say" in found and "habit" not in found and subject in ("он", "она", "я", *names):
            start = max(text.rfind(stop, 0, tag.start()) for stop in ".!?…") + 1
            stop = _END.search(text, tag.end() - 1)
            sides = Span(start, tag.start()), Span(tag.end(), stop.end() if stop else len(text))
            passages += [Passage(side, Certainty.LIKELY, "tagged") for side in sides if side.start < side.end]
    return passages


def _beside_a_bracketed_tag(text: str) -> Span | None:
    """«Том, следи за Доком (шепчу на бегу)», but not «Крадусь к двери (шёпотом ругаясь)»."""
    found = _BRACKETED_TAG.fullmatch(text)
    if not found or any(map(str.isdigit, text)):
        return None
    told, side = (found["first"], "after") if found["first"] else (found["last"], "before")
    said, kinds = found[side], cues(words(told))
    speaks = bool(cues(words(told)[:1]) & {"say", "aloud"}) and not _is_unheard(kinds)
    addresses = _addresses(said) or any(map(may_be_order, words(said)[:1]))
    return Span(*found.span(side)) if speaks and addresses else None


def _addresses(said: str) -> bool:
    return bool(calls_out(said) or _BY_NAME.match(said) or _FORBIDS.search(said) or _BIDS.match(said))


def _is_unheard(lead: Set[str]) -> bool:
    return (
        is_silent(lead) or bool(lead & {"recall", "unsaid", "gestured"}) or ("written" in lead and "aloud" not in lead)
    )


def calls_out(said: str) -> bool:
    """Whether these words are exclaimed, asked, or speak to someone."""
    folded = words(said[:200])
    return said.endswith(("!", "?")) or "addressed" in cues(folded) or any(map(is_second_person, folded[:4]))


def _after_told_lead(before: str, said: str) -> Certainty:
    """«Гас сплюнул и процедил: тебе конец» speaks to someone; «объяснил: патронов нет» may only retell."""
    if "say" not in cues(words(before[-60:])[-4:]) or any(mark in before for mark in '«“"'):
        return Certainty.NO
    stop = _STOP.search(said)
    is_call = calls_out(said[: stop.start()] if stop else said) or _BIDS.match(said)
    return Certainty.LIKELY if is_call else Certainty.POSSIBLE


def _in_small_letters(lead: list[str], said: str) -> Certainty:
    """«Нора вздохнула: опять отмывать пол» may be her thought or the story, unless it speaks to someone."""
    if calls_out(said.removesuffix("?")):
        return Certainty.SURE
    return Certainty.POSSIBLE if "emote" in cues(lead) else Certainty.LIKELY


def _after_colon(before: str, said: str, names: frozenset[str]) -> Certainty:
    """«Ору: Пошёл!», «Джек: Стой!», «Речь: Стой.»"""
    lead, near = words(re.split(r"[.!?…]", before[-120:])[-1]), lead_cues(before)
    if not lead or _is_unheard(near):
        return Certainty.NO
    opens_line = len(lead) < 4 and len(before) < 40 and lead == words(before)
    if opens_line and (set(lead) <= {*names, "я"} or (len(lead) == 1 and "caption" in near)):
        by_name = Certainty.LIKELY if calls_out(said) else Certainty.POSSIBLE if lead != ["я"] else Certainty.NO
        return Certainty.SURE if said[0].isupper() or "caption" in near else by_name
    if opens_line and lead[0] in names and before.endswith(")") and near & {"say", "voice"}:
        return Certainty.LIKELY
    to_the_end = Certainty.LIKELY if _STOP.search(said) else Certainty.SURE
    if said[0].islower() and ("say" not in near or "also_deed" in near):
        return Certainty.NO
    if said[0].islower():
        return min(to_the_end, _in_small_letters(lead, said)) if opens_line else _after_told_lead(before, said)
    if near & {"say", "aloud"}:
        return to_the_end if cues(lead[-4:]) & {"say", "aloud"} and "also_deed" not in near else Certainty.LIKELY
    if "voice" in cues(lead[-4:]):
        return Certainty.LIKELY
    if opens_line and (name := _NAME.fullmatch(before)) and "field" not in near:
        return Certainty.LIKELY if name["manner"] or calls_out(said) else Certainty.POSSIBLE
    return Certainty.NO
