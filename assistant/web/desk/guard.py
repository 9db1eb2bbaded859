"""Keeps the GM's secrets from other sites that are open in the same browser."""

import re

from flask import Request, Response

_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def is_foreign(request: Request) -> bool:
    """Another site may link to the desk, and do nothing else with it."""
    host = request.headers.get("Host", "")
    if not _LOOPBACK.fullmatch(host):
        return True
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
        return True
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    return request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not follows_link


def protect(response: Response) -> Response:
    """The player's page has a policy of its own, which stands."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
