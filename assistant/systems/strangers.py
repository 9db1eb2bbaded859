"""Finds a target whom the GM's story has and the campaign lacks."""

from collections.abc import Iterable, Iterator

from assistant.parsing.declension import forms
from assistant.parsing.stems import named
from assistant.parsing.wordforms import NAME
from assistant.patterns import rare
from assistant.systems.gm_words import gm_words
from assistant.systems.seats import Seat
from assistant.text import fold, words

_TARGET = rare(rf"(?P<colon>:)? (?:(?:во?|по) )?(?P<name>(?:{NAME} ?){{1,2}}|(?<= в )[а-яё]+а\b)")
# An adjective that opens a sentence may be any: «Раненый Пит уползает».
_NICKNAMED = rare(
    r"(?:(?<=[а-яё,:—] )[А-ЯЁ][а-яё]+(?:[оыи]й|[ая]я)|\b(?:Кривой|Косой|Рыжий|Хромой|Одноглазый|Малыш|Старина))"
    rf" (?P<name>{NAME})\b"
)
# A sentence's first word has a capital anyway, so it must end as no verb, adverb or adjective does.
_OPENS_AS_A_NAME = (
    r"\b(?!(?:Тут|Вот|Там|Так|Как|Вдруг|Наконец|Потом|Затем|Следом|Сейчас|Значит|Итак|Пусть|Раз|Над|Под|Без)\b)"
    r"[А-ЯЁ][а-яё]+[бгджзкмнпрсфхцчш](?<![аеиоы]м)"
)
# «Шериф Додд», «Сэм Гвоздь»; not with an ending of another case: «даёт Сэму Библию».
_TWO_NAMES = rare(rf"(?:(?<=[а-яё,:—] ){NAME}(?<![уюаяе])|{_OPENS_AS_A_NAME}) {NAME}(?<![уюаяе])(?<!ом)\b")
# «шериф Бак», for a shot «в шерифа».
_TITLED = rare(
    r"\b(?P<title>(?i:мамаша|папаша|дядюшка|тётушка|старик|шериф"
    rf"|маршал|рейнджер|сержант|капитан|лейтенант|судья|доктор|бармен)) {NAME}\b"
)
_NAME = rare(rf"\b{NAME}\b")


def strangers(attacks: Iterable[str], known: Iterable[str], seats: Iterable[Seat]) -> Iterator[str]:
    """Each name as the GM's posts among `seats` spell it: a plan seldom has the nominative."""
    known = list(known)
    targets = [found for text in attacks if (found := _TARGET.search(text)) and not named(found["name"], known)]
    story = gm_words(seats) if targets else ""
    told = sorted(set(_NAME.findall(story)), key=lambda name: (len(name), name))
    for found in targets:
        written = found["name"].split()[-1]
        # «скачет шериф с людьми»: the story may have him in lower case too.
        told += [written[:-1].title()] if written.islower() and written[:-1] in words(story) else []
        fits = (name for name in told if (found["colon"] and name == written) or _is_nominative(name, written))
        yield from (_in_full(name, story) for name in list(fits)[:1])


def _in_full(name: str, story: str) -> str:
    """«Кривой Пит», so that a shot «в Кривого» finds him too."""
    nicknames = (found[0] for found in _NICKNAMED.finditer(story) if name in found[0].split())
    doubled = (found[0] for found in _TWO_NAMES.finditer(story) if name in found[0].split())
    titled = (found[0][0].upper() + found[0][1:] for found in _TITLED.finditer(story) if name == found["title"].title())
    return next(nicknames, None) or next(doubled, None) or next(titled, name)


def _is_nominative(name: str, written: str) -> bool:
    """A name that stands as it does in the plan is one only if it never changes: «Тоби», but not «Барта»."""
    if written.islower():
        return written == f"{name.lower()}а"  # «в шерифа»: only someone living ends so.
    return fold(written) in forms(fold(name)) if name != written else name.endswith(("и", "о", "е"))
