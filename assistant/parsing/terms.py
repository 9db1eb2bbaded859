"""Reads the terms that are announced in a post. They count only once the campaign file has them."""

import re
from fractions import Fraction

from assistant.patterns import rare
from assistant.text import fold

NUMBERS = {"два": 2, "три": 3, "четыре": 4, "пять": 5, "шесть": 6, "семь": 7, "восемь": 8, "девять": 9, "десять": 10}
_ROUNDS = rare(
    r"(?<![\w.,])(?<!через )(?<!каждые )(?<!первые )(?<!еще )"
    rf"([1-9]\d?|{'|'.join(NUMBERS)}) (?:раунд(?:ов|а)|rounds)\b(?! (?:назад|подряд|спустя|ago))"
)
_WORD_LIMIT = rare(
    r"\b(?:лимит\w*|не (?:больше|более)|максимум|можно(?: по| до)?|limit\w*)\b[^.\d\n]{0,20}(\d\d?) (?:слов|words)"
)
_FROM = r"\b(?:с|со|from)(?: момента| отметки)?"
_MOMENT = r" (\d(?:[.,]5)?)(?![.,]?\d|[-+\w]| рук)"
_PLAN = r"(?:переплан|реплан|перезаяв|переигр|\bплан|\bзаявк|replan|\bplan)"
_REPLAN_MOMENT = rare(
    rf"{_PLAN}[^.!?\n]{{0,40}}?{_FROM}{_MOMENT}"
    rf"|(?:{_FROM}|\bв момент|\bна отметке|\bat){_MOMENT}(?=[^.!?\n]{{0,60}}{_PLAN})"
    rf"|(?:^|(?<=[.!?] ))на{_MOMENT}(?= [^\n]{{0,80}}{_PLAN})"
)
_MOMENT_WORDS = {"единиц": "1", "полутора": "1.5", "полтора": "1.5", "двойк": "2", "половин": "0.5"}
_SINCE = r"\b(?:со?|от|from)(?: момента| отметки)? "
_AT = r"\b(?:на|at|стоп|сейчас|время|момент\w*|отметк\w+)(?: [-–—]|:)? |^(?=[\d.,]+ [-–—] )"
# What follows must show it to be no count of things: «на 2 шага», «с 3 патронами».
_BARE_MOMENT = (
    rf"(?P<moment>\d(?:[.,][05])?(?![.,]?\d)|(?:{'|'.join(_MOMENT_WORDS)})[аеиуы]?\b)(?:-?м(?= момент))?(?![-+/%\w])"
    r"(?! (?:очк|од\b|ход|раунд|шаг|ярд|метр|фут|патрон|рук|слов|су\b|сн\b|степен|дн|ден|час|минут|секунд"
    r"|раз|этаж|по \d|больше|меньше|пункт|бросо?к|куб"
    r"|декабр|январ|феврал|март|апрел|мая|ию[нл]|август|\w+ябр|числ|ночи|утра))"
)
# «На 1,5 очка гаснет лампа», at the start of a sentence; but not «на 2 очка дороже».
_POINTS_OF_A_MOMENT = rare(
    r"(?m)((?:^|(?<=[.!?:] )|(?<=стоп, ))на \d(?:[.,]5)?) (?:очк[аео]|од)\b(?! (?:\w+[её]е|дороже|дешевле|\w+[шж]е)\b)"
)
_HEAD_START = rare(r"\bфор[аыуе]\b|\b(?:начина|старту)\w+ с (?:\w+ ){0,2}жетон|head start")


def announced_rounds(text: str) -> int | None:
    """«Погоня, 5 раундов»."""
    found = _ROUNDS.search(fold(text))
    return (NUMBERS.get(found[1]) or int(found[1])) if found else None


def announced_word_limit(text: str) -> int | None:
    found = _WORD_LIMIT.search(fold(text))
    return int(found[1]) if found else None


def announced_replan_moment(text: str) -> Fraction | None:
    """«Меняю план с 1,5», «с момента 2 можно перепланировать». Of several, the last."""
    found = _REPLAN_MOMENT.findall(fold(text))
    return Fraction("".join(found[-1]).replace(",", ".")) if found else None


def last_moment_named(text: str, before: Fraction, only_from: bool = False) -> Fraction | None:
    """«На 2 гаснет лампа», «Стоп, момент 1,5», «с двойки бегу»."""
    lead = _SINCE if only_from else f"{_SINCE}|{_AT}"
    found = re.findall(f"(?m)(?:{lead}){_BARE_MOMENT}", _POINTS_OF_A_MOMENT.sub(r"\1", fold(text)))
    in_digits = [next((n for stem, n in _MOMENT_WORDS.items() if one.startswith(stem)), one) for one in found]
    moments = [Fraction(one.replace(",", ".")) for one in in_digits]
    return next((one for one in reversed(moments) if 0 < one < before), None)


def announces_head_start(text: str) -> bool:
    folded = fold(text)
    return bool(_HEAD_START.search(folded)) and not any(denial in folded for denial in ("без форы", "форы нет"))
