"""The GM's opening post says who flees, and that is the offered answer."""

import pytest

from assistant import load_campaign, resolve
from assistant.parsing.told_roles import fleeing, others_told
from tests.chases import SEED, chase, rolled, runner
from tests.forum import gm, room

RUNNERS = ("Вера", "Лис", "Шериф Гром", "Бен")


@pytest.mark.parametrize(
    ("told", "flee"),
    [
        ("Вера и Лис удирают на дилижансе. Гром гонится за ними.", ["Вера", "Лис"]),
        ("Вера удирает от Грома, а Бен и Лис гонятся за ней.", ["Вера"]),
        ("Беглецы: Вера, Бен. Преследователи: Лис, Гром.", ["Вера", "Бен"]),
        ("Погоня! Вера и Лис удирают с деньгами, Бен и Гром гонятся за ними.", ["Вера", "Лис"]),
        ("Беглецы: Вера, Бен, преследователи: Лис, Гром.", ["Вера", "Бен"]),
        ("Гром и Бен преследуют Веру.", ["Вера"]),
        ("За ними скачет шериф Гром.", ["Вера", "Лис", "Бен"]),
        ("Убегает Лис, за ним Вера, Бен и Гром.", ["Лис"]),
        ("Погоня! Вера, Лис, Бен, Гром, кидайте Вождение.", []),
        ("Вера удирает. Вера гонится за Лисом.", []),
        ("Вера, Лис, Бен и Гром удирают.", []),
        ("Вера с Лисом удирают от Грома.", ["Вера", "Лис"]),
        ("Лиса преследуют Вера, Бен и Гром.", ["Лис"]),
        ("Вера и Лис сматываются, Бен у них на хвосте.", ["Вера", "Лис"]),
        ("Бен кидается в погоню за Кармен.", []),
        ("Вера убегает. Лис, Бен и Гром гонятся за ней.", ["Вера"]),
        ("Лис вырвался и уходит верхом в каньон. Вера, Бен и Гром гонятся за ним.", ["Лис"]),
        ("Погоня! Вера, Бен и Гром скачут за ним.", ["Лис"]),
    ],
)
def test_who_flees_is_read_only_where_the_words_make_two_sides(told, flee):
    assert fleeing(told, RUNNERS) == flee


@pytest.mark.parametrize(("told", "reply"), [("Вера удирает.", "да"), ("", "Вера"), ("Бен удирает.", "Вера")])
def test_one_reply_at_the_keyboard_gives_the_roles(cli, tmp_path, told, reply):
    posts = ((name, rolled("", 5)) for name in ("Вера", "Бен"))
    (tmp_path / "room.txt").write_text(room(gm(f"Погоня! {told} Раунд 1."), *posts), encoding="utf-8")
    file = tmp_path / "game.toml"
    file.write_text(f'system = "chase"\nseed = "{SEED}"\n{runner("Вера")}\n{runner("Бен")}\n', encoding="utf-8")
    cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin=f"{reply}\n")
    roles = {name: sheet.role for name, sheet in load_campaign(file).rules.sheets.items()}
    assert roles == {"Вера": "quarry", "Бен": "pursuer"}


@pytest.mark.parametrize(
    ("told", "others"),
    [
        ("Вера и Лис уходят верхом, за ними гонятся Бен и Маршал Доусон. Всего 4 раунда.", ["Маршал Доусон"]),
        ("Погоня! Беглецы: Вера, Лис. Преследователи: Бен, Джонс.", ["Джонс"]),
        ("Вера и Лис удирают, за ними Бен и маршал Бойд.", ["Маршал Бойд"]),
        ("Вера удирает в Додж. Бен гонится за ней. Джонс машет им вслед.", []),
        ("Теперь Вера убегает, а Гром гонится за Верой.", []),
    ],
)
def test_a_runner_whom_only_the_opening_post_has_is_found(told, others):
    assert others_told(told, RUNNERS) == others


def test_the_one_whom_they_all_pursue_may_be_a_stranger():
    told = "Гарсия вырвался и уходит верхом в каньон. Вера, Лис, Бен и Гром гонятся за ним."
    assert others_told(told, RUNNERS) == ["Гарсия"]
    assert fleeing(told, [*RUNNERS, "Гарсия"]) == ["Гарсия"]


def test_an_unknown_name_at_the_keyboard_becomes_a_fleeing_npc(cli, tmp_path):
    posts = ((name, rolled("", 5)) for name in ("Вера", "Бен"))
    (tmp_path / "room.txt").write_text(room(gm("Погоня! Раунд 1."), *posts), encoding="utf-8")
    file = tmp_path / "game.toml"
    file.write_text(f'system = "chase"\nseed = "{SEED}"\n{runner("Вера")}\n{runner("Бен")}\n', encoding="utf-8")
    cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="Кривой Сэм\nда\n")
    saved = load_campaign(file)
    assert {name: sheet.role for name, sheet in saved.rules.sheets.items()} == {
        "Вера": "pursuer",
        "Бен": "pursuer",
        "Кривой Сэм": "quarry",
    }
    assert saved.cast["Кривой Сэм"].npc


def test_the_mark_of_an_npc_is_nobodys_name():
    assert others_told("Вера и Лис удирают, за ними Бен и маршал Бойд (НПЦ).", RUNNERS) == ["Маршал Бойд"]


def test_a_pursuers_passenger_is_not_taken_to_flee():
    told = "Погоня! Вера уходит верхом, за ней Бен. Док сидит за спиной у Бена. Раунд 1."
    paste = room(gm(told), ("Вера", rolled("", 5)), ("Бен", rolled("", 5)), ("Док", "Держусь."))
    questions = resolve(paste, chase(*map(runner, ("Вера", "Бен", "Док")))).questions
    assert next(one.facts["fleeing"] for one in questions if one.code == "roles-told") == ("Вера",)


def test_a_runner_of_the_opening_post_is_asked_about_until_the_gm_answers():
    posts = [(name, rolled("", 2)) for name in ("Вера", "Бен")]
    paste = room(gm("Вера удирает, за ней Бен и маршал Бойд. Раунд 1."), *posts, gm("Раунд 2."), *posts)
    cast = runner("Вера", 'role = "quarry"'), runner("Бен", 'role = "pursuer"')
    (asked,) = [one for one in resolve(paste, chase(*cast)).questions if one.code == "runner-told"]
    assert asked.answer.values["joined"] == 2
    dismissed = chase(*cast, f'[turns.1]\nchecked = ["{asked.key}"]')
    assert "runner-told" not in [one.code for one in resolve(paste, dismissed).questions]
