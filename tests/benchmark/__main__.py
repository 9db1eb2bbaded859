"""Measures the product beside its yardsticks and prints a Markdown table. Exits with 1 if a target is missed."""

import os
import platform
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmark.rows import ROWS, Bench, Result


def _amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


def _line(result: Result) -> str:
    measured = _amount(result.value, result.unit)
    bound = "at least" if result.at_least else "at most"
    if result.target is None:
        return f"| {result.what} | {measured} | {_amount(result.against, result.unit)} | {result.score:.2f}× | none | |"
    if result.against is None:
        compared = ("", "", f"{bound} {result.target:g} {result.unit}")
    else:
        compared = (_amount(result.against, result.unit), f"{result.score:.2f}×", f"{bound} {result.target:g}×")
    cells = (result.what, measured, *compared, "yes" if result.holds else "**no**")
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--repeats", type=int, default=5, help="more repeats give a steadier median")
    parser.add_argument("--archive-posts", type=int, default=10_000, help="the size of the archive for `batch`")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"no such row: {', '.join(unknown)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Against | Ratio | Target | Holds |\n|---|---|---|---|---|---|")
    held = True
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.repeats, arguments.archive_posts)
        for name in arguments.rows or ROWS:
            for result in ROWS[name](bench):
                print(_line(result), flush=True)
                held &= result.holds
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
