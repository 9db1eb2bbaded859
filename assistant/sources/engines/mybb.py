"""mybb.ru and its kin: rusff, rolka, bbok. Their dice are scripts that hide the result in a code in the post."""

import re
from math import isqrt

from bs4 import Tag

from assistant.sources.bbcode import text_of
from assistant.sources.engines import Engine
from assistant.sources.fields import BRACKET, roll_line
from assistant.sources.selecting import find_all

# [dice=7744-5808-2:6], perhaps with :bonus:reason, or [dice=7744-5808-36]. Each die is multiplied by the script's key.
_CODE = re.compile(re.escape(BRACKET) + r"dice=([^\[\]\n]{0,1000})\]")
_FIELDS = re.compile(r"((?:\d{1,9}-)+)(\d{1,9})(?::(\d{1,9})(?::([-+]?\d{0,9})(?::(.*))?)?)?")
_KEYS = (1936, 1193)
# What the script has put in a code's place, if the page was saved from a browser; then our own code for it.
_SHOWN = re.compile(
    r"Игрок кинул (?P<count>\d{1,3}) \w+ с (?P<sides>\d{1,9}) гран\w+(?:\W{1,9}моделируя событие:(?P<label>.{0,200}?))?"
    r"\W{0,9}Результаты? броска ?: ?(?:[\d()+ ]{1,200}= ?)?(?P<total>\d{1,9})\.?"
)
_DECODED = re.compile(r"(\d+D\d+):(\d+):(.*)")
_STYLE = re.compile(r"\[/?[biu]\]")
_NOT_A_LABEL = re.compile(r"[\[!?«»]|\. |^[-–—]")
_LONGEST_LABEL = 40


def _prepare(post: Tag) -> None:
    for box in find_all(post, ".quote-box"):
        first = next(box.stripped_strings, "")
        if first.startswith("Скрытый текст"):
            box["class"] = "hide-box"
        elif first.startswith("Игрок кинул") and not box.find("cite"):
            shown = _SHOWN.fullmatch(text_of(box))
            code = f"{shown['count']}D{shown['sides']}:{shown['total']}:{_label(shown['label'] or '')}" if shown else ""
            box.name, box.attrs, box.string = "span", {}, f"[dice={code}]"


def _line(code: str, label: str) -> str:
    """A code that we can't be sure of becomes a line that is reported as unreadable."""
    if decoded := _DECODED.fullmatch(code):
        return roll_line(decoded[1], decoded[2], decoded[3] or label)
    if fields := _FIELDS.fullmatch(code):
        values, last = [int(value) for value in fields[1].split("-")[:-1]], int(fields[2])
        # The short code ends with the square of the sides. Only 36 has been seen, and 100 might mean either die.
        sides = int(fields[3]) if fields[3] else isqrt(last) if isqrt(last) ** 2 == last != 100 else 0
        bonus = int(fields[4]) if (fields[4] or "").strip("+-") else 0
        for key in _KEYS:
            if all(value % key == 0 and 0 < value // key <= sides for value in values):
                die = f"{len(values)}D{sides}{bonus:+}".removesuffix("+0")
                return roll_line(die, sum(values) // key + bonus, fields[5] or label)
    return roll_line("?", "?", label)


def _label(text: str) -> str:
    words = _STYLE.sub("", text).strip()
    return "" if len(words) > _LONGEST_LABEL or _NOT_A_LABEL.search(words) else words.strip(" :,;.-–—#()")


def _rolls_apart(line: str) -> list[str]:
    """Each code gets a line of its own. A few words before it, or else after it, are its label."""
    pieces = _CODE.split(line)
    around, codes = pieces[::2], pieces[1::2]
    follows = not _label(around[0])
    if follows:
        around[1:] = [text.lstrip(" -–—") if _label(text.lstrip(" -–—")) else text for text in around[1:]]
    lines = []
    for place, code in enumerate(codes):
        if label := _label(around[place + follows]):
            around[place + follows] = "".join(_STYLE.findall(around[place + follows]))
        lines += [around[place], _line(code, label)]
    return [text.strip() for text in (*lines, around[-1]) if text.strip(" ,;")]


def read_dice_codes(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(part for line in lines for part in (_rolls_apart(line) if "dice=" in line else [line]))


ENGINE = Engine(
    signs=("post",),
    post=("div.post",),
    body=".post-content",
    speaker=(".pa-author a", ".pa-author"),
    time=("h3 a.permalink", "h3"),
    number=("h3 strong",),
    edited=(".lastedit",),
    roles={
        "plain": ":is(.quote-box, .hide-box, .code-box) blockquote",
        "drop": ".post-sig, .lastedit, .code-box .legend, .hide-box > cite",
    },
    title=("#pun-main h1", "h1", "title"),
    pager=".pagelink",
    prepare=_prepare,
    read_dice_codes=read_dice_codes,
)
