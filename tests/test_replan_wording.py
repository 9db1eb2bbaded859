"""A later post that changes or completes a move is read by its own words."""

import pytest

from assistant import read_thread, resolve
from tests.forum import campaign, checked, codes, dice, gm, lone, move, resolved, room, sheet, times, two_turns
from tests.test_retargeting import deeds
from tests.test_whose_roll import JACK, SHOT, pressing

MASTER = sheet("Джек", extra='skills = { "Стрельба" = "мастер" }')
MASTERS_SHOT = '[actions."выстрел"]\ncost = 1\ntest = ["perception"]\nskill = "Стрельба"'
AT_ONE = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1\nforce = true'


def replanned(first, second):
    return room(gm("Ход 2."), ("Джек", move(f"Действия: {first}")), ("Джек", f"Переигрываю: {second}"))


def test_an_aim_turned_on_another_is_a_new_item():
    paste = replanned("целюсь в Дика (2), жду (1)", "перевожу ствол на Мексиканца (1)")
    assert deeds(paste, AT_ONE) == ["целюсь в Дика", "перевожу ствол на Мексиканца"]


def test_a_replan_in_the_place_of_one_item_offers_to_keep_the_others():
    paste = replanned("встаю (1), заряжаю (1), стреляю в Пита (1)", "вместо выстрела хватаю ведро (1)")
    answer = pressing(resolved(paste, campaign(JACK, SHOT, AT_ONE)))["replan-drops-more"]["toml"]
    assert deeds(paste, AT_ONE, answer) == ["встаю", "заряжаю", "вместо выстрела хватаю ведро"]
    assert "replan-drops-more" not in pressing(resolved(paste, campaign(JACK, SHOT, AT_ONE, answer)))


def test_a_posts_only_roll_is_named_without_a_number():
    late = f"докидываю\n{dice(('', 27))}\nСообщение мастеру:\nэто на выстрел"
    paste = room(gm("Ход 2."), ("Джек", move("Действия: стреляю (1), жду (4)")), ("Джек", late))
    assert [codes(post, "warning") for post in checked(paste, campaign(JACK, SHOT))["posts"]] == [[], [], []]


def test_a_player_who_says_that_an_item_goes_on_is_not_told_so():
    paste = two_turns("Действия: жду (2), вяжу (2), жду (1)", "Узел уже идёт с прошлого хода. Дальше: встаю (5)")
    assert "carry-ignored" not in codes(checked(paste, campaign(JACK))["posts"][-1])


def test_the_rest_told_in_the_third_person_leaves_the_deed_after_it():
    second = "Джек, кряхтя, доползает до саквояжа, достаёт револьвер (1) и стреляет в Пита (1)."
    asked = pressing(resolved(two_turns("Действия: ползу к саквояжу (3,5)", second), campaign(JACK, SHOT)))
    assert "maybe-restated" not in asked
    assert "- достаёт револьвер (1)" in asked["partly-restated"]["toml"]


def test_a_movement_restated_in_fewer_words_under_its_own_heading_is_charged_once():
    paste = two_turns("жду (2), вылезаю через дверцу (2)", "Перемещения: вылезаю (1)\nДействия: перезаряжаю (3)")
    assert sorted(times(resolved(paste, campaign(JACK)), "Джек")) == [(-1, 1), (0, 3)]


def test_a_replan_that_runs_on_as_before_keeps_the_movements():
    first = "Действия: жду (1), молюсь (2)\nПеремещения: бегу к поилке (1), приседаю (1)"
    paste = room(gm("Ход 2."), ("Джек", move(first)), ("Джек", "Переигрываю: свищу (1). Бегу как бежал."))
    assert sorted(deeds(paste, AT_ONE)) == ["бегу к поилке", "жду", "приседаю", "свищу"]


@pytest.mark.parametrize("thought", ["нет, стоп, лучше в фонарь над ним", "хотя нет, в фонарь над ним"])
def test_a_second_thought_with_no_verb_is_offered_as_the_shots_target(thought):
    paste = room(gm("Ход 2."), ("Джек", move(f"Стреляю в Пита (1), {thought} (1). Потом жду (4).", ("выстрел", 39))))
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    assert deeds(paste, answer) == ["Стреляю в фонарь над ним", "жду"]


def test_an_idle_npc_is_offered_the_rest_of_its_last_plan():
    settings = campaign(JACK, sheet("Пит", extra="npc = true"), '[turns.2.plans]\n"Пит" = "ждёт (3), свистит (1)"')
    questions = resolved(two_turns("Действия: жду (3)", "Действия: жду (3)"), settings)["questions"]
    assert ["свистит (1)" in one["toml"] for one in questions if one["code"] == "npc-idle"] == [True]


def test_dice_posted_for_last_turns_shot_go_to_it_with_the_d10():
    late = f"Докидываю за выстрел с прошлого хода\n{dice(('выстрел', 41), ('мастер', 4, 10))}"
    first, second = move("Действия: жду (2,5), выстрел (1), жду (2)"), move("Действия: жду (5)")
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second), ("Джек", late))
    settings = campaign(MASTER, MASTERS_SHOT)
    (test,) = (event.test for event in resolve(read_thread(paste), settings).timeline if event.test)
    assert (test.roll, test.bonus > 0, pressing(resolved(paste, settings))) == (41, True, {})


def test_an_arrow_takes_the_roll_for_a_shot_from_a_bow():
    paste = room(
        gm("Ход 2."), ("Джек", move("Действия: снимаю лук (1), пускаю стрелу в Мака (1)", ("выстрел из лука", 9)))
    )
    timeline = resolve(read_thread(paste), campaign(JACK, SHOT)).timeline
    assert [event.test and event.test.roll for event in timeline] == [None, 9]


@pytest.mark.parametrize("label", ["захват", "за ворот"])
def test_a_grabs_roll_does_not_go_to_a_later_hold_at_gunpoint(label):
    post = move("Действия: хватаю за ворот (2), приставляю ствол (1), держу на мушке (3)", (label, 27))
    asked = pressing(resolved(room(gm("Ход 2."), ("Джек", post)), campaign(JACK)))
    assert "хватаю за ворот" in asked["test-unknown"]["message"]


def test_a_bare_shot_under_way_keeps_the_target_of_its_aim():
    paste = two_turns("Действия: целюсь в Пита (2,5), выстрел (1)", "Действия: выстрел в Гранта (1), жду (2)")
    assert times(resolved(paste, campaign(JACK, SHOT)), "Джек")[:2] == [(-0.5, 0.5), (0.5, 1.5)]


def test_a_roll_guessed_for_an_unreached_item_is_offered_to_the_begun_one_that_it_names():
    post = move("Действия: хватаю верёвку (3), набрасываю её на столб (2)", ("верёвка", 27))
    answer = pressing(resolved(room(gm("Ход 2."), ("Джек", post)), campaign(JACK)))["roll-held"]["toml"]
    assert 'item = "хватаю верёвку"\nroll = 4' in answer


def test_a_target_written_with_a_small_letter_is_offered_as_an_npc():
    paste = room(
        gm("Шериф ждёт. Окно открыто. Ход 2."), ("Джек", move("Действия: выстрел в шерифа (1), выстрел в окно (1)"))
    )
    offers = [one["toml"] for one in resolved(paste, campaign(JACK))["questions"] if one["code"] == "target-unlisted"]
    assert [name for name, one in campaign(JACK, *offers).cast.items() if one.npc] == ["Шериф"]


@pytest.mark.parametrize("lead", ["", "целюсь "])
def test_an_edit_of_the_first_plan_has_its_answer_beside_a_replan(lead):
    paste = replanned(f"прицел (1), стреляю в Пита (1)\nUPD: {lead}не в Пита, а в Гаррета", "падаю (1)")
    answer = pressing(resolved(paste, campaign(JACK, SHOT)))["target-changed"]["toml"]
    assert deeds(paste, answer) == ["прицел", "стреляю в Гаррета"]


def test_a_late_d10_goes_to_last_turns_shot():
    first = move("Действия: жду (2,5), выстрел (1), жду (2)", ("выстрел", 41))
    second = move("Действия: жду (5)", ("мастер за прошлый выстрел", 9, 10))
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    assert pressing(resolved(paste, campaign(MASTER, MASTERS_SHOT))) == {}


def test_a_new_target_in_the_story_is_shown_when_the_old_one_is_out():
    paste = two_turns(
        "Действия: жду (2,5), выстрел в Сэма (1)", "Сэм готов, так что пуля уходит в Пита.\nДействия: жду (5)"
    )
    npcs = (sheet(name, extra="npc = true") for name in ("Сэм", "Пит"))
    settings = campaign(JACK, SHOT, *npcs, '[[turns.2.out]]\ncharacter = "Сэм"\nat = 3')
    assert "уходит в Пита" in pressing(resolved(paste, settings))["target-told"]["message"]


def test_a_late_post_counted_in_the_turn_before_is_recalled():
    paste = room(gm("Ход 2."), ("Салли", move()), gm("Ход 3."), ("Джек", move()), ("Джек", move()))
    moved = '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 15:00"\nturn = 2'
    assert "late-counted" in {one["code"] for one in resolved(paste, campaign(JACK, moved))["questions"]}


def test_a_walk_finished_under_its_noun_leaves_the_hands_free():
    paste = two_turns("жду (2), обхожу дилижанс слева (2)", "Перемещения: заканчиваю обход (1)\nДействия: целюсь (3)")
    assert sorted(times(resolved(paste, campaign(JACK)), "Джек")) == [(-1, 1), (0, 3)]


def test_a_new_target_reaches_a_repeated_shot():
    plan = "Действия: стреляю в Мэтта (1), ещё раз (1), жду (3)\nUPD: блин, не в Мэтта, а в Дугласа, пока не уплыл"
    paste = room(gm("Ход 2."), ("Джек", move(plan)))
    answer = pressing(resolved(paste, campaign(JACK)))["target-changed"]["toml"]
    assert deeds(paste, answer)[:2] == ["стреляю в Дугласа", "стреляю в Дугласа ещё раз"]


def test_a_relabelled_roll_is_offered_as_a_correction():
    post = f"Действия: жду (5)\n{dice(('Скорость', 10), ('Реакция', 20), ('Реакция', 30))}"
    paste = room(gm("Ход 2."), ("Джек", post), ("Джек", "пардон, третий бросок это хладнокровие, опечатался"))
    asked = pressing(resolved(paste, campaign(JACK)))
    settled = campaign(JACK, asked["roll-relabelled"]["toml"])
    assert ("change-unread" in asked, pressing(resolved(paste, settled))) == (False, {})
    assert [codes(one) for one in checked(paste, settled)["posts"]] == [[], [], []]


def test_an_aim_is_not_offered_as_the_rest_of_picking_something_up():
    paste = two_turns("Действия: жду (2), подбираю кольт (2)", "Действия: доцеливаюсь (1,5), жду (3)")
    assert "maybe-restated" not in pressing(resolved(paste, campaign(JACK)))


@pytest.mark.parametrize(
    ("plan", "code", "walk"),
    [
        (
            "Действия: вяжу мешок (1), кладу его (1)\nПеремещения: к двери (2), после того как положу",
            "moves-afterwards",
            (2, 4),
        ),
        ("0-1 встаю\n1-3,5 молюсь\nпараллельно 0-3 отхожу к двери", "item-parallel", (0, 3)),
    ],
)
def test_a_movements_own_words_about_its_time_are_offered(plan, code, walk):
    paste = room(gm("Ход 2."), ("Джек", move(plan)))
    answer = pressing(resolved(paste, campaign(JACK)))[code]["toml"]
    assert walk in times(resolved(paste, campaign(JACK, answer)), "Джек")


def test_a_bare_price_stands_after_an_item_priced_by_the_piece():
    post = lone(move("Действия: перезарядка 2 патронов по 1 очку за каждый, выстрел в шерифа 1"))
    assert post["plan"][1]["cost"] == 1


def test_a_cry_before_a_shot_hides_no_shot():
    post = move("Док поднимается (1) и с криком «За науку!» стреляет в Сэма (1). Потом ждёт (3).", ("выстрел", 9))
    timeline = resolve(read_thread(room(gm("Ход 2."), ("Джек", post))), campaign(JACK, SHOT)).timeline
    assert [event.test.roll for event in timeline if event.test] == [9]


def test_a_second_shot_at_the_same_place_can_be_given_another_target():
    plan = "Действия: стреляю в Бака (1), второй туда же (1), жду (3)\n"
    plan += "UPD: второй выстрел не в Бака, а в Сэма, а то задену"
    paste = room(gm("Ход 2."), ("Джек", move(plan)))
    answer = pressing(resolved(paste, campaign(JACK)))["target-changed"]["toml"]
    assert deeds(paste, answer)[:2] == ["стреляю в Бака", "стреляю в Сэма"]


def test_a_replan_that_moves_elsewhere_offers_to_stop_the_walk():
    first = move("Действия: целюсь (1,5)\nПеремещения: иду к двери (5)", reaction=1)
    later = "Меняю план: с 1,5 отпрыгиваю к окну (1), потом стреляю в Сэма (1)"
    paste = room(gm("Ход 2."), ("Джек", first), gm("На 1,5 падает люстра."), ("Джек", later))
    asked = resolved(paste, campaign(sheet("Джек"), '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1.5'))["questions"]
    assert ["иду к двери" in one["toml"] for one in asked if one["code"] == "replan-held-up"] == [True]
