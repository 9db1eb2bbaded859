"""What the desk needs of each game: its forms, its questions and its picture of a turn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from assistant.systems.report import CheckedPost, Question
from assistant.web.desk import chase_forms, chase_questions, fight_forms, fight_questions, timeline, track
from assistant.web.desk.fields import Field, Option
from assistant.web.desk.forms import Form, Group
from assistant.web.desk.sitting import Sitting


class DeskGame(NamedTuple):
    """`Any` stands for the game's own resolution, and for its picture, which has the `forms` that open from it."""

    sheets: Callable[[Sitting], Group]
    rules: Callable[[Sitting], list[Group]]
    rulings: Callable[[Sitting, tuple[str, ...]], list[Form]]
    # What the GM may call a roll when correcting a post, and the field for retyping its plan.
    roll_labels: Callable[[Sitting], list[Option]]
    plan_fields: Callable[[Sitting, CheckedPost], list[Field]]
    answer_form: Callable[[Sitting, Any, Question], Form | None]
    draw: Callable[[Sitting, Any, list[Form]], Any]
    template: str


GAMES = {
    "ellinwood": DeskGame(
        fight_forms.sheets,
        fight_forms.rules,
        fight_forms.rulings,
        fight_forms.roll_labels,
        fight_forms.plan_fields,
        fight_questions.answer_form,
        timeline.draw,
        "desk/timeline.html",
    ),
    "chase": DeskGame(
        chase_forms.sheets,
        chase_forms.rules,
        chase_forms.rulings,
        chase_forms.roll_labels,
        chase_forms.plan_fields,
        chase_questions.answer_form,
        track.draw,
        "desk/track.html",
    ),
}
