"""Words the order that a doubtful passage most likely gives. It is only ever offered."""

import re

from assistant.parsing.cards import chase_words
from assistant.parsing.chase_aims import mount_aimed_at
from assistant.parsing.post import read_text
from assistant.parsing.stems import named
from assistant.systems.chase.attacks import are_allies
from assistant.systems.chase.model import Round
from assistant.text import Span, words

_SAMPLE_ORDERS = {
    "surge": "Рывок: нагнать",
    "card": "Карта: старшая",
    "modifier": "Модификатор: +2",
    "trick": "Атака: …, ближняя",
    "condition": "Рывок: … Атака: …",
}
# «не в Тома», «в Тома не хочу»: no sample may aim at him.
_SPARED = re.compile(r"\b[Нн]е (?:\w+ )?(?:во? |по )?\w+|\b\w+(?=(?: стрелять| бить| рука)? (?:не|жалко|жаль)\b)")
_OR_ELSE = re.compile(r"(?i)\b(?:нет|иначе)\b")
_HOLDS_FIRE = re.compile(r"(?i)\bне (?:стреляю|бью|атакую|буду|стану|проходит)|\bотмен|\bотбой")


def likely_order(played: Round, name: str, kind: str, passage: str) -> str:
    """`kind` is what the doubt is about. «…» stands for a target that the passage doesn't name."""
    if kind == "surge" and played.moves[name].sheet.role != "pursuer":
        return "Рывок: оторваться"
    if kind not in ("change", "attack", "trick"):
        return _SAMPLE_ORDERS.get(kind, "Атака: …, выстрел")
    mount = mount_aimed_at(read_text(passage), Span(0, len(passage)))
    # «не в Дока, а в его лошадь» spares nobody.
    target = _target(played, name, kind, passage.replace("не ", "") if mount else passage)
    shots = [given for given in played.moves[name].attacks if not given.order.melee]
    if kind == "trick" and shots and _OR_ELSE.search(passage):
        return f"Атака: {target or '…'}, ближняя, иначе выстрел {mount}".rstrip()
    mount = "" if kind == "trick" else mount
    if kind == "change" and not target and _HOLDS_FIRE.search(passage):
        return "Атака: нет"
    # Only a blow waits for level tokens, so it stands for any attack that hangs on them.
    manner = "ближняя" if _awaits_drawing_level(played, name, target, passage) else _manner(played, name, kind, passage)
    return f"Атака: {target or '…'}, {manner} {mount}".rstrip()


def _awaits_drawing_level(played: Round, name: str, target: str | None, passage: str) -> bool:
    own, theirs = played.vehicle_of(name), played.vehicle_of(target) if target else None
    hangs_on_it = chase_words("shades").kinds_in(words(passage)) >= {"supposing", "reach"}
    return hangs_on_it and not _OR_ELSE.search(passage) and not (own and theirs and own.tokens == theirs.tokens)


def _manner(played: Round, name: str, kind: str, passage: str) -> str:
    shades = chase_words("shades").kinds_in(words(passage))
    is_shot = bool(shades & {"ranged", "shot"})
    if kind == "change":
        # A new target is attacked as the old one was.
        was_melee = {given.order.melee for given in played.moves[name].attacks} == {True}
        return "ближняя" if not is_shot and (was_melee or "melee" in shades) else "выстрел"
    if kind == "attack" and "throws" in shades and "close_quarters" not in shades:
        return "бросок"
    is_blow = "close_quarters" in shades or (shades & {"reach", "melee", "hurts"} and not is_shot)
    return "ближняя" if kind == "trick" or is_blow else "выстрел"


def _target(played: Round, name: str, kind: str, passage: str) -> str | None:
    attacked = {target for given in played.moves[name].attacks for target in given.order.targets}
    spared = {name, *named(" ".join(_SPARED.findall(passage)), played.moves)}
    others = [
        one for one in named(passage, played.moves.keys() - attacked - spared) if not are_allies(name, one, played)
    ]
    # The only foe is no guess for a passage that names someone else.
    if (
        len(others) != 1
        and kind != "change"
        and (others or not named(passage, {*played.moves, *played.gone} - attacked - {name}))
    ):
        foes = [other for other in played.runners if other not in spared and not are_allies(name, other, played)]
        others = [one for one in others or foes if one in foes]
    return others[0] if len(others) == 1 else None
