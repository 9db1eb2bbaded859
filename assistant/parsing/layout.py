"""Tells the fields of a post apart, and finds its rolls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assistant import limits
from assistant.errors import InputError
from assistant.parsing.markup import Markup, Spans
from assistant.parsing.rolls import MAY_BE_ROLL, Roll, read_roll
from assistant.text import Span, lines
from assistant.thread import Parts

MASTER_CAPTION = re.compile(
    r"(?:(?:Сообщение|Информация) +(?:для +)?мастер[уа]|Message (?:to|for) (?:the )?(?:GM|master)|Master message)"
    r"(?:\[/\w+\])* *(?::|$)|^[ \t]*+(?:Мастеру|To the GM):",
    re.IGNORECASE | re.MULTILINE,
)
_CAPTIONS = re.compile(
    r"^[ \t]*+(?:(?P<dice>(?:Результаты бросков|Броски кубиков):?|\.\.\.|…)"
    r"|(?P<fold>[. …]*+Показать все броски[. …]*+)"
    r"|(?P<closed>Показать (?:содержимое|шокирующий контент))"
    r"|(?P<recipients>Получатели:.*)"
    r"|Скрыть (?:содержимое|шокирующий контент)|Текст сообщения:|Отредактировано \d.*|>(?!>).*)[ \t]*+$",
    re.MULTILINE,
)
_COMMENT_CAPTION = re.compile(r"^[ \t]*+Комментарий:", re.MULTILINE)
_ANSWERS_NOTHING = re.compile(r"(?:\d{1,3}\*?\) *)?(?:Результат броска|\d*[dдк]\d+[^:\n]{0,30}:)", re.IGNORECASE)
_UNPLACED = Span(0, 0)


class Layout(NamedTuple):
    """All spans count in the markup's plain text, but for those of `rolls`, which lead to the given one."""

    parts: Parts
    rolls: tuple[Roll, ...]
    # Lines that the forum printed or that hold dice: neither plan nor speech.
    furniture: tuple[Span, ...]
    # Lines that look like rolls: unreadable ones, and ones typed into the text.
    unread: tuple[Span, ...]
    typed: tuple[Span, ...]
    fold: Span | None
    closed_spoiler: Span | None


def read_layout(markup: Markup, known: Parts | None, foreign: Spans) -> Layout:
    """`known` are the fields as the source marked them; `foreign` is text that isn't the poster's."""
    plain = markup.plain
    captions = [found for found in _CAPTIONS.finditer(plain) if not foreign.touch(Span(*found.span()))]
    named = {found.lastgroup: Span(*found.span()) for found in reversed(captions)}
    rolls, unread = _dice_lines(plain, foreign)
    typed: list[Roll] = []
    if known:
        parts = Parts(*(markup.in_plain(part) for part in known))
        typed = [roll for roll in rolls if roll.value is not None and not parts.rolls.overlaps(roll.span)]
        rolls = [roll for roll in rolls if parts.rolls.overlaps(roll.span)]
    else:
        if any(roll.value is not None for roll in rolls):
            # Beside real rolls, a bare formula is someone's remark about dice.
            rolls = [roll for roll in rolls if roll.value is not None]
        parts = _parts(plain, [roll.span for roll in rolls if roll.value is not None])
    furniture = [Span(*found.span()) for found in captions] + [roll.span for roll in rolls + typed] + unread
    return Layout(
        parts=parts,
        rolls=tuple(replace(roll, span=markup.given(roll.span)) for roll in rolls),
        furniture=tuple(furniture),
        unread=tuple(unread),
        typed=tuple(roll.span for roll in typed),
        fold=named.get("fold"),
        closed_spoiler=named.get("closed"),
    )


def _candidates(plain: str, foreign: Spans) -> Iterator[Span]:
    for line in lines(plain, Span(0, len(plain))):
        if MAY_BE_ROLL.search(plain, line.start, min(line.end, line.start + 40)) and not foreign.touch(line):
            yield line


def _dice_lines(plain: str, foreign: Spans) -> tuple[list[Roll], list[Span]]:
    rolls: list[Roll] = []
    unread: list[Span] = []
    for line in _candidates(plain, foreign):
        text = line.of(plain)
        roll = read_roll(text, line)
        if (roll is None or roll.value is None) and _ANSWERS_NOTHING.match(text):
            unread.append(line)
        elif roll:
            rolls.append(roll)
        if len(rolls) > limits.DICE_IN_A_POST:
            raise InputError("too-many-rolls", limit=limits.DICE_IN_A_POST)
    return rolls, unread


def _parts(plain: str, rolled: list[Span]) -> Parts:
    """The text, then the rolls, then the comment; the master message runs from its caption to the end."""
    caption = MASTER_CAPTION.search(plain)
    end = caption.start() if caption else len(plain)
    master = Span(caption.end(), len(plain)) if caption else _UNPLACED
    rolls = Span(rolled[0].start, rolled[-1].end) if rolled else _UNPLACED
    above = [span for span in rolled if span.end <= end]
    # Rolls at the very top have no text above them, so what follows is the text.
    if above and plain[: above[0].start].replace("Результаты бросков:", "").strip():
        return Parts(Span(0, above[-1].start), rolls, Span(above[-1].end, end), master)
    if comment := _COMMENT_CAPTION.search(plain, 0, end):
        return Parts(Span(0, comment.start()), rolls, Span(comment.end(), end), master)
    return Parts(Span(0, end), rolls, _UNPLACED, master)
