"""Finds whom the author's words name as the one who says a remark."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from assistant.parsing.markup import Markup
from assistant.parsing.paragraph import cues
from assistant.parsing.wordforms import is_past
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
_GOES_ON = rare(r"(?i)добав|прибав|продолж|повтор|\b(?:снова|опять|потом|затем|тогда|наконец|сразу|вдруг|вслух)\b")
_REPLIES = ("огрыз", "отозв", "отзыв", "ответ", "отвеч", "откли", "возра", "парир")
_REACH = 80


def speakers_of(markup: Markup, remark: Span) -> set[str]:
    """Folded. A name that doesn't decline, such as «Салли», may as well be the hearer's."""
    plain, (start, end) = markup.plain, markup.in_plain(remark)
    before, after = _BEFORE.search(plain, max(0, start - _REACH), start), _AFTER.match(plain, end, end + _REACH)
    told = []
    # «Билл ухмыльнулся:» gives him the remark as well as any verb of speech.
    if before and ("say" in cues(words(before[2])) or any(map(is_past, words(before[2])[:2]))):
        told.append((before[1], before[2]))
    if after and "say" in cues(words(after[1])):
        told.append((after[2], after[1]))
    return {words(name)[0] for name, verb in told if not cues(words(verb)) & {"first", "third"}}


def _led_in_by_another(lead: str, own_name: str) -> bool:
    """«Бандит обернулся и прохрипел:», but not «Шериф добавил:»."""
    found = _LEAD.search(lead)
    if not found or not is_past(fold(found["verb"])) or set(words(found[0])) & set(words(own_name)):
        return False
    return not _GOES_ON.search(found[0]) and not cues(words(found[0])) & {"first", "third"}


def replies(markup: Markup, remarks: Iterable[Span], own_name: str) -> Iterator[Span]:
    """The side of an exchange that is given to «бандит». With no exchange, such a word names the post's character."""
    plain, said_until = markup.plain, None
    for start, group in groupby(remarks, key=lambda one: plain.rfind("\n", 0, markup.in_plain(one).start)):
        line = list(group)
        tag = _SUBJECT.match(plain, first_end := markup.in_plain(line[0]).end, first_end + _REACH)
        verb = words(tag["verb"]) if tag and not set(words(tag[0])) & set(words(own_name)) else []
        begins = markup.in_plain(line[0]).start
        if said_until is not None and _led_in_by_another(plain[max(said_until, begins - _REACH) : begins], own_name):
            yield from line
        elif said_until is not None and cues(verb) & {"say", "first", "third"} == {"say"}:
            follows_at_once = not WORD.search(plain[said_until:start].partition("\n")[2])
            yield from line if follows_at_once or any(word.startswith(_REPLIES) for word in verb) else ()
        said_until = markup.in_plain(line[-1]).end
