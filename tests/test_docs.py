"""The commands, examples and links of the manual."""

import re
import shlex
import shutil

import pytest

from assistant import parse_campaign, resolve, write_post
from assistant.campaign.table import Table
from assistant.cli import build_parser
from assistant.render.wording import Wording
from tests.forum import FIXTURES, ROOT, codes, lone

PAGES = [
    page for page in (*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*/*.md"))) if page.stem != "findings"
]
EXAMPLES = FIXTURES / "examples"
# These wait for ever, fetch a runtime or call a forum, so only their arguments are checked.
NOT_RUN = re.compile(r"^(?:serve|site)\b|https?://")


def name(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def having(kind):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, kind)], ids=name)


def lay_out(folder, game, without):
    """The files that the manual's commands name."""
    paste, settings = EXAMPLES / f"{game}.txt", EXAMPLES / f"{game}.toml"
    (folder / "archive").mkdir()
    files = dict.fromkeys(["room.txt", "комната.txt", "стр1.html", "стр2.mhtml", "archive/room.txt"], paste)
    for file, source in (files | dict.fromkeys(["game.toml", "погоня.toml", "игра.toml"], settings)).items():
        if file not in without:
            shutil.copy(source, folder / file)
    (folder / "draft.txt").write_text(blocks(ROOT / "docs/ru/player.md", "text")[0], encoding="utf-8")


@having("sh")
def test_its_commands_run(page, cli, tmp_path, monkeypatch):
    commands = [line for block in blocks(page, "sh") for line in re.findall(r"^gm-assistant (.*)", block, re.MULTILINE)]
    lay_out(
        tmp_path, "chase" if page.stem in ("chase", "odds") else "fight", re.findall(r"--out (\S+)", " ".join(commands))
    )
    monkeypatch.chdir(tmp_path)
    assert commands
    for command in commands:
        words = shlex.split(command, comments=True)
        if NOT_RUN.search(command):
            assert build_parser(Wording("ru")).parse_args(words).run
        else:
            status, out, aside = cli(*words)
            assert status in (0, 1), aside
            assert out or "--out" in words


@having("toml")
def test_its_campaign_files_open(page):
    for block in blocks(page, "toml"):
        assert parse_campaign(block).rules


@having("python")
def test_its_program_runs(page, tmp_path, monkeypatch, capsys):
    lay_out(tmp_path, "fight", ())
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})
    assert "Итоги хода 1" in capsys.readouterr().out


@having("jinja")
def test_its_template_overrides_ours(page, tmp_path):
    (tmp_path / "шаблоны/fight").mkdir(parents=True)
    (tmp_path / "шаблоны/fight/tests.bbcode").write_text(blocks(page, "jinja")[0], encoding="utf-8")
    rules = parse_campaign(text_of(EXAMPLES / "fight.toml") + blocks(page, "toml")[0], folder=tmp_path)
    assert (
        "[b]Билл Харпер[/b]: Скорость: 40 против 50 — СУ 1; "
        in write_post(resolve(text_of(EXAMPLES / "fight.txt"), rules)).text
    )


def test_the_readme_shows_real_output(cli):
    report, post = blocks(ROOT / "README.md", "text")
    assert report in cli("check", EXAMPLES / "fight.txt").out
    assert post in cli("resolve", EXAMPLES / "fight.txt", "--campaign", EXAMPLES / "fight.toml").out


def test_ci_runs_the_readmes_test_command():
    assert blocks(ROOT / "README.md", "sh")[1] in text_of(ROOT / ".ci/run")


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_players_example_is_lawful_and_gets_the_dice_shown(language):
    draft, dice = blocks(ROOT / f"docs/{language}/player.md", "text")
    post = lone(draft)
    assert (codes(post), post["dice"]) == ([], dice.splitlines())


@pytest.mark.parametrize("language", ["ru", "en"])
def test_each_rule_names_a_test_that_exists(language):
    rows = re.findall(r"^\| ([TMC]\d+) .*`(test_\w+)` \|$", text_of(ROOT / f"docs/{language}/rules.md"), re.MULTILINE)
    tests = "".join(map(text_of, (ROOT / "tests").glob("test_*.py")))
    counts = {"T": 6, "M": 5, "C": 11}
    assert [rule for rule, _ in rows] == [f"{kind}{n}" for kind, count in counts.items() for n in range(1, count + 1)]
    assert [test for _, test in rows if f"def {test}(" not in tests] == []


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_reference_names_every_key_that_a_fight_reads(language, monkeypatch):
    asked, raw = set(), Table.raw
    monkeypatch.setattr(Table, "raw", lambda table, key, *rest: asked.add(key) or raw(table, key, *rest))
    records = "".join(
        f'[[turns.1.{section}]]\ncharacter = "Хорхе"\n{rest}\n'
        for section, rest in (("rolls", 'purpose = "speed"\nvalue = 1'), ("items", "item = 1"))
    )
    correction = '[[corrections]]\ncontains = "x"\nitems = [{ number = 1 }]'
    parse_campaign(text_of(FIXTURES / "saloon/campaign.toml") + records + correction)
    attributes = {"agility", "dexterity", "perception", "wits", "will"}
    keys = {key for key in asked if key.isascii() and not key.isdigit()} - attributes
    assert keys - set(re.findall(r"\w+", text_of(ROOT / f"docs/{language}/campaign.md"))) == set()


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("docs/*/findings.md")], ids=name)
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", text_of(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
