"""Takes out of a plan the time that its player has already set aside for surprise."""

from fractions import Fraction

from assistant.lexicon import lexicon
from assistant.parsing.deeds import two_verbs
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.text import words

_STARTLED = rare(r"(?i)неожиданност|врасплох|опешил|surprise")
# Not the bare word, which a legend has too.
_OWN_DELAY = rare(r"(?i)(?:\bот|за|\bна) неожиданност|врасплох|опешил|(?:to|by|for) surprise")


def drop_own_delay(move: Move) -> None:
    """C3: the roll says how long surprise lasts, so «теряю очко от неожиданности» is not paid for again."""
    reads = [posted.seat.read for posted in move.posts if posted.steps]
    told = (read.text_of(part) for read in reads for part in (read.layout.parts.body, *read.layout.parts[2:]))
    if not any(_OWN_DELAY.search(text) for text in told):
        return
    lost = min((step.start or Fraction(0) for step in move.steps if step.number == 1), default=Fraction(0))
    for delay in [step for step in move.steps if step.number == 1 and _STARTLED.search(step.text)]:
        rest = [step for step in move.steps if step.track == delay.track and step is not delay]
        if rest and lexicon("deeds").kinds_in(words(delay.text)) <= {"wait"} and not two_verbs(delay.text):
            move.steps.remove(delay)
            lost = rest[0].start or delay.claimed or lost
    for step in move.steps:
        step.start = None if step.start is None else max(step.start - lost, Fraction(0))
