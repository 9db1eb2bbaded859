"""What only the GM can settle in a round."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from assistant.campaign.chase import TRAIT_DICE, ChaseRules
from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.parsing.chase_unused import told_deeds, unused_clauses
from assistant.parsing.deals import standings
from assistant.parsing.stems import named
from assistant.parsing.terms import announced_rounds, announces_head_start
from assistant.systems.chase.attacks import are_allies, attacked_at_the_end, has_no_card, labelled_melee, target_of
from assistant.systems.chase.dice_checks import lacks_reroll
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.moves import Move
from assistant.systems.chase.order_checks import open_doubts, unlisted_targets
from assistant.systems.chase.ranges import complication_of
from assistant.systems.chase.rounds import rules_of
from assistant.systems.chase.tokens import opponents
from assistant.systems.findings import (
    correction_of,
    edited_posts,
    gm_words,
    guessed_turn,
    master_messages,
    maybe_public,
    posted_rulings,
    set_aside,
)
from assistant.systems.report import Question
from assistant.systems.seats import Seat
from assistant.text import Span

_SAMPLE_CARDS = ("Q♥", "7♠", "4♦", "9♥", "J♦", "3♠")
_SAMPLE_ORDERS = {
    "surge": "Рывок: нагнать",
    "card": "Карта: старшая",
    "modifier": "Модификатор: +2",
    "trick": "Атака: …, ближняя",
    "condition": "Рывок: … Атака: …",
}
# Doubts beside an order that was read and counted.
_ASIDES = ("condition", "branch", "trick", "change")
_AT_MOUNT = re.compile(
    r"\b(?:во?|по) (?:\w+ )?(?:лошад|кон(?:я|ю|ей|ям)\b|кобыл|жереб|мул[ау]|кол[её]с|шин)", re.IGNORECASE
)
_PURSUIT = re.compile(r"\b(?:погон[яиюе]|преследов|беглец|chase|pursu)", re.IGNORECASE)
_RACE = re.compile(r"\b(?:гонк|скачк|заезд|race\b)", re.IGNORECASE)


def questions_about(rounds: Sequence[Round], campaign: Campaign) -> Iterator[Question]:
    """`rounds` are those of one chase, up to the one asked about."""
    played, rules = rounds[-1], rules_of(campaign)
    if rounds[0].number > 1 and not any(one.rulings.tokens for one in rounds):
        counts = dict.fromkeys(rounds[0].runners, 0)
        answer = Answer(("turns", str(rounds[0].number), "tokens"), counts, blanks=tuple(counts))
        yield Question("start-unknown", {"round": rounds[0].number}, answer)
    yield from _about_terms(rounds[0], played, rules)
    # Whether the chase goes on without a runner hangs on the roles.
    if len(rounds) == 1 or any(runner.fate for runner in played.runners.values()):
        yield from _about_roles(rounds[0])
    if len(rounds) > 1:
        yield from guessed_turn(played.turn, rounds[-2].turn)
        yield from set_aside(played.turn)
        yield from _about_round_before(rounds[-2])
        yield from _about_late_posts(rounds[-2], played)
        yield from _about_posted_tokens(rounds[-2], played)
    yield from _about_strangers(played)
    yield from _about_loners(rounds)
    yield from _about_rolls(played, campaign)
    yield from _about_cards(played, rules)
    yield from _about_orders(played)
    yield from _about_idle_rolls(played)
    yield from _about_other_deeds(played)
    yield from _about_complications(played)
    yield from _about_fatigue(played, rules)
    yield from master_messages(played.turn.seats, has_plans=False)
    yield from edited_posts(played.turn.seats)
    rulings = played.rulings
    modified = bool(rulings.modifiers or rulings.wounds or rulings.shaken or played.difficult)
    posted = posted_rulings(played.turn.seats, [name for name in played.runners if name not in rulings.out])
    yield from (one for one in posted if not modified or one.code != "posted-modifier")
    if played.tokens_known:
        yield from _about_standings(played, rules)


def _ruling(number: int, key: str, name: str, sample: object) -> Answer:
    return Answer(("turns", str(number), key), {name: sample}, blanks=(name,))


def _sample_roll(runner: Runner) -> list[int]:
    return [5, 3] if runner.move.sheet.has_wild_die else [5]


def _about_roles(played: Round) -> Iterator[Question]:
    """With no sides it is a race, which is hardly meant where someone pursues or catches up."""
    told = " ".join(seat.read.markup.plain for seat in played.turn.seats if seat.role == "gm")
    no_sides = not any(move.sheet.side for move in played.moves.values())
    pursued = any(move.npc or _pursues(move) for move in played.moves.values())
    if no_sides and len(played.runners) > 1 and (pursued or _PURSUIT.search(told)) and not _RACE.search(told):
        likeliest = min(played.runners.values(), key=lambda one: _pursues(one.move))
        answer = Answer(("characters", likeliest.name), {"role": "quarry"}, blanks=("role",))
        yield Question("roles-unset", {}, answer, blocks=False, warns=True)


def _pursues(move: Move) -> bool:
    return bool(move.surge and move.surge.order.kind == "close")


def _about_terms(first: Round, played: Round, rules: ChaseRules) -> Iterator[Question]:
    """The length and a head start that the GM announced, and the campaign file lacks."""
    told = gm_words(first.turn.seats)
    length = announced_rounds(told) if rules.rounds is None and not played.ending else None
    if length and (played is first or played.number == length):
        yield Question("rounds-announced", {"count": length}, Answer((), {"rounds": length}), blocks=False, warns=True)
    if played is first and announces_head_start(told) and not any(one.before for one in played.runners.values()):
        ahead = [name for name, runner in played.runners.items() if runner.move.sheet.role != "pursuer"]
        answer = Answer(("turns", str(played.number), "tokens"), dict.fromkeys(ahead, 0), blanks=tuple(ahead))
        yield Question("head-start-announced", {}, answer, blocks=False, warns=True)


def _about_strangers(played: Round) -> Iterator[Question]:
    for name in dict.fromkeys(name for move in played.moves.values() for name in unlisted_targets(move, played)):
        answer = Answer(("characters", name), {"npc": True, "die": "d8"}, blanks=("die",))
        yield Question("target-unlisted", {"character": name}, answer)


def _about_loners(rounds: Sequence[Round]) -> Iterator[Question]:
    """Once both roles are given, an unmarked runner is on neither side."""
    played = rounds[-1]
    sheets = {name: runner.move.sheet for name, runner in played.runners.items() if runner.move.listed}
    if {"quarry", "pursuer"} <= {sheet.role for sheet in sheets.values()}:
        for name in (name for name, sheet in sheets.items() if not sheet.side):
            role = "pursuer" if any(_pursues(one.moves[name]) for one in rounds if name in one.moves) else "quarry"
            answer = Answer(("characters", name), {"role": role}, blanks=("role",))
            # A player may race for themselves, but an NPC is brought in to flee or to pursue.
            npc = played.moves[name].npc
            yield Question("side-unset", {"character": name}, answer, blocks=npc, warns=not npc)


def about_fighters(first: Round, other_game: Iterable[Seat], campaign: Campaign) -> Iterator[Question]:
    """A player of the gunfight before who has yet to post in the chase is in no campaign file made from it."""
    fighters = {seat.character for seat in other_game if seat.role == "player" and seat.read.rolls}
    for name in sorted(fighters - {*campaign.cast, *first.moves, ""}):
        answer = Answer(("characters", name), {"die": "d8"}, blanks=("die",))
        yield Question("fighter-absent", {"character": name}, answer, blocks=False, warns=True)


def _about_late_posts(left: Round, played: Round) -> Iterator[Question]:
    """One who missed a round and rolls to maneuver in two posts of the next may have meant the first for it."""
    for name, runner in played.runners.items():
        firsts = (pair.trait for pair in runner.move.rolled("maneuver") if not pair.says("reroll"))
        seats = list(dict.fromkeys(die.seat for die in firsts if die))
        if len(seats) > 1 and not (name in left.runners and left.runners[name].move.rolled("maneuver")):
            answer = correction_of(seats[0], turn=0)
            yield Question("post-late", {"character": name}, answer, blocks=False, warns=True)


def _about_round_before(left: Round) -> Iterator[Question]:
    """The thread went on without what that round awaited, and this round's start depends on it."""
    for name in left.unrolled:
        answer = _ruling(left.number, "rolls", name, _sample_roll(left.runners[name]))
        yield Question("roll-lost", {"character": name, "round": left.number}, answer, blocks=False, warns=True)
    for name in left.undecided:
        answer = _ruling(left.number, "surges", name, _sample_surge(left.runners[name]))
        yield Question("surge-lost", {"character": name, "round": left.number}, answer, blocks=False, warns=True)


def _about_posted_tokens(left: Round, played: Round) -> Iterator[Question]:
    """The players plan by the track that was posted, and an edit or a late ruling may have moved it since."""
    told = (seat.read.markup.plain for seat in played.turn.seats if seat.role == "gm")
    posted = {name: count for text in told for name, count in standings(text).get(left.number, {}).items()}
    for name, shown in posted.items():
        if name in played.runners and name not in played.rulings.tokens and played.runners[name].before != shown:
            facts = {"character": name, "round": left.number, "shown": shown, "count": played.runners[name].before}
            answer = Answer(("turns", str(played.number), "tokens"), {name: shown})
            yield Question("tokens-changed", facts, answer, blocks=False, warns=True)


def _sample_surge(runner: Runner) -> str:
    return "close" if runner.move.sheet.role == "pursuer" else "away"


def _about_rolls(played: Round, campaign: Campaign) -> Iterator[Question]:
    for name, runner in played.runners.items():
        move, facts = runner.move, {"character": name}
        if not move.listed:
            yield _about_newcomer(move, played)
        if name in played.unrolled:
            answer = _ruling(played.number, "rolls", name, _sample_roll(runner))
            yield Question("npc-unrolled" if move.npc else "roll-missing", facts, answer, not played.past)
        if runner.test and name in played.unfinished:
            values = [own or sample for own, sample in zip(runner.test.throws[0], _sample_roll(runner), strict=False)]
            yield Question("roll-unfinished", facts, _ruling(played.number, "rolls", name, values))
        if runner.test and (claimed := dict(runner.test.modifiers).get("claimed")):
            answer = _ruling(played.number, "modifiers", name, claimed)
            yield Question("modifier-claimed", facts | {"claimed": claimed}, answer, blocks=False)
        if any(one.fate == "undeclared" for one in move.rerolls) and any(one.character == name for one in played.owed):
            answer = _ruling(played.number, "rolls", name, _sample_roll(runner))
            yield Question("rolls-alike", facts, answer, blocks=False, warns=True)
        if runner.bennies and name not in played.rulings.rolls and lacks_reroll(runner):
            yield Question("benny-awaited", facts, blocks=False, warns=True)
    lent = {id(line.roll) for move in played.moves.values() for line in move.lines}
    stray = [
        roll for seat in played.turn.seats if seat.role == "gm" for roll in seat.read.rolls if id(roll) not in lent
    ]
    if stray and any(member.npc for member in campaign.cast.values()):
        yield Question("whose-roll", {"count": len(stray)}, blocks=False, warns=True)


def _about_newcomer(move: Move, played: Round) -> Question:
    """Where there are sides, the round hangs on which of them a newcomer has joined."""
    thrown = next((pair.trait.roll.sides for pair in move.rolled("maneuver") if pair.trait), 8)
    values, code = {"die": f"d{thrown if thrown in TRAIT_DICE else 8}"}, "sheet-missing"
    if has_sides := any(one.sheet.side for one in played.moves.values()):
        # To mark one of the unmarked side would leave the rest of it on no side.
        values |= {} if move.sheet.side else {"role": "pursuer"}
        code = f"newcomer-{move.sheet.role}"
    answer = Answer(("characters", move.character), values, blanks=tuple(values))
    return Question(code, {"character": move.character}, answer, blocks=False, warns=has_sides)


def _about_cards(played: Round, rules: ChaseRules) -> Iterator[Question]:
    for name, runner in played.runners.items():
        given, facts = played.rulings.cards.get(name, ()), {"character": name, "earned": runner.earned}
        answer = _ruling(played.number, "cards", name, list(_SAMPLE_CARDS[: runner.earned]))
        if name in played.undealt and played.rolls_in:
            yield Question("cards-missing" if rules.by_hand else "seed-missing", facts, answer)
        elif given and runner.test and len(given) != runner.earned:
            short = len(given) < runner.earned
            yield Question("cards-few" if short else "cards-many", facts, answer if short else None, blocks=False)
    yield from () if rules.house.any_club else _about_usual_cards(played)
    if played.repeated:
        yield Question("cards-repeated", {"cards": tuple(map(str, played.repeated))}, blocks=False)


def _about_usual_cards(played: Round) -> Iterator[Question]:
    """The card that is kept by default may cost the declared attack, and the player may prefer another."""
    stopped = {one.character for one in played.attacks if one.reach.cause in ("two", "distraction")}
    for runner in (one for one in played.runners.values() if stopped & {one.name, *one.riders}):
        clubs = [card for card in runner.hand or () if card.is_club and card.rank > 2]
        clubs = [card for card in clubs if complication_of(card) != "distraction"]
        if clubs and not runner.move.card:
            ruled = [played.rulings.orders[runner.name]] if runner.name in played.rulings.orders else []
            orders = {runner.name: "\n".join([*ruled, f"Карта: {max(clubs)}"])}
            facts = {"character": runner.name, "kept": str(runner.kept), "card": str(max(clubs))}
            answer = Answer(("turns", str(played.number), "orders"), orders)
            yield Question("card-stops-attack", facts, answer, blocks=False, warns=True)


def _about_orders(played: Round) -> Iterator[Question]:
    for name in played.undecided:
        facts = {"character": name, "size": getattr(played.runners[name].surge, "size", 0)}
        sample = _sample_surge(played.runners[name])
        yield Question("surge-unchosen", facts, _ruling(played.number, "surges", name, sample), not played.past)
    for name, move in played.moves.items():
        for seat in move.seats:
            yield from maybe_public(seat, (one.order.span for one in move.attacks if one.secret and one.seat is seat))
        if unlisted_targets(move, played):
            continue  # The GM is asked to add the target first.
        answer = _ruling(played.number, "orders", name, "Атака: …, выстрел")
        aims = [target_of(given.order, name, played) for given in move.attacks]
        if any(aim not in played.moves and aim not in played.gone for aim in aims) and not has_no_card(name, played):
            yield Question("target-unclear", {"character": name}, answer)
        elif any(
            seat is None and (dict(orders.doubts).keys() - _ASIDES or not orders.given) for seat, orders in move.said
        ):
            yield Question("orders-unread", {"character": name}, answer)
        elif doubted := list(open_doubts(move, played)):
            yield from (_about_doubt(played, name, *doubt) for doubt in doubted)
        elif move.idle_attack_dice:
            yield Question("attack-unread", {"character": name}, answer, blocks=False, warns=True)
        elif move.npc and not any(one.given for _, one in move.said) and (own := played.vehicle_of(name)) and own.kept:
            # The GM may have told of an attack in words that we didn't read.
            told = any(seat.read.text_of(seat.read.layout.parts.body) for seat in move.seats)
            yield Question("npc-idle", {"character": name}, answer, blocks=False, warns=told)


def _about_idle_rolls(played: Round) -> Iterator[Question]:
    for name, move in played.moves.items():
        declared = {None, *(given.order.melee for given in move.attacks)}
        for pair in (one for one in move.rolled("attack") if move.attacks and labelled_melee(one) not in declared):
            answer = _ruling(
                played.number, "orders", name, "Атака: …, " + ("ближняя" if labelled_melee(pair) else "выстрел")
            )
            facts = {"character": name, "label": pair.dice[0].label}
            yield Question("attack-mislabelled", facts, answer, blocks=False, warns=True)
        if any(one.fate == "unneeded" for one in move.rerolls):
            yield Question("reroll-unneeded", {"character": name}, blocks=False)


def _about_other_deeds(played: Round) -> Iterator[Question]:
    """The rules play only surges and attacks; what else a runner does is the GM's to judge."""
    for name, move in played.moves.items():
        read = [(seat.read, orders) for seat, orders in move.said if seat and seat.role == "player"]
        # A passenger who rolls to help tells how: «подсказываю Клэю дорогу».
        helped = move.sheet.rides_with if move.rolled("aid") else None
        others = [other for other in played.moves if other not in (name, helped)]
        found = [(one.excerpt(at), aimed) for one, orders in read for at, aimed in unused_clauses(one, orders, others)]
        if not found and move.sheet.rides_with and not move.pairs and not any(orders.given for _, orders in move.said):
            found = [(one.excerpt(at), False) for one, _ in read for at in told_deeds(one)]
        if found:
            facts = {"character": name, "passages": tuple(passage for passage, _ in found)}
            warns = any(aimed for _, aimed in found) and all(seat for seat, _ in move.said)
            yield Question("deeds-unplayed", facts, blocks=False, warns=warns)
        told = [one for one in move.attacks if one.seat and not one.order.headed and not one.order.fallback]
        if len({one.order.span for one in told}) > 1:
            answer = _ruling(played.number, "orders", name, "Атака: …, выстрел")
            yield Question("attacks-several", {"character": name, "count": len(told)}, answer, blocks=False, warns=True)
        for given in (one for one in move.attacks if one.seat):
            passage = given.seat.read.excerpt(given.order.span) if given.seat else ""
            target = target_of(given.order, name, played)
            if target and are_allies(name, target, played):
                answer = _ruling(played.number, "orders", name, "Атака: …, выстрел")
                facts = {"character": name, "passage": passage, "target": target}
                yield Question("attack-on-ally", facts, answer, blocks=False, warns=True)
            if target and _AT_MOUNT.search(passage):
                yield Question("attack-on-mount", {"character": name, "passage": passage}, blocks=False, warns=True)


def _about_doubt(played: Round, name: str, seat: Seat, kind: str, spans: tuple[Span, ...]) -> Question:
    passages = tuple(map(seat.read.excerpt, spans))
    code = f"order-{kind}" if kind in _ASIDES else "order-unclear"
    flees = kind == "surge" and played.moves[name].sheet.role != "pursuer"
    sample = "Рывок: оторваться" if flees else _SAMPLE_ORDERS.get(kind, "Атака: …, выстрел")
    if kind == "change":
        attacked = {target for given in played.moves[name].attacks for target in given.order.targets}
        others = named(" ".join(passages), played.moves.keys() - attacked - {name})
        sample = sample.replace("…", others[0]) if len(others) == 1 else sample
    answer = _ruling(played.number, "orders", name, sample)
    return Question(code, {"character": name, "passages": passages}, answer, blocks=False, warns=True)


def _about_complications(played: Round) -> Iterator[Question]:
    for one in (*played.owed, *played.complications):
        if one.awaited and one.character in played.runners:
            # A result put into a round that is already posted would deal the later ones anew.
            key = "complications" if one.round == played.number else "overdue"
            answer = _ruling(played.number, key, one.character, _sample_roll(played.runners[one.character]))
            urgent = one.kind == "disaster" and (one.round < played.number or played.ending is not None)
            code = "complication-left" if played.ending else "complication-roll"
            facts = {"character": one.character, "round": one.round}
            yield Question(code, facts, answer, urgent, warns=played.ending is not None and not urgent)


def _about_fatigue(played: Round, rules: ChaseRules) -> Iterator[Question]:
    """What a failed obstacle costs depends on how the runner travels, which no sheet says."""
    met = (*played.settled, *played.complications)
    failed = Counter(one.character for one in met if one.test and not one.test.result.successes)
    following = rules.turns.get(played.number + 1)
    for name, count in () if played.ending else failed.items():
        runner = played.runners.get(name)
        if runner and not runner.fate and not (following and name in following.wounds):
            facts = {"character": name, "round": played.number + 1, "count": runner.wounds + count}
            answer = Answer(("turns", str(played.number + 1), "wounds"), {name: runner.wounds + count})
            yield Question("obstacle-failed", facts, answer, blocks=False, warns=True)


def _about_standings(played: Round, rules: ChaseRules) -> Iterator[Question]:
    running = {name: runner for name, runner in played.runners.items() if not runner.fate}
    sides, far = {name: runner.side for name, runner in running.items()}, rules.house.escape_lead
    out = ("turns", str(played.number))
    closing = [runner for runner in played.runners.values() if runner.surge and runner.surge.kind == "close"]
    if len(closing) > 1:
        yield Question("catch-ups-stack", {"characters": tuple(one.name for one in closing)}, blocks=False)
    if played.ending:
        if played.ending.cause in ("finish-tie", "limit"):
            yield Question(played.ending.cause, {"characters": played.ending.names}, blocks=False)
        for name in attacked_at_the_end(played):
            answer = Answer(out, {"out": [*played.rulings.out, name]})
            yield Question("attacked-at-the-end", {"character": name}, answer, blocks=False, warns=True)
        return
    caught = []
    for name, runner in running.items():
        gaps = [running[other].tokens - runner.tokens for other in opponents(name, sides)]
        if gaps and min(gaps) >= far:
            answer = Answer(out, {"out": [*played.rulings.out, name]})
            yield Question("straggler", {"character": name, "gap": min(gaps)}, answer, blocks=False)
        elif runner.move.sheet.role == "quarry" and runner.before > runner.tokens and 0 in gaps:
            caught.append(name)
    if caught:
        yield Question("caught-up", {"characters": tuple(caught)}, Answer(out, {"last": True}), blocks=False)
