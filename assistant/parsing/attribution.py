"""Finds whom the author's words name as the one who says a remark."""

from assistant.parsing.markup import Markup
from assistant.parsing.paragraph import cues
from assistant.patterns import rare
from assistant.text import Span, words

# «Билл зло крикнул: …» and «…, — крикнул Билл». A name in any other case is the hearer's, and is spelt otherwise.
_BEFORE = rare(r"([A-ZА-ЯЁ]\w++)((?: \w++){1,3}): *[-–—«“\"]? *$")
_AFTER = rare(r"[»”\",.]* *[-–—] +((?:\w+ ){1,2}?)([A-ZА-ЯЁ]\w++)")
_REACH = 80


def speakers_of(markup: Markup, remark: Span) -> set[str]:
    """Folded. A name that doesn't decline, such as «Салли», may as well be the hearer's."""
    plain, (start, end) = markup.plain, markup.in_plain(remark)
    before, after = _BEFORE.search(plain, max(0, start - _REACH), start), _AFTER.match(plain, end, end + _REACH)
    told = [before and (before[1], before[2]), after and (after[2], after[1])]
    return {
        words(name)[0]
        for name, verb in filter(None, told)
        if "say" in (found := cues(words(verb))) and not found & {"first", "third"}
    }
