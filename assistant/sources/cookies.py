"""The user's login, which goes to one origin and into no output."""

import re
from urllib.parse import urlsplit

from assistant.errors import InputError

Origin = tuple[str, str, int]

_PAIR = re.compile(r"([!#-'*+.0-9A-Z^-z|~-]+)=([ -:<-~]*)")
_SITE = re.compile(r"\s*(https?://\S+)\s")
_NETSCAPE_COLUMNS = 7


def origin_of(address: str) -> Origin:
    """Raises ValueError for what isn't a web address."""
    parts = urlsplit(address)
    # Libraries disagree on where the host begins after a backslash or a user name.
    if parts.scheme not in ("http", "https") or not parts.hostname or re.search(r"[\\@\s]", parts.netloc):
        raise ValueError("not a web address")
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def cookies_for(text: str, origin: Origin) -> dict[str, str]:
    """Reads a `Cookie` header, with or without its site's address before it, or a browser's `cookies.txt`."""
    rows = [line.removeprefix("#HttpOnly_").split("\t") for line in text.splitlines()]
    if table := [row for row in rows if len(row) == _NETSCAPE_COLUMNS]:
        pairs = [f"{row[5]}={row[6]}" for row in table if _is_for(row, origin)]
    else:
        site = _SITE.match(text)
        header = re.sub(r"^\s*Cookie:", "", text[site.end() if site else 0 :], flags=re.IGNORECASE)
        pairs = [pair.strip() for pair in re.split("[;\r\n]", header) if pair.strip()]
        try:
            if site and origin_of(site[1]) != origin:
                return {}
        except ValueError:
            raise InputError("sources.cookie-unreadable") from None
    found = [_PAIR.fullmatch(pair) for pair in pairs]
    if not all(found):
        raise InputError("sources.cookie-unreadable")
    return {pair[1]: pair[2] for pair in found if pair}


def _is_for(row: list[str], origin: Origin) -> bool:
    scheme, host, _ = origin
    domain, with_subdomains, secure = row[0].lstrip(".").lower(), row[1] == "TRUE", row[3] == "TRUE"
    return (host == domain or (with_subdomains and host.endswith(f".{domain}"))) and (scheme == "https" or not secure)
