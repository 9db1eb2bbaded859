"""Reads a whole post, and marks once and for all which parts of it are secret."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from assistant import limits
from assistant.caching import once
from assistant.errors import InputError
from assistant.lexicon import lexicon
from assistant.parsing.announcements import Announcement, own_writing, read_announcement
from assistant.parsing.deeds import is_attack
from assistant.parsing.labels import is_vague
from assistant.parsing.layout import Layout, read_layout
from assistant.parsing.legend import Legend, read_legend
from assistant.parsing.markup import NOWHERE, Markup, Spans
from assistant.parsing.matching import leads_into_plan
from assistant.parsing.paragraph import Certainty, cues
from assistant.parsing.plan_signs import (
    attacks_told_of,
    declares_deed,
    has_price,
    is_truth,
    may_tell_of_attack,
    plan_like,
    priced_deed,
    states_price,
)
from assistant.parsing.plans import Item, Plan, read_plan
from assistant.parsing.rolls import Roll
from assistant.parsing.speech import Speech, planned_speech, read_speech
from assistant.parsing.told_plans import leans_back
from assistant.patterns import rare
from assistant.text import Source, Span, lines, words
from assistant.thread import MASTER_HEADING, Parts, Post, master_caption

_RECIPIENTS = re.compile(r"Получатели *:")
_PRINTED_RECIPIENTS = rare(r"(?m)^Получатели: [^\n:]{1,200}\.[ \t]*$")
_LATER_CLAUSE = rare(r"(?:[.,] | и )(?:потом |затем )?(\w[^.,!?…]*)")
_QUOTATION_NEXT = re.compile(r':? ?[«“"]')
_SENTENCE = rare(r".+?(?:[.!?…](?= )|$)")
_QUOTED_LINE = rare(r"(?m)^> ?\w.*")


@dataclass(frozen=True)
class ReadPost:
    """A post with everything that was read in it. Spans count in `post.text` unless a name says `plain`."""

    post: Post
    markup: Markup
    layout: Layout
    # Text in the master message, and text that only some players may see.
    master: Spans
    private: Spans
    own: list[Span] = field(default_factory=list)
    # Why the post couldn't be read; it then holds nothing.
    failure: InputError | None = None

    @once
    def rolls(self) -> tuple[Roll, ...]:
        return self.layout.rolls

    @property
    def parts(self) -> Parts:
        return Parts(*(self.markup.given(part) for part in self.layout.parts))

    @once
    def is_draft(self) -> bool:
        """The forum rolls when a post is sent, so a draft has neither its marks nor results."""
        return not self.post.published and not self.layout.unread and all(roll.value is None for roll in self.rolls)

    @once
    def secret(self) -> Spans:
        return Spans([*self.master.merged, *self.private.merged]) if self.private.merged else self.master

    def is_secret(self, span: Span) -> bool:
        return self.secret.touch(span)

    def excerpt(self, span: Span) -> str:
        """The words in a span, without tags."""
        return " ".join(self.markup.in_plain(span).of(self.markup.plain).split())

    def plain_lines(self, part: Span, without: tuple[Span, ...] = ()) -> list[Span]:
        """The poster's own lines in one of `layout.parts`."""
        start, end = part
        if end <= start:
            return []
        found = [line for line in self.layout.lines if line.end > start and line.start < end]
        for edge in (0, -1):
            if found and (found[edge].start < start or found[edge].end > end):
                inside = Span(max(found[edge].start, start), min(found[edge].end, end))
                found[edge : edge + 1 or None] = lines(self.markup.plain, inside)
        return self._without(found, without) if without else found

    def _without(self, whole: list[Span], parts: tuple[Span, ...]) -> list[Span]:
        if not parts or not whole:
            return whole
        taken = set(parts)
        kept = [line for line in whole if line not in taken]
        within = [part for part in taken.difference(whole) if part.end > whole[0].start and part.start < whole[-1].end]
        if not within:
            return kept
        plain, pieces = self.markup.plain, Spans(within)
        return [
            rest
            for line in kept
            for piece in (pieces.outside(line) if pieces.touch(line) else (line,))
            for rest in ([line] if piece == line else lines(plain, piece))
        ]

    @once
    def _fields(self) -> list[list[Span]]:
        """The lines of the text, the comment and the master message."""
        body, _, comment, master = self.layout.parts
        return [self.plain_lines(body), self.plain_lines(comment), self.plain_lines(master)]

    def text_of(self, part: Span) -> str:
        return "\n".join(line.of(self.markup.plain) for line in self.plain_lines(part))

    @once
    def _legend(self) -> Legend:
        body, comment, master = self._fields
        count = max([roll.number or place for place, roll in enumerate(self.rolls, 1)], default=0)
        needed = any(not roll.label or roll.label.isdigit() or is_vague(roll.label) for roll in self.rolls)
        return read_legend(self.markup.plain, body, comment + master, count, needed)

    @property
    def legend(self) -> dict[int, str]:
        return self._legend.labels

    @once
    def _plan(self) -> Plan:
        legend = self._legend.spans
        body, *others = [self._without(own, legend) for own in self._fields] if legend else self._fields
        return read_plan(self.markup, body, others, self.post.speaker or "", others[1][0].start if others[1] else None)

    @once
    def plan(self) -> tuple[Item, ...]:
        return self._plan.items

    @property
    def replaced_plan(self) -> tuple[Item, ...]:
        """The items that a list under «UPD» took the place of."""
        return self._plan.replaced

    @property
    def unread_plan(self) -> Span | None:
        """Where a post with no plan has something like one."""
        every = (line for own in self._fields for line in self._without(own, self._legend.spans))
        line = plan_like(self.markup.plain, every)
        return self.markup.given(line) if line else None

    @property
    def stands_for_plan(self) -> Span | None:
        """As `unread_plan`, or else where the story declares a deed with no sign of a plan."""
        if unread := self.unread_plan:
            return unread
        said = Spans(self.markup.in_plain(remark.span) for remark in self.speech.remarks)
        story = (part for line in self._without(self._fields[0], self._legend.spans) for part in said.outside(line))
        told = (part for part in story if declares_deed(part.of(self.markup.plain).strip()))
        # A line that opens with «>» is a quotation, but some mark their own list so.
        quoted = (Span(*found.span()) for found in _QUOTED_LINE.finditer(self.markup.plain))
        priced = (line for line in chain(self._fields[0], quoted) if has_price(line.of(self.markup.plain)))
        return next(map(self.markup.given, chain(told, priced)), None)

    @property
    def beside_plan(self) -> list[Span]:
        """Where a post with a plan has a priced deed that isn't in it."""
        covered = self._plan.covered + self._legend.spans
        whole = set(covered)
        priced = [line for line in self.layout.lines if line not in whole and self._prices_a_deed(line)]
        if not priced or not self.plan:
            return []
        return [self.markup.given(line) for line in self._without(priced, covered) if self._prices_a_deed(line)]

    def _prices_a_deed(self, line: Span) -> bool:
        """Outside the story a price needs no verb that we know: «кража кошелька (1)»."""
        plain, parts = self.markup.plain, self.layout.parts
        if plain.find(")", *line) < 0:
            return False
        is_apart = line.overlaps(parts.comment) or line.overlaps(parts.master)
        return priced_deed(plain, line) or (is_apart and states_price(line.of(plain)))

    def unplanned_attacks(self, actor: str) -> list[Span]:
        """Where the story of a post with a plan tells of an attack by `actor`, and the plan has none."""
        plain = self.markup.plain
        if not may_tell_of_attack(plain) or any(is_attack(item.text) for item in self.plan):
            return []
        said = Spans(self.markup.in_plain(remark.span) for remark in self.speech.remarks)
        story = self._without(self._fields[0], self._plan.covered + self._legend.spans)
        told = (line for line in story if any(attacks_told_of(part.of(plain), actor) for part in said.outside(line)))
        return [self.markup.given(line) for line in told]

    @property
    def deed_before_plan(self) -> list[Span]:
        """«Иду к люку. Зажигаю спичку (1)»: the sentence that leads into a plan may be its first item."""
        plain, (start, _) = self.markup.plain, min(self._plan.covered, default=(0, 0))
        lead = Span(plain.rfind("\n", 0, start) + 1, start)
        if lead.start == start and self.plan and leans_back(plain, start):
            above = len(plain[:start].rstrip())
            lead = Span(plain.rfind("\n", 0, above) + 1, above + 1)
        if not lead.of(plain).endswith((". ", "! ", "… ", ".\n", "!\n")) or not self.plan:
            return []
        *_, last = _SENTENCE.finditer(plain, lead.start, lead.end - 1)
        is_of_the_plan = "replan" in lexicon("plan").kinds_in(words(last[0]))
        unplanned = not is_of_the_plan and leads_into_plan(last[0], [item.text for item in self.plan])
        return [self.markup.given(Span(*last.span()))] if unplanned else []

    @property
    def deed_after_plan(self) -> list[Span]:
        """«…(1), ору „Стой!“ и дёргаю верёвку»: a remark may cut the last deed off its line."""
        plain, (_, end) = self.markup.plain, max(self._plan.covered, default=(0, 0))
        rest = Span(end, end + len(plain[end:].partition("\n")[0]))
        said = [span for one in self.speech.remarks if (span := self.markup.in_plain(one.span)).overlaps(rest)]
        clauses = _LATER_CLAUSE.finditer(plain, said[-1].end, rest.end) if said and self.plan else ()
        planned = [item.text for item in self.plan]
        return [self.markup.given(Span(*one.span(1))) for one in clauses if leads_into_plan(one[1], planned)][:1]

    @property
    def truth_beside_plan(self) -> list[Span]:
        """«На самом деле стреляю в Тома», in a master message from which no item was read."""
        told = self._without(self._fields[2], self._legend.spans) if "амом деле" in self.markup.plain else []
        if not told or any(self.master.touch(item.span) for item in self.plan):
            return []
        return [self.markup.given(line) for line in told if is_truth(line.of(self.markup.plain))]

    def heads_a_list(self, line: Span) -> bool:
        """Whether the plan, or a part of it, begins just below this line of the plain text."""
        below = [span.start for span in self._plan.covered if span.start >= line.end]
        return bool(below) and not words(self.markup.plain[line.end : min(below)])

    @property
    def unused_lines(self) -> list[Span]:
        """What the text and the comment hold besides the plan and the legend, in the plain text."""
        return self._without(self._fields[0] + self._fields[1], self._plan.covered + self._legend.spans)

    @property
    def plan_frame(self) -> list[Span]:
        """What the plan's lines hold besides its items, in the plain text: headings, marks and closing remarks."""
        items = Spans(self.markup.in_plain(item.span) for item in self.plan)
        return [rest for span in self._plan.covered for rest in items.outside(span)]

    @property
    def told_the_gm(self) -> str:
        """The sentences of the master message that hold more than its plan and legend."""
        from assistant.parsing.master_words import beyond_the_orders  # A check needs none of it.

        plain, planned = self.markup.plain, [item.text for item in self.plan]
        sentences = [Span(*found.span()) for line in self._fields[2] for found in _SENTENCE.finditer(plain, *line)]
        return beyond_the_orders(plain, sentences, self._plan.covered, self._legend, planned)

    @once
    def speech(self) -> Speech:
        taken = [span for span in self._plan.covered if not self._leads_into_speech(span)]
        story = self._without(self._fields[0], (*taken, *self._legend.spans))
        speech = read_speech(self.markup, story, self.post.speaker or "")
        quoting = [self.markup.in_plain(item.span) for item in self.plan if "«" in item.text or '"' in item.text]
        in_body = [span for span in quoting if span.end <= self.layout.parts.body.end]
        if not in_body or not (said := planned_speech(self.markup, in_body)):
            return speech
        # «кричу "Стой!" (0,5)» may be the story's words over again, or never be reached, so it accuses nobody.
        told = {word for remark in speech.remarks for word in words(remark.text)}
        caps = (Certainty.POSSIBLE if told.issuperset(words(one.text)) else Certainty.LIKELY for one in said)
        doubts = (one._replace(certainty=min(one.certainty, most)) for one, most in zip(said, caps, strict=True))
        return speech._replace(remarks=tuple(sorted([*speech.remarks, *doubts])))

    def _leads_into_speech(self, span: Span) -> bool:
        """«…ору (0) „Стой!“»: the verb before the price says that the words are spoken."""
        plain = self.markup.plain
        if not _QUOTATION_NEXT.match(plain, span.end) or not plain[span.start].isalpha():
            return False
        return bool(cues(words(span.of(plain))[-4:]) & {"say", "voice"}) and not {"«", '"'} & set(span.of(plain))

    @once
    def announcement(self) -> Announcement:
        body, comment, _ = self._fields
        return read_announcement(self.markup.plain, self.own, body + comment)


def read_posts(posts: Iterable[Post]) -> list[ReadPost]:
    """A post past one of the limits is kept, empty, with the cause: it doesn't lose the others."""
    # One step for all the posts and then the next is faster: its code stays in the processor's cache.
    reads = [_laid_out(post) for post in posts]
    for read in reads:
        _ = read.legend
    return [_planned(read) for read in reads]


def read_post(post: Post) -> ReadPost:
    return read_posts([post])[0]


def _laid_out(post: Post) -> ReadPost:
    try:
        if len(post.text) > limits.POST_CHARACTERS:
            raise InputError("post-too-long", limit=limits.POST_CHARACTERS)
        return _read(post, post.text, None)
    except InputError as failure:
        return _read(post, "", failure)


def _planned(read: ReadPost) -> ReadPost:
    try:
        _ = read.plan  # The last step that can meet a limit.
    except InputError as failure:
        return _read(read.post, "", failure)
    return read


def headed_as_plan(text: str) -> str:
    return ("План:\n" if "\n" in text.strip() else "План: ") + text.strip()


def read_text(text: str) -> ReadPost:
    """Reads words that were never posted, such as an NPC's plan."""
    source = Source(text)
    return read_post(Post(source.text, source))


def _read(post: Post, text: str, failure: InputError | None) -> ReadPost:
    markup = Markup(text)
    own = own_writing(markup.plain)
    layout = read_layout(markup, None if failure else post.parts, Spans(own) if own else NOWHERE)
    master = [markup.given(layout.parts.master)]
    private = list(markup.private.merged)
    if post.parts is None:
        # Sought in the text as given, so that no stray tag can hide the caption.
        if (markup.plain is not text or layout.parts.master.end) and (caption := master_caption(text)):
            master.append(Span(caption.start(), len(text)))
            if MASTER_HEADING not in caption[0]:
                master = _without_forum_rolls(text, master, layout)
        if _RECIPIENTS.search(text):
            # A paste doesn't show where a private block began, so all above its end but the dice is private.
            end = min((span.start for span in master if span.end > span.start), default=len(text))
            ours = Spans(map(markup.given, own))
            private.extend(Spans(roll.span for roll in layout.rolls).outside(Span(0, _end_of_blocks(text, end, ours))))
            if _RECIPIENTS.search(text, end):
                private.append(Span(end, len(text)))
    return ReadPost(post, markup, layout, Spans(master), Spans(private) if private else NOWHERE, own, failure)


def _end_of_blocks(text: str, end: int, ours: Spans) -> int:
    """The forum ends each block with its recipients. Typed in any other way, they may as well open one."""
    *_, last = (0, *(found.start() for found in _RECIPIENTS.finditer(text, 0, end)))
    if last and (results := next((span for span in ours.merged if span.start < last < span.end), None)):
        return results.end
    printed = _PRINTED_RECIPIENTS.match(text, last, end)
    return printed.end() if printed and text[:last].strip() else end


def _without_forum_rolls(text: str, master: list[Span], layout: Layout) -> list[Span]:
    """A caption that the player typed into the text doesn't hide the dice that the forum prints below it."""
    field = text.find(MASTER_HEADING)
    shown = Spans(roll.span for roll in layout.rolls if roll.value is not None and not 0 <= field < roll.span.end)
    return [part for span in master for part in shown.outside(span)]
