"""Leaves an item only the words of its deed."""

from collections.abc import Sequence

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack
from assistant.parsing.plan_signs import IN_TRUTH
from assistant.parsing.wordforms import NAME, TO_HIM_OR_HER, names_deed
from assistant.patterns import rare
from assistant.text import words

_IN_BRACKETS = rare(r"(?i)^\((?:(?:p\.? ?s|upd|апд|зы)\b\W+)?(\w[^()]*?)(?: [-–—])?\)$")
_POSTSCRIPT = rare(r"(?i)^p\. ?s\. (?=\w)")
_FORGOT = rare(r"(?i)^(?:забыла?|ах да), (?=\w)")
_PREAMBLE = rare(r"(?i)^(?:ну(?: что же?| ладно| ок)?|что ж|ладно|итак|короче|окей|(?:сорри|извините) за \w+), (?=\w)")
_COUNTING = rare(r"(?i)^(?:шаг \d:|дальше:|во?-(?:первых|вторых|третьих|четв[её]ртых),?) (?=\w)")
_SIGNS_OF_PREAMBLE = ("ну", "чт", "ла", "ит", "ко", "ок", "со", "из")
_WILL_NOT = rare(
    r"(?i)^(?:(?:\w+ ){1,4}не (?:буду|стану)|(?:(?:ко?|во?|на|за|по|до|под) \w+|туда|никуда) не \w+[юу](?:сь)?"
    r"|(?:но|пока|но пока) не \w+), (?:а )?(?=\w{2,}(?:ю|у|юсь|усь)\b)"
)
_NOT_BUT = rare(
    r"(?i)^(?:(?!если |когда |пока )\w+ ){0,5}не (?:\w{1,3} \w+ )?\w+(?:ю|у|юсь|усь)\b[^,]{0,40}, "
    r"(?:(?:а )?вместо этого|а) (?=(?:\w+о )?\w{2,}(?:ю|у|юсь|усь)\b)"
)
_NOT_THERE_BUT = rare(r"(?<=\w )не (?:во?|по|ко?|за|на|под) \w+(?: \w+)?, а (?=(?:во?|по|ко?|за|на|под) )")
_FOR_SHOW = rare(
    r"(?i)^[^,]{1,60} для (?:вида|отвода глаз), (?:а )?"
    r"(?:(?:на самом деле|в это время|тем временем|сама?)[,:]? )+(?=\w)"
)
_AFTER_REPLAN = rare(
    r"(?i)^(?!если )[^:()]{0,80}?(?<!не )(?:меняю план|перепланирую|переигрываю)"
    r"(?: по реакции| \([^()]{1,40}\))? ?[-–—:] (?=\w)"
)
_ONCE_MORE = rare(r"(?i)(?:и )?(?:ещ[её](?: раз(?:ок)?)?|снова|опять|повтор(?:ить|яю)?|то же(?: самое)?)")
_CONDITION = r"(?P<condition>(?:если [^,–—]{1,40}?(?:,? то|,| [-–—])|иначе,?) )?"
_SIGNS_OF_ELLIPSIS = (
    "в ",
    "во ",
    "по ",
    "если",
    "иначе",
    "втор",
    "трет",
    "ещ",
    "снова",
    "опять",
    "контр",
    "след",
    "сразу ",
)
# Only a living thing ends so after «в»: «в бандита», «в рыжего». Others have to be listed.
_SOMEONE = (
    r"(?!ворота|окна|бега|дома|поля|леса|седла)\w\w+(?:[ая]|[ое]го)"
    r"|вдову|падре|бабу|девку|девчонку|девицу|женщину|старуху|хозяйку|дылду|верзилу|громилу|судью|убийцу"
    # Nobody moves into these.
    r"|(?:его |е[её] )?(?:лошадь|коня|кобылу|собаку|фонарь|лампу|люстру|замок|вер[её]вку|бутылку|колесо|шляпу|воздух"
    r"|потолок|ногу|руку|голову|грудь|живот|плечо|колено)"
)
_NAME = f"(?-i:{NAME})"
_NAME_ALONE = rare(f"{NAME}(?<=..[аяу])")
_ELLIPSIS = rare(
    rf"(?i){_CONDITION}(?:(?:следом|сразу) )?"
    r"(?:(?P<count>(?:ещ[её](?: (?:раз(?:ок)?|один|одну))?|снова|опять|втор(?:ой|ую|ым)|трет(?:ий|ью|ьим)|контрольный)"
    r"(?: раз| пулю| ствол(?:ом)?)?)(?: [-–—])?(?: |$))?"
    rf"(?:(?P<name>(?:во?|по) (?:{_NAME}(?: {_NAME})?|{TO_HIM_OR_HER}|{_SOMEONE}))(?: же)?"
    r"|туда же)?"
)
_FINISHES_A_SHOT = rare(r"(?i)^(?:(?:заканчиваю|завершаю|дожимаю|доделываю) выстрел|достреливаю)")
_OPENING_VERB = rare(
    rf"(?i){_CONDITION}(?P<deed>\w+(?: \w+(?:ом|ой|ем)\b| из \w+| нож)?)(?P<target> (?:во?|по) [^,(]+\w)?"
)


def without_forgot(text: str) -> str:
    return _FORGOT.sub("", text) if text[:2].lower() in ("за", "ах") and "," in text[:8] else text


def deed_alone(text: str) -> str:
    """Without «на самом деле», «P.S.», «стрелять не буду,» and the like. Each pattern waits for a sign of it."""
    text = _IN_BRACKETS.sub(r"\1", text) if text[0] == "(" else text
    text = _COUNTING.sub("", text) if text[:3].lower() in ("шаг", "дал", "во-", "в-т", "в-ч") else text
    text = _POSTSCRIPT.sub("", text) if text[0] in "Pp" else text
    text = IN_TRUTH.sub("", text) if text[0] in "НнРрПпАа" else text
    text = _AFTER_REPLAN.sub("", text) if "план" in text or "ереигр" in text else text
    if ", " in text:
        text = without_forgot(_PREAMBLE.sub("", text) if text[:2].lower() in _SIGNS_OF_PREAMBLE else text)
        text = _FOR_SHOW.sub("", text) if " для " in text else text
        text = _NOT_BUT.sub("", _WILL_NOT.sub("", text)) if "е " in text else text
        text = _NOT_THERE_BUT.sub("", text) if " не " in text else text
    return text


def with_repeated(text: str, earlier: Sequence[str]) -> str:
    """«ещё раз» is the item before it once more, and «второй в Пита» is the last attack at a new target."""
    if len(text) < 16 and _ONCE_MORE.fullmatch(text):
        return earlier[-1] if earlier[-1][:3] in ("ещё", "еще") else f"{earlier[-1].removesuffix(' ещё раз')} ещё раз"
    if " " not in text and text.istitle() and _NAME_ALONE.fullmatch(text) and not names_deed(words(text)):
        deed, _, whom = earlier[-1].partition(" ")  # «бью Сэма, потом Пита»
        return f"{deed} {text}" if _NAME_ALONE.fullmatch(whom) and whom[-1] == text[-1] else text
    short = text.lower().startswith(_SIGNS_OF_ELLIPSIS) and _ELLIPSIS.fullmatch(text)
    if not short or not (short["count"] or short["name"]):
        return text
    # After a movement, «в Подкову» is a place; and after any other deed, «ещё один» is one more of that.
    at_someone = short["name"] and (short["count"] or not short["name"].endswith(("у", "ю")) or " н" in short["name"])
    earlier = [_FINISHES_A_SHOT.sub("стреляю", one) for one in earlier]
    between = (one for one in reversed(earlier) if is_attack(one) or not (at_someone or only_readies(one)))
    attack = next(between, "").removesuffix(" ещё раз")
    verb = _OPENING_VERB.match(attack)
    if not verb or not is_attack(verb["deed"]):
        return text
    deed = verb["deed"][0].lower() + verb["deed"][1:]
    target = short["name"]
    return (short["condition"] or "") + (f"{deed} {target}" if target else f"{deed}{verb['target'] or ''} ещё раз")


def only_readies(text: str) -> bool:
    return bool(lexicon("deeds").kinds_in(words(text)[:2]) & {"cock", "aim"})


def is_further_attack(text: str) -> bool:
    """«и ещё разок в него же», «второй в Пита»."""
    short = _ELLIPSIS.fullmatch(text.removeprefix("и ").removeprefix("потом "))
    return bool(short and (short["count"] or (short["name"] and text.startswith(("и ", "потом ")))))
