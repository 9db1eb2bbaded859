"""C9. What is said aloud is marked ⟦so⟧ in each case."""

import re

import pytest

from assistant.parsing.post import read_text
from assistant.text import words
from tests.forum import PLAN, checked, codes, gm, lone, move, room

CASES = """
— ⟦Стой⟧, — сказал Джек. — ⟦Руки вверх⟧.
-⟦Стой⟧!-крикнул он.-⟦Ни шагу⟧!
-- ⟦Стой⟧, -- тихо сказала она, -- ⟦не надо⟧.
― ⟦Эй, в амбаре⟧! ― Он облизнул губы. ― ⟦Выходите⟧.
- ⟦Стой⟧ - сказал Джек - ⟦Не двигайся⟧
- ⟦Стой⟧ - Джек поднял ствол - ⟦а то выстрелю⟧
- ⟦Стой⟧! крикнул он. ⟦Назад⟧!
- ⟦Стой⟧, сказал он.
-⟦ну все,допрыгался⟧-сказал Текс и потянул кольт
— ⟦Дёрнешься, — и приговор готов⟧.
[b]БАХ![/b] Бочка брызнула.
[i][b]— ⟦До четверга⟧![/b][/i]
**— ⟦Стой⟧!**
«⟦Стой⟧!» — Джек поднял руку.
💬 — ⟦Стоять⟧!
💭 — Пристрелю!
— ⟦Ты — покойник⟧!
— ⟦Шевельнёшься, — и ты покойник⟧.
— ⟦Моё дело — сторона, а твоё — молчать⟧.
— ⟦Кто не спрятался — я не виноват⟧.
— ⟦Я сказал — стоять⟧!
— ⟦Один шаг — и стреляю⟧.
— ⟦Первый, кто дёрнется, — получит пулю⟧.
— ⟦Всё, что мне нужно, — это деньги⟧.
— ⟦Тот, кто это сделал, — мертвец⟧.
— ⟦Держи⟧. (Он бросил флягу.) ⟦Пей⟧.
— ⟦Держи (если сможешь) и пей⟧.
— ⟦Стой⟧, — револьвер смотрел Биллу в живот.
— ⟦Стой⟧, — поднимаю ствол. — ⟦Хватит⟧.
— ⟦Стой⟧, — говорю я.
— ⟦Стой⟧, — я поднял ствол, — ⟦и брось нож⟧.
— ⟦Стой⟧! — Я поднимаю ствол. — ⟦Брось нож⟧.
— ⟦Ну⟧, — короткий кивок в сторону двери, — ⟦иди⟧.
— ⟦Тише⟧, — шёпотом.
— ⟦Нет⟧. — Он подумал немного. — ⟦Никогда⟧.
— ⟦Нет⟧, — сказал он, подумав.
— ⟦Ложись⟧! — крикнул он и подумал: «Не успеет».
— ⟦Чёрт⟧, — пробормотал он про себя.
— ⟦Беги в «Подкову» и скажи: «Пора»⟧.
— ⟦Кто-нибудь, б-б-бросьте О'Брайену 45 патронов⟧!
Он встал и сказал: — ⟦Пошли⟧.
Он встал. — ⟦Пошли отсюда⟧.
Он поклонился и сказал: «⟦Уберите ружьё⟧».
«⟦Стой⟧, — сказал он, — ⟦не надо⟧».
«⟦Стоять⟧!» — рявкнул шериф. «⟦Руки⟧!»
„⟦Стоять⟧!“ — крикнула она.
"⟦Эй, дылда⟧!" - крикнул он.
Он заорал "⟦Ложись⟧!" и упал.
С криком «⟦За Техас⟧!» он бросился вперёд.
[b]⟦Брось железо⟧,[/b] - посоветовал он. - [b]⟦Живо⟧.[/b]
[b]⟦Тишина в зале⟧![/b]
Он обернулся. [b]⟦Кто здесь⟧?[/b] Никто не ответил.
[b]— ⟦Стой⟧, — сказал он. — ⟦Хватит⟧.[/b]
— ⟦Я сказал [b]стоять[/b], приятель⟧.
[i]— ⟦Тише⟧, — шепнула она.[/i]
[private="Салли"]— ⟦Беги⟧.[/private]
"⟦Keep down⟧," he said. "⟦This won't take long⟧."
“⟦It is⟧,” returned she; “⟦for I saw it⟧.”
'⟦Don't move⟧,' he said. '⟦It's loaded⟧.'
He turned and shouted, "⟦Run⟧!"
He spat. "⟦Try me⟧."
"⟦I am — was — the sheriff⟧."
—⟦Is it⟧? he said kindly. ⟦Then go⟧.
«Не успею», — подумал Джек.
«Не успею, — мелькнуло в голове. — Никак».
— Не успею, — подумал он. — Никак.
— Спокойно, — мысленно приказал он себе.
«Спокойно», — сказал он себе.
Он подумал: «Пора уходить».
Он подумал:\\n— Пора уходить.
«Сначала лестница. Бармен подождёт».
[i]— Только бы не осечка.[/i]
~ Четыре патрона — и всё ~
*«Только не сейчас!»*
Он хотел крикнуть: «Берегись!», но не смог.
Отец всегда говорил: «Не стреляй первым».
«Не стреляй первым», — учил его отец.
Кто-то крикнул: «Пожар!»
Вывеска гласила: «Вход с оружием запрещён!»
«Кольт» лёг в ладонь. В «Подкове» стало тихо.
Нож — оружие честное. Шесть лет — и ни одной ночи без сна.
[b]Джек[/b] встал, и [b]Билл[/b], не раздумывая, тоже.
[b]Салун, полдень[/b]
[b]Джек[/b] — лучший стрелок в округе.
[quote]— Выходи![quote]— Нет![/quote]— Выходи, трус![/quote]
[strike]— Да чтоб тебя![/strike]
> — Выходи!
В карманах:\\n- нож\\n- спички\\n- два доллара
((ребята, «извините», — сказал бы я, но поздно))
P.S. Мастер сказал: «Можно».
The sign reads "No Guns Allowed."
"Too slow," he thought.
They called him "Slim" back home.
His father used to say, "Never draw first."
""".strip().split("\n")


@pytest.mark.parametrize("case", CASES)
def test_what_is_said_aloud(case):
    text = case.replace("\\n", "\n")
    said = [word for marked in re.findall("⟦(.*?)⟧", text) for word in words(re.sub(r"\[/?b\]", "", marked))]
    speech = read_text(re.sub("[⟦⟧]", "", text)).speech
    assert [word for remark in speech.remarks if remark.counted for word in words(remark.text)] == said


def spoken(count):
    return " ".join(["слово"] * count)


@pytest.mark.parametrize(("count", "found"), [(15, []), (16, ["speech-too-long"])])
def test_c9_fifteen_words_are_allowed(count, found):
    assert codes(lone(move(f"— {spoken(7)}.\nОн помолчал.\n— {spoken(count - 7)}!\n{PLAN}"))) == found


def test_c9_a_doubt_warns_only_where_the_verdict_turns_on_it():
    assert codes(lone(move(f"— {spoken(10)}.\n«Ну {spoken(9)}».\n{PLAN}"))) == ["speech-uncertain"]
    assert codes(lone(move(f"— {spoken(5)}.\n«Ну {spoken(5)}».\n{PLAN}"))) == []


def test_c9_a_line_that_another_said_first_may_be_a_quotation_whose_frame_the_paste_lost():
    line = f"— {spoken(14)}!"
    posts = checked(room(gm("Ход 2."), ("Билл", move(f"{line}\n{PLAN}")), ("Джек", move(f"{line}\n— Да ну?\n{PLAN}"))))[
        "posts"
    ]
    assert [codes(post) for post in posts[1:]] == [[], ["speech-uncertain"]]


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("Он вкратце объяснил им свой план.", True),
        ("Джек крикнул, что сдаётся.", True),
        ("He told them that the bank was empty.", True),
        ("Он не сказал, что боится.", False),
        ("Он вспомнил, как отец говорил, что спешить нельзя.", False),
    ],
)
def test_c9_reported_speech(text, reported):
    assert codes(lone(move(f"{text}\n{PLAN}"))) == ["speech-reported"] * reported
