"""Regular expressions that most checks never need. Compiling them all took a fifteenth of the start-up."""

import re
from typing import Any, AnyStr, cast


class LazyPattern:
    def __init__(self, source: Any, flags: int) -> None:
        self._given = source, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(*self._given), name)
        setattr(self, name, value)
        return value


def rare(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Compiled on first use. Call its methods: `re`'s own functions don't take it."""
    return cast("re.Pattern[AnyStr]", LazyPattern(source, flags))
