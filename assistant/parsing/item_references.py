"""Finds where a correction points to the items of a plan: «п. 2», «последнее», «перезарядку»."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.lexicon import ordinal
from assistant.parsing.deeds import is_attack
from assistant.parsing.matching import is_noun_of, likeness
from assistant.parsing.stems import content_words, same_root
from assistant.parsing.wordforms import NAME, is_first_person
from assistant.patterns import rare
from assistant.text import WORD, fold, words

_NTH = r"(?:перв|втор|трет|четв[её]рт|пят|шест)(?:ь?[аоыеи][а-я]{0,2})"
_NUMBERED = rare(
    rf"(?i)\b(?:(?:пп?\.|пункт\w*) ?(?P<digits>\d(?: и (?:п\. ?)?\d)?)(?![.,]\d)"
    r"|(?P<pair>(?<=между )\d и \d|\d и \d(?= (?:(?:по)?мен|мест)))|(?:первые два)(?: пункта| действия)?"
    rf"|(?P<nth>{_NTH}(?: и {_NTH})?(?= (?:пункт|действи))|{_NTH} с {_NTH})(?: (?:пункт|действи)\w*)?"
    rf"|(?:(?<=перед )|(?<=после ))(?P<bare>{_NTH})(?=[,.]|$)"
    r"|(?P<last>(?:пред)?последн(?:ее|ий|его|ем|ие два|их двух))\b(?: (?:пункт|действи)\w*|(?! (?:патрон|раз|шанс))))"
)
# «второй выстрел» counts the shots, and not the items.
_COUNTED = rare(rf"(?i)\b({_NTH}) $")
_SOMEONE = rare(rf" (?:(?P<link>[а-я]{{1,3}}) )?(?P<name>{NAME}(?: {NAME})?)")
_OF_THE_PLAN = ("пункт", "действи", "мастер", "цена", "цены", "стоит", "вместо", "место", "месте", "мест")


class Reference(NamedTuple):
    """`places` count the items from 0."""

    start: int
    end: int
    places: tuple[int, ...]


def references(text: str, items: Sequence[str]) -> list[Reference]:
    """In the order of the text. Neighbouring words about one item are one reference."""
    numbered = list(_by_number(text, len(items)))
    worded = (one for one in _by_word(text, items) if not any(it.start <= one.start < it.end for it in numbered))
    found: list[Reference] = []
    for bare in sorted([*numbered, *worded]):
        if found and bare.end <= found[-1].end:
            continue
        one = _with_its_object(bare, text, items[bare.places[0]])
        between = text[found[-1].end : one.start] if found else ","
        adjoins = len(between) < 5 and between.replace(" ", "а").isalpha()
        # In «вместо ножа оглушаю…» the verb is the new deed's.
        is_new = (
            found
            and fold(text[: found[-1].start]).endswith("вместо ")
            and is_first_person(fold(text[one.start : bare.end]))
        )
        if found and found[-1].places == one.places and adjoins and not is_new:
            found[-1] = found[-1]._replace(end=one.end)
        else:
            found.append(one)
    return found


def _with_its_object(reference: Reference, text: str, item: str) -> Reference:
    """«выстрела в Бака», «обыска Бака»: whom the item is done to is a part of its name."""
    found = _SOMEONE.match(text, reference.end)
    if not found or not _shares_a_name(item, found["name"]):
        return reference
    is_as_planned = f" {fold(found[0].strip())} " in f" {' '.join(words(item)[1:])} "
    # In «вместо выстрела Бака бью», the name belongs to the new deed.
    is_own = is_as_planned and (found["link"] or words(item)[1] == fold(found["name"].split()[0]))
    is_target = found["link"] in ("в", "во", "по") and is_attack(item)
    return reference._replace(end=found.end()) if is_own or is_target else reference


def _by_number(text: str, count: int) -> Iterator[Reference]:
    for found in _NUMBERED.finditer(text):
        if last := fold(found["last"] or ""):
            numbers = [count - 1, count] if " " in last else [count - last.startswith("пред")]
        else:
            said = words(found["digits"] or found["pair"] or found["nth"] or found["bare"] or "1 2")
            numbers = [number for word in said if (number := int(word) if word.isdecimal() else ordinal(word))]
        if numbers and all(0 < number <= count for number in numbers):
            yield Reference(*found.span(), tuple(number - 1 for number in numbers))


def _by_word(text: str, items: Sequence[str]) -> Iterator[Reference]:
    for found in WORD.finditer(text):
        word = fold(found[0])
        scores = [_score(word, item) for item in items] if content_words(word) and word not in _OF_THE_PLAN else [0]
        alike = [place for place, score in enumerate(scores) if score > 1]
        if len(alike) > 1 and (nth := _COUNTED.search(text, 0, found.start())):
            yield from (Reference(nth.start(), found.end(), (one,)) for one in alike[ordinal(fold(nth[1])) - 1 :][:1])
            continue
        best = [place for place, score in enumerate(scores) if score == max(scores) > 0]
        # Of two shots, «по Барту не стреляю» is the one at him.
        if len(best) > 1:
            beside = someone["name"] if (someone := _SOMEONE.match(text, found.end())) else ""
            at_him = [place for place in best if _shares_a_name(items[place], beside)]
            best = at_him or [place for place in best if _shares_a_name(items[place], text)]
        if len(best) == 1:
            yield Reference(*found.span(), (best[0],))


def _shares_a_name(item: str, text: str) -> bool:
    return any(likeness(word, text) for word in item.split()[1:] if word.istitle())


def _score(word: str, item: str) -> int:
    """Its deed names an item better than its object does, and a character's name doesn't name it at all."""
    deed, *rest = item.split()
    if same_root(word, fold(deed)):
        return 3
    if likeness(word, deed) or is_noun_of(word, item) or is_noun_of(deed, word):
        return 2
    return any(same_root(word, one) for one in content_words(" ".join(filter(str.islower, rest))))
