"""Offers a modifier that the GM names in the thread as a ruling: only the campaign file counts."""

from assistant.campaign.writing import Answer
from assistant.parsing.stems import named
from assistant.parsing.told_rulings import told_modifiers
from assistant.patterns import rare
from assistant.systems.chase.model import Round
from assistant.systems.report import Question

_TERRAIN = rare(r"(?i)трудн\w+ местн|местность трудн|difficult terrain")
_THIS_ROUND = rare(r"(?i)раунд|round")
_FOR_ALL = rare(r"(?i)\b(?:все[мх]?|каждому|everyone|all)\b")
_OF_ATTACKS = rare(r"(?i)стрельб|выстрел|атак|урон|драк|shoot|attack|damage")


def with_its_ruling(question: Question, played: Round) -> Question:
    """One whose words don't say how much, or to whom, stays as it is."""
    passage, this_round = str(question.facts["passage"]), ("turns", str(played.number))
    if question.code != "posted-modifier":
        return question
    if _TERRAIN.search(passage):
        is_throughout = played.number == 1 and not _THIS_ROUND.search(passage)
        code = "posted-terrain-throughout" if is_throughout else "posted-terrain"
        return question._replace(code=code, answer=Answer(() if is_throughout else this_round, {"difficult": True}))
    values: dict[str, object] = {}
    for told in () if _OF_ATTACKS.search(passage) else told_modifiers(passage, played.runners):
        everyone = played.runners if _FOR_ALL.search(passage) and not named(passage, played.runners) else ()
        values |= dict.fromkeys(told.who or everyone, told.value) if told.value else {}
    if not values:
        return question
    facts = {**question.facts, "changes": tuple(f"{name} {value:+}" for name, value in values.items())}
    return question._replace(code="posted-change", facts=facts, answer=Answer((*this_round, "modifiers"), values))
