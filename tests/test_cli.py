import pytest

from assistant import check, render_report
from assistant.cli import COMMANDS
from tests.forum import FIXTURES, move

PASTE = FIXTURES / "examples/fight.txt"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "не найден"), (b"", "нет текста"), (b" \n", "нет текста"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "не текст")],
)
def test_an_unusable_file_gets_one_message(cli, tmp_path, content, cause):
    file = tmp_path / "room.txt"
    if content is not None:
        file.write_bytes(content)
    status, out, err = cli("check", file)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["check"], "Не хватает: SOURCE"),
        (["check", PASTE, "--format", "pdf"], "Возможные значения"),
        (["chek"], "Возможные значения"),
        (["resolve", PASTE], "--campaign"),
        (["check", PASTE, "--colour", "--lang", "en"], "Didn't understand --colour"),
        (["check", PASTE, "--now", "завтра"], "--now"),
        (["check", PASTE, "--format", "bbcode", "--secrets"], "тайн не бывает"),
        (["check", PASTE, "--first-turn"], "одному посту"),
        (["resolve", PASTE, "--campaign", PASTE.with_suffix(".toml"), "--turn", "7"], "Хода 7 здесь нет"),
    ],
)
def test_a_wrong_call_names_the_cause(cli, words, cause):
    status, out, err = cli(*words)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_lawful_post_on_standard_input_exits_with_0(cli):
    status, out, _ = cli("check", "-", stdin=move())
    assert (status, out.splitlines()[0]) == (0, "В посте нет ошибок.")


def test_the_answer_is_in_the_language_of_the_post(cli):
    post = 'He drew his gun and looked around the room.\nPlan: wait (5)\nРезультат броска 1D100: 5 - "Speed"'
    assert "There is no Reaction roll" in cli("check", "-", stdin=post).out


def test_out_never_replaces_a_file(cli, tmp_path):
    kept = tmp_path / "game.toml"
    kept.write_text("mine")
    assert cli("init", PASTE, "--out", kept).status == 2
    assert kept.read_text() == "mine"


def test_a_report_is_replaced_only_when_asked_and_an_input_never(cli, tmp_path):
    report, source = tmp_path / "report.txt", tmp_path / "room.txt"
    report.write_text("old")
    source.write_text("— Стой!", encoding="utf-8")
    assert (cli("check", source, "--out", report).status, report.read_text()) == (2, "old")
    cli("check", source, "--out", report, "--replace")
    assert "Стой" in report.read_text(encoding="utf-8")
    assert cli("check", source, "--out", source, "--replace").status == 2
    assert source.read_text(encoding="utf-8") == "— Стой!"


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_command_has_help(cli, language):
    for command in COMMANDS:
        status, out, _ = cli(command, "--help", "--lang", language)
        assert status == 0
        assert f"gm-assistant {command}" in out


def test_colour_is_only_for_a_terminal():
    report = check(PASTE.read_text(encoding="utf-8"))
    assert "\x1b[31m" in render_report(report, colour=True)
    assert "\x1b" not in render_report(report)
