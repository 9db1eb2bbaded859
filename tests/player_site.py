"""An exported player's page behind a plain file server, for the tests and the benchmark."""

import shutil
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from assistant import InputError, explain
from assistant.web.player import page, runtime
from assistant.web.player.export import export
from tests.browser import Missing

LOADING_MS = 180_000


@cache
def real_runtime():
    """From GM_ASSISTANT_RUNTIME, the cache or the npm package. Tests never call the release address."""
    try:
        found = runtime.at_hand()
        if found is None and not shutil.which("npm"):
            raise Missing(f"no Pyodide: install npm, or name its folder in {runtime.FOLDER_VARIABLE}")
        return found or runtime.fetch()
    except InputError as failure:
        raise Missing(explain(failure, "en")) from None


def export_page(folder, campaign=None):
    files = page.shared_files(real_runtime())
    export(folder, files | {page.INDEX: page.index(files, campaign, "ru")})


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """As on a careless host, WebAssembly has no type of its own."""
        return "application/octet-stream" if str(path).endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        self.server.asked.append(self.path)


@contextmanager
def file_server(folder):
    """Gives a server on loopback, with its `address` and the paths that it was `asked` for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}/", []
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def wait_until_loaded(tab):
    tab.wait_for_selector("#verdict:not([data-status=loading])", timeout=LOADING_MS)
