"""Words before an item hide neither its start nor its target."""

import pytest

from tests.forum import campaign, gm, move, post_for, resolved, room, sheet, times, two_turns

SHOT = '[actions."Выстрел"]\ncost = 1\n'
GAME = campaign("prose = true", sheet("Джек"), sheet("Барт", extra="npc = true"), SHOT)


def turn(text):
    return room(gm("Ход 2."), ("Джек", move(text)))


def asked(text):
    return [one["code"] for one in resolved(turn(text), GAME)["questions"]]


@pytest.mark.parametrize(
    "lead", ["Ох ты ж. Тогда меняю план:", "Ладно, тогда так:", "Ну всё, ребята, поехали:", "Действия: а вот"]
)
@pytest.mark.parametrize("deed", ["хватаю ведро", "быстро хватаю ведро"])
def test_a_start_is_read_after_any_lead_in(lead, deed):
    assert times(resolved(turn(f"{lead} с 1,5 {deed} (0,5), жду (3)"), GAME), "Джек") == [(1.5, 2), (2, 5)]


def test_a_count_of_hands_is_no_start():
    assert times(resolved(turn("Действия: стреляю с 2 рук (1), жду (4)"), GAME), "Джек")[0] == (0, 1)


def test_a_number_left_at_the_head_of_an_item_is_shown_to_the_gm():
    assert "item-two-costs" in asked("Делаю вот что: на двух хватаю ведро (1), жду (4)")


def test_a_bare_cost_ends_an_item_before_and_with_an_adverb():
    result = resolved(turn("Действия: перекат к двери 1,5 и оттуда стреляю 1"), GAME)
    assert times(result, "Джек") == [(0, 1.5), (1.5, 2.5)]


@pytest.mark.parametrize(
    ("aim", "shot", "told"),
    [
        ("прицел на Барта", "стреляю", "стреляет в Барта"),
        ("навожу обрез на Барта", "если он вырвется — стреляю", "стреляет в Барта"),
        ("направляю дробовик на Кривого Барта", "стреляю", "стреляет в Кривого Барта"),
        ("держу шерифа на мушке", "стреляю", "стреляет в шерифа"),
        ("целюсь в дверь", "если Барт высунется - стреляю", "стреляет."),
        ("целюсь в Барта", "если Барт дёрнется - стреляю", "стреляет в Барта"),
        ("целюсь на бегу", "стреляю", "стреляет."),
        ("кладу кольт на ящик", "стреляю", "стреляет."),
    ],
)
def test_a_bare_shot_takes_the_target_of_the_aim(aim, shot, told):
    assert told in post_for(turn(f"Действия: {aim} (1), {shot} (1), жду (3)"), GAME)


def test_an_aim_carried_over_gives_its_target_to_the_shot():
    thread = two_turns("Действия: жду (2,5), прицел на Барта (1)", "Действия: доцеливаюсь (0,5), стреляю (1), жду (4)")
    assert "стреляет в Барта" in post_for(thread, GAME)


def test_an_npcs_bite_is_not_asked_of_a_player():
    game = campaign(sheet("Джек"), sheet("Барт", extra="npc = true"), '[turns.2.plans]\n"Барт" = "схватить Джека (1)"')
    codes = [one["code"] for one in resolved(turn("Действия: жду (5)"), game)["questions"]]
    assert "npc-untested" in codes and "attack-unrolled" not in codes


def test_a_stranger_is_offered_once_under_both_his_names():
    shots = move("Действия: стреляю в Сэма (1), стреляю в Гвоздя (1), жду (3)")
    thread = room(gm("Ход 2. В вагон вламывается Сэм Гвоздь."), ("Джек", shots))
    offered = [one["message"] for one in resolved(thread, GAME)["questions"] if one["code"] == "target-unlisted"]
    assert len(offered) == 1 and "Сэм Гвоздь" in offered[0]


@pytest.mark.parametrize("start", ["с отметки 2", "на 2:"])
def test_other_words_for_a_start(start):
    assert times(resolved(turn(f"Действия:\nвстаю (1)\n{start} бегу (3)"), GAME), "Джек") == [(0, 1), (2, 5)]


@pytest.mark.parametrize("lead", ["в темноте", "с ходу", "из-за угла"])
def test_a_circumstance_needs_no_colon_after_the_name(lead):
    assert f"[b]Джек[/b] {lead} стреляет" in post_for(turn(f"Действия: {lead} стреляю (1), жду (4)"), GAME)


def test_a_second_post_that_goes_on_from_a_moment_is_a_replan_that_stops_the_aim():
    first = move("Действия: встаю (1), целюсь (3)", reaction=5)
    second = "Ой. Тогда с 2 бросаю целиться и прыгаю в канаву (1), потом лежу (2)"
    thread = room(gm("Ход 2."), ("Джек", first), gm("Крыша рушится."), ("Джек", second))
    rulings = ""
    for code in ("replan-moment", "item-given-up"):
        game = campaign(sheet("Джек"), rulings)
        rulings += "\n" + next(one["toml"] for one in resolved(thread, game)["questions"] if one["code"] == code)
    assert times(resolved(thread, campaign(sheet("Джек"), rulings)), "Джек")[-1] == (2, 3)
