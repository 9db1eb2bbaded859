"""Sets aside the remarks that a post gives by name to another character of the thread."""

from collections.abc import Iterable, Sequence
from functools import cache

from assistant.parsing.attribution import is_only_a_subject, speakers_of
from assistant.systems.seats import Seat
from assistant.text import WORD, fold, words


def mark_anothers_words(seats: Sequence[Seat], cast: Iterable[str]) -> None:
    """Where a name may as well be the hearer's, the remark stays, and the count of words says that it is in doubt."""
    characters = {*cast, *(seat.character for seat in seats if seat.role != "gm")}
    if len(characters) < 2:
        return
    spellings = {word for name in characters for word in WORD.findall(name) if word.istitle() and len(word) > 2}
    is_subject = cache(lambda name: is_only_a_subject(name, (seat.read.markup.plain for seat in seats)))
    for seat in (one for one in seats if one.role == "player"):
        markup = seat.read.markup
        if present := [word for word in spellings if word not in seat.character and word in markup.plain]:
            own, named = set(words(seat.character)), set(map(fold, present))
            told = ((one, speakers_of(markup, one.span)) for one in seat.read.speech.remarks)
            seat.anothers = tuple(one for one, by in told if own.isdisjoint(by) and any(map(is_subject, by & named)))
