"""What the desk tells the GM beside a turn's results."""

import pytest

from assistant import InputError, deck_fingerprint, parse_campaign
from tests.desk import CHASE, Desk
from tests.forum import checked, codes, gm, move, resolved, room, sheet


def test_days_of_waiting_are_counted_to_today_and_not_to_the_last_post(tmp_path):
    campaign = f'version = 1\nsystem = "ellinwood"\n{sheet("Джек")}{sheet("Салли")}'
    desk = Desk(tmp_path, campaign, room(gm("Ход 2."), ("Джек", move())).replace(".2026", ".2016"))
    assert "ждут не больше недели" in desk.page().texts("body")[0]


def test_a_chases_cast_shows_the_line_to_post_before_the_first_deal(tmp_path):
    campaign = 'version = 1\nsystem = "chase"\nseed = "a long and secret phrase"'
    shown = Desk(tmp_path, campaign, CHASE).page(tab="cast").texts("body")[0]
    assert deck_fingerprint(parse_campaign(campaign)) in shown


def test_a_gunfight_under_a_chases_campaign_accuses_nobody(tmp_path):
    campaign = 'version = 1\nsystem = "chase"\nseed = "a long and secret phrase"'
    paste = room(gm("Боевой режим. Ход 1."), ("Джек", move()), ("Салли", move()))
    report = checked(paste, parse_campaign(campaign))
    assert ([codes(post) for post in report["posts"]], codes(report)) == ([[], [], []], ["other-game"])
    with pytest.raises(InputError, match=r"only-gunfight|для погони"):
        resolved(paste, parse_campaign(campaign))
    assert "заведите новую" in Desk(tmp_path, campaign, paste).page().texts("body")[0]
