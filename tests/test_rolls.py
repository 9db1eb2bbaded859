"""C4 and C8: rolls, their labels and legends."""

import pytest

from assistant.parsing.post import read_text
from tests.forum import PLAN, codes, dice, lone, move, required

S, R, C, A, M = "speed", "reaction", "composure", "action", "mastery"


@pytest.mark.parametrize(
    ("line", "die", "value", "label"),
    [
        ("Результат броска 1D100: 37", "1d100", 37, ""),
        ('Результат броска 1D100+10: 58 - "Скорость".', "1d100", 48, "Скорость"),
        ("Результат броска 1D100+-10: -3 – «Скорость»", "1d100", 7, "Скорость"),
        ("Результат броска 3D10E: *14 + 2 + 6 = 22", "3d10", 22, ""),
        ('1) 1D100: 58 - "1. скорость"', "1d100", 58, "1. скорость"),
        ("1) 1D100: 58 - 2 выстрел", "1d100", 58, "2 выстрел"),
        ("2) 1D100 - 20: 48 - 20 = 28 # выстрел", "1d100", 48, "выстрел"),
        ("3) 2D10: (4 + 7) = 11 // урон", "2d10", 11, "урон"),
        ("4*) 1Д10: 6 № мастер", "1d10", 6, "мастер"),
        ("5) 1D100 + 1D10: 48 + 7 = 55", "1d100", 48, ""),
        ("к100 # реакция", "1d100", None, "реакция"),
    ],
)
def test_each_notation(line, die, value, label):
    assert [(roll.die, roll.value, roll.label) for roll in read_text(line).rolls] == [(die, value, label)]


@pytest.mark.parametrize(
    "line", ["К 100 шагам он привык.", "к100-летию города", "Дом д10а сгорел.", "[quote]1) 1D100: 5[/quote]"]
)
def test_ordinary_words_are_not_dice(line):
    assert read_text(line).rolls == ()


def purposes(post):
    return [roll["purpose"] for roll in post["rolls"]]


@pytest.mark.parametrize(
    "labels",
    [
        "на скорость|на реакцию|на силу воли",
        "тест Скорости|проверка реакции|бросок хладнокровия",
        "ск|рк|хк",
        "Ск|Ре|Хл",
        "скрст|ркц|хлдн",
        "С|Р|Х",
        "скорсть|риакция|хлоднокровие",
        "Ловк.+Ловк. рук|Воспр./Сообр.|С.В.",
        "л+лр|в+с|воля",
        "Agi+Dex|Per+Wits|Willpower",
        "Скорость, ну давай|реакция)))|Хладнокровие (55)",
        "Джек: скорость|Джек: реакция|Джек: хладнокровие",
        "cкорость|pеакция|xладнокровие",
    ],
)
def test_c4_labels_as_written(labels):
    post = lone(f"{PLAN}\n{dice(*((label, 50) for label in reversed(labels.split('|'))))}")
    assert (purposes(post), codes(post, "error")) == ([C, R, S], [])


@pytest.mark.parametrize(
    "label",
    [
        "скоростная стрельба",
        "выстрел на скорость",
        "хладнокровно целюсь",
        "прыжок (Лов+ЛР)",
        "Сила",
        "Ловкость рук",
        "первый ствол",
        "Сила воли, терпеть боль",
        "скорость бега",
    ],
)
def test_c4_an_action_that_sounds_required_is_no_second_roll(label):
    post = lone(move(PLAN, (label, 10)))
    assert (purposes(post), codes(post, "error")) == ([S, R, C, A], [])


def test_c4_a_near_miss_is_taken_and_shown():
    post = lone(f"{PLAN}\n{dice(('инициатива', 1), ('Восприятие', 2), ('выдержка', 3))}")
    assert (purposes(post), codes(post)) == ([S, R, C], ["roll-unlabelled"] * 3)


@pytest.mark.parametrize(
    "legend",
    [
        "1 - выстрел, 2 - скорость, 3 - реакция, 4 - хладнокровие",
        "1) выстрел 2) скорость 3) реакция 4) хладнокровие",
        "1. Выстрел\n2. Скорость\n3. Реакция\n4. Хладнокровие",
        "Броски:\nвыстрел\nскорость\nреакция\nхк",
        "Кубы: выстрел, скор., реакц., хладн.",
        "Броски по порядку — выстрел, скорость, реакция и хладнокровие.",
        "выстрел, скорость, реакция, хладнокровие",
        "Первый на выстрел, второй — скорость, третий — реакция, последний — воля.",
        "1 выстрел; 2-4: скорость, реакция, хладнокровие",
        "1-й бросок выстрел, остальные обязательные",
        "скорость - 2, реакция - 3, хладнокровие - 4, выстрел - 1",
        "хладнокровие - 4й. скорость - 2й. реакция - 3й. выстрел - 1й",
        "хладнокровие - №4. скорость - №2. реакция - №3. выстрел - №1",
        "Бросок №1: выстрел. Бросок №2: скорость. Бросок №3: реакция. Бросок №4: хладнокровие.",
        "Выстрел — бросок 1. Скорость — бросок 2, Реакция (№3), Хладнокровие (бросок №4).",
        "Roll one is the shot, roll two is Speed, roll three is Reaction, roll four is Composure.",
        "#1 = выстрел; #2-4 = Скорость, Реакция, Хладнокровие.",
        "rolls in order are shot, speed, reaction, composure",
        "1 выстрел. 2-4 обязательные, порядок как в правилах.",
        "1=выстрел 2=Лов+ЛР 3=Восп+Сообр 4=СВ",
    ],
)
def test_c8_legends_as_written(legend):
    post = lone(f"Действия: выстрел (5)\n{dice(*[('', 50)] * 4)}\nСообщение мастеру:\n{legend}")
    assert (purposes(post), codes(post), len(post["plan"])) == ([A, S, R, C], [], 1)


def test_c8_a_legend_has_no_roll_number_zero():
    legend = "1 - скорость, 2 - реакция, 3 - хладнокровие, 4 0- выстрел"
    assert 0 not in read_text(f"{PLAN}\n{dice(*[('', 50)] * 4)}\nСообщение мастеру:\n{legend}").legend


@pytest.mark.parametrize(("label", "found"), [("C", []), ("hladnokrovie", []), ("хватаю", ["composure-missing"])])
def test_c4_a_strange_label_in_a_required_rolls_place_accuses_nobody(label, found):
    assert codes(lone(f"{PLAN}\n{dice(*required()[:2], (label, 5))}"), "error") == found


def test_c4_a_legend_that_names_every_roll_accuses_nobody_however_it_is_read():
    legend = "5 - скорость, 1 - прыжок, 2 - реакция, 3 - хладнокровие"
    post = lone(f"{PLAN}\n{dice(*[('', 50)] * 3)}\nСообщение мастеру:\n{legend}")
    assert codes(post, "error") == []


def test_a_chain_of_numbers_in_the_master_message_is_no_legend():
    assert purposes(lone(move(master="броски 1-2-3,5"))) == [S, R, C]


def test_c4_unlabelled_rolls_are_taken_in_order_with_a_warning():
    post = lone(f"{PLAN}\n{dice(('', 1), ('', 7, 10), ('', 2), ('', 3))}")
    assert (purposes(post), codes(post)) == ([S, M, R, C], ["roll-unlabelled"])


def test_c4_a_wrong_die_keeps_its_purpose():
    post = lone(f"{PLAN}\n{dice(('скорость', 7, 20), *required()[1:])}")
    assert (purposes(post), codes(post)) == ([S, R, C], ["wrong-die"])


def test_a_folded_list_is_asked_for_and_accuses_nobody():
    post = lone(f"{PLAN}\nРезультаты бросков:\n1) 1D100: 5\n...\nПоказать все броски\n...\n7) 1D100: 6\n8) 1D100: 7")
    assert (purposes(post), codes(post, "error")) == ([S, None, None], [])
    assert "rolls-folded" in codes(post)


@pytest.mark.parametrize(
    "legend", ["4-5 первый выстрел и мастерство, 6-7 второй", "4 выстрел, 5 мастер, 6 второй, 7 мастер"]
)
def test_an_ordinal_alone_labels_the_next_shot(legend):
    rolls = dice(*[("", 50)] * 4, ("", 6, 10), ("", 50), ("", 8, 10))
    text = f"Действия: стреляю (1), стреляю (4)\n{rolls}\nСообщение мастеру:\n1-3 обязательные, {legend}"
    post = lone(text)
    assert [roll["purpose"] for roll in post["rolls"][3:]] == ["action", "mastery", "action", "mastery"]
    assert not codes(post)
