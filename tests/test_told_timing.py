"""Where an item's own words say when it happens, it happens then, or the GM is offered that moment (C5)."""

import pytest

from tests.forum import campaign, move, resolved, times
from tests.test_whose_roll import JACK, pressing, turn


def spans(plan, answer=""):
    return sorted(times(resolved(turn(move(plan)), campaign(JACK, answer)), "Джек"))


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("План действий:\n- достаю кольт (1)\nПлан движений:\n- отхожу (2)", [(0, 1), (0, 2)]),
        ("Правая рука:\n- достать кольт: 1\nЛевая рука (в это же время):\n- схватить лампу: 2", [(0, 1), (0, 2)]),
        ("мув: спринт 2оч\nэкшен: достаю нож 1оч", [(0, 1), (0, 2)]),
        ("жду до 1.5, потом высовываюсь 0.5 и достаю нож 1", [(0, 1.5), (1.5, 2), (2, 3)]),
        ("1) Лечь - 0.5 ОД\n2) Ожидание до отметки 2\n3) Встать - 1 ОД", [(0, 0.5), (0.5, 2), (2, 3)]),
        (
            "1 встаю(1)\n2 иду к барту(1)\n3 паралельно свищу(0.5)\n4 достаю нож(0.5)",
            [(0, 1), (1, 2), (2, 2.5), (2.5, 3)],
        ),
        ("1 встаю(1)\n2 ничего не делаю до 2.5\n3 свищу(0.5)", [(0, 1), (1, 2.5), (2.5, 3)]),
    ],
)
def test_it_is_read(plan, expected):
    assert spans(plan) == expected


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("1) Встать - 1 ОД\n2) Бег - 2 ОД\n3) Достать нож - 1 ОД (параллельно с п.2)", [(0, 1), (1, 2), (1, 3)]),
        ("1. Перезаряжаю (2)\n2. Во время перезарядки отступаю (1)", [(0, 1), (0, 2)]),
        ("Джек идёт через улицу (3). Пока идёт, расстёгивает кобуру (0,5).", [(0, 0.5), (0, 3)]),
        ("Действия: целюсь (1; по завершении разворота)\nДвижения: разворот (0,5)", [(0, 0.5), (0.5, 1.5)]),
        ("Действия: перезарядка (2)\nДвижения: встать (1), бег (1; не раньше перезарядки)", [(0, 1), (0, 2), (2, 3)]),
        ("Действия: встаю (1), целюсь (1)\nДвижения: шаг (1) - одновременно с прицеливанием", [(0, 1), (1, 2), (1, 2)]),
    ],
)
def test_it_is_offered(plan, expected):
    (question,) = pressing(resolved(turn(move(plan)), campaign(JACK))).values()
    assert spans(plan, question["toml"]) == expected
