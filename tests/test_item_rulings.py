"""A ruling on an item does what it says, and leaves every other doubt about the item open."""

import pytest

from assistant import parse_campaign
from tests.forum import campaign, gm, move, post_for, public_part, resolved, room, sheet, times

SHOT = '[actions."Выстрел"]\ntest = ["dexterity"]'
JACK = sheet("Джек")


def turn(*post, **options):
    return room(gm("Ход 2."), ("Джек", move(*post, **options)))


def ruling(item, *lines):
    return "\n".join(['[[turns.2.items]]\ncharacter = "Джек"', f'item = "{item}"', *lines])


def asked(paste, *sections):
    return {question["code"] for question in resolved(paste, campaign(JACK, SHOT, *sections))["questions"]}


def in_prose(*sections):
    return parse_campaign('version = 1\nsystem = "ellinwood"\nprose = true\n' + "\n".join([JACK, SHOT, *sections]))


@pytest.mark.parametrize(
    ("plan", "item", "doubt"),
    [
        ("Действия:\n- если дёрнется, пинаю стол\n- жду (4)", "пинаю", "item-conditional"),
        ("Действия:\n- стреляю дважды\n- жду (4)", "стреляю", "item-repeated"),
        ("Действия: пинаю стол (1), жду (1)\nПеремещения: потом бегу к двери", "бегу", "moves-afterwards"),
        ("Действия:\n- пинаю стол (1)\n- параллельно свищу\n- жду (4)", "свищу", "item-parallel"),
        ("Действия:\n- как добегу, пинаю стол\nПеремещения:\n- бегу к двери (2)", "пинаю", "acts-on-arrival"),
    ],
)
def test_a_price_does_not_settle_another_doubt(plan, item, doubt):
    paste = turn(plan, ("выстрел", 20))
    assert "cost-missing" in asked(paste)
    assert doubt in asked(paste, ruling(item, "cost = 1"))


def test_a_start_of_0_settles_the_doubt_about_the_start():
    paste = turn("Действия: пинаю стол (1), жду (1)\nПеремещения: потом бегу к двери (2)")
    assert "moves-afterwards" not in asked(paste, ruling("бегу", "start = 0"))


def test_the_gms_words_replace_the_players_and_change_no_result():
    paste = turn("Действия: стреляю в этого гада (1), жду (4)", ("выстрел", 20))
    settings = ruling("стреляю", 'told = "Джек палит от бедра"')
    post = post_for(paste, in_prose(settings))
    assert "[b]Джек[/b] палит от бедра. Успех, СУ 3." in post
    assert "Палит от бедра: 20 против 50" in post
    assert "стреля" not in post.lower()
    assert resolved(paste, in_prose(settings))["timeline"] == resolved(paste, in_prose())["timeline"]


def test_the_gms_words_are_not_retold():
    post = post_for(turn("Перемещения: бегу к двери (2), жду (3)"), in_prose(ruling("бегу", 'told = "бежит к двери"')))
    assert "[b]Джек[/b] бежит к двери." in post


def test_the_gms_words_for_a_secret_item_stay_secret():
    paste = turn("Ждёт.", master="Действия: достать нож (1), ждать (4)")
    post = post_for(paste, in_prose(ruling("нож", 'told = "тянет клинок из сапога"')))
    assert "клинок" in post
    assert "клинок" not in public_part(post)


def test_the_gms_words_stay_text():
    post = post_for(turn("Действия: пинаю стол (1), жду (4)"), in_prose(ruling("пинаю", 'told = "пинает [/b][url]"')))
    assert "[url]" not in post


def test_the_list_of_rolls_is_in_the_third_person_too():
    post = post_for(turn("Действия: стреляю в Билла (1), жду (4)", ("выстрел", 20)), in_prose())
    assert "Стреляет в Билла: 20 против 50" in post


def test_a_secret_attack_may_be_shown_to_everyone_and_the_rest_stays_secret():
    paste = turn("Лежит.", ("выстрел", 20), master="Действия: стреляю в Билла (1), прячу письмо (2)")
    (offer,) = (one for one in resolved(paste, in_prose())["questions"] if one["code"] == "attack-unseen")
    assert "Билла" not in public_part(post_for(paste, in_prose()))
    shown = public_part(post_for(paste, in_prose(offer["toml"])))
    assert "стреляет в Билла. Успех, СУ 3." in shown
    assert "письмо" not in shown


def test_a_price_goes_to_the_new_item_and_not_to_its_carried_twin():
    first, second = move("Действия: пинаю дверь (4)"), move("Действия: добиваю (1), свищу (0,5), пинаю дверь")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    struck = '[[turns.3.items]]\ncharacter = "Джек"\nitem = "добиваю"\ndrop = true'
    (offer,) = (one for one in resolved(paste, campaign(JACK, struck))["questions"] if one["code"] == "cost-missing")
    assert times(resolved(paste, campaign(JACK, struck, offer["toml"])), "Джек") == [(-3, 1), (1, 1.5), (1.5, 2.5)]


@pytest.mark.parametrize(
    ("post", "master", "doubt"),
    [
        ("Действия: стреляю дважды (2), жду (3)\nP.S. и пинаю стол", "", "deed-still-out"),
        ("Действия: стреляю дважды (2), жду (3)", "при случае роняю ключ в бочку", "master-message"),
    ],
)
def test_a_plan_rewritten_for_one_doubt_leaves_the_other_open(post, master, doubt):
    paste = turn(post, master=master)
    (offer,) = (one for one in resolved(paste, campaign(JACK, SHOT))["questions"] if one["code"] == "item-repeated")
    assert doubt in {
        one["code"] for one in resolved(paste, campaign(JACK, SHOT, offer["toml"]))["questions"] if one["warns"]
    }
