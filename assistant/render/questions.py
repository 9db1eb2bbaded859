"""Words the open questions of a turn, for the GM alone."""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.campaign.model import TRACKS
from assistant.campaign.writing import Answer, toml_lines
from assistant.render.wording import Wording
from assistant.systems.report import Question


class QuestionView(NamedTuple):
    code: str
    message: str
    # The lines for the campaign file that would answer it.
    toml: str
    blocks: bool
    warns: bool = False


def view_questions(questions: Iterable[Question], topic: str, say: Wording) -> list[QuestionView]:
    return [
        QuestionView(one.code, say.say(f"{topic}.{one.code}", one.facts), _toml(one, say), one.blocks, one.warns)
        for one in questions
    ]


def _in_russian(answer: Answer, key: str) -> object:
    """A choice, as the campaign file takes it in Russian."""
    from assistant.campaign.chase import OUTCOMES, ROLES, SURGES  # A gunfight's check loads nothing of the chase.

    value = answer.values[key]
    by_table = {"surges": SURGES, "outcomes": OUTCOMES}.get("".join(answer.path[-1:]))
    choices = by_table or {"list": TRACKS, "role": ROLES}.get(key, {})
    return next((name for name, meant in choices.items() if meant == value and not name.isascii()), value)


def worded_answer(question: Question, say: Wording) -> Answer | None:
    """Its values in the GM's language."""
    answer = question.answer
    if answer is None:
        return None
    if "purpose" in answer.values:
        answer = answer._replace(values={**answer.values, "purpose": say(f"names.purposes.{answer.values['purpose']}")})
    if say.language == "ru":
        answer = answer._replace(values={key: _in_russian(answer, key) for key in answer.values})
    return answer


def _toml(question: Question, say: Wording) -> str:
    answer = worded_answer(question, say)
    if answer is None:
        return ""
    lines = toml_lines(answer, for_mending=True)
    values = lines[len(lines) - len(answer.values) :]
    marked = [
        f"{line}  # {say('report.sample')}" if key in answer.blanks else line
        for key, line in zip(answer.values, values, strict=True)
    ]
    return "\n".join(lines[: len(lines) - len(values)] + marked)
