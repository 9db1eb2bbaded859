"""A `PLAIN_` token or a plain line of a plan is read at once. That may change the speed, and nothing else."""

from functools import cache
from random import Random

from lark import Lark
from lark.lexer import PatternRE

from assistant.parsing import grammars, legend_entries, markup, paragraph, plan_lists, rolls
from assistant.parsing.post import read_text
from tests.benchmark.posts import Writer

_SLIPS = [
    *" ,.:!()«»\"'+-01\n",
    " — ",
    " - ",
    "[b]",
    "[/b]",
    "[u]",
    " и ",
    " на ",
    " второй ",
    " бросок ",
    " потом ",
    "",
]


def _untidy(text, chance):
    for _ in range(chance.randrange(8)):
        place = max(text.find(" ", chance.randrange(len(text))), 0)
        text = text[:place] + chance.choice(_SLIPS) + text[place + chance.randrange(3) :]
    return text


def _reading(text):
    read = read_text(text)
    styles = [spans.merged for spans in (read.markup.bold, read.markup.italic, read.markup.underlined, read.private)]
    return read.markup.plain, styles, read.layout, read.legend, read.plan, read.speech


def test_posts_read_the_same_without_the_shortcuts(monkeypatch):
    writer, chance = Writer("shortcuts"), Random(1)
    texts = [_untidy(writer.combat_post(), chance) for _ in range(400)]
    quick = [_reading(text) for text in texts]
    disabled = set()

    def never_plain(terminal):
        if terminal.name.startswith("PLAIN_"):
            disabled.add(terminal.name)
            terminal.pattern = PatternRE("x(?<!x)")

    def without_shortcuts(grammar, cache, **options):
        return Lark(grammar, edit_terminals=never_plain, **options)

    monkeypatch.setattr(grammars, "Lark", without_shortcuts)
    monkeypatch.setattr(plan_lists, "read_plain_lines", lambda lines: {})
    monkeypatch.setattr(plan_lists, "_USUAL_HEADINGS", {})
    for module in (legend_entries, markup, paragraph, rolls):
        monkeypatch.setattr(module, "parser", cache(grammars.parser.__wrapped__))
    for text, expected in zip(texts, quick, strict=True):
        assert _reading(text) == expected, text
    assert disabled == {"PLAIN_LEGEND", "PLAIN_STYLES", "PLAIN_PARAGRAPH", "PLAIN_ROLLS"}
