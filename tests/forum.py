"""Builds pasted rooms and campaign files for the tests."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

from assistant import check, parse_campaign, render_report, render_resolution, resolve

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
START = datetime(2026, 3, 14, 12, 0)
PLAN = "Действия: ждать (5)"


def dice(*rolls):
    """Each roll is (label, value) or (label, value, sides)."""
    lines = [f"{n}) 1D{roll[2] if len(roll) > 2 else 100}: {roll[1]} # {roll[0]}" for n, roll in enumerate(rolls, 1)]
    return "\n".join(["Результаты бросков:", *lines]).replace(" # \n", "\n").removesuffix(" # ")


def required(speed=50, reaction=50, composure=50):
    return ("Скорость", speed), ("Реакция", reaction), ("Хладнокровие", composure)


def move(text=PLAN, *extra, speed=50, reaction=50, master=""):
    """The text of a post with the three required rolls."""
    post = f"{text}\n{dice(*required(speed, reaction), *extra)}"
    return f"{post}\nСообщение мастеру:\n{master}" if master else post


def gm(text):
    return "DungeonMaster", text, "koyot"


def room(*posts, first_number=1):
    """Each post is (speaker, text) or (speaker, text, nickname). They are an hour apart, from START."""
    chunks = ["Игра | ходы игроков | Комната\n\nВниз"]
    for place, (speaker, text, *nickname) in enumerate(posts):
        time = (START + timedelta(hours=place)).strftime("%d.%m.%Y %H:%M")
        chunks.append(
            f"{speaker}\n{nickname[0] if nickname else 'player'}\n{time}\n+ = -\n{text}\n{first_number + place}"
        )
    return "\n\n".join([*chunks, "Вверх\n"])


def two_turns(first, second):
    return room(gm("Ход 2."), ("Джек", move(first)), gm("Ход 3."), ("Джек", move(second)))


def sheet(name, value=50, extra=""):
    """A character whose attributes are all the same."""
    names = ("strength", "agility", "dexterity", "perception", "wits", "will")
    return f'[characters."{name}"]\nattributes = {{ {", ".join(f"{one} = {value}" for one in names)} }}\n{extra}\n'


def campaign(*sections, seed="five aces"):
    return parse_campaign(f'version = 1\nsystem = "ellinwood"\nseed = "{seed}"\n' + "\n".join(sections))


def checked(text, settings=None, **options):
    return json.loads(render_report(check(text, settings, **options), "json"))


def lone(text, settings=None, **options):
    (post,) = checked(text, settings, mode="combat", **options)["posts"]
    return post


def codes(post, severity=None):
    return sorted(finding["code"] for finding in post["findings"] if severity in (None, finding["severity"]))


def resolved(text, settings, turn=None):
    return json.loads(render_resolution(resolve(text, settings, turn=turn), "json"))


def post_for(text, settings, turn=None):
    return render_resolution(resolve(text, settings, turn=turn))


def times(result, character=None):
    return [
        (item["start"], item["end"]) if character else (item["character"], item["start"], item["end"])
        for item in result["timeline"]
        if character in (None, item["character"])
    ]


def blocking(result):
    return [question["code"] for question in result["questions"] if question["blocks"]]


def public_part(bbcode):
    return re.sub(r'\[private="[^"]*"\].*?\[/private\]', "", bbcode, flags=re.DOTALL)


def as_displayed(bbcode):
    """What a browser copies from a post once the forum has shown it."""
    return re.sub(r"\[/?\w+(?:=[^\]]*)?\]", "", bbcode.replace("[spoiler]", "Скрыть содержимое\n"))
