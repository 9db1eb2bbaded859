"""Notices what may be an order, or may change one, in words that we don't know: none is dropped in silence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.parsing.chase_clauses import Sentence, Word, kinds, span_over, verbs
from assistant.parsing.chase_doers import is_denied, is_told, speaks_for_self
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_orders import Orders
from assistant.parsing.chase_targets import is_object, mentions
from assistant.parsing.chase_victims import NO_ORDER, WEAPONS, harms_a_runner
from assistant.parsing.wordforms import is_second_person
from assistant.text import Span
from assistant.text import words as folded_words

_SHORT_SENTENCE = 8
_TURNS = ("теперь", "а", "лучше", "зато", "только")
# A verb of one of these kinds has been judged already.
_JUDGED = {"keep", "benny", "reroll", "ranged", "blow", "attack", "aim"}
# A condition of these words alone is one that the rules settle: «если выйдет», «если поравняемся», «если провал».
_SETTLED = (
    "if",
    "luck",
    "not",
    "hold",
    "me",
    "they",
    "them",
    "plain",
    "usual_if",
    "then",
    "and",
    "at",
    "beside",
    "from",
)


def add_hints(orders: Orders, told: Sequence[Sentence], author: str, others: Names) -> None:
    """`told` are the sentences of the story, whose sure orders are in `orders` already."""
    for sentence in told:
        words = sentence.words
        if not words or sentence.is_question or sentence.maybe_spoken:
            continue
        span = span_over(words)
        parts = (*_with_contrast(words), *_after_a_reason(sentence))
        is_doubted = any(kind == "attack" and span.overlaps(own) for kind, own in orders.doubts)
        if (
            _answers_in_kind(words)
            or _turns_on_another(sentence)
            or any(_may_attack(part, author, others) for part in parts)
            or (not is_doubted and "amends" not in kinds(words) and harms_a_runner(sentence, others))
        ) and "attack" not in orders.headed:
            orders.doubts.append(("attack", _past_the_surge(orders, words)))
        if "repeats" in kinds(words) and len(words) <= _SHORT_SENTENCE and not (orders.attacks or orders.surges):
            orders.doubts.append(("repeat", span))
        if _may_amend(words, others):
            orders.amendments.append(span)
        orders.doubts.extend((kind, span) for kind in _left_open(orders, sentence, words, others))


def _answers_in_kind(words: Sequence[Word]) -> bool:
    """«Шериф стреляет в меня, а я в ответ в него»."""
    told = " ".join(word.folded for word in words)
    attacked = "at_me" in kinds(words) and any(verb.kind in ("ranged", "blow") for verb in verbs(words))
    return attacked and any(sign in told for sign in ("я в ответ", "я в него", "я в нее", "тем же"))


def _turns_on_another(sentence: Sentence) -> bool:
    """«В Марту больше не стреляю, теперь в Ли»."""
    for spared, clause in pairwise(one.words for one in sentence.clauses):
        denies = any(verb.kind in ("ranged", "blow") and is_denied(verb, spared) for verb in verbs(spared))
        aimed = next((place for place, word in enumerate(clause[:3]) if word.folded in ("в", "во", "по")), None)
        if denies and aimed is not None and len(clause) <= aimed + 3 and "not" not in kinds(clause):
            return (aimed > 0 and clause[0].folded in _TURNS) or any(word.is_name for word in clause)
    return False


def _past_the_surge(orders: Orders, words: Sequence[Word]) -> Span:
    """Of «нагоняю и кидаю лассо», only the second half is in doubt."""
    joint = next((place for place, word in enumerate(words[:-1]) if word.folded == "и"), 0)
    surges = {verb.kind for verb in verbs(words[:joint])} in ({"away"}, {"close"}) and orders.surges
    return span_over(words[joint + 1 :] if surges else words)


def _with_contrast(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """«Марту не трону, а вот Доку достанется»: what is denied before «а» says nothing of what follows."""
    yield words
    turn = next((place for place, word in enumerate(words) if word.folded in ("а", "но", "зато", "but")), 0)
    if turn and "not" in kinds(words[:turn]) and not kinds(words[:turn]) & NO_ORDER and words[turn + 1 :]:
        yield words[turn + 1 :]


def _after_a_reason(sentence: Sentence) -> Iterator[Sequence[Word]]:
    """«Хэнк стрелял в меня, теперь моя очередь: огонь!»: what was done to the author doesn't void what follows."""
    reasons = [place for place, one in enumerate(sentence.clauses) if kinds(one.words) & {"at_me", "elsewhen"}]
    rest = [word for clause in sentence.clauses[reasons[-1] + 1 :] for word in clause.words] if reasons else []
    if rest and not any(is_told(word) for word in rest if word.may_be_verb):
        yield rest
    # «Лиса не трогаю, весь огонь по Флинту»
    for spared, clause in pairwise(sentence.clauses):
        if "not" in kinds(spared.words) and any(word.is_name for word in spared.words) and clause.words:
            yield from [clause.words] if not kinds(spared.words) & NO_ORDER and any(verbs(clause.words)) else []


def _left_open(orders: Orders, sentence: Sentence, words: Sequence[Word], others: Names) -> Iterator[str]:
    span, shades = span_over(words), kinds(words)
    given = [one.span for one in orders.surges] + [one.span for one in orders.attacks]
    given += [orders.benny.span] if orders.benny else []
    if any(span.overlaps(one) for one in given):
        attacks = [one.span for one in orders.attacks if one.span.overlaps(span)]
        chooses = "choice" in shades and attacks and not any(one.fallback for one in orders.attacks)
        adds_one = len(attacks) == 1 and _asks_for_more([word for word in words if word.span.start >= attacks[0].end])
        if attacks and ("retracts" in shades or adds_one or _names_another_target(orders, attacks, words, others)):
            yield "change"
        elif (
            chooses
            or "cue" in shades
            or (attacks and "thwarted" in shades)
            or shades & {"elsewhen", "repeats"} == {"elsewhen"}
            or any(_is_own_condition(clause.words, others) for clause in sentence.clauses)
        ):
            yield "condition"
        elif _is_lone_branch(orders, sentence, words):
            yield "branch"
    elif any(one.span.end <= span.start for one in orders.attacks) and _redirects(orders, words, others):
        yield "change"
    is_trick = _grapples(words, others) or words[0].has("trick")
    if is_trick and (orders.attacks or ("attack", span) not in orders.doubts):
        yield "trick"
    signed = any(word.text[0] in "+-–" for word in words)
    if signed and "token" not in shades and not kinds(words, "labels") & {"attack", "damage"}:
        yield "modifier"


def _asks_for_more(rest: Sequence[Word]) -> bool:
    """«…, и ещё раз», after an attack."""
    return len(rest) < 6 and "once_more" in kinds(rest) and not any(map(speaks_for_self, rest))


def _names_another_target(orders: Orders, attacks: list[Span], words: Sequence[Word], others: Names) -> bool:
    """«стреляю в Сэма, нет, в Гуса»: whatever joins them, a runner is aimed at and no attack is."""
    attacked = {attack.targets for attack in orders.attacks}
    end = min(span.end for span in attacks)
    later = [word for word in words if word.span.start >= end]
    # «в Тома не хочу» spares him.
    aimed = (one for one in mentions(later, others) if "not" not in kinds(later[one.start : one.start + 3]))
    is_aimed = any(one.follows("at") and one.names not in attacked for one in aimed)
    return is_aimed and not kinds(later) & {"harmless", "choice"}


def _is_own_condition(clause: Sequence[Word], others: Names) -> bool:
    """«если будет подъём», «только если он выстрелит первым»: the GM has to judge it."""
    opening = next((place for place, word in enumerate(clause) if word.has("supposing")), None)
    if opening is None or clause[opening].has("when"):
        return False
    rest = clause[opening:]
    ends = next((verb.start for verb in verbs(rest) if verb.start > 1 and not is_told(rest[verb.start])), len(rest))
    ends = next(
        (place for place, word in enumerate(rest[:ends]) if place > 1 and speaks_for_self(word) and not word.has("me")),
        ends,
    )
    asked = [word for word in rest[:ends] if not mentions([word], others)]
    return "reach" not in kinds(asked) and not all(
        word.has(*_SETTLED) or kinds([word], "orders") & {"close", "away"} for word in asked
    )


def _is_lone_branch(orders: Orders, sentence: Sentence, words: Sequence[Word]) -> bool:
    """The rules choose only between a blow and a shot. «…, иначе стреляю» after anything else is the GM's to judge."""
    own = [one for one in orders.attacks if one.span.overlaps(span_over(words))]
    if not own or any(one.fallback for one in orders.attacks):
        return False
    since = orders.benny.span.end if orders.benny and orders.benny.span.end <= own[0].span.start else 0
    if "otherwise" in kinds([word for word in words if since <= word.span.start < own[0].span.end]):
        return True
    # «Если поравняемся, стреляю»: unlike a blow, a shot needs no level tokens.
    supposed = (kinds(clause.words[:4]) for clause in sentence.clauses)
    return not own[0].melee and any(one >= {"supposing", "reach"} and "luck" not in one for one in supposed)


def _grapples(words: Sequence[Word], others: Names) -> bool:
    objects = (words[place + 1 : place + 3] for place, word in enumerate(words) if word.has("grapples"))
    at_runner = "forces_off" in kinds(words) or any(mentions(one, others) or "them" in kinds(one) for one in objects)
    return at_runner and not kinds(words) & NO_ORDER


def _redirects(orders: Orders, words: Sequence[Word], others: Names) -> bool:
    """«Хотя нет, лучше в Билла», after an attack on someone else."""
    aimed = {one.names for one in mentions(words, others) if one.follows("at")}
    attacked = {attack.targets for attack in orders.attacks}
    # «…а, он же отстал. Тогда Агату»
    if words[0].folded in ("тогда", "лучше") and {one.names for one in mentions(words[:3], others)} - attacked:
        return True
    elsewhere = bool(aimed - attacked)
    # «UPD: не стреляю», but not «больше не стреляю» or «в Билла не стреляю».
    denied = (verb for verb in verbs(words) if verb.kind == "ranged" and is_denied(verb, words))
    takes_back = any(denied) and not aimed and not any(one.melee for one in orders.attacks)
    takes_back = takes_back and not kinds(words) & {"if", "else"} and not any(one.folded == "больше" for one in words)
    return takes_back or "retracts" in kinds(words) or (elsewhere and bool(kinds(words) & {"amends", "if", "else"}))


def _may_amend(words: Sequence[Word], others: Names) -> bool:
    """In a later post: «убери атаку», «не стреляю», «не в Билла, а в шерифа»."""
    # «Ой» alone, or «ой, забыл дикий», changes no order.
    is_slip = len(words) == 1 or bool(kinds(words, "labels") & {"wild", "ace", "filler"} and "at" not in kinds(words))
    shades = kinds([word for word in words if not is_slip or word.folded not in ("ой", "упс")])
    denies = "not" in shades and any(verbs(words))
    return bool(shades & {"amends", "retracts"}) or denies or any(one.follows("at") for one in mentions(words, others))


def _may_attack(words: Sequence[Word], author: str, others: Names) -> bool:
    """«Шерифу — пулю», «сбиваю его с лошади»: the author, with a weapon or with another runner as the object."""
    shades = kinds(words)
    armed = not shades.isdisjoint(WEAPONS)
    if shades & NO_ORDER or (shades & {"not", "harmless"} and "blindly" not in shades and not _has_two_deeds(words)):
        return False
    threatens = armed and "supposing" in shades
    by_name = words[0].folded in folded_words(author)
    if not threatens and not (by_name and armed) and any(map(_is_anothers_verb, words)):
        return False
    known = {verb.kind for verb in verbs(words)}
    if known & _JUDGED or ("thrown" in known and "missile" not in shades):
        return False
    last = words[max((place for place, word in enumerate(words) if word.folded == "и"), default=0) :]
    own = last if known else words
    return armed or (not any(verbs(own)) and _is_at_runner(own, others))


def _has_two_deeds(words: Sequence[Word]) -> bool:
    """«обернулся и дал из двустволки»: the harmless verb is only the first."""
    cut = next((place for place, word in enumerate(words) if word.folded == "и"), len(words))
    later = kinds(words[cut:])
    return not later.isdisjoint(WEAPONS) and not later & {"not", "harmless"}


def _is_anothers_verb(word: Word) -> bool:
    if not word.may_be_verb or word.has("missile"):
        return False
    return is_told(word) or is_second_person(word.folded) or word.folded.endswith(("ят", "ут"))


def _is_at_runner(words: Sequence[Word], others: Names) -> bool:
    """A name after «от» or «за» is more likely a place."""
    named = (one for one in mentions(words, others) if not one.follows("from", "beside"))
    return any(is_object(one, words, others) for one in named)
