"""Input past a limit is refused by name, and one such post doesn't lose the others."""

import json
import re

import pytest

from assistant import InputError, limits, parse_campaign, read_thread
from assistant.campaign import table
from assistant.render.wording import Wording
from assistant.sources import content
from assistant.sources.client import Manners
from tests import engines
from tests.engines import FIGHT, RIGHT, Said, outcome
from tests.forum import FIXTURES, ROOT

CAMPAIGN = FIXTURES / "examples" / "fight.toml"
QUOTE = '<div class="quote">'
# Each as BBCode and as HTML, with the limit that its message names.
PAST_A_LIMIT = {
    "nested quotations": ("[quote]" * 5000 + "[/quote]" * 5000, QUOTE * 5000 + "</div>" * 5000, limits.NESTING),
    "unclosed quotations": ("[quote]" * 5000, QUOTE * 5000, limits.NESTING),
    "brackets": ("[" * 300_000, "[" * 300_000, limits.POST_CHARACTERS),
    "a long text": ("слово " * 300_000, "слово " * 300_000, limits.POST_CHARACTERS),
    "a long roll": ("1D100: " + "9" * 9000, "1D100: " + "9" * 9000, limits.DIGITS),
    "many rolls": ("1D100: 5\n" * 301, "1D100: 5<br>" * 301, limits.DICE_IN_A_POST),
}


def with_bad_post(form, text):
    return form(engines.numbered([*FIGHT[:2], Said("Злодей", "villain", "МЕСТО"), *FIGHT[2:]])).replace("МЕСТО", text)


@pytest.mark.parametrize("command", ["check", "resolve"])
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_lone_post_past_a_limit_is_refused_by_name(case, command, cli):
    text, _, limit = PAST_A_LIMIT[case]
    ran = cli(command, "-", "--campaign", CAMPAIGN, stdin=text)
    assert (ran.status, ran.out, f" {limit} " in ran.err) == (2, "", True)


@pytest.mark.parametrize("form", [engines.paste, engines.dm, engines.mybb])
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_the_other_posts_are_kept(case, form):
    bbcode, html, _ = PAST_A_LIMIT[case]
    thread = read_thread(with_bad_post(form, bbcode if form is engines.paste else html))
    jack, bad, *others = outcome(thread)
    assert ([jack, *others], bad[-1]) == (RIGHT, ["post-unread"])
    assert len(thread.posts[2].text) <= limits.POST_CHARACTERS + 1


def test_dice_blocks_inside_one_another_are_read_once():
    page = engines.dm_next([Said("Джек", "dusty", "Да.", (("Скорость", 5),))])
    page = page.replace('<div class="dice-rolls">', '<div class="dice-rolls">' * 90)
    assert read_thread(page).posts[0].text.count("1D100") == 1


def test_guesses_at_a_campaign_files_unknown_names_are_bounded(monkeypatch):
    asked = []
    monkeypatch.setattr(table, "closest", lambda word, *_: asked.append(word))
    names = [f"Прохожий {number}" for number in range(500)]
    rules = parse_campaign(f"[turns.1]\nsurprised = {names}")
    assert (len(rules.strangers), len(asked)) == (500, 50)


def test_a_line_of_dashes_is_read(cli):
    ran = cli("check", "-", "--mode", "combat", "--format", "json", stdin="—" * 50_000)
    assert json.loads(ran.out)["posts"][0]["speech_words"] == 0


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (b"", "file-empty"),
        (b"\xef\xbb\xbf \r\n", "file-empty"),
        (b"\x89PNG\r\n\x1a\n", "file-binary"),
        (b"RIFF\x00\x00\x00\x00WEBP" + bytes(range(256)), "file-binary"),
        (bytes(5000), "file-binary"),
        (b'{"a": ' + b"[" * 300_000, "sources.json-broken"),
    ],
    ids=["empty", "blank", "png", "webp", "zeros", "deep json"],
)
def test_what_is_not_a_text(given, code):
    with pytest.raises(InputError) as refusal:
        read_thread(given)
    assert refusal.value.code == code


def test_a_huge_file_is_refused(cli, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(200 * 2**20)
    ran = cli("check", tmp_path / "huge.txt")
    assert (ran.status, "64 МБ" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("limit", "form", "code"),
    [
        ("INPUT_BYTES", engines.paste, "file-too-large"),
        ("POSTS", engines.paste, "sources.too-many-posts"),
        ("POSTS", engines.dm, "sources.too-many-posts"),
        ("POSTS", engines.dm_api, "sources.too-many-posts"),
        ("LINES", engines.paste, "sources.too-many-lines"),
        ("PAGE_ELEMENTS", engines.dm, "sources.page-too-large"),
    ],
)
def test_each_limit_on_the_whole_input(limit, form, code, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError) as refusal:
        read_thread(form(FIGHT))
    assert refusal.value.code == code


def test_running_out_of_memory_is_named(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(content, "read_paste", exhausted)
    with pytest.raises(InputError, match="no-memory"):
        read_thread("Да.")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("fight = 1e9999999999999999999999", "campaign-expected-integer"),
        ("actions.x.cost = 1e9999999999999999999999", "campaign-expected-number"),
        ("fight = " + "9" * 9000, "campaign-syntax"),
        ("gm = " + "[" * 50_000, "campaign-syntax"),
        ("[" + "a." * 50_000 + "a]", "campaign-syntax"),
        ("house = {" + '"a".' * 50_000 + "a = 1}", "campaign-syntax"),
    ],
    ids=["exponent", "exponent in a cost", "digits", "brackets", "dotted table", "dotted key"],
)
def test_a_campaign_file_past_reason(line, code):
    with pytest.raises(InputError) as refusal:
        parse_campaign(f"version = 1\n{line}\n")
    assert (refusal.value.code, refusal.value.facts["line"]) == (code, 2)


IN_THE_MANUAL = {
    "Один файл": "INPUT_BYTES",
    "Постов в теме": "POSTS",
    "Строк в скопированном тексте": "LINES",
    "Элементов разметки на одной странице": "PAGE_ELEMENTS",
    "Файл кампании": "CAMPAIGN_BYTES",
    "Номер хода в файле кампании": "TURN_NUMBER",
    "Файл с cookie": "COOKIE_BYTES",
    "Знаков в посте": "POST_CHARACTERS",
    "Вложенных цитат, спойлеров или приватов": "NESTING",
    "Вложенных элементов HTML": "PAGE_DEPTH",
    "Бросков в посте": "DICE_IN_A_POST",
    "Цифр в одном числе броска": "DIGITS",
    "Пунктов в плане": "PLAN_ITEMS",
    "Страниц в теме": "FETCHED_PAGES",
    "Одна страница после распаковки": "FETCHED_PAGE_BYTES",
    "Все страницы вместе": "FETCHED_BYTES",
    "Перенаправлений подряд": "REDIRECTS",
}


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/ru/limits.md").read_text(encoding="utf-8")
    stated = {
        IN_THE_MANUAL[name]: int(digits.replace(" ", "")) * (2**20 if unit else 1)
        for name, digits, unit in re.findall(r"^\| ([^|]+) \| ([\d ]+?)( МБ)? \|$", manual, re.MULTILINE)
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
    assert f"ждёт {Manners.silence} секунд, а всю страницу — {Manners.patience} секунд" in manual


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_messages_about_fetching_state_the_real_limits(language):
    said = " ".join(Wording(language)(f"sources.causes.{cause}") for cause in ("redirects", "large", "pages"))
    real = [limits.REDIRECTS, limits.FETCHED_PAGE_BYTES >> 20, limits.FETCHED_BYTES >> 20, limits.FETCHED_PAGES]
    assert list(map(int, re.findall(r"\d+", said))) == real
