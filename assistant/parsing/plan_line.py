"""Reads the words and the times of each item on one line of a plan."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack, quits_deed, repetition
from assistant.parsing.matching import is_another_deed
from assistant.parsing.piece import Piece
from assistant.parsing.plan_cuts import cut_into_items
from assistant.parsing.plan_numbers import settle
from assistant.parsing.plan_pieces import ASKS_COST, amount
from assistant.parsing.plan_signs import fills_the_turn
from assistant.parsing.wordforms import is_first_person, is_present, names_deed
from assistant.patterns import rare
from assistant.text import Span, words

_EDGES = " \t~,;:.-–—―=→|"
_EMPTY_BRACKETS = re.compile(
    r"<>|[(\[{⟨](?>[\s.,;:?~≈-]|осталось|ещ[её]|(?:на )?это|на вс[её]|тоже|пусть|будет|примерно"
    r"|около|длительность|длит|стоимость|стоит|думаю|цена|наверное?|вроде|кажется|maybe|left|about)*+(?:[)\]}⟩]|$)"
)
_ENDS_ASKING_COST = rare(
    r"(?:,| [-–—]) (?:(?:мастер|не знаю),? )?сколько (?:это )?(?:стоит|очков|од|займ\w+|будет)\b[\w ]{0,20}\??$"
)
# «первые полтора очка роюсь»
_WHICH_POINTS = rare(r"(?i)\b(?:на )?(?:перв[ыо]е|последн[ие]е|следующ[ие]е|оставш[ие]еся|остальн[ыо]е|целы[ех]|все) $")
# «достаю пушку это тоже 1», «снимаю обрез — ещё одно»
_LINK_TO_COST = rare(r"(?:,| [-–—])? (?:это (?:тоже|ещ[её])|(?<=[-–—] )ещ[её]|(?<=, )тоже|(?<!\b[нз]а )(?<!\bв )это) $")
_LEADS_TO_COST = rare(r"(?i)(?:и )?(?:ещ[её] )?(?:за )?")
_SIGNS_OF_LINK = ("это ", "тоже ", "ещё ", "еще ")
_DASH_AND_QUERY = rare(r" [-–—] \?+$")
_SIGNS_OF_A_SHRUG = ("цен", "сколько", "?", "астер", "ГМ")
_SHRUG = rare(
    r"(?i)(?:^|, | \()(?:(?:тут|уж|это|вообще|пусть|как|не знаю,?|во|мастер|гм|а) )*"
    r"(?:(?:назначит )?цен[уыа]\b|сколько\b|(?<=мастер )(?:насчитает|решит|скажет|оценит))[^,.()]*\)?$"
)
_QUERY_FOR_COST = rare(r" ?(?:[-–—] )?\?+(?:,| ?[оО][дД]| очк)")
WONT = rare(r"(?i)^\w+ть(?:ся)? (?:\w+ ){0,3}не (?:буду|стану|хочу|хочет|станет|будет)$")
_THEN = rare(r"(?i)^тогда ")
_LOOSE_COMMA = re.compile(r"(?<=\()[,; ]+|[,; ]+(?=\))")
_TURN = re.compile(r"\W*(?:(?:мой|итоги|заявка на|план на|my) )?(?:хода?|раунда?|turn|round)\W*", re.IGNORECASE)
_SENTENCE_END = rare(r"(?:\.|[.!…] *[(\[][^()]{1,12}[)\]])$")
_UNIT = r"(?: очк\w+| [оО][дД])?"
_LISTED_COSTS = rare(
    rf" ?\((?:(\d(?:[.,]5)?(?:(?: ?[+/] ?|, )\d(?:[.,]5)?)+)|(?:вс[её] |каждое )?по (\d(?:[.,]5)?)){_UNIT}\)$"
)
_FOR_EACH = r"(?: (?:(?:за |на )?кажд\w+(?: выстрел| удар| раз)?|(?:за|на) (?:выстрел|удар|раз|штуку)))"
_PRICE_OF_EACH = rare(
    rf"(?:,| [-–—])? ?(?P<open>\()?\b(?P<each>кажд\w+ (?:по )?|по )?(?P<cost>\d(?:[.,]5)?|очку){_UNIT}"
    rf"(?(each){_FOR_EACH}?|{_FOR_EACH})(?(open)\))$"
)
# «выстрел (1) х3»
_TIMES_AFTER_PRICE = rare(r"[)\]] ?[xх×] ?[23]$")
_A_UNIT = r"(?:патрон|пул[юяе]|гильз[уае]|шаг|метр|ярд|мешок|ящик)"
_PRICE_OF_A_UNIT = rare(
    rf"(?:\d|очк[оау]|\b[оО][дД]) (?:за (?:каждый |каждую |один |одну )?|на кажд\w+ ){_A_UNIT}\b"
    rf"|\b(?:по (?:одно\w+ )?|кажд\w+ ){_A_UNIT}[уе]? (?:за|по|[-–—]) (?:\d|очк|пол-? ?очка)"
    rf"|\bпо (?:\d(?:[.,]5)?|очку|пол-? ?очка)(?: очк\w+)? на {_A_UNIT}\b"
)
# «(3 очка, по 1 за патрон)»
_WHOLE_PRICE_FIRST = rare(rf"\(\d(?:[.,]5)?{_UNIT}[,;:] (?:по )?(?:\d[.,])?$")
_COUNT_OF_UNITS = rare(r"(?:всего )?(?:\d|дв[ае]|три|четыре|пять|шесть) \w+")
# «бью, пока он стоит (1)» doesn't say what it costs.
_ENDS_A_CLAUSE = rare(r"\b(?:сколько|пока|где|кто|что|котор\w+|она?|свет)(?: (?!это)\w+){0,2} (?:стоит|осталось)$")
_DANGLING = re.compile(
    r"^(?:трачу )?(?:на то, )?чтобы? (?=\w+т[ьи])|^трачу (?=на )"
    r"|^(?:(?:[Нн]у,? )?[иа]|and) +(?=\S)|[ ,–—-]+(?:за|на|for|стоит|costs|осталось)$"
    r"|(?:\.? Это(?: ещ[её]| тоже)?|\. (?:Ещ[её]|Тоже)"
    r"|(?:,| [-–—]) это)(?: наверное?| где-то| примерно| вроде| кажется)?(?: очка)?$"
    r"|,? на это (?:уйд[её]т|уходит|трачу)$| и(?: ещ[её])?$"
)


@dataclass(slots=True)
class Entry:
    """An item as a line gives it. `weak` is a cost read from a bare number at its end."""

    span: Span
    text: str
    start: Fraction | None = None
    cost: Fraction | None = None
    weak: bool = False
    roll: int | None = None
    # A bare number before the text: its place in the list, or its starting moment.
    lead: Fraction | None = None
    # The player asks for its cost: «(сколько это стоит?)».
    asks_cost: bool = False

    @property
    def numbered(self) -> bool:
        """Whether any number here may be time, or a question stands in its place."""
        return self.timed or self.weak or self.lead is not None or self.asks_cost

    @property
    def timed(self) -> bool:
        return self.start is not None or (self.cost is not None and not self.weak)


def _entry(group: list[Piece], line: str) -> Entry | None:
    if not any(piece.kind == "word" for piece in group):
        return None
    group = group[2:] if [piece.kind for piece in group[:2]] == ["dash", "then"] else group
    first = group[1] if group[0].kind == "dash" else group[0]
    entry = Entry(Span(first.span.start, group[-1].span.end), "")
    priced = any(piece.kind in ("cost", "span") for piece in group)
    kept: list[str] = []
    done = entry.span.start
    for piece in group:
        if piece.kind in ("span", "moment") and entry.start is None:
            entry.start = piece.start
            entry.cost = piece.cost if entry.cost is None else entry.cost
        elif piece.kind == "cost" or (piece.kind == "weak" and not priced):
            entry.cost, entry.weak = piece.cost, piece.kind == "weak"
        elif piece.kind == "roll":
            entry.roll = int(re.findall(r"\d+", piece.span.of(line))[0])
        elif piece.kind == "lead" and entry.lead is None:
            entry.lead = piece.cost
        else:
            continue
        before = line[done : piece.span.start]
        if piece.kind in ("cost", "weak") and before.endswith(_SIGNS_OF_LINK) and piece is group[-1]:
            before = _LINK_TO_COST.sub("", before)
        if piece.kind == "cost" and not kept and piece is not group[-1] and _LEADS_TO_COST.fullmatch(before):
            before = ""
        kept.append(_WHICH_POINTS.sub("", before) if before.endswith(("е ", "я ", "х ")) and piece.marked else before)
        done = piece.span.end
    text = "".join(kept) + line[done : entry.span.end]
    if "(" in text and entry.cost is None:
        text, asked = ASKS_COST.subn("", text)
        entry.asks_cost = bool(asked)
    if "сколько" in text and entry.cost is None and any(map(is_first_person, words(text)[:2])):
        text, asked = _ENDS_ASKING_COST.subn("", text)
        entry.asks_cost = entry.asks_cost or bool(asked)
    text = _EMPTY_BRACKETS.sub("", text)
    text = (
        " ".join(text.split())
        .replace(" / /", " /")
        .removesuffix(" /")
        .removesuffix(" ->")
        .removesuffix(" =>")
        .strip(_EDGES)
    )
    is_own_word = text.endswith((" стоит", " осталось")) and _ENDS_A_CLAUSE.search(text)
    entry.text = _DANGLING.sub("", text) + (f" {text.rpartition(' ')[2]}" if is_own_word else "")
    entry.text = (
        _LOOSE_COMMA.sub("", entry.text)
        .replace(" ,", ",")
        .replace(" : ", ": ")
        .replace(" -,", ",")
        .replace(" —,", ",")
        .replace(",,", ",")
        .replace(" . ", ". ")
        .replace(" - (", " (")
    )
    entry.text = entry.text.replace(" — (", " (")
    if "по " in line or "кажд" in line or " за " in line:
        _price_each(entry, line)
    if entry.cost and entry.text[-1:].isdecimal() and _TIMES_AFTER_PRICE.search(line, *entry.span) and is_attack(text):
        entry.cost *= repetition(entry.text)[0]
    # The stops of «P.S.» cut it into two items of one letter.
    return entry if any(char.isalpha() for char in entry.text) and entry.text not in ("P", "S") else None


def _price_each(entry: Entry, line: str) -> None:
    """«два выстрела (по 1)» costs two; where the count is unclear, so is the whole cost."""
    if by_unit := _PRICE_OF_A_UNIT.search(line, *entry.span):
        if _WHOLE_PRICE_FIRST.search(line, entry.span.start, by_unit.start()):
            return
        entry.text, entry.cost, entry.asks_cost = entry.span.of(line).strip(_EDGES), None, True
        return
    each = _PRICE_OF_EACH.search(line, *entry.span)
    if not each or entry.start is not None:
        return
    deed = line[entry.span.start : each.start()]
    times = repetition(deed)[0]
    if times > 1:
        entry.text = deed.strip(_EDGES).removeprefix("и ")
        entry.cost, entry.weak = times * amount(each["cost"].replace("очку", "1")), False
    elif each["each"] and entry.cost is not None and not entry.weak:
        entry.text, entry.cost = entry.span.of(line).strip(_EDGES), None


def _apart_from_quitting(entry: Entry, line: str) -> list[Entry]:
    """«бросаю целиться и прыгаю (1)»: the cost is the jump's."""
    quitting, _, deed = _THEN.sub("", entry.text).partition(" и ")
    joint = line.find(" и ", *entry.span)
    if joint < 0 or len(words(quitting)) != 2 or not quits_deed(quitting) or not names_deed(words(deed)):
        return [entry]
    rest = replace(entry, span=Span(joint + len(" и "), entry.span.end), text=deed, start=None, lead=None)
    return [Entry(Span(entry.span.start, joint), quitting, entry.start, lead=entry.lead), rest]


def _names_turn(entry: Entry) -> bool:
    """«Ход 2.» above a plan is its title, and no item that costs two."""
    return entry.weak and bool(_TURN.fullmatch(entry.text))


def _share_costs(entries: list[Entry], line: str) -> None:
    """«встаю, стреляю, сажусь (0,5+1+0,5)» and «… (всё по 1)» price the whole list at its end."""
    *before, last = entries
    listed = _LISTED_COSTS.search(line, last.span.start, last.span.end)
    if not listed or any(one.numbered for one in before):
        return
    costs = re.findall(r"\d(?:[.,]5)?", listed[1]) if listed[1] else [listed[2]] * len(entries)
    if len(costs) == len(entries):
        last.text = line[last.span.start : listed.start()]
        for entry, cost in zip(entries, costs, strict=True):
            entry.cost = amount(cost)


def _past_total(pieces: list[Piece], line: str) -> list[Piece]:
    """«Заявка на 5 очков: …» names the sum of the items that follow, and is none of them."""
    colon = next((at for at, one in enumerate(pieces[:8]) if one.kind == "dash" and one.span.of(line) == ":"), 0)
    totals = [one.cost for one in pieces[:colon] if one.kind == "cost"]
    costs = [one.cost or 0 for one in pieces[colon:] if one.kind in ("cost", "weak")]
    if len(totals) != 1 or not costs or pieces[0].kind != "word":
        return pieces
    said = [word for one in pieces[:colon] if one.kind == "word" for word in words(one.span.of(line))]
    announces = all("announces" in lexicon("plan").kinds(word) for word in said)
    adds_up = len(costs) > 1 and sum(costs) == totals[0] and ":" not in line[pieces[colon].span.end :]
    return pieces[colon + 1 :] if announces or adds_up else pieces


def read_entries(pieces: list[Piece], line: str, at_commas: bool) -> list[Entry]:
    """`at_commas` is for a line that holds a whole list; a line of a list is cut only between costs."""
    if not pieces:
        return []
    pieces = _past_total(settle(pieces, line), line) if ":" in line else settle(pieces, line)
    groups = cut_into_items(pieces, line, at_commas)
    entries = [entry for group in groups if (entry := _entry(group, line)) and not _names_turn(entry)]
    entries = _with_counts(entries, line) if " за " in line or "по " in line else entries
    if " и " in line and ("брос" in line.lower() or "прекращ" in line.lower() or "переста" in line.lower()):
        entries = [part for entry in entries for part in _apart_from_quitting(entry, line)]
    if entries and line[-1] == "?" and entries[-1].cost is None and _DASH_AND_QUERY.search(line):
        entries[-1].asks_cost = names_deed(words(entries[-1].text))
    if any(entry.cost is None for entry in entries) and any(map(line.__contains__, _SIGNS_OF_A_SHRUG)):
        entries = _without_shrugs(entries, line)
    if len(entries) > 1 and entries[0].cost is None:
        _share_costs(entries, line)
    return _without_afterword(entries, line)


def _with_counts(entries: list[Entry], line: str) -> list[Entry]:
    """«…пол-очка за патрон, три патрона»: the count belongs to the item that is priced by the unit."""
    kept = entries[:1]
    for entry in entries[1:]:
        if _PRICE_OF_A_UNIT.search(kept[-1].text) and _COUNT_OF_UNITS.fullmatch(entry.span.of(line).strip(_EDGES)):
            span = Span(kept[-1].span.start, entry.span.end)
            kept[-1] = replace(kept[-1], span=span, text=span.of(line).strip(_EDGES))
        else:
            kept.append(entry)
    return kept


def _without_shrugs(entries: list[Entry], line: str) -> list[Entry]:
    """«опрокидываю стол, цену не знаю» and «вышибаю дверь — ?» ask for a price, and so are items."""
    kept: list[Entry] = []
    for entry in entries:
        deed, shrug = entry.text, _SHRUG.search(entry.text) if entry.cost is None else None
        if shrug and not shrug.start() and kept and kept[-1].cost is None:
            kept[-1].asks_cost = _opens_as_a_deed(kept[-1].text)
            continue
        if shrug and shrug.start() and _opens_as_a_deed(deed := deed[: shrug.start()]):
            entry.text, entry.asks_cost = deed, True
        elif entry.cost is None and _QUERY_FOR_COST.match(line, entry.span.end) and _opens_as_a_deed(deed):
            entry.asks_cost = True
        kept += [entry] if entry.text.lower() not in ("од", "очков") else []
    return kept


def _opens_as_a_deed(text: str) -> bool:
    """«Выбить дверь, сколько это стоит?» only asks."""
    said = words(text)[:2]
    is_done = any(map(is_first_person, said)) or any(map(is_present, said))
    return is_done and "no_deed" not in lexicon("aside").kinds_in(said[:1])


def _without_afterword(entries: list[Entry], line: str) -> list[Entry]:
    """A sentence after a list is a remark on it, unless it has a deed of its own."""
    last = max((place for place, entry in enumerate(entries) if entry.numbered), default=None)
    if last is None or last == len(entries) - 1:
        return entries
    is_whole = all(entry.numbered for entry in entries[:last])
    for place, entry in enumerate(entries[last + 1 :], last + 1):
        if fills_the_turn(entry.text) or not _SENTENCE_END.search(line[: entry.span.start].rstrip()):
            is_whole = False
        elif not is_another_deed(entry.text, [one.text for one in entries[:place]]) if is_whole else _only_muses(entry):
            return entries[:place]
    return entries


def _only_muses(entry: Entry) -> bool:
    """«Добивать не буду», «Очень надеюсь, что петли смазаны»."""
    said = words(entry.text)
    return WONT.search(entry.text) is not None or "muses" in lexicon("aside").kinds_in(said[:3])
