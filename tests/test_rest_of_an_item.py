"""Whether the first item of a new plan is the rest of the one that the turn's end cut off (C6)."""

import pytest

from tests.forum import (
    campaign,
    checked,
    codes,
    gm,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
    times,
    two_turns,
)

GAME = campaign(sheet("Джек"))


def played(begun, new):
    """`begun` has one point left."""
    result = resolved(two_turns(f"Действия: жду (2), {begun} (2)", f"Действия: {new}, курю (5)"), GAME)
    return times(result, "Джек")[1], {one["code"] for one in result["questions"]}


@pytest.mark.parametrize(
    ("begun", "new"),
    [
        ("залить огонь", "доливаю (1)"),
        ("тянуть", "тяну Дока дальше (1)"),
        ("взлом сейфа", "всё ещё вожусь с сейфом (1)"),
        ("гружу мешки на телегу", "погрузка мешков, прод. (1)"),
        ("открыть ворота", "распахиваю ворота до конца (1)"),
        ("рою яму", "докапываю (1)"),
        ("тушу сено попоной", "Дотушиваю (0,5)"),
        ("ткнуть вилами", "дотыкиваю вилами (1)"),
        ("прыгаю в окно", "Долетаю (1)"),
        ("доковылять до Мэгги", "Дойти (1)"),
        ("обыскиваю Бака", "обыск (1)"),
    ],
)
def test_the_rest_is_not_charged_again(begun, new):
    assert played(begun, new)[0] == (1, 6)


def test_a_verb_that_only_begins_with_do_finishes_nothing():
    assert played("связываю пленного", "допрашиваю пленного (1)")[0] == (1, 2)


@pytest.mark.parametrize("new", ["докуриваю сигару (1)", "продолжаю следить за окнами (1)"])
def test_the_gm_hears_of_a_rest_that_shares_no_word(new):
    assert "taken-as-rest" in played("сматываю лассо", new)[1]


def test_a_shared_name_makes_no_later_item_the_rest():
    thread = two_turns("Действия: жду (2), вяжу Сэма (2)", "Действия: затягиваю узел (1), подбираю винтовку Сэма (4)")
    asked = [one["message"] for one in resolved(thread, GAME)["questions"]]
    assert any("затягиваю узел" in one for one in asked) and not any("винтовку" in one for one in asked)


@pytest.mark.parametrize(
    "ruling", ["", '[[turns.3.items]]\ncharacter = "Джек"\nitem = "Докидываю фонарь"\ndrop = true']
)
def test_the_item_that_shares_a_word_is_asked_about_whatever_stands_before_it(ruling):
    lantern = "Докидываю фонарь" + ("" if ruling else " (0,5)")
    thread = two_turns("Действия: жду (2), отхожу в денник (2)", f"Действия: {lantern}, затем ныряю в денник (2)")
    asked = resolved(thread, campaign(sheet("Джек"), ruling))["questions"]
    assert any("ныряю в денник" in one["message"] for one in asked if one["code"] == "maybe-restated")


@pytest.mark.parametrize(
    "deed", ["от бедра стреляю в Джо", "не целясь стреляю", "из-за стойки кидаю бутылку", "через окно выпрыгиваю"]
)
def test_the_rest_does_not_swallow_a_deed_whose_verb_comes_late(deed):
    assert played("перезаряжаю обрез", f"дозаряжаю, {deed} (1)")[0] == (1, 2)


SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]'


@pytest.mark.parametrize(("rest", "offers"), [("Заканчиваю выстрел", 0), ("Жму на спуск (0,5)", 1)])
def test_a_second_shot_after_the_rest_of_the_first_gets_the_new_roll(rest, offers):
    first = move("Действия: жду (2,5), выстрел в Сэма (1)", ("выстрел", 44))
    second = move(f"Действия: {rest}, передёргиваю затвор (1) и ещё раз в Сэма (1)", ("выстрел", 5))
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    asked = resolved(paste, campaign(sheet("Джек"), SHOT))["questions"]
    answers = [one["toml"] for one in asked if one["code"] == "roll-names-action"]
    tests = resolved(paste, campaign(sheet("Джек"), SHOT, *answers))["tests"]
    assert (len(answers), [one["roll"] for one in tests if one["purpose"] == "action"]) == (offers, [44, 5])


def test_going_on_with_what_never_began_is_no_rest_of_another_item():
    paste = two_turns("Действия: перезаряжаюсь (4), сбиваю пламя (2)", "Действия: сбиваю пламя дальше, свищу (1)")
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert "maybe-restated" not in asked
    assert times(resolved(paste, campaign(sheet("Джек"), asked["never-begun"])), "Джек")[1] == (1, 3)


def test_a_movement_finished_in_the_other_list_holds_the_next_one_up():
    rest = "Действия: свищу (1)\nПеремещения: допячиваюсь до двери (2), выхожу во двор (1)"
    result = resolved(two_turns("План: поднимаю руки (1), пячусь к чёрному ходу (4)", rest), campaign(sheet("Джек")))
    assert times(result, "Джек")[-1] == (2, 3)


@pytest.mark.parametrize(("start", "moment"), [("с 3", 0), ("с 4", 1)])
@pytest.mark.parametrize(
    ("words", "code"), [("Действия: дооткрываю засов (1)", "never-begun"), ("Дальше по плану.", "plan-as-before")]
)
def test_an_item_offered_from_the_turn_before_leaves_that_turns_moment_behind(start, moment, words, code):
    paste = two_turns(f"Действия: {start} открываю засов (2)", words)
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert times(resolved(paste, campaign(sheet("Джек"), asked[code])), "Джек") == [(moment, moment + 2)]


def test_doing_to_the_end_what_never_began_is_offered_at_its_price():
    paste = two_turns("Действия: жду (3), отвязываю коня (2)", "Действия: отвязываю до конца")
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert times(resolved(paste, campaign(sheet("Джек"), asked["never-begun"])), "Джек") == [(0, 2)]


@pytest.mark.parametrize(
    ("old", "new"), [("бросаю нож (1)", "добрасываю нож"), ("стреляю (1)", "дострелять что начал")]
)
def test_finishing_what_is_finished_is_offered_to_be_struck_out(old, new):
    paste = two_turns(f"Действия: жду (2), {old}", f"Действия: {new}, встаю (1)")
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert times(resolved(paste, campaign(sheet("Джек"), asked["already-done"])), "Джек") == [(0, 1)]


def test_the_end_of_a_throw_that_never_began_is_offered_as_that_throw():
    paste = two_turns(
        "Действия: жду (3), хватаю фонарь (1), швырнуть его в Сэма (1)", "Действия: добрасываю фонарь (0,5)"
    )
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert "швырнуть его в Сэма (1)" in asked["never-begun"]


@pytest.mark.parametrize("item", ["докидываю нож", "огреваю его кадилом", "дорезаю его"])
def test_an_attack_in_rarer_words_does_not_go_untested_in_silence(item):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {item} (1), жду (4)")))
    asked = resolved(paste, campaign(sheet("Джек"), sheet("Сэм", extra="npc = true")))["questions"]
    assert "attack-unrolled" in [one["code"] for one in asked]


@pytest.mark.parametrize(
    ("begun", "words", "remarks"),
    [
        ("стреляю (1)", "Заканчиваю выстрел.", []),
        ("целюсь в дверь (1)", "Доцеливаюсь, но стрелять не буду, там свои.", []),
        ("стреляю (1)", "Пыль ест глаза.", ["carry-ignored"]),
    ],
)
def test_one_who_says_that_she_finishes_an_item_is_not_told_to(begun, words, remarks):
    paste = two_turns(f"Действия: жду (2,5), {begun}", f"{words} Спрыгиваю (1), бегу к двери (4)")
    assert codes(checked(paste)["posts"][-1]) == remarks


def test_an_item_written_anew_with_no_price_is_suggested_at_the_old_one():
    paste = two_turns("Действия: жду (3), выбиваю дверь ногой (2,5)", "Действия: выбиваю дверь")
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    assert "cost = 2.5" in asked["cost-missing"]


def test_a_shot_at_another_is_no_rest_of_one_that_was_cancelled():
    paste = two_turns("Действия: жду (1), целюсь в Гарри (1,5), выстрел (1,5)", "Действия: стреляю в Косого (1)")
    cancelled = '[[turns.3.items]]\ncharacter = "Джек"\nitem = "выстрел"\ncancel_at = 0\nrest_continues = true'
    assert times(resolved(paste, campaign(sheet("Джек"), cancelled)), "Джек")[-1] == (0, 1)


def test_getting_out_of_the_water_is_not_played_beside_the_swim_in_silence():
    paste = two_turns("Перемещения: плыву к берегу (4,5)", "вылезаю на берег (1), перезаряжаю обрез (2)")
    assert "moves-overlap" in [one["code"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]]


def test_an_open_shot_that_never_began_stays_open_beside_a_secret():
    second = move("Действия: заканчиваю выстрел, жду (4)", master="Попутно незаметно сую в карман флакон (0,5)")
    paste = room(gm("Ход 2."), ("Джек", move("Действия: жду (3), выстрел в Слима (1)")), gm("Ход 3."), ("Джек", second))
    asked = {one["code"]: one["toml"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]}
    post = public_part(post_for(paste, campaign(sheet("Джек"), asked["never-begun"])))
    assert "в Слима" in post
    assert "флакон" not in post
