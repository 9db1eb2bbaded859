"""Four turns, three players and two NPCs. Every expected figure is worked out in the comments."""

import pytest

from assistant import load_campaign
from tests.forum import FIXTURES, blocking, checked, codes, post_for, public_part, resolved

PASTE = (FIXTURES / "saloon/room.txt").read_text(encoding="utf-8")
RULES = load_campaign(FIXTURES / "saloon/campaign.toml")
JACK, SALLY, JORGE, COLE, RED = "Джек Морроу", "Салли Рид", "Хорхе", "Шериф Коул", "Рыжий"

TIMELINES = {
    # Jack's surprise is 70 against 47, СН 2, so both his lists start at 1. Sally is ready, and loses nothing.
    # At 2 and at 3 his Скорость (20 against 57, СУ 3) beats hers (50 against 55, СУ 1). Her shot costs 1, not 0.5.
    1: [
        (COLE, 0, 1, True),
        (RED, 0, 1.5, True),
        (JACK, 1, 2, True),
        (SALLY, 0, 2, True),
        (COLE, 1, 2.5, True),
        (JACK, 2, 3, True),
        (SALLY, 2, 3, True),
        (JACK, 1, 3.5, False),
        (RED, 1.5, 3.5, False),
        (COLE, 2.5, 3.5, False),
    ],
    # Three items carry over, and the two that are restated aren't charged again. The GM orders the tie at 0.5.
    # Sally's wait would begin at 1, so her replan takes its place. Red is put out as his shot would end.
    2: [
        (COLE, -0.5, 0.5, True),
        (JACK, -2, 0.5, True),
        (JORGE, 0, 0.5, True),
        (RED, -1.5, 0.5, True),
        (JACK, 0.5, 1, True),
        (SALLY, 0, 1, True),
        (JORGE, 0.5, 1.5, True),
        (SALLY, 1, 1.5, True),
        (RED, 0.5, 1.5, False),
        (SALLY, 1.5, 2.5, True),
        (JACK, 1, 4, False),
    ],
    # Jack ignores his reload, so his plan waits a point. At 1 his СУ 0 beats Jorge's СН 1; at 2 Sally's СУ 5 beats it.
    # Jorge's throw is cancelled at 2, and the shout after it never begins.
    3: [
        (JACK, -2, 1, True),
        (JORGE, 0, 1, True),
        (SALLY, 0, 2, True),
        (JACK, 1, 2, True),
        (JORGE, 1, 2, False),
        (COLE, 0, 2.5, True),
        (JACK, 2, 3, True),
        (SALLY, 2, 4, False),
    ],
    # The GM names no turn, so it is inferred. Jack's reload would start at 3, which isn't begun.
    4: [(SALLY, -1, 1, True), (SALLY, 1, 2, True), (JACK, 0, 3, True), (SALLY, 2, 5, False)],
}
ACTION_TESTS = {
    # Running takes 20 from both of Jack's attributes: 35. Sally's margin of 16 is СУ 2 for a Профи, who adds 1.
    1: [(JACK, 30, 35, True, 1), (SALLY, 40, 56, True, 3)],
    # Cole's shot keeps its roll from turn 1. The scratch makes Sally's target 46: СН 0 + 1 = СУ 1, and СН 4 + 1 = СН 3.
    # Jorge is a Мастер and Red isn't, so both read the standard scale: СУ 1 + 5/2.
    2: [(COLE, 25, 63, True, 3), (SALLY, 50, 46, True, 1), (JORGE, 45, 60, True, 3), (SALLY, 90, 46, False, 3)],
    3: [(JACK, 54, 55, True, 0)],
    # The scratch has healed, and a Профи has no СУ 0.
    4: [(SALLY, 56, 56, True, 2)],
}


@pytest.mark.parametrize("turn", TIMELINES)
def test_each_turn(turn):
    result = resolved(PASTE, RULES, turn)
    tests = [test for test in result["tests"] if test["purpose"] == "action"]
    assert [(i["character"], i["start"], i["end"], i["finished"]) for i in result["timeline"]] == TIMELINES[turn]
    assert [(t["character"], t["roll"], t["target"], t["success"], t["degree"]) for t in tests] == ACTION_TESTS[turn]
    assert blocking(result) == []


def test_t6_an_opposed_action():
    # Red resists with the roll in the GM's post, 30 against 41: СУ 1 against Jorge's СУ 3.
    (blow,) = [item for item in resolved(PASTE, RULES, 2)["timeline"] if "winner" in item]
    assert (blow["winner"], blow["superiority"]) == (JORGE, 2)


def test_each_post_is_in_its_turn_and_nobody_is_accused():
    posts = checked(PASTE, RULES)["posts"]
    assert [post["turn"] for post in posts] == [None] * 5 + [1] * 4 + [2] * 7 + [3] * 5 + [4] * 2
    assert [code for post in posts for code in codes(post, "error")] == []
    assert "plan-conflict" in codes(posts[6])
    assert "cost-differs" in codes(posts[8])
    assert "carry-ignored" not in codes(posts[10])
    assert "carry-ignored" in codes(posts[17])


def test_the_posts_keep_the_secrets_and_carry_the_narration():
    posts = {turn: post_for(PASTE, RULES, turn) for turn in TIMELINES}
    assert "как [i]церковный колокол[/i]" in public_part(posts[2])
    assert "дробовик" in posts[2]
    for secret in ("дробовик", "нож", "против 63", "против 41", "кричать", "царапина", "готовност"):
        assert all(secret not in public_part(post) for post in posts.values())
    assert posts[2].endswith("[b]Ход 3.[/b] Ждём: Джек Морроу, Салли Рид, Хорхе.\n")
    assert posts[3].endswith("[b]Ход 4.[/b] Ждём: Джек Морроу, Салли Рид.\n")
    assert posts[4].endswith("[b]Бой окончен. Основной режим.[/b]\n")
