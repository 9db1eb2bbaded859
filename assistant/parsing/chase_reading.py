"""Reads all the orders of a chase post: first those under headings, then those in the story."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from assistant.parsing.chase_amendments import amend, doubt_idle_edit, replaces_attacks, take_second_thought
from assistant.parsing.chase_clauses import Sentence, Word, kinds, sentences, span_over, verbs, with_names
from assistant.parsing.chase_doers import Doers, is_denied, speaks_for_self
from assistant.parsing.chase_fields import Fields
from assistant.parsing.chase_hints import add_hints
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_orders import SURGE_KINDS, AttackOrder, Claim, Orders, SurgeOrder
from assistant.parsing.chase_story import Story
from assistant.parsing.post import ReadPost
from assistant.patterns import rare
from assistant.text import Span

_EDIT = rare(
    r"(?i)\W{0,2}(?:upd|[ау]пд|апдейт|update|edit|ред\.|отредактировано(?=:)"
    r"|правка|поправка|добавлено|[pп]\.? ?[sс]\b|з\.? ?ы)(?![^\W\d])"
)
_EDIT_ITSELF = rare(r"(?i)upd|пд|edit|ред|правка")
_MOST_ATTACKS = 6
_SHORT_LINE = 4
_OF_THE_HAND = {"club", "card", "highest", "lowest"}


def read_orders(
    read: ReadPost, author: str, names: Names, is_group: bool = False, standing: Sequence[AttackOrder] | None = None
) -> Orders:
    """Only a group, or an NPC that may be one, does what a verb in the plural says.

    `standing` are the attacks of the author's earlier posts in the round, if there are such posts.
    """
    others = _others(names, author)
    whole = _joined(with_names(one, names) for one in sentences(read))
    mark, edit = _edit_in(read) or (None, None)
    added = [one for one in whole if edit and _span_of(one).overlaps(edit)]
    orders = _read([one for one in whole if one not in added], author, names, is_group)
    if mark and (orders.given or orders.doubts):
        added = [rest for one in added if (rest := _without(mark, one)).clauses]
        later = _read(added, author, names, is_group)
        amend(orders.attacks, later, added, others)
        if _EDIT_ITSELF.search(read.excerpt(mark)):
            doubt_idle_edit(orders, later, added, others)
        _take_edit(orders, later, replaces_attacks(added), read)
    elif added:
        orders = _read(whole, author, names, is_group)
    if standing is not None:
        amend(standing, orders, whole, others)
    return orders


def _others(names: Names, author: str) -> Names:
    return {name: spellings for name, spellings in names.items() if name != author}


def _span_of(sentence: Sentence) -> Span:
    words = [word for clause in sentence.clauses for word in (*clause.title, *clause.words)]
    return span_over(words) if words else Span(0, 0)


def _edit_in(read: ReadPost) -> tuple[Span, Span] | None:
    """The «UPD» or «P.S.» that opens a line, and all from there to the end of its field."""
    body, _, comment, master = read.layout.parts
    for part in (body, comment, master):
        for line in read.plain_lines(part):
            if mark := _EDIT.match(read.markup.plain, *line):
                return read.markup.given(Span(*mark.span())), read.markup.given(Span(line.start, part.end))
    return None


def _without(mark: Span, sentence: Sentence) -> Sentence:
    kept = (one._replace(words=tuple(w for w in one.words if not w.span.overlaps(mark))) for one in sentence.clauses)
    return sentence._replace(clauses=tuple(one for one in kept if one.words or one.title))


def _take_edit(orders: Orders, later: Orders, replaces: bool, read: ReadPost) -> None:
    """A new attack that neither replaces the old one nor adds to it in so many words stands beside it."""
    suspected = [span for kind, span in orders.doubts if kind == "attack"]
    if suspected and later.revision and not (orders.attacks or later.attacks):
        later.revision = Span(suspected[0].start, later.revision.end)
    if "attack" in later.headed or (later.attacks and replaces):
        # What was ordered in secret stays so, whatever the edit calls it.
        hidden = next((one.span for one in orders.attacks if read.is_secret(one.span)), None)
        kept = orders.attacks if later.adds else []
        orders.attacks = [*kept, *(one._replace(span=hidden or one.span) for one in later.attacks)]
    elif later.attacks:
        made = {(one.melee, one.targets) for one in orders.attacks if not later.adds}
        orders.attacks += [one for one in later.attacks if (one.melee, one.targets) not in made]
    elif orders.attacks:
        later.doubts = [(kind, span) for kind, span in later.doubts if kind != "attack"] + [
            ("change", span) for span in later.amendments or [span for kind, span in later.doubts if kind == "attack"]
        ]
    if later.surges:
        orders.surges = later.surges
    elif orders.surges and (spans := [span for kind, span in later.doubts if kind == "surge"]):
        later.doubts += [("change", span) for span in spans]
    orders.card, orders.benny = later.card or orders.card, later.benny or orders.benny
    orders.modifier, orders.tokens = later.modifier or orders.modifier, later.tokens or orders.tokens
    orders.doubts = [(kind, span) for kind, span in orders.doubts if kind not in later.given] + later.doubts
    orders.headed |= later.headed
    orders.revision = later.revision or orders.revision


def _read(whole: Sequence[Sentence], author: str, names: Names, is_group: bool) -> Orders:
    orders, others = Orders(), _others(names, author)
    fields = Fields(orders, others)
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
        _take_tokens(sentence, orders)
    _retract_surges(told, orders)
    for span in map(_span_of, filter(_holds_fire, told if orders.doubts else ())):
        orders.doubts = [(kind, own) for kind, own in orders.doubts if kind != "attack" or not own.overlaps(span)]
    for sentence in told if orders.doubts else ():
        take_second_thought(orders, sentence, others)
    _doubt_conditional_card(whole, orders)
    settled = {"surge": orders.surges, "attack": orders.attacks, "modifier": orders.modifier}
    orders.doubts = [(kind, span) for kind, span in orders.doubts if not settled.get(kind)]
    if orders.surges and not orders.surge:
        orders.doubts.extend(("surge", order.span) for order in orders.surges)
    return orders


def _holds_fire(sentence: Sentence) -> bool:
    """«Целюсь в Веру, но пока не стреляю», and nothing after that."""
    clauses = [clause.words for clause in sentence.clauses]
    # A reason may follow: «… — Хосе на линии огня».
    *earlier, last = list(dropwhile(lambda words: not any(verbs(words)), reversed(clauses)))[::-1] or [()]
    deeds = {verb.kind for words in earlier for verb in verbs(words)} - {*SURGE_KINDS}
    refuses = any(verb.kind == "ranged" and verb.end == len(last) and is_denied(verb, last) for verb in verbs(last))
    return deeds == {"aim"} and refuses and not any("supposing" in kinds(words) for words in clauses)


def _retract_surges(told: Sequence[Sentence], orders: Orders) -> None:
    """«Отрываюсь. Хотя нет, передумала»: unless another surge follows, the choice is open again."""
    before: list[Word] = []
    for sentence in told:
        words = sentence.words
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
        words = sentence.words
        heads = [clause for clause in whole[-1].clauses if clause.heading] if whole else []
        if heads and heads[-1].firm and len(words) <= _SHORT_LINE and not any(one.heading for one in sentence.clauses):
            its_kind = heads[-1].heading == "attack" and all(word.has("melee", "ranged") for word in words)
            if (its_kind and len(whole[-1].clauses) <= _SHORT_LINE) or not whole[-1].clauses[-1].words:
                sentence = Sentence((*whole.pop().clauses, *sentence.clauses))
        whole.append(sentence)
    return whole


def _take_tokens(sentence: Sentence, orders: Orders) -> None:
    """«Беру 2 жетона» and «снимаю жетон» choose a surge too; «у меня 2 жетона» does neither."""
    shades = kinds(words := sentence.words)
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
