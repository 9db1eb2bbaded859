"""Players leave out what is plain from the item before, and add what is no part of the deed."""

import pytest

from assistant import parse_campaign
from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, lone, move, post_for, public_part, resolved, sheet, times, two_turns
from tests.test_whose_roll import SHOT, pressing, rolled, turn

JACK = sheet("Джек")


@pytest.mark.parametrize(
    ("later", "meant"),
    [
        ("потом в Пита", "стреляю в Пита"),
        ("взвожу (0,5), и в Пита", "стреляю в Пита"),
        ("второй по Питу", "стреляю по Питу"),
        ("ещё один", "стреляю в Сэма ещё раз"),
        ("если попал, то в Пита", "если попал, то стреляю в Пита"),
        ("потом в главаря", "стреляю в главаря"),
        ("потом в ворота", "в ворота"),
        ("потом в укрытие", "в укрытие"),
        ("второй в кобуру", "второй в кобуру"),
        ("встаю (1), потом в Подкову", "в Подкову"),
    ],
)
def test_an_item_with_only_a_target_repeats_the_attack_before_it(later, meant):
    assert read_text(f"Действия: стреляю в Сэма (1), {later} (1)").plan[-1].text == meant


@pytest.mark.parametrize("later", ["ещё раз", "ещё один"])
def test_an_open_item_borrows_nothing_from_a_private_one(later):
    paste = turn(move(f'Действия:\n1. [private="Салли"]режу Сэма ножом, бью (1)[/private]\n2. {later} (1)'))
    assert "Сэм" not in public_part(post_for(paste, campaign(JACK)))


def test_numbers_that_lead_the_items_and_do_not_rise_are_costs():
    plan = read_text("Действия:\n1 - выстрел\n0,5 - взвести\n1 - выстрел").plan
    assert [(item.start, item.cost) for item in plan] == [(None, 1), (None, 0.5), (None, 1)]


def test_a_roll_that_names_an_attack_is_offered_to_an_unknown_deed_at_someone():
    paste = turn(move("Действия: из обоих стволов в Сэма (1), жду (4)", ("выстрел", 20)))
    (question,) = pressing(resolved(paste, campaign(JACK, SHOT))).values()
    result = resolved(paste, campaign(JACK, SHOT, question["toml"]))
    assert (rolled(result), pressing(result)) == ([(20, 50)], {})


def test_a_second_roll_beside_an_unknown_deed_is_not_called_a_reroll():
    paste = turn(move("Действия: выстрел (1), из второго ствола в Сэма (4)", ("выстрел", 20), ("выстрел", 30)))
    assert codes(checked(paste, campaign(JACK, SHOT))["posts"][1]) == []


@pytest.mark.parametrize(
    ("remark", "doubts"),
    [
        ("ой, не в Сэма, в Пита конечно", ["remark-after-move"]),
        ("*в Пита", ["remark-after-move"]),
        ("без прицеливания, сразу", ["plan-amended"]),
        ("прицел 1 очко, а не 2", ["plan-amended"]),
        ("Джек стиснул зубы.", []),
        ("Спасибо, мастер", []),
    ],
)
def test_a_short_post_after_the_move_is_shown_to_the_gm(remark, doubts):
    paste = turn(move("Действия: целюсь (2), стреляю в Сэма (1)", ("выстрел", 20)), remark)
    assert list(pressing(resolved(paste, campaign(JACK, SHOT)))) == doubts


@pytest.mark.parametrize(
    "note",
    ["(1, кубик приложил)", "- 1 ОД (бросок ниже)", "(1) — надеюсь, успею))", "(1) // извините за задержку"],
)
def test_a_note_on_an_item_stays_out_of_the_post(note):
    settings = parse_campaign(f'version = 1\nsystem = "ellinwood"\nprose = true\n{JACK}')
    assert "[/b] встаёт.\n" in post_for(turn(move(f"Действия:\n1. встаю {note}\n2. жду (4)")), settings)


def test_a_question_inside_the_plan_goes_to_the_gm_and_not_into_the_post():
    paste = turn(move("Действия:\n1. свищу (1). Мастер, там же метров пять?\n2. жду (4)"))
    assert "метров" not in post_for(paste, campaign(JACK))
    assert any("метров пять" in one["message"] for one in resolved(paste, campaign(JACK))["questions"])


def test_at_once_may_close_the_item():
    paste = turn(move("Действия: свищу (1), бегу к двери (2) - одновременно"))
    assert list(pressing(resolved(paste, campaign(JACK)))) == ["item-parallel"]


@pytest.mark.parametrize(
    "refusal", ["стрелять пока не буду", "но не стреляю", "огонь не открываю", "в Салли стрелять не собираюсь"]
)
def test_a_refusal_is_no_item(refusal):
    result = resolved(turn(move(f"Действия: целюсь (1,5), {refusal}, жду (3)")), campaign(JACK, SHOT))
    assert (times(result, "Джек"), pressing(result)) == ([(0, 1.5), (1.5, 4.5)], {})


@pytest.mark.parametrize("shot", ["стреляю не целясь", "не целясь стреляю", "стреляю в Пита не спеша"])
def test_a_denied_manner_leaves_the_shot(shot):
    assert rolled(resolved(turn(move(f"Действия: {shot}, жду (4)", ("выстрел", 20))), campaign(JACK, SHOT)))


@pytest.mark.parametrize(
    ("line", "doubts"),
    [
        ("Но только если он не бросит оружие.", ["condition-unplayed"]),
        ("Если он уже труп - то в Сэма.", ["condition-unplayed"]),
        ("ПС: блин, перепутала, в Тима конечно", ["remark-after-move"]),
        ("ЗЫ с левой руки", ["remark-after-move"]),
        ("ЗЫ: сорри за задержку", []),
        ("Цель - Пит", ["remark-after-move"]),
        ("Джек усмехнулся: Пит был обречён.", []),
        ("Извините, если пост кривой", []),
    ],
)
def test_a_line_under_the_plan_that_bears_on_it_is_shown(line, doubts):
    paste = turn(move(f"Действия: стреляю (1), жду (4)\n{line}", ("выстрел", 20)))
    assert list(pressing(resolved(paste, campaign(JACK, SHOT, sheet("Пит", extra="npc = true"))))) == doubts


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("Пропускаю ход.", [(0, 3)]),
        ("Действия: встаю (0,5), жду до 2, ложусь (1)", [(0, 0.5), (0.5, 2), (2, 3)]),
        ("Действия: держу дверь (весь ход)", [(0, 3)]),
        ("Действия: встаю (1), до конца хода держу дверь", [(0, 1), (1, 3)]),
    ],
)
def test_an_item_may_be_priced_by_the_end_of_the_turn(plan, expected):
    assert times(resolved(turn(move(plan)), campaign(JACK)), "Джек") == expected


def test_a_pass_after_a_carried_item_leaves_nothing_for_the_next_turn():
    result = resolved(two_turns("Действия: чиню замок (4)", "Ничего не делаю весь ход."), campaign(JACK))
    assert [end for _, end in times(result, "Джек")] == [1, 3]


@pytest.mark.parametrize("asked", ["(сколько это стоит, мастер?)", "(?)", "(цену не знаю)"])
@pytest.mark.parametrize("before", ["Встаю (0,5).", "Джек огляделся."])
def test_a_deed_whose_price_is_asked_is_an_item(before, asked):
    result = resolved(turn(move(f"{before} Перевязываю себя {asked}")), campaign(JACK))
    assert "«Перевязываю себя»" in pressing(result)["cost-missing"]["message"]


def test_a_cover_takes_only_the_item_that_is_denied():
    truth = "На самом деле не трясусь, а вскрываю кассу (2)"
    paste = turn(move("Действия: ползу к кассе (1), трясусь (3)", master=truth))
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(0, 1), (1, 3)]


def test_a_deed_done_to_someone_is_not_the_rest_of_the_walk_to_them():
    result = resolved(two_turns("Действия: иду к Доку (4)", "Действия: помогаю Доку дальше (2)"), campaign(JACK))
    assert [end for _, end in times(result, "Джек")] == [1, 3]


@pytest.mark.parametrize(
    "item", ["взвожу перед выстрелом", "бью по столу кулаком", "бросаю взгляд в окно", "кидаю в мешок деньги"]
)
def test_a_deed_that_only_sounds_like_an_attack_needs_no_roll(item):
    throw = '[actions."Метнуть"]\ntest = ["dexterity"]\n[actions."Удар"]\ntest = ["strength"]'
    assert pressing(resolved(turn(move(f"Действия: {item} (3)")), campaign(JACK, SHOT, throw))) == {}


@pytest.mark.parametrize(
    ("item", "doubt"),
    [("стреляю в того, кто первый дёрнется (1)", "item-conditional"), ("стреляю в Сэма (1) или в Пита", "item-choice")],
)
def test_a_target_left_open_is_the_gms_to_settle(item, doubt):
    paste = turn(move(f"Действия: {item}, жду (4)", ("выстрел", 20)))
    assert list(pressing(resolved(paste, campaign(JACK, SHOT)))) == [doubt]


@pytest.mark.parametrize(
    "plan",
    [
        "стреляю в Гаса (1), передёргиваю скобу (0,5), потом в Лютера (1)",
        "стреляю в Гаса (1), сплёвываю (0,5), и ещё разок в него же (1)",
        "стреляю в Гаса, и ещё разок в него же (1)",
    ],
)
def test_a_further_shot_is_found_past_another_deed_or_a_comma(plan):
    result = resolved(turn(move(f"Действия: {plan}", ("выстрел", 20), ("выстрел", 30))), campaign(JACK, SHOT))
    assert (rolled(result), pressing(result)) == ([(20, 50), (30, 50)], {})


def test_two_shots_joined_by_and_are_offered_as_two():
    paste = turn(move("Действия: стреляю в Гаса и ещё раз в Лютера (1)", ("выстрел", 20), ("выстрел", 30)))
    offer = pressing(resolved(paste, campaign(JACK, SHOT)))["item-compound"]["toml"]
    assert rolled(resolved(paste, campaign(JACK, SHOT, offer))) == [(20, 50), (30, 50)]


@pytest.mark.parametrize(
    "secret",
    [
        "Поджигаю фитиль (1), остальные не должны знать",
        "в сапоге у меня нож, незаметно достаю его (1)",
        "пока никто не видит прячу ключ (1)",
    ],
)
@pytest.mark.parametrize("shown", ["поднять руки (1)", "1. поднять руки - 1\n2. кивнуть - 0"])
def test_a_priced_secret_counts_however_the_open_plan_is_written(shown, secret):
    assert times(resolved(turn(move(shown, master=secret)), campaign(JACK)), "Джек")[-1] == (1, 2)


@pytest.mark.parametrize("text", ["пропускаю ход, лежу", "Джек замер. Сижу тихо, пропускаю ход."])
def test_a_pass_may_have_a_few_more_words(text):
    post = lone(move(text))
    assert ([item["cost"] for item in post["plan"]], codes(post)) == ([3], [])


def test_a_held_shot_falls_where_the_gm_puts_its_cue():
    paste = turn(move("держу Гаса на мушке весь ход, если дёрнется стреляю (1)", ("выстрел", 20)))
    result = resolved(paste, campaign(JACK, SHOT))
    assert times(result, "Джек") == [(0, 3)]
    answer = pressing(result)["item-held"]["toml"].replace("0.5", "1.5")
    assert rolled(resolved(paste, campaign(JACK, SHOT, answer))) == [(20, 50)]


def test_nobody_is_asked_to_price_giving_up():
    assert codes(lone(move("Действия: бросаю целиться, прыгаю в сторону (5)"))) == []


def test_a_denied_deed_in_other_words_leaves_the_movements():
    truth = "на самом деле не заряжаю, а прячу ключ (2)"
    paste = turn(move("Действия: ныряю за стойку (1), вожусь с ружьём (3)", master=truth))
    assert times(resolved(paste, campaign(JACK)), "Джек") == [(0, 1), (1, 3)]


def test_of_several_items_taken_for_a_cover_the_gm_may_keep_one():
    paste = turn(move("Действия: киваю (1), вожусь с ружьём (3)", master="на самом деле прячу ключ (2)"))
    (both,) = (one["toml"] for one in resolved(paste, campaign(JACK))["questions"] if one["code"] == "covers-dropped")
    offer = both.replace("- вожусь с ружьём (3)\n", "")
    assert times(resolved(paste, campaign(JACK, offer)), "Джек") == [(0, 1), (1, 3)]
    assert "ключ" not in public_part(post_for(paste, campaign(JACK, offer)))


def test_a_secret_that_is_no_deed_is_not_taken_for_a_plan():
    assert codes(lone(move(master="на самом деле я работаю на Сэма"))) == []


def test_a_second_thought_is_asked_about_the_item_that_it_names():
    plan = "Действия: хватаю Джо (1), тащу к двери (3)\n3. Хотя нет, хватать не буду, лучше киваю (1)"
    questions = resolved(turn(move(plan)), campaign(JACK))["questions"]
    assert any(one["code"] == "item-retracted" and "«хватаю Джо»" in one["message"] for one in questions)


def test_the_price_of_one_blow_of_two_is_not_said_to_differ():
    post = lone(move("Действия: стреляю (1) х2, жду (3)", ("выстрел", 20)), campaign(SHOT))
    assert "cost-differs" not in codes(post)
