"""Any text parses, and every span lies inside it."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant import check, render_report
from assistant.parsing.post import read_text
from tests.forum import campaign, gm, post_for, room, sheet

PIECES = [
    *"\n\n\n   ,.!?:;()«»\"'“”—–-~*[]#=+→…½",
    *("[b]", "[/b]", "[i]", "[/i]", "[quote]", "[/quote]", '[private="А"]', "[/private]", "[li]", "[/li]", "[noparse]"),
    *("[/noparse]", "[strike]", "[/strike]", "[spoiler]", "[/spoiler]", "Действия:", "Перемещения", "План", "1.", "2)"),
    *(
        "1D100",
        "1д10",
        "Результат броска ",
        "1D100: 37",
        " # Скорость",
        "Сообщение мастеру:",
        "Получатели:",
        "ОД",
        "с ",
        " по ",
    ),
    *(
        "0",
        "1",
        "1,5",
        "37",
        "полтора",
        "очка",
        "первые три",
        "обязательные",
        "скорость",
        "реакция",
        "выстрел",
        "потом",
    ),
    *(
        "Стой",
        "сказал он",
        "подумал",
        "Он",
        "he said",
        "Ход 2",
        "Боевой режим",
        "Итоги хода 1",
        "со второго очка",
        "\x1b",
    ),
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.text(max_size=80))


@settings(max_examples=600)
@given(texts)
def test_every_span_lies_inside_the_text(text):
    read = read_text(text)
    spans = [one.span for one in (*read.rolls, *read.plan, *read.speech.remarks)]
    for span in (*spans, *read.speech.reported, *read.parts):
        assert 0 <= span.start <= span.end <= len(read.post.text)


@settings(max_examples=200)
@given(texts, texts)
@example("", "<HTML")
def test_any_posts_are_checked_and_resolved(first, second):
    paste = room(gm("Ход 2."), ("Джек", first), ("Джек", second))
    rules = campaign(sheet("Джек"), '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]')
    for kind in ("text", "json", "bbcode", "html"):
        assert "\x1b" not in render_report(check(paste, rules), kind)
    assert post_for(paste, rules).startswith("[b]")
