"""Finds the rulings in a GM's own words: who is out, who has a penalty, what a deed costs. They are only offered."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.plan_pieces import amount
from assistant.parsing.stems import content_words, named
from assistant.parsing.wordforms import NAME
from assistant.patterns import rare
from assistant.text import WORD, fold, words

_SPOKEN = rare(r"(?m)«[^«»]*»|^[-–—] .*?(?:[,.!?…] [-–—] |$)")
_SENTENCE = rare(r"(?m)\S.*?(?:[.!?…]+(?= |$)|$)")
_JOINT = rare(r"[,;:](?!\d)| (?=(?:а|но) )| и (?![А-ЯЁ])")
_FROM_SOMEONE = rare(rf"\bот (?:[а-яё]+ )?{NAME}(?: {NAME})?")
_BESIDE_SOMEONE = rare(
    rf"\b(?:от|у|ко?|со?|на|во?|за|под|над|перед|возле|около)"
    rf" (?:(?:ног|рук|объят|глаз|пул|выстрел|удар|спин)\w* )?({NAME})"
)
_SIZES = {"пять": 5, "десять": 10, "пятнадцать": 15, "двадцать": 20, "тридцать": 30}
_MODIFIER = rare(
    r"(?<![\w.,])(?:(?<!\d )|(?<=\w \d )(?=.\d\d))(?P<sign>[-+–−])(?P<size>\d{1,2})\b(?![.,]\d)"
    r"|\b(?P<word>минус(?:ом)?|плюс(?:ом)?|штраф\w*|бонус\w*|прибав\w+|penalty of) (?:в )?"
    rf"(?P<spelt>(?:\d\d|5)\b(?! (?:очк|патрон))|(?:{'|'.join(_SIZES)})\b)"
)
_AMOUNT = r"(?P<half>пол-? ?очка)|(?P<number>\d(?:[.,]5)?(?![.,]?\d)|(?:полтора|одно|два|три|четыре|пять)(?= очк))"
_PRICE = rare(
    r"(?i)(?:\b(?:сто[ия]т|займ[её]т|уйд[её]т|обойд[её]тся в|оцениваю в|потратить|возьму|можно за|цена|будет)"
    rf"| [-–—](?: за)?) (?:{_AMOUNT})(?: (?:очк\w+|од)\b)?"
)
_SPEAKS_OF_PRICES = rare(r"(?i)очк[аоу]|\bод\b|сто[ия]т|\bцен[аыу]|расценк")
_ANYONE = ("он", "она", "тот", "та", "его", "ее", "ему", "ей", "него", "нее", "ты", "тебе", "тебя", "твой")
_OF_A_WOMAN = ("она", "та", "ее", "ей", "нее")
_REMEMBERED = 9
_LONGEST_SENTENCE = 600


class Told(NamedTuple):
    """`who` is empty where the words are about everyone, or don't say."""

    sentence: str
    who: tuple[str, ...]
    value: int | None = None


class _Clause(NamedTuple):
    sentence: str
    text: str
    # The characters named up to here, the latest last.
    earlier: tuple[str, ...]


def _clauses(text: str, names: Collection[str]) -> Iterator[_Clause]:
    earlier: deque[str] = deque(maxlen=_REMEMBERED)
    for sentence in _SENTENCE.findall(_SPOKEN.sub("", text)):
        for part in filter(str.strip, _JOINT.split(sentence[:_LONGEST_SENTENCE])):
            yield _Clause(sentence, part, tuple(earlier))
            # In «получил пулю от Дока, он выбывает» the pronoun is not the shooter.
            earlier.extend(name for _, name in _mentions(_FROM_SOMEONE.sub("", part), names))


def _mentions(text: str, names: Collection[str]) -> list[tuple[str, str]]:
    """Each word that names a character, with that character."""
    said = WORD.findall(text) if names else []
    # The words beside it tell namesakes apart: «второй бандит», «Бандит 2».
    found = ((word, named(" ".join(said[max(at - 1, 0) : at + 2]), named(word, names))) for at, word in enumerate(said))
    return [(word, who[0]) for word, who in found if len(who) == 1]


def _meant(clause: _Clause, but: Collection[str] = ()) -> tuple[str, ...]:
    """Whom a pronoun, or a clause with no name, is about. A name's ending only chooses among those named before."""
    said = words(clause.text)
    pronoun = next((word for word in said if word in _ANYONE), None)
    earlier = [name for name in clause.earlier if name not in but]
    if pronoun and not pronoun.startswith(("ты", "те", "тв")):
        # «Луи» and «Мэри» may be either.
        unfit = tuple("ая") if pronoun not in _OF_A_WOMAN else tuple("бвгджзйклмнпрстфхцчшеоу")
        fitting = [name for name in earlier if not name.split()[0].endswith(unfit)]
        earlier = fitting or earlier
    return tuple(earlier[-1:])


def told_out(text: str, names: Collection[str]) -> Iterator[Told]:
    """«Пит падает замертво», «Салли застрелила Пита»; but not «лошадь Барта убита» or «если Пит сдастся»."""
    subjects: tuple[str, ...] = ()
    for clause in _clauses(text, names) if _may_tell_of_a_fate(text) else ():
        said, mentions = words(clause.text), _mentions(clause.text, names)
        kinds = lexicon("fate").kinds_in(said)
        kinds = kinds - {"not"} | {"falls"} if "stays_down" in kinds else kinds
        own = _subjects(clause, mentions)
        subjects = own or (() if mentions or _opens_with_a_noun(said) else subjects)
        up_to_here = lexicon("fate").kinds_in(words(clause.sentence.partition(clause.text)[0]) + said)
        but = clause.sentence.partition(f"{clause.text}, но ")[2]
        if "stays_up" in lexicon("fate").kinds_in(words(but)):
            continue  # «Сэм оглушён, но на ногах»
        if "unreal" in up_to_here or kinds & {"not", "thing"} or clause.sentence.endswith("?"):
            continue
        is_the_one_hit = "hit" in (kinds if mentions else up_to_here)
        kinds = kinds | {"falls"} if "drops" in kinds and is_the_one_hit else kinds
        if "fells" in kinds:
            felled = tuple(name for _, name in mentions if name not in own)
            by_pronoun = _meant(clause, subjects) if {"его", "ее"} & set(said) else ()
            yield from [Told(clause.sentence, felled or by_pronoun)] if felled or by_pronoun else []
        elif ("falls" in kinds or said[1:] == ["все"]) and subjects:
            yield Told(clause.sentence, subjects)


def _may_tell_of_a_fate(text: str) -> bool:
    """Most posts are spared the dictionary."""
    return " всё." in text or bool(lexicon("fate").kinds_in(words(text)) & {"falls", "fells", "stays_down", "hit"})


def _subjects(clause: _Clause, mentions: list[tuple[str, str]]) -> tuple[str, ...]:
    """A name as the sheet has it, unless it follows «застрелил»; or else «он»."""
    said = words(clause.text)
    verb = next((place for place, word in enumerate(said) if "fells" in lexicon("fate").kinds(word)), len(said))
    # «к ногам Хосе»: a name that never changes is told from a subject by its place.
    bystanders = words(" ".join(_BESIDE_SOMEONE.findall(clause.text)))
    free = [word for word in said[:verb] if word not in bystanders]
    own = tuple(name for word, name in mentions if fold(word) in words(name) and fold(word) in free)
    return own or (_meant(clause) if {"он", "она", "тот", "та"} & set(said[:3]) else ())


def _opens_with_a_noun(said: Sequence[str]) -> bool:
    """«…, что её брат погиб» has a subject of its own."""
    opening = takewhile(lambda word: not parts_of_speech(word) & {"VERB", "PREP", "GRND"}, said[:4])
    return any({"NOUN", "nomn"} in one.tag for word in opening for one in readings(word)[:1] if word != "труп")


def told_modifiers(text: str, names: Collection[str]) -> Iterator[Told]:
    """«Джеку −5, Салли +5», «за упор у него плюс десять»."""
    for clause in _clauses(text, names) if _MODIFIER.search(fold(text)) else ():
        if found := _MODIFIER.search(fold(clause.text)):
            size = found["size"] or found["spelt"]
            helps = found["sign"] == "+" or (found["word"] or "").startswith(("плюс", "бонус", "прибав"))
            is_for_all = not {"всем", "каждому", "всех"}.isdisjoint(words(clause.text.partition(" к")[0]))
            own = tuple(dict.fromkeys(name for _, name in _mentions(clause.text, names)))
            who = own or (() if is_for_all or "каждому" in clause.text else _meant(clause))
            yield Told(clause.sentence, who, (_SIZES.get(size) or int(size)) * (1 if helps else -1))


def told_prices(text: str) -> Iterator[tuple[str, Fraction, str]]:
    """A deed, its cost, and the sentence: «Перезарядка стоит 3», «чтобы вскочить в седло, нужно потратить 2 очка»."""
    above = ""
    for clause in _clauses(text, ()):
        found = _PRICE.search(clause.text) if _SPEAKS_OF_PRICES.search(clause.sentence) else None
        if found:
            deed = clause.text[: found.start()]
            is_named = any(word not in ("нужно", "надо", "пусть") for word in content_words(deed))
            yield (
                deed if is_named else above,
                Fraction(1, 2) if found["half"] else amount(found["number"]),
                clause.sentence,
            )
        above = clause.text
