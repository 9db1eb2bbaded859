"""Prints a resolved round: the forum post, the GM's sheet and JSON."""

from typing import Any

from assistant.render.chase_view import private_lines, public_view, whole_view
from assistant.render.forums import Forum, ForumPost, Message
from assistant.render.questions import view_questions
from assistant.render.report_json import JSON_VERSION
from assistant.render.terminal import painter
from assistant.render.wording import Wording
from assistant.systems.chase.model import Attack
from assistant.systems.chase.resolving import ChaseResolution, Standing


def _ending(resolution: ChaseResolution, say: Wording) -> str | None:
    """A GM who calls the end tells why in their own words."""
    if not (ending := resolution.ending):
        return None
    aboard = {runner.name: runner.passengers for runner in resolution.runners if "escape" in ending.cause}
    names = tuple(one for name in ending.names for one in (name, *aboard.get(name, ())))
    many = "-many" if "escape" in ending.cause and len(names) > 1 else ""
    earlier = tuple(one.name for one in resolution.runners if one.gone and one.fate == "escaped")
    is_old_news = ending.cause == "escape" and set(ending.names) <= set(earlier)
    is_told = bool(names) if ending.cause == "gm" else not is_old_news
    told = [say(f"chase-post.ending.{ending.cause}{many}", names=names)] if is_told else []
    stopped = tuple(one.name for one in resolution.runners if one.fate == "out" and one.role == "quarry")
    left = tuple(one.name for one in resolution.runners if not one.fate and one.role == "quarry")
    if ending.cause == "alone" and stopped and not left:
        told = [say("chase-post.ending.gm", names=stopped)]
    if (ending.cause == "gm" or is_old_news) and earlier:
        told.append(say("chase-post.ending.escaped-earlier", names=earlier))
    if ending.cause == "escape" and left:
        told.append(say("chase-post.ending.unpursued", names=left))
    if ending.cause == "limit-escape" and left:
        told.append(say("chase-post.ending.gm", names=left))
    if resolution.in_danger:
        told.append(say("chase-post.ending.in-danger", names=resolution.in_danger))
    return " ".join(told)


def _fill(name: str, resolution: ChaseResolution, say: Wording, **context: object) -> str:
    from assistant.render.templating import fill  # Jinja is slow to import, and JSON needs none of it.

    return fill(
        f"chase/{name}",
        say,
        resolution.campaign.templates,
        turn=resolution.turn,
        complete=resolution.complete,
        awaited=resolution.awaited,
        ending=_ending(resolution, say),
        **context,
    )


def forum_post(resolution: ChaseResolution, say: Wording, forum: Forum) -> ForumPost:
    secrets = private_lines(resolution, say)
    text = _fill(
        "post.bbcode",
        resolution,
        say,
        forum=forum,
        round=public_view(resolution, say),
        fingerprint=resolution.fingerprint,
        private={name: lines for name, lines in secrets.items() if forum.can_address(name)},
    )
    messages = (
        Message(name, _fill("message.bbcode", resolution, say, lines=lines))
        for name, lines in secrets.items()
        if not forum.can_address(name)
    )
    return ForumPost(text, tuple(messages))


def notices(resolution: ChaseResolution, say: Wording) -> list[str]:
    if not resolution.complete:
        return [say("chase-post.still-open", turn=resolution.turn)]
    from_seed = any(runner.hand and not runner.by_hand for runner in resolution.runners)
    is_race = not any(runner.role == "quarry" for runner in resolution.runners)
    is_called = resolution.ending and resolution.ending.cause == "gm"
    untold = [say("chase-post.tell-ending")] if is_called and is_race else []
    may_reveal = resolution.ending and from_seed and not resolution.in_danger
    return [*untold, say("chase-post.may-reveal")] if may_reveal else untold


def gm_sheet(resolution: ChaseResolution, say: Wording, colour: bool) -> str:
    return _fill(
        "sheet.txt",
        resolution,
        say,
        round=whole_view(resolution, say),
        questions=view_questions(resolution.questions, "chase-questions", say),
        notices=notices(resolution, say),
        paint=painter(colour),
    )


def resolution_data(resolution: ChaseResolution, say: Wording) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "turn": resolution.turn,
        "runners": [_runner_data(runner) for runner in resolution.runners],
        "attacks": [_attack_data(attack) for attack in resolution.attacks],
        "complete": resolution.complete,
        "awaited": resolution.awaited,
        "reshuffled": resolution.reshuffled,
        "ending": resolution.ending._asdict() if resolution.ending else None,
        "questions": [one._asdict() for one in view_questions(resolution.questions, "chase-questions", say)],
    }


def _runner_data(runner: Standing) -> dict[str, Any]:
    met, result = runner.complication, runner.test.result if runner.test else None
    return {
        "character": runner.name,
        "total": result.total if result else None,
        "cards": runner.earned,
        "tokens": runner.tokens,
        "escaped": runner.fate == "escaped",
        "out": runner.fate == "out",
        "critical": bool(result and result.critical),
        "hand": None if runner.hand is None else list(map(str, runner.hand)),
        "kept": str(runner.kept) if runner.kept else None,
        "surge": runner.surge._asdict() if runner.surge else None,
        "complication": met and {"kind": met.kind, "passed": bool(met.test.result.successes) if met.test else None},
        "bennies": runner.bennies,
        "passengers": runner.passengers,
    } | ({"secret": True} if runner.test and runner.test.hidden else {})


def _attack_data(attack: Attack) -> dict[str, Any]:
    return {
        "character": attack.character,
        "target": attack.target,
        "allowed": attack.allowed,
        "penalty": attack.reach.penalty,
        "melee": attack.melee,
        "cause": attack.reach.cause,
        "modifier": attack.modifier if attack.allowed else None,
    } | ({"secret": True} if attack.audience is not None else {})
