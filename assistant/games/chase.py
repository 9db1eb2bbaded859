"""The chase under the «жетоны отрыва» house rules."""

from collections.abc import Sequence

from assistant.campaign.writing import toml_key, toml_value
from assistant.render.chases import forum_post, gm_sheet, notices, resolution_data
from assistant.render.wording import Wording
from assistant.systems.chase.deck import fingerprint
from assistant.systems.chase.outline import outline
from assistant.systems.chase.resolving import resolve
from assistant.thread import Thread

__all__ = ["QUESTIONS", "forum_post", "gm_sheet", "new_campaign", "notices", "resolution_data", "resolve"]

QUESTIONS = "chase-questions"


def new_campaign(thread: Thread, sheets: Sequence[str], seed: str, say: Wording) -> str:
    from assistant.render.templating import fill  # Jinja is slow to import, and JSON needs none of it.

    runners, rounds = outline(thread)
    return fill(
        "chase/campaign.toml",
        say,
        runners=runners,
        rounds=rounds,
        seed=seed,
        fingerprint=fingerprint(seed),
        key=toml_key,
        value=toml_value,
    )
