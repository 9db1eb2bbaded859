"""Bytes from a file or standard input, and the text in them."""

import codecs
import os
import re
import sys
from pathlib import Path

from assistant import limits
from assistant.errors import InputError
from assistant.patterns import rare

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_DOCUMENTS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"bplist")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 1 << 16
_NOT_ASCII = rare(rb"[\x80-\xff]")
_UTF8_LETTER = rare(rb"[\xc3\xd0\xd1][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_ACCENTED = rare(rb"[a-z]{2}[\xc0-\xff]|[\xc0-\xff][a-z]{2}")
_RUSSIAN_PAGES = ("cp1251", "koi8-r", "cp866", "mac-cyrillic")
_COMMON_PAIRS = rare("ст|но|то|на|ен|ов|ни|ра|во|ко|ро|по|ре|ка|ос|ор|ол|ер|ал|ел|ть|ет|ли|од|ая|ся")
_CAPITAL_INSIDE = rare("[а-яё][А-ЯЁ]")
# «о», «е» and «а», as they look once UTF-8 has been opened in a code page and saved again.
_TWICE_ENCODED = {"cp1251": rare("Рѕ|Рµ|Р°"), "cp1252": rare("Ð¾|Ðµ|Ð°")}


def read_bytes(source: str, limit: int = limits.INPUT_BYTES) -> bytes:
    try:
        if source == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(source).open("rb") as file:
                content = file.read(limit + 1)
    except (FileNotFoundError, ValueError):
        raise InputError("file-missing", name=source) from None
    except OSError as failure:
        code = "file-is-folder" if os.path.isdir(source) else "file-unreadable"
        raise InputError(code, name=source, cause=failure.strerror) from None
    if len(content) > limit:
        raise InputError("file-too-large", name=source, megabytes=limit // 2**20)
    return content


def decode(content: bytes, name: str = "") -> str:
    """The bytes decide the encoding: what a page or a server declares is often wrong."""
    if content.startswith(_DOCUMENTS):
        raise InputError("file-binary", name=name)
    marked = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(content[:4096])
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = content.decode(encoding or _likeliest(content), errors="replace")
    # Clipboard tools end a text with NULs.
    sample = text[:4096].rstrip("\x00")
    if (text and not sample) or len(_CONTROL.findall(sample)) > max(2, len(sample) // 50):
        raise InputError("file-binary", name=name)
    return _encoded_once(text)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In Latin and Cyrillic text, every other byte of UTF-16 is 0 or 4."""
    for encoding, high, low in (("utf-16-le", sample[1::2], sample[::2]), ("utf-16-be", sample[::2], sample[1::2])):
        if high.count(0) + high.count(4) > 0.8 * len(high) and low.count(0) < 0.1 * len(low):
            return encoding
    return None


def _likeliest(content: bytes) -> str:
    """For bytes that aren't whole UTF-8. A page may begin with a long stretch of ASCII, which tells nothing."""
    first = _NOT_ASCII.search(content)
    start = max(0, first.start() - 2) if first else 0
    sample = content[start : start + _SAMPLE]
    high = len(_NOT_ASCII.findall(sample))
    if 2 * sum(map(len, _UTF8_LETTER.findall(sample))) > high:
        return "utf-8"
    scores = {encoding: _russianness(sample.decode(encoding, errors="replace")) for encoding in _RUSSIAN_PAGES}
    best = max(scores, key=scores.__getitem__)
    if len(_ACCENTED.findall(sample)) > max(0, scores[best]):
        return "cp1252"
    return best if scores[best] > 0 else "cp1251"


def _russianness(text: str) -> int:
    return len(_COMMON_PAIRS.findall(text.lower())) - len(_CAPITAL_INSIDE.findall(text))


def _encoded_once(text: str) -> str:
    sample = text[:_SAMPLE]
    for encoding, sign in _TWICE_ENCODED.items():
        if "°" in sample and len(sign.findall(sample)) > 5 and not _COMMON_PAIRS.search(sample):
            # Windows passes the bytes that a code page leaves undefined through as control characters.
            table = "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in range(256))
            return codecs.charmap_encode(text, "replace", codecs.charmap_build(table))[0].decode("utf-8-sig", "replace")
    return text


def campaign_text(name: str) -> str:
    return decode(read_bytes(name, limits.CAMPAIGN_BYTES), name)
