"""Asks a forum for one address, politely and within bounds."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urljoin

import requests
import urllib3

from assistant import limits
from assistant.errors import InputError
from assistant.sources.cookies import Origin, origin_of
from assistant.version import __version__

USER_AGENT = f"gm-assistant/{__version__} (reads one thread for its game master)"

_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING = (408, 429, 500, 502, 503, 504)
_REFUSALS = {401: "login", 403: "forbidden", 404: "missing", 410: "missing", 429: "busy"}
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Manners:
    """In seconds. `silence` bounds one wait for the server, and `patience` a whole reply."""

    pause: float = 1
    silence: float = 15
    patience: float = 60
    attempts: int = 3
    longest_wait: float = 120
    sleep: Callable[[float], None] = time.sleep


class Reply(NamedTuple):
    """`address` is where the redirects led."""

    address: str
    content: bytes
    logged_in: bool


class Failure(Exception):
    """`cause` is a key of `causes` in the wording. The library's own message may quote headers, so it is dropped."""

    def __init__(self, cause: str, passing: bool = False, wait: float = 0) -> None:
        super().__init__(cause)
        self.cause, self.passing, self.wait = cause, passing, wait

    def refusal(self, name: str) -> InputError:
        return InputError("sources.not-fetched", name=name, cause=self.cause)


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Otherwise the library reads a redirect's whole body, even when told not to follow it."""


class Client:
    """Keeps each origin's cookies apart, ports included, which a cookie jar doesn't."""

    def __init__(self, manners: Manners, waiting: Callable[[float], None]) -> None:
        self._manners, self._waiting = manners, waiting
        self._session = _Session()
        self._session.headers.update({"User-Agent": USER_AGENT, "Accept-Encoding": "gzip, deflate"})
        # With no `auth` of ours, the library would send passwords from ~/.netrc.
        self._session.auth = lambda request: request
        self._cookies: dict[Origin, dict[str, str]] = defaultdict(dict)
        self._home: Origin | None = None
        self._asked = False
        self._received = 0

    def log_in(self, origin: Origin, cookies: dict[str, str]) -> None:
        if cookies:
            self._home, self._cookies[origin] = origin, dict(cookies)

    def close(self) -> None:
        self._session.close()

    def get(self, address: str) -> Reply:
        if self._asked:
            self._manners.sleep(self._manners.pause)
        self._asked = True
        attempt = 1
        while True:
            try:
                return self._in_time(address.partition("#")[0])
            except Failure as failure:
                if (
                    not failure.passing
                    or attempt == self._manners.attempts
                    or failure.wait > self._manners.longest_wait
                ):
                    raise
                wait = max(failure.wait, self._manners.pause * 2 ** (attempt - 1))
            self._waiting(wait)
            self._manners.sleep(wait)
            attempt += 1

    def _in_time(self, address: str) -> Reply:
        """The library's time-out starts anew with each byte, so a server that drips its headers would never meet it."""
        outcome: Future[Reply] = Future()

        def ask() -> None:
            try:
                outcome.set_result(self._follow(address))
            except Exception as failure:
                outcome.set_exception(failure)

        threading.Thread(target=ask, daemon=True).start()
        try:
            return outcome.result(self._manners.patience)
        except TimeoutError:
            raise Failure("slow") from None

    def _follow(self, address: str) -> Reply:
        try:
            for _ in range(limits.REDIRECTS + 1):
                with self._ask(address) as response:
                    if response.status_code not in _REDIRECTS:
                        _require_success(response)
                        return Reply(address, self._content(response), origin_of(address) == self._home)
                    address = urljoin(address, response.headers.get("Location", ""))
        except requests.exceptions.SSLError:
            raise Failure("certificate") from None
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            raise Failure("slow", passing=True) from None
        except requests.ConnectionError:
            raise Failure("unreachable", passing=True) from None
        except ValueError:
            raise Failure("address") from None
        except (OSError, urllib3.exceptions.HTTPError):
            raise Failure("cut", passing=True) from None
        raise Failure("redirects")

    def _ask(self, address: str) -> requests.Response:
        cookies = self._cookies[origin_of(address)]
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())} if cookies else {}
        response = self._session.get(
            address, headers=headers, timeout=self._manners.silence, allow_redirects=False, stream=True
        )
        cookies.update({cookie.name: cookie.value or "" for cookie in response.cookies})
        self._session.cookies.clear()
        return response

    def _content(self, response: requests.Response) -> bytes:
        """Counts bytes after decompression, and looks at the clock however few of them come at a time."""
        deadline = time.monotonic() + self._manners.patience
        content = bytearray()
        while chunk := response.raw.read1(_CHUNK, decode_content=True):
            content += chunk
            self._received += len(chunk)
            if len(content) > limits.FETCHED_PAGE_BYTES or self._received > limits.FETCHED_BYTES:
                raise Failure("large")
            if time.monotonic() > deadline:
                raise Failure("slow")
        return bytes(content)


def _require_success(response: requests.Response) -> None:
    status = response.status_code
    if status == requests.codes.ok:
        return
    try:
        wait = urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        wait = 0
    raise Failure(_REFUSALS.get(status, "server"), passing=status in _PASSING, wait=wait)
