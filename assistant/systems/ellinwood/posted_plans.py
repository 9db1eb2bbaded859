"""Takes an NPC's plan from the GM's own post, where its layout leaves no doubt. The rest are only offered."""

from collections.abc import Collection

from assistant.campaign.model import Campaign
from assistant.parsing.announcements import read_announcement
from assistant.parsing.npc_plans import plain_plans, told_plans
from assistant.patterns import rare
from assistant.systems.gm_words import open_gm_lines, open_gm_words
from assistant.systems.report import Question
from assistant.systems.seats import Seat
from assistant.systems.turns import Turn

_LOOKS_BACK = rare(r"(?i)\b(?:итог|результат|прошл\w+ (?:ход|раунд)|results?\b|last turn)")


def posted_plans(turn: Turn, npcs: Collection[str], campaign: Campaign) -> dict[str, str]:
    """Not for an NPC that has a post of its own, a second line, or a line that the GM has once refused."""
    told = told_plans(open_gm_words(turn.seats), npcs)
    ahead = "\n".join(_looking_ahead(seat, turn) for seat in turn.seats if seat.role == "gm") if told else ""
    posted = {seat.character for seat in turn.seats if seat.role == "npc" and seat.read.plan}
    refused = campaign.checked.get(turn.number, ())
    return {
        name: plan
        for name, plan in plain_plans(ahead, npcs).items()
        if told.get(name) == plan
        and name not in posted
        and Question("npc-plan-told", {"character": name, "passage": plan}).key not in refused
    }


def _looking_ahead(seat: Seat, turn: Turn) -> str:
    """What stands above the words that open the turn may retell the turn before."""
    since = max((span.end for span in seat.read.own), default=0)
    plain = seat.read.markup.plain
    lines = [
        line for line in open_gm_lines(seat) if line.start >= since and not seat.hides(seat.read.markup.given(line))
    ]
    opening = (place for place, line in enumerate(lines) if read_announcement(plain, [], [line]).turn)
    text = "\n".join(line.of(plain) for line in lines[max(opening, default=0) if turn.number > 1 else 0 :])
    return "" if _LOOKS_BACK.search(text) else text
