"""Tells a player's word to the GM from a move: thanks, a question, a change of mind, a late roll."""

from assistant.lexicon import lexicon, ordinal
from assistant.parsing.deeds import is_own_deed
from assistant.parsing.markup import Spans
from assistant.parsing.plan_lists import UPDATE
from assistant.parsing.plan_signs import priced_deed
from assistant.parsing.post import ReadPost
from assistant.patterns import rare
from assistant.text import Span, fold, words

_LONGEST_ASIDE = 400
_FOR_TURN = rare(
    r"(?P<excuse>(?:сорр?[ия]|извин|прост|прощен|спасиб|отомщ|месть)\w* (?:(?!это|вот|пост|ход|план|заявк)\w+ )?)?\bза "
    r"(?:(?P<before>прошл\w+|предыдущ\w+|\d{1,4}|\w+[ыои]й)(?:-?[ыои]?й)? (?:ход|раунд)\b"
    r"|(?:ход|раунд) (?P<after>\d{1,4}))"
)
_INTO_TURN_BEFORE = rare(
    r"\b(?:это|впиши\w*|запиши\w*|засчита\w+|пост|заявка|делала?) (?:еще )?(?:к|во?|на|для) "
    r"(?:только что )?(?:прошл\w+|предыдущ\w+|закрыт\w+|то[тм]у?) (?:ход|раунд)[уае]?\b(?! (?:не|был))"
)
_NEXT_TURN = r"(следующ\w+|\d{1,3}|\w+[ыои]й)(?:-?[ыои]?й)? (?:ход|раунд)\b"
_AHEAD = rare(
    rf"(?:заявк\w+|план|пост|заранее|авансом|сразу|наперед)\b[^.!?\n]{{0,25}}?\b(?:на|за) {_NEXT_TURN}"
    rf"|(?:^|(?<=\(\())(?:[иа] )?(?:на|за) {_NEXT_TURN}|^(?:ход|раунд) (\d{{1,3}})[.:]"
)
_WONT_POST = rare(r"(?: \w+){0,2} (?:не (?:буду|стану|пишу|отпис\w+)|пропус\w+)|[^.!?]{0,40}сразу за (?:этот|\w+ий)")
_WONT_POST_FOR = rare(r"(?:\bне (?:(?:буду|стану)(?: \w+)?|пишу|отпис\w+)|пропус\w+(?: пост)?) $")
_RELABELS = rare(
    r"(?i)\b(?:(?P<which>\w+)(?:-?й)? (?:бросок|куб(?:ик)?)|(?:бросок|куб(?:ик)?) №? ?(?P<number>\d))"
    r"(?: [-–—])?(?: это| был)?(?: на)? (?P<label>скорость|реакци[яю]|хладнокровие)"
)
_EARLIER = ("пр", "перв", "1")
_REVISES = rare(r"\d|не надо|не нужно")
_WITH_RESERVE = rare(r"(?i)\d|\b(?:только|кроме|лишь|но|а|вместо|плюс|если|остальн\w+|разве)\b")
_LONGEST_REMARK = 160
_ASKS_OR_SMILES = rare(r"^[^.!…\n]*\?+$|^[^(]*[^\d(]\)|\({2,}$")
_CONDITIONAL = rare(r"\b[Ее]сли (?!бы )(?P<then>[^.!?…]{1,200}+)(?!\?)")


def _said(read: ReadPost) -> set[str]:
    plain = read.markup.plain
    return lexicon("aside").kinds_in(words(plain)) if len(plain) <= _LONGEST_ASIDE else set()


def is_aside(read: ReadPost) -> bool:
    """A short post with no dice and no plan, in the player's own voice."""
    layout = read.layout
    if (
        read.rolls
        or read.plan
        or read.failure
        or layout.fold
        or layout.unread
        or layout.closed_spoiler
        or not layout.lines
    ):
        return False
    opening = layout.lines[0].of(read.markup.plain)
    addressed = "opens" in lexicon("aside").kinds_in(words(opening[:30])[:1]) and opening[0].isalpha()
    aside = addressed or opening.startswith(("((", "//")) or _is_table_talk(read)
    return aside and not read.unread_plan


def _is_table_talk(read: ReadPost) -> bool:
    """«Блин, ну и кубы», «А Билл где стоит?», «Буду в отъезде»."""
    plain, said = read.markup.plain.strip(), _said(read)
    remark = len(plain) <= _LONGEST_REMARK and ("talk" in said or bool(_ASKS_OR_SMILES.search(plain)))
    return (remark or "absent" in said) and not read.speech.words


def is_late_roll(read: ReadPost) -> bool:
    """«Докидываю волнение», of a first post in a turn."""
    few = 0 < len(read.rolls) < 3 and all(roll.sides in (10, 100) for roll in read.rolls)
    return few and not read.plan and bool(_said(read) & {"late", "forgot"})


def is_for_turn_before(read: ReadPost, number: int) -> bool:
    """«Опоздал, это за 4 ход», where `number` is 5; but not «извините за прошлый ход», «за 4 ход не пишу»."""
    text = fold(read.text_of(read.layout.parts.body) + read.text_of(read.layout.parts.comment))
    for found in _FOR_TURN.finditer(text) if " ход" in text or " раунд" in text else ():
        which = found["before"] or found["after"]
        meant = int(which) if which.isdecimal() else number - 1 if which.startswith("пр") else ordinal(which)
        refuses = _WONT_POST.match(text, found.end()) or _WONT_POST_FOR.search(text, 0, found.start())
        if meant == number - 1 and not found["excuse"] and not refuses:
            return True
    return (" ход" in text or " раунд" in text) and bool(_INTO_TURN_BEFORE.search(text))


def is_for_next_turn(read: ReadPost, number: int) -> bool:
    """«Уезжаю, вот заявка на 6 ход», where `number` is 5."""
    text = fold(read.text_of(read.layout.parts.body) + read.text_of(read.layout.parts.comment)).lstrip()
    said = ("".join(found) for found in _AHEAD.findall(text))
    return any(one.startswith("след") or (int(one) if one.isdecimal() else ordinal(one)) == number + 1 for one in said)


def names_earlier_turn(label: str) -> bool:
    """Of a roll's label: «выстрел за прошлый ход», «атака за 1-й раунд»."""
    folded = fold(label)
    mentions = _FOR_TURN.finditer(folded) if any(map(folded.__contains__, _EARLIER)) else ()
    return any((found["before"] or "").startswith(_EARLIER) for found in mentions)


def asks_for_roll(read: ReadPost) -> bool:
    """Of a GM's post: «Агата попала, кидай урон»."""
    return "roll_now" in lexicon("aside").kinds_in(words(read.text_of(read.layout.parts.body)[-_LONGEST_ASIDE:]))


def asks_to_redo(read: ReadPost) -> bool:
    """Of a GM's post: «Джек, перепиши план»."""
    return "redo" in _said(read)


def keeps_plan(read: ReadPost) -> bool:
    """«Оставляю как есть», with no «только…» and no number that might be a price."""
    return "keeps" in _said(read) and not _WITH_RESERVE.search(read.markup.plain)


def conditions_beside(read: ReadPost) -> list[Span]:
    """Sentences outside a plan's items and the speech that order a deed on a condition: «Если упадёт, бегу к нему»."""
    plain = read.markup.plain
    if "сли " not in plain:
        return []
    taken = Spans([*(one.span for one in read.plan), *(one.span for one in read.speech.remarks), *read.master.merged])
    found = (sentence for line in read.layout.lines for sentence in _CONDITIONAL.finditer(plain, *line))
    orders = (one for one in found if any(map(is_own_deed, words(one["then"]))))
    return [span for one in orders if not taken.touch(span := read.markup.given(Span(*one.span())))]


def updates_beside(read: ReadPost) -> list[Span]:
    """«UPD: стреляю в Билла», added to a post under its plan, and not read into it."""
    plain, planned = read.markup.plain, Spans(one.span for one in read.plan)
    marked = (line for line in read.layout.lines if UPDATE.match(plain, *line) and not read.heads_a_list(line))
    deeds = (line for line in marked if lexicon("deeds").kinds_in(words(line.of(plain))) or priced_deed(plain, line))
    spans = map(read.markup.given, deeds)
    return [span for span in spans if not planned.touch(span)]


def relabelled(read: ReadPost) -> tuple[int, str] | None:
    """«пардон, третий бросок это хладнокровие»: the number of an earlier post's roll, and its label."""
    text = read.markup.plain[:_LONGEST_ASIDE]
    found = _RELABELS.search(text) if not read.rolls and ("росок" in text or "уб" in text) and not read.plan else None
    which = found and fold(found["which"] or found["number"])
    number = which and (int(which) if which.isdecimal() else ordinal(which))
    return (number, found["label"]) if found and number else None


def amendment(read: ReadPost) -> Span | None:
    """In a post with no plan: a line that takes something back, or names a deed of the player's own."""
    said = [remark.span for remark in read.speech.remarks if remark.counted]
    for line in read.layout.lines if len(read.markup.plain) <= _LONGEST_ASIDE and not relabelled(read) else ():
        span, text = read.markup.given(line), line.of(read.markup.plain)
        folded = words(text)
        does = not read.rolls and any(map(is_own_deed, folded))
        about_deed = not read.rolls and "?" not in text and _REVISES.search(text) and lexicon("deeds").kinds_in(folded)
        changes = about_deed or "amends" in lexicon("aside").kinds_in(folded)
        if (changes or (does and "?" not in text)) and not any(map(span.overlaps, said)):
            return span
    return None
