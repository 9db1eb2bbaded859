"""Which turn a post belongs to, where the GM and the players say it in their own words."""

import pytest

from assistant import check
from tests.forum import campaign, checked, codes, dice, gm, move, resolved, room, sheet, times
from tests.test_gm_posts import after
from tests.test_whose_roll import JACK

SALLY = sheet("Салли")


@pytest.mark.parametrize(
    "news",
    [
        "Третий ход, господа.",
        "Третий раунд, ваши действия?",
        "Следующий ход — третий.",
        "Идёт третий ход, срок — пятница.",
        "Ход III.",
        "На очереди третий ход.",
        "Шкаф ещё едет. Даю третий.",
        "Вот вам и третий ход.",
        "Второй ход позади, стартует следующий.",
        "Жду ваши посты на третий ход.",
        "Третий ход, не зевайте.",
    ],
)
def test_a_clause_that_only_names_a_turn_opens_it(news):
    assert check(after(news)).turn == 3


@pytest.mark.parametrize(
    "news",
    [
        "Третий ход, боюсь, будет нескоро.",
        "Третий ход открою не раньше среды.",
        "На третий ход, если что, патронов не хватит.",
        "Первый бандит упал, идёт третий.",
        "Даю три хода на раздумья.",
        "Даю третий шанс.",
        "Если все отпишутся, начинаем третий ход.",
    ],
)
def test_other_words_about_a_turn_open_none(news):
    assert check(after(news)).turn == 2


def test_a_slip_in_the_number_is_mended_before_anyone_moves():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Ход 4."), gm("Опечатка. Ход 3, конечно."), ("Джек", move()))
    assert checked(paste)["posts"][-1]["turn"] == 3


@pytest.mark.parametrize("words", ["Это к прошлому ходу.", "Мастер, впиши в тот ход, пожалуйста."])
def test_a_late_move_says_so_in_other_words(words):
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Ход 3."), ("Салли", move(f"{words}\nДействия: жду (5)")))
    assert codes(checked(paste)["posts"][-1]) == ["post-set-aside"]


def test_a_missing_roll_sent_after_goes_to_the_turn_before():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Ход 3."), ("Джек", "Вот недостающий.\n" + dice(("выстрел", 5))))
    assert checked(paste)["posts"][-1]["turn"] == 2


@pytest.mark.parametrize("words", ["Уезжаю, вот заявка на третий ход.", "Заранее на следующий ход.", "Ход 3."])
def test_a_move_sent_ahead_waits_for_its_turn(words):
    moves = ("Джек", move("Действия: курю (3)")), ("Джек", move(f"{words}\nДействия: бегу к двери (2)"))
    posts = [gm("Ход 2."), *moves, ("Салли", move("Действия: курю (3)"))]
    settings = campaign(JACK, SALLY)
    assert codes(checked(room(*posts), settings)["posts"][2]) == ["post-ahead"]
    assert times(resolved(room(*posts), settings), "Джек") == [(0, 3)]
    later = resolved(room(*posts, gm("Ход 3."), ("Салли", move())), settings)
    assert times(later, "Джек") == [(0, 2)]
    assert not {"late-counted", "player-absent"} & {one["code"] for one in later["questions"]}
