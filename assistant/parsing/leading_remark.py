"""Finds where the deeds begin in a line that opens with speech or an apology: «— Стой! — кричу я, стреляю (1)»."""

from assistant.parsing.paragraph import cues
from assistant.patterns import rare
from assistant.text import words

_REMARK = rare(
    r"[-–—―] *[A-ZА-ЯЁ][^(:]{0,300}?[!?…,] *[-–—―] +"
    r'|(?:(?P<lead>[^(«“",:]{1,60}): )?[«“"][A-ZА-ЯЁ][^(«»“”"]{0,300}?(?:[!?…,.][»”"],? *[-–—―]?|[»”"], *[-–—―]) +'
)
_DEEDS = rare(r"(?:[a-zа-яё]|I )[^(.!?:]{0,200}\(\d")
# «…— крикнула она Доку. Перевязываю руку (3)», with no dash to take the remark up again.
_AUTHORS_SENTENCES = rare(r"[^(—–«\"]{1,300}[.!…] (?<!- )(?=[А-ЯЁA-Z][^(.!?:]{0,200}\(\d)")
# «Простите, проспала, это за 4 ход: …»
_EXCUSE = rare(
    r"(?i)(?![^:]*(?:перемещ|движен))[^:()]{0,60}\bза (?:\d+(?:-?й)?|\w+[ыои]й) ход\b[^:()]{0,25}: (?=[^:]+$)"
)
_TAG = rare(r"[^(,]{1,60}?(?:, (?:и |and )?| и | and )")


def deeds_start(line: str) -> int:
    """The offset past the remark and the author's words about it, or 0."""
    if ": " in line[:90] and " ход" in line[:90] and (excuse := _EXCUSE.match(line)):
        return excuse.end()
    may_speak = line[0] in "-–—―" or any(mark in line[:64] for mark in '«“"')
    remark = _REMARK.match(line) if may_speak else None
    if not remark or (remark["lead"] and not _tells_speech(remark["lead"])):
        return 0
    if not _DEEDS.match(line, remark.end()):
        told = _AUTHORS_SENTENCES.match(line, remark.end())
        return told.end() if told else 0
    tag = _TAG.match(line, remark.end())
    return tag.end() if tag and _tells_speech(tag[0]) else remark.end()


def _tells_speech(text: str) -> bool:
    return bool(cues(words(text)) & {"say", "think"})
