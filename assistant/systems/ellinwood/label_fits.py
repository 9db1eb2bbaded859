"""Tells which items of a plan a roll's label fits best (C8)."""

import re
from itertools import pairwise

from assistant.lexicon import lexicon
from assistant.parsing.deeds import (
    TARGET,
    is_aiming,
    is_assault,
    is_attack,
    is_movement,
    without_instead,
    without_lead_in,
)
from assistant.parsing.labels import read_label
from assistant.parsing.matching import fitting, is_noun_of, likeness, names_item
from assistant.parsing.plans import ACTION
from assistant.parsing.wordforms import is_verb
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.usual_actions import attack_in
from assistant.systems.report import UsedRoll
from assistant.text import fold, words

# «бросок динамита» is for the throw, though another item names the dynamite; «бросок на взлом» is any roll.
_THROWING = rare(r"бросок (?!на |за |для |по )", re.IGNORECASE)
# «нож 2» counts the blows, and has nothing to do with «жду до 2».
_COUNT = rare(r"(?<=[^\W\d]) +\d$")
_AT_SOMEONE = rare(r"\w+ (?:[А-ЯЁ]|(?:е[её]|его) за )")
ONTO_SOMEONE = rare(r" на (?:[А-ЯЁ]|не(?:го|[её])\b)")
IT = rare(r"\b(?:е[её]|его|их|им|ею|ей|it|them)\b")


def may_attack(step: Step) -> bool:
    """«из обоих стволов в Сэма», «прикладом ему в зубы»: it is done at something, and no list knows the deed."""
    unknown = not step.action and not lexicon("deeds").kinds_in(words(step.text)) and step.track == ACTION
    return unknown and bool(TARGET.search(f" {step.text}")) and not step.restates


def best_fits(used: UsedRoll, steps: list[Step]) -> tuple[Step, ...]:
    scores = {step: fit_score(used.label, step) for step in steps}
    best = max(scores.values(), default=0)
    throws = tuple(step for step in steps if throws_something(step))
    if throws and best < 3 and _THROWING.match(used.label):
        return tuple(step for step in throws if scores[step]) or throws
    if not best:
        return tuple(step for step in steps if _fits_any_attack(used.label, step))
    if best == 1:
        # «захват» is nearer to «хватаю за руку» than to «выкручиваю её», which is only of its skill.
        worded = [one for one in steps if names_item(used.label, one.text)]
        if any(scores[step] for step in worded):
            scores = {step: score * (step in worded) for step, score in scores.items()}
        # «хватаю бутылку, кидаю её в Сэма»: the roll for «бутылка» is the throw's.
        for step, then in pairwise(steps):
            if scores[step] and _readies(step, used.label) and is_attack(then.text) and IT.search(then.text):
                return (then,)
        # Taking a weapon up or aiming it needs no roll; «нож» is for what is done with it.
        if all(_readies(step, used.label) for step in steps if scores[step]):
            after = steps[min(place for place, step in enumerate(steps) if scores[step]) :]
            later = [step for step in after[1:] if step.tested or not _holds_at_gunpoint(step)]
            uses = [step for step in later if is_attack(step.text) or is_assault(step.text) or step.tested]
            is_cast = ONTO_SOMEONE.search(after[0].text) and not is_aiming(after[0].text)
            if (is_cast or may_attack(after[0])) and not any(is_attack(step.text) for step in uses):
                return (after[0],)  # «прикладом в челюсть, связываю»: no list knows the blow that the roll names.
            if uses := uses or [step for step in later if _uses_it(step.text) or _casts(step)]:
                return (uses[0],)
        # «снимаю лассо, накидываю лассо на Сида»
        if rest := tuple(step for step in steps if scores[step] and not _takes_up(step)):
            return rest
    return tuple(step for step in steps if scores[step] == best)


def _holds_at_gunpoint(step: Step) -> bool:
    return is_aiming(step.text) and not is_attack(step.text)


def _takes_up(step: Step) -> bool:
    verb = words(step.text)[:1]
    takes = "takes" in lexicon("plan").kinds_in(verb) or "draw" in lexicon("deeds").kinds_in(verb)
    return takes and not (step.tested or is_assault(step.text))


def throws_something(step: Step) -> bool:
    return "throw" in lexicon("deeds").kinds_in(words(step.text)[:2])


def is_named_by(label: str, step: Step) -> bool:
    return names_item(label, step.text) or (bool(_THROWING.match(label)) and throws_something(step))


def _casts(step: Step) -> bool:
    return throws_something(step) and bool(ONTO_SOMEONE.search(step.text))


def _fits_any_attack(label: str, step: Step) -> bool:
    """«атака» and «второй» fit any, «кольт» a shot, and «сабля» a blow."""
    folded = words(label)
    named = [
        word for word in folded if not word.isdigit() and not lexicon("label").kinds(word) & {"filler", "any_attack"}
    ]
    if not named:
        return "any_attack" in lexicon("label").kinds_in(folded) and is_attack(step.text)
    kinds = lexicon("plan").kinds(named[0]) if len(named) == 1 else frozenset()
    if "hand_weapon" in kinds:
        return attack_in(step.text) == "strike"
    return kinds & {"weapon", "missile"} == {"weapon"} and attack_in(step.text) == "shoot"


def _uses_it(text: str) -> bool:
    """«набрасываю его», or with the thing left out: «набрасываю на Сэма»."""
    folded = words(text)
    elided = folded[1:2] in (["в"], ["на"], ["по"]) and is_verb(folded[0]) and not folded[0].endswith(("сь", "ся"))
    elided = elided and folded[2:3] != ["себя"]
    return bool(IT.search(text)) or (elided and not lexicon("deeds").kinds(folded[0]))


def _readies(step: Step, label: str) -> bool:
    opening = words(step.text)[:2]
    kinds = lexicon("deeds").kinds_in(opening) | lexicon("plan").kinds_in(opening)
    # «второй нож», «раскручиваю лассо»: whatever else is done with a weapon.
    is_weapon = lexicon("plan").kinds_in(words(label)) & {"weapon", "missile", "hand_weapon"} and not lexicon(
        "deeds"
    ).kinds_in(opening)
    names_target = words(label)[:1] in (["по"], ["в"]) and not is_movement(step.text)
    readies = is_weapon or names_target or bool(kinds & {"draw", "cock", "reload", "aim", "takes"})
    # The roll «хватаю» is for the taking itself, and one who is grabbed is no weapon.
    is_own = any(is_verb(verb) and likeness(label, verb) for verb in opening[:1])
    is_own = is_own or (is_noun_of(label, step.text) and not is_weapon)
    is_own = is_own or bool(is_assault(step.text) and _AT_SOMEONE.match(step.text))
    # «поднимаю коня на дыбы» takes up no «дыбы».
    is_own = is_own or (not is_weapon and not names_target and fold(step.text).endswith(f" на {fold(label)}"))
    return bool(readies) and not is_own and not step.tested and not is_attack(step.text)


def fit_score(label: str, step: Step) -> int:
    # «после выстрела хватаю шашку» has no claim to the shot's roll.
    text = without_lead_in(without_instead(step.text))
    quoted = len(words(label)) > 1 and step.tested and f" {fold(label)}" in fold(text)
    label = _COUNT.sub("", label)
    score = max(likeness(label, text), 4 * bool(quoted)) or int(is_noun_of(label, text))
    score = score or len(lexicon("skills").kinds_in(words(label)) & lexicon("skills").kinds_in(words(text)[:3]))
    score += _clips_target(label, text)
    if action := step.action:
        names = (*action.aliases, *filter(None, [action.skill]))
        by_name = fitting(label, {action.name: names})
        by_attributes = action.test and read_label(label).attributes == set(action.test)
        score = max(score, 3 * bool(by_name), int(bool(by_attributes)))
    return score


def _clips_target(label: str, text: str) -> bool:
    """«в мекса» for «выстрел в Мексиканца»."""
    short, whole = (TARGET.search(f" {phrase}") for phrase in (label, text))
    if not short or not whole or likeness(short[1], whole[1]):
        return False
    root = fold(short[1]).strip()[:-1]
    return len(root) > 3 and any(word.startswith(root) for word in words(whole[1]))
