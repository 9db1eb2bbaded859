"""What holds for any fight."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forum import as_displayed, campaign, checked, gm, move, post_for, resolved, room, sheet

NAMES = ("Джек", "Салли", "Билл")
RULES = campaign(*(sheet(name) for name in NAMES))
NERVES = ("Волнение", 50)
halves = st.integers(1, 9).map(lambda half: Fraction(half, 2))
items = st.lists(st.tuples(halves, st.none() | halves), min_size=1, max_size=4)
moves = st.tuples(items, items, st.sampled_from([10, 50, 90]))
turns = st.tuples(moves, moves, moves)


def word(*numbers):
    """A made-up word for each item, so that none restates another."""
    return "".join("бвгджзклмн"[number] + "ау" for number in numbers)


def written(turn, actions, movements, speed):
    lines = []
    for list_number, (heading, listed) in enumerate((("Действия:", actions), ("Перемещения:", movements))):
        lines.append(heading)
        for number, (cost, start) in enumerate(listed, 1):
            moment = "" if start is None else f"С {float(start)}: "
            lines.append(f"{number}. {moment}{word(turn, list_number, number)} ({float(cost)})")
    return move("\n".join(lines), NERVES, speed=speed)


def posts_of(fight):
    posts = []
    for number, turn in enumerate(fight, 1):
        posts += [gm(f"Ход {number}."), *((name, written(number, *one)) for name, one in zip(NAMES, turn, strict=True))]
    return posts


@given(turns)
def test_items_of_one_list_never_overlap(turn):
    lists = defaultdict(list)
    for item in resolved(room(*posts_of([turn])), RULES)["timeline"]:
        lists[item["character"], item["track"]].append((item["start"], item["end"]))
    assert all(before[1] <= after[0] for listed in lists.values() for before, after in pairwise(sorted(listed)))


@given(turns, st.permutations(range(3)))
def test_the_order_of_the_posts_changes_nothing(turn, order):
    opening, *posts = posts_of([turn])
    shuffled = room(opening, *(posts[place] for place in order))
    assert resolved(shuffled, RULES) == resolved(room(opening, *posts), RULES)
    assert post_for(shuffled, RULES) == post_for(room(opening, *posts), RULES)


@settings(max_examples=40)
@given(st.lists(turns, min_size=2, max_size=4))
def test_no_time_is_lost_or_charged_twice(fight):
    """With no stated starts a list is busy without a gap, and each item takes exactly its cost over all turns."""
    fight = [
        [
            ([(cost, None) for cost, _ in a] + [(3, None)], [(cost, None) for cost, _ in m] + [(3, None)], s)
            for a, m, s in turn
        ]
        for turn in fight
    ]
    paste = room(*posts_of(fight))
    unfinished = {}
    for number, turn in enumerate(fight, 1):
        timeline = resolved(paste, RULES, number)["timeline"]
        carried = {(i["character"], i["track"]): (i["start"] + 3, i["end"] + 3) for i in timeline if i["start"] < 0}
        assert carried == unfinished
        for name, (actions, movements, _) in zip(NAMES, turn, strict=True):
            for track, listed in (("action", actions), ("movement", movements)):
                own = [item for item in timeline if (item["character"], item["track"]) == (name, track)]
                assert sum(min(item["end"], 3) - max(item["start"], 0) for item in own) == 3
                assert all(
                    item["end"] - item["start"] == listed[item["number"] - 1][0] for item in own if item["start"] >= 0
                )
        unfinished = {(i["character"], i["track"]): (i["start"], i["end"]) for i in timeline if not i["finished"]}


@settings(max_examples=40)
@given(st.lists(turns, min_size=2, max_size=3))
def test_later_turns_never_change_an_earlier_one(fight):
    whole = room(*posts_of(fight))
    for number in range(1, len(fight)):
        assert post_for(whole, RULES, number) == post_for(room(*posts_of(fight[:number])), RULES)


@settings(max_examples=40)
@given(st.lists(turns, min_size=1, max_size=2), st.sampled_from([str, as_displayed]))
def test_our_post_pasted_back_changes_nothing_but_the_turn(fight, shown):
    posts = posts_of(fight)
    post = post_for(room(*posts), RULES)
    before, after = checked(room(*posts), RULES), checked(room(*posts, gm(shown(post))), RULES)
    assert post_for(room(*posts, gm(shown(post))), RULES) == post
    assert after["posts"][:-1] == before["posts"]
    assert after["turn"] == before["turn"] + 1
