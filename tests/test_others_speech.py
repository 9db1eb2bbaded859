"""C9: the limit is on the character's own words, so a remark that may be another's accuses nobody."""

import pytest

from tests.forum import PLAN, checked, codes, gm, move, room

OWN = "— Бросай ствол, Тодд, и выходи на свет, пока цел!"
LONG = "— А то что, законник, пристрелишь меня при всех честных людях?"


def findings(*lines):
    return codes(checked(room(gm("Ход 2."), ("Коул Бреннан", move("\n".join([*lines, PLAN])))))["posts"][1])


@pytest.mark.parametrize("tag", ["огрызнулся бандит", "крикнул тот", "зло спросила старая хозяйка", "отозвался Малыш"])
def test_a_reply_given_to_someone_else_is_only_a_doubt(tag):
    assert findings(OWN, f"{LONG} — {tag}.") == ["speech-uncertain"]


def test_a_verb_of_reply_reaches_past_a_line_of_story():
    assert findings(OWN, "В амбаре стало тихо.", f"{LONG} — ответил бандит.") == ["speech-uncertain"]


@pytest.mark.parametrize("tag", ["крикнул он", "крикнул я", "добавил Коул", "крикнул он бандиту", "добавил тихо"])
def test_a_second_remark_of_the_characters_own_counts(tag):
    assert findings(OWN, f"{LONG} — {tag}.") == ["speech-too-long"]


def test_an_epithet_alone_is_the_characters_own():
    assert findings(OWN, "Дверь скрипнула.", f"{LONG} — крикнул шериф.") == ["speech-too-long"]


@pytest.mark.parametrize(
    ("lead", "finding"),
    [
        ("Бандит обернулся и прохрипел:", "speech-uncertain"),
        ("Коул обернулся и прохрипел:", "speech-too-long"),
        ("Он обернулся и прохрипел:", "speech-too-long"),
        ("Шериф сплюнул и добавил:", "speech-too-long"),
        ("Потом крикнул:", "speech-too-long"),
        ("Подумав, крикнул:", "speech-too-long"),
    ],
)
def test_a_remark_that_another_is_said_to_lead_into_is_only_a_doubt(lead, finding):
    assert findings(OWN, lead, LONG) == [finding]


@pytest.mark.parametrize(
    ("tag", "found"), [("шепнул он", ["speech-uncertain"]), ("подумал он", []), ("так и вышло", [])]
)
def test_a_remark_with_no_dash_and_no_comma_is_found_by_the_authors_words(tag, found):
    said = "Хэнк, у второго нож за голенищем, а у первого в кармане ещё один ствол, так что не вздумай лезть"
    assert findings(f"{said} - {tag}.") == found


CRY = "Стой, где стоишь, а то я тут всё к чертям взорву вместе с тобой и твоей лошадью, понял!"


def findings_beside_sam(story):
    paste = room(gm("Ход 2."), ("Коул Бреннан", move(f"{story}\n{PLAN}")), ("Сэм Тодд", move()))
    return codes(checked(paste)["posts"][1])


@pytest.mark.parametrize(
    "story",
    [
        "Сэм орал ему «{}», но тот только усмехнулся.",
        "Сэм, пятясь к двери, обернулся через плечо и заорал что было сил: «{}»",
        "Коул шагнул вперёд, и тогда Сэм во всё горло крикнул ему из-за стойки:\n— {}",
        "Тут заорал Сэм: «{}»",
        "Бандит кричал ему «{}», но Коул только усмехнулся.",
        "Бандит крикнул Коулу: «{}»",
        "Старик из-за стойки крикнул мне:\n— {}",
    ],
)
def test_words_that_the_story_gives_to_another_are_only_a_doubt(story):
    assert findings_beside_sam(story.format(CRY)) == ["speech-uncertain"]


@pytest.mark.parametrize(
    "story",
    [
        "Коул увидел Сэма и крикнул ему: «{}»",
        "Сэм выстрелил, и Коул крикнул: «{}»",
        "Сэм выстрелил, но он всё равно крикнул: «{}»",
        "Сэм что-то крикнул.\n— {}",
        "Шериф крикнул ему: «{}»",
        "Шериф Бреннан крикнул ему: «{}»",
        "Тогда Коул крикнул: «{}»",
    ],
)
def test_another_in_the_sentence_takes_no_words_from_the_character(story):
    assert findings_beside_sam(story.format(CRY)) == ["speech-too-long"]


@pytest.mark.parametrize("doubtful", [14, 16])
def test_a_doubt_is_shown_once_and_on_the_doubtful_words(doubtful):
    first = move(f"«{' '.join(['Тишина'] * doubtful)}.»\n{PLAN}")
    posts = checked(room(gm("Ход 2."), ("Коул", first), ("Коул", "— Горим, ребята!")))["posts"]
    assert [codes(post) for post in posts[1:]] == [["speech-uncertain"], []]


def test_reported_speech_needs_no_comma():
    assert findings("Коул вылез и крикнул Гасу чтобы тот сдавался") == ["speech-reported"]


def test_a_remark_between_asterisks_needs_no_full_stop():
    assert findings(f"**{CRY.rstrip('!')}**") == ["speech-too-long"]


@pytest.mark.parametrize(
    ("story", "count", "found"),
    [
        ("— Тихо, — бросил Коул Сэму. Сэм в ответ заорал: «{}»", 1, []),
        ("Коул целился в Сэма.\n— {} — заорал Сэм.", 0, []),
        ("— {} — крикнула Клара.", 0, []),
        ("— {} — крикнул Кэт.", 18, ["speech-uncertain"]),
        ("Увидев Сэма, крикнул: «{}»", 18, ["speech-too-long"]),
        ("— {} — крикнул он Кларе.", 18, ["speech-too-long"]),
    ],
)
def test_words_given_to_a_name_that_cannot_be_the_hearers_are_not_counted(story, count, found):
    others = ((name, move()) for name in ("Сэм Тодд", "Клара", "Кэт"))
    post = checked(room(gm("Ход 2."), ("Коул", move(f"{story.format(CRY)}\n{PLAN}")), *others))["posts"][1]
    assert (post["speech_words"], codes(post)) == (count, found)


@pytest.mark.parametrize(
    ("more", "count"),
    [
        ("заорал он, а потом добавил тише: дёрнешься, и я тебе шею сверну, понял?", 9),
        ("заорал он, а потом добавил тише: Дёрнешься, и я тебе шею сверну, понял?", 9),
        ("заорал он и добавил тише, одному Хорхе: дёрнешься — шею тебе сверну, понял?", 7),
        ("заорал он, а сам подумал: дёрнешься, и я тебе шею сверну.", 2),
        ("заорал он. Было ясно одно: патронов не хватит.", 2),
    ],
)
def test_words_after_a_colon_in_the_authors_words_are_counted(more, count):
    paste = room(gm("Ход 2."), ("Коул", move(f"— Не стреляй! — {more}\n{PLAN}")))
    assert checked(paste)["posts"][1]["speech_words"] == count


@pytest.mark.parametrize(
    ("story", "count"),
    [
        ("Мэй кивнула. Ладно, сказала она, я пойду первой. И шагнула к двери.", 4),
        ("Руки вверх, Сэм, говорит он, не то стреляю.", 6),
        ("Стой, крикнул Коул. Лошадь шарахнулась.", 1),
        ("Пора уходить, подумал он, пока не поздно.", 0),
        ("Пора уходить, сказал он себе, пока не поздно.", 0),
    ],
)
def test_a_remark_with_no_marks_is_found_by_the_authors_words_in_it(story, count):
    assert checked(room(gm("Ход 2."), ("Коул", move(f"{story}\n{PLAN}"))))["posts"][1]["speech_words"] == count


@pytest.mark.parametrize("joint", ["\n", " "])
@pytest.mark.parametrize(
    ("lead", "found"),
    [("На стене висел плакат:", "speech-uncertain"), ("Он смял плакат и крикнул:", "speech-too-long")],
)
def test_a_dashed_line_after_a_poster_accuses_nobody(lead, joint, found):
    assert findings_beside_sam(f"{lead}{joint}— {CRY}") == [found]


@pytest.mark.parametrize("tag", ["говорили они", "- сказали в конторе"])
def test_words_that_several_people_said_accuse_nobody(tag):
    assert "speech-too-long" not in findings(f'"{CRY.rstrip("!")}", {tag}.')


HALVES = "— Тодд, брось ружьё, а то я за себя не ручаюсь, — {}, — и дружку своему скажи, чтоб не дёргался!"


@pytest.mark.parametrize(("tag", "found"), [("сказал Коул", ["speech-too-long"]), ("крикнула Клара", [])])
def test_both_halves_of_a_remark_belong_to_whom_the_words_between_them_name(tag, found):
    posts = ("Коул Бреннан", move(f"{HALVES.format(tag)}\n{PLAN}")), ("Клара", move()), ("Тодд", move())
    assert codes(checked(room(gm("Ход 2."), *posts))["posts"][1]) == found


def test_the_hearer_named_in_the_first_half_is_not_the_speaker_of_the_second():
    draft = f"{HALVES.format('сказал Коул')}\n{PLAN}"
    assert "speech-too-long" in codes(checked(draft, mode="combat")["posts"][0])


@pytest.mark.parametrize(("block", "count"), [("Заходи слева", 2), ("Прячу нож в сапог", 0)])
def test_a_private_block_that_opens_with_a_bidding_is_a_whisper(block, count):
    post = move(f'[private="Том"]{block}[/private]\n{PLAN}')
    assert checked(post, mode="combat")["posts"][0]["speech_words"] == count


@pytest.mark.parametrize(("tag", "found"), [("огрызнулась она", "speech-uncertain"), ("буркнул он", "speech-too-long")])
def test_a_remark_given_to_one_of_the_other_sex_is_only_a_doubt(tag, found):
    assert findings("Коул кинул ей револьвер.", OWN, f"{LONG} — {tag}.") == [found]
