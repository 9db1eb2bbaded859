"""Reads the GM's words about modes and turns, and recognises the product's own posts."""

import re
from fractions import Fraction
from typing import NamedTuple

from assistant.lexicon import ordinal, table
from assistant.parsing.terms import NUMBERS
from assistant.parsing.turn_openings import turns_opened
from assistant.patterns import rare
from assistant.text import Span, fold

# The first and last lines of what the product writes, which read the same in BBCode and as a forum shows them.
_RESULTS = rare(
    r"^[ \t]*+(?:Итоги (?:хода|раунда)|Results of (?:turn|round)) (\d{1,4})"
    r"(?P<interim> \((?:предварительные|so far)\))?[ \t]*+$",
    re.MULTILINE,
)
_RESULTS_END = rare(
    r"^[ \t]*+(?:(?:Ход|Раунд|Turn|Round) \d+\.(?: (?:Ждём|Ждем|Waiting for):.*)?"
    r"|(?P<over>(?:Бой окончен|Погоня окончена|The (?:fight|chase) is over)\..*))[ \t]*+$",
    re.MULTILINE,
)
_UNFINISHED = rare(
    r"(?m)^[ \t]*+• (.{1,80}?) — .{1,400}\((?:ещё )?(\d{1,4}(?:[.,]\d{1,4})?) (?:очк\w+|points? to go)\)[ \t]*+$"
)
_REPORT = rare(r"^[ \t]*+GM Assistant: ", re.MULTILINE)
_REPORT_END = rare(r"^[ \t]*+(?:Проверено в|Checked by) GM Assistant.*", re.MULTILINE)

_ORDINALS = table("words")["ordinals"]
_RUSSIAN_NTH, _ENGLISH_NTH = ("|".join(stems.split()[language] for stems in _ORDINALS) for language in (0, 1))
_NTH = rf"(?:{_RUSSIAN_NTH})(?=[ыои]й)|{_ENGLISH_NTH}"
_UNIT = "(?:ход|раунд|turn|round)"
# «Ход 2», «ход второй»; and, as a sentence of its own, «Второй ход».
_TURN = re.compile(
    rf"\b{_UNIT} *[№#]? *(?P<after>\d{{1,4}}(?![.,]?\d| +(?:очк|шаг|од\b|point))"
    rf"|(?:{_NTH}|{'|'.join(NUMBERS)})(?=(?:[ыои]й)? *(?:[.:!]|$)))"
    r"|(?:^|(?<=[.!:,] )|(?<=начинается )|(?<=начинаем ))"
    rf"(?P<before>\d{{1,4}}(?=-?й| {_UNIT}(?:[.:!]|$))|{_NTH})"
    rf"(?:-?[ыои]?й)? +{_UNIT}(?: боя| погони)? *(?=[.:!]|$|, \w+[йи]те\b)",
    re.MULTILINE,
)
_CLOSING = re.compile(
    r"\b(?:итоги?|результаты?|конец|results?|end) (?:of )?"
    r"(?:(?:хода|раунда|turn|round) *[№#]? *(\d{1,4})|(\d{1,4})(?:-?го)? (?:хода|раунда))"
)
_COMBAT = re.compile(r"\b(?:боевой режим|режим боя|бой начался|начало боя|combat mode|combat begins)\b")
_CALM = "(?:основн|обычн|мирн|небоев)"
# Every ending has one of these. The pattern itself is slow to compile.
_SIGNS_OF_THE_END = (
    "конец", "конч", "заканч", "заверш", "закры", "прекра", "свора", "снят", "снима", "ключ", "отмен", "выходим",
    "вышли", "позади", "основн", "обычн", "мирн", "небоев", " все", "игра", "main", "over", "end",
)  # fmt: skip
_OVER = rare(
    rf"\b(?:{_CALM}(?:[оы]й режим|ому режиму)|(?:дальше|далее|теперь|снова|играем) в {_CALM}ом режиме|main mode"
    r"|конец (?:боя|погони|боевого режима|схватки|драки|перестрелки)|(?:бою|боевке|перестрелке|погоне) конец"
    r"|конец (?:бою|перестрелке|драке)|из боя вышли|объявляю бой (?:окончен|закончен|завершен)ным"
    r"|бой (?:выигран|проигран)"
    r"|(?:заканчива|заверша|закрыва|прекраща|сворачива)(?:ю|ем) (?:бой|драку|перестрелку)"
    r"|с боем (?:покончено|все(?=[,.!]))"
    r"|бой (?:(?:мы |я )?(?:и |на этом )?(?:заканчива|заверша|закрыва|прекраща)(?:ю|ем)|вы (?:выиграли|проиграли))"
    r"|(?:бой|драка|перестрелка|схватка) позади|из пошагового режима выходим|выходим из пошагового режима"
    r"|играем (?:дальше )?в обычном порядке|пишите обычные посты"
    r"|выходим из (?:боя|боевки|боевого режима)|из (?:боя|боевки|боевого режима) выходим|из боевого режима вышли"
    r"|(?:снима|выключа|отключа|отменя|закрыва)(?:ю|ем) (?:боевой режим|боевку)|на этом (?:бой|погоня) заканчивается"
    r"|боевой режим (?:(?:снима|выключа|отключа|отменя)(?:ю|ем|ется)|отменен)"
    r"|(?:бой|боевой режим|боевая сцена|боевка|перестрелка|драка|схватка|погоня) "
    r"(?:(?:за)?кончил(?:ся|ась)|все(?=[,.!])"
    r"|(?:окончен|закончен|завершен|прекращен|снят|отключен|выключен|закрыт)а?)"
    r"|(?:combat|combat mode|the fight|the chase) (?:is over|ends|has ended)|end of (?:combat|the fight))\b"
)
_CHASE_FOLLOWS = rare(r"погон[яюи]\b.{0,80}\b(?:кида|броса)\w+ (?:\w+ )?(?:вожден|маневр|езд|верхов)")
# «Для Бена погоня окончена», «думал, что бой окончен».
_NOT_FOR_ALL = rare(r"(?:\bдля (?!всех)\w+(?: \w+)?|(?:дума|реши|каза|надея|счита)\w+,? (?:что|будто)) $")
_ONLY_FOR = rare(r" (?:только )?для (?!всех)")
_QUOTED = rare(r"(?:написа|писа|сказа)\w+ [«\"]$")
# What stands before one of these doesn't bear on what follows: «Третьего хода не будет, бой окончен».
_SETTLED_CLAUSE = rare(
    r".*(?:хода не будет(?:: [^,]+)?|не с кем|(?:больше )?никто не \w+|бой не окончен(?:, даже не \w+)?|не осталось),"
)
_GOES_ON = rare(r"[ ,]*(?:\w+ ){0,2}(?:продолж|действует|в силе|никто не|остается|сохран|continues|is still)")
_MAY_DECLARE = re.compile(
    "ход|раунд|режим|бо[йяею]|драк|перестрелк|схватк|погон|обычн|заявки на|turn|round|combat|mode|fight|chase"
    "|откры[тв]|даю|наста|начина|игра[ен]м?\\b"
)
_UNREAL = re.compile(
    r"\b(?:если|не|нет|пока|еще|будет|когда|может|скоро|напоминаю|завтра|пойдет|начнется"
    r"|как только"
    r"|как (?:ответи|отпише|докине|кине|допише)\w+|потом|вернемся|перейдем|if|not|no|when|will|until|tomorrow)\b"
)
_NOT_YET = re.compile(
    r"\b(?:не|not|буд[еу]т|начн\w+|открою|напишу|выложу|подведу|завтра|позже|will|later|tomorrow)\b|\?"
)
# «Выстрел уйдёт на ход 2» only mentions it; «переходим на ход 2» and «жду заявки на ход 2» open it.
_PREPOSITION = rare(r"(?:^|\s)(?:на|во?|к|до|за|про|о|с|to|into|until|about) $")
_GOES_THERE = rare(
    r"перех|переш|переключ|возвра|вернул|вход|вступа|уходим|выходим|жд[уе]|заяв|пост|пиш|добро"
    r"|back|switch|mov|on to|return|enter|welcome|go"
)
_ELSEWHERE = rare(
    r" *[-–—]? *(?:после |через |на следующей"
    r"|(?:во?|на) (?:понед|вторн|сред|четверг|пятн|суббот|воскр|выходн|соседн|друго))"
)
# In quotation marks after a colon or at the start of a line, or after a colon and a dash.
_SAID_BY_A_CHARACTER = re.compile(r"""(?:^|: ?)[«"“][^«»"“”\n]*+[»"”]|: [-–—] .*""", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?\n]")


class Announcement(NamedTuple):
    """What a GM's post declares. `turn` is the one that it opens."""

    combat: bool = False
    turn: int | None = None
    over: bool = False
    # It says «Боевой режим» in so many words, or begins a chase.
    names_mode: bool = False
    begins_chase: bool = False
    # The turn is opened by a post that we wrote, so the next will be too.
    by_results: bool = False


def own_writing(plain: str) -> list[Span]:
    """Where a post holds a report or a resolution of ours. One without its last line is only its heading."""
    spans: list[Span] = []
    if not ("Итоги " in plain or "Results of " in plain or "GM Assistant" in plain):
        return spans
    for first, last in ((_RESULTS, _RESULTS_END), (_REPORT, _REPORT_END)):
        done = 0
        while (start := first.search(plain, done)) and (end := last.search(plain, start.end())):
            spans.append(Span(start.start(), end.end()))
            done = end.end()
    return spans


def left_unfinished(plain: str, turn: int) -> list[tuple[str, Fraction]] | None:
    """Who had how much of an item left, by our final results of that turn; None if the post doesn't hold them."""
    for span in own_writing(plain):
        if (results := _RESULTS.match(plain, span.start)) and not results["interim"] and int(results[1]) == turn:
            return [(name, Fraction(left.replace(",", "."))) for name, left in _UNFINISHED.findall(plain, *span)]
    return None


def amends(plain: str, turn: int) -> bool:
    """Whether it holds our addition to that turn's results."""
    return bool(re.search(rf"(?:Поправка к ходу|Added to turn) {turn}\b", plain))


def read_announcement(plain: str, own: list[Span], lines: list[Span]) -> Announcement:
    """Within our own post only its first and last lines count: the rest quotes players."""
    told = "\n".join(line.of(plain) for line in lines if plain[line.start] not in "-–—")
    found = _declared(fold(_SAID_BY_A_CHARACTER.sub("", told)))
    for span in own:
        if (results := _RESULTS.match(plain, span.start)) and not results["interim"]:
            last = _RESULTS_END.search(plain, span.start)
            over = found.over or bool(last and last["over"])
            found = Announcement(not over, None if over else int(results[1]) + 1, over, by_results=True)
    return found


def _is_stated(text: str, found: re.Match[str]) -> bool:
    """«Если он выстрелит, начнётся боевой режим» declares nothing."""
    before = _SENTENCE_END.split(text[max(0, found.start() - 80) : found.start()])[-1]
    before = _SETTLED_CLAUSE.sub("", before) if " не " in before else before
    after = re.split(r"[.!\n,:;(]| [-–—]", text[found.end() : found.end() + 30])[0]
    mentioned = _PREPOSITION.search(before) and not _GOES_THERE.search(before)
    elsewhere = _ELSEWHERE.match(text, found.end())
    return not (_UNREAL.search(before) or _QUOTED.search(before) or _NOT_YET.search(after) or mentioned or elsewhere)


def _is_for_all(text: str, ending: re.Match[str]) -> bool:
    before = text[max(0, ending.start() - 80) : ending.start()]
    return not _NOT_FOR_ALL.search(before) and not _ONLY_FOR.match(text, ending.end())


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else NUMBERS.get(text) or ordinal(text)


def _declared(text: str) -> Announcement:
    # The patterns are slow, and most of a GM's post is story.
    text = "\n".join(line for line in text.split("\n") if _MAY_DECLARE.search(line))
    said_over = _OVER.finditer(text) if any(map(text.__contains__, _SIGNS_OF_THE_END)) else ()
    endings = [found for found in said_over if _is_stated(text, found) and _is_for_all(text, found)]
    since = endings[-1].end() if endings else 0
    declared = (found for found in _COMBAT.finditer(text, since) if not _GOES_ON.match(text, found.end()))
    combat = any(_is_stated(text, found) for found in declared)
    closed = [found for found in _CLOSING.finditer(text, since) if _is_stated(text, found)]
    turns = [int(found[1] or found[2]) + 1 for found in closed]
    for found in _TURN.finditer(text, since):
        if _is_stated(text, found):
            finished = re.match(r" *(?:окончен|закончен|завершен|is over)", text[found.end() :][:20])
            turns.append(_number(found["after"] or found["before"]) + bool(finished))
    if not turns:
        turns = [number for found, number in turns_opened(text) if found.end() > since and _is_stated(text, found)]
    turn = max(turns, default=0) or (1 if endings and _CHASE_FOLLOWS.search(text, since) else None)
    begins_chase = turn == 1 and ("погон" in text or "chase" in text)
    return Announcement(combat or turn is not None, turn, bool(endings), combat or begins_chase, begins_chase)
