"""An edit or a master message changes the items that it speaks of, and loses none of the others."""

import pytest

from assistant.parsing.post import read_text
from tests.forum import campaign, gm, move, post_for, public_part, resolved, room, sheet, times

ITEMS = ["встать", "открыть денник", "свистнуть"]
LIST = "1. встать (1)\n2. открыть денник (2)\n3. свистнуть (2)\n\n"


def plan(post):
    return [item.text for item in read_text(post).plan]


def turn(post, *answers):
    return room(gm("Ход 2."), ("Джек", post)), campaign(sheet("Джек"), *answers)


def warnings(post):
    return {one["code"]: one["toml"] for one in resolved(*turn(post))["questions"] if one["warns"]}


@pytest.mark.parametrize("heading", ["", "Действия:\n"])
@pytest.mark.parametrize(
    ("edit", "items", "codes"),
    [
        ("UPD: ещё перезаряжаю (2)", [*ITEMS, "ещё перезаряжаю"], []),
        ("UPD: забыл, ложусь (1), ползу (2)", [*ITEMS, "ложусь", "ползу"], []),
        ("UPD: забыл цены\nДействия: встать (1), открыть денник (1), свистнуть (3)", ITEMS, []),
        ("UPD:\n4. лечь (1)", [*ITEMS, "лечь"], []),
        ("UPD: открываю ворота (2)", ITEMS, ["change-unread"]),
        ("UPD:\n1. лечь (1)", ["лечь"], ["plan-updated"]),
        ("UPD:\n1. встать (1)\n2. открыть денник (1)\n3. свистнуть (3)", ITEMS, []),
    ],
)
def test_an_edit_adds_or_replaces_or_is_left_to_the_gm(heading, edit, items, codes):
    post = move(heading + LIST + edit)
    assert (plan(post), list(warnings(post))) == (items, codes)


def test_a_master_message_is_no_part_of_an_edit_above_it():
    assert plan(move(LIST + "UPD: поправила опечатку", master="Роняю ключ (0,5)")) == [*ITEMS, "Роняю ключ"]


@pytest.mark.parametrize("opening", ["На самом деле денник", "Денник"])
def test_a_denied_item_alone_gives_its_place_to_the_secret_one(opening):
    thread, settings = turn(move(LIST, master=f"{opening} не открываю, а прячу динамит (1)"))
    assert times(resolved(thread, settings), "Джек") == [(0, 1), (1, 2), (2, 4)]
    shown = public_part(post_for(thread, settings))
    assert [word in shown for word in ("свистнуть", "денник", "динамит")] == [True, False, False]


def test_a_secret_deed_on_the_run_is_offered_its_moment_and_stays_secret():
    post = move("Спрыгиваю (1), бегу к Тоби (2), сажусь (2).", master="Пока бегу, подбираю кошелёк (0,5)")
    thread, settings = turn(post, warnings(post)["secret-meanwhile"])
    assert sorted(times(resolved(thread, settings), "Джек")) == [(0, 1), (1, 1.5), (1, 3)]
    shown = public_part(post_for(thread, settings))
    assert [word in shown for word in ("Тоби", "кошелёк")] == [True, False]


def test_once_more_repeats_the_item_before():
    assert plan(move("бью кулаком (1), ещё раз (1), и ещё (1)")) == ["бью кулаком", *["бью кулаком ещё раз"] * 2]


@pytest.mark.parametrize(
    ("later", "spans"), [("Ах да, целюсь в фонарь (2).", [(0, 1), (1, 3)]), ("Целюсь в фонарь (2).", [(0, 2)])]
)
def test_a_later_post_adds_to_the_plan_only_if_it_says_so(later, spans):
    thread = room(gm("Ход 2."), ("Джек", move("Действия: встать (1)")), ("Джек", later))
    assert times(resolved(thread, campaign(sheet("Джек"))), "Джек") == spans


def test_an_item_sheds_the_brackets_of_a_postscript():
    assert plan(move("Действия: встать (1)\n(P.S. прячу письмо — 2 ОД)")) == ["встать", "прячу письмо"]


def test_a_secret_deed_takes_the_place_of_the_item_that_it_is_instead_of():
    post = move(LIST, master="на самом деле вместо денника вытаскиваю часы (1), бросок 4 на это")
    assert times(resolved(*turn(post)), "Джек") == [(0, 1), (1, 2), (2, 4)]
    assert list(warnings(post)) == ["cover-shown"]


@pytest.mark.parametrize("line", ["Взвожу курок - это 2 очка", "К сейфу не иду, вместо этого взвожу курок (2)"])
def test_an_item_keeps_only_its_deed(line):
    assert [text.lower() for text in plan(move(f"Действия: {line}"))] == ["взвожу курок"]


def test_a_secret_list_under_any_label_follows_the_open_one_and_the_gm_is_asked():
    post = move("Действия: встать (1), свистнуть (1)", master="Реально: кладу динамит (1), бегу к лазу (3)")
    assert times(resolved(*turn(post)), "Джек") == [(0, 1), (1, 2), (2, 3)]
    assert list(warnings(post)) == ["two-plans"]


def test_the_words_that_lead_into_a_new_list_are_no_unread_change():
    post = move("Действия: встать (1), лечь (4)\nUPD: ой, он же не добежал. тогда так:\nДействия: встать (2), лечь (3)")
    assert warnings(post) == {}


@pytest.mark.parametrize(
    ("post", "items"),
    [
        ("о, тогда перепланирую: с 1 взвожу курок (0,5)", ["взвожу курок"]),
        ("Действия: осматриваться не буду, спрыгиваю (1)", ["спрыгиваю"]),
        ("Действия: лечь (1)\nПеремещения: пока стою", ["лечь"]),
        (
            "Действия: лечь (1)\nСообщение мастеру:\nПока никто не видит, прячу ключ (0,5)",
            ["лечь", "Пока никто не видит, прячу ключ"],
        ),
    ],
)
def test_words_around_a_deed_neither_hide_it_nor_become_one(post, items):
    assert plan(post) == items


def test_an_unpriced_deed_of_a_master_message_is_offered_as_a_secret_item():
    post = move("Действия: встать (1), свистнуть (1)", master="при первой возможности роняю ключ в бочку")
    priced = warnings(post)["master-message"].replace("бочку", "бочку (1)")
    thread, settings = turn(post, priced)
    assert times(resolved(thread, settings), "Джек") == [(0, 1), (1, 2), (2, 3)]
    assert [word in public_part(post_for(thread, settings)) for word in ("свистнуть", "ключ")] == [True, False]


def test_a_secret_deed_is_offered_beside_the_deed_that_it_names():
    post = move("Действия: перевязываю Салли (2), встать (1)", master="пока перевязываю, вытаскиваю ключ (1)")
    assert sorted(times(resolved(*turn(post, warnings(post)["secret-meanwhile"])), "Джек")) == [(0, 1), (0, 2), (2, 3)]


@pytest.mark.parametrize("lead", ["на самом деле", "из-за стойки", "с левой руки"])
def test_an_unpriced_deed_with_a_late_verb_opens_a_priced_sentence(lead):
    items = plan(move("Лежит.", master=f"{lead} стреляю в Пита, потом прячу дерринджер (1) и беру векселя (2)"))
    assert [item.endswith("стреляю в Пита") for item in items] == [True, False, False]


def test_the_gm_is_told_which_part_of_a_master_message_was_counted():
    post = move("Лежит.", master="Роняю ключ (1). При случае подмигиваю Салли так, чтобы Пит не заметил.")
    (message,) = (one["message"] for one in resolved(*turn(post))["questions"] if "подмигиваю" in one["message"])
    assert "Роняю" not in message
    post = move("Лежит.", master="под шумок и без лишних слов подмигиваю Салли, потом роняю ключ (1)")
    (message,) = (one["message"] for one in resolved(*turn(post))["questions"] if "подмигиваю" in one["message"])
    assert "посчитано только «роняю ключ»" in message


def test_an_unpriced_deed_in_the_third_person_is_an_item_of_its_own():
    assert plan("План: пятится дальше, выстрел в Коула (1), ждать (1)") == [
        "пятится дальше",
        "выстрел в Коула",
        "ждать",
    ]


def test_a_true_deed_done_meanwhile_keeps_the_open_plan_and_is_offered_a_partner():
    post = move("Действия: изображаю обморок (2), отползаю (2)", master="На самом деле пока лежу достаю нож (1,5)")
    thread, settings = turn(post, warnings(post)["secret-meanwhile"])
    assert sorted(times(resolved(thread, settings), "Джек")) == [(0, 1.5), (0, 2), (2, 4)]
    assert "нож" not in public_part(post_for(thread, settings))
