"""Words the proof of a deal."""

from assistant.render.chase_view import card_name
from assistant.render.escaping import printable
from assistant.render.wording import Wording
from assistant.systems.chase.fairness import CheckedHand, Verdict


def verdict_text(verdict: Verdict, say: Wording) -> str:
    checked = sum(len(hand.shown) for hand in verdict.hands if hand.due is not None)
    whole = verdict.promise in ("kept", "late") and not verdict.missing and all(hand.due for hand in verdict.hands)
    outcome = "unfair" if not verdict.is_fair else "fair" if whole else "partly"
    # With another seed every hand differs, and that shows nothing more.
    hands = () if verdict.promise == "broken" else verdict.hands
    lines = [say(f"deal.promise.{verdict.promise}"), *(_hand(hand, say) for hand in hands)]
    lines += [say("deal.missing", round=verdict.missing)] if verdict.missing else []
    return printable("\n".join([*lines, "", say(f"deal.verdict.{outcome}", count=checked)])) + "\n"


def _hand(hand: CheckedHand, say: Wording) -> str:
    shown, due = (" ".join(card_name(card, say) for card in cards or ()) for cards in (hand.shown, hand.due))
    kind = "by-hand" if hand.due is None else "wrong" if hand.is_wrong else "right"
    return say(f"deal.hand.{kind}", round=hand.round, name=hand.name, shown=shown, due=due)
