"""The archive's index in a real browser."""

import pytest

from assistant.archive import Settings, check_archive
from tests.archives import LONG_SPEECH, NO_COMPOSURE, titled, write
from tests.browser import PHONE, browser, open_page, page  # noqa: F401
from tests.forum import PLAN, gm, move, room

# ruff: noqa: F811
HOSTILE = "</script><img src=x onerror=alert(1)><!-- posts -->"
SALOON = room(
    gm("Ход 2."),
    ("Джек", move(speed=1, reaction=10), "dusty"),
    ("Салли", move(f"{LONG_SPEECH}\n{PLAN}", speed=100), "Полынь"),
    ("Билл", NO_COMPOSURE, "Ёж"),
)
BANK = room(gm("Ход 2."), ("Том", NO_COMPOSURE, "dusty"), (HOSTILE, move(HOSTILE + "\n" + PLAN), HOSTILE))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    files = {"салун #1 100%.txt": titled(SALOON, "Пыль", "Салун"), "банк.txt": titled(BANK, "Золото", HOSTILE)}
    check_archive(Settings(write(folder / "in", files), folder / "out", jobs=1))
    return (folder / "out/index.html").as_uri()


def names(page):
    return page.locator("tbody td:first-child > a").all_inner_texts()


def tab(page, name):
    page.locator("#tabs a", has_text=name).click()


def test_the_totals_and_the_commonest_slip(page, index):
    page.goto(index)
    assert page.locator("#totals dd").all_inner_texts() == ["2", "2", "2", "4", "7", "3"]
    assert page.locator(".bar").first.inner_text().split("\n") == ["нет броска на Хладнокровие", "2"]
    page.locator(".bar").first.click()
    assert page.locator("tbody td:nth-child(2) small").all_inner_texts() == ["dusty", "Ёж"]


def test_a_column_sorts_both_ways(page, index):
    page.goto(index)
    page.get_by_role("button", name="Постов").click()
    assert names(page) == ["Пыль", "Золото"]
    page.get_by_role("button", name="Постов").click()
    assert names(page) == ["Золото", "Пыль"]


def test_a_search_leads_to_the_marked_post_and_back_keeps_it(page, index):
    page.goto(index)
    tab(page, "Все недочёты")
    page.fill("#search", "РЕПЛИКА полынь")
    page.get_by_text("Показано 1 из 1").wait_for()
    page.get_by_role("link", name="к посту").click()
    assert page.locator(":target h2").inner_text().startswith("Салли")
    assert page.locator(":target .m-error").inner_text().count("слово") == 16
    page.go_back()
    assert names(page) == ["слишком длинная реплика"]


@pytest.mark.parametrize("name", ["Игры", "Темы", "Бои", "Игроки", "Частые недочёты", "Все недочёты"])
def test_on_a_phone_every_table_fits_and_leads_to_a_post_with_an_error(open_page, index, name):
    page = open_page(**PHONE)
    page.goto(index)
    tab(page, name)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_role("link", name="к посту").first.click()
    assert page.locator(".card.error:target h2").inner_text().startswith("Том")
    assert page.locator("img").count() == 0


def test_a_players_rolls_add_up_across_games_with_the_sample_size(page, index):
    page.goto(index)
    page.select_option("#player", "dusty")
    assert page.locator("#dice-chart svg").get_attribute("aria-label").endswith("2, 0, 0, 0, 3, 0, 0, 0, 0, 0")
    assert page.locator("#dice-chart p").inner_text().startswith("Бросков: 5. На такой выборке")


def test_a_players_text_stays_text(page, index):
    page.goto(index)
    tab(page, "Игроки")
    assert HOSTILE in names(page)
    assert page.locator("img").count() == 0


def test_without_scripts_the_threads_are_still_listed(open_page, index):
    page = open_page(java_script_enabled=False)
    page.goto(index)
    page.get_by_role("link", name="Пыль: Салун").click()
    assert page.locator("h1").inner_text() == "Салун"
