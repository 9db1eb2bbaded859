"""What each tab of the desk shows, and the forms that it offers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from assistant import InputError, render_report
from assistant.games import game, system_of
from assistant.render.questions import view_questions
from assistant.systems.report import CheckedPost, Question
from assistant.web.desk import fight_forms
from assistant.web.desk.cards import card
from assistant.web.desk.corrections import corrections_group
from assistant.web.desk.forms import Asked, Form, Group
from assistant.web.desk.games import GAMES
from assistant.web.desk.shared_forms import rulings_group
from assistant.web.desk.sitting import Sitting


class Tab(NamedTuple):
    """`dialogs` open over the page; `inline` forms stand in it."""

    context: dict[str, Any]
    dialogs: list[Form]
    inline: list[Form]

    def form(self, form_id: str) -> Form:
        for form in (*self.dialogs, *self.inline):
            if form.id == form_id:
                return form
        raise InputError("desk.error.changed")


def _forms_in(groups: Iterable[Group]) -> list[Form]:
    return [form for group in groups for form in (*group.saved, *group.new)]


def asked(sitting: Sitting) -> list[Asked]:
    """The open questions, with those about surprise and sheets first: their answers settle others."""
    resolution, system = sitting.resolution, sitting.report.system
    if resolution is None:
        return []
    places: dict[tuple[str, ...], int] = {("characters", name): place for place, name in enumerate(sitting.characters)}
    questions = sorted(
        resolution.questions,
        key=lambda one: (one.code != "who-surprised", places.get(one.answer.path if one.answer else (), len(places))),
    )
    found: list[Asked] = []
    for question, view in zip(questions, view_questions(questions, game(system).QUESTIONS, sitting.say), strict=True):
        form = GAMES[system].answer_form(sitting, resolution, question)
        if form and form.table[:1] == ("turns",) and not sitting.turn_table:
            form = None
        if not any(one.message == view.message for one in found):
            answering = form and replace(form, about=_with_its_item(sitting, view.message, form))
            answering, other = _by_turn(sitting, question, answering)
            let_stand = _letting_stand(sitting, question)
            found.append(Asked(view.message, question.blocks, answering, view.warns, let_stand, other))
    return found


def _with_its_item(sitting: Sitting, message: str, form: Form) -> str:
    """A form has no field for the item that it rules on, so its words must name it."""
    item = form.fixed.get("item")
    return (
        f"{message} {sitting.say('desk.of-item', item=item)}"
        if isinstance(item, str) and item not in message
        else message
    )


def _by_turn(sitting: Sitting, question: Question, form: Form | None) -> tuple[Form | None, Form | None]:
    """A late post may count in its own turn or in this one, so each has a button."""
    if form is None or question.code != "post-set-aside":
        return form, None
    label = f"desk.button.count-in-{sitting.report.system}"
    earlier, current = (
        replace(form, fixed={**form.fixed, "turn": turn}, button=sitting.say(label, turn=turn))
        for turn in (question.facts["before"], question.facts["turn"])
    )
    return earlier, current


def _letting_stand(sitting: Sitting, question: Question) -> Form | None:
    if not question.warns or not sitting.turn_table:
        return None
    checked = [*sitting.campaign.checked.get(sitting.stage.turn or 0, ()), question.key]
    # The list is kept out of the form's id, so that the button still works after another has been pressed.
    saved = sitting.saved(*sitting.turn_table) or {}
    return Form("", sitting.turn_table, (), saved, spread=lambda _: {("checked",): checked}, role=question.key)


def _turn(sitting: Sitting) -> Tab:
    rules, resolution, table = GAMES[sitting.report.system], sitting.resolution, sitting.turn_table
    rulings = rules.rulings(sitting, table) if table else []
    questions = asked(sitting)
    picture = rules.draw(sitting, resolution, rulings) if resolution else None
    unfilled = (
        one for one in (resolution.questions if resolution else ()) if one.answer and "attributes" in one.answer.blanks
    )
    all_sheets = fight_forms.all_sheets(sitting) if len({one.facts["character"] for one in unfilled}) > 1 else None
    context = {
        "blocking": [question for question in questions if question.blocks],
        "warnings": [question for question in questions if question.warns],
        "optional": [question for question in questions if not question.blocks and not question.warns],
        "all_sheets": all_sheets,
        "picture": picture,
        "picture_template": rules.template,
        "rulings": rulings_group(sitting, rulings) if table else None,
        "faulty": [(post, _faults(sitting, post)) for post in sitting.stage.posts if post.has_errors],
    }
    optional = [question.form for question in questions if question.form and not question.is_inline]
    inline = [question.form for question in questions if question.form and question.is_inline]
    inline += [form for question in questions for form in (question.other, question.let_stand) if form]
    inline += [all_sheets] if all_sheets else []
    return Tab(context, [*rulings, *optional, *(picture.forms if picture else ())], inline)


def _faults(sitting: Sitting, post: CheckedPost) -> str:
    errors = (finding for finding in post.findings if finding.severity == "error")
    return "; ".join(dict.fromkeys(sitting.say.title(finding, sitting.report.system) for finding in errors))


def _posts(sitting: Sitting) -> Tab:
    shown = [card(sitting, post) for post in sitting.stage.posts]
    # What concerns the paste as a whole is for the GM, not for the forum.
    report, language = replace(sitting.report, findings=()), sitting.say.language
    context = {
        "cards": shown,
        "public_report": render_report(report, "bbcode", language=language, campaign=sitting.campaign),
        "reminder": report.awaited and render_report(report, "reminder", language=language, campaign=sitting.campaign),
    }
    dialogs = [one.correction for one in shown if one.correction]
    return Tab(context, dialogs, [form for one in shown for form in one.clicks])


def _cast(sitting: Sitting) -> Tab:
    group = GAMES[sitting.report.system].sheets(sitting)
    return Tab({"group": group}, _forms_in([group]), [])


def _rules(sitting: Sitting) -> Tab:
    groups = [*GAMES[sitting.report.system].rules(sitting), corrections_group(sitting)]
    return Tab({"groups": [group for group in groups if group.saved or group.new]}, _forms_in(groups), [])


TABS: dict[str, Callable[[Sitting], Tab]] = {"turn": _turn, "posts": _posts, "cast": _cast, "rules": _rules}


def notices(sitting: Sitting) -> list[tuple[str, str]]:
    """The severity and the text of what concerns the whole room."""
    say, report = sitting.say, sitting.report
    found = [(str(one.severity), say.message(one, report.system)) for one in report.findings_at(sitting.stage.turn)]
    if sitting.stage.turn and not sitting.turn_table:
        found.append(("note", say("desk.other-fight", fight=sitting.ruled_fight)))
    return found


def misfit(sitting: Sitting) -> str | None:
    """Why this room may need a campaign of its own: it is of another `game`, or has come to another `fight`."""
    report, campaign = sitting.report, sitting.campaign
    speakers = {post.seat.character for post in report.posts if post.seat.role == "player"} - {""}
    strangers = speakers and campaign.cast and speakers.isdisjoint(campaign.cast)
    # A room with no sign of either game is taken for a fight, so that tells nothing against a chase's campaign.
    is_own_turn = report.other_game and sitting.stage.turn
    has_none_of_its_own = report.other_game and not any(post.turn for post in report.posts)
    if (
        strangers
        or has_none_of_its_own
        or (report.system != "chase" and not is_own_turn and system_of(sitting.thread) == "chase")
    ):
        return "game"
    several = any(finding.code == "several-fights" for finding in report.findings)
    return "fight" if several or (sitting.stage.turn and not sitting.turn_table) else None
