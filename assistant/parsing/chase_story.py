"""Reads orders given in ordinary words: «жму на газ, чтобы нагнать, и стреляю во Флинта»."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from assistant.parsing.cards import NamedCard
from assistant.parsing.chase_clauses import Clause, Sentence, Verb, Word, kinds, span_over, verbs
from assistant.parsing.chase_doers import Doer, Doers, declines, is_denied, is_supposed, is_told, is_unreal
from assistant.parsing.chase_fields import is_melee
from assistant.parsing.chase_names import Names
from assistant.parsing.chase_orders import SURGE_KINDS, AttackOrder, BennyOrder, CardOrder, Orders, SurgeOrder
from assistant.parsing.chase_targets import Mention, card_wish, is_addressed, mentions, targets_in
from assistant.parsing.chase_verbless import BARE_SURGES, bare_attack, bare_surge, opens_with_card
from assistant.parsing.wordforms import is_first_person, is_infinitive, is_past, is_present
from assistant.text import Span

# In one clause; it bounds the work, and no real clause comes near it.
_MOST_VERBS = 8
_BESIDE_A_RUNNER = {"leave": "away", "approach": "close", "overtake": "any"}
_ARMED = ("melee", "close_quarters", "plain")
_PREPOSITIONS = ("at", "with", "from", "beside")
_BESIDE_A_DEED = (*_PREPOSITIONS, *_ARMED, "and", "then", "else", "them", "foe", "ranged", "missile", "shot", "twice")
_STANCES = ("бедра", "живота", "плеча", "пояса", "души")
_NO_BARE_ATTACK = {"elsewhen", "would", "ready", "at_me", "bid", "retracts"}
_ASKS = ("откуда", "почему", "зачем", "что", "как", "где", "кто", "куда", "сколько")
_GOVERNING = {"intends", "so", "impersonal", "wish", "cannot_but"}
_BESIDE_A_WISH = {"бы", "мне", "нам", "хорошо", "вот", "только", "хоть", "эх", "еще", "теперь", "а", "и"}
_ATTACKS = ("ranged", "thrown", "blow", "melee", "attack", "noun", "aim")


class _Deed(NamedTuple):
    """A verb in its place. `earlier` and `later` are the rest of its sentence, the latter up to the next order."""

    verb: Verb
    words: Sequence[Word]
    earlier: Sequence[Word]
    later: Sequence[Word]
    conditional: bool

    @property
    def after(self) -> Sequence[Word]:
        """Its own words, up to the next verb of the clause."""
        rest = self.words[self.verb.end :]
        return rest[: next((verb.start for verb in verbs(rest) if verb.kind not in ("noun", "benny")), len(rest))]

    @property
    def objects(self) -> Sequence[Word]:
        after = self.after
        return after[: next((place for place, word in enumerate(after) if word.has("and", "if")), len(after))]

    @property
    def fronted(self) -> Sequence[Word]:
        """Its target, where that stands just before it: «по рейнджерам шмальну», but not «на повороте стреляю»."""
        pair = self.words[max(self.verb.start - 2, 0) : self.verb.start]
        is_aimed = len(pair) == 2 and pair[0].folded in ("в", "во", "по")
        return pair if is_aimed and (pair[1].is_name or not pair[1].folded.endswith(("е", "и"))) else ()


class Story:
    def __init__(self, orders: Orders, others: Names, doers: Doers) -> None:
        self.orders = orders
        self.others = others
        self.doers = doers
        # The one runner that the sentence before has named, for «стреляю в него».
        self.last_named: tuple[str, ...] = ()
        self.alternatives = False
        self.declined: Span | None = None

    def take(self, sentence: Sentence) -> None:
        everything = sentence.words
        shades, done, reactive = kinds(everything), 0, False
        conditional = bool(shades & {"if", "else"}) or any(map(_is_or_else, sentence.clauses[1:-1]))
        for clause in sentence.clauses if not sentence.is_question else ():
            words, rest = clause.words, everything[done + len(clause.words) :]
            later = rest[: next((one.start for one in verbs(rest) if one.kind != "aim"), len(rest))]
            for verb in islice(verbs(words), _MOST_VERBS):
                deed = _Deed(verb, words, everything[: done + verb.start], later, conditional)
                who = self.doers.of(everything, done + verb.start)
                supposed = is_supposed(verb, words)
                # «Если он выстрелит, стреляю в ответ» hangs on what only the GM knows.
                reactive = reactive or (supposed and verb.kind in _ATTACKS and who != "author")
                if "elsewhen" in kinds(words) or (supposed and (verb.kind not in SURGE_KINDS or who != "author")):
                    continue
                unsure = supposed or sentence.maybe_spoken or (is_unreal(verb, words) and not _is_wished(deed))
                self._deed(deed, "unsure" if who == "author" and (unsure or reactive) else who)
            if (bare := bare_surge(words)) and "surge" not in self.orders.headed:
                if bare == "hold":
                    self.declined = span_over(words)
                else:
                    self.orders.surges.append(SurgeOrder(bare, span_over(words)))
            is_plain = not (conditional or sentence.maybe_spoken or shades & _NO_BARE_ATTACK)
            if is_plain and not self.orders.attacks and "attack" not in self.orders.headed:
                self.orders.attacks.extend(
                    filter(None, [self._own(bare_attack(words, self.others), everything[:done])])
                )
            if opens_with_card(words) and "card" not in self.orders.headed and not self.orders.card:
                self.orders.card = (
                    CardOrder(wish, span_over(words)) if (wish := card_wish(words, True, later)) else None
                )
            done += len(words)
        self.doers.leave(everything)
        named = {one.names for one in mentions(everything, self.others)}
        self.last_named = named.pop() if len(named) == 1 else () if named else self.last_named

    def _own(self, attack: AttackOrder | None, earlier: Sequence[Word]) -> AttackOrder | None:
        """After another's deed, «Флинт стреляет, из ружья по Агате», it only says more of that."""
        return None if any(is_told(word) for word in earlier if word.may_be_verb) else attack

    def _deed(self, deed: _Deed, who: Doer) -> None:
        kind, headed = deed.verb.kind, self.orders.headed
        done_to_me = kind != "away" and any(word.has("at_me") for word in deed.after[:2])
        if kind in ("benny", "reroll"):
            self._benny(deed)
        elif who == "other" or done_to_me:
            return
        elif kind != "hold" and is_denied(deed.verb, deed.words):
            if deed.words[-1].folded == "догоняю" and any(word.folded in _ASKS for word in deed.later[:1]):
                return  # «Не догоняю, откуда у неё три жетона»
            # «Отрываться не стану» declines the surge; «не даю ему оторваться» doesn't.
            if kind in SURGE_KINDS and who == "author" and declines(deed.verb, deed.words) and "surge" not in headed:
                self.declined = span_over(deed.words)
            elif kind == "keep" and who == "author" and isinstance(card_wish(deed.words[:1], False), NamedCard):
                self.orders.doubts.append(("card", span_over(deed.words)))  # «Короля не беру»
        elif kind == "keep" and "card" not in headed:
            if who == "author" and (
                wish := card_wish(deed.objects, "card" in kinds(deed.words), [*deed.after, *deed.later])
            ):
                self.orders.card = CardOrder(wish, span_over(deed.words), deed.conditional)
        elif kind in (*SURGE_KINDS, *_BESIDE_A_RUNNER) and "surge" not in headed:
            self._surge(deed, who)
        elif kind in _ATTACKS and "attack" not in headed:
            self._attack(deed, who)

    def _surge(self, deed: _Deed, who: Doer) -> None:
        kind, objects, word = deed.verb.kind, deed.objects[:3], deed.words[deed.verb.start]
        at_runner = bool(mentions(objects, self.others) or kinds(objects) & {"them", "foe"})
        if kind == "leave":
            at_runner = (at_runner and objects[0].has("from")) or (
                not objects and (deed.verb.start > 0 or word.folded in ("ухожу", "уходим", "валим"))
            )
        of_the_forum = "forum" in kinds([*deed.words[: deed.verb.start], *objects])  # «Тему потом нагоню»
        if (
            "idle" in kinds(objects)
            or of_the_forum
            or (kind in _BESIDE_A_RUNNER and (not at_runner or who != "author"))
        ):
            return
        # «Нагоняет!» may be said of the pursuer.
        is_bare = kind == "close" and is_told(word) and not deed.earlier and not objects
        is_one_word = deed.verb.end - deed.verb.start == 1 and kinds([word], "orders")
        if is_bare or (is_one_word and not _is_wished(deed) and _is_judged(deed, self.others)):
            self.orders.doubts.append(("surge", span_over(deed.words)))
        elif who == "author":
            self.orders.surges.append(SurgeOrder(_BESIDE_A_RUNNER.get(kind, kind), span_over(deed.words)))
        elif kind != "any" and not is_told(word):
            self.orders.doubts.append(("surge", span_over(deed.words)))

    def _benny(self, deed: _Deed) -> None:
        """«Перебрасываю» is a benny only alone or about the dice: one may throw a leg over the saddle as well."""
        shades, word = kinds(deed.words), deed.words[deed.verb.start]
        if deed.verb.kind == "benny":
            spent = "spend" in shades and not mentions([word], self.others)
        else:
            spent = not deed.objects or bool(kinds(deed.objects, "labels") - {"attack"})
        spoken_of = deed.words[max(deed.verb.start - 2, 0) : deed.verb.end + 2]
        for_another = kinds(deed.words, "labels") & {"attack", "damage", "complication"}
        for_another |= kinds(deed.earlier, "labels") & {"complication"}
        if spent and not for_another and "not" not in kinds(spoken_of) and "benny" not in self.orders.headed:
            self.orders.benny = BennyOrder(span_over(deed.words), deed.conditional)

    def _attack(self, deed: _Deed, who: Doer) -> None:
        kind, after, span, attacks = deed.verb.kind, deed.after, span_over(deed.words), self.orders.attacks
        aim, named = _aim(deed.objects or deed.fronted), targets_in(after, self.others)
        if not named and deed.later[:1] and deed.later[0].folded == "а" and kinds(deed.later[:4]) >= {"mount", "at"}:
            named = targets_in([word for word in after if not word.has("not")], self.others)  # «не в Неда, а в коня»
        at_someone = bool(named) or aim == "name" or "them" in kinds(deed.objects)
        if kind == "noun" and not at_someone and len(attacks) == 1 and (times := _times(deed.words)) > 1:
            attacks *= times  # «Стреляю во Флинта, два выстрела».
            return
        # «Стрелять во Флинта — себе дороже».
        dismissed = not deed.earlier and is_infinitive(deed.words[0].folded) and "futile" in kinds(deed.later[:3])
        if dismissed or "nowhere" in kinds(deed.objects) or "warning" in kinds(deed.words):
            return
        # «Стрелять в шерифа — верная виселица» muses, and «в помощника шерифа» is at someone else.
        muses = not deed.earlier and is_infinitive(deed.words[0].folded) and _is_comment(deed.later)
        if muses or (who == "author" and _is_judged(deed, self.others)) or _is_at_retinue(after, self.others):
            self.orders.doubts.append(("attack", span))
            return
        if not _is_attack(deed, at_someone):
            # Anything may be thrown at a runner, but only the GM knows whether it is a weapon.
            thrown = kind == "thrown" and at_someone and kinds(deed.objects) & {"at", "gesture"} == {"at"}
            harmless = kinds(deed.objects) & {"idle", "mount"}
            if thrown or (who == "author" and not harmless and _may_be_attack(deed)):
                self.orders.doubts.append(("attack", span))
            return
        # With one other runner, whoever shoots at them can only be the author.
        if kind == "aim" or (who == "unsure" and not (named and len(self.others) == 1 and self._is_narrated(deed))):
            at_foe = kind != "aim" and aim == "foe" and "at" in kinds(deed.objects)
            # «целюсь не в Дока, а в его лошадь» is shown whole.
            span = span_over([*deed.words, *deed.later]) if deed.later[:1] and deed.later[0].folded == "а" else span
            self.orders.doubts.extend([("attack", span)] if at_someone or at_foe or deed.conditional else [])
            return
        melee = is_melee(deed.words[deed.verb.start : deed.verb.end + len(after)] if kind != "noun" else deed.words)
        # «всаживает нож», unlike «всаживает пулю».
        melee = melee or (deed.words[deed.verb.start].folded.startswith("вса") and is_melee(after))
        if kind == "attack" and not melee:
            melee = is_melee([*deed.words[: deed.verb.start], *deed.later]) and "ranged" not in kinds(after)
        times = _times([*deed.words, *deed.later[:3]])
        if "truth" in kinds(deed.earlier) and not any(word.has("and") for word in deed.earlier):
            attacks.clear()
        self.orders.adds = self.orders.adds or "besides" in kinds(deed.words[: deed.verb.start])
        further = [one.names for one in mentions(deed.later, self.others) if one.follows("at")]
        # «…во Флинта, потом в шерифа», «с двух рук: во Флинта и в шерифа».
        if (
            not deed.conditional
            and "not" not in kinds(deed.later)
            and (len(further) > 1 or (further and "then" in kinds(deed.later[:2])))
        ):
            # «…в патрульных, потом в шерифа», where nobody is called so.
            attacks += [AttackOrder(melee, (), "name", span)] if not named and aim != "foe" else []
            named, at_someone = list(dict.fromkeys([*named, *further])), True
        for targets in named or [self._implied(deed, aim)]:
            alike = (one for one in attacks if (one.melee, one.thrown) == (melee, kind == "thrown"))
            repeats = any(one.targets == targets or not at_someone for one in alike)
            if not repeats:
                attacks[:] = [one for one in attacks if one.targets or one.aim == "name" or one.melee != melee]
                self.alternatives = self.alternatives or (deed.conditional and len(named) < 2)
                inferred = not named and any(one.names == targets for one in mentions(deed.earlier, self.others))
                order = AttackOrder(melee, targets, aim, span, thrown=kind == "thrown", inferred=inferred)
                attacks += [order] * (times if len(named) < 2 else 1)

    def _is_narrated(self, deed: _Deed) -> bool:
        narrated = is_told(deed.words[deed.verb.start]) and not self.doers.first_person
        return narrated and deed.verb.kind != "blow" and not is_unreal(deed.verb, deed.words)

    def _implied(self, deed: _Deed, aim: str) -> tuple[str, ...]:
        """«Стреляю, целясь в Бена», «нагоняю Флинта и стреляю», «бью Флинта, иначе стреляю»."""
        ahead = [one for one in mentions(deed.later, self.others) if one.follows("at")]
        ahead = ahead or mentions(deed.fronted, self.others)
        if ahead or aim != "foe":
            return ahead[0].names if ahead else ()
        by_pronoun = "them" in kinds(deed.objects)
        level = by_pronoun or "reach" in kinds(deed.earlier)
        behind = [one for one in mentions(deed.earlier, self.others) if level or not one.follows("beside")]
        # «Тихону ору, чтоб заходил слева» speaks to a runner, and makes no target of him.
        behind = [one for one in behind if not is_addressed(one, deed.earlier) and not _is_spared(one, deed.earlier)]
        behind = _of_its_gender(behind, deed.objects)
        if behind or (self.orders.attacks and deed.conditional):
            return behind[-1].names if behind else self.orders.attacks[-1].targets
        return self.last_named if by_pronoun else ()

    def finish(self) -> None:
        """Of attacks joined by «если» or «иначе» one is made, and melee, the harder to get, is tried first."""
        if self.declined and not self.orders.surges:
            self.orders.surges.append(SurgeOrder("hold", self.declined))
        if self.alternatives:
            ordered = sorted(self.orders.attacks, key=lambda attack: not attack.melee)
            self.orders.attacks[:] = [one._replace(fallback=place > 0) for place, one in enumerate(ordered)]


def _of_its_gender(named: list[Mention], objects: Sequence[Word]) -> list[Mention]:
    """«Флинт целится в Агату, а я стреляю в него». A name's ending only chooses between those that are named."""
    said = {word.folded for word in objects}
    if (is_she := bool(said & {"нее", "ней"})) == bool(said & {"него", "нему"}):
        return named
    return [one for one in named if one.names[0].split()[0].endswith(("а", "я")) == is_she] or named


def _is_spared(mention: Mention, words: Sequence[Word]) -> bool:
    """«В Дока стрелять не стану, а…»"""
    rest = words[mention.start :]
    turn = next((place for place, word in enumerate(rest) if word.has("but")), 0)
    return "not" in kinds(rest[:turn])


def _times(words: Sequence[Word]) -> int:
    counted = kinds(words)
    return 3 if "thrice" in counted else 2 if "twice" in counted else 1


def _is_or_else(clause: Clause) -> bool:
    """«Поравняемся — бью, нет — стреляю» has no «если»."""
    said = [word.folded for word in clause.words if not word.has("and")]
    return said == ["нет"] or (len(said) == 2 and said[0] == "не" and clause.words[-1].has("luck", "reach"))


def _is_comment(rest: Sequence[Word]) -> bool:
    return bool(rest) and not any(kinds([word]) or kinds([word], "orders") for word in rest[:2])


def _is_judged(deed: _Deed, others: Names) -> bool:
    """«Палить совестно», «стыдно стрелять»: an infinitive hangs on a word beside it that we don't know."""
    before, after = deed.words[: deed.verb.start], deed.after

    def unknown(own: Sequence[Word]) -> list[Word]:
        free = [*own[:1], *(word for marker, word in pairwise(own) if not marker.has(*_PREPOSITIONS))]
        return [
            word for word in free if not word.has("intends", "manner", *_BESIDE_A_DEED) and not mentions([word], others)
        ]

    if not is_infinitive(deed.words[deed.verb.start].folded) or kinds(before) & _GOVERNING:
        return False
    return bool(unknown(before[-1:]) if unknown(before) else unknown(after))


def _is_wished(deed: _Deed) -> bool:
    """A surge costs nothing, so «нагнать бы» orders one; «нагнать бы, да конь устал» only sighs."""
    said = {word.folded for word in deed.words}
    is_bare = said - {word.folded for word in deed.words[deed.verb.start :]} <= _BESIDE_A_WISH
    objects = any(word.folded in ("да", "но", "только", "жаль") for word in deed.later[:1])
    is_surge = deed.verb.kind in ("away", "close") and is_infinitive(deed.words[deed.verb.start].folded)
    return is_surge and "бы" in said and is_bare and not objects


def _is_at_retinue(words: Sequence[Word], others: Names) -> bool:
    return any(one.follows("retinue") for one in mentions(words, others)[:1])


def _is_attack(deed: _Deed, at_someone: bool) -> bool:
    """«Бью по тормозам», «бросаю взгляд на Бена» and «выстрел Флинта прошёл мимо» are not."""
    kind, objects = deed.verb.kind, deed.objects
    if kind == "noun":
        before = deed.words[: deed.verb.start]
        surged = max((one.end for one in verbs(before) if one.kind in SURGE_KINDS), default=0)
        opens = all(
            word.has("melee", "ranged", "plain", "and", "then", "else") or word.folded in BARE_SURGES
            for word in before[surged:]
        )
        told = any(is_past(word.folded) or is_present(word.folded) for word in objects if word.may_be_verb)
        is_at_last = len(objects) > 2 and objects[-2].has("at") and not objects[0].text.istitle()
        bare = len(deed.words) == 2 and deed.words[0].folded == "атака"
        aimed = bool(objects) and (objects[0].has("at", "with") or kinds(objects[1:]) & {"melee", "ranged"} or bare)
        aimed = aimed or (is_at_last and objects[0].folded.endswith(("ой", "ей", "ом", "через")))
        return opens and at_someone and bool(aimed) and not told and "not" not in kinds(objects)
    if deed.verb.start and deed.words[deed.verb.start - 1].has("article"):
        return False
    if kind == "thrown":
        return (at_someone or (deed.conditional and len(objects) == 1)) and "missile" in kinds(objects)
    if kind == "blow":
        # «Если поравняемся, бью верзилу прикладом» is at a runner, whatever it calls him.
        at_foe = at_someone or (deed.conditional and "reach" in kinds(deed.earlier) and "melee" in kinds(objects))
        # «бью хлыстом по лицу»
        at_body = all(word.has(*_ARMED, "at", "foe") for word in objects) and "mount" not in kinds(objects)
        at_foe = at_foe or (at_body and "melee" in kinds(objects))
        armed = all(word.has(*_ARMED) or _is_wielded(word) for word in objects)
        return "idle" not in kinds(objects[:2]) and (at_foe or armed)
    return kind != "melee" or at_someone or not objects


def _is_wielded(word: Word) -> bool:
    """«томагавком», «бутылкой»: what may be thrown may be struck with."""
    return word.has("missile", "shot") and word.folded.endswith(("ом", "ем", "ой", "ей"))


def _may_be_attack(deed: _Deed) -> bool:
    """«Бью кочергой», «тараню верзилу», «мечу нож»: no list has every weapon, or every word for a runner."""
    kind, word = deed.verb.kind, deed.words[deed.verb.start]
    is_own = is_first_person(word.folded) and not word.has("pushes")
    if kind == "thrown":
        return is_own and "missile" in kinds(deed.objects) and "gesture" not in kinds(deed.objects)
    return (kind == "blow" and deed.conditional) or (kind in ("blow", "melee") and is_own)


def _aim(objects: Sequence[Word]) -> str:
    """What the words after a verb of attack point at, if not at a runner."""
    aimed_at = [word for marker, word in pairwise(objects) if marker.has("at")]
    # «отстреливаюсь от шерифа» names someone as well.
    aimed_at = aimed_at or [word for by, word in pairwise(objects) if by.folded == "от" and word.folded not in _STANCES]
    if any(word.text[0].isupper() and not word.has("me") for word in (*objects[:1], *aimed_at)):
        return "name"
    at_foe = "them" in kinds(objects) or all(word.has("foe", "plain") for word in aimed_at)
    return "foe" if at_foe else "thing"
