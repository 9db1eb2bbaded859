"""Builds a move from a character's posts and the GM's wording, and settles which plan holds."""

from collections.abc import Sequence
from itertools import pairwise

from assistant.campaign.fight import FightRules, Rulings, Sheet
from assistant.findings import Finding, warning
from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_movement, leaves_the_spot
from assistant.parsing.item_text import with_repeated
from assistant.parsing.matching import is_noun_of, likeness
from assistant.parsing.plan_signs import pass_in
from assistant.parsing.plans import MOVEMENT, Item
from assistant.parsing.post import ReadPost, headed_as_plan, read_text
from assistant.parsing.stems import content_words, named
from assistant.patterns import rare
from assistant.systems.ellinwood.later_plans import LaterPlan, is_no_plan
from assistant.systems.ellinwood.moves import Move, Posted, replans_of
from assistant.systems.ellinwood.purposes import Purposes
from assistant.systems.ellinwood.restating import is_noted_as_rest
from assistant.systems.ellinwood.secrecy import (
    is_hidden,
    is_open,
    is_stealthy,
    is_suspected,
    may_be_secret,
    mends_open_item,
    secret_parts,
)
from assistant.systems.ellinwood.steps import Step, new_step
from assistant.systems.seats import Seat
from assistant.text import Span, fold, words
from assistant.thread import master_caption

_DENIED = rare(
    r"(?i)(?:\b(?!деле )\w+ )?\bне \w+[^,.\n]{0,40}(?=, а |[,.] (?:(?:только |лишь )?делаю вид|вместо этого))"
    r"|(?<=\bвместо )\w+|(?:\b\w+ ){1,3}?(?=(?:[-–—] |это |только |лишь ){0,3}для (?:вида|отвода))"
)
_NO_SHEET = Sheet()


def gather(
    character: str,
    npc: bool,
    seats: list[Seat],
    due: tuple[str, ...],
    rules: FightRules,
    rulings: Rulings,
    gm: Sequence[Seat] = (),
) -> Move:
    """`gm` are the GM's posts of the turn."""
    move = Move(character, npc, rules.sheets.get(character, _NO_SHEET), due, rules.house.turn_points)
    purposes = Purposes(due, len(rules.house.required_rolls))
    for seat in seats:
        rolls, doubts = purposes.assign(seat)
        move.findings.extend((seat, finding) for finding in doubts)
        posted = Posted(seat, rolls, posted_steps(seat, rules, move.findings))
        is_talk = any(one.steps for one in move.posts) and not seat.corrections and is_no_plan(posted)
        move.posts.append(posted._replace(steps=[]) if is_talk else posted)
    _settle_plans(move, gm, rules, rulings)
    return move


def _settle_plans(move: Move, gm: Sequence[Seat], rules: FightRules, rulings: Rulings) -> None:
    """Says which posted plans are the turn's and which are replans. The GM's wording of a secret plan is secret too."""
    plans = [posted for posted in move.posts if posted.steps]
    ruled = replans_of(move.character, rulings) if rulings.replans else []
    while len(plans) > 1 and not ruled and LaterPlan(plans[1], plans[0], gm, move.points).adds:
        for step in plans[1].steps:
            step.number += sum(one.track == step.track for one in plans[0].steps)
        plans[:2] = [plans[0]._replace(steps=plans[0].steps + plans[1].steps)]
    if len(plans) == 1 and not ruled and move.character not in rulings.plans:
        move.steps, move.cover = _done_and_feigned(plans[0].steps)
        return
    secret = any(step.secret for posted in plans for step in posted.steps)
    unwritten = sum(not ruling.plan for ruling in ruled)
    sequels = [LaterPlan(later, earlier, gm, move.points) for earlier, later in pairwise(plans)]
    asking = (place for place, sequel in enumerate(sequels, 1) if sequel.is_replan)
    cut = next(asking, max(len(plans) - (unwritten or bool(ruled)), 1))
    # Of more replans than moments, the later ones mend the earlier.
    later = [posted.steps for posted in plans[cut:]][-max(unwritten, 1) :]
    if move.character in rulings.plans:
        move.steps = written_steps(move, rulings.plans[move.character], rules, secret)
    else:
        move.steps, move.cover = _done_and_feigned(_merged(plans[:cut]))
    if not ruled:
        move.replans = later
        if later or (len(plans) > 1 and {s.track for s in plans[-1].steps} & {s.track for s in plans[-2].steps}):
            move.second_plan = plans[-1].seat
            move.news_at, move.is_rewritten = sequels[-1].news_at, sequels[-1].surely_replaces
    for ruling in ruled:
        written = written_steps(move, ruling.plan, rules, secret) if ruling.plan else None
        move.replans.append(written or (later.pop(0) if later else []))


def _done_and_feigned(steps: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    posted = list(steps)
    cover = _cover(posted)
    if not cover:
        return posted, []
    hidden = [step for step in posted if step.in_master_message]
    # What both plans open with is done in plain sight.
    while len(cover) > 1 and len(hidden) > 1 and _as_written(cover[0]) == _as_written(hidden[0]):
        del cover[0]
        posted.remove(hidden.pop(0))
    # So is what the true plan ends with, where the open one has it too.
    shown = [_as_written(one) for one in posted if not one.in_master_message and one not in cover]
    while len(hidden) > 1 and _as_written(hidden[-1]) in shown:
        shown.remove(_as_written(hidden[-1]))
        posted.remove(hidden.pop())
    # The true items stand where the first of the false ones stood.
    at = posted.index(cover[0])
    rest = sorted((step for step in posted[at:] if step not in cover), key=lambda one: not one.in_master_message)
    return posted[:at] + rest, cover


def _as_written(step: Step) -> tuple[object, ...]:
    return step.track, fold(step.text), step.start, step.claimed, step.roll_number


def _merged(plans: list[Posted]) -> list[Step]:
    """A later post replaces the lists that it gives, and leaves the other."""
    latest = {step.track: posted.seat for posted in plans for step in posted.steps}
    return [step for posted in plans for step in posted.steps if latest[step.track] is posted.seat]


def _cover(steps: list[Step]) -> list[Step]:
    """«На самом деле…» in the master message puts its lists in the place of the public ones."""
    hidden = [step for step in steps if step.in_master_message]
    if len(hidden) in (0, len(steps)):
        return []
    # One who passes in public and acts in secret only seems to pass.
    if feigned := [step for step in steps if step not in hidden and pass_in(step.text)]:
        return feigned
    told = "\n".join(seat.read.text_of(seat.read.layout.parts.master) for seat in {s.seat for s in hidden} if seat)
    real = {step.track for step in hidden} | {MOVEMENT for step in hidden if leaves_the_spot(step.text)}
    shown = [step for step in steps if step.track in real and not step.in_master_message]
    # «Саквояж не собираю, а прячу динамит» and «роюсь для вида» take back only the one item.
    denials = [(said, min(2, len(content_words(said))) or 1) for said in _DENIED.findall(told)]
    denied = [step for step in shown if any(likeness(said, step.text) >= enough for said, enough in denials)]
    # «бинты не ищу» shares only its object with «искать бинты».
    by_object = [step for step in shown if any(_speaks_of(said, step.text) for said, _ in denials)]
    denied = denied or (by_object if len(by_object) == 1 else [])
    # «На самом деле пока лежу, достаю дерринджер» keeps the lying.
    replaces = "instead" in lexicon("plan").kinds_in(words(told)) and words(hidden[0].text)[:1] != ["пока"]
    if denials and not any(is_movement(said.partition("не ")[2] or said) for said, _ in denials):
        shown = [step for step in shown if not is_movement(step.text)]
    # What finishes an item under way can't be a pretence (C6).
    return denied or [step for step in shown if replaces and not (step.number == 1 and is_noted_as_rest(step))]


def _speaks_of(denial: str, item: str) -> bool:
    """«не осматриваю» and «заканчиваю осмотр»."""
    verb = denial.partition("не ")[2]
    return bool(likeness(denial, item)) or any(is_noun_of(word, verb) for word in content_words(item))


def _read_plan(text: str) -> ReadPost:
    """The heading says that these words are a plan, whatever they look like."""
    caption = master_caption(text)
    if caption is None:
        return read_text(headed_as_plan(text))
    return read_text(
        f"{headed_as_plan(text[: caption.start()])}\n{caption[0]}\n{headed_as_plan(text[caption.end() :])}"
    )


def written_steps(move: Move, text: str, rules: FightRules, secret: bool) -> list[Step]:
    """A plan from the campaign file, in the words that players use."""
    in_sight = [text for posted in move.posts for text in _done_in_sight(posted.steps)]
    items = _rewritten(text, [posted.seat for posted in move.posts], rules, secret, in_sight)
    return [
        new_step(move.character, item, None, hidden or (move.npc and is_stealthy(item.text)), rules)
        for item, hidden in items
    ]


def _done_in_sight(steps: Sequence[Step]) -> set[str]:
    """The open items that the true plan only repeats."""
    done, _ = _done_and_feigned(steps)
    repeated = {fold(step.text) for step in steps if step.secret and step not in done}
    return repeated - {fold(step.text) for step in done if step.secret}


def _rewritten(
    text: str, seats: list[Seat], rules: FightRules, secret: bool, in_sight: Sequence[str] = ()
) -> list[tuple[Item, bool]]:
    """The items that the GM wrote in the place of those in `seats`, and whether each is secret."""
    read = _read_plan(text)

    def was_secret(item: Item) -> bool:
        if fold(item.text) in in_sight:
            return False
        if secret:
            return not (is_open(item.text, seats, rules.house) or mends_open_item(item.text, seats, rules.house))
        marked_by_gm = any(read.is_secret(one.span) for one in read.plan)
        return may_be_secret(item.text, seats, rules.house) or (
            not marked_by_gm and is_suspected(item.text, seats, rules.house)
        )

    return [(item, read.is_secret(item.span) or was_secret(item)) for item in read.plan]


def _complete_attacks(items: list[tuple[Item, bool]], rules: FightRules) -> None:
    """«стреляю в Гаса, потом в лису» is two shots where someone is called Лиса."""
    for place, ((before, hidden), (item, secret)) in enumerate(pairwise(items), 1):
        at, _, whom = item.text.partition(" ")
        if at in ("в", "во", "по") and before.track == item.track and secret >= hidden and named(whom, rules.sheets):
            written = f"{at} {whom.title()}"
            if (text := with_repeated(written, [before.text])) != written:
                items[place] = item._replace(text=text), secret


def _with_its_number(item: Item, seat: Seat, names: Sequence[str]) -> Item:
    """Where someone is called «Бандит 2», «бегу к бандиту 2» has no price."""
    last, number = item.text.rpartition(" ")[2], str(item.cost)
    is_bare = seat.read.excerpt(item.span).rstrip(".,; ").endswith(f"{last} {number}")
    if is_bare and any(words(name)[-1] == number and named(last, [name]) for name in names):
        return item._replace(text=f"{item.text} {number}", cost=None)
    return item


def posted_steps(seat: Seat, rules: FightRules, findings: list[tuple[Seat, Finding]]) -> list[Step]:
    parts = [part for part in secret_parts(seat, rules.house) if part.merged]
    numbered = [name for name in rules.sheets if name[-1:].isdecimal()]
    plan = [_with_its_number(item, seat, numbered) for item in seat.read.plan] if numbered else seat.read.plan
    items = [(item, bool(parts) and is_hidden(item.span, parts)) for item in plan]
    for correction in seat.corrections:
        if correction.plan is not None:
            rewritten = _rewritten(correction.plan, [seat], rules, any(secret for _, secret in items))
            items = [(item._replace(span=Span(0, 0)), secret) for item, secret in rewritten]
        for fix in correction.items:
            places = [at for at, (item, _) in enumerate(items) if (item.track, item.number) == (fix.track, fix.number)]
            if not places:
                findings.append((seat, warning("correction-unused", variant="item", secret=True, line=correction.line)))
            elif fix.drop:
                del items[places[0]]
            else:
                item, secret = items[places[0]]
                cost, start = (
                    (item.cost if fix.cost is None else fix.cost),
                    (item.start if fix.start is None else fix.start),
                )
                items[places[0]] = item._replace(text=fix.text or item.text, cost=cost, start=start), secret
    _complete_attacks(items, rules)
    steps = [new_step(seat.character, item, seat, secret, rules) for item, secret in items]
    if not seat.corrections:
        return steps
    priced = {(fix.track, fix.number) for one in seat.corrections for fix in one.items if fix.cost is not None}
    for step in steps:
        if (step.track, step.number) in priced:
            step.cost = step.claimed
    return steps
