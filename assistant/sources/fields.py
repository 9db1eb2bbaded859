"""Puts the fields of a post from a page or an API into one text, and marks where each lies."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from assistant import limits
from assistant.text import Source, Span, evened
from assistant.thread import MASTER_HEADING, Parts, Post, clipped, master_caption

if TYPE_CHECKING:
    from bs4 import Tag

RECIPIENTS = re.compile(r"Получатели\s*(?::|$)")
# A line that shows a die and its result, in any notation.
ROLLED = re.compile(r"^.{0,40}?(?<![^\W\d])[dдкDДК][\d%][^:=\n]{0,30}[:=][ (*]*\d.*|^.{0,9}Результат броска.*", re.M)
FOLD = "Показать все броски"
BRACKET = "[noparse][[/noparse]"

_MAY_OPEN_TAG = re.compile(r"\[(?=[a-z*/]|$)", re.IGNORECASE)
_COMMENT_CAPTION = re.compile(r"^(?:\[[biu]\])*Комментарий:(?:\[/[biu]\])*", re.MULTILINE)
_ROLL_NUMBER = re.compile(r"(\d{1,3})\*?\)")
_NOWHERE = Span(0, 0)


@dataclass
class Fields:
    """In BBCode. `rolls` is None where the forum has no dice block, so that roll lines in the text count."""

    text: str = ""
    comment: str = ""
    master: str = ""
    rolls: list[str] | None = None
    blocks: list["Tag"] = field(default_factory=list)
    # There is a private block, and nothing shows where it begins.
    unbounded_secret: bool = False
    too_deep: bool = False


def literal(text: str) -> str:
    """Keeps what only looks like a tag from being read as one."""
    return _MAY_OPEN_TAG.sub(BRACKET, text) if "[" in text else text


def roll_line(die: str, result: object, label: str) -> str:
    label = literal(" ".join(evened(label).split()))
    return f'Результат броска {die}: {result} - "{label}"' if label else f"Результат броска {die}: {result}"


def unfolded(lines: list[str]) -> list[str]:
    """A folded list of rolls may hold its hidden lines too. If every number is there, the fold hides nothing."""
    if not any(FOLD in line for line in lines):
        return lines
    numbered = {int(number[1]): line for line in lines if (number := _ROLL_NUMBER.match(line)) and ROLLED.match(line)}
    whole = bool(numbered) and max(numbered) == len(numbered)
    return [line for _, line in sorted(numbered.items())] if whole else lines


def split_master_block(fields: Fields) -> None:
    """The next dm.am has no field for the master message: it is a bare private block that ends the text."""
    story, _, rest = fields.text.rpartition("[private]")
    message, closed, after = rest.partition("[/private]")
    if closed and not after.strip() and "[private]" in fields.text:
        fields.text, fields.master = story.rstrip(), message


def bare_post(fields: Fields, name: str) -> Post:
    """The post without its speaker and the forum's other marks. Lines and columns count within it."""
    if fields.too_deep:
        # The same fault in BBCode, for which the reader sets the post aside and names the limit.
        return Post(text := "[quote]" * (limits.NESTING + 1), Source(text, name))
    if len(longest := max(fields.text, fields.comment, fields.master, key=len)) > limits.POST_CHARACTERS:
        return Post(text := clipped(longest), Source(text, name))
    text, comment, master = (evened(part) for part in (fields.text, fields.comment, fields.master))
    if fields.unbounded_secret:
        text, comment = (f'[private="…"]{part}[/private]' if part else "" for part in (text, comment))
    sheet = _Sheet()
    rolls = evened("\n".join(fields.rolls or ()))
    if (inside := rolls.find(f"\n{MASTER_HEADING}")) >= 0:
        rolls, comment = rolls[:inside], f"{comment}{rolls[inside:]}".lstrip()
    # All that follows the caption is secret, whatever its markup, but for the dice block.
    rolls_last = _caption(text) is not None
    body = sheet.add(text)
    dice = _NOWHERE if rolls_last else sheet.add(rolls)
    remark = sheet.add(comment)
    if master:
        sheet.add(f"{MASTER_HEADING}:\n{master}")
    end = len(sheet.text)
    caption = _caption(sheet.text, body) or _caption(sheet.text, Span(remark.start, end)) or Span(end, end)
    dice = sheet.add(rolls) if rolls_last else dice
    body, remark = (Span(min(part.start, caption.start), min(part.end, caption.start)) for part in (body, remark))
    if fields.rolls is None:
        dice = _roll_lines(sheet.text)
    if not comment and (typed := _COMMENT_CAPTION.search(sheet.text, body.start, body.end)):
        body, remark = Span(body.start, typed.start()), Span(typed.end(), body.end)
    return Post(sheet.text, Source(sheet.text, name), parts=Parts(body, dice, remark, Span(caption.end, end)))


def _caption(text: str, within: Span | None = None) -> Span | None:
    found = master_caption(text, within)
    return Span(*found.span()) if found else None


def _roll_lines(text: str) -> Span:
    lines = [Span(*line.span()) for line in ROLLED.finditer(text)]
    return Span(lines[0].start, lines[-1].end) if lines else _NOWHERE


class _Sheet:
    def __init__(self) -> None:
        self.text = ""

    def add(self, part: str) -> Span:
        self.text += "\n" + part if self.text and part else part
        return Span(len(self.text) - len(part), len(self.text))
