from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import read_thread
from assistant.parsing.post import read_post
from assistant.text import Source
from tests.engines import FIGHT, RIGHT, outcome, paste
from tests.forum import checked, move, room

WHOLE = """Игра | ходы игроков | Салун

Вниз

Джек Морроу
Nevermore (ex-Ворон)
14.03.2026 20:15
+ = -
Текст.
Результат броска 1D100: 20 - "Скорость"
Комментарий вне игры.
Сообщение мастеру:
Тайна.
Отредактировано 14.03.2026 в 20:20
Редактировать
Удалить
47

1 2 3
Вверх
ДОБАВИТЬ СООБЩЕНИЕ
Партия:
Джек Морроу
"""


def test_a_post_is_split_into_its_fields():
    (post,) = read_thread(WHOLE).posts
    read = read_post(post)
    body, _, comment, master = read.layout.parts
    assert (post.speaker, post.nickname, post.number) == ("Джек Морроу", "Nevermore (ex-Ворон)", 47)
    assert (post.time, post.edited) == (datetime(2026, 3, 14, 20, 15), datetime(2026, 3, 14, 20, 20))
    assert [read.text_of(part) for part in (body, comment, master)] == ["Текст.", "Комментарий вне игры.", "Тайна."]
    assert [roll.value for roll in read.rolls] == [20]


def test_the_gm_may_share_a_line_with_the_nickname():
    (post,) = read_thread("DungeonMaster Старый Койот\n14.03.2026 19:02\n  =\nХод 1.").posts
    assert (post.speaker, post.nickname, post.text) == ("DungeonMaster", "Старый Койот", "Ход 1.")


@pytest.mark.parametrize(
    "text",
    [
        "Он открыл дневник.\nДодж-Сити\n14.03.1876 20:15\nДальше было пусто.",
        "[quote]\nСалли\nПолынь\n14.03.2026 11:00\n+ = -\nСтой![/quote]\nОн стоял.",
        "Перемещения:\nВверх\nНалево",
    ],
)
def test_a_players_text_is_not_taken_for_the_forums(text):
    assert [post.text for post in read_thread(room(("Джек", text), ("Салли", "Да."))).posts] == [text, "Да."]


def test_a_paste_that_starts_inside_a_post_says_so():
    report = checked('Результат броска 1D100: 5 - "Скорость"\n3\n\n' + room(("Джек", move())).partition("Вниз")[2])
    assert [finding["code"] for finding in report["findings"]] == ["paste-cut"]


def test_a_finding_points_into_the_text_as_it_was_given():
    words = " ".join(["раз"] * 16)
    text = move(f"[quote]— {words}[/quote]\nОн встал.\n[b][i][/i]— {words}![/b]\nПлан: ждать (5)").replace("\n", "\r\n")
    (finding,) = checked(text)["posts"][0]["findings"]
    assert (finding["line"], finding["column"]) == (3, len("[b][i][/i]— ") + 1)


@given(st.text("абйе \n\u00ad\u200b\u0306\u0308\u00a0", max_size=40))
def test_every_letter_keeps_its_line_and_column(raw):
    source = Source(raw)
    for offset, letter in enumerate(source.text):
        if letter == "б":
            line, column = source.position(offset)
            assert raw.split("\n")[line - 1][column - 1] == "б"


ONE_LINE = "{0.speaker} {0.nickname}\n{0.time:%d.%m.%Y %H:%M}\n  ="


@pytest.mark.parametrize("numbers", [True, False])
@pytest.mark.parametrize(
    "header",
    [
        ONE_LINE,
        ONE_LINE.replace(" ", "\t", 1),
        "{0.speaker}\n{0.nickname}\n{0.time:%d.%m.%Y %H:%M}",
        "{0.speaker}\n{0.nickname}\n\n{0.time:%d.%m.%Y %H:%M}\n+\n=\n-",
    ],
)
def test_headers_as_different_browsers_copy_them(header, numbers):
    assert outcome(paste(FIGHT, header, numbers)) == RIGHT


def test_on_one_line_the_gms_nickname_still_marks_an_npc():
    posts = [FIGHT[0]._replace(nickname="Старый Койот"), FIGHT[1]._replace(speaker="Шериф", nickname="Старый Койот")]
    assert [(post.speaker, post.nickname) for post in read_thread(paste(posts, ONE_LINE)).posts[1:]] == [
        ("Шериф", "Старый Койот")
    ]


def test_a_post_with_no_rating_links_is_not_lost_among_those_with_them():
    assert outcome(paste(FIGHT).replace("+ = -\nСалли не", "Салли не")) == RIGHT


def test_a_chat_room():
    thread = read_thread("14.03.2026 20:15 Джек (dusty): Стой!\n14.03.2026 20:16 Салли Рид (Полынь): Стою.")
    assert [(post.speaker, post.text) for post in thread.posts] == [("Джек", "Стой!"), ("Салли Рид", "Стою.")]


@pytest.mark.parametrize(
    ("header", "found"),
    [
        ("Поделиться{0.number} {0.time:%Y-%m-%d %H:%M:%S}\n{0.speaker}", ["paste-unsplit"]),
        ("{0.speaker}\n{0.time:%b %d, %Y %I:%M %p}", ["paste-unsplit"]),
        ("{0.speaker}\nВчера в {0.time:%H:%M}", ["paste-unsplit"]),
        ("Часы пробили {0.time:%H:%M}.", []),
    ],
)
def test_posts_copied_from_another_forum_are_not_taken_for_one_in_silence(header, found):
    text = "\n".join(f"{header.format(post)}\n{post.text}" for post in FIGHT)
    assert [finding.code for finding in read_thread(text).findings] == found
