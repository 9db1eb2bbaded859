"""Says whether words in quotation marks are spoken, thought, or only a name."""

import re
from collections.abc import Callable

from assistant.caching import once
from assistant.lexicon import lexicon
from assistant.parsing.paragraph import Certainty, cues, is_silent, lead_cues
from assistant.parsing.wordforms import is_first_person, is_second_person, is_told
from assistant.patterns import rare
from assistant.text import Span, fold, is_english, words

_SENTENCE_END = re.compile(r"[.!?…]+[»”\"'’)]*|,[”\"'’]")
_TAG = re.compile(r"(?P<joint>[ ,]*[-–—―]+ *|, *| +(?=[a-zа-яёA-Z]))(?P<words>[^.!?…«“\":;]*)")
_VERB_TAG = rare(r"(?P<comma>,)? ?[-–—―] (?:[а-яё]+(?:о|ски) )?(?P<verb>[а-яё]+) (?:он\b|она\b|я\b|[А-ЯЁ])")
_NEXT_SENTENCE = rare(r"[ .]*([^.!?…«“\"]*)")
_ABBREVIATION = re.compile(r"\.(?:(?<=\b(?:Mr|Ms|Dr|St)\.)|(?<=\bMrs\.))")
_REACH = 200
_NOT_SAID = {"recall", "written", "unsaid", "gestured"}


class Quotation:
    """A quotation and the author's words around it. `inner_tag` is author's words inside the marks."""

    def __init__(self, text: str, span: Span, inner_tag: str, previous: Certainty | None) -> None:
        self.inner = text[span.start + 1 : span.end - 1].strip()
        above = _ABBREVIATION.sub("", text[max(0, span.start - _REACH) : span.start])
        self.before = _SENTENCE_END.split(above)[-1].strip()
        self.after = _ABBREVIATION.sub("", text[span.end : span.end + _REACH])
        self.inner_tag = inner_tag
        # How the quotation before this one in the paragraph was read.
        self.previous = previous
        self.english = is_english(self.inner)
        self.ends_sentence = self.inner.endswith((".", "!", "?", "…", ",", ";", "-", "—")) or self.after[:1] in (
            ".",
            "",
        )

    @once
    def tag(self) -> set[str]:
        """The cues in the author's words that follow: «…», — сказал он."""
        found = _TAG.match(self.after)
        if self.inner_tag:
            return cues(words(self.inner_tag)[:8])
        if not found:
            return set()
        folded = words(found["words"].partition(",")[0])[:8]
        if "," in found["joint"] and found["joint"].strip() == "," and folded[:1] in (["а"], ["но"], ["и"], ["but"]):
            return set()
        if found["joint"].strip() or self.inner.endswith(","):
            return cues(folded)
        # With no mark between, only a small letter or a verb close by shows that these are the author's words.
        marked = self.inner.endswith(("!", "?", "…", "-", "—", "."))
        if found["words"][:1].isupper() and folded[:1] != ["i"]:
            return cues(folded) if marked and self.english and cues(folded[1:2]) & {"say", "think"} else set()
        return cues(folded) if marked or (self.stands_alone and cues(folded[:2]) & {"say", "think"}) else set()

    @once
    def lead(self) -> set[str]:
        """The cues in the words that lead up to it: Он сказал: «…»."""
        return cues(words(self.before))

    @once
    def near_lead(self) -> set[str]:
        return lead_cues(self.before)

    @property
    def introduced(self) -> bool:
        return self.before.endswith((":", ";", ",", "-", "–", "—"))

    @property
    def stands_alone(self) -> bool:
        return not any(char.isalpha() for char in self.before)


def _inside_a_sentence(quotation: Quotation) -> Certainty | None:
    """В салуне «Подкова» было тихо."""
    if quotation.stands_alone or quotation.introduced:
        return None
    nearest = cues(words(quotation.before)[-3:])
    if not nearest & {"say", "voice"} or quotation.near_lead & _NOT_SAID or is_silent(quotation.near_lead):
        return Certainty.NO
    if "say" in quotation.near_lead and "also_deed" not in nearest and "called" not in quotation.before:
        whole = quotation.inner[:1].isupper() and quotation.ends_sentence and len(words(quotation.inner)) > 3
        return Certainty.SURE if whole else Certainty.LIKELY
    return Certainty.LIKELY if quotation.inner.endswith(("!", "?")) else Certainty.POSSIBLE


def _tagged(quotation: Quotation) -> Certainty | None:
    """«Эй!» — крикнул он.   «Не уберёт», — подумал он."""
    tag = quotation.tag
    if quotation.before.endswith(":") and (quotation.near_lead & _NOT_SAID or is_silent(quotation.near_lead)):
        return None
    if "aloud" in tag and "unsaid" not in tag:
        return Certainty.SURE
    if "unsaid" in tag or ("gestured" in tag and not quotation.english):
        return Certainty.NO
    if is_silent(tag) or ("decide" in tag and "say" not in tag and "aloud" not in tag):
        return Certainty.NO
    if tag & {"recall", "written"}:
        return (
            Certainty.LIKELY
            if quotation.english and "say" in tag and not tag & {"written", "long_ago"}
            else Certainty.NO
        )
    if "habit" in tag:
        return Certainty.POSSIBLE  # «…», говорил он: that is how words are recalled.
    if "say" in tag and any(word.endswith("ли") and cues([word]) & {"say"} for word in words(quotation.after)[:2]):
        return Certainty.POSSIBLE  # «…», говорили они: one character is no «они».
    return Certainty.SURE if tag & {"say", "voice", "aloud"} else None


def _led_in(quotation: Quotation) -> Certainty | None:
    """Он поклонился и сказал: «…»."""
    if quotation.stands_alone:
        return None
    near, lead = quotation.near_lead, quotation.lead
    if (
        quotation.previous is not None
        and quotation.before.endswith((",", ";", "-", "–", "—"))
        and len(words(quotation.before)) < 25
    ):
        return quotation.previous
    is_captioned = "caption" in lexicon("speech").kinds(fold(quotation.before.rstrip(" :-–—")))  # Речь: «…»
    if is_captioned or ("aloud" in near and not near & {"unsaid", "recall"}):
        return Certainty.SURE
    if is_silent(near) or near & _NOT_SAID:
        return Certainty.NO
    if near >= {"habit", "elder"}:
        return Certainty.POSSIBLE  # «Отец говорил: …», though «Отец Бенито» may be the character.
    if near & {"say", "voice"}:
        return Certainty.LIKELY if "habit" in near or "long_ago" in lead else Certainty.SURE
    if is_silent(lead) or lead & {"recall", "written", "decide"}:
        return Certainty.NO
    if lead & {"say", "voice"} and "also_deed" not in lead and quotation.inner[:1].isupper():
        return Certainty.LIKELY
    # `хуанито: "эй, стой!"` has no capitals anywhere.
    captioned = quotation.before.endswith(":") and quotation.before[:1].islower() and len(words(quotation.before)) < 3
    if not quotation.ends_sentence or not (quotation.inner[:1].isupper() or captioned):
        return Certainty.NO
    if not quotation.english:
        return None
    return Certainty.SURE if quotation.previous == Certainty.SURE else Certainty.LIKELY


def _title(quotation: Quotation) -> Certainty | None:
    """«Кольт» лёг в ладонь."""
    broken_off = quotation.english and quotation.after[:1] == "—"
    return None if quotation.ends_sentence or quotation.inner_tag or broken_off else Certainty.NO


def _english_remark(quotation: Quotation) -> Certainty | None:
    """In English, quotation marks are the way to speak."""
    return Certainty.SURE if quotation.english else None


def _voice_follows(quotation: Quotation) -> Certainty | None:
    """«Стоять!» Голос сорвался."""
    following = cues(words(_NEXT_SENTENCE.findall(quotation.after)[0])[:4])
    if "voice" in following and not following & {"recall", "think"}:
        return Certainty.LIKELY
    return None


def _unlisted_verb(quotation: Quotation) -> Certainty | None:
    """«…», — соврал он. There are far fewer verbs of thought than of speech, and those we know."""
    found = _VERB_TAG.match(quotation.after)
    if not found or quotation.tag or not (found["comma"] or quotation.ends_sentence):
        return None
    verb = fold(found["verb"])
    return Certainty.LIKELY if is_told(verb) or is_first_person(verb) else None


def _bare(quotation: Quotation) -> Certainty:
    """In Russian, bare quotation marks are most often a thought."""
    if quotation.previous is not None and quotation.previous >= Certainty.LIKELY:
        # Words of its own that name no speaking may as well lead to a sign.
        goes_on = quotation.introduced and len(words(quotation.before)) < 3
        return quotation.previous if goes_on else Certainty.LIKELY
    folded = words(quotation.inner)
    calls_out = quotation.inner.endswith("!") and (
        "addressed" in cues(folded) or len(folded) < 4 or any(map(is_second_person, folded))
    )
    # Author's words after a dash, and no verb of thought among them: «Стой!» — Джек поднял руку.
    has_author = not quotation.stands_alone or quotation.after.lstrip(", ")[:1] in ("-", "–", "—")
    return Certainty.LIKELY if calls_out and has_author else Certainty.POSSIBLE


# Is this quotation said aloud? The first answer wins.
_RULES: tuple[Callable[[Quotation], Certainty | None], ...] = (
    _inside_a_sentence,
    _tagged,
    _led_in,
    _unlisted_verb,
    _title,
    _english_remark,
    _voice_follows,
)


def judge(quotation: Quotation) -> tuple[Certainty, str]:
    for rule in _RULES:
        if (answer := rule(quotation)) is not None:
            return answer, rule.__name__[1:]
    return _bare(quotation), "bare"
