"""What a player tells only the GM reaches the GM's sheet, and no public post."""

import pytest

from assistant import render_resolution, resolve
from tests.forum import (
    campaign,
    gm,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
    times,
)
from tests.test_untidy_plans import JACK, turn

HIDING = "Незаметно перекладываю деньги из сапога в сумку (2), это вместо перезарядки."


@pytest.mark.parametrize(
    "ruling",
    [
        '[turns.2.plans]\n"Джек" = "встать (1), {} (2)"',
        '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 13:00"\nplan = "встать (1), {} (2)"',
    ],
)
@pytest.mark.parametrize(
    ("told", "written"),
    [
        (HIDING, "перекладываю деньги в сумку"),
        (HIDING, "прячет выручку"),
        ("Хочу тайком переложить деньги в сумку, можно?", "переложить деньги"),
    ],
)
def test_a_secret_deed_stays_secret_when_the_gm_writes_it_into_the_plan(ruling, told, written):
    text = turn(move("Действия: встать (1), перезарядить (2)", master=told))
    post = post_for(text, campaign(JACK, ruling.format(written)))
    assert written in post
    assert written not in public_part(post)
    assert "встать" in public_part(post)


@pytest.mark.parametrize("caption", ["Сообщение мастеру:", "Message to the GM:"])
@pytest.mark.parametrize("secret", ["Действия: спрятать ключ (1)", "спрятать ключ (1)", "ключ в сапог (1)"])
def test_the_gm_marks_an_item_secret_as_a_player_would(caption, secret):
    ruling = f'[turns.2.plans]\n"Джек" = """Действия: встать (1)\n{caption}\n{secret}"""'
    post = post_for(turn(move(master="4 - спрятать")), campaign(JACK, ruling))
    assert ("ключ" in post, "ключ" in public_part(post), "встать" in public_part(post)) == (True, False, True)


def test_the_gms_sheet_has_what_a_player_told_the_gm_and_the_post_has_not():
    told = "1 - скорость, 2 - реакция, 3 - хладнокровие. Заодно тихонько обшариваю его карманы."
    resolution = resolve(turn(move(master=told)), campaign(JACK))
    assert "пишет вам: «Заодно тихонько обшариваю его карманы»" in render_resolution(resolution, "text")
    assert "карманы" not in render_resolution(resolution)


def test_a_secret_that_is_no_ready_item_gets_a_secret_place_in_the_offered_plan():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: киваю (1)", master="если Тим отрубится - обшариваю карманы")))
    (offer,) = (one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"] if one["warns"])
    assert times(resolved(paste, campaign(sheet("Джек"), offer)), "Джек") == [(0, 1)]
    filled = campaign(sheet("Джек"), offer.replace("…", "шарю по углам (1)"))
    assert ["углам" in text for text in (post_for(paste, filled), public_part(post_for(paste, filled)))] == [
        True,
        False,
    ]
