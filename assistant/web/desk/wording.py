"""The library's sentences, in the desk's own words where they would name a command or a key of the campaign file."""

from assistant.render.wording import Reworded


class DeskWording(Reworded):
    tables = ("desk.instead", "asking.instead")
