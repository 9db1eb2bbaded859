"""Each of a player's dice goes to one item, and the one that its label names."""

from assistant import new_campaign, parse_campaign, read_thread, resolve
from tests.forum import campaign, checked, codes, gm, move, resolved, room
from tests.test_replan_wording import MASTER, MASTERS_SHOT
from tests.test_whose_roll import JACK, SHOT, pressing, turn

TWO_SHOTS = move("Действия: стреляю (1), выстрел в Дика (1), жду (3)", ("выстрел", 72))


def test_d10s_go_by_their_labels_to_a_carried_shot_and_a_new_one():
    first = move("Действия: жду (2,5), стреляю в Дика (1), жду (2)", ("выстрел", 40))
    d10s = ("мастер, выстрел в Дика", 7, 10), ("мастер, выстрел в Хуана", 2, 10)
    second = move("Действия: достреливаю (0,5), стреляю в Хуана (1), жду (4)", ("выстрел", 47), *d10s)
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", second))
    timeline = resolve(read_thread(paste), campaign(MASTER, MASTERS_SHOT)).timeline
    assert [event.test.bonus for event in timeline if event.test] == [3, 1]


def test_a_player_with_more_shots_than_rolls_is_asked_for_another():
    assert "action-roll-missing" in codes(checked(turn(TWO_SHOTS), campaign(JACK, SHOT))["posts"][-1])
    assert pressing(resolved(turn(TWO_SHOTS), campaign(JACK, SHOT))).keys() == {"which-roll", "item-roll-missing"}


def test_one_roll_given_to_two_items_is_named():
    rulings = (f'[[turns.2.items]]\ncharacter = "Джек"\nitem = {number}\nroll = 4' for number in (1, 2))
    assert "roll-shared" in pressing(resolved(turn(TWO_SHOTS), campaign(JACK, SHOT, *rulings)))


def test_a_roll_labelled_with_a_skill_on_the_sheet_brings_that_skill():
    doctor = MASTER.replace("Стрельба", "Медицина").replace("{ strength", "{ intellect = 50, strength")
    paste = turn(move("Действия: перевязываю Тима (3), жду (2)", ("медицина", 30), ("мастер", 9, 10)))
    answer = pressing(resolved(paste, campaign(doctor)))["test-unknown"]["toml"]
    assert pressing(resolved(paste, campaign(doctor, answer))) == {}


def test_a_sheet_is_known_by_a_name_with_more_after_it_and_no_sheet_is_lost():
    values = "Сила 40, Ловкость 50, Восприятие 60\nНавыки: стрельба (мастер)\n"
    text = new_campaign(read_thread(turn(TWO_SHOTS)), [f"Джек, 34 года, скотокрад\n{values}", values, values])
    assert parse_campaign(text).rules.sheets["Джек"].skills == {"стрельба": "master"}
    assert text.count('# skills = { "стрельба"') == 2


def test_another_character_named_within_a_sheet_takes_nothing_from_it():
    paste = room(gm("Ход 2."), ("Джек", move()), ("Салли", move()))
    sheet = "Имя: Джек\nСила 40, Ловкость 50, Восприятие 60\nСалли, его сестра\nНавыки: стрельба (мастер)"
    assert parse_campaign(new_campaign(read_thread(paste), [sheet])).rules.sheets["Джек"].skills


def test_an_item_that_the_gm_drops_takes_no_roll_with_it():
    post = move(
        "Действия: второй выстрел, выстрел в Люка (1), выстрел в Люка (1)", ("выстрел 1", 60), ("выстрел 2", 19)
    )
    dropped = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "второй выстрел"\ndrop = true'
    unpriced = '[actions."выстрел"]\ntest = ["perception"]'
    timeline = resolve(read_thread(turn(post)), campaign(JACK, unpriced, dropped)).timeline
    assert [event.test.roll for event in timeline] == [60, 19]


def cancelled_in(number):
    return (
        f'[[turns.{number}.items]]\ncharacter = "Джек"\nitem = "выстрел в Пита"\ncancel_at = 0\nrest_continues = true'
    )


def test_a_cancelled_shot_at_the_standard_price_keeps_its_own_roll():
    post = move("Действия: выстрел в Пита, выстрел в Сэма, жду (3)", ("выстрел 1", 20), ("выстрел 2", 90))
    timeline = resolve(read_thread(turn(post)), campaign(JACK, SHOT, cancelled_in(2))).timeline
    assert [event.test.roll for event in timeline if event.test] == [90]


def test_a_shot_cancelled_in_the_next_turn_is_not_found_to_lack_its_roll():
    first = move("Действия: жду (2,5), выстрел в Пита, жду (2)", ("выстрел", 20))
    paste = room(gm("Ход 2."), ("Джек", first), gm("Ход 3."), ("Джек", move()))
    assert not any(map(codes, checked(paste, campaign(JACK, SHOT, cancelled_in(3)))["posts"]))
