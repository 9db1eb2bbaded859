"""One character's round: the dice and the orders of all their posts, and the GM's word over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from assistant.campaign.chase import ChaseRules, House, Sheet
from assistant.parsing.cards import chase_words
from assistant.parsing.chase_aims import mount_aimed_at
from assistant.parsing.chase_names import Names, meant
from assistant.parsing.chase_orders import AttackOrder, BennyOrder, CardOrder, Claim, Orders, SurgeOrder
from assistant.parsing.chase_pursuit import told_pursuit
from assistant.parsing.chase_reading import read_orders
from assistant.parsing.chase_victims import WEAPONS
from assistant.parsing.post import ReadPost, read_text
from assistant.systems.chase.dice import Test, Throw
from assistant.systems.chase.joining import join_dice
from assistant.systems.chase.rolls import Pair, Rolled, lines_of
from assistant.systems.seats import Seat
from assistant.text import Span, words

_Order = TypeVar("_Order", SurgeOrder, AttackOrder, CardOrder, BennyOrder, Claim)


@dataclass(frozen=True)
class Given(Generic[_Order]):
    """An order and where it was given. `seat` is None for the campaign file."""

    order: _Order
    seat: Seat | None
    secret: bool
    # Of an attack, in its own words: «в коня». The rules know only the rider.
    at_mount: str = ""


class Reroll(NamedTuple):
    """What became of a second maneuvering roll: `spent`, `unneeded`, `undeclared`, `no-benny` or `critical`."""

    pair: Pair
    fate: str


@dataclass
class Move:
    character: str
    sheet: Sheet
    npc: bool
    # The campaign file has this character's sheet.
    listed: bool
    seats: Sequence[Seat]
    lines: list[Rolled]
    pairs: list[Pair]
    said: list[tuple[Seat | None, Orders]] = field(default_factory=list)
    surge: Given[SurgeOrder] | None = None
    attacks: list[Given[AttackOrder]] = field(default_factory=list)
    card: Given[CardOrder] | None = None
    benny: Given[BennyOrder] | None = None
    modifier: Given[Claim] | None = None
    tokens: Given[Claim] | None = None
    rerolls: list[Reroll] = field(default_factory=list)
    # Rolls that went to the complications of earlier rounds, and so are no longer among `pairs`.
    overdue: list[Pair] = field(default_factory=list)

    def rolled(self, subject: str) -> list[Pair]:
        return [pair for pair in self.pairs if pair.subject == subject]

    def test(self, pairs: Sequence[Pair], modifiers: tuple[tuple[str, int], ...] = ()) -> Test | None:
        throws = [pair.throw(self.sheet.has_wild_die) for pair in pairs]
        hidden = any(die.hidden for pair in pairs for die in pair.dice)
        usable = tuple(throw for throw in throws if throw != Throw(None))
        return Test(usable, modifiers, hidden=hidden) if usable else None

    def typed_bonus(self, subject: str) -> int | None:
        """A bonus typed into either die, or into its label, belongs to the whole roll."""
        return next((die.bonus for pair in self.rolled(subject)[:1] for die in pair.dice if die.bonus), None)

    @property
    def idle_attack_dice(self) -> list[Rolled]:
        """An attack was rolled for, and none was read or doubted."""
        spoken_of = any("attack" in orders.headed or "attack" in dict(orders.doubts) for _, orders in self.said)
        return [] if self.attacks or spoken_of else [die for pair in self.rolled("attack")[:1] for die in pair.dice]

    def is_idle(self, pair: Pair) -> bool:
        """It is a reroll that no benny paid for."""
        return any(reroll.pair is pair and reroll.fate != "spent" for reroll in self.rerolls)

    @property
    def owes_dice(self) -> bool:
        """The player is told to mend the maneuvering roll, so its total is yet to change."""
        counted = (pair for pair in self.rolled("maneuver") if not self.is_idle(pair))
        return any(not _waived(pair, code) for pair in counted for code in self._faults(pair))

    def _faults(self, pair: Pair) -> Iterator[str]:
        if any(die.owes_ace for die in pair.counted(self.sheet)):
            yield "ace-not-rolled"
        if not pair.trait:
            yield "maneuver-missing"
        if pair.wrong_dice(self.sheet):
            yield "wrong-die"
        if self.listed and self.sheet.has_wild_die and not pair.wild:
            yield "wild-missing"

    @property
    def claimed_modifier(self) -> int | None:
        return self.typed_bonus("maneuver") or (self.modifier.order.value if self.modifier else None)

    @property
    def doubted_attacks(self) -> list[tuple[Seat, Span]]:
        """The passages of the posts that may be attacks."""
        posted = ((seat, orders) for seat, orders in self.said if seat)
        return [(seat, span) for seat, orders in posted for kind, span in orders.doubts if kind in ("attack", "trick")]

    def _only_hinted_in_secret(self) -> bool:
        """No attack was read, and what may be one is secret: a passage, a die, or else a word to the GM."""
        signs = [seat.hides_order(span) for seat, span in self.doubted_attacks]
        signs += [die.hidden for pair in self.rolled("attack") for die in pair.dice if die.hidden]
        told = (seat.read.text_of(seat.read.layout.parts.master) for seat in self.seats)
        signs = signs or [True for text in told if chase_words("shades").kinds_in(words(text)) & {*WEAPONS, "hurts"}]
        return not self.attacks and not self.npc and any(signs)

    def hear(self, seat: Seat | None, read: ReadPost, orders: Orders) -> None:
        """A later word on a matter replaces an earlier one. The GM's wording of a secret attack is secret too."""
        restated = any(attack.secret for attack in self.attacks) and (seat is None or orders.leans_on_earlier)
        restated = restated or (seat is None and self._only_hinted_in_secret())
        private = seat.private if seat else read.private

        def given(order: _Order) -> Given[_Order]:
            return Given(order, seat, read.master.touch(order.span) or private.touch(order.span))

        self.said.append((seat, orders))
        if orders.surges:
            self.surge = given(orders.surge) if orders.surge else None
        elif self.surge and seat and orders.attacks:
            retracted = (
                one
                for one in orders.amendments
                if "retracts" in chase_words("shades").kinds_in(words(read.excerpt(one)))
            )
            orders.doubts += [("surge", span) for span in retracted if not self.attacks]
        if orders.attacks or "attack" in orders.headed:
            kept = {id(one.order): one for one in self.attacks}
            attacks = [
                kept.get(id(order)) or Given(order, seat, restated or given(order).secret, _mount(read, order, orders))
                for order in orders.attacks
            ]
            self.attacks = [*self.attacks, *attacks] if orders.adds else attacks
        elif self.attacks and seat:
            orders.doubts += [("change", span) for span in orders.amendments]
        self.card = given(orders.card) if orders.card else self.card
        self.benny = given(orders.benny) if orders.benny else self.benny
        self.modifier = given(orders.modifier) if orders.modifier else self.modifier
        self.tokens = given(orders.tokens) if orders.tokens else self.tokens


def _mount(read: ReadPost, order: AttackOrder, orders: Orders) -> str:
    """Of a blow and a shot in one sentence, it is the shot that is at the horse."""
    has_a_shot = any(not other.melee for other in orders.attacks)
    return "" if order.melee and has_a_shot else mount_aimed_at(read, order.span)


def gather(
    name: str,
    rules: ChaseRules,
    npc: bool,
    seats: Sequence[Seat],
    gm_seats: Sequence[Seat],
    ruled_orders: str | None,
    names: Names,
) -> Move:
    """A roll in one of `gm_seats` is this character's if its label names them."""
    known = rules.sheets.get(name, rules.newcomer)
    lines = [line for seat in seats for line in lines_of(seat, known)]
    lent = (line for seat in gm_seats for line in lines_of(seat, known, {name: names.get(name, ())}))
    lines += [line for line in lent if meant([line.label], names) == (name,)]
    move = Move(name, known, npc, name in rules.sheets, seats, lines, join_dice(lines, known))
    for seat in seats:
        standing = [given.order for given in move.attacks] if move.said else None
        orders = read_orders(seat.read, name, names, npc, standing)
        # For a pursuer, to pursue is to catch up. Another runner who says so may only be following a friend.
        is_silent = not (move.said or orders.surges or "surge" in dict(orders.doubts))
        if known.role == "pursuer" and is_silent and (span := told_pursuit(seat.read, name)):
            orders.surges.append(SurgeOrder("close", span))
        move.hear(seat, seat.read, orders)
    for text in filter(None, [*(fix.plan for seat in seats for fix in seat.corrections), ruled_orders]):
        read = read_text(text)
        move.hear(None, read, read_orders(read, name, names, npc))
    return move


def maneuver(move: Move, modifiers: tuple[tuple[str, int], ...], bennies: int, house: House) -> Test | None:
    """The maneuvering roll with the rerolls that bennies paid for. What became of each goes into `move.rerolls`."""
    pairs = move.rolled("maneuver")
    counted = pairs[:1]
    for pair in pairs[1:]:
        so_far = move.test(counted, modifiers)
        on_failure = pair.says("if") or (move.benny and move.benny.order.conditional)
        if not pair.says("reroll") and not move.benny:
            fate = "undeclared"
        elif on_failure and so_far and so_far.result.successes:
            fate = "unneeded"
        elif so_far and so_far.result.critical and not house.reroll_critical:
            fate = "critical"
        else:
            fate = "spent" if len(counted) <= bennies else "no-benny"
        move.rerolls.append(Reroll(pair, fate))
        # Without a sheet we can't know that the GM gave no more.
        if fate == "spent" or (fate == "no-benny" and (not move.listed or _waived(pair, "benny-missing"))):
            counted.append(pair)
        for die in pair.dice if fate != "undeclared" else ():
            die.purpose = "reroll" if die is pair.trait else "reroll-wild"
    return move.test(counted, modifiers)


def _waived(pair: Pair, code: str) -> bool:
    return any(code in correction.waive for die in pair.dice for correction in die.seat.corrections)
