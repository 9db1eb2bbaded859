"""Finds the author's words in a remark whose dashes are missing, or typed as hyphens with no spaces."""

from itertools import pairwise
from re import Match

from assistant.lexicon import lexicon
from assistant.parsing.paragraph import Certainty, cues
from assistant.parsing.wordforms import is_first_person, is_past, is_present
from assistant.patterns import rare
from assistant.text import WORD, Span, fold, words

_GLUED = rare(r"\b(\w++)-(?=(\w+)(?: (\w+))?)")
_PARTICLES = ("то", "же", "таки", "ка", "либо", "нибудь", "де", "с", "за", "под")
_PREFIXES = ("кое", "кой", "по", "во", "в", "пол")
_AFTER_A_CALL = rare(r"[!?] ?(?=[а-яё]+(?:[аяеу]ю|[ую]сь|[жчшс]у) [^!?]*$)")
_HEARERS = ("тебе", "вам", "мне", "нам", "же", "что")
_OTHERS = ("его", "ее", "ему", "ей", "их", "им")


def with_lost_dashes(text: str, names: frozenset[str]) -> str:
    """«-допрыгался-сказал он-и всё» has dashes typed as hyphens. The text keeps its length."""
    # The author's words have begun, so the next such hyphen ends them.
    is_told = False
    done = 0
    for found in _GLUED.finditer(text) if "-" in text[1:] else ():
        left, right = fold(found[1]), fold(found[2])
        if not text.startswith("- "):
            is_told = is_told != bool(sum(text.count(f"{stop}-", done, found.start()) for stop in ",.!?") % 2)
        done = found.end()
        is_tag = left != right and len(left) > 1 and "say" in cues([right]) and not right.startswith(left)
        is_hurried = not text.startswith("- ") and not _may_be_one_word(found)
        if (
            is_tag
            or (left in ("он", "она") and right not in _PARTICLES)
            or (is_hurried and (is_told or _tells(found, names)))
        ):
            text = f"{text[: found.end(1)]}—{text[found.end(1) + 1 :]}"
            is_told = not is_told
    return text


def _may_be_one_word(found: Match[str]) -> bool:
    left, right = fold(found[1]), fold(found[2])
    is_name = found[1].istitle() and found[2].istitle() and found.start() > 1
    return is_name or right in _PARTICLES or left in _PREFIXES or len(left) < 3 or left[:3] == right[:3]


def _tells(found: Match[str], names: frozenset[str]) -> bool:
    """Whether what follows the hyphen opens as the author's words do: «-Салли натянула», «-пячусь»."""
    right, following = fold(found[2]), fold(found[3] or "")
    is_subject = right in ("он", "она", *names) and (is_past(following) or is_present(following))
    return is_subject or (is_first_person(right) and not is_first_person(fold(found[1])))


def untagged_tail(text: str, clause: Span, names: frozenset[str]) -> tuple[int, Certainty] | None:
    """Where the author seems to take over with no dash, and how sure it still is that the rest is said.

    «-Стой где стоишь сказал Джек», «-Док, сюда! Салли машет рукой», «-Ты живой? трясу его».
    """
    found = list(WORD.finditer(text, *clause))
    said = [fold(word[0]) for word in found]
    for place, (first, second) in enumerate(pairwise(said[1:]), 1):
        if text[found[place].end() : found[place + 1].start()] != " ":
            continue
        if first in names and found[place][0].istitle() and (is_past(second) or is_present(second)):
            is_another_word = place > 1 and said[place - 1] in ("я", "что", "как", "если", "когда", "а", "и", "старина")
            return None if is_another_word or said[place - 1] in names else (found[place].start(), Certainty.POSSIBLE)
        if (
            second in ("он", "она", "я", *names)
            and _is_authors_verb(found[place][0])
            and said[place - 1] not in _HEARERS
        ):
            is_said_to_someone = bool({*said[place + 2 : place + 3]} & {*_HEARERS})
            return None if is_said_to_someone else (found[place].start(), Certainty.POSSIBLE)
    if call := _AFTER_A_CALL.search(text, *clause):
        rest = words(text[call.end() : clause.end])
        is_told = "addressed" not in cues(rest) and not {*rest}.isdisjoint(_OTHERS)
        return call.end(), Certainty.POSSIBLE if is_told else Certainty.LIKELY
    return None


def _is_authors_verb(written: str) -> bool:
    word = fold(written)
    kinds = lexicon("speech").kinds(word)
    is_finite = written.islower() and (is_past(word) or is_present(word) or word.endswith(("у", "ю")))
    return is_finite and bool(kinds & {"say", "emote"}) and not word.endswith("ли")
