"""From a paste to the post, through the desk's forms alone."""

import re
import tomllib

import pytest

from assistant import load_campaign, parse_campaign, render_resolution, resolve
from tests.desk import FIGHT, SALOON, SALOON_CAMPAIGN, TABS, Desk, Form
from tests.forum import FIXTURES, gm, move, room, sheet

ATTRIBUTES = ("Ловкость", "Ловкость рук", "Восприятие", "Сообразительность", "Сила воли")
EXAMPLE = (FIXTURES / "examples/fight.toml").read_text(encoding="utf-8")
OPENING = gm("Боевой режим. Ход 1.")


def attributes(*values):
    return dict(zip(ATTRIBUTES, map(str, values), strict=True))


@pytest.fixture
def example(tmp_path):
    return Desk(tmp_path, EXAMPLE, FIGHT)


@pytest.fixture
def saloon(tmp_path):
    return Desk(tmp_path, SALOON_CAMPAIGN, SALOON)


def test_a_gm_with_no_file_answers_the_questions_and_gets_the_examples_post(tmp_path):
    desk = Desk(tmp_path, room=FIGHT)
    desk.page().question("врасплох").save()
    desk.page().question("Джек Морроу: для тестов").save(attributes(55, 60, 50, 45, 40))
    desk.page().question("Билл Харпер: для тестов").save(attributes(45, 56, 40, 35, 65))
    pasted = "Ловкость: 60\nЛовкость рук: 50\nВосприятие: 62\nСообразительность: 58\nСила воли: 52\nСтрельба — Профи"
    desk.page().question("Салли Рид: для тестов").save({"Или вставьте лист персонажа": pasted})
    tested = {"Тест по атрибутам": ["Ловкость рук", "Восприятие"], "Навык": "Стрельба"}
    desk.page().question("проверять действие «Выстрел»").save(tested)
    assert desk.page().post == render_resolution(resolve(FIGHT, parse_campaign("prose = true\n" + EXAMPLE)))

    desk.page().question("Хладнокровие").save({"Выпало на д100": "17"})
    page = desk.page()
    assert page.questions == []
    assert page.post == render_resolution(resolve(FIGHT, load_campaign(desk.file)))


def test_saying_that_nobody_was_surprised_settles_it_too(tmp_path):
    desk = Desk(tmp_path, room=FIGHT)
    desk.page().question("врасплох").save({"Для кого бой — неожиданность": []})
    assert not any("врасплох" in question for question in desk.page().questions)
    assert tomllib.loads(desk.saved)["turns"]["1"] == {"surprised": []}


def test_of_two_who_finish_together_it_is_enough_to_pick_the_first(tmp_path):
    no_speed = room(gm("Ход 2."), ("Джек", move("Действия: встать (1)")), ("Салли", "Действия: лечь (1)"))
    desk = Desk(tmp_path, f"version = 1\n{sheet('Джек')}\n{sheet('Салли')}", no_speed)
    desk.page().dialog("Кто раньше?").save({"От первого к последнему": ["Салли", ""]})
    assert tomllib.loads(desk.saved)["turns"]["2"]["ties"] == [{"order": ["Салли", "Джек"], "at": 1}]


def test_a_blow_puts_its_target_out_at_its_own_moment(example):
    assert example.page().dialog("выбывает из боя?").save()["undo"]
    assert "[b]1[/b] — [b]Билл Харпер[/b]: выбывает из боя" in example.page().post


def test_an_npc_is_made_given_a_plan_and_priced(tmp_path):
    desk = Desk(tmp_path, 'seed = "x"\n' + sheet("Джек"), room(OPENING, ("Джек", move())))
    new = {"Имя, как на форуме": "Рыжий", "Это НПЦ": "True", **attributes(41, 41, 41, 41, 41)}
    desk.page(tab="cast").new("Новый персонаж").save(new | {"Другой навык": "Драка", "Его уровень": "Мастер"})
    desk.page().dialog("Рыжий: на этот ход нет плана").save({"Рыжий": "опрокинуть стол, ждать (4)"})
    desk.page().question("сколько стоит «опрокинуть стол»").save({"Цена, в очках": "1,5"})
    assert "[b]1,5[/b] — [b]Рыжий[/b]: опрокинуть стол" in desk.page().post
    assert tomllib.loads(desk.saved)["characters"]["Рыжий"]["skills"] == {"Драка": "Мастер"}


def test_a_click_on_a_bar_rules_on_that_item_and_opens_the_same_ruling_next_time(example):
    example.page().dialog("Взвожу курок 0–1,5").save({"Цена, в очках": "0,5"})
    form = example.page().dialog("Взвожу курок 0–0,5")
    assert form["Цена, в очках"] == ["0,5"]
    form.save(remove="")
    assert example.saved == EXAMPLE


def test_the_timeline_shows_time_lost_and_what_carries_over(example):
    page = example.page()
    jack = page.soup.select_one('.fighter[aria-label="Джек Морроу"]')
    bars = [(bar.span.text, float(bar["data-left"]), float(bar["data-width"])) for bar in jack.select(".bar")]
    # Five points wide, and Jack loses half of one.
    assert bars[:3] == [("врасплох", 0, 10), ("Выхватить револьвер", 10, 20), ("Прицелиться", 30, 40)]
    assert jack.select_one(".beyond")["data-left"] == "60.0"
    assert "Прицелиться ещё 0,5 · 1,5–3,5" in page.texts(".bar.is-carried")


@pytest.mark.parametrize("turn", [1, 2, 3, 4])
def test_each_turn_gives_the_post_that_the_command_gives(saloon, turn):
    expected = render_resolution(resolve(SALOON, parse_campaign(SALOON_CAMPAIGN), turn=turn))
    assert saloon.page(stage=f"1-{turn}").post == expected


def test_the_desk_opens_at_the_last_turn_and_steps_back_to_the_talk_before_the_fight(saloon):
    page = saloon.page()
    assert page.texts("h1") == ["Ход 4"]
    assert page.texts("#stage option") == ["Вне ходов: № 1–5", "Ход 1", "Ход 2", "Ход 3", "Ход 4"]
    assert len(saloon.page(stage="p1").texts(".post")) == 5


@pytest.mark.parametrize(
    ("reader", "sees"), [("gm", True), ("player:Джек Морроу", True), ("player:Салли Рид", False), ("guest", False)]
)
def test_private_narration_is_previewed_only_for_its_reader(saloon, reader, sees):
    preview = saloon.page(stage="1-2", **{"as": reader}).preview
    assert ("Под стойкой лежит дробовик" in preview) is sees
    assert ("Получатели: Джек Морроу" in preview) is (reader == "gm")
    assert "Сковорода звенит, как церковный колокол" in preview


@pytest.mark.parametrize(("reader", "sees"), [("player:Салли Рид", True), ("player:Хорхе", False), ("guest", False)])
def test_a_plan_from_the_master_message_is_previewed_only_for_its_author(saloon, reader, sees):
    assert ("достать нож" in saloon.page(stage="1-3", **{"as": reader}).preview) is sees


def test_a_forum_without_private_tags_gets_messages_apart(saloon):
    saloon.page(tab="rules").dialog("Форум").save({"Форум": "phpbb"})
    assert "дробовик" not in saloon.page(stage="1-2").post
    assert "дробовик" in saloon.page(stage="1-2").texts(".apart")[0]
    assert saloon.page(stage="1-2", **{"as": "guest"}).texts(".apart") == []


def test_each_finding_follows_its_passage_and_one_click_waives_it_or_brings_it_back(example):
    page = example.page(tab="posts")
    remark = page.soup.select_one("#post-4 .remark")
    assert "19 слов вслух" in remark.text
    assert remark.find_previous_sibling().select_one(".m-speech").text.endswith("потроха!")

    page.click("19 слов вслух", "Простить")
    example.page(tab="posts").click("Нет броска на Хладнокровие", "Простить")
    assert example.page(tab="posts").texts(".remark.error") == []
    example.page(tab="posts").click("длинная реплика", "Вернуть")
    example.page(tab="posts").click("Хладнокровие", "Вернуть")
    assert example.saved == EXAMPLE


def test_one_click_takes_a_remark_out_of_the_count(tmp_path):
    text = "— Стой!\n— " + "слово " * 15 + "\nДействия: ждать (5)"
    desk = Desk(tmp_path, sheet("Джек"), room(OPENING, ("Джек", move(text))))
    desk.page(tab="posts").click("16 слов вслух", "«Стой!» — не речь")
    assert "15 слов из 15" in desk.page(tab="posts").texts(".reading button")


def test_a_roll_and_a_plan_are_corrected_starting_from_what_was_read(example):
    form = example.page(tab="posts").dialog("grizzly77")
    assert form["План"] == ["Действия:\n1. Взвожу курок (1,5)\n2. стреляю (1)"]
    form.save({"Бросок № 3: 12": "Хладнокровие", "План": form["План"][0] + "\n3. убежать (3)"})
    assert {"Хладнокровие 12", "убежать (3)"} <= set(example.page(tab="posts").texts("#post-4 .reading button"))


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_plan_offered_for_mending_reads_back_as_the_same_plan(tmp_path, language):
    desk = Desk(tmp_path, SALOON_CAMPAIGN, SALOON, language)
    before, form = desk.page(stage="1-2").post, desk.page(stage="1-2", tab="posts").dialog("С 1: перезарядить")
    form.values["f:plan"] = form.values["f:plan"][0].replace("\n", " \n", 1)
    assert form.save()["undo"]
    assert desk.page(stage="1-2").post == before


def test_of_two_posts_in_one_minute_only_the_one_clicked_is_waived(tmp_path):
    long = "— " + "слово " * 16
    text = room(OPENING, ("Джек", move(f"{long}\nДействия: ждать (5)")), ("Джек", f"{long} ещё"))
    desk = Desk(tmp_path, sheet("Джек"), text.replace("14:00", "13:00"))
    before = len(desk.page(tab="posts").texts(".remark.error"))
    desk.page(tab="posts").click("16 слов вслух", "Простить")
    page = desk.page(tab="posts")
    assert (len(page.texts(".remark.error")), len(page.texts("#post-2 .waived"))) == (before - 1, 1)


def test_the_forums_tags_are_shown_as_styles(tmp_path):
    desk = Desk(tmp_path, room=room(OPENING, ("Джек", move('[b]— Стой![/b] [private="Салли"]Кивок.[/private]'))))
    page = desk.page(tab="posts")
    assert page.texts("#post-2 .words")[0].startswith("— Стой! Кивок.")
    assert ("".join(page.texts(".m-b")), page.texts("#post-2 .m-secret")) == ("—Стой!", ["Кивок."])


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_form_saved_as_it_stands_changes_nothing(tmp_path, language):
    desk = Desk(tmp_path, SALOON_CAMPAIGN, SALOON, language)
    pages = [desk.page(stage="1-2", tab=tab) for tab in ("turn", "cast", "rules")]
    forms = [Form(page, form) for page in pages for form in page.soup.select("dialog form:has(.remove)")]
    assert len(forms) == 17
    assert not any(form.save()["undo"] for form in forms)
    assert desk.saved == SALOON_CAMPAIGN


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_choice_in_the_forms_is_one_that_the_file_takes(tmp_path, language):
    desk = Desk(tmp_path, EXAMPLE, FIGHT, language)
    action = desk.page(tab="rules").dialog("Выстрел")
    action.values["f:test"] = [box["value"] for box in action.element.select('[name="f:test"]')]
    assert action.save()["undo"]
    assert len(set(load_campaign(desk.file).rules.actions["Выстрел"].test)) == 10
    for level in desk.page(tab="cast").soup.select_one('[name="f:level"]').select("option")[1:]:
        form = desk.page(tab="cast").dialog("Джек Морроу")
        form.values["f:skills/Стрельба"] = level["value"]
        assert form.save()["undo"]
    for purpose in desk.page().soup.select_one('[name="f:purpose"]').select("option")[1:]:
        page = desk.page()
        form = Form(page, page.soup.select('form:has([name="f:purpose"])')[-1])
        form.values |= {"f:character": "Джек Морроу", "f:purpose": purpose["value"], "f:value": "7"}
        assert form.save()["undo"]


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("text", [FIGHT, SALOON, "— Стой!", FIGHT + FIGHT.replace("03.2026", "04.2026")])
def test_no_page_shows_toml_an_option_or_the_seed(tmp_path, language, text):
    desk = Desk(tmp_path, room=text, language=language)
    seed = load_campaign(desk.file).seed if desk.file.exists() else "seed"
    for tab in TABS:
        page = desk.page(tab=tab)
        assert seed not in str(page.soup)
        assert not re.search(r'--[a-z]|\w = ["\[\w]|\[(?:turns|house|characters|actions)', page.texts("main")[0])


def test_the_button_for_plans_stays_once_one_plan_is_written(tmp_path):
    desk = Desk(tmp_path, SALOON_CAMPAIGN, SALOON)
    plans = [title for title in desk.page(stage="1-1").texts(".rows li b, .add") if title.startswith("Планы")]
    assert len(plans) == 2


def test_one_paste_gives_every_character_a_sheet(tmp_path):
    desk = Desk(tmp_path, room=room(gm("Ход 2."), ("Джек Морроу", move()), ("Салли", move())))
    values = "Ловкость {0}, Сообразительность {0}, Восприятие {0}, Сила воли {0}, Ловкость рук {0}"

    def pasted(text):
        page = desk.page()
        return Form(page, page.soup.select_one("#all-sheets form")).save({"Анкеты, каждая под именем персонажа": text})

    assert "чья анкета № 2" in pasted(f"Салли\n{values.format(40)}\n\nБилл\n{values.format(60)}")["error"]
    assert "40" not in str(tomllib.loads(desk.saved)["characters"])
    pasted(f"Салли\n{values.format(40)}\n\nАнкета: Джек\n{values.format(60)}\nСтрельба — Профи")
    sheets = load_campaign(desk.file).rules.sheets
    assert (sheets["Салли"].attributes["will"], sheets["Джек Морроу"].attributes["will"]) == (40, 60)
    assert sheets["Джек Морроу"].skills == {"стрельба": "pro"}
    assert not desk.page().questions
    assert not desk.page().soup.select("#all-sheets")
