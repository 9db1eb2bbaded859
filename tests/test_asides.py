"""Talk about the game is no move, opens no turn, and changes no plan in silence."""

import pytest

from tests import chases
from tests.desk import Desk
from tests.forum import campaign, checked, codes, dice, gm, move, resolved, room, sheet, times
from tests.test_odd_words import MASTER, SHOT
from tests.test_untidy_plans import JACK, asked, two_turns

BASE = "Джек", move("Действия: выхватить револьвер (1), выстрел в Билла (1), ждать (3)", ("выстрел", 40), reaction=5)


@pytest.mark.parametrize("said", ["Спасибо, мастер! Отпишусь завтра.", "Мастер, а я попал?", "Я в отъезде до среды."])
def test_a_word_to_the_gm_is_not_accused_and_its_author_is_still_awaited(said):
    report = checked(room(gm("Ход 2."), BASE, gm("Ход 3."), ("Джек", said)))
    assert (report["posts"][-1]["turn"], codes(report["posts"][-1])) == (3, [])
    assert [one["character"] for one in report["awaited"]] == ["Джек"]


def test_c4_a_story_with_no_dice_is_still_a_faulty_move():
    post = checked(room(gm("Ход 2."), ("Джек", "Джек молча смотрит в окно.")))["posts"][-1]
    assert codes(post, "error") == ["composure-missing", "plan-missing", "reaction-missing", "speed-missing"]


def test_c2_a_roll_sent_for_the_turn_before_counts_there():
    late = "Джек", f"Докидываю волнение за прошлый ход.\n{dice(('Волнение', 30))}"
    posts = checked(room(gm("Боевой режим."), BASE, gm("Ход 2."), late))["posts"]
    assert [(post["turn"], codes(post, "error")) for post in posts[1::2]] == [(1, []), (1, [])]


@pytest.mark.parametrize(
    ("said", "turn"),
    [
        ("Джек, твой выстрел уйдёт на ход 3.", 2),
        ("Жду до пятницы, потом ход 3.", 2),
        ("Ход 3 — в субботу.", 2),
        ("После боя вернёмся в основной режим.", 2),
        ("Основной режим в соседней комнате.", 2),
        ("В обычном режиме слов не считаю, а тут их 15.", 2),
        ("Пока не снимаю боевой режим.", 2),
        ("Переходим на ход 3.", 3),
        ("Жду заявки на ход 3.", 3),
        ("Ход 3 — до субботы.", 3),
        ("Переходим в основной режим.", None),
        ("Сэм поднимает руки. Боёвка закончилась.", None),
    ],
)
def test_a_turn_or_a_mode_that_is_only_mentioned_does_not_begin(said, turn):
    assert checked(room(gm("Ход 2."), BASE, gm(said), ("Билл", move())))["posts"][-1]["turn"] == turn


def test_a_post_sent_again_at_the_gms_word_replaces_the_plan_and_rolls_nothing_twice():
    again = "Джек", move("Действия: лечь (1), выстрел в Билла (1)", ("выстрел", 40), reaction=5)
    text = room(gm("Ход 2."), BASE, gm("Джек, перепиши план."), again)
    assert [(post["turn"], codes(post, "error")) for post in checked(text)["posts"][1::2]] == [(2, []), (2, [])]
    assert times(resolved(text, campaign(JACK)), "Джек") == [(0, 1), (1, 2)]


@pytest.mark.parametrize(
    ("later", "told"),
    [("Выстрел отменяю.", True), ("Стреляю в Рыжего.", True), ("Мастер, а куда я стреляю?", False), ("— Эй!", False)],
)
def test_a_later_post_that_may_change_the_plan_is_shown_to_the_gm(later, told):
    assert (
        bool(
            {"change-unread", "plan-amended"}
            & asked(resolved(room(gm("Ход 2."), BASE, ("Джек", later)), campaign(JACK))).keys()
        )
        is told
    )


@pytest.mark.parametrize(
    ("said", "code"), [("Дым: всем -10 к стрельбе.", "posted-modifier"), ("Джек теряет сознание.", "posted-out")]
)
def test_a_ruling_that_is_only_in_the_thread_is_pointed_out(said, code):
    assert code in asked(resolved(room(gm(f"Ход 2. {said}"), BASE), campaign(JACK)))
    assert code not in asked(resolved(room(gm("Ход 2. До двери 2-3 шага. Джек не убит."), BASE), campaign(JACK)))


def test_c5_a_movement_meant_for_afterwards_can_be_moved_there():
    text = room(gm("Ход 2."), ("Джек", move("Действия: встать (1), крикнуть (1)\nПеремещения: потом бег к двери (3)")))
    answer = asked(resolved(text, campaign(JACK)))["moves-afterwards"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек")[-1] == (2, 5)


def test_c6_points_counted_from_the_start_of_the_fight_can_be_brought_back():
    text = two_turns("Действия: перезарядка (5)", "Действия: 3-5 перезарядка, 5-6 лечь")
    answer = asked(resolved(text, campaign(JACK)))["counted-on"]
    assert times(resolved(text, campaign(JACK, answer)), "Джек") == [(-3, 2), (2, 3)]


def test_c6_a_second_deed_in_a_restated_item_is_pointed_out():
    text = two_turns("Действия: перезарядить (5)", "Действия: закончить перезарядку и выстрелить (3)")
    assert "item-swallowed" in asked(resolved(text, campaign(JACK)))


def test_c6_a_run_to_another_place_is_another_run():
    text = two_turns("Перемещения: бег к двери (5)", "Перемещения: бег к окну (3)")
    assert times(resolved(text, campaign(JACK)), "Джек") == [(-3, 2), (2, 5)]


REPLAN = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1'


def test_c10_a_replan_that_repeats_what_is_done_can_lose_the_repeat(tmp_path):
    text = room(gm("Ход 2."), BASE, ("Джек", "Новый план: выхватить револьвер (1), лечь (0,5), встать (1)"))
    answer = asked(resolved(text, campaign(JACK, REPLAN)))["replan-repeats"]
    assert times(resolved(text, campaign(JACK, REPLAN, answer)), "Джек") == [(0, 1), (1, 1.5), (1.5, 2.5)]
    desk = Desk(tmp_path, f'system = "ellinwood"\n{JACK}\n{REPLAN}', text)
    desk.page().click("второй раз", "Да")
    assert "drop = true" in desk.file.read_text(encoding="utf-8")


def test_c10_a_replan_may_keep_the_other_list():
    first = "Джек", move("Действия: ждать (1), крикнуть (2)\nПеремещения: встать (1), к окну (2)", reaction=5)
    text = room(gm("Ход 2."), first, ("Джек", "Новый план.\nДействия: лечь (1)\nПеремещения те же."))
    assert sorted(times(resolved(text, campaign(JACK, REPLAN)), "Джек")) == [(0, 1), (0, 1), (1, 2), (1, 3)]


def test_t4_each_d10_goes_to_the_shot_that_it_names():
    rolls = (
        ("выстрел в Билла", 48),
        ("выстрел в Сэма", 48),
        ("Мастер, выстрел в Сэма", 8, 10),
        ("Мастер, выстрел в Билла", 2, 10),
    )
    text = room(gm("Ход 2."), ("Джек", move("Действия: выстрел в Билла, выстрел в Сэма", *rolls)))
    tests = resolved(text, campaign(MASTER, SHOT, sheet("Билл")))["tests"]
    # СУ 1 each, and half of the d10.
    assert [test["degree"] for test in tests if test["purpose"] == "action"] == [2, 5]


def _round(*later):
    posts = [("Бен", chases.rolled("Стреляю во Флинта.", 5)), ("Флинт", chases.rolled("", 5))]
    text = room(gm("Раунд 1."), *posts, ("Джейн", chases.rolled("", 5)), *(("Бен", said) for said in later))
    return resolved(text, chases.chase(*map(chases.runner, ("Бен", "Флинт", "Джейн"))))


@pytest.mark.parametrize("later", ["Ой, не во Флинта, а в Джейн.", "Мастер, убери атаку.", "Не стреляю."])
def test_a_later_post_that_may_change_an_attack_is_shown_to_the_gm(later):
    assert asked(_round(later)).keys() & {"order-change", "order-revised"}


@pytest.mark.parametrize(("later", "targets"), [("И ещё стреляю в Джейн.", 2), ("Стреляю в Джейн.", 1)])
def test_a_later_attack_replaces_the_first_unless_it_comes_on_top(later, targets):
    assert [one["target"] for one in _round(later)["attacks"]] == ["Флинт", "Джейн"][-targets:]


def test_a_benny_for_a_shot_leaves_the_maneuver_alone():
    more = '1D8E: 2 - "Стрельба"', '1D6E: 1 - "Дикий"', '1D8E: 7 - "Переброс"', '1D6E: 4 - "Дикий"'
    posts = {"Бен": chases.rolled("Стреляю, на выстрел трачу фишку.", 3, 2, *more), "Флинт": chases.rolled("", 2)}
    assert chases.column(chases.played(posts), "total")["Бен"] == 3
