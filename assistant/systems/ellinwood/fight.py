"""Plays a fight turn after turn, carrying over what each leaves unfinished."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from assistant.campaign.fight import FightRules, ItemRuling, Out, Replan, Rulings
from assistant.campaign.model import Campaign
from assistant.findings import note
from assistant.parsing.labels import read_label
from assistant.parsing.plans import ACTION
from assistant.parsing.stems import named, same_word
from assistant.systems.ellinwood.gathering import gather
from assistant.systems.ellinwood.lanes import ZERO, Entry, Hold, Lanes, Layout, with_hindrances
from assistant.systems.ellinwood.late_dice import cede_roll, later_roll, take_late_dice
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.order import Order
from assistant.systems.ellinwood.own_delay import drop_own_delay
from assistant.systems.ellinwood.purposes import Purposes, is_move
from assistant.systems.ellinwood.steps import Step, apply_ruling, find_step, set_partner
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.ellinwood.twins import begins_before, tell_twin_left_out, twins_named
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.systems.turns import Schedule, Turn
from assistant.text import WORD, fold, words

_LOST_PER_DEGREE = Fraction(1, 2)
_USUAL_RULES = FightRules()
_NO_RULINGS = Rulings()


@dataclass
class PlayedTurn:
    turn: Turn
    first: bool
    rulings: Rulings
    tester: Tester
    npcs: frozenset[str]
    # Of `rulings.plans`, those taken from the GM's post.
    posted_plans: Mapping[str, str]
    moves: dict[str, Move] = field(default_factory=dict)
    lanes: dict[str, Lanes] = field(default_factory=dict)
    # Time lost to surprise; None where that can't be known yet.
    lost: dict[str, Fraction | None] = field(default_factory=dict)
    # Who is out of the fight once this turn is over, and the turn in which each is back.
    out: dict[str, int | None] = field(default_factory=dict)
    # Who was out before it, and still posted.
    ignored: list[Seat] = field(default_factory=list)
    replanned: list[Replan] = field(default_factory=list)
    # Lists that the turn before left unsettled, so that what they carry over isn't known.
    unsettled: list[Hold] = field(default_factory=list)

    @property
    def points(self) -> Fraction:
        return self.tester.rules.house.turn_points

    def entries(self) -> list[Entry]:
        """The items under way in this turn. Starting at its very end isn't begun (C6)."""
        return [entry for lanes in self.lanes.values() for entry in lanes.entries if entry.start < self.points]

    def holds(self) -> list[Hold]:
        return [hold for lanes in self.lanes.values() for hold in lanes.holds if hold.at < self.points]

    def order(self, names: list[str], moment: Fraction) -> Order:
        return Order(names, moment, self.moves, self.tester)


def rules_of(campaign: Campaign) -> FightRules:
    return campaign.rules if isinstance(campaign.rules, FightRules) else _USUAL_RULES


def play(
    schedule: Schedule, campaign: Campaign, ready: Mapping[int, Mapping[str, bool | None]]
) -> Iterator[PlayedTurn]:
    """`ready` says who met each fight in «боевая готовность»; None where a sheet is lacking to tell."""
    rules = rules_of(campaign)
    npcs = frozenset(name for name, member in campaign.cast.items() if member.npc)
    npcs |= {seat.character for seat in schedule.seats if seat.role == "npc"}
    before: PlayedTurn | None = None
    for turn in schedule.turns:
        ruled = turn.fight == schedule.ruled_fight
        rulings = rules.turns.get(turn.number, _NO_RULINGS) if ruled else _NO_RULINGS
        posted = _posted_plans(turn, npcs.difference(rulings.plans), campaign)
        rulings = rulings._replace(plans={**posted, **rulings.plans}) if posted else rulings
        modifiers = [one for one in rules.modifiers if ruled and one.first_turn <= turn.number <= one.last_turn]
        tester = Tester(rules, rulings, modifiers, campaign.seed, turn.fight, turn.number)
        played = PlayedTurn(turn, _is_first(turn, rulings), rulings, tester, npcs, posted)
        same_fight = before if before and before.turn.fight == turn.fight else None
        _play_turn(played, same_fight, campaign, ready.get(turn.fight, {}))
        yield played
        before = played


def _posted_plans(turn: Turn, unplanned: frozenset[str], campaign: Campaign) -> dict[str, str]:
    if not (campaign.posted_plans and unplanned):
        return {}
    from assistant.systems.ellinwood.posted_plans import posted_plans  # Most checks need none of it.

    return posted_plans(turn, unplanned, campaign)


def _is_first(turn: Turn, rulings: Rulings) -> bool:
    """A turn that we only inferred is the first if people in it test their nerves."""
    if turn.number != 1:
        return False
    if turn.declared or rulings.surprised:
        return True
    labels = [roll.label for seat in turn.seats for roll in seat.read.rolls]
    labels += [label for seat in turn.seats for label in seat.read.legend.values()]
    return any(read.firm for read in map(read_label, labels) if read.purpose == "nerves")


def _play_turn(
    played: PlayedTurn, before: PlayedTurn | None, campaign: Campaign, ready: Mapping[str, bool | None]
) -> None:
    number = played.turn.number
    carried: dict[str, list[Entry]] = defaultdict(list)
    if before:
        played.out = {name: back for name, back in before.out.items() if back is None or back > number}
    if before and before.turn.number == number - 1:
        played.unsettled = before.holds()
        for entry in before.entries():
            if entry.end > before.points and entry.stopped is None:
                carried[entry.step.character].append(
                    replace(entry, start=entry.start - before.points, end=entry.end - before.points)
                )
    played.tester.carried = {name: [entry.step for entry in entries] for name, entries in carried.items()}
    _gather_moves(played, campaign, carried, ready)
    if before:
        _find_late_posts(played, before)
        _recall_last_deeds(played, before)
    _apply_item_rulings(played, carried, ready)
    for name, move in played.moves.items():
        played.lanes[name] = _lay_out(played, move, carried[name], ready)
        take_late_dice(played.tester, move, played.lanes[name])
    for out in sorted(played.rulings.out, key=lambda out: out.at):
        _put_out(played, out)
    for lanes in played.lanes.values():
        lanes.entries = with_hindrances(lanes.entries, played.points)


def _gather_moves(
    played: PlayedTurn, campaign: Campaign, carried: Mapping[str, list[Entry]], ready: Mapping[str, bool | None]
) -> None:
    rules, rulings, number = played.tester.rules, played.rulings, played.turn.number
    seats: dict[str, list[Seat]] = {name: [] for name in (*rulings.plans, *carried)}
    for seat in played.turn.seats:
        if seat.role == "player" or (seat.role == "npc" and (seat.read.rolls or seat.read.plan)):
            seats.setdefault(seat.character, []).append(seat)
    gm = [seat for seat in played.turn.seats if seat.role == "gm"]
    for name in sorted(seats):
        member = campaign.cast.get(name)
        if name in played.out or (member and member.left and member.left <= number):
            played.ignored.extend(seats[name])
            continue
        surprised = name in rulings.surprised and name not in rulings.ready and not ready.get(name)
        due = (*rules.house.required_rolls, *["nerves"] * played.first, *["surprise"] * surprised)
        played.moves[name] = gather(name, name in played.npcs, seats[name], due, rules, rulings, gm)
        played.moves[name].turn = number
        if surprised:
            drop_own_delay(played.moves[name])
    _lend_rolls(played)


def _find_late_posts(played: PlayedTurn, before: PlayedTurn) -> None:
    for name, move in played.moves.items():
        missed = name not in before.moves or not before.moves[name].posts
        if missed and len(move.posts) > 1 and not move.npc and all(is_move(one.seat) for one in move.posts[:2]):
            move.late = move.posts[0].seat


def _recall_last_deeds(played: PlayedTurn, before: PlayedTurn) -> None:
    for name in played.moves.keys() & before.lanes.keys():
        begun = [one for one in before.lanes[name].entries if one.step.track == ACTION and one.start < before.points]
        if begun and begun[-1].until == begun[-1].end <= before.points:
            played.moves[name].last_done = begun[-1].step


def _lend_rolls(played: PlayedTurn) -> None:
    """A roll in the GM's own post belongs to the NPC that its label names."""
    npcs = [name for name, move in played.moves.items() if move.npc]
    for seat in played.turn.seats if npcs else ():
        if seat.role != "gm":
            continue
        for place, roll in enumerate(seat.read.rolls, 1):
            label = roll.label or seat.read.legend.get(place, "")
            owners = named(label, npcs)
            if len(owners) != 1:
                played.tester.warn("whose-roll", None, number=place, label=label, value=roll.value)
                continue
            move, rest = played.moves[owners[0]], _without_name(label, owners[0])
            taken = {used.purpose or "" for used in move.rolls}
            move.lent_rolls.append(UsedRoll(roll, place, Purposes(move.due, 0, taken).of_label(roll, rest), rest))


def _without_name(label: str, name: str) -> str:
    parts = words(name)
    rest = WORD.sub(lambda word: "" if any(same_word(fold(word[0]), part) for part in parts) else word[0], label)
    return rest.strip(" :,-–—")


def _apply_item_rulings(
    played: PlayedTurn, carried: Mapping[str, list[Entry]], ready: Mapping[str, bool | None]
) -> None:
    named_by_words: list[tuple[ItemRuling, Step]] = []
    # Which of two twins is meant hangs on the costs that the other rulings give.
    for ruling in sorted(played.rulings.items, key=lambda one: bool(twins_named(one, played.moves.get(one.character)))):
        move = played.moves.get(ruling.character)
        planned = move.every_step if move else []
        begun = played.tester.carried.get(ruling.character, [])
        # A text names the item under way first; a number, or a new start, is of this turn's plan.
        is_of_plan = isinstance(ruling.item, int) or ruling.alongside
        step = find_step(planned if is_of_plan else begun + planned, ruling.item, ruling.track)
        if move and (twins := twins_named(ruling, move)) and step is twins[0]:
            step = twins[1] if _is_replaced(played, move, twins[0], carried.get(move.character, []), ready) else step
        entry = next((one for one in carried.get(ruling.character, []) if one.step is step), None)
        if entry and move and (used := later_roll(entry, move, ruling.roll)):
            cede_roll(move, used, entry)
            apply_ruling(entry.step, ruling, played.tester.rules)
            entry.step.roll_number = None
        elif step:
            apply_ruling(step, ruling, played.tester.rules)
            named_by_words += [(ruling, step)] if isinstance(ruling.item, str) else []
        else:
            _tell_unused(played, ruling, ruling.item, begun + planned)
        if step and ruling.alongside:
            others = [one for one in planned + begun if one is not step]
            if partner := find_step(others, ruling.alongside, None):
                set_partner(step, partner)
            else:
                _tell_unused(played, ruling, ruling.alongside, others)
    for ruling, step in named_by_words:
        tell_twin_left_out(played.tester, played.moves.get(step.character), ruling, step)


def _is_replaced(
    played: PlayedTurn, move: Move, step: Step, carried: list[Entry], ready: Mapping[str, bool | None]
) -> bool:
    """Whether a replan takes hold before this item of the first plan begins."""
    replan = next((ruling for ruling, _ in move.timed_replans(played.rulings)), None)
    lost = _time_lost(played, move, ready)
    if replan is None or lost is None or not (replan.force or may_replan(played, move)):
        return False
    return not begins_before(replan.at, step, move, carried, lost)


def _tell_unused(played: PlayedTurn, ruling: ItemRuling, item: str | int, steps: list[Step]) -> None:
    if str(item).startswith("~~") and ruling.cancel_at is not None:
        return  # Stored files cancel what a player struck out so, and it is left out anyway.
    known = tuple(step.text for step in steps)
    move = played.moves.get(ruling.character) if ruling.character in played.rulings.plans else None
    posted = [step for one in move.posts for step in one.steps] if move else []
    # Two offered answers may be taken at once: an item's price, and a plan that splits or drops the item.
    only_prices = ruling.cost is not None and ruling.cancel_at is None and not (ruling.test or ruling.alongside)
    if only_prices and isinstance(item, str) and find_step(posted, item, None):
        played.tester.ask("ruling-outdated", None, blocks=False, character=ruling.character, item=item)
        return
    code = "ruling-unused" if known else "ruling-idle"
    played.tester.ask(code, None, line=ruling.line, character=ruling.character, item=item, items=known)


def _lay_out(played: PlayedTurn, move: Move, carried: list[Entry], ready: Mapping[str, bool | None]) -> Lanes:
    layout = Layout(move, {id(ruling) for ruling in played.rulings.items})
    layout.carry(carried)
    lost = _time_lost(played, move, ready)
    if lost != 0:
        played.lost[move.character] = lost
    if lost is None:
        layout.lanes.holds.extend(Hold(step, ZERO, "surprise") for step in move.steps[:1])
        return layout.lanes
    layout.plan(move.steps, ZERO, lost)
    for ruling, steps in move.timed_replans(played.rulings):
        _replan(played, layout, ruling, steps)
    return layout.finish()


def _time_lost(played: PlayedTurn, move: Move, ready: Mapping[str, bool | None]) -> Fraction | None:
    """C3: half a point for each degree of failure."""
    if "surprise" not in move.due:
        return ZERO
    if ready.get(move.character, False) is None:
        played.tester.mandatory(move, "composure")  # Asks for the sheet that would tell.
        return None
    test = played.tester.mandatory(move, "surprise")
    return None if test is None else ZERO if test.outcome.success else test.outcome.degree * _LOST_PER_DEGREE


def may_replan(played: PlayedTurn, move: Move) -> bool | None:
    """C10. None while the Реакция isn't known."""
    test = played.tester.mandatory(move, "reaction")
    good = played.tester.rules.house.good_reaction
    return None if test is None else test.outcome.success and test.outcome.degree >= good


def _replan(played: PlayedTurn, layout: Layout, ruling: Replan, steps: list[Step]) -> None:
    move, tester = layout.move, played.tester
    allowed = ruling.force or may_replan(played, move)
    if not allowed:
        (tester.ask if allowed is None else tester.warn)("replan-refused", None, character=move.character)
        if steps and steps[0].seat and allowed is False:
            move.findings.append((steps[0].seat, note("replan-refused")))
        return
    if not steps:
        tester.ask("replan-awaited", None, character=move.character, at=ruling.at)
    layout.replan(steps, ruling.at)
    begun = {entry.step for entry in layout.lanes.entries}
    move.superseded.update(step for step in move.steps if step not in begun and not step.restates)
    played.replanned.append(ruling)


def _put_out(played: PlayedTurn, out: Out) -> None:
    """An item that ends at that very moment still happens if it comes before the one that put its owner out."""
    played.out[out.character] = out.back
    lanes = played.lanes.get(out.character)
    if lanes is None:
        return
    lanes.drop_after(out.at)
    lanes.cut_short = True
    ending = sorted(
        {entry.step.character for entry in played.entries() if entry.end == out.at and entry.stopped is None}
    )
    in_time = False
    if out.character in ending:
        names = played.order(ending, out.at).names
        cause = names.index(out.after) if out.after in names else 1
        in_time = names.index(out.character) < cause
    for entry in list(lanes.entries):
        if entry.until > out.at or (entry.until == out.at and not in_time):
            lanes.stop(entry, out.at)


def step_times(played: PlayedTurn, move: Move) -> dict[Step, tuple[Fraction, Fraction | None]]:
    lanes = played.lanes[move.character]
    times: dict[Step, tuple[Fraction, Fraction | None]] = {hold.step: (hold.at, None) for hold in lanes.holds}
    times |= {entry.step: (entry.start, entry.end) for entry in lanes.entries}
    left = ((step, *times[begun]) for step, begun in lanes.restated.items() if begun in times)
    return times | {step: (max(start, ZERO), end) for step, start, end in left}
