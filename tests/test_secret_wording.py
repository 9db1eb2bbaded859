"""What the GM is offered for a secret deed leads to that deed being played."""

import pytest

from tests.forum import campaign, checked, codes, gm, lone, move, post_for, public_part, resolved, room, times
from tests.test_retargeting import deeds
from tests.test_whose_roll import JACK, SHOT, pressing, turn

ROLL = "выстрел", 20


@pytest.mark.parametrize(("shot", "fired"), [("палю", "палю"), ("стреляю в Хэнка", "стреляю в Эда")])
def test_a_secret_new_target_of_an_aim_is_that_of_the_shot_too(shot, fired):
    told = "На самом деле целюсь не в Хэнка, а в Эда, и стреляю в него же. Я работаю на шерифа."
    paste = turn(move(f"Действия: целюсь в Хэнка (2), {shot} (1)", ROLL, master=told))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed-secretly"]["toml"]
    assert deeds(paste, answer) == ["целюсь в Эда", fired]
    assert "Эда" not in public_part(post_for(paste, campaign(JACK, SHOT, answer)))


@pytest.mark.parametrize("opening", ["встаю (1)", "встаю (0,5)"])
def test_secret_items_written_behind_the_cover_are_offered_in_its_place(opening):
    plan = f"{opening}, целюсь в Хэнка (1), палю (1)"
    paste = turn(move(f"Действия: {plan}", ROLL, master="На самом деле моя цель Эд, я работаю на шерифа"))
    written = f'[turns.2.plans]\n"Джек" = "{plan}\\nСообщение мастеру:\\nцелюсь в Эда (1), стреляю в Эда (1)"'
    answer = pressing(resolved(paste, campaign(JACK, SHOT, written)))["secrets-queued"]["toml"]
    assert deeds(paste, answer) == ["встаю", "целюсь в Эда", "стреляю в Эда"]
    assert "secrets-queued" not in pressing(resolved(paste, campaign(JACK, SHOT, answer)))


def test_a_secret_deed_on_the_way_is_offered_alongside_though_no_item_is_a_known_movement():
    post = move("Действия: вожусь с замком (5)", master="По дороге незаметно сую за пазуху кошель (0,5)")
    asked = pressing(resolved(turn(post), campaign(JACK)))
    assert ("secret-meanwhile" in asked, "two-plans" in asked) == (True, False)


def test_a_player_is_not_told_to_move_a_secret_item_to_the_open_list():
    post = lone(move("Действия: бегу к двери (3)", master="Действия: встаю (1), по пути прячу ключ в сапог (0,5)"))
    assert "plan-overlap" in codes(post)
    assert not any("Перемещения" in finding["message"] for finding in post["findings"])


def test_a_secret_item_that_would_never_start_is_named():
    paste = turn(move("Действия: спешиваюсь (1), поправляю шляпу (2)", master="на самом деле тут хитрость"))
    written = '[turns.2.plans]\n"Джек" = "спешиваюсь (1), поправляю шляпу (2)\\nСообщение мастеру:\\nпрячу золото (2)"'
    assert "secrets-queued" in pressing(resolved(paste, campaign(JACK, written)))


def test_a_deed_done_under_a_cover_takes_the_covers_place():
    told = "причёска для отвода глаз, в это время перекладываю золото в чулок (2)"
    paste = turn(move("Действия: спешиваюсь (1), поправляю причёску (2)", master=told))
    assert deeds(paste) == ["спешиваюсь", "перекладываю золото в чулок"]


@pytest.mark.parametrize("lead", ["На самом деле бинты", "Бинты"])
def test_a_secret_deed_replaces_only_the_item_whose_object_it_denies(lead):
    plan = "Действия: открыть саквояж (0,5), искать бинты (1,5), ползти к Норе (2)"
    paste = turn(move(plan, master=f"{lead} не ищу, а достаю склянку (1,5)"))
    assert deeds(paste) == ["открыть саквояж", "достаю склянку", "ползти к Норе"]


def test_a_correction_beside_a_whisper_is_offered_both_ways():
    text = "— Тише.\nДействия: взвести (1), выстрел в лошадь (1)\nUPD: стреляю не в лошадь, а в Мака\nПолучатели: Салли"
    paste = turn(move(text, ROLL))
    shown = pressing(resolved(paste, campaign(JACK, SHOT)))["plan-hidden"]["toml"]
    asked = pressing(resolved(paste, campaign(JACK, SHOT, shown)))
    posts = [
        post_for(paste, campaign(JACK, SHOT, shown, asked[f"target-changed-{how}"]["toml"]))
        for how in ("openly", "secretly")
    ]
    assert ["в Мака" in public_part(post) for post in posts] == [True, False]


def test_a_deed_on_the_side_holds_no_movement_up():
    plan = "Действия: ищу бинты (2), перевязываю Хосе (4)\nПеремещения: ползу к Хосе (2)"
    paste = turn(move(plan, master="Пока ищу бинты, незаметно подменяю алмазы (1)"))
    answer = pressing(resolved(paste, campaign(JACK)))["secret-meanwhile"]["toml"]
    assert sorted(times(resolved(paste, campaign(JACK, answer)), "Джек")) == [(0, 1), (0, 2), (0, 2), (2, 6)]
    assert "carry-ignored" not in codes(checked(paste, campaign(JACK, answer))["posts"][-1])


def test_a_secret_swap_of_the_thing_comes_with_its_answer():
    paste = turn(move("Действия: жду (1), достаю бинт (2)", master="на самом деле достаю не бинт, а пузырек с эфиром"))
    answer = pressing(resolved(paste, campaign(JACK)))["target-changed-secretly"]["toml"]
    assert deeds(paste, answer) == ["жду", "достаю пузырек с эфиром"]


def test_a_cover_can_be_shown_at_its_own_moment_while_the_secret_is_counted():
    paste = turn(move("Действия: поднимаю руки (1), рыдаю (1)", master="На самом деле достаю нож (0,5)"))
    offers = [one["toml"] for one in resolved(paste, campaign(JACK))["questions"] if one["code"] == "cover-shown"]
    shown = public_part(post_for(paste, campaign(JACK, *offers)))
    assert "[b]1[/b] — [b]Джек[/b] поднимает руки.\n[b]2[/b] — [b]Джек[/b] рыдает." in shown
    assert "нож" not in shown
    assert "cover-shown" not in {one["code"] for one in resolved(paste, campaign(JACK, *offers))["questions"]}


@pytest.mark.parametrize(
    ("told", "ends"),
    [
        ("Незаметно прячу ключ в сапог (0,5)", [0.5, 1.5, 2, 3]),
        ("Действия: перед выстрелом прячу ключ в сапог (0,5)", [1, 1.5, 2, 3]),
        ("Прячу ключ в сапог (0,5), сразу после прицеливания.", [1, 1.5, 2, 3]),
        ("После того как достану револьвер, прячу ключ в сапог (0,5)", [1, 1.5, 2, 3]),
    ],
)
def test_one_secret_deed_is_offered_a_place_in_the_open_plan(told, ends):
    paste = turn(move("Действия: достаю револьвер (1), целюсь (0,5), стреляю в Эда (1)", ROLL, master=told))
    asked = pressing(resolved(paste, campaign(JACK, SHOT)))
    settings = campaign(JACK, SHOT, asked["secret-last"]["toml"])
    after = resolved(paste, settings)
    assert "two-plans" not in asked
    assert [end for _, end in times(after, "Джек")] == ends
    assert list(pressing(after)) == ["secret-delays"]
    assert "ключ" in post_for(paste, settings)
    assert "ключ" not in public_part(post_for(paste, settings))


def test_a_secret_item_that_goes_on_openly_is_offered_in_the_open_words_alone():
    first = move("Действия: седлать гнедую (4)", master="На самом деле режу подпругу (2), седлаю коня Отто (4)")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", move("Действия: заканчиваю седлать, жду (2)")))
    answer = pressing(resolved(paste, campaign(JACK)))["rest-unseen"]["toml"]
    shown = public_part(post_for(paste, campaign(JACK, answer)))
    assert "заканчивает седлать" in shown and "Отто" not in shown
    assert "rest-unseen" not in pressing(resolved(paste, campaign(JACK, answer)))


def test_what_both_plans_end_with_is_done_once_and_openly():
    told = "На самом деле не молюсь, а поджигаю фитиль (2), потом осматриваюсь (1)"
    paste = turn(move("Действия: молюсь (2), осматриваюсь (1)", master=told))
    shown = public_part(post_for(paste, campaign(JACK)))
    assert "осматриваюсь" in shown and "фитиль" not in shown


def test_a_stealthy_deed_beside_one_open_item_is_offered_alongside():
    post = move("Действия: обыскиваю Пита (3)", master="Незаметно прячу его часы (1)")
    assert list(pressing(resolved(turn(post), campaign(JACK)))) == ["secret-meanwhile"]


@pytest.mark.parametrize(
    ("told", "warns"),
    [
        ("Помимо сказанного, он украдкой суёт письмо в огонь, на что довольно пол-очка.", True),
        ("Я ещё по дороге подбираю нож, это 1 очко вроде. В пост не пишу, ладно?", True),
        ("Доп., скрытно: нож из рукава.", True),
        ("А перезарядка правда стоит 3 очка?", False),
    ],
)
def test_an_unplayed_message_with_a_price_or_a_secret_deed_is_a_warning(told, warns):
    assert bool(pressing(resolved(turn(move(master=told)), campaign(JACK)))) == warns


def test_an_offered_plan_keeps_the_target_of_a_bare_once_more():
    paste = turn(move("Действия: палю в Хэнка (1), ещё раз (1)\nUPD: первый выстрел не в Хэнка, а в Эда", ROLL, ROLL))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    assert deeds(paste, answer) == ["палю в Эда", "палю в Хэнка ещё раз"]


def test_the_true_plan_is_cut_at_its_commas():
    post = lone(move("Действия: жду (3)", master="на самом деле: спускаюсь, поджигаю фитиль (2)"))
    assert [(item["text"], item["cost"]) for item in post["plan"][1:]] == [("спускаюсь", None), ("поджигаю фитиль", 2)]


def test_a_secret_deed_does_not_do_away_with_an_open_whole_turn():
    post = move("Сижу за поилкой весь ход и не высовываюсь.", master="пока никто не видит, вытаскиваю письмо (2)")
    assert "поилкой" in public_part(post_for(turn(post), campaign(JACK)))


def test_an_adjective_is_swapped_and_the_deed_and_its_price_stay():
    paste = turn(move("Действия: встаю (1), отвязываю гнедую (2)\nUPD: не гнедую, а вороную"))
    assert "- отвязываю вороную (2)" in pressing(resolved(paste, campaign(JACK)))["target-changed"]["toml"]
