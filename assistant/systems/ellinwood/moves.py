"""One character's move in one turn: all their posts in it, taken together."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from assistant.campaign.fight import Action, FightRules, ItemRuling, Replan, Rulings, Sheet
from assistant.findings import Finding, warning
from assistant.lexicon import lexicon
from assistant.parsing.asides import amendment
from assistant.parsing.matching import (
    content_words,
    fitting,
    is_attack,
    is_beyond_skill,
    likeness,
    quits_deed,
    repetition,
    two_deeds,
)
from assistant.parsing.plans import Item
from assistant.parsing.post import ReadPost, read_text
from assistant.patterns import rare
from assistant.systems.ellinwood.purposes import Purposes
from assistant.systems.ellinwood.secrecy import (
    is_hidden,
    is_open,
    is_stealthy,
    is_suspected,
    may_be_secret,
    secret_parts,
)
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import Span, fold, words
from assistant.thread import master_caption

_DENIED = rare(r"(?i)(?:\b\w+ )?\bне \w+[^,.\n]{0,40}(?=, а )|(?<=\bвместо )\w+")
_LEAD = 40
_NO_SHEET = Sheet()


@dataclass(slots=True, eq=False)
class Step:
    """A plan item as the rules see it. `cost` is the campaign's, else the player's; `claimed` is the player's."""

    character: str
    track: str
    number: int
    text: str
    span: Span | None
    seat: Seat | None
    start: Fraction | None
    cost: Fraction | None
    claimed: Fraction | None
    secret: bool
    roll_number: int | None = None
    action: Action | None = None
    # The standard actions that fit it equally well.
    doubts: tuple[str, ...] = ()
    rulings: list[ItemRuling] = field(default_factory=list)
    # It only repeats an item carried over from the turn before.
    restates: bool = False
    # Of a carried item: the roll that the GM gave it from a later turn's post.
    later_roll: UsedRoll | None = None

    @property
    def has_cancellation(self) -> bool:
        return any(ruling.cancel_at is not None for ruling in self.rulings)

    @property
    def in_master_message(self) -> bool:
        return bool(self.seat and self.span and self.seat.read.master.touch(self.span))

    @property
    def words_before(self) -> str:
        """What leads into it in the post."""
        if not self.seat or not self.span:
            return ""
        markup = self.seat.read.markup
        start = markup.in_plain(self.span).start
        return markup.plain[max(0, start - _LEAD) : start]

    @property
    def needs_no_test(self) -> bool:
        """By the GM's word."""
        return any(ruling.no_test for ruling in self.rulings)

    @property
    def ruled_nonstandard(self) -> bool:
        """The GM said that it is none of the standard actions."""
        return any(ruling.action == "" for ruling in self.rulings)

    @property
    def tested(self) -> tuple[str, ...]:
        usual = self.action.test if self.action else ()
        if not self.rulings:
            return usual
        ruled = [ruling.test for ruling in self.rulings if ruling.test]
        return () if self.needs_no_test else ruled[-1] if ruled else usual

    @property
    def doubtful_skill(self) -> str | None:
        """The skill of its standard action, where that is for another weapon than the item names."""
        skill = self.action.skill if self.action and not any(one.skill or one.action for one in self.rulings) else None
        return skill if skill and is_beyond_skill(self.text, skill) else None

    def is_named_by(self, text: str) -> bool:
        return fold(text) in fold(self.text) or (self.action is not None and fold(text) == fold(self.action.name))


class Posted(NamedTuple):
    seat: Seat
    rolls: tuple[UsedRoll, ...]
    steps: list[Step]


@dataclass(slots=True, eq=False)
class Move:
    character: str
    npc: bool
    sheet: Sheet
    due: tuple[str, ...]
    posts: list[Posted] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # The plans for after the moments that the GM names, in order of time (C10). One that is awaited is empty.
    replans: list[list[Step]] = field(default_factory=list)
    # Public items that the master message says are only for show.
    cover: list[Step] = field(default_factory=list)
    # Items that gave way to a replan before they began. Their rolls are free for it.
    superseded: set[Step] = field(default_factory=set)
    # A later post held another plan, and the GM has named no moment.
    second_plan: Seat | None = None
    # The first of two whole moves, by one who made none in the turn before: it may have been meant for that.
    late: Seat | None = None
    # An NPC's rolls in the GM's own posts.
    lent_rolls: list[UsedRoll] = field(default_factory=list)
    # Its own rolls that the GM gave to an item of an earlier turn.
    ceded_rolls: list[UsedRoll] = field(default_factory=list)
    findings: list[tuple[Seat, Finding]] = field(default_factory=list)
    turn: int = 0

    @property
    def rolls(self) -> list[UsedRoll]:
        return [used for posted in self.posts for used in posted.rolls] + self.lent_rolls

    @property
    def every_step(self) -> list[Step]:
        return [*self.steps, *(step for steps in self.replans for step in steps)]

    @property
    def fresh_posts(self) -> list[Posted]:
        """Without those that only show an earlier post's dice again, as a post sent anew to mend its plan does."""
        thrown = [[(used.roll.die, used.roll.value) for used in posted.rolls] for posted in self.posts]
        return [one for at, one in enumerate(self.posts) if len(one.rolls) < 3 or thrown[at] not in thrown[:at]]

    def unread_changes(self) -> list[tuple[Seat, Span]]:
        """Later posts that price or change something, and yet hold no plan that we could read."""
        last = max((place for place, posted in enumerate(self.posts) if posted.steps), default=len(self.posts))
        later = (posted.seat for posted in self.posts[last + 1 :])
        return [(seat, span) for seat in later if (span := seat.read.unread_plan or amendment(seat.read))]

    def left_out(self) -> list[tuple[Seat, Span]]:
        """Priced deeds and attacks that stand beside a plan, and aren't in it."""
        found = [
            (seat, span)
            for seat, _, steps in self.posts
            for span in seat.read.beside_plan
            or (
                seat.read.unplanned_attacks(self.character) or seat.read.deed_before_plan or seat.read.truth_beside_plan
                if steps
                else ()
            )
        ]
        return [] if found and any(fix.plan for one in self.posts for fix in one.seat.corrections) else found

    @property
    def main_seat(self) -> Seat:
        """The post to which a finding about the whole move belongs."""
        if len(self.posts) == 1:
            return self.posts[0].seat
        return max(self.posts, key=lambda posted: (len(posted.rolls), len(posted.steps))).seat

    def first_roll(self, purpose: str) -> UsedRoll | None:
        """C4: of two rolls for one purpose the first stands. A d100 after a wrong die mends it."""
        fit = (used for used in self.rolls if used.purpose == purpose and is_d100(used))
        return next(fit, None)

    def action_roll(self, number: int | None) -> UsedRoll | None:
        """The roll of that number, unless it is known to be for something else."""
        return next((used for used in self.rolls if used.number == number and used.purpose in ("action", None)), None)

    def level(self, step: Step) -> str:
        ruled = [ruling.skill for ruling in step.rulings if ruling.skill]
        skill = ruled[-1] if ruled else step.action.skill if step.action else None
        return self.sheet.skills.get(fold(skill), "plain") if skill else "plain"


def is_d100(used: UsedRoll) -> bool:
    return used.roll.die == "1d100" and used.roll.possible and not used.roll.summed


def gather(
    character: str, npc: bool, seats: list[Seat], due: tuple[str, ...], rules: FightRules, rulings: Rulings
) -> Move:
    move = Move(character, npc, rules.sheets.get(character, _NO_SHEET), due)
    purposes = Purposes(due, len(rules.house.required_rolls))
    for seat in seats:
        rolls, doubts = purposes.assign(seat)
        move.findings.extend((seat, finding) for finding in doubts)
        move.posts.append(Posted(seat, rolls, posted_steps(seat, rules, move.findings)))
    _settle_plans(move, rules, rulings)
    return move


def _settle_plans(move: Move, rules: FightRules, rulings: Rulings) -> None:
    """Says which posted plans are the turn's and which are replans. The GM's wording of a secret plan is secret too."""
    plans = [posted for posted in move.posts if posted.steps]
    ruled = replans_of(move.character, rulings) if rulings.replans else []
    while len(plans) > 1 and not ruled and _adds_to(plans[1], plans[0]):
        for step in plans[1].steps:
            step.number += sum(one.track == step.track for one in plans[0].steps)
        plans[:2] = [plans[0]._replace(steps=plans[0].steps + plans[1].steps)]
    if len(plans) == 1 and not ruled and move.character not in rulings.plans:
        _set_steps(move, list(plans[0].steps))
        return
    secret = any(step.secret for posted in plans for step in posted.steps)
    unwritten = sum(not ruling.plan for ruling in ruled)
    asking = (place for place in range(1, len(plans)) if _asks_to_replan(plans[place].seat.read))
    cut = next(asking, max(len(plans) - (unwritten or bool(ruled)), 1))
    # Of more replans than moments, the later ones mend the earlier.
    later = [posted.steps for posted in plans[cut:]][-max(unwritten, 1) :]
    if move.character in rulings.plans:
        move.steps = written_steps(move, rulings.plans[move.character], rules, secret)
    else:
        _set_steps(move, _merged(plans[:cut]))
    if not ruled:
        move.replans = later
        if len(plans) > 1 and {s.track for s in plans[-1].steps} & {s.track for s in plans[-2].steps}:
            move.second_plan = plans[-1].seat
    for ruling in ruled:
        written = written_steps(move, ruling.plan, rules, secret) if ruling.plan else None
        move.replans.append(written or (later.pop(0) if later else []))


def _adds_to(later: Posted, first: Posted) -> bool:
    """«Ах да, ещё зову шерифа (1)», but not «забыл цены» above the same list."""
    read = later.seat.read
    forgot = "forgot_item" in lexicon("plan").kinds_in(words(read.markup.plain[:30])[:2])
    return forgot and not _asks_to_replan(read) and not likeness(later.steps[0].text, first.steps[0].text)


def _set_steps(move: Move, posted: list[Step]) -> None:
    move.cover = _cover(posted)
    move.steps = posted
    if move.cover:
        # The true items stand where the first of the false ones stood.
        at = posted.index(move.cover[0])
        rest = sorted(
            (step for step in posted[at:] if step not in move.cover), key=lambda one: not one.in_master_message
        )
        move.steps = posted[:at] + rest


def keeps_other_list(steps: list[Step]) -> bool:
    """«Перемещения те же», in the post of a replan that has one list."""
    seat = steps[0].seat if len({step.track for step in steps}) == 1 else None
    return seat is not None and "unchanged" in lexicon("plan").kinds_in(words(seat.read.markup.plain))


def replans_of(character: str, rulings: Rulings) -> list[Replan]:
    return sorted((ruling for ruling in rulings.replans if ruling.character == character), key=lambda one: one.at)


def _merged(plans: list[Posted]) -> list[Step]:
    """A later post replaces the lists that it gives, and leaves the other."""
    latest = {step.track: posted.seat for posted in plans for step in posted.steps}
    return [step for posted in plans for step in posted.steps if latest[step.track] is posted.seat]


def _cover(steps: list[Step]) -> list[Step]:
    """«На самом деле…» in the master message puts its lists in the place of the public ones."""
    hidden = [step for step in steps if step.in_master_message]
    if len(hidden) in (0, len(steps)):
        return []
    told = "\n".join(seat.read.text_of(seat.read.layout.parts.master) for seat in {s.seat for s in hidden} if seat)
    real = {step.track for step in hidden}
    shown = [step for step in steps if step.track in real and not step.in_master_message]
    # «Саквояж не собираю, а прячу динамит» takes back only the one item.
    denials = [(said, min(2, len(content_words(said))) or 1) for said in _DENIED.findall(told)]
    denied = [step for step in shown if any(likeness(said, step.text) >= enough for said, enough in denials)]
    return denied or (shown if "instead" in lexicon("plan").kinds_in(words(told)) else [])


def _asks_to_replan(read: ReadPost) -> bool:
    return "replan" in lexicon("plan").kinds_in(words(read.markup.plain))


def _read_plan(text: str) -> ReadPost:
    """The heading says that these words are a plan, whatever they look like."""
    caption = master_caption(text)
    if caption is None:
        return read_text(_headed(text))
    return read_text(f"{_headed(text[: caption.start()])}\n{caption[0]}\n{_headed(text[caption.end() :])}")


def _headed(text: str) -> str:
    return ("План:\n" if "\n" in text.strip() else "План: ") + text.strip()


def written_steps(move: Move, text: str, rules: FightRules, secret: bool) -> list[Step]:
    """A plan from the campaign file, in the words that players use."""
    items = _rewritten(text, [posted.seat for posted in move.posts], rules, secret)
    return [
        _step(move.character, item, None, hidden or (move.npc and is_stealthy(item.text)), rules)
        for item, hidden in items
    ]


def _rewritten(text: str, seats: list[Seat], rules: FightRules, secret: bool) -> list[tuple[Item, bool]]:
    """The items that the GM wrote in the place of those in `seats`, and whether each is secret."""
    read = _read_plan(text)

    def was_secret(item: Item) -> bool:
        if secret:
            return not is_open(item.text, seats, rules.house)
        marked_by_gm = any(read.is_secret(one.span) for one in read.plan)
        return may_be_secret(item.text, seats, rules.house) or (
            not marked_by_gm and is_suspected(item.text, seats, rules.house)
        )

    return [(item, read.is_secret(item.span) or was_secret(item)) for item in read.plan]


def posted_steps(seat: Seat, rules: FightRules, findings: list[tuple[Seat, Finding]]) -> list[Step]:
    parts = [part for part in secret_parts(seat, rules.house) if part.merged]
    items = [(item, bool(parts) and is_hidden(item.span, parts)) for item in seat.read.plan]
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
    steps = [_step(seat.character, item, seat, secret, rules) for item, secret in items]
    if not seat.corrections:
        return steps
    priced = {(fix.track, fix.number) for one in seat.corrections for fix in one.items if fix.cost is not None}
    for step in steps:
        if (step.track, step.number) in priced:
            step.cost = step.claimed
    return steps


def _step(character: str, item: Item, seat: Seat | None, secret: bool, rules: FightRules) -> Step:
    span = item.span if seat and item.span.end else None
    step = Step(
        character, item.track, item.number, item.text, span, seat, item.start, item.cost, item.cost, secret, item.roll
    )
    if not rules.actions or quits_deed(item.text):
        return step
    # Of two deeds in one item, the attack is the one with a test.
    deed = next(filter(is_attack, two_deeds(item.text) or ()), item.text)
    names = {name: action.aliases for name, action in rules.actions.items()}
    fits = fitting(item.text, names)
    if len(fits) == 1 and deed is not item.text and not two_deeds(fits[0]):
        fits = fitting(deed, names)
    if len(fits) == 1:
        set_action(step, rules.actions[fits[0]])
    step.doubts = tuple(fits) if len(fits) > 1 else ()
    return step


def set_action(step: Step, action: Action | None) -> None:
    """C7: the campaign's cost wins over the player's."""
    step.action, step.doubts = action, ()
    step.cost = step.claimed
    # The price of one deed is not that of two.
    if (
        action
        and action.cost is not None
        and not (two_deeds(step.text) and not two_deeds(action.name) and not step.rulings)
    ):
        step.cost = action.cost * (repetition(step.text)[0] if repetition(action.name)[0] == 1 else 1)


def find_step(steps: list[Step], item: str | int, track: str | None) -> Step | None:
    """The item that a ruling names: by its whole text, else by a part of it, or by its number."""
    listed = [step for step in steps if track in (None, step.track)]
    if isinstance(item, int):
        numbered = [step for step in listed if step.number == item]
        return min(numbered, key=lambda step: step.track, default=None)
    whole = [step for step in listed if fold(step.text) == fold(item.strip())]
    return next(iter(whole or [step for step in listed if step.is_named_by(item)]), None)


def apply_ruling(step: Step, ruling: ItemRuling, rules: FightRules) -> None:
    step.rulings.append(ruling)
    if ruling.action is not None:
        set_action(step, rules.actions.get(ruling.action))
    step.cost = next((one.cost for one in reversed(step.rulings) if one.cost is not None), step.cost)
    step.roll_number = ruling.roll or step.roll_number
