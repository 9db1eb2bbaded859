"""Takes the page out of an `.mhtml` archive."""

import binascii
import re

from assistant.errors import InputError
from assistant.patterns import rare
from assistant.sources.files import decode

_BOUNDARY = rare(rb'boundary="?([^"\r\n;]{1,200})', re.IGNORECASE)
_IS_PAGE = rare(rb"^Content-Type:\s{0,9}(?:text/html|application/xhtml)", re.IGNORECASE | re.MULTILINE)
_ENCODING = rare(rb"^Content-Transfer-Encoding:\s{0,9}([\w-]{1,20})", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = rare(rb"\n\r?\n")
_HEADERS = 4096


def page_in_archive(archive: bytes, name: str) -> str:
    """Cuts out the first HTML part. `email` would parse every picture too, and recurse as deep as the parts nest."""
    boundary, page = _BOUNDARY.search(archive, 0, _HEADERS), _IS_PAGE.search(archive)
    blank = _BLANK_LINE.search(archive, page.end()) if page else None
    if not page or not blank:
        raise InputError("sources.no-posts", name=name)
    mark = b"\n--" + boundary[1] if boundary else None
    start = max(0, archive.rfind(mark, 0, page.start())) if mark else 0
    content = archive[blank.end() :].partition(mark)[0] if mark else archive[blank.end() :]
    declared = _ENCODING.search(archive, start, blank.end())
    encoding = declared[1].lower() if declared else b""
    if encoding == b"quoted-printable":
        content = binascii.a2b_qp(content)
    elif encoding == b"base64":
        try:
            content = binascii.a2b_base64(content + b"==")
        except binascii.Error:
            raise InputError("sources.no-posts", name=name) from None
    return decode(content, name)
