"""Finds where one item of a plan ends and the next begins, within a line."""

import re
from itertools import pairwise

from assistant.lexicon import lexicon
from assistant.parsing.deeds import is_attack, is_own_deed, quits_deed
from assistant.parsing.item_text import is_further_attack
from assistant.parsing.piece import BREAKS, TIMES, Piece, is_deed
from assistant.parsing.plan_pieces import ASKS_COST
from assistant.parsing.plan_signs import IN_TRUTH, awaited_moment, fills_the_turn
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_present, is_verb, names_deed
from assistant.patterns import rare
from assistant.text import Span, fold, words

_LEADS_IN = rare(
    r"(?:продолжая|не|\w+ть(?:ся)? не|если|когда|пока|как только|(?:до|под)\w+[ае]в(?:шись)?)\b[^,–—-]*, $",
    re.IGNORECASE,
)
_SHAPES = {"word": "w", "cost": "c", "span": "c", "stop": ".", "comma": ",", "then": ",", "mark": ","}
_COST_AFTER_STOP = rare(r"(?<=w)\.[-=]*c-*")
# «стреляю, если не упал — стреляю ещё»: the condition has a deed of its own.
_FORK = rare(r"(?:(?:а )?если [^,;.()]{1,60}?(?: [-–—]|,? то)|иначе) (?:(?:ещ[её] раз|снова|опять) )?(?P<deed>\w+)")
_AGAIN = rare(
    r"(?:и )?(?:ещ[её] раз(?:ок)?|второй раз|сразу же|тут же|на (?:ходу|бегу|скаку)|по (?:пути|дороге))"
    r" (?:(?:во?|по) \w+ )?(?=\w)"
)
_CONJUNCTIONS = ("если", "пока", "когда", "как", "что", "где", "куда", "откуда", "но", "хотя", "при", "раз", "ведь")
_AND_AWAY = rare(r"и (?:(?:сразу|тут же|быстро) )?(?:назад|обратно|ходу|бегом|в укрытие|(?:за|под|ко?) \w)")
_BARE_CONDITION = rare(
    r"(?:(?:но )?(?:только )?если(?: я| не| вс[её] же)* \w+(?P<rest>(?: (?!то\b)[^\W\d]+){0,4})|по возможности)"
    r"(?:$|[.!;]|, (?=потом|затем))"
)
# «доползаю, не встаю, а перекатываюсь»
_NOT_THIS_BUT = rare(r"не \w+(?:[юу]|[юу]сь)\b[^,]{0,40}, а \w")
_AT_ONCE = rare(r"(?:параллельно|одновременно)(?: со? этим)?(?:$|[.!;]|, (?=потом|затем))")
# «стреляю по верёвке… нет, по шляпе (1)» is one item.
_MENDS_TARGET = rare(r"(?i)(?:нет|то есть|вернее|точнее),? (?:лучше )?(?:во?|по|ко?|за|на|под) ")
_ENDS_THE_LINE = rare(r"после того,? как [^\d,;(]*")
_ENDURES = (["терплю"], ["молчу"], ["молюсь"], ["слушаю"], ["отдыхаю"], ["стону"], ["прихожу"], ["истекаю"])
# What follows the comma says how the deed before it is done.
_ONLY_DESCRIBES = rare(
    r"[^,.;(]+, (?:прямо|как(?! только)|словно|будто|для|чтобы?|не глядя"
    r"|\w+(?:[аяи]я|[аяи]ясь|ля|тя|ив|ав|вшись))\b[^,.;(]*\("
)
_NO_DEED = ("и", "а", "ещё", "еще", "и ещё", "за", "За", "и за")
# «чиню замок» ends as «винтовку за спину» does, and after a cost either is a deed of its own.
_MAY_OPEN_A_DEED = rare(
    r"(?!(?:вовсю|всю|эту|свою|твою|одну|ну|сразу|с(?:верху|низу|боку|переду)|внизу|вверху|наверху|ввиду|между|потому"
    r"|поэтому|цену|минуту|секунду|потихоньку|навскидку|навстречу|наружу|вдогонку|вразвалку"
    r"|\w+(?:[ую]ю|[ое]му))\b)[а-яё]{2,}[ую] [^\W\d]"
)
_PRICED_EACH = rare(r"\((?:кажд\w+ )?по \d[^()]{0,25}\)$")
_CRY = rare(r"(?i)(?:огонь|пли|fire)!")


def cut_into_items(pieces: list[Piece], line: str, at_commas: bool) -> list[list[Piece]]:
    """One group of pieces for each item of the line."""
    pieces = _with_stops_after_costs(pieces, line)
    costs = sum(piece.kind in ("cost", "span", "weak") for piece in pieces)
    several = at_commas or costs > 1
    groups: list[list[Piece]] = [[]]
    worded = priced = False
    for index, piece in enumerate(pieces):
        ahead = pieces[index + 1 : index + 4]
        # «выстрел, лечь (1)» is two items, but «если шагнёт, стреляю (1)» is one.
        whole = piece.kind == "comma" and worded and (not costs or (at_commas and _tells_deed(groups[-1], line)))
        if piece.kind == "comma" and worded and not priced:
            whole = whole or any(quits_deed(one.span.of(line)) for one in groups[-1])
            whole = whole and not _LEADS_IN.match(line, groups[-1][0].span.start, piece.span.end + 1)
        if piece.kind == "comma" and worded and not priced and several and _follows_the_rest(groups[-1], ahead, line):
            groups.append([])
            worded = False
        elif piece.kind == "mark" or (worded and several and _ends_item(piece, ahead, line, priced, whole, costs)):
            groups.append([])
            worded = priced = False
        elif piece.kind not in BREAKS or groups[-1]:
            groups[-1].append(piece)
            worded = worded or piece.kind == "word"
            priced = piece.kind in ("cost", "span", "weak") or (priced and not _opens_next(pieces, index, line))
    return [part for group in groups for part in _at_second_cost(group, line)]


def _opens_next(pieces: list[Piece], index: int, line: str) -> bool:
    """In «встаю (1) и валюсь на него, сбивая с ног (1)» the cost behind isn't that of the words before the comma."""
    piece = pieces[index]
    if (
        piece.kind != "word"
        or pieces[index - 1].kind not in ("cost", "closing")
        or not line.startswith("и ", piece.span.start)
    ):
        return False
    return any(one.kind == "cost" for one in pieces[index:]) and bool(_ONLY_DESCRIBES.match(line, piece.span.start))


def _tells_deed(group: list[Piece], line: str) -> bool:
    """A GM writes an NPC's plan in the third person: «пятится, стреляет (1)»."""
    truth = IN_TRUTH.match(line[group[0].span.start : group[-1].span.end])
    if truth and "для " not in truth.string:
        return names_deed(words(truth.string[truth.end() :]))
    return is_deed(group, line) or any(map(is_present, words(group[0].span.of(line))[:1]))


def _with_stops_after_costs(pieces: list[Piece], line: str) -> list[Piece]:
    """In «Стреляю! (1) Жду. (4)» an item ends after its cost, not at the stop before it."""
    shape = "".join(_SHAPES.get(piece.kind, "-") for piece in pieces)
    if "w." not in shape:
        return pieces
    shape = "".join("=" if _is_link(piece, line) else sign for piece, sign in zip(pieces, shape, strict=True))
    # In «Была не была! (1) Стреляю. (4) Жду» each cost opens an item.
    rest = shape.rfind("c") + 1
    costs_lead = shape[rest:].lstrip("-").startswith("w") and (
        shape.lstrip("-").startswith("c")
        or not is_deed(pieces[: shape.find("c")], line)
        or is_deed(pieces[rest:], line)
    )
    pieces = list(pieces)
    for found in reversed(list(_COST_AFTER_STOP.finditer(shape))):
        goes_on = shape.startswith("w", found.end())
        end = pieces[found.end() - 1].span.end
        has_cost = "c" in re.split("[,.]", _COST_AFTER_STOP.sub(".", shape[: found.start()]))[-1]
        if has_cost or (goes_on and (costs_lead or line[end - 1] not in ")]")):
            continue
        if goes_on:
            pieces.insert(found.end(), Piece("stop", Span(end, end)))
        pieces[found.start()] = pieces[found.start()]._replace(kind="dash")
    return pieces


def _is_link(piece: Piece, line: str) -> bool:
    return piece.kind == "word" and fold(piece.span.of(line)) in ("это", "еще", "тоже", "это еще", "это тоже")


def _follows_the_rest(group: list[Piece], ahead: list[Piece], line: str) -> bool:
    """After «заканчиваю перевязку,» a word that ends as a verb does is one: «пью виски (2)»."""
    following = "".join(words(ahead[0].span.of(line))[:1]) if ahead and ahead[0].kind == "word" else ""
    if following and group[-1].kind == "closing":
        # «выстрел (заканчиваю),» is whole.
        remark = line[group[0].span.start : group[-1].span.end].rpartition("(")[2]
        return "carry_on" in lexicon("plan").kinds_in(words(remark))
    if is_present(following):
        # «Уилл заканчивает перезарядку, целится (1)»
        told = words(line[group[0].span.start : group[-1].span.end])[:3]
        return any(is_present(word) and "carry_on" in lexicon("plan").kinds(word) for word in told)
    if len(following) < 3 or not following.endswith(("у", "ю")) or following.endswith("ую"):
        return False
    opening = words(group[0].span.of(line))[:1]
    return "carry_on" in lexicon("plan").kinds_in(opening) and is_first_person(opening[0])


def _ends_item(piece: Piece, ahead: list[Piece], line: str, priced: bool, whole: bool, costs: int) -> bool:
    if piece.kind in ("stop", "comma") and not priced and ahead and _MENDS_TARGET.match(line, ahead[0].span.start):
        return False
    if piece.kind in ("then", "stop"):
        return True
    if piece.kind == "dash" and ahead and not priced and costs > 1:
        return _parts_two_deeds(piece, line)
    if piece.kind != "comma" or not ahead:
        return False
    if ahead[0].kind == "moment" and [one.kind for one in ahead[1:2]] in ([], ["stop"], ["then"]):
        return False  # «достаю нож, 1 очко, с 1.»
    if [one.kind for one in ahead[:2]] == ["cost", "opening"]:
        return False  # «3-6 перезарядка, 3 очка (уйдёт на следующий ход)»
    if ahead[0].kind in (*TIMES, "lead"):
        return priced or (len(ahead) > 1 and ahead[1].kind in ("word", "dash") and ahead[0].kind != "cost")
    following = words(line[ahead[0].span.start : ahead[-1].span.end])
    if following[:2] == ["то", "есть"] and not priced:
        return False
    if again := _AGAIN.match(line, ahead[0].span.start):
        following = words(line[again.end() : ahead[-1].span.end]) or following
    if following[:1] == ["между"] and following[1:2] in (["ними"], ["выстрелами"], ["ударами"]):
        return True
    trails = following[:2] == ["после", "того"] and priced and _ENDS_THE_LINE.fullmatch(line, ahead[0].span.start)
    if trails or following[:1] == ["смотря"] or _AT_ONCE.match(line, ahead[0].span.start):
        return False
    if priced:
        if _is_bare_condition(line, ahead[0].span.start) or following[:1] in (["чтобы"], ["чтоб"]):
            return False
        if _MAY_OPEN_A_DEED.match(line, ahead[0].span.start) and not _only_aims(following, line[: piece.span.start]):
            return True
        return costs > 1 or names_deed(following) or _opens_late_deed(following) or _is_told_on(following, line, piece)
    if _PRICED_EACH.search(line, 0, piece.span.start):
        return True
    clause = _clause_before(piece, line)
    if _is_pose_of_a_wait(clause, following):
        return False
    if _ends_without_cost(clause, line[ahead[0].span.start :][:60]):
        return True
    if whole and _is_at_a_target_again(line, ahead[0].span.start):
        return True
    if _is_cry_of_the_shot(piece, ahead, line):
        return False
    if whole and (fork := _FORK.match(line, ahead[0].span.start)) and is_own_deed(fold(fork["deed"])):
        return not costs or is_attack(clause)
    if following[:1] == ["не"] and _NOT_THIS_BUT.match(line, ahead[0].span.start):
        return any(map(is_first_person, words(clause)[:1]))
    # «роюсь для вида, на самом деле достаю нож» is one deed.
    if whole and _has_a_late_verb(following) and any(map(is_first_person, words(clause)[:2])) and " для " not in clause:
        return True
    if " для вида" in clause and following[:1] in (["сам"], ["сама"]):
        return False
    if not whole or not following or "subordinate" in lexicon("plan").kinds(following[0]):
        return False
    return names_deed(following) or is_present(following[0]) or (following[0].isascii() and not costs)


def _parts_two_deeds(dash: Piece, line: str) -> bool:
    """«швыряю стул — ныряю под стол (1)», but not «увижу Сэма — стреляю (1)»."""
    before, after = words(_clause_before(dash, line)), words(line[dash.span.end :][:30])[:1]
    if len(before) < 2 or not after or dash.span.of(line) == ":" or "shoot" in lexicon("deeds").kinds_in(after):
        return False
    is_aside = "no_deed" in lexicon("aside").kinds_in([before[0], *after])
    return not is_aside and any(form(before[0]) and form(after[0]) for form in (is_first_person, is_infinitive))


def _only_aims(following: list[str], before: str) -> bool:
    """«стреляю (1), пулю в лоб»."""
    return following[1:2] in (["в"], ["по"], ["между"], ["за"]) and is_attack(before.rpartition(", ")[2])


def _has_a_late_verb(following: list[str]) -> bool:
    """«от бедра стреляю», «не целясь стреляю»; but not «чтобы не…», «пока бегу» or «в него не стреляю»."""
    if not following or following[0] in _CONJUNCTIONS or following[0].startswith(("чтоб", "котор", "будто", "словно")):
        return False
    pairs = pairwise(following[:5])
    return any(is_own_deed(verb) and before not in ("не", "на", "я") for before, verb in pairs)


def _is_pose_of_a_wait(clause: str, following: list[str]) -> bool:
    """«лежу, жду (3)» is one item."""
    stays = "staying" in lexicon("plan").kinds_in(words(clause)[:1])
    return stays and bool(lexicon("deeds").kinds_in(following[:1]) & {"wait", "look"} or following[:1] in _ENDURES)


def _is_told_on(following: list[str], line: str, joint: Piece) -> bool:
    """«Джек стреляет (1), гасит лампу», «спешился (1) и потащил ружьё из чехла»."""
    before = words(re.split(r"[,;:.!]", line[: joint.span.start].rpartition("(")[0])[-1])
    # A bare «и промазал» is an outcome.
    tenses = (is_present, is_past) if joint.kind == "word" and following[1:] else (is_present,)
    return any(any(map(tense, following[:1])) and any(map(tense, before[:3])) for tense in tenses)


def _is_bare_condition(line: str, start: int) -> bool:
    """«…(1), если успею» hangs on the item before it; «если дёрнется стреляю» has a deed of its own."""
    found = _BARE_CONDITION.match(line, start)
    return found is not None and not any(
        is_first_person(word) or (lexicon("deeds").kinds(word) and not is_verb(word))
        for word in words(found["rest"] or "")
    )


def _ends_without_cost(clause: str, rest: str) -> bool:
    """«держу дверь весь ход, …» has its price, and «стреляю, и ещё разок (1)» is two shots."""
    if ("ход" in clause and fills_the_turn(clause.strip())) or awaited_moment(clause.strip()) is not None:
        forks = (fork := _FORK.match(rest)) and is_own_deed(fold(fork["deed"]))
        return bool(forks) or is_first_person("".join(words(rest.partition("(")[0])[-1:])) or names_deed(words(rest))
    return (
        rest.startswith(("и ", "ещ", "втор")) and is_further_attack(re.split(r" ?[(,.]", rest)[0]) and is_attack(clause)
    )


def _is_at_a_target_again(line: str, start: int) -> bool:
    """«палю в Пита (1), режу подпругу, ещё раз в него же (1)»."""
    rest = re.split(r" ?[(,.]", line[start : start + 60])[0]
    is_aimed = not {"в", "во", "по", "туда"}.isdisjoint(words(rest))
    return is_aimed and is_further_attack(rest) and any(map(is_attack, line[:start].split(", ")))


def _opens_late_deed(following: list[str]) -> bool:
    """After a cost: «остальное на перезарядку», «до конца хода лежу», «из-за бочки целюсь», «то же в Билла»."""
    following = following[following[:1] == ["и"] :]
    opening = "".join(following[:1])
    if opening.startswith(("остальн", "оставш")) or following[:2] == ["то", "же"]:
        return len(following) > 1 and any(names_deed([word]) or word in ("в", "на") for word in following[1:4])
    return opening not in _CONJUNCTIONS and "не" not in following[:4] and any(map(is_first_person, following[:4]))


def _is_cry_of_the_shot(comma: Piece, ahead: list[Piece], line: str) -> bool:
    """«стреляю в окно, огонь!» is one shot, and «целюсь, огонь!» is an aim and a shot."""
    return bool(_CRY.match(line, ahead[0].span.start)) and is_attack(_clause_before(comma, line))


def _clause_before(comma: Piece, line: str) -> str:
    return re.split(r"[;:!)]|[,.](?!(?<=\d.)\d)", line[: comma.span.start])[-1]


def _at_second_cost(group: list[Piece], line: str) -> list[list[Piece]]:
    """«взвожу курок (1) и стреляю (1)» has no break but the cost itself."""
    opening = next((piece for piece in group if piece.span.of(line) not in _NO_DEED), None)
    if opening and opening.kind == "cost" and group[-1].kind == "word":
        return _before_each_cost(group[group.index(opening) :])
    parts: list[list[Piece]] = [[]]
    costs = ("cost", "span") if any(piece.kind in ("cost", "span") for piece in group) else ("weak",)
    remaining = sum(piece.kind in costs for piece in group)
    worded = priced = False
    depth = 0
    for piece in group:
        depth += (piece.kind == "opening") - (piece.kind == "closing")
        if piece.kind == "word" and priced and depth <= 0 and (remaining or _adds_deed(piece, parts[-1], line)):
            parts.append([])
            priced = False
        parts[-1].append(piece)
        worded = worded or (piece.kind == "word" and piece.span.of(line) not in _NO_DEED)
        if piece.kind == "opening" and worded and not priced and (asked := ASKS_COST.match(line, piece.span.start)):
            priced = line.startswith(" и ", asked.end())  # «зажимаю рану (цену не знаю) и отползаю (3)»
        if piece.kind in costs:
            remaining -= 1
            # In «теряю очко от испуга (1)» the first is part of the words.
            priced = worded and (depth > 0 or fold(piece.span.of(line)) != "очко")
    return parts


def _before_each_cost(group: list[Piece]) -> list[list[Piece]]:
    """«(1) целюсь (2) бегу»."""
    kinds = enumerate(pairwise(piece.kind for piece in group))
    starts = [place for place, pair in kinds if place and pair == ("cost", "word")]
    return [group[start:end] for start, end in pairwise([0, *starts, len(group)])]


def _adds_deed(following: Piece, item: list[Piece], line: str) -> bool:
    """In «бегу к колодцу (2) и стреляю» the cost is the run's alone."""
    follows_cost = next(one.kind for one in reversed(item) if one.kind != "closing") in ("cost", "weak")
    first, *more = words(following.span.of(line)) or [""]
    # A run of words may stop short after «и».
    more = more or words(line[following.span.end :].partition(",")[0][:30])[:1]
    if first not in ("и", "and"):
        return follows_cost and is_own_deed(first)
    later = words(re.split(r"[,.;(]", line[following.span.start :][:60])[0])[1:]
    return follows_cost and (
        names_deed(more)
        or _has_a_late_verb(later)
        or _is_told_on(more, line, following)
        or bool(_AND_AWAY.match(line, following.span.start))
    )
