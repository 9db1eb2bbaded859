"""Notices an attack told in any words at all, by what it is done to: «угощает сержанта свинцом»."""

from collections.abc import Iterator, Sequence

from assistant.parsing.chase_clauses import Sentence, Word, kinds, verbs
from assistant.parsing.chase_doers import is_told
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_targets import Mention, is_object, mentions

WEAPONS = ("ranged", "melee", "close_quarters", "missile", "shot")
NO_ORDER = {"elsewhen", "at_me", "nowhere", "would", "ready", "retracts"}
_VIOLENT_VERBS = ("ranged", "blow", "melee", "attack")
_PRONOUNS = ("ему", "ей", "его", "ее")
_AFTER_AT = ("него", "нее", "нему", "ней")


def harms_a_runner(sentence: Sentence, others: Names) -> bool:
    """Another runner is the object, nobody else the subject, and a weapon, a wound or a blow is named."""
    words = sentence.words
    if kinds(words) & {*NO_ORDER, "warning", "futile"} - {"at_me"}:
        return False
    own = list(_own_clauses(sentence, others))
    is_violent = any(_is_violent(clause, others) for clause in own)
    return any(
        (is_violent and _has_victim(clause, others)) or _is_aimed(clause, others)
        for clause in own
        if not kinds(clause) & {"not", "harmless"} or (_is_violent(clause, others) and _goes_on_to_harm(clause))
    )


def _own_clauses(sentence: Sentence, others: Names) -> Iterator[Sequence[Word]]:
    """Another's deed lasts until «я» or a turn of the sentence: «Марта высунулась, и Гриша влепил в неё дуплетом»."""
    is_anothers = False
    for clause in (one.words for one in sentence.clauses if one.words):
        if any(_is_subject(one, clause, others) for one in mentions(clause, others)) or "at_me" in kinds(clause):
            is_anothers = not clause[0].has("someone") or "at_me" in kinds(clause)
        elif any(word.has("me", "but") or word.is_name for word in clause[:2]):
            is_anothers = False
        if not is_anothers and not _is_judged(clause):
            yield clause


def _is_judged(clause: Sequence[Word]) -> bool:
    """«бью по тормозам», «кто-то стреляет»: the story has read this verb, and found no attack of the author's."""
    return any(verbs(clause)) and (clause[0].has("they", "someone") or "idle" in kinds(clause))


def _is_subject(mention: Mention, clause: Sequence[Word], others: Names) -> bool:
    """Or the owner of the weapon that is: «пуля Крамера свистит над ухом»."""
    if mention.before and mention.before.has(*WEAPONS) and not any(map(is_told, clause[: mention.start - 1])):
        return not clause[mention.start].folded.endswith(("у", "е")) and not mention.before.folded.endswith("ом")
    opens = not any(is_told(word) for word in clause[: mention.start] if not word.is_name)
    return opens and not is_object(mention, clause, others) and not mention.follows("from", "beside")


def _is_violent(clause: Sequence[Word], others: Names) -> bool:
    if "not" in kinds(clause) and "blindly" not in kinds(clause):
        return False
    # «поливает Гришу из томми-гана»: no list has every gun.
    is_fired = any(word.has("with") for one in mentions(clause, others) for word in clause[one.start + 1 :][:1])
    is_fired = is_fired and "harmless" not in kinds(clause)
    named = not kinds(clause).isdisjoint((*WEAPONS, "hurts"))
    return named or is_fired or any(verb.kind in _VIOLENT_VERBS for verb in verbs(clause))


def _goes_on_to_harm(clause: Sequence[Word]) -> bool:
    """«обернулся и причесал Дугласа из автомата»: the harmless verb is only the first."""
    joint = max((place for place, word in enumerate(clause) if word.folded == "и"), default=0)
    return bool(joint) and not kinds(clause[joint:]) & {"not", "harmless"}


def _has_victim(clause: Sequence[Word], others: Names) -> bool:
    named = (one for one in mentions(clause, others) if not one.follows("from", "beside") and not _is_on(one))
    caught = {verb.end for verb in verbs(clause) if verb.kind in ("close", "overtake", "approach")}
    return any(one.start not in caught for one in named) or any(
        word.folded in _PRONOUNS or (word.folded in _AFTER_AT and place and clause[place - 1].has("at"))
        for place, word in enumerate(clause)
        if place or word.folded in ("ему", "ей")
    )


def _is_on(mention: Mention) -> bool:
    """«на Дугласа» is where one looks or points."""
    return mention.before is not None and mention.before.folded == "на"


def _is_aimed(clause: Sequence[Word], others: Names) -> bool:
    """«шарахнула по Вере», whatever the verb."""
    aimed = (one for one in mentions(clause, others) if one.before and one.before.folded in ("в", "во", "по"))
    return any(is_told(word) for one in aimed for word in clause[: one.start] if not word.is_name)
