"""Plays a chase round by round: rolls, the deal, surges, the cards kept, attacks, and who leaves."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.campaign.chase import ChaseRules, Rulings
from assistant.campaign.model import Campaign
from assistant.parsing.chase_names import Names, with_singulars
from assistant.parsing.deals import deals
from assistant.systems.chase.attacks import attacks_of
from assistant.systems.chase.deck import Deck, roll_acing
from assistant.systems.chase.dice import WILD_SIDES, Test, Throw
from assistant.systems.chase.endings import ending_of, see_off
from assistant.systems.chase.model import Complication, Ending, Round, Runner
from assistant.systems.chase.modifiers import Modifiers, maneuver_modifiers, own_modifiers
from assistant.systems.chase.moves import Move, gather, maneuver
from assistant.systems.chase.ranges import COMPLICATION_ROLLS, JOKER_BONUS, complication_of, kept_card
from assistant.systems.chase.tokens import Surge, after_steps, after_surges, opponents, surge_size, variant_step
from assistant.systems.seats import Seat
from assistant.systems.turns import Schedule, Turn
from assistant.text import fold

_USUAL_SURGE = {"quarry": "away", "pursuer": "close"}


def rules_of(campaign: Campaign) -> ChaseRules:
    return campaign.rules if isinstance(campaign.rules, ChaseRules) else ChaseRules()


def play(schedule: Schedule, campaign: Campaign) -> Iterator[Round]:
    names = {seat.character: (seat.character,) for seat in schedule.seats if seat.role != "gm" and seat.character}
    spellings = with_singulars(names | {name: (name, *member.aliases) for name, member in campaign.cast.items()})
    for fight, group in groupby(schedule.turns, key=lambda turn: turn.fight):
        turns, rules = list(group), rules_of(campaign)
        ruled = fight == schedule.ruled_fight
        chase = _Chase(
            campaign, rules if ruled else replace(rules, turns={}, overdue={}, outcomes={}), spellings, ruled
        )
        for turn in turns:
            yield chase.play(
                turn, turn.closed or turn is not turns[-1], _left_out_of_the_deal(turn, turns, chase.rules)
            )


def _left_out_of_the_deal(turn: Turn, turns: Sequence[Turn], rules: ChaseRules) -> set[str]:
    """Those who were skipped, and have no hand in the round's deal as it was last posted."""
    skipped = set(rules.turns.get(turn.number, Rulings()).skip)
    told = (seat.read.markup.plain for one in turns if skipped for seat in one.seats if seat.role == "gm")
    posted = [deal.hands for text in told for deal in deals(text) if deal.round == turn.number and deal.hands]
    return skipped - {hand.name for hand in posted[-1]} if posted else set()


class _Chase:
    """What lasts from round to round."""

    def __init__(self, campaign: Campaign, rules: ChaseRules, names: Names, ruled: bool) -> None:
        self.campaign = campaign
        self.rules = rules
        self.names = names
        self.last_turn = campaign.last_turn if ruled else None
        self.deck = Deck(None if rules.by_hand else campaign.seed)
        self.tokens = {name: sheet.tokens for name, sheet in rules.sheets.items()}
        self.bennies = {name: sheet.bennies for name, sheet in rules.sheets.items()}
        self.wounds: dict[str, int] = {}
        self.guests: dict[str, bool] = {}
        self.gone: dict[str, Runner] = {}
        self.owed: list[Complication] = []
        self.ending: Ending | None = None

    def play(self, turn: Turn, past: bool, too_late: Collection[str] = ()) -> Round:
        rulings = self.rules.turns.get(turn.number, Rulings())
        self.tokens |= rulings.tokens
        self.bennies |= rulings.bennies
        self.wounds |= rulings.wounds
        played = self._line_up(turn, rulings, past)
        self._settle_owed(played)
        for runner in played.runners.values():
            runner.wounds = self.wounds.get(runner.name, 0)
            self._roll(runner, played)
            if runner.name in too_late and runner.name not in rulings.cards:
                runner.earned = 0  # A card for them would move every card that has been announced since.
        self._deal(played)
        if played.rolls_in:
            self._move_tokens(played)
        for runner in played.runners.values():
            self._keep_card(runner, played)
        played.attacks = list(attacks_of(played, self.rules.house))
        played.reshuffled = self.deck.end_round()
        self._finish(played)
        return played

    def _line_up(self, turn: Turn, rulings: Rulings, past: bool) -> Round:
        seats: dict[str, list[Seat]] = defaultdict(list)
        for seat in turn.seats:
            if seat.role != "gm":
                seats[seat.character].append(seat)
        difficult = self.rules.difficult if rulings.difficult is None else rulings.difficult
        played = Round(turn, rulings, {}, {}, dict(self.gone), [], past, difficult, self.rules.variant != "raise")
        present = {} if self.ending else self._present(turn.number, seats)
        for name, npc in present.items():
            lent = [seat for seat in turn.seats if npc and seat.role == "gm" and seat.read.rolls]
            move = gather(name, self.rules, npc, seats.pop(name, []), lent, rulings.orders.get(name), self.names)
            if move.sheet.rides_with:
                played.passengers[name] = move
                continue
            side = f"side {fold(move.sheet.side)}" if move.sheet.side else f"runner {name}"
            tokens = self.tokens.get(name, 0)
            played.runners[name] = Runner(move, side, tokens, tokens, self.bennies.get(name, move.sheet.bennies))
        for runner in played.runners.values():
            aboard = (name for name, move in played.passengers.items() if move.sheet.rides_with == runner.name)
            runner.riders = tuple(sorted(aboard))
        for name, own in seats.items():
            reason = "over" if self.ending else "" if name in self.campaign.cast or name in self.gone else "unlisted"
            played.ignored.extend((seat, reason) for seat in own)
        return played

    def _present(self, number: int, seats: dict[str, list[Seat]]) -> dict[str, bool]:
        """Who takes part, and whether as an NPC. Beside a listed cast, a newcomer joins by rolling."""
        cast = self.campaign.cast
        for name, own in seats.items():
            by_default = own[0].role == "player" and (not cast or not name)
            if name not in cast and (by_default or any(seat.read.rolls for seat in own)):
                self.guests.setdefault(name, own[0].role == "npc")
        listed = {name: one.npc for name, one in cast.items() if one.plays(number)}
        running = {
            name: npc for name, npc in (listed | dict(sorted(self.guests.items()))).items() if name not in self.gone
        }
        drivers = {name: sheet.rides_with for name, sheet in self.rules.sheets.items() if sheet.rides_with}
        return {name: npc for name, npc in running.items() if drivers.get(name, name) in running}

    def _settle_owed(self, played: Round) -> None:
        """A complication comes to light in the GM's post, so its roll arrives with the next round's."""
        supplied = dict(self.rules.overdue.get(played.number, {}))
        for owed in list(self.owed):
            runner = played.runners.get(owed.character)
            # The GM's dice follow one another, the oldest complication's first.
            dice, count = supplied.get(owed.character, ()), 1 + bool(runner and runner.move.sheet.has_wild_die)
            supplied[owed.character] = dice[count:]
            if runner and (test := self._overdue_test(runner, owed, dice[:count])):
                self.owed.remove(owed)
                played.settled.append(owed._replace(test=test))
                if played.settled[-1].wrecks:
                    self._wreck(runner, played)
        played.owed = [owed for owed in self.owed if owed.character in played.runners]

    def _overdue_test(self, runner: Runner, owed: Complication, supplied: tuple[int, ...]) -> Test | None:
        move, modifiers = runner.move, self._complication_modifiers(runner, owed)
        if supplied:
            return _supplied(supplied, move, modifiers)
        pairs = move.rolled("complication")[:1]
        if test := move.test(pairs, modifiers):
            move.pairs.remove(pairs[0])
            move.overdue.append(pairs[0])
        return test

    def _wreck(self, runner: Runner, played: Round) -> None:
        runner.fate = "out"
        self.gone[runner.name] = played.gone[runner.name] = played.runners.pop(runner.name)
        for move in [runner.move, *played.passengers.values()]:
            if runner.name in (move.character, move.sheet.rides_with):
                played.passengers.pop(move.character, None)
                played.ignored.extend((seat, "") for seat in move.seats)

    def _roll(self, runner: Runner, played: Round) -> None:
        move, name = runner.move, runner.name
        modifiers = maneuver_modifiers(runner, played, runner.wounds, self.rules.house)
        posted = maneuver(move, modifiers, runner.bennies, self.rules.house)
        if name in played.rulings.rolls:
            runner.test = _supplied(played.rulings.rolls[name], move, modifiers)
        elif posted:
            runner.test = posted
            runner.bennies = max(runner.bennies - len(posted.throws) + 1, 0)
        elif move.npc and name not in played.rulings.skip:
            runner.test = self._seeded(move, modifiers, played.number, "maneuver")
        runner.bennies = max(runner.bennies - sum(pair.bennies for pair in (*move.pairs, *move.overdue)), 0)
        runner.earned = runner.test.result.cards(self.rules.house) if runner.test else 0

    def _seeded(self, move: Move, modifiers: Modifiers, *occasion: object) -> Test | None:
        seed, die = self.campaign.seed, move.sheet.die
        if not seed or not die:
            return None
        trait = roll_acing(seed, die.sides, move.character, *occasion, "trait")
        wild = roll_acing(seed, WILD_SIDES, move.character, *occasion, "wild") if move.sheet.has_wild_die else None
        return Test((Throw(trait, wild),), modifiers, "seed")

    def _deal(self, played: Round) -> None:
        """The deck waits for the last roll: a card shown earlier could change, and would tell the others too much."""
        counts = {name: runner.earned for name, runner in played.runners.items() if runner.earned}
        by_hand = {
            name: cards[: counts[name]] for name, cards in played.rulings.cards.items() if cards and name in counts
        }
        played.repeated = [card for hand in by_hand.values() for card in hand if card in self.deck.discards]
        for name, hand in self.deck.deal(counts if played.rolls_in else {}, by_hand).items():
            played.runners[name].hand, played.runners[name].by_hand = hand, name in by_hand

    def _move_tokens(self, played: Round) -> None:
        runners, sides = played.runners, played.sides
        results = {name: runner.test.result for name, runner in runners.items() if runner.test}
        before = {name: runner.before for name, runner in runners.items()}
        if not played.surges_chosen:
            steps = {name: variant_step(name, results, sides) for name in results}
            after, surges = after_steps(before, steps), {}
        else:
            sizes = {name: surge_size(name, results, sides, self.rules.house) for name in results}
            surges = {name: Surge(size, _choice(runners[name].move, played)) for name, size in sizes.items() if size}
            after, steps = after_surges(before, surges, sides), {}
        for name, runner in runners.items():
            runner.tokens, runner.surge, runner.step = after[name], surges.get(name), steps.get(name)

    def _keep_card(self, runner: Runner, played: Round) -> None:
        move, house = runner.move, self.rules.house
        runner.kept = kept_card(runner.hand or (), move.card.order.wish if move.card else None)
        clubs = [card for card in runner.hand or () if card.is_club and (house.any_club or card == runner.kept)]
        if not clubs:
            return
        met = Complication(runner.name, min(clubs), complication_of(min(clubs)), played.number)
        if met.awaited:
            modifiers = self._complication_modifiers(runner, met)
            supplied = played.rulings.complications.get(runner.name)
            test = (
                _supplied(supplied, move, modifiers)
                if supplied
                else move.test(move.rolled("complication")[:1], modifiers)
            )
            if not test and (move.npc or house.roll_complications):
                test = self._seeded(move, modifiers, played.number, "complication")
            met = met._replace(test=test)
        runner.complication = met

    def _complication_modifiers(self, runner: Runner, met: Complication) -> Modifiers:
        own = own_modifiers(runner.move.sheet, runner.wounds, self.rules.house)
        joker = JOKER_BONUS if runner.kept and runner.kept.is_joker else 0
        causes = {"complication": COMPLICATION_ROLLS[met.kind], **own, "joker": joker}
        return tuple((cause, value) for cause, value in causes.items() if value)

    def _finish(self, played: Round) -> None:
        # With no sheets, the sides, the start and the NPCs are unknown, and so is who got away.
        if played.tokens_known and self.rules.sheets and not self.ending:
            see_off(played, self.rules.house)
            last = played.turn.called_last or self.last_turn == played.number
            self.ending = ending_of(played, self.rules, self.campaign, last)
        played.ending = self.ending
        for name, runner in played.runners.items():
            self.tokens[name], self.bennies[name] = runner.tokens, runner.bennies
            if runner.fate:
                self.gone[name] = runner
            elif runner.complication and runner.complication.awaited:
                self.owed.append(runner.complication)


def _supplied(values: tuple[int, ...], move: Move, modifiers: Modifiers) -> Test:
    return Test((Throw(*values[: 1 + move.sheet.has_wild_die]),), modifiers, "gm")


def _choice(move: Move, played: Round) -> str | None:
    """A player's missing choice is awaited. An NPC does what its role is there for."""
    chosen = played.rulings.surges.get(move.character) or (move.surge.order.kind if move.surge else move.sheet.surge)
    if chosen != "any" and (chosen or not move.npc):
        return chosen
    # Where no opponent has a token, there is nothing to catch up.
    level = not any(played.runners[name].before for name in opponents(move.character, played.sides))
    return move.sheet.surge or _USUAL_SURGE.get(move.sheet.role) or ("away" if level else None)
