"""Gets Pyodide, the Python that runs in a browser. Every file is checked against its hash, wherever it came from."""

import os
import shutil
import subprocess
import tarfile
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from assistant.caching import cache_folder
from assistant.errors import InputError

VERSION = "314.0.8"
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
RELEASE = f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
# Does what `--runtime` does, for the desk as well.
FOLDER_VARIABLE = "GM_ASSISTANT_RUNTIME"

_MOST_BYTES = 40 * 1024 * 1024
_NPM_SECONDS = 300
_SILENT_SECONDS = 30
_LONGEST_CAUSE = 200

Runtime = Mapping[str, bytes]


def _cached() -> Path | None:
    folder = cache_folder()
    return folder / f"pyodide-{VERSION}" if folder else None


def at_hand(named: str | None = None) -> Runtime | None:
    """The runtime from the folder that the user names, or from the cache. None if it has to be fetched."""
    if named := named or os.environ.get(FOLDER_VARIABLE):
        return _from_disk(Path(named))
    if cached := _cached():
        with suppress(InputError):  # A damaged cache is fetched again.
            return _from_disk(cached)
    return None


def fetch() -> Runtime:
    """Downloads the runtime, through the user's npm if there is one, and keeps it for next time."""
    npm = shutil.which("npm")
    files = _unpacked(_from_npm(npm), "npm") if npm else _unpacked(_from_release(), RELEASE)
    if cached := _cached():
        with suppress(OSError):  # With no cache, the next run only has to fetch again.
            cached.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (cached / name).write_bytes(content)
    return files


def _failure(code: str, **facts: object) -> InputError:
    return InputError(f"player.runtime.{code}", version=VERSION, address=RELEASE, **facts)


def _verified(files: Runtime, source: str) -> Runtime:
    for name, expected in HASHES.items():
        if name not in files:
            raise _failure("incomplete", source=source, name=name)
        if sha256(files[name]).hexdigest() != expected:
            raise _failure("wrong", source=source, name=name)
    return files


def _from_disk(place: Path) -> Runtime:
    """`place` is the downloaded archive, the folder with the files, or the folder where the archive was unpacked."""
    try:
        if place.is_file():
            return _unpacked(_head(place), str(place))
        if not place.is_dir():
            raise _failure("absent", source=str(place))
        inner = (place / name for name in (".", "pyodide", "package", "node_modules/pyodide"))
        folder = next((one for one in inner if (one / "pyodide.asm.wasm").is_file()), place)
        return _verified({name: _head(folder / name) for name in HASHES if (folder / name).is_file()}, str(folder))
    except OSError as failure:
        raise _failure("unreadable", source=str(place), cause=failure.strerror) from None


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)


def _unpacked(archive: bytes, source: str) -> Runtime:
    """Read in memory, so that no name in an archive ever becomes a path."""
    files = {}
    try:
        with tarfile.open(fileobj=BytesIO(archive)) as members:
            for member in members:
                name = PurePosixPath(member.name).name
                if name in HASHES and member.isfile() and (content := members.extractfile(member)):
                    files[name] = content.read(_MOST_BYTES)
    except (tarfile.TarError, EOFError, OSError):
        raise _failure("not-archive", source=source) from None
    return _verified(files, source)


def _from_npm(npm: str) -> bytes:
    command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
    try:
        with TemporaryDirectory() as folder:
            ran = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_NPM_SECONDS
            )
            if packed := next(Path(folder).glob("*.tgz"), None):
                return _head(packed)
            cause = ran.stderr.decode(errors="replace").strip().partition("\n")[0] or f"exit {ran.returncode}"
    except (OSError, subprocess.TimeoutExpired) as failure:
        cause = type(failure).__name__
    raise _failure("unreachable", source="npm", cause=cause[:_LONGEST_CAUSE])


def _from_release() -> bytes:
    import requests

    content = bytearray()
    try:
        with requests.get(RELEASE, stream=True, timeout=_SILENT_SECONDS) as response:
            response.raise_for_status()
            for piece in response.iter_content(1 << 16):
                content += piece
                if len(content) > _MOST_BYTES:
                    raise _failure("not-archive", source=RELEASE)
    except requests.RequestException as failure:
        cause = type(failure).__name__ if failure.response is None else f"HTTP {failure.response.status_code}"
        raise _failure("unreachable", source="GitHub", cause=cause) from None
    return bytes(content)
