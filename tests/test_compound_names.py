"""A name with a hyphen or an apostrophe is read as any other."""

import pytest

from assistant.parsing.stems import named
from tests.chases import chase, played, rolled, runner
from tests.forum import campaign, checked, gm, move, post_for, resolved, room, sheet, times

NAMES = "Мак-Грегор", "О'Брайен", "Жан-Поль Ван-Дейк"


@pytest.mark.parametrize("name", NAMES)
def test_an_npcs_plan_is_taken_from_the_gms_post(name):
    paste = room(gm(f"Ход 2.\n{name}: достаёт кольт (1), свистит (1,5)"), ("Джек", move()))
    settings = campaign("posted_plans = true", sheet("Джек"), sheet(name, extra="npc = true"))
    assert times(resolved(paste, settings), name) == [(0, 1), (1, 2.5)]


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_bare_shot_takes_the_name_from_the_aim(name):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: целюсь в {name}а (1), стреляю (1)")))
    settings = campaign("prose = true", sheet("Джек"), sheet(name, extra="npc = true"))
    assert f"стреляет в {name}а" in post_for(paste, settings)


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_pursuer_whom_the_gm_names_is_offered_whole(name):
    paste = room(gm(f"Погоня. Раунд 1. Бен удирает, за ним гонится {name}."), ("Бен", rolled("", 5)))
    asked = resolved(paste, chase(runner("Бен")))["questions"]
    assert [name in one["toml"] for one in asked if one["code"] == "runner-told"] == [True]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Бандит 1", "Бандит 2"), ("Первый бандит", "Второй бандит"), ("Хуан де ла Крус", "Джон «Туз» Смит")],
)
def test_a_name_of_several_words_heads_its_own_plan(one, other):
    paste = room(gm(f"Ход 2.\n{one}: свистит (1)\n{other} — курит (2)"), ("Джек", move()))
    cast = sheet("Джек"), sheet(one, extra="npc = true"), sheet(other, extra="npc = true")
    result = resolved(paste, campaign("posted_plans = true", *cast))
    assert (times(result, one), times(result, other)) == ([(0, 1)], [(0, 2)])


def test_both_halves_of_a_name_may_change():
    posts = {"Бен": rolled("Стреляю в Анну-Марию.", 5), "Анна-Мария": rolled("", 5), "Гас": rolled("", 5)}
    assert [one["target"] for one in played(posts)["attacks"]] == ["Анна-Мария"]


BANDITS = sheet("Джек"), sheet("Бандит 1", extra="npc = true"), sheet("Бандит 2", extra="npc = true")


@pytest.mark.parametrize(("item", "cost"), [("бегу к бандиту 2", None), ("бегу к бандиту 3", 3), ("бегу к двери 2", 2)])
def test_the_number_of_an_npc_is_no_price(item, cost):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {item}, стреляю (1)")))
    assert checked(paste, campaign(*BANDITS))["posts"][-1]["plan"][0]["cost"] == cost


@pytest.mark.parametrize("told", ["Второй бандит убит.", "Бандит 2 убит.", "Бандиту 2 -10 до конца боя."])
def test_a_ruling_finds_a_numbered_npc(told):
    asked = resolved(room(gm(f"Ход 2.\n{told}"), ("Джек", move())), campaign(*BANDITS))["questions"]
    assert ["Бандит 2" in one["toml"] for one in asked if one["code"].startswith("posted-")] == [True]


@pytest.mark.parametrize("target", ["в МакКоя", "в Мак-Грегора", "в СЭМА", "по МакКою", "в ТОБИ"])
def test_a_second_shot_may_name_its_target_with_more_capitals(target):
    post = checked(room(gm("Ход 2."), ("Джек", move(f"Действия: стреляю в Пита (1), потом {target} (1)"))))["posts"][-1]
    assert post["plan"][1]["text"] == f"стреляю {target}"


@pytest.mark.parametrize(
    ("text", "name"),
    [("бегу к бару", "Барт"), ("ухожу верхом", "Вера"), ("целюсь в лист", "Лис"), ("за сараем", "Сара")],
)
def test_a_common_word_that_begins_as_a_name_does_is_not_that_name(text, name):
    assert named(text, [name]) == []


@pytest.mark.parametrize(
    ("text", "name"), [("в барта", "Барт"), ("к вере", "Вера"), ("в Бартона", "Бартон"), ("в бандитов", "Бандит")]
)
def test_a_name_is_found_with_or_without_its_capital(text, name):
    assert named(text, [name]) == [name]
