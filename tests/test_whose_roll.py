"""C8: a roll goes to the item that it was thrown for, and the GM hears of what was asked with it."""

import pytest

from assistant import check, parse_campaign, read_thread, render_report, resolve
from tests.desk import Desk
from tests.forum import (
    campaign,
    checked,
    codes,
    dice,
    gm,
    lone,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
)

SHOT = '[actions."Выстрел"]\ncost = 1\ntest = ["dexterity"]\nskill = "Стрельба"'
AIM = '[actions."Прицелиться"]'
JACK = sheet("Джек")


def turn(*posts):
    return room(gm("Ход 2."), *(("Джек", post) for post in posts))


def rolled(result):
    return [(test["roll"], test["target"]) for test in result["tests"] if test["purpose"] == "action"]


def pressing(result):
    return {one["code"]: one for one in result["questions"] if one["blocks"] or one["warns"]}


def test_the_roll_of_a_shot_that_was_given_up_is_not_for_the_replan():
    paste = turn(move("Действия: свищу (1), стреляю в Пита (1)", ("в Пита", 66)), "Меняю план: целюсь в Пита (2)")
    replan = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1\nforce = true'
    assert pressing(resolved(paste, campaign(JACK, SHOT, AIM, replan))) == {}


def test_a_roll_named_after_the_target_is_for_the_shot_and_not_the_aim():
    result = resolved(turn(move("Действия: целюсь в Пита (2), стреляю (1)", ("в Пита", 20))), campaign(JACK, SHOT, AIM))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_a_question_about_a_roll_for_an_untested_action_names_the_roll():
    result = resolved(turn(move("Действия: целюсь в Пита (3)", ("прицеливание", 66))), campaign(JACK, AIM))
    assert "№ 4 «прицеливание» (66)" in pressing(result)["action-rolled"]["message"]


@pytest.mark.parametrize(
    ("item", "label"),
    [("уговариваю Пита", "уговоры"), ("хватаю Пита за руку", "захват"), ("валю его на пол", "повалить")],
)
def test_a_label_may_be_the_noun_of_the_items_verb(item, label):
    paste = turn(move(f"Действия: свищу (1), {item} (2)", (f"{label}, сила", 20)))
    assert rolled(resolved(paste, campaign(JACK))) == [(20, 50)]


@pytest.mark.parametrize(("first", "expected"), [((), 18), ((("выстрел", 70),), 70)])
def test_an_item_begun_without_a_roll_takes_the_one_that_goes_on_with_it(first, expected):
    begun, then = (
        move("Действия: свищу (2,5), выстрел (1)", *first),
        move("Действия: стреляю, жду (3)", ("выстрел", 18)),
    )
    paste = room(gm("Ход 2."), ("Джек", begun), gm("Ход 3."), ("Джек", then))
    result = resolved(paste, campaign(JACK, SHOT))
    assert rolled(result) == [(expected, 50)]
    assert ("roll-repeated" in pressing(result)) == bool(first)


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("1D100+10: 45 + 10 = 55 # выстрел", 60),
        ("1D100: 45 # выстрел, +10 за прицел", 60),
        ("1D100: 45 # выстрел -20", 30),
    ],
)
def test_a_bonus_that_a_player_claims_counts_only_once_the_gm_gives_it(line, target):
    paste = turn(move("Действия: стреляю (1), жду (4)") + f"\n4) {line}")
    result = resolved(paste, campaign(JACK, SHOT))
    assert rolled(result) == [(45, 50)]
    given = resolved(paste, campaign(JACK, SHOT, pressing(result)["bonus-claimed"]["toml"]))
    assert (rolled(given), pressing(given)) == ([(45, target)], {})


@pytest.mark.parametrize("label", ["выстрел 2", "выстрел-2", "2-й выстрел", "выстрел (1-2)"])
def test_a_number_in_a_label_is_no_bonus(label):
    assert pressing(resolved(turn(move("Действия: стреляю (1), жду (4)", (label, 45))), campaign(JACK, SHOT))) == {}


def test_a_tie_is_told_between_those_who_shoot_each_other():
    plans = [("Джек", "стреляю в Сэма (1)", 5), ("Билл", "свищу (1)", 25), ("Сэм", "стреляю в Джека (1)", 45)]
    posts = [(name, move(f"Действия: {plan}", ("выстрел", 20), speed=speed)) for name, plan, speed in plans]
    post = post_for(room(gm("Ход 2."), *posts), campaign(JACK, sheet("Билл"), sheet("Сэм"), SHOT))
    assert [line.partition("раньше, чем ")[2] for line in post.splitlines() if line.startswith("[b]1[")] == [
        "Сэм.",
        "",
        "",
    ]


@pytest.mark.parametrize("joint", [" ", ", ", "; ", "\n", " / "])
@pytest.mark.parametrize("entry", ["{} {}", "{} - {}", "{}) {}", "{}. {}", "{}-{}", "{}: {}"])
@pytest.mark.parametrize("label", ["выстрел", "второй выстрел", "первый выстрел", "2-й выстрел", "выстрел 2"])
def test_a_legend_labels_each_roll_whatever_its_punctuation(joint, entry, label):
    names = ["скорость", "реакция", "хладнокровие", label]
    legend = joint.join(entry.format(number, name) for number, name in enumerate(names, 1))
    post = lone(f"Действия: стреляю (1), жду (4)\n{dice(*[('', 50)] * 4)}\nСообщение мастеру:\n{legend}")
    assert [roll["purpose"] for roll in post["rolls"]] == ["speed", "reaction", "composure", "action"]
    assert "roll-unlabelled" not in codes(post)


def test_a_legend_without_commas_may_skip_a_number():
    legend = "1 скорость 2 реакция 3 хладнокровие 5 выстрел"
    post = lone(f"Действия: стреляю (1), жду (4)\n{dice(*[('', 50)] * 5)}\nСообщение мастеру:\n{legend}")
    assert [roll["purpose"] for roll in post["rolls"]][:3] == ["speed", "reaction", "composure"]


def test_the_gm_is_asked_where_the_order_of_rolls_contradicts_a_label():
    rolls = dice(("скорость", 10), ("реакция", 20), ("хладнокровие перед выстрелом из кольта", 30), ("", 40))
    paste = turn(f"Действия: стреляю (1), жду (4)\n{rolls}")
    offer = pressing(resolved(paste, campaign(JACK, SHOT)))["rolls-guessed"]["toml"]
    tests = resolved(paste, campaign(JACK, SHOT, offer))["tests"]
    assert [(test["purpose"], test["roll"]) for test in tests[2:]] == [("composure", 30), ("action", 40)]


@pytest.mark.parametrize(("name", "case"), [("Мексиканец", "Мексиканца"), ("Индеец", "индейца"), ("Лев", "Льва")])
def test_an_opponent_is_found_though_the_name_loses_a_vowel(name, case):
    blow = '[actions."Удар"]\ncost = 1\ntest = ["strength"]\nopposed = ["strength"]'
    paste = turn(move(f"Действия: бью {case} (1), жду (4)", ("удар", 1)))
    result = resolved(paste, campaign(JACK, sheet(name, extra="npc = true"), blow))
    assert [test["character"] for test in result["tests"] if test["purpose"] == "resist"] == [name]


@pytest.mark.parametrize("joint", [", ", "\n"])
@pytest.mark.parametrize("entry", ["{1} - {0}", "{1} ({0})", "бросок {0} {1}"])
def test_a_legend_may_put_its_numbers_last_and_is_no_plan(joint, entry):
    names = ["реакция", "скорость", "хладнокровие", "выстрел", "второй выстрел"]
    legend = joint.join(entry.format(number, name) for number, name in enumerate(names, 1))
    post = lone(f"Действия: стреляю (1), стреляю (1)\n{dice(*[('', 50)] * 5)}\nСообщение мастеру:\n{legend}")
    assert [roll["purpose"] for roll in post["rolls"]] == ["reaction", "speed", "composure", "action", "action"]
    assert len(post["plan"]) == 2


def test_a_legend_that_cannot_be_read_is_not_called_missing():
    told = "Сообщение мастеру:\nреакцию кинул раньше чем скорость, уж извини"
    paste = turn(f"Действия: жду (5)\n{dice(*[('', 50)] * 3)}\n{told}")
    assert "legend-unread" in pressing(resolved(paste, campaign(JACK)))
    assert "не подписаны" not in render_report(check(paste))


THROW = '[actions."Метнуть"]\ntest = ["dexterity"]'


@pytest.mark.parametrize("taking", ["второй нож", "нож из сапога", "достаю нож"])
def test_a_roll_named_after_the_weapon_is_for_its_use(taking):
    paste = turn(move(f"Действия: {taking} (1), метнуть в Сэма (2)", ("нож", 20)))
    result = resolved(paste, campaign(JACK, THROW))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_the_gm_may_move_a_roll_to_the_attack_that_lacks_one():
    paste = turn(move("Действия: трясу мешок (1), метнуть в Сэма (2)", ("мешок", 20)))
    offer = pressing(resolved(paste, campaign(JACK, THROW)))["roll-misplaced"]["toml"]
    result = resolved(paste, campaign(JACK, THROW, offer))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_the_spare_roll_of_a_shot_is_not_offered_to_a_walk():
    result = resolved(turn(move("Действия: иду к двери (3)", ("выстрел", 20))), campaign(JACK, SHOT))
    assert not pressing(result)["roll-unused"]["toml"]


@pytest.mark.parametrize(("text", "found"), [("Хладнокровие забыл, докидываю", []), ("Докидываю", ["roll-unlabelled"])])
def test_a_lone_late_roll_is_labelled_by_the_words_above_it(text, found):
    first = f"Действия: ждать (5)\n{dice(('Скорость', 50), ('Реакция', 50))}"
    assert codes(checked(turn(first, f"{text}\n{dice(('', 58))}"))["posts"][2]) == found


@pytest.mark.parametrize(
    ("plan", "label"),
    [("достаю нож (1), кидаю вслед Сэму (1)", "нож"), ("раскручиваю лассо (1), набрасываю на Сэма (1)", "лассо")],
)
def test_the_use_of_a_weapon_takes_its_roll_without_naming_it(plan, label):
    ruling = '[[turns.2.items]]\ncharacter = "Джек"\nitem = 2\ntest = ["dexterity"]'
    assert rolled(resolved(turn(move(f"Действия: {plan}", (label, 20))), campaign(JACK, ruling))) == [(20, 50)]


def test_a_skill_of_throwing_is_not_offered_for_a_blow():
    thrower, blow = sheet("Джек", extra='skills = { "Метание" = "Мастер" }'), '[actions."Удар"]\ntest = ["strength"]'
    paste = turn(move("Действия: бью ножом (3)", ("удар", 20), ("мастер", 4, 10)))
    assert "skill-unused" not in pressing(resolved(paste, campaign(thrower, blow)))


@pytest.mark.parametrize(
    "labels", [("атака", "атака"), ("первый", "второй"), ("кольт", "кольт"), ("попадание 1", "меткость 2")]
)
def test_a_label_that_fits_any_attack_goes_to_them_in_order(labels):
    paste = turn(move("Действия: стреляю в Сэма (1), стреляю в Пита (1)", *zip(labels, (20, 30), strict=True)))
    assert rolled(resolved(paste, campaign(JACK, SHOT))) == [(20, 50), (30, 50)]


def test_a_roll_named_after_the_target_skips_whatever_else_names_it():
    paste = turn(move("Действия: ищу глазами мекса (1), огонь (1)", ("по мексу", 20)))
    result = resolved(paste, campaign(JACK, SHOT))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_an_action_named_after_a_thing_does_not_take_the_attack_with_it():
    paste = turn(move("Действия: метаю второй нож в Сэма (3)", ("метание", 20)))
    assert rolled(resolved(paste, campaign(JACK, THROW, '[actions."Второй нож"]'))) == [(20, 50)]


@pytest.mark.parametrize("label", ["хватаю", "захват", "за шиворот"])
def test_the_roll_for_a_grab_is_not_passed_on_to_what_follows_it(label):
    paste = turn(move("Действия: свищу (1), хватаю Пита за шиворот (1), связываю (4)", (f"{label}, сила", 20)))
    assert rolled(resolved(paste, campaign(JACK))) == [(20, 50)]


@pytest.mark.parametrize("weapon", ["мачете", "сабля", "кулак"])
def test_a_roll_named_after_a_hand_weapon_is_for_the_blow_and_not_the_shot(weapon):
    paste = turn(move("Действия: стреляю в Сэма (1), рублю Пита (2)", (weapon, 20), ("кольт", 30)))
    blow = '[actions."Удар"]\ntest = ["dexterity"]'
    assert rolled(resolved(paste, campaign(JACK, SHOT, blow))) == [(30, 50), (20, 50)]


THROW = '[actions."Метнуть"]\ntest = ["dexterity"]'


@pytest.mark.parametrize(("label", "thrown"), [("фитиль", False), ("шашка", True)])
def test_a_roll_passes_to_the_throw_only_if_it_names_the_missile(label, thrown):
    paste = turn(move("Действия: поджигаю фитиль у динамитной шашки (1) и кидаю её в Пита (2)", (label, 19)))
    result = resolved(paste, campaign(JACK, THROW))
    assert (rolled(result), "item-roll-missing" in pressing(result)) == ([(19, 50)] * thrown, not thrown)


def test_a_throw_begun_without_its_roll_takes_the_one_posted_as_it_ends():
    begun = move("Действия: поджигаю фитиль у шашки (2) и кидаю её в Пита (2)", ("фитиль", 19))
    then = move("Действия: докидываю шашку (1), зажимаю уши (2)", ("бросок шашки", 33))
    paste = room(gm("Ход 2."), ("Джек", begun), gm("Ход 3."), ("Джек", then))
    assert rolled(resolved(paste, campaign(JACK, THROW))) == [(33, 50)]


MASTER = sheet("Джек", extra='skills = { "Стрельба" = "Мастер" }')


def replanned_shot(at, ruling=""):
    """The first plan's shot runs from 1 to 2, and each post has its own d100 and d10."""
    first = (
        move("Действия: свищу (1), стреляю в Пита (1), жду (3)", ("выстрел", 48))
        + '\nРезультат броска 1D10: 4 - "мастер"'
    )
    second = "Меняю план: стреляю в Пита (1)\n" + dice(("выстрел", 35)) + '\nРезультат броска 1D10: 9 - "мастер"'
    paste = room(gm("Ход 2."), ("Джек", first), ("Сэм", move("Действия: жду (3)")), ("Джек", second))
    rulings = [f'[[turns.2.replans]]\ncharacter = "Джек"\nat = {at}\nforce = true']
    rulings += [f'[[turns.2.items]]\ncharacter = "Джек"\nitem = "стреляю в Пита"\n{ruling}'] * bool(ruling)
    tests = resolve(read_thread(paste), campaign(MASTER, SHOT, *rulings)).tests
    return [(test.roll, test.bonus) for test in tests if test.step]


def test_a_replans_shot_takes_the_d10_of_its_own_post():
    assert replanned_shot(0.5) == [(35, 4)]
    assert replanned_shot(2) == [(48, 2), (35, 4)]


def test_a_ruling_on_words_that_both_plans_have_goes_to_the_first_item_that_is_played():
    assert replanned_shot(0.5, "value = 7") == [(7, 4)]
    assert replanned_shot(2, "value = 7") == [(7, 2), (35, 4)]


@pytest.mark.parametrize("lead", ["вместо второго выстрела", "вместо выстрела в Пита", "после выстрела"])
def test_a_shot_named_only_in_passing_gives_a_deed_neither_its_test_nor_its_roll(lead):
    first = move("Действия: свищу (1), стреляю в Пита (1)", ("выстрел в Пита", 66))
    replan = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1\nforce = true'
    result = resolved(turn(first, f"Меняю план: {lead} хватаю шашку (2)"), campaign(JACK, SHOT, replan))
    assert (rolled(result), pressing(result)) == ([], {})


@pytest.mark.parametrize("label", ["для мастера", "мастеру", "секрет", "для ГМа", "см. сообщение мастеру"])
def test_a_label_that_points_to_the_gm_leaves_the_roll_to_the_legend(label):
    post = move("Действия: стреляю в Пита (1), жду (4)", (label, 9)) + "\nСообщение мастеру:\n4 - выстрел"
    assert codes(lone(post), "error") == []
    assert rolled(resolved(turn(post), campaign(JACK, SHOT))) == [(9, 50)]


def test_a_roll_called_hidden_stays_so_when_the_legend_names_it():
    post = move("Действия: стреляю в Пита (1), жду (4)", ("скрытый", 37)) + "\nСообщение мастеру:\n4 - выстрел"
    assert rolled(resolved(turn(post), campaign(JACK, SHOT))) == [(37, 50)]
    assert "37" not in public_part(post_for(turn(post), campaign(JACK, SHOT)))


def test_the_second_of_two_rolls_may_be_labelled_only_as_the_second():
    post = move("Действия: стреляю в Пита (1), жму на оба спуска (1), жду (3)", ("первый выстрел", 15), ("второй", 58))
    assert codes(lone(post), "warning") == []
    assert rolled(resolved(turn(post), campaign(JACK, SHOT))) == [(15, 50), (58, 50)]


def test_the_question_about_a_shots_test_names_the_sheets_skill_as_well():
    paste, pro = (
        turn(move("Действия: стреляю в Пита (1)", ("выстрел", 20))),
        sheet("Джек", extra='skills = { "Стрельба" = "pro" }'),
    )
    answer = pressing(resolved(paste, campaign(pro)))["action-untested"]["toml"]
    assert 'skill = "Стрельба"' in answer


def test_a_roll_named_after_a_thing_goes_to_the_tested_use_of_it():
    paste = turn(move("Действия: снять лассо (1), раскрутить над головой (2)", ("лассо", 33)))
    rules = campaign(JACK, '[[turns.2.items]]\ncharacter = "Джек"\nitem = "раскрутить"\ntest = ["dexterity"]')
    assert (rolled(resolved(paste, rules)), pressing(resolved(paste, rules))) == ([(33, 50)], {})


def test_a_roll_named_after_a_thing_is_not_for_taking_it_up():
    paste = turn(move("Действия: снимаю лассо с гвоздя (1), накидываю лассо на Сида (1)", ("лассо", 33)))
    assert "«накидываю лассо на Сида»" in pressing(resolved(paste, campaign(JACK)))["test-unknown"]["message"]


def test_a_sheets_skill_is_offered_for_an_item_that_uses_it():
    doctor = sheet("Джек", extra='skills = { "Медицина" = "pro" }')
    ruling = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "перевязать"\ntest = ["dexterity"]'
    paste = turn(move("Действия: перевязать Тома (2)", ("перевязка", 40)))
    answer = pressing(resolved(paste, campaign(doctor, ruling)))["skill-unused"]["toml"]
    tests = resolved(paste, campaign(doctor, ruling, answer))["tests"]
    # A margin of 10 is СУ 1 on the Профи's scale, and the skill adds one.
    assert [test["degree"] for test in tests if test["purpose"] == "action"] == [2]


def test_a_masters_d10_is_offered_only_for_an_item_that_the_skill_can_help(tmp_path):
    doctor = sheet("Джек", extra='skills = { "Медицина" = "master" }')
    post = move("Действия: стреляю в Пита (1), перевязать Марту (4)", ("выстрел", 54), ("медицина", 33))
    paste = turn(post + "\n6) 1D10: 9 # мастерство")
    answer = pressing(resolved(paste, campaign(doctor, SHOT)))["roll-unused"]["toml"]
    assert 'item = "перевязать Марту"' in answer
    desk = Desk(tmp_path, f"{doctor}\n{SHOT}", paste)
    assert "к пункту «перевязать Марту»" in desk.page().dialog("мастерство").element.get_text()


@pytest.mark.parametrize(("typed", "saved"), [({}, "Стрельба"), ({"Навык": ""}, None)])
def test_the_desk_shows_the_skill_that_it_will_save_with_a_test(tmp_path, typed, saved):
    pro = sheet("Джек", extra='skills = { "Стрельба" = "pro" }')
    desk = Desk(tmp_path, pro, turn(move("Действия: стреляю в Пита (1)", ("выстрел", 20))))
    form = desk.page().question("По каким атрибутам")
    assert form["Навык"] == ["Стрельба"]
    form.save({"Тест по атрибутам": ["dexterity"], **typed})
    assert parse_campaign(desk.saved).rules.actions["Выстрел"].skill == saved


@pytest.mark.parametrize(("label", "legend"), [("действие 1", "5 - мастер"), ("для мастера", "5 - на выстрел")])
def test_a_d10_with_a_vague_label_is_still_the_masters(label, legend):
    post = move("Действия: стреляю в Пита (1), жду (4)", ("выстрел", 20))
    post += f"\n5) 1D10: 7 # {label}\nСообщение мастеру:\n4 - выстрел, {legend}"
    assert lone(post)["rolls"][-1]["purpose"] == "mastery"


@pytest.mark.parametrize("blow", ["даю ему в челюсть", "заезжаю Питу в челюсть", "прикладом в челюсть"])
def test_a_roll_that_names_where_a_blow_lands_is_not_passed_on(blow):
    paste = turn(move(f"Действия: {blow} (1), связываю (4)", ("в челюсть", 44)))
    asked = resolve(paste, campaign(JACK)).questions
    assert [one.facts["item"] for one in asked if one.code in ("test-unknown", "action-untested")] == [blow]


@pytest.mark.parametrize(
    ("plan", "accused"),
    [
        ("хватаю саквояж (0,5) и швыряю его в поилку (1)", False),
        ("хватаю чемодан (1), швыряю в Пита (1)", False),
        ("хватаю нож (1), швыряю его в Пита (1)", True),
        ("встаю (1), швыряю в Пита (1)", True),
    ],
)
def test_a_master_of_knives_owes_no_d10_for_a_bag(plan, accused):
    master = sheet("Джек", extra='skills = { "Метание ножей" = "Мастер" }')
    throw = '[actions."Метнуть"]\ncost = 1\ntest = ["Ловкость"]\nskill = "Метание ножей"\n'
    posts = checked(turn(move(f"Действия: {plan}, жду (3)", ("швыряю", 30))), campaign(master, throw))["posts"]
    assert ("mastery-missing" in codes(posts[-1])) is accused


@pytest.mark.parametrize(
    ("label", "item"),
    [
        ("первая помощь", "накладываю себе жгут"),
        ("акробатика", "сигаю с балкона"),
        ("огнестрел", "стреляю в Пита"),
        ("рукопашка", "бью Пита прикладом"),
        ("дыбы", "поднимаю коня на дыбы"),
    ],
)
def test_a_roll_named_for_a_skill_finds_its_deed(label, item):
    paste = turn(move(f"Действия: встаю (0,5), {item} (1), хватаю канат (1), жду (3)", (label, 44)))
    asked = resolve(paste, campaign(JACK)).questions
    assert [one.facts["item"] for one in asked if one.code in ("test-unknown", "action-untested")] == [item]
    assert "roll-unused" not in [one.code for one in asked]


@pytest.mark.parametrize("labels", [("второй выстрел", "в Мигеля"), ("выстрел в Нэда", "выстрел в Мигеля")])
def test_a_replans_shot_takes_the_roll_that_was_for_its_target(labels):
    first = "Действия: жду (0,5), стреляю в Нэда (1), перевожу ствол на Мигеля (1), выстрел (1)"
    second = "Переигрываю: целюсь в Мигеля (1), стреляю (1)"
    paste = room(gm("Ход 2."), ("Джек", move(first, *zip(labels, (64, 18), strict=True), reaction=5)), ("Джек", second))
    replan = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 0.5'
    assert [one.test.roll for one in resolve(paste, campaign(JACK, SHOT, replan)).timeline if one.test] == [18]


@pytest.mark.parametrize(
    ("plan", "tested"),
    [
        ("накидываю лассо на Сэма (1,5), тяну на себя (1)", "накидываю лассо на Сэма"),
        ("накидываю лассо на Сэма (1,5), тяну его к себе (1)", "накидываю лассо на Сэма"),
        ("раскручиваю лассо (1), бросаю на Сэма (1)", "бросаю на Сэма"),
    ],
)
def test_the_roll_named_after_a_thing_that_is_cast_at_someone_is_for_the_casting(plan, tested):
    result = resolved(turn(move(plan, ("лассо", 22))), campaign(JACK))
    assert f"«{tested}» есть бросок" in pressing(result)["test-unknown"]["message"]


def test_the_roll_for_a_lasso_goes_to_its_cast():
    asked = resolved(turn(move("разматываю лассо (1), накидываю лассо на Сэма (1)", ("лассо", 30))), campaign(JACK))
    assert "накидываю" in next(one["message"] for one in asked["questions"] if one["code"] == "test-unknown")


def test_a_shot_in_the_air_is_not_said_to_be_at_a_character():
    assert "attack-unrolled" not in pressing(
        resolved(turn(move("Действия: выстрел в воздух (1), жду (4)")), campaign(JACK))
    )
