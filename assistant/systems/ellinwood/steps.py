"""A plan item as the rules see it: its standard action, its cost and the GM's rulings on it."""

from dataclasses import dataclass, field
from fractions import Fraction

from assistant.campaign.fight import Action, FightRules, ItemRuling
from assistant.lexicon import lexicon
from assistant.parsing.deeds import deeds_done, is_attack, is_movement, quits_deed, repetition, two_deeds
from assistant.parsing.matching import fitting, is_beyond_skill
from assistant.parsing.plan_signs import awaited_moment, fills_the_turn
from assistant.parsing.plans import ACTION, MOVEMENT, Item
from assistant.parsing.wordforms import names_deed
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import Span, fold, words

_LEAD = 40


@dataclass(slots=True, eq=False)
class Step:
    """`cost` is the campaign's, else the player's; `claimed` is the player's."""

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
    # What it restates is an attack, whatever its own words: «докидываю шашку».
    ends_attack: bool = False
    # Of a carried item: the dice that it got from a later turn's post.
    later_roll: UsedRoll | None = None
    later_mastery: UsedRoll | None = None
    # The item that it starts with, by the GM's word.
    partner: "Step | None" = None
    # «до конца хода»: the player's price is what is left from its start to this moment.
    lasts_until: Fraction | None = None

    @property
    def is_repriced(self) -> bool:
        """It is counted at another price than the player's. «бью (1) х2» gives the price of one blow."""
        of_each = self.action and self.claimed == self.action.cost and not self.is_ruled_on("cost")
        return self.claimed not in (None, self.cost) and not of_each

    @property
    def has_cancellation(self) -> bool:
        return any(ruling.cancel_at is not None for ruling in self.rulings)

    def is_ruled_on(self, *keys: str) -> bool:
        """A ruling settles only the doubts about its own keys: a price says nothing of a condition."""
        values = (getattr(ruling, key) for ruling in self.rulings for key in (*keys, "cancel_at"))
        return any(value is not None and value is not False and value != () for value in values)

    @property
    def is_unseen(self) -> bool:
        """In the GM's post. A report keeps a secret item private even once the GM has revealed its deed."""
        return self.secret and not any(ruling.reveal for ruling in self.rulings)

    @property
    def told(self) -> str | None:
        """The GM's own words for it in the post."""
        return next((ruling.told for ruling in reversed(self.rulings) if ruling.told), None)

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
        return skill if skill and is_beyond_skill(self.text, skill, self.words_before) else None

    @property
    def skill(self) -> str | None:
        ruled = [ruling.skill for ruling in self.rulings if ruling.skill]
        return ruled[-1] if ruled else self.action.skill if self.action else None

    def falls_under(self, test: str) -> bool:
        """A modifier may name the item, its action, its skill, or its kind of deed: «стрельба» for «палю в Пита»."""
        family = lexicon("deeds").kinds(fold(test)) & deeds_done(self.text)
        return self.is_named_by(test) or fold(test) == fold(self.skill or "") or bool(family)

    def is_named_by(self, text: str) -> bool:
        return fold(text) in fold(self.text) or (self.action is not None and fold(text) == fold(self.action.name))


def new_step(character: str, item: Item, seat: Seat | None, secret: bool, rules: FightRules) -> Step:
    span = item.span if seat and item.span.end else None
    step = Step(
        character, item.track, item.number, item.text, span, seat, item.start, item.cost, item.cost, secret, item.roll
    )
    if item.cost is None:
        step.lasts_until = rules.house.turn_points if fills_the_turn(item.text) else awaited_moment(item.text)
    if not rules.actions or quits_deed(item.text):
        return step
    # Of two deeds in one item, the attack is the one with a test.
    deed = next(filter(is_attack, two_deeds(item.text) or ()), item.text)
    names = {name: action.aliases for name, action in rules.actions.items()}
    fits = fitting(item.text, names)
    if len(fits) == 1 and deed is not item.text and not two_deeds(fits[0]):
        fits = fitting(deed, names)
    if len(fits) == 1 and not rules.actions[fits[0]].test and not names_deed(words(fits[0])) and is_attack(deed):
        # «метаю второй нож» is a throw, whatever «Второй нож» costs.
        fits = fitting(deed, {name: aliases for name, aliases in names.items() if is_attack(name)}) or fits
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


def set_partner(step: Step, partner: Step) -> None:
    """An attack, or a deed beside a movement, takes up the hands; any other leaves them to its partner.

    Of a circle of partners, the last link is void.
    """
    link: Step | None = partner
    while link and link is not step:
        link = link.partner
    if link is None:
        on_the_move = (partner.track == MOVEMENT or is_movement(partner.text)) and not is_movement(step.text)
        step.partner, step.track = partner, ACTION if on_the_move or is_attack(step.text) else MOVEMENT


def apply_ruling(step: Step, ruling: ItemRuling, rules: FightRules) -> None:
    step.rulings.append(ruling)
    if ruling.action is not None:
        set_action(step, rules.actions.get(ruling.action))
    step.cost = next((one.cost for one in reversed(step.rulings) if one.cost is not None), step.cost)
    step.roll_number = ruling.roll or step.roll_number
