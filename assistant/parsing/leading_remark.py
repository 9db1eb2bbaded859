"""Finds where the deeds begin in a line that opens with speech: «— Стой! — кричу я, выхватываю револьвер (1)»."""

from assistant.parsing.paragraph import cues
from assistant.patterns import rare
from assistant.text import words

_REMARK = rare(
    r"[-–—―] *[A-ZА-ЯЁ][^(:]{0,300}?[!?…,] *[-–—―] +"
    r'|(?:(?P<lead>[^(«“",:]{1,60}): )?[«“"][A-ZА-ЯЁ][^(«»“”"]{0,300}?(?:[!?…,.][»”"],? *[-–—―]?|[»”"], *[-–—―]) +'
)
_DEEDS = rare(r"(?:[a-zа-яё]|I )[^(.!?:]{0,200}\(\d")
_TAG = rare(r"[^(,]{1,60}?(?:, (?:и |and )?| и | and )")


def deeds_start(line: str) -> int:
    """The offset past the remark and the author's words about it, or 0."""
    may_speak = line[0] in "-–—―" or any(mark in line[:64] for mark in '«“"')
    remark = _REMARK.match(line) if may_speak else None
    if not remark or not _DEEDS.match(line, remark.end()):
        return 0
    if remark["lead"] and not _tells_speech(remark["lead"]):
        return 0
    tag = _TAG.match(line, remark.end())
    return tag.end() if tag and _tells_speech(tag[0]) else remark.end()


def _tells_speech(text: str) -> bool:
    return bool(cues(words(text)) & {"say", "think"})
