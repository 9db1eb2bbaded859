"""Finds what a player declares and the readers made nothing of.

The readers know a deed by lists and endings, and so miss some. These rules go the other way: whatever a player says
that they do, where orders are given, is shown to the GM unless it was used.
"""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from assistant.lexicon import lexicon
from assistant.parsing.dictionary import parts_of_speech, readings
from assistant.parsing.markup import Spans
from assistant.parsing.matching import likeness
from assistant.parsing.paragraph import cues
from assistant.parsing.plan_signs import has_price
from assistant.parsing.post import ReadPost
from assistant.parsing.stems import named
from assistant.parsing.wordforms import is_first_person, is_past
from assistant.patterns import rare
from assistant.text import Span, words

_EDIT_MARK = rare(r"(?i)(?<!\w)(?:upd|апд|апдейт|update|edit|ред\.|правка|поправка)(?!\w)")
_POSTSCRIPT = rare(r"(?i)\W{0,2}(?:п\.? ?с|p\.? ?s|з\.? ?ы|постскриптум|ой|тьфу|стоп)\b")
_AT_NAME = rare(r"\b(?:во?|по|ко?) [А-ЯЁ]")
_ADDRESS = rare(r"(?im)(?:^|[(/] ?|[.!?…] )(?P<said>(?:мастер|[гд]м|gm|dm) ?[,:] (?>\([^()]*\)|.)*?)\)*$")
_WHOLE_SENTENCES = rare(r".*[.!?…]")
_FOR_SHOW = rare(r"(?i)(?:\w+ ){0,2}для (?:вида|отвода глаз)(?: \w+){0,2}\W*")
_BREAK = rare(r"[,;:.!?()—–]")
_CLAUSE_END = rare(r"[,;.!] | [-–—] (?!\d)")
_INSTEAD = rare(r"(?i)^(?:(?:а|вместо этого|лучше|просто),? )+")
_SENTENCE = rare(r"\w[^.!?…]*")
_STATEMENT = rare(r"[^!?]+?(?:[!?]|\. (?=[А-ЯЁ])|$)")
_PRICED_OR_UNSEEN = rare(
    r"(?i)\d ?(?:очк|о\.|од\b)|пол-?очка|\b(?:скрытно|тайно|тайком|украдкой|незаметно|втихаря)\b"
    r"|\b(?:блеф|деза|обманка|фикция|понарошку|вместо этого)\b"
)
_SPENDS = rare(r"(?i)\b(?:пол-?)?очк(?:[оау]|ов)\b|\w \(\d(?:[.,]5)?\)")
# Sums, losses and talk of prices spend nothing.
_OF_THE_GAME = rare(
    r"(?i)\b(?:итого|всего|оста[лтнё]\w+|(?:по)?теря\w+|неожиданност\w+|мастер\w*|[гд]м|сто(?:ит|ят|ил\w*)|цен[аыу]|правил\w+"
    r"|перен[оеё]с\w*|влез\w+|хват(?:ит|ает)|не|был[ои]|сгор\w+|следующ\w+|upd|апд)\b"
)
_IF = rare(
    r"(?i)\b(?:если|ежели|коли|в случае|при условии|if|unless)\b"
    r"(?! (?:что|бы|(?:ещ[её] )?(?:можно|не поздно)|не сложно)\b)"
)
_MUSES = rare(r"(?i)\?$|если (?:я )?(?:не )?(?:повез[её]т|выживу|бог|верить|туплю|ошиб|путаю)")
_ASKS_THE_GM = rare(r"(?i)(?:^|, )(?:поправь|напиши|скажи|подскажи)те\b(?: в личку|,? если (?:я |не )*\w+)?\W*$")
_OWN_MISTAKE = rare(r"(?i)\bесли (?:я )?(?:не )?(?:туплю|ошибаюсь|путаю)")
_BRANCH = rare(r"(?i)\b(?:если|в случае|иначе|либо|или|вариант\w*|запасной|план [бb]|if|otherwise)\b|\b\dб[.)]")
_BARE_BRANCH = rare(r"(?i)\W*(?:или|либо|иначе|or)\W*|\((?:только )?если (?!что\b)[^)]+\)")
# Under a plan: «*в Билла», «начинаю с 1», «всё это после крика».
_ON_THE_PLAN = rare(
    r"^\*[^*]+$|^(?:[Вв]о?|[Пп]о) [А-ЯЁ]\w+\W*$|(?i:\b(?:начина|начн|старт)\w* (?:с|в|на|после)\b"
    r"|^(?:(?:и|но|только) )?(?:вс[её]|это|вс[её] это|стреляю|выстрел) (?:[-–—] )?(?:только )?"
    r"(?:после|когда|как только|по сигналу)"
    r"|\bпорядок (?:такой|обратный|другой)|в обратном порядке|^и так (?:ещ|дв|тр|\d|до |пока |по кругу))"
)
_STARTS = rare(r"(?i)(?:начинаю|начну|стартую) (?:с|в|на) \d")
# A sentence that follows the last item on its line.
_REMARK = rare(r"[.!…]* +(\w+,? .*[^:\s]) *$")
_LONGEST_REMARK = 160
_SHORT_LINE = 60
_DENIED = rare(
    r"(?i)\b(\w+т[ьи](?:ся)?)(?: \w+){0,3} не (?:буду|стану)|\bне (?:(?:буду|стану) (\w+)|(\w+(?:[юу]|сь))\b)"
)
_LEADING_CONDITION = rare(r"(?i)^(?:а )?если [^,–—]+?(?:,| [-–—]| то) ")
_TAKES_BACK = rare(
    r"(?i)\b(?:вернее|точнее|вместо|передумал\w*|отмен\w+|вс[её]-таки|хотя нет|нет,|лучше|не [^,.!?]{1,40}, а"
    r"|тогда (?:просто|лучше) \w+)(?!\w)"
)


def own_verbs(folded: Sequence[str]) -> Iterator[str]:
    """The verbs in the first person that tell of a deed: not «думаю», «не успею» or the noun in «на бегу»."""
    for before, word in zip(["", *folded], folded, strict=False):
        found = readings(word)
        own = [one for one in found if {"VERB", "1per", "sing"} in one.tag]
        is_object = len(own) < len(found) and parts_of_speech(before) & {"PREP", "ADJF", "VERB", "INFN"}
        is_verb = bool(own and not is_object) if found else is_first_person(word) and word.endswith(("ю", "юсь"))
        if is_verb and before != "не" and "no_deed" not in lexicon("aside").kinds(word):
            yield word


def _own_verbs_in(text: str) -> Iterator[str]:
    """A word governs none past a comma: «если успею, зову шерифа»."""
    return (verb for clause in _BREAK.split(text) for verb in own_verbs(words(clause)))


def tells_of_deed(text: str) -> bool:
    """Of a master message, in any person."""
    folded = words(text)
    stated = (word for before, word in zip(["", *folded], folded, strict=False) if before != "не")
    told = (one for word in stated for one in readings(word)[:1] if {"VERB", "3per", "sing"} in one.tag)
    acts = any(_own_verbs_in(text)) or any(told) or bool(lexicon("deeds").kinds_in(folded[:2]))
    if _FOR_SHOW.fullmatch(text):
        return False
    return "instead" in lexicon("plan").kinds_in(folded) or (acts and not text.endswith("?"))


def may_order_deed(message: str) -> bool:
    """A master message that tells of a deed, names a price, or says that something is done unseen or for show."""
    stated = [sentence for sentence in _STATEMENT.findall(message) if not sentence.endswith("?")]
    return tells_of_deed(message) or any(_PRICED_OR_UNSEEN.search(sentence) for sentence in stated)


def denies_planned(text: str, planned: Sequence[str]) -> bool:
    """«стрелять не буду» or «к стойке не иду», of a plan that does just that."""
    denied = ("".join(found) for found in _DENIED.findall(text))
    deeds = [_LEADING_CONDITION.sub("", item) for item in planned]
    return any(likeness(verb, deed) for verb in denied for deed in deeds if "не" not in words(deed))


def deed_after_denial(text: str, item: str) -> str:
    """What «прятаться не буду, бегу в дом (3)» puts in the place of the item, if anything."""
    from_denial = list(dropwhile(lambda clause: not denies_planned(clause, [item]), _CLAUSE_END.split(text)))
    instead = _INSTEAD.sub("", ", ".join(from_denial[1:]))
    is_deed = has_price(instead) or (any(_own_verbs_in(instead)) and len(from_denial) == 2)
    return instead if is_deed else ""


def _names_any_deed(text: str) -> bool:
    """Under a condition, a deed left undone counts too: «если сдастся, не стреляю»."""
    return any(_own_verbs_in(text.replace("не ", ""))) or bool(lexicon("deeds").kinds_in(words(text)))


def _is_condition(text: str, below_a_plan: bool) -> bool:
    """Below a plan, «Но только если он не сдастся» needs no deed of its own."""
    supposes = _IF.search(text)
    if supposes and _names_any_deed(_OWN_MISTAKE.sub("", text)):
        return True
    if not below_a_plan:
        return False
    opens = supposes and len(words(text[: supposes.start()])) < 5 and not _is_story(text[: supposes.start()])
    is_talk = lexicon("aside").kinds_in(words(text)) & {"talk", "absent"} or _MUSES.search(text)
    return bool(_BARE_BRANCH.fullmatch(text) or (opens and not is_talk))


def _only_asks_the_gm(text: str) -> bool:
    """«Поправьте, если туплю»."""
    return bool(_ASKS_THE_GM.search(text)) and not _names_any_deed(_OWN_MISTAKE.sub("", text))


def _is_story(text: str) -> bool:
    return text[:1].isupper() and any(map(is_past, words(text)[:4]))


def remarks_below(read: ReadPost, others: Sequence[str]) -> Iterator[Span]:
    """Short lines below a plan that may mend it, and are neither speech nor a question."""
    plain, end = read.markup.plain, max(read.markup.in_plain(item.span).end for item in read.plan)
    said = Spans(remark.span for remark in read.speech.remarks)
    for line in (line for line in read.unused_lines if line.start >= end and line.end - line.start < _LONGEST_REMARK):
        text, span = line.of(plain), read.markup.given(line)
        if not said.touch(span) and "?" not in text and _bears_on_plan(text, others):
            yield span


def _bears_on_plan(text: str, others: Sequence[str]) -> bool:
    """«Цель — Пит», «перепутала, в Тима», and any postscript that isn't only an excuse or a word about the dice."""
    folded, names = words(text), named(text, others)
    said = lexicon("aside").kinds_in(folded)
    if _POSTSCRIPT.match(text) or "mixed_up" in said:
        return bool(names or _AT_NAME.search(text)) or not said & {"opens", "talk", "absent", "tidied"}
    is_addressed = bool(names) and names[0].split()[0] == text.split()[0].rstrip(",")
    return bool(names) and len(text) < _SHORT_LINE and not _is_story(text) and not is_addressed


def _is_edit(text: str) -> bool:
    """«UPD: не к Тому, а к люку», but not «UPD: поправил опечатки»."""
    mark = _EDIT_MARK.search(text)
    said = words(text[mark.end() :]) if mark else []
    is_plain = len(said) <= 4 or not (_names_any_deed(text) or has_price(text) or _AT_NAME.search(text))
    return bool(said) and not (is_plain and "tidied" in lexicon("aside").kinds_in(said))


def afterthoughts(read: ReadPost, in_force: Sequence[str] = ()) -> Iterator[tuple[str, Span]]:
    """Each `change`, `condition` or `deed` in or below a post's plan, or anywhere in a post that follows one up.

    `in_force` are the items of the whole move.
    """
    plain, planned = read.markup.plain, [item.text for item in read.plan]
    start = min((read.markup.in_plain(item.span).start for item in read.plan), default=0)
    start = min(start, read.layout.parts.body.end)
    said, retold = Spans(remark.span for remark in read.speech.remarks), Spans(read.speech.reported)
    frame = {part: _REMARK.match(plain, *part) for part in read.plan_frame if "?" not in part.of(plain)}
    for line in sorted([*read.unused_lines, *(Span(*found.span(1)) for found in frame.values() if found)]):
        text, span = line.of(plain), read.markup.given(line)
        if _is_edit(text):
            yield from [] if read.heads_a_list(line) else [("change", span)]
        elif text.endswith(":") and _BRANCH.search(text) and read.heads_a_list(line):
            yield "condition", span
        elif said.touch(span) or (line.start < start and not has_price(text)) or _only_asks_the_gm(text):
            continue
        elif _is_condition(text, below_a_plan=bool(planned)):
            yield "condition", span
        elif text.endswith("?") or (retold.touch(span) and not any(_own_verbs_in(text))):
            continue
        elif denies_planned(text, in_force) or (
            _TAKES_BACK.search(text) and "talk" not in lexicon("aside").kinds_in(words(text))
        ):
            yield "change", span
        elif not _STARTS.match(text) and any(
            not any(likeness(verb, item) for item in planned) for verb in _own_verbs_in(text)
        ):
            yield "deed", span
        elif planned and _ON_THE_PLAN.search(text) and len(text) < _LONGEST_REMARK:
            yield "change", span
    for heading, remark in frame.items():
        if not remark and _BRANCH.search(heading.of(plain)):
            yield "condition", read.markup.given(heading)


def spent_points(read: ReadPost) -> Iterator[Span]:
    """Each sentence of the story that prices a deed, in whatever words: «одно очко уходит на то, чтобы встать»."""
    plain = read.markup.plain
    said = Spans(read.markup.in_plain(remark.span) for remark in read.speech.remarks if remark.counted)
    for part in (part for line in read.unused_lines for part in said.outside(line)):
        for sentence in _STATEMENT.finditer(plain, *part) if _SPENDS.search(plain, *part) else ():
            text, folded = sentence[0], words(sentence[0])
            is_talk = text.endswith("?") or _OF_THE_GAME.search(text) or "last_turn" in lexicon("plan").kinds_in(folded)
            if _SPENDS.search(text) and not is_talk and any(parts_of_speech(one) & {"VERB", "INFN"} for one in folded):
                yield read.markup.given(Span(*sentence.span()))


def deeds_at_others(read: ReadPost, actor: str, others: Sequence[str]) -> Iterator[Span]:
    """«Хосе хватает Пита за горло», in the story of a post whose plan has no word of Пит or of grabbing."""
    plain, planned = read.markup.plain, [item.text for item in read.plan]
    said = Spans(read.markup.in_plain(remark.span) for remark in read.speech.remarks)
    unplanned = [name for name in others if not any(named(text, [name]) for text in planned)]
    for part in (part for line in read.unused_lines for part in said.outside(line)):
        for sentence in _SENTENCE.finditer(plain, *part):
            folded = words(sentence[0])
            is_subject = not {*words(actor), "он", "она"}.isdisjoint(folded[:1])
            for verb, target in _aimed_verbs(folded, is_subject):
                if named(target, unplanned) and not any(likeness(verb, text) for text in planned):
                    yield read.markup.given(Span(*sentence.span()))
                    break


def _aimed_verbs(folded: Sequence[str], in_third_person: bool) -> Iterator[tuple[str, str]]:
    """Each present verb that takes an object, with the word after it."""
    for before, word, after in zip(["", *folded], folded, folded[1:], strict=False):
        for one in readings(word)[:1] if before != "не" else ():
            if {"VERB", "pres", "sing", "tran"} in one.tag and (in_third_person or "1per" in one.tag):
                own = getattr(one.inflect({"1per"}), "word", word).replace("ё", "е")
                idle = lexicon("aside").kinds(own) & {"no_deed", "signals"} or "look" in lexicon("deeds").kinds(own)
                yield from [] if idle or "say" in cues([word]) else [(word, after)]


def remark_after_move(read: ReadPost) -> Span | None:
    """A short post with no dice, speech or story: «*в Пита», «без прицеливания». It may well mend the plan."""
    lines = read.unused_lines
    text = " ".join(line.of(read.markup.plain) for line in lines)
    if read.rolls or read.plan or read.speech.words or not 0 < len(text) <= _LONGEST_REMARK or "?" in text:
        return None
    folded = [word for word in words(text) if word not in ("мастер", "дм", "гм")]
    if _is_story(text) or not folded or lexicon("aside").kinds_in(folded) & {"opens", "talk", "absent"}:
        return None
    return read.markup.given(Span(lines[0].start, lines[-1].end))


def open_addresses(read: ReadPost) -> Iterator[str]:
    """«(мастер, а Сэм ещё жив?)», in the open part of a post, up to the sentence that was read as a plan."""
    said = Spans(remark.span for remark in read.speech.remarks if remark.counted)
    for line in read.plain_lines(read.layout.parts.body) + read.plain_lines(read.layout.parts.comment):
        if found := _ADDRESS.search(read.markup.plain, *line):
            span = read.markup.given(Span(*found.span("said")))
            planned = [item.span.start for item in read.plan if span.start <= item.span.start < span.end]
            if said.touch(span):
                continue
            if not planned:
                yield read.excerpt(span)
            elif before := _WHOLE_SENTENCES.match(read.excerpt(Span(span.start, min(planned)))):
                yield before[0]
