"""Leaves an item only the words of its deed."""

from assistant.parsing.plan_signs import IN_TRUTH
from assistant.patterns import rare

_IN_BRACKETS = rare(r"(?i)^\((?:(?:p\.? ?s|upd|апд|зы)\b\W+)?(\w[^()]*?)(?: [-–—])?\)$")
_POSTSCRIPT = rare(r"(?i)^p\. ?s\. (?=\w)")
_FORGOT = rare(r"(?i)^(?:забыла?|ах да), (?=\w)")
_WILL_NOT = rare(r"(?i)^(?:\w+ ){1,4}не (?:буду|стану), (?:а )?(?=\w{2,}(?:ю|у|юсь|усь)\b)")
_NOT_BUT = rare(
    r"(?i)^(?:\w+ ){0,3}не \w+(?:ю|у|юсь|усь)\b[^,]{0,40}, (?:(?:а )?вместо этого|а) "
    r"(?=(?:\w+о )?\w{2,}(?:ю|у|юсь|усь)\b)"
)
_FOR_SHOW = rare(r"(?i)^[^,]{1,60} для вида, (?:а )?на самом деле,? (?=\w)")
_AFTER_REPLAN = rare(r"(?i)^(?:\w+,? ){0,3}?(?:меняю план|перепланирую) ?[-–—:] (?=\w)")
_ONCE_MORE = rare(r"(?i)(?:и )?(?:ещ[её](?: раз(?:ок)?)?|снова|опять|повтор(?:ить|яю)?|то же(?: самое)?)")


def without_forgot(text: str) -> str:
    return _FORGOT.sub("", text) if text[:2].lower() in ("за", "ах") and "," in text[:8] else text


def deed_alone(text: str, has_start: bool) -> str:
    """Without «на самом деле», «P.S.», «стрелять не буду,» and the like. Each pattern waits for a sign of it."""
    text = text.removeprefix("~~ ")  # It closes the struck-out item before this one.
    text = _IN_BRACKETS.sub(r"\1", text) if text[0] == "(" else text
    text = _POSTSCRIPT.sub("", text) if text[0] in "Pp" else text
    text = IN_TRUTH.sub("", text) if text[0] in "НнРрПпАа" else text
    if ", " in text:
        text = without_forgot(text)
        text = _FOR_SHOW.sub("", text) if "вида" in text else text
        text = _NOT_BUT.sub("", _WILL_NOT.sub("", text)) if "е " in text else text
    return _AFTER_REPLAN.sub("", text) if has_start and "план" in text else text


def with_repeated(text: str, before: str) -> str:
    """«ещё раз» is the item before it once more."""
    repeats = len(text) < 16 and _ONCE_MORE.fullmatch(text)
    return f"{before.removesuffix(' ещё раз')} ещё раз" if repeats else text
