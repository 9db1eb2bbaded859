"""`gm-assistant site` and the desk's copy of the page, with a few bytes standing in for Pyodide."""

import io
import json
import re
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest
from flask import Flask

from assistant import InputError, parse_campaign
from assistant.web.player import bundle, runtime
from assistant.web.player.export import RECORD, export
from assistant.web.player.serving import blueprint
from tests.player_site import file_server

FILES = {name: f"stand-in for {name}".encode() for name in runtime.HASHES}
CAMPAIGN = """
version = 1
seed = "zq-seed"
gm = ["zq-gm"]
[house]
word_limit = 12
[characters."zq-hero"]
attributes = { "Ловкость" = 55 }
skills = { "zq-skill" = "Мастер" }
[characters."zq-npc"]
npc = true
aliases = ["zq-alias"]
[actions."Выстрел </script><b>"]
aliases = ["пальнуть"]
cost = 1.5
test = ["Ловкость"]
skill = "zq-skill"
modifier = -7
[turns.1]
surprised = ["zq-hero"]
plans = { "zq-npc" = "zq-plan (2)" }
narration = [{ text = "zq-story" }]
items = [{ character = "zq-hero", item = "zq-ruling", cost = 2 }]
[[corrections]]
contains = "zq-correction"
speech_words = 3
"""


def packed(files, folder="pyodide", kind="bz2"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{kind}") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"{folder}/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


@pytest.fixture(autouse=True)
def release(tmp_path, monkeypatch):
    """A machine with no npm and an empty cache, for which the release address is a server of ours."""
    archive = tmp_path / "release" / "core.tar.bz2"
    archive.parent.mkdir()
    archive.write_bytes(packed(FILES))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv(runtime.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr(runtime, "HASHES", {name: sha256(data).hexdigest() for name, data in FILES.items()})
    with file_server(archive.parent) as server:
        monkeypatch.setattr(runtime, "RELEASE", server.address + archive.name)
        server.archive = archive
        yield server


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def settings_in(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["settings"]


def install_npm(script):
    if sys.platform == "win32":
        pytest.skip("the stand-in for npm is a script with a #! line")
    npm = Path("bin/npm")
    npm.parent.mkdir()
    npm.write_text(f"#!{sys.executable}\nimport shutil, sys\n{script}")
    npm.chmod(0o755)


def test_the_runtime_is_downloaded_once(cli, release):
    first, second = cli("site", "--out", "one"), cli("site", "--out", "two")
    assert (first.status, second.status, release.asked) == (0, 0, ["/core.tar.bz2"])
    assert ("Скачивается" in first.err, "Скачивается" in second.err) == (True, False)
    assert contents("one") == contents("two")
    assert contents("one")["pyodide.asm.wasm"] == FILES["pyodide.asm.wasm"]


def test_a_damaged_cache_is_fetched_again(cli, release):
    cli("site", "--out", "one")
    Path(f"cache/pyodide-{runtime.VERSION}/python_stdlib.zip").write_bytes(b"cut sh")
    assert (cli("site", "--out", "two").status, len(release.asked)) == (0, 2)
    assert contents("two")["python_stdlib.zip"] == FILES["python_stdlib.zip"]


def test_a_cache_that_cannot_be_written_stops_nothing(cli):
    Path("cache").write_text("a file")
    assert cli("site", "--out", "site").status == 0


def test_npm_is_asked_for_the_pinned_version_where_there_is_one(cli, release, tmp_path):
    Path("package.tgz").write_bytes(packed(FILES, "package", "gz"))
    install_npm(
        f"assert sys.argv[1:3] == ['pack', 'pyodide@{runtime.VERSION}']\n"
        f"shutil.copy({str(tmp_path / 'package.tgz')!r}, 'pyodide.tgz')"
    )
    assert (cli("site", "--out", "site").status, release.asked) == (0, [])


def test_a_failure_of_npm_is_quoted_with_the_way_round_it(cli):
    install_npm("sys.exit('npm error code ENOTFOUND')")
    ran = cli("site", "--out", "site")
    assert (ran.status, "ENOTFOUND" in ran.err, "--runtime" in ran.err) == (2, True, True)


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (None, "HTTP 404"),
        (b"<html>Sign in to the Wi-Fi</html>", "не архив"),
        (packed(FILES, kind="gz")[:150], "оборван"),
        (packed(FILES | {"pyodide.mjs": b"changed"}), "не та контрольная сумма"),
        (packed({"pyodide.mjs": FILES["pyodide.mjs"]}), "нет файла pyodide.asm.mjs"),
    ],
    ids=["absent", "a portal's page", "cut short", "changed", "incomplete"],
)
def test_a_bad_download_is_named_and_not_kept(cli, release, served, cause):
    release.archive.write_bytes(served) if served else release.archive.unlink()
    ran = cli("site", "--out", "site")
    assert (ran.status, Path("site").exists(), Path("cache").exists()) == (2, False, False)
    assert cause in ran.err


@pytest.mark.parametrize("named", ["mine", "mine/package", "release/core.tar.bz2"])
def test_a_named_runtime_is_used_with_no_download(cli, release, named):
    export(Path("mine/package"), FILES)
    assert (cli("site", "--out", "site", "--runtime", named).status, release.asked) == (0, [])


@pytest.mark.parametrize("name", FILES)
def test_each_file_of_a_named_runtime_is_checked(cli, release, name):
    export(Path("mine"), FILES | {name: b"another version"})
    ran = cli("site", "--out", "site", "--runtime", "mine")
    assert (ran.status, f"У файла {name} " in ran.err, release.asked) == (2, True, [])


def test_a_mistyped_runtime_is_not_passed_over(cli):
    ran = cli("site", "--out", "site", "--runtime", "nowhere")
    assert (ran.status, "Нет такой папки" in ran.err) == (2, True)


def test_only_the_public_settings_leave_the_campaign(cli):
    Path("game.toml").write_text(CAMPAIGN, encoding="utf-8")
    cli("site", "--out", "plain")
    ran = cli("site", "--out", "site", "--campaign", "game.toml")
    plain, site = contents("plain"), contents("site")
    assert {name for name in site if site[name] != plain[name]} == {"index.html", RECORD}
    assert b"zq-" not in site["index.html"]
    assert settings_in(site["index.html"].decode()) == {
        "system": "ellinwood",
        "house": {
            "word_limit": 12,
            "turn_points": "3",
            "advised_points": "5",
            "required_rolls": ["speed", "reaction", "composure"],
            "reveal_hidden_plans": False,
        },
        "actions": [{"name": "Выстрел </script><b>", "aliases": ["пальнуть"], "cost": "3/2", "roll": True}],
    }
    assert "«Выстрел </script><b>»" in ran.err


def test_a_folder_that_holds_the_campaign_file_is_refused(cli):
    Path("game.toml").write_text(CAMPAIGN, encoding="utf-8")
    ran = cli("site", "--out", ".", "--campaign", "game.toml")
    assert (ran.status, "со всеми тайнами" in ran.err, Path("index.html").exists()) == (2, True, False)


def test_a_new_export_replaces_ours_and_leaves_the_rest():
    site = Path("site")
    export(site, {"index.html": b"1", "old.js": b"1", "kept.js": b"1"})
    (site / "CNAME").write_bytes(b"mine")
    (site / "kept.js").write_bytes(b"mine")
    export(site, {"index.html": b"2"})
    (site / RECORD).unlink()
    assert contents(site) == {"index.html": b"2", "CNAME": b"mine", "kept.js": b"mine"}


@pytest.mark.parametrize("exported_before", [False, True])
@pytest.mark.parametrize("name", ["index.html", RECORD])
def test_a_file_that_is_not_ours_stops_the_export_before_it_writes(cli, name, exported_before):
    cli("site", "--out", "site") if exported_before else Path("site").mkdir()
    Path("site", name).write_text("the GM's own")
    before = contents("site")
    ran = cli("site", "--out", "site", "--lang", "en")
    assert (ran.status, name in ran.err, contents("site")) == (2, True, before)


def test_a_record_cannot_name_a_file_outside_its_folder():
    Path("site").mkdir()
    Path("notes").write_bytes(b"mine")
    Path("site", RECORD).write_text(json.dumps({"written": [f"{sha256(b'mine').hexdigest()} ../notes"]}))
    export(Path("site"), {"index.html": b"1"})
    assert Path("notes").exists()


def test_a_file_in_place_of_the_folder_is_kept(cli):
    Path("site").write_text("mine")
    ran = cli("site", "--out", "site")
    assert (ran.status, "лежит файл" in ran.err, Path("site").read_text()) == (2, True, "mine")


def test_the_bundle_checks_a_draft_with_nothing_but_the_standard_library():
    with ZipFile(io.BytesIO(bundle.archive())) as archive:
        archive.extractall("app")
        assert not [name for name in archive.namelist() if name.endswith((".so", ".pyd", ".pyc"))]
    script = (
        "from assistant.web.player.answer import *; from assistant.parsing.stems import stem;"
        "print(answer(Draft('Actions: shoot (5)'), {})['status'], stem('shooting'))"
    )
    ran = subprocess.run([sys.executable, "-S", "-E", "-c", script], cwd="app", capture_output=True, text=True)
    assert (ran.stderr, ran.stdout) == ("", "fine shoot\n")


def test_the_licences_go_with_the_page(cli):
    cli("site", "--out", "site")
    ours, *libraries = contents("site")["licenses.txt"].decode().split("\n=== ")
    assert "Mozilla Public License 2.0" in ours
    assert [text.split()[0].lower() for text in libraries if "Copyright" in text] == list(bundle.LIBRARIES)


def desk(get_campaign):
    app = Flask(__name__)
    app.register_blueprint(blueprint(get_campaign), url_prefix="/player")
    return app.test_client()


def test_the_desk_says_that_it_is_downloading_and_then_serves_the_page(release):
    campaigns = [None]
    client = desk(lambda: campaigns[-1])
    assert ("url=fetch" in client.get("/player/").text, release.asked) == (True, [])
    first = client.get("/player/fetch", follow_redirects=True)
    assert settings_in(first.text) == {}
    assert "default-src 'none'" in first.headers["Content-Security-Policy"]
    assert client.get("/player/pyodide.asm.wasm").data == FILES["pyodide.asm.wasm"]
    assert client.get("/player/game.toml").status_code == 404
    campaigns.append(parse_campaign(CAMPAIGN))
    second = client.get("/player/").text
    assert (settings_in(second)["house"]["word_limit"], "zq-" in second) == (12, False)


def test_the_desks_archive_holds_what_the_command_writes(cli):
    Path("game.toml").write_text(CAMPAIGN, encoding="utf-8")
    cli("site", "--out", "site", "--campaign", "game.toml")
    with ZipFile(io.BytesIO(desk(lambda: parse_campaign(CAMPAIGN)).get("/player/site.zip").data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {name: content for name, content in contents("site").items() if name != RECORD}


def test_the_desk_explains_a_runtime_that_cannot_be_had(release):
    release.archive.unlink()
    client = desk(lambda: None)
    failed = client.get("/player/fetch", headers={"Accept-Language": "en"})
    assert (failed.status_code, "HTTP 404" in failed.text, runtime.FOLDER_VARIABLE in failed.text) == (503, True, True)
    assert client.get("/player/player.css").status_code == 200


def test_the_desk_explains_a_broken_campaign_file():
    def broken():
        raise InputError("campaign-empty", name="<game>.toml")

    failed = desk(broken).get("/player/fetch", follow_redirects=True)
    assert (failed.status_code, "&lt;game&gt;.toml" in failed.text) == (503, True)
