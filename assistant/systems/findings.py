"""What is done with a post's findings in any game, and the questions that any game puts to the GM."""

from collections.abc import Collection, Iterable, Iterator

from assistant.campaign.table import closest
from assistant.campaign.writing import Answer
from assistant.findings import Finding, note, warning
from assistant.parsing.asides import is_aside
from assistant.parsing.open_secrets import secret_in_the_open
from assistant.parsing.stems import named
from assistant.patterns import rare
from assistant.systems.gm_words import gm_words as gm_words
from assistant.systems.gm_words import may_be_open as may_be_open
from assistant.systems.gm_words import open_gm_lines as open_gm_lines
from assistant.systems.gm_words import open_gm_words as open_gm_words
from assistant.systems.report import CheckedPost, Question
from assistant.systems.seats import Seat
from assistant.systems.turns import Turn
from assistant.text import Span, words

_SENTENCE = rare(r"(?m)(?:^|(?<=[.!?…] ))[^-–—«\n][^.!?…\n]{0,300}")
_MODIFIES = rare(
    r"(?<![\w.,(])(?<!\d )[-+–]\d|(?i:\b(?:штраф|penalty|трудн\w+ местн|местность трудн|difficult terrain))"
)
_PUTS_OUT = rare(
    r"(?i)(?<!не )\b(?:выбы(?:вает|вают|л[аи]?)|убита?|м[её]ртва?|без сознания|теряет сознание|is out|is dead)\b"
)


def counted_words(seat: Seat) -> int:
    """The GM's count if there is one, else ours."""
    corrected = [fix.speech_words for fix in seat.corrections if fix.speech_words is not None]
    return corrected[-1] if corrected else seat.speech.words


def reading_doubts(seat: Seat) -> Iterator[Finding]:
    """What was hard to read in a post, whatever the game."""
    read = seat.read
    if read.failure:
        yield Finding("post-unread", "warning", (), read.failure.facts, read.failure.code)
    for span in read.layout.unread:
        yield warning("roll-unread", read.markup.given(span))
    for span in read.layout.typed:
        yield warning("roll-typed", read.markup.given(span))
    for roll in read.rolls:
        if not roll.possible:
            yield warning("roll-impossible", roll.span, die=roll.die)
    if read.is_draft and (secret := secret_in_the_open(read)):
        yield warning("secret-in-text", secret)
    if read.layout.fold:
        yield warning("rolls-folded", read.markup.given(read.layout.fold))


def master_messages(seats: Iterable[Seat], has_plans: bool = True) -> Iterator[Question]:
    """No rule acts on these words, so the GM has to read them."""
    from assistant.parsing.unused import may_order_deed, open_addresses  # A check needs none of it.

    for seat in seats:
        told = (
            seat.read.told_the_gm if has_plans else " ".join(seat.read.text_of(seat.read.layout.parts.master).split())
        )
        if seat.role == "player" and len(words(told)) > 1:
            facts = {"character": seat.character, "passage": told.rstrip(".")}
            yield Question("master-message", facts, blocks=False, warns=has_plans and may_order_deed(told))
        for passage in open_addresses(seat.read) if seat.role == "player" else ():
            yield Question("master-message", {"character": seat.character, "passage": passage}, blocks=False)


def rolls_under_message(seats: Iterable[Seat]) -> Iterator[Question]:
    """A player hides one roll there, and hardly all of them. One answer settles every such post."""
    for seat in (one for one in seats if one.role == "player" and not one.open_rolls and len(one.read.rolls) > 1):
        if all(seat.is_under_message(roll.span) for roll in seat.read.rolls):
            answer = Answer((), {"open_rolls": True})
            yield Question("rolls-in-message", {"character": seat.character}, answer, blocks=False, warns=True)


def edited_posts(seats: Iterable[Seat]) -> Iterator[Question]:
    """The report has them too, but the GM who only resolves a turn never opens it."""
    for seat in seats:
        waived = any("post-edited" in fix.waive for fix in seat.corrections)
        if seat.role == "player" and seat.read.post.edited and seat.read.rolls and not waived:
            yield Question("post-edited", {"character": seat.character, "time": seat.read.post.edited}, blocks=False)


def correction_of(seat: Seat, **values: object) -> Answer | None:
    if seat.time is None:
        return None
    post = {"speaker": seat.read.post.speaker, "time": seat.time.strftime("%d.%m.%Y %H:%M")}
    return Answer(("corrections",), post | values, repeats=True)


def maybe_public(seat: Seat, secrets: Iterable[Span]) -> Iterator[Question]:
    if seat.time and any(may_be_open(seat, span) for span in secrets):
        answer = correction_of(seat, public_plan=True)
        yield Question("plan-hidden", {"character": seat.character}, answer, blocks=False, warns=True)


def guessed_turn(turn: Turn, before: Turn) -> Iterator[Question]:
    """The GM opened the turn before in so many words, and not this one."""
    if before.declared and not turn.declared and turn.seats:
        facts = {"character": turn.seats[0].character, "turn": turn.number, "before": before.number}
        yield Question(
            "turn-guessed", facts, correction_of(turn.seats[0], turn=before.number), blocks=False, warns=True
        )


def set_aside(turn: Turn) -> Iterator[Question]:
    """Dice and plans in the posts that were taken for the end of the turn before."""
    for seat in turn.asides:
        if seat.is_ahead:
            facts: dict[str, object] = {"character": seat.character, "number": seat.index + 1}
            yield Question("post-ahead", facts, correction_of(seat, turn=turn.number), blocks=False)
        elif not is_aside(seat.read):
            facts = {"character": seat.character, "number": seat.index + 1, "before": turn.number - 1}
            facts["turn"] = turn.number
            yield Question("post-set-aside", facts, correction_of(seat, turn=turn.number - 1), blocks=False, warns=True)


def posted_rulings(seats: Iterable[Seat], present: Collection[str]) -> Iterator[Question]:
    """A ruling counts only from the campaign file, so the game drops those of these that the file has."""
    for sentence in _SENTENCE.findall(gm_words(seats)):
        puts_out = _PUTS_OUT.search(sentence) and named(sentence, present)
        if puts_out or _MODIFIES.search(sentence):
            code = "posted-out" if puts_out else "posted-modifier"
            yield Question(code, {"passage": sentence.strip()}, blocks=False, warns=True)


def in_order(questions: Iterable[Question], checked: Collection[str]) -> tuple[Question, ...]:
    """Those that block come first. A warning that the GM has let stand is left as a choice."""
    calmed = (one._replace(warns=False) if one.key in checked else one for one in questions)
    return tuple(sorted(calmed, key=lambda question: not question.blocks))


_GRAVITY = {"error": 0, "warning": 1, "note": 2}


def settle(posts: Iterable[CheckedPost]) -> list[Finding]:
    """Sets aside what the GM waived and puts the gravest first. Gives a warning for each waiver that found nothing."""
    idle = []
    for post in posts:
        if post.seat.aside_in:
            post.fight, post.turn = post.seat.aside_in
            if not is_aside(post.seat.read):
                post.findings.append(note("post-ahead") if post.seat.is_ahead else note("post-set-aside"))
        post.findings.sort(key=lambda finding: _GRAVITY[finding.severity])
        if not post.seat.corrections:
            continue
        codes = {finding.code for finding in post.findings}
        waivers = {code: fix.line for fix in post.seat.corrections for code in fix.waive}
        post.waived = [finding for finding in post.findings if finding.code in waivers]
        post.findings = [finding for finding in post.findings if finding.code not in waivers]
        for code in sorted(waivers.keys() - codes):
            guess = closest(code, codes - waivers.keys(), 0.8)
            variant = "near" if guess else "waiver"
            idle.append(
                warning("correction-unused", variant=variant, secret=True, line=waivers[code], code=code, guess=guess)
            )
    return idle
