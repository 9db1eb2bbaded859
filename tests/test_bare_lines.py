"""A line of the GM's post tells the deed, without what the player wrote around it for the GM."""

import pytest

from tests.forum import campaign, move, post_for
from tests.test_whose_roll import JACK, turn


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
        ("рывок к двери — 1", "бросается к двери."),
        ("смочить платок — 1", "смачивает платок."),
        ("взвожу курок - 1 очко, с нуля", "взводит курок."),
    ],
)
def test_the_line(item, line):
    post = post_for(turn(move(f"Действия:\n1. {item}")), campaign("prose = true", JACK))
    assert f"[b]1[/b] — [b]Джек[/b] {line}\n" in post
