"""Reads and replaces a campaign file that other programs may change at any time."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from assistant import limits
from assistant.campaign.model import Campaign
from assistant.campaign.reading import parse_campaign
from assistant.errors import InputError


def revision_of(text: str) -> str:
    """Tells whether a file is still the one that was shown."""
    return hashlib.sha256(text.encode()).hexdigest()[:20]


class CampaignFile:
    """A campaign file that other programs may change at any time. `load` gives the text of a file by its name."""

    def __init__(self, path: Path, load: Callable[[str], str]) -> None:
        self.path = path
        self._load = load

    def read(self) -> str:
        """A file that doesn't exist yet is empty."""
        return self._load(str(self.path)) if os.path.lexists(self.path) else ""

    def parse(self, text: str) -> Campaign:
        return parse_campaign(text, self.path.name, self.path.parent)

    def save(self, text: str, over: str) -> None:
        """Replaces the file in one step, if `text` is a valid campaign and the file still reads `over`."""
        if len(text.encode()) > limits.CAMPAIGN_BYTES:
            raise InputError("desk.error.too-large", megabytes=limits.CAMPAIGN_BYTES // 2**20)
        self.parse(text)
        try:
            self._replace(text, over)
        except OSError as failure:
            raise InputError("cannot-write", name=str(self.path), cause=failure.strerror) from None

    def _replace(self, text: str, over: str) -> None:
        target = self.path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                # A rename would go through even where the file is read-only.
                target.open("ab").close()
                shutil.copymode(target, scratch)
            if self.read() != over:
                raise InputError("desk.error.changed")
            os.replace(scratch, target)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(scratch)
