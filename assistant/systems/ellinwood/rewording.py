"""Items that can't be played as they are worded, and the plan written out as it was likely meant."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from assistant.lexicon import lexicon
from assistant.parsing.deeds import TARGET, is_attack, repetition, two_deeds, two_verbs
from assistant.parsing.item_text import is_further_attack
from assistant.parsing.matching import is_another_deed, likeness
from assistant.parsing.plan_signs import has_price
from assistant.parsing.plans import ACTION, MOVEMENT
from assistant.parsing.wordforms import is_first_person, is_present, is_verb, names_deed
from assistant.patterns import rare
from assistant.systems.ellinwood.cycles import cycle_of
from assistant.systems.ellinwood.moves import Move
from assistant.systems.ellinwood.steps import Step
from assistant.text import fold, words
from assistant.thread import MASTER_HEADING

_NO_ITEM = rare(r"(?i)[.!?…:«]|\b(?:если|не)\b|для вида\W*$")
_KEEP_IT_QUIET = rare(r"(?i)[,.] (?:только )?(?:остальным|никому|другим|игрокам) (?:\w+ ){0,2}не \w+\W*$")
_THEN_I_WILL = rare(r"(?i)(?:потом|затем) \w{2,}[ую]\b")
_INSTEAD = rare(r"(?i)\b(?:вместо|instead of) (?!этого|того|него|не[её]|that)")
_JOINT = rare(r"(?:,| [-–—]| и) (?:а )?(?:сразу |тут же |следом |дальше |после \w+ (?=\w+(?:[юу]|сь)\b))?")
_SUPPOSING = rare(r"(?i)(?:а )?(?:если|коли|когда|как только|в случае|if|when)\b|\w+[еёи]т(?:ся)? [-–—]")
_STRAY_COST = rare(
    r"(?<=[^\W\d] )(?<!\b\w )(?<!\b\w\w )[0-5][.,]5(?=$|,| и )|\([0-5](?:[.,]5)?\)"
    r"|(?<=[^\W\d]{3} )[1-5](?= и [^\W\d])"
    r"|\bэто (?:ещ[её] )?(?:[0-5]|одно|два|три)\b(?! \w+[аыи]\b)"
    r"| и за [0-5](?:[.,]5)? (?=\w+(?:[ую]|[еи]т)(?:с[ья])?\b)"
    r"|^(?i:со?|на) (?:[0-5](?:[.,]5)?|двух|тр[её]х|полутора) (?!рук|сторон|шаг|метр|ствол)"
)
_BUT_FIRST = rare(r"(?i)\b(?:но|только|а|but) (?:сначала|сперва|first)\W+$")
_OUT_OF_ORDER = rare(r"(?i)^(?:после того,? как|прежде,? чем|перед тем,? как)\b[^,]*$")
_SLIP = rare(
    r"(?:, | \(| [-–—] |(?:…|\.\.\.) ?)(?:ой|тьфу|пардон|вернее|точнее|то есть|нет)(?:,? (?:нет|то есть))?,? "
    r"(?:[а-яё ]{1,30}[.,] )?(?:лучше )?(?P<meant>(?:(?P<preposition>[а-яёВП][а-яё]{0,2}) )?[А-ЯЁ][^()]*)\)?$"
)
_PAUSE = r"(?:(?:,|…|\.\.\.) ?| )"
_LINK = "(?:во?|по|ко?|за|на|под)"
# «в Сэма, точнее в руку» only says more, so after a name it takes «нет».
_OTHER_TARGET = rare(
    rf"(?P<deed>[^,]+?) {_LINK} (?:[^,.…]+{_PAUSE}нет|[^,.…А-ЯЁ]+{_PAUSE}(?:то есть|вернее)),? "
    rf"(?:лучше )?(?P<meant>{_LINK} .+)"
)
_BETWEEN = rare(r"^между (?:выстрелами|ударами|ними),? ")
_NAME = rare(r" [А-ЯЁ]")
_BEFOREHAND = rare(
    r"(?i)\b(?:^(?:между|перед) (?:выстрел|удар)\w+|"
    r"предварительно|перед этим|до этого|^но (?:прежде|сначала|сперва)|beforehand)\b"
)


def miswritten(move: Move) -> Iterator[tuple[str, Step, Sequence[str] | None]]:
    """Each such item, with the code of its question and the lines to stand in its place."""
    between = _between_repeats(move.steps)
    for step in (one for one in move.steps if one not in between.values()):
        times, once = repetition(step.text)
        if cycle := cycle_of(step, move.steps):
            own = [cycle.deed + stated_cost(step)] if cycle.deed else []
            again = [own[0] if one is step else one.text + stated_cost(one) for one in cycle.again]
            yield "item-again", step, [*own, *again] if again else None
        elif step.restates and (split := _rest_and_deed(step.text)):
            yield "item-swallowed", step, [split[0], split[1] + stated_cost(step)]
        elif times > 1 and (step.tested or is_attack(step.text)):
            is_standard = step.action and step.action.cost is not None
            each = (step.claimed or 0) / times
            # A price that doesn't divide into half points is not that of them all, so each is asked for.
            cost = f" ({float(each):g})" if each and not 2 * each % 1 and not is_standard else ""
            pause = [_BETWEEN.sub("", between[step].text) + stated_cost(between[step])] if step in between else []
            yield "item-repeated", step, [once + cost, *[*pause, once + cost] * (times - 1)]
        elif not step.restates and (both := _joined_attacks(step.text) or _joined_deeds(step)):
            yield "item-compound", step, both
        elif meant := _without_slip(step.text):
            yield "item-slip", step, [meant + stated_cost(step)]
        elif _STRAY_COST.search(step.text):
            yield "item-two-costs", step, None
        elif step.number > 1 and step.track == ACTION and _may_head_a_list(step):
            yield "item-heading", step, None
        elif _INSTEAD.search(step.text) and not (move.cover and step.in_master_message):
            yield "item-instead", step, None
        elif step.start is None and _is_out_of_order(step, move.steps):
            yield "item-misordered", step, None


def _between_repeats(steps: Sequence[Step]) -> dict[Step, Step]:
    """«стреляю дважды, между выстрелами взвожу»: each repeated attack, and the item that belongs inside it."""
    pairs = ((one, then) for one, then in pairwise(steps) if then.text.startswith("между") and is_attack(one.text))
    return {one: then for one, then in pairs if _BETWEEN.match(then.text) and repetition(one.text)[0] > 1}


def _may_head_a_list(step: Step) -> bool:
    """«Список 2 (движения): бегу…», on a line of its own: words that we don't know as a heading."""
    label, colon, _ = step.text.partition(": ")
    if not colon or not step.words_before.endswith("\n") or len(words(label)) > 3 or names_deed(words(label)):
        return False
    return not _SUPPOSING.match(label) and "ариант" not in label


def _without_slip(text: str) -> str | None:
    """«стреляю в Сэма, вернее в Пита» was meant as «стреляю в Пита»."""
    slip = _SLIP.search(text) if _NAME.search(text) else None
    if not slip:
        found = _OTHER_TARGET.fullmatch(text) if any(sign in text for sign in ("нет", "то есть", "вернее")) else None
        return f"{found['deed']} {found['meant']}" if found else None
    link = slip["preposition"] or ""
    name = _NAME.search(text, 0, slip.start()) or (TARGET.search(text, 0, slip.start()) if link else None)
    if not name:
        return None
    deed = text[: name.start()]
    if link and " " in deed and len(deed.rpartition(" ")[2]) <= 3:
        deed = deed.rpartition(" ")[0]
    return f"{deed} {link.lower()}{slip['meant'].removeprefix(link)}"


def _rest_and_deed(text: str) -> tuple[str, str] | None:
    """«дозаряжаю, как управлюсь с патронами — взвожу»: a later clause opens with a deed of its own."""
    if _SUPPOSING.match(text):
        return None
    begun, _, then = text.partition(" и ")
    if begun.endswith(" как"):
        return None  # «стреляю, как и собирался»
    if names_deed(words(then)):
        return begun, then
    for joint in _JOINT.finditer(text):
        opening = "".join(words(text[joint.end() :])[:1])
        unlisted = not lexicon("deeds").kinds(opening) and (
            is_verb(opening) or (len(opening) > 2 and opening[-1] in "ую")
        )
        lead = words(text[: joint.start()])
        # «Док, кряхтя, доползает до саквояжа, достаёт револьвер»
        if not any(map(is_verb, lead)) and len(lead) < 3 and is_present(opening):
            continue
        told = is_present(opening) and any(map(is_present, lead))
        if unlisted or told or is_another_deed(text[joint.end() :], [text[: joint.start()]]):
            return text[: joint.start()], text[joint.end() :]
    return None


def without_the_rest(step: Step, move: Move) -> tuple[str, str] | None:
    """Of «доперекладываю серебро и ползу к двери»: the second deed, and the plan in which it stands alone."""
    split = _rest_and_deed(step.text) if step in move.steps else None
    return split and (split[1], written_out(move.steps, {step: [split[1] + stated_cost(step)]}))


def _joined_attacks(text: str) -> tuple[str, str] | None:
    """«стреляю в Сэма и ещё раз в Пита»."""
    first, _, second = text.partition(" и ")
    return (first, second) if second and is_further_attack(f"и {second}") and is_attack(first) else None


def _joined_deeds(step: Step) -> tuple[str, str] | None:
    """Two deeds at one price are the player's to join, unless it is the price of one: «выбиваю окно и стреляю (1)»."""
    if step.action and (two_deeds(step.action.name) or two_verbs(step.action.name)):
        return None
    if step.claimed is None and (step.action or step.doubts) and (both := two_deeds(step.text)):
        return both
    priced_as_one = step.action and step.cost is not None and step.cost == step.action.cost
    return two_verbs(step.text) if priced_as_one else None


def _is_out_of_order(step: Step, steps: Sequence[Step]) -> bool:
    """«…, но сначала достаю кольт»; but not «перед выстрелом взвожу» just before the shot."""
    if _OUT_OF_ORDER.match(step.text):
        return True
    if step.number == 1 or not (_BEFOREHAND.search(step.text) or _BUT_FIRST.search(step.words_before)):
        return False
    following = steps[steps.index(step) + 1 :][:1]
    return not (fold(step.text).startswith("перед ") and any(likeness(words(step.text)[1], s.text) for s in following))


def stated_cost(step: Step) -> str:
    return "" if step.claimed is None else f" ({float(step.claimed):g})"


def as_posted(step: Step) -> list[str]:
    if step.seat and step.span:
        return [step.seat.read.excerpt(step.span).lstrip("., ").removeprefix("и ")]
    return [_as_read(step)]


def _as_read(step: Step) -> str:
    return ("" if step.start is None else f"с {float(step.start):g}: ") + step.text + stated_cost(step)


def in_full(step: Step) -> list[str]:
    """A bare «ещё раз» would repeat whatever now stands above it."""
    posted = as_posted(step)
    is_short = step.roll_number is None and not set(words(step.text)) <= set(words(posted[0]))
    return [_as_read(step)] if is_short else posted


def _is_one_deed(passage: str) -> bool:
    """It is short, and the player's own, so it may stand as an item."""
    folded = words(passage)
    is_own = any(map(is_first_person, folded)) or bool(_THEN_I_WILL.match(passage)) or has_price(passage)
    # With a price, a deed under a condition is an item as it stands.
    deed = passage[len("если") :] if folded[:1] == ["если"] and has_price(passage) else passage
    return len(folded) <= 12 and is_own and not _NO_ITEM.search(deed)


def as_item(passage: str) -> str:
    """The part of a passage that may stand as an item, if any."""
    passage = _KEEP_IT_QUIET.sub("", passage)
    priced = [one for one in passage.split(". ") if has_price(one)]
    passage = priced[0] if len(priced) == 1 else passage
    return passage if _is_one_deed(passage) else ""


def as_secret_item(message: str) -> str:
    """The lines that add a master message to a written plan, or leave the GM a secret place for its deed."""
    return f"\n{MASTER_HEADING}:\nДействия:\n- {as_item(message) or '…'}" if message else ""


def mended(move: Move, steps: Sequence[Step]) -> str:
    """`steps` written out, with the move's miswritten items as they were likely meant."""
    changes = {step: lines for _, step, lines in miswritten(move)}
    moved = [then for one, then in _between_repeats(move.steps).items() if one in changes and one in steps]
    return written_out([step for step in steps if step not in moved], changes) or "…"


def with_secrets(steps: Sequence[Step]) -> str:
    """`steps` written out, the secret ones in a master message."""
    open_part, secret = (written_out([step for step in steps if step.secret == kind], {}) for kind in (False, True))
    return "\n".join([open_part, f"{MASTER_HEADING}:", secret]).strip() if secret else open_part


def written_out(steps: Sequence[Step], changes: Mapping[Step, Sequence[str] | None]) -> str:
    """A plan for the campaign file, in the player's own words."""
    lines = []
    for track, heading in ((ACTION, "Действия:"), (MOVEMENT, "Перемещения:")):
        listed = [f"- {line}" for step in steps if step.track == track for line in changes.get(step) or as_posted(step)]
        lines += [heading, *listed] if listed else []
    return "\n".join(lines)
