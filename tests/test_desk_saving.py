"""What the desk does to the campaign file, and what it refuses to."""

import os
import re
import tomllib

import pytest

from assistant import load_campaign
from assistant.render.wording import has_words, topic
from assistant.web.desk.wording import DeskWording
from assistant.web.desk.workspace import latest_campaign
from tests.desk import FIGHT, SALOON, SALOON_CAMPAIGN, Desk
from tests.forum import gm, move, room
from tests.test_wording import TOPICS, entries


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, SALOON_CAMPAIGN, SALOON)


def narrate(desk, text="Гремит гром."):
    return desk.page().new("Повествование").save({"Текст": text})


def test_a_form_changes_only_its_own_line(desk):
    desk.page(tab="cast").dialog("Шериф Коул").save({"Сила воли": "70"})
    assert desk.saved == SALOON_CAMPAIGN.replace("will = 63", "will = 70")


def test_the_comments_of_a_new_file_outlive_the_answers(tmp_path):
    desk = Desk(tmp_path, room=FIGHT)
    before = desk.saved.splitlines()
    desk.page().question("Билл Харпер: для тестов").save({"Ловкость": "45"})
    desk.page(tab="rules").dialog("Правила боя").save({"Слов вслух за ход": "20"})
    narrate(desk)
    assert sum(line.startswith("#") for line in before) > 10
    after = iter(desk.saved.splitlines())
    assert all(line in after for line in before if line), "each old line is there, in its order"
    assert load_campaign(desk.file).rules.house.word_limit == 20


def test_a_change_on_disk_is_never_overwritten_and_the_same_form_then_saves(desk):
    form = desk.page().new("Повествование")
    desk.file.write_bytes((by_hand := SALOON_CAMPAIGN + "# дописано в Блокноте\n").encode())
    answer = form.save({"Текст": "Гремит гром."})
    assert answer["stale"] and "тем временем изменился" in answer["error"]
    assert desk.saved == by_hand

    assert desk.page().new("Повествование").element["id"] == form.element["id"]
    narrate(desk)
    assert "# дописано в Блокноте" in desk.saved and "Гремит гром." in desk.page().post


def test_the_last_change_can_be_undone_unless_the_file_has_changed_since(desk):
    narrate(desk)
    assert desk.send("/room/undo") == {"done": "Отменено."}
    assert desk.saved == SALOON_CAMPAIGN
    narrate(desk)
    desk.file.write_bytes((by_hand := desk.saved + "# моё\n").encode())
    assert "Отменить уже нельзя" in desk.send("/room/undo")["error"]
    assert desk.saved == by_hand


@pytest.mark.parametrize(
    ("tab", "form", "typed", "complaint"),
    [
        ("cast", "Хорхе", {"Ловкость": "сто"}, "«Ловкость»: нужно целое число."),
        ("cast", "Хорхе", {"Ловкость": "101"}, "«Ловкость»: нужно число от 0 до 100."),
        ("cast", "Хорхе", {"Другие имена": "рыжий"}, "Имя «Рыжий» уже занято"),
        ("cast", "Хорхе", {"Или вставьте лист персонажа": "повар"}, "не нашлось листа"),
        ("cast", "Хорхе", {"Другой навык": "Кулинария"}, "и название, и уровень"),
        ("cast", "Новый персонаж", {"Имя, как на форуме": "хорхе"}, "«хорхе» уже есть"),
        ("rules", "Выстрел", {"Цена, в очках": "-1"}, "нужно число, например 1,5"),
        ("rules", "Выстрел", {"Навык": "Стрельбы"}, "очень похоже"),
        ("rules", "Шкалы степеней", {"Шкала Профи": "5, 1"}, "«Шкала Профи»: нужны числа по возрастанию"),
        ("turn", "Модификатор", {"Персонаж": "Хорхе", "Сколько": "много"}, "«Сколько»: нужно целое число или кубик"),
        ("turn", "Модификатор", {"Персонаж": "Хорхе"}, "Заполните поле «Сколько»."),
        ("turn", "Очерёдность", {"От первого к последнему": ["Хорхе"]}, "хотя бы два имени"),
        ("turn", "Конец боя", {"Время начала": "вчера"}, "нужны дата и время"),
    ],
)
def test_a_wrong_value_is_explained_by_its_label_and_nothing_is_written(desk, tab, form, typed, complaint):
    assert complaint in desk.page(tab=tab).dialog(form).save(typed)["error"]
    assert desk.saved == SALOON_CAMPAIGN


def test_an_action_that_another_names_is_not_removed(desk):
    assert "«Бег» ещё упоминается" in desk.page(tab="rules").dialog("Бег Штраф").save(remove="")["error"]


def test_typed_text_cannot_add_a_key_to_the_file(desk):
    text = 'Конец."""\n[house]\nword_limit = 1\n\\'
    narrate(desk, text)
    saved = tomllib.loads(desk.saved)
    assert ("house" in saved, saved["turns"]["4"]["narration"]) == (False, [{"text": text}])


def test_a_file_broken_by_hand_is_explained_with_its_line_and_left_alone(desk):
    desk.file.write_bytes(b"version = 1\nseed = secret\n")
    response = desk.client.get("/room/")
    assert (response.status_code, "строка 2" in response.text, "secret" in response.text) == (422, True, False)
    assert desk.client.get("/").status_code == 200
    assert "строка 2" in desk.send("/campaign", name="Банк", inherit="on")["error"]
    assert desk.saved == "version = 1\nseed = secret\n"


def test_a_file_in_a_messengers_code_fence_is_shown_and_never_garbled(tmp_path):
    desk = Desk(tmp_path, fenced := f"```toml\n{SALOON_CAMPAIGN}```\n", SALOON)
    assert "в текстовом редакторе" in narrate(desk)["error"]
    assert desk.saved == fenced


def test_a_demo_can_be_changed_and_writes_no_file(tmp_path):
    desk = Desk(tmp_path)
    assert desk.send("/demo", demo="fight") == {"go": "/fight/"}
    desk.page("fight").new("Повествование").save({"Текст": "Гремит гром."})
    assert "Гремит гром." in desk.page("fight").post
    desk.send("/demo", demo="fight")
    assert "Гремит гром." not in desk.page("fight").post
    assert list(tmp_path.iterdir()) == []


def test_another_games_room_is_offered_a_campaign_of_its_own(desk):
    assert desk.page().texts("#misfit") == []
    desk.paste(room(gm("Боевой режим. Ход 1."), ("Док", move())))
    name = desk.page().soup.select_one("#misfit[open] #campaign-name")["value"]
    desk.send("/campaign", name=name)
    assert desk.page().texts("#misfit") == []
    assert list(load_campaign(desk.file.with_name("Комната.toml")).cast) == ["Док"]
    assert desk.saved == SALOON_CAMPAIGN


def test_the_next_fight_keeps_the_sheets_and_costs_but_no_ruling_or_seed(desk):
    desk.send("/campaign", name="Банк", inherit="on")
    old, new = load_campaign(desk.file), load_campaign(desk.file.with_name("Банк.toml"))
    assert (new.rules.sheets, new.rules.actions) == (old.rules.sheets, old.rules.actions)
    assert (new.turn_numbers, new.cast["Хорхе"].left, new.seed != old.seed) == ((), None, True)


def test_a_campaign_begun_from_nothing_is_made_from_its_own_room(desk):
    desk.send("/campaign", name="Банк")
    desk.paste(room(gm("Боевой режим. Ход 1."), ("Док", move())))
    assert list(load_campaign(desk.file.with_name("Банк.toml")).cast) == ["Док"]


def test_the_campaign_opened_last_is_the_one_for_the_next_start(desk, tmp_path):
    desk.send("/campaign", name="Банк", inherit="on")
    (tmp_path / "pyproject.toml").write_text("[project]\n")
    for age, name in enumerate(["campaign", "Банк"], 1):
        os.utime(tmp_path / f"{name}.toml", (age, age))
    assert latest_campaign(tmp_path).stem == "Банк"
    desk.send("/campaign", file="campaign.toml")
    assert latest_campaign(tmp_path) == desk.file


@pytest.mark.parametrize("fields", [{"name": "../x"}, {"name": ""}, {"name": "campaign"}, {"file": "../x.toml"}])
def test_a_campaign_is_opened_only_in_its_own_folder_and_never_over_another(desk, tmp_path, fields):
    assert "error" in desk.send("/campaign", **fields)
    assert (list(tmp_path.iterdir()), desk.saved) == ([desk.file], SALOON_CAMPAIGN)


def test_each_of_the_desks_own_wordings_stands_for_a_sentence_and_needs_no_other_facts():
    for key, _ in entries(topic("desk")["instead"], ""):
        own, usual = (entry_text(name) for name in (f"desk.instead{key}", key[1:]))
        assert blanks(own) <= blanks(usual), key


def test_no_question_or_finding_sends_the_gm_to_an_option_or_a_key():
    shown = [name for name in TOPICS if name.endswith(("questions", "findings")) or name in ("ellinwood", "chase")]
    technical = re.compile(r"--[a-z]|\w = |`|\[[a-z_.{}]{5,}\]")
    needed = [key for name in shown for key, entry in entries(topic(name), name) if technical.search(entry["en"])]
    assert needed and [key for key in needed if not any(has_words(f"{one}.{key}") for one in DeskWording.tables)] == []


def entry_text(key):
    return dict(entries(topic(name := key.partition(".")[0]), name))[key]["ru"]


def blanks(text):
    return set(re.findall(r"\{(\w+)", text))
