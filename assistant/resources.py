"""Finds the grammars, templates and examples that ship with the product."""

import marshal
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from assistant.caching import cache_folder

_PACKAGE = Path(__file__).parent


def resource(name: str) -> Path:
    """A wheel carries these inside the package; a checkout keeps them beside it."""
    root = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent
    return root / name


@cache
def table_in(name: str) -> dict[str, Any]:
    """One of our TOML files. Parsing them is a twentieth of the start-up, so each is kept as parsed."""
    content, folder = resource(name).read_bytes(), cache_folder()
    kept = folder / f"{Path(name).stem}-{crc32(content):08x}.table" if folder else None
    if kept:
        with suppress(OSError, EOFError, ValueError, TypeError):
            if isinstance(known := marshal.loads(kept.read_bytes()), dict):
                return known
    import tomllib

    table = tomllib.loads(content.decode())
    if kept:
        with suppress(OSError):
            kept.write_bytes(marshal.dumps(table))
    return table
