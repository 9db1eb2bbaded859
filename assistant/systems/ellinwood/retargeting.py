"""Reads a short correction of one item's target, place or deed: «второй выстрел не в Пита, а в лампу»."""

from collections.abc import Sequence

from assistant.lexicon import ordinal
from assistant.parsing.deeds import TARGET, is_aiming, is_attack
from assistant.parsing.item_text import deed_alone
from assistant.parsing.matching import likeness
from assistant.parsing.swaps import PLACE, says_more, swap_in
from assistant.parsing.wordforms import TO_HIM_OR_HER
from assistant.patterns import rare
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.rewording import as_posted, in_full, stated_cost, written_out
from assistant.systems.ellinwood.steps import Step
from assistant.systems.ellinwood.targets import with_its_target
from assistant.systems.ellinwood.testing import Tester
from assistant.text import words

_PLACE = rare(rf"\b{PLACE}$")
_AT_THE_SAME = rare(rf" (?:(?:в|по) {TO_HIM_OR_HER}(?: же)?|туда же)\b")
_NTH_ATTACK = rare(
    rf"(?i)(?P<nth>\w+) (?:выстрел|удар|раз)(?: [-–—]| тоже| пусть| будет| лучше)* (?P<where>{PLACE})(?=[,.!]|$)"
)
_LAST = -1
_UPDATE = rare(r"(?i)^(?:upd|апд)\W+")
_AND_SHOOTS = rare(rf",? (?:и|потом) (?:стреляю|палю)(?: (?:(?:в|по) {TO_HIM_OR_HER}|туда|тоже)(?: же)?)?\W*$")
_RATHER = rare(rf"(?i)(?:(?:хотя|ой|а|нет|стоп|лучше|точнее|вернее|передумала?),? )+(?P<where>{PLACE})")
# With any of these, the passage says more than a new target.
_SAYS_MORE = rare(r"(?i)\b(?:если|иначе|когда|потом|и|или|не)\b|\d")


def offer_new_target(tester: Tester, move: Move, passage: str, code: str = "target-changed") -> bool:
    """Whether the open words `passage` could be turned into a ready answer."""
    bare = _UPDATE.sub("", passage)
    found = _retargeted(passage, move.steps) or _replaced(bare, move.steps) or _counted_attack(bare, move.steps)
    if not found or found[0].secret:
        return False
    step, line = found
    # «Первый выстрел не в…» leaves the later ones where they were.
    kept = {one: _spelt_out(one, move) for one in move.steps} if _place_named(passage) else {}
    answer = tester.plan_ruling(move.character, written_out(move.steps, kept | {step: [line]}), is_sample=False)
    tester.warn(code, answer, character=move.character, passage=passage, item=step.text, line=line)
    return True


def _place_named(text: str) -> int:
    return next((place for word in words(text) if (place := _LAST if word.startswith("последн") else ordinal(word))), 0)


def _spelt_out(step: Step, move: Move) -> list[str]:
    """«стреляю в него же» would follow the shot before it to the new target."""
    aimed = with_its_target(step.text, step, move, None) if _AT_THE_SAME.search(step.text) else step.text
    return in_full(step) if aimed == step.text else [aimed + stated_cost(step)]


def offer_second_target(tester: Tester, move: Move, step: Step, thought: Step) -> bool:
    """«стреляю в Пита (1), нет, лучше в фонарь (1)» is one item, whose second half has no verb."""
    new, old = _RATHER.fullmatch(thought.text), TARGET.search(step.text)
    if not new or not old or step.secret or thought.secret or move.replans:
        return False
    line = as_posted(step)[0].replace(old[0].rstrip(), f" {new['where']}", 1)
    kept = [one for one in move.steps if one is not thought]
    answer = tester.plan_ruling(move.character, written_out(kept, {step: [line]}), is_sample=False)
    tester.warn("target-changed", answer, character=move.character, passage=thought.text, item=step.text, line=line)
    return True


def offer_secret_target(tester: Tester, move: Move, passage: str) -> bool:
    """«На самом деле ползу не к кассе, а к золоту», in a master message: the open item becomes a secret one."""
    first, *shot = _AND_SHOOTS.split(passage.partition(". ")[0])
    found = None if move.replans or move.cover else _retargeted(first, move.steps) or _replaced(first, move.steps)
    if not found:
        return False
    step, line = found
    # A private block keeps an item's place in its list, which a master message doesn't.
    hidden = {one: as_posted(one)[0] for one in move.steps if one.secret} | {step: line}
    hidden |= _shots_after(step, line, move.steps) if shot else {}
    lines = {one: [f"[private]{text}[/private]"] for one, text in hidden.items()}
    answer = tester.plan_ruling(move.character, written_out(move.steps, lines), is_sample=False)
    tester.warn("target-changed-secretly", answer, character=move.character, passage=passage, item=step.text, line=line)
    return True


def _shots_after(aim: Step, line: str, steps: Sequence[Step]) -> dict[Step, str]:
    """The later attacks that name the aim's old target, with its new one."""
    old, new = TARGET.search(aim.text), TARGET.search(line)
    later = {one: as_posted(one)[0] for one in steps[steps.index(aim) + 1 :] if is_attack(one.text)}
    if not old or not new:
        return {}
    return {one: text.replace(old[0].rstrip(), new[0].rstrip()) for one, text in later.items() if old[0] in text}


def _replaced(passage: str, steps: Sequence[Step]) -> tuple[Step, str] | None:
    """«Не перевязываю, а обшариваю карманы». The new deed has no price, which is asked for next."""
    denied, _, deed = passage.partition(", а ")
    if not deed or deed_alone(passage) != deed or _SAYS_MORE.search(deed):
        return None
    meant = [step for step in steps if not step.secret and likeness(deed_alone(denied).replace("не ", ""), step.text)]
    return (meant[0], deed) if len(meant) == 1 else None


def _counted_attack(passage: str, steps: Sequence[Step]) -> tuple[Step, str] | None:
    """«Второй выстрел тоже в Стэна, Луи мне не видно» doesn't name the old target."""
    found = _NTH_ATTACK.match(passage)
    if not found or not (place := _place_named(found["nth"])) or any(map(says_more, passage[found.end() :].split(","))):
        return None
    attacks = [step for step in steps if is_attack(step.text)]
    for step in attacks[-1:] if place == _LAST else attacks[place - 1 : place]:
        old, line = TARGET.search(step.text), as_posted(step)[0]
        if old and (aimed := old[0].rstrip()) in line:
            return step, line.replace(aimed, f" {found['where']}", 1)
    return None


def _retargeted(passage: str, steps: Sequence[Step]) -> tuple[Step, str] | None:
    """The one item that the passage can mean, and its new line."""
    swap = swap_in(passage)
    if not swap:
        return None
    if any(swap.old.title() in step.text.split() for step in steps):
        swap = swap._replace(old=swap.old.title(), new=swap.new[0].upper() + swap.new[1:])  # «не питу а барту»
    lead = swap.lead if any(likeness(swap.lead, step.text) for step in steps) else swap.before
    alike = [step for step in steps if likeness(lead, step.text)] or list(steps)
    if place := _place_named(lead):
        # «второй раз» counts the attacks.
        counted = alike if len(alike) < len(steps) else [one for one in alike if is_attack(one.text)]
        alike = counted[-1:] if place == _LAST else counted[place - 1 : place]
    naming = [step for step in steps if f" {swap.old} " in f" {step.text.replace(',', ' ')} "]
    # «целюсь не в Пита, а…», where only the shot names him.
    is_aim = is_aiming(lead)
    # And «стреляю не в Пита», where only the aim does.
    stands_for_it = is_attack if is_aim else is_aiming if is_attack(lead) else None
    naming = [one for one in naming if one in alike] or [s for s in naming if stands_for_it and stands_for_it(s.text)]
    # «ещё раз» borrows its target from the shot before, and changes with it.
    naming = [step for step in naming if swap.old in as_posted(step)[0]] or naming
    if len(naming) == 1 and swap.old in (line := as_posted(naming[0])[0]):
        return naming[0], line.replace(swap.old, swap.new, 1)
    if len(naming) == 1 and swap.of_place:
        # «туда же» has its target from the shot before.
        text = naming[0].text.removesuffix(" ещё раз").replace(swap.old, swap.new, 1)
        return naming[0], text + stated_cost(naming[0])
    if not swap.of_place:
        return None
    # «не к кассе», of «ползу к двери кассы (4)».
    places = {step: where[0] for step in alike if (where := _PLACE.search(step.text))}
    near = [step for step, where in places.items() if likeness(swap.old, where)]
    if not naming and len(near) == 1 and places[near[0]] in (line := as_posted(near[0])[0]):
        return near[0], line.replace(places[near[0]], swap.new, 1)
    # «ещё выстрел» has its target from the shot before.
    if len(alike) == 1 and is_attack(text := alike[0].text) and not TARGET.search(text):
        line = as_posted(alike[0])[0]
        return (alike[0], line.replace(text, f"{_AT_THE_SAME.sub('', text)} {swap.new}", 1)) if text in line else None
    return None
