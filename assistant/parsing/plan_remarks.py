"""Tells a remark beside a plan from one more item: dates, cartridges and sums look like a plan's times."""

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.plan_signs import has_price, states_price
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, names_deed
from assistant.patterns import rare
from assistant.text import words

_SENTENCE_START = rare(r"^|(?<=[.!?…] )(?<![Pp]\. )(?<![Pp]\.[Ss]\. )|(?<=\) )(?=[А-ЯЁ]|\(\(|//)")
_OFF_TOPIC = rare(r"(?i)\(\(|//|\W{0,2}(?:оф+(?:топ\w*)?|оос|ooc|offtop\w*)\b")
_HEADING = rare(r"(?i)(?:действи|перемещени|заявк|план|action|move|plan)\w*:")
_ASKS_A_FAVOUR = rare(r"[А-ЯЁ]\w+, \w+[иьй](?:те)? (?:меня|мне|нас|ты)\b")
# «Понимаю, что в 3 очка не влезет.»
_ABOUT_THE_SUM = rare(
    r"(?i)(?:да,? |я )?(?:понимаю|знаю|помню|надеюсь|боюсь|думаю|вроде|кажется|должна?о?|должен)\b[^():]{0,30}?"
    r"(?:\b(?:в|за) \d(?:[.,]5)? (?:очк\w+|од|ход\w*)|\b\d (?:очк\w+|од) не хват\w+)[^():\d]{0,30}$"
)
_ROUNDS_LEFT = rare(
    r"(?i)(?:итого |теперь |после этого )?в (?:магазине|барабане|обойме|патронташе|стволах|кольте|револьвере|винтовке) "
    r"(?:(?:ещ[её]|оста\w+|теперь|был[ои]|будет|станет|уже|тогда|потом|только|всего|у меня|после этого) )*\d+\W*$"
)
_ROLLS = ("реакци", "скорост", "хладнокров", "волнени", "выпал")
_BESIDE_A_ROLL = (
    r"(?:о|ого|ух|ага|ура|ну|вот|раз|так|и|а|же|то|у|меня|мо[яйе]|на|по|всего|аж|целых|брос(?:ок|ке)|куб\w*|успех"
    r"|(?:вы|про)кинула?|прошл[ао]|хорошая|позволяет|\d+)"
)
_CITED_ROLL = rare(
    rf"(?i)\W*(?:{_BESIDE_A_ROLL}\W+)*(?:{'|'.join(_ROLLS)})\w*(?:\W+(?:{_BESIDE_A_ROLL}|выпал[аои]?))*\W*"
)
DONT_TELL = r"(?:только )?(?:остальным|никому|другим) (?:\w+ ){0,2}не (?:говор|сообщ|показ)\w+"
_CHATTER = rare(
    r"(?i)(?:(?:ну|вот|на этом|пока|вроде|и) )*(?:вс[её]|как-то так|как то так"
    r"|(?:сорр?и|сорян|извин\w+|прошу прощения),? (?:за|что|(?:я )?с) .*|надеюсь,? (?:успею|хватит|влезет)"
    r"|оста\w+ \d патрон\w*|патронов(?: оста\w+)?|удачи(?: \w+)?"
    r"|конечно|разумеется|(?:\w+, )?знаю|по возможности \w+о|пусть \w+[еиюя]т(?:ся)?|вроде (?:нигде )?не \w+(?:ся|ась)"
    r"|(?:пусть |чтобы? |только )*(?:никто|остальные|другие) (?:\w+ ){0,2}не (?:у?зна|у?вид|замет)\w+"
    rf"|{DONT_TELL}"
    r"|сколько (?:это |вс[её] это )?(?:очков|стоит)|по (?:очкам|ценам) (?:хз|не знаю|посчитай|сам|реши).*"
    r"|брос(?:ок|ки) (?:тот же|те же|прежни[йе]|выше|ниже)|\w+,? как (?:и )?(?:бежала?|ш[её]л|шла|полз(?:ла)?))\W*"
)


def is_chatter(item: str) -> bool:
    """«как-то так» and «остаётся 2 патрона», within a list."""
    return bool(_CHATTER.fullmatch(item))


def cites_a_roll(item: str) -> bool:
    """«о, реакция у меня 8»: the number is what the die shows."""
    return any(map(item.lower().__contains__, _ROLLS)) and bool(_CITED_ROLL.fullmatch(item))


def remark_start(line: str) -> int | None:
    """Of a remark that runs to the end of the line. A heading, or a price in a later sentence, shows a plan."""
    starts = [found.start() for found in _SENTENCE_START.finditer(line)]
    for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
        sentence, rest = line[start:end].rstrip(), line[start:]
        is_remark = sentence and (_is_off_topic(sentence, rest) or _is_about_the_game(sentence))
        if is_remark and not _holds_items(line[end:]) and not _HEADING.search(rest):
            return start
    return None


def _holds_items(text: str) -> bool:
    return has_price(text) or (_has_number(text) and any(map(is_own_deed, words(text))))


def _is_off_topic(sentence: str, rest: str) -> bool:
    """«Офф: с 1 по 10 я в отпуске», but not «бегу к телеге 2, допишу потом»."""
    if _has_number(sentence) and lexicon("aside").kinds_in(words(sentence)) & {"absent", "real_life"}:
        told = words(sentence)[:2] if _OFF_TOPIC.match(rest) else words(sentence)
        return not has_price(sentence) and not lexicon("deeds").kinds_in(told)
    return bool(_OFF_TOPIC.match(rest)) and not has_price(sentence) and not lexicon("deeds").kinds_in(words(rest))


def _is_about_the_game(sentence: str) -> bool:
    """«Патронов: 4», «Док, перевяжи меня (3)», «В прошлом ходу я целился (2)», «Мастер, перезарядка же 3 очка?»"""
    folded = words(sentence) if _has_number(sentence) else []
    if not folded or (sentence.partition(" ")[0].endswith(",") and _ASKS_A_FAVOUR.match(sentence)):
        return bool(folded)
    if _ABOUT_THE_SUM.match(sentence) or _ROUNDS_LEFT.match(sentence):
        return True
    said = lexicon("plan").kinds_in(folded[:1])
    if "tally" in said or ("stock" in said and sentence.partition(" ")[0].endswith(":")):
        # «Патроны в барабан (1)» and «остаток на перезарядку, 2» are deeds without their verbs.
        if folded[0] == "остаток":
            return all(word.isdigit() or word.startswith(("очк", "од")) for word in folded[1:])
        may_be_deed = _tells_own_deed(sentence) or has_price(sentence) or folded[:2] == ["патроны", "в"]
        return sentence.partition(" ")[0].endswith(":") or not may_be_deed
    if _tells_own_deed(sentence):
        return False
    looks_back = "last_turn" in lexicon("plan").kinds_in(folded) and any(map(is_past, folded))
    asks = sentence.endswith("?") and not names_deed(folded[:1])
    return looks_back or asks


def _has_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def _tells_own_deed(text: str) -> bool:
    """Any verb that may be the player's own, or a deed in an opening word."""
    folded = words(text)
    own = (word for word in folded if is_first_person(word) and _opens_item(word))
    return any(own) or any(map(is_infinitive, folded[:2])) or any(map(_opens_item, folded[:1]))


def _opens_item(word: str) -> bool:
    is_known = bool(lexicon("deeds").kinds(word))
    return names_deed([word]) and (is_known or "no_deed" not in lexicon("aside").kinds(word))


def is_loose_remark(line: str) -> bool:
    """Of a line that stands apart from a list: «До двери метров 5, должен успеть»."""
    return "comments" in lexicon("plan").kinds_in(words(line)) and not states_price(line) and not _tells_own_deed(line)
