"""Sorts a draft into the fields of the forum's form: the text, the dice and the master message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.parsing.matching import likeness
from assistant.render.report_view import DraftView, view_report
from assistant.render.wording import Wording
from assistant.systems.report import DiceLine, Report, UsedRoll
from assistant.web.player.places import Places


class Form(NamedTuple):
    text: str
    dice: str
    master: str
    # The plan items that need a roll.
    tested: list[str]


def fill_form(report: Report, places: Places) -> Form:
    """Dice lines that the player has typed move to the dice field in their order, and the missing ones follow."""
    (post,) = report.posts
    read = post.seat.read
    typed = [used for used in post.rolls if not read.is_secret(used.roll.span)]
    added = _worded(report, list(_missing(post.dice, typed)), len(typed))
    # Copied with the text, the master message would be shown to everyone.
    secret = read.master.merged
    message = places.passage(read.parts.master).strip() if secret else ""
    return Form(
        text=places.without([*(used.roll.span for used in typed), *secret]).strip(),
        dice="\n".join([*(read.excerpt(used.roll.span) for used in typed), *added.dice]),
        master="\n\n".join(filter(None, [added.legend, message])),
        tested=list(dict.fromkeys(line.item for line in post.dice if line.purpose == "action")),
    )


def _missing(due: Sequence[DiceLine], typed: Sequence[UsedRoll]) -> Iterator[DiceLine]:
    spare = list(typed)
    for line in due:
        if match := next((used for used in spare if _serves(used, line)), None):
            spare.remove(match)
        else:
            yield line


def _serves(used: UsedRoll, line: DiceLine) -> bool:
    if line.purpose == "action":
        return used.purpose in ("action", None) and likeness(used.label, line.item) > 0
    return used.purpose == line.purpose


def _worded(report: Report, lines: list[DiceLine], after: int) -> DraftView:
    """Numbered from `after` + 1, and in the language of the post, whatever the page's."""
    if not lines:
        return DraftView((), "")
    post = replace(report.posts[0], dice=(*lines[:1] * after, *lines))
    draft = view_report(replace(report, posts=(post,)), Wording(report.language), public=False).draft
    dice, legend = draft or DraftView((), "")
    return DraftView(dice[after:], "\n".join(legend.split("\n")[after:]))
