"""However a player addresses the GM, the words are kept secret or the player is warned."""

import tomllib

import pytest

from assistant import check, new_campaign, render_report
from assistant.parsing.post import read_text
from tests.forum import campaign, checked, codes, gm, lone, move, post_for, public_part, resolved, room, sheet, times


@pytest.mark.parametrize("caption", ["Для ГМа", "ГМу", "гм-у", "Сообщение ГМу", "Ведущему", "Тайно мастеру", "For GM"])
def test_other_names_of_the_gm_head_a_master_message_too(caption):
    read = read_text(f"Действия: ждать (5)\n\n{caption}: я работаю на Сэма")
    assert "работаю на Сэма" in read.text_of(read.layout.parts.master)


def test_a_hum_heads_no_master_message():
    read = read_text("Гм: а ведь он прав.\nДействия: ждать (5)")
    assert not read.is_secret(read.plan[0].span)


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("ГМ, я работаю на Сэма", True),
        ("ЗЫ мастеру - я работаю на Сэма", True),
        ("Лично для ГМа. Я работаю на Сэма", True),
        ("(для ГМа: я работаю на Сэма)", True),
        ("Мастер, а дверь заперта?", False),
        ("(ГМу в личку: я предатель)", True),
        ("(это только для мастера: я предатель)", True),
        ("(по секрету: я предатель)", True),
        ("Ведущему на ушко: я предатель", True),
        ("(ГМ, это только тебе: я брат Пита)", True),
        ("Лично мастеру, остальным не читать: в сапоге нож", True),
        ("ЛС мастеру: я его брат, стреляю мимо", True),
        ("В лс — я его брат", True),
        ("P.S. мастеру - я его брат", True),
        ("Записка для ведущего: я его брат", True),
        ("Том кивнул. // ДМу (тайно): я его брат", True),
        ("[не для игроков] я его брат", True),
        ("Скрытая заявка: подменяю патроны", True),
        ("@мастер я его брат", True),
        ("GM only: I am his brother", True),
        ("Он сказал мастеру: почини сапоги.", False),
        ("Мастеру он так и не заплатил.", False),
        ("Тайна — вот что его держало.", False),
        ("Гм, а ведь он прав.", False),
        ("Он отдал сапоги мастеру.", False),
    ],
)
def test_a_draft_is_warned_of_words_for_the_gm_in_its_open_text(line, warned):
    (post,) = checked(f"Действия: ждать (5)\n{line}", mode="combat")["posts"]
    assert ("secret-in-text" in codes(post)) == warned


def test_a_draft_with_a_secret_in_the_open_is_not_said_to_be_ready():
    assert "Можно отправлять" not in render_report(check("Действия: ждать (5)\n(мастеру: я предатель)", mode="combat"))


@pytest.mark.parametrize("lead", ["Секретно, только для мастера:", "Секрет:", "Всё. Дальше строго мастеру:"])
def test_words_called_secret_are_a_master_message_or_are_warned_of(lead):
    draft = f"Действия: ждать (5)\n{lead} ключ у меня в чулке"
    (post,) = checked(draft, mode="combat")["posts"]
    assert "secret-in-text" in codes(post) or "чулке" in read_text(draft).told_the_gm


def test_a_draft_whose_whisper_may_pass_the_limit_is_not_said_to_be_ready():
    whisper = "[private=Том]Я тебя прикрою, беги к двери и не оглядывайся[/private]"
    draft = f"— Бросай ствол, Хэнк, тебе отсюда всё равно не уйти живым!\n{whisper}\nДействия: ждать (5)"
    assert render_report(check(draft, mode="combat")).startswith("Проверьте число слов.")


def test_an_npcs_plan_in_the_gms_own_post_is_offered():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Барт: закуривает (1), ждёт (1,5)"))
    cast = sheet("Джек"), sheet("Барт", extra="npc = true")
    (offer,) = [one for one in resolved(paste, campaign(*cast))["questions"] if one["code"] == "npc-plan-told"]
    assert times(resolved(paste, campaign(*cast, offer["toml"])), "Барт") == [(0, 1), (1, 2.5)]


def test_the_gm_hears_of_combat_posts_after_the_last_turn():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Бой окончен."), ("Джек", move()))
    assert "moves-after-the-end" in [one["code"] for one in resolved(paste, campaign(sheet("Джек")))["questions"]]


def test_a_deed_done_for_show_is_told_as_any_other():
    feint = move("Действия: поднимаю руки (1), жду (2)", master="На самом деле: достаю нож (1), жду (4)")
    paste, cast = room(gm("Ход 2."), ("Джек", feint)), sheet("Джек")
    offers = [one["toml"] for one in resolved(paste, campaign(cast))["questions"] if one["code"] == "cover-shown"]
    shown = public_part(post_for(paste, campaign(cast, *offers)))
    assert "[b]1[/b] — [b]Джек[/b] поднимает руки.\n[b]3[/b] — [b]Джек[/b] ждёт." in shown


@pytest.mark.parametrize(
    ("line", "is_secret"),
    [
        ("В мастерку: я предатель", True),
        ("P.S. Мастер, остальным не говори, но кольт у меня.", True),
        ("(остальным не читать!) я сдам всех", True),
        ("Инфа чисто для мастера, звезда краденая", True),
        ("— Только мастеру не говори.", False),
        ("Мастер он был отменный, только пил.", False),
    ],
)
def test_a_line_for_the_gm_left_in_the_open_is_pointed_out(line, is_secret):
    assert ("secret-in-text" in codes(lone(f"Действия: жду (5)\n\n{line}"))) is is_secret


@pytest.mark.parametrize(
    ("line", "skills"),
    [
        ("Мастер стрельбы", {"Стрельба": "Мастер"}),
        ("Навыки: профи в стрельбе, мастер по метанию ножей", {"Стрельба": "Профи", "Метание ножей": "Мастер"}),
        ("Профи верховой езды", {"Верховая езда": "Профи"}),
        ("Мастер: стрельба", {"Стрельба": "Мастер"}),
        ("Профи: скрытность, взлом", {"Скрытность": "Профи", "Взлом": "Профи"}),
        ("Мастер:\n- Следопытство\nВещи:\n- Лук", {"Следопытство": "Мастер"}),
        ("Торговля и обман — профи. Стреляет далеко не профи.", {"Торговля": "Профи", "обман": "Профи"}),
        ("Навык «Стрельба» — уровень Мастер", {"Стрельба": "Мастер"}),
        ("Стрельба и / — профи", {"Стрельба": "Профи"}),
        ("Мастер на все руки", {}),
        ("Мастер: Койот", {}),
    ],
)
def test_a_sheet_may_name_the_level_before_the_skill(line, skills):
    made = new_campaign(
        room(gm("Ход 2."), ("Джек", move())), [f"Джек\nЛовкость 50\nВосприятие 40\nСила воли 30\n{line}"]
    )
    assert tomllib.loads(made)["characters"]["Джек"].get("skills", {}) == skills


def test_a_bold_line_with_no_full_stop_is_shown_where_it_decides_the_count():
    spoken = "— Бросай свою железку и катись отсюда к своей мамаше в город, живо, ну!"
    assert "speech-uncertain" in codes(
        lone(move(f"[b]Амиго, последний раз предлагаю[/b]\n{spoken}\nДействия: жду (5)"))
    )


def test_init_says_what_it_read(cli, tmp_path):
    (tmp_path / "room.txt").write_text(room(gm("Ход 2."), ("Джек", move())), "utf-8")
    (tmp_path / "sheet.txt").write_text("Джек\nЛовкость 50\nВосприятие 40\nСила воли 30\nСтрельба: профи", "utf-8")
    ran = cli("init", tmp_path / "room.txt", "--sheet", tmp_path / "sheet.txt", "--out", tmp_path / "game.toml")
    assert "Джек: атрибутов прочитано — 3; навыки Профи и Мастера: стрельба" in ran.err


def test_one_question_asks_for_all_that_a_sheet_lacks():
    paste = room(gm("Ход 2."), ("Джек", move("Действия: удар (1)", ("удар", 30))))
    asked = resolved(paste, campaign('[actions."Удар"]\ncost = 1\ntest = ["Сила"]'))["questions"]
    (sheet_lines,) = [one["toml"] for one in asked if one["code"] == "sheet-missing"]
    assert all(name in sheet_lines for name in ('"Сила" =', '"Сила воли" ='))
