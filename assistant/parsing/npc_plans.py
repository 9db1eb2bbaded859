"""Finds the NPCs' timed plans in a GM's own post, however they are laid out."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from assistant.parsing.plan_signs import has_price
from assistant.parsing.plans import Item
from assistant.parsing.post import headed_as_plan, read_text
from assistant.parsing.stems import named
from assistant.parsing.wordforms import NAME, is_past, is_present, names_deed
from assistant.patterns import rare
from assistant.text import fold, words

_WORD = r"[^\W\d_]+(?:[-'’ʼ][^\W\d_]+)*"
_CLAUSE_OPENING = rare(
    rf"(?:^[-–—•* ]*|(?<=[.!?;:] )|(?<=\(\()|\b(?=план |{NAME}:))(?:[Аа] )?(?P<of>(?i:действия|план|заявка|за|у) )?"
    rf"(?P<who>{_WORD}(?: (?=[А-ЯЁ]){_WORD})?)"
)
# «во втором ходу:», «(Скорость 34, Реакция 71)», «же намерен», a dash.
_LEAD = rare(
    r"^(?: ?\((?!\d)[^()]*\))?(?:[^:.;()\d]{0,40}(?:\d (?:ход|раунд)\w*)?:|(?: же)?(?: намерена?| будет)?) ?[-–—|]? ?"
)
_SENTENCE = rare(r"(?<=[.!?…]) (?=[А-ЯЁ])")
_PRONOUN = rare(r"Она? (?:в этом ходу )?(?:собирается |намерена? )?")
_NO_NAME = rare(
    r"(?i)цен|стоим|расценк|прайс|напом|пример|например|образец|справк|внимани|важно|правил|уточн|поправ|итог"
    r"|ход\b|планы?\b|действи|перемещ|заявк|кстати|ответ|всем|пс\b|зы\b|upd|апд|cost|price|note|plan"
)
_SMALL_NUMBER = rare(r"(?<![\w.,])\d(?:[.,]5)?(?![\d.,]\d|\d| ?(?:СУ|СН|СП|су|сн|ход))|очк")
_HEADING = rare(rf"[-–—•* ]*(?i:(?:действия|план|заявка) )?{_WORD}(?: (?=[А-ЯЁA-Z]){_WORD}){{0,2}} ?(?::|[-–—] |$)")
_PRICE_IN_BRACKETS = rare(r"[^\W\d] \(\d(?:[.,]5)?\)")
_OUTCOME = rare(r"(?i)\b(?:мимо|промах|прома[зж]|попа(?:л|да[её]т\b|дание)|успе[хш]|провал|с[унп] ?\d|miss|hits?\b)")
_LONGEST_LINE = 600


def told_plans(text: str, npcs: Collection[str]) -> dict[str, str]:
    """For each NPC that has any, its items as the post gives them. What is told in the past tense is no plan."""
    found: dict[str, list[str]] = {}
    for name, told, _ in _passages(text, npcs):
        found.setdefault(name, []).append(told)
    return {name: "\n".join(parts) for name, parts in found.items()}


def plain_plans(text: str, npcs: Collection[str]) -> dict[str, str]:
    """Those that stand alone under the NPC's name, with every item priced and no word of how it turned out."""
    return {
        name: told
        for name, told, is_headed in _passages(text, npcs)
        if is_headed and not tells_outcome(told) and all(item.cost is not None for item in _items(told))
    }


def tells_outcome(text: str) -> bool:
    return bool(_OUTCOME.search(text))


def _passages(text: str, npcs: Collection[str]) -> Iterator[tuple[str, str, bool]]:
    """An NPC, a plan of its, and whether that is all that follows a heading with its name."""
    lines = [line for line in text.splitlines() if len(line) < _LONGEST_LINE]
    for place, line in enumerate(lines):
        clauses = list(_by_subject(line, npcs))
        for name, rest in clauses:
            below = takewhile(lambda one: _is_listed(one, npcs), lines[place + 1 :])
            told = _priced_sentences(rest) if words(rest) else "\n".join(below)
            heading = _HEADING.match(line)
            opens = any(not start for _, start, _ in _in_full(line, [name]))
            is_headed = len(clauses) == 1 and (opens or (heading and named(heading[0], [name])))
            if told and _is_plan(told):
                yield name, told, bool(is_headed) and (told == rest or not words(rest))
            elif is_headed and _PRICE_IN_BRACKETS.search(told) and not is_past(words(told)[0]):
                yield name, told, False


def planners(text: str) -> Iterator[str]:
    """«Барт: швыряет шашку (1)», but not «Цены: выстрел (1)»."""
    for heading, _, plan in (line.partition(": ") for line in text.splitlines()):
        who = heading.strip(" -–—•")
        if who.istitle() and len(words(who)) < 4 and has_price(plan) and not _NO_NAME.match(who):
            yield who


def _by_subject(line: str, npcs: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each clause that opens with an NPC's name, up to the next such."""
    openings = list(_in_full(line, npcs))
    for found in _CLAUSE_OPENING.finditer(line):
        if any(start <= found.start("who") < end for _, start, end in openings):
            continue
        who = found["who"] if len(named(found["who"].rpartition(" ")[2], npcs)) == 1 else found["who"].split()[0]
        names = named(who, npcs)
        is_subject = names and (found["of"] or set(words(who)) <= set(words(names[0])))
        if len(names) == 1 and is_subject:
            openings.append((names[0], found.start(), found.start("who") + len(who)))
    openings.sort(key=lambda one: one[1])
    ends = [start for _, start, _ in openings[1:]]
    for (name, _, end), following in zip(openings, [*ends, len(line)], strict=False):
        yield name, _LEAD.sub("", line[end:following], count=1).removesuffix("))").strip(" ;")


def _in_full(line: str, npcs: Collection[str]) -> Iterator[tuple[str, int, int]]:
    """«Бандит 2:» and «Хуан де ла Крус —» are known only as the campaign spells them."""
    for name in (name for name in npcs if " " in name and fold(name) in fold(line)):
        spelt = rf"(?:^[-–—•* ]*|(?<=[.!?;] )){re.escape(fold(name))}(?= ?:| [-–—(])"
        yield from ((name, *found.span()) for found in re.finditer(spelt, fold(line)))


def _is_listed(line: str, npcs: Collection[str]) -> bool:
    return bool(_SMALL_NUMBER.search(line)) and not any(_by_subject(line, npcs))


def _priced_sentences(text: str) -> str:
    """«…осторожнее. Он держит дверь (3)»: the plan may wait for the sentence after the name."""
    first, *more = sentences = _SENTENCE.split(text)
    if more and not _SMALL_NUMBER.search(first) and (pronoun := _PRONOUN.match(more[0])):
        sentences = [more[0][pronoun.end() :], *more[1:]]
    return " ".join(takewhile(_SMALL_NUMBER.search, sentences))


def _items(told: str) -> Sequence[Item]:
    return read_text(headed_as_plan(told)).plan


def _is_plan(told: str) -> bool:
    items = _items(told)
    priced = [words(item.text) for item in items if item.cost is not None]
    is_of_deeds = any(names_deed(folded) or any(map(is_present, folded[:3])) for folded in priced)
    return is_of_deeds and 2 * len(priced) >= len(items) and not any(is_past(folded[0]) for folded in priced if folded)
