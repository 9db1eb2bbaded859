"""One run over an archive, from the list of its files to the index."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import assistant
from assistant import InputError, explain, load_campaign
from assistant.archive.campaigns import Campaigns
from assistant.archive.files import File, Listing, Problem, describe, fingerprint, list_files
from assistant.archive.index import Notices, index
from assistant.archive.rooms import Glance, Page, Room, copies, glance_at, group_rooms
from assistant.archive.store import INDEX, TABLE, Store, refuse_to_replace
from assistant.archive.summary import Summary
from assistant.archive.table import table
from assistant.archive.threads import Checker, Job
from assistant.archive.workers import Workers, cores
from assistant.render.wording import Wording
from assistant.resources import resource

# Told the stage, `reading` or `checking`, and how many bytes of how many are done.
Progress = Callable[[str, int, int], None]

_GLANCES = "pages"
_LONGEST_NAME = 40


class Settings(NamedTuple):
    """`campaign` is for every thread, in place of those that lie in the archive."""

    folder: Path
    out: Path
    jobs: int | None = None
    public: bool = False
    campaign: Path | None = None
    language: str | None = None


@dataclass
class Outcome:
    """`wrong` counts posts with errors, and `reused` the threads that an earlier run had finished."""

    language: str | None = None
    threads: int = 0
    reused: int = 0
    posts: int = 0
    wrong: int = 0
    unread: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def check_archive(settings: Settings, progress: Progress = lambda *_: None) -> Outcome:
    """With no thread to show it writes no index, and leaves an earlier run's results as they are."""
    root = settings.folder.resolve()
    if not root.is_dir():
        raise InputError("archive.not-a-folder" if root.exists() else "archive.no-folder", name=str(settings.folder))
    if settings.campaign:
        load_campaign(settings.campaign)
    listing = list_files(root)
    if not listing.pages and not listing.problems:
        raise InputError("archive.empty", name=str(settings.folder))
    store = Store(settings.out.resolve())
    with store.opened(settings.public), closing(Workers(settings.jobs or cores())) as workers:
        return _Run(settings._replace(folder=root), store, workers, progress).over(listing)


@cache
def _product_files() -> str:
    """An install from the repository can change without a new version number."""
    folders = (Path(assistant.__file__).parent, resource("grammar"), resource("templates"))
    kinds = (".py", ".lark", ".toml", ".html", ".css", ".js")
    files = sorted({path for folder in folders for path in folder.rglob("*") if path.suffix in kinds})
    return fingerprint([describe(path, path.name) for path in files])


def _report_name(first: File) -> str:
    """Readable, safe on any file system, and different for namesakes in two folders."""
    stem = "-".join(re.findall(r"[^\W_]+", first.stem.lower()))[:_LONGEST_NAME]
    return f"{stem or 'thread'}-{fingerprint(first.name)[:10]}"


class _Run:
    def __init__(self, settings: Settings, store: Store, workers: Workers, progress: Progress) -> None:
        self.settings, self.store, self.workers, self.progress = settings, store, workers, progress
        self.product = fingerprint(assistant.__version__, _product_files())
        self.outcome = Outcome(settings.language)

    def over(self, listing: Listing) -> Outcome:
        outcome = self.outcome
        outcome.unread, outcome.skipped = listing.problems, listing.skipped
        campaigns = None if self.settings.campaign else Campaigns(self.settings.folder, listing)
        rooms = self._jobs(campaigns, self._glances(listing.pages))
        outcome.doubts += [
            Problem(copy.name, InputError("archive.copy", name=first.name)) for copy, first in copies(rooms.values())
        ]
        names = self._check(list(rooms))
        if seconds := list(self._second_jobs(rooms, set(names), campaigns)):
            names += self._check(seconds)
        outcome.unread.sort(key=lambda problem: problem.name)
        if names:
            self._publish(names)
            self.store.keep_only({*names, _GLANCES})
        return outcome

    def _failed(self, name: str, cause: InputError) -> None:
        self.outcome.unread.append(Problem(name, cause).renamed(self.settings.folder / name))

    def _glances(self, files: list[File]) -> list[Page]:
        earlier = self.store.recall(_GLANCES)
        keys = {file: fingerprint(self.product, file) for file in files}
        known = {key: Glance(*earlier[key]) for key in keys.values() if key in earlier}
        new = {file.name: file for file in files if keys[file] not in known}
        done, total = 0, sum(file.size for file in new.values())
        try:
            for name, glance in self.workers.map(partial(glance_at, self.settings.folder), new):
                if isinstance(glance, InputError):
                    self._failed(name, glance)
                else:
                    known[keys[new[name]]] = glance
                done += new[name].size
                self.progress("reading", done, total)
        finally:
            self.store.remember(_GLANCES, dict(sorted(known.items())))
        return [Page(file, known[keys[file]]) for file in files if keys[file] in known]

    def _jobs(self, campaigns: Campaigns | None, pages: list[Page]) -> dict[Job, Room]:
        languages: Counter[str] = Counter()
        for page in pages:
            languages[page.glance.language] += page.glance.posts
        self.outcome.language = self.settings.language or max(languages, key=languages.__getitem__, default=None)
        if campaigns is None:
            path = self.settings.campaign
            given = describe(path, str(path.resolve())) if path else None
            return {self._job(room, given): room for room in group_rooms(pages, lambda _: None)}
        jobs = {self._job(room, campaigns.choose(room)): room for room in group_rooms(pages, campaigns.home_of)}
        self.outcome.unread += campaigns.problems
        self.outcome.doubts = campaigns.doubts
        return jobs

    def _second_jobs(self, rooms: dict[Job, Room], done: set[str], campaigns: Campaigns | None) -> Iterator[Job]:
        """Only checking a thread shows that it has the other game too."""
        for first, room in rooms.items():
            if first.name in done and (system := self.store.recall(first.name)["other_game"]):
                job = self._job(room, campaigns.for_other_game(room, system) if campaigns else None)
                yield job._replace(name=f"{job.name}-{system}", stamp=fingerprint(job.stamp, system), second=system)

    def _job(self, room: Room, campaign: File | None) -> Job:
        files, settings = [page.file for page in room], self.settings
        stamp = fingerprint(self.product, files, campaign, settings.public, settings.language, settings.folder.name)
        names, size = tuple(file.name for file in files), sum(file.size for file in files)
        return Job(_report_name(files[0]), stamp, names, size, campaign.name if campaign else None)

    def _check(self, jobs: list[Job]) -> list[str]:
        """Gives the threads that have reports. The largest go first, so that no worker is left alone at the end."""
        settings = self.settings
        due = sorted((job for job in jobs if not self.store.is_done(job.name, job.stamp)), key=lambda job: -job.size)
        self.outcome.reused += len(jobs) - len(due)
        for path in (path for job in due for path in self.store.reports(job.name)):
            if path.is_relative_to(settings.folder):
                refuse_to_replace(path)
        failed = set()
        done, total = 0, sum(job.size for job in due)
        checker = Checker(settings.folder, self.store, settings.public, settings.language)
        for job, failure in self.workers.map(checker, due):
            if failure and failure.code == "archive.cannot-write":
                raise failure
            if failure:
                failed.add(job.name)
                self._failed(job.files[0], failure)
            done += job.size
            self.progress("checking", done, total)
        return [job.name for job in jobs if job.name not in failed]

    def _summaries(self, names: list[str]) -> Iterator[Summary]:
        return (self.store.recall(name)["summary"] for name in names)

    def _counted(self, names: list[str]) -> Iterator[Summary]:
        for summary in self._summaries(names):
            self.outcome.threads += 1
            self.outcome.posts += summary["posts"]
            self.outcome.wrong += summary["wrong"]
            yield summary

    def _publish(self, names: list[str]) -> None:
        outcome, store, public = self.outcome, self.store, self.settings.public
        say = Wording(outcome.language or "ru")

        def worded(problems: list[Problem]) -> list[tuple[str, str]]:
            veiled = InputError("archive.campaign.unread")
            return [
                (one.name, explain(veiled if public and one.secret else one.cause, say.language)) for one in problems
            ]

        notices = Notices(worded(outcome.unread), worded(outcome.doubts), outcome.skipped)
        store.write(store.folder / TABLE, table(self._counted(names), notices.unread, say))
        store.write(
            store.folder / INDEX, index(self._summaries(names), self.settings.folder.name, notices, public, say)
        )
