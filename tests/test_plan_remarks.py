"""A player's dates, tallies and comments are no items of a plan."""

import pytest

from tests.forum import campaign, lone, move, resolved
from tests.test_retargeting import deeds
from tests.test_whose_roll import JACK, pressing, turn

PLANS = ["Действия: дозаряжаю (2)\n\n", "Действия:\nдозаряжаю (2)\n", "Действия: дозаряжаю (2). "]


def plan(text):
    return [(item["text"], item["cost"]) for item in lone(move(text))["plan"]]


@pytest.mark.parametrize("above", PLANS)
@pytest.mark.parametrize(
    "remark",
    [
        "Офф: ребят, я с 1 по 10 в отпуске",
        "P.S. меня не будет с 3 по 7 мая",
        "((с 2 по 4 меня потеряете))",
        "С 3 уезжаю, отвечать буду с телефона",
        "ЗЫ: завтра с 2 до 5 на работе",
        "// пишу раз в 2-3 дня",
        "Офф: сыну сегодня 5, бегу на праздник",
    ],
)
def test_talk_of_the_players_own_life_is_no_item(above, remark):
    assert plan(above + remark) == [("дозаряжаю", 2)]


@pytest.mark.parametrize("above", PLANS)
@pytest.mark.parametrize(("remark", "cost"), [("P.S. с 2 по 4 бегу к двери", 2), ("Офф: бегу к двери (3)", 3)])
def test_a_deed_under_such_a_label_is_still_an_item(above, remark, cost):
    (_, (text, counted)) = plan(above + remark)
    assert (text.endswith("бегу к двери"), counted) == (True, cost)


@pytest.mark.parametrize("above", PLANS)
@pytest.mark.parametrize(
    "remark",
    [
        "Патронов: 4",
        "Здоровье 2/3",
        "Ранение в плечо (-10)",
        "Инвентарь: кольт (5 патронов), фляга (1)",
        "Мастер, перезарядка же 3 очка?",
        "Док, перевяжи меня (3), плиз",
        "В прошлом ходу я целился (2), так что бонус",
        "Очков потрачено: 3",
    ],
)
def test_a_tally_or_a_word_to_others_is_no_item(above, remark):
    assert plan(above + remark) == [("дозаряжаю", 2)]


@pytest.mark.parametrize(
    "remark", ["До двери метров 5, должен успеть", "Вроде уложился в 3 очка", "На следующий ход: стреляю (1)"]
)
def test_a_comment_apart_from_the_list_is_no_item(remark):
    assert plan(f"Действия:\nдозаряжаю (2)\n\n{remark}") == [("дозаряжаю", 2)]


@pytest.mark.parametrize("item", ["нож в левый сапог (1)", "Патроны в барабан (1)", "остаток хода жду (1)"])
def test_a_list_goes_on_past_a_tally(item):
    assert plan(f"Действия:\nдозаряжаю (2)\nПатронов: 4\n{item}") == [("дозаряжаю", 2), (item[:-4], 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Действия: встаю (1), остаётся 2 патрона, прячусь (2)",
        "Действия: встаю (1), прячусь (2), как-то так",
        "Действия: сорри за задержку, встаю (1), прячусь (2)",
        "Действия: ну что ж, встаю (1), прячусь (2), сорри за задержку",
        "Действия:\n1. встаю (1)\n2. прячусь (2)\n3. всё",
        "Действия:\n- встаю (1)\n- прячусь (2)\n- патронов осталось 3",
        "Было: целюсь (2), жду (1)\nСтало: встаю (1), прячусь (2)",
    ],
)
def test_chatter_within_a_list_is_no_item(text):
    assert plan(text) == [("встаю", 1), ("прячусь", 2)]


def test_a_calibre_ends_no_item():
    assert plan("Действия: стреляю из кольта .45, 1 очко; жду (2)") == [("стреляю из кольта .45", 1), ("жду", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Их было 3, а патронов 2. Джек вздохнул.\nвстаю (1), прячусь (2)",
        "Мой прошлый план: целюсь (2), жду (1).\nДействия: встаю (1), прячусь (2)",
        "Действия: встаю (1), прячусь (2)\nСалли, твои действия: беги к двери (3)",
    ],
)
def test_a_count_in_the_story_and_another_plan_are_left_out(text):
    assert plan(text) == [("встаю", 1), ("прячусь", 2)]


def test_a_list_that_may_be_a_quotation_is_offered_for_removal():
    paste = turn(move("Действия: бегу к двери (3)\nНу уж нет.\nДействия:\n- встаю (1)\n- прячусь (2)"))
    answer = pressing(resolved(paste, campaign(JACK)))["heading-twice"]["toml"]
    assert deeds(paste, answer) == ["встаю", "прячусь"]


def test_a_stored_ruling_that_cancels_a_struck_out_item_holds_nothing_up():
    ruling = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "~~бегу"\ncancel_at = 0\nrest_continues = true'
    result = resolved(turn(move("Действия: ~~бегу (1)~~ свищу (5)")), campaign(JACK, ruling))
    assert ([item["end"] for item in result["timeline"]], pressing(result)) == ([5], {})


@pytest.mark.parametrize("name", ["О'Хару", "Мэри-Лу"])
def test_a_second_target_may_have_a_name_of_two_parts(name):
    assert plan(f"Действия: стреляю в Пита (1), потом в {name} (1)")[1] == (f"стреляю в {name}", 1)


@pytest.mark.parametrize(
    ("written", "item"),
    [
        ("бью Пита, пока он стоит (1)", "бью Пита, пока он стоит"),
        ("выстрел стоит 1 очко", "выстрел"),
        ("смотрю, сколько их осталось (1)", "смотрю, сколько их осталось"),
    ],
)
def test_one_who_stands_is_not_a_price(written, item):
    assert plan(f"Действия: {written}, жду (2)")[0] == (item, 1)


def test_a_swim_and_a_climb_are_two_items():
    assert plan("Перемещения: плыву дальше, залезаю на паром (2)") == [("плыву дальше", None), ("залезаю на паром", 2)]


@pytest.mark.parametrize("pause", ["...", "…", ","])
def test_a_slip_about_a_target_is_one_item_with_a_ready_answer(pause):
    paste = turn(move(f"Действия: целюсь (1), стреляю по верёвке{pause} нет, по шляпе (1), жду (3)"))
    answer = pressing(resolved(paste, campaign(JACK)))["item-slip"]["toml"]
    assert deeds(paste, answer) == ["целюсь", "стреляю по шляпе", "жду"]


@pytest.mark.parametrize("slip", ["... нет,", ", то есть", " нет"])
def test_a_slip_about_a_place_is_mended_likewise(slip):
    paste = turn(move(f"Действия: бегу к двери{slip} к окну (2), жду (3)"))
    assert deeds(paste, pressing(resolved(paste, campaign(JACK)))["item-slip"]["toml"]) == ["бегу к окну", "жду"]


@pytest.mark.parametrize("joint", [", потом", ". Потом"])
def test_a_stand_before_the_first_priced_deed_is_an_item(joint):
    assert plan(f"Стою в дверях{joint} стреляю в Пита (1), жду (2)")[0] == ("Стою в дверях", None)


@pytest.mark.parametrize("wait", ["Стою на стрёме у двери", "Жду у двери", "Целюсь в Бака"])
def test_a_deed_kept_up_until_a_moment_has_its_price(wait):
    result = resolved(turn(move(f"{wait} до 2, потом стреляю в Бака (1), жду (2)")), campaign(JACK))
    assert [(item["start"], item["end"]) for item in result["timeline"]] == [(0, 2), (2, 3)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Действия:\nвстаю (1)\nОстаток хода лежу — 2 очка", 2),
        ("Действия:\nвстаю (1)\nОстаток: жду (2)", 2),
        ("Действия:\nвстаю (1)\nОстаток на перезарядку — 2 очка", 2),
        ("Действия: встаю (1)\nкидаю нож, надеюсь попасть — 1 очко", 2),
        ("Патронов 2. Стреляю 1, бегу 2", 2),
        ("Продолжаю старый план: стреляю (1)\nПеремещения: бегу (2)", 2),
    ],
)
def test_a_deed_that_opens_as_a_remark_does_is_kept(text, count):
    assert len([cost for _, cost in plan(text) if cost]) == count


def test_a_bare_pass_fills_the_turn():
    result = resolved(turn(move("Мэгги лежит и смотрит в небо. пропускаю")), campaign(JACK))
    assert [(item["start"], item["end"]) for item in result["timeline"]] == [(0, 3)]


@pytest.mark.parametrize(
    "cited", ["о, реакция у меня 8, переигрываю!", "Реакция — 4, меняю план", "на реакцию выпало 3"]
)
def test_a_roll_that_the_player_cites_is_no_item(cited):
    plan = lone(move(f"{cited}\nс 1,5: падаю под телегу (0,5), перезарядка (3)"))["plan"]
    assert [item["cost"] for item in plan] == [0.5, 3]


@pytest.mark.parametrize(
    "remark", ["поправьте если туплю", "Если их там нет, напишите в личку.", "До него 18 м, если верить схеме."]
)
def test_a_word_to_the_gm_under_a_plan_is_no_condition(remark):
    assert not pressing(resolved(turn(move(f"Действия: встаю (1), жду (4)\n{remark}")), campaign(JACK)))


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("01 на реакцию!!! Один!!! Скриню на память\nУклоняюсь (1), встаю (2)", [1, 2]),
        ("Трачу 1 очко на подъём, ещё 2 очка на рывок к двери и пол-очка на пинок.", [1, 2, 0.5]),
        ("Перезаряжаю (3 очка, по 1 за патрон), потом целюсь (2 очка).", [3, 2]),
    ],
)
def test_each_price_is_its_own_items(text, costs):
    assert [item["cost"] for item in lone(move(text))["plan"]] == costs


@pytest.mark.parametrize("caption", ["Речь:", "Слова:", "Фраза -"])
def test_words_in_quotation_marks_under_a_caption_are_speech(caption):
    assert lone(move(f"Действия: жду (5)\n{caption} «Это тебе за брата»"))["speech_words"] == 4


@pytest.mark.parametrize(
    "line", ["одновременно отхожу к борту - 2", "отхожу к борту - 2 ОД", "потом отхожу к борту (2)"]
)
def test_a_priced_deed_just_under_a_numbered_list_is_its_next_item(line):
    plan = lone(move(f"1) перезаряжаю - 2\n2) стреляю в Гарри - 1\n{line}"))["plan"]
    assert [item["cost"] for item in plan] == [2, 1, 2]


def test_what_another_is_to_do_needs_no_roll_and_is_offered_to_be_struck_out():
    paste = turn(move("Достаю нож (1), а Том пусть стреляет (1), лезу на крышу (3)"))
    asked = pressing(resolved(paste, campaign(JACK, '[characters."Том"]\nnpc = true')))
    assert list(asked) == ["item-of-another"]


@pytest.mark.parametrize("note", ["Кидаю на меткость - 4", "Бросаю на урон: 3"])
def test_a_note_on_the_dice_under_a_numbered_list_is_no_item(note):
    assert len(lone(move(f"1. Встаю (1)\n2. Стреляю в Барта (1)\n{note}"))["plan"]) == 2


def test_the_words_that_lead_into_a_remark_below_are_no_item():
    post = lone(move("Вылезаю из-под лавки (1), кричу:\n— Уйдёт же!\nперезаряжаю (2,5)"))
    assert ([item["cost"] for item in post["plan"]], post["speech_words"]) == ([1, 2.5], 2)
