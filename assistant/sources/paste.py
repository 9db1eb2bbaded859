"""Splits a dm.am room, copied as text, into posts."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice, pairwise
from typing import NamedTuple

from assistant import limits
from assistant.errors import InputError
from assistant.findings import Finding, warning
from assistant.patterns import rare
from assistant.sources.dates import read_time
from assistant.sources.guests import LOG_IN, LOG_OUT, MASTER_FIELD, as_guest, shown_to_member
from assistant.text import Source, Span
from assistant.thread import GM_SPEAKERS, Post, Thread, clipped, master_caption

_TIME = r"(\d\d?)\.(\d\d?)\.(\d{4}),?(?: +в)? +(\d\d?):(\d\d)(?::\d\d)?"
_RATING = r"(?P<rating>\s{1,20}(?:(?:\+\s{0,8})?=(?:\s{0,8}[-–—](?=[ \t]*$))?|Рейтинг:\s{0,8}\S{1,4}))?"
_DATE_LINE = re.compile(rf"^[ \t]*+{_TIME}{_RATING}[ \t]*+$", re.MULTILINE)
_EDIT_MARK = rare(rf"^[ \t]*+Отредактировано +{_TIME}", re.MULTILINE)
_FOOTER = re.compile(
    r"(?=\S)(?:Отредактировано [\d.]+ в [\d:]+\s*+)?(?>(?:Редактировать|Удалить)[\s|]*+)*+(?P<number>\d{1,6})?"
)
_PAGER = re.compile(r"[<«\s]*+\d{1,4}(?>[\s.…]++\d{1,4})++[>»\s]*+")
_MENU_WORDS = ("Вверх", "Вниз", "ДОБАВИТЬ СООБЩЕНИЕ", "Партия:", "Комнаты:", "Раскрыть/скрыть все спойлеры")
_MENU = re.compile(rf"^[ \t]*+(?:{'|'.join(_MENU_WORDS)})[ \t]*+$", re.MULTILINE)
_TITLE = re.compile(r"^[^|\n]*+\| ходы игроков \|.*", re.MULTILINE)
_BARE_ROLL = re.compile(r"\d[DД]\d+:")
_CHAT_LINE = rare(
    rf"^[ \t]*+{_TIME}\s{{1,8}}(?P<speaker>[^\n():]{{1,80}}) \((?P<nickname>[^\n:]{{1,80}})\): *", re.MULTILINE
)
# How other forums head a post: «Поделиться2 2026-03-14 20:15:00», «dusty » 14 мар 2026, 20:15», «Вчера в 20:15».
_TIMED_LINE = rare(r"^(?=.{0,120}$).*?\d:\d\d.*", re.MULTILINE)
_RECENT = rare(r"\b(?:Сегодня|Вчера|Today|Yesterday),? (?:в |at )?\d\d?:\d\d(?::\d\d| [AP]M)?\s*$")
_EDIT_WORD = rare("редакт|edit", re.IGNORECASE)
_NO_POSTS = rare(
    r"^[ \t]*+(?:(?P<empty_room>Не было ни одного хода)|(?P<no_access>У [Вв]ас нет доступа в эту комнату"
    r"|Вы не авторизованы для (?:чтения|просмотра).{0,60}|You are not authori[sz]ed to read this forum"
    r"|You do not have permission to view this page.{0,60}|(?:Вы не имеете|У вас нет) (?:прав.{0,5} )?(?:на |для )?"
    r"(?:доступа?|просмотра?) (?:к )?эт\w+ страниц\w)|(?P<server_error>Server Error in '/' Application)"
    r"|(?P<login_page>(?:Логин|Имя пользователя|Username):?\s{1,20}(?:Пароль|Password):?))\.?[ \t]*+$",
    re.MULTILINE,
)
# Quick to seek, and no header is without it.
_CLOCK = re.compile(r":\d\d")
_BLANK_LINES = re.compile("\n+")
_LOST_WORD = rare(r"(?<![\w?])\?{3,30} \?{2,30}")
# A name in Russian letters, up to a word that has others.
_RUSSIAN_NAME = rare(r"(?>[а-яёА-ЯЁ«»\"'.-]++ ++)++(?=\S*[a-zA-Z\d_])")
_NUMBER_LINE = rare(r"\n[ \t]*+\d{1,6}[ \t]*+(?:\n|\Z)")
_FIRST_YEAR = 2000
_MOST_MASTERS = 20
_LONGEST_NAME = 80
_LONGEST_MENU = 5000


class _Header(NamedTuple):
    span: Span
    speaker: str
    nickname: str | None
    time: datetime
    one_line: bool = False


def read_paste(raw: str, name: str = "") -> Thread:
    if max(raw.count("\n"), raw.count("\r")) > limits.LINES:
        raise InputError("sources.too-many-lines", name=name, limit=limits.LINES)
    source = Source(raw, name)
    text = source.text
    if not text or text.isspace():
        raise InputError("file-empty", name=name)
    _refuse_lost_letters(text, name)
    if not (headers := _all_headers(text) if _CLOCK.search(text) else []):
        return _lone_post(source)
    ends = [header.span.start for header in headers[1:]] + [len(text)]
    posts = (_post(source, Span(header.span.end, end), header) for header, end in zip(headers, ends, strict=True))
    above = text[: headers[0].span.start]
    title = _TITLE.search(above)
    findings: tuple[Finding, ...] = (warning("paste-cut"),) if _has_dice(above) else ()
    thread = Thread(tuple(posts), title[0].strip() if title else "", findings)
    guest = title and _offers_login(above[: title.start()]) and not shown_to_member(thread, MASTER_FIELD)
    return as_guest(thread, MASTER_FIELD) if guest else thread


def _has_dice(text: str) -> bool:
    return "Результат броск" in text or "Результаты броск" in text or bool(_BARE_ROLL.search(text))


def _offers_login(menu: str) -> bool:
    items = [item.strip() for item in re.split(r"[\n\t|]", menu[:_LONGEST_MENU])]
    return any(map(LOG_IN.fullmatch, items)) and not any(map(LOG_OUT.match, items))


def _all_headers(text: str) -> list[_Header]:
    return _nicknames_apart(_outside_quotations(text, _counted(_headers(text))) or _counted(_chat_headers(text)))


def _counted(found: Iterator[_Header]) -> list[_Header]:
    headers = list(islice(found, limits.POSTS + 1))
    if len(headers) > limits.POSTS:
        raise InputError("sources.too-many-posts", limit=limits.POSTS)
    return headers


def _refuse_lost_letters(text: str, name: str) -> None:
    """An editor or a pipe that can't write Russian puts a question mark for each letter."""
    sample = text[:5000]
    if "???" in sample and len(_LOST_WORD.findall(sample)) >= 3 and not re.search("[а-я]", sample):
        raise InputError("sources.letters-lost", name=name)


def _lone_post(source: Source) -> Thread:
    """Text with no headers is one post or a draft, unless it is the forum's word that there are none."""
    text = source.text
    if len(text) > limits.POST_CHARACTERS:
        return Thread((Post(clipped(text), source),))
    if not _has_dice(text):
        if refusal := _NO_POSTS.search(text):
            raise InputError(f"sources.{refusal.lastgroup}".replace("_", "-"), name=source.name)
        if _TITLE.search(text) and _MENU.search(text):
            raise InputError("sources.no-posts", name=source.name)
    findings = (warning("paste-unsplit"),) if _CLOCK.search(text) and _other_headers(text) > 1 else ()
    return Thread((_post(source, Span(0, len(text)), None),), findings=findings)


def _other_headers(text: str) -> int:
    """A forum may print one post's time twice."""
    lines = {line for line in _TIMED_LINE.findall(text) if not _EDIT_WORD.search(line)}
    return len({read_time(line) or (line if _RECENT.search(line) else None) for line in lines} - {None})


def _chat_headers(text: str) -> Iterator[_Header]:
    """A chat room gives each message one line. One such line alone may be a part of someone's story."""
    if len(list(islice(_CHAT_LINE.finditer(text), 2))) == 2:
        for line in _CHAT_LINE.finditer(text):
            if time := _time(line):
                yield _Header(Span(*line.span()), line["speaker"].strip(), line["nickname"], time)


def _time(found: re.Match[str]) -> datetime | None:
    day, month, year, hour, minute = map(int, found.groups()[:5])
    try:
        return datetime(year, month, day, hour, minute)
    except ValueError:
        return None


def _headers(text: str) -> Iterator[_Header]:
    dates = list(islice(_DATE_LINE.finditer(text), 2 * limits.POSTS + 1))
    if len(dates) > 2 * limits.POSTS:
        raise InputError("sources.too-many-posts", limit=limits.POSTS)
    rated = any(date["rating"] for date in dates)
    one_line = any(_is_gm_with_nickname(text, date.start()) for date in dates)
    numbered = not rated and bool(_NUMBER_LINE.search(text))
    floor, signed = 0, set()
    for date in dates:
        time = _time(date)
        if not time or not (names := _names(text, Span(floor, date.start()), one_line)):
            continue
        start, speaker, nickname = names
        # Where the rating links were copied, a date without them is part of someone's story, unless more tells.
        known = speaker in GM_SPEAKERS or (speaker, nickname) in signed
        # Nor is one from the game's own century, or one inside a master message that no post number has closed.
        in_story = rated or time.year < _FIRST_YEAR or (numbered and master_caption(text, Span(floor, start)))
        if date["rating"] or not in_story or known or _follows_post(text, Span(floor, start)):
            yield _Header(
                Span(start, date.end()), speaker, nickname, time, "\n" not in text[start : date.start()].strip()
            )
            floor = date.end()
            signed.add((speaker, nickname))


def _line_above(text: str, above: Span) -> str:
    return next(_lines_upward(text, Span(max(above.start, above.end - 4 * _LONGEST_NAME), above.end)), (0, ""))[1]


def _is_gm_with_nickname(text: str, date: int) -> bool:
    speaker, _, nickname = _line_above(text, Span(0, date)).partition(" ")
    return speaker in GM_SPEAKERS and bool(nickname)


def _follows_post(text: str, above: Span) -> bool:
    line = _line_above(text, above)
    return any(part.fullmatch(line) for part in (_FOOTER, _TITLE)) or line == "Вниз"


def _nicknames_apart(headers: list[_Header]) -> list[_Header]:
    """Where the GM's nickname shares the speaker's line, so does everyone's, and only a space lies between."""
    masters = {header.nickname for header in headers if header.speaker in GM_SPEAKERS and header.one_line}
    if not masters:
        return headers
    endings = sorted(filter(None, masters), key=len, reverse=True)[:_MOST_MASTERS]
    return [header if header.nickname else _split_line(header, endings) for header in headers]


def _split_line(header: _Header, masters: list[str]) -> _Header:
    """But for a GM's, the nickname is a guess and isn't kept: the campaign file's names may cut the line better."""
    line = header.speaker
    if master := next((nickname for nickname in masters if line.endswith(f" {nickname}")), None):
        return header._replace(speaker=line.removesuffix(master).rstrip(), nickname=master)
    russian = _RUSSIAN_NAME.match(line)
    return header._replace(speaker=russian[0].rstrip() if russian else line.rpartition(" ")[0].rstrip() or line)


def _lines_upward(text: str, within: Span) -> Iterator[tuple[int, str]]:
    end = within.end
    while end > within.start:
        start = max(text.rfind("\n", within.start, end) + 1, within.start)
        if line := text[start : min(end, start + limits.POST_CHARACTERS)].strip():
            yield start, line
        end = start - 1


def _names(text: str, above: Span, one_line: bool) -> tuple[int, str, str | None] | None:
    """The speaker and the nickname stand over the date, on two lines or on one."""
    upward = _lines_upward(text, above)
    start, lower = next(upward, (0, ""))
    if not lower or len(lower) > 2 * _LONGEST_NAME:
        return None
    first_word, _, rest = lower.partition(" ")
    if first_word in GM_SPEAKERS:
        return start, first_word, rest.strip() or None
    if "\t" in lower:
        speaker, _, nickname = lower.partition("\t")
        return start, speaker.strip(), nickname.strip()
    upper_start, upper = next(upward, (0, ""))
    # A gap wider than that between the header's own lines is the one between posts.
    apart = one_line and text.count("\n", upper_start, start) > text.count("\n", start, above.end)
    if 0 < len(upper) <= _LONGEST_NAME and not apart and not _is_furniture(upper):
        return upper_start, upper, lower
    return start, lower, None


def _is_furniture(line: str) -> bool:
    return any(part.fullmatch(line) for part in (_FOOTER, _PAGER, _MENU, _TITLE)) or _has_dice(line)


def _outside_quotations(text: str, headers: list[_Header]) -> list[_Header]:
    """Drops the header of a post that someone quotes whole."""
    edges = [0, *(header.span.start for header in headers), len(text)]
    unclosed = [text.count("[quote", start, end) - text.count("[/quote]", start, end) for start, end in pairwise(edges)]
    return [header for index, header in enumerate(headers) if not unclosed[index] > 0 > unclosed[index + 1]]


def _without_menus(text: str, chunk: Span) -> Span:
    """A menu word ends the post only beside other furniture: «Вверх» may also be a line of a plan."""
    if text.find("| ходы игроков |", *chunk) >= 0 and (title := _TITLE.search(text, *chunk)):
        # Another page was pasted below, unless the post goes on and only names a room.
        chunk = Span(chunk.start, title.start()) if _follows_post(text, Span(chunk.start, title.start())) else chunk
    has_menu = any(map(chunk.of(text).__contains__, _MENU_WORDS))
    for menu in _MENU.finditer(text, chunk.start, chunk.end) if has_menu else ():
        _, before = next(_lines_upward(text, Span(chunk.start, menu.start())), (0, ""))
        after = text[menu.end() : min(chunk.end, menu.end() + 300)].strip().partition("\n")[0]
        if (
            _FOOTER.fullmatch(before)
            or _PAGER.fullmatch(before)
            or not after
            or _MENU.match(after)
            or _TITLE.match(after)
        ):
            return Span(chunk.start, menu.start())
    return chunk


def _post(source: Source, chunk: Span, header: _Header | None) -> Post:
    text = source.text
    # A post past the limit is set aside whole, so its last lines needn't be sorted out.
    start, end = _without_menus(text, chunk) if chunk.end - chunk.start < 2 * limits.POST_CHARACTERS else chunk
    edit = _EDIT_MARK.search(text, start, end) if text.find("Отредактировано", start, end) >= 0 else None
    number = None
    for line_start, line in _lines_upward(text, Span(max(start, end - limits.POST_CHARACTERS), end)):
        footer = _FOOTER.fullmatch(line)
        if footer and footer["number"]:
            if number is not None:
                break
            number = int(footer["number"])
        elif not footer and not _PAGER.fullmatch(line):
            break
        end = line_start
    if blank := _BLANK_LINES.match(text, start, end):
        start = blank.end()
    body = text[start : min(end, start + 2 * limits.POST_CHARACTERS)]
    return Post(
        text=clipped(body.rstrip() if start + len(body) == end else body),
        source=source,
        offset=start,
        speaker=header.speaker if header else None,
        nickname=header.nickname if header else None,
        time=header.time if header else None,
        number=number,
        edited=_time(edit) if edit else None,
    )
