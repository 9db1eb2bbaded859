"""Tells how sure it is that an item is, or is not, the rest of one under way: in doubt the GM is asked (C6)."""

from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import (
    is_attack,
    is_movement,
    is_waiting,
    without_lead_in,
)
from assistant.parsing.matching import (
    finishes,
    is_noun_of,
    likeness,
)
from assistant.parsing.plan_signs import pass_in
from assistant.parsing.plans import MOVEMENT
from assistant.parsing.stems import content_words
from assistant.parsing.wordforms import HIM_OR_HER, NAME, is_infinitive, is_verb
from assistant.patterns import rare
from assistant.systems.ellinwood.restating import (
    NOTED_AS_REST,
    Pair,
    bare,
    both_move,
    carries_on,
    completes,
    ends_something,
    pair_of,
    same_verb_alone,
    says_it_finishes,
    verdict,
    what_is_left,
)
from assistant.systems.ellinwood.steps import Step
from assistant.text import fold, words

_TO_THE_END = rare(r"(?i)\bдо конца\b(?! хода)|окончательно|\bдальше$")
_NAME = rare(f" {NAME}")
_PRONOUN = rare(rf" {HIM_OR_HER}\b")


def _has_a_deed_of_its_own(pair: Pair) -> bool:
    """«продолжаю следить за окнами» after «сматываю лассо»."""
    said = content_words(pair.new.text)
    is_named = carries_on(pair.new) and len(said) > 2 and is_infinitive(said[1])
    is_akin = lexicon("skills").kinds_in(said) & lexicon("skills").kinds_in(words(pair.begun.text))
    _, rule = verdict(pair)
    return rule is ends_something or (is_named and not is_akin and not likeness(pair.new.text, pair.begun.text))


def surely_restates(step: Step, begun: Step, left: Fraction) -> bool:
    """Of an item taken for the rest of another: it repeats its words, or says that it goes on and adds none."""
    pair = pair_of(step, begun, left)
    step, begun = pair.new, pair.begun
    if " начат" in step.text or NOTED_AS_REST.search(step.text):
        return True
    if fold(step.text) == fold(begun.text):
        return step.claimed in (None, left, begun.cost, begun.claimed)
    if _has_a_deed_of_its_own(pair):
        return False
    says_so = says_it_finishes(step) or finishes(step.text, begun.text) or what_is_left(pair)
    says_so = says_so or (step.claimed == left and same_verb_alone(pair))
    named = " ".join(filter(None, (begun.text, begun.action and begun.action.name)))
    # «тащу Пита к двери» only names whom «тащу к двери» left unnamed.
    text = step.text if is_attack(step.text) or _NAME.search(begun.text) else _NAME.sub("", step.text)
    own = content_words(_TO_THE_END.sub("", text))
    fresh = [word for word in own[bool(says_so) :] if not likeness(word, named)]
    fresh = [word for word in fresh if "carry_on" not in lexicon("plan").kinds(word) and not is_noun_of(word, named)]
    # An unpriced shot may be another one; «жду дальше» or «держу люк» hardly is.
    is_rest = step.claimed == left or (step.claimed is None and not is_attack(step.text))
    # «целюсь в Шрама (1,5)» only says more of «целюсь», of which as much is left.
    says_so = says_so or (step.claimed == left and fold(step.text).startswith(f"{fold(begun.text)} "))
    return bool(says_so and (not fresh or step.claimed == left)) or (not fresh and is_rest)


def _handles_a_thing(text: str) -> bool:
    """«кладу дробовик» is no rest of a shot."""
    return "puts_away" in lexicon("plan").kinds_in(words(text)[:1])


def _has_an_object(step: Step) -> bool:
    """«отвязываю лошадей» is no rest of a run, as «вылетаю на берег» may be."""
    folded = words(step.text)
    is_deed = step.track != MOVEMENT and not is_movement(step.text) and is_verb(folded[0])
    is_pair = len(folded) == len(content_words(step.text)) == 2
    return is_deed and is_pair and "direction" not in lexicon("plan").kinds(folded[1])


def may_restate(step: Step, begun: Step, left: Fraction, is_first: bool) -> bool:
    """Of an item that was counted apart: whether it is near enough to the begun one to ask the GM."""
    if (
        pass_in(step.text)
        or without_lead_in(step.text) != step.text
        or fold(step.text).startswith(("иначе", "а иначе", "если нет"))
    ):
        return False
    step, begun = bare(step), bare(begun)
    # «бросить динамит» after «поджечь динамит» shares only its object.
    own_deed = lexicon("deeds").kinds_in(words(step.text)[:1]) - lexicon("deeds").kinds_in(words(begun.text))
    # Further down the list, a name alone is no likeness: «подбираю винтовку Сэма» after «вяжу Сэма».
    worded = _PRONOUN.sub("", step.text if is_first else _NAME.sub("", step.text))
    alike = bool(likeness(worded, begun.text)) and not own_deed
    # «ныряю в денник» after «отхожу в денник».
    where = [words(one.text)[1:] for one in (step, begun)]
    is_same_place = len(where[0]) > 1 and where[0] == where[1]
    alike = alike or (is_same_place and (both_move(step, begun) or (is_first and step.claimed == left)))
    if "aim" in own_deed and not _NAME.search(begun.text) and len(content_words(begun.text)) > 1:
        return False  # «доцеливаюсь» is no rest of «подбираю кольт».
    if (
        alike
        and (is_first or not is_waiting(begun.text))
        and not is_attack(begun.text)
        and (step.track == MOVEMENT or is_movement(step.text) >= is_movement(begun.text))
    ):
        return True
    if not is_first or carries_on(step) or _TO_THE_END.search(step.text):
        # «дальше сижу смирно» goes on with no shot.
        return is_first and not (is_attack(begun.text) and "passive" in lexicon("plan").kinds_in(words(step.text)[:2]))
    # Any new deed may happen to cost what is left, but only a standard or a known one is plainly new.
    vague = not (step.action or own_deed or step.secret > begun.secret or not step.seat) and not (
        is_attack(begun.text) and _handles_a_thing(step.text)
    )
    is_unrelated = len(content_words(begun.text)) > 1 and not likeness(step.text, begun.text)
    if (is_movement(begun.text) or is_unrelated) and _has_an_object(step) and not completes(step.text):
        return False
    deeds = [lexicon("deeds").kinds_in(words(text)[:1]) for text in (step.text, step.text[len("до") :], begun.text)]
    # «довзвести курки» has a deed and an object of its own, whatever «нашарить дробовик» is.
    is_distinct = deeds[2] or (len(content_words(step.text)) > 1 and not alike)
    another = bool((deeds[0] or deeds[1]) and is_distinct) and not (deeds[0] | deeds[1]) & deeds[2]
    return (completes(step.text) and (not another or both_move(step, begun))) or (
        step.claimed == left and ((vague and not another) or alike or both_move(step, begun))
    )


def could_be_the_rest(step: Step, begun: Step, left: Fraction) -> bool:
    """«распахиваю створки (1)», where «открываю ворота» lacks one point: only its price says so."""
    deeds = [lexicon("deeds").kinds_in(words(text)[:2]) for text in (step.text, begun.text)]
    is_another = deeds[0] and not deeds[0] & deeds[1] and not (step.track == MOVEMENT and not deeds[1])
    is_plain = not (step.action or step.secret or is_attack(step.text) or is_attack(begun.text) or is_another)
    is_idle = is_waiting(begun.text) or pass_in(step.text)
    return is_plain and step.claimed in (None, left) and step.number == 1 and not is_idle
