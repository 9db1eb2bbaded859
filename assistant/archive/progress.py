"""A progress bar of one line."""

import shutil
from time import monotonic
from typing import TextIO

from assistant.render.wording import Wording

_CELLS = 24
_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BEFORE_A_FORECAST = 2


class Bar:
    """Silent unless the stream is a terminal. It uses no escape codes, which the old Windows console would print."""

    def __init__(self, stream: TextIO, say: Wording) -> None:
        self._stream, self._say = stream, say
        self._stage, self._shown = "", ""
        self._began = self._drawn = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = monotonic()
        if stage != self._stage:
            self._stage, self._began = stage, now
        elif now - self._drawn < _SECONDS_BETWEEN_FRAMES:
            return
        self._drawn = now
        share = done / total if total else 1
        line = f"{self._say(f'archive.stage.{stage}')} {'█' * int(share * _CELLS):░<{_CELLS}} {int(share * 100):3}%"
        if share and now - self._began > _SECONDS_BEFORE_A_FORECAST:
            minutes, seconds = divmod(round((now - self._began) * (1 - share) / share), 60)
            line += "  " + self._say("archive.stage.left", time=f"{minutes}:{seconds:02}")
        self._show(line[: shutil.get_terminal_size().columns - 1])

    def close(self) -> None:
        if self._shown:
            self._show("")

    def _show(self, line: str) -> None:
        if self._stream.isatty():
            self._stream.write(f"\r{line.ljust(len(self._shown))}\r")
            self._stream.flush()
            self._shown = line
