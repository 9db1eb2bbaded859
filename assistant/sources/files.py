"""Bytes from a file or standard input, and the text in them."""

import codecs
import re
import sys
from pathlib import Path

from assistant import limits
from assistant.errors import InputError

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


def read_bytes(source: str, limit: int = limits.INPUT_BYTES) -> bytes:
    try:
        if source == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(source).open("rb") as file:
                content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("file-missing", name=source) from None
    except OSError as failure:
        code = "file-is-folder" if Path(source).is_dir() else "file-unreadable"
        raise InputError(code, name=source, cause=failure.strerror) from None
    if len(content) > limit:
        raise InputError("file-too-large", name=source, megabytes=limit // 2**20)
    return content


def decode(content: bytes, name: str = "") -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1251", errors="replace")
    sample = text[:4096]
    if "\x00" in sample or len(_CONTROL.findall(sample)) > max(2, len(sample) // 50):
        raise InputError("file-binary", name=name)
    return text
