"""`batch` redoes only what changed, and no mishap costs finished work or input."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import assistant
from assistant import InputError
from assistant.archive import Settings, check_archive, workers
from assistant.archive.store import Store
from tests.archives import FINE, NO_COMPOSURE, contents, reports, titled, write
from tests.forum import gm, move, room

ARCHIVE = {
    **{f"{game}/{name}.txt": titled(FINE, game, name) for game in "ab" for name in "xy"},
    "a/campaign.toml": "version = 1",
    "b/пусто.txt": "",
}
EVERY_THREAD = {"a/x.txt", "a/y.txt", "b/x.txt", "b/y.txt"}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


@pytest.fixture
def settings(tmp_path):
    return Settings(write(tmp_path / "in", ARCHIVE), tmp_path / "out", jobs=2)


def fresh_result(settings):
    out = settings.out.with_name("fresh")
    check_archive(settings._replace(out=out, jobs=1))
    return contents(out)


def rewritten(settings):
    """Runs again, and gives the threads whose reports were written."""
    for path in settings.out.glob("threads/*"):
        os.utime(path, (0, 0))
    check_archive(settings)
    stale = {path.read_bytes() for path in settings.out.glob("threads/*.json") if not path.stat().st_mtime}
    return {name for name in reports(settings.out) if not any(f'"{name}"'.encode() in one for one in stale)}


@pytest.mark.parametrize(
    ("change", "redone"),
    [
        ({}, set()),
        ({"a/x.txt": ARCHIVE["a/x.txt"]}, set()),
        ({"a/x.txt": ARCHIVE["a/x.txt"].replace("50", "51")}, {"a/x.txt"}),
        ({"b/z.txt": titled(room(gm("Ход 3."), ("Джек", NO_COMPOSURE), first_number=3), "b", "y")}, {"b/y.txt"}),
        ({"a/campaign.toml": "[house]\nword_limit = 20"}, {"a/x.txt", "a/y.txt"}),
        ({"b/x.toml": "version = 1"}, {"b/x.txt"}),
        ({"b/x.txt": ""}, set()),
    ],
)
def test_a_second_run_redoes_what_changed_and_equals_a_first(settings, change, redone):
    check_archive(settings)
    write(settings.folder, change)
    assert rewritten(settings) == redone
    assert contents(settings.out) == fresh_result(settings)


def test_a_new_version_redoes_everything(settings, monkeypatch):
    check_archive(settings)
    monkeypatch.setattr(assistant, "__version__", "99.0")
    assert rewritten(settings) == EVERY_THREAD


def test_lost_or_damaged_results_are_made_again(settings):
    check_archive(settings)
    before = contents(settings.out)
    first, second, third, _ = sorted(settings.out.glob("threads/*.json"))
    first.unlink()
    second.write_text("{")
    (settings.out / ".gm-assistant/records" / third.stem).write_text("{")
    assert check_archive(settings).reused == 1
    assert contents(settings.out) == before


def test_an_interrupted_run_keeps_its_work_and_resumes_to_the_same_result(settings):
    def press_ctrl_c(stage, done, total):
        if stage == "checking" and 2 * done >= total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check_archive(settings._replace(jobs=1), press_ctrl_c)
    assert len(reports(settings.out)) == 2
    assert check_archive(settings).reused == 2
    assert contents(settings.out) == fresh_result(settings)


def test_spawned_workers_give_the_same_result(settings, monkeypatch):
    expected = fresh_result(settings)
    monkeypatch.setattr(workers, "start_method", lambda: "spawn")
    check_archive(settings)
    assert contents(settings.out) == expected


def troubled(path):
    """Its file's name says what goes wrong."""
    first_try = not path.exists()
    path.touch()
    if path.name == "always killed" or (path.name == "killed once" and first_try):
        os.kill(os.getpid(), signal.SIGTERM)
    if path.name == "bug":
        raise KeyError("a secret")
    return "done"


def test_a_killed_worker_is_replaced_and_only_its_own_task_suffers(tmp_path):
    tasks = [tmp_path / name for name in ("killed once", "always killed", "bug", "plain")]
    with closing(workers.Workers(2)) as pool:
        results = {task.name: result for task, result in pool.map(troubled, tasks)}
    assert (results["killed once"], results["plain"]) == ("done", "done")
    assert results["always killed"].code == "archive.worker-lost"
    assert (results["bug"].code, results["bug"].facts) == ("archive.our-fault", {"kind": "KeyError"})


@posix_only
@pytest.mark.parametrize("extra", [{}, {"c.txt": room(gm("Ход 2."), ("Джек", move("Он ждал. " * 3000)))}])
def test_a_full_disk_leaves_no_half_file(settings, extra):
    """A cap on the size of a file stands in for the disk. It stops the long report, or else the index."""
    check_archive(settings)
    before = contents(settings.out)
    write(settings.folder, extra)
    script = (
        "import resource, sys; from assistant.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000)); sys.exit(main())"
    )
    words = ["batch", settings.folder, "--out", settings.out]
    ran = subprocess.run([sys.executable, "-B", "-c", script, *words], capture_output=True, encoding="utf-8")
    assert ran.returncode == 2
    assert ran.stderr.startswith("Не удалось записать")
    after = contents(settings.out)
    assert after.keys() == before.keys()
    assert all(after[name] == before[name] for name in before if not name.startswith("."))


@pytest.mark.parametrize("inside", ["", "отчёты", "a"])
def test_an_output_folder_inside_the_input_harms_nothing_and_isnt_read(settings, inside):
    write(settings.folder / inside, {"threads/мой.txt": titled(FINE, "c")})
    before = contents(settings.folder)
    settings = settings._replace(out=settings.folder / inside)
    for public in (False, False, True):
        outcome = check_archive(settings._replace(public=public))
        assert (outcome.threads, len(outcome.unread), outcome.skipped) == (5, 1, [])
    assert before.items() <= contents(settings.folder).items()


@pytest.mark.parametrize("name", ["index.html", "summary.csv", "a report's"])
def test_a_file_of_the_users_is_never_replaced(settings, name):
    if name == "a report's":
        name = next(name for name in fresh_result(settings) if name.startswith("threads/"))
    write(settings.folder, {name: FINE})
    with pytest.raises(InputError, match="occupied"):
        check_archive(settings._replace(out=settings.folder))
    assert Path(settings.folder, name).read_text(encoding="utf-8") == FINE


def test_two_runs_dont_share_a_folder(settings):
    with Store(settings.out).opened(public=False), pytest.raises(InputError, match="busy"):
        check_archive(settings)
    assert check_archive(settings).threads == 4
