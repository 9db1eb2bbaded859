"""Reads what the sentence of an attack says of its aim besides a name: a mount, or someone to be spared."""

from assistant.parsing.post import ReadPost
from assistant.patterns import rare
from assistant.text import Span

_MOUNT = (
    r"\b(?P<link>во?|по) (?:\w+ )?"
    r"(?P<mount>(?:лошад|кобыл|жереб|кол[её]с)[а-яё]{0,4}|кон(?:я|ю|ей|ям)|мул[ау]|шин(?:[уеы]|ам))\b"
)
# «вцепившись в коня» belongs to a verb of its own.
_AT_MOUNT = rare(rf"(?i)(?<!\bне )(?<!шись )(?<!ясь )(?<![аи]в ){_MOUNT}")
_AIMS_AT_MOUNT = rare(
    rf"(?i)(?:(?<!\bне )\b(?:целю(?:сь)?|целясь|прицеливаюсь)|\bне (?:во?|по) [\w ]{{1,30}}, а) {_MOUNT}"
)
# «хлещу по коню» has neither a shot nor an owner.
_NO_SPUR = rare(r"(?i:стрел|\bпал[юи]|огонь|\bе(?:го|[её]) )| [А-ЯЁ]")
_NOT_AT = rare(r"\b[Нн]е (?:во?|по) (\w+)")
_SENTENCE = rare(r"[^.!?\n]+")


def _sentence_of(read: ReadPost, span: Span) -> str:
    """A sentence that is partly secret lends no words to an open attack."""
    own = read.markup.in_plain(span)
    sentences = (Span(*found.span()) for found in _SENTENCE.finditer(read.markup.plain, max(own.start - 200, 0)))
    whole = next((one for one in sentences if one.overlaps(own)), own)
    is_mixed = read.is_secret(read.markup.given(whole)) and not read.is_secret(span)
    return (own if is_mixed else whole).of(read.markup.plain)


def to_the_sentences_end(read: ReadPost, span: Span) -> str:
    """What follows a doubtful attack may name another target: «…, так что пуля достанется Коулу»."""
    own, sentence = read.excerpt(span), " ".join(_sentence_of(read, span).split())
    return sentence[sentence.index(own) :] if own in sentence else own


def mount_aimed_at(read: ReadPost, span: Span) -> str:
    """«в коня», of «стреляю в коня Неда» or «целюсь не в Неда, а в его коня, и стреляю»."""
    deeds = (one for one in read.excerpt(span).split(" и ") if _NO_SPUR.search(one))
    found = _AT_MOUNT.search(" и ".join(deeds)) or _AIMS_AT_MOUNT.search(_sentence_of(read, span))
    return f"{found['link']} {found['mount']}".lower() if found else ""


def ruled_out(read: ReadPost, span: Span) -> str:
    """The words that follow «не в»."""
    return " ".join(_NOT_AT.findall(_sentence_of(read, span)))
