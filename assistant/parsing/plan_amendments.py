"""Reads a correction of a plan that doesn't repeat it: «вместо перезарядки ныряю за стойку (1)», «п. 2 убираю»."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from assistant.lexicon import ordinal
from assistant.parsing.item_references import Reference, references
from assistant.parsing.plan_pieces import amount
from assistant.parsing.stems import content_words
from assistant.parsing.unused import own_verbs
from assistant.parsing.wordforms import names_deed
from assistant.patterns import rare
from assistant.text import fold, words

_MARK = rare(
    r"(?i)^[\s(\[]*(?:(?:upd|апд|апдейт|edit|ред\b|правка|поправка|исправлен\w+|дополнение|добавлено"
    r"|(?:[pп]\.? ?){1,2}[sс]\b|з\.? ?ы\b)(?: в \d\d:\d\d)?[\s.:)]*)?"
)
_PRICE = rare(
    r"(?i)(?<![\w.])(?<!\d[:,])(?:(?P<half>пол-? ?очка)|(?:целое очко)"
    r"|(?P<number>\d(?:[.,]5)?(?![.,:]?\d|-?[^\W\d])|(?:полтора|одно|два|три|четыре)(?= очк))"
    r"(?: ?(?:очк\w*|оч\b|од\b))?)(?! (?:патрон|раз|шаг|слов))"
)
_PRICE_LEAD = rare(r"(?i)(?:[\s,:(\[«»\"–—-]|\b(?:это|стоит|за|всего|будет)\b)+$")
_DEED_LEAD = rare(
    r"(?i)(?:[\s,:«\"+–—-]|(?:а|и|на|тогда|ещ[её]|пусть|будет|хочу|давайте|пожалуйста|сразу|же|я|лучше|просто"
    r"|добав\w+|встав\w+|допиш\w+|в конец|пунктом)\b)*"
)
_ASKS_LEAVE = rare(r"(?i)\bесли (?:позволите|можно|(?:ещ[её] )?не поздно|не против),? ?")
# A question or a supposition changes nothing, to the end of its sentence.
_MUSES = rare(r"(?i)[^.!?]*(?:\?+|\b(?:если|бы|надо было|думала?|хотела?)\b.*?(?:[.!](?= )|$))")
_KEEPS = rare(
    r"(?i)(?:пусть оста[её]тся|будет как есть|план не трога|вс[её] верно|что написано)(?!.*\b(?:только|кроме|но|а)\b)"
)
_INSTEAD = rare(r"(?i)\b(?:вместо|взамен) (?P<it>(?:н?(?:его|е[её])|этого) )?|\bна (?P<its>его|е[её]) мест[ео]\b")
_BECOMES = rare(
    r"(?i)\b(?:за)?мен(?:яю|и|ите)\b|\bтеперь так\w*|[-=]>|→|(?<=\w), а (?!не )|\b(?P<rather>лучше|пусть будет)\b"
)
_RATHER = rare(r"(?i)[^,.]*, (?:а|просто|только|лучше) (?!то\b)")
_DENIES = rare(r"(?i)\bне \w[^,]*$")
_REMOVES = rare(
    r"(?i)(?<!не )\b(?:убира(?:ю|ем)|убрала?|убери(?:те)?|снима(?:ю|ем)|долой|передумала?"
    r"|(?:отмен|выч[её]рк|отказыва|удал|выкин)\w*)\b|(?:^|(?<=так что ))(?:минус|без) "
    r"|\bобойдусь без |\bне (?:нуж\w+|счита\w+|стану|буд(?:у|ет)|надо|\w+[ую](?:сь)?)\b"
)
_DENIES_ANY = rare(r"(?i)не (?:нуж|счита|стану|буд|надо|трога)")
_REFERS_BACK = rare(r"(?i)(?: этот пункт| это| его| е[её])?(?:[.,!]|$)")
# «убираю кольт в кобуру» is a deed.
_SOMEWHERE = rare(r" (?:во?|со?|из|под|за) (?!заявк|план|списк)")
_BESIDE = rare(r"(?i)\b(?:(?P<after>после|между)|перед(?: тем,? как)?|прежде,? чем|раньше,? чем|раньше|до) ")
_AT_START = rare(
    r"(?i)\b(?:сначала|сперва|первым делом|(?:в )?(?:самом )?начале|в начало|(?:нулевым|первым) пунктом"
    r"|(?:до|прежде) всего(?: этого)?|перед всем(?: этим)?)\b"
)
_AT_END = rare(
    r"(?i)^\+|\b(?:в конец|в конце|под конец|в хвост(?: ещ[её] одно)?"
    r"|последним(?: пунктом)?|(?:потом|и|затем) ещ[её]|добавляю)\b"
)
_AS_NTH = rare(r"(?i)\b(?P<nth>(?:втор|треть|четв[её]рт|пят)[ыи]м)(?: пунктом|(?=:))")
_SWAPS = rare(r"(?i)местами|махни|<->|↔|наоборот|в обратном порядке")
_TO_AN_END = rare(
    r"(?i)\b(?:(?P<start>первым делом|в первую очередь|в (?:самом )?начале)|в последнюю очередь|в (?:самом )?конце)"
    r"(?=$|[,.!])"
)
_GOES_FIRST = rare(r"(?i)\b(?:сначала|сперва)\b|\bперв(?:ым|ой)\b")
_FURTHER = rare(r"(?i)[,.;] (?:и|а ещ[её]|ещ[её]|также|плюс|заодно) (?:\bп\.|[^.;])*")
_OF_A_CHANGE = rare(r"(?i)\b(?:вместо|тоже|местами|(?:за)?мен(?:яю|и)\w*|стоит|добав\w+|не [^,]+, а)\b|\(\d")
_TAKES_BACK = rare(
    r"(?i)\bвместо (?:этого|него|не[её])\b|\bиз (?:заявки|плана)\b|вычеркни|(?:пере|об)считал|передумал|перепутал"
    r"|\bуберите|\bменяю на\b|\bместами\b|\bисправля|\bотменяю\b|\bпереношу на\b|^не \w+(?: \w+)?, а \w"
    r"|^\w+ \d(?:[.,]5)?,? конечно|^\w+ть(?:ся)? буду\b"
)
_OF_ANOTHER_ITEM = rare(r"(?i)\b(?:пункт|п\. ?\d|стоит|хватит|(?:за)?мен(?:яю|и)|не \d)")
_SENTENCE_END = rare(r"[.!;…](?= [^\W\d]|$)(?<!\bп\.)(?<!оч\.)")
_CLAUSE_END = rare(r"[,.!;:…()]")
_OF_THE_PRICE = ("трачу", "исправля", "буду")
_LONGEST_DEED = 14


class Line(NamedTuple):
    """An item of the corrected plan: the one at `place`, or a new one that stands in its list."""

    place: int
    text: str | None = None
    cost: Fraction | None = None


class _Correction:
    def __init__(self, text: str, items: Sequence[tuple[str, Fraction | None]]) -> None:
        self.text, self.costs = text, [cost for _, cost in items]
        self.lines = [Line(place) for place in range(len(items))]
        self.references = references(text, [item for item, _ in items])
        numbers = (one for one in self.references if any(map(str.isdigit, text[one.start : one.end])))
        pointed = {place for one in numbers for place in range(one.start, one.end)}
        self.prices = [found for found in _PRICE.finditer(text) if found.start() not in pointed]

    def replaced(self) -> list[Line] | None:
        for found in _INSTEAD.finditer(self.text):
            named = None if found["it"] or found["its"] else self._at(found.end())
            old = named or (self._before(found.start()) if found["it"] or found["its"] else None)
            if old and (new := self._deed(named.end if named else found.end(), old.places[0])):
                return self._in_place_of(old, new)
        for found in _BECOMES.finditer(self.text):
            named = self._at(found.end() + 1) if "мен" in found[0] else None
            old = self._before(found.start()) or named
            start = named.end if named and old is named else found.end()
            is_swap = found[0] != ", а " or _DENIES.search(self.text, 0, found.start())
            if old and is_swap and (new := self._deed(start, old.places[0])) and (new.cost or not found["rather"]):
                return self._in_place_of(old, new)
        if self.prices and (gone := self._given_up()) and self.prices[-1].start() > gone.end:
            new = self._deed_before(len(self.text), gone.places[0])
            return self._in_place_of(gone, new) if new and not _REMOVES.search(new.text or "") else None
        if not self.prices and (gone := self._given_up()) and (rather := _RATHER.match(self.text, gone.end)):
            new = self._deed(rather.end(), gone.places[0])
            return self._in_place_of(gone, new) if new and not _REMOVES.search(new.text or "") else None
        return None

    def inserted(self) -> list[Line] | None:
        for found in _BESIDE.finditer(self.text) if self.prices else ():
            if not (near := self._at(found.end())):
                continue
            other = self._at(near.end + len(" и ")) if self.text.startswith(" и ", near.end) else None
            place = near.places[0]
            if new := self._deed((other or near).end, place) or self._deed_before(found.start(), place):
                at = place + bool(found["after"])
                return [*self.lines[:at], new, *self.lines[at:]]
        if (cue := _AS_NTH.search(self.text)) and (at := ordinal(fold(cue["nth"])) - 1) <= len(self.lines):
            new = self._new_deed(cue, at - 1)
            return new and [*self.lines[:at], new, *self.lines[at:]]
        if (cue := _AT_START.search(self.text)) and (new := self._new_deed(cue, 0)):
            return [new, *self.lines]
        if (cue := _AT_END.search(self.text)) and (new := self._new_deed(cue, len(self.lines) - 1)):
            return [*self.lines, new]
        return None

    def reordered(self) -> list[Line] | None:
        places = list(dict.fromkeys(place for one in self.references for place in one.places))
        lines = list(self.lines)
        if self.prices:
            return None
        if _SWAPS.search(self.text):
            pair = places if len(places) == 2 else [0, 1] if len(lines) == 2 else None
            if pair:
                lines[pair[0]], lines[pair[1]] = lines[pair[1]], lines[pair[0]]
            return lines if pair else None
        if (end := _TO_AN_END.search(self.text)) and (moved := self._before(end.start(), in_clause=True)):
            line = lines.pop(moved.places[0])
            return [line, *lines] if end["start"] else [*lines, line]
        beside = _BESIDE.search(self.text)
        if beside and (moved := self._before(beside.start())) and (near := self._at(beside.end())):
            line, anchor, follows = Line(moved.places[0]), Line(near.places[0]), bool(beside["after"])
        elif _GOES_FIRST.search(self.text) and len(places) == 2:
            line, anchor, follows = Line(places[0]), Line(places[1]), False
        else:
            return None
        lines.remove(line)
        if anchor not in lines:
            return None
        lines.insert(lines.index(anchor) + follows, line)
        return lines

    def removed(self) -> list[Line] | None:
        gone = None if self.prices else self._given_up()
        left = [line for line in self.lines if gone and line.place not in gone.places]
        return left or None

    def has_more_than(self, lines: Sequence[Line]) -> bool:
        """«…, и ещё второй выстрел не в Пита»: half a correction is worse than none."""
        rest = self.text
        for line in lines:
            rest = rest.replace(line.text, " " * len(line.text)) if line.text else rest
        return changes_more(rest[self.references[0].start :] if self.references else rest)

    def _given_up(self) -> Reference | None:
        for found in _REMOVES.finditer(self.text):
            # «не полезу» takes back only the item that it names itself.
            denies = found[0][:3].lower() == "не " and not _DENIES_ANY.match(found[0])
            within = self._at(found.start() + len("не "), reach=0) if denies else None
            before = self._before(found.start(), in_clause=not _REFERS_BACK.match(self.text, found.end()))
            after = self._at(found.end(), reach=4)
            after = None if after and _SOMEWHERE.match(self.text, after.end) else after
            if gone := within if denies else before or after:
                return gone
        return None

    def repriced(self) -> list[Line] | None:
        places = {place for one in self.references for place in one.places}
        if len(places) != 1 or not self.prices or self._given_up():
            return None
        (place,) = places
        new = {cost for cost in map(_cost, self.prices) if cost != self.costs[place]}
        lines = list(self.lines)
        lines[place] = Line(place, None, min(new, default=None))
        verbs = (verb for verb in own_verbs(words(self.text)) if not verb.startswith(_OF_THE_PRICE))
        acts = any(not self._at(self.text.lower().find(verb), reach=0) for verb in verbs)
        return lines if len(new) == 1 and not acts else None

    def _at(self, position: int, reach: int = 1) -> Reference | None:
        return next((one for one in self.references if 0 <= one.start - position <= reach), None)

    def _before(self, position: int, in_clause: bool = False) -> Reference | None:
        start = self._clause_start(position) if in_clause else 0
        earlier = [one for one in self.references if start <= one.end <= position]
        return earlier[-1] if earlier else None

    def _in_place_of(self, old: Reference, new: Line) -> list[Line]:
        kept = (line for line in self.lines if line.place not in old.places[1:])
        return [new if line.place == old.places[0] else line for line in kept]

    def _deed(self, start: int, place: int) -> Line | None:
        """The words from here to the last price of the sentence; with no price, a clause that plainly is a deed."""
        start = lead.end() if (lead := _DEED_LEAD.match(self.text, start)) else start
        end = found.start() if (found := _SENTENCE_END.search(self.text, start)) else len(self.text)
        price = next((one for one in reversed(self.prices) if start <= one.start() < end), None)
        deed = self.text[start : price.start()] if price else _CLAUSE_END.split(self.text[start:end])[0]
        deed = _PRICE_LEAD.sub("", deed)
        said = words(deed)
        is_deed = names_deed(said) or any(own_verbs(said)) or (price and "," not in deed and not _PRICE.match(deed))
        return (
            Line(place, deed, _cost(price) if price else None)
            if is_deed and content_words(deed) and len(said) < _LONGEST_DEED
            else None
        )

    def _deed_before(self, end: int, place: int) -> Line | None:
        """«Прицеливаюсь (1) перед выстрелом»."""
        price = next((one for one in reversed(self.prices) if one.end() <= end), None)
        return self._deed(self._clause_start(price.start() - 1), place) if price else None

    def _clause_start(self, position: int) -> int:
        return max((found.end() for found in _CLAUSE_END.finditer(self.text, 0, position)), default=0)

    def _new_deed(self, cue: re.Match[str], place: int) -> Line | None:
        new = self._deed(cue.end(), place) or self._deed_before(cue.start(), place)
        return new if new and new.cost is not None else None


def _cost(price: re.Match[str]) -> Fraction:
    return Fraction(1, 2) if price["half"] else amount(price["number"] or "1")


def opens_an_edit(line: str) -> bool:
    """By a mark such as «UPD» or «P.S.», by a bracket, or by a word of second thoughts."""
    mark = _MARK.match(line)
    is_marked = mark and (any(map(str.isalpha, mark[0])) or (mark[0] and line.rstrip(".").endswith((")", "]"))))
    return bool(is_marked) or words(line)[:1] in (["ой"], ["стоп"], ["нет"], ["тьфу"], ["хотя"], ["упс"], ["блин"])


def changes_more(passage: str) -> bool:
    return any(_OF_A_CHANGE.search(found[0]) or _REMOVES.search(found[0]) for found in _FURTHER.finditer(passage))


def takes_back(line: str) -> bool:
    """Of a line with no mark of an edit: «вместо этого…», «…убрал из заявки»."""
    return bool(_TAKES_BACK.search(line))


def sounds_like_a_correction(passage: str) -> bool:
    return any(pattern.search(passage) for pattern in (_INSTEAD, _REMOVES, _BESIDE, _AT_START, _OF_ANOTHER_ITEM))


def amended(passage: str, items: Sequence[tuple[str, Fraction | None]]) -> list[Line] | None:
    """The plan after the correction, or None if that isn't one that we can read. `items` are texts and costs."""
    text = " ".join(_MARK.sub("", passage, count=1).split())
    text = text[:-1] if passage.lstrip()[:1] + text[-1:] in ("()", "[]") else text
    correction = _Correction(_MUSES.sub("", _ASKS_LEAVE.sub("", text)).strip(), items)
    if _KEEPS.search(text) and not correction.repriced():
        return correction.lines
    readings: Sequence[Callable[[], list[Line] | None]] = (
        correction.replaced,
        correction.inserted,
        correction.reordered,
        correction.removed,
        correction.repriced,
    )
    lines = next(filter(None, (read() for read in readings)), None)
    return None if lines is None or correction.has_more_than(lines) else lines
