"""Finds the speech that the dashes, colons and quotation marks of one paragraph show."""

from collections.abc import Set
from itertools import pairwise

from assistant.parsing.dialogue import follow_remark
from assistant.parsing.paragraph import Certainty, Clause, Passage, capped, cues, is_silent, lead_cues, read_clauses
from assistant.parsing.quotations import Quotation, judge
from assistant.parsing.unmarked import calls_out, unmarked_remark
from assistant.parsing.wordforms import is_past
from assistant.patterns import rare
from assistant.text import Span, words

DASHES = "-–—―‒"
OPENERS = "«“„\"'‘"
# Quotation marks made of what a keyboard has. The text keeps its length.
_HOME_MADE = rare(r"(?:<<|'')([^<>]+?)(?:>>|'')")
_DIRECTION = rare(r"[(\[]([^\W\d_][^()\[\]]{1,80})[)\]]:? *")
_STOP = rare(r"[.!?] +(?=\w)")
_INNER_DASH = rare(r"[,.!?…] *[-–—―]")


def shifted(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


# With no comma before the dash, the author's words must be plain: «… - шепнула она».
_BARE_TAG = rare(r"\w+ (?:она?|я|[А-ЯЁ]\w+)\b")


def moved(passages: list[Passage], by: int) -> list[Passage]:
    return [Passage(shifted(span, by), certainty, rule) for span, certainty, rule in passages] if by else passages


def punctuated(text: str, names: frozenset[str], lead_above: Set[str] = frozenset()) -> list[Passage]:
    """`lead_above` are the cues of the line above, if that ends with a colon."""
    text = _closed(_HOME_MADE.sub(r" «\1» ", text) if "<<" in text or "''" in text else text)
    if text.startswith(("(", "[")) and (directed := _after_direction(text, names)):
        return directed
    clauses = read_clauses(text)
    first = 0
    while first < len(clauses) and not _opens_remark(text, clauses, first):
        first += 1
    if first and _lacks_its_dash(text, clauses):
        passages, authors = follow_remark(text, clauses, names)
        passages = capped(passages, Certainty.LIKELY)
        return [*_past_the_story(text, passages[0], clauses[1], names), *passages[1:]] if passages else []
    if (
        first == len(clauses)
        and (found := unmarked_remark(text, names, lead_above))
        and text[found[0].start] not in OPENERS
    ):
        (start, _), ceiling = found
        passages, _ = follow_remark(text[start:], read_clauses(text[start:]), names)
        return [Passage(shifted(p.span, start), min(p.certainty, ceiling), "unmarked") for p in passages]
    passages, authors = follow_remark(text, clauses[first:], names)
    if passages and first and clauses[first].joint == "AFTER_COLON":
        passages = after_a_writing(passages, lead_cues(clauses[first - 1].span.of(text).rstrip()))
    previous: Certainty | None = None
    passages += [one for clause in authors if (one := _after_inner_colon(text, clause, names))]
    for clause in clauses[:first] + authors:
        for span in clause.quotations:
            quoted, previous = _quoted(text, span, names, previous)
            passages.extend(quoted)
    return sorted(passages)


def after_a_writing(passages: list[Passage], lead: Set[str]) -> list[Passage]:
    """«На стене висел плакат:» leads to its text, and «Он кивнул на плакат:» to a remark, so neither may accuse."""
    if "written" not in lead or lead & {"say", "voice", "aloud"}:
        return passages
    return capped(passages, Certainty.LIKELY)


def _after_inner_colon(text: str, author: Clause, names: frozenset[str]) -> Passage | None:
    """«— Стой! — заорал он, а потом добавил тише: дёрнешься, убью»: the second remark has no mark of its own."""
    told = author.span.of(text).rstrip()
    found = unmarked_remark(told, names, frozenset()) if ": " in told else None
    if not found or any(start >= author.span.start + found[0].start for start, _ in author.quotations):
        return None
    return Passage(shifted(found[0], author.span.start), found[1], "unmarked")


def _after_direction(text: str, names: frozenset[str]) -> list[Passage]:
    """«(шёпотом, Люси) — Беги». With no dash, the direction itself has to tell of a voice."""
    direction = _DIRECTION.match(text)
    found, rest = (cues(words(direction[1])), text[direction.end() :]) if direction else (set(), "")
    if not rest or silences_dash(found) or found & {"out_of_character", "written", "gestured"}:
        return []
    heard = bool(found & {"say", "voice", "aloud"})
    if rest[0] in DASHES:
        passages = punctuated(rest, names) if heard or rest.lstrip(DASHES + " ")[:1].isupper() else []
        ceiling = Certainty.SURE if heard else Certainty.LIKELY
    else:
        passages = follow_remark(rest, read_clauses(rest), names)[0] if heard and rest[0].isalpha() else []
        ceiling = Certainty.LIKELY
    return moved(capped(passages, ceiling), len(text) - len(rest))


def _lacks_its_dash(text: str, clauses: list[Clause]) -> bool:
    """«Тпру, залётные! — говорю лошадям»: only the author's words show that this is a remark."""
    if len(clauses) < 2 or clauses[0].quotations or clauses[1].joint == "AFTER_COLON":
        return False
    tag = clauses[1].span.of(text)
    if clauses[1].joint == "BARE" and not _BARE_TAG.match(tag):
        return False
    found = cues(words(tag[:80])[:4])
    is_plain = clauses[1].joint == "AFTER_STOP" or _BARE_TAG.match(tag) or not _STOP.search(clauses[0].span.of(text))
    return tag[:1].islower() and bool(is_plain) and "say" in cues(words(tag[:40])[:1]) and not is_silent(found)


def _past_the_story(text: str, opening: Passage, tag: Clause, names: frozenset[str]) -> list[Passage]:
    """With no dash, only the sentence before the author's words is surely said: «Она пригнулась. Крыша. Слева, — …»"""
    span = opening.span
    starts = [span.start, *(stop.end() for stop in _STOP.finditer(text, *span))]
    sentences = [Span(*ends) for ends in pairwise(starts)]
    told = [one.end for one in sentences if _tells_on(one.of(text)) or names & set(words(one.of(text))[:1])]
    start = max(told, default=span.start)
    if tag.joint == "AFTER_STOP" or start == starts[-1]:
        return [opening._replace(span=Span(start, span.end))]
    doubted = Passage(Span(start, starts[-1]), Certainty.POSSIBLE, opening.rule)
    return [doubted, opening._replace(span=Span(starts[-1], span.end))]


def _closed(text: str) -> str:
    """English leaves the quotation open when a speech goes on in the next paragraph."""
    if text.count("“") == text.count("”") + 1 and "„" not in text:
        return text + "”"
    return text + '"' if text.startswith('"') and text.count('"') % 2 else text


def _opens_remark(text: str, clauses: list[Clause], index: int) -> bool:
    clause = clauses[index]
    if clause.joint == "LEAD":
        return True
    if not index or (said := clause.span.of(text))[:1] in tuple(OPENERS):
        return False
    before = clauses[index - 1].span.of(text).rstrip()
    if clause.joint == "AFTER_COLON":
        lead = lead_cues(before)
        return not silences_dash(lead) and (said[:1].isupper() or "say" in lead)
    if clause.joint != "AFTER_STOP":
        # «Он крикнул - Стой!»
        calls = said[:1].isupper() or (
            clause.joint == "BARE" and calls_out(said.strip()) and not _goes_on_with_story(said)
        )
        last = cues(words(before[-40:])[-1:])
        return calls and "say" in last and not clauses[index - 1].quotations and not silences_dash(lead_cues(before))
    # «Он встал. — Пошли.» A dash after a closing quotation mark leads to the author's words instead.
    return said[:1].isupper() and before[-1:] in tuple(".!?…") and not _tells_on(said)


def _goes_on_with_story(text: str) -> bool:
    """«Крикнул — и пожалел», «Сказал — сделал»."""
    first = words(text[:40])[:1]
    return not first or bool(cues(first) & {"link", "third", "first"}) or is_past(first[0])


def silences_dash(lead: set[str]) -> bool:
    """A dash is a strong sign of speech: a newspaper or a signboard merely named before it changes nothing."""
    return is_silent(lead) or ("aloud" not in lead and bool(lead & {"recall", "inscribed", "unsaid"}))


def _tells_on(text: str) -> bool:
    """«Джек прислушался.» is story. «Пошли!» and «Поехали.» only look like the past."""
    folded = words(text[:120])
    if cues(folded) & {"addressed", "first"} or text.rstrip().endswith(("!", "?")):
        return False
    return any(is_past(word) and (place or not word.endswith("ли")) for place, word in enumerate(folded[:3]))


def _quoted(
    text: str, span: Span, names: frozenset[str], previous: Certainty | None
) -> tuple[list[Passage], Certainty | None]:
    inner = text[span.start + 1 : span.end - 1]
    whole = Passage(Span(0, len(inner)), Certainty.SURE, "")
    passages, inner_tag = [whole], ""
    if _INNER_DASH.search(inner) and not inner.isascii():
        clauses = read_clauses(inner)
        found, authors = follow_remark(inner, clauses, names)
        tag = authors[0].span.of(inner) if authors else ""
        if cues(words(tag)[:6]) & {"say", "think", "voice", "decide", "silently"}:
            passages, inner_tag = found, tag
    certainty, rule = judge(Quotation(text, span, inner_tag, previous))
    inside = moved(passages, span.start + 1)
    named = rule in ("inside_a_sentence", "title")
    return [Passage(p.span, min(p.certainty, certainty), rule) for p in inside], previous if named else certainty
