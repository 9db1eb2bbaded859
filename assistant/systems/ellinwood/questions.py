"""The open questions of a turn that no single test raises."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from assistant.campaign.model import Campaign
from assistant.campaign.writing import Answer
from assistant.parsing.deeds import ATTACKS, deeds_done, is_attack, is_waiting, quits_deed
from assistant.parsing.npc_plans import planners, told_plans
from assistant.parsing.plan_sums import price_by_units
from assistant.parsing.stems import named
from assistant.parsing.terms import announced_replan_moment, last_moment_named
from assistant.patterns import rare
from assistant.systems.ellinwood.fight import PlayedTurn, may_replan
from assistant.systems.ellinwood.lanes import Hold
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.order import Order
from assistant.systems.ellinwood.stand_ins import stand_in_cost
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import opponent_of, target_of_attack
from assistant.systems.gm_words import gm_words, open_gm_words
from assistant.systems.report import CheckedPost, Report
from assistant.systems.seats import Seat
from assistant.systems.strangers import strangers

_SURPRISE = re.compile("неожиданност|врасплох|surprise", re.IGNORECASE)
_REST_OF_TURN = rare(r"(?i)(?:остаток|до конца|весь) хода?|\bостальное|оставшееся время|rest of (?:the|my) turn")
_ALERT = re.compile(
    r"начеку|наготове|настороже|\bготов|\bкроме\b|(?<!не )\b(?:ждал|ожидал)|\bнет\s*$|alert|ready", re.IGNORECASE
)


def ask_about(
    played: PlayedTurn, campaign: Campaign, orders: Mapping[Fraction, Order], absent: tuple[str, ...]
) -> None:
    tester = played.tester
    _ask_about_surprise(played, campaign)
    for hold in played.holds():
        _ask_about_hold(played, hold)
    for hold in played.unsettled:
        tester.ask(
            "earlier-open", None, character=hold.step.character, item=hold.step.text, turn=played.turn.number - 1
        )
    for entry in played.entries():
        if entry.step.doubts:
            _ask_which_action(played, Hold(entry.step, entry.start, "cost"))
    for name in (name for name in absent if name not in played.rulings.skipped):
        answer = tester.plan_ruling(name, "…")
        tester.ask("player-absent", answer, character=name)
    _ask_about_npcs(played, campaign)
    _offer_strangers(played, campaign)
    _ask_about_ties(played, orders)
    _ask_about_replans(played)
    _ask_about_blows(played, orders)


def note_late_joiners(turns: Sequence[PlayedTurn], campaign: Campaign) -> None:
    """A newcomer's sheet says when they joined, or the turns before would begin to wait for them."""
    *earlier, played = (one for one in turns if one.turn.fight == turns[-1].turn.fight)
    known = {*campaign.cast, *(name for one in earlier for name in one.moves)}
    questions = played.tester.questions
    for place, question in enumerate(questions if earlier else ()):
        if question.code == "sheet-missing" and question.answer and question.facts["character"] not in known:
            values = {**question.answer.values, "joined": played.turn.number}
            questions[place] = question._replace(answer=question.answer._replace(values=values))


def _ask_about_surprise(played: PlayedTurn, campaign: Campaign) -> None:
    """C3: only the campaign file says who was surprised, so a roll for it or a word of it is never passed over."""
    if played.turn.number != 1 or played.rulings.surprise_ruled:
        return
    sentences = [one for one in re.split(r"[.!?\n]", gm_words(played.turn.seats)) if _SURPRISE.search(one)]
    sentences = [" ".join(part for part in one.split(",") if not _ALERT.search(part)) for one in sentences]
    names = [
        name
        for name in dict.fromkeys([*played.moves, *campaign.cast])
        if (name in played.moves and played.moves[name].first_roll("surprise"))
        or any(named(sentence, [name]) for sentence in sentences)
    ]
    if names:
        played.tester.ask("who-surprised", Answer(("turns", "1"), {"surprised": names}), characters=tuple(names))


def _ask_which_action(played: PlayedTurn, hold: Hold) -> None:
    step = hold.step
    answer = played.tester.item_ruling(step, played.moves[step.character], "action", action=step.doubts[0])
    played.tester.ask("which-action", answer, character=step.character, item=step.text, actions=step.doubts)


def _ask_about_hold(played: PlayedTurn, hold: Hold) -> None:
    tester, step = played.tester, hold.step
    move = played.moves[step.character]
    if hold.other:
        free = played.lanes[step.character]
        end = next((entry.until for entry in free.entries if entry.step is hold.other), hold.at)
        answer = tester.item_ruling(step, move, "start", start=end)
        tester.ask("items-clash", answer, character=step.character, item=step.text, other=hold.other.text)
    elif step.doubts:
        _ask_which_action(played, hold)
    elif hold.cause == "cost":
        later = [one.start for one in move.steps if (one.track, one.number) == (step.track, step.number + 1)]
        gap = later[0] - (step.start or hold.at) if later and later[0] is not None else None
        sample = gap if gap and gap > 0 else price_by_units(step.text) or stand_in_cost(step.text) or Fraction(1)
        twins = (one.claimed for one in move.steps if one.claimed and one.is_named_by(step.text))
        sample = next(twins, sample)
        if _REST_OF_TURN.search(step.text) and hold.at < played.points:
            sample = played.points - hold.at
        sample = Fraction(0) if quits_deed(step.text) else sample
        tester.ask(
            "cost-missing",
            tester.item_ruling(step, move, "cost", cost=sample),
            character=step.character,
            item=step.text,
        )


def _ask_about_npcs(played: PlayedTurn, campaign: Campaign) -> None:
    number = played.turn.number
    plans = told_plans(open_gm_words(played.turn.seats), played.npcs)
    for name, member in campaign.cast.items():
        present = member.plays(number) and name not in played.out
        move = played.moves.get(name)
        if name in played.rulings.plans and move and not move.steps:
            played.tester.ask("plan-unread", None, character=name)
        elif present and (taken := played.posted_plans.get(name)):
            answer = played.tester.plan_ruling(name, taken)
            played.tester.ask("npc-plan-posted", answer, blocks=False, character=name)
        elif member.npc and present and not (move and move.steps) and (told := plans.get(name)):
            answer = played.tester.plan_ruling(name, told, is_sample=False)
            played.tester.warn("npc-plan-told", answer, character=name, passage=told)
        elif member.npc and present and not (move and move.steps):
            answer = played.tester.plan_ruling(name, "…")
            played.tester.ask("npc-idle", answer, blocks=False, character=name)


def _offer_strangers(played: PlayedTurn, campaign: Campaign) -> None:
    """With no sheet, an enemy can do nothing back."""
    known = {*played.moves, *played.npcs, *played.out}
    known.update(name for member in campaign.cast.values() for name in (member.name, *member.aliases))
    for name in planners(gm_words(played.turn.seats)):
        if not named(name, known):
            played.tester.warn("npc-unlisted", Answer(("characters", name), {"npc": True}), character=name)
            known.add(name)
    attacks = (entry.step.text for entry in played.entries() if deeds_done(entry.step.text) & {"aim", *ATTACKS})
    for name in dict.fromkeys(strangers(attacks, known, played.turn.seats)):
        played.tester.ask("target-unlisted", Answer(("characters", name), {"npc": True}), blocks=False, character=name)


def _ask_about_ties(played: PlayedTurn, orders: Mapping[Fraction, Order]) -> None:
    tester = played.tester
    sheetless = {one.facts["character"] for one in tester.questions if one.code == "sheet-missing"}
    for moment, order in orders.items():
        ending = [entry.step for entry in played.entries() if entry.end == moment]
        # It can't matter who is first to finish waiting.
        acting = [name for name in order.names if any(s.character == name and not is_waiting(s.text) for s in ending)]
        ties = [order.tie(*pair) for pair in combinations(acting, 2)]
        reasons = {tie.reason for tie in ties}
        # A sheet that has been asked for will settle the tie, unless someone has no roll either.
        untested = {name for name in order.names if not tester.made(name, "speed")}
        if reasons & {"unknown", "d2"} and not (untested and untested <= sheetless):
            code = "tie-open" if "unknown" in reasons else "tie-by-d2"
            answer = tester.ruling("ties", "order", order=order.names, at=moment)
            unordered = ((tie.first, tie.second) for tie in ties if tie.reason == "unknown")
            blocks = any(_may_matter(pair, ending, played) for pair in unordered)
            drawn = {name for tie in ties if tie.reason == "d2" for name in (tie.first, tie.second)}
            names = [name for name in order.names if code == "tie-open" or name in drawn]
            unknown = tuple(name for name in names if name in untested)
            tester.ask(code, answer, blocks=blocks, at=moment, characters=tuple(names), unknown=unknown)


def _may_matter(pair: tuple[str, str], ending: Sequence[Step], played: PlayedTurn) -> bool:
    """Who of two is first can't matter if only one has a result to get, and that against a third."""
    staked = [step for step in ending if step.character in pair and (step.tested or is_attack(step.text))]
    everyone = sorted({*played.moves, *played.npcs})
    both = len({step.character for step in staked}) > 1
    return both or any(opponent_of(step, everyone) in (None, *pair) for step in staked)


def recall_open_replans(before: PlayedTurn, played: PlayedTurn) -> None:
    """Until its moment is named, the plan that a player gave up is the one that carries over."""
    ruled = {ruling.character for ruling in before.rulings.replans}
    for name, move in before.moves.items():
        carries = name in played.lanes and any(entry.start < 0 for entry in played.lanes[name].entries)
        if carries and move.second_plan and move.replans and name not in ruled and may_replan(before, move):
            at = _likely_moment(before, move, move.second_plan)
            answer = before.tester.ruling("replans", "at", character=name, at=at)
            played.tester.warn("replan-left-open", answer, character=name, turn=before.turn.number)


def _ask_about_replans(played: PlayedTurn) -> None:
    tester = played.tester
    ruled = {ruling.character for ruling in played.rulings.replans}
    for name, move in played.moves.items():
        if move.second_plan:
            at = _likely_moment(played, move, move.second_plan)
            answer = tester.ruling("replans", "at", character=name, at=at)
            if not move.replans and move.is_rewritten:
                tester.ask("second-plan", answer, blocks=False, character=name)
            elif not move.replans:
                tester.warn("second-plan", answer, character=name)
            elif may_replan(played, move) is False:
                forced = tester.ruling("replans", "at", character=name, at=at, force=True)
                tester.warn("replan-unearned", forced, character=name)
            else:
                tester.ask("replan-moment", answer, character=name)
    tested = [move for move in played.moves.values() if move.posts and "reaction" in move.due and not move.npc]
    if able := tuple(move.character for move in tested if move.character not in ruled and may_replan(played, move)):
        answer = tester.ruling("replans", "at", character=able[0], at=Fraction(1))
        tester.ask("may-replan", answer, blocks=False, characters=able)


def _likely_moment(played: PlayedTurn, move: Move, seat: Seat) -> Fraction:
    """The GM's word in the thread, else the player's, else the moment that the GM has given another."""
    moments = (
        announced_replan_moment(gm_words(played.turn.seats)),
        next((step.start for steps in move.replans or [move.steps] for step in steps[:1]), None),
        announced_replan_moment(seat.read.markup.plain),
        move.news_at,
        last_moment_named(seat.read.markup.plain, played.points, only_from=True),
        *(ruling.at for ruling in reversed(played.rulings.replans)),
    )
    return next((one for one in moments if one and one < played.points), Fraction(1))


def _ask_about_blows(played: PlayedTurn, orders: Mapping[Fraction, Order]) -> None:
    """We invent no hit or wound, so each shot that lands before someone's own item is the GM's to judge."""
    tester, entries = played.tester, played.entries()
    for entry in sorted(entries, key=lambda entry: (entry.end, entry.step.character)):
        if (
            not is_attack(entry.step.text)
            or entry.step.needs_no_test
            or entry.stopped is not None
            or entry.end > played.points
        ):
            continue
        target = target_of_attack(entry.step, entry.move, list(played.moves))
        test = tester.action(entry)
        tied = orders[entry.end].names if entry.end in orders else []
        sooner = target in tied[: tied.index(entry.step.character)] if tied else False
        theirs = [other for other in entries if other.step.character == target and not is_waiting(other.step.text)]
        later = [other for other in theirs if other.until > entry.end or (other.until == entry.end and not sooner)]
        if target and later and target not in played.out and (test is None or test.outcome.success):
            answer = tester.ruling("out", "at", character=target, at=entry.end, after=entry.step.character)
            items = tuple(dict.fromkeys(other.step.text for other in sorted(later, key=lambda other: other.end)))
            tester.ask(
                "blow-lands",
                answer,
                blocks=False,
                character=entry.step.character,
                item=entry.step.text,
                at=entry.end,
                target=target,
                items=items,
            )


def tell_moves_after_the_end(played: PlayedTurn, report: Report) -> None:
    """The GM may have ended the fight by mistake."""
    end = max((seat.index for seat in played.turn.seats), default=len(report.posts))
    later = (post for post in report.posts if post.seat.index > end and post.seat not in report.other_game)
    moved = [post.seat.character for post in later if post.seat.role == "player" and _rolls_for_combat(post)]
    if moved:
        played.tester.warn("moves-after-the-end", None, characters=tuple(dict.fromkeys(moved)))


def _rolls_for_combat(post: CheckedPost) -> bool:
    return post.turn is None and {"speed", "reaction"} <= {used.purpose for used in post.rolls}
