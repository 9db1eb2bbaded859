"""A short correction of a target comes with an answer that needs no editing."""

import pytest

from assistant import read_thread, resolve
from tests.forum import campaign, gm, move, post_for, public_part, resolved, room
from tests.test_whose_roll import JACK, SHOT, pressing, rolled, turn

TWO_SHOTS = "Действия: стреляю в Пита (1), взвожу (0,5), стреляю в Пита (1)\nПеремещения: бегу к двери (3)"
ROLLS = ("выстрел 1", 20), ("выстрел 2", 30)


def deeds(paste, *answers):
    timeline = resolve(read_thread(paste), campaign(JACK, SHOT, *answers)).timeline
    return [event.entry.step.text for event in timeline]


@pytest.mark.parametrize("is_edit", [True, False])
@pytest.mark.parametrize(
    ("correction", "place", "item"),
    [
        ("UPD: второй выстрел не в Пита, а в лампу", 2, "стреляю в лампу"),
        ("ой, первый выстрел в Кривого Сэма, а не в Пита", 0, "стреляю в Кривого Сэма"),
        ("UPD: первый выстрел не в Пита, а в его гнедую лошадь", 0, "стреляю в его гнедую лошадь"),
        ("UPD: не к двери, а за стойку", 3, "бегу за стойку"),
    ],
)
def test_the_answer_changes_the_one_item_that_was_meant(is_edit, correction, place, item):
    paste = turn(move(f"{TWO_SHOTS}\n{correction}", *ROLLS)) if is_edit else turn(move(TWO_SHOTS, *ROLLS), correction)
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    expected = ["стреляю в Пита", "взвожу", "стреляю в Пита", "бегу к двери"]
    assert deeds(paste) == expected
    expected[place] = item
    assert deeds(paste, answer) == expected
    result = resolved(paste, campaign(JACK, SHOT, answer))
    assert (rolled(result), pressing(result)) == ([(20, 50), (30, 50)], {})


@pytest.mark.parametrize(
    "correction",
    [
        "UPD: не в Пита, а в лампу",
        "UPD: второй выстрел не в Сэма, а в лампу",
        "UPD: если Пит упадёт, второй выстрел не в Пита, а в Сэма",
        "UPD: не взвожу, и второй выстрел не в Пита, а в Сэма",
    ],
)
def test_a_correction_that_fits_no_one_item_is_left_to_the_gm(correction):
    asked = pressing(resolved(turn(move(f"{TWO_SHOTS}\n{correction}", *ROLLS)), campaign(JACK, SHOT)))
    assert set(asked) == {"change-unread"}


def test_the_answer_keeps_a_secret_item_secret():
    secret = "\nСообщение мастеру:\nДействия: краду кошелёк (0,5)"
    paste = turn(move("Действия: стреляю в Пита (1)\nUPD: не в Пита, а в Сэма", ("выстрел", 20)) + secret)
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    public, _, private = post_for(paste, campaign(JACK, SHOT, answer)).partition("[private")
    assert ("в Сэма" in public, "кошел" in public, "кошел" in private) == (True, False, True)


def test_a_true_place_told_to_the_gm_replaces_the_open_item_in_secret():
    told = "На самом деле ползу не к кассе, а к ящикам с золотом. Остальным не говори)"
    paste = turn(move("Действия: свищу (1)\nПеремещения: ползу к двери кассы - 3 очка", master=told))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed-secretly"]["toml"]
    assert deeds(paste, answer) == ["свищу", "ползу к ящикам с золотом"]
    assert not pressing(resolved(paste, campaign(JACK, SHOT, answer)))
    assert "ползу" not in public_part(post_for(paste, campaign(JACK, SHOT, answer)))


@pytest.mark.parametrize(
    ("item", "correction", "mended"),
    [
        ("связать Барта", "UPD: не Барта, а Пита", "связать Пита"),
        ("связать Барта", "UPD: связываю не Барта, а Пита", "связать Пита"),
        ("схватить ведро", "UPD: не ведро, а одеяло", "схватить одеяло"),
        ("бью Пита рукоятью", "UPD: не рукоятью, а кулаком", "бью Пита кулаком"),
    ],
)
def test_one_word_may_be_put_in_the_place_of_another(item, correction, mended):
    paste = turn(move(f"Действия: убрать кольт (1), {item} (4)\n{correction}"))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    assert deeds(paste, answer) == ["убрать кольт", mended]


@pytest.mark.parametrize(
    ("truth", "true_deeds"),
    [
        ("на самом деле иду к сейфу (3)", ["перезаряжаю", "иду к сейфу"]),
        ("на самом деле иду не к выходу, а к сейфу (3)", ["перезаряжаю", "иду к сейфу"]),
        ("На самом деле к выходу не иду, а крадусь к сараю (3)", ["перезаряжаю", "крадусь к сараю"]),
        ("на самом деле крадусь к сараю (2), поджигаю сено (1)", ["крадусь к сараю", "поджигаю сено"]),
    ],
)
def test_a_secret_movement_takes_the_place_of_the_open_one(truth, true_deeds):
    paste = turn(move("Действия: перезаряжаю (2)\nПеремещения: иду к выходу (3)", master=truth))
    assert deeds(paste) == true_deeds
    assert not {"сейф", "сара"} & {word[:4] for word in public_part(post_for(paste, campaign(JACK))).split()}


@pytest.mark.parametrize(
    ("story", "offered"),
    [("В дверях Барт с дробовиком.", ["Барт"]), ("В дверях Шальной Барт.", ["Шальной Барт"]), ("Все ищут Барта.", [])],
)
def test_a_target_from_the_gms_story_is_offered_as_an_npc(story, offered):
    paste = room(gm(f"{story} Ход 2."), ("Джек", move("Действия: стреляю в Барта (1)", ("выстрел", 20))))
    answers = [
        one["toml"] for one in resolved(paste, campaign(JACK, SHOT))["questions"] if one["code"] == "target-unlisted"
    ]
    assert [name for name, member in campaign(JACK, *answers).cast.items() if member.npc] == offered


@pytest.mark.parametrize("lead", ["На самом деле стреляю", "стреляю", "UPD:"])
def test_a_secret_change_of_target_keeps_the_items_place_and_stays_secret(lead):
    post = move(
        "Действия: целюсь (1), стреляю в Пита (1), молюсь (3)", ("выстрел", 20), master=f"{lead} не в Пита, а в лампу"
    )
    answer = pressing(resolved(turn(post), campaign(JACK, SHOT)))["target-changed-secretly"]["toml"]
    assert deeds(turn(post), answer) == ["целюсь", "стреляю в лампу", "молюсь"]
    shown = public_part(post_for(turn(post), campaign(JACK, SHOT, answer)))
    assert ("ламп" in shown, "целюсь" in shown, "молюсь" in shown) == (False, True, True)


def test_a_secret_deed_with_no_price_is_offered_in_the_place_of_the_one_that_it_denies():
    paste = turn(
        move("Действия: встаю (1), перевязываю (4)", master="На самом деле не перевязываю, а обшариваю ему карманы")
    )
    answer = pressing(resolved(paste, campaign(JACK)))["target-changed-secretly"]["toml"]
    assert deeds(paste, answer) == ["встаю"]
    assert "«обшариваю ему карманы»" in pressing(resolved(paste, campaign(JACK, answer)))["cost-missing"]["message"]
    assert "карман" not in public_part(post_for(paste, campaign(JACK, answer)))


def test_an_item_that_a_later_post_takes_back_is_left_out_of_the_offered_plan():
    post = move("Действия: встаю (1), стреляю в Пита (1), молюсь (3)", ("выстрел", 20))
    paste = room(gm("Ход 2."), ("Джек", post), ("Джек", "Стоп, не стреляю, передумал"))
    (question,) = pressing(resolved(paste, campaign(JACK, SHOT))).values()
    assert deeds(paste, question["toml"]) == ["встаю", "молюсь"]


@pytest.mark.parametrize("price", ["по 1 за выстрел", "по 1 очку за каждый выстрел"])
def test_two_shots_priced_each_are_split_with_their_prices(price):
    paste = turn(move(f"Действия: стреляю в Пита дважды ({price}), молюсь (3)", *ROLLS))
    answer = pressing(resolved(paste, campaign(JACK)))["item-repeated"]["toml"]
    assert answer.count("стреляю в Пита (1)") == 2


def test_the_price_of_an_item_that_the_gm_has_since_split_holds_nothing_up():
    paste = turn(move("Действия: стреляю в Пита дважды, молюсь (3)", *ROLLS))
    answers = [one["toml"] for one in pressing(resolved(paste, campaign(JACK))).values()]
    questions = resolved(paste, campaign(JACK, SHOT, *answers))["questions"]
    assert [one["blocks"] for one in questions if one["code"].startswith("ruling-")] == [False]


PLAN = "Действия: достаю нож (1), бегу к окну (2), стреляю в Пита (1)"


def offered(edit):
    result = resolve(turn(move(f"{PLAN}\nUPD: {edit}")), campaign(JACK))
    return [one.facts["line"] for one in result.questions if one.code == "target-changed"]


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        ("бегу не к окну, а к двери, сорри, карту не открыл", "бегу к двери (2)"),
        ("тьфу, не нож, конечно, а кольт. Нож остался в седле", "достаю кольт (1)"),
        ("в Сэма, а не в Пита (Пит уже лежит)", "стреляю в Сэма (1)"),
        ("не к окну, а за стойку, если мастер не против", "бегу за стойку (2)"),
        ("достаю саблю, а не нож!", "достаю саблю (1)"),
        ("стреляю не в пита - в Сэма", "стреляю в Сэма (1)"),
        ("к окну → к двери", "бегу к двери (2)"),
        ("не стреляю, а бью прикладом", "бью прикладом"),
        ("нож меняю на кастет - он легче", "достаю кастет (1)"),
    ],
)
def test_reasons_and_excuses_may_stand_around_a_correction(edit, line):
    assert offered(edit) == [line]


@pytest.mark.parametrize(
    "tail",
    [
        ", если она открыта",
        ", потом перезаряжаю",
        " и прячусь",
        ". И ещё выстрел",
        ", там ложусь",
        ", запираю её",
        ", это 3 очка",
        ", и не в Пита, а в Сэма",
        ", выстрел отменяю",
    ],
)
def test_a_correction_that_does_more_is_left_to_the_gm(tail):
    assert not offered(f"бегу не к окну, а к двери{tail}")


def test_a_shot_turned_on_another_target_keeps_its_roll():
    text = "Стреляю в Гаса (1), стреляю в Ортегу (1)\nUPD: первый выстрел не в Гаса, а тоже в Ортегу"
    paste = turn(move(text, ("в Гаса", 15), ("в Ортегу", 59)))
    offers = [
        one["toml"] for one in resolved(paste, campaign(JACK, SHOT))["questions"] if "plans" in (one["toml"] or "")
    ]
    tests = resolved(paste, campaign(JACK, SHOT, offers[0]))["tests"]
    assert [one["roll"] for one in tests if one["purpose"] == "action"] == [15, 59]


def test_shots_that_only_change_places_take_their_rolls_along():
    paste = turn(move("Стреляю в Гаса (1), стреляю в Ортегу (1)", ("в Гаса", 15), ("в Ортегу", 59)))
    swapped = '[turns.2.plans]\n"Джек" = "стреляю в Ортегу (1), стреляю в Гаса (1)"'
    tests = resolved(paste, campaign(JACK, SHOT, swapped))["tests"]
    assert [one["roll"] for one in tests if one["purpose"] == "action"] == [59, 15]
