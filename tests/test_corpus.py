"""The model-labelled posts in fixtures/corpus/. Its `score` script measures the same through the command."""

import tomllib

import pytest

from tests.forum import FIXTURES, codes, lone

CASES = {
    f"{file.stem}/{case['id']}": case
    for file in sorted((FIXTURES / "corpus").glob("*.toml"))
    for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]
}
# Speech with no marks or with marks of the player's own, and quoted words whose speaker only the sense shows.
KNOWN_MISSES = {
    "odd-1/en-asterisk-emotes",
    "odd-2/crowd-shouts",
    "odd-2/d20-and-missing-composure",
    "odd-2/en-chat-brackets-long",
    "odd-2/en-no-quotes-literary",
    "odd-2/en-wrong-2x",
    "odd-2/name-dash-long",
    "odd-2/only-attack-roll",
    "odd-2/parrot-talks",
    # Its label leaves out the last of the four items.
    "odd-1/phone-no-punctuation-shout",
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.xfail(strict=True)] * (name in KNOWN_MISSES)) for name in CASES]
)
def test_a_post_is_read_as_labelled(name):
    case = CASES[name]
    post = lone(case["post"])
    assert sorted(set(codes(post, "error"))) == sorted(case["errors"])
    assert post["speech_words"] == case["speech_words"]
    assert [[roll["purpose"], roll["value"]] for roll in post["rolls"]] == case["rolls"]
    assert [[item["track"], -1 if item["cost"] is None else item["cost"]] for item in post["plan"]] == case["plan"]
