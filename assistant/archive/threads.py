"""What a worker does with one thread: checks it and writes its page, its JSON report and its record."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from assistant import Report, check, load_campaign
from assistant.archive.entries import Entry, entries_of, public_data, text_of
from assistant.archive.rooms import read_page
from assistant.archive.signature import GENERATOR
from assistant.archive.store import Store
from assistant.archive.summary import Heading, Summary, summarise
from assistant.campaign.model import SYSTEMS, Campaign
from assistant.render.escaping import printable
from assistant.render.report_json import report_data, to_json
from assistant.render.report_view import ReportView, view_report
from assistant.render.templating import fill
from assistant.render.wording import Wording
from assistant.sources import join_threads

# A long room is written in parts, so that its reports are never in memory whole.
_POSTS_AT_ONCE = 100
_DM_TITLE = "| ходы игроков |"


class Job(NamedTuple):
    """`stamp` changes with anything that the reports depend on. `campaign` is a path from `root`."""

    name: str
    stamp: str
    files: tuple[str, ...]
    size: int
    campaign: str | None
    # The game of a second report, on a thread that has both a fight and a chase.
    second: str | None = None


@dataclass(frozen=True)
class Checker:
    root: Path
    store: Store
    public: bool
    language: str | None

    def __call__(self, job: Job) -> None:
        thread = join_threads(read_page(self.root, name) for name in job.files)
        usual = Campaign(job.second) if job.second else None
        whole = check(thread, load_campaign(self.root / job.campaign) if job.campaign else usual)
        report = _own_part(whole, job)
        say = Wording(self.language or report.language)
        view = view_report(report, say, self.public)
        entries = entries_of(report, view)
        summary = summarise(entries, self._heading(job, report.system, view))
        page, data = self.store.reports(job.name)
        sizes = [
            self.store.write(page, _page(report, view, entries, summary, say)),
            self.store.write(data, _json(report, view, entries, summary, say)),
        ]
        # Written last: a thread with a record is finished.
        other = next(one for one in SYSTEMS if one != whole.system) if whole.other_game else None
        self.store.remember(job.name, {"stamp": job.stamp, "sizes": sizes, "summary": summary, "other_game": other})

    def _heading(self, job: Job, system: str, view: ReportView) -> Heading:
        """dm.am's title names the game. Elsewhere the game is the folder of its campaign file, or its own."""
        first = PurePosixPath(job.files[0])
        game, titled, room = view.title.partition(_DM_TITLE)
        beside = job.campaign and not Path(job.campaign).is_absolute() and PurePosixPath(job.campaign).parent.name
        if not titled:
            game, room = beside or first.parent.name or self.root.name, view.title
        return Heading(
            name=job.name,
            game=printable(game.strip()),
            room=printable(room.strip() or first.stem),
            system=system,
            files=[printable(name) for name in job.files],
            campaign=printable(Path(job.campaign or "").name),
            doubts=list(dict.fromkeys(found.title for found in view.findings if found.severity != "note")),
        )


def _own_part(report: Report, job: Job) -> Report:
    """Of a thread with two games, each post is in one report: the talk between them goes with the first."""
    if not report.other_game:
        return report
    own = (post for post in report.posts if post.seat not in report.other_game)
    # The first game's campaign doesn't know that the GM took a post out of the second.
    posts = (post for post in own if not job.second or post.turn or any(fix.turn == 0 for fix in post.seat.corrections))
    findings = (found for found in report.findings if found.code != "other-game")
    return replace(report, posts=tuple(posts), findings=tuple(findings))


def _parts(entries: list[Entry]) -> Iterator[slice]:
    return (slice(start, start + _POSTS_AT_ONCE) for start in range(0, len(entries), _POSTS_AT_ONCE))


def _page(report: Report, view: ReportView, entries: list[Entry], summary: Summary, say: Wording) -> Iterator[str]:
    wrong = [entry for entry in entries if entry.status == "error"]
    frame = fill("archive/thread.html", say, thread=summary, findings=view.findings, public=view.public, wrong=wrong)
    top, _, bottom = frame.partition("<!-- posts -->")
    details = partial(_details, system=report.system, say=say)
    yield top
    for part in _parts(entries):
        posts = zip(entries[part], (text_of(post, view.public) for post in report.posts[part]), strict=True)
        yield fill("archive/posts.html", say, posts=posts, details=details, word_limit=view.word_limit)
    yield bottom


def _details(entry: Entry, system: str, say: Wording) -> str:
    parts = (
        entry.nickname,
        entry.fight and say(f"archive.thread.{'chase' if system == 'chase' else 'fight'}", number=entry.fight),
        entry.turn and say(f"names.stage.{system}", turn=entry.turn).lower(),
        entry.number and say("report.number", number=entry.number),
        entry.time and say.value(entry.time),
    )
    return " · ".join(str(part) for part in parts if part)


def _json(report: Report, view: ReportView, entries: list[Entry], summary: Summary, say: Wording) -> Iterator[str]:
    def data(part: slice) -> dict[str, Any]:
        if view.public:
            return public_data(report.system, view, entries[part])
        return report_data(replace(report, posts=report.posts[part]), say)

    frame = {key: value for key, value in data(slice(0)).items() if key != "posts"}
    about = {"generator": GENERATOR, "public": view.public, "title": view.title, "files": summary["files"]}
    yield to_json({"version": frame["version"], **about, **frame}).removesuffix("}\n") + ', "posts": [\n'
    for part in _parts(entries):
        for post, entry in zip(data(part)["posts"], entries[part], strict=True):
            # Lines and columns count in the post's own file.
            yield ("" if entry is entries[0] else ",") + to_json(post | {"file": entry.file})
    yield "]}\n"
