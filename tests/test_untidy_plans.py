"""Plans as they are written in the heat of play: titled, conditional, mended in a second post."""

import re

import pytest

from assistant import check, load_campaign, render_report
from assistant.parsing.post import read_text
from tests.desk import Desk
from tests.forum import (
    FIXTURES,
    campaign,
    checked,
    codes,
    gm,
    lone,
    move,
    post_for,
    resolved,
    room,
    sheet,
    times,
    two_turns,
)

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]'
JACK = sheet("Джек")


def turn(*posts):
    return room(gm("Ход 2."), *(("Джек", post) for post in posts))


def asked(result):
    return {question["code"]: question["toml"] for question in result["questions"]}


def shots(result):
    return [test["roll"] for test in result["tests"] if test["purpose"] == "action"]


@pytest.mark.parametrize("title", ["Ход 1.", "Ход 5. Ждём: Джек.", "Раунд 2", "Мой ход 3", "Turn 2."])
def test_a_turns_number_is_no_cost(title):
    assert [item.text for item in read_text(f"{title}\nВыхватываю кольт (1), стреляю (1)").plan] == [
        "Выхватываю кольт",
        "стреляю",
    ]


def test_bare_costs_joined_by_and_are_two_items():
    plan = read_text("Действия: взвожу курок 0,5 и стреляю в Сэма 1").plan
    assert [(item.text, item.cost) for item in plan] == [("взвожу курок", 0.5), ("стреляю в Сэма", 1)]


def test_c5_a_pass_in_so_many_words_is_not_accused():
    assert codes(lone(move("Ничего не делаю, жду весь ход."))) == []


def test_a_late_joiners_sheet_makes_no_earlier_turn_miss_them():
    text = room(gm("Ход 2."), ("Джек", move()), gm("Ход 3."), ("Джек", move()), ("Сэм", move()))
    answered = campaign(JACK, asked(resolved(text, campaign(JACK)))["sheet-missing"])
    assert post_for(text, answered, 2) == post_for(text, campaign(JACK), 2).replace("Ждём: Джек", "Ждём: Джек, Сэм")


def test_every_deed_of_a_priced_sentence_is_an_item():
    plan = read_text("выхватываю кольт (1), целюсь, стреляю в Сэма, пинаю ведро").plan
    assert [item.text for item in plan] == ["выхватываю кольт", "целюсь", "стреляю в Сэма", "пинаю ведро"]


@pytest.mark.parametrize(
    ("begun", "restated"),
    [
        ("лезу на сеновал (5)", "Перемещения: лезу на сеновал (2)\nДействия: жду (3)"),
        ("молюсь (5)", "Действия: домаливаюсь (2), жду (1)"),
    ],
)
def test_c6_a_restated_item_is_paid_for_once(begun, restated):
    result = resolved(two_turns(f"Действия: {begun}", restated), campaign(JACK))
    assert [end for *_, end in times(result)] == [2, 3]


def test_c5_one_whose_carried_item_fills_the_turn_owes_no_plan():
    for cost, found in ((6, []), (5, ["plan-missing"])):
        post = checked(two_turns(f"Действия: скачу к шерифу ({cost})", "Пыль стоит столбом."))["posts"][-1]
        assert codes(post, "error") == found


def test_a_change_of_plan_that_is_not_applied_is_told_to_both():
    text = turn(
        move("стреляю (1), бегу к воротам (4)"), "Ой, не. К воротам не бегу, там рванёт. Вместо этого ложусь (0,5)."
    )
    assert codes(checked(text)["posts"][-1]) == ["plan-unseen"]
    assert "plan-amended" in asked(resolved(text, campaign(JACK)))


def test_a_conditional_shot_is_tested_and_the_gm_may_cancel_it():
    plan = "стреляю в Сэма (1), если промажу - стреляю ещё раз (1), прячусь (1)"
    text = turn(move(plan, ("выстрел", 12), ("выстрел 2", 70)))
    result = resolved(text, campaign(JACK, SHOT))
    assert shots(result) == [12, 70]
    cancelled = resolved(text, campaign(JACK, SHOT, asked(result)["item-conditional"]))
    assert (shots(cancelled), [end for *_, end in times(cancelled)]) == ([12], [1, 2])


def test_c8_the_roll_for_throwing_a_thing_goes_to_the_throw():
    text = turn(move("достаю динамит (1), бросаю в ворота (1), жду (3)", ("бросок динамита", 33)))
    assert shots(resolved(text, campaign(JACK, '[actions."Метнуть"]\ncost = 1\ntest = ["dexterity"]'))) == [33]


def test_c5_a_deed_on_the_run_is_said_to_follow_the_run():
    assert "plan-overlap" in codes(lone(move("Бегу к лестнице (4). На бегу достаю нож (1).")))


def test_an_npcs_shot_with_no_test_is_asked_about():
    npc = sheet("Сэм", extra="npc = true"), '[turns.2.plans]\n"Сэм" = "выстрел в Джека (1)"'
    assert "action-untested" in asked(resolved(turn(move()), campaign(JACK, *npc)))
    assert "action-untested" not in asked(resolved(turn(move()), campaign(JACK, SHOT, *npc)))


def test_the_desk_makes_the_plan_beside_a_whisper_public(tmp_path):
    desk = Desk(tmp_path, f"version = 1\n{JACK}", turn(move("Тсс.\nПолучатели: Салли\nДействия: лечь (1), ждать (4)")))
    desk.page().click("Джек: в посте есть приват", "Да")
    assert [one.public_plan for one in load_campaign(desk.file).corrections] == [True]


def test_the_desk_keeps_the_room_that_a_new_campaign_is_made_for(tmp_path):
    chase = (FIXTURES / "examples" / "chase.txt").read_text(encoding="utf-8")
    desk = Desk(tmp_path, "version = 1\n" + sheet("Флинт"), chase)
    assert desk.page().soup.select("#misfit [name=for-room]")
    desk.send("/campaign", **{"name": "Погоня", "for-room": "yes"})
    assert load_campaign(desk.file.with_name("Погоня.toml")).system == "chase"


def test_one_question_asks_for_the_test_of_every_shot_and_its_answer_settles_them():
    rolls = "\n".join(f'Результат броска 1D100: {n} - "выстрел {k}"' for k, n in enumerate((30, 70), 1))
    text = turn(move("Действия: стреляю (1), ещё раз стреляю (1), ждать (3)") + "\n" + rolls)
    (question,) = (one for one in resolved(text, campaign(JACK))["questions"] if one["blocks"])
    assert question["code"] == "action-untested"
    assert shots(resolved(text, campaign(JACK, question["toml"]))) == [30, 70]


def test_a_restated_item_is_shown_with_the_time_that_it_has_left():
    text = two_turns("Действия: перезарядить (5)", "Действия: дозарядить, выстрел (1)")
    assert re.search(r"0–2 +дозарядить", render_report(check(text), "text"))


def test_a_tie_is_not_asked_about_while_a_sheet_that_would_settle_it_is_awaited():
    text = room(gm("Ход 2."), ("Джек", move("Действия: встать (1)")), ("Билл", move("Действия: лечь (1)")))
    assert "sheet-missing" in asked(result := resolved(text, campaign(JACK)))
    assert "tie-open" not in asked(result)


def test_a_ruling_for_one_who_has_no_plan_says_so():
    ruling = '[[turns.2.items]]\ncharacter = "Билл"\nitem = "выстрел"\ncost = 1'
    assert "ruling-idle" in asked(resolved(turn(move()), campaign(JACK, sheet("Билл"), ruling)))


def test_a_deed_between_two_priced_ones_is_kept():
    plan = read_text("Выхватываю кольт (1), следующие два целюсь, потом выстрел (1).").plan
    assert [item.cost for item in plan] == [1, None, 1]


def test_dropping_everything_is_no_item_and_gives_the_next_its_start():
    plan = read_text("Перепланирую: с 1,5 бросаю всё, прыжок за вагон (1), лечь (0,5)").plan
    assert [(item.text, item.start) for item in plan] == [("прыжок за вагон", 1.5), ("лечь", None)]


def test_dropping_all_of_something_is_a_deed():
    assert [item.text for item in read_text("Действия: бросаю все патроны, лечь (0,5)").plan] == [
        "бросаю все патроны",
        "лечь",
    ]


def test_the_gm_can_drop_an_item_that_is_no_deed():
    text = turn(move("Действия:\n1. лечь (0,5)\n2. была не была\n3. ползти к бочке (2)"))
    question = asked(resolved(text, campaign(JACK)))["cost-missing"]
    result = resolved(text, campaign(JACK, re.sub(r"cost = .*", "drop = true", question)))
    assert times(result, "Джек") == [(0, 0.5), (0.5, 2.5)]
    assert "была не была" not in post_for(text, campaign(JACK, re.sub(r"cost = .*", "drop = true", question)))


def test_an_item_that_ends_in_a_cry_takes_no_full_stop():
    post = post_for(turn(move("Действия:\n1. выстрел в окно!\n2. лечь (1)", ("выстрел", 40))), campaign(JACK, SHOT))
    assert "в окно! " in post
    assert "!." not in post


def test_a_draft_that_may_say_too_much_is_not_told_to_go():
    draft = f"— Господи,{' прости' * 8} — и он упал на колени посреди пустой улицы.\nДействия: ждать (5)"
    assert codes(lone(draft), "error") == []
    assert "Проверьте число слов." in render_report(check(draft, mode="combat"))


@pytest.mark.parametrize(
    "plan",
    [
        "стреляю в Билла! (1), жду (4)",
        "Стреляю в Билла. (1) Жду. (4)",
        "Стреляю... (1) Жду. [4] Вот так.",
        "стреляю! — 1 ОД, жду — 4 ОД",
        "Стреляю. 1 ОД. Жду. 4 ОД.",
        "Стреляю! (0-1) Жду. (1-5)",
        "Стреляю в Билла. Это 1 ОД. Потом жду. Это 4 ОД.",
        "стреляю в окно, огонь! (1), жду (4)",
        "(1) Стреляю. (4) Жду.",
        "1 ОД - стреляю. 4 ОД - жду.",
    ],
)
def test_a_cost_beside_a_full_stop_stays_with_its_own_deed(plan):
    assert [item.cost for item in read_text(f"Действия: {plan}").plan] == [1, 4]


def test_costs_that_open_their_items_are_not_given_to_the_words_before():
    plan = read_text("Действия: Была не была! (1) Стреляю. (4) Жду").plan
    assert [(item.text, item.cost) for item in plan[-2:]] == [("Стреляю", 1), ("Жду", 4)]


def test_a_cry_of_fire_after_aiming_is_the_shot():
    assert [item.text for item in read_text("Действия: целюсь, огонь! (1), жду (2)").plan] == [
        "целюсь",
        "огонь!",
        "жду",
    ]
