"""GM Assistant: checks play-by-post combat posts and writes the game master's resolution post."""

from assistant.api import (
    check,
    deck_fingerprint,
    explain,
    load_campaign,
    new_campaign,
    notices,
    open_questions,
    render_report,
    render_resolution,
    resolve,
    verify_deal,
    write_post,
)
from assistant.campaign import Campaign, parse_campaign
from assistant.errors import InputError
from assistant.findings import Finding
from assistant.games import Resolution
from assistant.sources import load_thread, read_thread
from assistant.systems.report import Report
from assistant.thread import Post, Thread
from assistant.version import __version__

__all__ = [
    "Campaign",
    "Finding",
    "InputError",
    "Post",
    "Report",
    "Resolution",
    "Thread",
    "__version__",
    "check",
    "deck_fingerprint",
    "explain",
    "load_campaign",
    "load_thread",
    "new_campaign",
    "notices",
    "open_questions",
    "parse_campaign",
    "read_thread",
    "render_report",
    "render_resolution",
    "resolve",
    "verify_deal",
    "write_post",
]
