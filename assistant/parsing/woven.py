"""Parts the priced deeds of a paragraph from the remarks woven among them: «— Стой! — кричу я и стреляю (1)»."""

from collections.abc import Iterator

from assistant.parsing.markup import Spans
from assistant.parsing.paragraph import cues
from assistant.patterns import rare
from assistant.text import Span, words

_PRICE = (
    r"[(\[][^()\[\]]{0,30}(?:\d|очк)|(?:\d|одно|два|три|полтора) (?:очк|од\b)|пол-?очка|[-–—] \d(?:[.,]5)?(?:[.,]|$)"
)
_PRICED = rare(_PRICE)
_UNPRICED = rf"(?:(?!{_PRICE})[^*])"
_QUOTED = (
    r'(?:(?<=: )[«“"][^«»“”"]{1,300}[»”"]|[«“"][A-ZА-ЯЁ][^«»“”"]{0,300}(?:[!?.…][»”"]|[»”"](?=, ?[-–—]))'
    r"|(?<=[.!?…] )«[А-ЯЁ][^«»]{0,300}»(?=\.))"
    r"(?! ?[(\[]\d| [-–—] \d)[,.]?(?: ?[-–—] ?(?!\d))?"
)
_DASH = r"(?:^|(?<=[.!?…:*,] )|(?<=[.!?]))[-–—] ?(?=[A-ZА-ЯЁ])"
_REMARK = rare(
    rf"{_QUOTED}|{_DASH}{_UNPRICED}{{1,400}}?(?:[,.!?…] ?[-–—](?! ?\d) ?|(?= \*)|$)"
    rf"|(?<=: )[-–—] [A-ZА-ЯЁ]{_UNPRICED}{{1,200}}?[.!?…]+ "
    # Typed with no capitals, it is known by the author's words or by a colon.
    rf"|^[-–—] ?[а-яё]{_UNPRICED}{{1,200}}? [-–—] (?=\w+ (?:я|она?)\b)|(?<=: )[-–—] [а-яё]{_UNPRICED}{{1,200}}?[!?]+"
)
_SIGN_OF_SPEECH = rare(r'[-–—«“"]')
_MAY_SPEAK = rare(r'[«“"][A-ZА-ЯЁ]|(?:^|[.!?…:*,] ?)[-–—] ?[A-ZА-ЯЁ]|[-–—] \w+ (?:я|она?)\b|: [-–—] ')
_CLAUSE_END = rare(r"(?:[,.!?…]+ |(?<=\w) (?=и |and ))(?:и |and )?|(?<=[)\]]) (?:и )?")
# «Простите, проспала, это за 4 ход: …»
_EXCUSE = rare(
    r"(?i)(?![^:]*(?:перемещ|движен))[^:()]{0,60}"
    r"\b(?:за (?:(?:\d+(?:-?й)?|\w+[ыои]й) )?ход\b[^:()]{0,25}|это за (?:\d+(?:-?[ыои]?й)?|\w+[ыои]й)): (?=[^:]+$)"
)
_EDGES = " *,:.…"


def past_excuse(line: str) -> int:
    """Where the deeds begin in a line that opens with an apology, or 0."""
    excuse = _EXCUSE.match(line) if ": " in line[:90] and "за " in line[:90].lower() else None
    return excuse.end() if excuse else 0


def deeds_among_remarks(line: str) -> list[Span]:
    """The stretches with a price, without the words that say who speaks. A line with no remark has none."""
    may_hold_both = _SIGN_OF_SPEECH.search(line) and _MAY_SPEAK.search(line) and _PRICED.search(line)
    remarks = [Span(*found.span()) for found in _REMARK.finditer(line)] if may_hold_both else []
    if not remarks:
        return []
    between = (part for part in Spans(remarks).outside(Span(0, len(line))) if _PRICED.search(line, *part))
    return [_trimmed(_without_speaking(part, line), line) for part in between]


def _clauses(part: Span, line: str) -> Iterator[Span]:
    start = part.start
    for joint in _CLAUSE_END.finditer(line, *part):
        if line.count("(", part.start, joint.start()) == line.count(")", part.start, joint.start()):
            yield Span(start, joint.start())
            start = joint.end()
    yield Span(start, part.end)


def _without_speaking(part: Span, line: str) -> Span:
    """«кричу я и…» after a remark, and «…и добавляю:» before one."""
    clauses = list(_clauses(part, line))
    priced = [at for at, one in enumerate(clauses) if _PRICED.search(line, *one)] or [0, len(clauses) - 1]
    speaking = [at for at, one in enumerate(clauses) if cues(words(one.of(line))) & {"say", "think", "voice"}]
    first = 1 if part.start and 0 in speaking and priced[0] else 0
    last = next((at - 1 for at in speaking if at > priced[-1] and part.end < len(line)), len(clauses) - 1)
    return Span(clauses[first].start, clauses[last].end)


def _trimmed(part: Span, line: str) -> Span:
    text = part.of(line)
    return Span(part.end - len(text.lstrip(_EDGES)), part.start + len(text.rstrip(_EDGES)))
