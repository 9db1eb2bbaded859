"""Our files say so in their first bytes: they are never read as input, and no other file is ever replaced."""

from pathlib import Path

from assistant.render.wording import LANGUAGES, Wording

GENERATOR = "gm-assistant batch"
_MARKS = (f'<meta name="generator" content="{GENERATOR}">'.encode(), f'"generator": "{GENERATOR}"'.encode())
_HEAD = 300


def is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError:
        return False
    if path.suffix != ".csv":
        return any(mark in head for mark in _MARKS)
    # Excel saves the table again in the machine's code page.
    headings = (Wording(language)("archive.csv.report") for language in LANGUAGES)
    return any(heading.encode(code) in head for heading in headings for code in ("utf-8", "cp1251"))
