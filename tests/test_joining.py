"""Several sources make one thread."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import load_thread, read_thread
from assistant.sources import join_threads
from tests import engines
from tests.engines import FIGHT, PAGES, RIGHT, Said, dm, outcome, paste, said_of

ROOM = engines.long_room(8)


def joined(*pages):
    return join_threads(map(read_thread, pages))


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 7), st.integers(1, 8), st.sampled_from([paste, dm])), min_size=1, max_size=4),
)
def test_pages_in_any_order_and_overlap_give_each_post_once(pieces):
    thread = joined(*(form(ROOM[start : start + length]) for start, length, form in pieces))
    given = sorted({post.number for start, length, _ in pieces for post in ROOM[start : start + length]})
    assert [post.number for post in thread.posts] == given
    assert said_of(thread) == (["posts-missing"] if given[-1] - given[0] >= len(given) else [])


@pytest.mark.parametrize("engine", [paste, *PAGES.values(), engines.dm_api])
def test_overlapping_files_of_each_engine(engine, tmp_path):
    for name, posts in (("late", FIGHT[2:]), ("early", FIGHT[:3]), ("again", FIGHT[2:])):
        (tmp_path / name).write_text(engine(posts), encoding="utf-8")
    assert outcome(load_thread(*(tmp_path / name for name in ("late", "early", "again")))) == RIGHT


@pytest.mark.parametrize("numbers", [True, False])
def test_overlapping_pages_pasted_into_one_file(numbers):
    assert outcome(paste(FIGHT[:3], numbers=numbers) + paste(FIGHT[1:], numbers=numbers)) == RIGHT


def test_pages_pasted_last_first_and_without_their_menus():
    assert outcome((paste(FIGHT[2:]) + paste(FIGHT[:2])).replace("Вверх", "").replace("Вниз", "")) == RIGHT


def test_a_gap_is_named():
    (finding,) = joined(paste(ROOM[:2]), paste(ROOM[5:6]), paste(ROOM[7:])).findings
    assert finding.facts["numbers"] == ("3–5", "7")


def test_the_edited_copy_wins_in_either_order():
    pages = paste(FIGHT[:2]), paste([FIGHT[0], FIGHT[1]._replace(text="Передумал.", edited=True)])
    for order in (pages, pages[::-1]):
        assert [post.text[:10] for post in joined(*order).posts[1:]] == ["Передумал."]


def test_numbers_that_a_deletion_shifted_double_nothing():
    later = paste(FIGHT[2:]).replace("\n3\n", "\n2\n").replace("\n4\n", "\n3\n")
    assert outcome(joined(paste(FIGHT), later)) == RIGHT


def test_two_posts_in_one_minute_are_both_kept():
    first = paste([Said("Джек", "dusty", "Раз.")])
    assert len(joined(first, first.replace("Раз.\n1", "Два.\n2")).posts) == 2


def test_different_posts_with_one_id_are_each_kept_once():
    page = engines.phpbb(FIGHT).replace('id="p3"', 'id="p2"')
    assert outcome(joined(page, page)) == RIGHT


def test_a_members_copy_makes_up_for_a_guests():
    guest = dm([post._replace(master="") for post in FIGHT], "<a>Вход</a>")
    thread = joined(guest, dm(FIGHT))
    assert (outcome(thread), said_of(thread)) == (RIGHT, [])


def test_a_page_with_no_readable_times_comes_last():
    recent = engines.xenforo(FIGHT[2:]).replace("data-timestamp", "title")
    assert [post.speaker for post in joined(recent, engines.xenforo(FIGHT[:2])).posts] == [one.speaker for one in FIGHT]


def test_a_draft_comes_after_the_room():
    assert joined("— Стой!", paste(FIGHT)).posts[-1].text == "— Стой!"


def test_pages_of_different_rooms_are_noted():
    assert said_of(joined(paste(FIGHT[:2]), paste(FIGHT[2:]).replace("Салун", "Улица"))) == ["rooms-mixed"]
