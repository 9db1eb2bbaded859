"""Chooses the plan among the lists of a post."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from assistant import limits
from assistant.errors import InputError
from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack, is_movement, is_refusal, leaves_the_spot, without_lead_in
from assistant.parsing.item_text import deed_alone, with_repeated, without_forgot
from assistant.parsing.markup import Markup
from assistant.parsing.matching import likeness
from assistant.parsing.plan_line import WONT, Entry, read_entries
from assistant.parsing.plan_lists import UPDATE, Line, PlanList, find_lists, is_for_next_turn, read_lines
from assistant.parsing.plan_pieces import read_sections
from assistant.parsing.plan_remarks import cites_a_roll, is_chatter
from assistant.parsing.plan_signs import IN_TRUTH, PASS, awaited_moment, fills_the_turn, has_price, promises
from assistant.parsing.plan_sums import tidied
from assistant.parsing.plan_updates import updated_part, with_update
from assistant.parsing.unpriced_plans import SENTENCE_END, SEQUENCE, passes, unpriced_plan, whole_turn_plan
from assistant.parsing.wordforms import is_first_person, is_present, is_told, names_deed
from assistant.patterns import rare
from assistant.text import Span, words

ACTION, MOVEMENT = "action", "movement"

_TOLD_PRICE = rare(r"\w [(\[](?:\d|(?:\w+ )?(?:пол[- ]?)?очк[оа]\))")
_BRACKETED_POINTS = rare(r"\(\d(?:[.,]5)? ?(?:очк|[оО][дД]|point)")
_MAY_BE_OWN_VERB = rare(r"\w+(?:[^уо][ую])(?<!ую)(?<!му)")
_OTHER_PRICE = rare(r"\bа не \d(?:[.,]5)?\W*$|\bне \d(?:[.,]5)?(?: \w+)?, а \d(?:[.,]5)?(?: \w+)?\W*$")
_SIGNS_OF_ANOTHER_PLAN = ("ледующ", "next turn", "рошл", "тарый", "редыдущ", "вои ", "вой ", "воя ")
_FOR_SHOW = rare(r"(?i)^для (?:виду?|вида|отвода глаз|маскировки|верности|начала|надёжности|острастки),? ")
_NOT_THIS_PLAN = rare(r"(?i)(?:\w+, |мо[йия] )?(?:прошл|стар|предыдущ|тво)\w+ (?:план|действия|заявка):[^:\n]*(?:\n|$)")
_REMARK_BELOW = rare(r"\w?:\s*\n\s*[-–—«]")
_BEFORE_A_VERB = ("а", "и", "я", "сам", "сама", "еще", "заодно", "потом")
# «дозаряжаю… то есть перезаряжаюсь (3)»
_MENDS_A_SLIP = ("то есть ", "вернее ")
_LONGEST_BARE_LIST = 120


class Item(NamedTuple):
    """One action or movement. `number` counts within its list; `start` and `cost` are as the player states them."""

    track: str
    number: int
    text: str
    span: Span
    start: Fraction | None = None
    cost: Fraction | None = None
    # The number of the roll that the item itself points to.
    roll: int | None = None


class Plan(NamedTuple):
    items: tuple[Item, ...]
    # What the plan takes up in the plain text, headings included.
    covered: tuple[Span, ...]
    # What an edit of the post put aside.
    replaced: tuple[Item, ...] = ()


def read_plan(
    markup: Markup, body: list[Span], others: Iterable[list[Span]], speaker: str = "", master_start: int | None = None
) -> Plan:
    """`body` and each of `others` are the lines of one field. The master message, if any, is the last."""
    fields = [list(read_lines(markup, body, False)), *[list(read_lines(markup, one, True)) for one in others if one]]
    found = [find_lists(lines) for lines in fields if lines]
    headed = [one for lists in found for one in lists if one.track]
    headless = [one for lists in found for one in lists if not one.track and _is_plan(one)]
    chosen = _with_headless(headed, headless) if headless else headed
    if len(chosen) > 1 and any(map(markup.plain.__contains__, _SIGNS_OF_ANOTHER_PLAN)):
        chosen = [one for one in chosen if not _is_another_plan(one, markup.plain)] or chosen
    update = updated_part(fields) if len(chosen) > 1 else None
    if len(chosen) > 1 and not any(one.track == MOVEMENT for one in chosen):
        _find_movements([one for one in chosen if not UPDATE.match(one.label)], master_start)
    elif len(chosen) > 1:
        _join_movements(chosen)
    if not any(one.entries for one in chosen):
        told = [one for lists in found for one in lists if _is_told_with_cost(one)]
        chosen += told or unpriced_plan(fields, speaker)
    elif not headed and fields[0] and not any(one is told for one in chosen for told in found[0]):
        # A deed in the master message doesn't do away with «сижу весь ход» or «стою (3)» in the text.
        chosen += [one for one in found[0] if _is_told_with_cost(one)] or _whole_turn_beside(chosen, fields[:1])
    elif not headed and not any(one.mark or one.lines[0].set_apart for one in chosen):
        # A remark on a line of its own may cut a told plan in two.
        chosen += [one for one in found[0] if _is_told_with_cost(one) and all(one is not other for other in chosen)]
    elif all(one.track == MOVEMENT for one in chosen):
        chosen += _actions_above(chosen[0], fields) or _whole_turn_beside(chosen, fields)
    if master_start is not None and chosen and all(one.covered[0].start >= master_start for one in chosen):
        chosen += passes(fields[:1], speaker)  # It is what the others are to see.
    chosen.sort(key=lambda one: one.covered[0])
    chosen, replaced = with_update(chosen, update, markup.plain) if update else (chosen, [])
    return Plan(
        _items(_without_repeats(chosen), markup),
        tuple([span for one in chosen + replaced for span in one.covered]),
        _items(replaced, markup) if replaced else (),
    )


def _with_headless(headed: list[PlanList], headless: list[PlanList]) -> list[PlanList]:
    marked = [one for one in headless if one.mark]
    if any(one.entries for one in headed):
        marked = [one for one in marked if any(entry.numbered for entry in one.entries)]
    chosen = headed + marked
    has_actions = any(one.entries and one.track != MOVEMENT for one in chosen)
    if has_actions and all(one.track == ACTION for one in chosen):
        movements = (one for one in headless if _is_of_movements(one) and not _repeats_plan(one.entries, chosen))
        if one := next(movements, None):
            one.track = MOVEMENT
            return [*chosen, one]
    return chosen + [one for one in headless if not one.mark and (not has_actions or _is_further_list(one, chosen))]


def _is_of_movements(one: PlanList) -> bool:
    """«Бегу к лестнице (1), лезу наверх (3)», beside «Руками: …», lacks only its heading."""
    if len(one.entries) < 2 or one.mark or one.label or one.lines[0].set_apart:
        return False
    moves = [is_movement(entry.text) for entry in one.entries]
    is_priced = all(entry.timed and not is_attack(entry.text) for entry in one.entries)
    return is_priced and moves[0] and 2 * sum(moves) >= len(moves)


def _is_further_list(one: PlanList, plan: list[PlanList]) -> bool:
    """Beside a plan, a sentence is more of it under a heading of its own, or with a cost outside the story.

    So is a priced sentence of the story, where the rest of the plan is set apart and names other deeds.
    A single cost there may as well be a remark on an item of the plan, or a question about a price.
    """
    if one.label and all(entry.timed for entry in one.entries):
        return True
    timed, line = [entry for entry in one.entries if entry.timed], one.lines[0]
    if not line.set_apart and len(timed) > 1 and has_price(line.text):
        return not _repeats_plan(timed, plan) and all(other.lines[0].set_apart for other in plan if other.lines)
    if not line.set_apart or len(timed) != 1:
        return line.set_apart and bool(timed)
    folded = words(timed[0].text)
    muses = "no_deed" in lexicon("aside").kinds_in(folded[:1]) or any(word.startswith("цен") for word in folded[:2])
    if "?" in line.text or not _has_own_verb(timed[0].text) or (muses and line.text.rstrip(".!")[-1] != ")"):
        return False
    instead = "instead" in lexicon("plan").kinds_in(words(line.text)) or "вместо" in folded
    return instead or (has_price(line.text) and not _repeats_plan(timed, plan))


def _repeats_plan(entries: list[Entry], plan: list[PlanList]) -> bool:
    return any(likeness(own.text, entry.text) > 3 for own in entries for other in plan for entry in other.entries)


def _actions_above(movements: PlanList, fields: list[list[Line]]) -> list[PlanList]:
    """«выхватываю револьвер, целюсь, стреляю» just above «Перемещения:» lacks only its heading."""
    heading = movements.covered[0]
    for lines in fields:
        for line, below in pairwise(lines):
            if below.span.overlaps(heading) and not line.mark and len(line.text) < _LONGEST_BARE_LIST:
                sections = read_sections(line.text)
                entries = read_entries(sections[0].pieces, line.text, at_commas=True) if sections else []
                known = sum(bool(lexicon("deeds").kinds_in(words(entry.text)[:2])) for entry in entries)
                as_story = line.text[-1] in ".!?…" and len(entries) < 3 and not SEQUENCE.search(line.text)
                if 2 * known > len(entries) and not as_story and all(names_deed(words(e.text)) for e in entries):
                    one = PlanList(None)
                    one.add(line, entries)
                    return [one]
    return []


def _whole_turn_beside(plan: list[PlanList], fields: list[list[Line]]) -> list[PlanList]:
    taken = [span for one in plan for span in one.covered]
    return whole_turn_plan([[line for line in lines if not any(map(line.span.overlaps, taken))] for lines in fields])


def _find_movements(lists: list[PlanList], master_start: int | None) -> None:
    """Of several lists, one under a heading of the player's own holds the movements if most of its items move."""
    shown = [one for one in lists if master_start is None or one.covered[0].start < master_start]
    # A master message must not change how the only open list is read.
    for one in (one for one in lists if len(shown) != 1 or one is not shown[0]):
        moves = sum(is_movement(entry.text) for entry in one.entries)
        instead = "instead" in lexicon("plan").kinds_in(words(one.label))
        # Outside the story a label is seldom a list's name: «Реально:», «Тайно:».
        enough = 2 * len(one.entries) if one.lines and one.lines[0].set_apart else len(one.entries) + (len(lists) > 2)
        if one.label and not instead and one.entries and 2 * moves >= enough:
            one.track = MOVEMENT
            return


def _join_movements(lists: list[PlanList]) -> None:
    """Beside a list of movements, «на самом деле иду к сейфу (3)» is one too: nobody goes two ways at once."""
    for one in lists:
        is_apart = not one.track and one.entries and one.lines[0].set_apart and not UPDATE.match(one.label)
        if is_apart and all(leaves_the_spot(deed_alone(entry.text)) for entry in one.entries):
            one.track = MOVEMENT


def _is_asked(one: PlanList) -> bool:
    """«Успею добежать за 2 очка?»"""
    line = one.lines[0]
    if any(entry.asks_cost for entry in one.entries):
        return False
    ending = SENTENCE_END.search(line.text, max(one.entries[0].span.end - line.span.start - 1, 0))
    return ending is not None and ending[0] == "?" and (len(one.entries) == 1 or ":" not in line.text)


def _mends_price(text: str) -> bool:
    """«прицел 1 очко, а не 2» speaks of a plan, and is none."""
    return " не " in text and bool(_OTHER_PRICE.search(text))


def _is_another_plan(one: PlanList, plain: str) -> bool:
    """«На следующий ход: …», «Мой прошлый план: …» or «Салли, твои действия: …», beside the plan for this one."""
    start = one.covered[0].start
    if _NOT_THIS_PLAN.match(plain, plain.rfind("\n", 0, start) + 1):
        return True
    return is_for_next_turn(plain[start : start + 60].partition("\n")[0])


def _tells_deed(entry: Entry, set_apart: bool) -> bool:
    """Outside the story, and before a cost, the verb may stand late: «на самом деле целюсь в лампу (1)»."""
    text = without_forgot(entry.text)
    text = _FOR_SHOW.sub("", text) if text.startswith(("Для ", "для ")) else text
    return names_deed(words(text)) or (set_apart and entry.timed and _has_own_verb(text))


def _has_own_verb(text: str) -> bool:
    folded = words(without_lead_in(IN_TRUTH.sub("", text)))
    after_comma = words(deed_alone(text).rpartition(", ")[2])
    # With no comma, the end of «пока никто не видит…» isn't marked.
    last_clause = folded[:8] if folded[:1] == ["пока"] else after_comma[:2]
    plainly = any(map(is_first_person, folded[:4] + _true_part(folded)[:4] + last_clause))
    return plainly or _opens_as_a_verb(folded) or _opens_as_a_verb(after_comma)


def _opens_as_a_verb(folded: list[str]) -> bool:
    """«краду» and «тырю» end as nouns do, so this is asked only of what has a cost."""
    opening = (
        word for word in folded if word not in _BEFORE_A_VERB and not word.endswith(("но", "ко", "хо", "ихаря", "ком"))
    )
    return bool(_MAY_BE_OWN_VERB.fullmatch(next(opening, "")))


def _true_part(folded: list[str]) -> list[str]:
    """What follows «а» in «саквояж не собираю, а прячу динамит», «вместо этого» or «на самом деле»."""
    if "деле" in folded[:8]:
        return folded[folded.index("деле") + 1 :]
    if "вместо" in folded[:5]:
        return folded[folded.index("вместо") + 2 :]
    return folded[folded.index("а") + 1 :] if "а" in folded and "не" in folded[: folded.index("а")] else []


def _is_plan(one: PlanList) -> bool:
    """Whether lines without a heading are a plan, and not a list of belongings or a row of remarks."""
    if one.label and "stock" in lexicon("plan").kinds_in(words(one.label)):
        return False
    if not one.mark and (_is_asked(one) or _mends_price(one.lines[0].text)):
        return False
    timed = sum(entry.timed or entry.asks_cost for entry in one.entries)
    deeds = sum(_tells_deed(entry, one.lines[0].set_apart) for entry in one.entries)
    bare = sum(entry.weak for entry in one.entries)
    if not timed and any(promises(words(entry.text)) for entry in one.entries):
        return False
    if bare > 1 and bare + timed == len(one.entries) and deeds:
        return True  # «Отобрать ружьё 1, выстрел 1»
    if timed and not deeds and "replan" in lexicon("plan").kinds_in(words(one.lines[0].text.partition(":")[0])):
        return any(entry.cost is not None and _has_own_verb(entry.text) for entry in one.entries)
    if timed and PASS.match(one.entries[0].text):
        return True  # «Ничего не делаю (3)»
    if not one.mark and timed == len(one.entries) == 1 and _BRACKETED_POINTS.search(one.lines[0].text):
        return True  # «Весь ход (3 очка) держу калитку под прицелом.»
    if not one.mark:
        told = sum(any(map(is_present, words(entry.text)[:2])) for entry in one.entries if not entry.numbered)
        return (timed > 1 and (deeds > 0 or timed + told >= len(one.entries))) or (
            deeds > 0 and (timed > 0 or len(one.entries) > 1)
        )
    if any(line.text[-1] == "?" for line in one.lines) and not timed:
        return False
    if one.mark != "dash":
        return 2 * deeds >= len(one.entries) or (
            timed > 0 and (deeds > 0 or (one.mark == "number" and 2 * timed > len(one.entries)))
        )
    if timed:
        return deeds > 0 or (timed == len(one.entries) and not any(line.text[-1] in ".!?…" for line in one.lines))
    unpunctuated = all(line.text[-1] not in ".!?…" for line in one.lines)
    return 2 * deeds > len(one.entries) and (one.lines[0].set_apart or (unpunctuated and len(one.lines) > 1))


def _is_told_with_cost(one: PlanList) -> bool:
    """«Джек бросается к двери (3).» With no other plan, a cost in brackets makes one of any told deed."""
    if one.track or one.mark or one.label or _is_asked(one) or not _TOLD_PRICE.search(one.lines[0].text):
        return False
    openings = (word for entry in one.entries if entry.timed for word in words(entry.text)[:4])
    # «глотну» ends as «стену» does, so only a cost makes a verb of it.
    return any(is_told(word) or word == "стою" or _MAY_BE_OWN_VERB.fullmatch(word) for word in openings)


def _without_repeats(lists: list[PlanList]) -> list[PlanList]:
    """A plan given in the text and again in the master message is one plan."""
    if len(lists) < 2:
        return lists
    seen = set()
    kept = []
    for one in lists:
        key = tuple(entry.text.lower() for entry in one.entries)
        if len(key) < 2 or key not in seen:
            kept.append(one)
        seen.add(key)
    return kept


def _stays(text: str) -> bool:
    """«Перемещения: сижу за телегой»."""
    opening = [word for word in words(text) if word not in ("пока", "просто")][:1]
    return "staying" in lexicon("plan").kinds_in(opening) and awaited_moment(text) is None


def _is_a_pose(stay: Entry, entries: list[Entry], markup: Markup) -> bool:
    """«Сижу за бочкой, набиваю магазин (2)», but not «сижу, потом стреляю (1)» or «сижу весь ход»."""
    if (
        stay is not entries[0]
        or len(entries) < 2
        or fills_the_turn(stay.text)
        or not is_first_person(entries[1].text.split()[0])
    ):
        return False
    return markup.plain[stay.span.end : entries[1].span.start] == ", "


def _announces_replan(entry: Entry) -> bool:
    """«Тогда меняю план», «к чёрту стол» and «бросаю всё», but not «меняю план и стреляю» or «бросаю все патроны»."""
    if entry.cost is not None or len(entry.text) >= 40:
        return False
    folded = words(entry.text)
    said = lexicon("plan").kinds_in(folded)
    if "waves_off" in lexicon("plan").kinds_in(folded[:2]) and not any(map(is_first_person, folded[2:])):
        return True
    ends_so = "drops_all" in said and "drops_all" not in lexicon("plan").kinds_in(folded[:-1])
    return ("replan" in said or ends_so) and sum(names_deed([word]) for word in folded) < 2


def _only_leads_into_speech(entry: Entry, markup: Markup) -> bool:
    """«…, кричу:», with the remark on the next line."""
    if entry.numbered or not _REMARK_BELOW.match(markup.plain, entry.span.end - 1):
        return False
    said = words(entry.text)
    return len(said) < 4 and "say" in lexicon("speech").kinds_in(said[:1] + said[-1:]) and " и " not in entry.text


def _declines(text: str) -> bool:
    return is_refusal(text) or bool(WONT.search(text))


def _is_mostly_priced(one: PlanList) -> bool:
    return 3 * sum(entry.cost is not None or " очк" in entry.text for entry in one.entries) >= 2 * len(one.entries)


def _would_reveal(items: list[Item], span: Span, markup: Markup) -> bool:
    """An open «ещё раз» borrows no words from a private item."""
    private = markup.private
    return bool(private.merged) and not private.touch(span) and any(private.touch(item.span) for item in items[-3:])


def _items(lists: list[PlanList], markup: Markup) -> tuple[Item, ...]:
    items: list[Item] = []
    counts = {ACTION: 0, MOVEMENT: 0}
    for one in lists:
        track = one.track or ACTION
        entries = tidied(one.entries, markup.plain)
        leads = [entry.lead for entry in entries if entry.lead is not None]
        leads_are_places = leads == list(range(1, len(leads) + 1))
        announced = None
        slips = [one for one, then in pairwise(entries) if not one.numbered and then.text.startswith(_MENDS_A_SLIP)]
        for entry in entries:
            if entry in slips:
                continue
            if not entry.numbered and _stays(entry.text) and (track == MOVEMENT or _is_a_pose(entry, entries, markup)):
                continue
            if (not entry.timed or entry.text.lower() == "патронов") and is_chatter(entry.text):
                continue
            if (entry.start is None and cites_a_roll(entry.text)) or _only_leads_into_speech(entry, markup):
                continue
            if _announces_replan(entry) or (entry.cost is None and len(entries) > 1 and _declines(entry.text)):
                announced = entry.start
                continue
            counts[track] += 1
            start = entry.start if entry.start is not None or leads_are_places else entry.lead
            start, announced = announced if start is None else start, None
            cost = None if entry.weak and not _is_mostly_priced(one) else entry.cost
            text = deed_alone(entry.text)
            span = markup.given(entry.span)
            if items and items[-1].track == track and not _would_reveal(items, span, markup):
                text = with_repeated(text, [item.text for item in items[-3:] if item.track == track])
            items.append(Item(track, counts[track], text, span, start, cost, entry.roll))
    if len(items) > limits.PLAN_ITEMS:
        raise InputError("plan-too-long", limit=limits.PLAN_ITEMS)
    return tuple(items)
