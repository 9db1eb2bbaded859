"""Russian-looking prose. It means nothing, but has thousands of word forms and a tail of names that never recur."""

from random import Random

_MASCULINE = (
    "стол стакан револьвер карабин фургон салун забор прилавок патрон выстрел шериф бармен загон каньон холм утёс "
    "закат рассвет табун жилет воротник сапог ремешок курган вокзал вагон паровоз склад амбар подвал чердак балкон "
    "порог карниз рукав карман кисет табак доллар слиток прииск овраг брод мост столб навес сундук засов аркан капкан "
    "бандит старик чужак сосед судебник приговор разговор шёпот грохот скрип запах дым туман ураган полустанок"
)
_FEMININE = (
    "шляп кобур карт колод монет стен крыш лестниц улиц площадк телег повозк бутылк кружк ламп штор пуговиц перчатк "
    "винтовк верёвк подков грив лощин равнин вершин дорог троп рек канав оград бочк скамейк витрин вывеск газет записк "
    "наград засад ссор угроз усмешк морщин бород царапин ран повязк фляг шпор пружин мушк гильз тишин жар прохлад искр"
)
_ADJECTIVES = (
    "стар пыльн ржав тяжёл холодн тёмн светл грязн мокр рван кожан железн медн деревянн каменн потёрт помят треснут "
    "выгоревш дымн душн пустынн дальн сонн устал хмур угрюм злобн нервн спокойн ленив быстр медленн осторожн внезапн "
    "странн знаком проклят бледн багров жёлт сер чёрн бел длинн кривоват щербат скрипуч шершав гладк липк тускл"
)
_VERBS = (
    "толкну двину дёрну кину тяну верну махну качну хвати кати тащи свети крути дави броси носи стави прави вали "
    "держа гляде смотре трога щупа маза чища сыпа лома гоня меня грыза пина швыря стуча шага бега рыва крыва"
)
_PREFIXES = ("", "", "", "по", "за", "при", "от", "под", "пере", "вы", "на", "у", "про")
_ADVERBS = (
    "медленно резко молча нехотя осторожно снова вдруг едва почти тотчас лениво устало украдкой наконец уже всё-таки "
    "по-прежнему кое-как невольно нарочно торопливо привычно неловко мельком напоследок заодно зачем-то"
)
_SYLLABLES = "бар вил гар дек жер кол лин мор нор пат рид сан тор фил хар чес шел эр бри кло дан мак ло ки вуд стон"
_LINKS = (", а ", ", но ", ", и ", ", пока ", ", когда ", ", хотя ", ", будто ", " — ", "; ", ", потому что ")
_SAID = ("сказал", "процедил", "крикнул", "прошептал", "бросил", "буркнул", "рявкнул", "ответил", "усмехнулся")
_CALLS = ("Стой", "Эй", "Тихо", "Назад", "Слушай", "Брось", "Не дури", "Ну-ка", "Чёрт", "Ложись", "Гляди")


def _spelled(stem: str, ending: str) -> str:
    return stem + (ending.replace("ы", "и") if stem[-1] in "гкхжчшщ" else ending)


class Prose:
    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self._lists = {words: words.split() for words in (_MASCULINE, _FEMININE, _ADJECTIVES, _VERBS, _ADVERBS)}

    def _word(self, words: str) -> str:
        return self.chance.choice(self._lists[words])

    def name(self) -> str:
        return "".join(self.chance.choices(_SYLLABLES.split(), k=self.chance.randint(2, 3))).capitalize()

    def thing(self, case: int) -> str:
        """`case` is 0 for the nominative, then the genitive, dative, accusative, instrumental and prepositional."""
        nouns, noun_endings, adjective_endings = self.chance.choice(
            (
                (_MASCULINE, ("", "а", "у", "", "ом", "е"), ("ый", "ого", "ому", "ый", "ым", "ом")),
                (_MASCULINE, ("ы", "ов", "ам", "ы", "ами", "ах"), ("ые", "ых", "ым", "ые", "ыми", "ых")),
                (_FEMININE, ("а", "ы", "е", "у", "ой", "е"), ("ая", "ой", "ой", "ую", "ой", "ой")),
            )
        )
        noun = _spelled(self._word(nouns), noun_endings[case])
        if self.chance.random() < 0.5:
            return noun
        return f"{_spelled(self._word(_ADJECTIVES), adjective_endings[case])} {noun}"

    def place(self) -> str:
        words, case = self.chance.choice((("у из от возле мимо", 1), ("к по", 2), ("за под над с", 4), ("в на", 5)))
        return f"{self.chance.choice(words.split())} {self.thing(case)}"

    def clause(self) -> str:
        pick = self.chance.choice
        who = self.name() if self.chance.random() < 0.2 else pick(("он", "она", "кто-то", self.thing(0)))
        verb = pick(_PREFIXES) + self._word(_VERBS) + pick(("л", "л", "ла", "ли", "лся", "лась"))
        parts = (who, pick(("", "", "не", self._word(_ADVERBS))), verb, self.thing(3), pick(("", self.place())))
        return " ".join(filter(None, parts))

    def sentence(self) -> str:
        text = self.clause()
        while self.chance.random() < 0.4:
            text += self.chance.choice(_LINKS) + self.clause()
        return text[0].upper() + text[1:] + self.chance.choice("......…!")

    def remark(self, bbcode: bool) -> str:
        """A line with a few spoken words, in one of the ways that players mark them."""
        pick = self.chance.choice
        words = f"{pick(_CALLS)}, {pick((self.name(), self.place(), self.thing(0)))}"
        author = f"{pick(_SAID)} он {self._word(_ADVERBS)}"
        forms = [
            f"— {words}!",
            f"- {words}, - {author}.",
            f"— {words}, — {author}. — {self.thing(0).capitalize()} {self.place()}!",
            f"«{words}!» — {author}.",
            f'Он {pick(_SAID)}: "{words}".',
        ]
        return pick([*forms, f"[b]— {words}![/b]", f"— [b]{words}[/b], — {author}."] if bbcode else forms)

    def thought(self, bbcode: bool) -> str:
        words = self.clause().capitalize()
        return f"[i]{words}…[/i]" if bbcode else f"«{words}», — подумал он."
