"""Finds whom the author's words name as the one who says a remark."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from assistant.parsing.markup import Markup
from assistant.parsing.paragraph import cues
from assistant.parsing.stems import named
from assistant.parsing.wordforms import is_past, is_told
from assistant.patterns import rare
from assistant.text import WORD, Span, fold, words

# «Билл зло крикнул: …» and «…, — крикнул Билл». A name in any other case is the hearer's, and is spelt otherwise.
_BEFORE = rare(r"([A-ZА-ЯЁ]\w++)((?: \w++){1,3}):\s*[-–—«“\"]? *$")
_AFTER = rare(r"[»”\",.]* *[-–—] +((?:\w+ ){1,2}?)([A-ZА-ЯЁ]\w++)")
# «…, — зло огрызнулся старый бандит.»: a noun, and no pronoun or gerund, ends the author's words.
_SUBJECT = rare(
    r"[»”\",.]* *[-–—] +(?P<verb>(?:\w+ ){1,3}?)(?:\w+(?:[ыио]й|[ая]я) )?"
    r"(?!она?\b|вслед|вслух|ответ)\w*(?:[бгджзклнпрстфцчшщ]|[^аяс\W][аяь]|[ыио]й)(?: из \w+)?(?=[.,;:\n]|$)"
)
_LEAD = rare(r"(?:\n|[.!?…] )[А-ЯЁ]\w+(?<![ео])(?<![аи]в)(?<!сь) (?P<verb>\w+)[^.!?…\n:]*:\s*[-–—«“\"]? *$")
_BY_PRONOUN = rare(r"[»”\",.]* *[-–—] +(?:\w+ ){1,2}(она?)\b")
_DID = rare(r"([А-ЯЁ]\w+) (\w{2,}л(?:а|ся|ась)?)\b")
_GOES_ON = rare(r"(?i)добав|прибав|продолж|повтор|\b(?:снова|опять|потом|затем|тогда|наконец|сразу|вдруг|вслух)\b")
_REPLIES = ("огрыз", "отозв", "отзыв", "ответ", "отвеч", "откли", "возра", "парир")
_REACH = 80
_SENTENCE_START = rare(r"(?s).*(?:[.!?…»”] +(?=[А-ЯЁA-Z])|\n(?=[^\n]*\w))")
# The author's words between two halves of a remark: «— Стой, — сказал Том, — а то хуже будет».
_INSIDE = rare(r"(?<=[,!?…»”])( ?[-–—] +)(?:(?![-–—] )[^\n.!?…:«»])+, ?[-–—] +$")
_SENTENCE_REST = rare(r"[»”\"][^.!?…\n]*")
_PHRASE_BREAK = rare(r", (?:[аи] |но )?| [аи] | но | [-–—] ")
_PRONOUNS = ("он", "она", "я")
# A sentence opens with a capital, whether or not its first word is a name.
_NO_NOUN = rare(r"[оеи]$|[аеиуы]в$|сь$|^(?:тут|вдруг|потом|затем|тогда|снова|опять|наконец|сразу|теперь|.{1,2})$")


def speakers_of(markup: Markup, remark: Span) -> set[str]:
    """Folded. A name that doesn't decline, such as «Салли», may as well be the hearer's."""
    plain, (start, end) = markup.plain, markup.in_plain(remark)
    if inside := _INSIDE.search(plain, max(0, start - _REACH), start):
        end = inside.start()
    before, after = _BEFORE.search(plain, max(0, start - _REACH), start), _AFTER.match(plain, end, end + _REACH)
    told = []
    # «Билл ухмыльнулся:» gives him the remark as well as any verb of speech.
    if before and ("say" in cues(words(before[2])) or any(map(is_past, words(before[2])[:2]))):
        told.append((before[1], before[2]))
    if after and "say" in cues(words(after[1])):
        told.append((after[2], after[1]))
    found = {words(name)[0] for name, verb in told if not cues(words(verb)) & {"first", "third"}}
    return found | set(_subject_of_saying(_lead_in(plain, start)))


def is_only_a_subject(name: str, texts: Iterable[str]) -> bool:
    """«Клара» is never the hearer, nor is «Сэм» where «Сэму» is written too; «Кэт» and «Салли» may be."""
    if name.endswith(("а", "я")):
        return True
    declined = re.compile(rf"(?i)\b{re.escape(name.rstrip('ьй'))}(?:[аяую]|[ое]м)\b")
    return any(declined.search(fold(text)) for text in texts)


def _lead_in(plain: str, start: int) -> str:
    """The sentence that leads up to a remark, in its line or in the one above."""
    inside = _INSIDE.search(plain, max(0, start - 2 * _REACH), start)
    lead = plain[inside.end(1) if inside else max(0, start - 2 * _REACH) : start]
    earlier = _SENTENCE_START.match(lead)
    lead = lead[earlier.end() if earlier else 0 :].rstrip(' \n-–—«“"')
    return "" if lead.endswith((".", "!", "?", "…")) else lead


def _subject_of_saying(lead: str) -> list[str]:
    """«Сэм, пятясь к двери, обернулся и заорал ему»: the capitalised words of the last subject before the verb."""
    if not lead:
        return []
    phrases = [WORD.findall(phrase) for phrase in _PHRASE_BREAK.split(lead)]
    saying = [place for place, phrase in enumerate(phrases) if "say" in cues([fold(word) for word in phrase])]
    for phrase in reversed(phrases[: saying[-1] + 1]) if saying else ():
        folded = [fold(word) for word in phrase]
        verb = next((at for at, word in enumerate(phrase) if _is_finite(word, folded[at + 1 :])), None)
        if verb is None and not all(word.istitle() for word in phrase):
            continue
        if not set(_PRONOUNS).isdisjoint(folded):
            return []
        # «Тут заорал Сэм» has its subject after the verb.
        opens_with_adverb = verb and all(map(_NO_NOUN.search, folded[:verb]))
        own = phrase[verb + 1 : verb + 2] if verb is not None and opens_with_adverb else []
        if names := [fold(word) for word in phrase[:verb] + own if word.istitle()]:
            return names
    return []


def _is_finite(word: str, later: list[str]) -> bool:
    """«Билл» and «Майкл» end as verbs do, but a verb follows them."""
    is_name = word.istitle() and any(is_told(one) for one in later)
    return is_told(fold(word)) and not is_name


def is_said_to_the_character(markup: Markup, remark: Span, own_name: str) -> bool:
    """«Бандит кричал ему «…», но Клэй только усмехнулся»: the sentence has the character beside the speaker."""
    plain, (start, end) = markup.plain, markup.in_plain(remark)
    lead = _lead_in(plain, start)
    subject = [word for word in _subject_of_saying(lead) if not _NO_NOUN.search(word)]
    if not subject or named(" ".join(subject), [own_name]):
        return False
    rest = _SENTENCE_REST.match(plain, end, end + _REACH)
    around = lead[fold(lead).find(subject[0]) :] + (rest[0] if rest else "")
    return bool(named(around, [own_name])) or not {"мне", "нам", "я"}.isdisjoint(words(around))


def _led_in_by_another(lead: str, own_name: str) -> bool:
    """«Бандит обернулся и прохрипел:», but not «Шериф добавил:»."""
    found = _LEAD.search(lead)
    if not found or not is_past(fold(found["verb"])) or set(words(found[0])) & set(words(own_name)):
        return False
    return not _GOES_ON.search(found[0]) and not cues(words(found[0])) & {"first", "third"}


def _is_of_the_other_sex(plain: str, remark_end: int, own_name: str) -> bool:
    """«…, — огрызнулась она», in a post that has «Том кинул»."""
    tag = _BY_PRONOUN.match(plain, remark_end, remark_end + _REACH)
    own = [verb for name, verb in _DID.findall(plain) if fold(name) in words(own_name)] if tag else []
    return bool(tag and own) and all(verb.endswith(("ла", "лась")) != (tag and tag[1] == "она") for verb in own)


def replies(markup: Markup, remarks: Iterable[Span], own_name: str) -> Iterator[Span]:
    """The side of an exchange that is given to «бандит». With no exchange, such a word names the post's character."""
    plain, said_until = markup.plain, None
    for start, group in groupby(remarks, key=lambda one: plain.rfind("\n", 0, markup.in_plain(one).start)):
        line = list(group)
        tag = _SUBJECT.match(plain, first_end := markup.in_plain(line[0]).end, first_end + _REACH)
        verb = words(tag["verb"]) if tag and not set(words(tag[0])) & set(words(own_name)) else []
        begins = markup.in_plain(line[0]).start
        lead = "" if said_until is None else plain[max(said_until, begins - _REACH) : begins]
        if _is_of_the_other_sex(plain, first_end, own_name) or _led_in_by_another(lead, own_name):
            yield from line
        elif said_until is not None and cues(verb) & {"say", "first", "third"} == {"say"}:
            follows_at_once = not WORD.search(plain[said_until:start].partition("\n")[2])
            yield from line if follows_at_once or any(word.startswith(_REPLIES) for word in verb) else ()
        said_until = markup.in_plain(line[-1]).end
