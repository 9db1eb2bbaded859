"""A cost, a roll or a condition in a post is either played or shown to the GM."""

import pytest

from tests import chases
from tests.desk import Desk
from tests.forum import campaign, codes, gm, lone, move, post_for, public_part, resolved, room, sheet, times
from tests.test_untidy_plans import JACK, asked, two_turns


def plan(text):
    return [(item["text"], item["cost"]) for item in lone(move(text))["plan"]]


@pytest.mark.parametrize("joint", ["и", "и сразу", ", как закончу -", ", а когда закончу,", ", закончив,"])
def test_c7_each_cost_has_its_item(joint):
    found = plan(f"Действия: целюсь 1,5 {joint} стреляю 1.".replace(" ,", ","))
    assert [(text.split()[-1], cost) for text, cost in found] == [("целюсь", 1.5), ("стреляю", 1)]


def test_c6_a_deed_after_the_carried_one_takes_its_own_time():
    text = two_turns("Действия: перезаряжаю (5)", "Продолжаю перезаряжать, как закончу - взвожу (0.5) и стреляю (1)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(2, 2.5), (2.5, 3.5)]


def test_c6_a_deed_inside_the_carried_item_is_shown():
    text = two_turns("Действия: перезаряжаю (5)", "Действия:\n1. Дозаряжаю, с последним патроном — взвожу (0,5)")
    assert "item-swallowed" in asked(resolved(text, campaign(JACK)))


@pytest.mark.parametrize(
    ("item", "shown"), [("скоба 0,5 и в окно (1)", True), ("отползаю на 1,5, не больше (1)", False)]
)
def test_c7_a_cost_left_in_an_item_is_shown(item, shown):
    text = room(gm("Ход 2."), ("Джек", move(f"Действия:\n1. {item}")))
    assert ("item-two-costs" in asked(resolved(text, campaign(JACK)))) == shown


def test_c5_two_own_deeds_in_the_last_sentence_are_a_plan():
    assert plan("Дым ест глаза.\nСтреляю в шерифа и прячусь за бочку.") == [
        ("Стреляю в шерифа", None),
        ("прячусь за бочку", None),
    ]


def test_c5_an_own_attack_in_the_story_may_be_the_plan():
    assert codes(lone(move("Стреляю в шерифа, не целясь.\nДым ест глаза."))) == ["plan-unseen"]


@pytest.mark.parametrize(
    ("beside", "shown"),
    [
        ("Если шериф упадёт раньше, бегу тушить сено.", True),
        ("\n— Если шагнёшь, стреляю!", False),
        ("Если повезёт, всё обойдётся.", False),
        ("Если упаду, стреляю со штрафом?", False),
    ],
)
def test_a_condition_beside_the_plan_is_shown(beside, shown):
    text = room(gm("Ход 2."), ("Джек", move(f"Действия: целюсь (2), жду (3). {beside}")))
    assert ("condition-unplayed" in asked(resolved(text, campaign(JACK)))) == shown


def test_c3_a_roll_for_surprise_by_one_whom_the_gm_did_not_name_is_shown():
    post = move("Действия: ждать (5)", ("Волнение", 5), ("Неожиданность", 81))
    text = room(gm("Боевой режим. Ход 1."), ("Джек", post), ("Док", post))
    result = resolved(text, campaign(JACK, sheet("Док"), '[turns.1]\nsurprised = ["Джек"]'))
    mended = resolved(text, campaign(JACK, sheet("Док"), asked(result)["surprise-unlisted"]))
    # 81 against 50 is СН 3, which costs a point and a half.
    assert [times(mended, name)[0][0] for name in ("Джек", "Док")] == [1.5, 1.5]
    assert "surprise-unlisted" not in asked(mended)


def test_a_chases_attack_beside_a_pasted_whisper_is_asked_about():
    whisper = chases.rolled("Атака: Флинт, выстрел\n— Половина моя.\nПолучатели: Флинт", 5)
    text = chases.rounds({"Бен": whisper, "Флинт": chases.rolled("", 5)})
    sheets = [chases.runner("Бен"), chases.runner("Флинт"), chases.dealt({"Бен": "Q♥", "Флинт": "9♥"})]
    answer = asked(resolved(text, chases.chase(*sheets)))["plan-hidden"]
    before, after = (public_part(post_for(text, chases.chase(*sheets, more))) for more in ("", answer))
    assert ("выстрел" in before.lower(), "выстрел" in after.lower(), "Половина" in after) == (False, True, False)


@pytest.mark.parametrize("lead", ["После перезарядки", "Перезарядив,", "Закончив перезарядку,"])
def test_c6_a_carried_item_named_only_as_a_time_swallows_nothing(lead):
    text = two_turns("Действия: перезаряжаю (4)", f"Действия:\n1. {lead} ныряю за стойку (2)")
    assert times(resolved(text, campaign(JACK)), "Джек")[1:] == [(1, 3)]


@pytest.mark.parametrize(
    "text", ["Теряю очко от неожиданности (1), встаю (1), жду (3)", "0-1 стою от неожиданности\n1-2 встаю\n2-5 жду"]
)
def test_c3_a_delay_that_the_player_describes_is_paid_once(text):
    post = move(f"Действия:\n{text}", ("Волнение", 5), ("Неожиданность", 75))
    settings = campaign(JACK, '[turns.1]\nsurprised = ["Джек"]')
    # 75 against 50 is СН 2, which costs a point.
    assert times(resolved(room(gm("Ход 1."), ("Джек", post)), settings), "Джек") == [(1, 2), (2, 5)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Выбиваю окно и стреляю (1), жду (4)", "item-compound"),
        ("Стреляю (1), но сначала достаю кольт (1)", "item-misordered"),
        ("Джек выхватывает кольт и стреляет в Билла.", "deed-left-out"),
    ],
)
def test_the_gm_hears_of_a_deed_that_may_be_misplayed(text, code):
    settings = campaign(JACK, '[actions."Выстрел"]\ncost = 1')
    assert code in asked(resolved(room(gm("Ход 2."), ("Джек", move(text))), settings))


def test_c5_a_told_deed_with_a_cost_is_a_plan():
    assert plan("Джек бросается к двери (3).") == [("Джек бросается к двери", 3)]


def test_c5_points_may_be_counted_with_the_unit_named_once():
    text = room(gm("Ход 2."), ("Джек", move("На первое очко встаю, на второе целюсь, на третье стреляю.")))
    assert times(resolved(text, campaign(JACK)), "Джек") == [(0, 1), (1, 2), (2, 3)]


def test_a_secret_list_goes_on_from_an_open_sentence():
    post = lone(move("Связываю Сэма (3), тащу к выходу (3)", master="Действия: вытащить кошелёк (0,5)"))
    assert [item["cost"] for item in post["plan"]] == [3, 3, 0.5]


def test_an_open_item_stays_open_when_the_gm_rewrites_a_plan_with_a_secret_one():
    post = move("Действия: иду к Сэму (3)", master="Параллельно мочу платок эфиром (2)")
    text = room(gm("Ход 2."), ("Джек", post))
    shown = public_part(post_for(text, campaign(JACK, asked(resolved(text, campaign(JACK)))["item-parallel"])))
    assert ("иду к Сэму" in shown, "платок" in shown) == (True, False)


def test_c4_a_second_try_is_one_whatever_excuse_its_label_has():
    assert "roll-duplicate" in codes(lone(move("Действия: ждать (5)", ("Лов+ЛР, тот не считается", 3))), "error")


@pytest.mark.parametrize("joint", ["и", "и ещё раз", "и разок"])
def test_a_chases_second_target_is_a_second_attack(joint):
    posts = {"Бен": chases.rolled(f"Стреляю во Флинта {joint} в Агату", 5)}
    result = chases.played(posts | dict.fromkeys(("Флинт", "Агата"), chases.rolled("", 5)))
    assert [attack["target"] for attack in result["attacks"]] == ["Флинт", "Агата"]


def test_a_benny_for_a_complication_leaves_the_maneuver_alone_and_is_spent():
    more = ['1D8E: 2 - "Осложнение"', '1D6E: 1 - "Дикий"', '1D8E: 15 - "Переброс"', '1D6E: 1 - "Дикий"']
    posts = {"Бен": chases.rolled("Осложнение завалил, трачу фишку.", 4, 1, *more), "Флинт": chases.rolled("", 4)}
    result = chases.played(posts, chases.dealt({"Бен": "Q♣", "Флинт": "9♥"}))
    assert [chases.column(result, key)["Бен"] for key in ("total", "bennies")] == [4, 2]


def turn_two(*posts, rules=""):
    return resolved(room(gm("Ход 2."), *posts), campaign(JACK, sheet("Сэм"), rules))


@pytest.mark.parametrize(
    "item", ["палит в Сэма", "бросает нож в Сэма", "бросок ножа", "бьёт Сэма", "шарахнуть по Сэму"]
)
def test_c8_an_attack_in_any_form_is_not_passed_without_a_roll(item):
    assert "attack-unrolled" in asked(turn_two(("Джек", move(f"Действия: {item} (1)")), ("Сэм", move())))


def test_the_offered_answer_about_a_carried_shots_roll_settles_it():
    first = move("Действия: выстрел (1), ждать (1,5), выстрел (1)", ("кольт", 10), ("левой", 90), ("на удачу", 50))
    text = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", move()))
    shot = '[actions."Выстрел"]\ntest = ["agility"]'
    answer = asked(resolved(text, campaign(JACK, shot)))["which-earlier-roll"].replace("roll = 4", "roll = 5")
    result = resolved(text, campaign(JACK, shot, answer))
    assert [test["roll"] for test in result["tests"] if test["purpose"] == "action"] == [90]


def test_a_roll_is_not_lost_to_a_carried_item_that_needs_none():
    second = move("Продолжаю доставать дробовик, потом стреляю (1)", ("дробовик", 39))
    text = room(gm("Ход 2."), ("Джек", move("Действия: достать дробовик (4)")), gm("Ход 3."), ("Джек", second))
    result = resolved(text, campaign(JACK, '[actions."Выстрел"]\ntest = ["agility"]'))
    assert len([test for test in result["tests"] if test["purpose"] == "action"]) == 1


@pytest.mark.parametrize("mark", ["UPD: поменял план", "Исправил по просьбе мастера."])
def test_a_list_added_by_an_edit_replaces_the_one_above(mark):
    assert plan(f"Действия: выстрел (5)\n{mark}\nДействия: лечь (5)") == [("лечь", 5)]


def test_an_edit_that_is_no_list_is_shown():
    assert "change-unread" in asked(turn_two(("Джек", move("Действия: выстрел (5)\nUPD: стреляю в Билла"))))


def test_c6_the_old_plan_is_offered_when_a_player_refers_to_it_and_its_secrets_stay_secret():
    first = move("Действия: целиться (3,5), лечь (1)", master="Действия: спрятать ключ (1)")
    text = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", move("Всё по старому плану.")))
    settings = campaign(JACK, asked(resolved(text, campaign(JACK)))["plan-as-before"])
    assert times(resolved(text, settings), "Джек")[1:] == [(0.5, 1.5), (1.5, 2.5)]
    assert [word in public_part(post_for(text, settings)) for word in ("лечь", "ключ")] == [True, False]


def test_the_gms_paraphrase_of_a_master_message_is_secret_until_they_say_otherwise():
    text = room(gm("Ход 2."), ("Джек", move(master="Тайно достаю динамит из сумки")))
    ruling = '[turns.2.plans]\n"Джек" = "вынуть шашку (1), ждать (4)"'
    answer = asked(resolved(text, campaign(JACK, ruling)))["items-kept-secret"]
    shown = [public_part(post_for(text, campaign(JACK, ruling, more))) for more in ("", answer)]
    assert [("шашку" in one, "ждать" in one) for one in shown] == [(False, True), (True, True)]


def test_an_npcs_stealthy_item_is_secret():
    rules = campaign(
        JACK, sheet("Сэм", extra="npc = true"), '[turns.2.plans]\n"Сэм" = "сесть (1), тайно достать нож (1)"'
    )
    shown = post_for(room(gm("Ход 2."), ("Джек", move())), rules)
    assert ("сесть" in shown, "нож" in shown) == (True, False)


def test_c3_a_label_may_name_the_attributes_usual_roll_as_well():
    post = move("Действия: ждать (5)", ("хладнокровие на волнение", 5), ("Реакция (неожиданность)", 75))
    result = resolved(room(gm("Ход 1."), ("Джек", post)), campaign(JACK, '[turns.1]\nsurprised = ["Джек"]'))
    assert times(result, "Джек") == [(1, 6)]


@pytest.mark.parametrize(("npc", "attacks"), [(True, 1), (False, 0)])
def test_a_verb_in_the_plural_is_an_order_only_for_an_npc(npc, attacks):
    posts = {"Бен": chases.rolled("Копы стреляют во Флинта.", 5), "Флинт": chases.rolled("", 5)}
    assert len(chases.played(posts, chases.runner("Бен", f"npc = {str(npc).lower()}"))["attacks"]) == attacks


def test_a_warning_left_as_it_is_stops_warning_and_can_still_be_answered(tmp_path):
    text = room(gm("Ход 2."), ("Джек", move("Действия: если шагнёт, ложусь (5)")))
    desk = Desk(tmp_path, f'version = 1\nseed = "x"\n{JACK}', text)
    post = desk.page().post
    assert desk.page().texts(".notice.fine") == []
    desk.page().click("с условием", "Оставить как есть")
    page = desk.page()
    assert (len(page.texts(".notice.fine")), page.post) == (1, post)
    assert any("с условием" in row and "Оставить" not in row for row in page.texts(".rows li"))


def test_a_runner_on_neither_of_two_sides_is_asked_about():
    posts = dict.fromkeys(("Бен", "Флинт", "Агата"), chases.rolled("", 5))
    sides = chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт", 'role = "pursuer"')
    assert '"Агата"' in asked(chases.played(posts, *sides))["side-unset"]
    assert "side-unset" not in asked(chases.played(posts, sides[0]))


def test_a_thrown_fallback_needs_no_target_of_its_own():
    said = "Отрываюсь. Если поравняемся - бью Флинта ножом, нет - кидаю нож"
    posts = {"Бен": chases.rolled(said, 7)} | dict.fromkeys(("Флинт", "Агата"), chases.rolled("", 5))
    result = chases.played(posts, chases.dealt({"Бен": "A♥", "Флинт": "9♥", "Агата": "8♥"}))
    assert [(one["target"], one["penalty"]) for one in result["attacks"]] == [("Флинт", -2)]


def test_c9_a_quotation_after_a_name_may_be_speech_without_any_capital():
    assert codes(lone(move(f'хуанито: "эй, {"стой " * 16}понял?"\nДействия: ждать (5)'))) == ["speech-uncertain"]


def test_c9_a_title_that_fell_is_not_blurted_out():
    posts = [
        lone(move(f"{text}\nДействия: ждать (5)"))
        for text in ("«Вестник Тусона» выпал из рук.", "«Стой», — выпалил он.")
    ]
    assert [post["speech_words"] for post in posts] == [0, 1]


def test_an_unpriced_secret_deed_does_not_displace_an_unpriced_open_plan():
    post = lone(move("Достаю кольт и стреляю в Сэма, потом бегу за бочку.", master="прячу золото в сапог"))
    assert [item["text"].split()[0] for item in post["plan"]] == ["Достаю", "стреляю", "бегу", "прячу"]


def test_a_deed_copied_from_the_open_story_is_public_beside_a_secret_plan():
    text = room(gm("Ход 2."), ("Джек", move("Опрокидываю стол. Шумно.", master="Действия: спрятать ключ (1)")))
    shown = public_part(
        post_for(text, campaign(JACK, '[turns.2.plans]\n"Джек" = "опрокидываю стол (1), спрятать ключ (1)"'))
    )
    assert ("стол" in shown, "ключ" in shown) == (True, False)


def test_c5_a_priced_pass_is_a_plan():
    assert plan("Ничего не делаю (3)") == [("Ничего не делаю", 3)]


def test_a_draft_whose_plan_was_not_read_is_not_called_ready(cli):
    assert "Можно отправлять" not in cli("check", "-", stdin="Стреляю в Сэма, не целясь.\n— Получай!").out
    assert "Можно отправлять" in cli("check", "-", stdin="Стреляю в Сэма (5).\n— Получай!").out
