"""An item that repeats earlier ones is never played as one deed in silence."""

import tomllib

import pytest

from tests.forum import campaign, lone, move, resolved
from tests.test_whose_roll import JACK, pressing, turn

READY = "Действия: достаю кольт (1), взвожу (0,5), стреляю в Сэма (1)"
COCK, FIRE = "взвожу (0.5)", "стреляю в Сэма (1)"


def offered(plan):
    answer = pressing(resolved(turn(move(plan)), campaign(JACK)))["item-again"]["toml"]
    written = tomllib.loads(answer)["turns"]["2"]["plans"]["Джек"]
    return [line[2:].replace(",", ".") for line in written.splitlines() if line.startswith("- ")]


@pytest.mark.parametrize(
    ("ending", "added"),
    [
        (", и так ещё раз", [COCK, FIRE]),
        (", и так два раза", [COCK, FIRE]),
        (" — и так трижды", [COCK, FIRE] * 2),
        (", и так ещё 2 раза", [COCK, FIRE] * 2),
        (", повторить п.2 и п.3", [COCK, FIRE]),
        (", повторить пункты 1-3", ["достаю кольт (1)", COCK, FIRE]),
        (", и так до конца хода", ["так до конца хода"]),
        (", повторить п.7", ["повторить п.7"]),
    ],
)
def test_the_repeat_is_offered_written_out(ending, added):
    assert offered(READY + ending) == ["достаю кольт (1)", COCK, FIRE, *added]


def test_a_repeat_under_the_list_is_shown():
    plan = "Действия:\n1. взвожу (0,5)\n2. стреляю в Сэма (1)\nИ так ещё раз"
    assert "change-unread" in pressing(resolved(turn(move(plan)), campaign(JACK)))


@pytest.mark.parametrize(
    ("plan", "items"),
    [
        ("Действия: встаю (1), взвожу (столько же)", [("встаю", 1), ("взвожу", 1)]),
        ("Действия:\n- встаю — 1,5 очка\n- целюсь — столько же", [("встаю", 1.5), ("целюсь", 1.5)]),
        ("Действия: встаю, взвожу (столько же)", [("встаю", None), ("взвожу (столько же)", None)]),
        ("За 1 достаю кольт и за 1,5 стреляю в Сэма", [("достаю кольт", 1), ("стреляю в Сэма", 1.5)]),
        ("Действия: ничего, руки заняты\nПеремещения: бегу (2)", [("бегу", 2)]),
    ],
)
def test_prices_given_by_their_neighbours(plan, items):
    assert [(item["text"], item["cost"]) for item in lone(move(plan))["plan"]] == items


@pytest.mark.parametrize(
    ("item", "each"),
    [("выстрел в Сэма (1) х3", " (1)"), ("выстрел в Сэма х3 (1,5)", " (0.5)"), ("выстрел в Сэма х3 (1)", "")],
)
def test_each_of_several_shots_is_offered_at_a_price_that_can_be_played(item, each):
    answer = pressing(resolved(turn(move(f"Действия: {item}")), campaign(JACK)))["item-repeated"]["toml"]
    assert tomllib.loads(answer)["turns"]["2"]["plans"]["Джек"].splitlines()[1:] == [f"- выстрел в Сэма{each}"] * 3
