"""C7: whose price an item is counted at, and what the GM hears of it."""

from assistant import parse_campaign
from assistant.cli import main
from tests.forum import campaign, move, resolved, times
from tests.test_whose_roll import AIM, JACK, pressing, turn


def test_a_bare_verb_takes_no_price_from_another_guns_action():
    lever = '[actions."Передёрнуть скобу"]\ncost = 1'
    assert times(resolved(turn(move("Действия: взвожу (0,5)")), campaign(JACK, lever)), "Джек") == [(0, 0.5)]


def test_an_overruled_price_is_on_the_gms_sheet_too_and_needs_no_answer():
    result = resolved(turn(move("Действия: целюсь (1), жду (4)")), campaign(JACK, AIM + "\ncost = 2"))
    assert "cost-overruled" in {one["code"] for one in result["questions"]} - set(pressing(result))


def test_a_price_ruled_for_the_first_of_two_like_items_is_offered_for_the_second():
    paste = turn(move("Действия: взвожу (1), свищу (1), взвожу (1)"))
    ruling = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "взвожу"\ncost = 0.5'
    answer = pressing(resolved(paste, campaign(JACK, ruling)))["ruling-first-only"]["toml"]
    result = resolved(paste, campaign(JACK, ruling, answer))
    assert (times(result, "Джек"), pressing(result)) == ([(0, 0.5), (0.5, 1.5), (1.5, 2)], {})


def test_init_can_leave_the_players_prices_as_hints(tmp_path):
    (tmp_path / "room.txt").write_text(turn(move("Действия: целюсь (1), стреляю (1)")), encoding="utf-8")
    costs = []
    for flags in ([], ["--no-prices"]):
        out = tmp_path / f"{len(flags)}.toml"
        assert main(["init", str(tmp_path / "room.txt"), *flags, "--out", str(out)]) == 0
        costs.append([action.cost for action in parse_campaign(out.read_text("utf-8")).rules.actions.values()])
    assert costs == [[1, 1], [None, None]]
