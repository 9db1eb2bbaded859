"""Builds small archives for the tests of `batch`, and reads what it writes."""

import csv
import json

from tests.forum import PLAN, dice, gm, move, required, room

LONG_SPEECH = "— " + " ".join(["слово"] * 16) + "!"
NO_COMPOSURE = f"{PLAN}\n{dice(*required()[:2])}"
FINE = room(gm("Ход 2."), ("Джек", move()))


def titled(paste, game="Игра", name="Комната"):
    return paste.replace("Игра | ходы игроков | Комната", f"{game} | ходы игроков | {name}")


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    """Every file, the hidden ones too."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def reports(out):
    """Each thread's JSON report, by its first file."""
    found = (json.loads(path.read_bytes()) for path in out.glob("threads/*.json"))
    return {report["files"][0]: report for report in found}


def errors(report):
    return [found["code"] for post in report["posts"] for found in post["findings"] if found["severity"] == "error"]


def rows(out, delimiter=";"):
    with (out / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))
