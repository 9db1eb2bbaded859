"""The panel with the GM's post, as one reader would see it."""

from typing import NamedTuple

from assistant import Resolution, write_post
from assistant.games import game
from assistant.render.forums import Message
from assistant.web.desk.preview import GM, GUEST, Node, as_player, preview
from assistant.web.desk.sitting import Sitting


class Pane(NamedTuple):
    text: str
    nodes: list[Node | str]
    # Secrets that the forum can't hide in the post.
    messages: list[tuple[Message, list[Node | str]]]
    readers: dict[str, str]
    reader: str
    notices: list[str]


def post_pane(sitting: Sitting, resolution: Resolution, reader: str) -> Pane:
    say = sitting.say
    post = write_post(resolution, language=say.language)
    npcs = {name for name, member in sitting.campaign.cast.items() if member.npc}
    players = {as_player(name): name for name in sitting.characters if name not in npcs}
    readers = {GM: say("desk.reader.gm"), GUEST: say("desk.reader.guest"), **players}
    reader = reader if reader in readers else GM
    return Pane(
        text=post.text,
        nodes=preview(post.text, reader),
        messages=[(one, preview(one.text, reader)) for one in post.messages if reader in (GM, as_player(one.to))],
        readers=readers,
        reader=reader,
        notices=game(sitting.report.system).notices(resolution, say),
    )
