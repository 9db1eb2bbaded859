"""Where what is slow to build is kept: on its object, or in the user's own folder."""

import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class once(Generic[_Value]):
    """`functools.cached_property` without the lock that Python 3.11 takes, which cost a fiftieth of a post."""

    def __init__(self, work: Callable[[Any], _Value]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, owner: object, _: object = None) -> _Value:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work(owner)
        return value


@cache
def cache_folder() -> Path | None:
    """None where it can't be had; the product then only starts more slowly.

    Never the shared temporary folder: what is kept here is loaded as code.
    """
    try:
        usual = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
        folder = Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or usual) / "gm-assistant"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None
