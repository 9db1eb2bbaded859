"""A modifier that the GM names in a chase is offered until that very one is in the campaign."""

import tomllib

import pytest

from tests.chases import chase, dealt, played, rolled, runner
from tests.forum import gm, post_for, resolved, room

CAST = runner("Том"), runner("Луис")
WOUNDED = '[turns.1.wounds]\n"Луис" = 1'
ROUGH = "[turns.1]\ndifficult = true"


def offered(told, *sections):
    paste = room(gm(f"Раунд 1. {told}"), ("Том", rolled("", 5)), ("Луис", rolled("", 6)))
    questions = resolved(paste, chase(*CAST, *sections))["questions"]
    answers = [tomllib.loads(one["toml"]) for one in questions if one["code"].startswith("posted-")]
    return [answer["turns"]["1"] for answer in answers]


@pytest.mark.parametrize(
    ("told", "recorded", "answers"),
    [
        ("В этом раунде трудная местность.", WOUNDED, [{"difficult": True}]),
        ("Тому −1.", WOUNDED, [{"modifiers": {"Том": -1}}]),
        ("Всем -2.", WOUNDED, [{"modifiers": {"Том": -2, "Луис": -2}}]),
        ("Тому −2.", ROUGH, [{"modifiers": {"Том": -2}}]),
        ("Всем +1.", '[turns.1.modifiers]\n"Том" = 1', [{"modifiers": {"Луис": 1}}]),
        ("Луису −1.", WOUNDED, []),
        ("Всем -2.", ROUGH, []),
        ("Трудная местность, всем −2.", ROUGH, []),
    ],
)
def test_only_what_is_counted_goes_unasked(told, recorded, answers):
    assert offered(told, recorded) == answers


def test_what_changes_the_deal_is_asked_before_the_choice_of_a_card():
    posts = ("Том", rolled("Без рывка. Стреляю в Луиса.", 8)), ("Луис", rolled("Без рывка.", 5))
    settings = chase(*CAST, dealt({"Том": "10♣ 2♥", "Луис": "Q♥"}))
    codes = [one["code"] for one in resolved(room(gm("Раунд 1. Тому −1."), *posts), settings)["questions"]]
    assert codes.index("posted-change") < codes.index("card-stops-attack")


def test_the_gm_alone_hears_that_a_card_of_their_choice_is_gone():
    posts = {"Том": rolled("Без рывка. Стреляю в Луиса.", 8), "Луис": rolled("Без рывка.", 5)}
    sections = dealt({"Том": "9♣ 2♥", "Луис": "Q♥"}), '[turns.1.orders]\n"Том" = "Карта: 10♣"'
    asked = {one["code"]: one["toml"] for one in played(posts, *sections)["questions"]}
    assert "card-absent" in asked
    assert tomllib.loads(asked["card-stops-attack"])["turns"]["1"]["orders"] == {"Том": "Карта: 9♣"}
    assert "не пришла" not in post_for(room(gm("Раунд 1."), *posts.items()), chase(*CAST, *sections))
