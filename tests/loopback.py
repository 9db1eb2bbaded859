"""A forum of our own on loopback."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Visit(BaseHTTPRequestHandler):
    """One request. The site's `answer` gives a page, or writes the reply itself."""

    def do_GET(self):
        self.query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.visits.append(self)
        with suppress(ConnectionError):
            if (page := self.server.answer(self)) is not None:
                self.send(page)

    def send(self, body="", status=200, **headers):
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content_Length": len(content)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(content)

    def drip(self, start):
        """A byte at a time, until the test is over."""
        self.wfile.write(start)
        while not self.server.over.wait(0.02):
            self.wfile.write(b"a")

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Visit)
        self.answer, self.visits, self.over = answer, [], threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}"

    @property
    def cookies(self):
        return [visit.headers.get("Cookie") for visit in self.visits]


@contextmanager
def running(answer):
    with Site(answer) as site:
        threading.Thread(target=site.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield site
        finally:
            site.over.set()
            site.shutdown()
