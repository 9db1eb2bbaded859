"""Tells whether an item of a new plan is one already under way, in other words (C6)."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from assistant.lexicon import lexicon, without_prefixes
from assistant.parsing.deeds import (
    deed_given_up,
    hides_a_thing,
    is_attack,
    is_movement,
    is_refusal,
    is_waiting,
    quits_deed,
    without_lead_in,
)
from assistant.parsing.matching import (
    at_different_targets,
    finishes,
    is_noun_of,
    likeness,
    same_but_for_aspect,
    to_different_places,
)
from assistant.parsing.plan_signs import pass_in
from assistant.parsing.plans import MOVEMENT
from assistant.parsing.stems import content_words, same_root
from assistant.parsing.wordforms import INSTRUMENTAL, is_first_person, is_infinitive, is_verb
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step
from assistant.text import Span, fold, words

# These begin with «до» and finish nothing.
_OWN_DEEDS = rare(
    r"до(?:ст[аи]|гон|гна|сыл|сла|бав|бы|пр[ао][шс]|тр[ао][гн]|ж(?:ид|д)|гов[ао]р|вер[яию]|ка[зж]|гад|с?ку$)"
)
_THROWS = ("кид", "кин", "бра", "бро", "швы", "мет")

NOTED_AS_REST = rare(
    r"\((?:доделываю|дожимаю|заканчиваю|продолжаю|продолжение|докончить|доделать|закончить|с прошлого хода)\)$"
)
_SIGNS_OF_REST = ("же ид", "же начат", "прошлого", "альше")
_UNDER_WAY = rare(
    r"(?i)\bуже (?:ид[её]т|начат)|\b(?:ид[её]т|тянется|перенос\w*|оста\w+) с прошлого хода"
    r"|\b(?:до(?!ста)\w+(?:ю|юсь)|заканчиваю|продолжаю)\b[^.]{0,40}\bдальше\b"
)
_THEN = rare(r"(?i)^(?:(?:ну|ладно|тогда|теперь|сразу|раз так),? )+")
_VERB_LAST = rare(r"(?i)(\w+(?: \w+){0,2}) (доделываю|дожимаю|заканчиваю|доканчиваю|завершаю|продолжаю)")
_ASIDE_AFTER = rare(r"(?i)\.? \((?:офф?|оос|ooc)\b.*")
_PRICE_AFTER = rare(r" ?\([^()]*\d[^()]*\)$")
_WEAPON_ALONE = rare(rf"\w+{INSTRUMENTAL}")
_ARRIVES = rare(r"до(?:лет|йти|йду|хо[дж]|бе[гж]|бира|бра)")
_ON_ITS_WAY = rare(r"^\w+ (?:до|ко?) ")
_STILL = rare(r"(?i)^вс[её] ещ[её] (?=\w)|^ещ[её] (?=бегу|ползу|лезу|иду)")
_LEFT = rare(
    r"(?i)остал[ои]сь|остат[ок]|оставш|\b(?:ост|прод)\.|\bт(?:от|у) сам|наконец|\bleft\b|remaining|окончание"
    r"|\bхвост (?:с|от)\b|\bначала? (?:ещ[её] )?в (?:прошлом|том)|^(?:вс[её] ещ[её]|по-прежнему) "
    r"|до конца \(|\(ещ[её] \d"
)


class Pair(NamedTuple):
    """`left` is the time that the begun item still needs, and `kinds` are the word lists that the new one is in."""

    new: Step
    begun: Step
    left: Fraction
    kinds: set[str]


_Rule = Callable[[Pair], bool | None]


def gives_up(step: Step) -> bool:
    """«бросаю перезарядку», of an item that names one under way."""
    text = _THEN.sub("", step.text)
    return "quit" in lexicon("plan").kinds_in(words(text)[:1]) or quits_deed(text)


def carries_on(step: Step) -> bool:
    """«заканчиваю перезарядку»."""
    return "carry_on" in lexicon("plan").kinds_in(words(step.text)[:1])


def is_noted_as_rest(step: Step) -> bool:
    return carries_on(step) or bool(NOTED_AS_REST.search(step.text))


def allows_for_the_rest(first: Step) -> bool:
    """«Выстрел уже идёт с прошлого хода. Дальше: …», before the first item of a plan with no moments."""
    plain = first.seat.read.markup.plain if first.seat else ""
    if not first.seat or not first.span or first.start is not None or not any(map(plain.__contains__, _SIGNS_OF_REST)):
        return False
    return not gives_up(first) and bool(_UNDER_WAY.search(first.seat.read.excerpt(Span(0, first.span.start))))


def names_plainly(step: Step, begun: Step) -> bool:
    is_bare = len(content_words(step.text.removesuffix(" дальше"))) == 1
    if (is_bare or completes(step.text)) and _goes_on_with_the_verb(step.text, begun.text):
        return True
    if carries_on(step) and is_noun_of(step.text.partition(" ")[2], begun.text):
        return True  # «заканчиваю обход», after «обхожу дилижанс».
    if fold(begun.text).startswith(f"{fold(step.text)} "):
        return True  # «вылезаю», after «вылезаю через дверцу».
    return likeness(step.text, begun.text) + (carries_on(step) or finishes(step.text, begun.text)) > 1


def _goes_on_with_the_verb(text: str, begun: str) -> bool:
    """«долезть» or «лезть дальше», after «лезет по лестнице»."""
    verb = words(text)[0]
    root = verb[2:5] if completes(text) else verb[:3] if text.endswith(" дальше") else None
    return any(root == bare[:3] for word in words(begun)[:2] if is_verb(word) for bare in without_prefixes(word))


def completes(text: str) -> bool:
    """«доползаю», «досаживаюсь»: the verb says that it brings something to its end."""
    verb = "".join(words(text)[:1])
    return verb.startswith("до") and not _OWN_DEEDS.match(verb) and (is_verb(verb) or verb.endswith("у"))


def says_it_finishes(step: Step) -> bool:
    return carries_on(step) or completes(step.text)


def both_move(step: Step, begun: Step) -> bool:
    return all(one.track == MOVEMENT or is_movement(one.text) for one in (step, begun))


def _same_words(pair: Pair) -> bool | None:
    return fold(pair.new.text) == fold(pair.begun.text) or finishes(pair.new.text, pair.begun.text) or None


def _given_up(pair: Pair) -> bool | None:
    verb = "".join(words(pair.begun.text)[:1])
    text = _THEN.sub("", pair.new.text)
    named = deed_given_up(text) or "".join(words(text)[1:2])
    return (gives_up(pair.new) and bool(likeness(named, verb))) or None


def _attack_beside_a_move(pair: Pair) -> bool | None:
    """«стреляю на бегу» is no part of the run."""
    attacks = lexicon("deeds").kinds_in(words(pair.new.text)[:2]) & {"shoot", "strike"}
    return False if attacks and is_movement(pair.begun.text) and not is_attack(pair.begun.text) else None


def _own_verb(pair: Pair) -> bool | None:
    """«помогаю Доку дальше» is no part of the walk to him, nor «прячу ключ» of «прячусь»."""
    new, begun = pair.new.text, pair.begun.text
    verb, whom, *_ = (*new.split(), "")
    if hides_a_thing(fold(verb)) != hides_a_thing("".join(words(begun)[:1])) and "hide" in _families(new, begun):
        return False
    if not is_first_person(fold(verb)) or carries_on(pair.new) or completes(verb) or likeness(verb, begun):
        return None
    if is_movement(begun):
        return False if whom.istitle() and not is_movement(verb) else None
    return False if new.endswith(" дальше") and whom != "дальше" and not likeness(new, begun) else None


def _only_passes(pair: Pair) -> bool | None:
    return False if pass_in(pair.new.text) else None


def _families(one: str, other: str) -> set[str]:
    return lexicon("deeds").kinds_in(words(one)[:1]) & lexicon("deeds").kinds_in(words(other)[:1])


def what_is_left(pair: Pair) -> bool | None:
    """«вылетаю на берег (осталось 1)», where one point is left."""
    new = pair.new
    posted = new.seat.read.excerpt(new.span) if new.seat and new.span else new.text
    return (new.claimed == pair.left and bool(_LEFT.search(posted))) or None


def _goes_elsewhere(pair: Pair) -> bool:
    """To another place, in another direction, or in new words for a cost that is neither the whole nor the rest."""
    new, begun = pair.new, pair.begun
    fresh = [word for word in content_words(new.text)[1:] if not likeness(word, begun.text)]
    priced_anew = new.claimed is not None and new.claimed > pair.left and new.claimed != begun.cost
    turns = "direction" in lexicon("plan").kinds_in(fresh)
    return to_different_places(new.text, begun.text) or turns or (bool(fresh) and priced_anew)


def _another_one(pair: Pair) -> bool | None:
    """«ещё выстрел», a shot at someone else, or a run to somewhere else."""
    anew = "anew" in pair.kinds or at_different_targets(pair.new.text, pair.begun.text)
    # What is under way hangs on no condition any more.
    anew = anew or (words(pair.new.text)[0] == "если" != words(pair.begun.text)[0] and is_attack(pair.new.text))
    anew = anew or (both_move(pair.new, pair.begun) and _goes_elsewhere(pair))
    return False if anew and "carry_on" not in pair.kinds else None


def _rest_of_the_way(pair: Pair) -> bool | None:
    """«доползаю (1)» after «лезу под фургон», of which one point is left."""
    fits = pair.new.claimed in (None, pair.left) and pair.new.track == pair.begun.track
    return (fits and completes(pair.new.text) and both_move(pair.new, pair.begun)) or None


def _unpriced_ending(pair: Pair) -> bool | None:
    """«доливаю воду» after «лью воду на фитиль»: it names no price, as the rest of an item needs none."""
    new, begun = pair.new, pair.begun
    if new.claimed is not None or not completes(new.text) or is_attack(new.text) > is_attack(begun.text):
        return None
    if fold(new.text).startswith(("доби", "добь")) or is_movement(new.text) != is_movement(begun.text):
        return None
    if ", " in new.text or " и " in new.text:
        return None  # It may hold a second deed, which must not be lost.
    return (
        any(same_root(word, twin) for word in content_words(new.text)[1:] for twin in content_words(begun.text)) or None
    )


def _exact_rest(pair: Pair) -> bool | None:
    """«дожимаю выстрел (0,5)» after «стреляю», of which half a point is left."""
    new, begun = pair.new, pair.begun
    if new.claimed not in (None, pair.left) or not completes(new.text):
        return None
    keeps_root = any(words(new.text)[0][2:5] == root[:3] for root in without_prefixes(words(begun.text)[0]))
    rest = " ".join(words(new.text)[1:])
    # «докидываю» after «швыряю».
    throws = words(new.text)[0][2:5] in _THROWS and "throw" in lexicon("deeds").kinds_in(words(begun.text)[:1])
    if new.claimed is None:
        return throws or None
    if keeps_root or throws or _families(new.text[len("до") :], begun.text):
        return True
    if not is_attack(begun.text):
        return bool(likeness(rest, begun.text)) or None
    # «дотыкиваю вилами» after «ткнуть вилами»
    has_its_weapon = (
        _WEAPON_ALONE.fullmatch(rest) and rest in words(begun.text) and not fold(new.text).startswith("доби")
    )
    return is_attack(rest) or bool(has_its_weapon) or None


def same_verb_alone(pair: Pair) -> bool | None:
    """«залезаю» after «лезу в вагон»."""
    new, begun = words(pair.new.text), words(pair.begun.text)[0]
    if len(new) > 1 or pair.new.claimed not in (None, pair.left) or not is_verb(new[0]) or is_attack(new[0]):
        return None
    return any(root[:3] == begun[:3] for root in without_prefixes(new[0]) if root != new[0]) or None


def _one_word_for_it(pair: Pair) -> bool | None:
    """«дотушиваю», at any price, after «тушу сено»; «обыск», for what is left, after «обыскиваю Бака»."""
    new, begun = pair.new, pair.begun
    if len(words(new.text)) > 1 or is_attack(begun.text):
        return None
    if completes(new.text):
        # «Долетаю» after «прыгаю в окно», «Дойти» after «доковылять до Мэгги».
        arrives = new.claimed == pair.left and _ARRIVES.match(fold(new.text)) and new.number == 1
        is_a_way = _ON_ITS_WAY.search(begun.text) or is_movement(begun.text)
        return _goes_on_with_the_verb(new.text, begun.text) or bool(arrives and is_a_way) or None
    return (new.claimed == pair.left and not is_verb(fold(new.text)) and is_noun_of(new.text, begun.text)) or None


def _same_action(pair: Pair) -> bool | None:
    return (pair.new.action is not None and pair.new.action is pair.begun.action) or None


def _goes_on(pair: Pair) -> bool | None:
    """«продолжаю», unless it names another deed, or something else that costs more than is left."""
    if "carry_on" not in pair.kinds:
        return None
    new, begun = words(pair.new.text), words(pair.begun.text)
    known = lexicon("deeds").kinds_in(begun[:1]) and not is_movement(pair.begun.text)
    another = lexicon("deeds").kinds_in(new) or (known and any(map(is_infinitive, new[1:2])))
    costs_more = len(content_words(pair.new.text)) > 1 and (pair.new.claimed or 0) > pair.left
    return bool(likeness(pair.new.text, pair.begun.text)) or not (another or costs_more)


def ends_something(pair: Pair) -> bool | None:
    """«докапываю (2)» after «рою яму», of which two points are left: no word is shared, so the GM is told."""
    new, begun = pair.new, pair.begun
    if new.number != 1 or new.claimed != pair.left or not completes(new.text) or new.action or ", " in new.text:
        return None
    own = lexicon("deeds").kinds_in(words(new.text)[:1]) | lexicon("deeds").kinds_in(words(new.text[len("до") :])[:1])
    is_apart = own or is_attack(begun.text) or is_waiting(begun.text) or is_movement(begun.text)
    is_apart = is_apart or fold(new.text).startswith(("доби", "добь")) or " и " in new.text or new.track != begun.track
    return None if is_apart or _alike(pair) else True


def _alike(pair: Pair) -> bool | None:
    new, begun = pair.new.text, pair.begun.text
    same_verb = words(new)[0][:4] == words(begun)[0][:4] or same_but_for_aspect(new, begun)
    return likeness(new, begun) + same_verb >= 2


# Is it the item under way? The first answer wins.
_RULES: tuple[_Rule, ...] = (
    _same_words,
    _given_up,
    _attack_beside_a_move,
    _own_verb,
    _only_passes,
    what_is_left,
    _another_one,
    _rest_of_the_way,
    _unpriced_ending,
    _exact_rest,
    same_verb_alone,
    _one_word_for_it,
    _same_action,
    _goes_on,
    ends_something,
    _alike,
)


def bare(step: Step) -> Step:
    """Without the character's own name, which any two of their items may share, and without a lead-in."""
    text = without_lead_in(step.text)
    if text.endswith("аю") and (inverted := _VERB_LAST.fullmatch(text)):
        text = f"{inverted[2]} {inverted[1].lower() if ' ' not in inverted[1] else inverted[1]}"
    first, _, rest = (_STILL.sub("", text) if "щ" in text[:7] else text).partition(" ")
    text = rest if first in step.character.split() and words(rest) else f"{first} {rest}".strip()
    return step if text == step.text else replace(step, text=text)


def restates(step: Step, begun: Step, left: Fraction) -> bool:
    if any(ruling.anew for ruling in step.rulings):
        return False
    return verdict(pair_of(step, begun, left))[0]


def pair_of(step: Step, begun: Step, left: Fraction) -> Pair:
    new = bare(step)
    return Pair(new, bare(begun), left, lexicon("plan").kinds_in(words(new.text)))


def verdict(pair: Pair) -> tuple[bool, _Rule | None]:
    return next(((answer, rule) for rule in _RULES if (answer := rule(pair)) is not None), (False, None))


def tells_of_finishing(passage: str, begun: Step) -> bool:
    """«Продолжаю ползти» or «Добегаю до стойки», said beside a plan, of an item that goes on anyway."""
    deed = _PRICE_AFTER.sub("", _ASIDE_AFTER.sub("", passage))
    opening, _, rest = deed.partition(", ")
    # «Доцеливаюсь, но стрелять не буду, там свои» adds no deed.
    deed = opening if is_refusal(rest.removeprefix("но ")) else deed
    goes_on = (
        completes(deed) or "carry_on" in lexicon("plan").kinds_in(words(deed)[:1]) or words(deed)[1:] == ["дальше"]
    )
    return goes_on and "," not in deed and " и " not in deed and bool(likeness(deed, begun.text))
