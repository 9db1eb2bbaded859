"""Keeps a player's secret deed secret when the GM writes it into a plan."""

from collections.abc import Sequence

from assistant.campaign.fight import House
from assistant.parsing.markup import Spans
from assistant.parsing.stems import content_words, same_deed, same_word
from assistant.patterns import rare
from assistant.systems.seats import Seat
from assistant.text import Span, words

_STEALTH = rare(r"(?i)\b(?:тайно|тайком|втайне|незаметно|скрытно|втихаря|украдкой|secretly|stealthily)\b")


def secret_parts(seat: Seat, house: House) -> tuple[Spans, ...]:
    """The parts of a post in which a plan item is secret."""
    return (seat.private,) if house.reveal_hidden_plans else (seat.private, seat.read.master)


def is_hidden(span: Span, parts: Sequence[Spans]) -> bool:
    return any(part.touch(span) for part in parts)


def is_open(item: str, seats: Sequence[Seat], house: House) -> bool:
    """It is word for word an item of a public plan, or else a phrase of the public text, and in no secret one."""
    posted = ((one, is_hidden(one.span, secret_parts(seat, house))) for seat in seats for one in seat.read.plan)
    places = {hidden for one, hidden in posted if words(one.text) == words(item)}
    phrase = f" {' '.join(words(item))} "
    for seat in seats if not places else ():
        for span in map(seat.read.markup.given, seat.read.layout.lines):
            if phrase in f" {' '.join(words(seat.read.excerpt(span)))} ":
                places.add(is_hidden(span, secret_parts(seat, house)))
    return places == {False}


def mends_open_item(item: str, seats: Sequence[Seat], house: House) -> bool:
    """«метнуть нож в Нэда» for an open «метнуть нож в Пита»: the same deed, in words that only the open text has."""
    own = content_words(item)
    shown: list[str] = []
    told: list[str] = []
    deeds: list[str] = []
    for seat in seats:
        read, parts = seat.read, secret_parts(seat, house)
        deeds += [word for one in read.plan if not is_hidden(one.span, parts) for word in content_words(one.text)[:1]]
        for span in map(read.markup.given, read.layout.lines):
            shown += () if is_hidden(span, parts) else words(read.excerpt(span))
        told += _secret_words(seat, parts)
    repeats_secret = any(same_deed(word, other) for word in own for other in told)
    return bool(own) and own[0] in deeds and _shared(own, shown) == len(own) and not repeats_secret


def _secret_words(seat: Seat, parts: Sequence[Spans]) -> list[str]:
    return [word for part in parts for span in part.merged for word in words(seat.read.excerpt(span))]


def may_be_secret(item: str, seats: Sequence[Seat], house: House) -> bool:
    """An item that no public plan has is secret if a secret deed went unread, or if it repeats secret words."""
    own = content_words(item)
    unread = False
    told: list[str] = []
    for seat in seats:
        read, parts = seat.read, secret_parts(seat, house)
        public = (content_words(one.text) for one in read.plan if not is_hidden(one.span, parts))
        if any(all(any(same_deed(word, twin) for twin in other) for word in own) for other in public):
            return False
        passed_over = read.beside_plan if read.plan else filter(None, [read.unread_plan])
        unread = unread or any(is_hidden(span, parts) for span in passed_over)
        told += _secret_words(seat, parts)
    return unread or _shared(own, told) >= max(2, len(own) / 2)


def is_suspected(item: str, seats: Sequence[Seat], house: House) -> bool:
    """It may be a master message in other words, as nothing in the open text names its deed and its object."""
    ruled_open = house.reveal_hidden_plans or any(fix.public_plan for seat in seats for fix in seat.corrections)
    if ruled_open or not any(seat.read.told_the_gm for seat in seats):
        return False
    shown = [word for seat in seats for word in words(seat.read.text_of(seat.read.layout.parts.body))]
    return not all(any(same_deed(word, twin) for twin in shown) for word in content_words(item)[:2])


def is_stealthy(item: str) -> bool:
    """«тайно достать нож», in a plan that only the GM has seen."""
    return bool(_STEALTH.search(item))


def _shared(own: Sequence[str], others: Sequence[str]) -> int:
    return sum(any(same_word(word, other) for other in others) for word in own)
