"""Follows a remark through its dashes: which clauses the character says, and which the author."""

import re
from collections.abc import Callable

from assistant.caching import once
from assistant.lexicon import lexicon
from assistant.parsing.lost_dashes import untagged_tail
from assistant.parsing.markup import Spans
from assistant.parsing.paragraph import Certainty, Clause, Passage, capped, cues, is_silent, lead_cues
from assistant.parsing.wordforms import is_first_person, is_past, is_present, is_second_person, is_told, may_be_order
from assistant.patterns import rare
from assistant.text import Span, fold, words

_FIRST_PHRASE = re.compile(r"[^,.!?…:;]*")
_TAG = re.compile(r" (?<=[,!?…] )(?=((\w+) (\w+)(?:[^.!?…]{0,80}\.|,)))")
_STORY = re.compile(r" (?<=[.!?…] )(([А-ЯЁ]\w+) (\w+)[^.!?…]*\.)")
_INNER_STOP = re.compile(r"[,.!?…] ")
_MANNER = rare(
    r"(?:и|а|потом|затем)(?:, (?:не )?\w+(?:вшись|[аяиу]в|ясь|[ая]я|дя)\b| (?:уже|тише|громче|ш[её]потом)\b)"
)
_SIGN_OF_A_TAIL = re.compile(r" (?:она?|я)\b(?<!, я)|[!?] ?[а-яё]+[ую]")
_SHORT_TAG, _LONGEST_TAG = 3, 14
_FIRST_SENTENCE = re.compile(r"[^.!?…]*")


class _Dash:
    """A dash inside a remark, and the clause after it."""

    def __init__(self, text: str, clause: Clause, following: Clause | None, names: frozenset[str]) -> None:
        self.joint = clause.joint
        self.text = clause.span.of(text).strip()
        # Another dash follows, after punctuation: the shape of author's words set inside a remark.
        self.closed = following is not None and following.joint != "BARE"
        self.leads_on = following is not None and following.joint == "AFTER_COLON"
        self.following = following.span.of(text)[:80].strip() if following else ""
        self.names = names
        self.before = text[max(clause.span.start - 80, 0) : clause.span.start]
        self.words = words(_FIRST_SENTENCE.findall(self.text[:300])[0])[:14]
        self.phrase = words(_FIRST_PHRASE.findall(self.text[:200])[0])
        self.capital = self.text[:1].isupper()
        self.opening = lexicon("speech").kinds(self.words[0]) if self.words else frozenset()

    @once
    def cues(self) -> set[str]:
        return cues(self.words)

    @once
    def addressed(self) -> bool:
        return "addressed" in self.cues or self.text.endswith(("!", "?")) or any(map(is_second_person, self.phrase[:2]))

    @once
    def tells(self) -> bool:
        """Whether a verb here could be telling the story."""
        return any(is_told(word) or (word.isascii() and word.endswith("ed")) for word in self.words)


Rule = Callable[[_Dash], Certainty | None]


def _nothing_follows(dash: _Dash) -> Certainty | None:
    return None if dash.words else Certainty.SURE


def _colon_goes_on(dash: _Dash) -> Certainty | None:
    return Certainty.SURE if dash.joint == "AFTER_COLON" else None


def _verb_of_speech(dash: _Dash) -> Certainty | None:
    """— Стой, — тихо сказал он."""
    reach = dash.phrase[:3] if dash.joint == "BARE" else dash.phrase
    found = cues(reach)
    if not found & {"say", "think", "voice", "silently"} or ("addressed" in found and "aloud" not in found):
        return None
    by_the_way = reach[0] in ("говорю", "прошу", "повторяю", "думаю", "признаюсь", "замечу", "скажу", "обещаю")
    if dash.text.endswith(("!", "?")) and (by_the_way or dash.joint == "BARE"):
        return None
    leads = bool(cues(reach[:1]) & {"say", "think"})
    if "link" in dash.opening and not leads and ("first" in found or dash.joint == "BARE"):
        return None
    if dash.joint == "BARE" and (
        ("first" in found and reach[0] == "я") or not (leads or any(map(is_past, reach)) or "say" in found)
    ):
        return None
    return Certainty.NO


def _leads_into_remark(dash: _Dash) -> Certainty | None:
    """— Стой, — и уже громче: — Шериф!"""
    if dash.joint == "BARE" or not dash.leads_on:
        return None
    return Certainty.POSSIBLE if "addressed" in dash.cues else Certainty.NO


def _new_sentence(dash: _Dash) -> Certainty | None:
    """— Эй, в амбаре! — Он облизнул губы."""
    if dash.joint != "AFTER_STOP" or not dash.capital:
        return None
    return Certainty.LIKELY if dash.addressed and not dash.tells else Certainty.NO


def _names_the_hearer(dash: _Dash) -> Certainty | None:
    """— Беги! — это уже Салли.   — Тихо, — (это мулам), — едем."""
    if dash.text.startswith("(") and dash.text.rstrip(",.").endswith(")"):
        return Certainty.NO
    points = dash.words[0] == "это" and set(dash.words[1:2]) & {"уже", "я", "он", "она", *dash.names}
    return Certainty.NO if points and dash.joint != "BARE" and not dash.addressed and len(dash.words) < 6 else None


def _set_inside(dash: _Dash) -> Certainty | None:
    """— Подвиньтесь, — вот и всё, что я произнёс. — Здесь пресса."""
    one_sentence = dash.text.endswith(".") and not re.search("[.!?…] ", dash.text)
    if dash.joint == "BARE" or not (dash.closed and one_sentence and dash.following[:1].isupper()) or dash.addressed:
        return None
    next_words = words(dash.following)[:3]
    story_follows = any(map(is_past, next_words)) or set(next_words[:1]) & {"он", "она", *dash.names}
    return None if story_follows else Certainty.NO if dash.tells else Certainty.POSSIBLE


def _manner_between(dash: _Dash) -> Certainty | None:
    """— Вы целы? — и, не дождавшись ответа, — Лежите смирно!"""
    leads_on = dash.joint != "BARE" and dash.closed and dash.text.endswith(",") and dash.following[:1].isupper()
    return Certainty.NO if leads_on and not dash.addressed and _MANNER.match(dash.text) else None


def _third_person(dash: _Dash) -> Certainty | None:
    """— Джентльмены, — Гораций попятился, — я торговец."""
    named = dash.capital and (dash.joint != "BARE" or dash.words[0] in dash.names or "third" in dash.opening)
    if dash.addressed or not (dash.tells or dash.joint != "BARE"):
        return None
    if named or (dash.capital and dash.tells and "first" not in dash.cues):
        return Certainty.NO
    if dash.joint != "BARE" and dash.tells and "third" in cues(dash.phrase[:3]) and "first" not in dash.cues:
        return Certainty.POSSIBLE if "link" in dash.opening and not dash.closed else Certainty.NO
    return None


def _dash_for_a_verb(dash: _Dash) -> Certainty | None:
    """— Ты — покойник!"""
    if dash.joint != "BARE":
        return None
    if is_first_person(dash.words[0]) and dash.following and dash.words == dash.phrase and not dash.addressed:
        return Certainty.POSSIBLE if dash.text[-1].isalpha() and len(dash.words) > 1 else Certainty.LIKELY
    if is_first_person(dash.words[0]) and len(dash.words) > 1 and not dash.addressed:
        # «- да чтоб тебя - пинаю дверь»; but «— Шевельнёшься — стреляю без разговоров».
        threatens = "shoot" in lexicon("deeds").kinds(dash.words[0]) or any(map(is_second_person, words(dash.before)))
        if not threatens:
            return Certainty.LIKELY if "first" in dash.cues else Certainty.POSSIBLE
    if dash.words[0] in ("он", "она") and dash.following and dash.tells and not dash.addressed:
        return Certainty.POSSIBLE
    if is_past(dash.words[0]) and not dash.addressed and "first" not in dash.cues:
        return Certainty.POSSIBLE if set(dash.words[1:3]) & {"он", "она", *dash.names} else Certainty.LIKELY
    # «— Один выстрел — и он упал» is speech, and «— Ложись — и он упал» isn't.
    story = "link" in dash.opening and set(dash.words[1:2]) & {"он", "она", *dash.names} and dash.tells
    return Certainty.LIKELY if story and not dash.addressed else Certainty.SURE


def _and_acts(dash: _Dash) -> Certainty | None:
    """— Брось железку, — и взводит курок.   But not: — Обернулся, — и пропал."""
    if dash.joint != "AFTER_COMMA" or dash.words[0] != "и" or dash.addressed or "first" in dash.cues:
        return None
    said = words(re.split("[.!?…—–]", dash.before.rstrip(" —–-"))[-1])
    supposes = any(word == "если" or word.endswith(("шь", "шься", "ете", "етесь")) for word in said)
    narrates = supposes or any(is_told(word) for word in said)
    acts = any(is_past(word) or (is_present(word) and word != "будет") for word in dash.words[1:2])
    return Certainty.POSSIBLE if acts and not narrates else None


def _remark_goes_on(dash: _Dash) -> Certainty | None:
    """— Шевельнёшься, — и ты покойник."""
    if "addressed" in dash.cues or (dash.addressed and dash.joint == "AFTER_COMMA"):
        return Certainty.SURE
    if "link" not in dash.opening:
        return None
    one_sentence = dash.text.endswith(".") and not re.search("[.!?…] ", dash.text) and not dash.closed
    # «— За мной! — и первым в дверь.» tells on with no verb.
    verbless = one_sentence and not dash.capital and "first" not in dash.cues
    tells_on = verbless or (dash.tells and ("first" not in dash.cues or one_sentence))
    return Certainty.POSSIBLE if tells_on and dash.joint == "AFTER_STOP" and not dash.addressed else Certainty.LIKELY


def _gesture(dash: _Dash) -> Certainty | None:
    """— Стой, — револьвер смотрел Биллу в живот.   — Стой, — поднимаю ствол."""
    if dash.joint == "AFTER_STOP":
        return Certainty.LIKELY if dash.addressed and not dash.tells else Certainty.NO
    verb_first = any(is_past(word) or is_first_person(word) for word in dash.phrase[:2])
    if verb_first and "first" not in dash.opening:
        return Certainty.NO
    if is_present(dash.words[0]) and not dash.closed:
        return Certainty.LIKELY  # «— Кто дёрнется, — получит пулю.»
    if (dash.tells and "first" not in dash.cues) or (dash.words[0] == "я" and (verb_first or dash.tells)):
        return Certainty.POSSIBLE
    return None


def _otherwise(dash: _Dash) -> Certainty:
    return Certainty.POSSIBLE if dash.closed and "first" not in dash.cues else Certainty.LIKELY


# Is the clause after this dash still the character's? The first answer wins.
_RULES: tuple[Rule, ...] = (
    _nothing_follows,
    _colon_goes_on,
    _verb_of_speech,
    _leads_into_remark,
    _new_sentence,
    _names_the_hearer,
    _set_inside,
    _manner_between,
    _third_person,
    _dash_for_a_verb,
    _and_acts,
    _remark_goes_on,
    _gesture,
)


def _still_speaking(dash: _Dash) -> tuple[Certainty, str]:
    for rule in _RULES:
        if (answer := rule(dash)) is not None:
            return answer, rule.__name__[1:]
    return _otherwise(dash), "otherwise"


def _resumes(dash: _Dash, left_by: str, tagged: bool) -> Certainty:
    """Whether the character speaks again after this dash in the author's words."""
    if dash.joint != "BARE" or (tagged and (left_by == "BARE" or dash.addressed)):
        return Certainty.SURE
    if dash.addressed or left_by == "BARE" or (dash.capital and not dash.tells) or dash.words[:1] == ["мне"]:
        return Certainty.LIKELY
    return Certainty.NO


def _after_a_lost_comma(tag: str, rest: str, tagged: bool) -> Certainty:
    """«— Выходи, — говорит она — а то хуже будет»: the remark broke off at a comma, so it may well go on."""
    if not _FIRST_SENTENCE.fullmatch(tag) or not (tagged or tag.count(" ") <= 2 * _SHORT_TAG):
        return Certainty.NO
    said = words(rest[:200])
    is_spoken = tagged or may_be_order("".join(said[:1])) or bool(cues(said) & {"addressed", "first"})
    return Certainty.LIKELY if is_spoken and tag.count(" ") < _SHORT_TAG else Certainty.POSSIBLE


def follow_remark(text: str, clauses: list[Clause], names: frozenset[str]) -> tuple[list[Passage], list[Clause]]:
    """The passages that the character says, the first clause being one; and the clauses that are the author's."""
    passages: list[Passage] = []
    authors: list[Clause] = []
    certainty, rule, left_by = Certainty.SURE, "remark", ""
    voice = Certainty.SURE
    for index, clause in enumerate(clauses):
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        if index and certainty >= Certainty.LIKELY:
            certainty, rule = _still_speaking(_Dash(text, clause, following, names))
            left_by = clause.joint
        elif index and _ends_with_quotation(text, clauses[index - 1]):
            certainty, rule = Certainty.NO, "after_quotation"
        elif index and clause.joint == "BARE" and clauses[index - 1].span.of(text).count(" ") > _LONGEST_TAG:
            certainty, rule = Certainty.NO, "story_goes_on"
        elif index:
            tagged = rule == "verb_of_speech"
            certainty, rule = _resumes(_Dash(text, clause, following, names), left_by, tagged), "resumes"
            if not certainty and left_by == "AFTER_COMMA":
                certainty = _after_a_lost_comma(clauses[index - 1].span.of(text), clause.span.of(text), tagged)
        if certainty <= Certainty.POSSIBLE:
            voice = _voice_after(text, clause, voice, passages, first=not authors)
            authors.append(clause)
        if min(certainty, voice):
            for span in _without_asides(text, clause, names):
                passages += _with_its_tail(text, Passage(span, min(certainty, voice), rule), names)
    return passages, authors


def _with_its_tail(text: str, said: Passage, names: frozenset[str]) -> list[Passage]:
    lowered = text[said.span.start : said.span.end].lower()
    may_have_one = _SIGN_OF_A_TAIL.search(lowered) or any(map(lowered.__contains__, names))
    if not may_have_one or not (tail := untagged_tail(text, said.span, names)):
        return [said]
    start, certainty = tail
    rest = Passage(Span(start, said.span.end), min(said.certainty, certainty), "untagged")
    return [said._replace(span=Span(said.span.start, start)), rest]


def _ends_with_quotation(text: str, author: Clause) -> bool:
    """In «…сказал он. «Не послушает», — подумал он» the dash belongs to the quotation."""
    if not author.quotations:
        return False
    start, end = author.quotations[-1]
    return text[end : author.span.end].strip() in ("", ",") and text[author.span.start : start].rstrip()[-1:] in ".!?…"


def _voice_after(text: str, clause: Clause, voice: Certainty, before: list[Passage], first: bool) -> Certainty:
    """«— …, — подумала она» silences the remark on both sides; «… и добавила вслух: —» gives it voice again."""
    author = clause.span.of(text).strip()
    if first:
        voice = _voice_in_tag(author)
        if voice < Certainty.SURE:
            before[:] = capped(before, voice) if voice else []
    if not author.endswith(":"):
        return Certainty.SURE if not voice and "aloud" in cues(words(author[-80:])[-4:]) else voice
    closing = lead_cues(author)
    return Certainty.NO if is_silent(closing) else Certainty.SURE if closing & {"say", "aloud"} else voice


def _voice_in_tag(author: str) -> Certainty:
    """How sure the author's first words leave us that the character says the remark, here and now."""
    folded = words(_FIRST_PHRASE.findall(author[:200])[0])[:6]
    opening = cues(folded)
    if is_silent(opening) and _thinks_first(author):
        # «— сказал он сам себе» may be heard, unlike «про себя».
        return Certainty.POSSIBLE if "say" in opening and "think" not in opening and "себе" in folded else Certainty.NO
    if opening >= {"habit", "elder"} and "recall" not in opening and author[0].islower():
        return Certainty.LIKELY  # «— говорил отец», though «отец Бенито» may be the character.
    if not opening & {"unsaid", "recall", "from_afar"} or "aloud" in opening or author[0].isupper():
        return Certainty.SURE
    if "unsaid" in cues(folded[:2]) and any("say" in lexicon("speech").kinds(word) for word in folded):
        return Certainty.NO
    if not opening & {"recall", "from_afar"}:
        return Certainty.SURE
    # «— Нож! — вспомнил он» and «— крикнул кто-то» are heard, though maybe not from this character.
    return Certainty.POSSIBLE if "long_ago" in opening else Certainty.LIKELY


def _thinks_first(author: str) -> bool:
    """«сказал он, подумав» is speech; «подумал он» and «мысленно сказал он» are not."""
    folded = words(author[:200])[:6]
    if "silently" in cues(folded) or "мысленно" in folded:
        return True
    if author[0].isupper() and not any(word.startswith(("мысл", "пронес")) for word in folded):
        return False  # «— Нет. — Он подумал немного.»
    return "say" not in lexicon("speech").kinds_in(folded) and not any(
        word.endswith(("ав", "ая")) for word in folded[:2]
    )


def _without_asides(text: str, clause: Clause, names: frozenset[str]) -> list[Span]:
    if not clause.asides and not _INNER_STOP.search(text, max(clause.span.start - 1, 0), clause.span.end):
        return [clause.span]
    asides = [aside for aside in clause.asides if _is_authors(aside.of(text)[1:-1]) or _is_afterword(text, aside)]
    tags = [Span(*found.span(1)) for found in _TAG.finditer(text, *clause.span) if _is_tag(found, names)]
    tags += [Span(*found.span(1)) for found in _STORY.finditer(text, *clause.span) if _is_story(found, names)]
    return Spans(asides + tags).outside(clause.span) if asides or tags else [clause.span]


def _is_afterword(text: str, aside: Span) -> bool:
    """— Руки вверх! (Ровно два слова, я считал!)"""
    return aside.end == len(text) and text[: aside.start].rstrip().endswith((".", "!", "?", "…"))


def _is_story(found: re.Match[str], names: frozenset[str]) -> bool:
    """«— Стой. Джек поднял руку.»: nobody tells of himself by name."""
    return fold(found[2]) in names and is_past(fold(found[3])) and not cues(words(found[1])) & {"addressed", "first"}


def _is_tag(found: re.Match[str], names: frozenset[str]) -> bool:
    """Author's words that lack their dash: «— Стой! крикнул он.», "—Is it? he said kindly."."""
    first, second = fold(found[2]), fold(found[3])
    verb, subject = (second, first) if first.isascii() else (first, second)
    if "say" not in lexicon("speech").kinds(verb) or "addressed" in cues(words(found[1])):
        return False
    if first.isascii():
        return found[2] in ("he", "she") or (found[2].istitle() and subject != "i" and found[1].endswith(f"{verb}."))
    return found[2].islower() and is_past(verb) and (subject in ("он", "она") or subject in names)


def _is_authors(aside: str) -> bool:
    """— Держи. (Он бросил флягу.) Пей."""
    folded = words(aside)
    found = cues(folded)
    if not folded or found & {"addressed"} or aside.endswith(("!", "?")):
        return False
    if is_first_person(folded[0]) and len(folded) > 1 and not found & {"say", "think", "first"}:
        return folded[1] in ("ему", "ей") or "no_deed" not in lexicon("aside").kinds(folded[0])  # «(кидаю ему флягу)»
    tells = any(is_told(word) for word in folded)
    if aside[0].isupper() and aside.endswith("."):
        return tells or "first" not in found
    return "first" not in found and (bool(found & {"say", "voice"}) or (tells and "link" not in cues(folded[:1])))
