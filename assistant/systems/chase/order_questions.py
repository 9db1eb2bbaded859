"""What only the GM can settle about the surges, attacks and other deeds that a round's posts declare."""

import re
from collections.abc import Iterator
from functools import partial

from assistant.campaign.writing import Answer
from assistant.parsing.chase_aims import ruled_out, to_the_sentences_end
from assistant.parsing.chase_orders import BESIDE_AN_ORDER
from assistant.parsing.chase_reading import read_orders
from assistant.parsing.chase_unused import surrenders, told_deeds, unused_clauses
from assistant.parsing.markup import Spans
from assistant.parsing.npc_plans import tells_outcome
from assistant.parsing.post import read_text
from assistant.parsing.stems import named
from assistant.systems.chase.attacks import are_allies, has_no_card, labelled_melee, target_of
from assistant.systems.chase.likely_orders import likely_order
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.order_checks import open_doubts, unlisted_targets
from assistant.systems.findings import maybe_public
from assistant.systems.gm_words import open_gm_words
from assistant.systems.report import Question
from assistant.systems.seats import Seat
from assistant.text import Span

# The question about a grapple settles these as well.
_AS_TRICKS = ("attack", "branch", "condition")
_SENTENCE = re.compile(r"(?m)(?:^|(?<=[.!?] ))[^\W\d][^.!?\n]{0,200}")
_RAMS = re.compile(r"(?i)таран|\brams?\b")


def about_declared(played: Round) -> Iterator[Question]:
    yield from _about_orders(played)
    yield from _about_idle_rolls(played)
    yield from _about_other_deeds(played)


def round_ruling(number: int, key: str, name: str, sample: object) -> Answer:
    return Answer(("turns", str(number), key), {name: sample}, blanks=(name,))


def _sample_attack(played: Round, name: str) -> Answer:
    return round_ruling(played.number, "orders", name, "Атака: …, выстрел")


def sample_surge(runner: Runner) -> str:
    return "close" if runner.move.sheet.role == "pursuer" else "away"


def _about_orders(played: Round) -> Iterator[Question]:
    for name in played.undecided:
        facts = {"character": name, "size": getattr(played.runners[name].surge, "size", 0)}
        sample = sample_surge(played.runners[name])
        yield Question("surge-unchosen", facts, round_ruling(played.number, "surges", name, sample), not played.past)
    for name, move in played.moves.items():
        for seat in move.seats:
            secrets = [one.order.span for one in move.attacks if one.secret and one.seat is seat]
            secrets += [span for own, span in move.doubted_attacks if own is seat and seat.hides_order(span)]
            yield from maybe_public(seat, secrets)
        if unlisted_targets(move, played):
            continue  # The GM is asked to add the target first.
        answer = _sample_attack(played, name)
        aims = [target_of(given.order, name, played) for given in move.attacks]
        if any(aim not in played.moves and aim not in played.gone for aim in aims) and not has_no_card(name, played):
            yield Question("target-unclear", {"character": name}, answer)
        elif any(
            seat is None and (dict(orders.doubts).keys() - BESIDE_AN_ORDER or not orders.given)
            for seat, orders in move.said
        ):
            yield Question("orders-unread", {"character": name}, answer)
        elif doubted := list(open_doubts(move, played)):
            tricks = Spans(span for _, kind, spans in doubted if kind == "trick" for span in spans)
            doubted = [one for one in doubted if one[1] not in _AS_TRICKS or not all(map(tricks.touch, one[2]))]
            yield from (_about_doubt(played, name, *doubt) for doubt in doubted)
        elif move.idle_attack_dice:
            yield Question("attack-unread", {"character": name}, answer, blocks=False, warns=True)
        elif move.npc and not any(one.given for _, one in move.said) and (own := played.vehicle_of(name)) and own.kept:
            # The GM may have told of an attack in words that we didn't read.
            told = any(seat.read.text_of(seat.read.layout.parts.body) for seat in move.seats)
            idle = Question("npc-idle", {"character": name}, answer, blocks=False, warns=told)
            yield _about_told_attack(played, name) or idle


def _about_told_attack(played: Round, npc: str) -> Question | None:
    """«Шериф стреляет в Клэя», in the GM's own post, unless it is told with its outcome."""
    names = {name: (name,) for name in played.moves}
    for sentence in _SENTENCE.findall(open_gm_words(played.turn.seats)):
        subject, _, rest = sentence.partition(": ") if ": " in sentence[:40] else sentence.partition(" ")
        if named(subject, names) != [npc] or tells_outcome(rest):
            continue
        attacks = read_orders(
            read_text(f"{npc.split()[0]} {rest}" if ":" not in rest else rest), npc, names, True
        ).attacks
        if len(attacks) == 1 and len(attacks[0].targets) == 1:
            order = f"Атака: {attacks[0].targets[0]}, {'ближняя' if attacks[0].melee else 'выстрел'}"
            facts = {"character": npc, "passage": sentence.rstrip(".")}
            answer = Answer(("turns", str(played.number), "orders"), {npc: order})
            return Question("npc-order-told", facts, answer, blocks=False, warns=True)
    return None


def _about_idle_rolls(played: Round) -> Iterator[Question]:
    for name, move in played.moves.items():
        declared = {None, *(given.order.melee for given in move.attacks)}
        for pair in (one for one in move.rolled("attack") if move.attacks and labelled_melee(one) not in declared):
            answer = round_ruling(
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
        if found and not any(span for one, _ in read for span in surrenders(one)):
            facts = {"character": name, "passages": tuple(passage for passage, _ in found)}
            warns = any(aimed for _, aimed in found) and all(seat for seat, _ in move.said)
            yield Question("deeds-unplayed", facts, blocks=False, warns=warns)
        for passage in (one.excerpt(orders.revision) for one, orders in read if orders.revision):
            yield Question("order-revised", {"character": name, "passage": passage}, blocks=False)
        yield from _about_attacks(played, name)


def _about_attacks(played: Round, name: str) -> Iterator[Question]:
    move = played.moves[name]
    told = [one for one in move.attacks if one.seat and not one.order.headed and not one.order.fallback]
    if len({one.order.span for one in told}) > 1:
        answer = _sample_attack(played, name)
        yield Question("attacks-several", {"character": name, "count": len(told)}, answer, blocks=False, warns=True)
    for given in (one for one in move.attacks if one.seat):
        passage = given.seat.read.excerpt(given.order.span) if given.seat else ""
        target = target_of(given.order, name, played)
        if target and are_allies(name, target, played):
            answer = _sample_attack(played, name)
            facts = {"character": name, "passage": passage, "target": target}
            yield Question("attack-on-ally", facts, answer, blocks=False, warns=True)
        riders = played.runners[target].riders if target in played.runners else ()
        if riders and not given.order.targets and "ответ" in passage:
            kind = "ближняя" if given.order.melee else "выстрел"
            answer = round_ruling(played.number, "orders", name, f"Атака: {riders[0]}, {kind}")
            facts = {"character": name, "passage": passage, "target": str(target), "rider": riders[0]}
            yield Question("answer-at-rider", facts, answer, blocks=False, warns=True)
        if target and given.order.melee and _RAMS.search(passage):
            answer = Answer(("turns", str(played.number), "orders"), {name: "Атака: нет"})
            yield Question("attack-rams", {"character": name, "passage": passage}, answer, blocks=False, warns=True)
        if target and given.at_mount:
            yield Question("attack-on-mount", {"character": name, "passage": passage}, blocks=False, warns=True)
        elif target and given.seat and named(ruled_out(given.seat.read, given.order.span), [target]):
            answer = _sample_attack(played, name)
            yield Question("attack-on-spared", {"character": name, "target": target}, answer, blocks=False, warns=True)


def _about_doubt(played: Round, name: str, seat: Seat, kind: str, spans: tuple[Span, ...]) -> Question:
    quote = partial(to_the_sentences_end, seat.read) if kind == "attack" and len(spans) == 1 else seat.read.excerpt
    passages = tuple(map(quote, spans))
    code = f"order-{kind}" if kind in BESIDE_AN_ORDER else "order-unclear"
    answer = round_ruling(played.number, "orders", name, likely_order(played, name, kind, " ".join(passages)))
    return Question(code, {"character": name, "passages": passages}, answer, blocks=False, warns=True)
