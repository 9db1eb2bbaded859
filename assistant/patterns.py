"""Regular expressions that most checks never need. Compiling them all took a fifteenth of the start-up."""

import re
from typing import cast


class LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._given = source, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(*self._given), name)
        setattr(self, name, value)
        return value


def rare(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use. Call its methods: `re`'s own functions don't take it."""
    return cast("re.Pattern[str]", LazyPattern(source, flags))
