"""Reads the orders of a chase post: the surge, attacks, the card kept, a benny and a modifier."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.parsing.cards import JACK, NamedCard, chase_words, named_cards
from assistant.parsing.chase_clauses import Clause, Sentence, Word, doer, is_denied, sentences, span_over
from assistant.parsing.chase_names import Names
from assistant.parsing.matching import named
from assistant.parsing.post import ReadPost
from assistant.text import Span

SURGES = ("away", "close", "hold")

_ATTACKS = ("ranged", "thrown", "blow", "melee", "attack")
_SIGNED = re.compile(r"[-+–]?\d{1,2}")
_MOST_ATTACKS = 6


class SurgeOrder(NamedTuple):
    kind: str
    span: Span


class AttackOrder(NamedTuple):
    """`targets` are the characters that its words fit. With none, `aim` says what stood there instead:
    `name` (one that we don't know), `thing`, or `foe` (nothing, or a word such as «в него»)."""

    melee: bool
    targets: tuple[str, ...]
    aim: str
    span: Span
    # It is made only if the attack before it can't be.
    fallback: bool = False
    # It was given under a heading, and not in the story.
    headed: bool = False


class CardOrder(NamedTuple):
    """`wish` is a card, `highest` or `lowest`."""

    wish: NamedCard | str
    span: Span
    conditional: bool = False


class Claim(NamedTuple):
    """A number that the player states."""

    value: int
    span: Span


class BennyOrder(NamedTuple):
    span: Span
    # Spent only on a failure.
    conditional: bool


@dataclass
class Orders:
    surges: list[SurgeOrder] = field(default_factory=list)
    attacks: list[AttackOrder] = field(default_factory=list)
    card: CardOrder | None = None
    benny: BennyOrder | None = None
    modifier: Claim | None = None
    tokens: Claim | None = None
    # Passages that may be orders, each with its kind: `surge`, `attack`, `card` or `modifier`.
    doubts: list[tuple[str, Span]] = field(default_factory=list)
    # The kinds that were given under a heading. There the story doesn't count.
    headed: set[str] = field(default_factory=set)

    @property
    def surge(self) -> SurgeOrder | None:
        return self.surges[0] if len({order.kind for order in self.surges}) == 1 else None

    @property
    def benny_now(self) -> bool:
        return self.benny is not None and not self.benny.conditional

    @property
    def given(self) -> set[str]:
        """The matters that were spoken on."""
        said = {"surge": self.surges, "attack": self.attacks, "card": self.card, "modifier": self.modifier}
        return self.headed | {kind for kind, orders in said.items() if orders}


def read_orders(read: ReadPost, author: str, names: Names) -> Orders:
    reader = _Reader(author, names)
    story = [reader.take_fields(sentence) for sentence in sentences(read)]
    for sentence in story:
        reader.take_story(sentence)
    orders = reader.orders
    given = {"surge": orders.surges, "attack": orders.attacks}
    orders.doubts = [(kind, span) for kind, span in orders.doubts if kind in orders.headed or not given.get(kind)]
    if orders.surges and not orders.surge:
        orders.doubts.extend(("surge", order.span) for order in orders.surges)
    del orders.attacks[_MOST_ATTACKS:]
    return orders


def _kinds(words: Sequence[Word], section: str) -> set[str]:
    return chase_words(section).kinds_in([word.folded for word in words])


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _verbs(words: Sequence[Word]) -> Iterator[tuple[int, str]]:
    """Where each word or phrase that gives an order begins, and its kind."""
    folded, kinds_in = [word.folded for word in words], chase_words("orders").kinds_in
    for place in range(len(folded)) if kinds_in(folded) else ():
        own = chase_words("orders").kinds(folded[place])
        for kind in sorted(own | (kinds_in(folded[place : place + 4]) - kinds_in(folded[place + 1 : place + 4]))):
            yield place, kind


class _Reader:
    def __init__(self, author: str, names: Names) -> None:
        self.author = author
        self.names = names
        self.orders = Orders()

    def take_fields(self, sentence: Sentence) -> Sentence:
        """Reads what stands under headings, and gives back the clauses before the first."""
        starts = [place for place, clause in enumerate(sentence) if clause.heading]
        for start, end in zip(starts, [*starts[1:], len(sentence)], strict=False):
            head, clauses = sentence[start], sentence[start:end]
            words = [word for clause in clauses for word in clause.words]
            span = span_over([*head.title, *words])
            if head.heading == "attack":
                self._attack_field(clauses, span)
            elif words and not self._field(head, words, span):
                self.orders.doubts.append((head.heading or "", span))
            self.orders.headed.add(head.heading or "")
            self._tokens(words, span)
        return sentence[: starts[0]] if starts else sentence

    def _field(self, head: Clause, words: list[Word], span: Span) -> bool:
        orders, refused = self.orders, words[0].has("hold")
        if head.heading == "surge":
            kinds = _kinds(words, "orders") & set(SURGES) or _kinds(words, "shades") & {"away", "close"}
            orders.surges.extend(SurgeOrder(kind, span) for kind in (["hold"] if refused else sorted(kinds)))
            return refused or bool(kinds)
        if head.heading == "card":
            return self._card(words, span, terse=True, conditional="if" in _kinds(words, "shades"))
        if head.heading == "modifier":
            numbers = [word.text.replace("–", "-") for word in words if _SIGNED.fullmatch(word.text)]
            sign = -1 if head.title[0].folded in ("штраф", "penalty") else 1
            value = sum(int(number) * (sign if number.isdigit() else 1) for number in numbers)
            orders.modifier = Claim(value + (orders.modifier.value if orders.modifier else 0), span)
            return refused or bool(numbers)
        # «Фишки: 2» only counts them.
        if not refused and not words[0].text.isdigit():
            orders.benny = BennyOrder(span, "if" in _kinds(words, "shades"))
        return True

    def _attack_field(self, clauses: list[Clause], span: Span) -> None:
        """«Флинт, ближняя, иначе выстрел» is an attack and its fallback."""
        options: list[list[Word]] = [[]]
        for word in (word for clause in clauses for word in clause.words):
            options.append([]) if word.has("else") else options[-1].append(word)
        if not options[0] or (options[0][0].has("hold") and not self._targets(options[0])):
            return
        targets: tuple[str, ...] = ()
        for place, words in enumerate(options):
            told = words if place else [*clauses[0].title, *words]
            kinds = _kinds(told, "shades") | _kinds(told, "orders")
            melee = "ranged" not in kinds and bool(kinds & {"melee", "blow"})
            targets = self._targets(words) or targets
            strange = [word for word in words if not _kinds([word], "shades") and not _kinds([word], "orders")]
            aim = "name" if strange and (strange[0] is words[0] or strange[0].text[0].isupper()) else "foe"
            self.orders.attacks.append(AttackOrder(melee, targets, aim, span, fallback=place > 0, headed=True))

    def _targets(self, words: Sequence[Word]) -> tuple[str, ...]:
        owners = {one: name for name, spellings in self.names.items() if name != self.author for one in spellings}
        return tuple(dict.fromkeys(owners[one] for one in named(_text(words), owners))) if words else ()

    def _card(self, words: Sequence[Word], span: Span, terse: bool, conditional: bool) -> bool:
        shades = _kinds(words, "shades")
        terse = terse or "card" in shades
        cards = named_cards(_text(words), terse)
        # In a story «беру два патрона» and «оставляю даму позади» name no card.
        cards = [one for one in cards if terse or one.suit is not None or (one.rank >= JACK and len(words) == 1)]
        wishes: list[NamedCard | str] = [*cards, *(sorted(shades & {"highest", "lowest"}) if terse else ())]
        if wishes:
            self.orders.card = CardOrder(wishes[0], span, conditional)
        return bool(wishes)

    def _tokens(self, words: Sequence[Word], span: Span) -> None:
        """«Беру 2 жетона», «+2 жетона»; but «у меня 2 жетона» claims no surge."""
        for place, (number, noun) in enumerate(itertools.pairwise(words)):
            taken = number.text[0] == "+" or any(word.has("gain") for word in words[:place])
            if noun.has("token") and taken and "if" not in _kinds(words, "shades"):
                value = 1 if number.has("one") else 2 if number.has("two") else 0
                value = int(number.text.lstrip("+-–")) if _SIGNED.fullmatch(number.text) else value
                self.orders.tokens = Claim(value, span) if value else self.orders.tokens

    def take_story(self, sentence: Sentence) -> None:
        everything = [word for clause in sentence for word in clause.words]
        if not everything:
            return
        conditional = "if" in _kinds(everything, "shades")
        self._tokens(everything, span_over(everything))
        done = 0
        for clause in sentence:
            words = clause.words
            for place, kind in _verbs(words):
                # «Если догоню, бью» doesn't yet say to catch up.
                supposed = words[0].has("if") and not words[place].folded.endswith(("аю", "яю", "юсь", "ью", "ачу"))
                if not is_denied(words[:place]) and not (supposed and kind != "benny"):
                    self._deed(kind, words, place, everything[: done + place], conditional)
            done += len(words)

    def _deed(self, kind: str, words: Sequence[Word], place: int, before: list[Word], conditional: bool) -> None:
        orders, span = self.orders, span_over(words)
        if kind == "benny":
            spent = "spend" in _kinds(words, "shades") or words[place].folded.startswith(("пере", "re"))
            if spent and "not" not in _kinds(words, "shades") and "benny" not in orders.headed:
                orders.benny = BennyOrder(span, conditional)
            return
        who = doer(words[place], before, self.author, self.names)
        after = words[place + 1 :]
        if who == "other" or (after and after[-1].has("at_me")):
            return
        if kind == "keep":
            if "card" not in orders.headed:
                self._card(after, span, terse=False, conditional=conditional)
        elif (
            kind in SURGES
            and "surge" not in orders.headed
            and not (after[:1] and _kinds(after[:3], "shades") & {"idle"})
        ):
            orders.surges.append(SurgeOrder(kind, span)) if who == "author" else orders.doubts.append(("surge", span))
        elif kind in _ATTACKS and "attack" not in orders.headed:
            self._story_attack(kind, words, place, before, sure=who == "author")

    def _story_attack(self, kind: str, words: Sequence[Word], place: int, before: list[Word], sure: bool) -> None:
        after, span, attacks = words[place + 1 :], span_over(words), self.orders.attacks
        shades = _kinds(words, "shades")
        aim = _aim(after)
        targets = self._targets(after) or (self._targets(words[:place]) if aim == "foe" else ())
        at_someone = bool(targets) or aim == "name" or any(word.has("them") for word in after)
        if "nowhere" in shades or (kind in ("thrown", "blow") and not at_someone and (after or kind == "thrown")):
            return
        if not sure and not (targets and self.author):
            self.orders.doubts.extend([("attack", span)] if at_someone else [])
            return
        if not targets and aim == "foe":
            # «Нагоняю Флинта и стреляю», «бью Флинта, иначе стреляю».
            targets = self._targets(before) or (attacks[-1].targets if attacks else ())
        melee = kind in ("blow", "melee") or (kind == "attack" and "melee" in shades)
        melee = melee and not (kind == "blow" and "ranged" in shades)
        if not any((one.melee, one.targets) == (melee, targets) for one in attacks):
            attacks.append(AttackOrder(melee, targets, aim, span, fallback=bool(attacks)))


def _aim(after: Sequence[Word]) -> str:
    """What the words after a verb of attack point at, if not at a runner."""
    objects = [word for marker, word in itertools.pairwise(after) if marker.has("at")]
    if any(word.text[0].isupper() for word in (*after[:1], *objects)):
        return "name"
    return "foe" if all(word.has("foe", "them") or word.folded == "the" for word in objects) else "thing"
