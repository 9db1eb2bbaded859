"""The desk in real Chromium."""

from threading import Thread

import pytest
from werkzeug.serving import make_server

from assistant import load_campaign, render_resolution, resolve
from assistant.web.desk.app import create_app
from tests.browser import PHONE, Missing, browser, clipboard, open_page, page, unavailable  # noqa: F401
from tests.desk import FIGHT, SALOON, SALOON_CAMPAIGN, TABS, forum_page
from tests.forum import gm, move, room
from tests.player_site import real_runtime, wait_until_loaded

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


@pytest.fixture
def desk(tmp_path):
    """A server on loopback, with its `address` and its campaign `file`."""
    server = make_server("127.0.0.1", 0, create_app(tmp_path / "campaign.toml"), threaded=True)
    server.address, server.file = f"http://127.0.0.1:{server.server_port}/", tmp_path / "campaign.toml"
    Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield server
    server.shutdown()


def paste(tab, desk, text, html=None):
    """Through the real clipboard, into the box that has the focus when the first screen opens."""
    tab.goto(desk.address)
    tab.evaluate(
        """forms => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
            Object.entries(forms).map(([type, content]) => [type, new Blob([content], { type })])))])""",
        {"text/plain": text} | ({"text/html": html} if html else {}),
    )
    tab.keyboard.press("ControlOrMeta+V")
    tab.wait_for_url("**/room/")


@pytest.fixture
def saloon(page, desk):  # noqa: F811
    desk.file.write_text(SALOON_CAMPAIGN, encoding="utf-8")
    paste(page, desk, SALOON)
    return page


def write_narration(tab, text):
    tab.get_by_role("button", name="+ Повествование").press("Enter")
    expect(tab.locator("dialog[open] textarea")).to_be_focused()
    tab.keyboard.insert_text(text)


def test_a_gm_pastes_answers_and_copies_the_post_from_the_keyboard_alone(page, desk):  # noqa: F811
    paste(page, desk, FIGHT)
    page.locator(".question input:visible").first.focus()
    for words, keys in [
        ("врасплох", ""),
        ("Джек Морроу: для тестов", "55\t60\t50\t45\t40"),
        ("Салли Рид: для тестов", "60\t50\t62\t58\t52"),
        ("Билл Харпер: для тестов", "45\t56\t40\t35\t65"),
        ("Хладнокровие", "17"),
    ]:
        expect(page.locator(".question:focus-within")).to_contain_text(words)
        for place, value in enumerate(keys.split("\t")):
            if place:
                page.keyboard.press("Tab")
            page.keyboard.type(value)
        page.keyboard.press("Enter")
    expect(page.locator(".question:focus-within")).to_contain_text("действие «Выстрел»")
    page.locator(".question:focus-within").get_by_label("Восприятие").press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("#copy-post")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Скопировано")
    assert clipboard(page) == render_resolution(resolve(FIGHT, load_campaign(desk.file)))
    assert "[b]Салли Рид[/b] стреляет в Билла" in clipboard(page)


def test_a_paste_keeps_the_clipboards_bold(page, desk):  # noqa: F811
    posts = [("DungeonMaster", "Боевой режим. Ход 1."), ("Джек", "Он кричит: <b>Стой, кто идёт</b>")]
    paste(page, desk, "Он кричит: Стой, кто идёт", forum_page(*posts))
    page.click("#tab-posts")
    expect(page.locator(".post .m-b.m-speech")).to_have_text("Стой, кто идёт")


def test_a_saved_page_is_dropped(page, desk):  # noqa: F811
    page.goto(desk.address)
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'room.txt')); return data }", FIGHT
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(page.locator("h1")).to_have_text("Ход 1")


def test_a_players_markup_stays_text(page, desk):  # noqa: F811
    text = move(f"— {MARKUP}!\nДействия:\n1. Выстрел {MARKUP} (1)")
    paste(page, desk, room(gm("Боевой режим. Ход 1."), ("Джек", text)))
    for tab, places in (("turn", (".bar", "#preview")), ("posts", ("#post-2 .words", "#post-2 .reading"))):
        page.click(f"#tab-{tab}")
        for place in places:
            expect(page.locator(place).first).to_contain_text("<img src=x")
        assert (page.locator("main img, main script").count(), page.title()) == (0, "Ход 1 · Стол мастера")


def test_one_click_waives_a_finding_and_another_undoes_that(page, desk):  # noqa: F811
    page.goto(desk.address)
    page.get_by_role("button", name="Перестрелка в салуне").click()
    page.wait_for_url("**/fight/")
    page.click("#tab-posts")
    page.get_by_role("button", name="Простить").first.press("Enter")
    expect(page.locator("#post-4")).to_be_focused()
    expect(page.locator(".remark.error")).to_have_count(1)
    page.get_by_role("button", name="Отменить").click()
    expect(page.locator(".remark.error")).to_have_count(2)


def test_what_is_typed_outlives_a_reload_and_a_change_on_disk(saloon, desk):
    write_narration(saloon, "Гремит гром.")
    saloon.reload()
    dialog = saloon.locator("dialog[open]")
    expect(dialog.locator("textarea")).to_have_value("Гремит гром.")

    desk.file.write_text(SALOON_CAMPAIGN + "# дописано\n", encoding="utf-8")
    dialog.get_by_role("button", name="Сохранить").click()
    expect(dialog.get_by_role("alert")).to_contain_text("тем временем изменился")
    dialog.get_by_role("button", name="Сохранить").click()
    expect(saloon.locator("#preview")).to_contain_text("Гремит гром.")
    assert "# дописано" in desk.file.read_text(encoding="utf-8")


def test_typing_is_kept_even_if_its_ruling_was_rewritten_on_disk(saloon, desk):
    saloon.goto(desk.address + "room/?stage=1-2")
    saloon.get_by_role("button", name="Изменить: Повествование").first.click()
    dialog = saloon.locator("dialog[open]")
    dialog.locator("textarea").fill("Долгий новый рассказ.")
    desk.file.write_text(SALOON_CAMPAIGN.replace("звенит", "гудит"), encoding="utf-8")
    dialog.get_by_role("button", name="Сохранить").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Скопируйте набранное")
    expect(dialog.locator("textarea")).to_have_value("Долгий новый рассказ.")


def test_a_wrong_value_gets_the_focus_and_a_stopped_desk_loses_nothing(saloon):
    # A route added just before a request may miss it.
    stopped = []
    saloon.route("**/room/*", lambda route: route.abort() if stopped else route.continue_())
    write_narration(saloon, "Гремит гром.")
    dialog = saloon.locator("dialog[open]")
    dialog.get_by_label("Момент").fill("немного")
    dialog.get_by_role("button", name="Сохранить").click()
    expect(dialog.locator("[aria-invalid]")).to_be_focused()

    stopped.append(True)
    saloon.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("не отвечает")
    expect(dialog.locator("textarea")).to_have_value("Гремит гром.")


def test_the_gm_steps_through_turns_and_looks_as_a_player_and_as_a_guest(saloon):
    for turn in (3, 2):
        saloon.press("#previous", "Enter")
        expect(saloon.locator("h1")).to_have_text(f"Ход {turn}")
    expect(saloon.locator("#previous")).to_be_focused()
    saloon.select_option("#reader", label="гость")
    expect(saloon.locator("#preview")).not_to_contain_text("дробовик")
    saloon.select_option("#reader", label="Джек Морроу")
    expect(saloon.locator("#preview")).to_contain_text("дробовик")
    saloon.go_back()
    expect(saloon.locator("#preview")).not_to_contain_text("дробовик")


@pytest.mark.parametrize("demo", ["fight", "chase"])
def test_no_screen_overflows_a_phone(open_page, desk, demo):  # noqa: F811
    phone = open_page(**PHONE)
    for address in ("", *(f"{demo}/?tab={tab}" for tab in TABS)):
        phone.goto(desk.address + address)
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"], address


def test_the_desk_serves_the_players_page_with_its_costs(page, desk, monkeypatch):  # noqa: F811
    try:
        found = real_runtime()
    except Missing as missing:
        unavailable(str(missing))
    monkeypatch.setattr("assistant.web.player.runtime.at_hand", lambda: found)
    desk.file.write_text(SALOON_CAMPAIGN, encoding="utf-8")
    page.goto(desk.address + "player/")
    wait_until_loaded(page)
    page.fill("#draft", "Действия: перезарядить")
    expect(page.locator("#lanes small")).to_have_text("0–3")


def test_two_clicks_in_quick_succession_are_both_saved(page, desk):  # noqa: F811
    desk.file.write_text("version = 1\n", encoding="utf-8")
    paste(page, desk, room(gm("Ход 2. Джеку −10. Салли +5."), ("Джек", move()), ("Салли", move())))
    buttons = page.get_by_role("button", name="Оставить как есть")
    expect(buttons).to_have_count(2)
    buttons.evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(buttons).to_have_count(0)
    assert len(load_campaign(desk.file).checked[2]) == 2
