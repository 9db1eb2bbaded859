"""Offers the GM the plan as a player's edit or second post leaves it. Nothing is changed unasked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from assistant.parsing.deeds import is_attack
from assistant.parsing.item_references import references
from assistant.parsing.plan_amendments import Line, amended, opens_an_edit, sounds_like_a_correction, takes_back
from assistant.parsing.redirections import redirected
from assistant.parsing.stems import content_words, named
from assistant.parsing.wordforms import NAME
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.rewording import in_full, stated_cost, written_out
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.testing import Tester
from assistant.systems.seats import Seat
from assistant.text import Span, words

_OF_THE_TARGET = rare(r"(?i)\b(?:цель|переношу|вместо|вс[её]-таки|лучше|тогда|поправ\w+|читать)\b")
_TURNS_TO = rare(
    r"\b(?i:лучше|а|тогда|теперь|стреляю|палю|целюсь|бью|цель|прицел|огонь)"
    rf" (?P<link>во?|по|на) (?P<name>{NAME}(?: {NAME})?)"
)
_AT_A_NAME = rare(rf"\b(?:во?|по) {NAME}(?: {NAME})?")
_SAYS_MORE = rare(r"(?i)\?$|\b(?:если|бы|ещ[её]|тоже|потом|и)\b")
_LONGEST = 300
# Each of these asks, less well, about words that the offer has taken in.
_OUTDATED = (
    "change-unread", "deed-left-out", "remark-after-move", "second-plan", "item-instead", "item-heading",
    "item-misordered", "item-two-costs", "price-odd", "master-message", "deed-still-out",
)  # fmt: skip


def offer_amended_plan(tester: Tester, move: Move) -> None:
    is_ruled = move.character in tester.rulings.plans
    first = next((posted for posted in move.posts if posted.steps), None)
    if move.npc or not first or any(step.secret for posted in move.posts for step in posted.steps):
        return
    # Beside a replan, only the first plan's own post surely speaks of that plan.
    passages = [one for one in _passages(move, first.seat, first.steps) if not move.replans or one[0] is first.seat]
    if len(passages) != 1 or any(fix.plan or fix.items for one in move.posts for fix in one.seat.corrections):
        return
    seat, span = passages[0]
    steps = [step for step in first.steps if step.span and step.seat is first.seat]
    steps = [step for step in steps if seat is not first.seat or (step.span and step.span.end <= span.start)]
    is_offered = any(
        one.code == "target-changed" and one.facts["character"] == move.character for one in tester.questions
    )
    if not steps or is_offered or _restates(move, seat, steps):
        return
    passage = seat.read.excerpt(span)
    lines = amended(passage, [(step.text, step.claimed) for step in steps])
    others = [name for name in tester.rules.sheets if name != move.character]
    # «в Сэма не стреляю, лучше в Пита» takes no shot back.
    only_drops = lines and all(line == Line(line.place) for line in lines) and len(lines) < len(steps)
    if not lines or (only_drops and _turned_to(passage, others)):
        lines = _at_another_name(passage, steps, others) or _redirected(passage, steps)
    if lines is None:
        if not is_ruled:
            _tell_if_played(tester, move, steps, passage)
        return
    tester.questions[:] = [
        one
        for one in tester.questions
        if one.facts.get("character") != move.character
        or one.code not in _OUTDATED
        or not _is_about(str(one.facts.get("passage") or one.facts.get("item") or ""), passage)
    ]
    if not is_ruled and not _is_played(lines, steps, move):
        answer = tester.plan_ruling(move.character, _written(lines, steps))
        tester.warn("plan-amended", answer, character=move.character, passage=passage.rstrip("."))


def _tell_if_played(tester: Tester, move: Move, steps: Sequence[Step], passage: str) -> None:
    """With a price in it, a correction that we can't read has become one more item."""
    is_told = any(
        one.warns and one.code in _OUTDATED and one.facts.get("character") == move.character for one in tester.questions
    )
    if len(move.steps) > len(steps) and (sounds_like_a_correction(passage) or takes_back(passage)) and not is_told:
        answer = tester.plan_ruling(move.character, f"{written_out(steps, {})}\n- …")
        tester.warn("correction-played", answer, character=move.character, passage=passage.rstrip("."))


def _at_another_name(passage: str, steps: Sequence[Step], others: Sequence[str]) -> list[Line] | None:
    """«Меняю цель на Пита», of a plan that names one other character."""
    old = {name for step in steps for name in named(step.text, others)}
    turned = _turned_to(passage, [name for name in others if name not in old])
    new = set(named(turned["name"] if turned else passage, others)) - old
    meant = {place for one in references(passage, [step.text for step in steps]) for place in one.places}
    # «Барт, твой ход» only speaks to him.
    is_object = any(named(word, new) and word not in words(" ".join(new)) for word in words(passage))
    is_said = turned or _OF_THE_TARGET.search(passage) or (meant and is_object)
    if len(old) != 1 or len(new) != 1 or not is_said or _SAYS_MORE.search(passage):
        return None
    lines = []
    for place, step in enumerate(steps):
        stays = len(meant) == 1 and place not in meant and named(steps[min(meant)].text, old) and is_attack(step.text)
        aimed = turned and _aimed_anew(step.text, min(old), turned)
        text = step.text if stays else aimed or _renamed(step.text, min(old), min(new))
        if text is None:
            return None
        lines.append(Line(place) if text == step.text else Line(place, text, step.claimed))
    return lines


def _redirected(passage: str, steps: Sequence[Step]) -> list[Line] | None:
    found = redirected(passage, [step.text for step in steps])
    return found and [
        Line(place, found[1], step.claimed) if place == found[0] else Line(place) for place, step in enumerate(steps)
    ]


def _turned_to(passage: str, others: Sequence[str]) -> re.Match[str] | None:
    return next((found for found in _TURNS_TO.finditer(passage) if named(found["name"], others)), None)


def _aimed_anew(text: str, old: str, new: re.Match[str]) -> str | None:
    """With the player's own words for the new target, so that no name has to be declined."""
    found = next((one for one in _AT_A_NAME.finditer(text) if named(one[0], [old])), None)
    link = "в" if new["link"] == "на" else new["link"]
    return found and f"{text[: found.start()]}{link} {new['name']}{text[found.end() :]}"


def _renamed(text: str, old: str, new: str) -> str | None:
    """The new name takes the old one's ending, which is safe only where both end in a hard consonant."""
    was, becomes = old.split()[0], new.split()[0]
    if not named(text, [old]):
        return text
    is_alike = all(name[-1] in "бвгдзклмнпрстфх" for name in (was, becomes)) and len(named(was, [old])) == 1
    renamed = re.sub(rf"\b{re.escape(was)}(?=(?:а|у|е|ом)\b)", lambda _: becomes, text)
    return renamed if is_alike and not named(renamed, [old]) else None


def _passages(move: Move, planned_in: Seat, steps: Sequence[Step]) -> Iterator[tuple[Seat, Span]]:
    """Open words below a plan, from the mark of an edit on, and each later post that has no dice."""
    for seat in (posted.seat for posted in move.posts if posted.seat.index >= planned_in.index):
        read, parts = seat.read, seat.read.layout.parts
        lines = [*read.plain_lines(parts.body), *read.plain_lines(parts.comment)]
        if seat is planned_in:
            top = read.markup.in_plain(steps[0].span).end if steps[0].span else len(read.markup.plain)
            lines = [line for line in lines if line.start >= top and _is_an_edit(line.of(read.markup.plain), steps)]
        elif len(read.rolls) > 2:
            continue
        if lines and lines[-1].end - lines[0].start < _LONGEST:
            span = read.markup.given(Span(lines[0].start, lines[-1].end))
            yield from () if seat.hides(span) else [(seat, span)]


def _is_an_edit(line: str, steps: Sequence[Step]) -> bool:
    """A line with no mark is one by its words. Speech opens with a dash or a quotation mark."""
    if opens_an_edit(line):
        return True
    is_an_item = any(step.text in line for step in steps)
    return line[0].isalpha() and (takes_back(line) or (not is_an_item and bool(_redirected(line, steps))))


def _restates(move: Move, seat: Seat, steps: Sequence[Step]) -> bool:
    """A whole new list is no correction of the old one."""
    later = [step for posted in move.posts if posted.seat is seat for step in posted.steps if step not in steps]
    return bool(seat.read.replaced_plan) or sum(step.claimed is not None for step in later) > 2


def _is_about(text: str, passage: str) -> bool:
    return set(content_words(text)) <= set(content_words(passage))


def _is_played(lines: Sequence[Line], steps: Sequence[Step], move: Move) -> bool:
    """The reader may have taken the correction rightly already, or it may change nothing."""
    meant = [
        (line.text or steps[line.place].text, steps[line.place].claimed if line == Line(line.place) else line.cost)
        for line in lines
    ]
    return len(meant) == len(move.steps) and all(
        cost == step.claimed and _is_about(text, step.text)
        for (text, cost), step in zip(meant, move.steps, strict=True)
    )


def _written(lines: Sequence[Line], steps: Sequence[Step]) -> str:
    """Moments that only follow from the costs are left out, since the correction moves them."""
    follows = steps[0].start == 0 and all(
        one.start is not None and one.start + (one.claimed or 0) == then.start for one, then in pairwise(steps)
    )
    changes = {}
    for line in lines:
        old = steps[line.place]
        is_same = line == Line(line.place)
        new = replace(old, text=line.text or old.text, claimed=old.claimed if is_same else line.cost)
        changes[new] = in_full(old) if is_same and not follows else [new.text + stated_cost(new)]
    return written_out(list(changes), changes)
