"""The question about a replan offers the moment that the thread has named, and says at once if the Реакция fails."""

import pytest

from tests.forum import campaign, gm, move, resolved, room, sheet, times

NEW_PLAN = "Действия: лечь (0,5)"


def played(said_by_gm, said_by_player, *rulings, reaction=5):
    first = move("Действия: ждать (0,5), свистеть (1), кричать (1), петь (3)", reaction=reaction)
    posts = ("Джек", first), ("Билл", move(reaction=5)), gm(said_by_gm), ("Джек", f"{said_by_player}\n{NEW_PLAN}")
    return resolved(room(gm("Ход 2."), *posts), campaign(sheet("Джек"), sheet("Билл"), *rulings))


def question(result, code):
    (found,) = [one for one in result["questions"] if one["code"] == code]
    return found


@pytest.mark.parametrize(
    ("said_by_gm", "said_by_player", "moment"),
    [
        ("Взрыв!", "Меняю план с 1,5.", "1.5"),
        ("Взрыв! С момента 2,5 можно перепланировать.", "Перепланирую.", "2.5"),
        ("Взрыв! Новые планы — с 2.", "Меняю план с 0,5.", "2"),
        ("В момент 1,5 падает люстра, можете менять план.", "Перепланирую.", "1.5"),
        ("Взрыв! Планы со 2-го этажа не видны.", "Перепланирую, хоть и с 15 метров.", "1"),
    ],
)
def test_c10_the_moment_on_offer_is_the_one_named(said_by_gm, said_by_player, moment):
    assert f"at = {moment}  #" in question(played(said_by_gm, said_by_player), "replan-moment")["toml"]


def test_c10_a_moment_given_to_one_is_offered_to_the_next():
    given = '[[turns.2.replans]]\ncharacter = "Билл"\nat = 2.5\nplan = "лечь (1)"'
    assert "at = 2.5  #" in question(played("Взрыв!", "Перепланирую.", given), "replan-moment")["toml"]


def test_c10_no_moment_is_waited_for_where_the_reaction_forbids_the_replan():
    result = played("Взрыв!", "Меняю план с 1,5.", reaction=99)
    assert not any(one["blocks"] for one in result["questions"])
    allowed = played("Взрыв!", "Меняю план с 1,5.", question(result, "replan-unearned")["toml"], reaction=99)
    assert times(allowed, "Джек") == [(0, 0.5), (0.5, 1.5), (1.5, 2)]


@pytest.mark.parametrize(
    ("plan", "ruling", "expected"),
    [
        ("Переигрываю с 1,5: к чёрту песни, лечь (0,5), встать (1)", "", [(1.5, 2), (2, 3)]),
        ("Переигрываю с 1,5: ну и дела, лечь (0,5), встать (1)", "ну и дела", [(1.5, 2), (2, 3)]),
        ("Новый план: лечь (0,5), с 2,5: встать (0,5)", "", [(1.5, 2), (2.5, 3)]),
    ],
)
def test_c10_the_moments_of_a_replan_count_from_the_start_of_the_turn(plan, ruling, expected):
    first = move("Действия: свистеть (1,5), петь (4)", reaction=5)
    rulings = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1.5\n'
    rulings += f'[[turns.2.items]]\ncharacter = "Джек"\nitem = "{ruling}"\ndrop = true' if ruling else ""
    result = resolved(room(gm("Ход 2."), ("Джек", first), ("Джек", plan)), campaign(sheet("Джек"), rulings))
    assert times(result, "Джек")[1:] == expected


def replanned(plan):
    first = move("Действия: свистеть (1,5), петь (4)\nПеремещения: лезть в окно (2)", reaction=5)
    rules = campaign(sheet("Джек"), '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1.5')
    return resolved(room(gm("Ход 2."), ("Джек", first), ("Джек", plan)), rules)


def test_c10_new_movements_alone_leave_the_actions_as_they_were():
    assert times(replanned("Перемещения: прыгаю назад (1)"), "Джек") == [(0, 1.5), (0, 2), (2, 3), (1.5, 5.5)]


def test_c10_a_replan_may_give_its_spans_after_a_few_words():
    assert times(replanned("Тогда так: 1,5-2 кричу, 2-3 машу рукой"), "Джек") == [(0, 1.5), (1.5, 2), (0, 2), (2, 3)]


def test_c10_a_new_movement_beside_one_under_way_is_shown():
    assert "start = 2" in question(replanned("Перепланирую: ползу к двери (2)"), "moves-overlap")["toml"]
