import re
from fractions import Fraction
from string import Formatter

import pytest

from assistant.render.wording import Wording, topic
from tests.forum import ROOT

TOPICS = sorted(file.stem for file in (ROOT / "templates/words").glob("*.toml"))


def entries(node, key):
    if "ru" in node or "en" in node:
        yield key, node
    for name, child in node.items():
        if isinstance(child, dict):
            yield from entries(child, f"{key}.{name}")


@pytest.mark.parametrize("name", TOPICS)
def test_every_sentence_has_both_languages_and_the_same_blanks(name):
    for key, entry in entries(topic(name), name):
        russian, english = (
            {field for _, field, _, _ in Formatter().parse(entry[language]) if field} for language in ("ru", "en")
        )
        assert russian == english, key


@pytest.mark.parametrize(
    ("number", "said"),
    [(1, "1 очко"), (2, "2 очка"), (5, "5 очков"), (11, "11 очков"), (21, "21 очко"), (Fraction(3, 2), "1,5 очка")],
)
def test_a_noun_agrees_with_its_number(number, said):
    assert Wording("ru").value(number, "очко|очка|очков") == said


@pytest.mark.parametrize(
    ("sources", "topics"),
    [
        ("findings.py", ("questions", "chase-questions")),
        ("chase/*.py", ("chase-questions",)),
        ("ellinwood/*.py", ("questions",)),
    ],
)
def test_every_question_that_a_game_can_ask_has_its_words(sources, topics):
    code = "".join(path.read_text("utf-8") for path in (ROOT / "assistant" / "systems").glob(sources))
    asked = set(re.findall(r'(?:Question|\.ask|\.warn)\(\s*"([\w-]+)"', code))
    assert asked
    assert {name: asked - topic(name).keys() for name in topics} == {name: set() for name in topics}
