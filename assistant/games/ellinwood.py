"""The Ellinwood gunfight."""

from collections.abc import Sequence

from assistant.campaign.writing import toml_key, toml_value
from assistant.render.fights import forum_post, gm_sheet, notices, resolution_data
from assistant.render.templating import fill
from assistant.render.wording import Wording
from assistant.systems.ellinwood.outline import outline
from assistant.systems.ellinwood.resolving import resolve
from assistant.thread import Thread

__all__ = ["QUESTIONS", "forum_post", "gm_sheet", "new_campaign", "notices", "resolution_data", "resolve"]

QUESTIONS = "questions"


def new_campaign(thread: Thread, sheets: Sequence[str], seed: str, say: Wording) -> str:
    return fill("fight/campaign.toml", say, outline=outline(thread, sheets), seed=seed, key=toml_key, value=toml_value)
