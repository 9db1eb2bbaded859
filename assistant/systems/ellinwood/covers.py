"""Offers the public lines for what a character does only for show."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from assistant.campaign.model import Narration
from assistant.parsing.deeds import is_attack
from assistant.parsing.stems import named
from assistant.parsing.third_person import follows_a_name, retold
from assistant.patterns import rare
from assistant.systems.ellinwood.fight import PlayedTurn
from assistant.systems.ellinwood.lanes import ZERO
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step

_NOTE = rare(r" \([^()]*\)$")


def offer_covers(played: PlayedTurn, narration: Sequence[Narration]) -> None:
    """One who has no line in the post is plainly hiding something. An attack has an outcome, so it can't be a show."""
    for move in played.moves.values():
        shown = [step for step in move.cover if not step.secret]
        told = {one.text for one in narration if one.to is None and named(one.text, [move.character])}
        is_hidden = any(step.is_unseen for step in move.steps)
        can_show = is_hidden and not any(is_attack(step.text) for step in shown)
        lines = _cover_lines(played, move, shown) if can_show else {}
        if told or lines:
            _withdraw_warning(played, move)
        # A line in the GM's own words stands for them all.
        for at, text in lines.items() if told <= set(lines.values()) else ():
            if text not in told:
                _offer_line(played, move, at, text)
        if not told and not lines:
            _offer_open_words(played, move)


def _withdraw_warning(played: PlayedTurn, move: Move) -> None:
    """One asks the GM to tell what the others see. The other, to play the cover after all, is left as a choice."""
    questions = played.tester.questions
    questions[:] = [
        one._replace(warns=False)
        if (one.code, one.facts.get("character")) == ("covers-dropped", move.character)
        else one
        for one in questions
        if (one.code, one.facts.get("character")) != ("cover-dropped", move.character)
    ]


def _offer_line(played: PlayedTurn, move: Move, at: Fraction, text: str) -> None:
    answer = played.tester.ruling("narration", "", at=at, text=text)
    code = "cover-shown" if at <= played.points else "cover-unfinished"
    played.tester.warn(code, answer, character=move.character, at=at, text=text)


def _cover_lines(played: PlayedTurn, move: Move, shown: list[Step]) -> dict[Fraction, str]:
    ending: dict[Fraction, list[Step]] = {}
    for track in dict.fromkeys(step.track for step in shown):
        for step, end in _apparent_ends(played, move, track):
            if step in shown:
                ending.setdefault(end, []).append(step)
    return {at: _as_narration(ending[at]) for at in sorted(ending)}


def _apparent_ends(played: PlayedTurn, move: Move, track: str) -> Iterator[tuple[Step, Fraction]]:
    """By what the others have seen alone: the secret items' own moments would give them away."""
    lost = played.lost.get(move.character) or ZERO
    begun = (one for one in played.lanes[move.character].entries if one.start < ZERO and one.step.track == track)
    free = max([lost, *(one.until for one in begun if not one.step.is_unseen)])
    listed = (one for one in (*move.steps, *move.cover) if one.track == track and not (one.secret or one.restates))
    for step in sorted(listed, key=place_in_thread):
        start = max(free, (step.start or ZERO) + lost)
        if start >= played.points:
            return
        free = played.points if step.cost is None else start + step.cost
        yield step, free or played.points


def place_in_thread(step: Step) -> tuple[int, int]:
    return step.seat.index if step.seat else 0, step.span.start if step.span else 0


def _offer_open_words(played: PlayedTurn, move: Move) -> None:
    """«Заканчиваю седлать», said openly of an item begun in secret. Only the open words are offered."""
    lanes = played.lanes[move.character]
    for step, begun in lanes.restated.items():
        for entry in (one for one in lanes.entries if one.step is begun and begun.is_unseen and not step.secret):
            text = _as_narration([step])
            answer = played.tester.ruling("narration", "", at=min(entry.until, played.points), text=text)
            played.tester.warn("rest-unseen", answer, character=move.character, item=step.text, text=text)


def _as_narration(steps: Sequence[Step]) -> str:
    deeds = retold(", ".join(step.text[0].lower() + _NOTE.sub("", step.text[1:]) for step in steps))
    return f"{steps[0].character}{'' if follows_a_name(deeds) else ':'} {deeds}."
