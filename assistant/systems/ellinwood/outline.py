"""What a thread tells about the campaign file that it needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from assistant.campaign.model import Campaign
from assistant.lexicon import lexicon
from assistant.parsing.deeds import repetition
from assistant.parsing.dictionary import lemma
from assistant.parsing.npc_plans import planners
from assistant.parsing.plans import Item
from assistant.parsing.sheets import ReadSheet, read_sheets
from assistant.parsing.stems import content_words, named
from assistant.parsing.wordforms import names_deed
from assistant.systems.ellinwood.checking import schedule_of
from assistant.systems.ellinwood.stand_ins import stand_in_cost
from assistant.systems.ellinwood.usual_actions import NAMES, attack_in, attack_of_skill, usual_name
from assistant.systems.gm_words import gm_words, may_be_open
from assistant.systems.seats import Seat
from assistant.text import words
from assistant.thread import Thread

_VARYING = {"run", "walk", "crawl", "wait"}


class SeenCharacter(NamedTuple):
    name: str
    npc: bool
    sheet: ReadSheet | None


class SeenAction(NamedTuple):
    """`costs` are those that players claimed, the commonest first."""

    name: str
    costs: tuple[Fraction, ...]
    stand_in: Fraction | None
    # `shoot`, `strike` or `throw` for an attack, which is sure to have a test.
    attack: str | None
    # Its cost depends on how far or how long, so one claim says nothing of the next.
    varies: bool
    # Only secret plans have it.
    secret: bool
    # The skill for it as a sheet spells it.
    skill: str | None = None
    # A whole phrase, or words with no deed, that one item has, and so hardly a standard action.
    one_off: bool = False
    # More than one character has named a cost for it.
    shared: bool = False


class FightOutline(NamedTuple):
    characters: tuple[SeenCharacter, ...]
    actions: tuple[SeenAction, ...]
    # Sheets whose owner we couldn't tell.
    unclaimed: tuple[ReadSheet, ...]


def outline(thread: Thread, sheets: Iterable[str] = ()) -> FightOutline:
    schedule = schedule_of(thread, Campaign(), "auto")
    seats = [seat for seat in schedule.seats if seat.role != "gm" and seat not in schedule.other_game]
    roles = {seat.character: seat.role for seat in seats if seat.character}
    found = [
        sheet._replace(name=sheet.name or seat.character)
        for seat in seats
        for sheet in read_sheets(seat.read.markup.plain, roles, False)
    ]
    found += [sheet for text in sheets for sheet in read_sheets(text, roles, True)]
    owned: dict[str, ReadSheet] = {}
    for sheet in found:
        owners = named(sheet.name, roles)
        owned[owners[0] if len(owners) == 1 else sheet.name] = sheet
    owned.pop("", None)
    unclaimed = tuple(sheet for sheet in found if not sheet.name)
    if len(unclaimed) == 1 and len(roles) == 1 and not owned:
        owned, unclaimed = {next(iter(roles)): unclaimed[0]}, ()
    silent = [name for name in owned if name not in roles]
    led = {name for who in planners(gm_words(schedule.seats)) for name in named(who, silent)} if silent else set()
    characters = tuple(
        SeenCharacter(name, roles.get(name) == "npc" or name in led, owned.get(name)) for name in {**roles, **owned}
    )
    items = [(seat, item) for seat in seats for item in seat.read.plan]
    skills = [skill for sheet in owned.values() for skill in sheet.skills]
    actions = tuple(_with_skill(action, skills) for action in _actions(items, thread.language))
    return FightOutline(characters, actions, unclaimed)


def _with_skill(action: SeenAction, skills: list[str]) -> SeenAction:
    """A skill counts only under its exact name, so «Метание» would miss a sheet's «Метание ножей»."""
    fits = Counter(skill for skill in skills if action.attack and action.attack == attack_of_skill(skill))
    return action._replace(skill=fits.most_common(1)[0][0]) if fits else action


@lru_cache(maxsize=1024)
def _lemmas(text: str) -> tuple[str, ...]:
    """«Жду» and «ждать» are one action."""
    return tuple(map(lemma, words(text)))


def _cost_of_one(item: Item) -> Fraction | None:
    """«стреляю дважды (3)» claims 1.5 for a shot. A price that doesn't divide into half points claims nothing."""
    times = repetition(item.text)[0]
    if item.cost is None or times == 1:
        return item.cost
    return item.cost / times if (2 * item.cost) % times == 0 else None


def _is_general(name: str) -> bool:
    """«Взвести курок» and «Свистнуть» may serve anyone, as «Жду Бака» and «Хватаю вилы» don't."""
    is_usual = any(name in names for names in NAMES.values())
    return is_usual or bool(attack_in(name)) or (len(words(name)) == 1 and names_deed(words(name)))


def _actions(items: list[tuple[Seat, Item]], language: str) -> tuple[SeenAction, ...]:
    claimed: dict[str, list[Fraction]] = defaultdict(list)
    public: set[str] = set()
    uses: Counter[str] = Counter()
    claimants: dict[str, set[str]] = defaultdict(set)
    for seat, item in items:
        text = item.text
        if not content_words(text) or "carry_on" in lexicon("plan").kinds_in(words(text)):
            continue
        # A paste may only seem to hide it, and a mark of secrecy would outlast the GM's answer.
        if seat.read.is_secret(item.span) and may_be_open(seat, item.span):
            continue
        known = next((name for name in claimed if _lemmas(name) == _lemmas(text)), text[0].upper() + text[1:])
        usual = usual_name(text, language == "en")
        name, cost = usual or known, _cost_of_one(item) if usual else item.cost
        uses[name] += 1
        public.update(() if seat.read.is_secret(item.span) else [name])
        claimants[name].update(() if cost is None else [seat.character])
        claimed[name].extend([] if cost is None else [cost])
    return tuple(
        SeenAction(
            name,
            tuple(cost for cost, _ in Counter(costs).most_common()),
            stand_in_cost(name),
            attack_in(name),
            bool(lexicon("deeds").kinds_in(words(name)[:1]) & _VARYING),
            name not in public,
            one_off=uses[name] == 1 and not _is_general(name),
            shared=len(claimants[name]) > 1,
        )
        for name, costs in claimed.items()
    )
