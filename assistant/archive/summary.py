"""The few numbers that the index and the table keep of a thread. `templates/archive/model.js` reads them."""

from collections import defaultdict
from typing import Any, TypedDict

from assistant.archive.entries import Entry
from assistant.parsing.rolls import Roll
from assistant.render.report_view import ADVICE, FindingView

_BINS = 10


class Heading(TypedDict):
    """Which thread it is. `name` is that of its report files."""

    name: str
    game: str
    room: str
    system: str
    files: list[str]
    campaign: str
    # What is said about the thread as a whole, such as that pages are missing.
    doubts: list[str]


class Summary(Heading):
    """A post is named by its place, a character by its index in `cast`, and a kind of slip by its index in `kinds`."""

    posts: int
    wrong: int
    first_day: str
    last_day: str
    cast: list[dict[str, Any]]
    fights: list[dict[str, Any]]
    # Each is a code and a severity.
    kinds: list[tuple[str, str]]
    # Each is a post's place and number, the character, the fight, the turn and the kind. There are many, so no keys.
    slips: list[tuple[int, int | None, int, int | None, int | None, int]]


def summarise(entries: list[Entry], heading: Heading) -> Summary:
    moves = [entry for entry in entries if entry.role == "player"]
    by_character: dict[tuple[str, str | None], list[Entry]] = defaultdict(list)
    for entry in moves:
        by_character[entry.speaker, entry.nickname].append(entry)
    places = {who: place for place, who in enumerate(by_character)}
    kinds: dict[tuple[str, str], int] = {}
    slips = [
        (e.place, e.number, places[e.speaker, e.nickname], e.fight, e.turn, kinds.setdefault(kind, len(kinds)))
        for e in moves
        for kind in dict.fromkeys((found.code, found.severity) for found in e.findings if _is_a_slip(found))
    ]
    times = [_day(entry) for entry in entries if entry.time]
    return Summary(
        **heading,
        posts=len(entries),
        wrong=_wrong(entries),
        first_day=min(times, default=""),
        last_day=max(times, default=""),
        cast=[_character(posts) for posts in by_character.values()],
        fights=_fights(entries),
        kinds=list(kinds),
        slips=slips,
    )


def _is_a_slip(finding: FindingView) -> bool:
    """A short plan or a carried item is ordinary play."""
    return finding.severity != "note" and finding.code not in ADVICE


def _day(entry: Entry) -> str:
    return entry.time.date().isoformat() if entry.time else ""


def _wrong(entries: list[Entry]) -> int:
    return sum(entry.status == "error" for entry in entries)


def _telling_post(entries: list[Entry]) -> int:
    """Where a row leads: to the first post with an error, else with a warning, else to the first."""
    return min(entries, key=lambda entry: (entry.status != "error", entry.status != "warning")).place


def _is_plain_d100(roll: Roll) -> bool:
    return roll.die == "1d100" and roll.possible and not roll.compound and not roll.explodes


def _character(posts: list[Entry]) -> dict[str, Any]:
    spread = [0] * _BINS
    for used in (used for entry in posts for used in entry.rolls):
        if used.roll.value and _is_plain_d100(used.roll):
            spread[(used.roll.value - 1) // _BINS] += 1
    first = posts[0]
    return {
        "character": first.speaker,
        "player": first.nickname or first.speaker,
        "posts": len(posts),
        "wrong": _wrong(posts),
        "post": _telling_post(posts),
        "d100": spread,
    }


def _fights(entries: list[Entry]) -> list[dict[str, Any]]:
    fights = defaultdict(list)
    for entry in entries:
        if entry.fight and entry.turn and entry.role == "player":
            fights[entry.fight].append(entry)
    return [
        {
            "number": number,
            "start": posts[0].place,
            "day": _day(posts[0]),
            "turns": len({entry.turn for entry in posts}),
            "posts": len(posts),
            "wrong": _wrong(posts),
            "post": _telling_post(posts),
            "characters": list(dict.fromkeys(entry.speaker for entry in posts)),
        }
        for number, posts in fights.items()
    ]
