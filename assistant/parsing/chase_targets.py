"""Finds whom a passage of a chase post names, and which card."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.lexicon import lexicon
from assistant.parsing.cards import NamedCard, named_cards
from assistant.parsing.chase_clauses import Word, kinds
from assistant.parsing.chase_names import Names, meant, nicknamed, owners
from assistant.parsing.paragraph import cues
from assistant.text import words as folded_words


class Mention(NamedTuple):
    """The characters that a run of words fits, and the word before it."""

    names: tuple[str, ...]
    before: Word | None
    start: int

    def follows(self, *shades: str) -> bool:
        return self.before is not None and self.before.has(*shades)


def mentions(words: Sequence[Word], names: Names) -> list[Mention]:
    """Those that stand after «не» are left out: «не в Бена, а в Агату»."""
    found, place = [], 0
    while place < len(words):
        fitting, end = owners(words[place].folded, names), place + 1
        if not fitting and place and words[place - 1].has("at") and (clipped := nicknamed(words[place].folded, names)):
            found.append(Mention(clipped, words[place - 1], place))
        while fitting and end < len(words) and (both := fitting & owners(words[end].folded, names)):
            fitting, end = both, end + 1
        near = [word for word in words[max(place - 2, 0) : place] if not word.has("at")]
        denied = bool(near) and near[-1].has("not") and (len(near) == 1 or near[-1] is words[place - 1])
        if fitting and not denied and (named := meant([word.folded for word in words[place:end]], names)):
            found.append(Mention(named, words[place - 1] if place else None, place))
        place = end
    return found


def is_addressed(mention: Mention, words: Sequence[Word]) -> bool:
    near = [word.folded for word in words[max(mention.start - 2, 0) : mention.start + 3]]
    return "say" in cues(near) or "signals" in lexicon("aside").kinds_in(near)


def targets_in(words: Sequence[Word], names: Names) -> list[tuple[str, ...]]:
    """The name after «в» or «по», or else the first; and those joined to it by «и»."""
    found = [one for one in mentions(words, names) if not one.follows("beside")]
    first = next((one for one in found if one.follows("at")), found[0] if found else None)
    if first is None:
        return []
    later = (one for one in found if one.start > first.start)
    joined = (
        one for one in later if one.follows("and") or (one.follows("at") and _is_added(words[first.start : one.start]))
    )
    return list(dict.fromkeys(one.names for one in (first, *joined)))


def _is_added(between: Sequence[Word]) -> bool:
    """«…и в», «…и ещё раз в»."""
    rest = [word for word in between[:-1] if not word.has("plain", "then") and not word.folded.startswith("раз")]
    return bool(rest) and rest[-1].has("and")


def card_wish(words: Sequence[Word], expected: bool, later: Sequence[Word] = ()) -> NamedCard | str | None:
    """Where no card is `expected`, «беру два патрона» and «оставляю даму позади» name none.

    The words that come `later` may rule the clubs out: «…, лишь бы не крести».
    """
    wish, shades = _named_wish(words, expected), kinds([*words, *later])
    if wish in ("highest", "lowest", "usual") and "club" in shades and shades & {"not", "hold", "except"}:
        return "lowest-safe" if "lowest" in shades else "usual"
    return wish


def _named_wish(words: Sequence[Word], expected: bool) -> NamedCard | str | None:
    shades = kinds(words)
    rest = [word for word in words if not word.has("card", "plain")]
    expected = expected or "card" in shades or shades >= {"club", "not"}
    cards = named_cards(" ".join(word.text for word in rest), expected or len(rest) == 1)
    if expected and ("usual" in shades or ("club" in shades and shades & {"not", "hold"})):
        return cards[0] if cards and not rest[0].has("not") else "usual"
    if wishes := [one for one in cards if expected or one.suit is not None or len(rest) == 1]:
        return None if rest[0].has("not") else wishes[0]
    return min(shades & {"highest", "lowest"}, default=None) if expected or len(rest) == 1 else None


def is_object(mention: Mention, words: Sequence[Word], names: Names) -> bool:
    """A name as it stands on the sheet is more likely the subject, unless «в» or «по» comes before it."""
    subjects = {word for spellings in names.values() for word in folded_words(" ".join(spellings))}
    return mention.follows("at") or words[mention.start].folded not in subjects
