"""C6: the rest of an item, written in other words or in the other list."""

import pytest

from tests.forum import campaign, resolved, times, two_turns
from tests.test_whose_roll import JACK, pressing


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Действия: лью воду на фитиль (4)", "Действия: доливаю воду, свищу (1)"),
        ("Перемещения: отхожу за печку (4)", "Добегаю до печки, свищу (1)"),
    ],
)
def test_an_unpriced_ending_of_the_item_under_way_holds_nothing_up(first, second):
    result = resolved(two_turns(first, second), campaign(JACK))
    assert [one["code"] for one in result["questions"] if one["blocks"]] == []
    assert len(result["timeline"]) == 2


@pytest.mark.parametrize("rest", ["долезть (1)", "долезаю (1)", "лезть дальше (1)"])
def test_the_rest_of_an_item_may_be_written_in_the_other_list(rest):
    paste = two_turns("Действия: лезу по лестнице наверх (4)", f"Действия: свищу (1)\nПеремещения: {rest}")
    assert len(resolved(paste, campaign(JACK))["timeline"]) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("нашарить дробовик (4)", "довзвести курки (1)"),
        ("бежать к саквояжу (4)", "схватить саквояж (1)"),
        ("бегу к коновязи (4)", "отвязываю лошадей (1)"),
        ("закрываю дверь на засов (4)", "разбить окно (1)"),
    ],
)
def test_a_plainly_different_deed_is_not_asked_about(first, second):
    assert pressing(resolved(two_turns(f"Действия: {first}", f"Действия: {second}"), campaign(JACK))) == {}


def test_a_shot_on_a_condition_is_no_rest_of_the_one_under_way():
    paste = two_turns("Действия: жду (2,5), выстрел (1)", "Действия: если Лу побежит - стреляю в лошадь (1)")
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-0.5, 0.5), (0.5, 1.5)]


def test_an_ending_may_change_its_roots_last_letter():
    paste = two_turns("Действия: тяну (3,5)", "Действия: дотягиваю (0,5)")
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-3, 0.5)]


def test_of_two_likely_items_the_one_in_the_same_words_is_asked_about():
    paste = two_turns("Действия: вылезаю (2), бегу к шпалам (2)", "Действия: вылезаю (1), бегу к шпалам (2), копаю (2)")
    assert "item = 2" in pressing(resolved(paste, campaign(JACK)))["maybe-restated"]["toml"]
