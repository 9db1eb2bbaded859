"""Serves the player's page from the GM's desk."""

from collections.abc import Callable
from pathlib import PurePosixPath
from threading import Lock

from flask import Blueprint, Response, abort, request, url_for

from assistant import Campaign, InputError, explain
from assistant.render.templating import fill
from assistant.render.wording import LANGUAGES, Wording
from assistant.web.player import bundle, page, runtime

# Python's own table comes from the registry on Windows, where it is often wrong about scripts.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
_UNAVAILABLE = 503


class _Shelf:
    """The page's files, made once the runtime is there."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._files: dict[str, bytes] | None = None

    def files(self, may_fetch: bool = False) -> dict[str, bytes] | None:
        with self._lock:
            if self._files is None and (found := runtime.at_hand() or (runtime.fetch() if may_fetch else None)):
                self._files = page.shared_files(found)
            return self._files


def blueprint(get_campaign: Callable[[], Campaign | None]) -> Blueprint:
    """The campaign is asked for at each visit, so the page shows the costs as they are now."""
    routes, shelf = Blueprint("player", __name__), _Shelf()

    @routes.get("/")
    def index() -> Response:
        if files := shelf.files():
            return Response(page.index(files, get_campaign(), _language()), mimetype="text/html")
        # The download may take a minute, so say so first; the notice leads on to `fetch` by itself.
        return _notice("fetching")

    @routes.get("/fetch")
    def fetch() -> Response:
        shelf.files(may_fetch=True)
        return Response(status=303, headers={"Location": url_for(".index")})

    @routes.get("/site.zip")
    def download() -> Response:
        files = shelf.files(may_fetch=True) or {}
        site = files | {page.INDEX: page.index(files, get_campaign(), _language())}
        return Response(bundle.zipped(site.items()), mimetype=_TYPES[".zip"])

    @routes.get("/<name>")
    def file(name: str) -> Response:
        content = page.own_files().get(name) or (shelf.files() or {}).get(name) or abort(404)
        return Response(content, mimetype=_TYPES[PurePosixPath(name).suffix])

    routes.register_error_handler(InputError, _failed)
    routes.after_request(_guarded)
    return routes


def _language() -> str:
    return request.accept_languages.best_match(LANGUAGES) or LANGUAGES[0]


def _notice(kind: str, cause: str = "", status: int = 200) -> Response:
    html = fill("player/notice.html", Wording(_language()), kind=kind, cause=cause, variable=runtime.FOLDER_VARIABLE)
    return Response(html, status, mimetype="text/html")


def _failed(failure: InputError) -> Response:
    kind = "no-runtime" if failure.code.startswith("player.runtime.") else "no-campaign"
    return _notice(kind, explain(failure, _language()), _UNAVAILABLE)


def _guarded(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = f"{page.POLICY}; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-cache"
    return response
