"""Reads what a roll is called: a purpose, attributes, or something else."""

import re
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from assistant.lexicon import lexicon, ordinal, table
from assistant.patterns import rare
from assistant.text import LATIN_TWINS, fold, words

_TOKEN = re.compile(r"[дdк]\d+|[^\W\d_]+(?:-[^\W\d_]+)?")
_INITIALS = re.compile(r"(?<![\w.])([^\W\d])\. ?([^\W\d])\b\.?")
_REMARK = re.compile(r"[(\[,;:!?]| [-–—] | без |(?<=\w{7})\. ")
# «Ход 3: скорость», «т1 скор», «скорость 2 ход».
_NUMBERING = rare(r"\b(?:ход|раунд|обяз\.?|т|р) ?\d+|\d+(?:-?й)? ?(?:ход|раунд)\b")
_ENDINGS = frozenset(["", "а", "е", "и", "у", "ы", "ь", "ю", "я", "о", "ой", "ей", "ем", "ом", "ью", "s", "d"])
# How the second word of a two-word attribute changes the first.
_PAIRS = {("agility", "рук"): "dexterity", ("agility", "р"): "dexterity", ("strength", "в"): "will"}
# «Мастер» is the GM as well as a level of skill.
_FOR_THE_GM = rare(r"(?i)(?:это |только |лично )?(?:для мастера|(?:к )?мастеру|мастер (?:знает|в курсе))\W*")
_MISSPELT = 0.8
_AKIN = 0.7


class Label(NamedTuple):
    """`firm` says that the label is about nothing else than the purpose or the attributes that it names."""

    purpose: str | None
    attributes: frozenset[str]
    firm: bool
    # Words that name neither: a deed, most likely.
    others: tuple[str, ...]


class _Term(NamedTuple):
    key: str
    certain: bool


_FOR_ANOTHER = {
    frozenset({_Term(usual, True), _Term(own, True)}): own
    for usual, own in (("reaction", "surprise"), ("composure", "nerves"))
}


@cache
def _entries() -> list[tuple[str, list[str], list[str], list[str]]]:
    labels = table("labels")
    return [
        (
            key,
            [name for name in entry["names"] if " " not in name],
            entry["short"].split(),
            entry.get("akin", "").split(),
        )
        for key, entry in (labels["purposes"] | labels["attributes"]).items()
    ]


@cache
def _by_letter() -> dict[str, list[tuple[str, list[str], list[str], list[str]]]]:
    """The entries that have a word beginning with each letter."""
    letters = [{word[0] for word in (*names, *short, *akin)} for _, names, short, akin in _entries()]
    return {
        letter: [e for e, own in zip(_entries(), letters, strict=True) if letter in own]
        for letter in set().union(*letters)
    }


def _is_form_of(word: str, name: str) -> bool:
    stem = name.rstrip("аеияь") if not name.isascii() else name
    if word.startswith(stem) and word[len(stem) :] in _ENDINGS:
        return True
    head, hyphen, tail = word.partition("-")
    if hyphen:
        return name.startswith(head) and name.endswith(tail)
    return (len(word) >= 3 and name.startswith(word)) or _is_skeleton_of(word, name)


def _is_skeleton_of(word: str, name: str) -> bool:
    """«хлдн», «скрст»: some of the consonants, from the first."""
    letters = iter(name)
    return (
        len(word) >= 3
        and word[0] == name[0]
        and not set(word) & set("аеиоуыэюяaeiouy")
        and all(one in letters for one in word)
    )


def _likeness(word: str, name: str) -> float:
    if len(word) < 4 or abs(len(word) - len(name)) > 3 or not (word[0] == name[0] or word[1:4] == name[:3]):
        return 0
    return SequenceMatcher(None, word, name).ratio() if 2 * len(set(word) - set(name)) < len(set(word)) else 0


@lru_cache(maxsize=4096)
def _term(word: str) -> _Term | None:
    if not word.isascii():
        word = word.translate(LATIN_TWINS)
    for key, names, short, akin in _by_letter().get(word[0], ()):
        if word in short or (word not in akin and any(_is_form_of(word, name) for name in names)):
            return _Term(key, True)
    for key, _, _, akin in _by_letter().get(word[0], ()):
        if word in akin:
            return _Term(key, False)
    if lexicon("deeds").kinds(word):
        return None
    near = (*_by_letter().get(word[0], ()), *_by_letter().get(word[1:2], ()))
    likeness, key = max(((_likeness(word, name), key) for key, names, _, _ in near for name in names), default=(0, ""))
    return _Term(key, likeness >= _MISSPELT) if likeness >= _AKIN and len(word) > 4 else None


def _terms(text: str) -> tuple[list[_Term], list[str]]:
    terms: list[_Term] = []
    others: list[str] = []
    previous = ""
    for word in (
        part
        for token in _TOKEN.findall(text)
        for part in ([token] if "-" not in token or _term(token) else token.split("-"))
    ):
        second = "рук" if word.startswith("рук") else "в" if word.startswith("вол") else word
        if (previous, second) in _PAIRS:
            terms[-1] = _Term(_PAIRS[previous, second], True)
            previous = ""
        elif word in ("с", "в") and "+" in text:
            terms.append(_Term("wits" if word == "с" else "perception", True))
        elif "filler" in lexicon("label").kinds(word) or word.startswith(("боев", "жизн")):
            previous = ""
        elif term := _term(word):
            terms.append(term)
            previous = term.key
        else:
            others.append(word)
            previous = ""
    return terms, others


@lru_cache(maxsize=4096)
def read_label(label: str) -> Label:
    """What stands before a bracket or a comma is the label proper; the rest is a remark on it."""
    text = fold(label[:200])
    text = _NUMBERING.sub(" ", text) if any(map(str.isdigit, text)) and "за " not in text else text
    text = text.lstrip("(0123456789).:-–— ")
    purposes = table("labels")["purposes"]
    text = _INITIALS.sub(r"\1\2", text)
    if initial := next((key for key, entry in purposes.items() if text.rstrip(".") in entry.get("initials", ())), None):
        return Label(initial, frozenset(), True, ())
    terms, others = _terms(text)
    head, head_others = _terms(_REMARK.split(text, maxsplit=1)[0])
    # «nerve (composure)»: of two purposes, the one that every turn needs.
    named = sorted((term for term in terms if term.key in purposes), key=lambda term: term.key == "nerves")
    # «реакция на неожиданность» names the attributes' usual roll, and then what this one is for.
    if len(named) == 2 and (own := _FOR_ANOTHER.get(frozenset(named))):
        named = [_Term(own, True)]
    attributes = frozenset(term.key for term in terms if term.key not in purposes and term.certain)
    if named:
        firm = named[0].certain and not head_others
        return Label(named[0].key, attributes, firm, tuple(others))
    return Label(None, attributes, bool(attributes and head) and not head_others, tuple(others))


@lru_cache(maxsize=512)
def is_vague(text: str) -> bool:
    """«действие 1», «секрет», «для мастера»: it leaves the roll's purpose to the legend."""
    label = read_label(text)
    if label.purpose not in (None, "mastery") or label.attributes:
        return False
    if not label.others:
        return label.purpose == "mastery" and bool(_FOR_THE_GM.fullmatch(text))
    is_any_item = label.others[0].startswith(("действи", "action"))
    return is_any_item or all("vague" in lexicon("label").kinds(word) for word in label.others)


def place_in(label: str) -> int:
    """«второй выстрел», «выстрел 2»; 0 if it counts nothing."""
    return next(
        filter(None, (int(word) if word in ("1", "2", "3", "4") else ordinal(word) for word in words(label))), 0
    )
