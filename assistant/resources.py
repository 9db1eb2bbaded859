"""Finds the grammars, templates and examples that ship with the product."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(name: str) -> Path:
    """A wheel carries these inside the package; a checkout keeps them beside it."""
    root = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent
    return root / name
