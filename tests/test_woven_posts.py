"""Story, speech and priced deeds in one paragraph: the remarks are counted, and none of them is an item."""

import pytest

from tests.forum import checked, codes, gm, lone, move, room


def read(text):
    return checked(room(gm("Ход 2."), ("Джек", move(text))))["posts"][-1]


@pytest.mark.parametrize(
    ("text", "spoken", "costs"),
    [
        ("— Ложись, док! — кричу я. Толкаю старика — 1 очко. Разворачиваюсь — 0,5 очка.", 2, [1, 0.5]),
        ("Подбираю дробовик (1,5). Говорю: «Одолжу ненадолго». Взвожу курки (1).", 2, [1.5, 1]),
        ("Отвязываю коня (2) и напоследок кричу: «Увидимся в Додже!»", 3, [2]),
        ("— Тихо, парни, — Джек пятится к выходу (2) и достаёт нож (1). — Тихо.", 3, [2, 1]),
        ("— НЕНАВИЖУ!!! — Джек бросается на Пита (2) и бьёт его (1)!!!", 1, [2, 1]),
        ("Уберу кольт (1), выйду на улицу (3). — Вот он я. Отпусти их.", 5, [1, 3]),
        ("*выхватывает револьвер (1) и наводит на Барта (1)* — Стоять, дядя.", 2, [1, 1]),
        (
            "Джек отскочил (1), взвёл курок (0,5) и процедил:\n— Моя очередь.\nПосле этого он выстрелил (1).",
            2,
            [1, 0.5, 1],
        ),
        ("- пит ты че - говорю я и падаю на пол (0.5) потом ползу (3)", 3, [0.5, 3]),
        ("Навожу ствол (1,5). «Брось нож, — советую я, — и доживёшь». Делаю шаг (0,5).", 4, [1.5, 0.5]),
        ("Прижимаюсь к стене под плакатом «Разыскивается живым» (1), жду (4).", 0, [1, 4]),
    ],
)
def test_the_words_and_the_costs(text, spoken, costs):
    post = read(text)
    assert (post["speech_words"], [item["cost"] for item in post["plan"]]) == (spoken, costs)


def test_a_price_that_made_no_item_is_not_called_a_missing_plan():
    assert codes(read("— Сколько вам заплатили? — спросил я, меняя барабан (4).")) == ["plan-unseen"]


@pytest.mark.parametrize(
    "text",
    [
        "Кидаю камень (1), потом ору (0) «Стой, собака!» и бегу следом (4)",
        "Действия: кидаю камень (1), кричу (0): «Стой, собака!», бегу (4)",
        "Действия:\n1. Кинуть камень (1)\n2. Крикнуть (0) «Стой, собака!»\n3. Бежать (4)",
    ],
)
def test_a_shout_is_counted_past_its_price(text):
    post = lone(move(text))
    assert (post["speech_words"], [item["cost"] for item in post["plan"]]) == (2, [1, 0, 4])
