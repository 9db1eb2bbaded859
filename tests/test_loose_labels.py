"""Labels and legends with a turn's number, a joke or a remark beside the name of the roll."""

import pytest

from tests.forum import PLAN, codes, dice, lone

REQUIRED = ["speed", "reaction", "composure"]


@pytest.mark.parametrize(
    "labels",
    [
        ("Ход 3: скорость", "Ход 3: реакция", "Ход 3: хладнокровие"),
        ("т1 скор", "т1 реакц", "т1 хлад"),
        ("скорость2ход", "реакция без модов", "Хладнокровие. Лёд в венах"),
        ("Лов/ЛРук", "Реакция [Вс+Сб]", "хладняк"),
    ],
)
def test_a_label_keeps_its_purpose(labels):
    post = lone(f"{PLAN}\n{dice(*((label, 40) for label in labels))}")
    assert ([roll["purpose"] for roll in post["rolls"]], codes(post)) == (REQUIRED, [])


@pytest.mark.parametrize(
    ("legend", "purposes"),
    [
        ("Кубы 1, 2, 3 — скорость, реакция, воля. Куб 4 — вырваться.", [*REQUIRED, "action"]),
        ("Кидаю скорость, реакцию и хладнокровие, последний — на выстрел.", [*REQUIRED, "action"]),
        ("#1 реакция (55)\n#2 скорость (48)\n#3 хладнокровие (60)", ["reaction", "speed", "composure"]),
        ("1 — кулак (ты сказал, что можно). Дальше скорость, реакция, хладнокровие.", ["action", *REQUIRED]),
    ],
)
def test_a_legend_is_read_past_its_remarks(legend, purposes):
    post = lone(f"{PLAN}\n{dice(*[('', 40)] * len(purposes))}\nСообщение мастеру:\n{legend}")
    assert [roll["purpose"] for roll in post["rolls"]] == purposes
    assert "roll-unlabelled" not in codes(post)
