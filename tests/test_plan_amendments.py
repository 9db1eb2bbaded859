"""A player's correction of one item, and the plan that the GM is offered for it."""

import pytest

from assistant import resolve
from tests.forum import campaign, gm, move, post_for, public_part, resolved, room, sheet
from tests.test_whose_roll import JACK, pressing, turn

CAST = JACK, sheet("Пит", extra="npc = true"), sheet("Барт", extra="npc = true"), "[house]\nturn_points = 9"
PLAN = "Действия:\n1. Встаю (1)\n2. Целюсь в Пита (2)\n3. Перезарядка (3)"
STAND, AIM, LOAD = ("Встаю", 1), ("Целюсь в Пита", 2), ("Перезарядка", 3)


def thread(later, edits, plan=PLAN):
    own = [move(f"{plan}\nP.S. {later}")] if edits else [move(plan), later]
    return room(gm("Ход 2."), *(("Джек", text) for text in own))


def played(paste, *rulings):
    timeline = resolve(paste, campaign(*CAST, *rulings)).timeline
    return [(event.entry.step.text, event.entry.end - event.entry.start) for event in timeline]


@pytest.mark.parametrize("edits", [True, False])
@pytest.mark.parametrize(
    ("later", "plan"),
    [
        ("вместо перезарядки ныряю за стойку (1)", [STAND, AIM, ("ныряю за стойку", 1)]),
        ("Второй пункт меняю на «схватить дробовик» — 1,5.", [STAND, ("схватить дробовик", 1.5), LOAD]),
        ("Перезарядку убираю, вместо неё достаю второй кольт: 1", [STAND, AIM, ("достаю второй кольт", 1)]),
        ("прицеливание убираю, некогда", [STAND, LOAD]),
        ("п.1 не нужен, я уже стою", [AIM, LOAD]),
        ("Последнее вычеркните.", [STAND, AIM]),
        ("Сначала падаю за скамью (0,5), а потом уже всё остальное", [("падаю за скамью", 0.5), STAND, AIM, LOAD]),
        ("Между первым и вторым пунктом вставляю: взвести курок — 0,5.", [STAND, ("взвести курок", 0.5), AIM, LOAD]),
        ("перед перезарядкой ещё ложусь, 1 очко", [STAND, AIM, ("ложусь", 1), LOAD]),
        ("пункты 1 и 3 меняю местами", [LOAD, AIM, STAND]),
        ("Перезарядка — до прицеливания, а не после.", [STAND, LOAD, AIM]),
        ("мастер поправил, перезарядка стоит 4", [STAND, AIM, ("Перезарядка", 4)]),
        ("Последнее стоит два очка, ошибся.", [STAND, AIM, ("Перезарядка", 2)]),
        ("Меняю цель на Барта.", [STAND, ("Целюсь в Барта", 2), LOAD]),
    ],
)
def test_the_offered_plan_is_the_corrected_one(later, plan, edits):
    paste = thread(later, edits)
    offer = pressing(resolved(paste, campaign(*CAST)))["plan-amended"]["toml"]
    assert played(paste, offer) == plan
    assert not pressing(resolved(paste, campaign(*CAST, offer)))


@pytest.mark.parametrize("edits", [True, False])
@pytest.mark.parametrize("later", ["Думал убрать перезарядку, но нет, пусть остаётся.", "п.2 стоит 2, всё верно"])
def test_words_that_leave_the_plan_alone_raise_nothing(later, edits):
    paste = thread(later, edits)
    assert (played(paste), pressing(resolved(paste, campaign(*CAST)))) == ([STAND, AIM, LOAD], {})


@pytest.mark.parametrize("later", ["если Пит упадёт, вместо перезарядки бегу (1)", "а перезарядку можно убрать?"])
def test_a_condition_or_a_question_is_no_correction(later):
    assert "plan-amended" not in pressing(resolved(thread(later, True), campaign(*CAST)))


def test_stated_moments_move_with_the_correction():
    paste = thread("в самом начале достаю кольт (1)", True, "0-1 встаю\n1-3 целюсь")
    offer = pressing(resolved(paste, campaign(*CAST)))["plan-amended"]["toml"]
    assert played(paste, offer) == [("достаю кольт", 1), ("встаю", 1), ("целюсь", 2)]


def test_a_private_correction_is_not_offered_as_an_open_plan():
    paste = thread('[private="Салли"]вместо перезарядки краду ключ (1)[/private]', False)
    assert "plan-amended" not in pressing(resolved(paste, campaign(*CAST)))
    assert "ключ" not in public_part(post_for(paste, campaign(*CAST)))


@pytest.mark.parametrize("later", ["перезарядку убираю, и ещё вместо прицеливания бегу (1)", "п.1 убираю. И п.3 тоже"])
def test_half_a_correction_is_not_offered(later):
    asked = pressing(resolved(thread(later, False), campaign(*CAST)))
    assert asked
    assert "plan-amended" not in asked


@pytest.mark.parametrize(
    ("later", "last"),
    [
        ("вместо выстрела в Бака прячусь за бочку (1)", "прячусь за бочку"),
        ("вместо выстрела по Баку перезаряжаю (1)", "перезаряжаю"),
        ("вместо выстрела в Бака стреляю в Сэма (1)", "стреляю в Сэма"),
        ("вместо выстрела Бака бью прикладом (1)", "Бака бью прикладом"),
    ],
)
def test_the_old_target_goes_with_the_item_that_is_replaced(later, last):
    paste = thread(later, True, "выстрел в Сэма (1), скоба (1), выстрел в Бака (1)")
    offer = pressing(resolved(paste, campaign(*CAST)))["plan-amended"]["toml"]
    assert played(paste, offer) == [("выстрел в Сэма", 1), ("скоба", 1), (last, 1)]


@pytest.mark.parametrize(
    "later",
    [
        "во Фрэнка не стреляю, там Мэри рядом, лучше в Клайда",
        "во Фрэнка не стреляю, стреляю в Клайда",
        "стреляю не во Фрэнка, а в Клайда",
        "стреляю не во Фрэнка а в Клайда",
        "вместо Фрэнка стреляю в Клайда",
        "меняю цель на Клайда",
    ],
)
def test_a_new_target_moves_the_aim_and_keeps_its_shot(later):
    plan = "Действия: довожу выстрел (0,5), целюсь во Фрэнка (1), стреляю (1)"
    paste = room(gm("Ход 2."), ("Джек", move(f"{plan}\nUPD: {later}")))
    cast = [sheet("Джек"), *(sheet(name, extra="npc = true") for name in ("Малыш Фрэнк", "Клайд", "Мэри"))]
    asked = pressing(resolved(paste, campaign(*cast)))
    offer = (asked.get("plan-amended") or asked["target-changed"])["toml"]
    assert "целюсь в Клайда (1)\n- стреляю (1)" in offer


RUN, SHOOT, HIDE = ("бегу к стойке", 2), ("бью Сэма ножом", 1), ("прячусь за пианино", 1)


@pytest.mark.parametrize(
    ("edit", "plan"),
    [
        ("P.S. бегу лучше к лестнице, за стойкой занято", [("бегу к лестнице", 2), SHOOT, HIDE]),
        ("Пианино занято, так что прячусь за бочку", [RUN, SHOOT, ("прячусь за бочку", 1)]),
        ("к стойке → к чёрному ходу", [("бегу к чёрному ходу", 2), SHOOT, HIDE]),
        ("первый пункт уберите, я и так там", [SHOOT, HIDE]),
        ("Первые два действия поменяйте местами", [SHOOT, RUN, HIDE]),
        ("обсчитался, бег это 3 очка", [("бегу к стойке", 3), SHOOT, HIDE]),
        ("UPD: прячусь первым делом, остальное так же", [HIDE, RUN, SHOOT]),
        ("UPD: вместо ножа оглушаю рукояткой (1)", [RUN, ("оглушаю рукояткой", 1), HIDE]),
    ],
)
def test_an_edit_is_offered_with_a_mark_or_without(edit, plan):
    text = f"Действия: бегу к стойке (2), бью Сэма ножом (1), прячусь за пианино (1)\n{edit}"
    paste = room(gm("Ход 2."), ("Джек", move(text)))
    offer = pressing(resolved(paste, campaign(*CAST)))["plan-amended"]["toml"]
    assert played(paste, offer) == plan


@pytest.mark.parametrize(
    "line", ["Бегу изо всех сил.", "— Бегу к двери!", "Если что, бегу к окну.", "Потом бегу к окну."]
)
def test_story_below_a_plan_is_no_edit(line):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: бегу к стойке (2), прячусь (1)\n{line}")))
    assert "plan-amended" not in pressing(resolved(paste, campaign(*CAST)))


def test_an_edit_of_the_first_plan_is_offered_beside_a_replan():
    posts = (
        move("Действия: встаю (1), перекатываюсь (1)\nUPD: вместо переката ныряю в стойло (1,5)"),
        "Меняю план: лежу (1)",
    )
    replan = '[[turns.2.replans]]\ncharacter = "Джек"\nat = 2.5'
    assert "ныряю в стойло" in pressing(resolved(turn(*posts), campaign(JACK, replan)))["plan-amended"]["toml"]
