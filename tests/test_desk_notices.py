"""What the desk tells the GM beside a turn's results."""

from assistant import deck_fingerprint, parse_campaign
from tests.desk import CHASE, Desk
from tests.forum import gm, move, room, sheet


def test_days_of_waiting_are_counted_to_today_and_not_to_the_last_post(tmp_path):
    campaign = f'version = 1\nsystem = "ellinwood"\n{sheet("Джек")}{sheet("Салли")}'
    desk = Desk(tmp_path, campaign, room(gm("Ход 2."), ("Джек", move())).replace(".2026", ".2016"))
    assert "ждут не больше недели" in desk.page().texts("body")[0]


def test_a_chases_cast_shows_the_line_to_post_before_the_first_deal(tmp_path):
    campaign = 'version = 1\nsystem = "chase"\nseed = "a long and secret phrase"'
    shown = Desk(tmp_path, campaign, CHASE).page(tab="cast").texts("body")[0]
    assert deck_fingerprint(parse_campaign(campaign)) in shown
