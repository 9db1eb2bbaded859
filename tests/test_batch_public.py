"""`batch --public` leaves no secret in any file of its folder."""

import shutil

import pytest

from assistant.archive import Settings, check_archive
from tests.archives import LONG_SPEECH, contents, errors, reports, titled, write
from tests.forum import PLAN, gm, move, room, sheet
from tests.test_secrets import MARK, PLACES, SECRETS


def leaks(out):
    return [name for name, content in contents(out).items() if MARK in content.decode().lower()]


@pytest.fixture
def settings(tmp_path):
    """Every kind of secret in every secret place, in a player's post and in an NPC's."""
    files = {
        "campaign.toml": f'seed = "{MARK}"\n{sheet("Джек")}[characters."{MARK}"]\nnpc = true\naliases = ["Чужак"]',
        "другая/campaign.toml": f'[characters."{MARK}"]\n"{MARK}" = 1',
        "план.txt": titled(room(gm("Ход 2."), ("Джек", move(f"Действия:\n1. Ждать (3)\n2. {MARK}"))), name="План"),
    }
    for place, hide in PLACES.items():
        for number, secret in enumerate(SECRETS):
            # The dice under a pasted private block are public.
            if not (place.startswith("pasted") and "Результат" in secret):
                paste = room(gm("Ход 2."), ("Джек", hide(secret)), ("Чужак", hide(secret), "koyot"))
                files[f"{place} {number}.txt"] = titled(paste, name=f"{place} {number}")
    return Settings(write(tmp_path / "in", files), tmp_path / "out", jobs=2, public=True)


def test_a_public_run_leaves_nothing_of_an_earlier_one(settings):
    threads = check_archive(settings._replace(public=False)).threads
    assert len(leaks(settings.out)) > 2 * threads
    shutil.copy(next(settings.out.glob("threads/*.html")), settings.out / "threads/копия.html")
    write(settings.out, {".gm-assistant/unfinished/123": MARK})
    (settings.folder / "план.txt").unlink()
    assert check_archive(settings).threads == threads - 1
    assert leaks(settings.out) == []


def test_the_secrets_are_gone_even_if_the_public_run_is_stopped_at_once(settings):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    check_archive(settings._replace(public=False))
    with pytest.raises(KeyboardInterrupt):
        check_archive(settings, press_ctrl_c)
    assert leaks(settings.out) == []


def test_hidden_rolls_and_the_gms_dice_are_left_out_and_open_findings_stay(cli, tmp_path):
    jack = move(f"{LONG_SPEECH}\n{PLAN}", ("выстрел", 97), speed=11, reaction=22)
    paste = room(gm(move("Ход 2.", speed=96)), ("Джек", jack), ("Чужак", move(speed=95), "koyot"))
    hide = '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 13:00"\nhidden_rolls = [4]'
    cli("batch", write(tmp_path / "in", {"a.txt": paste, "a.toml": hide}), "--out", tmp_path / "out", "--public")
    report = reports(tmp_path / "out")["a.txt"]
    assert [[roll["value"] for roll in post["rolls"]] for post in report["posts"]] == [[], [11, 22, 50], []]
    assert errors(report) == ["speech-too-long"]
    assert '"d100":[0,1,1,0,1,0,0,0,0,0]' in (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "слово слово" in next(tmp_path.glob("out/threads/*.html")).read_text(encoding="utf-8")
