"""Tells whether two phrases name the same deed: an item and a label, a standard action or another item."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from assistant.lexicon import lexicon, without_prefixes
from assistant.parsing.deeds import (
    ATTACKS,
    GAITS,
    TARGET,
    deeds_done,
    is_attack,
    own_clause,
    strikes_a_thing,
    without_lead_in,
)
from assistant.parsing.stems import are_aspects, content_words, named, same_deed, same_root, same_word
from assistant.parsing.wordforms import HIM_OR_HER, TO_HIM_OR_HER, is_first_person, is_verb
from assistant.patterns import rare
from assistant.text import fold, words

_ROOT = 4
_ANY_WEAPON = ("курок", "оружие", "hammer", "weapon", "gun")
# «Как добегу — бью» plans no run.
_ON_ARRIVAL = rare(r"(?i)^(?:как(?: только)?|когда) \w+")
_PRONOUN = rare(rf"{HIM_OR_HER}(?: |$)")
# «перевожу ствол на Билла»
_TURNS_ON = rare(r"(?i)\b((?:пере|на)(?:во[жд]|вес|но[шс]|нес|цел|прав)\w+(?: \w+)?) на ")
# «выбиваю у Сэма револьвер»
_WRESTS = ("выби", "выбь", "выры", "вырв", "отбир", "отобр", "отним", "отня", "выхват")
# «держу Лу», but not at gunpoint or by the hand.
_HOLDS = rare(r"(?i)(?:держ(?:у|ит)|удержива(?:ю|ет)) (?!.*(?:мушк|прицел|под дулом|виду|за руку))(\w+)")
_BREAKS_FREE = rare(r"(?i)вырыва(?:юсь|ется)(?:$|,| из (?:\w+ )?(?:захват|рук|хват|петл)| у )")
_PLACE = rare(rf" (?:ко?|до|за|под|to) (?!{TO_HIM_OR_HER}|конца)([^,(]+)")
_DRAWN_OUT = rare(r"до(\w{3,})[ыи]ва")
_CHANGED_ROOT = rare(r"до(\w+)а([^аеиоуыэюя]+)[ыи]ва")


@lru_cache(maxsize=20_000)
def likeness(one: str, other: str) -> int:
    """How many words two phrases share; a shared deed counts three. 0 if they name different deeds."""
    first, second = content_words(one), content_words(other)
    deeds = deeds_done(one), deeds_done(other)
    if deeds[0] and deeds[1] and not deeds[0] & deeds[1]:
        return 0
    if deeds[0] & deeds[1]:
        # «выстрел» is no closer to «ещё выстрел» than to «стреляю».
        first = tuple(word for word in first if not lexicon("deeds").kinds(word) & deeds[1])
    shared = sum(any(same_root(word, twin) for twin in second) for word in first)
    return shared + 3 * bool(deeds[0] & deeds[1])


def is_noun_of(label: str, text: str) -> bool:
    """«уговоры» and «уговариваю», «захват» and «хватаю»: the root may have another prefix, or a changed letter."""
    halves = without_lead_in(text[:300]).split(" и ")
    return any(_is_noun_of_verb(label, _opening_verb(half)) for half in halves)


def _opening_verb(text: str) -> str:
    """«там хватает», «Мигель крепко хватает»"""
    return next((word for word in words(text)[:3] if is_verb(word) or word.endswith("лю")), "")


def _is_noun_of_verb(label: str, verb: str) -> bool:
    if not verb:
        return False
    roots = {_plain_root(root) for root in without_prefixes(verb) if len(root) > _ROOT}
    nouns = (root for word in content_words(label)[:2] for root in (word, *without_prefixes(word)))
    short = verb[:-1] if len(verb) == _ROOT else None  # «душу» and «удушение»
    return any(len(noun) >= _ROOT and (_plain_root(noun) in roots or noun[:3] == short) for noun in nouns)


def names_item(word: str, text: str) -> bool:
    return bool(likeness(word, text)) or is_noun_of(word, text)


def _plain_root(word: str) -> str:
    return word[:_ROOT].replace("а", "о").replace("ч", "к")


def finishes(text: str, begun: str) -> bool:
    """«доопрокинуть» finishes «опрокинуть», and «домаливаюсь» «молюсь» or «допиваю» «пью», whose roots change."""
    verb = "".join(words(text)[:1])
    if not verb.startswith("до"):
        return False
    changed, begun = _CHANGED_ROOT.match(verb), without_lead_in(begun)
    roots = [root[:4] for root in without_prefixes("".join(words(begun)[:1]))]
    return bool(
        likeness(verb[2:], begun)
        or (verb[2:6] in roots and _is_long_enough(verb, text, begun))
        or (
            verb[3:6] == "ива"
            and not is_attack(text)
            and any(root[:3] in (f"{verb[2]}ью", f"{verb[2]}ит") for root in roots)
        )
        or (is_verb(verb) and len(words(text)) == 1 and any(_but_for_consonant(verb[2:5], root) for root in roots))
        or bool((drawn_out := _DRAWN_OUT.match(verb)) and re.match(f"{drawn_out[1]}[аяеию]", fold(begun)))
        or (changed and fold(begun).startswith(f"{changed[1]}о{changed[2]}"))
    )


def _but_for_consonant(root: str, other: str) -> bool:
    """«довязываю» and «вяжу»."""
    return root[:2] == other[:2] and root[2:3] + other[2:3] in ("зж", "дж", "гж", "сш", "хш", "тч", "кч", "сщ", "гн")


def _is_long_enough(verb: str, text: str, begun: str) -> bool:
    """A short verb shares a root by chance, as in «добиваю Сэма» and «выбиваю дверь», so the rest must agree."""
    return len(verb) > 7 or (len(verb) == 7 and (len(words(text)) == 1 or bool(likeness(text, begun))))


def same_but_for_aspect(one: str, other: str) -> bool:
    """«вывести коня» and «вывожу коня»: the verbs are a pair, or begin alike and have the same words after them."""
    (verb, *rest), (twin, *more) = (words(phrase) or [""] for phrase in (one, other))
    same_rest = bool(rest) and len(rest) == len(more) and all(map(same_word, rest, more))
    return (verb[:3] == twin[:3] and same_rest) or are_aspects(verb, twin)


def is_another_deed(text: str, planned: Iterable[str]) -> bool:
    """«Бегу к двери» beside a plan to shoot, but not «Стреляю с левой» or «Жду ответа»."""
    verb = "".join(words(text[:40])[:1])
    kinds = lexicon("deeds").kinds(verb) - {"wait", "look", "aim"}
    if not kinds or not is_first_person(verb) or "?" in text or "next_turn" in lexicon("plan").kinds_in(words(text)):
        return False
    family = GAITS if kinds & GAITS else kinds
    return not any(lexicon("deeds").kinds_in(words(_ON_ARRIVAL.sub("", item))) & family for item in planned)


def leads_into_plan(text: str, planned: list[str]) -> bool:
    """«Целюсь» or «Открываю ворота» just before a plan that lacks it, but not «Усмехаюсь» or «Смотрю на него»."""
    folded = words(text[:80])
    if not folded or not is_first_person(folded[0]) or text.lstrip()[0] in '-–—«"':
        return False
    kinds = lexicon("deeds").kinds(folded[0])
    if "passive" in lexicon("plan").kinds(folded[0]) or "talk" in lexicon("aside").kinds(folded[0]):
        return False
    if kinds - {"aim"}:
        return is_another_deed(text, planned)
    return (bool(kinds) or len(folded) > 1) and not any(likeness(folded[0], item) for item in planned)


def is_beyond_skill(text: str, skill: str, before: str = "") -> bool:
    """«швырнуть лавку» for «Метание ножей»: both name a weapon, and not the same.

    The words `before` the item may name its weapon: «хватаю саквояж и швыряю его».
    """
    named, *weapons = content_words(skill) or ("",)
    if not weapons or not lexicon("deeds").kinds(named) & ATTACKS:
        return False
    folded = words(TARGET.split(f" {text}")[0])
    verb = next((place for place, word in enumerate(folded) if lexicon("deeds").kinds(word) & ATTACKS), len(folded))
    things = [word for word in content_words(" ".join(folded[verb + 1 :])) if not word.endswith(("о", "раз", "еще"))]
    if not things and ("takes" in lexicon("plan").kinds_in(words(before)) or {"его", "ее", "их"} & set(folded)):
        things, text = ["…"], f"{before} {text}"
    return bool(things) and not any(word[:3] == weapon[:3] for word in words(text) for weapon in weapons)


def aims_at(text: str, names: Collection[str]) -> bool:
    """«шарахнуть по Сэму», «обезоруживаю Сэма»: a deed that is no standard attack, done at one of `names`."""
    folded = words(text)
    held = _HOLDS.match(text)
    if _BREAKS_FREE.match(text) or (held and named(held[1], names)):
        return True
    for place, word in enumerate(own := folded[:4]):
        whom = " ".join(folded[place + 1 : place + 3])
        if word.startswith(_WRESTS) and whom.startswith("у ") and named(whom, names):
            return True
        if "assault" in lexicon("plan").kinds(word) and "не" not in own[:place] and _is_someone(whom, names):
            return True
    target = TARGET.search(text)
    return bool(target and named(target[1].partition(" ")[0], names) and not lexicon("deeds").kinds_in(words(text)))


def _is_someone(whom: str, names: Iterable[str]) -> bool:
    if whom.endswith((" пламя", " огонь")):
        return False  # «сбиваю ей пламя»
    thing = whom.partition(" ")[0]
    if "weapon" in lexicon("plan").kinds(thing) and not thing.endswith(("ом", "ем", "ой", "ми")):
        return False  # «хватаю дробовик Клайда»
    return bool(named(whom, names)) or bool(_PRONOUN.match(whom))


def at_different_targets(one: str, other: str) -> bool:
    """«выстрел в Билла» and «выстрел в Салли». A phrase that names no target may mean either."""
    return _differ(TARGET, *(_TURNS_ON.sub(r"\1 в ", text) if " на " in text else text for text in (one, other)))


def to_different_places(one: str, other: str) -> bool:
    """«бег к двери» and «бег к окну»."""
    return _differ(_PLACE, one, other)


def handles_destination(deed: str, movement: str) -> bool:
    """«открываю люк» and «ползу к люку», but not «держу люк под прицелом» or «кричу Марте»."""
    place, folded = _PLACE.search(f" {movement}"), words(deed)
    if not place or len(folded) != 2 or lexicon("deeds").kinds_in(folded) or lexicon("speech").kinds(folded[0]):
        return False
    if {"signals", "no_deed"} & lexicon("aside").kinds(folded[0]):
        return False
    return any(same_word(folded[1], word) for word in content_words(place[1]))


def _differ(aim: re.Pattern[str], one: str, other: str) -> bool:
    first, second = (content_words(found[1]) if (found := aim.search(text)) else () for text in (one, other))
    return bool(first and second) and not any(same_word(word, twin) for word in first for twin in second)


def fitting(text: str, names: Mapping[str, Iterable[str]]) -> list[str]:
    """The keys whose names are all found in `text`, the fullest fit only. More than one means a doubt."""
    scores = {key: max((_fit(text, name) for name in (key, *aliases)), default=0) for key, aliases in names.items()}
    best = max(scores.values(), default=0)
    return [key for key, score in scores.items() if score == best > 0]


@lru_cache(maxsize=20_000)
def _fit(text: str, name: str) -> int:
    wanted, present, own = content_words(name), content_words(text), own_clause(text)
    if words(name) == words(text):
        return 1000
    if not wanted or not any(same_deed(word, twin) for word in wanted for twin in own):
        return 0
    if len(wanted) == 1 and (_takes_out_a_thing(present, wanted[0]) or _kicks_a_thing(text, wanted[0])):
        return 0
    if "weapon" in lexicon("plan").kinds_in(present):
        present = (*present, "оружие", "weapon")
    if all(any(same_deed(word, twin) for twin in (*present, *own)) for word in wanted):
        return 2 + len(wanted)
    # A bare «взвести» is «Взвести курок», though a bare «выстрел» is no «Выстрел от бедра».
    if len(content_words(text)) != 1 or len(words(name)) != 2 or not same_deed(wanted[0], present[0]):
        return 0
    if wanted[0][:3] == present[0][:3]:
        return 2
    # «взвожу» is no «Передёрнуть скобу», which is one gun's way to do it.
    return int(same_root(wanted[0], present[0]) or wanted[-1] in _ANY_WEAPON)


def _takes_out_a_thing(present: tuple[str, ...], name: str) -> bool:
    """«достаю склянку» is no «Выхватить», though «достаю кольт» is."""
    draws = "draw" in lexicon("deeds").kinds(name) and not any(same_root(name, word) for word in present)
    return draws and len(present) > 1 and "weapon" not in lexicon("plan").kinds_in(present)


def _kicks_a_thing(text: str, name: str) -> bool:
    """«пинаю стол» is no «Удар», though it is «Пнуть»."""
    is_blow = "strike" in lexicon("deeds").kinds(name) and strikes_a_thing(text)
    return is_blow and not any(same_root(name, word) for word in words(text))
