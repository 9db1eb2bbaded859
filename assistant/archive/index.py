"""`index.html`: one file with its data, styles and scripts inside, so that it works offline and can be mailed."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.archive.summary import Summary
from assistant.archive.table import slip_title
from assistant.render.escaping import printable
from assistant.render.templating import fill
from assistant.render.wording import Wording, topic


class Notices(NamedTuple):
    """Each file's name, with what is said about it."""

    unread: list[tuple[str, str]]
    doubts: list[tuple[str, str]]
    skipped: list[str]


def _script_data(data: object) -> str:
    """With no `<` in it, nothing that a player wrote can end the script."""
    return printable(json.dumps(data, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c")


def index(threads: Iterable[Summary], title: str, notices: Notices, public: bool, say: Wording) -> Iterator[str]:
    """The threads pass through one at a time; the browser adds them up."""
    yield fill("archive/index.html", say, title=title, notices=notices, public=public)
    titles: dict[str, str] = {}
    links: list[tuple[str, str, str, int, int]] = []
    yield '<script type="application/json" id="threads">['
    for thread in threads:
        yield ("," if links else "") + _script_data(thread) + "\n"
        links.append((thread["name"], thread["game"], thread["room"], thread["posts"], thread["wrong"]))
        for code, _ in thread["kinds"]:
            titles.setdefault(f"{thread['system']}/{code}", slip_title(code, thread["system"], say))
    words = {key: entry[say.language] for key, entry in topic("archive")["page"].items()}
    yield f']</script>\n<script type="application/json" id="words">{_script_data(words | titles)}</script>\n'
    yield fill("archive/index_end.html", say, links=links)
