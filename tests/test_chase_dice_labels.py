"""What each die of a chase post is for, where its label is slang, a slip, or missing."""

import pytest

from tests import chases
from tests.forum import checked, codes

PAIR = ["maneuver", "wild"]
ATTACK = ["attack", "other-wild"]


def read(text, *dice):
    lines = [f"Результат броска 1D{sides}E: 3" + (f' - "{label}"' if label else "") for sides, label in dice]
    settings = chases.chase(chases.runner("Бен"), chases.runner("Флинт"))
    return checked(chases.rounds({"Бен": "\n".join([text, *lines])}), settings)["posts"][1]


def purposes(post):
    return [roll["purpose"] for roll in post["rolls"]]


@pytest.mark.parametrize(
    ("trait", "wild"),
    [
        ("пилот.", "д.к."),
        ("езда-2", "wd-2"),
        ("ноги в руки", ""),
        ("2 раунд", "2 раунд"),
        ("коняшка", "коняшка"),
        ("вождние", "кость"),
        ("манёвр р3", "ДК р3"),
    ],
)
def test_a_lone_pair_is_the_maneuver_whatever_it_is_called(trait, wild):
    post = read("Гоню.", (8, trait), (6, wild))
    assert (purposes(post), codes(post)) == (PAIR, [])


def test_a_d6_with_an_unknown_label_is_taken_for_the_wild_die_aloud_unless_it_names_another_test():
    guessed, other = (read("Гоню.", (8, "езда"), (6, label)) for label in ("удача", "внимание"))
    assert (purposes(guessed), codes(guessed)) == (PAIR, ["roll-unlabelled"])
    assert codes(other, "error") == ["wild-missing"]


@pytest.mark.parametrize(
    ("text", "label", "purpose"),
    [
        ("Стреляю во Флинта.", "кольт", "attack"),
        ("Стреляю во Флинта.", "стрелба", "attack"),
        ("Бью Флинта веслом.", "весло", "attack"),
        ("Гоню.", "мель, 9♣", "complication"),
        ("Гоню.", "осл.", "complication"),
        ("Гоню.", "уловка (ловкость)", "action"),
    ],
)
def test_a_pair_above_the_maneuver_is_read_by_its_label(text, label, purpose):
    post = read(text, (8, label), (6, "дикий"), (8, "галоп"), (6, "дикий"))
    assert (purposes(post), codes(post, "error")) == ([purpose, "other-wild", *PAIR], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Стреляю во Флинта.\nПервая пара — выстрел, вторая — езда.", ATTACK + PAIR),
        ("Стреляю во Флинта.\nПорядок: стрельба, дикий, вождение, дикий.", ATTACK + PAIR),
        ("Сначала кидаю осложнение, потом манёвр.", ["complication", "other-wild", *PAIR]),
        ("Стреляю во Флинта.", PAIR + ATTACK),
        ("Трачу фишку.", [*PAIR, "reroll", "reroll-wild"]),
        ("Фишку не трачу.", [*PAIR, None, None]),
    ],
)
def test_two_pairs_with_no_labels_are_read_by_the_post(text, expected):
    assert purposes(read(text, (8, ""), (6, ""), (8, ""), (6, ""))) == expected


def test_unlabelled_dice_beside_a_word_of_a_club_are_not_the_maneuver_in_silence():
    assert "roll-unlabelled" in codes(read("Это за семёрку треф.", (8, ""), (6, "")))
