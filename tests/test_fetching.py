"""Addresses, against our own servers on loopback. Pauses are recorded instead of slept."""

import gzip
import json
from contextlib import ExitStack
from functools import partial

import pytest

from assistant import InputError, limits, load_thread
from assistant.sources import address_in, fetching
from assistant.sources.client import Manners
from assistant.sources.cookies import cookies_for
from tests import engines
from tests.engines import FIGHT, PAGES, RIGHT, dm, outcome, said_of
from tests.forum import checked, codes
from tests.loopback import running

ROOM = "/Session.aspx?module=12&room=34"
COOKIE = "session=s3cr3t"
LONG = engines.long_room(9)


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetching, "Manners", partial(Manners, sleep=slept.append))
    return slept


@pytest.fixture
def serve(pauses):
    with ExitStack() as stack:
        yield lambda answer: stack.enter_context(running(answer))


def cause_of(address, **options):
    with pytest.raises(InputError) as refusal:
        load_thread(address, **options)
    return refusal.value.facts.get("cause", refusal.value.code)


def numbers(thread):
    return [post.number for post in thread.posts]


def dm_room(posts, size=2, parameter="page", pager="", lost=None):
    """A bare address gives the last page, and `pagesize` is ignored."""

    def answer(visit):
        page = int(visit.query.get(parameter, -(-len(posts) // size)))
        shown = [post for post in posts[(page - 1) * size : page * size] if post.number != lost]
        return dm(shown, pager) if shown else engines.document("<p>Не было ни одного хода.</p>")

    return answer


LINKS = {
    "mybb": ('<a href="?p={}">«</a>', '<a class="next" href="?p={}">»</a>'),
    "phpbb": ('<li class="previous"><a rel="prev" href="?p={}"></a></li>', '<li><a rel="next" href="?p={}"></a></li>'),
    "xenforo": ('<a class="pageNav-jump--prev" href="?p={}"></a>', '<a class="pageNav-jump--next" href="?p={}"></a>'),
    "gamersplane": ('<a href="?p={}">&lt;</a>', '<a href="?p={}">&gt;</a>'),
}


def linked(engine, posts):
    """A post to a page."""

    def answer(visit):
        page, (back, forward) = int(visit.query.get("p", 1)), LINKS[engine]
        pager = back.format(page - 1) * (page > 1) + forward.format(page + 1) * (page < len(posts))
        return PAGES[engine](posts[page - 1 : page], pager)

    return answer


@pytest.mark.parametrize("engine", LINKS)
@pytest.mark.parametrize("start", ["", "?p=3"])
def test_the_fight_through_each_engines_pager(engine, start, serve, pauses):
    site = serve(linked(engine, FIGHT))
    assert outcome(load_thread(f"{site.address}/topic{start}")) == RIGHT
    assert (len(site.visits), pauses) == (4, [1, 1, 1])
    assert site.visits[0].headers["User-Agent"].startswith("gm-assistant/")


@pytest.mark.parametrize("start", ["", "&page=1", "&page=2#4"])
def test_the_fight_from_dm(start, serve):
    thread = load_thread(serve(dm_room(FIGHT)).address + ROOM + start)
    assert (outcome(thread), said_of(thread)) == (RIGHT, [])


def test_the_fight_from_the_next_dms_api(serve):
    def answer(visit):
        if visit.path == "/v1/games/dust/rooms":
            return json.dumps({"resources": [{"id": "x", "roomNumber": 1}, {"id": "y", "roomNumber": 2}]})
        assert visit.path.startswith("/v1/rooms/y/posts?")
        return engines.dm_api(FIGHT[int(visit.query["skip"]) :][:3], len(FIGHT))

    thread = load_thread(serve(answer).address + "/game/dust/rooms/2?number=1")
    assert (outcome(thread), said_of(thread)) == (RIGHT, [])


def test_the_command_shows_progress_apart_from_the_result(serve, cli):
    ran = cli("check", serve(dm_room(FIGHT)).address + ROOM, "--format", "json")
    assert (ran.status, len(json.loads(ran.out)["posts"])) == (1, 4)
    assert "Загружено страниц: 2, постов: 4" in ran.err


def test_one_page(serve):
    site = serve(dm_room(LONG))
    assert (numbers(load_thread(site.address + ROOM, one_page=True)), len(site.visits)) == ([9], 1)


def test_a_paging_parameter_that_is_ignored_is_noticed(serve):
    thread = load_thread(serve(dm_room(LONG, 5, "other")).address + ROOM, cookie=COOKIE)
    assert (numbers(thread), said_of(thread)) == ([6, 7, 8, 9], ["page-repeats", "posts-missing"])
    assert any("по пост № 5" in finding["message"] for finding in checked(thread)["findings"])


def test_the_paging_parameter_is_learnt_from_the_pages_links(serve):
    site = serve(dm_room(LONG, 5, "pg", '<a href="Session.aspx?module=12&amp;room=34&amp;pg=1">1</a>'))
    assert numbers(load_thread(site.address + ROOM)) == list(range(1, 10))


def test_skipped_numbers_are_named(serve):
    (finding,) = load_thread(serve(dm_room(LONG, lost=4)).address + ROOM, cookie=COOKIE).findings
    assert (finding.code, finding.facts["numbers"]) == ("posts-missing", ("4",))


def test_a_pager_that_leads_back_ends_the_walk(serve):
    site = serve(lambda visit: engines.xenforo(FIGHT[:2], LINKS["xenforo"][1].format(2)))
    assert ("page-repeats" in said_of(load_thread(site.address)), len(site.visits)) == (True, 2)


def test_the_pages_are_capped(serve, monkeypatch):
    monkeypatch.setattr(limits, "FETCHED_PAGES", 3)
    thread = load_thread(serve(linked("mybb", LONG)).address)
    assert (numbers(thread), thread.findings[-1].facts["cause"]) == ([1, 2, 3], "pages")


def test_a_later_page_that_fails_keeps_the_earlier_ones(serve):
    pages = linked("mybb", LONG)
    site = serve(lambda visit: visit.send(status=500) if visit.query.get("p") == "3" else pages(visit))
    thread = load_thread(site.address)
    assert (numbers(thread), said_of(thread)) == ([1, 2], ["dice-forgeable", "pages-missing"])


@pytest.mark.parametrize("page", [dm, engines.dm_api])
def test_a_guest_is_told_so_and_accuses_nobody(page, serve):
    site = serve(lambda visit: page([post._replace(master="") for post in FIGHT]))
    report = checked(load_thread(site.address + ROOM))
    assert [finding["code"] for finding in report["findings"]] == ["guest-view"]
    assert [codes(post, "error") for post in report["posts"]] == [[], [], [], ["speech-too-long"]]


def test_a_cookie_that_the_forum_does_not_accept_is_named(serve):
    site = serve(lambda visit: dm(FIGHT[:2], '<a href="/in">Вход</a>'))
    (finding,) = load_thread(site.address + ROOM, cookie=COOKIE).findings
    assert (finding.code, finding.variant) == ("guest-view", "cookie")


def test_429_is_waited_out_for_as_long_as_it_asks(serve, pauses):
    site = serve(lambda visit: dm(FIGHT) if site.visits[1:] else visit.send(status=429, Retry_After=7))
    assert (outcome(load_thread(site.address + ROOM)), pauses) == (RIGHT, [7])


@pytest.mark.parametrize(
    ("reply", "cause", "visits", "waits"),
    [
        ({"status": 500}, "server", 3, [1, 2]),
        ({"status": 429, "Retry_After": "soon"}, "busy", 3, [1, 2]),
        ({"status": 429, "Retry_After": 86400}, "busy", 1, []),
        ({"status": 404}, "missing", 1, []),
        ({"status": 403}, "forbidden", 1, []),
        ({"status": 302, "Location": "/again"}, "redirects", 6, []),
        ({"status": 302, "Location": "ftp://127.0.0.1/"}, "address", 1, []),
        ({"body": dm(FIGHT)[:900], "Content_Length": 90_000}, "cut", 3, [1, 2]),
        ({"body": "40\r\nhalf", "Content_Length": None, "Transfer_Encoding": "chunked"}, "cut", 3, [1, 2]),
        ({"body": "not gzip", "Content_Encoding": "gzip"}, "cut", 3, [1, 2]),
        ({"body": engines.document('<input type="password">')}, "sources.login-page", 1, []),
    ],
)
def test_failures_are_named_and_retries_are_bounded(reply, cause, visits, waits, serve, pauses):
    site = serve(lambda visit: visit.send(**reply))
    assert (cause_of(site.address), len(site.visits), pauses) == (cause, visits, waits)


def test_a_reply_of_no_stated_length_that_breaks_off_says_so(serve):
    site = serve(lambda visit: visit.send(dm(FIGHT).partition("Прицелиться")[0], Content_Length=None))
    assert "page-cut" in said_of(load_thread(site.address + ROOM))


@pytest.mark.parametrize(
    "answer",
    [
        lambda visit: visit.server.over.wait() and None,
        lambda visit: visit.drip(b"HTTP/1.0 200 OK\r\nX-Slow: "),
        lambda visit: visit.drip(b"HTTP/1.0 200 OK\r\n\r\n"),
    ],
    ids=["silent", "drips its headers", "drips its page"],
)
def test_a_slow_server_is_given_up(answer, serve, monkeypatch):
    monkeypatch.setattr(fetching, "Manners", partial(fetching.Manners, silence=0.1, patience=0.3))
    assert cause_of(serve(answer).address) == "slow"


def test_a_server_that_hangs_up_is_named(serve):
    assert cause_of(serve(lambda visit: None).address) == "unreachable"


@pytest.mark.parametrize(("real", "declared"), [("cp1251", "utf-8"), ("utf-8", "windows-1251"), ("koi8-r", "no-such")])
def test_the_wrong_charset(real, declared, serve):
    content = gzip.compress(dm(FIGHT).encode(real, "xmlcharrefreplace"))
    site = serve(
        lambda visit: visit.send(content, Content_Type=f"text/html; charset={declared}", Content_Encoding="gzip")
    )
    assert outcome(load_thread(site.address + ROOM)) == RIGHT


@pytest.mark.parametrize("layers", [1, 2])
def test_bytes_are_counted_after_decompression(layers, serve):
    bomb = gzip.compress(bytes(2**20)) * 1000
    content = gzip.compress(bomb) if layers == 2 else bomb
    site = serve(lambda visit: visit.send(content, Content_Encoding=", ".join(["gzip"] * layers)))
    assert cause_of(site.address) == "large"


def test_the_cookie_goes_to_every_page_of_its_origin(serve):
    site = serve(linked("phpbb", FIGHT))
    load_thread(site.address, cookie=f"Cookie: {COOKIE}\n")
    assert site.cookies == [COOKIE] * 4


def test_the_cookie_does_not_follow_a_redirect(serve):
    other = serve(dm_room(FIGHT))
    home = serve(lambda visit: visit.send(status=302, Location=other.address + ROOM, Set_Cookie="fresh=1"))
    assert outcome(load_thread(home.address + ROOM, cookie=COOKIE)) == RIGHT
    assert (home.cookies, set(other.cookies)) == ([COOKIE], {None})


def test_a_pager_link_to_another_origin_is_not_followed(serve):
    other = serve(linked("phpbb", FIGHT))
    home = serve(lambda visit: engines.phpbb(FIGHT[:1], f'<a rel="next" href="{other.address}/?p=2"></a>'))
    thread = load_thread(home.address, cookie=COOKIE)
    assert (other.visits, thread.findings[-1].facts["cause"]) == ([], "elsewhere")


def test_the_cookie_does_not_go_to_a_second_address(serve):
    home, other = (serve(lambda visit: dm(FIGHT)) for _ in range(2))
    load_thread(home.address + ROOM, other.address + ROOM, cookie=COOKIE)
    assert (home.cookies, other.cookies) == ([COOKIE], [None])


@pytest.mark.parametrize("status", [200, 500])
@pytest.mark.parametrize("cookie", [COOKIE, "s3cr3t", "session=s3cr3tж"])
@pytest.mark.parametrize("way", ["file", "environment", "in place of the file"])
def test_the_cookie_is_in_no_output(way, cookie, status, serve, cli, tmp_path, monkeypatch):
    site = serve(lambda visit: visit.send(dm(FIGHT), status))
    (tmp_path / "login").write_text(cookie, encoding="utf-16")
    monkeypatch.setenv("GM_ASSISTANT_COOKIE", cookie if way == "environment" else "")
    options = {"file": ["--cookie-file", tmp_path / "login"], "in place of the file": ["--cookie-file", cookie]}
    ran = cli("check", site.address + ROOM, "--format", "json", *options.get(way, []))
    assert "s3cr3t" not in ran.out + ran.err
    assert set(site.cookies) == ({COOKIE} if cookie == COOKIE and way != "in place of the file" else set())


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("a=1; b=2", {"a": "1", "b": "2"}),
        ("https://forum.example\na=1", {"a": "1"}),
        ("https://other.example\na=1", {}),
        ("# Netscape\n#HttpOnly_.example\tTRUE\t/\tTRUE\t0\ta\t1\nm.example\tFALSE\t/\tTRUE\t0\tb\t2", {"a": "1"}),
    ],
)
def test_forms_of_a_cookie_file(text, sent):
    assert cookies_for(text, ("https", "forum.example", 443)) == sent


def test_an_address_is_told_from_a_file_name():
    assert address_in("forum.example/viewtopic.php?id=1") == "https://forum.example/viewtopic.php?id=1"
    assert address_in("forum.example/room.html") is None


def test_an_address_with_a_password_is_refused_unquoted(serve, cli):
    site = serve(lambda visit: dm(FIGHT))
    ran = cli("check", site.address.replace("//", "//me:s3cr3t@"))
    assert (ran.status, site.visits, "s3cr3t" in ran.err) == (2, [], False)
