"""The GM's word on who was caught, and a runner who gives up."""

import pytest

from tests import chases
from tests.forum import post_for, resolved
from tests.test_whose_roll import pressing

CAST = [chases.runner(name, 'role = "quarry"') for name in ("Рита", "Шульц")] + [chases.runner("Шериф")]
CAUGHT = '[turns.1.outcomes]\n"Шульц" = "пойман"'


def thread(words=""):
    return chases.rounds({name: chases.rolled(words * (name == "Шульц"), 3) for name in ("Рита", "Шульц", "Шериф")})


def test_one_who_was_caught_does_not_get_away_when_the_rounds_are_up():
    post = post_for(thread(), chases.chase(*CAST, CAUGHT, top="rounds = 1"))
    assert "Раунды кончились, и Рита уходит от погони. Уйти не удалось: Шульц." in post


def test_all_may_be_caught_in_the_last_round():
    post = post_for(thread(), chases.chase(*CAST, CAUGHT, '"Рита" = "пойман"', top="rounds = 1"))
    assert "Уйти не удалось: " in post
    assert "от погони" not in post.lower()


def test_an_outcome_in_a_round_that_ends_nothing_is_not_passed_over():
    assert "outcome-early" in pressing(resolved(thread(), chases.chase(*CAST, CAUGHT, top="rounds = 5")))


@pytest.mark.parametrize(("rounds", "told"), [(1, "Уйти не удалось: Шульц"), (5, "выбывает")])
def test_a_surrender_is_put_to_the_gm_with_its_answer(rounds, told):
    paste, top = thread("Всё, сдаюсь, осаживаю коня."), f"rounds = {rounds}"
    (question,) = pressing(resolved(paste, chases.chase(*CAST, top=top))).values()
    answered = chases.chase(*CAST, question["toml"], top=top)
    assert told in post_for(paste, answered)
    assert not pressing(resolved(paste, answered))


@pytest.mark.parametrize("words", ["Я не сдаюсь!", "Если догонят, сдаюсь.", "— Сдаюсь! — вру я."])
def test_other_words_of_giving_up_are_no_surrender(words):
    assert "gives-up" not in pressing(resolved(thread(words), chases.chase(*CAST)))


def test_a_chase_whose_quarry_are_all_out_says_that_they_did_not_get_away():
    post = post_for(thread(), chases.chase(*CAST, '[turns.1]\nout = ["Рита", "Шульц"]'))
    assert "Погоня окончена.[/b] Уйти не удалось: Рита, Шульц." in post
