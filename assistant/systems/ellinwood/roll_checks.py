"""The checks of a combat move's rolls."""

from assistant.campaign.fight import MANDATORY
from assistant.findings import Finding, error, warning
from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_at_nobody
from assistant.parsing.labels import read_label
from assistant.parsing.matching import names_item
from assistant.systems.ellinwood.attachments import attach, is_one_too_many, rerolls
from assistant.systems.ellinwood.case import Case, Found, spans_of
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.systems.report import UsedRoll
from assistant.text import words


def missing_rolls(case: Case) -> Found:
    """C2 to C4. Where a roll may be there unseen or unlabelled, we ask instead of accusing."""
    move, seat = case.move, case.move.main_seat
    reads = [posted.seat.read for posted in move.posts]
    have = {used.purpose for used in move.rolls} | case.supplied
    missing = [purpose for purpose in move.due if purpose not in have]
    if not missing or seat.read.is_draft or any(read.layout.fold for read in reads):
        return
    unseen = sum(len(read.layout.unread) for read in reads) + sum(used.purpose is None for used in move.rolls)
    if any(read.post.partial for read in reads):
        yield seat, warning("rolls-unseen", purposes=tuple(missing))
    elif unseen >= len(missing) or _legend_may_have(missing, move):
        yield seat, warning("roll-unlabelled", variant="maybe", purposes=tuple(missing))
    else:
        yield from ((seat, error(f"{purpose}-missing")) for purpose in missing)


def _legend_may_have(missing: list[str], move: Move) -> bool:
    """There are enough rolls with no label of their own, and the player's notes name each that seems missing."""
    if sum(not used.roll.label for used in move.rolls) < len(move.due):
        return False
    if any(_is_oddly_named(used, move) for used in move.rolls[: len(move.due)]):
        return True
    reads = [posted.seat.read for posted in move.posts]
    notes = words(" ".join(read.text_of(part) for read in reads for part in read.layout.parts[2:]))
    named = {read_label(word).purpose for word in notes if len(word) > 2}
    return set(missing) <= named or (not named & set(MANDATORY) and "mandatory" in lexicon("label").kinds_in(notes))


def _is_oddly_named(used: UsedRoll, move: Move) -> bool:
    """Where a required roll usually stands, the legend has words that name nothing: «1-3 как заведено»."""
    is_known = lexicon("deeds").kinds_in(words(used.label)) or any(
        names_item(used.label, one.text) for one in move.steps
    )
    return used.purpose == "action" and bool(used.label) and not used.roll.label and not is_known


def wrong_dice(case: Case) -> Found:
    """C4, C8, T3."""
    for posted in case.move.posts:
        for roll, number, purpose, _, secret in posted.rolls:
            due = "1d10" if purpose == "mastery" else "1d100" if purpose in TESTED else None
            if due and roll.die != due and not (purpose in TESTED and case.move.first_roll(purpose or "")):
                yield (
                    posted.seat,
                    error("wrong-die", roll.span, secret=secret, number=number, purpose=purpose, die=roll.die, due=due),
                )
            elif roll.compound and purpose is not None:
                yield posted.seat, warning("roll-bonus", roll.span, variant="dice", secret=secret, number=number)
            elif roll.bonus:
                variant = "draft" if roll.value is None else ""
                yield (
                    posted.seat,
                    warning(
                        "roll-bonus",
                        roll.span,
                        variant=variant,
                        secret=secret,
                        number=number,
                        bonus=roll.bonus,
                        value=roll.value,
                    ),
                )


def duplicate_rolls(case: Case) -> Found:
    """C4: the first stands. A d100 that mends a wrong die is no second roll."""
    seen: set[str] = set()
    if late := case.move.late:
        yield late, warning("post-late")
    posts = case.move.posts
    for posted in (case.move.fresh_posts if len(posts) > 1 else posts)[bool(late) :]:
        for used in posted.rolls:
            if used.purpose in seen:
                yield (
                    posted.seat,
                    error(
                        "roll-duplicate", used.roll.span, secret=used.secret, number=used.number, purpose=used.purpose
                    ),
                )
            elif used.purpose in TESTED and used.roll.die == "1d100":
                seen.add(used.purpose)


def repeated_action_rolls(case: Case) -> Found:
    """C8: a spare roll may be meant for an item that isn't written down, so this accuses nobody."""
    for seat, used, first in rerolls(case.move):
        facts = {"number": used.number, "first": first.number}
        yield seat, Finding("roll-duplicate", "warning", (used.roll.span,), facts, "action", used.secret)


def action_rolls(case: Case) -> Found:
    """C8."""
    move = case.move
    if not any(step.tested for step in move.every_step) or move.main_seat.read.is_draft:
        return
    reads = [posted.seat.read for posted in move.posts]
    if any(read.layout.fold or read.post.partial for read in reads):
        return
    begun = {entry.step for entry in case.lanes.entries if entry.start < case.house.turn_points}
    not_due = {entry.step for entry in case.lanes.entries} - begun
    wrong_d10 = any(used.purpose == "mastery" and used.roll.die != "1d10" for used in move.rolls)
    attached = attach(move)
    for step, (roll, mastery, doubts) in attached.items():
        if not step.tested or step.restates or not step.seat:
            continue
        facts = {"number": step.number, "track": step.track}
        if roll and roll.roll.die != "1d100":
            yield (
                step.seat,
                error(
                    "wrong-die",
                    roll.roll.span,
                    secret=step.secret,
                    number=roll.number,
                    purpose="action",
                    die=roll.roll.die,
                    due="1d100",
                ),
            )
        elif (
            roll and move.level(step) == "master" and not (mastery or wrong_d10 or any(r.mastery for r in step.rulings))
        ):
            # Where the skill may not apply, the GM is asked and nobody is accused.
            if not step.doubtful_skill and step not in not_due:
                yield step.seat, Finding("mastery-missing", "error", spans_of(step), facts)
        elif mastery and mastery.purpose != "mastery":
            guessed = {"number": mastery.number, "purpose": "mastery"}
            yield step.seat, Finding("roll-unlabelled", "warning", (mastery.roll.span,), guessed, "near", step.secret)
        elif not roll and (not doubts or is_one_too_many(step, attached)) and step in begun and _owes_roll(step):
            taken = [one.roll for other, one in attached.items() if other.tested]
            claimed = [*taken, *move.ceded_rolls, *(used for one in attached.values() for used in one.doubts)]
            spare = any(used.purpose == "action" and used not in claimed for used in move.rolls)
            yield step.seat, Finding("action-roll-missing", "warning", spans_of(step), facts, "spare" if spare else "")


def _owes_roll(step: Step) -> bool:
    """Whether a shot in the air needs a test is the GM's to say."""
    return not any(ruling.value for ruling in step.rulings) and not is_at_nobody(step.text)
