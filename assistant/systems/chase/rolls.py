"""A runner's dice, and what their labels say that each is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from assistant.campaign.chase import TRAIT_DICE, Sheet
from assistant.parsing.asides import names_earlier_turn
from assistant.parsing.chase_labels import label_kinds, label_words, told_labels
from assistant.parsing.chase_names import Names, owners
from assistant.parsing.rolls import Roll
from assistant.parsing.stems import same_word
from assistant.patterns import rare
from assistant.systems.chase.dice import WILD_SIDES, Throw
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import words

# What a label may name, the most telling first: «Вождение (осложнение)» is a complication.
_SUBJECTS = ("damage", "complication", "aid", "attack", "maneuver")
_OTHER_TESTS = frozenset(("soak", "trick", "other_test", "attack"))
# «во Флинта», «по шерифу».
_AT_SOMEONE = rare(r"(?:[Вв]о?|[Пп]о) [А-ЯЁ]")
_SIGNED = rare(r"(?<![\w+–-])[-+–]\d\b")


@dataclass(eq=False)
class Rolled:
    """One line of dice. `aces` are later lines that roll it on."""

    seat: Seat
    roll: Roll
    number: int
    label: str
    kinds: set[str]
    subject: str | None
    purpose: str | None = None
    # Its purpose comes from its place and not from its label.
    guessed: bool = False
    aces: list["Rolled"] = field(default_factory=list)

    @property
    def value(self) -> int | None:
        """None for a sum of dice, which says nothing of any one."""
        if self.roll.value is None or self.roll.dice != 1 or self.roll.compound:
            return None
        return self.roll.value + sum(ace.roll.value or 0 for ace in self.aces)

    @property
    def bonus(self) -> int:
        """In the formula, or else in the label: «Езда +2»."""
        typed = _SIGNED.search(self.label)
        return self.roll.bonus or (int(typed[0].replace("–", "-")) if typed else 0)

    @property
    def is_d6(self) -> bool:
        return self.roll.die == f"1d{WILD_SIDES}"

    @property
    def is_vague(self) -> bool:
        """Its label, if it has one, names no test that we know."""
        return self.subject in (None, "other") and not self.kinds & _OTHER_TESTS

    @property
    def last_roll(self) -> Roll:
        return (self.aces or [self])[-1].roll

    @property
    def open_ace(self) -> bool:
        last = self.last_roll
        return self.value is not None and last.sides > 1 and bool(last.value) and (last.value or 0) % last.sides == 0

    @property
    def owes_ace(self) -> bool:
        """It shows its top face, and wasn't set to roll on."""
        last = self.last_roll
        return self.open_ace and not last.explodes and (last.value or 0) <= last.sides

    @property
    def hidden(self) -> bool:
        by_gm = any(self.number in correction.hidden_rolls for correction in self.seat.corrections)
        return by_gm or "hidden" in self.kinds or self.seat.hides_roll(self.roll.span)

    @property
    def used(self) -> UsedRoll:
        return UsedRoll(self.roll, self.number, self.purpose, self.label, self.hidden)


@dataclass(eq=False)
class Pair:
    """A trait die and its wild die. `replaced` are wrong dice that these were rolled to mend."""

    subject: str
    trait: Rolled | None
    wild: Rolled | None = None
    replaced: list[Rolled] = field(default_factory=list)
    # Spent on it, unless it is a maneuvering roll, whose rerolls are pairs of their own.
    bennies: int = 0

    @property
    def dice(self) -> list[Rolled]:
        return [die for die in (self.trait, self.wild) if die]

    def counted(self, sheet: Sheet) -> list[Rolled]:
        """An Extra's wild die counts for nothing."""
        return [die for die in self.dice if die is self.trait or sheet.has_wild_die]

    def wrong_dice(self, sheet: Sheet) -> list[Rolled]:
        """Of an attack's or a helper's trait, the sheet says nothing."""
        return [
            die
            for die in self.counted(sheet)
            if (die is self.wild or self.on_own_trait)
            and not is_right_die(die.roll, (WILD_SIDES,) if die is self.wild else trait_sides(sheet))
        ]

    @property
    def on_own_trait(self) -> bool:
        """It is made on the maneuvering trait, whose die the sheet gives."""
        return self.subject in ("maneuver", "complication")

    def says(self, kind: str) -> bool:
        return any(kind in die.kinds for die in self.dice)

    def throw(self, with_wild: bool) -> Throw:
        return Throw(self.trait.value if self.trait else None, self.wild.value if self.wild and with_wild else None)


def is_right_die(roll: Roll, sides: Sequence[int]) -> bool:
    return roll.dice == 1 and not roll.compound and roll.sides in sides


def trait_sides(sheet: Sheet) -> tuple[int, ...]:
    return (sheet.die.sides,) if sheet.die else TRAIT_DICE


def lines_of(seat: Seat, sheet: Sheet, owner: Names | None = None) -> Iterator[Rolled]:
    """The words of the `owner`'s name say nothing of a roll: «Помощники: езда» is no aid."""
    corrected = {number: text for correction in seat.corrections for number, text in correction.rolls.items()}
    told = _told_labels(seat)
    for place, roll in enumerate(seat.read.rolls, 1):
        number = roll.number or place
        label = corrected.get(number) or roll.label
        if not label or label.isdigit():
            label = seat.read.legend.get(number, "")
        meant = f"{label} {told[place - 1]}".strip() if told and number not in corrected else label
        label = label or meant
        said = [word for word in label_words(meant) if not (owner and owners(word, owner))]
        kinds = label_kinds(meant, said)
        if "no_aid" in kinds:
            kinds.discard("aid")
        if "fleeing" in kinds and "attack" in kinds:
            kinds = kinds - {"attack"} | {"maneuver"}
        if sheet.trait and any(same_word(word, own) for word in said for own in words(sheet.trait)):
            kinds.add("maneuver")
        subject = next((subject for subject in _SUBJECTS if subject in kinds), None)
        if "trick" in kinds and subject in ("maneuver", "attack"):
            subject = "other"
        elif not subject and _AT_SOMEONE.match(label):
            subject = "attack"
        elif subject == "attack" and names_earlier_turn(label):
            subject = "other"
        if not subject and (kinds & _OTHER_TESTS or (said and not kinds & {"wild", "reroll", "ace", "filler"})):
            subject = "other"
        yield Rolled(seat, roll, number, label, kinds, subject)


def _told_labels(seat: Seat) -> list[str]:
    """The post's words about the order count only where the labels don't tell the pairs apart."""
    rolls = seat.read.rolls
    if len(rolls) < 4 or len({roll.label for roll in rolls[::2]}) > 1:
        return []
    parts = seat.read.layout.parts
    return told_labels("\n".join(map(seat.read.text_of, (parts.body, parts.comment, parts.master))), len(rolls))
