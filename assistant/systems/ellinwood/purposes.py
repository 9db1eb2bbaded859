"""Says what each roll of a post is for (C4, C8)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.campaign.fight import MANDATORY
from assistant.findings import Finding, warning
from assistant.lexicon import lexicon, table
from assistant.parsing import legend_entries
from assistant.parsing.asides import names_earlier_turn
from assistant.parsing.labels import Label, is_vague, read_label
from assistant.parsing.matching import likeness
from assistant.parsing.rolls import Roll
from assistant.parsing.wordforms import names_deed
from assistant.systems.ellinwood.degrees import TESTED
from assistant.systems.report import UsedRoll
from assistant.systems.seats import Seat
from assistant.text import words

# What a roll named only by attributes may be, the likeliest first.
_BY_ATTRIBUTES = {
    frozenset(attributes): tuple(purpose for purpose in TESTED if TESTED[purpose] == attributes)
    for attributes in TESTED.values()
}
# «скрытый бросок», «выстрел (скрытый)»; but a «скрытый выстрел» is a kind of shot.
_HIDDEN = re.compile(r"\b(?:скрытый|секретный|тайный|hidden|secret)(?! +(?!брос|куб|roll|die)\w)", re.IGNORECASE)
_AKIN = {"nerves": ("composure",)}
_BY_ONE_ATTRIBUTE = {"agility": "speed", "dexterity": "speed", "perception": "reaction", "wits": "reaction"}


@dataclass(slots=True)
class _Claim:
    roll: Roll
    number: int
    text: str
    label: Label
    purpose: str | None = None
    settled: bool = False

    @property
    def blank(self) -> bool:
        label = self.label
        return not label.purpose and not label.attributes and not label.others

    def settle(self, purpose: str | None) -> None:
        self.purpose, self.settled = purpose, True


@dataclass(slots=True)
class Purposes:
    """Hands out purposes over one character's posts in a turn. `due` are those that it must have, in order."""

    due: tuple[str, ...]
    # How many of `due` unlabelled rolls may fill.
    in_order: int
    taken: set[str] = field(default_factory=set)

    def assign(self, seat: Seat) -> tuple[tuple[UsedRoll, ...], list[Finding]]:
        claims = _claims(seat)
        plainest_first = sorted(claims, key=lambda claim: bool(claim.label.others))
        for step in (self._by_name, self._by_legend, self._by_attributes):
            for claim in plainest_first:
                if not claim.settled:
                    step(claim)
                    self.taken.add(claim.purpose or "")
        findings: list[Finding] = []
        if unsettled := [claim for claim in claims if not claim.settled]:
            findings += self._near_misses(unsettled, seat)
            findings += self._unlabelled(claims, seat)
        hidden = {number for correction in seat.corrections for number in correction.hidden_rolls}
        used = [
            UsedRoll(c.roll, c.number, c.purpose, c.text, c.number in hidden or _is_hidden(seat, c)) for c in claims
        ]
        return tuple(used), findings

    def of_label(self, roll: Roll, text: str) -> str:
        """The purpose of one roll on its own."""
        claim = _Claim(roll, 1, text, read_label(text))
        for step in (self._by_name, self._by_attributes):
            if not claim.settled:
                step(claim)
        return claim.purpose or "action"

    def _free(self, purposes: tuple[str, ...]) -> str | None:
        return next((purpose for purpose in purposes if purpose in self.due and purpose not in self.taken), None)

    def _by_name(self, claim: _Claim) -> None:
        label, roll = claim.label, claim.roll
        if claim.text in ("action", "none"):
            claim.settle("action" if claim.text == "action" else None)
        elif label.others and names_earlier_turn(claim.text):
            claim.settle("action")
        elif roll.die == "1d10" and (label.purpose == "mastery" or (self.due and self._is_plain_d10(label))):
            claim.settle("mastery")
        elif label.purpose and label.firm:
            claim.settle(label.purpose)

    @staticmethod
    def _is_plain_d10(label: Label) -> bool:
        """A d10 with no label, or labelled with the action that it belongs to, is the Мастер's."""
        if label.purpose or label.firm:
            return False
        return (
            not label.others
            or label.others[0] in ("бонус", "bonus", "навык", "skill", "д10", "d10", "к10", "десятка", "десятигранник")
            or bool(lexicon("deeds").kinds_in(label.others))
        )

    def _by_legend(self, claim: _Claim) -> None:
        if claim.text == legend_entries.MANDATORY:
            claim.settle(self._free(self.due) or "action")

    def _by_attributes(self, claim: _Claim) -> None:
        purposes = _BY_ATTRIBUTES.get(claim.label.attributes, ())
        if claim.label.firm and any(purpose in self.due for purpose in purposes):
            # «Сила воли, терпеть боль» beside a Хладнокровие is a test of its own, not a second try.
            again = next(purpose for purpose in purposes if purpose in self.due)
            own = claim.label.others and "retry" not in lexicon("label").kinds_in(words(claim.text))
            claim.settle(self._free(purposes) or ("action" if own else again))

    def _near_misses(self, claims: list[_Claim], seat: Seat) -> Iterator[Finding]:
        """A label that only comes close takes a purpose that nothing else has, and says so."""
        for claim in claims:
            if claim.blank:
                continue
            label = claim.label
            near: tuple[str, ...] = ()
            if not lexicon("deeds").kinds_in(label.others):
                single = [one for name, one in _BY_ONE_ATTRIBUTE.items() if label.firm and name in label.attributes]
                whole = _BY_ATTRIBUTES.get(label.attributes, ()) if len(label.others) < 2 else ()
                near = (label.purpose, *_AKIN.get(label.purpose, ())) if label.purpose else (*whole, *single)
            purpose = self._free(near or self._by_initial(claim, seat))
            claim.settle(purpose or "action")
            if purpose:
                self.taken.add(purpose)
                yield warning("roll-unlabelled", claim.roll.span, variant="near", number=claim.number, purpose=purpose)

    def _by_initial(self, claim: _Claim, seat: Seat) -> tuple[str, ...]:
        """«C», «hladnokrovie»: one strange word, with the first letter of the roll that is due in its place."""
        label = claim.label
        if claim.number > len(self.due) or not self.in_order or not label.others or len(words(claim.text)) != 1:
            return ()
        word, purpose = label.others[0], self.due[claim.number - 1]
        if word[0] not in table("labels")["purposes"][purpose].get("letters", "") or names_deed([word]):
            return ()
        return () if any(likeness(word, item.text) for item in seat.read.plan) else (purpose,)

    def _unlabelled(self, claims: list[_Claim], seat: Seat) -> Iterator[Finding]:
        folded = seat.read.layout.fold is not None
        blank = [claim for claim in claims if not claim.settled]
        if not self.due:
            return
        ordered = []
        for claim in blank:
            # Past a fold, or a legend's own numbering, the order says nothing.
            in_place = not folded or claim.number == claims.index(claim) + 1 == 1
            purpose = self._free(self.due[: self.in_order]) if claim.roll.die == "1d100" and in_place else None
            doubtful = folded or self._free(self.due) or claim.roll.die != "1d100"
            claim.settle(purpose or (None if doubtful else "action"))
            if purpose:
                self.taken.add(purpose)
                ordered.append(claim)
        if ordered and not (len(claims) == 1 and _is_named_in_text(ordered[0], seat)):
            purposes = tuple(claim.purpose for claim in ordered)
            variant = "unread" if purposes_told(seat).intersection(purposes) else ""
            yield warning(
                "roll-unlabelled", *(claim.roll.span for claim in ordered), variant=variant, purposes=purposes
            )
        # «кидаю» says only that a die is thrown, unless the plan has a throw.
        blank = [claim for claim in blank if not any(likeness(claim.text, item.text) for item in seat.read.plan)]
        if spare := [claim for claim in blank if claim not in ordered and not _counts_on(claim, claims)]:
            numbers = tuple(claim.number for claim in spare)
            yield warning("roll-unlabelled", *(claim.roll.span for claim in spare), variant="spare", numbers=numbers)


def _counts_on(claim: _Claim, claims: list[_Claim]) -> bool:
    """«второй» or «ещё раз» below «первый выстрел»."""
    above = claims[: claims.index(claim)][-1:]
    again = "anew" in lexicon("plan").kinds_in(words(claim.text))
    return again and claim.purpose == "action" and any(one.purpose == "action" and one.label.others for one in above)


def _claims(seat: Seat) -> list[_Claim]:
    """The GM's correction wins, then a label that says something, then the legend."""
    read = seat.read
    corrected = {number: text for correction in seat.corrections for number, text in correction.rolls.items()}
    numbers = [roll.number for roll in read.rolls]
    numbered = None not in numbers and len(set(numbers)) == len(numbers)
    claims = []
    for place, roll in enumerate(read.rolls, 1):
        number = roll.number if numbered and roll.number else place
        claim = _Claim(roll, number, roll.label, read_label(roll.label))
        if roll.die != "1d10" and claim.label.purpose == "mastery" and is_vague(roll.label):
            claim.label = read_label("")
        blank = claim.blank
        if blank and roll.label and "mandatory" in lexicon("label").kinds_in(words(roll.label)[:1]):
            claim.text = legend_entries.MANDATORY
        vague = blank or (not claim.label.purpose and is_vague(roll.label))
        text = corrected.get(number) or (read.legend.get(number) if vague else None)
        claims.append(_Claim(roll, number, text, read_label(text)) if text else claim)
    return claims


def purposes_told(seat: Seat) -> set[str | None]:
    """The rolls that the comment and the master message name, in a legend or not."""
    parts = seat.read.layout.parts
    told = (word for part in (parts.comment, parts.master) for word in words(seat.read.text_of(part)[:600]))
    return {label.purpose for label in map(read_label, told) if label.firm}


def _is_named_in_text(claim: _Claim, seat: Seat) -> bool:
    """«Хладнокровие забыла, докидываю», above a post's only roll."""
    labels = map(read_label, words(seat.read.text_of(seat.read.layout.parts.body)[:200]))
    return {label.purpose for label in labels if label.firm and label.purpose} == {claim.purpose}


def _is_hidden(seat: Seat, claim: _Claim) -> bool:
    labelled = (claim.label.others or claim.text != claim.roll.label) and _HIDDEN.search(claim.roll.label)
    return seat.hides_roll(claim.roll.span) or bool(labelled or (claim.label.others and _HIDDEN.search(claim.text)))


def is_move(seat: Seat) -> bool:
    """Whether a post is plainly a combat move: it has the required rolls, or a plan and enough dice."""
    read = seat.read
    if len(read.rolls) < 2:
        return bool(read.layout.fold)
    if read.plan and len(read.rolls) >= len(MANDATORY):
        return True
    used, _ = Purposes(MANDATORY, 0).assign(seat)
    named = {one.purpose for one in used if one.purpose in MANDATORY and (read_label(one.label).purpose or read.plan)}
    whole = len({one.purpose for one in used} & set(MANDATORY)) == len(MANDATORY)
    return whole or len(named) > 1
