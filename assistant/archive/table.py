"""`summary.csv`: a row for each thread, and for each file that couldn't be read."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from assistant import Finding
from assistant.archive.store import REPORTS
from assistant.archive.summary import Summary
from assistant.render.escaping import printable
from assistant.render.wording import Wording

_COLUMNS = (
    *("game", "room", "report", "files", "campaign", "from", "to", "posts", "fights", "turns", "players"),
    *("wrong", "errors", "warnings", "commonest", "remarks"),
)
# An Excel set to the other separator cuts a cell at it, so a formula mustn't start there either.
_FORMULA = re.compile(r"""(^|[,;])(?=[ "]*+[-=+@＝＋－＠])""")
_LONGEST_CELL = 30_000


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", " ".join(printable(text[:_LONGEST_CELL]).split()))


def slip_title(code: str, system: str, say: Wording) -> str:
    """A public view folds the errors in a post's hidden parts into one, `secret`."""
    return say("report.secret.title") if code == "secret" else say.title(Finding(code, "note"), system)


def _row(thread: Summary, say: Wording) -> dict[str, object]:
    slips = Counter(tuple(thread["kinds"][slip[-1]]) for slip in thread["slips"])
    errors = Counter({code: count for (code, severity), count in slips.items() if severity == "error"})
    return {
        "game": thread["game"],
        "room": thread["room"],
        "report": f"{REPORTS}/{thread['name']}.html",
        "files": " | ".join(thread["files"]),
        "campaign": thread["campaign"],
        "from": thread["first_day"],
        "to": thread["last_day"],
        "posts": thread["posts"],
        "fights": len(thread["fights"]),
        "turns": sum(fight["turns"] for fight in thread["fights"]),
        "players": ", ".join(dict.fromkeys(one["player"] for one in thread["cast"] if one["player"])),
        "wrong": thread["wrong"],
        "errors": errors.total(),
        "warnings": slips.total() - errors.total(),
        "commonest": "".join(slip_title(code, thread["system"], say) for code, _ in errors.most_common(1)),
        "remarks": ", ".join(thread["doubts"]),
    }


def table(threads: Iterable[Summary], unread: Iterable[tuple[str, str]], say: Wording) -> Iterator[str]:
    """Excel needs the byte order mark to see UTF-8, and in Russian it splits at semicolons."""

    def line(row: dict[str, object]) -> str:
        text = io.StringIO()
        cells = (row.get(column, "") for column in _COLUMNS)
        writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",")
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in cells)
        return text.getvalue()

    yield "\ufeff" + line({column: say(f"archive.csv.{column}") for column in _COLUMNS})
    yield from (line(_row(thread, say)) for thread in threads)
    yield from (line({"files": name, "remarks": cause}) for name, cause in unread)
