"""The library's sentences, in the desk's own words where they would name a command or a key of the campaign file."""

from collections.abc import Mapping

from assistant.campaign.editing import value_at
from assistant.render.wording import Wording, topic


def has_words(key: str) -> bool:
    name, *path = key.split(".")
    return value_at(topic(name), (*path, "ru")) is not None


class DeskWording(Wording):
    def say(self, key: str, facts: Mapping[str, object]) -> str:
        own = f"desk.instead.{key}"
        return super().say(own if has_words(own) else key, facts)
