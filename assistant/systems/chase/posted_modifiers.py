"""Offers a modifier that the GM names in the thread as a ruling: only the campaign file counts."""

from assistant.campaign.chase import House
from assistant.campaign.writing import Answer
from assistant.parsing.stems import named
from assistant.parsing.told_rulings import told_modifiers
from assistant.patterns import rare
from assistant.systems.chase.model import Round
from assistant.systems.chase.modifiers import maneuver_modifiers
from assistant.systems.report import Question

_TERRAIN = rare(r"(?i)трудн\w+ местн|местность трудн|difficult terrain")
_THIS_ROUND = rare(r"(?i)раунд|round")
_FOR_ALL = rare(r"(?i)\b(?:все[мх]?|каждому|everyone|all)\b")
_OF_ATTACKS = rare(r"(?i)стрельб|выстрел|атак|урон|драк|shoot|attack|damage")


def unrecorded(question: Question, played: Round, house: House) -> Question | None:
    """With its ruling, or None if the campaign has it. One that doesn't say how much, or to whom, stays as it is."""
    passage, this_round = str(question.facts["passage"]), ("turns", str(played.number))
    if question.code != "posted-modifier":
        return question
    of_terrain = bool(_TERRAIN.search(passage))
    if of_terrain and not played.difficult:
        is_throughout = played.number == 1 and not _THIS_ROUND.search(passage)
        code = "posted-terrain-throughout" if is_throughout else "posted-terrain"
        return question._replace(code=code, answer=Answer(() if is_throughout else this_round, {"difficult": True}))
    told = _told_values(passage, played)
    if not told:
        return None if of_terrain or _is_ruled_on(passage, played) else question
    values = {name: value for name, value in told.items() if not _is_counted(name, value, passage, played, house)}
    if not values:
        return None
    facts = {**question.facts, "changes": tuple(f"{name} {value:+}" for name, value in values.items())}
    return question._replace(code="posted-change", facts=facts, answer=Answer((*this_round, "modifiers"), values))


def _told_values(passage: str, played: Round) -> dict[str, int]:
    values: dict[str, int] = {}
    for told in () if _OF_ATTACKS.search(passage) else told_modifiers(passage, played.runners):
        everyone = played.runners if _FOR_ALL.search(passage) and not named(passage, played.runners) else ()
        values |= dict.fromkeys(told.who or everyone, told.value) if told.value else {}
    return values


def _is_counted(name: str, value: int, passage: str, played: Round, house: House) -> bool:
    """The GM may only be reminding the players of what terrain, wounds or a shock cost."""
    if name in played.rulings.modifiers:
        return True
    runner = played.runners[name]
    counted = dict(maneuver_modifiers(runner, played, runner.wounds, house))
    is_general = _TERRAIN.search(passage) or not named(passage, played.runners)
    return value in (counted.get(cause) for cause in ("wounds", "shaken", *["terrain"] * bool(is_general)))


def _is_ruled_on(passage: str, played: Round) -> bool:
    rulings = played.rulings
    if whom := named(passage, played.runners):
        return all(name in (*rulings.modifiers, *rulings.wounds, *rulings.shaken) for name in whom)
    return bool(rulings.modifiers or played.difficult)
