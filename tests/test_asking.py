"""`resolve --ask` takes the answers from the keyboard and writes them into the campaign file."""

import random
import tomllib

import pytest

from assistant import load_campaign
from tests.chases import SEED, dealt, rolled, rounds, runner
from tests.forum import gm, move, public_part, resolved, room, sheet, times

HEAD = '# Моя кампания\nversion = 1\nsystem = "ellinwood"\nseed = "five aces"\n'
GAME = HEAD + sheet("Джек")
UNPRICED = "Действия: открываю сейф, жду (5)"


@pytest.fixture
def ask(cli, tmp_path):
    def run(text, *replies, campaign=GAME, rolls=()):
        thread = room(gm("Ход 2."), ("Джек", move(text, *rolls)))
        (tmp_path / "room.txt").write_text(thread, encoding="utf-8")
        file = tmp_path / "game.toml"
        file.write_text(campaign, encoding="utf-8")
        typed = "".join(f"{one}\n" for one in replies)
        ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin=typed)
        return ran, file.read_text(encoding="utf-8"), resolved(thread, load_campaign(file))

    return run


@pytest.mark.parametrize("typed", ["1,5", "полтора", "1.5 очка"])
def test_a_typed_cost_is_saved_and_the_post_follows_it(ask, typed):
    ran, file, result = ask(UNPRICED, typed)
    assert times(result, "Джек") == [(0, 1.5), (1.5, 6.5)]
    assert file.startswith(HEAD) and "1,5" in ran.out and "Записано" not in ran.out


@pytest.mark.parametrize("replies", [[], [""], ["нет"], ["много", ""], ["9999", ""]])
def test_without_a_lawful_value_the_file_stays_as_it_was(ask, replies):
    ran, file, _ = ask(UNPRICED, *replies)
    assert file == GAME
    assert "Итоги хода 2" in ran.out


def test_a_mistyped_value_is_asked_for_again(ask):
    ran, _, result = ask(UNPRICED, "много", "2")
    assert "Не удалось прочесть" in ran.err and times(result, "Джек")[0] == (0, 2)


def test_yes_takes_a_ready_plan(ask):
    ran, _, _ = ask("Действия: иду к окну (1), жду (4)\nUPD: иду не к окну, а к двери", "да")
    assert "иду к двери" in ran.out and "к окну" not in ran.out


def test_no_lets_a_warning_stand_for_good(ask):
    ran, _, result = ask("Действия: иду к окну (1), жду (4)\nUPD: иду не к окну, а к двери", "нет")
    assert "иду к окну" in ran.out
    assert not [one for one in result["questions"] if one["warns"]]


def test_only_the_missing_attributes_are_asked_for(ask):
    known = HEAD + '[characters."Джек"]\nattributes = { "Ловкость" = 71 }\n'
    _, file, result = ask("Действия: жду (5)", *["40"] * 5, campaign=known)
    attributes = tomllib.loads(file)["characters"]["Джек"]["attributes"]
    assert attributes.pop("Ловкость") == 71 and set(attributes.values()) == {40}
    assert len(result["tests"]) == 3


def test_a_seed_is_made_and_never_shown(ask):
    seedless = 'version = 1\nsystem = "ellinwood"\n' + sheet("Джек") + sheet("Пит", extra="npc = true")
    ran, file, _ = ask("Действия: жду (5)", "да", campaign=seedless + '[turns.2.plans]\n"Пит" = "жду (3)"\n')
    seed = tomllib.loads(file)["seed"]
    assert len(seed) == 32 and seed not in ran.out + ran.err


def test_the_thread_cannot_come_from_the_keyboard_too(cli, tmp_path):
    status, out, err = cli("resolve", "-", "--campaign", tmp_path / "game.toml", "--ask", stdin=move())
    assert (status, out) == (2, "") and "Сохраните текст в файл" in err


def test_yes_is_no_answer_where_a_roll_is_asked_for(ask):
    priced = GAME + '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]\n'
    ran, file, _ = ask("Действия: выстрел (1), жду (4)", "да", "17", campaign=priced)
    assert "Не удалось прочесть" in ran.err
    assert tomllib.loads(file)["turns"]["2"]["items"][0]["value"] == 17


def test_a_plan_is_typed_in_lines(ask):
    cast = GAME + sheet("Пит", extra="npc = true")
    ran, _, _ = ask("Действия: жду (5)", "Действия: закурить (1)", "Перемещения: к двери (2)", "", campaign=cast)
    assert "закурить" in ran.out and "к двери" in ran.out


def test_an_absent_player_is_skipped_with_one_word(ask):
    _, file, result = ask("Действия: жду (5)", "да", campaign=GAME + sheet("Мэй"))
    assert tomllib.loads(file)["turns"]["2"]["skip"] == ["Мэй"]
    assert "player-absent" not in [one["code"] for one in result["questions"]]


def test_a_word_that_is_neither_yes_nor_no_never_becomes_a_plan(ask):
    _, file, _ = ask("Действия: жду (5)", "пропускает", "", campaign=GAME + sheet("Мэй"))
    assert file == GAME + sheet("Мэй")


def test_the_gm_hears_that_their_plan_hides_a_players_post(ask):
    ran, _, _ = ask("Действия: перезаряжаю (5)", campaign=GAME + '[turns.2.plans]\n"Джек" = "жду (3)"\n')
    assert "в посте игрока другой: «перезаряжаю»" in ran.err


def test_each_fugitive_is_marked_and_the_gm_ends_the_chase_with_an_outcome(cli, tmp_path):
    posts = {"Рита": "Рывок: оторваться", "Гвоздь": "Рывок: оторваться", "Бойд": "Рывок: нагнать"}
    (tmp_path / "room.txt").write_text(rounds({name: rolled(text, 3) for name, text in posts.items()}), "utf-8")
    file = tmp_path / "chase.toml"
    file.write_text(f'version = 1\nsystem = "chase"\nseed = "{SEED}"\n' + "\n".join(map(runner, posts)), "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="да\nда\n\n4\nушла\nпойман\n")
    cast = tomllib.loads(file.read_text("utf-8"))["characters"]
    assert [cast[name]["role"] for name in posts] == ["quarry", "quarry", "pursuer"]
    assert "Рита отрывается" in ran.out and "Уйти не удалось: Гвоздь." in ran.out


def test_an_answer_is_taken_back_and_asked_anew(ask):
    _, file, result = ask(UNPRICED, "назад", "2", "назад", "1")
    assert times(result, "Джек")[0] == (0, 1) and file.count("cost") == 1


def test_answers_are_not_written_for_a_fight_that_they_might_not_belong_to(cli, tmp_path):
    (tmp_path / "room.txt").write_text(room(gm("Ход 2."), ("Джек", move(UNPRICED))), "utf-8")
    (file := tmp_path / "game.toml").write_text(GAME, "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", "--fight", 1, stdin="2\n")
    assert ran.status == 2 and file.read_text("utf-8") == GAME


def test_each_overdue_complication_keeps_its_own_dice(cli, tmp_path):
    posts = {name: rolled("Без рывка.", 5) for name in ("Бен", "Флинт")}
    (tmp_path / "room.txt").write_text(rounds(posts, posts, posts), "utf-8")
    hands = [dealt({"Бен": ben, "Флинт": flint}, n) for n, ben, flint in ((1, "Q♣", "5♥"), (2, "J♣", "6♥"))]
    rulings = [
        *hands,
        dealt({"Бен": "9♥", "Флинт": "7♥"}, 3),
        '[turns.3]\nlast = true\n[turns.3.overdue]\n"Бен" = [2, 1]',
    ]
    file = tmp_path / "chase.toml"
    file.write_text("\n".join(['system = "chase"\ndeal = "hand"', *map(runner, posts), *rulings]), "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="7, 3\n")
    assert tomllib.loads(file.read_text("utf-8"))["turns"]["3"]["overdue"]["Бен"] == [2, 1, 7, 3]
    first, second = (next(line for line in ran.out.splitlines() if f"осложнение раунда {n}" in line) for n in (1, 2))
    assert "провал" in first and "Обошлось" in second


@pytest.mark.parametrize("reply", ["Не действие", "drop = true"])
def test_an_item_is_dropped_in_place_of_its_price(ask, reply):
    assert times(ask(UNPRICED, reply)[2], "Джек") == [(0, 5)]


def test_a_missing_roll_may_be_done_without(ask):
    priced = GAME + '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]\n'
    result = ask("Действия: выстрел (1), жду (4)", "без теста", campaign=priced)[2]
    assert not [one for one in result["questions"] if one["blocks"]]


def test_the_gm_adds_an_npc_a_penalty_and_an_exit_from_the_menu(ask):
    npc = ["1", "Кривой Пит", "жду (3)", "", *["40"] * 5]
    penalty, out = ["3", "Некто", "джек", "−10", "", ""], ["2", "Пит", "1,5"]
    _, file, result = ask("Действия: жду (5)", *npc, *penalty, *out, "")
    assert tomllib.loads(file)["characters"]["Кривой Пит"]["joined"] == 2
    assert tomllib.loads(file)["turns"]["2"]["out"] == [{"character": "Кривой Пит", "at": 1.5}]
    assert {test["target"] for test in result["tests"] if test["character"] == "Джек"} == {40}


def test_none_of_the_standard_actions_may_fit(ask):
    priced = GAME + '[actions."Встать"]\ncost = 1\n[actions."Прицелиться"]\ncost = 2\n'
    ran, _, result = ask("Действия: встать и прицелиться (0,5), жду (5)", "никакое", campaign=priced)
    assert "какое из стандартных" in ran.err and times(result, "Джек")[0] == (0, 0.5)


def test_an_item_may_be_named_as_a_standard_action(ask):
    priced = GAME + '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]\n'
    _, file, _ = ask("Действия: угощаю Гаса (1), жду (4)", "выстрел", campaign=priced, rolls=[("угощаю", 48)])
    assert tomllib.loads(file)["turns"]["2"]["items"][0]["action"] == "Выстрел"


def test_a_ruling_left_half_made_is_said_to_be_unsaved(ask):
    ran, file, _ = ask("Действия: жду (5)", "3", "Джек", "")
    assert file == GAME and "Ничего не записано" in ran.err


REPLIES = ["да", "нет", "", "назад", "1", "2", "3", "4", "1,5", "-10", "Джек", "не действие", '"]\\', "жду (3)"]


@pytest.mark.parametrize("seed", range(8))
def test_no_run_of_replies_breaks_the_campaign_file(ask, seed):
    replies = random.Random(seed).choices(REPLIES, k=25)
    ran, file, _ = ask("Действия: открываю сейф, стреляю дважды (2)", *replies, campaign=GAME + sheet("Мэй"))
    assert ran.status in (0, 1) and "Итоги хода 2" in ran.out and file.startswith(HEAD)


def test_a_name_alone_answers_for_an_unclear_target(cli, tmp_path):
    posts = {"Бен": "Без рывка. Стреляю в кучера.", "Флинт": "Без рывка.", "Агата": "Без рывка."}
    (tmp_path / "room.txt").write_text(rounds({name: rolled(text, 5) for name, text in posts.items()}), "utf-8")
    hands = dealt({"Бен": "K♥", "Флинт": "5♥", "Агата": "6♥"})
    (file := tmp_path / "chase.toml").write_text("\n".join(['system = "chase"', *map(runner, posts), hands]), "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="Агата\n")
    assert "цель — Агата" in ran.out


def test_attributes_are_pasted_in_one_line(ask):
    line = "Ловкость 51, Ловкость рук 52, Восприятие 53, Сообразительность 54, Сила воли 55"
    _, file, result = ask(
        "Действия: жду (5)", line, campaign=HEAD + '[characters."Джек"]\nattributes = { "Сила" = 40 }\n'
    )
    assert sorted(tomllib.loads(file)["characters"]["Джек"]["attributes"].values()) == [40, 51, 52, 53, 54, 55]
    assert not [one for one in result["questions"] if one["blocks"]]


def test_questions_name_no_keys_of_the_file(ask):
    ran, _, _ = ask(UNPRICED, "1", "да", campaign=GAME + sheet("Мэй"))
    assert "сколько стоит" in ran.err and "нет поста" in ran.err
    assert "drop" not in ran.err and "skip" not in ran.err


def test_one_with_no_roll_is_seated_beside_a_driver_and_crashes_with_her(cli, tmp_path):
    posts = {"Рита": rolled("Без рывка.", 5), "Бен": rolled("Без рывка.", 5), "Малыш": "Сижу тихо."}
    (tmp_path / "room.txt").write_text(rounds(posts), "utf-8")
    rulings = dealt({"Рита": "2♣", "Бен": "5♥"}), '[turns.1.complications]\n"Рита" = [2, 1]'
    file = tmp_path / "chase.toml"
    file.write_text("\n".join(['system = "chase"\ndeal = "hand"', *map(runner, posts), *rulings]), "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="с Ритой\n")
    assert tomllib.loads(file.read_text("utf-8"))["characters"]["Малыш"]["rides_with"] == "Рита"
    assert "кого везёт: Малыш." in ran.out


@pytest.mark.parametrize("replies", [["НПЦ"], ["", "1", "мэй", "да"]])
def test_a_character_with_a_sheet_becomes_an_npc(ask, replies):
    _, file, result = ask("Действия: жду (5)", *replies, campaign=GAME + sheet("Мэй"))
    assert tomllib.loads(file)["characters"]["Мэй"]["npc"] is True
    assert "player-absent" not in [one["code"] for one in result["questions"]]


def test_a_chase_gets_npcs_with_their_dice_and_a_length(cli, tmp_path):
    (tmp_path / "room.txt").write_text(rounds({"Рита": rolled("Без рывка.", 3)}), "utf-8")
    file = tmp_path / "chase.toml"
    cast = runner("Рита", 'role = "quarry"'), '[characters."Шериф"]\nnpc = true\nrole = "pursuer"'
    file.write_text("\n".join([f'version = 1\nsystem = "chase"\nseed = "{SEED}"', *cast]), "utf-8")
    replies = "d10\n\n\n5\n4\n1\nПомощники\nшесть\nd6\n3\n"
    cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin=replies)
    saved = tomllib.loads(file.read_text("utf-8"))
    assert (saved["rounds"], saved["characters"]["Шериф"]["die"]) == (4, "d10")
    assert saved["characters"]["Помощники"] == {"npc": True, "die": "d6", "kind": "group"}


def test_check_reports_on_an_earlier_turn(cli, tmp_path):
    (tmp_path / "room.txt").write_text(room(gm("Ход 2."), ("Джек", move()), gm("Ход 3."), ("Джек", "Стою.")), "utf-8")
    runs = [cli("check", tmp_path / "room.txt", *more) for more in ((), ("--turn", "2"), ("--turn", "7"))]
    assert [ran.status for ran in runs] == [1, 0, 2]
    assert runs[1].out.startswith("Ход 2") and "с 2 по 3" in runs[2].err


def test_an_answer_that_names_no_item_is_taken_back(ask):
    ran, file, _ = ask("Действия: вожусь с замком (3)", "Сила", rolls=[("удача", 20)])
    assert file == GAME and "Есть: «вожусь с замком»" in ran.err


def test_enter_at_the_length_of_a_penalty_keeps_the_penalty(cli, tmp_path):
    thread = room(gm("Ход 2. Джеку -10 на стрельбу до конца боя."), ("Джек", move("Действия: жду (3)")))
    (tmp_path / "room.txt").write_text(thread, encoding="utf-8")
    file = tmp_path / "game.toml"
    file.write_text(GAME, encoding="utf-8")
    cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="да\n\n")
    (penalty,) = tomllib.loads(file.read_text(encoding="utf-8"))["turns"]["2"]["modifiers"]
    assert (penalty["value"], penalty["until"]) == (-10, "конец")


def test_yes_does_not_save_a_plan_whose_correction_was_not_read(ask):
    ran, file, _ = ask("Действия: встаю (1), бегу (2), жду (2)\nUPD: переделайте всё, как мы обсуждали", "да", "")
    assert file == GAME
    assert ran.err.count("как он посчитан сейчас") == 2


@pytest.mark.parametrize(
    ("edit", "ends"), [("вместо второго прыжка ложусь (0,5)", [1, 2.5, 3]), ("первый прыжок отменяю", [1.5, 2.5])]
)
def test_a_correction_may_count_the_items_of_one_deed(ask, edit, ends):
    _, _, result = ask(f"Действия:\n1. прыжок (1)\n2. бег (1,5)\n3. прыжок (1)\nUPD: {edit}", "да")
    assert [end for _, end in times(result, "Джек")] == ends


def test_the_surprised_may_be_named(cli, tmp_path):
    thread = room(gm("Боевой режим. Джек застигнут врасплох."), *((name, move()) for name in ("Джек", "Салли")))
    (tmp_path / "room.txt").write_text(thread, encoding="utf-8")
    file = tmp_path / "game.toml"
    file.write_text(GAME + sheet("Салли"), encoding="utf-8")
    cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="Салли\n")
    assert tomllib.loads(file.read_text(encoding="utf-8"))["turns"]["1"]["surprised"] == ["Салли"]


def test_the_attributes_may_be_typed_in_one_row(ask):
    ran, file, _ = ask("Действия: жду (5)", "61 62 63 64 65", campaign=HEAD + '[characters."Джек"]\n')
    saved = tomllib.loads(file)["characters"]["Джек"]["attributes"]
    assert list(saved.values()) == [61, 62, 63, 64, 65]
    assert ", ".join(saved) in ran.err


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["2", "1", "2"], [(0, 1), (2, 3)]),
        (["2", "2", "0,5"], [(0, 1), (1, 1.5), (1.5, 5.5)]),
        (["1", "3", "да"], [(0, 1), (1, 5)]),
        (["2", ""], [(0, 1), (1, 2), (2, 6)]),
    ],
)
def test_one_item_is_changed_from_the_menu(ask, replies, expected):
    _, _, result = ask("Действия: курю (1), курю (1), жду (4)", "5", *replies)
    assert [one for one in times(result, "Джек") if one[0] < one[1]] == expected


def test_a_secret_deed_is_typed_alone_and_the_open_plan_stays(cli, tmp_path):
    thread = room(gm("Ход 2."), ("Джек", move("Действия: встаю (1)", master="Кошелёк кладу в карман. Он мне должен.")))
    (tmp_path / "room.txt").write_text(thread, "utf-8")
    (file := tmp_path / "game.toml").write_text(GAME, "utf-8")
    ran = cli("resolve", tmp_path / "room.txt", "--campaign", file, "--ask", stdin="прячу кошелёк (1)\n\n")
    assert times(resolved(thread, load_campaign(file)), "Джек") == [(0, 1), (1, 2)]
    assert "кошелёк" not in public_part(ran.out)


def test_an_exit_from_the_menu_is_offered_at_the_moment_of_the_hit(ask):
    cast = GAME + sheet("Пит") + '[actions."Выстрел"]\ncost = 1\ntest = ["Ловкость"]\n[turns.2]\nskip = ["Пит"]\n'
    _, file, _ = ask("Действия: жду (1), выстрел в Пита (1)", "2", "Пит", "да", campaign=cast, rolls=[("выстрел", 10)])
    assert tomllib.loads(file)["turns"]["2"]["out"] == [{"character": "Пит", "at": 2}]


@pytest.mark.parametrize(("number", "left"), [("1", {"corrections"}), ("2", {"turns"})])
def test_a_ruling_of_an_earlier_run_is_taken_back_from_the_menu(ask, number, left):
    price = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "жду"\ncost = 2\n'
    words = '[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 13:00"\nspeech_words = 3\n'
    ran, file, _ = ask("Действия: жду (5)", "6", number, campaign=GAME + price + words)
    assert "Пункт плана — Персонаж: Джек; Пункт плана: жду; Цена, в очках: 2" in ran.err
    assert tomllib.loads(file).keys() & {"turns", "corrections"} == left


def test_the_menu_makes_an_item_a_standard_action(ask):
    cast = GAME + '[actions."Чистка"]\ncost = 2\n'
    _, _, result = ask("Действия: свищу (1)", "5", "1", "7", "Чистка", campaign=cast)
    assert times(result, "Джек") == [(0, 2)]


def test_each_of_two_items_in_the_same_words_is_asked_about(ask):
    _, _, result = ask("Действия:\n1. свищу\n2. свищу\n3. жду (3)", "1", "0,5")
    assert times(result, "Джек")[:2] == [(0, 1), (1, 1.5)]
