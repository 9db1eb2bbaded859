"""Finds what a runner declares besides orders and riding."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from assistant.lexicon import lexicon
from assistant.parsing.chase_clauses import Clause, Sentence, kinds, sentences, span_over, verbs
from assistant.parsing.chase_orders import Orders
from assistant.parsing.markup import Spans
from assistant.parsing.post import ReadPost
from assistant.parsing.stems import named
from assistant.parsing.unused import own_verbs
from assistant.parsing.wordforms import is_first_person, is_present
from assistant.text import Span, words

_HITS_NOBODY = {"idle", "gesture", "nowhere", "not"}
_NO_DEED = {"elsewhen", "at_me", "would", "supposing"}
_WEAPONS = {"ranged", "melee", "close_quarters", "shot"}


def unused_clauses(read: ReadPost, orders: Orders, others: Sequence[str]) -> Iterator[tuple[Span, bool]]:
    """The deeds of a chase post besides orders and riding, and whether each is aimed, secret or conditional."""
    given = [*orders.surges, *orders.attacks, orders.card, orders.benny, orders.modifier, orders.tokens]
    used = Spans(
        filter(None, [*(one and one.span for one in given), *(at for _, at in orders.doubts), orders.revision])
    )
    doubted = [span for kind, span in orders.doubts if kind in ("attack", "trick")]
    attacks, doubts = Spans([*(one.span for one in orders.attacks), *doubted]), Spans(doubted)
    for sentence in sentences(read):
        conditional = any("supposing" in kinds(clause.words) for clause in sentence.clauses)
        for clause, is_tail in () if sentence.is_question else _with_tails(sentence.clauses):
            counted = used if not is_tail else attacks if any(verbs(clause.words)) else doubts
            if _is_other_deed(clause) and not counted.touch(span := span_over(clause.words)):
                aimed = _may_hit(clause) or bool(kinds(clause.words) & {"them", "foe", "gives_up"})
                aimed = aimed or bool(named(" ".join(word.text for word in clause.words), others))
                yield span, conditional or read.master.touch(span) or aimed
        if not sentence.is_question and not sentence.maybe_spoken:
            done = _done_to_others(sentence, read.post.speaker or "", others)
            yield from ((span, True) for span in done if not attacks.touch(span))


def _done_to_others(sentence: Sentence, author: str, others: Sequence[str]) -> Iterator[Span]:
    """«Хосе не отстаёт и набрасывает лассо на Гарретта»: the author is named, and goes on being the doer."""
    said = sentence.words
    if not said or said[0].folded not in words(author) or kinds(said) & _NO_DEED:
        return
    for clause in sentence.clauses:
        for is_joint, group in groupby(clause.words, key=lambda word: word.folded == "и"):
            part = list(group)
            verb = next((at for at, word in enumerate(part) if is_present(word.folded)), len(part))
            if named(" ".join(word.text for word in part[:verb] if verb < len(part)), others):
                return
            objects = (word for by, word in pairwise(part[verb:]) if not by.has("from", "beside") and by.folded != "к")
            is_judged = is_joint or any(verbs(part)) or kinds(part) & {"not", "harmless", "spurs"}
            if not is_judged and named(" ".join(word.text for word in objects), others):
                yield span_over(part)


def surrenders(read: ReadPost) -> Iterator[Span]:
    """«Всё, сдаюсь», on no condition."""
    for sentence in sentences(read):
        said = set().union(*(kinds(clause.words) for clause in sentence.clauses))
        for clause in () if sentence.is_question or "supposing" in said else sentence.clauses:
            if kinds(clause.words) & {"surrenders", "not", "would", "cue"} == {"surrenders"}:
                yield span_over(clause.words)


def told_deeds(read: ReadPost) -> Iterator[Span]:
    """«Шнырь высыпает гвозди на дорогу»: where a post gives no order, its story is all that it declares."""
    for sentence in sentences(read):
        said = sentence.words
        if not sentence.is_question and any(is_present(word.folded) for word in said):
            yield span_over(said)


def _with_tails(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, bool]]:
    """An order takes up its whole clause, but «нагоняю и прыгаю на него» has another deed beside it."""
    for clause in clauses:
        yield clause, False
        joint = max((place for place, word in enumerate(clause.words) if word.folded == "и"), default=0)
        tail = clause.words[joint + 1 :]
        if joint and tail and any(verbs(clause.words[:joint])):
            yield Clause(tail), True
        # So has «поджигаю мост и отрываюсь», but a weapon is only made ready.
        head = clause.words[:joint]
        if len(head) > 1 and not clause.heading and any(verbs(tail)) and not kinds(head) & _WEAPONS:
            yield Clause(head), True


def _may_hit(clause: Clause) -> bool:
    """«кидаю в бандитов склянку» names no runner, and is no «бью по тормозам» either."""
    shades = kinds(clause.words)
    own = {verb.kind for verb in verbs(clause.words) if _is_own(clause, verb.start)}
    objects = [word for by, word in pairwise(clause.words) if not word.has("at") and by.folded not in ("в", "во")]
    of_dice = bool(kinds([*clause.words[:1], *objects], "labels") - {"attack"})
    of_dice = of_dice and all(word.folded != "под" for word in clause.words)
    is_aimed = bool(shades & {"at", "shot", "missile"})
    # Whatever is thrown from the saddle is meant for someone: «кидаю под колёса канистру».
    hits = ("blow" in own and is_aimed) or ("thrown" in own and (is_aimed or "mount" not in shades))
    # «палю поверх головы» is no attack, but it is done, and the GM has to tell of it.
    if "ranged" in own and shades & {"nowhere", "warning"} and "not" not in shades:
        return True
    return hits and not (of_dice or shades & _HITS_NOBODY)


def _is_own(clause: Clause, verb: int) -> bool:
    """In the third person, only what gets in an opponent's way is sure to be the author's."""
    word = clause.words[verb]
    obstructs = any(one.folded == "под" and two.has("foe") for one, two in pairwise(clause.words[verb:]))
    return is_first_person(word.folded) or (obstructs and "at_me" not in kinds(clause.words))


def _is_other_deed(clause: Clause) -> bool:
    if clause.heading or any(verbs(clause.words)):
        return not clause.heading and _may_hit(clause)
    if kinds(clause.words) & {"spurs"}:
        return False
    deeds = set(own_verbs([word.folded for word in clause.words]))
    deeds = {deed for deed in deeds if "riding" not in lexicon("aside").kinds(deed)}
    return any(word.folded in deeds and not word.has("harmless", "reach", "luck") for word in clause.words)
