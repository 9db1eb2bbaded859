"""However a post is put together, each deed that it declares is played or shown to the GM."""

import random

import pytest

from assistant.parsing.post import read_text
from tests.forum import campaign, gm, move, post_for, public_part, resolved, room, sheet

# Each is known by its last word.
DEEDS = [
    ("стреляю в Гарсу", "выстрелить в Гарсу"),
    ("бегу к колодцу", "бежать к колодцу"),
    ("задуваю лампу", "задуть лампу"),
    ("прячу письмо", "спрятать письмо"),
    ("достаю дерринджер", "достать дерринджер"),
    ("отвязываю кобылу", "отвязать кобылу"),
    ("тихо подбираю кошелёк", "тихо подобрать кошелёк"),
    ("ныряю под телегу", "нырнуть под телегу"),
    ("пью виски", "выпить виски"),
    ("зову шерифа", "позвать шерифа"),
    ("рву занавеску", "сорвать занавеску"),
    ("целюсь в фонарь", "прицелиться в фонарь"),
]
PRICES = ["{} (1)", "{} (0,5)", "{} — 2 ОД", "{} (1 очко)", "{} [1]", "{}"]
HEADINGS = ["", "", "Действия:", "План:", "Заявка:", "Перемещения:", "Делаю вот что:"]
LEADS = [
    "",
    "",
    "UPD: ",
    "Ах да, ",
    "P.S. ",
    "Потом ",
    "На самом деле ",
    "Если успею, ",
    "А ещё ",
    "Заодно ",
    "upd. ещё ",
]
FILLERS = ["", "", "Джек сплюнул в пыль.", "— Стоять, кому сказано!", "сорри за задержку", "UPD: поправил опечатку"]


def listed(chance, deeds):
    price, form = chance.choice(PRICES[:-1]), chance.randrange(2)
    items = [price.format(deed[form]) for deed in deeds]
    shapes = [
        "\n" + "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1)),
        "\n" + "\n".join(f"- {item}" for item in items),
        "\n" + "\n".join(items),
        " " + ", ".join(items),
        " " + ", потом ".join(items) + ".",
    ]
    return (chance.choice(HEADINGS) + chance.choice(shapes)).strip()


def added(chance, deed):
    text = chance.choice(LEADS) + chance.choice(PRICES).format(deed[0])
    return chance.choice(["{}", "{}.", "({})", "[i]{}[/i]"]).format(text)


def posts_and_deeds(seed):
    chance = random.Random(seed)
    deeds = chance.sample(DEEDS, 7)
    used = deeds[: chance.randint(2, 3)]
    parts = [chance.choice(FILLERS[:-1]), listed(chance, used), chance.choice(FILLERS)]
    master, later = "", []
    if chance.random() < 0.6:
        used.append(deeds[3])
        parts.append(added(chance, deeds[3]))
    if chance.random() < 0.5:
        used += (hidden := deeds[4 : chance.randint(5, 6)])
        master = listed(chance, hidden) if len(hidden) > 1 else added(chance, hidden[0])
    if chance.random() < 0.3:
        used.append(deeds[6])
        later = [added(chance, deeds[6])]
    text = chance.choice(["\n", "\n\n"]).join(filter(None, parts))
    return [move(text, master=master), *later], [deed[0].split()[-1] for deed in used]


def lost(seed):
    posts, deeds = posts_and_deeds(seed)
    result = resolved(room(gm("Ход 2."), *(("Джек", post) for post in posts)), campaign(sheet("Джек")))
    read = [item.text for post in posts for item in read_text(post).plan]
    told = [one["message"] + one["toml"] for one in result["questions"] if one["warns"] or one["blocks"]]
    return [deed for deed in deeds if deed not in " ".join(read + told)]


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_every_declared_deed_is_read_or_shown(first):
    assert {seed: missing for seed in range(first, first + 100) if (missing := lost(seed))} == {}


def test_no_deed_of_a_master_message_is_published():
    for seed in range(100):
        posts, deeds = posts_and_deeds(seed)
        thread = room(gm("Ход 2."), *(("Джек", post) for post in posts))
        shown = public_part(post_for(thread, campaign(sheet("Джек"))))
        assert not [deed for deed in deeds if deed in posts[0].partition("Сообщение мастеру")[2] and deed in shown]
