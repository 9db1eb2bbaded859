"""A line of the GM's post tells the deed, without what the player wrote around it for the GM."""

import pytest

from tests.forum import campaign, move, post_for, resolved
from tests.test_whose_roll import JACK, pressing, turn


@pytest.mark.parametrize(
    ("item", "line"),
    [
        ("перелезаю забор (Ловкость 65, кубик 4) — 1", "перелезает забор."),
        ("бегу к банку (знаю, что в ход не влезет) — 1", "подбегает к банку."),
        ("достаю нож (левой рукой) — 1", "достаёт нож (левой рукой)."),
        ("достаю нож (на ходу) — 1", "достаёт нож (на ходу)."),
        ("дослать патрон. Надеюсь, магазин полный — 1", "досылает патрон."),
        ("наконец, он встаёт — 1", "встаёт."),
        ("на бегу достаю нож — 1", "на бегу достаёт нож."),
        ("1 очко на перебежку к кузнице", "перебегает к кузнице."),
        ("тогда вместо стрельбы: хватаю ведро — 1", "хватает ведро."),
        ("рывок к двери — 1", "бросается к двери."),
        ("смочить платок — 1", "смачивает платок."),
        ("взвожу курок - 1 очко, с нуля", "взводит курок."),
    ],
)
def test_the_line(item, line):
    post = post_for(turn(move(f"Действия:\n1. {item}")), campaign("prose = true", JACK))
    assert f"[b]1[/b] — [b]Джек[/b] {line}\n" in post


@pytest.mark.parametrize("condition", ["не попаду", "промажу", "не упадёт"])
def test_a_condition_with_no_if_is_asked_about_and_left_out_of_the_line(condition):
    paste = turn(move(f"Действия: встаю (1), {condition} - бегу к двери (1)"))
    assert "item-conditional" in pressing(resolved(paste, campaign(JACK)))
    assert "[b]Джек[/b] подбегает к двери." in post_for(paste, campaign("prose = true", JACK))
