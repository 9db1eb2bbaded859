"""Reasons, memories and word order in a plan change neither its times nor its line in the post."""

import pytest

from assistant import new_campaign, parse_campaign
from assistant.parsing.stems import named
from tests.forum import campaign, gm, lone, move, post_for, resolved, room, sheet, times, two_turns
from tests.test_whose_roll import JACK, SHOT, pressing, turn


@pytest.mark.parametrize(
    "memory", ["В прошлый раз Том стрелял (1) и промазал,", "В прошлом ходу я целился (2),", "В том ходу бежал (3)."]
)
def test_a_memory_in_the_middle_of_a_plan_is_no_item(memory):
    plan = lone(move(f"Ловлю мешок (0,5). {memory} достаю револьвер (1), встаю (1,5)."))["plan"]
    assert [item["cost"] for item in plan] == [0.5, 1, 1.5]


def test_a_memory_that_leads_to_a_deed_keeps_the_deed():
    plan = lone(move("Встаю (1). В прошлый раз не успел так теперь перезаряжаю (2)."))["plan"]
    assert [item["cost"] for item in plan] == [1, 2]


@pytest.mark.parametrize(
    "item",
    [
        "Не, тогда руку не кручу, а поднимаю руки",
        "не стреляю, а поднимаю руки",
        "Том промазал, так что сам: поднимаю руки",
        "патронов нет, так что поднимаю руки",
    ],
)
def test_the_post_tells_the_deed_without_what_led_to_it(item):
    assert "[b]Джек[/b] поднимает руки." in post_for(
        turn(move(f"{item} (1), встаю (2)")), campaign("prose = true", JACK)
    )


@pytest.mark.parametrize("rest", ["Выстрел доделываю", "Доделываю выстрел"])
def test_the_rest_of_an_item_is_known_in_either_word_order(rest):
    paste = two_turns("Действия: целюсь (2,5), жму на спуск (1)", f"{rest}. Дальше передёргиваю скобу (1), встаю (1).")
    result = resolved(paste, campaign(JACK))
    assert times(result, "Джек") == [(-0.5, 0.5), (0.5, 1.5), (1.5, 2.5)]
    assert not {"maybe-restated", "cost-missing"} & {one["code"] for one in result["questions"]}


def test_giving_up_is_known_after_a_link():
    paste = two_turns("Действия: целюсь (2), перезаряжаю кольт (3)", "Тогда бросаю перезарядку, хватаю ведро (0,5)")
    assert "item-given-up" in pressing(resolved(paste, campaign(JACK)))


def test_an_item_put_at_the_end_of_a_run_raises_no_doubt():
    second = "Перемещения: встаю (1), бегу к окну (2)\nДействия: с 3 выбиваю стекло (0,5)"
    result = resolved(two_turns("Действия: целюсь (2,5), выстрел (1)", second), campaign(JACK))
    assert not {"counted-on", "maybe-restated"} & {one["code"] for one in result["questions"]}


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Том, Док стащил облигации, следи за ним (шепчу на бегу)", 7),
        ("(шёпотом) Беги к лошадям", 3),
        ("Не стреляй в него (кричу)", 4),
        ("Крадусь к двери (шёпотом ругаясь)", 0),
        ("Том, зря ты так (думаю про себя)", 0),
        ("(шёпотом) _ _", 0),
    ],
)
def test_a_remark_may_be_marked_only_by_a_word_in_brackets(line, count):
    assert lone(move(f"{line}\nДействия: бегу (3)"))["speech_words"] == count


def test_one_who_has_a_sheet_and_a_plan_line_from_the_gm_is_an_npc():
    paste = room(gm("Ход 1.\nКойл: целится (1), стреляет (1)"), ("Джек", move()))
    sheets = [f"Имя: {name}\nСила: 50\nЛовкость: 40\nВосприятие: 45" for name in ("Койл", "Роза")]
    cast = parse_campaign(new_campaign(paste, sheets)).cast
    assert {name: member.npc for name, member in cast.items()} == {"Джек": False, "Койл": True, "Роза": False}


def test_a_bare_no_takes_back_the_item_before_it():
    plan = "Действия: стреляю в коня (1), нет, жалко коня, стреляю в воздух (1)"
    paste, cast = turn(move(plan, ("выстрел", 20))), ("prose = true", JACK, SHOT)
    answer = pressing(resolved(paste, campaign(*cast)))["item-retracted"]["toml"]
    post = post_for(paste, campaign(*cast, answer))
    assert "[b]1[/b] — [b]Джек[/b] стреляет в воздух. Успех, СУ 3." in post
    assert "коня" not in post


def test_a_no_after_a_condition_is_its_other_branch():
    paste = turn(move("Действия: если Пит рядом, бью (1), нет - стреляю (1)"))
    assert "item-retracted" not in pressing(resolved(paste, campaign(JACK)))


def test_a_possessive_stays_as_it_is_written():
    paste = turn(move("Действия: вяжу Луиса (2), подбираю его нож (1)"))
    assert "подбирает его нож." in post_for(paste, campaign("prose = true", JACK, sheet("Луис")))


@pytest.mark.parametrize("cue", ["если Хэнк откроет ворота -", "как только Хэнк откроет ворота,"])
def test_an_item_that_waits_for_anothers_deed_is_offered_its_end(cue):
    paste = room(
        gm("Ход 2."),
        ("Джек", move(f"Действия: встаю (0,5), {cue} стреляю (1)")),
        ("Хэнк", move("Действия: бегу к конюшне (1), отпираю ворота (1)")),
    )
    cast = JACK, sheet("Хэнк")
    answer = pressing(resolved(paste, campaign(*cast)))["item-before-cue"]["toml"]
    result = resolved(paste, campaign(*cast, answer))
    assert times(result, "Джек") == [(0, 0.5), (2, 3)]
    assert not {"item-before-cue", "item-on-cue"} & pressing(result).keys()


def test_a_cue_that_is_the_start_of_a_run_does_not_wait_for_its_end():
    shot, run = move("Действия: если Хэнк побежит - стреляю (1)"), move("Действия: бегу к лошади (3)")
    result = resolved(room(gm("Ход 2."), ("Джек", shot), ("Хэнк", run)), campaign(JACK, sheet("Хэнк")))
    assert set(pressing(result)) & {"item-before-cue", "item-conditional"} == {"item-conditional"}


@pytest.mark.parametrize("shot", ["стреляю ещё", "стреляю ему в ногу"])
def test_a_hold_for_the_whole_turn_is_apart_from_its_conditional_shot(shot):
    paste = turn(move(f"Стреляю в Пита (1). Потом держу его на мушке до конца хода, если дёрнется - {shot} (1)"))
    result = resolved(paste, campaign(JACK))
    assert times(result, "Джек") == [(0, 1), (1, 3)]
    assert "item-held" in pressing(result)


def test_a_count_below_a_plan_is_never_silently_an_item():
    plan = "целюсь (1), стреляю (1)\n"
    assert len(lone(move(plan + "в барабане будет 5"))["plan"]) == 2
    assert "price-odd" in pressing(resolved(turn(move(plan + "шашек у меня будет 2")), campaign(JACK)))


def test_a_preposition_names_nobody():
    assert named("стреляю до щелчка по окнам", ["Мэгги Доу", "Эдгар Поу"]) == []
    assert named("стреляю в Ли", ["Мэгги Доу", "Чжан Ли"]) == ["Чжан Ли"]
