"""An item that is played has met its condition, so its line in the post has none, and names its target."""

import pytest

from assistant import resolve
from tests.forum import as_displayed, campaign, codes, lone, move, post_for, resolved, sheet, times, two_turns
from tests.test_whose_roll import JACK, SHOT, pressing, turn

GAME = campaign("prose = true", JACK, sheet("Том", extra="npc = true"), SHOT)


@pytest.mark.parametrize(
    ("plan", "told"),
    [
        ("целюсь в Тома (1), стреляю (1) - если не сдастся", "Джек стреляет в Тома. Успех"),
        ("если Том ещё на ногах - стреляю в него (1)", "Джек стреляет в Тома. Успех"),
        ("стреляю в него, если Том дёрнется (1)", "Джек стреляет в Тома. Успех"),
        ("стреляю в Тома (1) - после того как залезет", "Джек стреляет в Тома. Успех"),
        ("если Том потянется к фонарю - стреляю в него (1)", "к фонарю - стреляет в него. Успех"),
    ],
)
def test_a_condition_is_asked_about_and_left_out_of_the_post(plan, told):
    paste = turn(move(f"Действия: {plan}", ("выстрел", 20)))
    assert told in as_displayed(post_for(paste, GAME))
    assert pressing(resolved(paste, GAME)).keys() & {"item-conditional", "item-on-cue"}


def test_a_deed_that_is_done_to_a_person_names_the_one_before_it():
    post = as_displayed(post_for(turn(move("Действия: щупаю пульс у Тома (1), обыскиваю его (1)")), GAME))
    assert "Джек обыскивает Тома." in post


@pytest.mark.parametrize(
    ("plan", "label", "item"),
    [
        ("Джек бежит к водокачке (1), там хватает Тома за шиворот (1)", "захват", "там хватает Тома за шиворот"),
        ("встаю (1), швырнуть керосинку (1)", "бросок лампы", "швырнуть керосинку"),
        ("встаю (1), жму оба курка (1)", "дробовик", "жму оба курка"),
    ],
)
def test_a_roll_finds_its_item_by_the_deed_in_other_words(plan, label, item):
    questions = resolve(turn(move(f"Действия: {plan}", (label, 35))), campaign(JACK)).questions
    assert [(one.code, one.facts["item"]) for one in questions if one.blocks or one.warns] in (
        [("test-unknown", item)],
        [("action-untested", item)],
    )


@pytest.mark.parametrize(
    ("item", "label", "offered"),
    [
        ("перевязываю Тома", "медицина", ["Интеллект", "Ловкость рук"]),
        ("уговариваю Тома", "уговоры", ["Обаяние"]),
        ("лезу на крышу", "лазание", ["Ловкость"]),
    ],
)
def test_the_suggested_test_fits_the_deed(item, label, offered):
    questions = resolve(turn(move(f"Действия: {item} (2)", (label, 35))), GAME).questions
    assert [one.answer.values["test"] for one in questions if one.code == "test-unknown"] == [offered]


def test_a_shot_is_offered_its_skill_before_any_sheet_is_in():
    questions = resolve(turn(move("Действия: стреляю (1)", ("выстрел", 35))), campaign()).questions
    assert [one.answer.values["skill"] for one in questions if one.code == "action-untested"] == ["Стрельба"]


def test_the_same_target_is_found_past_a_deed_with_none():
    plan = "Действия: стреляю в Тома (1), свищу коню (1), стреляю в него же (1)"
    post = as_displayed(post_for(turn(move(plan, ("выстрел", 20), ("выстрел", 30))), GAME))
    assert post.count("Джек стреляет в Тома.") == 2


@pytest.mark.parametrize("link", ["после неё", "после перевязки", "следом", "а дальше"])
def test_a_deed_after_the_rest_of_an_item_is_played_or_asked_about(link):
    paste = two_turns("Действия: перевязываю Тома (5)", f"Действия: продолжаю перевязку, {link} собираю саквояж (2)")
    result = resolved(paste, GAME)
    assert times(result, "Джек") == [(-3, 2), (2, 4)] or "item-swallowed" in pressing(result)


def test_one_who_is_grabbed_is_named_in_all_that_is_done_to_him_after():
    plan = "Действия: хватаю Тома за шиворот (1), тащу его к окну (1), выкидываю его на улицу (1)"
    post = as_displayed(post_for(turn(move(plan)), GAME))
    assert "тащит Тома к окну" in post and "выкидывает Тома на улицу" in post


def test_a_shot_takes_its_target_from_an_aim_that_names_the_gun():
    paste = turn(move("Действия: целюсь в Тома из винчестера (2), стреляю (1)", ("выстрел", 20)))
    assert "Джек стреляет в Тома. Успех" in as_displayed(post_for(paste, GAME))


def test_a_hit_and_a_miss_are_two_branches_and_the_second_is_a_shot_too():
    plan = "Стреляю в Гаса (1)\nЕсли промазал - стреляю ещё (1), если попал - в Пита (1)"
    assert lone(move(plan))["plan"][2]["text"] == "если попал - стреляю в Пита"
    assert "item-otherwise" in pressing(resolved(turn(move(plan)), campaign(JACK)))
    assert codes(lone(plan), "note").count("action-unclear") == 2
