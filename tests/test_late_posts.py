"""Posts that come after a turn's results, and the GM's words between turns."""

import pytest

from assistant import parse_campaign
from tests import chases
from tests.desk import Desk
from tests.forum import as_displayed, campaign, checked, codes, dice, gm, move, post_for, resolved, room, sheet, times
from tests.test_untidy_plans import JACK, asked

SHEETS = (JACK, sheet("Том"), '[turns.2]\nskip = ["Том"]')
RUNNERS = (chases.runner("Бен"), chases.runner("Флинт"))
ROUND = {"Бен": chases.rolled("Рывок: оторваться", 7), "Флинт": chases.rolled("Рывок: нагнать", 5)}


def after_results(*later):
    """Том missed turn 2, whose results are in the thread."""
    posts = [gm("Ход 2."), ("Джек", move())]
    return room(*posts, gm(post_for(room(*posts), campaign(*SHEETS))), *later)


def second_round(*later):
    return room(gm("Раунд 1."), *ROUND.items(), gm("Раунд 2."), *later)


def errors(text, settings):
    return [code for post in checked(text, settings)["posts"] for code in codes(post, "error")]


def die(label, value, sides=8):
    return f'Результат броска 1D{sides}E: {value} - "{label}"'


@pytest.mark.parametrize("said", ["Опоздал! Это за 2 ход:", "За прошлый ход.", "Пост за второй ход."])
def test_a_late_move_counts_in_neither_turn_until_the_gm_says(said):
    late = ("Том", move(f"{said}\nДействия: лечь (2)"))
    text = after_results(late, gm("Поздно, Том."), ("Том", move()), ("Джек", move()))
    result = resolved(text, campaign(*SHEETS))
    assert (result["turn"], times(result, "Том")) == (3, [(0, 5)])
    assert errors(text, campaign(*SHEETS)) == []
    counted = resolved(text, campaign(*SHEETS, asked(result)["post-set-aside"]), 2)
    assert times(counted, "Том") == [(0, 2)]


@pytest.mark.parametrize(
    "said",
    [
        "Извините за прошлый ход.",
        "Интернета не было. За прошлый ход уже не буду, сразу за этот.",
        "За 2 ход писать не стану.",
        "Не буду писать за прошлый ход.",
    ],
)
def test_an_apology_for_the_last_turn_is_a_move_in_this_one(said):
    text = after_results(("Том", move(f"{said}\nДействия: лечь (2)")))
    assert times(resolved(text, campaign(*SHEETS)), "Том") == [(0, 2)]


def test_the_desk_moves_a_post_that_was_set_aside_into_this_turn(tmp_path):
    text = after_results(("Джек", move()), ("Том", move("За прошлый ход.\nДействия: лечь (2)")))
    desk = Desk(tmp_path, "\n".join(['system = "ellinwood"', *SHEETS, ""]), text)
    desk.page(tab="posts").dialog("За прошлый ход").save({"Ход или раунд": "3"})
    assert times(resolved(text, parse_campaign(desk.saved)), "Том") == [(0, 2)]


@pytest.mark.parametrize("reply", ["Поздно, Том.", "Том, сейчас идёт ход 3."])
def test_a_turn_that_our_post_opened_does_not_end_before_all_have_moved(reply):
    text = after_results(("Том", move()), gm(reply), ("Том", move()), ("Джек", move()))
    assert resolved(text, campaign(*SHEETS))["turn"] == 3


def test_the_gm_hears_of_a_turn_that_was_never_announced():
    text = room(gm("Ход 2."), ("Джек", move()), gm("Джек, ты упал."), ("Джек", move()))
    result = resolved(text, campaign(JACK))
    assert (result["turn"], resolved(text, campaign(JACK, asked(result)["turn-guessed"]))["turn"]) == (3, 2)


@pytest.mark.parametrize(
    "said", ["Блин, ну и кубы у меня", "А Билл сейчас где стоит?", "Повезло))", "Завтра будет пост"]
)
def test_table_talk_is_no_move(said):
    text = after_results(("Джек", said))
    report = checked(text, campaign(*SHEETS))
    assert errors(text, campaign(*SHEETS)) == []
    assert "Джек" in [one["character"] for one in report["awaited"]]


@pytest.mark.parametrize(
    "leftover",
    [
        [("Бен", f"Эх. Трачу фишку.\n{die('Переброс', 15)}\n{die('Дикий', 1, 6)}")],
        [("Бен", f"Попал!\n{die('Урон', 5, 6)}")],
        [gm("Бен, кидай стрельбу."), ("Бен", f"Стреляю.\n{die('Стрельба', 7)}\n{die('Дикий', 1, 6)}")],
    ],
)
def test_what_is_left_of_a_round_stays_out_of_the_next(leftover):
    text = second_round(*leftover, ("Бен", chases.rolled("Рывок: оторваться", 4)), ("Флинт", ROUND["Флинт"]))
    result = resolved(text, chases.chase(*RUNNERS))
    # Бен took a token in round 1, and Флинт's 5 against 4 takes it back.
    assert (chases.column(result, "tokens")["Бен"], result["attacks"]) == (0, [])
    assert "post-set-aside" in asked(result)
    assert errors(text, chases.chase(*RUNNERS)) == []


@pytest.mark.parametrize(
    "said", ["Конь падает. Для Дока погоня окончена.", "Флинт думал, что погоня окончена, но нет."]
)
def test_the_story_does_not_end_a_chase(said):
    assert resolved(second_round(gm(said), *ROUND.items()), chases.chase(*RUNNERS))["turn"] == 2


@pytest.mark.parametrize(
    "said", ["Погоня!\nРаунд 1", "Погоня! Первый раунд, кидайте.", "Бой окончен, дальше погоня. Кидайте вождение."]
)
def test_a_chase_may_begin_in_the_first_turn_of_a_fight(said):
    fight = [gm("Боевой режим. Ход 1."), *((name, move("Действия: стреляю (5)")) for name in ROUND)]
    result = resolved(room(*fight, gm(said), *ROUND.items()), chases.chase(*RUNNERS))
    assert (chases.column(result, "tokens")["Бен"], result["attacks"]) == (1, [])


def test_a_reminder_of_combat_mode_opens_no_turn():
    text = room(gm("Ход 2."), ("Джек", move()), gm("Боевой режим продолжается, Том, ждём."), ("Том", move()))
    assert resolved(text, campaign(JACK, sheet("Том")))["turn"] == 2


def test_c4_a_forgotten_roll_sent_after_the_results_is_no_reroll():
    short = f"Действия: ждать (5)\n{dice(('Скорость', 5), ('Реакция', 5))}"
    later = ("Джек", f"Докидываю.\n{dice(('Хладнокровие', 90))}"), ("Джек", move())
    assert errors(room(gm("Ход 2."), ("Джек", short), gm("Ход 3."), *later), campaign(JACK)) == []


def test_the_desk_counts_a_chases_late_post_with_one_click(tmp_path):
    text = second_round(("Бен", f"Попал!\n{die('Урон', 5, 6)}"), *ROUND.items())
    desk = Desk(tmp_path, "\n".join(['system = "chase"', f'seed = "{chases.SEED}"', *RUNNERS, ""]), text)
    desk.page().click("уже подведён", "В раунд 1")
    assert "turn = 1" in desk.saved


def test_a_chases_post_that_may_be_late_is_asked_about():
    late = ("Флинт", chases.rolled("Сорри, опоздал. Если провал, трачу фишку.", 4))
    text = room(gm("Раунд 1."), ("Бен", ROUND["Бен"]), gm("Раунд 2."), late, *ROUND.items())
    answer = asked(resolved(text, chases.chase(*RUNNERS)))["post-late"]
    assert chases.column(resolved(text, chases.chase(*RUNNERS, answer)), "total")["Флинт"] == 5


def test_the_gm_hears_of_a_fighter_whom_the_chase_lacks():
    text = room(gm("Ход 2."), ("Том", move()), gm("Погоня! Раунд 1."), *ROUND.items())
    assert '"Том"' in asked(resolved(text, chases.chase(*RUNNERS)))["fighter-absent"]


def test_a_late_move_sent_after_this_turns_own_does_not_replace_it():
    text = after_results(("Том", move()), ("Том", move("Опоздал, это за 2 ход: лечь (2)")), ("Джек", move()))
    result = resolved(text, campaign(*SHEETS))
    assert (times(result, "Том"), "post-set-aside" in asked(result)) == ([(0, 5)], True)


@pytest.mark.parametrize("lead", ["сорян, это за 2 ход", "Простите это за второй ход", "Извините, за прошлый ход:"])
def test_an_apology_doesnt_hide_that_a_post_is_late(lead):
    text = after_results(("Том", move(f"{lead}\nДействия: лечь (2)")))
    assert times(resolved(text, campaign(*SHEETS)), "Том") == []


@pytest.mark.parametrize("turn", [2, 3])
def test_the_desk_counts_a_late_move_in_either_turn_with_one_click(tmp_path, turn):
    text = after_results(("Том", move("За прошлый ход.\nДействия: лечь (2)")), ("Джек", move()))
    desk = Desk(tmp_path, "\n".join(('version = 1\nsystem = "ellinwood"', *SHEETS)), text)
    desk.page().click("пост № ", f"В ход {turn}")
    assert times(resolved(text, parse_campaign(desk.saved), turn), "Том") == [(0, 2)]


@pytest.mark.parametrize(
    ("plan", "cost", "told"),
    [
        ("перезаряжаю (4)", 4, None),
        ("перезаряжаю (4)", 5, "переносилось 1 очко, а теперь выходит 2"),
        ("перезаряжаю (3,5)", 3, "переносилось 0,5 очка, а теперь выходит 0"),
        ("перезаряжаю (3)", 4, "переносилось 0 очков, а теперь выходит 1"),
        ("перезаряжаю (2)", 3, None),
    ],
)
def test_a_price_set_after_the_results_were_posted_is_pointed_out_if_it_moves_the_next_turn(plan, cost, told):
    posts = [gm("Ход 2."), ("Джек", move(f"Действия: {plan}"))]
    text = room(*posts, gm(post_for(room(*posts), campaign(JACK))), ("Джек", move()))
    questions = resolved(text, campaign(JACK, f'[actions."Перезарядить"]\ncost = {cost}'))["questions"]
    messages = [one["message"] for one in questions if one["code"] == "carry-changed"]
    assert [told in message for message in messages] == ([True] if told else [])


def test_the_last_turn_of_a_fight_that_is_over_waits_for_nobody(tmp_path):
    desk = Desk(tmp_path, JACK, room(gm("Ход 2."), ("Джек", move()), gm("Бой окончен.")))
    assert not any("Ждём" in line for line in desk.page(stage="1-2").texts(".notice"))


LATE = '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 15:00"\nturn = 2'


def late_for_turn_two(late, *more):
    moves = ("Джек", late), ("Салли", move()), *more
    return room(gm("Ход 2."), ("Салли", move()), gm("Итоги хода 2\n\nХод 3."), *moves)


def test_a_late_post_that_was_counted_opens_the_next_results():
    paste = late_for_turn_two(move("Действия: встаю (1), бегу к двери (1)", master="Действия: прячу ключ (1)"))
    post = as_displayed(post_for(paste, campaign(sheet("Джек"), sheet("Салли"), LATE)))
    amendment = "Поправка к ходу 2, по опоздавшему посту:\n1 — Джек: встаю.\n2 — Джек: бегу к двери.\nБроски:"
    assert post.startswith(f"Итоги хода 3\n\n{amendment}")
    assert post.partition("А в этом ходу:")[0].count("Скорость: 50 против 50") == 1
    assert "ключ" not in post


def test_what_a_late_post_lacks_is_asked_in_the_turn_in_view():
    paste = late_for_turn_two(move("Действия: чиню замок"))
    asked = resolved(paste, campaign(sheet("Джек"), sheet("Салли"), LATE))["questions"]
    assert ["[[turns.2.items]]" in one["toml"] for one in asked if one["code"] == "cost-missing"][:1] == [True]


def test_results_posted_anew_need_no_amendment():
    paste = late_for_turn_two(move("Действия: встаю (1)"), gm("Итоги хода 2\n1 — Джек: встаю.\nХод 3."))
    assert "Поправка" not in post_for(paste, campaign(sheet("Джек"), sheet("Салли"), LATE))


def test_the_amendment_tells_what_was_only_begun():
    post = post_for(late_for_turn_two(move("Действия: встаю (1), чиню замок (4)")), campaign(sheet("Джек"), LATE))
    assert "1 — Джек: встаю.\n3 — Джек: чиню замок (к концу хода не закончено)." in as_displayed(post)


@pytest.mark.parametrize(("edited", "asked_again"), [("14:30", False), ("17:30", True)])
def test_a_late_edit_that_the_gm_let_stand_is_asked_about_only_if_it_is_edited_anew(edited, asked_again):
    first = move(f"Действия: жду (3)\nОтредактировано 14.03.2026 в {edited}")
    later = ("Джек", move("Действия: жду (3)"))
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), later, gm("Ход 4."), later)
    settings = campaign(sheet("Джек"), '[turns.3]\nchecked = ["edited-late / Джек"]')
    assert ("edited-late" in [one["code"] for one in resolved(paste, settings)["questions"]]) == asked_again


def test_an_amendment_waits_for_its_answers_and_is_owed_until_it_is_posted():
    late = ("Джек", move("Действия: встаю (1), чиню замок"))
    turns = gm("Ход 2."), ("Салли", move()), gm("Итоги хода 2\n\nХод 3."), late, ("Салли", move())
    cast = sheet("Джек"), sheet("Салли"), LATE
    assert "Поправка" not in post_for(room(*turns), campaign(*cast))
    assert "late-waiting" in [one["code"] for one in resolved(room(*turns), campaign(*cast))["questions"]]
    priced = campaign(*cast, '[[turns.2.items]]\ncharacter = "Джек"\nitem = "чиню замок"\ncost = 1')
    for posted, is_owed in (("", True), ("Поправка к ходу 2, по опоздавшему посту:\n", False)):
        paste = room(*turns, gm(f"Итоги хода 3\n\n{posted}\nХод 4."), ("Салли", move()))
        assert ("Поправка к ходу 2" in post_for(paste, priced)) == is_owed


@pytest.mark.parametrize(("second", "warns"), [("бегу к воротам (2)", True), ("стреляю в Сэма (1)", False)])
def test_an_edit_that_a_saved_plan_overrides_is_told_of(second, warns):
    text = f"Действия: встаю (1), {second}\nUPD: стреляю не в Сэма, а в Тима\nОтредактировано 14.03.2026 в 14:20"
    saved = '[turns.2.plans]\n"Джек" = "встаю (1), стреляю в Тима (1)"'
    asked = resolved(room(gm("Ход 2."), ("Джек", move(text))), campaign(sheet("Джек"), saved))["questions"]
    assert ("edit-overridden" in [one["code"] for one in asked]) == warns


def test_the_desk_shows_a_wait_only_on_the_turn_that_waits(tmp_path):
    both = ("Джек", move()), ("Салли", move())
    desk = Desk(tmp_path, room=room(gm("Ход 2."), *both, gm("Ход 3."), ("Джек", move())))
    assert ["Ждём" in str(desk.page(stage=key).soup.select(".notice")) for key in ("1-2", "1-3")] == [False, True]


def test_a_late_chase_post_moves_no_card_that_was_announced():
    cast = [chases.runner(name) for name in ("Агата", "Бен", "Вера")]
    skip, moves = '[turns.1]\nskip = ["Агата"]', [(name, chases.rolled("Без рывка.", 5)) for name in ("Бен", "Вера")]
    results = as_displayed(post_for(room(gm("Раунд 1."), *moves), chases.chase(*cast, skip)))
    paste = room(gm("Раунд 1."), *moves, gm(results), ("Агата", chases.rolled("Без рывка.", 5)), *moves)
    counted = '[[corrections]]\nspeaker = "Агата"\ntime = "14.03.2026 16:00"\nturn = 1'
    before, after = (resolved(paste, chases.chase(*cast, skip, *more), turn=1) for more in ((), (counted,)))
    assert chases.column(after, "cards") == chases.column(before, "cards")
    assert (chases.column(before, "total")["Агата"], chases.column(after, "total")["Агата"]) == (None, 5)
    assert "deal-changed" not in [one["code"] for one in after["questions"]]


def test_an_item_that_the_edit_itself_replaces_is_not_said_to_be_overridden():
    text = "Действия: заряжаю винчестер (3)\nUPD: вместо зарядки кидаю подкову (1)\nОтредактировано 14.03.2026 в 14:20"
    saved = '[turns.2.plans]\n"Джек" = "кидаю подкову (1)"'
    asked = resolved(room(gm("Ход 2."), ("Джек", move(text))), campaign(sheet("Джек"), saved))["questions"]
    assert "edit-overridden" not in [one["code"] for one in asked]


def test_a_late_post_loses_its_apology_and_its_doubts_are_asked_where_its_amendment_is_copied():
    late = move("сорян, это за ход 2: стреляю в Салли (1), жду (3)")
    paste = room(gm("Ход 2."), ("Салли", move()), gm("Ход 3."), ("Джек", late), ("Салли", move()))
    cast = sheet("Джек"), sheet("Салли")
    counted = next(
        one["toml"] for one in resolved(paste, campaign(*cast))["questions"] if one["code"] == "post-set-aside"
    )
    assert "сорян" not in post_for(paste, campaign(*cast, counted))
    assert "attack-unrolled" in [one["code"] for one in resolved(paste, campaign(*cast, counted))["questions"]]


def test_one_who_is_out_from_the_start_of_a_turn_gets_no_moment():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: перезаряжаю (4)")), gm("Ход 3."), ("Салли", move()))
    game = campaign("prose = true", sheet("Джек"), sheet("Салли"), '[[turns.3.out]]\ncharacter = "Джек"\nat = 0')
    assert [line for line in post_for(paste, game).splitlines() if "Джек" in line] == ["Джек выбывает из боя."]


def test_a_late_shot_that_may_undo_a_published_one_is_put_to_the_gm():
    shot = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]'
    late = move("Это за 2 ход.\nДействия: стреляю в Салли (1), жду (2)", ("выстрел", 5))
    paste = room(
        gm("Ход 2."), ("Салли", move("Действия: бегу к двери (3)")), gm("Ход 3."), ("Джек", late), ("Салли", move())
    )
    cast = sheet("Джек"), sheet("Салли"), shot
    counted = next(
        one["toml"] for one in resolved(paste, campaign(*cast))["questions"] if one["code"] == "post-set-aside"
    )
    (out,) = [
        one["toml"] for one in resolved(paste, campaign(*cast, counted))["questions"] if one["code"] == "late-blow"
    ]
    assert times(resolved(paste, campaign(*cast, counted, out), turn=2), "Салли") == [(0, 1)]


def test_one_whom_a_late_shot_puts_out_is_named_in_the_amendment():
    late = move("Это за 2 ход.\nДействия: стреляю в Салли (1), жду (2)")
    paste = room(gm("Ход 2."), ("Салли", move()), gm("Ход 3."), ("Джек", late), ("Док", move()))
    cast = sheet("Джек"), sheet("Салли"), sheet("Док"), '[[turns.2.out]]\ncharacter = "Салли"\nat = 1\nafter = "Джек"'
    counted = next(
        one["toml"] for one in resolved(paste, campaign(*cast))["questions"] if one["code"] == "post-set-aside"
    )
    assert "выбывает из боя" in post_for(paste, campaign(*cast, counted)).partition("Поправка к ходу 2")[2]
