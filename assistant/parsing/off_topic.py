"""Finds where a player stops planning and talks of their own life, whose dates and hours look like a plan's times."""

from assistant.lexicon import lexicon
from assistant.parsing.plan_signs import has_price
from assistant.patterns import rare
from assistant.text import words

_SENTENCE_START = rare(r"^|(?<=[.!?…)] )(?<![Pp]\. )(?<![Pp]\.[Ss]\. )")
_LABEL = rare(r"(?i)\(\(|//|\W{0,2}(?:оф+(?:топ\w*)?|оос|ooc|offtop\w*)\b")
_HEADING = rare(r"(?i)(?:действи|перемещени|заявк|план|action|move|plan)\w*:")


def off_topic_start(line: str) -> int | None:
    """«Офф: с 1 по 10 я в отпуске», to the end of the line. A price or a heading after it shows it to be a plan."""
    for start in (found.start() for found in _SENTENCE_START.finditer(line)):
        rest = line[start:]
        if rest and _is_off_topic(rest) and not has_price(rest) and not _HEADING.search(rest):
            return start
    return None


def _is_off_topic(rest: str) -> bool:
    following = _SENTENCE_START.search(rest, 1)
    sentence = rest[: following.start()] if following else rest
    has_number = any(map(str.isdigit, sentence))
    if has_number and lexicon("aside").kinds_in(words(sentence)) & {"absent", "real_life"}:
        return not _opens_with_deed(sentence)
    return bool(_LABEL.match(rest)) and not lexicon("deeds").kinds_in(words(rest))


def _opens_with_deed(sentence: str) -> bool:
    """«бегу к телеге 2, допишу потом»."""
    return bool(lexicon("deeds").kinds_in(words(sentence)[:2]))
