"""Finds words meant for the GM alone in a field that everyone reads."""

from assistant.lexicon import lexicon
from assistant.parsing.post import ReadPost
from assistant.parsing.wordforms import is_verb
from assistant.patterns import rare
from assistant.text import Span, fold, words

# A few words that open a line, a sentence or a bracket, and are set off from what follows.
_LABEL = rare(
    r"(?m)(?:^|(?=[(\[]|//)|(?<=[.!?…] ))[(\[/@*#_ ]{0,4}"
    r"(?=(?P<label>\w[\w ,@'/-]{0,60}?(?: ?\([\w ]{1,20}\))?)(?P<joint>:| ?[—–]| -|[.!)\]])(?P<rest>[^)\n]{0,300}\)?))"
)
_BY_NAME = rare(r"(?im)^(?:(?:мастер|(?-i:[ГД]М)), |@(?:мастер|[гд]м|gm)\b)[^?\n]+$|\((?:мастер|[гд]м), [^?)\n]+\)")
_TO_THE_GM = rare(
    r"\b(?:(?:мастер|[гд]м-?)у|ведущему|для (?:(?:мастер|[гд]м-?)а?|ведущего)"
    r"|(?:в )?(?:лс|личк\w+|приват\w*|мастерк[уаеи]|мастерску[юя])"
    r"|не для (?:игроков|всех|остальных)|(?:to|for) (?:the )?[gd]m|[gd]m only"
    r"|(?:мастер|[гд]м),? (?:это )?(?:только|лично|по секрету|секрет|тайно|втайне|скрытно|между нами))\b"
)
_SECRETLY = rare(r"(?:тайн|втайне|скрыт|(?:по )?секрет|secret)\w*(?: от \w+| заявк\w+| действи\w+| план)?")
# With no label at all, a line may name the GM and ask for secrecy: «мастер, ребятам не пали, но стрелял я».
_THE_GM = rare(r"\b(?:мастер[ау]?|мастерск\w+|мастерк\w+|2?[гд]м-?[ау]?|gm|ведущ(?:ему|его)|рассказчику)\b")
_ASKS_SECRECY = rare(
    r"\b(?:(?:только|чисто|лично) (?:для )?(?:тебя|мастер|[гд]м|ведущ)|тайно от|секретно|конфиденциальн|онли"
    r"|не (?:говори|пали|свети|показывай|для обще|в общий|в паблик)|(?:чтобы|пусть) (?:другие|остальные|игроки) не"
    r"|пропустите|шепотом [гдм]|мастерско(?:е|й) (?:сообщ|част)|мастерская часть|в мастерское|для мастерских)"
)
_NOT_FOR_OTHERS = rare(
    r"\b(?:остальным|игрокам|другим) не читать|^\W{0,2}(?:2[гд]м|to gm|[гд]му|gm|мастерка|скрыто)[:\]}>]"
)
_LONGEST_LABEL = 8


def secret_in_the_open(read: ReadPost) -> Span | None:
    """«ЛС мастеру: я его брат», «(по секрету: …)», «ГМ, я работаю на Сэма»."""
    plain, parts = read.markup.plain, read.layout.parts
    found = []
    for part in (parts.body, parts.comment):
        labels = (one for one in _LABEL.finditer(plain, *part) if _is_address(fold(one["label"]), one["joint"]))
        found += [Span(one.start(), one.end("rest")) for one in labels]
        found += [Span(*one.span()) for one in _BY_NAME.finditer(plain, *part)]
        found += [line for line in read.plain_lines(part) if _asks_for_secrecy(fold(line.of(plain)))]
    return next((span for span in map(read.markup.given, found) if not read.is_secret(span)), None)


def _is_address(label: str, joint: str) -> bool:
    """More words may stand with the address before a colon; elsewhere they are story: «Мастеру он не заплатил.»"""
    address = _TO_THE_GM.search(label)
    if not address:
        return joint == ":" and bool(_SECRETLY.fullmatch(label))
    before, after = (
        [word for word in words(_TO_THE_GM.sub("", half)) if "privately" not in lexicon("aside").kinds(word)]
        for half in (label[: address.start()], label[address.end() :])
    )
    if joint != ":":
        return not before and not after
    return len(before + after) < _LONGEST_LABEL and not any(map(is_verb, before))


def _asks_for_secrecy(line: str) -> bool:
    is_spoken = line.startswith(("—", "–", "- ", "«"))
    return not is_spoken and bool(_NOT_FOR_OTHERS.search(line) or (_THE_GM.search(line) and _ASKS_SECRECY.search(line)))
