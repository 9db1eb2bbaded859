"""Tells whether two phrases name the same deed or the same character, across inflection."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from assistant.lexicon import lexicon, without_prefixes
from assistant.parsing.aspects import partners
from assistant.parsing.declension import forms
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_verb
from assistant.patterns import rare
from assistant.text import fold, words

_SHORTEST_STEM = 3
_ROOT = 4
_TARGET = rare(r" (?:во?|по|at) (?!него|неё|нее|нему|ней|того|him|her)([^,(]+)")
_PLACE = rare(r" (?:ко?|до|за|под|to) (?!него|неё|нее|нему|ней|конца)([^,(]+)")
_SIGNS_OF_REPEATING = ("жды", "раза", "ыстрела", "дара", "twice", "2", "3")
_REPEATED = rare(
    r"(?:, )?(?<!\w)(?:[Дд]важды|[Тт]рижды|twice|[xх×][23]"
    r"|(?:[Дд]ва|[Тт]ри|[23]) (?:раза|(?P<deed>выстрел|удар)а))\b"
)
# What someone else is helped, made or let to do, what is only threatened or prepared, and what is denied.
_NOT_OWN = rare(
    r"(?i)\b(?:не )?((?:помо[чг]|застав|прика[зж]|(?:по)?меша|угрожа|позвол|гото|пригото)\w+"
    r"|(?:вел|да)(?:ю|[еёи]т|е?ть)|про(?:шу|сить?)|грожу)(?: (?!и )\w+){0,2}? \w+(?:ть|ться|ти|чь)\b"
    r"|\b\w+ть не (?:буду|стану|будет|станет)|\b(?:вместо|не) \w+"
)
_LEAD_IN = rare(
    r"(?i)после \w+,? |пока [^,]{1,40}, |(?:на (?:бегу|ходу|скаку)|вс[её] это время|тем временем),? "
    r"|(?:\w+[аеиуя]в(?:шись)?|продолжая)\b[^,]{0,40}, "
)
_JOINT = rare(", | и ")
_AT_PRONOUN = rare(r" (?:во?|по) н(?:ег|е[ёемй]|и[хм])")
ATTACKS = {"shoot", "strike", "throw"}
_DOES = {"performs", "carry_on"}
_GAITS = {"run", "walk", "crawl", "ride"}
_MOVES = _GAITS | {"jump", "stand", "drop", "crouch", "hide"}
_NO_DEEDS = ("стрела", "стрелу", "стрелы", "стреле", "стрелой", "заряжен", "заряжена", "заряжено")
_CASES = ("ый", "ий", "ой", "ые", "ие", "ое", "ым", "им", "ом", "ых", "их", "ого", "его", "ому", "ему", "ую", "ая")
_PARTICIPLES = tuple(suffix + case for suffix in ("енн", "янн", "вш", "ющ") for case in _CASES)
_PREPOSITIONS = ("при", "под", "без", "для", "через")
_LETTING_GO = ("бросить", "бросаю", "бросает", "бросают", "бросил", "бросила", "кинуть", "кидаю", "кидает")
_ATTACK_NOUN = rare("огонь|стрельбу|(?:выстрел|удар)(?:[ыау]|о[вм])?|стрельбы|fire")
_CHANGED_ROOT = rare(r"до(\w+)а([^аеиоуыэюя]+)[ыи]ва")
# «Взвести курок» is common, and has none of these.
_SIGNS_OF_TRIGGER = (
    *("спуск", "крючок", "гашет", " пул", "залп", "азря", "ью ", "ьёт ", "ьет "),
    *("а курок", "му курок", "ю курок", "ну курок", "ать курок", "уть курок", "ет курок", "ёт курок"),
)
_TRIGGER = rare(
    r"(?i)\b(?:(?:на)?ж[аим]|дав[ил]|дерг|дёрг|тян)\w+ (?:на |за )?(?:спуск\w*|курок|крючок|гашетку)"
    r"|\b(?:(?:вы)?пус[кт]|вса[жд]|посыла|посла)\w+ (?:\w+ )?пул[юи]|\bда\w+ залп|\bспус\w+ оба курка"
    r"|\bразря[жд]\w+ \w+(?= (?:во?|по) (?-i:[А-ЯЁн]))|\bбь(?:ю|[её]т)(?= (?:из |навскидку|(?:во?|по) (?-i:[А-ЯЁ])))"
)
_SUFFIX = rare("(?<=....)(?:ирова|[ыиое]ва|[еа]н|к|а)$")


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer  # Slow to import, and only a campaign's actions and names need it.

    return snowballstemmer.stemmer(language)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_stemmer("english" if word.isascii() else "russian").stemWord(word[:40]))


def same_word(one: str, other: str) -> bool:
    """The stemmer cuts a name unevenly («Салли», «Флинта»), so one stem may be a little longer than the other."""
    if one == other:
        return True
    if one[:2] != other[:2]:
        return False
    short, long = sorted((stem(one), stem(other)), key=len)
    spare = 0 if len(short) < _SHORTEST_STEM else 1 if len(short) == _SHORTEST_STEM else 2
    return long.startswith(short) and len(long) - len(short) <= spare


@lru_cache(maxsize=4096)
def content_words(text: str) -> tuple[str, ...]:
    """The words of a phrase without prepositions and the like."""
    return tuple(
        word
        for word in words(text[:300])
        if word.isdigit() or (len(word) > 2 and "subordinate" not in lexicon("plan").kinds(word) and word != "the")
    )


def same_deed(one: str, other: str) -> bool:
    return bool(lexicon("deeds").kinds(one) & lexicon("deeds").kinds(other)) or _same_root(one, other)


def _same_root(one: str, other: str) -> bool:
    """«перевязываю» and «перевязка»."""
    return (
        same_word(one, other)
        or (one[:4] == other[:4] and len({_SUFFIX.sub("", stem(w)) for w in (one, other)}) == 1)
        or _are_aspects(one, other)
        # The stemmer takes «кадило» for a verb, and «кадилом» for a noun.
        or (len(one) > 4 and one.removesuffix("м") == other.removesuffix("м"))
    )


@lru_cache(maxsize=20_000)
def _partner_stems(word: str) -> frozenset[str]:
    return frozenset(stem(fold(partner)) for partner in partners(word)) if is_infinitive(word) else frozenset()


def _are_aspects(one: str, other: str) -> bool:
    """«отнять» and «отнимаю»."""
    if not (stems := _partner_stems(one)):
        stems, other = _partner_stems(other), one
    return bool(stems) and is_verb(other) and stem(other) in stems


@lru_cache(maxsize=20_000)
def likeness(one: str, other: str) -> int:
    """How many words two phrases share; a shared deed counts three. 0 if they name different deeds."""
    first, second = content_words(one), content_words(other)
    deeds = [lexicon("deeds").kinds_in(_own_clause(phrase)) for phrase in (one, other)]
    if deeds[0] and deeds[1] and not deeds[0] & deeds[1]:
        return 0
    if deeds[0] & deeds[1]:
        # «выстрел» is no closer to «ещё выстрел» than to «стреляю».
        first = tuple(word for word in first if not lexicon("deeds").kinds(word) & deeds[1])
    shared = sum(any(_same_root(word, twin) for twin in second) for word in first)
    return shared + 3 * bool(deeds[0] & deeds[1])


def is_noun_of(label: str, text: str) -> bool:
    """«уговоры» and «уговариваю», «захват» and «хватаю»: the root may have another prefix, or «о» for «а»."""
    verb = "".join(words(without_lead_in(text[:300]))[:1])
    if not is_verb(verb):
        return False
    roots = {root[:_ROOT].replace("а", "о") for root in (verb, *without_prefixes(verb)) if len(root) > _ROOT}
    nouns = (root for word in content_words(label)[:2] for root in (word, *without_prefixes(word)))
    return any(len(noun) >= _ROOT and noun[:_ROOT].replace("а", "о") in roots for noun in nouns)


def without_lead_in(text: str) -> str:
    """«После выстрела прячусь» and «Выстрелив, прячусь» name the shot only to say when."""
    lead = _LEAD_IN.match(text)
    rest = text[lead.end() :] if lead else ""
    return rest if any(map(is_verb, words(rest)[:3])) else text


def _own_clause(text: str) -> list[str]:
    """The words that say what is done, not when or at whom: «ждать, пока он выстрелит» is waiting."""
    if any(map(text.__contains__, _SIGNS_OF_TRIGGER)):
        text = _TRIGGER.sub("стреляю", text[:300])
    text = without_lead_in(text[:300])
    if not {"не", "вместо"}.isdisjoint(folded := words(text)) or any(map(is_infinitive, folded[1:])):
        text = _NOT_OWN.sub(r"\1", text)
    if text.startswith(("бросок ", "Бросок ")) and "missile" in lexicon("plan").kinds_in(words(text)[1:2]):
        text = "метнуть" + text[len("бросок") :]
    clauses = [words(clause) for clause in re.split(r" [-–—] |[(,]| так что | то ", text.replace(", так", " так"))]
    clauses = [part for clause in clauses for part in _joined_clauses(clause)] if " и " in text else clauses
    kept: list[str] = []
    for clause in clauses:
        for index, word in enumerate(clause):
            links = "subordinate" in lexicon("plan").kinds(word)
            if links and (
                (len(word) > 2 and word not in _PREPOSITIONS) or (index and not _verb_comes_late(clause, index))
            ):
                break
            if not _is_object(clause, index):
                kept.append(word)
    lets_go = any(word in _LETTING_GO for word in kept) and not _is_thrown(text)
    return [word for word in kept if not _only_looks_a_deed(word) and not (lets_go and word in _LETTING_GO)]


def _only_looks_a_deed(word: str) -> bool:
    """«стрелок», «заряженный», «метнусь»."""
    if word.startswith("метн"):
        return word.endswith(("сь", "ся"))
    return word.startswith(("стрелк", "стрелок")) or word in _NO_DEEDS or word.endswith(_PARTICIPLES)


def _joined_clauses(clause: list[str]) -> list[list[str]]:
    """«бегу к колодцу и стреляю» is two, but «жду, чтобы встать и выстрелить» has one deed."""
    for place, word in enumerate(clause[:-1]):
        if "subordinate" in lexicon("plan").kinds(word) and len(word) > 2 and word not in _PREPOSITIONS:
            break
        if word == "и" and is_verb(clause[0]) and (is_verb(clause[place + 1]) and not is_past(clause[place + 1])):
            return [clause[:place], *_joined_clauses(clause[place + 1 :])]
    return [clause]


def _verb_comes_late(clause: list[str], preposition: int) -> bool:
    """«ещё раз в Тоби стреляю»."""
    before = clause[:preposition]
    done = any(map(is_verb, before)) or lexicon("deeds").kinds_in(before)
    return not done and any(map(is_own_deed, clause[preposition + 2 : preposition + 4]))


def _is_object(clause: list[str], index: int) -> bool:
    """«заливаю огонь» and «считаю выстрелы» are no attacks, though «открываю огонь» is."""
    if not index or not _ATTACK_NOUN.fullmatch(clause[index]):
        return False
    before = clause[max(0, index - 2) : index]
    if clause[index] == "fire":
        return before[-1] in ("the", "a")
    if (
        "и" in before
        or lexicon("deeds").kinds_in(before) - {"wait", "look"}
        or lexicon("plan").kinds_in(before) & _DOES
    ):
        return False
    return any(map(is_verb, before))


def _is_thrown(text: str) -> bool:
    """«бросить стул в Билла» and «бросить динамит», but not «бросить дробовик» or «бросаю нож на пол»."""
    folded = words(text[:300])
    armed = "missile" in lexicon("plan").kinds_in(folded) and "на" not in folded
    return armed or len(folded) == 1 or _is_aimed(text)


def _is_aimed(text: str) -> bool:
    return bool(_TARGET.search(text) or _AT_PRONOUN.search(text))


def may_let_go(text: str) -> bool:
    """«бросить нож», at nobody: a throw, or a surrender."""
    folded = words(text)
    lets_go = any(word in _LETTING_GO for word in folded[:2])
    return lets_go and "weapon" in lexicon("plan").kinds_in(folded) and not _is_aimed(text)


def finishes(text: str, begun: str) -> bool:
    """«доопрокинуть» finishes «опрокинуть», and «домаливаюсь» «молюсь» or «допиваю» «пью», whose roots change."""
    verb = "".join(words(text)[:1])
    if not verb.startswith("до"):
        return False
    changed = _CHANGED_ROOT.match(verb)
    roots = (root[:4] for root in without_prefixes("".join(words(begun)[:1])))
    return bool(
        likeness(verb[2:], begun)
        or (verb[2:6] in roots and _is_long_enough(verb, text, begun))
        or (verb[3:6] == "ива" and fold(begun).startswith((f"{verb[2]}ью", f"{verb[2]}ить")) and not is_attack(text))
        or (changed and fold(begun).startswith(f"{changed[1]}о{changed[2]}"))
    )


def _is_long_enough(verb: str, text: str, begun: str) -> bool:
    """A short verb shares a root by chance, as in «добиваю Сэма» and «выбиваю дверь», so the rest must agree."""
    return len(verb) > 7 or (len(verb) == 7 and (len(words(text)) == 1 or bool(likeness(text, begun))))


def same_but_for_aspect(one: str, other: str) -> bool:
    """«вывести коня» and «вывожу коня»: the verbs are a pair, or begin alike and have the same words after them."""
    (verb, *rest), (twin, *more) = (words(phrase) or [""] for phrase in (one, other))
    same_rest = bool(rest) and len(rest) == len(more) and all(map(same_word, rest, more))
    return (verb[:3] == twin[:3] and same_rest) or _are_aspects(verb, twin)


def is_attack(text: str) -> bool:
    return bool(lexicon("deeds").kinds_in(_own_clause(text)) & ATTACKS)


def is_own_deed(word: str) -> bool:
    """A known verb in the first person: «целюсь»."""
    return is_first_person(word) and bool(lexicon("deeds").kinds(word) - {"wait"})


def quits_deed(text: str) -> bool:
    """«бросаю целиться» and «прекращаю стрельбу», but not «бросаю нож»."""
    verb, deed, *_ = (*words(text[:80]), "", "")
    verb, deed = (deed, verb) if deed.startswith("отмен") else (verb, deed)
    return "quit" in lexicon("plan").kinds(verb) and bool(is_infinitive(deed) or lexicon("deeds").kinds(deed))


def repetition(text: str) -> tuple[int, str]:
    """«стреляю дважды», «2 выстрела в Пита»: how many times, and the words for one of them."""
    found = _REPEATED.search(text) if any(map(text.__contains__, _SIGNS_OF_REPEATING)) else None
    if not found:
        return 1, text
    times = 3 if found[0].lower().lstrip(", xх×").startswith(("3", "тр", "thr")) else 2
    return times, " ".join(f"{text[: found.start()]} {found['deed'] or ''} {text[found.end() :]}".split())


def two_deeds(text: str) -> tuple[str, str] | None:
    """«выхватить кольт и выстрелить»: each half opens with a deed of its own."""
    first, _, second = text.partition(" и ")
    deeds = [lexicon("deeds").kinds_in(_own_clause(half)[:2]) - {"wait"} for half in (first, second) if second]
    return (first, second) if deeds and all(deeds) and deeds[0] != deeds[1] else None


def two_verbs(text: str) -> tuple[str, str] | None:
    """«выбиваю окно и стреляю»: two deeds, whether or not a list knows them."""
    joint = _JOINT.search(text, len(text) - len(without_lead_in(text)))
    halves = (text[: joint.start()], text[joint.end() :]) if joint else ("", "")
    first, second = (words(half) for half in halves)
    if not any(map(is_verb, first[:2])) or not any(map(is_verb, second[:1])):
        return None
    return (
        None
        if first[0] == "коли" or any("subordinate" in lexicon("plan").kinds(half[0]) for half in (first, second))
        else halves
    )


def is_another_deed(text: str, planned: Iterable[str]) -> bool:
    """«Бегу к двери» beside a plan to shoot, but not «Стреляю с левой» or «Жду ответа»."""
    verb = "".join(words(text[:40])[:1])
    kinds = lexicon("deeds").kinds(verb) - {"wait", "look", "aim"}
    if not kinds or not is_first_person(verb) or "?" in text or "next_turn" in lexicon("plan").kinds_in(words(text)):
        return False
    family = _GAITS if kinds & _GAITS else kinds
    return not any(lexicon("deeds").kinds_in(words(item)) & family for item in planned)


def leads_into_plan(text: str, planned: list[str]) -> bool:
    """«Целюсь» or «Открываю ворота» just before a plan that lacks it, but not «Усмехаюсь» or «Смотрю на него»."""
    folded = words(text[:80])
    if not folded or not is_first_person(folded[0]) or text.lstrip()[0] in '-–—«"':
        return False
    kinds = lexicon("deeds").kinds(folded[0])
    if "passive" in lexicon("plan").kinds(folded[0]):
        return False
    if kinds - {"aim"}:
        return is_another_deed(text, planned)
    return (bool(kinds) or len(folded) > 1) and not any(likeness(folded[0], item) for item in planned)


def is_movement(text: str) -> bool:
    return bool(lexicon("deeds").kinds_in(words(without_lead_in(text))[:3]) & _MOVES)


def is_waiting(text: str) -> bool:
    return lexicon("deeds").kinds_in(words(text)[:2]) == {"wait"}


def is_beyond_skill(text: str, skill: str) -> bool:
    """«швырнуть лавку» for «Метание ножей»: both name a weapon, and not the same."""
    named, *weapons = content_words(skill) or ("",)
    if not weapons or not lexicon("deeds").kinds(named) & ATTACKS:
        return False
    folded = words(_TARGET.split(f" {text}")[0])
    verb = next((place for place, word in enumerate(folded) if lexicon("deeds").kinds(word) & ATTACKS), len(folded))
    things = [word for word in content_words(" ".join(folded[verb + 1 :])) if not word.endswith(("о", "раз", "еще"))]
    return bool(things) and not any(word[:3] == weapon[:3] for word in words(text) for weapon in weapons)


def aims_at(text: str, names: Iterable[str]) -> bool:
    """«шарахнуть по Сэму»: a deed that no list knows, done at one of `names`."""
    target = _TARGET.search(text)
    return bool(target and named(target[1].partition(" ")[0], names) and not lexicon("deeds").kinds_in(words(text)))


def at_different_targets(one: str, other: str) -> bool:
    """«выстрел в Билла» and «выстрел в Салли». A phrase that names no target may mean either."""
    return _differ(_TARGET, one, other)


def to_different_places(one: str, other: str) -> bool:
    """«бег к двери» and «бег к окну»."""
    return _differ(_PLACE, one, other)


def _differ(aim: re.Pattern[str], one: str, other: str) -> bool:
    first, second = (content_words(found[1]) if (found := aim.search(text)) else () for text in (one, other))
    return bool(first and second) and not any(same_word(word, twin) for word in first for twin in second)


def fitting(text: str, names: Mapping[str, Iterable[str]]) -> list[str]:
    """The keys whose names are all found in `text`, the fullest fit only. More than one means a doubt."""
    scores = {key: max((_fit(text, name) for name in (key, *aliases)), default=0) for key, aliases in names.items()}
    best = max(scores.values(), default=0)
    return [key for key, score in scores.items() if score == best > 0]


@lru_cache(maxsize=20_000)
def _fit(text: str, name: str) -> int:
    wanted, present, own = content_words(name), content_words(text), _own_clause(text)
    if words(name) == words(text):
        return 1000
    if not wanted or not any(same_deed(word, twin) for word in wanted for twin in own):
        return 0
    if len(wanted) == 1 and _takes_out_a_thing(present, wanted[0]):
        return 0
    if "weapon" in lexicon("plan").kinds_in(present):
        present = (*present, "оружие", "weapon")
    if all(any(same_deed(word, twin) for twin in (*present, *own)) for word in wanted):
        return 1 + len(wanted)
    # A bare «взвести» is «Взвести курок», though a bare «выстрел» is no «Выстрел от бедра».
    return int(len(content_words(text)) == 1 and len(words(name)) == 2 and same_deed(wanted[0], present[0]))


def _takes_out_a_thing(present: tuple[str, ...], name: str) -> bool:
    """«достаю склянку» is no «Выхватить», though «достаю кольт» is."""
    draws = "draw" in lexicon("deeds").kinds(name) and not any(_same_root(name, word) for word in present)
    return draws and len(present) > 1 and "weapon" not in lexicon("plan").kinds_in(present)


def named(text: str, names: Iterable[str]) -> list[str]:
    """The characters that `text` mentions most fully, by any word of their names in any case."""
    present = words(text[:300])

    def is_present(part: str) -> bool:
        # The stemmer doesn't know that «Мексиканец» loses a vowel.
        return any(same_word(part, word) or word in forms(part) for word in present)

    scores = {name: sum(map(is_present, words(name))) for name in names}
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best > 0]
