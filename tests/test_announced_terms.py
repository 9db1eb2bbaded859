"""What the GM announces in a post counts only from the campaign file, so the two are compared."""

import pytest

from assistant import new_campaign, parse_campaign
from tests import chases
from tests.forum import campaign, gm, move, resolved, room, sheet
from tests.test_untidy_plans import asked

RUNNERS = [chases.runner("Бен"), chases.runner("Флинт")]


def chase(opening):
    return room(gm(f"Гонка. {opening} Раунд 1."), ("Бен", chases.rolled("", 5)), ("Флинт", chases.rolled("", 5)))


@pytest.mark.parametrize(
    ("opening", "rounds"),
    [
        ("Играем 5 раундов.", 5),
        ("До границы три раунда.", 3),
        ("Через 2 раунда будет мост.", None),
        ("Два раунда назад было легче.", None),
        ("Поехали.", None),
    ],
)
def test_an_announced_length_goes_into_a_new_campaign_and_is_offered_to_an_old_one(opening, rounds):
    assert parse_campaign(new_campaign(chase(opening))).rules.rounds == rounds
    offer = asked(resolved(chase(opening), chases.chase(*RUNNERS))).get("rounds-announced")
    assert offer == (f"rounds = {rounds}" if rounds else None)


def test_a_limit_in_the_file_is_the_gms_last_word():
    assert "rounds-announced" not in asked(resolved(chase("5 раундов."), chases.chase(*RUNNERS, top="rounds = 10")))


@pytest.mark.parametrize(("tokens", "is_asked"), [(0, True), (1, False)])
def test_a_head_start_that_the_file_lacks_is_asked_about(tokens, is_asked):
    settings = chases.chase(chases.runner("Бен"), chases.runner("Флинт", f"tokens = {tokens}"))
    assert ("head-start-announced" in asked(resolved(chase("У Флинта фора в жетон."), settings))) == is_asked


@pytest.mark.parametrize(("limit", "is_asked"), [(20, True), (15, False)])
def test_another_limit_on_words_is_offered(limit, is_asked):
    paste = room(gm(f"Ход 2. Вслух можно до {limit} слов."), ("Джек", move()))
    assert ("limit-announced" in asked(resolved(paste, campaign(sheet("Джек"))))) == is_asked
