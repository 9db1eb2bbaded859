"""Tells the fields of a post apart, and finds its rolls."""

import re
from typing import NamedTuple

from assistant import limits
from assistant.errors import InputError
from assistant.parsing.markup import Markup, Spans
from assistant.parsing.rolls import Roll, read_rolls
from assistant.patterns import rare
from assistant.text import Span, lines
from assistant.thread import Parts, master_caption

_CAPTION = (
    r"(?:Результаты бросков|Броски кубиков):?|\.\.\.|…"
    r"|(?P<fold>[. …]*+Показать все броски[. …]*+)"
    r"|(?P<closed>Показать (?:содержимое|шокирующий контент))"
    r"|Получатели:.*|Скрыть (?:содержимое|шокирующий контент)|Текст сообщения:|Отредактировано \d.*|>(?!>).*"
)
# «Д1: выстрел» is the first action, not a die.
_MAY_BE_ROLL = r"(?![дД]\d[:.)]? *[^\W\d])(?:\d{1,3}\*?[.)] *)?(?:Результат +броска|\d*+[dдкDДК][\d%])"
_FURNITURE = re.compile(rf"(?P<roll>{_MAY_BE_ROLL})|(?:{_CAPTION})\Z")
_COMMENT_CAPTION = rare(r"^[ \t]*+Комментарий:", re.MULTILINE)
_ANSWERS_NOTHING = rare(r"(?:\d{1,3}\*?\) *)?(?:Результат броска|\d*[dдк]\d+[^:\n]{0,30}:)", re.IGNORECASE)
_UNPLACED = Span(0, 0)


class Layout(NamedTuple):
    """All spans count in the markup's plain text, but for those of `rolls`, which lead to the given one."""

    parts: Parts
    rolls: tuple[Roll, ...]
    # The poster's own lines: no dice, and nothing that the forum printed.
    lines: tuple[Span, ...]
    # Lines that look like rolls: unreadable ones, and ones typed into the text.
    unread: tuple[Span, ...]
    typed: tuple[Span, ...]
    fold: Span | None
    closed_spoiler: Span | None


def read_layout(markup: Markup, known: Parts | None, foreign: Spans) -> Layout:
    """`known` are the fields as the source marked them; `foreign` is text that isn't the poster's."""
    plain = markup.plain
    every = [line for piece in foreign.outside(Span(0, len(plain))) for line in lines(plain, piece)]
    marked = {line: found.lastgroup for line in every if (found := _FURNITURE.match(plain, *line))}
    captions = {line: kind for line, kind in marked.items() if kind != "roll"}
    named = {kind: line for line, kind in reversed(captions.items())}
    rolls, unread = _dice_lines(markup, [line for line, kind in marked.items() if kind == "roll"])
    rolled = [line for line, roll in rolls.items() if roll.value is not None]
    typed: list[Span] = []
    if known:
        parts = Parts(*(markup.in_plain(part) for part in known))
        typed = [line for line in rolled if not parts.rolls.overlaps(line)]
        kept = [line for line in rolls if parts.rolls.overlaps(line)]
    else:
        parts = _parts(plain, rolled)
        # Beside real rolls, a bare formula is someone's remark about dice.
        kept = rolled or list(rolls)
    furniture = {*captions, *kept, *typed, *unread}
    return Layout(
        parts=parts,
        rolls=tuple([rolls[line] for line in kept]),
        lines=tuple([line for line in every if line not in furniture]),
        unread=tuple(unread),
        typed=tuple(typed),
        fold=named.get("fold"),
        closed_spoiler=named.get("closed"),
    )


def _dice_lines(markup: Markup, candidates: list[Span]) -> tuple[dict[Span, Roll], list[Span]]:
    if len(candidates) > limits.DICE_IN_A_POST:
        raise InputError("too-many-rolls", limit=limits.DICE_IN_A_POST)
    rolls: dict[Span, Roll] = {}
    unread: list[Span] = []
    read = read_rolls([(line.of(markup.plain), markup.given(line)) for line in candidates])
    for line, roll in zip(candidates, read, strict=True):
        if (roll is None or roll.value is None) and _ANSWERS_NOTHING.match(markup.plain, *line):
            unread.append(line)
        elif roll:
            rolls[line] = roll
    return rolls, unread


def _parts(plain: str, rolled: list[Span]) -> Parts:
    """The text, then the rolls, then the comment; the master message runs from its caption to the end."""
    caption = master_caption(plain)
    end = caption.start() if caption else len(plain)
    master = Span(caption.end(), len(plain)) if caption else _UNPLACED
    rolls = Span(rolled[0].start, rolled[-1].end) if rolled else _UNPLACED
    above = [span for span in rolled if span.end <= end]
    # Rolls at the very top have no text above them, so what follows is the text.
    if above and plain[: above[0].start].replace("Результаты бросков:", "").strip():
        return Parts(Span(0, above[-1].start), rolls, Span(above[-1].end, end), master)
    if "Комментарий:" in plain and (comment := _COMMENT_CAPTION.search(plain, 0, end)):
        return Parts(Span(0, comment.start()), rolls, Span(comment.end(), end), master)
    return Parts(Span(0, end), rolls, _UNPLACED, master)
