"""A price in running text belongs to a deed: it is read with that deed, or the GM is shown the sentence."""

import pytest

from assistant import resolve
from tests.forum import as_displayed, campaign, lone, move, post_for, resolved, times
from tests.test_whose_roll import JACK, turn


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Он положил ружьё (очко) и поднял руки (пол-очка).", [("Он положил ружьё", 1), ("поднял руки", 0.5)]),
        (
            "Встаю (1), бегу (1) и валюсь на Тома, сбивая с ног (1).",
            [("Встаю", 1), ("бегу", 1), ("валюсь на Тома, сбивая с ног", 1)],
        ),
        (
            "Джек осадил коня (1), спешился (1) и потащил из чехла ружьё.",
            [("Джек осадил коня", 1), ("спешился", 1), ("потащил из чехла ружьё", None)],
        ),
        ("За пол-очка падаю на пол, за два ползу к двери.", [("падаю на пол", 0.5), ("ползу к двери", 2)]),
        ("Заявка: бегу 2, стреляю 1, и ещё 2 на дозарядку", [("бегу", 2), ("стреляю", 1), ("на дозарядку", 2)]),
        ("Заявка\nвстать (1) + бежать (2)\nРечь\n— Стой.", [("встать", 1), ("бежать", 2)]),
    ],
)
def test_each_price_stays_with_its_own_deed(text, items):
    assert [(item["text"], item["cost"]) for item in lone(move(text))["plan"]] == items


def left_out(text):
    questions = resolve(turn(move(text)), campaign(JACK)).questions
    return [one.facts["passage"] for one in questions if one.code == "deed-left-out"]


@pytest.mark.parametrize(
    "sentence",
    [
        "И вышиб ему мозги (1)",
        "Одно очко у Джека уходит на то, чтобы перекатиться к столу",
        "Помимо сказанного, он суёт письмо в огонь, на что довольно пол-очка",
    ],
)
def test_a_priced_sentence_that_no_reader_took_is_shown(sentence):
    assert left_out(f"Джек встал (1), подошёл вплотную (2).\n— Шесть, — сказал он.\n{sentence}.") == [sentence]


@pytest.mark.parametrize(
    "sentence", ["Итого вышло три очка.", "Два очка сгорают.", "Сколько очков стоит выбить дверь?", "Он снял очки."]
)
def test_talk_of_points_is_no_deed(sentence):
    assert left_out(f"{sentence}\nДействия: встать (1), бежать (2)") == []


@pytest.mark.parametrize("text", ["пропуск", "Пропуск хода.", "пас", "Пасую, лежу тихо.", "скип", "Заявка: пропуск"])
def test_a_pass_in_one_word_takes_the_turn(text):
    paste, game = turn(move(text)), campaign("prose = true", JACK)
    assert times(resolved(paste, game)) == [("Джек", 0, 3)]
    assert "Джек пропускает ход" in as_displayed(post_for(paste, game))


@pytest.mark.parametrize("text", ["Джек пас коров.", "Пропуск лежал в кармане.", "Он достал пропуск."])
def test_the_same_word_in_a_story_is_no_pass(text):
    assert lone(move(text))["plan"] == []
