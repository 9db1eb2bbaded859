"""What is done for show looks in the post like any other deed."""

import tomllib

import pytest

from tests.forum import campaign, gm, move, post_for, public_part, resolved, room, sheet, times
from tests.test_whose_roll import JACK, pressing, turn

CAST = JACK, sheet("Пит"), sheet("Сэм")


def offers(paste, code, *cast):
    return [one["toml"] for one in resolved(paste, campaign(*cast))["questions"] if one["code"] == code]


@pytest.mark.parametrize("secret", ["На самом деле крадусь к сейфу (2)", "крадусь к сейфу (2)"])
def test_a_pretended_pass_takes_no_time_and_gets_the_line_of_a_real_one(secret):
    story = "Джек прикинулся ветошью. Пропускаю ход."
    paste = turn(move(story, master=secret))
    settings = campaign("prose = true", JACK, *offers(paste, "cover-shown", JACK))
    assert times(resolved(paste, settings), "Джек") == [(0, 2)]
    real = post_for(turn(move(story)), campaign("prose = true", JACK))
    assert public_part(post_for(paste, settings)).split() == real.split()


@pytest.mark.parametrize(("speed", "place"), [(5, 0), (40, 1), (95, 2)])
def test_a_cover_stands_in_the_order_of_speed(speed, place):
    paste = room(
        gm("Ход 2."),
        ("Джек", move("Действия: собираю инструменты (3)", speed=speed, master="На самом деле открываю сейф (2)")),
        ("Пит", move("Действия: седлаю коня (3)", speed=20)),
        ("Сэм", move("Действия: чищу сапоги (3)", speed=70)),
    )
    post = public_part(post_for(paste, campaign(*CAST, *offers(paste, "cover-shown", *CAST))))
    lines = [line for line in post.splitlines() if line.startswith("[b]3[/b]")]
    assert ["Джек" in line for line in lines] == [at == place for at in range(3)]


def test_a_secret_action_that_is_used_openly_may_go_on_the_players_page():
    action = '[actions."Удар"]\ncost = 1\nsecret = true'
    (offer,) = offers(turn(move("Действия: удар (1)")), "action-now-open", JACK, action)
    assert "secret = false" in offer
    assert not offers(turn(move("Действия: жду (1)", master="удар (1)")), "action-now-open", JACK, action)


def test_an_open_item_that_calls_itself_a_show_is_a_cover():
    paste = turn(move("Для вида молюсь (3).", master="на самом деле достаю стилет (1), крадусь к Питу (1)"))
    result = resolved(paste, campaign(JACK))
    assert times(result, "Джек") == [(0, 1), (1, 2)]
    assert {one["code"] for one in result["questions"]} == {"cover-shown"}


def moments(paste, *cast):
    return [tomllib.loads(one)["turns"]["3"]["narration"][0]["at"] for one in offers(paste, "cover-shown", *cast)]


def third_turn(before, plan):
    hidden = "На самом деле прячу склянку (1)"
    return room(gm("Ход 2."), ("Джек", move(before)), gm("Ход 3."), ("Джек", move(plan, master=hidden)))


@pytest.mark.parametrize(
    ("before", "plan", "ends"),
    [
        ("Действия: жду (3)", "Действия: достаю бинт (1)", [1]),
        ("Действия: чищу сапоги (4)", "Действия: достаю бинт (1)", [2]),
        ("Действия: чищу сапоги (4)", "Действия: достаю бинт (1), мою руки (0,5), пою (0,5), пляшу (1)", [2, 2.5, 3]),
        ("Действия: жду (3)", "Действия:\n1. С 1,5: достаю бинт (1)", [2.5]),
    ],
)
def test_each_cover_is_shown_when_it_would_have_ended(before, plan, ends):
    assert moments(third_turn(before, plan), JACK) == ends


def test_an_accepted_cover_leaves_no_warning_and_the_next_one_still_on_offer():
    one = third_turn("Действия: жду (3)", "Действия: достаю бинт (1)")
    assert not resolved(one, campaign(JACK, *offers(one, "cover-shown", JACK)))["questions"]
    two = third_turn("Действия: жду (3)", "Действия: достаю бинт (1), мою руки (1)")
    assert moments(two, JACK, offers(two, "cover-shown", JACK)[0]) == [2]
    assert not moments(two, JACK, '[[turns.3.narration]]\ntext = "Джек возится с бинтом."')


def test_what_both_plans_open_with_stays_public_once_the_plan_is_rewritten():
    truth = "На самом деле: открыть саквояж (1), достать динамит (1)"
    paste = turn(move("Действия: открыть саквояж (1), искать бинты (2)", master=truth))
    plan = '[turns.2.plans]\n"Джек" = "Действия: встать (0,5), открыть саквояж (1), достать динамит (1)"'
    shown = public_part(post_for(paste, campaign(JACK, plan)))
    assert ("саквояж" in shown, "динамит" in shown) == (True, False)


def test_a_denial_takes_back_only_the_item_that_it_names_by_a_noun():
    truth = "На самом деле Марту не осматриваю, а вытаскиваю карту (2)"
    paste = turn(move("Действия: провожу осмотр (2), стреляю в Неда (1)", master=truth))
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(0, 2), (2, 3)]


def test_a_plea_for_secrecy_is_no_item():
    paste = turn(move("Действия: жду (1)", master="Под водой достаю нож (1), пусть никто не знает"))
    assert "cost-missing" not in [one["code"] for one in resolved(paste, campaign(JACK))["questions"]]


def test_a_secret_deed_during_a_movement_is_offered_beside_it():
    plan = "Перемещения: ползу к Хосе (2)\nДействия: достаю бинт (1), перевязываю Хосе (4)"
    paste = turn(move(plan, master="Пока ползу, незаметно суну облигации под скамью (0,5)"))
    asked = [one["code"] for one in resolved(paste, campaign(JACK))["questions"]]
    assert ("secret-meanwhile" in asked, "two-plans" in asked) == (True, False)


def test_a_pretence_that_outlasts_the_turn_is_listed_as_unfinished():
    feint = move("Действия: роюсь в саквояже (3)", master="на самом деле поджигаю фитиль (2), прячу шашку (1)")
    paste = room(gm("Ход 2."), ("Джек", move("Действия: пячусь к стене (4)")), gm("Ход 3."), ("Джек", feint))
    answer = pressing(resolved(paste, campaign("prose = true", JACK)))["cover-unfinished"]["toml"]
    post = public_part(post_for(paste, campaign("prose = true", JACK, answer)))
    assert [line for line in post.splitlines() if "саквояж" in line] == ["• Джек — роется в саквояже (ещё 1 очко)"]


def test_a_feint_of_several_items_presses_only_to_be_shown():
    feint = move("Действия: жду (1), иду к воротам (2)", master="На самом деле шарю под седлом (2), прячу ключ (1)")
    assert list(pressing(resolved(turn(feint), campaign(JACK)))) == ["cover-shown"]
