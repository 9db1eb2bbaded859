"""Finds the words in which a pursuer only says that they pursue: «жму за ним», «не отстаёт»."""

from assistant.parsing.chase_clauses import PURSUES, kinds, sentences, span_over
from assistant.parsing.post import ReadPost
from assistant.text import Span, words


def told_pursuit(read: ReadPost, author: str) -> Span | None:
    """In the third person, the clause must open with the author's name."""
    stated = (one for one in sentences(read) if not one.is_question and not one.maybe_spoken)
    for said in (clause.words for sentence in stated for clause in sentence.clauses if clause.words):
        found = PURSUES.search(" ".join(word.folded for word in said))
        is_told = found and any(word.endswith(("т", "тся")) for word in found[0].split()[:2])
        is_own = not is_told or said[0].folded in words(author)
        is_denied = found and "не" in PURSUES.sub("", found.string).split()
        if found and is_own and not is_denied and not kinds(said) & {"supposing", "would", "elsewhen"}:
            return span_over(said)
    return None
