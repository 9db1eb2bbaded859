"""What the desk needs of each game: its forms and its picture of a turn."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from assistant.web.desk.fields import Field, Option
from assistant.web.desk.forms import Form, Group
from assistant.web.desk.sitting import Sitting

_MODULES = {"ellinwood": ("fight_forms", "timeline"), "chase": ("chase_forms", "track")}


class DeskGame(NamedTuple):
    sheets: Callable[[Sitting], Group]
    rules: Callable[[Sitting], list[Group]]
    rulings: Callable[[Sitting, tuple[str, ...]], list[Form]]
    answer_fields: Callable[[Sitting, tuple[str, ...]], list[Field]]
    roll_labels: Callable[[Sitting], list[Option]]
    # From the game's resolution and the turn's rulings. It has the `forms` that open from it.
    draw: Callable[[Sitting, Any, list[Form]], Any]
    template: str


def desk_game(system: str) -> DeskGame:
    forms, picture = (import_module(f"{__package__}.{name}") for name in _MODULES[system])
    template = f"desk/{_MODULES[system][1]}.html"
    return DeskGame(
        forms.sheets, forms.rules, forms.rulings, forms.answer_fields, forms.roll_labels, picture.draw, template
    )
