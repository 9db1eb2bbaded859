"""Nothing that a player meant for the plan is dropped, doubled or taken for another deed in silence."""

import pytest

from assistant import open_questions, resolve
from assistant.parsing.deeds import is_attack
from assistant.parsing.post import read_text
from tests.desk import Desk
from tests.forum import campaign, checked, codes, gm, lone, move, post_for, public_part, resolved, room, sheet, times
from tests.test_untidy_plans import JACK, asked, shots, turn

THROW = '[actions."Метнуть"]\ncost = 1\ntest = ["dexterity"]'


def plan(text):
    return [(item.track, item.text) for item in read_text(text).plan]


@pytest.mark.parametrize(
    "secret",
    [
        "На самом деле не жду, а вытаскиваю шашку (2) и прячу в саквояж (1).",
        "На самом деле: вытаскиваю шашку (2), прячу в саквояж (1).",
        "Настоящий план: вытащить шашку (2), спрятать в саквояж (1)",
    ],
)
def test_the_real_plan_in_the_master_message_takes_the_place_of_its_cover(secret):
    text = turn(move("Действия: жду (3)", master=secret))
    result = resolved(text, campaign(JACK))
    assert times(result, "Джек") == [(0, 2), (2, 3)]
    assert "cover-shown" in asked(result)
    assert "шашку" not in public_part(post_for(text, campaign(JACK)))


def test_priced_deeds_in_the_master_message_follow_the_public_plan():
    result = resolved(turn(move("Действия: лечь (1)", master="Тайно достаю нож (1) и прячу его (1).")), campaign(JACK))
    assert times(result, "Джек") == [(0, 1), (1, 2), (2, 3)]
    assert "two-plans" in asked(result)


@pytest.mark.parametrize(("aside", "told"), [("Заодно взвожу курок (0,5).", True), ("В барабане патроны (4).", False)])
def test_a_priced_deed_outside_the_plan_is_told_to_the_player_and_the_gm(aside, told):
    post = move(f"{aside}\n\nДействия: встать (1), ждать (4)")
    assert ("plan-unseen" in codes(lone(post))) is told
    assert ("deed-left-out" in asked(resolved(turn(post), campaign(JACK)))) is told


@pytest.mark.parametrize(
    ("above", "actions"),
    [
        ("выхватываю револьвер, целюсь в Неда, стреляю", ["выхватываю револьвер", "целюсь в Неда", "стреляю"]),
        ("стреляю в Неда", ["стреляю в Неда"]),
        ("Смотрю на Неда, вспоминаю отца.", []),
    ],
)
def test_deeds_just_above_the_movements_are_the_actions(above, actions):
    assert plan(f"{above}\nПеремещения: к телеге (2)") == [
        *(("action", one) for one in actions),
        ("movement", "к телеге"),
    ]


def test_staying_put_is_no_movement_to_price():
    assert plan("Действия: ждать (3)\nДвижение: сижу за телегой") == [("action", "ждать")]


@pytest.mark.parametrize(
    ("item", "thrown"),
    [
        ("бросить дробовик", False),
        ("бросаю нож на пол", False),
        ("бросить стул в Билла", True),
        ("бросаю динамит", True),
    ],
)
def test_letting_go_of_a_thing_is_no_throw(item, thrown):
    post = lone(move(f"Действия: {item} (0,5), ждать (5)"), campaign(JACK, THROW))
    assert post["plan"][0]["cost"] == (1 if thrown else 0.5)


@pytest.mark.parametrize("ruling", ["no_test = true", "test = []"])
def test_the_gm_can_say_that_an_item_has_no_test(ruling):
    text = turn(move("Действия: метнуть нож (1), ждать (4)") + '\nРезультат броска 1D100: 30 - "метнуть нож"')
    ruled = f'[[turns.2.items]]\ncharacter = "Джек"\nitem = "метнуть"\n{ruling}'
    assert shots(resolved(text, campaign(JACK, THROW))) == [30]
    result = resolved(text, campaign(JACK, THROW, ruled))
    assert shots(result) == []
    assert not any(question["blocks"] for question in result["questions"])


def test_a_post_that_missed_its_turn_is_no_reroll_and_can_be_set_aside():
    text = room(gm("Ход 2."), ("Салли", move()), gm("Ход 3."), ("Джек", move(speed=90)), ("Джек", move(speed=10)))
    assert not [code for post in checked(text)["posts"] for code in codes(post, "error")]
    answer = asked(resolved(text, campaign(JACK)))["post-late"]
    tests = resolved(text, campaign(JACK, answer))["tests"]
    assert [test["roll"] for test in tests if test["purpose"] == "speed"] == [10]


@pytest.mark.parametrize("lead", ["На стене висело", "Над самой стойкой чернело"])
def test_c9_a_sign_after_a_shout_never_accuses(lead):
    shout = "«Да тут одним ведром не обойтись! Кто-нибудь, бегите за пожарными, живо, пока крыша цела!» — крикнул Док."
    assert codes(lone(move(f"{shout} {lead}: «Не курить».\nДействия: ждать (5)")), "error") == []


def test_a_turn_in_which_the_gm_ends_the_fight_opens_no_other():
    played = [gm("Боевой режим."), ("Джек", move())]
    assert post_for(room(*played, gm("Бой окончен.")), campaign(JACK)).endswith("Основной режим.[/b]\n")
    published = post_for(room(*played), campaign(JACK))
    assert post_for(room(*played, gm(published), gm("Бой окончен.")), campaign(JACK)) == published


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("— Стой, гад! — кричу я, выхватываю револьвер (1) и стреляю (1).", 2),
        ("— Ложись! — выхватываю револьвер (1), стреляю (1). — Руки вверх!", 3),
        ("«Стой!» — кричу я и выхватываю револьвер (1), стреляю (1).", 1),
        ("Кричу: «Стой!» и выхватываю револьвер (1), стреляю (1).", 1),
        ("«Только бы успеть», — думаю я, выхватываю револьвер (1) и стреляю (1).", 0),
    ],
)
def test_a_remark_that_opens_a_sentence_of_deeds_is_no_item(line, spoken):
    assert plan(line) == [("action", "выхватываю револьвер"), ("action", "стреляю")]
    assert read_text(line).speech.words == spoken


@pytest.mark.parametrize("heading", ["", "Действия:\n"])
def test_a_shout_in_a_dashed_list_stays_an_item(heading):
    assert len(plan(f"{heading}- Ложись! - кричу Салли (0,5)\n- Выстрел (1)")) == 2


def test_one_who_has_not_posted_yet_is_among_the_surprised():
    text = room(gm("Боевой режим. Джек и Билл застигнуты врасплох."), ("Джек", move()))
    questions = resolved(text, campaign(JACK, sheet("Билл")))["questions"]
    assert 'surprised = ["Джек", "Билл"]' in next(one for one in questions if one["code"] == "who-surprised")["toml"]


def test_a_roll_named_after_the_weapon_goes_to_the_attack():
    text = turn(move("Действия: схватить вилы (1), метнуть вилы в Билла (1)", ("вилы", 36)))
    assert "метнуть вилы" in open_questions(resolve(text, campaign(JACK)))[0].message


@pytest.mark.parametrize(
    ("post", "code"),
    [
        (move("Действия: смотать верёвку (1), привязать верёвку (1)", ("верёвка", 36)), "roll-unused"),
        (move("Действия: метнуть вилы в Билла (1)"), "attack-unrolled"),
        (move(master="Вексель, который валяется в соломе, неплохо бы сунуть в карман (1). Молчи)"), "deed-left-out"),
    ],
)
def test_what_the_post_leaves_out_is_a_warning_and_no_mere_choice(post, code, tmp_path):
    questions = open_questions(resolve(turn(post), campaign(JACK)))
    assert [one.code for one in questions if one.warns] == [code]
    page = Desk(tmp_path, f'system = "ellinwood"\n{JACK}', turn(post)).page()
    assert "Проверьте перед отправкой" in page.texts("h2")
    assert "пост готов" not in str(page.soup)


def test_a_shot_cannot_stop_one_that_came_first_at_the_same_moment():
    jack, bill = move("Действия: выстрел в Билла (1)", speed=5), move("Действия: выстрел в Джека (1)", speed=95)
    text = room(gm("Боевой режим."), ("Джек", jack), ("Билл", bill))
    questions = resolve(text, campaign(JACK, sheet("Билл"))).questions
    assert [one.facts["target"] for one in questions if one.code == "blow-lands"] == ["Билл"]


@pytest.mark.parametrize(("items", "short"), [("ждать (3)", False), ("ждать (2)", True), ("целиться (3)", True)])
def test_waiting_the_turn_out_is_no_short_plan(items, short):
    assert ("plan-short" in codes(lone(move(f"Действия: {items}")))) is short


@pytest.mark.parametrize(
    "item", ["заливаю огонь", "тушить огонь", "считаю выстрелы", "блокирую удар", "douse the fire"]
)
def test_an_attack_named_as_the_object_of_another_deed_is_no_attack(item):
    assert not is_attack(item)


@pytest.mark.parametrize(
    "item", ["открываю огонь", "беглый огонь", "огонь по окну", "наношу удар", "сделать ещё выстрел", "кричу и огонь"]
)
def test_an_attack_named_by_a_noun_is_one(item):
    assert is_attack(item)


@pytest.mark.parametrize("opening", ["Тогда меняю план, с 1,5:", "Меняю план,", "Перепланирую,", "Меняю план с 1,5:"])
def test_the_words_that_announce_a_replan_are_no_item(opening):
    assert plan(f"{opening} хватаю ведро (1), бегу (2)") == [("action", "хватаю ведро"), ("action", "бегу")]


def test_an_unused_roll_can_be_given_to_an_item():
    text = turn(move("Действия: стреляю (1), угощаю свинцом (1)", ("выстрел 1", 10), ("выстрел 2", 20)))
    shot = '[actions."Выстрел"]\ntest = ["dexterity"]'
    answer = asked(resolved(text, campaign(JACK, shot)))["roll-unused"]
    questions = open_questions(resolve(text, campaign(JACK, shot, answer)))
    assert [(one.code, "(20)" in one.message) for one in questions if one.warns] == [("test-unknown", True)]


@pytest.mark.parametrize(
    ("items", "label"),
    [("хватаю бутылку (1), кидаю её в Билла (1)", "бутылка"), ("встать (1), метаю нож в Билла (1)", "бросок ножа")],
)
def test_a_roll_for_a_thing_thrown_goes_to_the_throw(items, label):
    resolution = resolve(turn(move(f"Действия: {items}", (label, 36))), campaign(JACK, THROW))
    assert [event.test is not None for event in resolution.timeline] == [False, True]


def test_a_moment_after_a_heading_of_the_players_own_is_a_start():
    first, _ = read_text("Перепланирую: с 1 бегу к крыльцу (0,5), стреляю (1)").plan
    assert (first.text, first.start) == ("бегу к крыльцу", 1)


def test_t6_an_opposing_item_with_no_test_is_asked_about():
    grab, hold = move("Действия: отобрать обрез (1)", ("отобрать", 5)), move("Действия: перезарядить (3)")
    text = room(gm("Ход 2."), ("Джек", grab), ("Билл", hold))
    ruling = 'character = "Джек"\nitem = 1\ntest = ["Сила"]\nagainst = "Билл"\nagainst_item = "перезарядить"'
    rules = (JACK, sheet("Билл"), f"[[turns.2.items]]\n{ruling}")
    answer = asked(resolved(text, campaign(*rules)))["resistance-untested"]
    assert "item-roll-missing" in asked(resolved(text, campaign(*rules, answer)))


@pytest.mark.parametrize("joint", [",", ";", "."])
def test_a_heading_in_the_middle_of_a_line_opens_the_second_list(joint):
    read = plan(f"взвожу курок (0,5), стреляю (1){joint} перемещения: бегу к лошадям (3)")
    assert read == [("action", "взвожу курок"), ("action", "стреляю"), ("movement", "бегу к лошадям")]


@pytest.mark.parametrize("deed", ["стреляю", "хватаю ведро"])
def test_a_deed_joined_to_the_words_that_announce_a_replan_is_kept(deed):
    assert [text for _, text in plan(f"Действия: меняю план и {deed}, бегу (2)")] == [f"меняю план и {deed}", "бегу"]
