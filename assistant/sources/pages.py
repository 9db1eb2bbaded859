"""Reads the posts of an HTML page, whichever engine made it."""

import re
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from assistant.errors import InputError
from assistant.findings import Finding, note, warning
from assistant.sources.bbcode import page_text, text_of, write_fields
from assistant.sources.dates import read_time
from assistant.sources.engines import Engine, Header, dm, engines
from assistant.sources.fields import ROLLED, Fields, bare_post, split_master_block
from assistant.sources.guests import LOG_IN, LOG_OUT, as_guest, shown_to_member
from assistant.sources.paste import read_paste
from assistant.sources.selecting import attribute, find, find_all, outermost
from assistant.sources.soup import CUT, parse_html, take_out
from assistant.text import Source
from assistant.thread import GM_SPEAKERS, Post, Thread

_PAGE_IN_TITLE = re.compile(r" [-–—|] (?:Страница|Page) \d+", re.IGNORECASE)
_PAGE_IN_ADDRESS = re.compile(r"[?&](?:start|p|page|sid)=\w+|page-\d+/?|^https?://|#.*")
_WHOLE_DOCUMENT = re.compile(r"<(?:!doctype|title|head|svg)\b", re.IGNORECASE)
_POST_NUMBER = re.compile(r"[#№]? ?(\d{1,3}(?:[ ,]?\d{3})?)")
_LONGEST_NAME = 200
# Only dm.am's text splits into posts, so a page that we don't know is read as one of its own.
_UNKNOWN = Engine(
    roles={"doubtful": ".dmtxt .p :is([class], [title]):not(a, img, ul, ol, li)"},
    page_parameter=dm.ENGINE.page_parameter,
    member_sign=dm.ENGINE.member_sign,
    looks_private=dm.ENGINE.looks_private,
)


class Page(NamedTuple):
    """A page's posts, and what is needed to find the other pages."""

    thread: Thread
    soup: BeautifulSoup
    engine: Engine
    # None where the page doesn't tell.
    logged_in: bool | None


class _Card(NamedTuple):
    element: Tag
    header: Header
    fields: Fields


def read_page(html: str, name: str = "") -> Page:
    soup = parse_html(html, name, {engine.signs[0] for engine in engines()})
    engine, cards = _recognise(soup)
    thread = _thread(soup, engine, cards, name) if cards else _as_text(html, soup, name)
    logged_in = shown_to_member(thread, engine.member_sign) or _logged_in(soup)
    if logged_in is False and any(post.speaker for post in thread.posts):
        thread = as_guest(thread, engine.member_sign)
    return Page(thread, soup, engine, logged_in)


def _recognise(soup: BeautifulSoup) -> tuple[Engine, list[_Card]]:
    classes = {one for element in soup.descendants if isinstance(element, Tag) for one in element.get("class") or ()}
    for engine in engines():
        if classes.intersection(engine.signs) and (cards := _cards(soup, engine)):
            return engine, cards
    return _UNKNOWN, []


def _cards(soup: BeautifulSoup, engine: Engine) -> list[_Card]:
    """Takes the posts out of the page. Finds none if that would lose some, as when one element holds several."""
    least = max(engine.count_posts(soup), 1)
    found = (find_all(soup, selector) for selector in engine.post)
    elements = next((elements for elements in found if len(elements) >= least), [])
    if not any((engine.whole_post or find(one, engine.body)) and _header(one, engine).speaker for one in elements):
        return []
    if engine.whole_post and _rolls_outside(soup, elements, engine):
        return []
    # An unclosed tag leaves the next posts inside this one.
    take_out(elements)
    cards = []
    for element in elements:
        header, body = _header(element, engine), find(element, engine.body)
        if body := body or (element if (engine.whole_post and header.speaker) or element.has_attr(CUT) else None):
            engine.prepare(element)
            cards.append(_Card(element, header, _fields(element, body, engine)))
    return cards


def _rolls_outside(soup: BeautifulSoup, posts: list[Tag], engine: Engine) -> bool:
    known = set(map(id, posts))
    blocks = outermost(soup, engine.roles.get("dice", ""))
    return any(known.isdisjoint(map(id, block.parents)) and ROLLED.search(text_of(block)) for block in blocks)


def _header(post: Tag, engine: Engine) -> Header:
    own = engine.read_header(post)
    speaker, nickname, time = own or (text_of(find(post, *engine.speaker)), text_of(find(post, *engine.nickname)), "")
    speaker, nickname = (" ".join(Source(one).text.split())[:_LONGEST_NAME] for one in (speaker, nickname))
    speaker = speaker.removeprefix("Автор:").strip()
    gm = find(post, engine.gm)
    if gm and speaker in (nickname, text_of(gm)) and speaker not in GM_SPEAKERS:
        return Header(GM_SPEAKERS[0], nickname, time)
    return Header(speaker, "" if speaker == nickname else nickname, time)


def _fields(post: Tag, body: Tag, engine: Engine) -> Fields:
    if engine.whole_post:
        return write_fields(post, engine)
    fields = write_fields(body, engine)
    for element in outermost(post, engine.roles.get("comment", "")):
        comment = write_fields(element, engine)
        fields.comment = f"{fields.comment}\n{comment.text}".strip()
        fields.unbounded_secret |= comment.unbounded_secret
    fields.blocks = outermost(post, engine.roles.get("dice", ""))
    if engine.master_is_private_block:
        split_master_block(fields)
    return fields


def _thread(soup: BeautifulSoup, engine: Engine, cards: list[_Card], name: str) -> Thread:
    findings: list[Finding] = []
    has_dice = engine.read_dice is not None and not _dice_elsewhere(engine, cards)
    posts = [_post(card, engine, name, has_dice) for card in cards]
    if cards[-1].element.has_attr(CUT):
        posts[-1] = replace(posts[-1], partial=True)
        findings.append(warning("page-cut"))
    if not has_dice and any(post.parts and post.parts.rolls.end for post in posts):
        findings.append(warning("dice-forgeable", variant="unmarked") if engine.read_dice else note("dice-forgeable"))
    title = _PAGE_IN_TITLE.sub("", text_of(find(soup, *engine.title)))[:_LONGEST_NAME]
    canonical = attribute(find(soup, 'link[rel="canonical"]'), "href")
    # dm.am names the game and the room in its title, and so does a paste of it.
    room = "" if "ходы игроков" in title else _PAGE_IN_ADDRESS.sub("", canonical)
    return Thread(tuple(posts), title, tuple(findings), room)


def _dice_elsewhere(engine: Engine, cards: list[_Card]) -> bool:
    """No dice block is on the page, yet there are rolls that one cheat doesn't explain: our selector may be wrong."""
    if any(card.fields.blocks for card in cards):
        return False
    rolling = [card for card in cards if ROLLED.search(f"{card.fields.text}\n{card.fields.comment}")]
    if len({card.header.speaker for card in rolling}) > 1:
        return True
    return engine.whole_post and any(
        not any(ROLLED.search(page_text(typed, engine)) for typed in find_all(card.element, ".dmtxt"))
        for card in rolling
    )


def _logged_in(soup: BeautifulSoup) -> bool | None:
    """Asked once the posts are out of the page, so that no player's link can answer."""
    controls = [attribute(one, "value") or _first_words(one) for one in soup.find_all(["a", "button", "input"])]
    if any(map(LOG_OUT.match, controls)) or find(soup, 'html[data-logged-in="true"]'):
        return True
    return False if any(map(LOG_IN.fullmatch, controls)) or find(soup, 'input[type="password"]') else None


def _first_words(control: Tag) -> str:
    """An unclosed link may hold the rest of the page."""
    return next((one.strip() for one in islice(control.descendants, 10) if isinstance(one, str) and one.strip()), "")


def _post(card: _Card, engine: Engine, name: str, has_dice: bool) -> Post:
    element, header, fields = card
    fields.text = engine.read_dice_codes(fields.text)
    withheld = False
    if has_dice and engine.read_dice:
        dice = engine.read_dice(fields.blocks)
        fields.rolls, withheld = dice.lines, dice.withheld
    time = read_time(header.time) or _time(find(element, *engine.time), attribute(element, "data-posted"))
    anchor = attribute(element, "data-postid", "id", "data-content") if not engine.whole_post else ""
    return replace(
        bare_post(fields, name),
        speaker=header.speaker or "?",
        nickname=header.nickname or None,
        time=time,
        number=_number(element, engine),
        edited=_edited(element, engine, time),
        partial=withheld,
        id=anchor.removeprefix("post-"),
    )


def _time(element: Tag | None, stamp: str = "") -> datetime | None:
    if element is None:
        return read_time("", stamp)
    machine = element if element.name == "time" else find(element, "time")
    shown = read_time(text_of(element)) or read_time(attribute(machine, "datetime"))
    return shown or read_time(text_of(element), attribute(machine, "data-timestamp", "data-time") or stamp)


def _number(post: Tag, engine: Engine) -> int | None:
    for selector in engine.number:
        for element in reversed(find_all(post, selector)):
            if found := _POST_NUMBER.fullmatch(text_of(element)):
                return int(re.sub(r"\D", "", found[1]))
    return None


def _edited(post: Tag, engine: Engine, sent: datetime | None) -> datetime | None:
    """A mark with no readable time of its own gets the post's."""
    for selector in engine.edited:
        for mark in find_all(post, selector):
            text = text_of(mark).lower()
            if text.startswith("отредактировано") or (not engine.whole_post and re.search("редакт|edit", text)):
                return _time(mark) or sent
    return None


def _as_text(html: str, soup: BeautifulSoup, name: str) -> Thread:
    """No engine knows the page. It may still read as a paste, or be a piece of one post from the clipboard."""
    text = page_text(soup, _UNKNOWN)
    fragment = "StartFragment" in html or not (_WHOLE_DOCUMENT.search(html) or "<html" in html[:2000].lower())
    thread = read_paste(text, name) if text.strip() else Thread(())
    if any(post.speaker for post in thread.posts):
        return replace(thread, findings=(*thread.findings, warning("page-as-text")))
    if find(soup, 'input[type="password"]') and not ROLLED.search(text):
        raise InputError("sources.login-page", name=name)
    if not thread.posts and not fragment and soup.find("script"):
        raise InputError("sources.script-page", name=name)
    if not thread.posts or not (fragment or ROLLED.search(text)):
        raise InputError("sources.no-posts", name=name)
    source = Source(write_fields(soup, _UNKNOWN).text, name)
    return Thread((Post(source.text, source),), findings=() if fragment else (warning("page-as-text", variant="one"),))
