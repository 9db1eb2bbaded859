"""Nothing that was posted or ruled is lost, misplaced or given away without a word."""

import pytest

from assistant import InputError, check, explain, new_campaign, parse_campaign, render_report
from assistant.parsing.post import read_text
from assistant.render.wording import Wording
from assistant.web.orders import orders_in
from assistant.web.player.settings import public_settings
from tests.forum import (
    FIXTURES,
    PLAN,
    campaign,
    checked,
    codes,
    dice,
    gm,
    lone,
    move,
    post_for,
    public_part,
    required,
    resolved,
    room,
    sheet,
    times,
)  # fmt: skip

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]'
JACK = sheet("Джек")


def turn(*posts):
    return room(gm("Ход 2."), *(("Джек", post) for post in posts))


def replan(at, plan=None):
    return f'[[turns.2.replans]]\ncharacter = "Джек"\nat = {at}\nforce = true\n' + (f'plan = "{plan}"' if plan else "")


def shots(result):
    return [test["roll"] for test in result["tests"] if test["purpose"] == "action"]


def asked(result):
    return {question["code"]: question["toml"] for question in result["questions"]}


@pytest.mark.parametrize("ruling", ['[turns.2.plans]\n"Джек" = "спрятать нож (2)"', replan(1, "спрятать нож (1)")])
def test_the_gms_wording_of_a_secret_plan_stays_secret(ruling):
    post = post_for(turn(move("Ждёт.", master="Действия: достать нож (1), ждать (4)")), campaign(JACK, ruling))
    assert "спрятать нож" in post
    assert "нож" not in public_part(post)


def test_a_penalty_does_not_give_away_its_secret_cause():
    paste = turn(move("Действия: выстрел (1)", ("выстрел", 20), master="Перемещения: красться (2)"))
    post = post_for(paste, campaign(JACK, SHOT, '[actions."Красться"]\npenalty = 15'))
    assert "20 против 35" in post
    assert "35" not in public_part(post)
    assert "выстрел. Успех." in public_part(post)


def test_the_report_does_not_tell_how_long_a_secret_item_takes():
    paste = room(gm("Ход 2."), ("Джек", move("Ждёт.", master="Действия: красться (5)")), gm("Ход 3."), ("Джек", move()))
    assert "carry-ignored" in codes(checked(paste)["posts"][-1])
    assert "сдвинут" not in public_part(render_report(check(paste), "bbcode"))


def test_a_date_in_a_master_message_begins_no_post():
    note = "Записка в кармане\nот Билла\n12.05.1881 14:30\nДействия: отравить виски (1)"
    paste = turn(move("Ждёт.", master=note)).replace("+ = -\n", "")
    assert [post["speaker"] for post in checked(paste)["posts"]] == ["DungeonMaster", "Джек"]


def test_c8_an_item_never_points_at_a_required_roll():
    assert shots(resolved(turn(move("1. Выстрел (1 ОД, бросок 1)", ("Выстрел", 90))), campaign(JACK, SHOT))) == [90]


def test_c6_a_shot_at_another_target_is_a_new_item():
    first, second = (
        move("Действия: ждать (2,5), выстрел в Билла", ("выстрел", 70)),
        move("Действия: выстрел в Салли", ("выстрел", 3)),
    )
    result = resolved(room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second)), campaign(JACK, SHOT))
    assert (times(result, "Джек"), shots(result)) == ([(-0.5, 0.5), (0.5, 1.5)], [70, 3])


def test_c10_each_replan_has_its_own_moment_and_plan():
    rules = campaign(JACK, replan(1, "открыть дверь (1), стоять (3)"), replan(2, "лечь (0,5)"))
    assert times(resolved(turn(move("Действия: встать (1), ждать (4)")), rules), "Джек") == [(0, 1), (1, 2), (2, 2.5)]


def test_c10_a_replan_takes_the_roll_that_names_its_target():
    rolls = ("выстрел в Пита", 10), ("второй выстрел в Пита", 64), ("выстрел в Хорхе", 5)
    first = move("Действия: выстрел в Пита, ещё выстрел в Пита, выстрел в Хорхе", *rolls)
    paste = turn(first, "Перепланирую.\nДействия: стреляю в Хорхе")
    assert shots(resolved(paste, campaign(JACK, SHOT, replan(1)))) == [10, 5]


def test_t3_the_sum_of_two_dice_is_not_taken_for_the_roll():
    paste = turn(move("Действия: выстрел (1), ждать (4)") + '\n4) 1D100+1D10: 107 - "Выстрел"')
    result = resolved(paste, campaign(JACK, SHOT))
    assert (shots(result), "item-roll-missing" in asked(result)) == ([], True)
    assert codes(checked(paste)["posts"][1]) == ["roll-bonus"]


@pytest.mark.parametrize(("label", "hidden"), [("скрытый выстрел", False), ("выстрел, скрытый бросок", True)])
def test_a_hidden_roll_is_one_that_says_so(label, hidden):
    post = post_for(turn(move("Действия: выстрел", (label, 13))), campaign(JACK, SHOT))
    assert ("13 против" not in post) is hidden


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("Боевой режим. Ход 1. Итоги хода 1 будут в пятницу.", 1),
        ("Ход 1. Заявки до пятницы, ход 2 начнём в субботу.", 1),
        ("Ход 1. Завтра подвожу итоги, и пойдёт ход 2.", 1),
        ("Боевой режим — не забудьте броски.", 1),
        ("Ход 3. Билл кричит: «Бой окончен!» и прячет нож.", 3),
    ],
)
def test_c1_the_gms_chatter_moves_no_turn(words, number):
    assert checked(room(gm(words), ("Джек", "Ждёт.")))["posts"][1]["turn"] == number


@pytest.mark.parametrize(
    ("words", "ready"),
    [
        ("Ствол не достаю, боевая готовность.", True),
        ("Боевую готовность не объявляю.", False),
        ("Боевая готовность снята.", False),
    ],
)
def test_m4_readiness_is_read_with_its_denial(words, ready):
    post = checked(room(gm("Вечер."), ("Джек", f"Сидит.\nСообщение мастеру:\n{words}")))["posts"][1]
    assert ("readiness" in codes(post)) is ready


def test_a_roll_that_no_item_took_is_named():
    assert "roll-unused" in asked(resolved(turn(move(PLAN, ("стащить ключ", 14))), campaign(JACK)))


def test_an_npcs_items_are_told_apart_and_an_overruled_cost_is_named():
    rules = campaign(
        JACK, sheet("Пит", extra="npc = true"), SHOT, '[turns.2.plans]\n"Пит" = "выстрел (2), лезет на крышу (3)"'
    )
    result = resolved(turn(move()), rules)
    assert (times(result, "Пит"), "cost-overruled" in asked(result)) == ([(0, 1), (1, 4)], True)


def test_a_plan_that_a_whisper_may_hold_is_secret_until_the_gm_says_otherwise():
    below = turn(move("— Тише.\nПолучатели: Салли.\nДействия: открыть дверь (2)"))
    assert "дверь" in public_part(post_for(below, campaign(JACK)))
    headed = turn(move("Получатели: Салли.\nДействия: открыть дверь (2)"))
    assert "дверь" not in public_part(post_for(headed, campaign(JACK)))
    paste = turn(move("Действия: открыть дверь (2)\n— Тише.\nПолучатели: Салли."))
    assert "дверь" not in public_part(post_for(paste, campaign(JACK)))
    answer = asked(resolved(paste, campaign(JACK)))["plan-hidden"]
    assert "дверь" in public_part(post_for(paste, campaign(JACK, answer)))


@pytest.mark.parametrize(("edited", "told"), [("13:30", False), ("16:30", True)])
def test_an_edit_after_the_results_is_named(edited, told):
    paste = room(
        gm("Ход 2."), ("Джек", f"{move()}\nОтредактировано 14.03.2026 в {edited}"), gm("Ход 3."), ("Джек", move())
    )
    assert ("edited-late" in asked(resolved(paste, campaign(JACK)))) is told


def test_c5_an_item_said_to_be_parallel_in_one_list_is_pointed_out():
    assert codes(lone(move("Стреляю (1), взвожу (1). Параллельно иду к воротам (4)."))) == ["plan-overlap"]


def test_c9_words_shouted_in_a_plan_raise_a_doubt():
    text = "— " + "слово " * 14 + '!\nДействия: кричу "Стой, гад!" (1), ждать (4)'
    assert codes(lone(f"{text}\n{dice(*required())}")) == ["speech-uncertain"]


def test_a_sheet_past_a_limit_is_refused_in_words():
    with pytest.raises(InputError) as refusal:
        new_campaign(turn(move()), ["[quote]" * 200 + "Ловкость 50"])
    assert "больше 100 вложенных" in explain(refusal.value)


def test_a_sheet_names_a_character_who_has_not_posted():
    text = new_campaign(turn(move()), ["Быстрый Олень\nЛов 72, ЛР 60, Восп 70\nСтрельба — Мастер"])
    assert parse_campaign(text).rules.sheets["Быстрый Олень"].skills == {"стрельба": "master"}


@pytest.mark.parametrize(
    ("begun", "restated"), [("опрокинуть телегу", "доопрокинуть телегу"), ("порыться в сумке", "роюсь дальше")]
)
def test_c6_an_item_restated_in_other_words_is_charged_once(begun, restated):
    first, second = move(f"Действия: {begun} (4)"), move(f"Действия: {restated} (1), лечь (1)")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-3, 1), (1, 2)]


def test_c8_two_shots_in_different_words_take_their_rolls_in_order():
    post = move("Действия: Пит упал, так что стреляю в Сэма (1); ещё выстрел (1)", ("выстрел", 7), ("выстрел 2", 70))
    assert shots(resolved(turn(post), campaign(JACK, SHOT))) == [7, 70]


def test_an_unpriced_deed_that_opens_a_sentence_stays_in_the_plan():
    assert [item["cost"] for item in lone("выхватываю кольт, прицеливаюсь (2) и стреляю (1)")["plan"]] == [None, 2, 1]


def test_a_secret_plan_may_take_the_place_of_its_cover():
    paste = turn(move("Действия: жду (3)", ("выстрел", 9), master="Действия: целюсь (1), выстрел (1)"))
    before = resolved(paste, campaign(JACK, SHOT))
    assert (shots(before), shots(resolved(paste, campaign(JACK, SHOT, asked(before)["two-plans"])))) == ([], [9])


def test_a_skipped_player_is_neither_asked_about_nor_awaited():
    rules = campaign(JACK, sheet("Салли"), '[turns.2]\nskip = ["Салли"]')
    assert "player-absent" in asked(resolved(turn(move()), campaign(JACK, sheet("Салли"))))
    assert "player-absent" not in asked(resolved(turn(move()), rules))
    assert checked(turn(move()), rules)["awaited"] == []


def test_an_action_from_a_secret_plan_stays_off_the_players_page():
    made = parse_campaign(new_campaign(turn(move("Действия: свистнуть (1)", master="Действия: прицелиться (2)"))))
    assert list(made.rules.actions) == ["Свистнуть", "Прицелиться"]
    assert [action["name"] for action in public_settings(made)["actions"]] == ["Свистнуть"]


def test_one_players_phrase_is_no_standard_action():
    made = parse_campaign(new_campaign(turn(move("Действия: жду булла (1,5), хватаю вилы (1), встаю (1)"))))
    assert list(made.rules.actions) == ["Встать"]


def test_a_skill_needs_no_mark_before_its_level():
    text = new_campaign(turn(move()), ["Имя: Джек\nЛов 72, ЛР 60, Сила воли 80, Винтовки мастер"])
    assert parse_campaign(text).rules.sheets["Джек"].skills == {"винтовки": "master"}


def test_a_reroll_after_unlabelled_dice_costs_a_benny():
    rolls = "1) 1D6E: 2\n2) 1D6E: 1\n3) 1D6E: *9 # переброс\n4) 1D6E: 3 # переброс дикий"
    rules = parse_campaign('system = "chase"\nseed = "a long secret phrase"\n[characters."Ирма"]\ndie = "d6"')
    (runner,) = resolved(room(gm("Раунд 1."), ("Ирма", f"Трачу фишку.\n{rolls}")), rules)["runners"]
    assert (runner["total"], runner["bennies"]) == (9, 2)


def test_the_pages_can_word_every_order():
    for line in (FIXTURES / "chase/orders.txt").read_text(encoding="utf-8").splitlines()[4:]:
        read = read_text(line.partition(" =>")[0].replace("¶", "\n"))
        assert all(order.text for order in orders_in(read, "Бен", {"Бен": (), "Флинт": ()}, Wording("ru")))


def test_t4_a_skill_that_no_action_names_is_offered_to_the_gm():
    text = room(gm("Ход 2."), ("Джек", move("Действия: выстрел (1)", ("выстрел", 40))))
    rules = (sheet("Джек", extra='skills = { "Стрельба" = "pro" }'), '[actions."Выстрел"]\ntest = ["agility"]')
    _section, key = asked(resolved(text, campaign(*rules)))["skill-unused"].splitlines()
    after = resolved(text, campaign(*rules, key))
    # A margin of 10 is СУ 1 on the Профи's scale, and the skill adds 1.
    assert [test["degree"] for test in after["tests"] if test["purpose"] == "action"] == [2]
    assert "skill-unused" not in asked(after)


_SHOUT = "Брось ствол и выходи на улицу с поднятыми руками, пока я тебя сам оттуда не выволок за шиворот"


@pytest.mark.parametrize(
    ("told", "code"),
    [
        (f"Билл зло крикнул: «{_SHOUT}!»", "speech-uncertain"),
        (f"— {_SHOUT}! — заорал Билл.", "speech-uncertain"),
        (f"— {_SHOUT}! — заорал он Биллу.", "speech-too-long"),
        (f"Джек крикнул Биллу: «{_SHOUT}!»", "speech-too-long"),
    ],
)
def test_c9_words_given_to_another_character_accuse_nobody(told, code):
    text = room(gm("Ход 2."), ("Билл Харпер", move()), ("Джек", move(f"{told}\nДействия: ждать (5)")))
    assert codes(checked(text)["posts"][-1]) == [code]


def test_a_usual_action_that_only_a_secret_plan_has_stays_off_the_players_page():
    paste = turn(move("Действия: выстрел (1)", master="Действия: метнуть нож в Тодда (1,5), выстрел (1)"))
    assert [one["name"] for one in public_settings(parse_campaign(new_campaign(paste)))["actions"]] == ["Выстрел"]


@pytest.mark.parametrize("item", ["стреляю дважды (3)", "два выстрела в Сэма (по 1,5)"])
def test_init_takes_the_cost_of_one_shot_from_the_price_of_two(item):
    made = parse_campaign(new_campaign(turn(move(f"Действия: {item}"))))
    assert [(one["name"], one["cost"]) for one in public_settings(made)["actions"]] == [("Выстрел", "3/2")]


def test_init_claims_no_cost_from_a_price_that_does_not_divide():
    assert "0.66" not in new_campaign(turn(move("Действия: стреляю трижды (2)")))


@pytest.mark.parametrize(("item", "cost"), [("взвожу", 0.5), ("передёргиваю", 1)])
def test_a_bare_verb_takes_the_action_that_has_its_root(item, cost):
    actions = '[actions."Взвести курок"]\ncost = 0.5\n[actions."Передёрнуть скобу"]\ncost = 1'
    assert times(resolved(turn(move(f"Действия: {item}")), campaign(JACK, actions)), "Джек") == [(0, cost)]


def test_an_edit_within_the_turn_is_on_the_gms_sheet_and_holds_nothing_up():
    result = resolved(turn(f"{move()}\nОтредактировано 14.03.2026 в 13:30"), campaign(JACK))
    assert [one["blocks"] for one in result["questions"] if one["code"] == "post-edited"] == [False]
