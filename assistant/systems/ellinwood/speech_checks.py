"""The checks of what a character says in a combat move."""

from assistant.findings import error, warning
from assistant.parsing.asides import is_aside
from assistant.parsing.attribution import is_said_to_the_character, replies, speakers_of
from assistant.parsing.paragraph import Certainty
from assistant.parsing.speech import Remark
from assistant.systems.ellinwood.case import Case, Found
from assistant.systems.findings import counted_words
from assistant.systems.seats import Seat
from assistant.text import Span, words


def remark_key(remark: Remark) -> str:
    return " ".join(words(remark.text))


def speech_length(case: Case) -> Found:
    """C9, C10: a turn's posts share the limit. Only words that are surely spoken can accuse."""
    limit = case.house.word_limit
    sure = possible = 0
    said: set[str] = set()
    whispered = False
    # The passages in doubt that the GM hasn't been shown, in the last post that has any.
    unshown: tuple[Seat, list[Span]] | None = None
    for posted in case.move.posts:
        if case.move.late and posted is case.move.posts[1]:
            sure = possible = 0
            unshown = None
        seat, earlier = posted.seat, sure
        # A post sent again to mend the first doesn't say its words twice.
        remarks = (
            [remark for remark in seat.speech.remarks if remark_key(remark) not in said]
            if said
            else list(seat.speech.remarks)
        )
        said.update(map(remark_key, remarks) if len(case.move.posts) > 1 else ())
        # Whose the words are matters only where they may come to too many.
        may_exceed = len(case.move.posts) > 1 or sum(remark.words for remark in remarks) > limit
        doubtful = _doubtful(remarks, seat, case) if may_exceed else []
        doubtful = remarks if len(case.move.posts) > 1 and is_aside(seat.read) else doubtful
        whispered = whispered or any(seat.read.is_secret(remark.span) for remark in remarks)
        if any(fix.speech_words is not None for fix in seat.corrections):
            own = counted_words(seat)
            own_sure, doubtful = own, []
        else:
            own = sum(remark.words for remark in remarks)
            own_sure = own - sum(remark.words for remark in doubtful)
        if seat is case.move.second_plan and not case.move.replans:
            # It may replace the first post as well as add to it.
            sure = earlier = 0
        sure, possible = sure + own_sure, possible + own
        unshown = (seat, [remark.span for remark in doubtful]) if doubtful else unshown
        counted = [remark.span for remark in remarks if remark.counted]
        shown = max(sure, earlier + sum(remark.words for remark in remarks if remark.counted) if doubtful else sure)
        if sure > limit and own_sure:
            variant = "shared" if earlier else ""
            yield (
                seat,
                error(
                    "speech-too-long",
                    *counted,
                    variant=variant,
                    secret=whispered,
                    words=shown,
                    limit=limit,
                    excess=shown - limit,
                ),
            )
        elif possible > limit and own and (unshown or possible - own <= limit):
            where, spans = unshown or (seat, counted)
            yield where, warning("speech-uncertain", *spans, secret=whispered, sure=sure, words=possible, limit=limit)
            unshown = None


def _doubtful(remarks: list[Remark], seat: Seat, case: Case) -> list[Remark]:
    answers = set(replies(seat.read.markup, (one.span for one in remarks), case.move.character))
    return [
        one
        for one in remarks
        if one.certainty < Certainty.SURE or one.span in answers or _may_be_anothers(one, seat, case)
    ]


def _may_be_anothers(remark: Remark, seat: Seat, case: Case) -> bool:
    """Another character has said it before, or the author's words give it to one by name."""
    own = case.move.character
    if case.first_said and case.first_said.get(remark_key(remark), own) != own:
        return True
    if is_said_to_the_character(seat.read.markup, remark.span, own):
        return True
    others = {word for name in case.cast if name != own for word in words(name)}
    return bool(others) and bool(speakers_of(seat.read.markup, remark.span) & others - set(words(own)))


def reported_speech(case: Case) -> Found:
    """C9: speech should be direct."""
    for posted in case.move.posts:
        if spans := posted.seat.read.speech.reported:
            yield posted.seat, warning("speech-reported", *spans)
