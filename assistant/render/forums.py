"""What differs between the forums that we write for."""

from typing import NamedTuple

from assistant.errors import InputError
from assistant.patterns import rare
from assistant.render.escaping import Raw, bbcode

# dm.am reads a comma as the start of another name, and would show the block to someone else.
_ADDRESSABLE = rare(r'[^,"\[\]\x00-\x1f\x7f-\x9f]+')


class Forum(NamedTuple):
    spoiler_tag: str
    titles_spoilers: bool
    has_private: bool

    def spoiler(self, title: str) -> Raw:
        plain = bbcode(title).replace('"', "'")
        return Raw(f'[{self.spoiler_tag}="{plain}"]' if self.titles_spoilers else f"{plain}:\n[{self.spoiler_tag}]")

    @property
    def end_spoiler(self) -> Raw:
        return Raw(f"[/{self.spoiler_tag}]")

    def can_address(self, character: str) -> bool:
        return self.has_private and bool(_ADDRESSABLE.fullmatch(character))


_FORUMS = {
    "dm": Forum("spoiler", titles_spoilers=False, has_private=True),
    # phpBB has no spoiler tag unless its administrator adds one.
    "phpbb": Forum("quote", titles_spoilers=True, has_private=False),
    "xenforo": Forum("spoiler", titles_spoilers=True, has_private=False),
    "mybb": Forum("spoiler", titles_spoilers=True, has_private=False),
}


def forum_named(name: str) -> Forum:
    if name not in _FORUMS:
        raise InputError("unknown-choice", value=name, known=tuple(_FORUMS))
    return _FORUMS[name]


class Message(NamedTuple):
    """A secret that the forum can't hide in the post, to be sent to one player."""

    to: str
    text: str


class ForumPost(NamedTuple):
    text: str
    messages: tuple[Message, ...] = ()
