"""Reads the orders that stand under headings: «Рывок: оторваться», «Атака: Флинт, выстрел»."""

import re
from collections.abc import Sequence

from assistant.parsing.chase_clauses import Clause, Sentence, Word, kinds, span_over, verbs
from assistant.parsing.chase_doers import is_denied
from assistant.parsing.chase_names import Names, clipped
from assistant.parsing.chase_orders import AttackOrder, BennyOrder, CardOrder, Claim, Orders, SurgeOrder
from assistant.parsing.chase_targets import card_wish, targets_in
from assistant.text import Span

_NUMBER = re.compile(r"[-+–]?\d{1,2}")


class Fields:
    """`others` are everyone but the author."""

    def __init__(self, orders: Orders, others: Names) -> None:
        self.orders = orders
        self.others = others
        # From a line «Цель: Флинт», for an attack that names nobody.
        self.target: AttackOrder | None = None

    def take(self, sentence: Sentence) -> Sentence:
        """Gives back what is left for the story."""
        clauses = sentence.clauses
        starts = [place for place, clause in enumerate(clauses) if clause.heading]
        story = list(clauses[: starts[0]] if starts else clauses)
        for start, end in zip(starts, [*starts[1:], len(clauses)], strict=False):
            head, own = clauses[start], list(clauses[start:end])
            # «Рывок: оторваться, стреляю в Бена» goes on as a story.
            cut = next((at for at, one in enumerate(own) if at and _is_another_order(one, head)), len(own))
            if self._field(head, own[:cut]):
                story.extend(own[cut:])
            else:
                story.extend([Clause(head.title), *(Clause(one.words) for one in own)])
        return sentence._replace(clauses=tuple(clause for clause in story if clause.words))

    def _field(self, head: Clause, clauses: list[Clause]) -> bool:
        words = [word for clause in clauses for word in clause.words]
        kind, span = head.heading or "", span_over([*head.title, *words])
        if not words:
            understood = head.firm
        elif kind in ("attack", "target"):
            understood = self._attack(head, words, span)
        elif kind == "surge":
            understood = self._surge(clauses, words, span)
        elif kind == "card" and (
            wish := card_wish(words, expected=True) or ("usual" if words[0].has("hold") else None)
        ):
            self.orders.card, understood = CardOrder(wish, span, "if" in kinds(words)), True
        elif kind == "benny":
            understood = self._benny(words, span)
        else:
            understood = kind in ("modifier", "penalty") and self._modifier(kind, words, span)
        if not understood and head.firm and kind != "benny":
            self.orders.doubts.append((kind, span))
        if understood and words and kind != "target":
            self.orders.headed.add(kind)
        return understood or head.firm

    def _surge(self, clauses: list[Clause], words: list[Word], span: Span) -> bool:
        named = [(verb, one.words) for one in clauses for verb in verbs(one.words)]
        found = {verb.kind for verb, own in named if not is_denied(verb, own)} & {"away", "close", "hold"}
        if not found and words[0].has("hold"):
            found = {"hold"}
        found = found or kinds(words) & {"away", "close"} or ({"any"} if words[0].has("yes") else set())
        self.orders.surges.extend(SurgeOrder(kind, span) for kind in sorted(found))
        return bool(found)

    def _benny(self, words: list[Word], span: Span) -> bool:
        """«Фишки: 2» only counts them."""
        shades = kinds(words)
        spent = bool(shades & {"spend", "yes", "if"}) or "reroll" in kinds(words, "orders")
        if spent and not words[0].has("hold"):
            self.orders.benny = BennyOrder(span, "if" in shades)
        return spent or words[0].has("hold")

    def _modifier(self, kind: str, words: list[Word], span: Span) -> bool:
        numbers = [word.text.replace("–", "-") for word in words if _NUMBER.fullmatch(word.text)]
        labels = kinds(words, "labels")
        if labels & {"attack", "damage"}:
            return True
        if kind == "penalty" and numbers and "maneuver" not in labels and "terrain" not in kinds(words):
            # A bare «Штраф: −4» is as likely the attack's.
            self.orders.doubts.append(("modifier", span))
            return True
        signed = [int(number) for number in numbers if not number.isdigit()]
        if numbers:
            value = sum(signed) if signed else int(numbers[0]) * (-1 if kind == "penalty" else 1)
            self.orders.modifier = Claim(value + (self.orders.modifier.value if self.orders.modifier else 0), span)
        return bool(numbers) or words[0].has("hold")

    def _attack(self, head: Clause, words: list[Word], span: Span) -> bool:
        """«Флинт, ближняя, иначе выстрел» is an attack and its fallback."""
        if words[0].has("hold") and not (
            words[0].has("not") and targets_in(words[2:], self.others) and "but" in kinds(words)
        ):
            return head.firm or len(words) == 1
        if not head.firm and kinds(words, "orders") & {"away", "close", "leave", "overtake"}:
            return False
        found: list[AttackOrder] = []
        for own in _options(words):
            melee, fallback = is_melee(own if found else [*head.title, *own]), bool(found)
            targets = targets_in(own, self.others) or targets_in(words, self.others)[:1]
            targets = targets or [clipped(words[0].folded, self.others) if head.firm and _strange(words[:1]) else ()]
            thrown = "throws" in kinds(own) and "close_quarters" not in kinds(own)
            aim = _aim(own, head.firm)
            found.extend(
                AttackOrder(melee and not thrown, one, aim, span, fallback, head.firm, thrown=thrown) for one in targets
            )
        first = found[0]
        if head.firm and not first.targets and _is_prose(words):
            return False
        at_thing = first.aim == "thing" and not first.targets
        if not head.firm and (at_thing or words[0].has("and") or not _is_terse(words, first)):
            return False
        if head.heading == "target":
            self.target = first
        else:
            self.orders.attacks.extend(found)
        return True

    def finish(self) -> None:
        attacks, target = self.orders.attacks, self.target
        if target and not attacks and "attack" not in self.orders.headed:
            attacks.append(target)
        for place, attack in enumerate(attacks):
            if target and not attack.targets and attack.aim != "name":
                attacks[place] = attack._replace(targets=target.targets, aim=target.aim)


def _options(words: list[Word]) -> list[list[Word]]:
    """«Ближняя, иначе выстрел» and «выстрел, если не выйдет ближняя» both try melee first."""
    cut = next((place for place, word in enumerate(words[:-1]) if place and word.has("else")), None)
    cut = cut or next((place for place, word in enumerate(words[:-1]) if place and word.has("if")), 0)
    parts = [words[:cut], words[cut:]]
    if not cut or not (words[cut].has("else") or all(kinds(part) & {"melee", "ranged"} for part in parts)):
        return [words]
    return parts if words[cut].has("else") else sorted(parts, key=lambda part: not is_melee(part))


def is_melee(words: Sequence[Word]) -> bool:
    found = kinds(words) | kinds(words, "orders")
    fired = any(
        word.has("with") and kinds(words[at + 1 : at + 3]) & {"shot", "ranged"} for at, word in enumerate(words)
    )
    # «бью по Бену» is a shot, as «бью Бена» and «бью по голове» are not.
    at_runner = [word.folded for word in words[1:2]] == ["по"] and any(word.is_name for word in words[2:3])
    fired = fired or (at_runner and words[0].folded in ("бью", "бьет") and "melee" not in found)
    return "close_quarters" in found or (
        not fired and not found & {"ranged", "thrown"} and bool(found & {"melee", "blow"})
    )


def _is_another_order(clause: Clause, head: Clause) -> bool:
    found = {verb.kind for verb in verbs(clause.words)}
    if head.heading in ("attack", "target"):
        return bool(found & {"away", "close", "keep", "reroll", "benny"}) and not clause.words[0].has("if")
    return bool(found & {"ranged", "blow", "melee", "attack", "noun"}) and head.heading in ("surge", "card", "benny")


def _strange(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if not kinds([word]) and not kinds([word], "orders") and not word.text[-1].isdigit()]


def _is_prose(words: Sequence[Word]) -> bool:
    """«руки заняты вожжами» and «ближайший» are no names."""
    strange = _strange(words)
    return (
        bool(strange)
        and all(word.text.islower() for word in strange)
        and (len(strange) > 1 or strange[0].folded.endswith(("ий", "его", "ый", "ого")))
    )


def _is_terse(words: list[Word], attack: AttackOrder) -> bool:
    """«Выстрел — Бен пригибается» tells a story; «Выстрел — в Бена» gives an order."""
    return len(_strange(words)) <= max((len(name.split()) for name in attack.targets), default=1) or words[0].has("at")


def _aim(words: list[Word], firm: bool) -> str:
    strange = _strange(words)
    if any(word.text[0].isupper() for word in strange) or (firm and strange and strange[0] is words[0]):
        return "name"
    return "thing" if strange and not firm else "foe"
