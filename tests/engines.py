"""One fight, and the page that each forum engine would make of it. The markup is a reconstruction."""

import base64
import html
import json
import quopri
import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.forum import checked

TITLE = "Пыль | ходы игроков | Салун"
START = datetime(2026, 3, 14, 19, 0)
GM = "DungeonMaster"


class Said(NamedTuple):
    """A post as its author sent it. `text` is BBCode, and each roll is a label and the value of a d100."""

    speaker: str
    nickname: str
    text: str
    rolls: tuple = ()
    comment: str = ""
    master: str = ""
    edited: bool = False
    number: int = 1

    @property
    def time(self):
        return START + timedelta(minutes=20 * self.number)

    @property
    def stamp(self):
        return int(self.time.replace(tzinfo=UTC).timestamp())


def numbered(posts):
    return [post._replace(number=number) for number, post in enumerate(posts, 1)]


def required(speed=50, reaction=50, composure=50):
    return ("Скорость", speed), ("Реакция", reaction), ("Хладнокровие", composure)


OPENING = Said(GM, "Койот", "Карты легли на стол.\n\n[b]Боевой режим. Ход 1.[/b]")
FIGHT = numbered(
    [
        OPENING,
        Said(
            "Джек Морроу",
            "dusty",
            "[quote]— Карты на стол, и чтобы руки я видел, ясно вам всем, джентльмены, или повторить ещё раз?[/quote]\n"
            "Стул скрипнул. [i]«Только бы не осечка», — подумал Джек.[/i]\n"
            "[b]— Опусти пушку, Билл,[/b] — сказал он.\n[strike]— Или я стреляю.[/strike]\n"
            "Действия:\n[ol][li]Выхватить револьвер (1)[/li][li]Прицелиться (4)[/li][/ol]",
            (*required(20, 61, 33), ("Волнение", 38)),
            comment="Завтра буду поздно.",
        ),
        Said(
            "Салли Рид",
            "Полынь",
            "Салли не стала ждать.\n— Сидеть, оба!",
            (*required(71, 9, 50), ("Волнение", 66)),
            master="Действия:\n1) спрятать туза (2)\n2) осмотреться (3)",
        ),
        Said(
            "Билл Харпер",
            "grizzly77",
            "— Ты жульничал с самой первой сдачи, Морроу, и весь этот проклятый город сейчас увидит, какого цвета у"
            " тебя потроха!\n[spoiler]План:\n1. Взвести курок (1,5)\n2. Ждать (1)[/spoiler]",
            (("Скорость", 40), ("Реакция", 85), ("Волнение", 12)),
            edited=True,
        ),
    ]
)
# For each post: the speaker, the turn, the words spoken, the rolls, the costs in the plan, and the findings.
RIGHT = [
    ("Джек Морроу", 1, 3, [20, 61, 33, 38], [1, 4], []),
    ("Салли Рид", 1, 2, [71, 9, 50, 66], [2, 3], []),
    (
        "Билл Харпер",
        1,
        19,
        [40, 85, 12],
        [1.5, 1],
        ["composure-missing", "plan-short", "post-edited", "speech-too-long"],
    ),
]


def outcome(thread):
    """What `RIGHT` is compared with: the posts after the GM's."""
    return [
        (
            post["speaker"],
            post["turn"],
            post["speech_words"],
            [roll["value"] for roll in post["rolls"]],
            [item["cost"] for item in post["plan"]],
            sorted(finding["code"] for finding in post["findings"]),
        )
        for post in checked(thread)["posts"][1:]
    ]


def said_of(thread):
    """The codes of the findings about the whole input."""
    return sorted(finding.code for finding in thread.findings)


def long_room(count):
    moves = [Said(f"Стрелок {letter}", f"nick{letter}", FIGHT[1].text, FIGHT[1].rolls) for letter in "АБВ"]
    return numbered(
        moves[place % 4 - 1] if place % 4 else OPENING._replace(text=f"Ход {place // 4 + 1}.") for place in range(count)
    )


_TAGS = {name: f"<{name}>|</{name}>" for name in ("b", "i", "ol", "ul", "li")} | {"strike": "<s>|</s>"}


def markup(bbcode, **own):
    """`own` gives the engine's HTML for a tag: its opening and its closing, split by a bar."""
    tags = _TAGS | own
    text = html.escape(bbcode, quote=False).replace("\n", "<br>\n")
    return re.sub(r"\[(/?)([a-z]+)\]", lambda tag: tags[tag[2]].split("|")[bool(tag[1])], text)


def document(body, title=TITLE):
    return (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title}</title>'
        f'<script>if (a<b) go("<div>")</script></head>\n'
        f'<body><div class="menu"><a href="/">Главная</a></div>\n{body}\n</body></html>'
    )


def roll_lines(post):
    return [f'Результат броска 1D100: {value} - "{label}"' for label, value in post.rolls]


def in_one_field(post, rolls=None):
    """Where a forum has no other fields, players put everything into the text."""
    master = f"Сообщение мастеру:\n{post.master}" if post.master else ""
    return "\n".join(filter(None, [post.text, *(roll_lines(post) if rolls is None else rolls), post.comment, master]))


def paste(posts, header="{0.speaker}\n{0.nickname}\n{0.time:%d.%m.%Y %H:%M}\n+ = -", numbers=True):
    chunks = [
        "\n".join(
            filter(
                None,
                [
                    header.format(post),
                    in_one_field(post),
                    post.edited and f"Отредактировано {post.time:%d.%m.%Y в %H:%M}",
                    numbers and str(post.number),
                ],
            )
        )
        for post in posts
    ]
    return "\n\n".join([TITLE, "Вниз", *chunks, "Вверх\n"])


DM_TAGS = {
    "quote": '<div class="quote">|</div>',
    "spoiler": '<a href="#">Показать содержимое</a><div style="display:none">|</div>',
    "private": '<span style="color:green">|</span><br>Получатели: Салли Рид.<br>',
}
# The class names are known, and the nesting isn't.
DM_NESTINGS = {
    "a div round a table": '<div class="commentItem"><table><tr><td class="firstrow"><div class="p">{head}</div></td>'
    '<td class="secondrow"></td><td class="thirdrow">{text}{dice}{comment}{master}{edit}</td></tr>'
    '<tr><td colspan="3">{number}</td></tr></table></div>',
    "the table itself, with cells left open": '<table class="commentItem"><tbody><tr><td class=firstrow>{head}'
    "<td class=secondrow><td class=thirdrow>{text}{dice}{master}{comment}<tr><td colspan=3>{edit}{number}</table>",
    "everything inside the text's div": '<div class="commentItem"><table><tr><td class="firstrow">{head}</td>'
    '<td class="thirdrow"><div class="dmtxt"><div class="p">{words}</div>{dice}{comment}{master}</div>{edit}</td></tr>'
    '<tr><td colspan="3">{number}</td></tr></table></div>',
    "the dice inside the text, the message before them": '<div class="commentItem"><div class="firstrow">{head}</div>'
    '<div class="dmtxt"><div class="p">{words}{master}{dice}</div></div>{comment}{edit}{number}</div>',
    "wrappers of unknown classes": '<div class="commentItem odd"><div class="frame"><table><tr><td class="firstrow">'
    '{head}</td><td class="thirdrow"><div class="inner">{text}<div class="extra">{dice}</div>{comment}</div>{master}'
    '</td></tr><tr><td colspan="3">{edit}{number}</td></tr></table></div></div>',
    "no card, a table for each post": '<table><tr><td class="firstrow">{head}</td><td class="thirdrow">{text}{dice}'
    '{comment}{master}{edit}</td></tr><tr><td colspan="3">{number}</td></tr></table>',
    "stray and missing end tags": '<div class="commentItem"><table><tr><td class="firstrow">{head}</td>'
    '<td class="thirdrow">{text}</div></span>{dice}{comment}{master}{edit}</td></tr>'
    '<tr><td colspan="3">{number}</td></tr></table>',
}
DM_MASTER = '<div class="dmtxt"><div class="p"><b>Сообщение мастеру:</b><br>{}</div></div>'


def dm_card(post, nesting=DM_NESTINGS["a div round a table"], master=DM_MASTER, **tags):
    words = markup(post.text, **DM_TAGS | tags)
    return nesting.format(
        head=f'<span class="gray6">{post.speaker}</span><br><a href="/u">{post.nickname}</a><br><img src="a.png"><br>'
        f"{post.time:%d.%m.%Y %H:%M}<br><a>+</a> <a>=</a> <a>-</a>",
        words=words,
        text=f'<div class="dmtxt"><div class="p">{words}</div></div>',
        dice=f'<div class="diceRollsbg">{"<br>".join(roll_lines(post))}</div>' * bool(post.rolls),
        comment=f'<div class="dmtxt"><div class="p postcomment">{markup(post.comment)}</div></div>'
        * bool(post.comment),
        master=master.format(markup(post.master)) * bool(post.master),
        edit=f'<div class="p comment">Отредактировано {post.time:%d.%m.%Y в %H:%M}</div>' * post.edited,
        number=f'<span class="comment">{post.number}</span>',
    )


def dm(posts, pager="", **options):
    return document("\n".join(dm_card(post, **options) for post in posts) + pager)


def _next_text(post):
    master = f"\n[private]{post.master}[/private]" if post.master else ""
    return markup(
        post.text + master,
        quote='<div class="quote">|</div>',
        spoiler='<a href="#" class="spoiler-head">Показать содержимое</a><div class="spoiler">|</div>',
        private='<span class="private-message" data-recipients="">|</span>',
    )


def dm_next(posts, pager=""):
    def card(post):
        rolls = "".join(
            f'<div class="dice-roll">{place})\xa01D100:\u2060\xa0<b>{value}</b> - "{label}"</div>'
            for place, (label, value) in enumerate(post.rolls, 1)
        )
        return (
            f'<article class="game-post" id="post-id{post.number}">'
            f'<span class="{"game-role" if post.speaker == GM else "character-name"}">{post.speaker}</span>'
            f'<a class="user-link">{post.nickname}</a><span class="post-date">{post.time:%d.%m.%Y в %H:%M}</span>'
            f'<div class="game-text">{_next_text(post)}</div><div class="dice-rolls">{rolls}</div>'
            f'<div class="metagame-text">{post.comment}</div>'
            + f'<div class="post-edit-line">Отредактировано {post.time:%d.%m.%Y в %H:%M}</div>' * post.edited
            + f'<a class="post-number">{post.number}</a></article>'
        )

    return document("\n".join(map(card, posts)) + pager)


def dm_api(posts, total=None):
    resources = [
        {
            "id": f"id{post.number}",
            "number": post.number,
            "character": None if post.speaker == GM else {"id": "c", "name": post.speaker, "isNpc": False},
            "author": {"username": post.nickname},
            "authorGameRole": GM if post.speaker == GM else None,
            "createdUtc": f"{post.time.isoformat()}Z",
            "edits": [{"modifiedUtc": f"{post.time.isoformat()}Z"}] * post.edited,
            "gameText": _next_text(post),
            "metagameText": post.comment or None,
            "diceRolls": [
                {"rolls": 1, "edges": 100, "bonus": 0, "comment": label, "results": [{"value": value}]}
                for label, value in post.rolls
            ],
        }
        for post in posts
    ]
    paging = {"skip": posts[0].number - 1 if posts else 0, "take": 100, "total": total or len(posts)}
    return json.dumps({"resources": resources, "paging": paging}, ensure_ascii=False, indent=1)


def _mybb_text(post):
    codes = [f"{label}: [dice={value * 1193}-1:100]" for label, value in post.rolls]
    return markup(
        in_one_field(post, codes),
        quote='<div class="quote-box answer-box"><cite>Койот написал(а):</cite><blockquote><p>|</p></blockquote></div>',
        spoiler='<div class="quote-box spoiler-box"><div>Свернутый текст</div><blockquote><p>|</p></blockquote></div>',
        private='<div class="quote-box hide-box"><cite>Скрытый текст:</cite><blockquote><p>|</p></blockquote></div>',
        b="<strong>|</strong>",
        i='<span style="font-style: italic">|</span>',
        strike="<del>|</del>",
    )


def mybb(posts, pager=""):
    cards = (
        f'<div class="post" id="p{post.number}"><h3><span><strong>{post.number}</strong>'
        f'<a class="permalink">{post.time:%Y-%m-%d %H:%M:%S}</a></span></h3><ul><li class="pa-author">'
        f'<span>Автор: </span><a href="/u">{post.speaker}</a></li></ul>'
        f'<div class="post-content"><p>{_mybb_text(post)}</p>'
        + f'<p class="lastedit">Отредактировано {post.speaker} ({post.time:%Y-%m-%d %H:%M:%S})</p>' * post.edited
        + '<dl class="post-sig"><dd>— Моя подпись всегда со мной!</dd></dl></div></div>'
        for post in posts
    )
    return document("\n".join(cards) + f'<div class="pagelink">{pager}</div>', "Салун")


def mybb_api(posts):
    response = [
        {"id": str(post.number), "username": post.speaker, "message": _mybb_text(post), "posted": str(post.stamp)}
        for post in posts
    ]
    return json.dumps({"response": response})


def phpbb(posts, pager=""):
    tags = {"quote": "<blockquote><div>|</div></blockquote>", "spoiler": '<div class="spoiler">|</div>'}
    cards = (
        f'<div id="p{post.number}" class="post bg2"><div class="postbody"><p class="author">Сообщение <strong>'
        f'<a class="username">{post.speaker}</a></strong> » <time datetime="{post.time.isoformat()}+00:00">'
        f"{post.time:%d} мар {post.time:%Y, %H:%M}</time></p>"
        f'<div class="content">{markup(in_one_field(post), **tags)}</div>'
        + f'<div class="notice">Последний раз редактировалось {post.time:%d} мар {post.time:%Y, %H:%M}.</div>'
        * post.edited
        + '<div class="signature">— Моя подпись всегда со мной!</div></div></div>'
        for post in posts
    )
    return document("\n".join(cards) + f'<div class="pagination"><ul>{pager}</ul></div>', "Салун")


def xenforo(posts, pager=""):
    tags = {
        "quote": '<blockquote class="bbCodeBlock bbCodeBlock--quote">'
        '<div class="bbCodeBlock-content">|</div></blockquote>',
        "spoiler": '<div class="bbCodeSpoiler"><button class="bbCodeSpoiler-button">Спойлер</button>'
        '<div class="bbCodeSpoiler-content">|</div></div>',
    }
    cards = (
        f'<article class="message message--post" data-content="post-{post.number}"><section class="message-user">'
        f'<a class="username">{post.speaker}</a></section><ul class="message-attribution-main"><li>'
        f'<time data-timestamp="{post.stamp}">Вчера</time></li></ul><article class="message-body">'
        f'<div class="bbWrapper">{markup(in_one_field(post), **tags)}</div></article>'
        + f'<div class="message-lastEdit">Last edited: <time data-time="{post.stamp}"></time></div>' * post.edited
        + '<aside class="message-signature"><div class="bbWrapper">— Моя подпись!</div></aside></article>'
        for post in posts
    )
    return document("\n".join(cards) + f'<nav class="pageNav">{pager}</nav>', "Салун")


def gamersplane(posts, pager=""):
    def card(post):
        text = markup(
            post.text
            + f"[ooc]{post.comment}[/ooc]" * bool(post.comment)
            + f"[note]{post.master}[/note]" * bool(post.master),
            quote='<blockquote class="quote">|</blockquote>',
            spoiler='<blockquote class="spoiler closed"><div class="tag">[ <span>+</span><span>-</span> ] Spoiler</div>'
            '<div class="hidden">|</div></blockquote>',
            ooc='<blockquote class="oocText"><div>OOC:</div>|</blockquote>',
            note='<aside class="note"><div>Note to Койот</div>|</aside>',
        )
        rolls = "".join(
            f'<div class="roll"><p class="rollString">{label} - (1d100)</p><div class="rollResults">'
            f'<span class="rollValues">( {value} )</span> = <span class="rollTotal">{value}</span></div></div>'
            for label, value in post.rolls
        )
        character = f'<p class="charName">{post.speaker}</p>' * (post.speaker != GM)
        return (
            f'<div class="postBlock" data-postid="{post.number}">{character}<p class="posterName">'
            f'<a class="username">{post.nickname}</a>{"<img src=/gm_icon.png>" * (post.speaker == GM)}</p>'
            f'<div class="postContent"><div class="postedOn">{post.time:%b %d, %Y %I:%M %p}</div>'
            f'<div class="post">{text}'
            + f'<div class="editInfoDiv">Last edited {post.time:%b %d, %Y %I:%M %p}</div>' * post.edited
            + f'</div><div class="rolls">{rolls}</div></div></div>'
        )

    return document("\n".join(map(card, posts)) + f'<div class="paginateDiv">{pager}</div>', "Салун")


PAGES = {one.__name__: one for one in (dm, dm_next, mybb, phpbb, xenforo, gamersplane)}


def archive(page, transfer="quoted-printable", encoding="utf-8", picture=b"\x89PNG\x00\xff\xe0\xe5\xee" * 9):
    """An .mhtml file. A phone's browser leaves its parts as raw bytes."""
    encode = {"quoted-printable": quopri.encodestring, "base64": base64.encodebytes, "binary": bytes}[transfer]
    parts = (
        f"\r\n------b--\r\nContent-Type: {kind}\r\nContent-Transfer-Encoding: {transfer}\r\n\r\n".encode()
        + encode(content)
        for kind, content in (("text/html", page.encode(encoding, "xmlcharrefreplace")), ("image/png", picture))
    )
    head = b"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n"
    head += b'Content-Type: multipart/related;\r\n\tboundary="----b--"\r\n\r\n'
    return head + b"".join(parts) + b"\r\n------b----\r\n"
