"""A later post that changes or completes a move is read by its own words."""

from tests.forum import campaign, checked, codes, dice, gm, move, resolved, room, two_turns
from tests.test_retargeting import deeds
from tests.test_whose_roll import JACK, SHOT, pressing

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
