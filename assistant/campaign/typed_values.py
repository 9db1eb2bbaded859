"""Reads what a GM types for a value of the campaign file."""

import re
from fractions import Fraction

from assistant.text import fold

_INTEGER = re.compile(r"[-+]?[0-9]{1,9}")
_POINTS = re.compile(r"[0-9]{1,6}(?:[.,][0-9]{1,6})?")
_IN_WORDS = {"пол": "0.5", "половина": "0.5", "½": "0.5", "полтора": "1.5", "half": "0.5"}
_MINUSES = str.maketrans("−–", "--")


def integer(text: str) -> int | None:
    digits = text.translate(_MINUSES)
    return int(digits) if _INTEGER.fullmatch(digits) else None


def integers(text: str) -> list[int] | None:
    found = [integer(part) for part in re.split(r"[\s,;]+", text) if part]
    return None if None in found else [one for one in found if one is not None]


def points(text: str) -> Fraction | None:
    text = re.sub(r"(?i) *(?:очк\w*|од|points?)$", "", text)
    text = _IN_WORDS.get(fold(text).rstrip("-"), text)
    return Fraction(text.replace(",", ".")) if _POINTS.fullmatch(text) else None


def names(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def typed_like(sample: object, text: str) -> object:
    """A value of the sample's kind, or None. Quotation marks and brackets copied from the sample are left out."""
    text = text.strip('[]"«» ')
    if isinstance(sample, list | tuple):
        return (integers(text) if all(isinstance(one, int) for one in sample) else names(text.replace('"', ""))) or None
    if isinstance(sample, Fraction):
        return points(text)
    if isinstance(sample, int):
        return integer(text)
    return text or None
