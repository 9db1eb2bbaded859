"""Prints a resolved turn: the forum post, the GM's sheet and JSON."""

from itertools import groupby
from typing import Any

from assistant.render.fight_view import private_stories, public_amendment, public_story, whole_story
from assistant.render.forums import Forum, ForumPost, Message
from assistant.render.questions import view_questions
from assistant.render.report_json import JSON_VERSION
from assistant.render.templating import fill
from assistant.render.terminal import painter, time_bar
from assistant.render.wording import Wording
from assistant.systems.ellinwood.resolving import FightResolution


def forum_post(resolution: FightResolution, say: Wording, forum: Forum) -> ForumPost:
    own = resolution.campaign.templates
    secrets = private_stories(resolution, say)
    text = fill(
        "fight/post.bbcode",
        say,
        own,
        forum=forum,
        turn=resolution.turn,
        story=public_story(resolution, say),
        amendment=public_amendment(resolution, say),
        private={name: story for name, story in secrets.items() if forum.can_address(name)},
        absent=resolution.absent,
        awaited=resolution.awaited,
        last=resolution.last,
    )
    messages = (
        Message(name, fill("fight/message.bbcode", say, own, forum=forum, turn=resolution.turn, story=story))
        for name, story in secrets.items()
        if not forum.can_address(name)
    )
    return ForumPost(text, tuple(messages))


def notices(resolution: FightResolution, say: Wording) -> list[str]:
    return (
        [say("fight.stand-ins" if resolution.turn == 1 else "fight.stand-ins.short")]
        if resolution.stand_in_scales
        else []
    )


def gm_sheet(resolution: FightResolution, say: Wording, colour: bool) -> str:
    lanes = sorted(
        resolution.timeline, key=lambda event: (event.entry.step.character, event.entry.step.track, event.entry.start)
    )
    return fill(
        "fight/sheet.txt",
        say,
        resolution.campaign.templates,
        turn=resolution.turn,
        story=whole_story(resolution, say),
        lanes={
            name: [
                (
                    time_bar(e.entry.start, e.entry.until, resolution.points),
                    e.entry.start,
                    e.entry.until,
                    e.entry.step.text,
                )
                for e in events
            ]
            for name, events in groupby(lanes, key=lambda event: event.entry.step.character)
        },
        unbegun={
            name: [step.text for step in steps]
            for name, steps in groupby(resolution.unbegun, key=lambda step: step.character)
        },
        questions=view_questions(resolution.questions, "questions", say),
        notices=notices(resolution, say),
        paint=painter(colour),
    )


def resolution_data(resolution: FightResolution, say: Wording) -> dict[str, Any]:
    tests = [
        {
            "character": test.character,
            "purpose": test.purpose,
            "target": test.target,
            "roll": test.roll,
            "success": test.outcome.success,
            "degree": test.outcome.degree,
        }
        | ({"secret": True} if test.audience is not None else {})
        for test in resolution.tests
    ]
    timeline = [
        {
            "character": entry.step.character,
            "track": entry.step.track,
            "number": entry.step.number,
            "start": entry.start,
            "end": entry.until,
            "finished": finished,
        }
        | ({"stopped": True} if entry.stopped is not None else {})
        | ({"secret": True} if audience is not None else {})
        | ({"winner": contest.winner, "superiority": contest.superiority} if contest else {})
        for entry, finished, audience, _, contest, _ in resolution.timeline
    ]
    return {
        "version": JSON_VERSION,
        "turn": resolution.turn,
        "tests": tests,
        "timeline": timeline,
        "awaited": resolution.awaited,
        "stand_in_scales": resolution.stand_in_scales,
        "questions": [question._asdict() for question in view_questions(resolution.questions, "questions", say)],
    }
