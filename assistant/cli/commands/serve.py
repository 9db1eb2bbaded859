"""`gm-assistant serve`."""

import errno
import os
import socket
from argparse import ArgumentParser, Namespace
from pathlib import Path
from threading import Thread

from assistant import InputError, limits
from assistant.cli.console import FINE, Console
from assistant.render.wording import Wording

HELP = "desk.help"
HOST = "127.0.0.1"
# The browser keeps drafts by port, so the usual one is tried first.
USUAL_PORT = 8765
_SPARE_PORTS = 20
_LAST_PORT = 65535


def add_arguments(parser: ArgumentParser, say: Wording) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=say("desk.help.port", port=USUAL_PORT))
    parser.add_argument("--campaign", metavar="FILE", help=say("desk.help.campaign"))
    parser.add_argument("--no-browser", action="store_true", help=say("desk.help.no-browser"))


def run(arguments: Namespace, console: Console) -> int:
    import logging
    import webbrowser

    from waitress.server import create_server

    from assistant.web.desk.app import create_app
    from assistant.web.desk.workspace import latest_campaign

    campaign = Path(arguments.campaign or latest_campaign(Path()) or "campaign.toml").expanduser().absolute()
    if campaign.is_dir():
        raise InputError("desk.error.campaign-is-folder", name=str(campaign))
    # It warns whenever one request waits for another.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(campaign, console.language)
    with _listen(arguments.port) as listener:
        # With room to spare, so that the refusal of a large page comes from the desk, in words.
        server = create_server(app, sockets=[listener], max_request_body_size=2 * limits.INPUT_BYTES)
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        console.tell(console.say("desk.serving", address=address, campaign=str(campaign)))
        if not arguments.no_browser:
            # Some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    return FINE


def _listen(port: int | None) -> socket.socket:
    """Without a `port`, the first free one from the usual."""
    if port is not None and not 0 <= port <= _LAST_PORT:
        raise InputError("desk.error.port-range", last=_LAST_PORT)
    for candidate in range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]:
        try:
            return socket.create_server((HOST, candidate))
        except OSError as failure:
            if failure.errno != errno.EADDRINUSE and port is not None:
                raise InputError("desk.error.port-refused", port=port, cause=os.strerror(failure.errno or 0)) from None
    raise InputError("desk.error.port-busy", port=USUAL_PORT if port is None else port)
