"""Settles what a list under «UPD» does to the plan above it: replaces it, adds to it, or is left for the GM."""

from assistant.lexicon import lexicon
from assistant.parsing.matching import likeness
from assistant.parsing.plan_lists import UPDATE, Line, PlanList
from assistant.text import Span, words


def updated_part(fields: list[list[Line]]) -> Span | None:
    """From the first mark of an edit to the end of its field: a master message further down is no part of the edit."""
    marked = ((line, lines) for lines in (fields[0][1:], *fields[1:]) for line in lines if UPDATE.match(line.text))
    return next((Span(line.span.start, lines[-1].span.end) for line, lines in marked), None)


def with_update(lists: list[PlanList], update: Span, plain: str) -> tuple[list[PlanList], list[PlanList]]:
    """The lists to play, and those that the edit replaced."""
    above = [one for one in lists if one.entries and one.covered[-1].end <= update.start]
    below = [one for one in lists if one.entries and one.covered[0].overlaps(update)]
    dropped: list[PlanList] = []
    replaced: list[PlanList] = []
    for new in below:
        old = [one for one in above if (one.track == "movement") == (new.track == "movement")]
        said = lexicon("plan").kinds_in(words(plain[update.start : new.entries[0].span.end])[:6])
        # «UPD: забыл цены», and the same list again.
        again = old and len(new.entries) > 1 and likeness(new.entries[0].text, old[0].entries[0].text)
        if not old or ("adds" in said and "replan" not in said and not again):
            continue
        # One sentence under a list of several may mend any of them.
        whole = new.track or new.mark or "replan" in said or len(new.entries) >= sum(len(one.entries) for one in old)
        if whole:
            replaced += old
        else:
            dropped.append(new)
    gone = {id(one) for one in dropped + replaced}
    return [one for one in lists if id(one) not in gone], [one for one in lists if any(one is it for it in replaced)]
