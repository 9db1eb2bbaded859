"""Declines a name."""

from functools import lru_cache

# By the last letters of a name: how many to cut, and what may stand in their place.
_DECLENSIONS = (
    (("ый", "ой", "ий"), 2, "ого ому ым ом им его ему ем ия ию ием ии оя ою оем ое"),
    (("ая", "яя"), 2, "ой ую ей юю аи ае аю аей"),
    (("ые", "ие"), 2, "ых ым ыми их им ими"),
    (("ья",), 1, "и е ю ей ев ям ями ях"),
    (("а", "я"), 1, "ы и е у ю ой ей ою"),
    (("ь", "й"), 1, "я ю е ем и ью"),
    (("ы", "и"), 1, "ов ев ей ам ям ами ями ах ях"),
    (("ец", "ок", "ек", "ел", "ер", "ес", "ев"), 0, ""),
)
_AFTER_CONSONANT = ("а", "у", "е", "ом", "ем", "ым", "ов", "ова", "ову", "овой", "ы", "ам")
_LATIN = dict(
    zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True), ж="j", ц="c", ч="ch", ш="sh", ю="u", я="a"
)


@lru_cache(maxsize=4096)
def forms(part: str) -> frozenset[str]:
    """Every case of one folded word of a name. A stemmer won't do: it takes «бензин» and «Бенни» for «Бен»."""
    if part.isascii():
        return frozenset({part, f"{part}'s", f"{part}’s"})
    if part.count("-") == 1:
        # «Мак-Грегора», but «Анну-Марию».
        first, second = map(forms, part.split("-"))
        return frozenset(f"{one}-{other}" for one in first for other in second)
    found = {part, "".join(_LATIN.get(letter, "") for letter in part.replace("дж", "ж"))}
    for endings, cut, cases in _DECLENSIONS:
        if part.endswith(endings) and cut:
            return frozenset(found | {part[:-cut] + case for case in cases.split()})
        if part.endswith(endings):
            # «Стрелок», «Стрелка»; «Лев», «Льва».
            found |= {part[:-2] + soft + part[-1] + case for soft in ("", "ь", "й") for case in _AFTER_CONSONANT}
    return frozenset(found | {part + case for case in _AFTER_CONSONANT})


def nominative(accusative: str) -> str:
    """A guess, for the GM to confirm: «Хэнка» is «Хэнк», «Розу» is «Роза», and «Тоби» stays."""
    endings = (("ого", "ой"), ("ую", "ая"), ("а", ""), ("у", "а"), ("ю", "я"))
    return next((accusative.removesuffix(old) + new for old, new in endings if accusative.endswith(old)), accusative)
