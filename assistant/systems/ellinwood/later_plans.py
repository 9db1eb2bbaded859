"""Says what a later post's plan is to the one before it in the turn: more of it, a fresh copy, or a replan (C10)."""

from collections.abc import Sequence
from fractions import Fraction

from assistant.caching import once
from assistant.lexicon import lexicon
from assistant.parsing.announcements import own_writing
from assistant.parsing.asides import asks_to_redo
from assistant.parsing.markup import Spans
from assistant.parsing.matching import likeness
from assistant.parsing.terms import announced_replan_moment, last_moment_named
from assistant.parsing.wordforms import names_deed
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Posted
from assistant.systems.ellinwood.steps import Step
from assistant.systems.gm_words import gm_words
from assistant.systems.seats import Seat
from assistant.text import Span, fold, words

_NEW_PLAN = rare(r"(?i)\bновый план|\bnew plan")
_REACTS = rare(r"(?i)\bреакци|\breaction")
_LISTED_AS = rare(r"(?:^|\n)(?:(?P<number>\d)[.)]|\+) ?$")
_AFTERWARDS = rare(r"(?i)\b(?:после|как(?: только)?|когда) (\w+(?: (?:к|до|в|за) \w+)?)")


class LaterPlan:
    def __init__(self, later: Posted, earlier: Posted, gm: Sequence[Seat], turn_points: Fraction) -> None:
        self._later, self._earlier = later, earlier
        self._text = later.seat.read.markup.plain
        self._between = [seat for seat in gm if earlier.seat.index < seat.index < later.seat.index]
        self._turn_points = turn_points

    @once
    def news_at(self) -> Fraction | None:
        """«На 2 гаснет лампа», in a post of the GM's between the two."""
        return last_moment_named(gm_words(self._between), self._turn_points)

    @property
    def adds(self) -> bool:
        """«Ах да, ещё зову шерифа (1)», or an item 5 after four; but not «забыл цены» above the same list."""
        opening, before = self._later.steps[0], self._earlier.steps
        repeated = {fold(step.text) for step in self._later.steps} & {fold(step.text) for step in before}
        if _asks_to_replan(self._text) or len(repeated) > 1 or fold(opening.text) == fold(before[0].text):
            return False
        listed = _LISTED_AS.search(opening.words_before)
        own_list = [step for step in before if step.track == opening.track]
        if listed and own_list and "replaces_all" not in self._said and _goes_on(listed["number"], own_list):
            return True
        if "forgot_item" in lexicon("plan").kinds_in(words(self._text[:30])[:2]):
            return not likeness(opening.text, before[0].text)
        if opening.start is not None:
            return "appends" in self._said and opening.start >= sum(step.cost or 0 for step in own_list)
        if (self.news_at and not _says_it_keeps(self._text)) or "replaces_all" in self._said:
            return False
        follows = _AFTERWARDS.search(opening.words_before + opening.text)
        return "appends" in self._said or bool(follows and own_list and likeness(follows[1], own_list[-1].text))

    @property
    def is_replan(self) -> bool:
        """«Новый план» straight after one's own post answers no event: it only mends that post."""
        start = self._later.steps[0].start
        answers = self._later.seat.index > self._earlier.seat.index + 1
        if not _asks_to_replan(self._text):
            # «Тогда с 2 прыгаю в канаву», after the GM's news, leaves the time before that as it was.
            timed = answers and start and (self._between or "тогда" in words(self._text))
            invited = self.news_at or (_asks_to_replan(told := gm_words(self._between)) and _REACTS.search(told))
            return not self._is_the_same and bool(timed or (invited and not self._starts_over))
        if answers or start or announced_replan_moment(self._text):
            return True
        return _asks_to_replan(_NEW_PLAN.sub("", self._text)) or bool(_REACTS.search(self._text))

    @property
    def surely_replaces(self) -> bool:
        """«Старый план не считать», or the GM asked for another, and nothing of the turn has been played."""
        if self.news_at or any(own_writing(seat.read.markup.plain) for seat in self._between):
            return self._is_the_same
        was_asked = any(asks_to_redo(seat.read) for seat in self._between) and not _asks_to_replan(
            gm_words(self._between)
        )
        return self._is_the_same or "replaces_all" in self._said or was_asked

    @property
    def _is_the_same(self) -> bool:
        """«Подтверждаю: достаю (1), стреляю (1)»."""
        steps, before = self._later.steps, self._earlier.steps
        return len(steps) == len(before) and all(
            (one.claimed, one.start) == (other.claimed, other.start) and {*words(one.text)} <= {*words(other.text)}
            for one, other in zip(steps, before, strict=True)
        )

    @property
    def _starts_over(self) -> bool:
        """It is written out from the start of the turn, and so holds the time before the GM's news as well."""
        first, *rest = self._later.steps
        is_first_again = bool(rest) and fold(first.text) == fold(self._earlier.steps[0].text)
        return is_first_again or first.start == 0 or "replaces_all" in self._said

    @once
    def _said(self) -> set[str]:
        """The kinds of words that the player has for the plan, outside its items and the character's speech."""
        read = self._later.seat.read
        taken = [item.span for item in read.plan] + [remark.span for remark in read.speech.remarks]
        rest = Spans(map(read.markup.in_plain, taken)).outside(Span(0, len(self._text)))
        return lexicon("plan").kinds_in([word for part in rest for word in words(part.of(self._text))])


def _goes_on(number: str | None, listed: Sequence[Step]) -> bool:
    """By the next number, or by a plus where that isn't the player's usual bullet."""
    return int(number) == len(listed) + 1 if number else not listed[0].words_before.rstrip().endswith("+")


def is_no_plan(later: Posted) -> bool:
    """«Добавить нечего, 5 очков хватит» only looks like one."""
    priced = (step.text for step in later.steps if step.claimed is not None)
    has_deed = any(names_deed(words(text)) and not _says_it_keeps(text) for text in priced)
    return not has_deed and _says_it_keeps(later.seat.read.markup.plain)


def _says_it_keeps(text: str) -> bool:
    return "keeps" in lexicon("aside").kinds_in(words(text))


def _asks_to_replan(text: str) -> bool:
    return "replan" in lexicon("plan").kinds_in(words(text))
