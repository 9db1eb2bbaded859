"""The exported page in real Chromium, behind a plain file server. Python starts slowly there: tests share a tab."""

import pytest

from assistant.cli import main
from assistant.web.player import runtime
from tests.browser import PHONE, Missing, browser, clipboard, open_page, page, unavailable, watched_page  # noqa: F401
from tests.forum import sheet
from tests.player_site import export_page, file_server, real_runtime, wait_until_loaded

expect = pytest.importorskip("playwright.sync_api").expect

LONG = "— Ты жульничал с самой первой сдачи, Морроу, и весь этот проклятый город сейчас увидит твои потроха!"
PLAN = "Действия:\n1. Выхватить револьвер (2,5)\n2. Выстрел в Джека (1)\n3. Осмотреться (2)"
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):  # noqa: F811
    """The page lies in a subfolder of its host, as on most free hosts."""
    try:
        real_runtime()
    except Missing as missing:
        unavailable(str(missing))
    root = tmp_path_factory.mktemp("host")
    export_page(root / "plain")
    with file_server(root) as server:
        server.root = root
        yield server


@pytest.fixture(scope="module")
def loaded(browser, site):  # noqa: F811
    with watched_page(browser, **PHONE) as tab:
        tab.goto(site.address + "plain/")
        wait_until_loaded(tab)
        yield tab


@pytest.fixture
def tab(loaded):
    loaded.fill("#draft", "")
    expect(loaded.locator("#verdict")).to_have_attribute("data-status", "idle")
    return loaded


def test_a_player_types_a_draft_mends_it_and_copies_the_dice(tab, site):
    asked = list(site.asked)
    tab.fill("#draft", LONG)
    expect(tab.locator("#count")).to_have_text("16 / 15")
    expect(tab.locator("#headline")).to_have_text("Пока не отправляйте.")
    expect(tab.locator("#findings .error")).to_have_count(2)
    expect(tab.locator("#marks .m-speech")).to_have_text(LONG[2:])

    tab.click("[data-code=speech-too-long] .passage")
    tab.keyboard.type("Ты жульничал, Морроу!\n")
    tab.keyboard.insert_text(PLAN)
    expect(tab.locator("#headline")).to_have_text("Можно отправлять.")
    expect(tab.locator("#count")).to_have_text("3 / 15")
    expect(tab.locator("#lanes small")).to_have_text(["0–2,5", "2,5–3,5, с переносом", "3,5–5,5, после хода"])

    tab.get_by_role("checkbox", name="Выстрел в Джека").press("Space")
    expect(tab.locator("#form-dice")).to_contain_text("1d10 # д10 Мастера")
    expect(tab.get_by_role("checkbox", name="Выстрел в Джека")).to_be_focused()
    tab.press("#copy-dice", "Enter")
    expect(tab.locator("#copy-dice")).to_have_text("Скопировано")
    assert clipboard(tab).splitlines() == [
        *("1d100 # Скорость", "1d100 # Реакция", "1d100 # Хладнокровие"),
        *("1d100 # Выстрел в Джека", "1d10 # д10 Мастера"),
    ]
    assert site.asked == asked, "nothing that is typed leaves the browser"


def test_a_chase_draft_shows_its_orders_and_the_players_own_die(tab):
    tab.check("[name=system][value=chase]")
    tab.fill("#draft", "Жму на газ, чтобы нагнать.\nАтака: Флинт, выстрел")
    tab.select_option("#die", "d10")
    expect(tab.locator("#form-dice")).to_have_text("1d10E # Маневрирование\n1d6E # Дикий кубик")
    expect(tab.locator("#order-list li")).to_contain_text(["Рывок: нагнать", "Флинт"])
    expect(tab.locator("#headline")).to_have_text("Можно отправлять.")
    tab.check("[name=system][value=ellinwood]")
    expect(tab.locator("#orders")).to_be_hidden()


def test_a_players_markup_stays_text(tab):
    text = f"— {MARKUP}!\nДействия:\n1. Выстрел <b>в упор</b> {MARKUP}\nСообщение мастеру:\n{MARKUP}"
    tab.fill("#draft", text)
    for place in ("#remarks", "#lanes", "#findings", "#form-dice", "#form-master", "#mastered"):
        expect(tab.locator(place)).to_contain_text("<img src=x")
    assert tab.text_content("#marks") == text + "\n"
    assert (tab.locator("main img, main script").count(), tab.title()) == (0, "Проверка поста")


def test_the_marks_wrap_as_the_text_does_and_nothing_overflows_a_phone(tab):
    tab.fill("#draft", f"{LONG * 5}\n{'ы' * 200}\n{PLAN} {'я' * 80}\n\n")
    expect(tab.locator("#plan")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    needed = tab.locator("#draft").evaluate(
        "area => { area.style.height = 0; const needed = area.scrollHeight; area.style.height = ''; return needed }"
    )
    assert abs(needed - tab.locator("#marks").bounding_box()["height"]) < 2


def test_a_long_note_leaves_its_row_half_of_a_phone(tab):
    tab.fill("#draft", "«Прикрой слева, я пойду в обход через склад и конюшню!»\n" + PLAN)
    # The rows of the draft before may stand until the new verdict comes.
    row = tab.locator("#remarks li", has_text="Прикрой слева")
    expect(row).to_contain_text("неясно")
    assert row.locator("small").bounding_box()["width"] <= row.bounding_box()["width"] / 2


def test_a_cleared_draft_can_be_brought_back_even_after_the_example(tab):
    tab.fill("#draft", LONG)
    tab.click("#clear")
    tab.click("#example")
    expect(tab.locator("#headline")).to_have_text("Можно отправлять.")
    tab.click("#clear")
    tab.click("#restore")
    expect(tab.locator("#draft")).to_have_value(LONG)


def test_the_page_speaks_english_too(tab):
    tab.fill("#draft", LONG)
    tab.click("#language")
    expect(tab.locator("#headline")).to_have_text("Don't send this yet.")
    expect(tab.locator("h1")).to_have_text("Check your post")
    tab.click("#language")


def test_a_draft_typed_while_loading_survives_a_reload_and_meets_the_campaigns_costs(page, site):  # noqa: F811
    game = site.root / "game.toml"
    game.write_text(sheet("Джек") + '[actions."Выстрел <i>"]\naliases = ["пальнуть"]\ncost = 5\n', encoding="utf-8")
    export_arguments = ["--campaign", str(game), "--out", str(site.root / "game"), "--runtime", str(site.root / "own")]
    (site.root / "own").mkdir()
    for name in runtime.HASHES:
        (site.root / "own" / name).write_bytes(real_runtime()[name])
    assert main(["site", *export_arguments]) == 0

    page.context.route("**/assistant.zip*", lambda held: None)
    page.goto(site.address + "game/")
    page.wait_for_selector("#progress:not([value='0'])")
    expect(page.locator("#headline")).to_have_text("Загружаем проверку…")
    page.fill("#draft", "Действия: пальнуть")
    page.check("#first-turn")
    page.context.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.locator("#draft")).to_have_value("Действия: пальнуть")
    wait_until_loaded(page)
    expect(page.locator("#lanes small")).to_have_text("0–5, с переносом")
    expect(page.locator("#form-dice")).to_contain_text("Волнение")
    expect(page.locator("#price-list li")).to_have_text("Выстрел <i> пальнуть5 очков")


@pytest.mark.parametrize("lost", ["pyodide.asm.wasm", "pyodide.js", "worker.js"])
def test_a_file_that_the_host_lacks_is_explained(page, site, lost):  # noqa: F811
    export_page(site.root / lost)
    (site.root / lost / lost).unlink()
    page.goto(f"{site.address}{lost}/")
    wait_until_loaded(page)
    expect(page.locator("#trouble")).to_contain_text("выложить папку заново")
    expect(page.locator("#retry")).to_be_visible()


def test_a_double_click_on_the_page_is_explained(page, site):  # noqa: F811
    page.goto((site.root / "plain/index.html").as_uri())
    expect(page.locator("#trouble")).to_contain_text("Страница открыта как файл")
