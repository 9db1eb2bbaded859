"""Makes the tests of one turn from its moves, or asks the GM for what is missing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, cast

from assistant.campaign.fight import FightRules, Modifier, Rulings
from assistant.campaign.writing import Answer
from assistant.lexicon import table
from assistant.parsing.deeds import is_at_nobody, is_attack
from assistant.parsing.labels import read_label
from assistant.systems.ellinwood.attachments import Attached, attach, is_one_too_many
from assistant.systems.ellinwood.degrees import TESTED, Outcome, outcome_of, skill_bonus, target_of
from assistant.systems.ellinwood.lanes import Entry
from assistant.systems.ellinwood.moves import Move, is_d100
from assistant.systems.ellinwood.stand_ins import suggested_test
from assistant.systems.ellinwood.steps import Step, find_step
from assistant.systems.ellinwood.usual_actions import SKILLS, attack_in, attack_of_skill, usual_name
from assistant.systems.report import Audience, Question, UsedRoll
from assistant.systems.seed import draw
from assistant.text import fold

SAMPLE = 50


@dataclass(frozen=True, slots=True)
class Test:
    """`audience` is who may see its numbers. `bonus` is the degrees that skill and modifiers add to `bare`."""

    character: str
    purpose: str
    roll: int
    target: int
    bare: Outcome
    audience: Audience
    step: Step | None = None
    level: str = "plain"
    bonus: int = 0
    # How far modifiers moved the target.
    modifier: int = 0
    # The seed rolled it, not a person.
    drawn: bool = False

    @property
    def outcome(self) -> Outcome:
        return self.bare.shifted(self.bonus)


class Die(NamedTuple):
    value: int
    secret: bool = False
    drawn: bool = False


def attribute_name(key: str) -> str:
    return str(table("labels")["attributes"][key]["names"][0]).capitalize()


def action_ruling(step: Step, action: str, blank: str, **values: object) -> Answer:
    """A standard action that is first made for a secret item stays off the player's page."""
    hidden = {"secret": True} if step.secret and not step.action else {}
    return Answer(("actions", action), values | hidden, blanks=(blank,) if blank else ())


@dataclass
class Tester:
    rules: FightRules
    rulings: Rulings
    modifiers: Sequence[Modifier]
    seed: str | None
    fight: int
    turn: int
    questions: list[Question] = field(default_factory=list)
    applied: set[Modifier] = field(default_factory=set)
    resisted: list[UsedRoll] = field(default_factory=list)
    # Each character's items that are under way since the turn before.
    carried: dict[str, list[Step]] = field(default_factory=dict)
    _made: dict[tuple[str, str], Test | None] = field(default_factory=dict)
    _attached: dict[Move, dict[Step, Attached]] = field(default_factory=dict)

    def ask(self, code: str, answer: Answer | None, blocks: bool = True, **facts: object) -> None:
        self._add(Question(code, facts, answer, blocks))

    def warn(self, code: str, answer: Answer | None, **facts: object) -> None:
        self._add(Question(code, facts, answer, blocks=False, warns=True))

    def _add(self, question: Question) -> None:
        if question not in self.questions:
            self.questions.append(question)

    def ruling(self, key: str, blank: str, **values: object) -> Answer:
        return Answer(("turns", str(self.turn), key), values, repeats=True, blanks=(blank,) if blank else ())

    def plan_ruling(self, character: str, plan: str, is_sample: bool = True) -> Answer:
        return Answer(("turns", str(self.turn), "plans"), {character: plan}, blanks=(character,) if is_sample else ())

    def cancellation(self, step: Step, move: Move, at: Fraction) -> Answer:
        """Stops one item, and lets the rest of its list go on."""
        return self.item_ruling(step, move, "", cancel_at=at, rest_continues=True)

    def item_ruling(self, step: Step, move: Move, blank: str, **values: object) -> Answer:
        """Names the item by its text, or by its number where two read the same. A text names a carried item first."""
        begun = self.carried.get(step.character, [])
        alike = [other for other in (*begun, *move.every_step) if fold(other.text) == fold(step.text)]
        twins = move.turn == self.turn and step not in begun and len(alike) > 1
        twins = twins and find_step(move.every_step, step.number, step.track) is step
        which = {"item": step.number, "list": step.track} if twins else {"item": step.text}
        return self.ruling("items", blank, character=step.character, **which, **values)

    def ask_about_skill(self, entry: Entry, blocks: bool) -> None:
        step = entry.step
        facts = {"character": step.character, "item": step.text, "skill": step.doubtful_skill}
        answer = self.item_ruling(step, entry.move, "", skill="—")
        if not any((one.code, one.facts) == ("skill-doubtful", facts) for one in self.questions):
            self._add(Question("skill-doubtful", facts, answer, blocks, warns=not blocks))

    def drawn(self, sides: int, *occasion: object) -> int | None:
        if self.seed is None:
            self.ask("seed-missing", Answer((), {"seed": "…"}, blanks=("seed",)))
            return None
        return draw(self.seed, sides, self.fight, self.turn, *occasion)

    def attachments(self, move: Move) -> dict[Step, Attached]:
        if move not in self._attached:
            self._attached[move] = attach(move)
        return self._attached[move]

    def attached(self, entry: Entry) -> Attached:
        if entry.step.later_roll:
            return Attached(entry.step.later_roll, entry.step.later_mastery)
        return self.attachments(entry.move).get(entry.step, Attached())

    def mandatory(self, move: Move, purpose: str) -> Test | None:
        key = move.character, purpose
        if key not in self._made:
            die = self._die(move, purpose, move.first_roll(purpose))
            self._made[key] = self._test(move, purpose, TESTED[purpose], die)
        return self._made[key]

    def made(self, character: str, purpose: str) -> Test | None:
        """A required test that is known already. Unlike `mandatory`, this asks the GM for nothing."""
        return self._made.get((character, purpose))

    def resistance(self, move: Move, attributes: tuple[str, ...]) -> Test | None:
        """The roll of one who resists an opposed action without an item of their own."""
        labelled = (
            u for u in move.rolls if u.purpose == "action" and read_label(u.label).attributes == set(attributes)
        )
        used = next(filter(is_d100, labelled), None)
        self.resisted += filter(None, [used])
        return self._test(move, "resist", attributes, self._die(move, "resist", used))

    def _die(self, move: Move, purpose: str, used: UsedRoll | None) -> Die | None:
        if (given := self.rulings.rolls.get((move.character, purpose))) is not None:
            return Die(given)
        if used and used.roll.value is not None:
            return Die(used.roll.value, used.secret)
        if move.npc:
            value = self.drawn(100, move.character, purpose)
            return Die(value, drawn=True) if value else None
        if purpose == "speed" and not (move.posts or move.steps):
            return None  # Only a carried item ties, and the tie itself is asked about.
        answer = self.ruling("rolls", "value", character=move.character, purpose=purpose, value=SAMPLE)
        self.ask("roll-missing", answer, character=move.character, purpose=purpose)
        return None

    def action(self, entry: Entry, standard_scale: bool = False) -> Test | None:
        """None for an item that needs no test, or whose test awaits an answer."""
        step, move, attached = entry.step, entry.move, self.attached(entry)
        if step.needs_no_test:
            return None
        attributes = step.tested or (tuple(sorted(read_label(attached.roll.label).attributes)) if attached.roll else ())
        if not attributes:
            if not step.doubts and (attached.roll or (move.npc and is_attack(step.text))):
                self._ask_for_test(step, move, attached.roll)
            return None
        die, level = self._item_die(entry, attached), move.level(step)
        d10 = self._mastery(entry, attached) if die and level == "master" else None
        if level == "master" and d10 is None:
            die = None
        return self._test(move, "action", attributes, die, entry, d10, standard_scale)

    def _ask_for_test(self, step: Step, move: Move, used: UsedRoll | None) -> None:
        """Given to the standard action, the test is asked about once, and not for each shot of each turn."""
        attack = attack_in(step.text)
        sample = [attribute_name(one) for one in suggested_test(step.text, used.label if used else "")]
        usual = usual_name(step.text, step.text.isascii()) if attack and not step.ruled_nonstandard else None
        action = step.action.name if step.action else usual
        facts = {"character": step.character, "item": step.text}
        # A roll labelled «медицина», by one who has that skill, names it.
        label = fold(used.label) if used and not attack and not step.skill else ""
        own = {"skill": label.capitalize()} if label in move.sheet.skills else {}
        raise_it: Callable[..., None] = self.ask if attack else self.warn
        if action:
            answer = action_ruling(step, action, "test", test=sample, **(own or self._likely_skill(step, attack)))
            if any(one.answer and one.answer.path == answer.path for one in self.questions):
                return
            if used and not attack:
                roll = {"number": used.number, "label": used.label or used.roll.die, "value": used.roll.value}
                self.warn("action-rolled", answer, action=action, **facts, **roll)
            else:
                raise_it("action-untested", answer, action=action, **facts)
        elif used:
            answer = self.item_ruling(step, move, "test", test=sample, **own)
            raise_it("test-unknown", answer, value=used.roll.value, label=used.label or used.roll.die, **facts)
        else:
            self.ask("npc-untested", self.item_ruling(step, move, "test", test=sample), blocks=True, **facts)

    def _likely_skill(self, step: Step, attack: str | None) -> dict[str, str]:
        """The one skill on the sheets that is for this kind of attack, to be named together with its test.

        Where no sheet has one, it is the usual name, so that a skill which is entered later counts.
        """
        known = (skill for sheet in self.rules.sheets.values() for skill in sheet.skills)
        skills = {skill for skill in known if attack_of_skill(skill) == attack}
        if not skills and attack in SKILLS:
            skills = {SKILLS[attack][step.text.isascii()]}
        return {"skill": skills.pop().capitalize()} if attack and len(skills) == 1 and not step.skill else {}

    def _item_die(self, entry: Entry, attached: Attached) -> Die | None:
        step, move = entry.step, entry.move
        if given := [ruling.value for ruling in step.rulings if ruling.value]:
            return Die(given[-1])
        if attached.roll and is_d100(attached.roll) and attached.roll.roll.value:
            return Die(attached.roll.roll.value, attached.roll.secret)
        if move.npc:
            value = self.drawn(100, move.character, step.track, step.number, entry.start)
            return Die(value, drawn=True) if value else None
        if attached.doubts and not is_one_too_many(step, self.attachments(move)):
            numbers = tuple(used.number for used in attached.doubts)
            alike = [other for other, one in self.attachments(move).items() if one.doubts == attached.doubts]
            answer = self.item_ruling(step, move, "roll", roll=numbers[min(alike.index(step), len(numbers) - 1)])
            self.ask(
                "which-roll" if move.turn == self.turn else "which-earlier-roll",
                answer,
                character=step.character,
                item=step.text,
                numbers=numbers,
            )
        elif is_at_nobody(step.text) and not step.is_ruled_on("action", "test", "skill", "against"):
            answer = self.item_ruling(step, move, "", no_test=True)
            self.ask("unrolled-at-nobody", answer, character=step.character, item=step.text)
        else:
            answer = self.item_ruling(step, move, "value", value=SAMPLE)
            self.ask("item-roll-missing", answer, character=step.character, item=step.text)
        return None

    def _mastery(self, entry: Entry, attached: Attached) -> int | None:
        step = entry.step
        if given := [ruling.mastery for ruling in step.rulings if ruling.mastery]:
            return given[-1]
        if attached.mastery and attached.mastery.roll.possible:
            return attached.mastery.roll.value
        if entry.move.npc:
            return self.drawn(10, step.character, step.track, step.number, entry.start, "mastery")
        answer = self.item_ruling(step, entry.move, "mastery", mastery=5)
        if step.doubtful_skill:
            self.ask_about_skill(entry, blocks=True)
        else:
            self.ask("mastery-missing", answer, character=step.character, item=step.text)
        return None

    def _test(
        self,
        move: Move,
        purpose: str,
        attributes: tuple[str, ...],
        die: Die | None,
        entry: Entry | None = None,
        d10: int | None = None,
        standard_scale: bool = False,
    ) -> Test | None:
        step = entry.step if entry else None
        changes = self._changes(move, purpose, attributes, entry)
        if not self._has_attributes(move, attributes) or die is None or changes is None:
            return None
        points, degrees = changes
        bare = [move.sheet.attributes[attribute] for attribute in attributes]
        target = target_of([value + points[attribute] for attribute, value in zip(attributes, bare, strict=True)])
        level = move.level(step) if step else "plain"
        bonus = degrees + skill_bonus(level, d10)
        outcome = outcome_of(die.value, target, self.rules.house.scales, level != "plain" and not standard_scale)
        # A penalty would give away the secret item that caused it.
        private = die.secret or any(one.is_unseen for one in ((entry.step, *entry.hindrances) if entry else ()))
        audience: Audience = (
            () if move.npc or (die.secret and not (step and step.is_unseen)) else (move.character,) if private else None
        )
        return Test(
            move.character, purpose, die.value, target, outcome, audience,
            step, level, bonus, target - target_of(bare), die.drawn,
        )  # fmt: skip

    def _has_attributes(self, move: Move, attributes: tuple[str, ...]) -> bool:
        lacking = [attribute for attribute in attributes if attribute not in move.sheet.attributes]
        if lacking:
            usual = (attribute for tested in TESTED.values() for attribute in tested)
            earlier = self._withdraw_request_for_sheet(move.character)
            asked = {*usual, *lacking, *earlier} - move.sheet.attributes.keys()
            wanted = [one for one in table("labels")["attributes"] if one in asked]
            values = {
                attribute_name(one): move.sheet.attributes.get(one, SAMPLE) for one in [*move.sheet.attributes, *wanted]
            }
            answer = Answer(("characters", move.character), {"attributes": values}, blanks=("attributes",))
            self.ask("sheet-missing", answer, character=move.character, attributes=tuple(wanted))
        return not lacking

    def _withdraw_request_for_sheet(self, character: str) -> tuple[str, ...]:
        """Gives the attributes that it asked for, so that one question may name them all."""
        for one in self.questions:
            if (one.code, one.facts.get("character")) == ("sheet-missing", character):
                self.questions.remove(one)
                return cast(tuple[str, ...], one.facts["attributes"])
        return ()

    def _changes(
        self, move: Move, purpose: str, attributes: tuple[str, ...], entry: Entry | None
    ) -> tuple[dict[str, int], int] | None:
        """T3, T4, C5: what is added to each attribute, and to the degree."""
        action = entry.step.action if entry else None
        hindrance = sum(step.action.penalty for step in entry.hindrances if step.action) if entry else 0
        points = dict.fromkeys(attributes, hindrance + (action.modifier if action else 0))
        degrees = action.degrees if action else 0
        own = [modifier for modifier in self.modifiers if modifier.character == move.character]
        for place, modifier in enumerate(own):
            if modifier.test not in (None, purpose) and not (entry and entry.step.falls_under(modifier.test or "")):
                continue
            if modifier.attribute not in (None, *attributes):
                continue
            if modifier.at is not None and modifier.first_turn == self.turn and not (entry and entry.end > modifier.at):
                continue
            rolled = self.drawn(abs(modifier.die), move.character, "modifier", place) if modifier.die else 0
            if rolled is None:
                return None
            self.applied.add(modifier)
            degrees += modifier.degrees
            for attribute in [modifier.attribute] if modifier.attribute else attributes:
                points[attribute] += modifier.value + (rolled if modifier.die > 0 else -rolled)
        return points, degrees
