"""Words one plan item for its line in the GM's post."""

from assistant.parsing.deeds import is_waiting, without_instead
from assistant.parsing.dictionary import readings
from assistant.parsing.plan_signs import BARE_CONDITION
from assistant.parsing.stems import named
from assistant.parsing.third_person import retold
from assistant.parsing.wordforms import is_past, is_present, names_deed
from assistant.patterns import rare
from assistant.render.antecedents import with_antecedent, with_capitals, with_the_one_awaited
from assistant.render.bare_movements import with_its_verb
from assistant.render.item_notes import without_notes
from assistant.systems.ellinwood.lanes import Entry
from assistant.systems.ellinwood.resolving import FightResolution
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import items_before, with_its_target
from assistant.text import words

# A line of its own has nothing to be simultaneous with.
_MEANWHILE = rare(r"(?i)^(?:[иа] )?(?:параллельно|одновременно|тем временем|заодно),? (?!со? )")
# An item that is played has met its condition; the GM is asked about that.
_CONDITION = rare(
    rf"(?i)^(?:а )?(?:если [^,–—]{{1,60}}?(?:,? то|,| [-–—])|иначе,?|{BARE_CONDITION})"
    r" (?=(?:просто )?\w+(?:[юу]|сь|ть|ся)\b|(?:ещ[её] |второй )?(?:выстрел|удар)\b)"
)
_CONDITION_AFTER = rare(
    r"(?i)(?<=\w)(?:,| [-–—]| ?\() ?(?:но )?(?:только )?(?:если|ежели|как только|после того,? как) [^,;()–—]{1,60}\)?$"
)
# The GM is asked about the item that it takes back.
_SECOND_THOUGHT = rare(
    r"(?i)^(?:(?:хотя|ой|а),? )?нет, (?:[^,]+ не (?:буду|стану), |(?:жалко|жаль|далеко|поздно|опасно)[^,]{0,20}, )?"
    r"(?:лучше )?(?=\w+(?:[юу]|сь)\b)"
)
# What comes before these is a reason, or a deed given up.
_INSTEAD_OF_THAT = rare(
    r"(?i)^(?:(?:нет?|ой|стоп|ладно|так|ну),? )*(?:тогда |раз так,? )?"
    r"(?:(?:\w+ ){0,3}не \w+(?:[юу]|сь)(?: \w+){0,3}, а "
    r"|(?:(?:не \w+|(?!\w+(?:[аяе]ю|[ую]сь|[жчшгд]у|[лрь]ю)\b)\w+),? ){0,7}так что (?:я |сама?:? )?)"
    r"(?=(?:просто |сразу )?\w+(?:[юу]|сь)\b)"
)
# These tie an item to its list, and a line of the post stands alone.
_LINKS = rare(
    r"(?i)^(?:/ |(?:тогда |с \d(?:[.,]5)? )*вместо [^:,]{1,30}: "
    r"|(?:кароче? |короче )?план |(?:и )?(?:напоследок|наконец),? |в любом случае,? "
    r"|(?:то есть|вернее|точнее),? |она? )+"
    r"(?=(?:не спеша )?\w+(?:[юу]|сь|ть|ся|[еёи]т)\b)"
)
_LINKING_WORDS = ("там", "тогда", "дальше", "сразу", "теперь")
_NOT_THAT_BUT = rare(r"^(?P<verb>\w+) не (?P<old>\w+(?: \w+){0,2}), а (?P<new>[^,]+)$")
_ENDS_A_BLOW = rare(r"(?i)^добиваю(?= удар\b)")
_SHORT_PASS = rare(r"(?i)^(?:пропуск(?:аю| хода)?|пас(?:ую)?|скип(?:аю)?(?: хода?)?)(?=$|,)")
_EXCUSED_PASS = rare(r"(?i)^(пропускаю (?:этот )?ход), (?:(?!\b\w+(?:[аяе]ю|[жч]у|[ую]сь)\b).)*$")
_SECOND_ATTACK = rare(r"(?i)^(?:второй|третий|ещ[её](?: один)?) (?P<deed>выстрел|удар)(?=$| (?:во?|по|туда) )")
# The line stands at the moment when that has happened.
_ON_ARRIVAL = rare(
    r"(?i)^(?:как (?:только )?(?:до|под)\w+[ую](?:,| [-–—])|(?:добежав|дойдя|добравшись|подбежав|подойдя),?)"
    r" (?=\w+(?:[юу]|сь|ть|ся)\b)"
)
# What follows the condition may lean on it: «стреляю в него, если нет — в Тоби».
_LEANS = rare(r"(?i)\b(?:если|иначе|н?его|н?её|н?ее|н?ему|н?ей|н?им|н?их)\b")


def after_name(step: Step) -> str:
    """The line has the character's name already, and its moment."""
    text = step.told.removeprefix(f"{step.character} ") if step.told else without_notes(step.text)
    first, _, rest = text.partition(" ")
    verb = words(rest)[:1]
    links = not step.told and first.lower() in _LINKING_WORDS and (names_deed(verb) or any(map(is_present, verb)))
    return (
        rest if (links or first.rstrip(",").lower() in step.character.lower().split()) and rest[:1].islower() else text
    )


def in_sentence(text: str, resolution: FightResolution) -> str:
    """After a colon an item begins with a small letter, unless it may begin with a name."""
    first = text.partition(" ")[0]
    return text[0].lower() + text[1:] if first[1:].islower() and not _may_be_name(first, text, resolution) else text


def _may_be_name(first: str, text: str, resolution: FightResolution) -> bool:
    """Someone in the fight, or whoever has just done something: «Мексиканец упал, так что стреляю»."""
    names = {word for event in resolution.timeline for word in event.entry.step.character.split()}
    return bool(named(first, names)) or any(map(is_past, words(text)[1:2]))


def standing_alone(text: str, entry: Entry, resolution: FightResolution) -> str:
    """In prose, with what the item took from its place in the plan: a verb, a target, a name."""
    step, move = entry.step, entry.move
    # «если дёрнется — стреляю» is as bare a shot as any, once its condition has gone.
    deed = _CONDITION.sub("", text)
    condition = text.removesuffix(deed)
    acting = {event.entry.step.character for event in resolution.timeline}
    others = sorted({*resolution.awaited, *resolution.npcs, *acting} - {step.character})
    if not condition and (after := _CONDITION_AFTER.search(text)) and not is_waiting(text):
        deed, condition = text[: after.start()], after[0]
        is_complete = not named(condition, others) or (" " in deed and not _LEANS.search(deed))
        text = deed if is_complete else text
    if condition and not step.is_ruled_on("against"):
        text = with_the_one_awaited(deed, condition, others) or text
    text = with_its_verb(deed if " " not in deed else text, step)
    aimed = with_its_target(text, step, move, resolution.reworded.get(step))
    # «целюсь в дверь, если Вега высунется — стреляю» is no shot at the door.
    text = aimed if all(named(aimed, [name]) for name in condition.split()[1:] if name.istitle()) else text
    before = [] if step.is_ruled_on("against") else items_before(step, move)
    return in_prose(with_antecedent(with_capitals(text, others), before, others))


def _as_a_deed(text: str) -> str:
    """«два очка на перебежку» leaves «на перебежку», which is «перебежка»."""
    if not text.startswith("на "):
        return text
    noun, space, rest = text.removeprefix("на ").partition(" ")
    lemmas = (one.normal_form for one in readings(noun) if {"NOUN", "accs"} in one.tag)
    deed = next((one for one in lemmas if retold(one) != one), None)
    return deed + space + rest if deed and retold(text) == text else text


def _without_the_denied(text: str) -> str:
    """«достаю не бинт, а склянку», but not «стреляю не глядя, а левой держу дверь»."""
    found = _NOT_THAT_BUT.match(text) if " не " in text else None
    if not found or any(_is_a_verb(word) for word in words(f"{found['old']} {found['new']}")):
        return text
    return f"{found['verb']} {found['new']}"


def _is_a_verb(word: str) -> bool:
    return any(one.tag.POS in ("VERB", "INFN", "GRND") for one in readings(word)[:1])


def in_prose(text: str) -> str:
    text = _as_a_deed(_LINKS.sub("", _EXCUSED_PASS.sub(r"\1", _SHORT_PASS.sub("пропускаю ход", text))))
    text = _without_the_denied(_ENDS_A_BLOW.sub("наношу", text))
    text = _ON_ARRIVAL.sub("", _INSTEAD_OF_THAT.sub("", _SECOND_THOUGHT.sub("", text)))
    text = _SECOND_ATTACK.sub(lambda found: f"снова {retold(found['deed'].lower())}", text)
    deed = _CONDITION.sub("", without_instead(text))
    return retold(_MEANWHILE.sub("", text if _LEANS.search(deed) and text[:5].lower() != "иначе" else deed))
