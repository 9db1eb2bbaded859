"""`batch`: what it finds in a folder, and what it writes."""

import codecs
import csv
import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.archive.progress import Bar
from assistant.archive.table import inert
from assistant.render.wording import Wording
from tests.archives import FINE, LONG_SPEECH, NO_COMPOSURE, contents, errors, reports, rows, titled, write
from tests.benchmark.posts import Turn, page
from tests.chases import rolled
from tests.forum import FIXTURES, PLAN, checked, gm, move, room, sheet

TALKER = room(gm("Ход 2."), ("Джек", move(f"{LONG_SPEECH}\n{PLAN}")))
LENIENT = "[house]\nword_limit = 20\n"
TURNS = [
    Turn("DungeonMaster", "koyot", "Ход 2."),
    *(Turn(name, name.lower(), move()) for name in ("Джек", "Салли", "Билл", "Энн", "Том")),
]


@pytest.fixture
def batch(cli, tmp_path):
    """Gives the run and the reports."""

    def run(files, *flags):
        ran = cli("batch", write(tmp_path / "in", files), "--out", tmp_path / "out", *flags)
        return ran, reports(tmp_path / "out")

    return run


def pages(title="Игра | ходы игроков | Салун"):
    return page(TURNS[:3], title), page(TURNS[3:], title, first_number=4)


def test_a_threads_report_is_the_one_that_check_gives(batch):
    paste = (FIXTURES / "examples/fight.txt").read_text(encoding="utf-8")
    ran, found = batch({"игра/бой.txt": paste})
    assert ran.status == 1
    assert errors(found["игра/бой.txt"]) == ["speech-too-long", "composure-missing"]
    assert found["игра/бой.txt"]["posts"] == [post | {"file": "игра/бой.txt"} for post in checked(paste)["posts"]]


def test_an_archive_without_errors_exits_with_0(batch):
    ran, _ = batch({"a.txt": FINE, "аватар.png": b"\x89PNG", "a_files/frame.html": "", ".git/config": "\0"})
    assert (ran.status, ran.out.splitlines()[0]) == (0, "Проверено: 1 тема, 2 поста. Постов с ошибками: 0.")
    assert "аватар.png" in ran.err


def test_a_chase_and_a_fight_each_get_their_own_game(batch):
    _, found = batch(contents(FIXTURES / "examples"))
    assert {name: report["system"] for name, report in found.items()} == {
        "chase.txt": "chase",
        "fight.txt": "ellinwood",
    }


@pytest.mark.parametrize(
    ("names", "title", "sizes"),
    [
        (("я.txt", "а.txt"), "Игра | ходы игроков | Салун", [6]),
        (("2025/стр.txt", "2026/стр.txt"), "Игра | ходы игроков | Салун", [6]),
        (("салун 1.txt", "салун 2.txt"), "", [6]),
        (("салун.txt", "банк.txt"), "", [3, 3]),
    ],
)
def test_pages_are_joined_by_their_title_or_else_by_name_and_numbers(batch, names, title, sizes):
    _, found = batch(dict(zip(names, pages(title), strict=True)))
    assert [len(report["posts"]) for report in found.values()] == sizes
    assert [post["file"] for post in found[names[0]]["posts"]] == [names[0]] * 3 + [names[1]] * (sizes[0] - 3)


def test_a_page_saved_twice_counts_once_but_two_games_stay_apart(batch):
    ran, found = batch({"a/1.txt": FINE, "a/копия.txt": FINE.encode("cp1251"), "b/1.txt": FINE})
    assert {name: len(report["posts"]) for name, report in found.items()} == {"a/1.txt": 2, "b/1.txt": 2}
    assert "b/1.txt: Похоже на копию темы «a/1.txt»" in ran.err


@pytest.mark.parametrize(
    ("campaigns", "applied", "said"),
    [
        ({"игра/салун/правила.toml": LENIENT}, True, ""),
        ({"игра/правила.toml": LENIENT + sheet("Джек")}, True, ""),
        ({"игра/правила.toml.txt": LENIENT}, True, ""),
        ({"другая/правила.toml": LENIENT}, False, ""),
        ({"правила.toml": LENIENT, "игра/правила.toml": "version = 1"}, False, ""),
        ({"игра/салун/бой.toml": LENIENT, "игра/салун/общий.toml": sheet("Джек")}, True, ""),
        ({"игра/салун/банк.toml": LENIENT, "игра/салун/банк.txt": titled(FINE, name="Банк")}, False, ""),
        ({"a.toml": sheet("Флинт"), "b.toml": LENIENT + sheet("Джек")}, True, ""),
        ({"a.toml": LENIENT + sheet("Флинт")}, False, "нет никого из её персонажей"),
        ({"a.toml": LENIENT, "b.toml": LENIENT}, False, "одинаково подходят «a.toml», «b.toml»"),
        ({"a.toml": LENIENT + "= ="}, False, "«a.toml» не прочитан"),
    ],
)
def test_which_campaign_file_a_room_gets(batch, campaigns, applied, said):
    ran, found = batch({"игра/салун/бой.txt": TALKER, **campaigns})
    assert errors(found["игра/салун/бой.txt"]) == ([] if applied else ["speech-too-long"])
    assert said in ran.err if said else "без файла кампании" not in ran.err


def test_the_campaign_flag_wins_over_a_file_beside_the_game(batch, tmp_path):
    write(tmp_path, {"мой.toml": LENIENT})
    ran, _ = batch({"бой.txt": TALKER, "бой.toml": "version = 1"}, "--campaign", tmp_path / "мой.toml")
    assert ran.status == 0


def test_each_broken_file_is_named_with_its_cause_and_the_rest_go_on(batch, tmp_path):
    broken = {"пусто.txt": "", "скан.txt": bytes(range(32)) * 9, "заметки.txt": "Купить кубики.", "x.toml": "= ="}
    ran, found = batch({"целый.txt": FINE, **broken})
    assert (ran.status, list(found)) == (1, ["целый.txt"])
    causes = {row["Файлы"]: row["Примечания"] for row in rows(tmp_path / "out")}
    index = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    for name, words in zip(broken, ("нет текста", "не текст", "ни бросков", "строка 1"), strict=True):
        assert words in causes[name]
        assert causes[name] in ran.err
        assert name in index
    assert not any(str(tmp_path).encode() in content for content in contents(tmp_path / "out").values())


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_and_pipes_neither_hang_nor_double_the_work(batch, tmp_path):
    folder = write(tmp_path / "in", {"игра/a.txt": FINE})
    (folder / "игра/петля").symlink_to(folder)
    (folder / "в никуда.txt").symlink_to(folder / "нет")
    os.mkfifo(folder / "труба.txt")
    ran, found = batch({})
    assert list(found) == ["игра/a.txt"]
    assert "в никуда.txt" in ran.err


@pytest.mark.parametrize(
    ("folder", "flags", "said"),
    [
        ("нет", (), "не найдена"),
        ("in/a.txt", (), "нужна папка"),
        ("битые", (), "нет ни одной темы"),
        ("in", ("--jobs", "0"), "--jobs"),
        ("in", ("--campaign", "нет.toml"), "нет.toml"),
    ],
)
def test_a_call_that_cant_be_used_exits_with_2(cli, tmp_path, folder, flags, said):
    write(tmp_path, {"in/a.txt": FINE, "битые/a.txt": ""})
    ran = cli("batch", tmp_path / folder, "--out", tmp_path / "out", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err
    assert not (tmp_path / "out/index.html").exists()


def test_the_table_counts_what_was_posted(batch, tmp_path):
    posts = ("Джек", NO_COMPOSURE, "dusty"), ("Салли", f"{LONG_SPEECH}\n{NO_COMPOSURE}", "Полынь")
    batch({"a.txt": room(gm("Ход 2."), *posts, ("Билл", move(), "dusty"))})
    assert (tmp_path / "out/summary.csv").read_bytes().startswith(codecs.BOM_UTF8)
    (row,) = rows(tmp_path / "out")
    expected = {"Игра": "Игра", "Тема": "Комната", "Постов": "4", "Ходов": "1", "Игроки": "dusty, Полынь"}
    expected |= {"Постов с ошибками": "2", "Ошибок": "3", "Самая частая ошибка": "нет броска на Хладнокровие"}
    assert {key: row[key] for key in expected} == expected
    assert (tmp_path / "out" / row["Отчёт GM Assistant"]).is_file()


def test_english_is_for_the_asking(batch, tmp_path):
    batch({"a.txt": TALKER})
    ran, found = batch({}, "--lang", "en")
    assert ran.out.startswith("Checked 1 thread and 2 posts.")
    assert "16 words spoken" in found["a.txt"]["posts"][1]["findings"][0]["message"]
    assert rows(tmp_path / "out", ",")[0]["Commonest error"] == "too much speech"


def test_no_name_becomes_a_formula(batch, tmp_path):
    batch({"=1+1.txt": titled(room(gm("Ход 2."), ("Джек", move(), "@SUM(A1)")), "-2+3", "+cmd,=1"), "-пусто.txt": ""})
    first, second = rows(tmp_path / "out")
    assert [first[key] for key in ("Игра", "Тема", "Файлы", "Игроки")] == [
        "'-2+3",
        "'+cmd,'=1",
        "'=1+1.txt",
        "'@SUM(A1)",
    ]
    assert second["Файлы"] == "'-пусто.txt"


@given(st.lists(st.text('=+-@,;"\t\r\n\xa0 а1'), min_size=1, max_size=3), st.sampled_from(",;"), st.sampled_from(",;"))
def test_no_cell_is_a_formula_whichever_separator_excel_expects(cells, written, read):
    text = io.StringIO()
    csv.writer(text, delimiter=written).writerow(map(inert, cells))
    (row,) = csv.reader(text.getvalue().splitlines(), delimiter=read)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@pytest.mark.parametrize("terminal", [True, False])
def test_the_bar_shows_on_a_terminal_only(terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    Bar(stream, Wording("ru"))("checking", 1, 4)
    assert stream.getvalue().strip() == (f"Проверка {'█' * 6}{'░' * 18}  25%" if terminal else "")


def test_two_rooms_of_one_title_that_open_with_different_posts_stay_apart(batch):
    _, found = batch({"бой.txt": TALKER, "бой.toml": LENIENT, "другой.txt": TALKER.replace("14.03.", "20.03.")})
    assert {name: errors(report) for name, report in found.items()} == {
        "бой.txt": [],
        "другой.txt": ["speech-too-long"],
    }


def test_a_room_with_a_page_of_each_game_takes_the_campaign_of_each(batch, tmp_path):
    pursuit = room(gm("Погоня. Раунд 1."), ("Джек", rolled("Рывок: оторваться", 5)), first_number=3)
    files = {"бой.txt": TALKER, "бой.toml": LENIENT, "погоня.txt": pursuit, "погоня.toml": 'system = "chase"'}
    ran, _ = batch(files)
    assert "без файла кампании" not in ran.err
    assert ran.out.splitlines()[0].endswith("Постов с ошибками: 0.")


def test_a_file_of_character_sheets_is_no_fight(batch):
    _, found = batch({"целый.txt": FINE, "анкеты.txt": "Том\nсила: 30; ловкость: 70; восприятие: 55; сила воли: 30"})
    assert list(found) == ["целый.txt"]


def test_advice_on_a_plan_is_not_counted_among_the_slips(batch, tmp_path):
    _, found = batch({"бой.txt": room(gm("Ход 2."), ("Джек", move("Действия: встаю (1)")))})
    assert [one["code"] for one in found["бой.txt"]["posts"][1]["findings"]] == ["plan-short"]
    assert '"kinds":[]' in (tmp_path / "out/index.html").read_text(encoding="utf-8").replace(" ", "")
