"""Finds the speech that a player sets in bold."""

import re

from assistant.lexicon import lexicon
from assistant.parsing.dialogue import follow_remark
from assistant.parsing.paragraph import Certainty, Passage, cues, is_silent, lead_cues, read_clauses
from assistant.parsing.punctuation import DASHES, OPENERS, moved, punctuated
from assistant.parsing.wordforms import is_second_person
from assistant.text import WORD, Span, words


def bold_remark(text: str, run: Span) -> Span | None:
    """Bold text is a remark if it stands as a sentence; a name or a stressed word inside one is not."""
    bold, before, after = run.of(text).strip(), text[: run.start].rstrip()[-80:], text[run.end :].lstrip()[:120]
    if not WORD.search(bold) or bold.endswith(":") or after.startswith(":"):
        return None
    if bold[0] not in DASHES and all("sound" in lexicon("speech").kinds(word) for word in words(bold)):
        return None
    opens = not before or before[-1] in ".!?…:" + DASHES + OPENERS or bold[0] in DASHES
    if not opens and not (before[-1] == "," and cues(words(before)[-4:]) & {"say"}):
        return None
    ends_sentence = bold.rstrip("»”\"'’")[-1:] in tuple(".!?…,") or after[:1] in tuple(".!?…")
    if after.lstrip(', »”"')[:1] in tuple(DASHES):
        tagged = bool(cues(words(after)[:4]) & {"say", "voice"})
    else:
        # «[b]стой[/b] крикнул он», but not «[b]Джек[/b] крикнул».
        verb, subject = (*words(after), "", "")[:2]
        tagged = "say" in cues([verb, subject]) and bool(cues([verb, subject]) & {"third", "first"})
    # A heading has a capital and speaks to nobody.
    calls = bold[0].islower() or "addressed" in cues(words(bold)) or is_second_person(words(bold)[0])
    led = bold[0] in DASHES or before[-1:] in (":", *DASHES) or (calls and not before and not after)
    return run if ends_sentence or tagged or (led and (not after or not after[0].isalpha())) else None


def may_be_remark(text: str, run: Span) -> bool:
    """A whole line in bold with no full stop, «Амиго, последний раз предлагаю», may as well be a title."""
    bold = run.of(text).strip()
    is_alone = not WORD.search(text[: run.start]) and not WORD.search(text[run.end :])
    return is_alone and len(words(bold)) > 1 and bold[-1].isalpha()


def bold_passages(text: str, runs: list[Span], names: frozenset[str], titled: bool) -> list[Passage]:
    passages: list[Passage] = []
    silent = False
    for run in runs:
        inner = run.of(text).strip()
        start = text.index(inner, run.start)
        before = text[max(0, start - 120) : start].rstrip()
        lead = set() if before.endswith((".", "!", "?", "…")) else lead_cues(before)
        tag = cues(words(re.split(r"[.!?…]", text[run.end : run.end + 120].lstrip(".!?…"))[0])[:5])
        follows = text[run.end : run.end + 6].lstrip('.!?…,»”" ')[:1]
        silent = is_silent(lead) or bool(lead & {"written", "unsaid"}) or (is_silent(tag) and not follows.isupper())
        if inner[0] in OPENERS and inner.rstrip(".,")[-1] in "»”\"'’“" and len(re.findall('[«“"]', inner)) <= 2:
            inner, start = inner.rstrip(".,")[1:-1], start + 1
        if inner[:1] in tuple(OPENERS):
            found = punctuated(inner, names)
        else:
            found, _ = follow_remark(inner, read_clauses(inner), names)
        marked = inner[:1] in tuple(DASHES) or start > 0 or run.end < len(text) or inner.endswith(("!", "?"))
        ceiling = Certainty.SURE if marked or len(words(inner)) > 6 else Certainty.LIKELY
        if not silent and not (titled and not marked):
            passages.extend(Passage(p.span, min(p.certainty, ceiling), "bold") for p in moved(found, start))
    return passages
