"""Finds what a character says aloud in the text of a post."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.bold import bold_passages, bold_remark, may_be_remark
from assistant.parsing.lost_dashes import with_lost_dashes
from assistant.parsing.markup import Markup, Spans
from assistant.parsing.paragraph import Certainty, Passage, capped, cues, is_silent, lead_cues
from assistant.parsing.punctuation import DASHES, after_a_writing, moved, punctuated, shifted, silences_dash
from assistant.parsing.unmarked import around_a_tag, calls_out
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_told, may_be_order
from assistant.patterns import rare
from assistant.text import WORD, Span, fold, words

_STARRED = rare(r"(?<!\*)\*\*([A-ZА-ЯЁ][^*]{0,1000}(?:[!?….,]|, [^*,]{1,200}))\*\*(?!\*)")
# A line with no such mark is plain story. The mark is sought first and judged after, which is much quicker.
_MAY_SPEAK = re.compile(
    r"""[-–—―‒«“„"‘':<💬🗨🗣](?:(?<=[«“„"‘💬🗨🗣])|(?<=:) *[^\W\d]|(?<=:) +\d|(?<=<)<|(?<=')(?<!\w')"""
    r"|(?<=[-–—―‒])(?:(?<=^.)|(?<=[:.!?…,].)|(?<=[:.!?…,юултd ] .)|(?= [а-яё]+ла? (?:она?\b|я\b|[А-ЯЁ]))))"
)
_THOUGHT_MARKS = re.compile("[~*(/\u2190-\u2bff\U0001f000-\U0001faff\ufe0f]")
_MARKED_THOUGHT = rare(
    r"~[^~\n]++~|\(\([^()\n]*+\)\)|(?<![\w*])\*(?=\S)[^*\n]++(?<=\S)\*(?!\w)"
    r"|^(?:~|//|\(\(|💭).*|^(?![💬🗨🗣]\ufe0f? *\w)[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f]++",
    re.MULTILINE,
)
_AFTER_THOUGHT = rare(r",? ?[-–—] ?(?P<opening>[^\W\d_]+ [^\W\d_]+)")
# What a priced deed in the same paragraph leaves before the next remark.
_AFTER_AN_ITEM = rare(r"(?:\.|\*)(?= ?[-–—] ?[A-ZА-ЯЁ])")
# «*стучит в дверь* Док, открывайте!»
_AFTER_A_GESTURE = rare(r"\*[а-яё][^*]*\* +([^\W\d][^*]*)")
_CLAUSE_OPENING = rare(r"(?:^|[,.!;:–—-] (?:так что |а ты |а |и )?)(?:не )?(\w+)")
_BIDDING = rare(r"\w*(?:ход|бег|держ|бер|вед|нес|тащ|смотр|ползи|лез|сид|леж|жд|молч|ид|крич|говор|лови|гаси|жми|вали)")
_BY_NAME = rare(r" ?[А-ЯЁ][а-яё]+(?<![аяе]ю)(?<!сь), [а-яё]{1,3} ")
_LEANS_OVER = rare(r"(?:накл[оа]н|склон|придвиг|нагиба|нагну)\w+ к |на ухо")
_IN_QUOTES = rare(r'[«“"]([^«»“”"]+)[»”"]')
_RECIPIENTS_BELOW = ("\nПолучатели:", "\n\nПолучатели:")
_DASHES = tuple(DASHES)
_LONGEST_QUOTATION = 1000
_SENTENCE = rare(r"[^.!?…]+")
_THAT_WITHOUT_COMMA = re.compile(r" что(?<=\w\w\w что)")
_TELLING = rare("каза|кри[кч]|ора[лт]|шеп|веле|отве[тч]|заяв|проси")
_SIGNS_OF_RETELLING = (
    "бъясн",
    "асска",
    "злож",
    "ереска",
    "толков",
    "оведа",
    "велел",
    "риказал",
    "просил",
    "требовал",
    ", что",
    " ли ",
    "expla",
    "outlin",
    " that ",
    " whether ",
)


class Remark(NamedTuple):
    """Words that are, or may be, said aloud. `rule` names the heuristic that decided."""

    span: Span
    text: str
    words: int
    certainty: Certainty
    rule: str

    @property
    def counted(self) -> bool:
        return self.certainty >= Certainty.LIKELY


class Speech(NamedTuple):
    remarks: tuple[Remark, ...] = ()
    # Sentences that retell speech instead of giving it.
    reported: tuple[Span, ...] = ()

    @property
    def words(self) -> int:
        return sum([remark.words for remark in self.remarks if remark.certainty >= Certainty.LIKELY])


def read_speech(markup: Markup, lines: list[Span], speaker: str = "") -> Speech:
    """`lines` are those of the post's text that are neither plan nor dice."""
    plain = markup.plain
    names = frozenset(words(speaker))
    listed = _dashed_lists(plain, lines)
    remarks: list[Remark] = []
    reported: list[Span] = []
    above = ""
    retelling = [sign for sign in _SIGNS_OF_RETELLING if sign in plain]
    retelling += [
        plain[that.start() - 3 : that.end()]
        for that in _THAT_WITHOUT_COMMA.finditer(plain)
        if _TELLING.search(plain, max(that.start() - 30, 0), that.start())
    ]
    for line in _with_whole_remarks(plain, lines):
        text = plain[line.start : line.end].replace("\n", " ")
        if text[0] in ".*" and (rest := _AFTER_AN_ITEM.match(text)):
            text = " " * rest.end() + text[rest.end() :]
        after_gesture = _AFTER_A_GESTURE.fullmatch(text) if text[0] == "*" else None
        if _THOUGHT_MARKS.search(text):
            text = _without_marked_thoughts(text, names)
        if text.startswith("-"):
            text = with_lost_dashes(text, names)
        if line not in listed:
            passages = _paragraph(markup, line, text, above, names)
            if not passages or (len(passages) == 1 and passages[0][1:] == (Certainty.POSSIBLE, "unmarked")):
                passages = _whispered(markup, line, text, above, names) or passages
            if not passages and (tagged := around_a_tag(text, names)) and not markup.italic.touch(line):
                passages = tagged
            if not passages and after_gesture and calls_out(after_gesture[1]):
                passages = [Passage(Span(*after_gesture.span(1)), Certainty.LIKELY, "unmarked")]
            if passages and not _is_out_of_character(text):
                remarks.extend(_remarks(markup, line.start, text, passages))
            elif retelling and _may_retell(text, retelling) and not markup.italic.touch(line):
                reported.extend(markup.given(shifted(span, line.start)) for span in _reported(text))
        above = text
    return Speech(tuple(remarks), tuple(reported))


def planned_speech(markup: Markup, items: list[Span]) -> list[Remark]:
    """In a plan «крикнуть „Стой!“» is said, though in the story an infinitive only intends to."""
    remarks = list(read_speech(markup, items).remarks)
    for item in items:
        text = item.of(markup.plain)
        verb, quoted = "".join(words(text)[:1]), _IN_QUOTES.search(text)
        is_read = any(markup.given(item).overlaps(one.span) for one in remarks)
        if quoted and not is_read and is_infinitive(verb) and "say" in lexicon("speech").kinds(verb):
            remarks += _remarks(markup, item.start, text, [Passage(Span(*quoted.span(1)), Certainty.LIKELY, "led_in")])
    return remarks


def _with_whole_remarks(plain: str, lines: list[Span]) -> Iterator[Span]:
    """A song or a long thought begins in one line and ends in another."""
    place = 0
    while place < len(lines):
        start, end = line = lines[place]
        place += 1
        if plain.rfind("«", start, end) > plain.rfind("»", start, end):
            closing = plain.find("»", end, end + _LONGEST_QUOTATION)
            while "«" not in plain[end:closing] and place < len(lines) and lines[place].start <= closing:
                if plain[end : lines[place].start].strip():
                    break
                end, place = lines[place].end, place + 1
        elif plain[start] in DASHES and plain[start : start + 3] != plain[start : start + 3].lower():
            while plain[end - 1] in ",—" and place < len(lines) and lines[place].start == end + 1:
                if not plain[end + 1].isalpha():
                    break
                end, place = lines[place].end, place + 1
        yield line if end == line.end else Span(start, end)


def _without_marked_thoughts(text: str, names: frozenset[str]) -> str:
    """~Thoughts~, *gestures* and ((asides)) become spaces, so that every offset stays.

    So does the dash of «*Где он?* — подумал Джек», which opens no remark.
    """
    for found in _MARKED_THOUGHT.finditer(text):
        end, tag = found.end(), _AFTER_THOUGHT.match(text, found.end())
        if tag and _is_authors(tag["opening"], names):
            end = tag.start("opening")
        text = f"{text[: found.start()]}{' ' * (end - found.start())}{text[end:]}"
    return text.replace("**", "  ")


def _is_authors(opening: str, names: frozenset[str]) -> bool:
    subject, _, verb = fold(opening).partition(" ")
    thinks = opening[0].islower() and is_silent(cues([subject]))
    return thinks or (subject in names and is_told(verb))


def _is_out_of_character(text: str) -> bool:
    opening = text[:14].lstrip("([").replace(".", "").partition(" ")[0].rstrip(":,").lower()
    return "out_of_character" in lexicon("speech").kinds(opening)


def _dashed_lists(plain: str, lines: list[Span]) -> set[Span]:
    """Two or more dashed lines that aren't sentences, or that follow a colon with no verb of speech, are a list."""
    listed: set[Span] = set()
    run: list[Span] = []
    intro = ""
    if sum([plain[line.start] in DASHES for line in lines]) < 2:
        return listed
    for line in [*lines, Span(0, 0)]:
        text = line.of(plain)
        if text and text[0] in DASHES and _is_listed(text.lstrip(DASHES + " "), intro, bool(run)):
            run.append(line)
            continue
        if len(run) > 1:
            listed.update(run)
        run, intro = [], text
    return listed


def _is_listed(item: str, intro: str, follows_another: bool) -> bool:
    small = item[:1].islower()
    if item[-1:] in ".!?…" and not (small and item.endswith(".") and follows_another):
        return False
    return not cues(words(intro)[-8:]) & {"say", "voice"} if intro.endswith(":") else small


def _paragraph(markup: Markup, line: Span, text: str, above: str, names: frozenset[str]) -> list[Passage]:
    bold = markup.bold.within(line) if markup.bold.merged else []
    # The forums print these asterisks, but a player used to chats means bold by them.
    if "  " in text and not bold:
        bold = [Span(*found.span(1)) for found in _STARRED.finditer(markup.plain, line.start, line.end)]
    lead_in = lead_cues(above) if above.endswith(":") else set()
    may_speak = lead_in or _MAY_SPEAK.search(text.lstrip()) or text.startswith(("(", "["))
    if not bold and not may_speak:
        return []
    runs = [shifted(span, -line.start) for span in bold]
    bold = [run for span in runs if (run := bold_remark(text, span))]
    if runs and not bold and not may_speak and may_be_remark(text, runs[0]):
        return [Passage(runs[0], Certainty.POSSIBLE, "bold")]
    start = len(text) - len(text.lstrip())
    led_by_dash = text.startswith(_DASHES, start)
    if bold and (not led_by_dash or not WORD.search(text, 0, bold[0].start)):
        passages = bold_passages(text, bold, names, titled=markup.underlined.touch(line))
    elif may_speak:
        passages = moved(punctuated(text[start:].rstrip(), names, lead_in), start)
    else:
        return []
    if passages and passages[0].rule == "unmarked" and passages[0].certainty > Certainty.POSSIBLE:
        # Italics after «громко читает:» show where the words end.
        for run in (shifted(span, -line.start) for span in markup.italic.within(line)[:1]):
            if run.start == passages[0].span.start:
                return [Passage(run, Certainty.SURE, "italic")]
    opens_line = bool(lead_in and passages) and not WORD.search(text, 0, passages[0].span.start)
    shown = not led_by_dash and "aloud" not in lead_in and lead_in & {"written", "gestured"}
    if opens_line and (silences_dash(lead_in) or shown):
        doubt = Certainty.POSSIBLE if led_by_dash and "say" in lead_in else Certainty.NO
        return capped(passages, doubt)
    passages = after_a_writing(passages, lead_in) if opens_line else passages
    if opens_line and lead_in & {"say", "aloud"}:
        said = Certainty.LIKELY if text.isupper() else Certainty.SURE
        return [passage._replace(certainty=said) if passage.rule == "bare" else passage for passage in passages]
    return _without_italic_thoughts(markup, line, text, passages)


def _whispered(markup: Markup, line: Span, text: str, above: str, names: frozenset[str]) -> list[Passage]:
    """A private block often holds a whisper with no dash, but as often a hidden deed."""
    if not markup.private.merged and not markup.plain.startswith(_RECIPIENTS_BELOW, line.end):
        return []
    passages = []
    # A paste shows only where a block ends, and the line just above is surely in it.
    blocks = [markup.in_plain(block) for block in markup.private.within(markup.given(line))]
    for block in blocks or [line] * markup.plain.startswith(_RECIPIENTS_BELOW, line.end):
        span = shifted(block, -line.start)
        said, lead = span.of(text), text[: span.start].strip() or above
        announced = bool(lead_cues(lead.rstrip(".")) & {"say", "voice"})
        bids = any(map(_is_bidding, _CLAUSE_OPENING.findall(said[:300])))
        if announced or bids or calls_out(said) or _BY_NAME.match(said) or any(map(may_be_order, words(said[:60])[:3])):
            is_said = _addresses_by_name(said, bids) or _bids_and_promises(said) or (announced and lead.endswith(":"))
            is_said = is_said or (bids and bool(_LEANS_OVER.search(lead))) or _opens_with_a_bidding(said)
            certainty = Certainty.LIKELY if is_said else Certainty.POSSIBLE
            passages.append(Passage(span, certainty, "private"))
        elif words(said) and not _tells_of_a_deed(said, names):
            passages.append(Passage(span, Certainty.POSSIBLE, "private"))
    return passages


def _opens_with_a_bidding(said: str) -> bool:
    """«Заходи слева», but not «Кидай за меня кубы»."""
    folded = words(said[:200])
    return any(map(_is_bidding, folded[:1])) and "talk" not in lexicon("aside").kinds_in(folded)


def _bids_and_promises(said: str) -> bool:
    """«Беги к лошадям, я прикрою»."""
    return any(map(may_be_order, words(said[:30])[:1])) and said[:1].isupper() and ", я " in said


def _tells_of_a_deed(said: str, names: frozenset[str]) -> bool:
    """«Сую ей нож», «Джек кивает». Whatever else a private block holds may be whispered."""
    opening = words(said)[:4]
    by_name = opening[0] in names or (not names and said.strip()[0].isupper() and any(map(is_told, opening[1:])))
    return by_name or any(map(is_first_person, opening)) or is_told(opening[0]) or _is_out_of_character(said)


def _is_bidding(word: str) -> bool:
    """«заходи», «беги»: only a known verb, since many a noun ends so."""
    return may_be_order(fold(word)) and bool(_BIDDING.match(fold(word)))


def _addresses_by_name(said: str, bids: bool) -> bool:
    """«Док, беги, ты понял?», and not a sign that is described or a word about the dice."""
    name, comma, _ = said.strip().partition(", ")
    folded = words(said)
    is_aside = "talk" in lexicon("aside").kinds_in(folded) or "gestured" in cues(folded)
    return bool(comma) and name.isalpha() and name.istitle() and (bids or calls_out(said)) and not is_aside


def _without_italic_thoughts(markup: Markup, line: Span, text: str, passages: list[Passage]) -> list[Passage]:
    """A whole remark in italics is a thought, unless the author says that it was spoken."""
    if not markup.italic.touch(line) or (any(p.rule == "bold" for p in passages) and text.lstrip().startswith(_DASHES)):
        return passages
    italic = Spans(shifted(span, -line.start) for span in markup.italic.within(line))
    narration = " ".join(span.of(text) for span in Spans(p.span for p in passages).outside(Span(0, len(text))))
    found = cues(words(narration))
    if (found & {"say", "voice"} and not is_silent(found)) or markup.private.touch(markup.given(line)):
        return passages
    kept = []
    for passage in passages:
        upright = [span for span in italic.outside(passage.span) if WORD.search(span.of(text))]
        kept.append(passage if upright else passage._replace(certainty=min(passage.certainty, Certainty.POSSIBLE)))
    return kept


def _remarks(markup: Markup, base: int, text: str, passages: list[Passage]) -> Iterator[Remark]:
    """Passages that only a dash of the remark's own parts are one remark."""
    joined: list[Passage] = []
    for passage in passages:
        last = joined[-1] if joined else None
        if last and passage.span.start < last.span.end:
            continue
        if (
            last
            and last.certainty == passage.certainty
            and not text[last.span.end : passage.span.start].strip(DASHES + " ")
        ):
            joined[-1] = last._replace(span=Span(last.span.start, passage.span.end))
        elif passage.certainty:
            joined.append(passage)
    for span, certainty, rule in joined:
        raw = span.of(text)
        start = span.start + len(raw) - len(raw.lstrip())
        said = raw.strip().removesuffix(" —")
        if count := len(WORD.findall(said)):
            yield Remark(
                markup.given(Span(base + start, base + start + len(said))),
                " ".join(said.split()),
                count,
                certainty,
                rule,
            )


def _may_retell(text: str, signs: list[str]) -> bool:
    return any(sign in text for sign in signs) and not _is_out_of_character(text)


def _reported(text: str) -> Iterator[Span]:
    """«Он объяснил им свой план», «крикнул, что уходит», «велел Киту лечь»."""
    speech = lexicon("speech")
    for sentence in _SENTENCE.finditer(text):
        folded = words(sentence[0])
        found = speech.kinds_in(folded)
        if not found & {"retell", "tell", "say", "bade"} or found & {"recall", "think", "silently", "written"}:
            continue
        for index, word in enumerate(folded):
            kinds = speech.kinds(word)
            told = "retell" in kinds or ("tell" in kinds and "that" in speech.kinds_in(folded[index + 1 : index + 5]))
            told = told or ("say" in kinds and folded[index + 1 : index + 2] in (["что"], ["чтобы"]))
            told = told or ("bade" in kinds and any(map(is_infinitive, folded[index + 1 : index + 5])))
            if told and not {"не", "not", "never"} & set(folded[max(0, index - 2) : index]):
                yield Span(sentence.end() - len(sentence[0].lstrip()), sentence.end())
                break
