"""The desk's addresses. A page is plain HTML; a form is posted by the page's script and answered in JSON."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, abort, jsonify, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from assistant import Campaign, InputError, limits
from assistant.campaign.editing import Remove
from assistant.render.escaping import printable
from assistant.render.report_view import awaited_lines
from assistant.render.templating import fill
from assistant.render.wording import LANGUAGES, Wording
from assistant.resources import resource
from assistant.sources import join_threads
from assistant.web.desk import guard, pages
from assistant.web.desk.intake import addresses_in, take_room
from assistant.web.desk.pane import post_pane
from assistant.web.desk.sitting import Sitting
from assistant.web.desk.wording import DeskWording
from assistant.web.desk.workspace import DEMOS, Workspace, name_for
from assistant.web.player.serving import blueprint as player_page

OWN = "room"
_LANGUAGE_COOKIE = "gm-assistant-language"
_YEAR = 365 * 24 * 3600
_ASSETS = {
    "base.css": ("report/style.css", "text/css"),
    "desk.css": ("desk/desk.css", "text/css"),
    "pictures.css": ("desk/pictures.css", "text/css"),
    "desk.js": ("desk/desk.js", "text/javascript"),
    "drafts.js": ("desk/drafts.js", "text/javascript"),
    "icon.svg": ("desk/icon.svg", "image/svg+xml"),
}


def create_app(campaign: Path, language: str = "ru") -> Flask:
    """`campaign` needn't exist yet. `language` holds until the GM picks one on the page."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=limits.INPUT_BYTES, MAX_FORM_MEMORY_SIZE=limits.INPUT_BYTES)
    desk = _Desk(Workspace(campaign), language)
    app.before_request(desk.turn_away_strangers)
    app.after_request(guard.protect)
    app.register_error_handler(InputError, desk.refuse)
    app.register_error_handler(HTTPException, desk.refuse_request)
    app.get("/")(desk.start)
    app.get("/assets/<name>")(_asset)
    app.get("/<place>/")(desk.show)
    app.post("/<place>/")(desk.save)
    app.post("/<place>/undo")(desk.undo)
    app.post("/open")(desk.open_room)
    app.post("/demo")(desk.open_demo)
    app.post("/campaign")(desk.choose_campaign)
    app.post("/language")(desk.choose_language)
    app.register_blueprint(player_page(desk.own_campaign), url_prefix="/player")
    return app


def _asset(name: str) -> Response:
    path, kind = _ASSETS.get(name) or abort(404)
    return send_from_directory(resource("templates"), path, mimetype=kind)


def _link(current: dict[str, str], **changes: str) -> str:
    return "?" + urlencode({key: value for key, value in (current | changes).items() if value})


class _Desk:
    def __init__(self, own: Workspace, language: str) -> None:
        self.own = own
        self.language = language
        self.places = {OWN: own}

    @property
    def say(self) -> Wording:
        chosen = request.cookies.get(_LANGUAGE_COOKIE, "")
        return DeskWording(chosen if chosen in LANGUAGES else self.language)

    def own_campaign(self) -> Campaign | None:
        text = self.own.text()
        return self.own.parse(text) if text else None

    def _workspace(self, place: str) -> Workspace:
        if place in DEMOS and place not in self.places:
            self.places[place] = Workspace.demo(place)
        return self.places.get(place) or abort(404)

    def _page(self, name: str, **context: Any) -> str:
        return fill(f"desk/{name}.html", self.say, **context)

    def turn_away_strangers(self) -> Response | None:
        return (
            Response(self.say("desk.error.foreign"), 403, mimetype="text/plain") if guard.is_foreign(request) else None
        )

    def refuse(self, failure: InputError, status: int = 422) -> ResponseReturnValue:
        message = printable(self.say.error(failure))
        if request.method != "POST":
            return self._page("error", message=message), status
        stale = failure.code == "desk.error.changed"
        return jsonify(error=message, field=failure.facts.get("field"), stale=stale), 409 if stale else status

    def refuse_request(self, failure: HTTPException) -> ResponseReturnValue:
        code = {404: "no-page", 413: "too-large", 500: "fault"}.get(failure.code or 0, "bad-request")
        return self.refuse(InputError(f"desk.error.{code}", megabytes=limits.INPUT_BYTES // 2**20), failure.code or 400)

    def start(self) -> str:
        return self._page("start", workspace=self.own, demos=DEMOS)

    def _sitting(self, workspace: Workspace) -> tuple[Sitting, str]:
        if workspace.thread is None:
            raise InputError("desk.error.no-room")
        sitting = Sitting(workspace, workspace.thread, request.args.get("stage", ""), self.say)
        name = request.args.get("tab", "")
        return sitting, name if name in pages.TABS else "turn" if sitting.stage.turn else "posts"

    def show(self, place: str) -> ResponseReturnValue:
        workspace = self._workspace(place)
        if workspace.thread is None:
            return redirect("/")
        with workspace.lock:
            sitting, name = self._sitting(workspace)
            tab, reader, resolution = pages.TABS[name](sitting), request.args.get("as", ""), sitting.resolution
            return self._page(
                name,
                **tab.context,
                sitting=sitting,
                place=place,
                workspace=workspace,
                tab=name,
                dialogs=list({form.id: form for form in tab.dialogs}.values()),
                link=partial(_link, {"stage": sitting.stage.key, "tab": name, "as": reader}),
                notices=pages.notices(sitting),
                misfit=workspace.file and pages.misfit(sitting),
                new_name=name_for(sitting.thread),
                waiting=list(awaited_lines(sitting.awaited, self.say)),
                unanswered=sum(question.blocks for question in pages.asked(sitting)),
                pane=resolution and post_pane(sitting, resolution, reader),
                failure=sitting.failure and self.say.error(sitting.failure),
            )

    def save(self, place: str) -> Response:
        workspace = self._workspace(place)
        with workspace.lock:
            sitting, name = self._sitting(workspace)
            if request.form.get("revision") != sitting.revision:
                raise InputError("desk.error.changed")
            form = pages.TABS[name](sitting).form(request.form.get("form", ""))
            removing = "remove" in request.form
            changes = [*map(Remove, form.removes)] if removing else form.changes(request.form.getlist, self.say)
            try:
                if changes:
                    workspace.change(sitting.text, changes)
            except InputError as failure:
                raise form.reworded(failure, removing) from None
        done = "unchanged" if not changes else "removed" if removing and form.fields else "saved"
        return jsonify(done=self.say(f"desk.done.{done}"), undo=bool(changes))

    def undo(self, place: str) -> Response:
        workspace = self._workspace(place)
        with workspace.lock:
            workspace.undo()
        return jsonify(done=self.say("desk.done.undone"))

    def open_room(self) -> Response:
        files = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
        text = request.form.get("text", "")
        thread = take_room(text, request.form.get("html", ""), files)
        with self.own.lock:
            addresses = [] if files else addresses_in(text)
            if self.own.thread and request.form.get("join"):
                thread, addresses = join_threads([self.own.thread, thread]), []
            self.own.addresses = addresses
            self.own.open_room(thread, self.say.language)
        return jsonify(go=f"/{OWN}/")

    def open_demo(self) -> Response:
        """Each visit from the first screen starts the example afresh."""
        name = request.form.get("demo", "")
        if name not in DEMOS:
            abort(404)
        self.places.pop(name, None)
        return jsonify(go=f"/{name}/")

    def choose_campaign(self) -> Response:
        with self.own.lock:
            if "file" in request.form:
                self.own.switch_to(request.form["file"], self.say.language)
            else:
                name, inherit = request.form.get("name", ""), "inherit" in request.form
                self.own.start_campaign(name, inherit, "for-room" in request.form, self.say.language)
        return jsonify(done=self.say("desk.done.campaign"))

    def choose_language(self) -> Response:
        response = jsonify(reload=True)
        language = Wording(request.form.get("language", "")).language
        response.set_cookie(_LANGUAGE_COOKIE, language, max_age=_YEAR, httponly=True, samesite="Lax")
        return response
