"""Says what each roll of a runner's posts is for, and joins dice, wild dice and aces into whole rolls."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from assistant.campaign.chase import TRAIT_DICE, Sheet
from assistant.parsing.asides import names_earlier_turn
from assistant.parsing.cards import chase_words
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
_REROLLED_APART = ("attack", "complication", "aid")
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
        return by_gm or "hidden" in self.kinds or self.seat.read.is_secret(self.roll.span)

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


def join_dice(lines: list[Rolled], sheet: Sheet) -> list[Pair]:
    """Gives each line its purpose."""
    dice = _without_aces(lines)
    _name_the_rest(dice, sheet)
    pairs = _pairs([die for die in dice if die.subject != "damage"], sheet)
    for die in dice:
        die.purpose = die.subject if die.subject != "other" else "action"
    for pair in pairs:
        if pair.wild:
            pair.wild.purpose = "wild" if pair.subject == "maneuver" else "other-wild"
        for die in pair.replaced:
            die.purpose = "wild" if "wild" in die.kinds else pair.subject
    return _with_rerolls_apart(pairs)


def _with_rerolls_apart(pairs: list[Pair]) -> list[Pair]:
    """A benny for an attack, a complication or aid: the better of the two rolls stands for it."""
    kept: list[Pair] = []
    for pair in pairs:
        alike = [at for at, one in enumerate(kept) if one.subject == pair.subject in _REROLLED_APART]
        if alike and pair.says("reroll"):
            first = kept[alike[-1]]
            better = max(first, pair, key=lambda one: max((die.value or 0 for die in one.dice), default=0))
            better.bennies = first.bennies + 1
            kept[alike[-1]] = better
        else:
            kept.append(pair)
    return kept


def lines_of(seat: Seat, sheet: Sheet, owner: Names | None = None) -> Iterator[Rolled]:
    """The words of the `owner`'s name say nothing of a roll: «Помощники: езда» is no aid."""
    corrected = {number: text for correction in seat.corrections for number, text in correction.rolls.items()}
    for place, roll in enumerate(seat.read.rolls, 1):
        number = roll.number or place
        label = corrected.get(number) or roll.label
        if not label or label.isdigit():
            label = seat.read.legend.get(number, "")
        said = [word for word in words(label[:200]) if not (owner and owners(word, owner))]
        kinds = chase_words("labels").kinds_in(said)
        if "no_aid" in kinds:
            kinds.discard("aid")
        if "fleeing" in kinds and "attack" in kinds:
            kinds = kinds - {"attack"} | {"maneuver"}
        if sheet.trait and any(same_word(word, own) for word in said for own in words(sheet.trait)):
            kinds.add("maneuver")
        subject = next((subject for subject in _SUBJECTS if subject in kinds), None)
        if not subject and _AT_SOMEONE.match(label):
            subject = "attack"
        elif subject == "attack" and names_earlier_turn(label):
            subject = "other"
        if not subject and ("soak" in kinds or (said and not kinds & {"wild", "reroll", "ace", "filler"})):
            subject = "other"
        yield Rolled(seat, roll, number, label, kinds, subject)


def _without_aces(lines: list[Rolled]) -> list[Rolled]:
    """A line that rolls on a die left at its top face goes into that die's `aces`."""
    dice: list[Rolled] = []
    has_wild = any("wild" in line.kinds for line in lines)
    for line in lines:
        waiting = [die for die in dice if die.roll.sides == line.roll.sides and die.open_ace]
        alike = [die for die in waiting if ("wild" in die.kinds) == ("wild" in line.kinds)]
        if "ace" not in line.kinds:
            # Without the word, only the same label says so, or none in a later post.
            may_be_wild = line.roll.sides == WILD_SIDES and not has_wild
            waiting = alike = [
                die
                for die in waiting
                if not die.roll.explodes
                and ((die.label == line.label and not may_be_wild) or (not line.label and die.seat is not line.seat))
            ]
        if waiting and line.value is not None:
            (alike or waiting)[0].aces.append(line)
            line.purpose = "ace"
        else:
            dice.append(line)
    return dice


def _name_the_rest(dice: list[Rolled], sheet: Sheet) -> None:
    """Finds the maneuvering die and the wild die where the labels don't name them."""
    main = "aid" if sheet.rides_with else "maneuver"
    above: list[str] = []
    for die in dice:
        if die.subject is None and "reroll" in die.kinds and "wild" not in die.kinds:
            # A bare «Переброс» is the maneuver's, unless that is yet to come or the post names another roll.
            told = (one for one in reversed(above) if _benny_is_for(one, die.seat))
            die.subject = next(told, main if main in above or not above or above[-1] == "other" else above[-1])
        elif die.subject == "maneuver":
            is_spare = sheet.rides_with and not any("attack" in one.kinds for one in dice)
            die.subject = "attack" if is_spare and _only_attacks(die.seat) else main
        above += [die.subject] if die.subject else []
    named = any(die.subject == main and not die.kinds & {"wild", "reroll"} for die in dice)
    if not named and (not sheet.rides_with or any(_says_aid(die.seat) for die in dice)):
        free = [die for die in dice if die.subject in (None, "other") and "wild" not in die.kinds]
        free = [die for die in free if die.subject is None or die.roll.sides in TRAIT_DICE]
        if free:
            first = min(free, key=lambda d: (d.subject is not None, d.roll.sides not in trait_sides(sheet), _is_d6(d)))
            first.subject, first.guessed = main, True
    for before, die, after in zip([None, *dice], dice, [*dice[1:], None], strict=False):
        follows = before and before.subject and "wild" not in before.kinds and before.subject != "damage"
        leads = not before and after and after.subject == main and not _is_d6(after)
        same = die.subject is None or (before and (before.subject, before.label) == (die.subject, die.label))
        named_next = after and "wild" in after.kinds
        if (follows or leads) and same and _is_d6(die) and "wild" not in die.kinds and not named_next:
            die.guessed = die.subject is None
            die.kinds.add("wild")


def _says_aid(seat: Seat) -> bool:
    """«Помогаю Бену», over a roll that is named after a skill."""
    said = chase_words("labels").kinds_in(words(seat.read.text_of(seat.read.layout.parts.body)))
    return "aid" in said and "no_aid" not in said


def _only_attacks(seat: Seat) -> bool:
    """A passenger's «Атлетика» under «кидаю домкрат» is for the throw, and helps nobody."""
    said = chase_words("orders").kinds_in(words(seat.read.text_of(seat.read.layout.parts.body)))
    return bool(said & {"ranged", "thrown", "blow", "melee", "attack"}) and not _says_aid(seat)


def _benny_is_for(subject: str, seat: Seat) -> bool:
    """«Осложнение завалила, трачу фишку»; but «стреляю, а если не оторвусь, трачу фишку» names two things."""
    text = seat.read.text_of(seat.read.layout.parts.body)
    parts = re.split(r"[.!?;\n]" if subject == "complication" else r"[.!?,;\n]", text)
    return any({"reroll", subject} <= chase_words("labels").kinds_in(words(part)) for part in parts)


def _is_d6(die: Rolled) -> bool:
    return die.roll.die == f"1d{WILD_SIDES}"


def _pairs(dice: list[Rolled], sheet: Sheet) -> list[Pair]:
    pairs: list[Pair] = []
    for die in dice:
        if die.subject and "wild" not in die.kinds:
            wrong = _to_mend(pairs, die, sheet)
            if wrong and wrong.trait:
                wrong.replaced.append(wrong.trait)
                wrong.trait = die
            else:
                pairs.append(Pair(die.subject, die))
    wilds = [die for die in dice if "wild" in die.kinds]
    in_step = len(wilds) == len(pairs)
    for wild in sorted(wilds, key=lambda die: die.subject is None):
        _place_wild(wild, pairs, dice, in_step)
    return pairs


def _to_mend(pairs: list[Pair], die: Rolled, sheet: Sheet) -> Pair | None:
    if die.subject != "maneuver" or not is_right_die(die.roll, trait_sides(sheet)):
        return None
    for pair in pairs:
        if pair.subject == "maneuver" and pair.trait and not is_right_die(pair.trait.roll, trait_sides(sheet)):
            again = "reroll" in die.kinds
            return pair if again == pair.says("reroll") or (again and not _names_benny(die)) else None
    return None


def _names_benny(die: Rolled) -> bool:
    """After a wrong die, «переброс» alone only mends it."""
    return "benny" in chase_words("orders").kinds_in(words(die.seat.read.markup.plain))


def _place_wild(wild: Rolled, pairs: list[Pair], dice: list[Rolled], in_step: bool) -> None:
    """With a wild die for every roll they go in order; otherwise each goes with the nearest roll above it."""
    fitting = [pair for pair in pairs if wild.subject in (None, pair.subject)]
    free = [pair for pair in fitting if pair.wild is None]
    free = [pair for pair in free if pair.says("reroll")] if "reroll" in wild.kinds and not in_step else free
    above = [pair for pair in free if pair.trait and dice.index(pair.trait) < dice.index(wild)]
    nearest = [pair for pair in above if pair.trait and pair.trait.seat is wild.seat][-1:]
    wrong = [pair for pair in fitting if pair.wild and not _is_d6(pair.wild)]
    if free:
        (free if in_step else nearest or free)[0].wild = wild
    elif wrong and wrong[0].wild and _is_d6(wild):
        wrong[0].replaced.append(wrong[0].wild)
        wrong[0].wild = wild
    else:
        pairs.append(Pair(wild.subject or "maneuver", None, wild))
