"""A guest isn't shown everything, so what a guest's posts lack is no fault of their authors."""

import re
from dataclasses import replace

from assistant.findings import warning
from assistant.patterns import rare
from assistant.thread import MASTER_HEADING, Thread

# The heading itself, and not a mention of it in the GM's advice to players.
MASTER_FIELD = rf"(?m)^(?:\[[^\[\]\n]*+\]){{0,4}}{MASTER_HEADING}(?::|\[/|$)"
LOG_IN = re.compile(r"(?:Вход|Войти|Log ?in|Sign in)(?: на сайт)?", re.IGNORECASE)
LOG_OUT = rare(r"(?:Выход|Выйти|Log ?out|Sign out)\b", re.IGNORECASE)


def shown_to_member(thread: Thread, member_sign: str) -> bool:
    return bool(member_sign) and any(re.search(member_sign, post.text) for post in thread.posts)


def as_guest(thread: Thread, member_sign: str) -> Thread:
    """A forum with no `member_sign` hides nothing without a trace: a guest sees that a hidden block is there."""
    posts = tuple(
        replace(post, partial=True) if member_sign or "[private" in post.text else post for post in thread.posts
    )
    said = any(finding.code == "guest-view" for finding in thread.findings)
    if said or posts == thread.posts:
        return replace(thread, posts=posts)
    return replace(thread, posts=posts, findings=(*thread.findings, warning("guest-view")))
