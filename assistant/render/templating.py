"""Runs Jinja. Whatever a template prints is escaped for its format, so none has to remember to."""

import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from assistant.caching import cache_folder
from assistant.errors import InputError
from assistant.render.escaping import Raw, bbcode, printable
from assistant.render.wording import Wording
from assistant.resources import resource
from assistant.version import __version__

_BLANK_LINES = re.compile(r"\n{3,}")


class _Compiled(FileSystemBytecodeCache):
    """A full disk or a damaged file costs only the time to compile again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _escaper(kind: str) -> Callable[[object], object]:
    escape = bbcode if kind == "bbcode" else printable

    def finalize(value: object) -> object:
        is_markup = isinstance(value, Raw) or (kind == "html" and hasattr(value, "__html__"))
        return value if is_markup else escape(str(value))

    return finalize


def _environment(kind: str, loader: BaseLoader, make: type[Environment] = Environment) -> Environment:
    return make(
        loader=loader,
        autoescape=kind == "html",
        finalize=_escaper(kind),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@cache
def _ours(kind: str) -> Environment:
    environment = _environment(kind, FileSystemLoader(resource("templates")))
    if folder := cache_folder():
        environment.bytecode_cache = _Compiled(str(folder), f"{__version__}-%s.template")
    return environment


def fill(name: str, wording: Wording, own_templates: Path | None = None, /, **context: object) -> str:
    """`name` ends in `.txt`, `.bbcode`, `.html` or `.toml`. A file of that name in `own_templates` wins over ours."""
    kind = name.rpartition(".")[2]
    context |= {"t": wording, "number": wording.number, "language": wording.language}
    if own_templates is None:
        text = _ours(kind).get_template(name).render(context)
    else:
        text = _fill_own(name, kind, own_templates, context)
    return (text if kind == "html" else _BLANK_LINES.sub("\n\n", text)).strip("\n") + "\n"


def _fill_own(name: str, kind: str, folder: Path, context: dict[str, object]) -> str:
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    _check_folder(folder)
    loader = FileSystemLoader([folder, resource("templates")], encoding="utf-8-sig")
    try:
        return _environment(kind, loader, ImmutableSandboxedEnvironment).get_template(name).render(context)
    except TemplateSyntaxError as failure:
        raise InputError("template-broken", name=failure.filename, line=failure.lineno, cause=failure.message) from None
    except UnicodeDecodeError:
        raise InputError("template-encoding", name=str(folder)) from None
    except Exception as failure:  # A template is the GM's own program: it can raise anything.
        frames = [frame for frame in traceback.extract_tb(failure.__traceback__) if not frame.filename.endswith(".py")]
        where, line = (frames[-1].filename, frames[-1].lineno) if frames else (name, 1)
        cause = f"{failure.name}?" if isinstance(failure, TemplateNotFound) else str(failure)
        raise InputError("template-broken", name=where, line=line, cause=cause) from None


def _check_folder(folder: Path) -> None:
    """A template under a name that is nearly ours would be ignored in silence."""
    from assistant.campaign.table import closest

    if not folder.is_dir():
        raise InputError("templates-missing", name=str(folder))
    ours = FileSystemLoader(resource("templates")).list_templates()
    for own in FileSystemLoader(folder).list_templates():
        if own not in ours and not Path(own).name.startswith(("_", ".")) and (guess := closest(own, ours, 0.75)):
            raise InputError("template-misnamed", name=str(folder / own), guess=guess)
