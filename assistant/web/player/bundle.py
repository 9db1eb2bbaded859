"""Packs this product and the libraries that a check needs into one archive for the browser."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from assistant.resources import resource

LIBRARIES = ("lark", "jinja2", "markupsafe", "snowballstemmer")
_NOT_FOR_THE_BROWSER = ("cli/", "archive/", "web/")
_IN_THE_BROWSER = (
    "web/__init__.py",
    "web/orders.py",
    *(f"web/player/{name}.py" for name in ("__init__", "answer", "form", "places", "settings")),
)
_PAGE_SUFFIXES = (".html", ".css", ".js", ".svg", ".png")
# The library's own front page imports every language, which a phone would take seconds to compile.
_STEMMER_FILES = ("among.py", "basestemmer.py", "english_stemmer.py", "russian_stemmer.py")
_STEMMER_FRONT = b"""from .english_stemmer import EnglishStemmer
from .russian_stemmer import RussianStemmer


def stemmer(language):
    return {"english": EnglishStemmer, "russian": RussianStemmer}[language]()
"""


@cache
def archive() -> bytes:
    """Laid out as a wheel installs it."""
    return zipped((*_product(), *_libraries()))


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same files give the same bytes, so that browsers keep their copy."""
    packed = BytesIO()
    with ZipFile(packed, "w") as members:
        for name, content in sorted(files):
            member = ZipInfo(name)
            # Unpacked on a host, it has to be readable by the web server.
            member.external_attr = 0o100644 << 16
            members.writestr(member, content, ZIP_DEFLATED)
    return packed.getvalue()


def licences() -> Iterator[tuple[str, str]]:
    """Each library's name and version, with its licence as it came."""
    for library in LIBRARIES:
        installed = distribution(library)
        texts = [
            file.read_text(encoding="utf-8")
            for file in installed.files or ()
            if file.name.upper().startswith(("LICENSE", "COPYING"))
        ]
        yield f"{installed.name} {installed.version}", "\n".join(texts) or installed.metadata["License"]


def _files(folder: Path, pattern: str) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob(pattern):
        inner = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inner.parts):
            yield inner.as_posix(), path


def _package(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


def _product() -> Iterator[tuple[str, bytes]]:
    for name, path in _files(_package("assistant"), "*.py"):
        if name in _IN_THE_BROWSER or not name.startswith(_NOT_FOR_THE_BROWSER):
            yield f"assistant/{name}", path.read_bytes()
    for folder in ("grammar", "templates"):
        for name, path in _files(resource(folder), "*"):
            if path.suffix not in _PAGE_SUFFIXES:
                yield f"assistant/{folder}/{name}", path.read_bytes()


def _libraries() -> Iterator[tuple[str, bytes]]:
    """Source files only: MarkupSafe falls back to Python where its compiled part is absent."""
    yield "snowballstemmer/__init__.py", _STEMMER_FRONT
    for library in LIBRARIES:
        for name, path in _files(_package(library), "*"):
            if path.suffix in (".py", ".lark") and (library != "snowballstemmer" or name in _STEMMER_FILES):
                yield f"{library}/{name}", path.read_bytes()
