"""Players leave out what is plain from the item before, and add what is no part of the deed."""

import pytest

from assistant import parse_campaign
from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, move, post_for, public_part, resolved, sheet
from tests.test_whose_roll import SHOT, pressing, rolled, turn

JACK = sheet("Джек")


@pytest.mark.parametrize(
    ("later", "meant"),
    [
        ("потом в Пита", "стреляю в Пита"),
        ("взвожу (0,5), и в Пита", "стреляю в Пита"),
        ("второй по Питу", "стреляю по Питу"),
        ("ещё один", "стреляю в Сэма ещё раз"),
        ("если попал, то в Пита", "если попал, то стреляю в Пита"),
        ("потом в укрытие", "в укрытие"),
        ("второй в кобуру", "второй в кобуру"),
        ("встаю (1), потом в Подкову", "в Подкову"),
    ],
)
def test_an_item_with_only_a_target_repeats_the_attack_before_it(later, meant):
    assert read_text(f"Действия: стреляю в Сэма (1), {later} (1)").plan[-1].text == meant


@pytest.mark.parametrize("later", ["ещё раз", "ещё один"])
def test_an_open_item_borrows_nothing_from_a_private_one(later):
    paste = turn(move(f'Действия:\n1. [private="Салли"]режу Сэма ножом, бью (1)[/private]\n2. {later} (1)'))
    assert "Сэм" not in public_part(post_for(paste, campaign(JACK)))


def test_numbers_that_lead_the_items_and_do_not_rise_are_costs():
    plan = read_text("Действия:\n1 - выстрел\n0,5 - взвести\n1 - выстрел").plan
    assert [(item.start, item.cost) for item in plan] == [(None, 1), (None, 0.5), (None, 1)]


def test_a_roll_that_names_an_attack_is_offered_to_an_unknown_deed_at_someone():
    paste = turn(move("Действия: из обоих стволов в Сэма (1), жду (4)", ("выстрел", 20)))
    (question,) = pressing(resolved(paste, campaign(JACK, SHOT))).values()
    result = resolved(paste, campaign(JACK, SHOT, question["toml"]))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_a_second_roll_beside_an_unknown_deed_is_not_called_a_reroll():
    paste = turn(move("Действия: выстрел (1), из второго ствола в Сэма (4)", ("выстрел", 20), ("выстрел", 30)))
    assert codes(checked(paste, campaign(JACK, SHOT))["posts"][1]) == []


@pytest.mark.parametrize(
    ("remark", "doubts"),
    [
        ("ой, не в Сэма, в Пита конечно", ["remark-after-move"]),
        ("*в Пита", ["remark-after-move"]),
        ("без прицеливания, сразу", ["remark-after-move"]),
        ("прицел 1 очко, а не 2", ["change-unread"]),
        ("Джек стиснул зубы.", []),
        ("Спасибо, мастер", []),
    ],
)
def test_a_short_post_after_the_move_is_shown_to_the_gm(remark, doubts):
    paste = turn(move("Действия: целюсь (2), стреляю в Сэма (1)", ("выстрел", 20)), remark)
    assert list(pressing(resolved(paste, campaign(JACK, SHOT)))) == doubts


@pytest.mark.parametrize(
    "note",
    ["(1, кубик приложил)", "- 1 ОД (бросок ниже)", "(1) — надеюсь, успею))", "(1) // извините за задержку"],
)
def test_a_note_on_an_item_stays_out_of_the_post(note):
    settings = parse_campaign(f'version = 1\nsystem = "ellinwood"\nprose = true\n{JACK}')
    assert "[/b] встаёт.\n" in post_for(turn(move(f"Действия:\n1. встаю {note}\n2. жду (4)")), settings)


def test_a_question_inside_the_plan_goes_to_the_gm_and_not_into_the_post():
    paste = turn(move("Действия:\n1. свищу (1). Мастер, там же метров пять?\n2. жду (4)"))
    assert "метров" not in post_for(paste, campaign(JACK))
    assert any("метров пять" in one["message"] for one in resolved(paste, campaign(JACK))["questions"])


def test_at_once_may_close_the_item():
    paste = turn(move("Действия: свищу (1), бегу к двери (2) - одновременно"))
    assert list(pressing(resolved(paste, campaign(JACK)))) == ["item-parallel"]
