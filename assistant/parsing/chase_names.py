"""Finds runners by their names in any case: «во Флинта», «по Агате», «Цезарю», "Ben's"."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from assistant.parsing.declension import forms
from assistant.patterns import rare
from assistant.text import words

# Each character's name, and all its spellings.
Names = Mapping[str, Sequence[str]]

_SINGULAR = {
    "цы": "ец",
    "ские": "ский",
    "ные": "ный",
    "ники": "ник",
    "щики": "щик",
    "тели": "тель",
    "ои": "ой",
    "ы": "",
}
_PLURAL = rare(f"(?<=...)(?:{'|'.join(_SINGULAR)})$")
_MEMBERS = rare(r"(\w{4,}?)(?:ь?н(?:ых|ым|ого|ому)|(?:н?ик|ит|ц|овц)(?:ов|ев|ам))")
_SHORTEST_NICKNAME = 4
_PARTICLES = frozenset(["де", "ван", "фон", "из", "на", "по", "и", "в", "с", "the", "of", "de", "van", "a"])


@lru_cache(maxsize=1024)
def _parts(spelling: str) -> tuple[frozenset[str], ...]:
    whole = [word for word in words(spelling) if word not in _PARTICLES]
    return tuple(forms(word).union(*(forms(half) for half in word.split("-") if half.isalpha())) for word in whole)


def with_singulars(names: Names) -> Names:
    """«Бью рейнджера» is at «Рейнджеры», unless that word is in someone's own name."""
    return {
        name: (
            *spellings,
            *(one for one in _singulars(name) if not any(owners(case, names) for case in (one, f"{one}а"))),
        )
        for name, spellings in names.items()
    }


def _singulars(name: str) -> list[str]:
    return [_PLURAL.sub(lambda end: _SINGULAR[end[0]], word) for word in words(name) if _PLURAL.search(word)]


def owners(word: str, names: Names) -> set[str]:
    """Those who have this folded word in a name of theirs."""
    return {name for name, spellings in names.items() if any(word in part for one in spellings for part in _parts(one))}


def nicknamed(word: str, names: Names) -> tuple[str, ...]:
    """«в мекса» is at «Мексиканец», a long name cut short; «в патрульных» is at «Патруль», those who make it up."""
    if members := _MEMBERS.fullmatch(word):
        return tuple(name for name in names if any(one.rstrip("аяьйыи") == members[1] for one in words(name)))
    return clipped(word[:-1], names) if word[-1] in "ау" else ()


def clipped(root: str, names: Names) -> tuple[str, ...]:
    """«мекс» is «Мексиканец»."""
    longer = (name for name in names if any(one.startswith(root) and len(one) > len(root) + 3 for one in words(name)))
    return tuple(longer) if len(root) >= _SHORTEST_NICKNAME else ()


def meant(said: Sequence[str], names: Names) -> tuple[str, ...]:
    """The characters whose names these words give most fully. More than one is a doubt."""
    present = {word for text in said for word in words(text)}
    scores: dict[str, tuple[int, bool]] = {}
    for name, spellings in names.items():
        for parts in map(_parts, spellings):
            found = [part & present for part in parts]
            # The «2» of «Бандит 2» names nobody by itself.
            if any(not word.isdigit() for hit in found for word in hit):
                scores[name] = max(scores.get(name, (0, False)), (sum(map(bool, found)), all(found)))
    best = max(scores.values(), default=None)
    return tuple(name for name, score in scores.items() if score == best)
