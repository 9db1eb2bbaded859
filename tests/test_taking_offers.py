"""A GM who takes each offered answer in turn is rid of its question, comes to an end, and gives no secret away."""

import random
from collections import defaultdict

import pytest

from assistant import render_resolution, resolve
from assistant.campaign.writing import Answer, toml_lines
from tests.forum import campaign, gm, move, public_part, room, sheet

ITEMS = [
    "стреляю в Билла", "стреляю дважды", "достаю кольт и стреляю", "перезаряжаю", "дозаряжаю", "бегу к колодцу",
    "добегаю", "параллельно ползу к стойке", "на бегу свищу", "если дёрнется, стреляю", "иначе жду", "потом иду к окну",
    "как добегу, пинаю дверь", "жду", "бросаю нож", "целюсь в Билла", "продолжаю", "бросаю целиться", "зову шерифа",
    "но сначала встаю", "выбиваю окно и стреляю", "дозаряжаю и взвожу курок",
]  # fmt: skip
SECRETS = ["пока бегу, прячу письмо", "прячу письмо", "на самом деле прячу письмо", "параллельно прячу письмо"]
PRICES = ["", " (0,5)", " (1)", " (1)", " (2)", " (2,5)"]
LABELS = ["выстрел", "выстрел", "в Билла", "дверь", "выстрел +10", "сила"]
# Their offer is the plan as it was read, for the GM to mend, or it says outright that it shows a secret.
NOT_TO_BE_TAKEN = {"player-absent", "plan-hidden", "items-kept-secret"}
MOST_ANSWERS = 25


def post(chance):
    def items(count):
        return [item + chance.choice(PRICES) for item in chance.sample(ITEMS, count)]

    text = "Действия:\n" + "\n".join(f"- {item}" for item in items(chance.randint(2, 4)))
    text += chance.choice(["", "", "\nПеремещения: " + items(1)[0]])
    rolls = [(label, chance.randint(1, 99)) for label in chance.sample(LABELS, chance.randint(0, 2))]
    rolls += [("Неожиданность", 70)] * (chance.random() < 0.2)
    return move(text, *rolls, master=chance.choice(["", "", chance.choice(SECRETS) + chance.choice(PRICES)]))


class Rulings:
    def __init__(self):
        self.records, self.tables = [], defaultdict(dict)
        self.take(Answer(("actions", "Выстрел"), {"cost": 1, "test": ["dexterity"]}))
        self.take(Answer(("actions", "Перезарядить"), {"cost": 2}))

    def take(self, answer):
        if answer.repeats:
            self.records.append(answer)
        else:
            self.tables[answer.path].update(answer.values)

    def campaign(self):
        answers = [*(Answer(path, values) for path, values in sorted(self.tables.items())), *self.records]
        return campaign(sheet("Джек"), sheet("Билл"), *("\n".join(toml_lines(one)) for one in answers))


def faults(seed):
    chance, rulings, posts = random.Random(seed), Rulings(), []
    for number in (1, 2):
        posts += [gm(f"Ход {number}."), ("Джек", post(chance)), ("Билл", move())]
        taken = []
        while True:
            result = resolve(room(*posts), rulings.campaign())
            if "письмо" in public_part(render_resolution(result)):
                return [f"the secret is out after {[one.code for one in taken]}"]
            pressing = (one for one in result.questions if one.blocks or one.warns)
            offers = [one for one in pressing if one.answer and one.code not in NOT_TO_BE_TAKEN]
            if not offers:
                break
            if offers[0] in taken or len(taken) == MOST_ANSWERS:
                return [f"{offers[0].key} is asked again in turn {number}"]
            taken.append(offers[0])
            rulings.take(offers[0].answer)
    return []


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_every_offer_settles_its_question(first):
    assert {seed: found for seed in range(first, first + 40) if (found := faults(seed))} == {}
