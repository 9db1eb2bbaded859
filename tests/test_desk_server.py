"""How a room reaches the desk, whom the desk turns away, and the command that starts it."""

import io
import re
import socket
import subprocess
import sys
from html import escape

import pytest
import requests

from assistant import limits
from tests.desk import FIGHT, SALOON, SALOON_CAMPAIGN, TABS, Desk, forum_page
from tests.forum import gm, move, room, sheet
from tests.player_site import file_server

MARKUP = '<img src=x onerror="alert(1)"><script>alert(1)</script>'
POSTS = [("DungeonMaster", "Боевой режим. Ход 1."), ("Джек", "Он кричит: <b>Стой, кто идёт</b><br>Действия: ждать (5)")]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, SALOON_CAMPAIGN, SALOON)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "forum.example"},
        {"Host": "localhost.forum.example:8765"},
        {"Origin": "http://forum.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
)
def test_a_foreign_host_or_origin_can_neither_read_nor_change_anything(desk, headers):
    for address in ("/", "/room/", "/player/", "/assets/desk.js"):
        assert desk.client.get(address, headers=headers).status_code == 403
    assert desk.client.post("/open", data={"text": FIGHT}, headers=headers).status_code == 403
    assert desk.page().texts("h1") == ["Ход 4"]


def test_a_link_from_another_site_opens_the_desk(desk):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Host": "127.0.0.1:8765"}
    assert desk.client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("address", ["/", "/room/", "/nowhere/", "/assets/..%2Fwords%2Fdesk.toml"])
def test_every_page_has_the_strict_policy_and_is_not_cached(desk, address):
    headers = desk.client.get(address).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert headers["Cache-Control"] == "no-store"


def test_a_request_over_the_cap_is_refused_in_words(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "INPUT_BYTES", 2**20)
    response = Desk(tmp_path).client.post("/open", data={"text": "x" * 2**20})
    assert (response.status_code, response.json["error"]) == (413, "Это больше 1 МБ. Разбейте на части поменьше.")


def test_markup_in_a_name_a_post_and_a_ruling_stays_text(tmp_path):
    name = "<i>Джек</i>"
    text = room(
        gm("Боевой режим. Ход 1."), (name, move(f"— {MARKUP}\nДействия:\n1. Выстрел {MARKUP} (1)\n2. {MARKUP}"))
    )
    desk = Desk(tmp_path, sheet(name), text.replace("Комната", MARKUP))
    desk.page().new("Повествование").save({"Текст": MARKUP})
    for tab in TABS:
        page = desk.page(tab=tab)
        assert page.soup.select("main img, main script, [onerror]") == []
        assert MARKUP in page.preview and name in page.preview


def test_a_paste_takes_the_clipboards_html_and_shows_only_what_was_parsed(tmp_path):
    desk = Desk(tmp_path)
    html = forum_page(*POSTS, ("Салли", f"{MARKUP} Тишина. {escape('<u>')}"))
    desk.paste(room(gm("Боевой режим. Ход 1."), ("Джек", "Он кричит: Стой, кто идёт")), html=html)
    page = desk.page(tab="posts")
    assert page.texts("#post-2 .m-b.m-speech") == ["Стой, кто идёт"]
    assert page.texts("#post-3 .words")[0].endswith("Тишина. <u>")
    assert "alert(1)" not in str(page.soup)


def test_html_that_holds_less_than_the_plain_text_is_left_aside(tmp_path):
    desk = Desk(tmp_path)
    desk.paste(FIGHT, html="<div><p>Просто текст из редактора</p></div>")
    assert len(desk.page(tab="posts").texts(".post")) == 4


def test_saved_pages_in_any_encoding_and_order_become_one_room(tmp_path):
    desk = Desk(tmp_path)
    cut = SALOON.index("DungeonMaster\nkoyot\n14.03.2026 21:00")
    files = [(io.BytesIO(SALOON[cut:].encode("cp1251")), "2.txt"), (io.BytesIO(SALOON[:cut].encode()), "1.txt")]
    desk.send("/open", files=files)
    assert len(desk.page().texts("#stage option")) == 5


def test_a_second_paste_replaces_the_room_or_joins_it(tmp_path):
    cut = SALOON.index("DungeonMaster\nkoyot\n15.03.2026 04:00")
    desk = Desk(tmp_path, room=SALOON[:cut])
    desk.paste(SALOON[cut:], join="on")
    assert len(desk.page().texts("#stage option")) == 5
    desk.paste(SALOON[cut:])
    assert desk.page().texts("#stage option") == ["Ход 3", "Ход 4"]


def test_an_address_is_fetched_and_can_be_fetched_again(tmp_path):
    desk, saved = Desk(tmp_path), tmp_path / "room.html"
    saved.write_text(forum_page(*POSTS), encoding="utf-8")
    with file_server(tmp_path) as forum:
        desk.paste(f" {forum.address}room.html\n")
        saved.write_text(forum_page(*POSTS, ("Салли", "Действия: ждать (5)")), encoding="utf-8")
        desk.paste(desk.page().soup.select_one(".renew button")["value"])
        assert "такой страницы на сайте нет" in desk.paste(f"{forum.address}gone.html")["error"]
    assert desk.page(tab="posts").texts(".post h2") == ["DungeonMaster", "Джек", "Салли"]


def test_a_pasted_path_is_text_and_opens_no_file(desk):
    desk.paste(str(desk.file))
    assert "piano" not in str(desk.page(tab="posts").soup)


def test_nothing_and_a_picture_are_explained_and_the_room_stays(desk):
    assert "Здесь пока пусто" in desk.paste(" \n")["error"]
    assert (
        "«a.png» — не текст" in desk.send("/open", files=(io.BytesIO(b"\x89PNG\r\n\x1a\n\0\0\0" * 9), "a.png"))["error"]
    )
    assert desk.page().texts("h1") == ["Ход 4"]


def test_the_language_is_kept_between_pages(desk):
    desk.send("/language", language="en")
    assert desk.page().texts("h1") == ["Turn 4"]


def test_the_command_serves_on_loopback_with_the_folders_own_campaign(tmp_path):
    (tmp_path / "Салун.toml").write_text(SALOON_CAMPAIGN, encoding="utf-8")
    # The browser that it opens is a program that only says which address it was given.
    script = (
        "import sys, webbrowser; from assistant.cli import main; "
        "webbrowser.open = lambda address: print(address, flush=True); sys.exit(main(['serve', '--port', '0']))"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            with requests.Session() as session:
                session.trust_env = False
                assert session.post(address + "open", {"text": SALOON}, timeout=60).ok
                response = session.get(address + "room/", timeout=60)
            assert "Салун.toml" in response.text and response.headers["Server"] == "waitress"
        finally:
            server.terminate()


def test_a_busy_port_a_wrong_one_and_a_folder_are_explained(cli, tmp_path):
    campaign = ("--campaign", tmp_path / "new.toml")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = cli("serve", "--port", taken.getsockname()[1], *campaign)
    assert (busy.status, "занят" in busy.err) == (2, True)
    assert "от 0 до 65535" in cli("serve", "--port", "70000", *campaign).err
    assert "папка" in cli("serve", "--campaign", tmp_path).err
