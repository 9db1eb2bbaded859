"""Who speaks in each post, and what the GM has said about it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from assistant.campaign.model import Campaign, Correction
from assistant.campaign.table import closest
from assistant.findings import Finding, warning
from assistant.parsing.markup import Spans
from assistant.parsing.post import ReadPost, read_posts
from assistant.parsing.speech import Remark, Speech
from assistant.text import Span, fold
from assistant.thread import GM_SPEAKERS, Post, Thread

Role = Literal["gm", "npc", "player"]


@dataclass(slots=True, eq=False)
class Seat:
    """A post with its place in the game. `character` is "" for a post with no header."""

    index: int
    read: ReadPost
    character: str
    role: Role
    corrections: list[Correction] = field(default_factory=list)
    # The fight and the turn of a word to the GM from one who has yet to move in it. It is no move, and isn't checked.
    aside_in: tuple[int, int] | None = None
    # The remarks that the author's words surely give to another character.
    anothers: tuple[Remark, ...] = ()
    # It is a move sent before its turn began, and is set aside until then.
    is_ahead: bool = False
    open_rolls: bool = False

    @property
    def speech(self) -> Speech:
        """What this character says."""
        speech = self.read.speech
        if not self.anothers:
            return speech
        return speech._replace(remarks=tuple(one for one in speech.remarks if one not in self.anothers))

    @property
    def time(self) -> datetime | None:
        return self.read.post.time

    @property
    def private(self) -> Spans:
        """Where a plan is private. The GM may say that a private block whose start isn't known doesn't hold it."""
        return self.read.markup.private if any(fix.public_plan for fix in self.corrections) else self.read.private

    def hides(self, span: Span) -> bool:
        return self.read.is_secret(span) or self.private.touch(span)

    def hides_order(self, span: Span) -> bool:
        """Unlike `hides`, this heeds the GM's word that the plan is public."""
        return self.read.master.touch(span) or self.private.touch(span)

    def is_under_message(self, span: Span) -> bool:
        """A paste doesn't show where the master message ends, so a roll there may be no part of it."""
        return (
            self.read.post.parts is None and self.read.master.touch(span) and not self.read.markup.private.touch(span)
        )

    def hides_roll(self, span: Span) -> bool:
        return self.read.is_secret(span) and not (self.open_rolls and self.is_under_message(span))


def seat_posts(thread: Thread, campaign: Campaign) -> tuple[list[Seat], list[Finding]]:
    masters = {fold(name) for name in campaign.gm}
    masters |= {fold(post.nickname) for post in thread.posts if post.nickname and post.speaker in GM_SPEAKERS}
    names = {fold(spelling): name for name, member in campaign.cast.items() for spelling in (name, *member.aliases)}
    corrections, findings = _corrections(thread, campaign, names)
    seats = []
    for index, read in enumerate(read_posts(thread.posts)):
        post = read.post
        renamed = [correction.character for correction in corrections[index] if correction.character]
        character = renamed[-1] if renamed else _character(post, names)
        role = _role(post, character, campaign, masters)
        seats.append(Seat(index, read, character, role, corrections[index], open_rolls=campaign.open_rolls))
    return seats, findings + _unknown_names(seats, campaign)


def _character(post: Post, names: dict[str, str]) -> str:
    speaker = fold(post.speaker or "")
    if names and speaker not in names and post.nickname is None:
        # Some browsers copy the speaker and the nickname as one line.
        speaker = max((name for name in names if speaker.startswith(name + " ")), key=len, default=speaker)
    return names.get(speaker, post.speaker or "")


def _role(post: Post, character: str, campaign: Campaign, masters: set[str]) -> Role:
    if member := campaign.cast.get(character):
        return "npc" if member.npc else "player"
    if post.speaker in GM_SPEAKERS or fold(post.speaker or "") in masters:
        return "gm"
    return "npc" if fold(post.nickname or "") in masters else "player"


def _corrections(
    thread: Thread, campaign: Campaign, names: dict[str, str]
) -> tuple[dict[int, list[Correction]], list[Finding]]:
    placed: dict[int, list[Correction]] = defaultdict(list)
    findings = []
    for correction in campaign.corrections:
        fits = [index for index, post in enumerate(thread.posts) if _fits(correction, post, names)]
        if len(fits) == 1:
            placed[fits[0]].append(correction)
        else:
            variant = "several" if fits else ""
            post = tuple(filter(None, (correction.speaker, correction.time))) or "…"
            findings.append(warning("correction-unused", variant=variant, secret=True, line=correction.line, post=post))
    return placed, findings


def _fits(correction: Correction, post: Post, names: dict[str, str]) -> bool:
    if correction.time and (not post.time or post.time.replace(second=0) != correction.time.replace(second=0)):
        return False
    speaker = fold(correction.speaker or "")
    if speaker and speaker not in (fold(post.speaker or ""), fold(_character(post, names))):
        return False
    return " ".join(fold(correction.contains or "").split()) in " ".join(fold(post.text).split())


def _unknown_names(seats: list[Seat], campaign: Campaign) -> list[Finding]:
    if not campaign.cast and not campaign.strangers:
        return []
    speakers = {seat.character for seat in seats if seat.role != "gm"}
    unlisted = sorted(speakers - set(campaign.cast) - {""})
    findings = []
    for name in campaign.cast:
        parts = [speaker for speaker in unlisted if fold(name) in fold(speaker).split()]
        if name not in speakers and (guess := closest(name, unlisted, 0.75) or next(iter(parts), None)):
            findings.append(warning("name-unknown", variant="near", secret=True, name=name, guess=guess))
    for name, line in campaign.strangers.items():
        if name not in speakers:
            guess = closest(name, speakers)
            findings.append(
                warning("name-unknown", variant="near" if guess else "", secret=True, name=name, line=line, guess=guess)
            )
    return findings
