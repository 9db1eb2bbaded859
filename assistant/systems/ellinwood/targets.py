"""Finds whom a plan item is aimed at."""

from collections.abc import Sequence

from assistant.parsing.deeds import TARGET, is_aiming, is_attack, without_instead
from assistant.parsing.item_text import only_readies
from assistant.parsing.stems import content_words, named
from assistant.parsing.wordforms import HIM_OR_HER, NAME
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.text import words

_PRONOUN = rare(rf"н?{HIM_OR_HER}|him|her")
_BARE_SHOT = rare(
    r"(?i)(?P<shot>(?:(?:снова|опять|ещ[её](?: раз)?|второй) )?"
    r"(?:стреля(?:ю|ть|ет)|выстрел(?:ить)?|пал(?:ю|ит)|шмаля(?:ю|ет)|огонь"
    r"|(?P<trigger>(?:на)?ж\w+ на (?:спуск|курок)|спуска\w+ курок))(?: ещ[её](?: раз)?)?)"
    r"(?: (?:в (?:него|не[её])|по (?:нему|ней))(?: же)?| туда же|!)?"
)
_ABOUT_BYSTANDERS = rare(
    r"(?i)\b(?:если|пока|когда|как только|чтобы?|прикрывая|стараясь) [^,()–—]+?(?=[,(–—]| - |$| (?:стреля|палю|бью))"
    r"|\b(?:мимо|поверх|из-за|через|над|рядом со?|вместе со?) (?:(?:спин|голов|плеч)\w+ )?\w+"
)
_AT_A_NAME = rare(r" (?:во?|по) (?:[А-ЯЁ]|(?!него|его)[а-яё]{3,}(?:[ая]|[ое]го)\b)|^\w+ [А-ЯЁ]")
# These end as a dative does, and name nobody.
_FROM_WHERE = ("сверху", "снизу", "сбоку", "сзади", "спереди", "изнутри", "снаружи", "навскидку", "получше")
_GUNPOINT = "(?:на мушк[еу]|на прицеле?|под прицелом)"
_SOMEONE = rf"((?:[а-яё]+(?:[ое]го|ую) )?{NAME}(?: {NAME})?|(?!него|его|себя)[а-яё]{{3,}}(?:[ая]|[ое]го))"
_HELD_AT_GUNPOINT = rare(
    rf"^\w+ (?:{_SOMEONE} {_GUNPOINT}|{_GUNPOINT} {_SOMEONE}|(?:\w+ ){{0,2}}?на {_SOMEONE})"
    r"(?: весь ход| до конца хода)?$"
)
_POINTS_GUN = rare(
    r"(?i)(?:направ|перев[ое]|настав|держ)\w+ (?:ствол|кольт|револьвер|ружь[её]|обрез|дробовик|винтовку|пистолет) на "
)
# «в Сэма», but not «в Сэма и жду» or «в него через окно».
_PLAIN_TARGET = rare(
    rf" \w+ (?:\w+(?:ую|юю|[ыи]й|[ое]го) )?(?:{NAME}|[^\W\d]+)(?: №?\d)?"
    rf"(?: {NAME}| (?:у|над|под|за|на|возле) (?!н[еи]|мушк|прицел)[^\W\d]+)?"
)
_WITH_A_GUN = rare(r" из (?:[а-яё]+(?:ой|го) )?[а-яё]+$")


def _aims(text: str) -> bool:
    return is_aiming(text) or bool(_POINTS_GUN.match(text))


def opponent_of(step: Step, characters: Sequence[str]) -> str | None:
    """Whom an opposed action is aimed at: the GM's word, else the one character that its text names."""
    if ruled := [ruling.against for ruling in step.rulings if ruling.against]:
        return ruled[-1]
    text = without_instead(step.text)
    deed = _ABOUT_BYSTANDERS.sub("", text)
    others = [name for name in characters if name != step.character]
    # «если Пит дёрнется — стреляю» has no target but the one in its condition.
    mentioned = named(deed, others) or ([] if _AT_A_NAME.search(deed) else named(text, others))
    return mentioned[0] if len(mentioned) == 1 else None


def target_of_attack(step: Step, move: Move, characters: Sequence[str]) -> str | None:
    """A bare «стреляю», or one «в него», is at whomever the list last named."""
    if target := opponent_of(step, characters):
        return target
    by_pronoun = any(map(_PRONOUN.fullmatch, words(step.text)))
    if not by_pronoun and len(content_words(step.text)) != 1 and not _BARE_SHOT.fullmatch(step.text):
        return None
    for earlier in items_before(step, move):
        leads_on = by_pronoun or earlier.number + 1 == step.number or is_attack(earlier.text) or _aims(earlier.text)
        if leads_on and (target := opponent_of(earlier, characters)):
            return target
    return None


def items_before(step: Step, move: Move) -> list[Step]:
    """The items above it in its list, the nearest first, and then an open aim that was begun in the turn before."""
    steps = next((plan for plan in (move.steps, *move.replans) if step in plan), [])
    above = [one for one in reversed(steps) if one.track == step.track and one.number < step.number]
    earlier = [*move.carried, *filter(None, [move.last_done])]
    return above + [one for one in earlier if steps is move.steps and _aims(one.text) and not one.secret]


def with_its_target(text: str, step: Step, move: Move, reworded: Step | None) -> str:
    """«стреляю» and «стреляю в него» say nothing alone. Only open words of the player's may name the target."""
    bare = _BARE_SHOT.fullmatch(text)
    if not bare or step.is_ruled_on("against"):
        return text
    named = _target_in(reworded) if reworded else None
    for earlier in items_before(step, move) if named is None else ():
        if not (_aims(earlier.text) or earlier.restates or is_attack(earlier.text) or only_readies(earlier.text)):
            if text.endswith(" же") and not TARGET.search(earlier.text):
                continue  # «в него же» reaches back to the last one who was shot at.
            break
        if (named := _target_in(earlier)) is not None:
            # A bare shot after another one may be at anyone.
            named = named if _aims(earlier.text) or bare["shot"] != text.rstrip("!") else ""
            break
    shot = bare["shot"].replace(bare["trigger"], "стреляю") if bare["trigger"] else bare["shot"]
    return shot + named if named else text


def _target_in(step: Step) -> str | None:
    """None if it names no target, and "" if its words for one can't be told in another item."""
    if step.secret:
        return ""
    text = _WITH_A_GUN.sub("", without_instead(step.text))
    text = _HELD_AT_GUNPOINT.sub(r"целюсь в \1\2\3", text) if _aims(text) else text
    if not (named := TARGET.search(text)):
        return None
    # «целюсь Дэну в ногу»: whose leg it is belongs to the target, and «ему» would name nobody.
    between = [word for word in text[: named.start()].split()[1:] if word not in _FROM_WHERE]
    whose = between if between and "из" not in between and between[-1].endswith(("у", "ю", "е", "и", "ей")) else []
    is_plain = _PLAIN_TARGET.fullmatch(named[0].rstrip()) and all(word.istitle() for word in whose)
    return "".join(f" {word}" for word in whose) + named[0].rstrip() if is_plain else ""
