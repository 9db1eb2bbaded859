"""What a GM's own post declares, in the words that GMs use: a turn, the end, an NPC's plan."""

import pytest

from assistant import check
from tests.forum import campaign, gm, move, resolved, room, sheet, times
from tests.test_whose_roll import JACK, pressing

NPCS = sheet("Пит", extra="npc = true"), sheet("Барт", extra="npc = true")


def after(news):
    return room(gm("Ход 2."), ("Джек", move()), gm(news))


@pytest.mark.parametrize(
    ("news", "turn"),
    [
        ("Бой не окончен, даже не надейтесь. Переходим к третьему ходу.", 3),
        ("Заявки на 3-й принимаю до пятницы.", 3),
        ("Второй ход закрыт, третий открыт.", 3),
        ("Наступает третий раунд.", 3),
        ("Раз стрелять больше никто не хочет, бой закрываю.", None),
        ("Третьего хода не будет, перестрелка закончилась.", None),
        ("Всё, бою конец.", None),
        ("Драка позади, очки больше не считаем.", None),
        ("Итоги 2 хода: врагов не осталось, так что бой закрываю.", None),
        ("В шапке написал «ход 3», это опечатка.", 2),
        ("Пошёл третий час осады.", 2),
        ("Пишите планы на 3 хода вперёд.", 2),
        ("Завтра объявляю третий ход.", 2),
        ("Как ответишь, подведу итоги и начнём ход 3.", 2),
        ("Хотел уже написать «бой окончен», но пересчитываю.", 2),
        ("Если сдадутся, бой закрываю.", 2),
    ],
)
def test_the_turn_after_a_post(news, turn):
    assert check(after(news)).turn == turn


@pytest.mark.parametrize(
    ("news", "ends"),
    [
        ("Видишь. Пит достаёт шашку (1) и поджигает фитиль (1,5). Всё плохо.", {"Пит": [1, 2.5]}),
        ("[b]Пит[/b]\n1. Выхватить кольт — 1\n2. Отойти — 2\n\nБарт:\n- лечь, 1 очко", {"Пит": [1, 3], "Барт": [1]}),
        ("за неписей: пит бежит к двери 2, открывает 1. барт целится 2, жду 1", {"Пит": [2, 3], "Барт": [2, 3]}),
        ("Действия Барта во 2 раунде:\nа) встать - 0.5\nб) снять топор - 1.5", {"Барт": [0.5, 2]}),
        ("И заодно план Пита: встать (1). Барт зол. Он поднимает винтовку (2).", {"Пит": [1], "Барт": [2]}),
        ("[private=Джек]Пит: крадётся к сейфу (2)[/private]", {}),
        ("Пит целился (2) и промазал. Барт получает 2 СУ. Пит отходит на 2 шага.", {}),
        ("Джек, достать кольт стоит 1 очко. Барта ты не видишь.", {}),
    ],
)
def test_the_npcs_plans_are_offered(news, ends):
    asked = resolved(after(news), campaign(JACK, *NPCS))["questions"]
    answers = [one["toml"].partition("\n")[2] for one in asked if one["code"] == "npc-plan-told"]
    result = resolved(after(news), campaign(JACK, *NPCS, "[turns.2.plans]", *answers))
    assert {name: [end for _, end in times(result, name)] for name in ("Пит", "Барт") if times(result, name)} == ends


def test_a_plan_in_the_gms_post_for_an_unknown_name_offers_an_npc():
    news = "Ход 2.\nМамаша Грубер: спешиться (1), достать динамит (2)\nЦены: выстрел (1), бег (2)"
    paste = room(gm(news), ("Джек", move()))
    asked = [one for one in resolved(paste, campaign(JACK))["questions"] if one["code"] == "npc-unlisted"]
    assert ["Мамаша Грубер" in one["toml"] for one in asked] == [True]
    assert "npc-plan-told" in pressing(resolved(paste, campaign(JACK, asked[0]["toml"])))


def test_a_target_named_by_title_is_offered_under_the_whole_name():
    paste = room(gm("Ход 2. В дверях стоит шериф Бак."), ("Джек", move("Действия: стреляю в шерифа (1)")))
    asked = resolved(paste, campaign(JACK))["questions"]
    assert ['"Шериф Бак"' in one["toml"] for one in asked if one["code"] == "target-unlisted"] == [True]


def test_an_unknown_npc_with_a_plan_is_a_warning_under_its_whole_name_though_it_is_shot_at():
    news = "Ход 2.\nКосой Лу: целится (1), стреляет (1)"
    asked = pressing(resolved(room(gm(news), ("Джек", move("Действия: стреляю в Косого (1)"))), campaign(JACK)))
    assert '"Косой Лу"' in asked["npc-unlisted"]["toml"]


def taken(news, *rulings):
    result = resolved(after(news), campaign("posted_plans = true", JACK, *NPCS, *rulings))
    return [end for _, end in times(result, "Пит")], "npc-plan-told" in pressing(result)


@pytest.mark.parametrize(
    "news",
    [
        "Пит: достаёт шашку (1), поджигает фитиль (1,5)",
        "Темнеет.\n[b]Пит[/b]\n1. Выхватить кольт — 1\n2. Отойти — 1,5\n\nЖду до пятницы.",
        "- Пит — встать (1), отойти (1,5)\n- Барт — лечь (1)",
        "План Пита: встать (1), отойти (1,5).",
    ],
)
def test_a_plan_under_an_npcs_name_is_played_unasked(news):
    assert taken(news) == ([1, 2.5], False)
    assert times(resolved(after(news), campaign(JACK, *NPCS)), "Пит") == []


@pytest.mark.parametrize(
    "news",
    [
        "Видишь. Пит достаёт шашку (1) и поджигает фитиль (1,5).",
        "Пит: целится (1), стреляет (1) — мимо",
        "Пит: целится (1), стреляет (1). Если Джек побежит, бросится следом.",
        "Пит: целится (1), стреляет (1)\nНет, иначе.\nПит: ложится (1)",
        "Напомню прошлый ход.\nПит: целится (1), стреляет (1)",
    ],
)
def test_a_doubtful_line_is_still_only_offered(news):
    assert taken(news) == ([], True)


def test_lines_above_the_words_that_open_a_turn_may_be_of_the_turn_before():
    def ends(news):
        paste = room(gm("Ход 2."), ("Джек", move()), gm(news), ("Джек", move()))
        return [end for _, end in times(resolved(paste, campaign("posted_plans = true", JACK, *NPCS)), "Пит")]

    assert ends("Пит: стреляет (1)\nХод 3.") == []
    assert ends("Итоги 2 хода.\nПит: стреляет (1)") == []
    assert ends("Ход 3.\nПит: стреляет (1)") == [1]
    assert ends("Итоги хода 2\nПит стреляет.\nХод 3. Ждём: Джек\nПит: перезаряжает (2)") == [2]


def test_the_campaign_file_outranks_a_posted_plan_and_a_refusal_holds():
    news = "Пит: стреляет (1)"
    assert taken(news, '[turns.2.plans]\n"Пит" = "лечь (2)"') == ([2], False)
    assert taken(news, '[turns.2]\nchecked = ["npc-plan-told / Пит / стреляет (1)"]') == ([], False)


@pytest.mark.parametrize(
    ("news", "outcome"),
    [
        ("Только тебе: люк открыт.\nПолучатели: Джек.\nПит: стреляет (1)", ([1], False)),
        ("Пит: стреляет (1)\nТолько тебе: люк открыт.\nПолучатели: Джек.", ([], True)),
    ],
)
def test_a_plan_that_a_pasted_private_block_may_hold_is_only_offered(news, outcome):
    assert taken(news) == outcome


def test_an_attack_left_in_an_npcs_plan_is_a_warning():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Ход 3."), ("Джек", move()))
    plan = '[turns.2.plans]\n"Пит" = "целится (4), стреляет (1)"'
    offer = pressing(resolved(paste, campaign(JACK, *NPCS, plan)))["npc-plan-left"]["toml"]
    assert times(resolved(paste, campaign(JACK, *NPCS, plan, offer)), "Пит")[-1] == (1, 2)


def test_a_priced_line_under_an_npcs_name_is_never_dropped():
    assert taken("Пит: лезет на сеновал (3)") == ([3], False)
    assert taken("Пит: кубарем с лестницы (2)") == ([], True)


def test_a_private_block_of_our_own_results_hides_no_plan_below_them():
    news = "Итоги хода 2\nТолько для вас: ключ ваш.\nПолучатели: Джек\nХод 3. Ждём: Джек\nПит: стреляет (1)"
    paste = room(gm("Ход 2."), ("Джек", move()), gm(news), ("Джек", move()))
    assert times(resolved(paste, campaign("posted_plans = true", JACK, *NPCS)), "Пит") == [(0, 1)]


@pytest.mark.parametrize(
    ("news", "at"), [("На 1,5 очка гнедой вышибает дверь.", 1.5), ("У кого хорошая реакция, можете переиграть.", 1)]
)
def test_a_plan_that_answers_the_gms_news_is_a_replan(news, at):
    moves = ("Джек", move("Действия: вяжу узел (1), тяну (4)", reaction=5)), ("Джек", "Отпрыгиваю (1), ловлю коня (2)")
    result = resolved(room(gm("Ход 2."), moves[0], gm(news), moves[1]), campaign(JACK))
    assert f"at = {at}" in pressing(result)["replan-moment"]["toml"]
