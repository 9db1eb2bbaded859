"""Leads from a place in a post as it was read back to the text in the player's editor."""

import re
from collections.abc import Iterable, Iterator

from assistant.render.marks import Run
from assistant.text import Span
from assistant.thread import Post

# The line ends that `Source` evens out.
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class Places:
    """Reading drops a header, blank lines and invisible characters; the editor still holds them."""

    def __init__(self, typed: str, post: Post) -> None:
        self.typed = typed
        self._post = post
        self._line_starts = [int(typed.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(typed))]

    def index(self, offset: int) -> int:
        line, column = self._post.position(offset)
        return self._line_starts[line - 1] + column - 1

    def passage(self, span: Span) -> str:
        return self.typed[self.index(span.start) : self.index(span.end)]

    def without(self, spans: Iterable[Span]) -> str:
        """The typed text less these passages, each with its line end."""
        kept, done = [], 0
        for start, end in sorted(spans):
            kept.append(self.typed[done : self.index(start)])
            done = max(done, self.index(end) + self.typed.startswith("\n", self.index(end)))
        return "".join(kept) + self.typed[done:]

    def selection(self, span: Span) -> list[int]:
        """Counted in UTF-16 units, as browsers count."""
        return [len(self.typed[: self.index(edge)].encode("utf-16-le", "surrogatepass")) // 2 for edge in span]

    def runs(self, read: Iterable[Run]) -> Iterator[Run]:
        """Runs that add up to exactly the typed text."""
        offset, done = 0, self.index(0)
        yield Run(self.typed[:done], ())
        for run in read:
            offset += len(run.text)
            start, done = done, self.index(offset)
            yield Run(self.typed[start:done], run.marks)
        yield Run(self.typed[done:], ())
