"""Reads an edit or a second post against the orders that stand: «не во Флинта, а в шерифа», «выстрел отменяю»."""

from collections.abc import Sequence

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.chase_clauses import Sentence, Word, kinds, span_over, verbs
from assistant.parsing.chase_doers import is_own
from assistant.parsing.chase_names import Names, owners
from assistant.parsing.chase_orders import SURGE_KINDS, AttackOrder, Orders, SurgeOrder
from assistant.parsing.chase_targets import Mention, mentions
from assistant.parsing.chase_victims import WEAPONS
from assistant.parsing.wordforms import is_infinitive

_Words = Sequence[Word]
_MENDS = ("нет", "хотя нет", "вернее", "то есть")
_SHORT = 6
_IN_DOUBT = {"supposing", "would", "elsewhen", "choice", "cue"}


def amend(standing: Sequence[AttackOrder], later: Orders, told: Sequence[Sentence], others: Names) -> None:
    """Makes `later` state every attack that is left, wherever its words surely change one."""
    stated = [one for one in told if not one.is_question and not one.maybe_spoken]
    clauses = [clause for one in stated for clause in _clauses(one)]
    words = [word for clause in clauses for word in clause]
    if not words:
        return
    if not later.surges and (dropped := next(filter(_drops_surge, clauses), None)):
        later.surges.append(SurgeOrder("hold", span_over(dropped)))
    if not standing:
        _drop_doubtful(later, clauses)
        return
    meant = [word for clause in clauses if "asks_leave" not in _said(clause) for word in clause]
    is_sure = not kinds(meant) & _IN_DOUBT
    if later.attacks:
        _complete(standing, later, words)
    elif is_sure and (left := _revised(standing, clauses, others)) is not None:
        later.attacks[:] = left
        later.headed.add("attack")
        later.adds, later.leans_on_earlier = False, True
        later.revision = span_over(words)
        later.amendments.clear()
        later.doubts = [(kind, span) for kind, span in later.doubts if kind not in ("attack", "change")]
        # «выстрел отменяю, кидаю лассо»: what comes in its place may be an attack that we don't know.
        instead = (one for one in clauses if len(left) < len(standing) and _may_be_new_attack(one))
        later.doubts += [("attack", span_over(one)) for one in instead]
    elif _speaks_of_attack(words, standing, others):
        later.amendments = later.amendments or [span_over(words)]
    elif "keeps" in _said(words) or (
        (later.surges or _only_tidies(words)) and not _manners(words) and not mentions(words, others)
    ):
        later.amendments.clear()


def _may_be_new_attack(clause: _Words) -> bool:
    own = (verb for verb in verbs(clause) if is_own(clause[verb.start]) and verb.kind in ("thrown", "blow", "melee"))
    return any(own) and not kinds(clause) & {"not", "idle"} and not _drops(clause)


def _only_tidies(words: _Words) -> bool:
    """«исправил опечатки»"""
    return len(words) < _SHORT and "tidied" in lexicon("aside").kinds_in([word.folded for word in words])


def doubt_idle_edit(orders: Orders, later: Orders, told: Sequence[Sentence], others: Names) -> None:
    """An edit that speaks of a runner or an attack, and changed none, has hardly been understood."""
    words = [word for one in told if not one.is_question for clause in _clauses(one) for word in clause]
    is_idle = not (later.attacks or later.revision or later.amendments or "attack" in later.headed)
    if orders.attacks and is_idle and "keeps" not in _said(words) and (_manners(words) or mentions(words, others)):
        later.amendments.append(span_over(words))


def _drop_doubtful(later: Orders, clauses: Sequence[_Words]) -> None:
    """«Лассо отменяю» also takes back an attack that was only suspected."""
    for clause in () if later.attacks or any(kinds(one) & _IN_DOUBT for one in clauses) else clauses:
        if "drops" in _said(clause) and _drops(clause) and (_manners(clause) or kinds(clause) & {*WEAPONS}):
            later.headed.add("attack")
            later.revision = span_over(clause)
            later.doubts = [one for one in later.doubts if not one[1].overlaps(later.revision) or len(clauses) > 2]


def take_second_thought(orders: Orders, sentence: Sentence, others: Names) -> None:
    """«Стреляю в Луиса, нет, лучше в Эйба»."""
    if len(clauses := _clauses(sentence)) < 3 or len(orders.attacks) != 1:
        return
    *_, ordered, no, rather = clauses
    aimed = [word for word in rather if word.folded != "лучше"]
    named, span = mentions(aimed, others), span_over([*no, *rather])
    is_target = len(aimed) < 4 and [one.start for one in named] == [1] and named[0].follows("at")
    if (
        is_target
        and " ".join(word.folded for word in no) in _MENDS
        and orders.attacks[0].span.overlaps(span_over(ordered))
    ):
        orders.attacks[0], orders.revision = orders.attacks[0]._replace(targets=named[0].names), span
        orders.doubts = [one for one in orders.doubts if one[0] != "change" or not one[1].overlaps(span)]


def replaces_attacks(told: Sequence[Sentence]) -> bool:
    """«лучше в Сэма», «не ножом, а стреляю», «Флинта не трогаю, стреляю в Сэма»."""
    clauses = [clause for one in told for clause in _clauses(one)]
    denies = any(_drops(one) or (one[0].has("not") and _manners(one)) for one in clauses[:-1])
    return denies or "swaps" in _said([word for clause in clauses for word in clause])


def _clauses(sentence: Sentence) -> list[list[Word]]:
    return [words for clause in sentence.clauses if (words := [*clause.title, *clause.words])]


def _said(words: _Words) -> set[str]:
    return kinds(words, "amendments")


def _drops(clause: _Words) -> bool:
    """«отменяю», «без стрельбы», «не стреляю»; but not «не отменяю» or «не сниму»."""
    said, denied = _said(clause), "not" in kinds(clause)
    is_regretted = len(clause) < 5 and any(word.folded.startswith("передумал") for word in clause)
    if is_regretted and any(is_infinitive(word.folded) for word in clause):
        return not denied
    return not denied if "drops" in said else "without" in said or (denied and "uses" in said)


def _drops_surge(clause: _Words) -> bool:
    is_of_surge = "surge" in _said(clause) and not kinds(clause) & {*_IN_DOUBT, "strip"}
    return is_of_surge and "without" not in _said(clause) and _drops(clause) and not _manners(clause)


def _manners(words: _Words) -> set[bool]:
    """Whether each attack that these words name is in melee; both for «атака»."""
    found = {kind == "melee" for kind in _said(words) & {"melee", "ranged"}}
    found |= {kind == "melee" for kind in kinds(words) & {"melee", "ranged"}}
    return found or ({False, True} if "attack" in _said(words) else set())


def _complete(standing: Sequence[AttackOrder], later: Orders, words: _Words) -> None:
    """«Стреляю в него», «всё равно стреляю»: the target is the one that was named before."""
    later.adds = later.adds or ("adds" in _said(words) and "swaps" not in _said(words))
    if len({one.targets for one in standing}) == 1 and not later.adds:
        targets, aim = standing[0].targets, standing[0].aim
        later.leans_on_earlier = not all(one.targets for one in later.attacks)
        later.attacks[:] = [
            one._replace(targets=targets, aim=aim) if not one.targets and one.aim == "foe" else one
            for one in later.attacks
        ]


def _revised(standing: Sequence[AttackOrder], clauses: list[list[Word]], others: Names) -> list[AttackOrder] | None:
    """None if nothing is surely changed."""
    words = [word for clause in clauses for word in clause]
    attacked = {one.targets for one in standing}
    fresh = [one for one in mentions(words, others) if one.names not in attacked]
    # In «выстрел отменяю, там Роза на линии огня» the name is only in the reason.
    if any(map(_drops, clauses)) and all(_only_explains(one, words) for one in fresh):
        fresh = []
    if len(standing) == 1 and len({one.names for one in fresh}) == 1:
        return _at_another(standing[0], fresh[0], words)
    if fresh:
        return None
    if len(standing) == 1 and _manners(new := _after_the_swap(clauses)) == {not standing[0].melee} and not _drops(new):
        return [standing[0]._replace(melee=not standing[0].melee, thrown=False, span=span_over(words))]
    dropped = [one for clause in clauses for one in _dropped(clause, standing, others)]
    # «второй выстрел снимаю, оставляю только Сэма»
    kept = {one.names for clause in clauses if "only" in _said(clause) for one in mentions(clause, others)}
    dropped = [one for one in dropped if one.targets not in kept]
    if len(dropped) > 1 and any(ordinal(word.folded) for word in words):
        return None
    left = [one for one in standing if one not in dropped]
    # A fallback with nothing before it is the attack.
    return [one._replace(fallback=one.fallback and at > 0) for at, one in enumerate(left)] if dropped else None


def _only_explains(named: Mention, words: _Words) -> bool:
    near = words[max(named.start - 3, 0) : named.start + 4]
    return bool(kinds(near) & {"hinder"} or _said(near) & {"spares", "in_the_way"}) and "swaps" not in _said(near)


def _at_another(attack: AttackOrder, named: Mention, words: _Words) -> list[AttackOrder] | None:
    said, manners = _said(words), _manners(words[max(named.start - 4, 0) :])
    melee = manners.pop() if len(manners) == 1 else attack.melee
    new = AttackOrder(melee, named.names, "name", span_over(words), thrown=attack.thrown and melee == attack.melee)
    near = words[max(named.start - 3, 0) : named.start]
    if "not" in kinds(words[named.start :][:3]) and "swaps" not in _said(words[named.start :][:3]):
        return None
    if "adds" in said and "swaps" not in said:
        return [attack, new] if _manners(words) else None
    is_aimed = named.follows("at") and ("swaps" in said or len(words) <= _SHORT) and "harmless" not in kinds(near)
    return [new] if is_aimed or "names_target" in _said(near) else None


def _after_the_swap(clauses: Sequence[_Words]) -> _Words:
    """What is to be done in the place of the old: «…, а из револьвера», «меняю выстрел на удар», «тогда кулаком»."""
    for clause in reversed(clauses):
        changes = any(word.folded.endswith("меняю") for word in clause)
        joints = [at for at, word in enumerate(clause) if word.folded in ("а", "тогда", "лучше", *["на"] * changes)]
        if joints and _manners(rest := clause[joints[-1] + 1 :]):
            return rest
    return ()


def _dropped(clause: _Words, standing: Sequence[AttackOrder], others: Names) -> list[AttackOrder]:
    named, manners = {one.names for one in mentions(clause, others)}, _manners(clause)
    if not _drops(clause) or not (named or manners) or "at_me" in kinds(clause):
        return []
    return [
        one for one in standing if one.targets in (named or [one.targets]) and one.melee in (manners or [one.melee])
    ]


def _speaks_of_attack(words: _Words, standing: Sequence[AttackOrder], others: Names) -> bool:
    """Words that we couldn't apply, and that the GM should see."""
    attacked = {one.targets for one in standing}
    is_of_another = any(one.names not in attacked for one in mentions(words, others))
    # «не в шерифа, а в помощников» may name one whom the campaign lacks.
    targets = {name: others[name] for names in attacked for name in names if name in others}
    is_of_another = is_of_another or any(_is_turned_down(words[at : at + 3], targets) for at in range(len(words)))
    changes = bool(_said(words) & {"swaps", "drops", "without"} or kinds(words) & {"futile"})
    is_armed = bool(
        _manners(words) or "shot" in kinds(words) or any(one.kind not in SURGE_KINDS for one in verbs(words))
    )
    is_told = "spares" in _said(words) or is_armed + changes + is_of_another > 1
    return is_told and (is_of_another or "keeps" not in _said(words))


def _is_turned_down(three: _Words, others: Names) -> bool:
    return len(three) == 3 and three[0].has("not") and three[1].has("at") and bool(owners(three[2].folded, others))
