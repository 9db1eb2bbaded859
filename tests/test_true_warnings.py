"""A question to the GM, or a remark to a player, says nothing that the post belies."""

import pytest

from assistant import check, read_thread, render_report, resolve
from tests.forum import campaign, codes, gm, lone, move, post_for, resolved, room, sheet, times, two_turns
from tests.test_whose_roll import JACK, SHOT, pressing, rolled, turn

REPLAN = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 1\nforce = true'


def planned(text):
    return [(item["text"], item["cost"]) for item in lone(move(text))["plan"]]


@pytest.mark.parametrize("condition", ["если успею", "если он ещё жив", "но только если смогу", "по возможности"])
@pytest.mark.parametrize("rest", ["", ".", ". Потом жду (2)", "; жду (2)", ", потом жду (2)"])
def test_a_condition_after_a_price_belongs_to_the_priced_item(condition, rest):
    text = f"Сначала надеваю очки (1), потом стреляю в Неда (1), {condition}{rest}"
    assert planned(text) == [("надеваю очки", 1), (f"стреляю в Неда, {condition}", 1), *[("жду", 2)] * ("(" in rest)]
    assert "cost-unknown" not in codes(lone(move(text)))
    assert "item-conditional" in pressing(resolved(turn(move(text)), campaign(JACK)))


@pytest.mark.parametrize("tail", ["если успею закуриваю", "если промах ещё выстрел"])
def test_a_condition_with_a_deed_of_its_own_is_no_part_of_the_item_before(tail):
    assert planned(f"Действия: свищу (1), стреляю в Неда (1), {tail}")[1] == ("стреляю в Неда", 1)


@pytest.mark.parametrize(
    ("again", "repeats"), [("целюсь в Пита", True), ("целюсь в Сэма", False), ("перевожу ствол на Сэма", False)]
)
def test_a_replan_that_aims_at_someone_else_repeats_nothing(again, repeats):
    paste = room(
        gm("Ход 1."),
        ("Джек", move("Действия: свищу (2), целюсь (2)")),
        gm("Ход 2."),
        ("Джек", move("Действия: целюсь в Пита (1), жду (2)")),
        ("Сэм", move("Действия: жду (3)")),
        ("Джек", f"Переигрываю: {again} (0,5), ложусь (1)"),
    )
    asked = pressing(resolved(paste, campaign(JACK, REPLAN)))
    assert ("replan-repeats" in asked, "taken-as-rest" in asked) == (repeats, False)


def test_finishing_a_deed_in_so_many_words_raises_no_question():
    paste = two_turns("Действия: свищу (2), достать винчестер (2)", "Действия: достаю винчестер до конца (1), жду (2)")
    result = resolved(paste, campaign(JACK))
    assert (times(result, "Джек"), pressing(result)) == ([(-1, 1), (1, 3)], {})


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("Мастер, меняю план: не жду, а ложусь (1) и ползу (1)", []),
        ("Мастер, а Сэм жив? Меняю план: ложусь (1), ползу (1)", ["Мастер, а Сэм жив?"]),
        ("Мастер, а Сэм жив? (я про старшего)", ["Мастер, а Сэм жив? (я про старшего)"]),
        ("(мастер, а Сэм жив?)", ["мастер, а Сэм жив?"]),
    ],
)
def test_words_to_the_gm_that_were_played_are_not_called_uncounted(address, shown):
    paste = turn(move("Действия: свищу (1), жду (2)"), address)
    questions = resolved(paste, campaign(JACK, *[REPLAN] * ("план" in address)))["questions"]
    told = [one["message"] for one in questions if one["code"] == "master-message"]
    assert len(told) == len(shown)
    assert all(f"«{passage}»" in message for passage, message in zip(shown, told, strict=True))


def test_struck_out_words_are_no_part_of_an_item():
    assert planned("Действия:\n- свищу (1)\n- ~~третий выстрел~~ спрятаться (1)") == [("свищу", 1), ("спрятаться", 1)]


@pytest.mark.parametrize(
    ("deed", "asks"),
    [
        ("швырнуть шашку на пол", True),
        ("метнуть нож за стойку", True),
        ("выстрел в воздух", True),
        ("метнуть нож в Джека", False),
        ("метнуть лассо на Джека", False),
        ("выстрел через окно", False),
    ],
)
def test_the_gm_hears_before_a_die_is_drawn_for_an_attack_at_nobody(deed, asks):
    throw = '[actions."Метнуть"]\ntest = ["dexterity"]'
    settings = JACK, sheet("Пит", extra="npc = true"), SHOT, throw, f'[turns.2.plans]\n"Пит" = "{deed} (1), ждать (2)"'
    paste = turn(move("Действия: жду (3)"))
    result = resolved(paste, campaign(*settings))
    assert (len(rolled(result)), "attack-at-nobody" in pressing(result)) == (1, asks)
    if asks:
        assert rolled(resolved(paste, campaign(*settings, pressing(result)["attack-at-nobody"]["toml"]))) == []


def test_a_delay_that_an_open_item_explains_gives_no_secret_away():
    second = move("Действия: целюсь (2)\nПеремещения: ползу под лавку (3)")
    second += "\nСообщение мастеру:\nПока ползу, прибираю кошелёк (1)."
    paste = room(gm("Ход 1."), ("Джек", move("Действия: свищу (2), роюсь в сумке (2)")), gm("Ход 2."), ("Джек", second))
    beside = 'character = "Джек"\nitem = "Пока ползу, прибираю кошелёк"\nalongside = "ползу под лавку"'
    result = resolved(paste, campaign(JACK, f"[[turns.2.items]]\n{beside}"))
    assert {(0, 1), (1, 3)} <= set(times(result, "Джек"))
    assert "secret-delays" not in pressing(result)


def test_a_report_asks_for_no_price_of_a_turn_that_is_over():
    first = gm("Ход 1."), ("Джек", move("Действия: жду (3), опрокинуть стол"))
    later = gm("Ход 2."), ("Джек", move("Действия: жду (5)"))
    reports = (render_report(check(read_thread(room(*posts))), format="bbcode") for posts in (first, first + later))
    assert ["не указана цена" in report for report in reports] == [True, False]


def test_a_filler_before_the_last_item_is_no_part_of_it():
    assert planned("Встаю (0,5), потом лезу в сумку (2), ну и взвожу курок (0,5).")[2] == ("взвожу курок", 0.5)


BLOW = '[actions."Удар"]\ncost = 1.5\ntest = ["strength"]'


@pytest.mark.parametrize(
    ("deed", "asked"),
    [
        ("пинаю стол", {"cost-missing"}),
        ("бью ногой в дверь", {"cost-missing"}),
        ("бью прикладом по замку", {"cost-missing"}),
        ("пинаю самовар", {"item-roll-missing", "blow-at-thing"}),
        ("бью стулом", {"item-roll-missing"}),
        ("бью бутылку о голову бандита", {"item-roll-missing"}),
        ("пинаю стол в Пита", {"item-roll-missing"}),
        ("бью в челюсть", {"item-roll-missing"}),
        ("пинаю бандита", {"item-roll-missing"}),
    ],
)
def test_a_kick_at_a_thing_gets_no_price_or_test_of_a_blow_in_silence(deed, asked):
    result = resolved(turn(move(f"Действия: свищу (1), {deed}, жду (3)")), campaign(JACK, BLOW))
    assert set(pressing(result)) == asked


def test_a_kick_at_a_thing_is_the_action_that_the_gm_named_after_it():
    result = resolved(
        turn(move("Действия: пинаю стол, жду (3)")), campaign(JACK, BLOW, '[actions."Пнуть"]\ncost = 0.5')
    )
    assert times(result, "Джек") == [(0, 0.5), (0.5, 3.5)]


@pytest.mark.parametrize(
    ("begun", "rest"),
    [
        ("тащу к двери", "тащу Пита к двери"),
        ("лезу наружу", "вылезаю"),
        ("обыскиваю его", "заканчиваю обыск"),
        ("читаю молитву", "дочитываю молитву"),
    ],
)
def test_the_rest_of_a_deed_at_its_exact_price_raises_no_question(begun, rest):
    paste = two_turns(f"Действия: свищу (2), {begun} (2)", f"Действия: {rest} (1), жду (2)")
    result = resolved(paste, campaign(JACK))
    assert (times(result, "Джек"), pressing(result)) == ([(-1, 1), (1, 3)], {})


@pytest.mark.parametrize(("rulings", "rest"), [((), "пою"), ((REPLAN,), "пляшу")])
def test_the_rest_of_the_plan_is_that_of_the_plan_in_force(rulings, rest):
    paste = room(
        gm("Ход 2."),
        ("Джек", move("Действия: свищу (1), жду (2), пою (1)", reaction=5)),
        ("Сэм", move("Действия: жду (3)")),
        ("Джек", "Меняю план: ползу (2), пляшу (1)"),
    )
    assert [step.text for step in resolve(read_thread(paste), campaign(JACK, *rulings)).unbegun] == [rest]


def test_a_watch_that_ends_in_a_shot_is_not_told_as_a_failure():
    paste = turn(move("Действия: держу дверь на мушке до конца хода, если Пит сунется — стреляю (1)"))
    answer = pressing(resolved(paste, campaign(JACK)))["item-held"]["toml"]
    post = post_for(paste, campaign("prose = true", JACK, answer))
    assert "[b]Джек[/b] держит дверь на мушке.\n" in post


def test_a_door_that_was_held_in_vain_is_told_as_a_failure():
    forced = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "держу дверь"\ncancel_at = 1'
    post = post_for(turn(move("Действия: держу дверь (3)")), campaign("prose = true", JACK, forced))
    assert "не доводит дело до конца" in post


def test_the_words_that_announce_a_replan_are_no_part_of_its_first_item():
    lead = "Раз Сэм схватил сумку - переигрываю (реакция прошла):"
    text = f"{lead} после первого выстрела разворачиваюсь (0,5) и стреляю в Сэма (1)"
    assert planned(text) == [("после первого выстрела разворачиваюсь", 0.5), ("стреляю в Сэма", 1)]
    result = resolved(turn(move(text, ("выстрел", 20))), campaign(JACK, SHOT))
    assert (times(result, "Джек"), rolled(result), pressing(result)) == ([(0, 0.5), (0.5, 1.5)], [(20, 50)], {})


@pytest.mark.parametrize("joint", ["/", " /", "/ ", "+"])
def test_a_sign_between_priced_items_is_in_neither(joint):
    assert planned(joint.join(["стреляю в Хэнка(1)", "взвожу(0,5)"])) == [("стреляю в Хэнка", 1), ("взвожу", 0.5)]


def test_a_players_shot_in_the_air_raises_one_question_and_no_remark():
    text = move("Действия: стреляю в воздух (1), жду (4)")
    asked = pressing(resolved(turn(text), campaign(JACK, SHOT)))
    assert list(asked) == ["unrolled-at-nobody"]
    assert not pressing(resolved(turn(text), campaign(JACK, SHOT, asked["unrolled-at-nobody"]["toml"])))
    assert codes(lone(text, campaign(SHOT))) == []


def test_a_roll_that_the_legend_calls_the_second_is_labelled():
    told = "1-3 скорость, реакция, хладнокровие. 4 - первый выстрел, 5 - второй"
    rolls = "\n".join(f"{number}) 1D100: {10 * number}" for number in range(1, 6))
    text = f"Действия: выстрел (1), выстрел (1), жду (3)\nРезультаты бросков:\n{rolls}\nСообщение мастеру:\n{told}"
    assert codes(lone(text)) == []


def test_speech_is_reported_with_any_verb_of_speaking():
    assert codes(lone(move("Хэнк прохрипел, что пусть падре займётся девчонкой.\nДействия: жду (5)"))) == [
        "speech-reported"
    ]


def test_a_held_shot_is_an_item_after_a_priced_one_too():
    plan = lone(move("Дозаряжаю (2,5), потом держу Дэна на мушке до конца хода, если дёрнется - стреляю."))["plan"]
    assert plan[-1]["text"] == "если дёрнется - стреляю"


@pytest.mark.parametrize("ending", [", и", ", и.", ". и"])
def test_a_legend_may_break_off_at_a_link(ending):
    rolls = "Результаты бросков:\n1) 1D100: 5\n2) 1D100: 6\n3) 1D100: 7"
    text = f"Действия: жду (5)\n{rolls}\nСообщение мастеру:\n1 - скорость, 2 - реакция, 3 - хладнокровие{ending}"
    assert [one["purpose"] for one in lone(text)["rolls"]] == ["speed", "reaction", "composure"]
