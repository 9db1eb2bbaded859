"""What only the GM can settle in a round."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from assistant.campaign.chase import TRAIT_DICE, ChaseRules
from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.parsing.declension import nominative
from assistant.parsing.stems import named
from assistant.parsing.terms import announced_rounds, announces_head_start
from assistant.parsing.told_roles import die_told, fleeing, others_told, passengers_told
from assistant.parsing.wordforms import NAME
from assistant.systems.chase.attacks import target_of
from assistant.systems.chase.card_questions import about_cards
from assistant.systems.chase.dice_checks import lacks_reroll
from assistant.systems.chase.late_changes import recounts
from assistant.systems.chase.model import Round, Runner
from assistant.systems.chase.moves import Move
from assistant.systems.chase.order_checks import unlisted_targets
from assistant.systems.chase.order_questions import about_declared, round_ruling, sample_surge
from assistant.systems.chase.outcome_questions import about_standings, about_surrenders
from assistant.systems.chase.posted_modifiers import unrecorded
from assistant.systems.chase.rounds import rules_of
from assistant.systems.findings import (
    correction_of,
    edited_posts,
    guessed_turn,
    master_messages,
    posted_rulings,
    rolls_under_message,
    set_aside,
)
from assistant.systems.gm_words import gm_words
from assistant.systems.report import Question
from assistant.systems.seats import Seat

ROLE_QUESTIONS = ("roles-unset", "roles-told")
_PURSUIT = re.compile(r"\b(?:погон[яиюе]|преследов|беглец|chase|pursu)", re.IGNORECASE)
_AIMED_AT = re.compile(rf"(?<= ){NAME}")
_RACE = re.compile(r"\b(?:гонк|скачк|заезд|race\b)", re.IGNORECASE)


def questions_about(rounds: Sequence[Round], campaign: Campaign) -> Iterator[Question]:
    """`rounds` are those of one chase, up to the one asked about."""
    played, rules = rounds[-1], rules_of(campaign)
    if rounds[0].number > 1 and not any(one.rulings.tokens for one in rounds):
        counts = dict.fromkeys(rounds[0].runners, 0)
        answer = Answer(("turns", str(rounds[0].number), "tokens"), counts, blanks=tuple(counts))
        yield Question("start-unknown", {"round": rounds[0].number}, answer)
    yield from _about_terms(rounds[0], played, rules)
    yield from _about_told_runners(played, campaign) if len(rounds) == 1 else _about_forgotten(rounds, campaign)
    yield from _about_told_passengers(played)
    # Whether the chase goes on without a runner hangs on the roles.
    is_race = any(code in campaign.checked.get(one.number, ()) for one in rounds[:-1] for code in ROLE_QUESTIONS)
    if not is_race or any(runner.fate for runner in played.runners.values()):
        yield from _about_roles(rounds[0])
    if len(rounds) > 1:
        yield from guessed_turn(played.turn, rounds[-2].turn)
        yield from set_aside(played.turn)
        yield from _about_round_before(rounds[-2])
        yield from _about_late_posts(rounds[-2], played)
        yield from _about_posted_tokens(rounds[-2], played)
    yield from _about_strangers(played, is_first=len(rounds) == 1)
    yield from _about_other_names(played, campaign)
    yield from _about_loners(rounds)
    # What may change the deal comes before any question about its cards.
    posted = posted_rulings(played.turn.seats, [name for name in played.runners if name not in played.rulings.out])
    yield from filter(None, (unrecorded(one, played, rules.house) for one in posted))
    yield from _about_rolls(played, campaign)
    yield from about_cards(played, rules)
    yield from (_with_habit(one, rounds) for one in about_declared(played))
    yield from _about_complications(played, rules)
    yield from _about_fatigue(played, rules)
    yield from _about_pursuers(played)
    yield from master_messages(played.turn.seats, has_plans=False)
    yield from edited_posts(played.turn.seats)
    yield from rolls_under_message(played.turn.seats)
    if played.tokens_known:
        yield from about_standings(played, rules)
    yield from about_surrenders(played, rules)


def _with_habit(question: Question, rounds: Sequence[Round]) -> Question:
    """An NPC that the GM has left without orders before may well stay so."""
    name = str(question.facts.get("character"))
    before = (one for one in rounds[:-1] if question.code == "npc-idle" and name in one.moves)
    was_idle = any(not one.moves[name].attacks and (own := one.vehicle_of(name)) and own.kept for one in before)
    return question._replace(facts={**question.facts, "as_before": True}) if was_idle else question


def _sample_roll(runner: Runner) -> list[int]:
    return [5, 3] if runner.move.sheet.has_wild_die else [5]


def _about_roles(played: Round) -> Iterator[Question]:
    """With no sides it is a race, which is hardly meant where someone pursues or catches up."""
    told = " ".join(seat.read.markup.plain for seat in played.turn.seats if seat.role == "gm")
    no_sides = not any(move.sheet.side for move in played.moves.values())
    pursued = any(move.npc or _pursues(move) for move in played.moves.values())
    if no_sides and len(played.runners) > 1 and (pursued or _PURSUIT.search(told)) and not _RACE.search(told):
        # The one who flees may have yet to be added.
        story = gm_words(played.turn.seats)
        # A passenger is on the driver's side, whoever that is.
        riders = {name for name, _ in passengers_told(story, played.moves) if name in played.unrolled}
        runners = tuple(name for name in played.runners if name not in riders)
        flees = tuple(name for name in fleeing(story, [*runners, *others_told(story, played.moves)]) if name in runners)
        likeliest = min(played.runners.values(), key=lambda one: (one.name not in flees, _pursues(one.move)))
        answer = Answer(("characters", likeliest.name), {"role": "quarry"}, blanks=("role",))
        code = "roles-told" if flees else "roles-unset"
        yield Question(code, {"characters": runners, "fleeing": flees}, answer, blocks=bool(flees), warns=not flees)


def _about_told_runners(played: Round, campaign: Campaign) -> Iterator[Question]:
    """Added after the first deal, a runner would change it."""
    known = [*played.moves, *(name for one in campaign.cast.values() for name in (one.name, *one.aliases))]
    known += [name for move in played.moves.values() for name in unlisted_targets(move, played)]
    told, has_roles = gm_words(played.turn.seats), all(one.sheet.side for one in played.moves.values())
    for name in others_told(told, known):
        values = {"npc": True, "die": die_told(name, told) or "d8"}
        flees = fleeing(told, [*played.runners, name])
        if has_roles and flees:
            values["role"] = "quarry" if name in flees else "pursuer"
        answer = Answer(("characters", name), values, blanks=("die",))
        # Without the one whom they all pursue, they would be racing each other.
        is_the_quarry = flees == [name] and not any(one.sheet.side for one in played.moves.values())
        yield Question("runner-told", {"character": name}, answer, blocks=is_the_quarry, warns=not is_the_quarry)


def _about_forgotten(rounds: Sequence[Round], campaign: Campaign) -> Iterator[Question]:
    """One whom the opening post names is asked about until the GM answers. To join now changes no posted deal."""
    dismissed = {key for one in rounds for key in campaign.checked.get(one.number, ())}
    for question in _about_told_runners(rounds[0], campaign):
        name, answer = str(question.facts["character"]), question.answer
        if answer and question.key not in dismissed and not named(name, rounds[-1].moves):
            joining = answer._replace(values={**answer.values, "joined": rounds[-1].number})
            yield question._replace(answer=joining, blocks=False, warns=True)


def _about_told_passengers(played: Round) -> Iterator[Question]:
    for name, driver in passengers_told(gm_words(played.turn.seats), played.moves):
        if name in played.unrolled and driver != name and driver in played.runners:
            answer = Answer(("characters", name), {"rides_with": driver})
            yield Question("passenger-told", {"character": name, "driver": driver}, answer)


def _about_pursuers(played: Round) -> Iterator[Question]:
    if {one.move.sheet.role for one in played.runners.values()} == {"quarry"} and not (played.gone or played.ending):
        yield Question("nobody-pursues", {}, None, blocks=False, warns=True)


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


def _about_strangers(played: Round, is_first: bool) -> Iterator[Question]:
    """One who ran in the rounds before would change the cards that were dealt in them."""
    joined = {} if is_first else {"joined": played.number}
    for name in dict.fromkeys(name for move in played.moves.values() for name in unlisted_targets(move, played)):
        answer = Answer(("characters", name), {"npc": True, "die": "d8", **joined}, blanks=("die",))
        yield Question("target-unlisted", {"character": name}, answer)


def _about_other_names(played: Round, campaign: Campaign) -> Iterator[Question]:
    """With one opponent, a name that the campaign lacks is likely one more of his."""
    for name, move in played.moves.items():
        unknown = [one for one in move.attacks if one.order.aim == "name" and not one.order.targets]
        for given in unknown[:1] if not unlisted_targets(move, played) else ():
            rival = target_of(given.order._replace(aim="foe"), name, played)
            written = _AIMED_AT.findall(given.seat.read.excerpt(given.order.span)) if given.seat else []
            if rival and rival in campaign.cast and len(written) == 1:
                facts = {"character": name, "alias": (alias := nominative(written[0])), "target": rival}
                answer = Answer(("characters", rival), {"aliases": [*campaign.cast[rival].aliases, alias]})
                yield Question("target-alias", facts, answer, blocks=False, warns=True)


def _about_loners(rounds: Sequence[Round]) -> Iterator[Question]:
    """Once both roles are given, an unmarked runner is on neither side."""
    played = rounds[-1]
    sheets = {name: runner.move.sheet for name, runner in played.runners.items() if runner.move.listed}
    if {"quarry", "pursuer"} <= {sheet.role for sheet in sheets.values()}:
        for name in (name for name, sheet in sheets.items() if not sheet.side):
            own = {sheet.role for other, sheet in sheets.items() if played.moves[other].npc and sheet.side}
            is_ally = played.moves[name].npc and own != {"quarry"}
            pursues = is_ally or any(_pursues(one.moves[name]) for one in rounds if name in one.moves)
            role = "pursuer" if pursues else "quarry"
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
        answer = round_ruling(left.number, "rolls", name, _sample_roll(left.runners[name]))
        yield Question("roll-lost", {"character": name, "round": left.number}, answer, blocks=False, warns=True)
    for name in left.undecided:
        answer = round_ruling(left.number, "surges", name, sample_surge(left.runners[name]))
        yield Question("surge-lost", {"character": name, "round": left.number}, answer, blocks=False, warns=True)


def _about_posted_tokens(left: Round, played: Round) -> Iterator[Question]:
    """The players plan by the track that was posted, and an edit or a late ruling may have moved it since."""
    for name, shown, count in (one for one in recounts(left, played) if one.character not in played.rulings.tokens):
        facts = {"character": name, "round": left.number, "shown": shown, "count": count}
        answer = Answer(("turns", str(played.number), "tokens"), {name: shown})
        yield Question("tokens-changed", facts, answer, blocks=False, warns=True)


def _about_rolls(played: Round, campaign: Campaign) -> Iterator[Question]:
    for name, runner in played.runners.items():
        move, facts = runner.move, {"character": name}
        if not move.listed:
            yield _about_newcomer(move, played)
        if name in played.unrolled:
            answer = round_ruling(played.number, "rolls", name, _sample_roll(runner))
            yield Question("npc-unrolled" if move.npc else "roll-missing", facts, answer, not played.past)
        if runner.test and name in played.unfinished:
            values = [own or sample for own, sample in zip(runner.test.throws[0], _sample_roll(runner), strict=False)]
            yield Question("roll-unfinished", facts, round_ruling(played.number, "rolls", name, values))
        if runner.test and (claimed := dict(runner.test.modifiers).get("claimed")):
            answer = round_ruling(played.number, "modifiers", name, claimed)
            yield Question("modifier-claimed", facts | {"claimed": claimed}, answer, blocks=False)
        if any(one.fate == "undeclared" for one in move.rerolls) and any(one.character == name for one in played.owed):
            answer = round_ruling(played.number, "rolls", name, _sample_roll(runner))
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


def _about_complications(played: Round, rules: ChaseRules) -> Iterator[Question]:
    """The GM's dice go to a runner's oldest complication, so only that one has an answer."""
    oldest = {one.character: one for one in reversed(played.owed)}
    for one in (*played.owed, *played.complications):
        if one.awaited and one.character in played.runners:
            # A result put into a round that is already posted would deal the later ones anew.
            key = "complications" if one.round == played.number else "overdue"
            given = rules.overdue.get(played.number, {}).get(one.character, ()) if key == "overdue" else ()
            dice = [*given, *_sample_roll(played.runners[one.character])]
            is_next = key == "complications" or one is oldest[one.character]
            answer = round_ruling(played.number, key, one.character, dice) if is_next else None
            urgent = one.kind == "disaster" and (one.round < played.number or played.ending is not None)
            # Once the quarry is away, no fall of a pursuer's can change that.
            is_moot = played.ending and "escape" in played.ending.cause and one.character not in played.ending.names
            urgent = urgent and not is_moot
            code = "complication-left" if played.ending else "complication-roll"
            code = "complication-next" if not is_next else "complication-further" if given else code
            code = (
                "disaster-outrun"
                if urgent and not played.ending and played.runners[one.character].fate == "escaped"
                else code
            )
            facts = {"character": one.character, "round": one.round, "given": given}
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
