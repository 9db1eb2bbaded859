"""Joins a runner's dice, wild dice and aces into whole rolls."""

from assistant.campaign.chase import Sheet
from assistant.parsing.cards import chase_words
from assistant.systems.chase.dice import WILD_SIDES
from assistant.systems.chase.rolls import Pair, Rolled, is_right_die, trait_sides
from assistant.systems.chase.unnamed_dice import name_the_rest
from assistant.text import words

_REROLLED_APART = ("attack", "complication", "aid")


def join_dice(lines: list[Rolled], sheet: Sheet) -> list[Pair]:
    """Gives each line its purpose."""
    dice = _without_aces(lines)
    name_the_rest(dice, sheet)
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
    wrong = [pair for pair in fitting if pair.wild and not pair.wild.is_d6]
    if free:
        (free if in_step else nearest or free)[0].wild = wild
    elif wrong and wrong[0].wild and wild.is_d6:
        wrong[0].replaced.append(wrong[0].wild)
        wrong[0].wild = wild
    else:
        pairs.append(Pair(wild.subject or "maneuver", None, wild))
