"""Guesses from an ending what kind of Russian word this is. Cheap and fallible, so only ever one sign of several."""

import re

from assistant.lexicon import lexicon
from assistant.patterns import rare

_PAST = re.compile(r"..[аеиоуыя]л(?:[аои]|ся|[аои]сь)?$|шл[аои]$|[сзкгрб]л[аои]сь$|[нв]есла$")
_PRESENT = rare(
    r"..(?:[аяеу]ет|[аяеу]ют|[еи]тся|[аяую]тся|[^аяеуио]ит|[нвджчш]ет)$|(?:ле|пол|гры|ве|не|тря)[зс]ет$|^(?:бьет|льет|рвет|жмет|берет|орет|гребет|прет)$"
)
_FIRST_PERSON = re.compile(
    r".(?:[аяеу]ю|[ую]сь|[жчш]у|[бвмпф]лю)$|^(?:иду|бегу|беру|жду|бью|жму|кладу|веду|ору|лезу|ползу|тяну|тащу|ищу"
    r"|смотрю|говорю|свищу|плыву|зову|несу|везу|трясу|гребу|бреду|грызу|гоню|палю|хлещу|шарю|звоню|курю|валю|колю|рву|лью|пью|жгу|сую"
    r"|чиню|пилю|маню|тру|краду|мну|храню|молю|клоню|стригу|сверлю|скребу|стелю|волоку|гну|деру|жарю|караулю|стерегу"
    r"|дразню|плюю|горланю|семеню|тараню|тесню|тырю|шевелю|шпорю|шлю|шью|щурю|сигналю|стопорю|секу|пру|плету|полощу)$"
)
_INFINITIVE = re.compile(r"(?:[аеиоуыя]ть|[зс]т[иь]|[йд]ти|ечь)(?:ся|сь)?$")
_NOUN_LIKE_INFINITIVE = re.compile(r"(?:ость|^пять|^опять|^мать|^часть|^путь|^кровать|^рукоять|^память|^шесть|^чуть)$")
# One capitalised word, «Мак-Грегор», «МакКой» and «О'Брайен» too, but not «НПЦ».
NAME = r"(?!(?:НП[ЦС]|[ГД]М)\b)[А-ЯЁ](?:[А-ЯЁа-яё]+|(?=['’ʼ]))(?:[-'’ʼ][А-ЯЁа-яё][а-яё]*)*"
# The ending of a thing that a deed is done with: «стулом», «вилами».
INSTRUMENTAL = "(?:о[мй]|е[мй]|ью|[ая]ми)"
# One person as the object of a verb, and the same after a preposition.
HIM_OR_HER = "(?:его|е[её]|ему|ей)"
TO_HIM_OR_HER = f"н{HIM_OR_HER}"
_SECOND_PERSON = re.compile(r"..(?:[еи]шь(?:ся)?|[еиьй]те(?:сь)?|[ая]й(?:ся)?|-ка)$")


def is_past(word: str) -> bool:
    kinds = lexicon("speech").kinds(word)
    return "past" in kinds or (bool(_PAST.search(word)) and "not_past" not in kinds)


def is_present(word: str) -> bool:
    return bool(_PRESENT.search(word))


def is_first_person(word: str) -> bool:
    return bool(_FIRST_PERSON.search(word))


def is_second_person(word: str) -> bool:
    return bool(_SECOND_PERSON.search(word))


def may_be_order(word: str) -> bool:
    """«уводи», «брось»; many a noun ends so too."""
    return len(word) > 3 and word.endswith(("и", "ь")) and not word.endswith(("ли", "ть", "ти", "юсь", "усь"))


def is_infinitive(word: str) -> bool:
    return bool(_INFINITIVE.search(word)) and not _NOUN_LIKE_INFINITIVE.search(word)


def is_verb(word: str) -> bool:
    return is_first_person(word) or is_infinitive(word) or is_present(word) or is_past(word)


def names_deed(folded: list[str]) -> bool:
    """Whether these words begin as an item of a plan does: «выхватить», «тихо встаю», «выстрел», "take"."""
    return any(
        is_infinitive(word)
        or is_first_person(word)
        or (bool(lexicon("deeds").kinds(word)) and not is_past(word) and not is_second_person(word))
        or "verb" in lexicon("plan").kinds(word)
        for word in folded[:2]
    )


def is_told(word: str) -> bool:
    """A verb as a story has it: in the past, or in the third person."""
    return is_past(word) or is_present(word)
