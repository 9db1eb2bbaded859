"""Reads a clause that only says which turn it is, in any of the GM's words: «Даю третий ход», «Ход II, прошу»."""

from collections.abc import Iterator
from re import Match

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.terms import NUMBERS
from assistant.patterns import rare
from assistant.text import words

_CLAUSE = rare(r"[^.!?:;,()\n]+")
_ORDINAL_FORM = rare(r"(?:перв|втор|трет|четверт|пят|шест|седьм|восьм|девят|десят)(?:[ыои]й|ь?[ое]му?)")
_IN_DIGITS = rare(r"(\d{1,2})(-?(?:[ыои]?й|[ое]?му?))?")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# «Третий ход, боюсь, будет завтра»; but «Третий ход, не зевайте».
_PUT_OFF = rare(r"[^.!?\n]*\b(?:буд[еу]т|начн\w+|откро\w+|позже|не (?!\w+[ий]те\b|\w+м\b))")
_LONGEST_CLAUSE = 50


def turns_opened(text: str) -> Iterator[tuple[Match[str], int]]:
    """Each such clause of a folded text, and the turn that it opens. One word of story in it, and it opens none."""
    for clause in _CLAUSE.finditer(text):
        said = words(clause[0].partition(" до ")[0]) if len(clause[0]) <= _LONGEST_CLAUSE else []
        numbered = [word for word in said if _number(word)]
        kinds = [lexicon("opening").kinds(word) for word in said if word not in numbered]
        if len(numbered) != 1 or not kinds or not all(kinds):
            continue
        every = frozenset().union(*kinds)
        is_ordinal = not numbered[0].isdecimal() and numbered[0] not in (*NUMBERS, *_ROMAN)
        # «Даю два хода» and «у нас 3 раунд» differ only in the ending, which the list of units knows.
        if "unit" not in every and not (is_ordinal and every & {"opens", "played"}):
            continue
        if not every & {"opens", "goes", "closes", "played"} and ("to" in every or _PUT_OFF.match(text, clause.end())):
            continue
        yield clause, _number(numbered[0]) + bool(every & {"closes", "played"})


def _number(word: str) -> int:
    if digits := _IN_DIGITS.fullmatch(word):
        return int(digits[1])
    if word in _ROMAN:
        return _ROMAN.index(word) + 1
    return ordinal(word) if _ORDINAL_FORM.fullmatch(word) else NUMBERS.get(word, 0)
