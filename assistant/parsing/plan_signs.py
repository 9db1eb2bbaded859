"""Signs that a line outside the plan declares a deed."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import two_deeds
from assistant.parsing.wordforms import is_first_person, is_present, names_deed
from assistant.patterns import rare
from assistant.text import Span, fold, words

AS_BEFORE = rare(
    r"(?i)(?<!ид[её]т )(?<!шло )(?<!не )\bпо (?:стар\w+ |прежн\w+ |тому же )?плану"
    r"|\bплан (?:тот же|прежний|без изменений)|same plan"
)
PASS = rare(
    r"(?:^(?:\w+ ){1,3})?ничего не дела(?:ю|ет)|пропуска[ею]т? ход|\bпропуск хода|\bвесь ход\b"
    r"|(?:skip|pass) (?:my|the|this) turn",
    re.IGNORECASE,
)
_WHOLE_PASS = rare(
    r"(?i)(?:^|(?<=[.!…] ))(?:(?:\w+,? ){0,7}\w+(?:,| и| [-–—]) )?(?:я |пока |просто )?"
    r"(?:(?:(?:весь|этот) ход )?ничего не делаю(?: (?:весь|в этот) ход)?"
    r"|пропускаю(?: (?:этот )?ход|(?=\.?$))|ход пропускаю"
    r"|(?<![\w,] )(?<![-–—] )(?:пропуск(?: хода)?|пас(?:ую)?|скип(?:аю)?(?: хода?)?)(?=[.!…)]*$|[.!,] )"
    r"|(?P<told>(?:\w+ ){0,2}(?:пропускает (?:этот )?ход|весь ход ничего не делает|ничего не делает весь ход)))"
    r"(?:(?:,| и| [-–—]) \w+(?:,? \w+){0,7})?(?=[.!…)]|$)"
)
_CAPITALISED = rare(r"\b[А-ЯЁ]\w+")
_TO_THE_END = "(?:весь (?:оставшийся )?ход|(?:до конца|(?:весь )?остаток) хода)"
_WHOLE_TURN = rare(rf"(?i)^(?:на )?{_TO_THE_END}\b|\b{_TO_THE_END}(?:\)?$| и (?:не )?\w+$)")
_WAITS_UNTIL = rare(
    r"(?i)(?:жду|ждать|жд[её]т|ожидание|пауза|ничего не делаю"
    r"|выжида\w+|стою|стоять|сижу|сидеть|лежу|лежать|остаюсь|замираю"
    r"|прячусь|целюсь|держу)(?: (?!счита)\w+){0,5}?"
    r" до (?:момента |отметки )?(\d(?:[.,]5)?)"
)
# A condition with no «если»: «не попаду — стреляю ещё».
BARE_CONDITION = r"(?:а )?(?:не \w+(?:[ую]|[ую]сь|[еёи]т(?:ся)?)|промажу|промахнусь|попаду|мимо|промах|осечка) [-–—]"
_TRULY = r"(?:а )?(?:реально|по-настоящему|на деле|по факту)(?::| [-–—]|(?= \w+(?:[юу]|сь)\b))"
IN_TRUTH = rare(rf"^(?:(?:а )?на самом деле(?:[,:]| [-–—])?|{_TRULY}) (?:я )?(?=\w)", re.IGNORECASE)
_SMALL_NUMBER = rare(r"(?<![\d.,:])[0-6](?:[.,]5)?(?![\d:]|[.,]\d| [а-яa-z]{4})")
# It looks back for its verb: a search that begins with a letter is much quicker.
_OWN_ATTACK = rare(r"ю(?:(?<=треляю)\b|(?:(?<=палю)|(?<=[Бб]ью)|(?<=етаю|ыряю))(?: \w+)? (?:во?|по) [А-ЯЁ])")
_TOLD_ATTACK = rare(
    r"\b(?P<verb>(?i:(?:стреля|ударя|пина|пыря)(?:ю|ет)|бь(?:ю|[её]т)|пал(?:ю|ит)|руб(?:лю|ит)))"
    r"(?: [а-яё]+){0,3}? (?P<target>[А-ЯЁ]\w+)"
)
_ATTACK_ROOTS = (
    *("треляю", "треляе", "даряю", "даряе", "ыряю", "ыряе", "пинаю", "пинае", "Пина", "бью ", "Бью "),
    *("ьёт ", "ьет ", "алю ", "алит ", "ублю ", "убит ", "етаю "),
)
_UNDONE = rare(r"(?i)\b(?:не|если|когда|пока|как|хорошо|метко|плохо)\b")
_NO_NEW_PLAN = rare(
    r"(?i)^пас\W*$|заявка (?:прежняя|та же)|ход пропуска|(?:план|заявка|действия)(?: [-–—])? в (?:личк|лс\b|сообщении)"
)
_LONGEST_TOLD = 2000
_POINTS = rare(r"(?i)\b(?:пол)?очк(?:о|а|ов)\b")
_THEN_OWN_DEED = rare(r"(?i)^\w+(?:[аяе]ю|[ую]сь)\b.*\b(?:потом|затем) \w+(?:ю|у|[ую]сь)\b")
_LONGEST_DEED = 200
_PRICE = rare(r"\w \(\d(?:[.,]5)?(?: ?(?:[оО][дД]|очк[оа]|AP|ap))?\)")
_OTHER_PRICE = rare(r"\w,? (?:\[\d(?:[.,]5)?\]|(?:[-–—] )?\d(?:[.,]5)? ?(?:[оО][дД]|очк[оа])\b)")


def plan_like(plain: str, lines: Iterable[Span]) -> Span | None:
    """A line that may be a plan in a form that we don't know: a pass, a deed with a small number, or an own attack."""
    for line in lines:
        text = line.of(plain)
        if (
            len(text) < 300
            and text[0] not in "-–—«"
            and (PASS.search(text) or AS_BEFORE.search(text) or (text[-1] != "?" and _tells_of_deeds(text)))
        ):
            return line
        if len(text) < 300 and text[0] not in "-–—«" and _SMALL_NUMBER.search(text) and text[-1] != "?":
            folded = words(text)
            if any(names_deed(folded[at : at + 1]) for at in range(len(folded))) and not promises(folded):
                return line
    return None


def declares_deed(text: str) -> bool:
    """«Ныряю под стол», «Тим перезаряжается», «Пас»: a post with nothing more may mean this as its plan."""
    if _NO_NEW_PLAN.search(text):
        return True
    for sentence in re.split(r"(?<=[.!?…]) ", text[:_LONGEST_TOLD]):
        folded = words(sentence)
        talks = lexicon("aside").kinds_in(folded) & {"talk", "absent"} or promises(folded)
        if not talks and not sentence.endswith("?") and any(map(_is_deed_now, ["", *folded], folded[:5])):
            return True
    return False


def _is_deed_now(before: str, word: str) -> bool:
    if "declares" in lexicon("plan").kinds(word):
        return True
    if is_present(word):
        return before != "не" and bool(lexicon("deeds").kinds(word) - {"look", "wait"})
    return is_first_person(word) and not word.endswith("ую") and "no_deed" not in lexicon("aside").kinds(word)


def _tells_of_deeds(text: str) -> bool:
    """«Стреляю в Сэма», «Спускаюсь, потом подберу ружьё», or «Джек выхватывает револьвер и стреляет»."""
    both = two_deeds(text)
    if _THEN_OWN_DEED.search(text) or (_POINTS.search(text) and any(map(is_first_person, words(text)))):
        return True
    return attacks_in_story(text) or bool(both and all(any(map(is_present, words(half)[:2])) for half in both))


def pass_in(line: str) -> Span | None:
    """A sentence that gives the turn up, and names no other deed or condition."""
    found = _WHOLE_PASS.search(line)
    said = words(found[0]) if found else []
    does = lexicon("deeds").kinds_in(said) - {"wait", "look", "hide"} or "если" in said
    return Span(*found.span()) if found and not does else None


def is_anothers_pass(sentence: str, speaker: str) -> bool:
    """«Сэм пропускает ход», in a post that isn't Сэм's."""
    found = _WHOLE_PASS.search(sentence)
    if not speaker or not found or not found["told"]:
        return False
    names = set(map(fold, _CAPITALISED.findall(sentence, 0, found.end("told"))))
    return bool(names - {"он", "она", "пропускает", "весь", "ничего", *words(speaker)})


def fills_the_turn(text: str) -> bool:
    """«Пропускаю ход» and «до конца хода держу дверь» name their price."""
    return (may_pass(text) or "делаю" in text) and bool(pass_in(text) or _WHOLE_TURN.search(text))


def may_pass(text: str) -> bool:
    """A quick first look, which spares most lines the pattern."""
    return "ход" in text or text[:4].lower().startswith(("проп", "пас", "скип"))


def is_own_whole_turn(clause: str) -> bool:
    """With no heading above it, only a deed in the first person makes an item of «весь ход»."""
    folded = words(without_whole_turn(clause)) if "ход" in clause and _WHOLE_TURN.search(clause) else []
    return any(map(is_first_person, folded[:2])) and not {"не", "если", "бы"} & set(folded)


def without_whole_turn(text: str) -> str:
    return _WHOLE_TURN.sub("", text).strip(" ,(")


def awaited_moment(text: str) -> Fraction | None:
    """«жду до 2»"""
    found = _WAITS_UNTIL.fullmatch(text) if " до " in text else None
    return Fraction(found[1].replace(",", ".")) if found else None


def has_price(text: str) -> bool:
    """One that can't be taken for another number."""
    return bool(_PRICE.search(text) or _OTHER_PRICE.search(text))


def states_price(text: str) -> bool:
    """In brackets, and in no question: «осталось 2 очка» prices nothing."""
    return "?" not in text and bool(_PRICE.search(text))


def priced_deed(plain: str, line: Span) -> bool:
    """Whether a line that the plan left out has a deed with a cost in brackets."""
    if plain.find(")", *line) < 0 or not (price := _PRICE.search(plain, *line)):
        return False
    before = plain[max(line.start, price.start() - _LONGEST_DEED) : price.start() + 1]
    return any(names_deed([word]) for word in words(re.split(r"[.!?…] ", before)[-1]))


def is_truth(line: str) -> bool:
    """«На самом деле стреляю в Тома», but not «на самом деле он боится»."""
    opening = IN_TRUTH.match(line.replace(":", "", 1))
    told = words(opening.string[opening.end() :]) if opening else []
    return names_deed(told) and "no_deed" not in lexicon("aside").kinds_in(told[:1])


def attacks_told_of(text: str, actor: str) -> bool:
    """«Бью Пита прикладом», or «Хосе стреляет в Пита» where `actor` is Хосе."""
    subjects = {*words(actor), "он", "она"}
    for sentence in re.split(r"[.!?…] ", text):
        found = _TOLD_ATTACK.search(sentence)
        if found and not _UNDONE.search(sentence, 0, found.start()):
            before = sentence[: found.start()].split()
            others = [word for word in before[1:] if word.istitle() and subjects.isdisjoint(words(word))]
            is_own = found["verb"].endswith("ю") or (not others and not subjects.isdisjoint(words(sentence)[:1]))
            if is_own and not any(word[:3] == fold(found["target"])[:3] for word in words(actor)):
                return True
    return attacks_in_story(text)


def may_tell_of_attack(text: str) -> bool:
    """A quick first look, which spares most posts the rest."""
    return any(map(text.__contains__, _ATTACK_ROOTS))


def attacks_in_story(text: str) -> bool:
    """«…и стреляю в Гарсу», but not «не стреляю» or «если шагнёт, стреляю»."""
    if not _OWN_ATTACK.search(text):
        return False
    for sentence in re.split(r"[.!?…] ", text):
        if (found := _OWN_ATTACK.search(sentence)) and not _UNDONE.search(sentence, 0, found.start()):
            return True
    return False


def promises(folded: Sequence[str]) -> bool:
    """«допишу вечером»"""
    return "promise" in lexicon("plan").kinds_in(folded)
