"""The page's files, the same for a static host and for the desk."""

from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any

from assistant.campaign import Campaign
from assistant.campaign.chase import TRAIT_DICE
from assistant.render.templating import fill
from assistant.render.wording import LANGUAGES, Wording, topic
from assistant.resources import resource
from assistant.web.player import bundle
from assistant.web.player.runtime import VERSION, Runtime
from assistant.web.player.settings import fight_rules, public_settings

INDEX = "index.html"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; "
    "style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'"
)
_OWN = ("player.css", "icon.svg", "editor.js", "results.js", "checker.js", "player.js", "worker.js")


def own_files() -> dict[str, bytes]:
    """The styles and scripts. The colours are the report's."""
    files = {name: resource(f"templates/player/{name}").read_bytes() for name in _OWN}
    return files | {"base.css": resource("templates/report/style.css").read_bytes()}


def shared_files(runtime: Runtime) -> dict[str, bytes]:
    """All but the index, which alone depends on the campaign. No folders, so any host's upload form will do."""
    # Some hosts don't know that `.mjs` is a script, and a browser then refuses it.
    python = {name.replace(".mjs", ".js"): content for name, content in runtime.items()}
    return own_files() | python | {"assistant.zip": bundle.archive(), "licenses.txt": _licences().encode()}


def index(files: dict[str, bytes], campaign: Campaign | None, language: str) -> bytes:
    """The template is given the public settings, and never the campaign."""
    settings = public_settings(campaign)
    # A hash in each address keeps a browser from mixing a new page with the files of an old one.
    addresses = {name: f"{name}?v={sha256(content).hexdigest()[:10]}" for name, content in files.items()}
    data = {
        "settings": settings,
        "words": {one: _words(Wording(one)) for one in LANGUAGES},
        "prices": {one: _prices(settings, Wording(one)) for one in LANGUAGES},
        "files": {
            name: {"address": addresses[name], "size": len(content)}
            for name, content in files.items()
            if PurePosixPath(name).stem.startswith(("pyodide", "python", "assistant", "worker"))
        },
    }
    return fill(
        "player/index.html", Wording(language), policy=POLICY, address=addresses, data=data, dice=TRAIT_DICE
    ).encode()


def _words(say: Wording) -> dict[str, str]:
    return {key: say(f"player.page.{key}") for key in topic("player")["page"]}


def _prices(settings: dict[str, Any], say: Wording) -> list[dict[str, object]]:
    return [
        {
            "name": action.name,
            "aliases": ", ".join(action.aliases),
            "cost": say("player.no-price") if action.cost is None else say("player.price", cost=action.cost),
            "roll": bool(action.test),
        }
        for action in fight_rules(settings).actions.values()
        if action.cost is not None or action.test
    ]


def _licences() -> str:
    notices = [Wording(language)("player.licences", version=VERSION) for language in LANGUAGES]
    return "\n\n".join([*notices, *(f"=== {library} ===\n\n{text}" for library, text in bundle.licences())])
