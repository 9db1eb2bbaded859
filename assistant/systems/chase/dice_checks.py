"""Checks the dice of one runner's round."""

from collections.abc import Iterator
from itertools import chain

from assistant.findings import Finding, error, note, warning
from assistant.parsing.chase_unused import surrenders
from assistant.parsing.stems import named
from assistant.patterns import rare
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.moves import Move
from assistant.systems.chase.rolls import Pair, Rolled
from assistant.systems.chase.unnamed_dice import may_be_for_another_test
from assistant.systems.gm_words import gm_words
from assistant.systems.seats import Seat

Found = Iterator[tuple[Seat, Finding]]

_SENTENCE_END = rare(r"[.!?\n]")
_ABOARD = rare(
    r"(?i)пассажир|passenger|за спиной у|\b(?:си[жд]|ед[уе]|леж|тряс|устро|запрыг|прыга|высов)\w* (?:\w+ ){0,3}"
    r"(?:повозк|фургон|кузов|козл|дилижанс|телег|машин|коляск|карет|брич|задн\w+ сиден|круп)"
)


def _counted(move: Move, played: Round) -> list[Pair]:
    """The rolls that the round depends on. A roll that the GM supplied excuses the posted one."""
    subjects = {"complication", "aid", "attack"} | (
        {"maneuver"} if move.character not in played.rulings.rolls else set()
    )
    return [pair for pair in (*move.pairs, *move.overdue) if pair.subject in subjects and not move.is_idle(pair)]


def maneuver_present(move: Move, played: Round) -> Found:
    excused = (*played.rulings.rolls, *played.rulings.skip, *played.rulings.out)
    seat, reads = move.seats[-1], [seat.read for seat in move.seats]
    if move.sheet.rides_with or move.character in excused or played.is_decided:
        return
    if any(pair.trait for pair in move.rolled("maneuver")):
        return
    if any(read.layout.fold or read.layout.unread for read in reads) or (seat.read.is_draft and not move.lines):
        return
    if leaves(move):
        yield seat, note("maneuver-missing", variant="leaves")
    elif any(read.post.partial for read in reads):
        yield seat, warning("rolls-unseen", purposes=("maneuver",))
    elif move.listed and move.rolled("aid") and not move.surge and not move.rolled("maneuver"):
        yield seat, warning("maneuver-missing", variant="aid")
    elif (move.listed and not _is_told_aboard(move, played)) or move.surge or move.rolled("maneuver"):
        yield seat, error("maneuver-missing")
    elif not move.rolled("aid"):
        # With no surge ordered, and no sheet or a word of being driven, it may be a passenger's post.
        yield seat, warning("maneuver-missing", variant="maybe")


def leaves(move: Move) -> bool:
    """«Выхожу из погони» needs no roll, though only the GM takes a runner out."""
    return any(span for seat in move.seats for span in surrenders(seat.read))


def _is_told_aboard(move: Move, played: Round) -> bool:
    """By the player, or by the GM in a sentence that names the character."""
    sentences = (one for one in _SENTENCE_END.split(gm_words(played.turn.seats)) if named(one, [move.character]))
    return any(map(_ABOARD.search, chain((seat.read.markup.plain for seat in move.seats), sentences)))


def right_dice(move: Move, played: Round) -> Found:
    for pair in _counted(move, played):
        for die in pair.wrong_dice(move.sheet):
            if die is pair.wild:
                yield die.seat, error("wrong-die", die.roll.span, variant="wild", die=die.roll.die)
            else:
                due, variant = (f"1d{move.sheet.die.sides}", "") if move.sheet.die else ("", "any")
                yield die.seat, error("wrong-die", die.roll.span, variant=variant, die=die.roll.die, due=due)


def wild_dice(move: Move, played: Round) -> Found:
    """Without a sheet, a runner with one die may be an Extra."""
    doubtful = any(seat.read.layout.fold or seat.read.layout.unread or seat.read.post.partial for seat in move.seats)
    for pair in _counted(move, played):
        if pair.wild and not move.sheet.has_wild_die:
            yield pair.wild.seat, error("wild-not-due", pair.wild.roll.span)
        elif pair.trait and not pair.wild and move.sheet.has_wild_die and pair.on_own_trait and not doubtful:
            span, sure = pair.trait.roll.span, move.listed
            yield (
                pair.trait.seat,
                error("wild-missing", span) if sure else warning("wild-missing", span, variant="maybe"),
            )


def aces(move: Move, played: Round) -> Found:
    for pair in _counted(move, played):
        for die in pair.counted(move.sheet):
            roll = die.last_roll
            if roll.value is None and not roll.explodes:
                yield die.seat, warning("ace-off", roll.span, die=roll.die)
            elif die.open_ace and roll.explodes:
                yield die.seat, warning("ace-not-rolled", roll.span, variant="odd", secret=die.hidden, die=roll.die)
            elif die.owes_ace:
                yield die.seat, error("ace-not-rolled", roll.span, secret=die.hidden, die=roll.die)


def rerolls(move: Move, played: Round) -> Found:
    for pair, fate in move.rerolls:
        die = pair.dice[0]
        if fate == "undeclared" and any(owed.character == move.character for owed in played.owed):
            yield die.seat, warning("roll-unlabelled", die.roll.span, variant="complication", number=die.number)
        elif fate == "undeclared":
            yield die.seat, error("roll-duplicate", die.roll.span)
        elif fate == "no-benny" and move.listed:
            yield die.seat, error("benny-missing", die.roll.span)
        elif fate == "no-benny":
            yield die.seat, warning("benny-missing", die.roll.span, variant="maybe", count=move.sheet.bennies)
        elif fate == "critical":
            yield die.seat, note("reroll-refused", die.roll.span, secret=die.hidden)
    runner, benny = played.runners.get(move.character), move.benny
    if runner and benny and benny.seat and lacks_reroll(runner):
        if not runner.bennies and move.listed:
            yield benny.seat, warning("benny-missing", benny.order.span, variant="unrolled")
        else:
            yield benny.seat, warning("benny-unrolled", benny.order.span)


def lacks_reroll(runner: Runner) -> bool:
    """A benny is declared, its condition is met, and no dice came with it."""
    move = runner.move
    mended = any(pair.replaced and pair.says("reroll") for pair in move.pairs)
    if not move.benny or move.rerolls or not move.lines or mended:
        return False
    return not (move.benny.order.conditional and runner.result and runner.result.successes)


def labels(move: Move, played: Round) -> Found:
    """A trait die and a d6 speak for themselves. Among more dice, a guess is said aloud."""
    plain = len([die for die in move.lines if die.purpose != "ace" and (die.guessed or not die.purpose)]) <= 2
    plain = plain and not any(die.purpose == "action" for die in move.lines)
    for die in move.lines:
        if die.purpose is None:
            yield die.seat, warning("roll-unlabelled", die.roll.span, number=die.number)
        elif die.guessed and (not plain or _is_doubtful(die)):
            found = warning("roll-unlabelled", die.roll.span, variant="guess", number=die.number, purpose=die.purpose)
            yield die.seat, found


def _is_doubtful(die: Rolled) -> bool:
    is_wild = "wild" in die.kinds
    return die.subject is not None if is_wild else may_be_for_another_test(die)


def complication_rolled(move: Move, played: Round) -> Found:
    for owed in played.owed:
        is_news = owed.round == played.number - 1 or owed.kind == "disaster"
        if owed.character == move.character and is_news:
            yield move.seats[-1], warning("complication-missing", round=owed.round)
