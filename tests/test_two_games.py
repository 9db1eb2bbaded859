"""A room in which a gunfight is followed by a chase."""

import json
import tomllib

import pytest

from assistant import new_campaign, read_thread
from assistant.archive import Settings, check_archive
from assistant.sources.files import decode
from tests import chases
from tests.desk import Desk
from tests.forum import campaign, checked, codes, gm, move, post_for, room, sheet

NAMES = ("Бен", "Флинт")
SHOT = move("Действия: выстрел (5)", ("Волнение", 5), ("выстрел", 5), ("Мастер", 5, 10))
FIGHT = [
    gm("Боевой режим. Ход 1."),
    *((name, SHOT) for name in NAMES),
    gm("Ход 2."),
    *((name, move()) for name in NAMES),
]
CHASE = [("Бен", chases.rolled("Рывок: оторваться", 3, sides=4)), ("Флинт", chases.rolled("Рывок: нагнать", 2))]


@pytest.fixture(params=[("Бой окончен.", "Раунд 1."), ("Бой окончен. Раунд 1.",), ("Погоня! Раунд 1.",)])
def both(request):
    return room(*FIGHT, *map(gm, request.param), *CHASE)


@pytest.mark.parametrize("system", ["ellinwood", "chase", None])
def test_nobody_is_accused_by_the_other_games_rules(both, system):
    settings = {"ellinwood": campaign(), "chase": chases.chase(), None: None}[system]
    report = checked(both, settings)
    assert report["system"] == (system or "chase")
    assert [code for post in report["posts"] for code in codes(post, "error")] == []
    assert "other-game" in codes(report)


def test_each_game_is_resolved_as_if_it_were_alone(both):
    runners = chases.chase(chases.runner("Бен", 'die = "d4"'), chases.runner("Флинт"))
    assert post_for(both, runners) == post_for(room(gm("Раунд 1."), *CHASE), runners)
    sheets = campaign(*map(sheet, NAMES))
    assert post_for(both, sheets, 1) == post_for(room(*FIGHT), sheets, 1)


def test_a_new_chase_takes_no_die_from_the_fight(both):
    assert tomllib.loads(new_campaign(both))["characters"] == {"Бен": {"die": "d4"}, "Флинт": {"die": "d8"}}


def test_the_desk_goes_on_from_the_fight_to_the_chase(both, tmp_path):
    desk = Desk(tmp_path, room=room(*FIGHT))
    desk.paste(both)
    assert desk.page().soup.select_one("#misfit")
    assert not desk.page(stage="1-2").soup.select_one("#misfit")
    desk.send("/campaign", name="Погоня", inherit="on", **{"for-room": "yes"})
    assert len(desk.page().texts(".token")) == 2


@pytest.mark.parametrize("with_campaigns", [False, True])
def test_an_archive_has_both_games_and_each_post_once(both, with_campaigns, tmp_path):
    folder, out = tmp_path / "archive", tmp_path / "out"
    folder.mkdir()
    (folder / "room.txt").write_text(both, encoding="utf-8")
    files = {"fight.toml": "".join(map(sheet, NAMES)), "ride.toml": new_campaign(both)} if with_campaigns else {}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for reused in (0, 2):
        outcome = check_archive(Settings(folder, out, jobs=1))
        assert (outcome.threads, outcome.reused, outcome.wrong, outcome.doubts) == (2, reused, 0, [])
        assert outcome.posts == len(read_thread(both).posts)
    reports = [json.loads(file.read_text(encoding="utf-8")) for file in out.glob("threads/*.json")]
    assert sum(len(report["posts"]) for report in reports) == outcome.posts
    table = (out / "summary.csv").read_bytes()
    assert all(name in decode(table, "") for name in files)


@pytest.mark.parametrize(("file", "words"), [("fight.toml", "Поздно"), ("ride.toml", "Опоздал")])
def test_an_archive_keeps_a_post_that_the_gm_took_out_of_its_turn(file, words, tmp_path):
    late = [("Бен", move("Поздно.\nДействия: ждать (5)")), gm("Погоня! Раунд 1."), ("Бен", chases.rolled("Опоздал", 3))]
    text = room(*FIGHT, *late, *CHASE)
    files = {"room.txt": text, "fight.toml": "".join(map(sheet, NAMES)), "ride.toml": new_campaign(text)}
    files[file] += f'\n[[corrections]]\ncontains = "{words}"\nturn = 0\n'
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert check_archive(Settings(tmp_path, tmp_path / "out", jobs=1)).posts == len(read_thread(text).posts)


def test_a_word_to_the_gm_stays_with_the_game_in_which_it_was_said():
    text = room(*FIGHT[:4], ("Бен", "Мастер, я попал?"), *FIGHT[4:], gm("Бой окончен. Раунд 1."), *CHASE)
    turns = [[post["turn"] for post in checked(text, one)["posts"]][4] for one in (campaign(), chases.chase())]
    assert turns == [2, None]
