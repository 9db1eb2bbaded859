"""Puts a name or a noun in place of a pronoun: in the post, other characters' lines stand between the two."""

from collections.abc import Collection, Sequence
from re import Match
from typing import Any

from assistant.lexicon import lexicon
from assistant.parsing.declension import forms
from assistant.parsing.deeds import is_aiming, is_assault, is_attack, is_waiting, leaves_the_spot
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.item_text import only_readies
from assistant.parsing.stems import named
from assistant.parsing.wordforms import HIM_OR_HER, NAME, TO_HIM_OR_HER
from assistant.patterns import rare
from assistant.systems.ellinwood.steps import Step
from assistant.text import WORD, fold, words

_HANDLES_ONE = rare(
    r"(?P<verb>\w+) (?P<link>ко? |до |за )?(?:\w+(?:ую|юю|[ыио]й|[ыио]е|го|му) )?"
    r"(?P<thing>\w+)(?: обратно| дальше| у \w+)?"
)
_USES_IT = rare(r"(?P<verb>\w+) (?P<pronoun>ими?|ею|его|е[её]|их|(?:за|под) н(?:ими?|е[йёе]|его))\b(?P<rest>.*)")
_AT_SOMEONE = rare(rf"(?<= )(?P<link>в|на|по|к) (?P<pronoun>{TO_HIM_OR_HER})\b(?: же\b)?")
_DONE_TO_SOMEONE = rare(rf"(?P<verb>\w+) (?P<pronoun>{HIM_OR_HER})\b(?P<rest>.*)")
_THROWS_AWAY = rare("(?i)(?:вы|за|от|пере)(?:кид|кин|бр[ао]с|швыр)")
_BARE_SHOTS = ("стреляю", "стрелять", "стреляет", "выстрелить", "выстрел", "палю")
_HE, _SHE, _THEY = ("masc", "neut"), ("femn",), (None,)
# The case of each pronoun, and the genders that it may stand for.
_PRONOUNS = {
    "им": ("ablt", _HE), "ею": ("ablt", _SHE), "ими": ("ablt", _THEY),
    "ним": ("ablt", _HE), "ней": ("ablt", _SHE), "ними": ("ablt", _THEY),
    "его": ("accs", _HE), "ее": ("accs", _SHE), "их": ("accs", _THEY),
    "него": ("accs", _HE), "нее": ("accs", _SHE),
}  # fmt: skip
_OF_A_POSTURE = ("ногах", "ноги", "руки", "рук", "оружие", "оружию", "оружием", "седле", "того", "после", "то")
# These are done to a person, whatever thing the item before names beside them.
_FOR_A_PERSON = rare(r"(?:обыск|связыв|вяж|перевяз|бинту|обезоруж|разоруж|допраш|буж|оглуш|душ|успокаив|добив|тормош)")
_ENDS_AT_SOMEONE = rare(rf"(?:^\w+| у| над| возле| рядом с| ко?) {NAME}$")
_AT_GUNPOINT = rare(r" (?:на мушке|на прицеле|под прицелом)")
_TAKES_COVER = {"hide", "drop", "crouch", "jump", "crawl"}
# By a name's last letter: what stands in its place in the accusative and in the dative.
_ENDINGS = {"а": ("у", "е"), "я": ("ю", "е"), "й": ("я", "ю"), "ь": ("я", "ю")}


def with_antecedent(text: str, before: Sequence[Step], others: Collection[str]) -> str:
    """`before` are the items above it in its list, the nearest first. In any doubt the pronoun stays."""
    if not before:
        return text
    # «целюсь в него, стреляю»: the shot has the aim's target.
    aimed = _AT_SOMEONE.search(before[0].text) if text in _BARE_SHOTS and only_readies(before[0].text) else None
    whole = f"{text} {aimed[0]}" if aimed and aimed["link"] in ("в", "по") else text
    told = _with_thing(text, before[0]) or _with_name(whole, before, others)
    # «хватаю Тоби, тащу его, выкидываю его»: the pronoun reaches past the items that have it too.
    same = _DONE_TO_SOMEONE.fullmatch(text)
    naming = (one for one in before if not same or one.secret or words(one.text)[1:2] != [fold(same["pronoun"])])
    if is_attack(text) or _AT_GUNPOINT.search(text):
        # «стреляю в Сэма, взвожу курок, держу его на мушке»
        naming = (one for one in naming if one.secret or named(one.text, others) or not only_readies(one.text))
    return told or _with_the_one_reached(text, next(naming, before[0]), others) or text


def with_the_one_awaited(deed: str, condition: str, others: Collection[str]) -> str | None:
    """«если Лис ещё на ногах — стреляю в него»: the condition is left out of the post, and the name with it."""
    found, whom = _AT_SOMEONE.search(deed), named(condition, others)
    if not found or len(whom) != 1 or not is_attack(deed) or named(deed, others) or "если" in deed:
        return None
    # In «если Лис потянется к фонарю» the pronoun may be the lamp's.
    rest = [word for word in words(condition) if not named(word, whom) and word not in _OF_A_POSTURE]
    return _named_at(deed, found, condition, whom[0]) if all(map(_is_no_noun, rest)) else None


def _named_at(text: str, pronoun: Match[str], source: str, character: str) -> str | None:
    """`text`, with the name that `source` has for the character in place of the pronoun."""
    is_dative, is_woman = pronoun["link"] in ("по", "к"), fold(pronoun["pronoun"]) in ("нее", "ней")
    if is_dative != (pronoun["pronoun"] in ("нему", "ней")):
        return None
    name = _name_in(source, character, is_woman)
    told = name and _declined(name, is_dative, is_woman)
    return told and f"{text[: pronoun.start()]}{pronoun['link']} {told}{text[pronoun.end() :]}"


def _with_thing(text: str, before: Step) -> str | None:
    """«хватаю вилы, тычу ими», «бегу к телеге, прячусь за ней»."""
    use = _USES_IT.fullmatch(text)
    handled = _HANDLES_ONE.fullmatch(before.text) if use and not before.secret else None
    if not use or not handled or not parts_of_speech(handled["verb"]) & {"VERB", "INFN"}:
        return None
    *link, pronoun = use["pronoun"].split()
    case, genders = _PRONOUNS[fold(pronoun)]
    nouns = [one for one in readings(handled["thing"])[:3] if "NOUN" in one.tag and _gender(one) in genders]
    nouns = nouns if handled["link"] else [one for one in nouns if "accs" in one.tag]
    if not nouns or (handled["link"] and not link):
        return None
    deeds = lexicon("deeds").kinds(fold(use["verb"]))
    if link or case == "ablt":
        fits = "inan" in nouns[0].tag and bool(deeds & _TAKES_COVER if link else is_attack(text))
        form = nouns[0].inflect({case}) if fits else None
        noun = form and form.word
    else:
        # After «поднимаю кольт», «держу его на мушке» is about a man.
        is_object = "throw" in deeds or _THROWS_AWAY.match(text) or "anim" in nouns[0].tag
        noun = handled["thing"] if is_object and not _is_possessive(use["rest"]) else None
    return " ".join([use["verb"], *link, noun]) + use["rest"] if noun else None


def _gender(noun: Any) -> str | None:
    return None if "plur" in noun.tag else str(noun.tag.gender)


def _with_name(text: str, before: Sequence[Step], others: Collection[str]) -> str | None:
    """«разворачиваюсь к Хэнку, палю в него»."""
    found = _AT_SOMEONE.search(text)
    if not found or named(text, others) or not all(map(_is_no_noun, words(text[: found.start()])[1:])):
        return None
    for earlier in before:
        if earlier.secret:
            return None
        if whom := named(earlier.text, others):
            return _named_at(text, found, earlier.text, whom[0]) if len(whom) == 1 else None
        if not _names_nothing(earlier.text):
            return None
    return None


def _with_the_one_reached(text: str, before: Step, others: Collection[str]) -> str | None:
    """«бегу к Дьюи, бью его ножом», but not «обшариваю его карманы»."""
    found, whom = _DONE_TO_SOMEONE.fullmatch(text), named(before.text, others)
    reaches = leaves_the_spot(before.text) or is_attack(before.text) or is_assault(before.text)
    faces = is_aiming(before.text) or is_waiting(before.text)
    reaches = reaches or (faces and bool(is_attack(text) or _AT_GUNPOINT.search(text)))
    if not found or len(whom) != 1 or before.secret or named(text, others):
        return None
    # «щупаю пульс у Сэма, обыскиваю его»
    beside = f"… {words(before.text)[-1]}" if _FOR_A_PERSON.match(text) and _ENDS_AT_SOMEONE.search(before.text) else ""
    if not (reaches or beside):
        return None
    is_dative, is_woman = found["pronoun"] in ("ему", "ей"), found["pronoun"] in ("её", "ее", "ей")
    if not is_dative and _is_possessive(found["rest"]):
        return None
    name = _name_in(beside or before.text, whom[0], is_woman)
    told = name and _declined(name, is_dative, is_woman)
    return told and f"{found['verb']} {told}{found['rest']}"


def _is_possessive(rest: str) -> bool:
    """Of the words after «его»: «нож», but not «ножом» or, after a throw, «Сэму»."""
    following = "".join(words(rest)[:1])
    is_thing = len(following) > 2 and parts_of_speech(following) & {"NOUN", "ADJF"} and not rest.strip()[0].isupper()
    return bool(is_thing) and not any("ablt" in one.tag for one in readings(following))


def _is_no_noun(word: str) -> bool:
    return word in ("раз", "и") or "NOUN" not in parts_of_speech(word)


def _names_nothing(text: str) -> bool:
    """«взвожу курок», «встаю», «целюсь в него»: the pronoun reaches past it."""
    return only_readies(text) or bool(_AT_SOMEONE.search(text)) or len(words(text)) == 1


def _name_in(text: str, character: str, is_woman: bool) -> str | None:
    """The word of the name that the player used, if it is the deed's own object: not so in «целюсь в коня Хэнка»."""
    written = words(text)
    parts = {form: part for part in WORD.findall(character) for form in forms(fold(part))}
    places = [place for place, word in enumerate(written) if word in parts]
    if not places or not all(len(word) < 3 or _is_no_noun(word) for word in written[1 : places[0]]):
        return None
    name = parts[written[places[-1]]]
    # Only a man's name changes after a consonant.
    return None if is_woman and name[-1] not in "ая" and written[places[-1]] != fold(name) else name


def _declined(name: str, is_dative: bool, is_woman: bool) -> str | None:
    if name.isascii() or name[-1] in "еиоуыэю" or (is_woman and name[-1] not in "ая"):
        return name
    known = (one for one in readings(name) if {"nomn", "sing", "femn" if is_woman else "masc"} in one.tag)
    if name.endswith("ия") and not is_woman:
        return None  # «Гарсия» changes in some hands and not in others.
    if word := next((one for one in known if "anim" in one.tag or "ADJF" in one.tag), None):
        # An adjective takes the genitive's ending for a man: «в Косого».
        form = word.inflect({"datv" if is_dative else "gent" if "ADJF" in word.tag and not is_woman else "accs"})
        return form and str(form.word).title()
    if name.endswith(("ец", "ок", "ек", "ёк", "ый", "ий", "ой", "ая", "ия")):
        return None
    if name[-1] in _ENDINGS:
        return name[:-1] + _ENDINGS[name[-1]][is_dative]
    return name + "ау"[is_dative]


def with_capitals(text: str, others: Collection[str]) -> str:
    """«в барта», but not «в лису», which may as well be a fox."""
    declined = {form for name in others for part in words(name) for form in forms(part) if not form.isascii()}

    def is_name(word: str) -> bool:
        return fold(word) in declined and all({"Name", "Surn"} & one.tag.grammemes for one in readings(word))

    return WORD.sub(lambda found: found[0].title() if found[0].islower() and is_name(found[0]) else found[0], text)
