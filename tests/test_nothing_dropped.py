"""Each declared deed and roll is played or asked about, whatever the words for it."""

import pytest

from assistant import check
from assistant.parsing.open_secrets import secret_in_the_open
from assistant.parsing.post import read_text
from assistant.parsing.told_rulings import told_out
from tests.forum import (
    campaign,
    checked,
    codes,
    gm,
    lone,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
    times,
    two_turns,
)
from tests.test_whose_roll import JACK, SHOT, pressing, rolled, turn

OPEN_PLAN = "Действия: достаю рогатку (1), жду (4)"
HOLD = "Действия: держу Сэма на мушке весь ход, если дёрнется - стреляю"
FIRST = move("Действия: свищу (1), жду (2)", reaction=5)


@pytest.mark.parametrize(
    "deed",
    [
        "краду кошелёк (1)",
        "а сам тырю кошелёк (1)",
        "втихаря гну ствол (1)",
        "тырю кошелёк, 1 од",
        "Пока все заняты, краду кошелёк (1)",
    ],
)
def test_a_priced_secret_deed_joins_the_plan_whatever_its_verb(deed):
    plan = read_text(f"{OPEN_PLAN}\nСообщение мастеру:\n{deed}").plan
    assert [item.cost for item in plan] == [1, 4, 1]


@pytest.mark.parametrize("deed", ["кража кошелька (1)", "Тим крадёт кошелёк (1)", "незаметно кошелёк в карман (1)"])
def test_the_player_is_told_of_a_price_in_the_master_message_that_was_not_read(deed):
    assert codes(lone(move(OPEN_PLAN, master=deed))) == ["plan-unseen"]


def test_a_held_shot_with_no_price_is_asked_about():
    assert "item-held" in pressing(resolved(turn(move(HOLD, ("выстрел", 20))), campaign(JACK)))


def test_naming_the_moment_of_a_held_shot_settles_its_condition():
    paste, shot = turn(move(HOLD, ("выстрел", 20))), '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]'
    answer = pressing(resolved(paste, campaign(JACK, shot)))["item-held"]["toml"]
    result = resolved(paste, campaign(JACK, shot, answer))
    assert (times(result, "Джек"), pressing(result)) == ([(0, 0.5), (0.5, 1.5)], {})


def test_c8_a_numbered_label_counts_the_blows_and_names_no_moment():
    blow = '[actions."Удар"]\ncost = 1\ntest = ["strength"]'
    paste = turn(move("Действия: жду до 1, бью Сэма ножом (1), ещё удар (1)", ("нож 2", 30), ("нож 1", 20)))
    result = resolved(paste, campaign(JACK, blow))
    assert (rolled(result), pressing(result)) == ([(20, 50), (30, 50)], {})


def test_c8_the_roll_named_after_a_thing_is_for_its_throw():
    paste = turn(move("Действия: снимаю лассо (1), бросаю лассо на Сэма (2)", ("лассо, сила", 20)))
    (line,) = (line for line in post_for(paste, campaign(JACK)).splitlines() if "Успех" in line)
    assert "лассо на Сэма" in line


@pytest.mark.parametrize(
    ("between", "opening", "played"),
    [
        ((), "Новый план:", [(0, 3)]),
        ((), "Переигрываю:", [(0, 1), (1, 3)]),
        ((), "Реакция позволяет, новый план:", [(0, 1), (1, 3)]),
        ((("Сэм", move()),), "Новый план:", [(0, 1), (1, 3)]),
    ],
)
def test_c10_a_new_plan_that_answers_no_event_replaces_the_first(between, opening, played):
    paste = room(gm("Ход 2."), ("Джек", FIRST), *between, ("Джек", f"{opening}\nДействия: перезаряжаю (3)"))
    assert times(resolved(paste, campaign(JACK, sheet("Сэм"))), "Джек") == played


def test_what_the_cover_and_the_true_plan_both_open_with_is_public():
    truth = "На самом деле: поднимаю руки (1), вытряхиваю дерринджер (2)"
    paste = turn(move("Действия: поднимаю руки (1), стою смирно (2)", master=truth))
    shown = public_part(post_for(paste, campaign(JACK)))
    assert ("руки" in shown, "дерринджер" in shown) == (True, False)
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(0, 1), (1, 3)]


def test_c6_one_list_may_finish_an_action_and_a_movement():
    first = "Действия: жду (2,5), стреляю (1)\nПеремещения: бегу к вагону (4)"
    result = resolved(two_turns(first, "Действия: достреливаю, добегаю до вагона, перевязываюсь (3)"), campaign(JACK))
    assert "cost-missing" not in pressing(result)
    assert sorted(end for _, end in times(result, "Джек")) == [0.5, 1, 4]


def test_a_name_that_opens_an_item_keeps_its_capital():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: Сэма отпускаю (3)")), ("Сэм", move()))
    assert "Сэма отпуска" in post_for(paste, campaign(JACK, sheet("Сэм")))


@pytest.mark.parametrize(
    "recalled", ['"{}", говорил он. Ну-ну.', "«{}», — обещал Хэнк.", "«{}», — уверяла она.", "— {}, — говорил отец."]
)
def test_c9_words_that_may_be_recalled_accuse_nobody(recalled):
    words = "Спокойная работёнка, делов на пять минут, зайдём и выйдем, никто и не заметит"
    post = lone(move(f"{recalled.format(words)}\n— Хэнк, ложись! Слева, на водокачке!\n{OPEN_PLAN}"))
    assert (codes(post, "error"), len(codes(post, "warning"))) == ([], 1)


@pytest.mark.parametrize(("line", "warned"), [("гм, только тебе: кольт пуст", True), ("Только тебе: цветы.", False)])
def test_a_word_for_the_gm_alone_is_found_in_the_open_text(line, warned):
    assert bool(secret_in_the_open(read_text(line))) == warned


def test_the_roll_of_a_replaced_plan_is_offered_to_no_other_deed():
    paste = turn(move("Действия: выстрел в Сэма (1), жду (2)", ("выстрел", 95)), "Действия: снимаю лассо (3)")
    assert not pressing(resolved(paste, campaign(JACK)))["roll-unused"]["toml"]


@pytest.mark.parametrize(
    ("item", "asked"),
    [
        ("обезоруживаю Сэма", True),
        ("оглушаю его прикладом", True),
        ("валю его на пол", True),
        ("хватаю ружьё", False),
        ("благословляю Сэма", False),
    ],
)
def test_c8_an_assault_with_no_roll_is_asked_about(item, asked):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {item} (3)")), ("Сэм", move()))
    assert ("attack-unrolled" in pressing(resolved(paste, campaign(JACK, sheet("Сэм"))))) == asked


def secret_then(second):
    first = move("Действия: свищу (2,5)", master="открываю сейф (2)")
    return room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", move(second)))


def test_the_gm_is_told_when_a_secret_deed_holds_up_an_open_one():
    assert list(pressing(resolved(secret_then("Действия: свищу (1)"), campaign(JACK)))) == ["secret-delays"]
    assert not pressing(resolved(secret_then("Действия: с 2: свищу (1)"), campaign(JACK)))


def test_a_wait_may_hide_the_secret_deed_that_held_it_up():
    paste = secret_then("Действия: жду (3)")
    answer = pressing(resolved(paste, campaign(JACK)))["secret-delays-wait"]["toml"]
    assert sorted(times(resolved(paste, campaign(JACK, answer)), "Джек")) == [(-0.5, 1.5), (0, 3)]
    assert "1,5" not in public_part(post_for(paste, campaign(JACK, answer)))


@pytest.mark.parametrize("each", [" (по 1)", " (по 1 ОД)", " (1 каждый)", ", каждый по 1", " — 1 очко за выстрел"])
def test_a_price_for_each_of_two_shots_goes_to_each(each):
    paste = turn(move(f"Действия: два выстрела в Сэма{each}", ("выстрел", 20), ("выстрел", 30)))
    answer = pressing(resolved(paste, campaign(JACK)))["item-repeated"]["toml"]
    assert times(resolved(paste, campaign(JACK, answer)), "Джек") == [(0, 1), (1, 2)]


@pytest.mark.parametrize("usual", ["1-3 стандартные, ", "1-3 как всегда, ", "первые три - дежурные, ", ""])
def test_labels_before_a_priced_secret_are_no_items(usual):
    told = f"{usual}4 - ловкость рук. Прячу скальпель (1)."
    read = read_text(move("Действия: поднимаю руки (1)", ("", 40), master=told))
    assert ([item.text for item in read.plan], read.legend[4]) == (["поднимаю руки", "Прячу скальпель"], "ловкость рук")


def test_c8_a_knifes_roll_is_for_the_cut_and_not_for_the_holding():
    plan = "Действия: приставляю нож к горлу Сэма (1), держу его (1), режу (1)"
    result = resolved(turn(move(plan, ("нож", 47))), campaign(JACK))
    assert 'item = "режу"' in pressing(result)["test-unknown"]["toml"]


@pytest.mark.parametrize("again", ["ещё раз в него же", "бью его", "стреляю"])
def test_an_attack_at_a_pronoun_is_at_the_one_last_named(again):
    plan = f"Действия: палю в Сэма (1), затвор (0,5), {again} (1)"
    paste = room(gm("Ход 2."), ("Джек", move(plan)), ("Сэм", move()))
    out = '[[turns.2.out]]\ncharacter = "Сэм"\nat = 1'
    assert "target-out" in pressing(resolved(paste, campaign(JACK, sheet("Сэм"), out)))


def test_points_that_are_only_spoken_of_raise_no_doubt():
    assert codes(lone(move(OPEN_PLAN, master="у меня осталось 2 очка"))) == []


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Крыша. Слева. Не оборачивайся, там стрелок, — шепнула она.", 4),
        ("Она пригнулась. Не оборачивайся, — шепнула она. — Там стрелок.", 4),
        ("Она пригнулась. Крыша! Слева! — шепнула она.", 2),
        ("Крыша. Слева. Не оборачиваться, — подумала она.", 0),
    ],
)
def test_a_remark_with_no_opening_dash_is_counted_from_where_the_story_ends(line, count):
    assert lone(move(f"{line}\n{OPEN_PLAN}"))["speech_words"] == count


def test_the_earlier_sentences_of_such_a_remark_raise_a_warning_where_they_would_break_the_limit():
    line = "Там " + "очень " * 13 + "высоко. Не смотри, — шепнула она."
    assert [one["severity"] for one in lone(move(f"{line}\n{OPEN_PLAN}"))["findings"]] == ["warning"]


def test_nothing_under_a_heading_is_an_empty_list():
    assert [item["text"] for item in lone(move("Действия: ничего\nПеремещения: бегу (5)"))["plan"]] == ["бегу"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("перезаряжаюсь весь ход", ["перезаряжаюсь весь ход"]),
        ("Джек выругался. Целюсь в Боба до конца хода. Вот же день.", ["Целюсь в Боба до конца хода"]),
        ("Весь ход держу дверь.\nПеремещения: ползу (3)", ["Весь ход держу дверь", "ползу"]),
        ("Держу на мушке весь ход, если дёрнется — стреляю", ["Держу на мушке весь ход", "если дёрнется — стреляю"]),
        ("Держу дверь весь ход. Если сунется — стреляю (1).", ["Держу дверь весь ход", "Если сунется — стреляю"]),
        ("— Держу тебя на мушке весь ход.", []),
        ("Я что, перезаряжаюсь весь ход?", []),
        ("Джек просидел за бочкой весь ход.", []),
    ],
)
def test_the_whole_turn_is_a_price_with_no_heading_above_it(text, items):
    assert [item["text"] for item in lone(move(text))["plan"]] == items
    assert times(resolved(turn(move(text)), campaign(JACK)), "Джек")[:1] == [(0, 3)] * bool(items)


@pytest.mark.parametrize("text", ["пропускаю ход, Хэнк просто стоит и дышит", "Хэнк стоит и дышит, пропускаю ход"])
def test_a_pass_may_share_its_sentence_with_the_story(text):
    assert (codes(lone(move(text))), times(resolved(turn(move(text)), campaign(JACK)), "Джек")) == ([], [(0, 3)])


@pytest.mark.parametrize("lead", ["Действия:", "о, тогда переигрываю:"])
def test_a_deed_after_one_that_is_refused_is_an_item_of_its_own(lead):
    paste = two_turns(
        "Действия: ползу к рубке (4)", f"{lead} доползаю, не встаю, а перекатываюсь к фургону (2), жду (1)"
    )
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-3, 1), (1, 3)]


def test_a_label_finds_its_item_by_a_noun_that_loses_a_vowel():
    paste = turn(move("Действия: швыряю багор в Грача (3)", ("бросок багра", 12)))
    assert rolled(resolved(paste, campaign(JACK, '[actions."Метнуть"]\ntest = ["dexterity"]'))) == [(12, 50)]


@pytest.mark.parametrize(
    ("line", "retold"),
    [
        ("Он велел Киту не бить лежачего и напомнил, что тот всё-таки христианин.", True),
        ("Он попросил Кита отойти.", True),
        ("Он не велел стрелять.", False),
        ("Он попросил воды.", False),
    ],
)
def test_a_retold_order_is_reported_speech_and_no_change_of_plan(line, retold):
    text = move(f"Действия: жду (5)\n{line}")
    assert ("speech-reported" in codes(lone(text))) == retold
    assert "change-unread" not in pressing(resolved(turn(text), campaign(JACK)))


def test_a_price_for_each_is_not_the_price_of_the_whole():
    assert [item["cost"] for item in lone(move("Действия: встаю, стреляю, сажусь (по 1 ОД)"))["plan"]] == [1, 1, 1]
    assert [item["cost"] for item in lone(move("Действия: стреляю в Неда и в Билла (по 1 ОД)"))["plan"]] == [None]


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("Джек крестится (0,5), потом опрокидывает бочку, потом достаёт обрез (2).", [0.5, None, 2]),
        ("Достаёт кольт (1). Открывает дверь. Стреляет (1).", [1, None, 1]),
        ("Достал кольт (1), потом открыл дверь, потом выстрелил (1).", [1, None, 1]),
        ("Достаю кольт (1), потом за бочку, потом стреляю (1).", [1, None, 1]),
        ("Джек открывает дверь, потом стреляет (1).", [None, 1]),
        ("Джек достаёт кольт (1), стреляет (1) и гасит лампу.", [1, 1, None]),
        ("Джек стреляет (1), гасит лампу.", [1, None]),
        ("Бегу дальше. Как добегу — бью Сэма (1).", [None, 1]),
        ("Бегу к воротам. Добежав, бью Сэма (1).", [None, 1]),
        ("Лезу на крышу. Оттуда стреляю (1).", [None, 1]),
        ("Достаёт кольт (1). Ветер хлопает дверью. Стреляет (1).", [1, 1]),
        ("Джек достаёт кольт (1), стреляет (1). Потом наступает тишина.", [1, 1]),
    ],
)
def test_an_unpriced_step_of_a_told_plan_is_an_item_and_the_story_is_not(text, costs):
    assert [item["cost"] for item in lone(move(text))["plan"]] == costs


def test_a_run_in_the_line_above_a_plan_that_leans_on_it_is_shown():
    assert "plan-unseen" in codes(lone(move("Бегу к воротам.\nКак добегу — бью Сэма (1).")))


@pytest.mark.parametrize(("target", "warned"), [("Сэма", True), ("окно", False)])
def test_a_secret_shot_at_a_player_is_to_be_checked_before_sending(target, warned):
    shooter = move("Действия: жду (1)", master=f"Действия: стреляю в {target} (1)")
    paste = room(gm("Ход 2."), ("Джек", shooter), ("Сэм", move()))
    assert ("attack-unseen" in pressing(resolved(paste, campaign(JACK, sheet("Сэм"))))) == warned


@pytest.mark.parametrize("throw", ["зашвырнуть её подальше", "отправить её в окно"])
def test_a_ruling_on_one_item_leaves_the_next_its_roll(throw):
    text = move(f"Действия: вырвать у него шашку (1), {throw} (1)", ("вырвать", 25), ("бросок шашки", 47))
    rulings = [
        f'[[turns.2.items]]\ncharacter = "Джек"\nitem = "{item}"\ntest = ["Ловкость"]'
        for item in ("вырвать у него шашку", throw)
    ]
    tests = resolved(turn(text), campaign(JACK, *rulings))["tests"]
    assert [one["roll"] for one in tests if one["purpose"] == "action"] == [25, 47]


def test_a_throw_finished_in_another_verb_is_charged_once():
    paste = two_turns("Действия: жду (2,5), зашвырнуть шашку (1)", "Действия: докидываю её (0,5), падаю (0,5)")
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(-0.5, 0.5), (0.5, 1)]


def test_a_word_about_a_carried_item_is_no_deed_left_out():
    paste = two_turns("Перемещения: ползти к поилке (5)", "Действия: свищу (5)\nПродолжаю ползти.")
    assert "deed-left-out" not in pressing(resolved(paste, campaign(JACK)))


def test_a_pose_and_the_wait_in_it_are_one_item():
    assert [item["cost"] for item in lone(move("Действия: лежу, жду (3)"))["plan"]] == [3]


def test_two_shots_keep_their_price_where_the_standard_shot_has_none():
    shot = '[actions."Выстрел"]\ntest = ["Ловкость"]'
    paste = turn(move("Действия: два выстрела в Сэма (по 1)", ("выстрел", 20), ("выстрел", 30)))
    answer = pressing(resolved(paste, campaign(JACK, shot)))["item-repeated"]["toml"]
    assert times(resolved(paste, campaign(JACK, shot, answer)), "Джек") == [(0, 1), (1, 2)]


def test_a_draft_with_two_shots_in_one_item_is_offered_a_die_for_each():
    (draft,) = check("Действия: стреляю дважды (2)").posts
    assert [line.item for line in draft.dice if line.item] == ["стреляю 1", "стреляю 2"]


def test_a_sentence_that_finishes_a_carried_move_gets_no_remark():
    paste = two_turns("Перемещения: к стойке (4)", "добегаю до стойки. свищу (1), жду (4)")
    assert codes(checked(paste)["posts"][-1]) == []
    assert not pressing(resolved(paste, campaign(JACK)))


@pytest.mark.parametrize(("between", "asked"), [(2, False), (1, True)])
def test_a_lone_roll_is_for_the_only_shot_that_begins_in_the_turn(between, asked):
    paste = turn(move(f"Действия: выстрел в Сэма (1), жду ({between}), выстрел (1)", ("выстрел", 41)))
    result = resolved(paste, campaign(JACK, SHOT))
    assert ("which-roll" in pressing(result)) == asked
    assert [one["roll"] for one in result["tests"] if one["purpose"] == "action"] == [41] * (not asked)


@pytest.mark.parametrize(
    ("after", "start"),
    [("после первого выстрела", 1), ("после перезарядки", 2.5), ("потом", 3.5)],
)
def test_a_movement_after_a_named_action_is_offered_the_end_of_that_action(after, start):
    plan = f"Действия: выстрел (1), перезарядка (1,5), выстрел (1)\nПеремещения: {after} падаю за лавку (1)"
    assert f"start = {start}" in pressing(resolved(turn(move(plan)), campaign(JACK)))["moves-afterwards"]["toml"]


def test_a_carried_action_may_be_finished_in_the_list_of_movements():
    paste = two_turns(
        "Действия: жду (1,5), тащу Пита к рельсам (3)", "Действия: свищу (1)\nПеремещения: дотащить до рельсов"
    )
    result = resolved(paste, campaign(JACK))
    assert sorted(times(result, "Джек")) == [(-1.5, 1.5), (0, 1)]
    assert not pressing(result)


def test_a_roll_may_name_its_target_cut_short():
    text = move("Действия: выстрел в Сэма (1), выстрел в Мексиканца (1)", ("в мекса", 30), ("в Сэма", 20))
    assert [
        one["roll"] for one in resolved(turn(text), campaign(JACK, SHOT))["tests"] if one["purpose"] == "action"
    ] == [20, 30]


def test_a_replan_that_denies_a_movement_under_way_asks_to_cut_it_short():
    first = move("Действия: перезаряжаю (1), жду (2)\nПеремещения: иду к окну (2)", reaction=5)
    paste = turn(first, "ок, тогда меняю план: к окну не иду, сбиваю пламя курткой (2)")
    settings = JACK, '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1'
    answer = pressing(resolved(paste, campaign(*settings)))["item-given-up"]["toml"]
    assert sorted(times(resolved(paste, campaign(*settings, answer)), "Джек")) == [(0, 1), (0, 1), (1, 3)]
    assert "не иду" not in post_for(paste, campaign(*settings, answer))


@pytest.mark.parametrize(("then", "shots"), [("во вдову", 2), ("в падре", 2), ("в лису", 2), ("в канаву", 1)])
def test_a_second_target_may_be_written_in_small_letters(then, shots):
    paste = turn(move(f"Действия: стреляю в гаса (1), потом {then} (1)"))
    assert post_for(paste, campaign(JACK, sheet("Лиса", extra="npc = true"))).count("стреляю") == shots


def test_from_the_second_point_may_be_written_with_a_bare_digit():
    assert times(resolved(turn(move("Действия: со 2 очка отвязываю лошадей (3)")), campaign(JACK)), "Джек") == [(1, 4)]


@pytest.mark.parametrize("joint", [": ", " "])
def test_a_shout_in_a_plan_is_one_item_and_its_words_are_counted(joint):
    post = lone(move(f"— Стой, Хэнк!\nДействия: кричу{joint}«Шериф! Сюда! Грабят почту!» (0,5), жду (5)"))
    assert ([item["cost"] for item in post["plan"]], post["speech_words"]) == ([0.5, 5], 6)


def test_a_shout_that_the_story_has_given_is_counted_once():
    assert lone(move("— Шериф, сюда!\nДействия: кричу «Шериф, сюда!» (0,5), жду (5)"))["speech_words"] == 2


def test_a_secret_deed_of_the_foot_is_offered_beside_the_open_plan():
    post = move("Действия: целюсь (2), жду (3)") + "\nСообщение мастеру:\nНогой незаметно задвигаю мешок (1)"
    result = resolved(room(gm("Ход 2."), ("Джек", post)), campaign(sheet("Джек")))
    assert [one["code"] for one in result["questions"] if one["warns"]] == ["secret-meanwhile"]


@pytest.mark.parametrize(
    ("story", "passes"),
    [
        ("Джек пропускает ход, ему дурно.", True),
        ("Джек сидит на полу и ничего не делает весь ход.", True),
        ("Сэм пропускает ход.", False),
    ],
)
def test_a_turn_may_be_given_up_in_the_third_person(story, passes):
    result = resolved(room(gm("Ход 2."), ("Джек", move(story))), campaign(sheet("Джек")))
    assert [(one["start"], one["end"]) for one in result["timeline"]] == [(0, 3)] * passes


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("— Малыш, — ласково говорит она, — брось железку, — и взводит оба курка.", 3),
        ("— Отдай, кому говорю, — и дёрнул сильнее.", 3),
        ("— Шевельнёшься, — и получит пулю твой дружок.", 6),
        ("— Вышел за порог, — и пропал.", 5),
    ],
)
def test_a_deed_joined_to_a_remark_is_not_counted_as_said(line, count):
    assert lone(move(f"{line}\nДействия: жду (5)"))["speech_words"] == count


def test_a_whisper_that_speaks_to_someone_is_counted_without_a_dash():
    assert lone(move("[private=Док]Док, беги к кассе, ты понял?[/private]\nДействия: жду (5)"))["speech_words"] == 6


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("Не стреляю, просто держу Хэнка на мушке весь ход.", ["просто держу Хэнка на мушке весь ход"]),
        ("Никуда не бегу, а лежу весь ход.", ["лежу весь ход"]),
        ("Всё, хватит, весь ход сижу за бочкой", ["весь ход сижу за бочкой"]),
        ("Если он не выйдет, весь ход сижу за бочкой", []),
    ],
)
def test_a_deed_for_the_whole_turn_may_follow_what_is_no_deed(line, items):
    assert [item["text"] for item in lone(move(line))["plan"]] == items


def test_a_priced_word_on_finishing_what_goes_on_anyway_is_no_deed_left_out():
    paste = two_turns("Действия: жду (1,5), ползу к саквояжу (2)", "Доползаю (0,5)\nДействия: ищу бинты (3)")
    assert not resolved(paste, campaign(sheet("Джек")))["questions"]


@pytest.mark.parametrize(
    ("plan", "count"),
    [
        *((f"встаю (1), {deed}", 2) for deed in ("чиню замок", "тру глаза", "толкну дверь", "винтовку за спину")),
        *((f"встаю (1), {words}", 1) for words in ("всю дорогу молча", "сбоку от двери", "потихоньку так")),
        ("стреляю (1), пулю в лоб", 1),
    ],
)
def test_a_deed_after_a_cost_is_an_item_whatever_its_verb(plan, count):
    assert len(lone(move(f"Действия: {plan}"))["plan"]) == count


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("Хватаю табурет (0,5), запускаю им в Сэма — ныряю под стол (1)", [0.5, None, 1]),
        ("Хватаю кольт (0,5), увижу Сэма — стреляю (1)", [0.5, 1]),
        ("Качу бочку (1), пусть попрыгает, бегу следом (1,5), конечно", [1, 1.5]),
    ],
)
def test_each_deed_of_a_line_is_an_item_and_no_aside_is(plan, costs):
    assert [item["cost"] for item in lone(move(plan))["plan"]] == costs


def test_a_deed_that_a_shout_cuts_off_its_plan_is_asked_about():
    paste = room(gm("Ход 2."), ("Джек", move("Кручу лассо (1), набрасываю (1), ору «Попался!» и тащу Пита к коню.")))
    assert "deed-left-out" in [one["code"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]]


@pytest.mark.parametrize(
    ("plan", "costs"),
    [
        ("заряжаю три патрона (0,5 за патрон), стреляю (1)", [None, 1]),
        ("набиваю магазин — это пол-очка за патрон, три патрона. Потом стреляю (1)", [None, 1]),
        ("заряжаю (1,5 за три патрона), стреляю (1)", [1.5, 1]),
        ("сижу за бочкой, набиваю магазин (2), стреляю (1)", [2, 1]),
        ("сижу за бочкой, потом набиваю магазин (2), стреляю (1)", [None, 2, 1]),
    ],
)
def test_the_price_of_a_unit_is_not_the_whole_and_a_pose_needs_none(plan, costs):
    assert [item["cost"] for item in lone(move(f"Действия: {plan}"))["plan"]] == costs


def test_a_lone_d10_is_for_the_shot_that_begins_in_this_turn():
    legend = "1 скор, 2 реакц, 3 хладн, 4 и 5 выстрелы, д10 за мастера стрельбы"
    plan = "Действия: срываю винчестер (1,5), палю в Неда (1), скоба (0,5), опять палю в него (1)"
    rolls = "\n".join(f"Результат броска {die}" for die in (*["1D100: 45"] * 3, "1D100: 19", "1D100: 54", "1D10: 7"))
    paste = room(gm("Ход 2."), ("Джек", f"{plan}\n{rolls}\nСообщение мастеру:\n{legend}"))
    shot = '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]\nskill = "Стрельба"'
    settings = campaign(sheet("Джек", extra='skills = { "Стрельба" = "мастер" }'), shot)
    assert not codes(checked(paste, settings)["posts"][-1], "error")
    assert not [one for one in resolved(paste, settings)["questions"] if one["blocks"] or one["warns"]]


@pytest.mark.parametrize(("item", "is_asked"), [("хватаю дробовик Пита", False), ("хватаю Пита за ворот", True)])
def test_to_pick_up_someones_gun_is_no_assault(item, is_asked):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {item} (1)")))
    asked = resolved(paste, campaign(sheet("Джек"), sheet("Пит", extra="npc = true")))["questions"]
    assert ("attack-unrolled" in [one["code"] for one in asked]) == is_asked


@pytest.mark.parametrize(
    ("lead", "hidden", "counted"),
    [
        ("Док ждёт.", "Том, у него барабан пустой, так что заходи слева.", 9),
        ("Луис наклоняется к Мэгги.", "Чёрный ход открыт, беги по моему свисту.", 7),
        ("Луис наклоняется к Мэгги.", "Луис, не оборачиваясь, суёт ей нож.", 0),
        ("Док ждёт.", "Док прячет нож в рукав, гвозди в карман.", 0),
    ],
)
def test_a_private_line_that_bids_someone_is_a_whisper(lead, hidden, counted):
    assert lone(move(f"{lead}\n[private=Том]{hidden}[/private]\nДействия: жду (5)"))["speech_words"] == counted


@pytest.mark.parametrize(("opening", "warns"), [("Золота в сейфе нет,", True), ("Джек прячет золото,", False)])
def test_long_unmarked_words_in_a_private_block_are_doubted_unless_they_tell_of_a_deed(opening, warns):
    hidden = f"{opening} и всё это время оно лежало у старого Хэнка под третьей половицей от печки"
    paste = room(gm("Ход 2."), ("Джек", move(f"[private=Том]{hidden}[/private]\nДействия: жду (5)")))
    assert [one["severity"] for one in checked(paste)["posts"][-1]["findings"]] == ["warning"] * warns


@pytest.mark.parametrize(("second", "read"), [("в его лошадь", "стреляю в его лошадь"), ("в укрытие", "в укрытие")])
def test_a_second_shot_may_be_at_a_thing_that_nobody_moves_into(second, read):
    assert lone(move(f"Стреляю в Сэма (1), потом {second} (1)"))["plan"][1]["text"] == read


@pytest.mark.parametrize(
    "told",
    [
        "Луи получил пулю от Дока и затих, он выбывает.",
        "Луи падает замертво к ногам Хосе.",
        "Рядом с Хосе падает замертво Луи.",
        "Док стреляет в Луи, он падает замертво.",
    ],
)
def test_only_the_fallen_one_is_offered_to_be_put_out(told):
    assert [one.who for one in told_out(told, ["Луи", "Док", "Хосе"])] == [("Луи",)]


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("1) встаю (0,5)\n2) перезарядка, по патрону за очко, два патрона\n3) выстрел — 1", [0.5, None, 1]),
        ("Действия: заряжаю два патрона по 0,5 на патрон, стреляю (1)", [None, 1]),
        ("встаю (0,5), два раза стреляю в Лу (по 1 каждый), кричу (0)", [0.5, 2, 0]),
    ],
)
def test_a_price_of_each_is_multiplied_or_asked_about(text, costs):
    assert [item["cost"] for item in lone(move(text))["plan"]] == costs


def test_the_turn_that_a_post_is_for_is_no_part_of_its_first_item():
    assert lone(move("а это за 4й: выбегаю во двор (2), целюсь (2)"))["plan"][0]["text"] == "выбегаю во двор"


@pytest.mark.parametrize(
    "text", ["Падре хватает вилы (1). Потом молится до конца хода.", "Отхожу (1). Молюсь до конца хода."]
)
def test_a_sentence_that_lasts_to_the_end_of_the_turn_is_an_item(text):
    assert [item["cost"] for item in lone(move(text))["plan"]] == [1, 2]
