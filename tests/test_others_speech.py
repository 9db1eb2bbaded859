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
