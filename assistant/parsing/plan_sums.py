"""Settles the numbers in a list that only the whole list explains: totals, guesses, and costs that lead."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_pieces import amount
from assistant.patterns import rare

_LAST_TURN = rare(
    r"(?i)(?:в прошлом ходу|в прошлый (?:ход|раз)|прошлым ходом|в том ходу) "
    r"(?:\w+ ){0,2}?\w+[аеиуыя]л(?:[аи]|ся|ась)?\b"
    r"(?:(?!\w+(?:[аяе]ю|[ую]сь|[жчшг]у|лю)\b)[^,:])*"
)
_LOOKS_BACK = ("В прошл", "в прошл", "Прошл", "прошл", "В том ", "в том ")
_UNSPENT = rare(
    r"(?i)(?:ещ[её] |и )?(?:(?:оста[её]тся|остаются|остал[ои]сь|остаток)(?: |$)|(?:оставляю|держу) )?"
    r"(?:в сумме(?: ровно)?|в запасе?|про запас|в резерве?|сгора[ею]т|пропада[ею]т|лишн[еи]е|свободн(?:о|ы|ое|ых)"
    r"|не (?:трачу|использую)|unspent|unused|spare|left(?: over)?|in reserve)?"
)
_SAME_PRICE = rare(r"(?<=\w)(?: \(|, | [-–—] | )(?:за )?(?:столько же|та же цена|цена та же|по той же цене)\)?$")
_COUNTED_UNITS = rare(r"(?<![.,\d])\b([2-6]|дв[ае]|три|четыре|пять|шесть) (?!очк|од\b|за\b|на\b)[^\W\d]")
_PRICE_OF_A_UNIT = rare(r"(\d(?:[.,]5)?|пол)(?:-? ?очк\w+| [оО][дД])? (?:(?:за|на) [^\W\d]|кажд)")
_RANGE = r"\d(?:[.,]5)?[-–]\d(?:[.,]5)?"
_ROUGHLY = "(?:[~≈] ?|(?:примерно|около|где-то|about) )"
_UNSURE = r"[,;]? ?[\w ]{0,20}?(?:мастер|усмотрени|наверно|примерно|где-то|не знаю|как (?:пойд|получ|выйд))"
_ROUGH_PRICE = rare(
    rf"(?i)(?:\(|[-–—] )(?:{_ROUGHLY}{_RANGE}|{_RANGE} ?(?:\?|очк(?:а|ов)|од\b|points|(?P<unsure>{_UNSURE})))"
)


def tidied(entries: list[Entry], plain: str) -> list[Entry]:
    entries = _without_last_turn(_without_unspent(_with_same_prices(entries)))
    if any(entry.start is not None for entry in entries):
        return _without_rough_price(entries, plain)
    return _with_leading_costs(entries) if entries and entries[0].lead else entries


def _with_same_prices(entries: list[Entry]) -> list[Entry]:
    """«стреляю (1), взвожу (столько же)»."""
    priced = entries[:1]
    for entry in entries[1:]:
        same = entry.cost is None and priced[-1].timed and " же" in entry.text and _SAME_PRICE.search(entry.text)
        priced.append(replace(entry, text=entry.text[: same.start()], cost=priced[-1].cost) if same else entry)
    return priced


def _without_last_turn(entries: list[Entry]) -> list[Entry]:
    """«В прошлом ходу я целился (2), теперь…»"""
    kept = [one for one in entries if not (one.text.startswith(_LOOKS_BACK) and _LAST_TURN.fullmatch(one.text))]
    return kept or entries


def _without_unspent(entries: list[Entry]) -> list[Entry]:
    """«…, 1 очко в запасе» closes the sum, and is no deed."""
    if len(entries) < 2 or entries[-2].cost is None or entries[-1].cost is None or entries[-1].start is not None:
        return entries
    text = entries[-1].text
    return entries[:-1] if len(text) < 24 and _UNSPENT.fullmatch(text) else entries


def _without_rough_price(entries: list[Entry], plain: str) -> list[Entry]:
    """«перезаряжаю (1-2 очка)» guesses at a price, unless it starts where the items before it end."""
    placed = [place for place, entry in enumerate(entries) if entry.start is not None]
    if len(placed) != 1 or not (found := _ROUGH_PRICE.search(plain, *(rough := entries[placed[0]]).span)):
        return entries
    if not found["unsure"] and rough.start == sum(entry.cost or 0 for entry in entries[: placed[0]]):
        return entries
    return [replace(entry, start=None, cost=None) if entry is rough else entry for entry in entries]


def _with_leading_costs(entries: list[Entry]) -> list[Entry]:
    """In «0,5 — курок, 1 — выстрел, 0,5 — курок» the numbers don't rise, so they are no moments."""
    leads = [entry.lead for entry in entries if entry.lead and entry.cost is None]
    if len(leads) < max(len(entries), 2) or all(earlier < later for earlier, later in pairwise(leads)):
        return entries
    return [replace(entry, lead=None, cost=entry.lead) for entry in entries]


def price_by_units(item: str) -> Fraction | None:
    """«заряжаю два патрона, по 0,5 за патрон» suggests 1."""
    count, each = _COUNTED_UNITS.search(item), _PRICE_OF_A_UNIT.search(item)
    return amount(count[1]) * amount(each[1].replace("пол", "0,5")) if count and each else None
