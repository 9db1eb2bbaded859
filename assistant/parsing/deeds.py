"""Tells what kind of deed one phrase names, and how many."""

import re
from functools import lru_cache
from itertools import pairwise

from assistant.lexicon import lexicon
from assistant.parsing.wordforms import INSTRUMENTAL, TO_HIM_OR_HER, is_first_person, is_infinitive, is_past, is_verb
from assistant.patterns import rare
from assistant.text import words

TARGET = rare(rf" (?:во?|по|at) (?!{TO_HIM_OR_HER}|того|him|her)([^,(]+)")
_SIGNS_OF_REPEATING = ("жды", "раза", "ыстрела", "дара", "twice", "2", "3")
_REPEATED = rare(
    r"(?:, )?(?<!\w)(?:[Дд]важды|[Тт]рижды|twice|(?<!урон )[xх×][23]"
    r"|(?:[Дд]ва|[Тт]ри|[23]) (?:раза|(?P<deed>выстрел|удар)а))\b"
)
_CALLS_OFF = r"(?:отмен(?:я[юе]м?|яется|ить|а)|отказываюсь|передумала?)"
_CALLED_OFF = rare(
    rf"(?i)(?:от )?(?!если |не )(?P<before>\w+(?: (?!не |и )\w+){{0,4}})(?: [-–—]|:)? {_CALLS_OFF}"
    rf"|{_CALLS_OFF}(?: от)? (?P<after>\w+(?: (?!и )\w+){{0,4}})"
)
_WILL = r"(?:буд(?:у|ет)|стан(?:у|ет)|собира\w+|хо(?:чу|чет)|спеш(?:у|ит)|тороп\w+|намерена?|дума(?:ю|ет)|реша\w+)"
# What someone else is helped, made or let to do, what is only threatened or prepared, and what is denied.
_NOT_OWN = rare(
    r"(?i)\b(?:не )?((?:помо[чг]|застав|прика[зж]|(?:по)?меша|угрожа|позвол|гото|пригото)\w+"
    r"|(?:вел|да)(?:ю|[еёи]т|е?ть)|про(?:шу|сить?)|грожу)(?: (?!и )\w+){0,2}? \w+(?:ть|ться|ти|чь)\b"
    rf"|\b\w+ть(?:ся)? (?:(?!и )\w+ ){{0,4}}?не {_WILL}\b|\bне {_WILL} (?:\w+ )?\w+ть(?:ся)?\b"
    r"|\bпусть (?:\w+ ){0,2}?\w+[еёи]т(?:ся)?\b"
    r"|\b(?:огонь|огня|выстрела?|удара?) (?:пока )?не \w+|\b(?:вместо(?: \w+[ое]го(?= (?:выстрел|удар|броск)))?|не) \w+"
)
_LEAD_IN = rare(
    r"(?i)иначе,? |(?:между|перед) (?:\w+ )?(?:выстрел|удар|броск)\w+,? "
    r"|(?:тогда |а |сразу )?после (?:\w+[ое]го (?=выстрел|удар|броск))?\w+(?: (?:во?|по) (?-i:[А-ЯЁ])\w+)?,? "
    r"|пока [^,]{1,40}, |пока \w+[ую] (?=\w+[аяе]ю\b)|(?:на (?:бегу|ходу|скаку)|вс[её] это время|тем временем),? "
    r"|(?:\w+[аеиуя]в(?:шись)?|продолжая)\b[^,]{0,40}, "
)
_INSTEAD = rare(
    r"(?i)^(?:[аи] )?(?:тогда )?вместо (?:\w+,? ){1,5}?(?=\w{2,}(?:[аяе]ю|[ую]сь|[жчш]у|лю)\b|бегу\b|иду\b|бью\b)"
)
# «с криком «За науку!» стреляет»
_CRY = rare(r"(?i)\b[сc] (?:крик|вопл|слов|возглас)\w+ «[^»]*»,? ")
_JOINT = rare(", | и ")
_AT_PRONOUN = rare(r" (?:во?|по) н(?:ег|е[ёемй]|и[хм])| вслед| вдогон| навстречу")
ATTACKS = {"shoot", "strike", "throw"}
_DOES = {"performs", "carry_on"}
GAITS = {"run", "walk", "crawl", "ride"}
_MOVES = GAITS | {"jump", "stand", "drop", "crouch", "hide"}
_NO_DEEDS = ("стрела", "стрелу", "стрелы", "стреле", "стрелой", "заряжен", "заряжена", "заряжено")
_CASES = ("ый", "ий", "ой", "ые", "ие", "ое", "ым", "им", "ом", "ых", "их", "ого", "его", "ому", "ему", "ую", "ая")
_PARTICIPLES = tuple(suffix + case for suffix in ("енн", "янн", "вш", "ющ") for case in _CASES)
_PREPOSITIONS = ("при", "под", "без", "для", "через")
_LETTING_GO = ("бросить", "бросаю", "бросает", "бросают", "бросил", "бросила", "кинуть", "кидаю", "кидает")
_NOT_A_THROW = rare(
    r" (?:\w+ )?(?:взгляд|взор)\b| во? (?:\w+ )?(?:меш(?:ок|ки)|сумк[уи]|карман|саквояж|кобуру|сейф|повозку)\b"
)
_ENDS_A_THROW = rare(r"(?i)до(?:бр[ао]с|брош|ки[дн]|швыр)\w+ (?!куб|брос|дайс)")
_GESTURE = rare(
    r"(?i)^(?:бью|бь[её]т|бить|удар\w*)"
    r"(?=(?: кулаком| ладонью)? (?:по (?:столу|стойке)|в (?:колокол|набат|ладоши)|себя)\b"
    r"| (?:\w+ )?(?:пятками|шпорами|вожжами)\b)"
)
_SIGNS_OF_PUNCH = ("челюст", "морд", "зуб", " ухо", " уху", " нос", " дых", " глаз", " рож", " рыло", " лоб", "башк")
_PUNCH = rare(
    r"(?i)\b(?:да(?:ю|[её]т|ть)|(?:за|съ)е(?:зжа(?:ю|ет)|хать|здить)|засве(?:чу|тить)|заря(?:жа(?:ю|ет)|дить)|двинуть)"
    r"(?=(?: \w+){0,2} (?:в|по|под) (?:челюст[ьи]|морд[уе]|зуб(?:ы|ам)|ух[оу]|носу?|дых|глаз|рож[уе]|рыло|лоб|башке)\b)"
)
_AT_NOTHING = rare(
    r" (?:в (?:воздух|потолок|небо|пол|землю|сторону$|угол$)|вверх|наземь|прочь|подальше|поверх голов|под ноги)\b"
)
_ONTO = rare(r" (?:на|за|под|через) [а-яё]{3}(?<!нег)(?<!неё)(?<!нее)")
_SOMEONE = rare(r" (?:[A-ZА-ЯЁ]|н?(?:его|ему|е[её]й?|ей|их)\b|(?:об?|из|у) \w)")
# «пинаю дробовик Тоби» names Тоби only as its owner.
_OWNED = rare(r"\w+ (?P<thing>[а-яё]+) [А-ЯЁ]\w+(?=$| (?:в угол|в сторону|под|за|подальше|прочь)\b)")
_WITH_IT = rare(f"..{INSTRUMENTAL}$")
_ATTACK_NOUN = rare("огонь|стрельбу|(?:выстрел|удар)(?:[ыауе]|о[вм]|ами)?|стрельбы|fire")
# «Взвести курок» is common, and has none of these.
_SIGNS_OF_TRIGGER = (
    *(
        "спуск",
        "крючок",
        "гашет",
        "пул",
        "Пул",
        " заряд",
        "свинец",
        " стрел",
        "картечь",
        " огн",
        "залп",
        "азря",
        "ью ",
        "ьёт ",
        "ьет ",
    ),
    *(
        "оба курка",
        "оба крючка",
        "а курки",
        "у курки",
        "а курок",
        "му курок",
        "ю курок",
        "ну курок",
        "ать курок",
        "уть курок",
        "ет курок",
        "ёт курок",
    ),
)
_TRIGGER = rare(
    r"(?i)\b(?:(?:на)?ж[аим]|дав[ил]|дерг|дёрг|тян)\w+ (?:на |за )?(?:оба )?"
    r"(?:спуск\w*|курок|курк[аи]|крюч(?:ок|ка)|гашетку)"
    r"|\b(?:(?:вы)?пус[кт]|вса[жд]|посыла|посла)\w+ (?:\w+ )?(?:пул[юи]|заряд|свинец|картечь|стрел[уы])|^пулю(?= во? )"
    r"|\bда\w+ залп|\bспус\w+ оба курка|\bприкры\w+ (?:\w+ )?огн[её]м"
    r"|\bразря[жд]\w+ \w+(?= (?:во?|по) (?-i:[А-ЯЁн]))|\bбь(?:ю|[её]т)(?= (?:из |навскидку|(?:во?|по) (?-i:[А-ЯЁ])))"
)


def without_lead_in(text: str) -> str:
    """«После выстрела прячусь» and «Выстрелив, прячусь» name the shot only to say when."""
    lead = _LEAD_IN.match(text)
    rest = text[lead.end() :] if lead else ""
    return rest if any(map(is_verb, words(rest)[:3])) else text


def without_instead(text: str) -> str:
    """«вместо выстрела в Сэма стреляю в Пита»: only the second half is done."""
    return _INSTEAD.sub("", text) if "место " in text[:16] else text


def own_clause(text: str) -> list[str]:
    """The words that say what is done, not when or at whom: «ждать, пока он выстрелит» is waiting."""
    if any(map(text.__contains__, _SIGNS_OF_TRIGGER)):
        text = _TRIGGER.sub("стреляю", text[:300])
    text = without_lead_in(without_instead(_CRY.sub("", text[:300]) if "«" in text else text[:300]))
    text = _PUNCH.sub("бью", text) if any(map(text.__contains__, _SIGNS_OF_PUNCH)) else text
    text = _GESTURE.sub("стучу", text) if " по " in text or " в " in text or "себя" in text or "ами" in text else text
    if not {"не", "вместо", "пусть"}.isdisjoint(folded := words(text)) or any(map(is_infinitive, folded[1:])):
        text = _NOT_OWN.sub(r"\1", text)
    if text.startswith(("бросок ", "Бросок ")) and "missile" in lexicon("plan").kinds_in(words(text)[1:2]):
        text = "метнуть" + text[len("бросок") :]
    clauses = [words(clause) for clause in re.split(r" [-–—] |[(,]| так что | то ", text.replace(", так", " так"))]
    clauses = [part for clause in clauses for part in _joined_clauses(clause)] if " и " in text else clauses
    kept: list[str] = []
    for clause in [_past_condition(clauses[0])] if len(clauses) == 1 else clauses:
        for index, word in enumerate(clause):
            links = "subordinate" in lexicon("plan").kinds(word)
            if links and (_is_conjunction(word) or (index and not _verb_comes_late(clause, index))):
                break
            if not _is_object(clause, index):
                kept.append(word)
    lets_go = any(word in _LETTING_GO for word in kept) and not _is_thrown(text)
    return [word for word in kept if not _only_looks_a_deed(word) and not (lets_go and word in _LETTING_GO)]


def _past_condition(clause: list[str]) -> list[str]:
    """«если дёрнется стреляю» has no comma to end its condition."""
    own = (place for place, word in enumerate(clause) if place > 1 and is_own_deed(word) and clause[place - 1] != "я")
    return clause[next(own, 0) :] if clause[:1] in (["если"], ["когда"]) else clause


def _is_conjunction(link: str) -> bool:
    """Of a subordinating word: «пока» or «чтобы», and no preposition."""
    return len(link) > 2 and link not in _PREPOSITIONS


def _only_looks_a_deed(word: str) -> bool:
    """«стрелок», «заряженный», «метнусь»."""
    if word.startswith(("метн", "удар")):
        return word.endswith(("сь", "ся"))
    return word.startswith(("стрелк", "стрелок")) or word in _NO_DEEDS or word.endswith(_PARTICIPLES)


def _joined_clauses(clause: list[str]) -> list[list[str]]:
    """«бегу к колодцу и стреляю» is two, but «жду, чтобы встать и выстрелить» has one deed."""
    for place, word in enumerate(clause[:-1]):
        if "subordinate" in lexicon("plan").kinds(word) and _is_conjunction(word):
            break
        if word == "и" and is_verb(clause[0]) and is_verb(clause[place + 1]) and not is_past(clause[place + 1]):
            return [clause[:place], *_joined_clauses(clause[place + 1 :])]
    return [clause]


def _verb_comes_late(clause: list[str], preposition: int) -> bool:
    """«ещё раз в Тоби стреляю»."""
    before = clause[:preposition]
    done = any(map(is_verb, before)) or lexicon("deeds").kinds_in(before)
    return not done and any(map(is_own_deed, clause[preposition + 2 : preposition + 4]))


def _is_object(clause: list[str], index: int) -> bool:
    """«заливаю огонь» and «считаю выстрелы» are no attacks, though «открываю огонь» is."""
    if not index or not _ATTACK_NOUN.fullmatch(clause[index]):
        return False
    before = clause[max(0, index - 2) : index]
    if before[-1] in ("перед", "после", "между", "для", "от", "до"):
        return True
    if clause[index] == "fire":
        return before[-1] in ("the", "a")
    if (
        "и" in before
        or lexicon("deeds").kinds_in(before) - {"wait", "look"}
        or lexicon("plan").kinds_in(before) & _DOES
    ):
        return False
    return any(map(is_verb, before))


def _is_thrown(text: str) -> bool:
    """«бросить стул в Билла» and «бросить динамит», but not «бросить дробовик» or «бросаю нож на пол»."""
    folded = words(text[:300])
    if _NOT_A_THROW.search(text):
        return False
    armed = "missile" in lexicon("plan").kinds_in(folded) and "на" not in folded
    return armed or len(folded) == 1 or _is_aimed(text)


def _is_aimed(text: str) -> bool:
    return bool(TARGET.search(text) or _AT_PRONOUN.search(text))


def may_let_go(text: str) -> bool:
    """«бросить нож», at nobody: a throw, or a surrender."""
    folded = words(text)
    lets_go = any(word in _LETTING_GO for word in folded[:2])
    return lets_go and "weapon" in lexicon("plan").kinds_in(folded) and not _is_aimed(text)


def is_at_nobody(text: str) -> bool:
    """«выстрел в воздух», «швырнуть шашку на пол»: worded as an attack, with nothing to hit or miss."""
    if _AT_NOTHING.search(text):
        return is_attack(text)
    return "throw" in deeds_done(text) and not _is_aimed(text) and bool(_ONTO.search(text))


@lru_cache(maxsize=512)
def deeds_done(text: str) -> frozenset[str]:
    """The families of the deeds in a phrase's own clause."""
    return frozenset(lexicon("deeds").kinds_in(own_clause(text)))


def is_attack(text: str) -> bool:
    attacks = deeds_done(text) & ATTACKS
    return bool(attacks) and not (attacks == {"strike"} and strikes_a_thing(text))


def struck_word(text: str) -> str:
    """What a blow with no one named lands on: «стол» in «пинаю стол», but nothing in «бью стулом»."""
    owned = _OWNED.match(text)
    if owned and "furniture" in lexicon("plan").kinds(owned["thing"]) and not _WITH_IT.search(owned["thing"]):
        text = text[: owned.end("thing")] + text[owned.end() :]
    if _SOMEONE.search(text) or " и " in text:
        return ""
    folded = [word for word in words(text[:120]) if word not in ("в", "по", "the", "a") and not _WITH_IT.search(word)]
    return next((after for verb, after in pairwise(folded[:4]) if "strike" in lexicon("deeds").kinds(verb)), "")


def strikes_a_thing(text: str) -> bool:
    return "furniture" in lexicon("plan").kinds(struck_word(text))


def ends_a_throw(text: str) -> bool:
    """«добрасываю фонарь». No list has these verbs, since dice are «докидывают» too."""
    return bool(_ENDS_A_THROW.match(text))


def is_assault(text: str) -> bool:
    """«режу», «валю его»: violence that no standard attack covers, if it is done to someone."""
    return "assault" in lexicon("plan").kinds_in(own_clause(text))


def is_own_deed(word: str) -> bool:
    """A known verb in the first person: «целюсь»."""
    return is_first_person(word) and bool(lexicon("deeds").kinds(word) - {"wait"})


def is_refusal(text: str) -> bool:
    """«стрелять пока не буду», «но не стреляю»: it names a deed only to deny it."""
    text, _, reason = text.partition(", ")
    if "не " not in text.lower() or " и " in text or " а " in text:
        return False
    if reason and (
        any(map(is_first_person, words(reason))) or lexicon("deeds").kinds_in(words(reason)) or reason[:2] == "а "
    ):
        return False
    folded, done = words(text), own_clause(text)
    rest = words(_NOT_OWN.sub(" ", text))
    denies = lexicon("deeds").kinds_in(folded) - {"wait"} and not lexicon("deeds").kinds_in(done + rest)
    return bool(denies) and not any(map(is_verb, rest)) and not {"если", "когда", "чтобы"} & set(folded)


def quits_deed(text: str) -> bool:
    """«бросаю целиться» and «второй удар отменяю», but not «бросаю нож»."""
    return bool(deed_given_up(text))


def deed_given_up(text: str) -> str:
    """The word for the deed that an item calls off, if it does."""
    if ("тмен" in text or "тказыв" in text or "ередум" in text) and (called_off := _CALLED_OFF.fullmatch(text[:80])):
        named = words(called_off["before"] or called_off["after"])
        return next((word for word in named if _is_deed_word(word)), "") or "".join(named[:1])
    verb, deed, *_ = (*words(text[:80]), "", "")
    return deed if "quit" in lexicon("plan").kinds(verb) and _is_deed_word(deed) else ""


def _is_deed_word(word: str) -> bool:
    return bool(is_infinitive(word) or lexicon("deeds").kinds(word))


def repetition(text: str) -> tuple[int, str]:
    """«стреляю дважды», «2 выстрела в Пита»: how many times, and the words for one of them."""
    found = _REPEATED.search(text) if any(map(text.__contains__, _SIGNS_OF_REPEATING)) else None
    if not found:
        return 1, text
    times = 3 if found[0].lower().lstrip(", xх×").startswith(("3", "тр")) else 2
    return times, " ".join(f"{text[: found.start()]} {found['deed'] or ''} {text[found.end() :]}".split())


def two_deeds(text: str) -> tuple[str, str] | None:
    """«выхватить кольт и выстрелить»: each half opens with a deed of its own."""
    first, _, second = text.partition(" и ")
    deeds = [lexicon("deeds").kinds_in(own_clause(half)[:2]) - {"wait"} for half in (first, second) if second]
    late = words(second)[:5]
    if deeds and not deeds[1] and late and len(late[0]) < 3 and "не" not in late:  # «и на остаток хода падаю»
        deeds[1] = lexicon("deeds").kinds_in([word for word in late if is_own_deed(word) and word != "бегу"])
    return (first.rstrip(","), second) if deeds and all(deeds) and deeds[0] != deeds[1] else None


def two_verbs(text: str) -> tuple[str, str] | None:
    """«выбиваю окно и стреляю»: two deeds, whether or not a list knows them."""
    joint = _JOINT.search(text, len(text) - len(without_lead_in(text)))
    halves = (text[: joint.start()], text[joint.end() :]) if joint else ("", "")
    first, second = (words(half) for half in halves)
    if not any(map(is_verb, first[:2])) or not any(map(is_verb, second[:1])):
        return None
    return (
        None
        if first[0] == "коли" or any("subordinate" in lexicon("plan").kinds(half[0]) for half in (first, second))
        else halves
    )


def is_movement(text: str) -> bool:
    opening = [word for word in words(without_lead_in(text))[:3] if not hides_a_thing(word)]
    return bool(lexicon("deeds").kinds_in(opening) & _MOVES)


def leaves_the_spot(text: str) -> bool:
    """«крадусь к сараю», but not «ложусь» or «на бегу прячу ключ»."""
    opening = words(without_lead_in(text))[:2]
    return opening[:1] != ["на"] and any(is_verb(word) and lexicon("deeds").kinds(word) & GAITS for word in opening)


def hides_a_thing(word: str) -> bool:
    """«прячу», unlike «прячусь»."""
    return "hide" in lexicon("deeds").kinds(word) and is_verb(word) and not word.endswith(("сь", "ся"))


def goes_somewhere(text: str) -> bool:
    """A movement, or only where it leads: «к стойке»."""
    folded = words(text)
    return is_movement(text) or (folded[:1] in (["к"], ["ко"], ["за"], ["до"]) and not any(map(is_verb, folded)))


def is_aiming(text: str) -> bool:
    return "aim" in lexicon("deeds").kinds_in(words(text))


def is_waiting(text: str) -> bool:
    return lexicon("deeds").kinds_in(words(text)[:2]) == {"wait"}
