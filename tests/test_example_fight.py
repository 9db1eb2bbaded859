"""The bundled fight, against the answers in fixtures/examples/README.md."""

import json

import pytest

from tests.forum import FIXTURES, codes

PASTE, CAMPAIGN = FIXTURES / "examples/fight.txt", FIXTURES / "examples/fight.toml"


def test_check_gives_the_worked_answers(cli):
    status, out, _ = cli("check", PASTE, "--format", "json")
    master, jack, sally, bill = json.loads(out)["posts"]
    assert status == 1
    assert [post["speech_words"] for post in (jack, sally, bill)] == [8, 2, 19]
    assert codes(master) == codes(jack) == codes(sally) == []
    assert codes(bill, "error") == ["composure-missing", "speech-too-long"]
    assert codes(bill, "warning") == ["plan-short", "post-edited"]
    assert [roll["purpose"] for roll in sally["rolls"]] == ["speed", "reaction", "composure", "nerves", "action"]


def test_resolve_gives_the_worked_answers(cli):
    status, out, _ = cli("resolve", PASTE, "--campaign", CAMPAIGN, "--format", "json")
    result = json.loads(out)
    tests = {
        (t["character"][0], t["purpose"]): (t["roll"], t["target"], t["success"], t["degree"]) for t in result["tests"]
    }
    assert status == 1
    assert tests["Д", "speed"] == (20, 57, True, 3)
    assert tests["Д", "surprise"] == (58, 47, False, 1)
    assert tests["С", "speed"] == (71, 55, False, 1)
    assert tests["С", "action"] == (30, 56, True, 3)
    assert tests["Б", "speed"] == (40, 50, True, 1)
    assert tests["Б", "action"] == (77, 48, False, 2)
    assert [
        (i["character"][0], i["track"][0], i["number"], i["start"], i["end"], i["finished"]) for i in result["timeline"]
    ] == [
        ("С", "a", 1, 0, 1, True),
        ("Д", "a", 1, 0.5, 1.5, True),
        ("Д", "m", 1, 0.5, 1.5, True),
        ("Б", "a", 1, 0, 1.5, True),
        ("Б", "a", 2, 1.5, 2.5, True),
        ("Д", "a", 2, 1.5, 3.5, False),
        ("С", "a", 2, 1, 3.5, False),
        ("Д", "m", 2, 1.5, 5.5, False),
    ]


def test_the_post_tells_the_story_first_and_keeps_the_secrets(cli):
    _, post, aside = cli("resolve", PASTE, "--campaign", CAMPAIGN)
    assert post.index("выхватить револьвер") < post.index("[spoiler]") < post.index("20 против 57")
    for unseen in ("туз", "осмотреться", "five aces", "44 против", "[table"):
        assert unseen not in post
    assert "условные" in aside
    assert 'purpose = "Хладнокровие"' in aside


def test_the_report_opens_with_the_answer(cli):
    lines = cli("check", PASTE).out.splitlines()
    assert lines[0] == "Ход 1: нужно исправить 1 пост из 3."
    assert lines[3].startswith("  ✗ Билл Харпер")
    assert any("19 слов вслух, можно 15: уберите 4" in line for line in lines)


@pytest.mark.parametrize("kind", ["text", "json", "bbcode", "html"])
@pytest.mark.parametrize(("language", "words"), [("ru", "19 слов вслух"), ("en", "19 words spoken")])
def test_every_format_speaks_both_languages(cli, kind, language, words):
    out = cli("check", PASTE, "--format", kind, "--lang", language).out
    assert words in out
    assert "\x1b" not in out


def test_demo_needs_no_files(cli):
    status, out, _ = cli("demo")
    assert status == 0
    assert "уберите 4" in out
    assert "[b]Итоги хода 1[/b]" in out
