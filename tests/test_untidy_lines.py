"""A line of a plan with more in it than items: an edit, an excuse, a question, a note on timing."""

import pytest

from tests import chases
from tests.forum import campaign, checked, codes, gm, lone, move, post_for, resolved, room, times
from tests.test_whose_roll import JACK, pressing, turn


def items(post):
    return [(item["text"], item["cost"]) for item in lone(post)["plan"]]


def test_an_edit_below_the_dice_replaces_the_plan():
    post = move("Перезаряжаю кольт (3).") + "\nUPD: нет, сначала залезаю в вагон (1), потом перезаряжаю кольт (3)"
    assert items(post) == [("залезаю в вагон", 1), ("перезаряжаю кольт", 3)]


@pytest.mark.parametrize("word", ["параллельно", "одновременно"])
def test_a_closing_word_on_timing_is_asked_about(word):
    paste = turn(move(f"Перезаряжаю кольт (3). Иду к водокачке (4), {word}."))
    assert "item-parallel" in pressing(resolved(paste, campaign(JACK)))


def test_a_deed_on_the_move_is_an_item_of_its_own():
    post = move("Иду дальше, на ходу передёргиваю скобу (0,5) и целюсь в Неда (1,5)")
    assert items(post) == [("Иду дальше", None), ("на ходу передёргиваю скобу", 0.5), ("целюсь в Неда", 1.5)]


@pytest.mark.parametrize("question", [", сколько это стоит?", " (не знаю, сколько стоит)", " — сколько очков?"])
def test_a_deed_with_a_question_about_its_price_is_a_plan(question):
    post = move(f"вяжу мексиканца бинтами{question}")
    assert (items(post), codes(lone(post), "error")) == ([("вяжу мексиканца бинтами", None)], [])


def test_a_question_about_a_price_alone_is_no_plan():
    assert items(move("Мастер, перезарядка, сколько это стоит?")) == []


@pytest.mark.parametrize("excuse", ["Простите, проспала, это за 4 ход", "это за прошлый ход, опоздал"])
def test_an_excuse_is_no_part_of_the_first_item(excuse):
    assert items(move(f"{excuse}: встаю (1), прыгаю на Неда (1)")) == [("встаю", 1), ("прыгаю на Неда", 1)]


def test_a_second_throw_with_its_reason_is_pointed_out():
    post = move("Действия: кидаю камень в Неда (1), жду (4)", ("камень", 88), ("камень, переброс, палец соскочил", 2))
    assert "roll-duplicate" in codes(lone(post), "warning")


@pytest.mark.parametrize(("target", "asked"), [("рейнджерам", True), ("Агате", False)])
def test_a_runner_who_is_spared_is_not_shot_at(target, asked):
    words = f"Во Флинта стрелять не стану, а вот по {target} шмальну."
    posts = {"Бен": chases.rolled(words, 5), "Флинт": chases.rolled("", 5), "Агата": chases.rolled("", 5)}
    result = resolved(chases.rounds(posts), chases.chase(*map(chases.runner, posts)))
    assert [one["target"] for one in result["attacks"]] == [None if asked else "Агата"]
    assert ("target-unclear" in pressing(result)) is asked


def test_dropping_an_unpriced_otherwise_leaves_the_condition_open():
    paste = turn(move("Действия: свищу (1), если Пит у лошади - бегу к нему (1), иначе жду"))
    dropped = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "иначе жду"\ndrop = true'
    assert "item-conditional" in pressing(resolved(paste, campaign(JACK, dropped)))


@pytest.mark.parametrize("order", ["Атака: Сайлас, выстрел", "Стреляю в Сайласа."])
def test_a_quarry_whom_only_the_gms_story_has_is_asked_for_and_accuses_nobody(order):
    posts = {"Бен": chases.rolled(order, 5), "Флинт": chases.rolled("", 4)}
    paste, settings = room(gm("Сайлас уходит в прерию. Раунд 1."), *posts.items()), list(map(chases.runner, posts))
    assert codes(checked(paste, chases.chase(*settings))["posts"][1], "error") == []
    answer = pressing(resolved(paste, chases.chase(*settings)))["target-unlisted"]["toml"]
    assert [one["target"] for one in resolved(paste, chases.chase(*settings, answer))["attacks"]] == ["Сайлас"]


def test_the_reason_for_a_replan_is_no_part_of_its_first_item():
    post = "Так, раз у него динамит - переигрываю по реакции: падаю за поилку (1), потом целюсь в шашку (2)."
    assert items(move(post)) == [("падаю за поилку", 1), ("целюсь в шашку", 2)]


def test_one_more_shot_is_at_the_same_target_who_may_be_out():
    paste = turn(move("Действия: стреляю в Пита (1), ещё выстрел (1)"))
    out = '[characters."Пит"]\nnpc = true\n[[turns.2.out]]\ncharacter = "Пит"\nat = 1'
    assert "«ещё выстрел»" in pressing(resolved(paste, campaign(JACK, out)))["target-out"]["message"]


def test_a_tie_with_one_who_has_no_roll_is_asked_about_while_another_sheet_is_incomplete():
    second = [gm("Ход 3."), ("Сэм", move("Действия: бью Джека (0,5)", ("удар", 20)))]
    paste = room(gm("Ход 2."), ("Джек", move("Действия: открываю сейф (3,5)")), *second)
    weak = '[characters."Сэм"]\nattributes = { agility = 50, dexterity = 50, perception = 50, wits = 50, will = 50 }'
    rules = campaign(JACK, weak, '[actions."Удар"]\ntest = ["strength"]\n[turns.3]\nskip = ["Джек"]')
    assert {"tie-open", "sheet-missing"} <= set(pressing(resolved(paste, rules)))


def test_a_free_first_item_of_a_replan_is_told_after_the_change_of_plan():
    paste = turn(move("Действия: заряжаю (2)"), "Переигрываю: бросаю обрез (0), прыгаю в окно (2)")
    replan = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1\nforce = true'
    stop = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "заряжаю"\ncancel_at = 1\nrest_continues = true'
    post = post_for(paste, campaign("prose = true", JACK, replan, stop))
    assert post.index("меняет план") < post.index("пытается зарядить") < post.index("бросает обрез")


def test_the_whole_turn_may_stand_between_two_verbs():
    assert times(resolved(turn(move("Лежу весь ход и молюсь")), campaign(JACK)), "Джек") == [(0, 3)]


@pytest.mark.parametrize(("item", "attacks"), [("пинаю дробовик Тоби в угол", False), ("бью стулом Тоби", True)])
def test_a_things_owner_is_not_attacked(item, attacks):
    assert ("attack-unrolled" in pressing(resolved(turn(move(f"Действия: {item} (1)")), campaign(JACK)))) is attacks


@pytest.mark.parametrize("price", ["2-3, как мастер решит", "1-2, на усмотрение мастера"])
def test_a_range_that_is_left_to_the_gm_is_no_span_of_time(price):
    assert [cost for _, cost in items(move(f"Действия: хватаю ведро (1), заливаю огонь ({price})"))] == [1, None]


def test_a_second_thought_about_a_target_is_offered_as_the_item():
    paste = turn(move("Действия:\n1. Целюсь (1)\n2. Выстрел в лошадь (1) — нет, жалко скотину. В Мексиканца."))
    assert "- Выстрел в Мексиканца (1)" in pressing(resolved(paste, campaign(JACK)))["item-slip"]["toml"]


@pytest.mark.parametrize(("cost", "walk"), [(1, (0, 1)), (2, (0, 2))])
def test_a_secret_deed_beside_a_later_item_delays_no_movement(cost, walk):
    plan = f"Действия: ставлю склянку (1), перевязываю Тима (5)\nПеремещения: подхожу к Тиму ({cost})"
    paste = turn(move(plan, master="пока перевязываю, вытаскиваю у него ключ (1)"))
    answer = pressing(resolved(paste, campaign(JACK)))["secret-meanwhile"]["toml"]
    timeline = resolved(paste, campaign(JACK, answer))["timeline"]
    assert [(one["start"], one["end"]) for one in timeline if one["track"] == "movement" and "secret" not in one] == [
        walk
    ]
