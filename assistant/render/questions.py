"""Words the open questions of a turn, for the GM alone."""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.campaign.model import TRACKS
from assistant.campaign.writing import toml_lines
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


def _toml(question: Question, say: Wording) -> str:
    answer = question.answer
    if answer is None:
        return ""
    if "purpose" in answer.values:
        answer = answer._replace(values={**answer.values, "purpose": say(f"names.purposes.{answer.values['purpose']}")})
    if "list" in answer.values and say.language == "ru":
        spelt = next(name for name, track in TRACKS.items() if track == answer.values["list"] and not name.isascii())
        answer = answer._replace(values={**answer.values, "list": spelt})
    lines = toml_lines(answer, for_mending=True)
    values = lines[len(lines) - len(answer.values) :]
    marked = [
        f"{line}  # {say('report.sample')}" if key in answer.blanks else line
        for key, line in zip(answer.values, values, strict=True)
    ]
    # TOML allows a plain section only once.
    note = "" if answer.repeats else f"  # {say('report.section-once')}"
    return "\n".join([header + note for header in lines[: len(lines) - len(values)]] + marked)
