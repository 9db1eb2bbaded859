"""Follows a thread through its pages, and says what it couldn't get."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from typing import Any
from urllib.parse import parse_qs, quote, urljoin, urlsplit

from assistant import limits
from assistant.errors import InputError
from assistant.findings import Finding, warning
from assistant.sources.client import Client, Failure, Manners, Reply
from assistant.sources.content import kind_of, read_thread
from assistant.sources.cookies import cookies_for, origin_of
from assistant.sources.files import decode
from assistant.sources.guests import MASTER_FIELD, as_guest, shown_to_member
from assistant.sources.joining import join_threads
from assistant.sources.pagers import BACK, FORWARD, Direction, neighbour, page_parameter, with_parameters
from assistant.sources.pages import Page, read_page
from assistant.sources.replies import at, items, parse_json, read_reply
from assistant.thread import Post, Thread

# Called with a key of `progress` in the wording, and its facts.
Progress = Callable[[str, dict[str, int]], None]

_NEXT_DM_ROOM = re.compile(r"/game/([^/]+)/rooms/(\d{1,9})/?")
_NEXT_DM_POSTS = re.compile(r"/v1/rooms/[^/]+/posts/?")
# The most that each site gives at once.
_DM_PAGE_SIZE, _API_PAGE_SIZE = 200, 100


@dataclass(frozen=True)
class _Request:
    client: Client
    progress: Progress
    one_page: bool
    has_cookie: bool


def fetch_threads(
    addresses: Sequence[str],
    cookie: str = "",
    progress: Progress | None = None,
    one_page: bool = False,
    manners: Manners | None = None,
) -> Iterator[Thread]:
    """The cookie goes to the origin of the first address, and nowhere else."""
    tell = progress or (lambda key, facts: None)
    try:
        origins = [origin_of(address) for address in addresses]
    except ValueError:
        raise InputError("sources.bad-address") from None
    with closing(Client(manners or Manners(), lambda wait: tell("waiting", {"seconds": round(wait)}))) as client:
        client.log_in(origins[0], cookies_for(cookie, origins[0]))
        for address in addresses:
            yield _Walk(address, _Request(client, tell, one_page, bool(cookie.strip()))).thread()


def _identity(post: Post) -> object:
    return post.id or (post.speaker, post.time, post.number, post.text[:200])


class _Walk:
    """One thread's pages. A failure on the first is an error; on a later one, what was read is kept."""

    def __init__(self, address: str, request: _Request) -> None:
        self._address, self._request = address, request
        self._name = re.sub(r"(?<=[?&])sid=\w+&?", "", address)
        self._pages: list[Thread] = []
        self._seen: set[object] = set()
        self._findings: list[Finding] = []
        # With no cookie we are a guest, unless one of the pages shows otherwise.
        self._anonymous, self._member, self._member_sign = False, False, MASTER_FIELD

    def thread(self) -> Thread:
        try:
            self._walk()
        except Failure as failure:
            if not self._pages:
                raise failure.refusal(self._name) from None
            self._findings.append(warning("pages-missing", cause=failure.cause, posts=len(self._seen)))
        thread = join_threads(self._pages)
        if self._anonymous and not self._member and not shown_to_member(thread, self._member_sign):
            thread = as_guest(thread, self._member_sign)
        first = thread.posts[0].number or 1
        if first > 1 and not self._request.one_page:
            self._findings.append(warning("posts-missing", variant="above", last=first - 1))
        findings = (*thread.findings, *self._findings)
        if self._request.has_cookie:
            findings = tuple(replace(one, variant="cookie") if one.code == "guest-view" else one for one in findings)
        return replace(thread, findings=findings)

    def _walk(self) -> None:
        path = urlsplit(self._address).path
        if room := _NEXT_DM_ROOM.fullmatch(path):
            return self._through_api(self._posts_address(room[1], int(room[2])))
        if _NEXT_DM_POSTS.fullmatch(path):
            return self._through_api(self._address)
        reply = self._get(self._address)
        text = decode(reply.content, self._name)
        if kind_of(text) != "html":
            self._keep(read_thread(text, self._name))
            # A text file is someone's copy, whoever fetches it.
            self._member = kind_of(text) == "paste"
            self._member_sign = MASTER_FIELD if '"gameText"' in text else ""
            return None
        page = self._read(text)
        self._keep(page.thread)
        if self._request.one_page or not any(post.speaker for post in page.thread.posts):
            return None
        if page.engine.page_parameter:
            return self._by_number(page, reply.address)
        self._by_links(page, reply.address, FORWARD)
        return self._by_links(page, reply.address, BACK)

    def _get(self, address: str) -> Reply:
        if len(self._pages) >= limits.FETCHED_PAGES:
            raise Failure("pages")
        reply = self._request.client.get(address)
        self._anonymous |= not reply.logged_in
        return reply

    def _read(self, html: str) -> Page:
        page = read_page(html, self._name)
        self._member |= bool(page.logged_in)
        self._member_sign = page.engine.member_sign
        return page

    def _keep(self, thread: Thread, earlier: bool = False) -> bool:
        """Whether the page had anything new."""
        known = len(self._seen)
        self._seen.update(map(_identity, thread.posts))
        self._pages.insert(0 if earlier else len(self._pages), thread)
        self._request.progress("page", {"page": len(self._pages), "posts": len(self._seen)})
        return len(self._seen) > known

    def _later_page(self, address: str) -> tuple[Page | None, str]:
        """None for a page past the end."""
        reply = self._get(address)
        try:
            return self._read(decode(reply.content)), reply.address
        except InputError as refusal:
            if refusal.code != "sources.empty-room":
                raise Failure("login" if refusal.code == "sources.login-page" else "no-posts") from None
            return None, reply.address

    def _by_links(self, page: Page | None, address: str, direction: Direction) -> None:
        while page and (link := neighbour(page, address, direction)):
            if not _same_origin(link, address):
                raise Failure("elsewhere")
            page, address = self._later_page(link)
            if page and not self._keep(page.thread, earlier=direction is BACK):
                self._findings.append(warning("page-repeats"))
                return

    def _by_number(self, given: Page, address: str) -> None:
        """A bare dm.am address opens the last page, so the walk starts from the first and ends on meeting it."""
        parameter, posts = page_parameter(given, address), given.thread.posts
        last = None if parameter.lower() in parse_qs(urlsplit(address).query.lower()) else _identity(posts[-1])
        if last and posts[0].number == 1:
            return
        before: set[object] = set()
        for number in count(1):
            page, _ = self._later_page(with_parameters(address, **{parameter: number, "pagesize": _DM_PAGE_SIZE}))
            if page is None:
                return
            self._keep(page.thread)
            found = set(map(_identity, page.thread.posts))
            if found <= before:
                # Past its end a site may give the last page again; that loses nothing if the numbers are whole.
                if not self._is_whole() or (last and last not in before):
                    self._findings.append(warning("page-repeats"))
                return
            before |= found
            if last in found and (number > 1 or self._is_whole()):
                return

    def _is_whole(self) -> bool:
        numbers = {post.number or 0 for page in self._pages for post in page.posts}
        return min(numbers) == 1 and max(numbers) == len(numbers)

    def _json(self, address: str) -> Any:
        reply = self._get(address)
        try:
            return parse_json(decode(reply.content), self._name)
        except InputError:
            raise Failure("no-posts") from None

    def _posts_address(self, game: str, room: int) -> str:
        """The next dm.am draws its pages by script, so its API is asked instead."""
        rooms = self._json(urljoin(self._address, f"/v1/games/{game}/rooms"))
        for listed in items(at(rooms, "resources")):
            if at(listed, "roomNumber") == room:
                if at(listed, "canView") is False:
                    raise InputError("sources.no-access", name=self._name)
                return urljoin(self._address, f"/v1/rooms/{quote(str(at(listed, 'id')), '', errors='replace')}/posts")
        raise Failure("missing")

    def _through_api(self, address: str) -> None:
        skip = 0
        while True:
            data = self._json(with_parameters(address, skip=skip, take=_API_PAGE_SIZE))
            if self._pages and not items(at(data, "resources")):
                return
            if not self._keep(read_reply(data, self._name)):
                self._findings.append(warning("page-repeats"))
                return
            skip += len(items(at(data, "resources")))
            total = at(data, "paging", "total")
            if self._request.one_page or (isinstance(total, int) and skip >= total):
                return


def _same_origin(link: str, address: str) -> bool:
    try:
        return origin_of(link) == origin_of(address)
    except ValueError:
        return False
