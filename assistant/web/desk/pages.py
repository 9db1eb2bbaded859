"""What each tab of the desk shows, and the forms that it offers."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from assistant import InputError, Resolution, explain, render_report, write_post
from assistant.games import game, system_of
from assistant.render.report_view import awaited_lines
from assistant.render.wording import Wording, topic
from assistant.systems.report import CheckedPost
from assistant.web.desk import cards, preview
from assistant.web.desk.forms import Form, Group
from assistant.web.desk.games import desk_game
from assistant.web.desk.questions import asked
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


def _turn(sitting: Sitting) -> Tab:
    rules, resolution, table = desk_game(sitting.report.system), sitting.resolution, sitting.turn_table
    rulings = rules.rulings(sitting, table) if table else []
    questions = asked(sitting, resolution) if resolution else []
    picture = rules.draw(sitting, resolution, rulings) if resolution else None
    context = {
        "blocking": [question for question in questions if question.blocks],
        "optional": [question for question in questions if not question.blocks],
        "picture": picture,
        "picture_template": rules.template,
        "rulings": rulings_group(sitting, rulings) if table else None,
        "faulty": [(post, _faults(sitting, post)) for post in sitting.stage.posts if post.has_errors],
    }
    optional = [question.form for question in questions if question.form and not question.blocks]
    inline = [question.form for question in questions if question.form and question.blocks]
    return Tab(context, [*rulings, *optional, *(picture.forms if picture else ())], inline)


def _faults(sitting: Sitting, post: CheckedPost) -> str:
    errors = (finding for finding in post.findings if finding.severity == "error")
    return "; ".join(dict.fromkeys(sitting.say.title(finding, sitting.report.system) for finding in errors))


def _posts(sitting: Sitting) -> Tab:
    shown = [cards.card(sitting, post) for post in sitting.stage.posts]
    report, language = sitting.report, sitting.say.language
    context = {
        "cards": shown,
        "public_report": render_report(report, "bbcode", language=language, campaign=sitting.campaign),
        "reminder": report.awaited and render_report(report, "reminder", language=language, campaign=sitting.campaign),
    }
    dialogs = [card.correction for card in shown if card.correction]
    return Tab(context, dialogs, [form for card in shown for form in card.clicks])


def _cast(sitting: Sitting) -> Tab:
    group = desk_game(sitting.report.system).sheets(sitting)
    return Tab({"group": group}, _forms_in([group]), [])


def _rules(sitting: Sitting) -> Tab:
    groups = [*desk_game(sitting.report.system).rules(sitting), cards.corrections(sitting)]
    return Tab({"groups": [group for group in groups if group.saved or group.new]}, _forms_in(groups), [])


TABS: dict[str, Callable[[Sitting], Tab]] = {"turn": _turn, "posts": _posts, "cast": _cast, "rules": _rules}


def explained(failure: InputError, say: Wording) -> str:
    """The desk has its own words for an error whose usual cure is a command or a key."""
    if failure.code in topic("desk")["error"]:
        failure = InputError(f"desk.error.{failure.code}", **failure.facts)
    return explain(failure, say.language)


def notices(sitting: Sitting) -> list[tuple[str, str]]:
    """The severity and the text of what concerns the whole room."""
    say, report = sitting.say, sitting.report
    found = [(finding.severity, say.message(finding, report.system)) for finding in report.findings]
    speakers = {post.seat.character for post in report.posts if post.seat.role == "player"} - {""}
    strangers = speakers and sitting.campaign.cast and speakers.isdisjoint(sitting.campaign.cast)
    if strangers or (system_of(sitting.thread) == "chase" != report.system):
        found.insert(0, ("warning", say("desk.other-campaign")))
    if sitting.stage.turn and not sitting.turn_table:
        found.append(("note", say("desk.other-fight", fight=sitting.ruled_fight)))
    return [(str(severity), text) for severity, text in found]


def waiting(sitting: Sitting) -> list[str]:
    return list(awaited_lines(sitting.report.awaited, sitting.say))


def post_pane(sitting: Sitting, resolution: Resolution, reader: str) -> dict[str, Any]:
    say = sitting.say
    post = write_post(resolution, language=say.language)
    npcs = {name for name, member in sitting.campaign.cast.items() if member.npc}
    readers = {
        preview.GM: say("desk.reader.gm"),
        preview.GUEST: say("desk.reader.guest"),
        **{preview.as_player(name): name for name in sitting.characters if name not in npcs},
    }
    reader = reader if reader in readers else preview.GM
    own_words = {say("fight.stand-ins"): say("desk.stand-ins")}
    return {
        "text": post.text,
        "nodes": preview.preview(post.text, reader),
        "messages": [
            (message, preview.preview(message.text, reader))
            for message in post.messages
            if reader in (preview.GM, preview.as_player(message.to))
        ],
        "readers": readers,
        "reader": reader,
        "open": sum(question.blocks for question in resolution.questions),
        "notices": [own_words.get(text, text) for text in game(sitting.report.system).notices(resolution, say)],
    }
