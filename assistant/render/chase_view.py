"""A round in words, for one reader. What that reader may not see is gone before any template is called."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assistant.parsing.cards import Card
from assistant.render.wording import Wording
from assistant.systems.chase.deck import dealing_order
from assistant.systems.chase.dice import Result, Test, Throw
from assistant.systems.chase.model import Attack, Complication
from assistant.systems.chase.ranges import COMPLICATION_ROLLS
from assistant.systems.chase.resolving import ChaseResolution, Standing
from assistant.systems.report import Audience

_WIDEST_TRACK = 13


class Line(NamedTuple):
    """`mark` stands before the name: a place on the track, or the card kept."""

    name: str
    text: str
    mark: str = ""


class RoundView(NamedTuple):
    track: tuple[Line, ...]
    rolls: tuple[Line, ...]
    deal: str
    actions: tuple[Line, ...]
    events: tuple[str, ...]
    narration: tuple[str, ...]
    arithmetic: tuple[Line, ...]


def card_name(card: Card, say: Wording) -> str:
    return say("chase-post.joker") if card.is_joker else str(card)


def _hand(cards: Sequence[Card], say: Wording) -> str:
    """«джокер A♥» would read as one card."""
    return (", " if any(card.is_joker for card in cards) else " ").join(card_name(card, say) for card in cards)


def public_view(resolution: ChaseResolution, say: Wording) -> RoundView:
    return _Teller(resolution, say, is_gm=False).view()


def whole_view(resolution: ChaseResolution, say: Wording) -> RoundView:
    return _Teller(resolution, say, is_gm=True, marks_secrets=True).view()


def private_lines(resolution: ChaseResolution, say: Wording) -> dict[str, list[str]]:
    """What each character alone is told."""
    teller = _Teller(resolution, say, is_gm=True)
    told: list[tuple[Audience, str]] = [(one.to, one.text.strip()) for one in resolution.narration]
    for runner in resolution.runners:
        told += [(one.audience, say(f"chase-post.refused.{one.cause}")) for one in runner.refusals]
    told += [(attack.audience, teller.attack(attack)) for attack in resolution.attacks if resolution.complete]
    lines: dict[str, list[str]] = {}
    for audience, text in told:
        for name in audience or ():
            lines.setdefault(name, []).append(text)
    return dict(sorted(lines.items()))


def _cells(tokens: int, lowest: int, highest: int) -> str:
    """A long track is drawn to scale."""
    width = min(highest - lowest + 1, _WIDEST_TRACK)
    place = round((tokens - lowest) * (width - 1) / max(highest - lowest, 1))
    return "○" * place + "●" + "○" * (width - place - 1)


class _Teller:
    def __init__(self, resolution: ChaseResolution, wording: Wording, is_gm: bool, marks_secrets: bool = False) -> None:
        self.resolution = resolution
        self.wording = wording
        self.is_gm = is_gm
        self.marks_secrets = marks_secrets
        self.present = [runner for runner in resolution.runners if not runner.gone]

    def say(self, key: str, **facts: object) -> str:
        return self.wording.say(f"chase-post.{key}", facts)

    def view(self) -> RoundView:
        resolution = self.resolution
        by_name = sorted(self.present, key=lambda runner: runner.name)
        shown = sorted(by_name, key=lambda one: -one.test.result.total if one.test and self._sees(one.test) else 999)
        # One who is gone may have been wrecked by a roll made in this round.
        everyone = sorted(resolution.runners, key=lambda runner: runner.name)
        return RoundView(
            track=tuple(self._track()),
            rolls=tuple(Line(runner.name, " ".join(self._roll(runner))) for runner in shown),
            deal=self._deal() if resolution.rolls_in and self.present else "",
            actions=tuple(self._actions()) if resolution.complete or (self.is_gm and resolution.rolls_in) else (),
            events=tuple(self._events()),
            narration=tuple(one.text.strip() for one in resolution.narration if self.is_gm or one.to is None),
            arithmetic=tuple(line for runner in everyone for line in self._arithmetic(runner)),
        )

    def _sees(self, test: Test) -> bool:
        return self.is_gm or not test.hidden

    def _tells(self, audience: Audience) -> bool:
        return self.is_gm or audience is None

    def _track(self) -> Iterator[Line]:
        counts = [runner.tokens for runner in self.present] or [0]
        lowest, highest = min(counts), max(*counts, min(counts) + self.resolution.escape_lead)
        for runner in sorted(self.present, key=lambda runner: (-runner.tokens, runner.name)):
            parts = [self.say("tokens", count=runner.tokens)]
            if change := runner.tokens - runner.before:
                parts[0] += f" ({self.wording.number(change, '+')})"
            parts += [self.say(f"fate.{runner.fate}")] if runner.fate else []
            crew = "crew-many" if len(runner.passengers) > 1 else "crew"
            name = self.say(crew, name=runner.name, names=runner.passengers) if runner.passengers else runner.name
            yield Line(name, ", ".join(parts), _cells(runner.tokens, lowest, highest))

    def _outcome(self, result: Result) -> str:
        grade = ("failure", "success", "raise", "raises")[min(result.successes, 3)]
        return self.say(
            f"grade.{'critical' if result.critical else grade}", total=result.total, count=result.successes - 1
        )

    def _roll(self, runner: Standing) -> Iterator[str]:
        if not runner.test:
            yield self.say("no-roll" if self.resolution.rolls_in else "roll-awaited")
        elif not self._sees(runner.test) or (runner.npc and not self.resolution.rolls_in and not self.is_gm):
            # An NPC's total would tell those yet to post whether a benny is worth spending.
            yield self.say("roll-hidden")
        elif runner.unfinished:
            yield self.say("roll-unfinished")
        else:
            yield self._outcome(runner.test.result) + "."
        if runner.surge:
            kind = runner.surge.kind or ("lapsed" if self.resolution.complete else "open")
            ahead = any(
                one.before for one in self.present if one is not runner and (not one.side or one.side != runner.side)
            )
            kind = "close-idle" if kind == "close" and not ahead else kind
            yield self.say(f"surge.{kind}", size=runner.surge.size)
        elif runner.step:
            yield self.say("step.up" if runner.step > 0 else "step.down", size=abs(runner.step))
        yield from (self.say(f"refused.{one.cause}") for one in runner.refusals if self._tells(one.audience))

    def _deal(self) -> str:
        runners = {runner.name: runner for runner in self.present}
        if any(runner.earned and runner.hand is None for runner in self.present):
            return self.say("undealt")
        hands = [
            f"{name} — {_hand(hand, self.wording)}" + (f" ({self.say('by-hand')})" if runners[name].by_hand else "")
            for name in dealing_order(runners)
            if (hand := runners[name].hand)
        ]
        return self.say("dealt", turn=self.resolution.turn, hands="; ".join(hands) or self.say("nothing"))

    def _actions(self) -> Iterator[Line]:
        for runner in self.present:
            mark = card_name(runner.kept, self.wording) if runner.kept else self.say("no-card")
            for name in (runner.name, *runner.passengers):
                own = [one for one in self.resolution.attacks if one.character == name and self._tells(one.audience)]
                parts = [self.say("joker-kept")] if runner.kept and runner.kept.is_joker else []
                if name == runner.name and runner.complication:
                    parts.append(self._complication(runner.complication))
                elif name == runner.name and runner.fate == "escaped" and runner.kept and runner.kept.is_club:
                    parts.append(self.say("complication.left-behind"))
                # Two shots that can't be made fail for one reason.
                own = [one for at, one in enumerate(own) if one.allowed or one not in own[:at]]
                yield Line(name, " ".join([*parts, *map(self.attack, own)]), mark)

    def attack(self, attack: Attack) -> str:
        kind = self.say("melee" if attack.melee else "thrown" if attack.thrown else "ranged")
        if mount := self.resolution.at_mounts.get((attack.character, attack.target, attack.melee, attack.audience)):
            kind = self.say("at-mount", kind=kind, mount=mount)
        what = self.say("aimed", kind=kind, target=attack.target) if attack.target else kind
        what += f" {self.wording.say('fight.secret', {})}" if self.marks_secrets and attack.audience is not None else ""
        cause = self.say(f"reach.{attack.reach.cause}", gap=attack.gap)
        if attack.reach.penalty is None:
            is_open = attack.reach.cause == "no-target"
            text = self.say("attack.open" if is_open else "attack.refused", what=what, cause=cause)
            if attack.fallback and attack.fallback.cause != attack.reach.cause:
                second = self.say(f"reach.{attack.fallback.cause}", gap=attack.other_gap)
                text += " " + self.say("attack.fallback", cause=second)
            return text
        text = self.say(
            "attack.made" if attack.reach.penalty else "attack.free",
            what=what,
            cause=cause,
            penalty=attack.reach.penalty,
        )
        facts = {"modifiers": self._modifiers(attack.modifiers), "total": attack.modifier}
        if attack.modifiers and attack.reach.penalty:
            text += " " + self.say("attack.besides", **facts)
        elif attack.modifiers:
            text = self.say(
                "attack.modified" if attack.modifiers[1:] else "attack.modified-once", what=what, cause=cause, **facts
            )
        if attack.roll and self._sees(attack.roll):
            rolled = attack.roll.result
            key = "attack.critical" if rolled.critical else "attack.rolled"
            text += " " + self.say(key, dice=rolled.total, total=rolled.total + attack.modifier)
        if attack.instead:
            first = self.say(f"reach.{attack.instead.cause}", gap=attack.other_gap)
            text += " " + self.say("attack.instead", cause=first)
        return text

    def _modifiers(self, modifiers: Iterable[tuple[str, int]]) -> str:
        return ", ".join(
            f"{self.wording.number(value, '+')} {self.say(f'cause.{cause}')}" for cause, value in modifiers
        )

    def _complication(self, met: Complication) -> str:
        text = self.say(f"complication.{met.kind}")
        if met.kind == "distraction":
            return text
        if met.test is None and self.resolution.ending and met.character not in self.resolution.in_danger:
            return f"{text} {self.say('complication.moot')}"
        if met.test is None:
            modifier = COMPLICATION_ROLLS[met.kind]
            return f"{text} {self.say('complication.roll-at' if modifier else 'complication.roll', modifier=modifier)}"
        result = met.test.result
        ending = "passed" if result.successes else "wrecked" if met.wrecks else "failed"
        rolled = [self.say("complication.rolled", outcome=self._outcome(result))] if self._sees(met.test) else []
        aboard = [name for one in self.resolution.runners if one.name == met.character for name in one.passengers]
        ending = "wrecked-crew" if ending == "wrecked" and aboard else ending
        return " ".join([text, *rolled, self.say(f"complication.{ending}", names=aboard)])

    def _owed(self, met: Complication) -> str:
        modifier = COMPLICATION_ROLLS[met.kind]
        return self.say("owed.at" if modifier else "owed.plain", name=met.character, turn=met.round, modifier=modifier)

    def _events(self) -> Iterator[str]:
        resolution = self.resolution
        changes = [self.say("amended.late", names=resolution.counted_late)] if resolution.counted_late else []
        changes += [self.say("amended.tokens", **one._asdict()) for one in resolution.recounts]
        if changes:
            yield self.say("amended", turn=resolution.turn - 1, changes=" ".join(changes))
        for met in resolution.settled:
            yield self.say("earlier", name=met.character, turn=met.round, text=self._complication(met))
        left = {runner.name for runner in self.present if runner.fate}
        owed = [self._owed(met) for met in (() if resolution.ending else resolution.owed) if met.character not in left]
        if owed:
            yield self.say("owed", rolls="; ".join(owed))
        if any(one.step is not None and one.tokens - one.before > one.step for one in self.present):
            yield self.say("lifted")
        for runner in self.present:
            if runner.fate == "escaped" and not (resolution.ending and runner.name in resolution.ending.names):
                yield self.say("escapes", name=runner.name)
        if resolution.reshuffled and resolution.complete and not resolution.ending:
            yield self.say("reshuffled")
        if resolution.complete and not resolution.ending and resolution.rounds == resolution.turn + 1:
            yield self.say("last-round")

    def _arithmetic(self, runner: Standing) -> Iterator[Line]:
        """An NPC's dice and modifiers are its sheet."""
        if runner.npc and not self.is_gm:
            return
        if runner.test and self._sees(runner.test) and not runner.gone:
            yield Line(runner.name, self._sum(runner.test, runner))
        for met in (*self.resolution.settled, None if runner.gone else runner.complication):
            if met and met.character == runner.name and met.test and self._sees(met.test):
                yield Line(runner.name, self.say("throw.complication", sum=self._sum(met.test, runner)))

    def _sum(self, test: Test, runner: Standing) -> str:
        parts = [
            self.say("throw.again", dice=self._throw(one)) if n else self._throw(one)
            for n, one in enumerate(test.throws)
        ]
        parts += [self._modifiers(test.modifiers)] if test.modifiers else []
        parts.append(self.say("throw.total", total=test.result.total))
        parts += [self.say("throw.bennies", count=runner.bennies)] if len(test.throws) > 1 else []
        parts += [self.say(f"throw.{test.source}")] if test.source != "post" else []
        return "; ".join(parts) + "."

    def _throw(self, throw: Throw) -> str:
        dice = (("trait", throw.trait), ("wild", throw.wild))
        return ", ".join(self.say(f"throw.{kind}", value=value) for kind, value in dice if value is not None)
