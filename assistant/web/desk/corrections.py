"""The forms that correct how a post was read, and waive its findings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant import Finding
from assistant.campaign.editing import with_names
from assistant.campaign.model import Correction
from assistant.campaign.table import Place
from assistant.parsing.paragraph import Certainty
from assistant.systems.report import CheckedPost, UsedRoll
from assistant.text import fold
from assistant.web.desk.fields import Field, plain_options, worded
from assistant.web.desk.forms import Form, Group
from assistant.web.desk.games import GAMES
from assistant.web.desk.shared_forms import cast_options
from assistant.web.desk.sitting import Sitting

_NAMING_KEYS = {"speaker", "time", "contains"}
_LONGEST_QUOTE = 80
_WORDS_QUOTED = 3


def roll_name(sitting: Sitting, used: UsedRoll) -> str:
    if used.purpose in (None, "action") and used.label:
        return used.label
    return sitting.say(f"names.purposes.{used.purpose or 'unknown'}")


def _records(sitting: Sitting, post: CheckedPost) -> list[tuple[Place, Correction]]:
    both = zip(sitting.records("corrections"), sitting.campaign.corrections, strict=True)
    return [(place, correction) for place, correction in both if correction in post.seat.corrections]


def blank_form(sitting: Sitting, post: CheckedPost) -> Form | None:
    """Over the post's last correction, or for its first. None where nothing tells the post from another."""
    title = sitting.say("desk.form.correction", name=post.seat.character or sitting.say("report.post"))
    about = sitting.say("desk.form.correction.about")
    if records := _records(sitting, post):
        place = records[-1][0]
        return Form(title, place, (), sitting.saved(*place), removes=(place,), about=about)
    naming = _naming(sitting, post)
    return Form(title, ("corrections",), (), fixed=naming, repeats=True, about=about) if naming else None


def _naming(sitting: Sitting, post: CheckedPost) -> dict[str, object] | None:
    """Its speaker and time; where those don't do, words that no other such post has."""
    sent = post.seat.read.post
    naming: dict[str, object] = {"speaker": sent.speaker} if sent.speaker else {}
    rivals = [
        other.seat.read.post
        for other in sitting.report.posts
        if other is not post
        and (sent.speaker in (None, other.seat.read.post.speaker) or other.seat.character == post.seat.character)
    ]
    if sent.time:
        naming["time"] = minute = sitting.say.value(sent.time)
        rivals = [other for other in rivals if other.time and sitting.say.value(other.time) == minute]
    if sent.speaker and sent.time and not rivals:
        return naming
    texts = [" ".join(fold(other.text).split()) for other in rivals]
    lines = sorted((" ".join(line.split())[:_LONGEST_QUOTE] for line in sent.text.split("\n")), key=len, reverse=True)
    own = next((line for line in lines if line and not any(fold(line) in text for text in texts)), None)
    return naming | {"contains": own} if own else None


def _click(blank: Form, **values: object) -> Form:
    return replace(blank, fixed={**blank.fixed, **values}, may_be_empty=blank.repeats)


def waiver(blank: Form, finding: Finding) -> Form:
    return _click(blank, waive=with_names(blank.saved.get("waive"), [finding.code]))


def waiver_undone(sitting: Sitting, post: CheckedPost, code: str) -> Form | None:
    for place, correction in _records(sitting, post):
        if code in correction.waive:
            if rest := [other for other in correction.waive if other != code]:
                return Form("", place, (), sitting.saved(*place), fixed={"waive": rest})
            says_more = set(sitting.saved(*place)) - _NAMING_KEYS - {"waive"}
            return Form("", place, (), sitting.saved(*place), removes=((*place, "waive") if says_more else place,))
    return None


def recounts(sitting: Sitting, post: CheckedPost, blank: Form) -> Iterator[tuple[str, Form]]:
    """For each remark, the click that says whether it was spoken. A count that the GM gave names no remark."""
    if any(correction.speech_words is not None for correction in post.seat.corrections):
        return
    for remark in post.seat.speech.remarks:
        words = remark.text.split()
        quote = " ".join(words[:_WORDS_QUOTED]).rstrip(",") + "…" * (len(words) > _WORDS_QUOTED)
        without = post.speech_words - remark.words * remark.counted
        yield sitting.say("desk.button.not-speech", quote=quote), _click(blank, speech_words=without)
        if remark.certainty < Certainty.SURE:
            yield sitting.say("desk.button.speech", quote=quote), _click(blank, speech_words=without + remark.words)


def correction_fields(sitting: Sitting, post: CheckedPost) -> Iterator[Field]:
    field, game = partial(worded, sitting.say), GAMES[sitting.report.system]
    labels = (*game.roll_labels(sitting), *plain_options(line.text for line in post.plan))
    if sitting.report.word_limit is not None and post.turn:
        yield field("speech_words", "integer", usual=post.speech_words)
    # A post that was set aside counts in no turn yet, so any number is a change.
    yield field("turn", "integer", usual=None if post.seat.aside_in else post.turn or 0)
    for used in post.rolls:
        label = sitting.say("desk.roll", number=used.number, value=used.roll.value or used.roll.die)
        yield Field(("rolls", str(used.number)), "text", label, options=labels, placeholder=roll_name(sitting, used))
    if post.turn and post.seat.role != "gm":
        yield from game.plan_fields(sitting, post)
    yield field("character-post", "choice", cast_options(sitting), rare=True)
    yield field("hidden_rolls", "integers", rare=True)


def corrections_group(sitting: Sitting) -> Group:
    """All that the file holds, so that one whose post isn't in this room can be seen and removed too."""
    field = partial(worded, sitting.say)
    fields = (field("speaker", "text"), field("time", "text"), field("contains", "text", rare=True))
    forms = [
        Form(sitting.say("desk.form.any-correction"), place, fields, sitting.saved(*place), removes=(place,))
        for place in sitting.records("corrections")
    ]
    return Group(sitting.say("desk.corrections"), sitting.say("desk.about.corrections"), forms, [])
