"""Finds where the deeds begin in a line that opens with speech: «— Стой! — кричу я, выхватываю револьвер (1)»."""

import re

from assistant.parsing.paragraph import cues
from assistant.text import words

_REMARK = re.compile(
    r"[-–—―] *[A-ZА-ЯЁ][^(:]{0,300}?[!?…,] *[-–—―] +"
    r'|(?:(?P<lead>[^(«“",:]{1,60}): )?[«“"][A-ZА-ЯЁ][^(«»“”"]{0,300}?(?:[!?…,.][»”"],? *[-–—―]?|[»”"], *[-–—―]) +'
)
_DEEDS = re.compile(r"(?:[a-zа-яё]|I )[^(.!?:]{0,200}\(\d")
_TAG = re.compile(r"[^(,]{1,60}?(?:, (?:и |and )?| и | and )")


def deeds_start(line: str) -> int:
    """The offset past the remark and the author's words about it, or 0."""
    remark = _REMARK.match(line)
    if not remark or not _DEEDS.match(line, remark.end()):
        return 0
    if remark["lead"] and not _tells_speech(remark["lead"]):
        return 0
    tag = _TAG.match(line, remark.end())
    return tag.end() if tag and _tells_speech(tag[0]) else remark.end()


def _tells_speech(text: str) -> bool:
    return bool(cues(words(text)) & {"say", "think"})
