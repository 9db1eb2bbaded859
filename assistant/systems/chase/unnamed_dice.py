"""Works out what a die is for where its label doesn't say: by its sides, its place, and the words of the post."""

import re
from itertools import pairwise

from assistant.campaign.chase import TRAIT_DICE, Sheet
from assistant.parsing.cards import chase_words
from assistant.parsing.chase_reading import read_orders
from assistant.parsing.stems import content_words, same_word
from assistant.systems.chase.rolls import Rolled, trait_sides
from assistant.systems.seats import Seat
from assistant.text import words


def name_the_rest(dice: list[Rolled], sheet: Sheet) -> None:
    main = "aid" if sheet.rides_with else "maneuver"
    _name_rerolls_and_aid(dice, main, sheet)
    _name_by_the_attack(dice)
    if not any(die.subject == main and not die.kinds & {"wild", "reroll"} for die in dice):
        _find_main(dice, main, sheet)
    _name_later_pairs(dice, main, sheet)
    _find_wild(dice, main)


def body_of(seat: Seat) -> str:
    return seat.read.text_of(seat.read.layout.parts.body)


def _name_rerolls_and_aid(dice: list[Rolled], main: str, sheet: Sheet) -> None:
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


def _name_by_the_attack(dice: list[Rolled]) -> None:
    """The roll «весло», under «бью Флинта веслом»."""
    for die in dice:
        if die.subject == "other" and die.is_vague:
            attacks = read_orders(die.seat.read, die.seat.character, {}).attacks
            said = [word for attack in attacks for word in content_words(die.seat.read.excerpt(attack.span))]
            if any(same_word(own, word) for own in content_words(die.label) for word in said):
                die.subject = "attack"


def _free(dice: list[Rolled]) -> list[Rolled]:
    """Those that may be a trait die that nothing has named."""
    vague = (die for die in dice if die.is_vague and "wild" not in die.kinds)
    return [die for die in vague if die.subject is None or die.roll.sides in TRAIT_DICE]


def _followers(dice: list[Rolled]) -> list[Rolled]:
    """Each d6 that stands where the wild die of the die above it would."""
    found: list[Rolled] = []
    for (before, die), after in zip(pairwise(dice), [*dice[2:], None], strict=False):
        leads = before.seat is die.seat and "wild" not in before.kinds and before.subject != "damage"
        may_be_wild = die.is_d6 and (die.is_vague or die.label == before.label) and "wild" not in die.kinds
        if leads and may_be_wild and before not in found and not (after and "wild" in after.kinds):
            found.append(die)
    return found


def _find_main(dice: list[Rolled], main: str, sheet: Sheet) -> None:
    if sheet.rides_with and not any(_says_aid(die.seat) for die in dice):
        return
    free, followers, due = _free(dice), _followers(dice), trait_sides(sheet)
    if not free:
        return
    first = min(free, key=lambda d: (d in followers, d.subject is not None, d.roll.sides not in due, d.is_d6))
    is_damage = any(die.subject == "damage" for die in dice) or (not first.label and "damage" in _said(first.seat))
    if first.roll.sides not in due and is_damage and first.is_d6:
        for die in free:
            die.subject, die.guessed = "damage", True
    else:
        first.subject, first.guessed = main, True


def _name_later_pairs(dice: list[Rolled], main: str, sheet: Sheet) -> None:
    """With no label, the next pair is for the benny that the post spends, or else for its attack."""
    followers = _followers(dice)
    for die in (one for one in _free(dice) if one.subject is None and one not in followers and not one.kinds):
        if not any(before is die and after in followers for before, after in pairwise(dice)):
            continue
        orders = read_orders(die.seat.read, die.seat.character, {})
        is_rolled = sum(one.subject == main and "wild" not in one.kinds for one in dice if one not in followers) > 1
        if orders.benny and not is_rolled and die.roll.sides in trait_sides(sheet):
            die.subject, die.guessed = main, True
            die.kinds.add("reroll")
        elif orders.attacks and not any(one.subject == "attack" for one in dice):
            die.subject, die.guessed = "attack", True


def _find_wild(dice: list[Rolled], main: str) -> None:
    for before, die, after in zip([None, *dice], dice, [*dice[1:], None], strict=False):
        if not die.is_d6 or "wild" in die.kinds or (after and "wild" in after.kinds):
            continue
        follows = before and before.subject and "wild" not in before.kinds and before.subject != "damage"
        leads = not before and after and after.subject == main and not after.is_d6
        same_label = before is not None and _are_named_alike(before, die)
        # Nothing else is there for the die that the rules require.
        is_needed = before and before.subject == main and die.is_vague and not any("wild" in one.kinds for one in dice)
        if (follows or leads) and (die.subject is None or same_label or is_needed):
            die.guessed = die.subject is None or not same_label
            die.subject = before.subject if before and die.subject else None
            die.kinds.add("wild")


def _are_named_alike(trait: Rolled, die: Rolled) -> bool:
    both_rerolls = "reroll" in trait.kinds and die.kinds - {"filler"} == {"reroll"} and not trait.is_d6
    return (trait.label == die.label or both_rerolls) and die.subject in (trait.subject, "other")


def _said(seat: Seat) -> set[str]:
    return chase_words("labels").kinds_in(words(body_of(seat)))


def _says_aid(seat: Seat) -> bool:
    """«Помогаю Бену», over a roll that is named after a skill."""
    return _said(seat) & {"aid", "no_aid"} == {"aid"}


def _only_attacks(seat: Seat) -> bool:
    """A passenger's «Атлетика» under «кидаю домкрат» is for the throw, and helps nobody."""
    said = chase_words("orders").kinds_in(words(body_of(seat)))
    return bool(said & {"ranged", "thrown", "blow", "melee", "attack"}) and not _says_aid(seat)


def _benny_is_for(subject: str, seat: Seat) -> bool:
    """«Осложнение завалила, трачу фишку»; but «стреляю, а если не оторвусь, трачу фишку» names two things."""
    parts = re.split(r"[.!?;\n]" if subject == "complication" else r"[.!?,;\n]", body_of(seat))
    return any({"reroll", subject} <= chase_words("labels").kinds_in(words(part)) for part in parts)


def may_be_for_another_test(die: Rolled) -> bool:
    """It has no label, and its post speaks of a club, damage or a wound to soak."""
    return not die.label and bool(_said(die.seat) & {"complication", "damage", "soak"})
