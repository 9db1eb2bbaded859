"""Reads all the orders of a chase post: first those under headings, then those in the story."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.parsing.chase_clauses import Sentence, Word, kinds, sentences, span_over, with_names
from assistant.parsing.chase_doers import Doers, speaks_for_self
from assistant.parsing.chase_fields import Fields
from assistant.parsing.chase_hints import add_hints
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_orders import AttackOrder, Claim, Orders, SurgeOrder
from assistant.parsing.chase_story import Story
from assistant.parsing.post import ReadPost
from assistant.text import Span

_MOST_ATTACKS = 6
_SHORT_LINE = 4
_OF_THE_HAND = {"club", "card", "highest", "lowest"}


def read_orders(read: ReadPost, author: str, names: Names, is_group: bool = False) -> Orders:
    """Only a group, or an NPC that may be one, does what a verb in the plural says."""
    orders, others = Orders(), {name: spellings for name, spellings in names.items() if name != author}
    fields, whole = Fields(orders, others), _joined(with_names(one, names) for one in sentences(read))
    told = [fields.take(sentence) for sentence in whole]
    first_person = any(speaks_for_self(word) for one in told for clause in one.clauses for word in clause.words)
    story = Story(orders, others, Doers(author, names, first_person, is_group))
    for sentence in told:
        story.take(sentence)
        del orders.attacks[_MOST_ATTACKS:]
    story.finish()
    fields.finish()
    add_hints(orders, told, author, others)
    for sentence in whole:
        _take_tokens([word for clause in sentence.clauses for word in clause.words], sentence, orders)
    _retract_surges(told, orders)
    _doubt_conditional_card(whole, orders)
    settled = {"surge": orders.surges, "attack": orders.attacks, "modifier": orders.modifier}
    orders.doubts = [(kind, span) for kind, span in orders.doubts if not settled.get(kind)]
    if orders.surges and not orders.surge:
        orders.doubts.extend(("surge", order.span) for order in orders.surges)
    return orders


def _retract_surges(told: Sequence[Sentence], orders: Orders) -> None:
    """«Отрываюсь. Хотя нет, передумала»: unless another surge follows, the choice is open again."""
    before: list[Word] = []
    for sentence in told:
        words = [word for clause in sentence.clauses for word in clause.words]
        places = range(len(words)) if "retracts" in kinds(words) else ()
        place = next((at for at in places if "retracts" in kinds(words[at : at + 2])), None)
        if place is not None and not sentence.is_question:
            near = Span((before or words)[0].span.start, words[place].span.end)
            every: list[SurgeOrder | AttackOrder] = [*orders.surges, *orders.attacks]
            last = max((one for one in every if one.span.overlaps(near)), key=lambda one: one.span.start, default=None)
            names_other = kinds(words[place:]) & {"card"} or kinds(words[place:], "labels") & {"attack", "reroll"}
            in_story = any(
                word.is_name or word.folded.startswith(("отменн", "уберит")) for word in words[max(place - 1, 0) :]
            )
            if isinstance(last, SurgeOrder) and not names_other and not in_story:
                orders.surges.remove(last)
                orders.doubts.append(("surge", Span(last.span.start, words[-1].span.end)))
        before = words


def _doubt_conditional_card(whole: Sequence[Sentence], orders: Orders) -> None:
    """«Оставляю младшую, если старшая трефа» hangs on the hand, so the usual card is kept and the GM is told."""
    for sentence in whole if orders.card and orders.card.wish in ("highest", "lowest") else ():
        words = [word for clause in sentence.clauses for word in (*clause.title, *clause.words)]
        supposed = next((words[place : place + 6] for place, word in enumerate(words) if word.has("supposing")), [])
        if orders.card and kinds(supposed) & _OF_THE_HAND and span_over(words).overlaps(orders.card.span):
            orders.card = None
            orders.doubts.append(("card", span_over(words)))


def _joined(every: Iterator[Sentence]) -> list[Sentence]:
    """A heading alone on its line governs the next one, and «Атака: Флинт. Ближняя.» is one order."""
    whole: list[Sentence] = []
    for sentence in every:
        words = [word for clause in sentence.clauses for word in clause.words]
        heads = [clause for clause in whole[-1].clauses if clause.heading] if whole else []
        if heads and heads[-1].firm and len(words) <= _SHORT_LINE and not any(one.heading for one in sentence.clauses):
            its_kind = heads[-1].heading == "attack" and all(word.has("melee", "ranged") for word in words)
            if (its_kind and len(whole[-1].clauses) <= _SHORT_LINE) or not whole[-1].clauses[-1].words:
                sentence = Sentence((*whole.pop().clauses, *sentence.clauses))
        whole.append(sentence)
    return whole


def _take_tokens(words: Sequence[Word], sentence: Sentence, orders: Orders) -> None:
    """«Беру 2 жетона» and «снимаю жетон» choose a surge too; «у меня 2 жетона» does neither."""
    shades = kinds(words)
    if "token" not in shades or sentence.is_question or shades & {"not", "elsewhen"}:
        return
    for place, (number, noun) in enumerate(pairwise(words)):
        near = kinds(words[max(place - 2, 0) : place + 1])
        strips = "strip" in near or any(
            word.has("strip") and speaks_for_self(word) for word in words[max(place - 4, 0) : place]
        )
        kind = "close" if strips else "away" if "gain" in near or number.text[0] == "+" else None
        if not noun.has("token") or not kind:
            continue
        digits = number.text.lstrip("+-–")
        value = int(digits) if digits.isdecimal() and len(digits) < 3 else number.has("one") + 2 * number.has("two")
        if value and "if" not in shades:
            orders.tokens = Claim(value, span_over(words))
        if not any(order.kind != "any" for order in orders.surges):
            orders.surges.append(SurgeOrder(kind, span_over(words)))
