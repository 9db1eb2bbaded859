"""What the GM has written in the thread, and which part of it everyone may read."""

from collections.abc import Iterable

from assistant.systems.seats import Seat
from assistant.text import Span


def may_be_open(seat: Seat, secret: Span) -> bool:
    """It is secret only because a paste doesn't show where a private block began."""
    return not seat.read.master.touch(secret) and not seat.read.markup.private.touch(secret)


def gm_words(seats: Iterable[Seat]) -> str:
    """What the GM wrote in these posts, without what the product did."""
    return "\n".join(seat.read.text_of(seat.read.layout.parts.body) for seat in seats if seat.role == "gm")


def open_gm_words(seats: Iterable[Seat]) -> str:
    """As `gm_words`, without the lines that are known to hold anything private."""
    posts = (seat for seat in seats if seat.role == "gm")
    return "\n".join(line.of(seat.read.markup.plain) for seat in posts for line in open_gm_lines(seat))


def open_gm_lines(seat: Seat) -> list[Span]:
    read = seat.read
    return [line for line in read.plain_lines(read.layout.parts.body) if may_be_open(seat, read.markup.given(line))]
