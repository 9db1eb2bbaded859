"""The author's words may lack a verb, and a whisper its dash."""

import pytest

from tests.forum import lone


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("— Мисс Флинн, вы целы? — и, не дождавшись ответа, — Лежите смирно!", 6),
        ("— За мной! — и первым в дверь.", 2),
        ("Док шепчет раненому:\nАлмазы поддельные, не рискуй за них.", 6),
        ("[private=Док]Беги к лошадям, я прикрою[/private]", 5),
        ("— Шевельнёшься, — и ты покойник.", 4),
    ],
)
def test_only_the_remark_is_counted(text, count):
    assert lone(text)["speech_words"] == count
