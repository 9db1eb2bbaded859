"""Generated posts and rooms. One seed always gives the same text, and no two posts are alike."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import count, islice
from random import Random
from typing import NamedTuple

from tests.benchmark.prose import Prose
from tests.forum import START, sheet

_ACTIONS = (
    "выхватить револьвер|прицелиться|выстрел|перезарядить|осмотреться|взвести курок|опрокинуть стол|достать нож|"
    "ударить прикладом|перевязать рану|метнуть бутылку|поднять винтовку|ждать|выбить дверь|погасить лампу"
)
_MOVEMENTS = "встать|отойти|лечь|перебежать|присесть|отползти|укрыться|перекатиться|шагнуть|развернуться"
_LABELS = (
    ("Скорость", "Реакция", "Хладнокровие", "Волнение"),
    ("скорость", "реакция", "хладнокровие", "тест на волнение"),
    ("Лов+ЛР", "Восп+Сообр", "хладн.", "волнение"),
    ("на скорость", "на реакцию", "на хладнокровие", "на волнение"),
)
NICKNAMES = tuple(
    f"{first}{second}"
    for first in ("dusty", "Полынь", "grizzly", "Ворон", "mira", "Сыч", "tumble", "Искра")
    for second in ("", "77", "_Джо", "_west", "13")
)


class Turn(NamedTuple):
    """A post as a room shows it."""

    speaker: str
    nickname: str
    text: str


class Writer:
    """About 800 characters a post; one combat post in seven or so breaks a rule."""

    def __init__(self, seed: object) -> None:
        self.chance = Random(str(seed))
        self.prose = Prose(self.chance)
        self.cast = {
            f"{self.prose.name()} {self.prose.name()}": nickname for nickname in self.chance.sample(NICKNAMES, 4)
        }

    def _one_in(self, many: int) -> bool:
        return self.chance.randrange(many) == 0

    def story(self, length: int, bbcode: bool) -> str:
        lines: list[str] = []
        while sum(map(len, lines)) < length:
            text = " ".join(self.prose.sentence() for _ in range(self.chance.randint(1, 3)))
            tag = self.chance.choice(("i", "u", "spoiler", "quote")) if bbcode and self._one_in(4) else ""
            lines.append(f"[{tag}]{text}[/{tag}]" if tag else text)
        extras = [self.prose.remark(bbcode) for _ in range(5 if self._one_in(16) else self.chance.choice((0, 1, 1, 2)))]
        if self._one_in(3):
            extras.append(self.prose.thought(bbcode))
        if bbcode and self._one_in(10):
            extras.append(f'[private="{self.chance.choice(list(self.cast))}"]{self.prose.sentence()}[/private]')
        for line in extras:
            lines.insert(self.chance.randint(1, len(lines)), line)
        return "\n".join(lines)

    def _items(self, names: str, many: int) -> list[tuple[str, float]]:
        return [
            (f"{name} {self.prose.place()}" if self._one_in(2) else name, self.chance.choice((1, 1.5, 2, 2, 2.5, 3)))
            for name in self.chance.sample(names.split("|"), many)
        ]

    def plan(self, bbcode: bool) -> str:
        style = self.chance.randrange(5)
        actions = self._items(_ACTIONS, self.chance.randint(3, 4))
        if style == 4:
            return "Заявка: " + ", потом ".join(f"{text} ({_points(cost)})" for text, cost in actions) + "."
        lists = {"Действия:": actions} | ({"Перемещения:": self._items(_MOVEMENTS, 2)} if self._one_in(2) else {})
        lines = []
        for heading, items in lists.items():
            lines.append(f"[b]{heading}[/b]" if bbcode else heading)
            lines.extend(_listed(items, style))
        return "\n".join(lines)

    def dice(self, first_turn: bool) -> tuple[str, str]:
        """The roll lines in one of the forum's notations, and their legend if they carry no labels."""
        labels = list(self.chance.choice(_LABELS)[: 3 + first_turn])
        if self._one_in(12):
            labels.remove(self.chance.choice(labels))
        labels += self.chance.sample(_ACTIONS.split("|"), self.chance.randint(0, 2))
        notation, apart = self.chance.choice("ABC"), self._one_in(4)
        lines = [] if notation == "A" else ["Результаты бросков:"]
        for number, label in enumerate(labels, 1):
            bonus = 10 if self._one_in(60) else 0
            line = _roll(notation, number, 20 if self._one_in(150) else 100, bonus, self.chance)
            lines.append(line if apart else f"{line} # {label}" if notation == "C" else f'{line} - "{label}"')
        legend = ", ".join(f"{number} - {label}" for number, label in enumerate(labels, 1))
        return "\n".join(lines), f"{legend}." if apart else ""

    def combat_post(self, first_turn: bool = False) -> str:
        bbcode = self._one_in(2)
        rolls, legend = self.dice(first_turn)
        plan = "" if self._one_in(40) else self.plan(bbcode)
        secret_plan = self._one_in(8)
        master = [legend, plan if secret_plan else "", self.prose.sentence() if self._one_in(5) else ""]
        parts = [self.story(self.chance.randint(130, 580), bbcode), "" if secret_plan else plan, rolls]
        return "\n".join(filter(None, [*parts, "Сообщение мастеру:" if any(master) else "", *master]))

    def _narration(self, announcement: str) -> Turn:
        text = " ".join(self.prose.sentence() for _ in range(9))
        return Turn("DungeonMaster", "Старый_Койот", f"{text}\n\n{announcement}".strip())

    def fight(self, turns: int | None = None) -> Iterator[Turn]:
        """Endless, unless `turns` is given."""
        for turn in islice(count(1), turns):
            yield self._narration("Боевой режим. Ход 1." if turn == 1 else f"Ход {turn}.")
            for name in self.chance.sample(list(self.cast), len(self.cast)):
                yield Turn(name, self.cast[name], self.combat_post(turn == 1))

    def game(self) -> Iterator[Turn]:
        """Talk and fights by turns, without end."""
        while True:
            for name in self.chance.sample(list(self.cast), len(self.cast)):
                yield Turn(name, self.cast[name], self.story(600, self._one_in(2)))
            yield from self.fight(self.chance.randint(4, 14))
            yield self._narration("Бой окончен. Основной режим.")

    def campaign(self) -> str:
        sheets = (sheet(name, self.chance.randint(35, 70)) for name in self.cast)
        return 'version = 1\nsystem = "ellinwood"\nseed = "benchmark"\n\n' + "".join(sheets)


def _points(value: float) -> str:
    return f"{value:g}".replace(".", ",")


def _listed(items: list[tuple[str, float]], style: int) -> Iterator[str]:
    start = 0.0
    for number, (text, cost) in enumerate(items, 1):
        yield (
            f"{number}. {text.capitalize()} ({_points(cost)})",
            f"{number}) {text} - {_points(cost)} ОД",
            f"- {text} — {_points(cost)} очка",
            f"{_points(start)}-{_points(start + cost)}: {text}",
        )[style]
        start += cost


def _roll(notation: str, number: int, sides: int, bonus: int, chance: Random) -> str:
    value = chance.randint(1, sides)
    if notation == "C" and bonus:
        return f"{number}) 1D{sides} + {bonus}: {value} + {bonus} = {value + bonus}"
    lead = "Результат броска" if notation == "A" else f"{number})"
    return f"{lead} 1D{sides}{f'+{bonus}' if bonus else ''}: {value + bonus}"


def page(turns: list[Turn], title: str = "Пыль Эллинвуда | ходы игроков | Салун", first_number: int = 1) -> str:
    """A page of a room, as a browser copies it."""
    chunks = [f"{title}\n\nВниз"]
    for number, (speaker, nickname, text) in enumerate(turns, first_number):
        time = START + timedelta(minutes=97 * number)
        chunks.append(f"{speaker}\n{nickname}\n{time:%d.%m.%Y %H:%M}\n+ = -\n{text}\n{number}")
    return "\n\n".join([*chunks, "Вверх\n"])
