"""The author's words may lack a verb, and a whisper its dash."""

import pytest

from tests.forum import checked, codes, gm, lone, move, room


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("— Мисс Флинн, вы целы? — и, не дождавшись ответа, — Лежите смирно!", 6),
        ("— За мной! — и первым в дверь.", 2),
        ("Док шепчет раненому:\nАлмазы поддельные, не рискуй за них.", 6),
        ("[private=Док]Беги к лошадям, я прикрою[/private]", 5),
        ("— Шевельнёшься, — и ты покойник.", 4),
    ],
)
def test_only_the_remark_is_counted(text, count):
    assert lone(text)["speech_words"] == count


@pytest.mark.parametrize(
    ("text", "spoken"),
    [("«Жить будете, мистер», — обнадёжил Док.", 3), ("«Не выживет», — усомнился он про себя.", 0)],
)
def test_a_quotation_with_any_verb_of_the_authors_is_said_unless_it_is_thought(text, spoken):
    assert lone(move(text))["speech_words"] == spoken


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("*Где же четвёртый?* - Джек обшарил глазами крыши.", 0),
        ("- Сдаюсь - заблеял Джек. *Подойди поближе* - думал он при этом.", 1),
        ("*поднимает ружьё* - Стой, где стоишь!", 3),
        ("- Эй ты, крикнул Джек, отпусти девчонку!", 4),
    ],
)
def test_the_characters_own_name_shows_the_authors_words(text, spoken):
    assert checked(room(gm("Ход 2."), ("Джек", move(text))))["posts"][-1]["speech_words"] == spoken


@pytest.mark.parametrize(("tag", "warns"), [("сказал Док сам себе", True), ("сказал Док про себя", False)])
def test_words_said_to_oneself_are_shown_where_they_would_be_too_many(tag, warns):
    post = lone(move(f"— {'Только без паники, старина, ' * 4}— {tag}."))
    assert ("speech-uncertain" in codes(post)) == warns


@pytest.mark.parametrize("between", ["", "Руки дрожали. "])
def test_a_remark_is_counted_though_a_priced_deed_follows_it_in_the_line(between):
    post = lone(move(f"— Живой? Вставай! — крикнула она Доку. {between}Перевязываю себе руку (3)"))
    assert (post["speech_words"], [item["text"] for item in post["plan"]]) == (2, ["Перевязываю себе руку"])


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("Нора вздохнула: ну почему всё это всегда случается в её смену?", 0),
        ("Хосе усмехнулся: старуха явно не знала, с кем связалась.", 0),
        ("Хосе усмехнулся: ты покойник, амиго", 3),
    ],
)
def test_small_letters_after_a_sigh_are_speech_only_if_they_speak_to_someone(line, spoken):
    assert lone(move(line))["speech_words"] == spoken


def test_a_letter_that_folds_into_two_is_read_after_a_starred_thought():
    assert lone(move("*вздыхает* - İİ стой!"))["speech_words"] == 2
