"""A chase round is played from whole rolls, and from every blow that was declared."""

import pytest

from tests.chases import chase, column, dealt, penalties, played, rolled, rounds, runner
from tests.forum import blocking, gm, post_for, resolved, room

LEVEL = dealt({"Бен": "K♥", "Флинт": "Q♥"})
WILD = 'Результат броска 1D6E: 2 - "Дикий кубик"'
OWED = {
    "ace": (f'Еду.\nРезультат броска 1D8: 8 - "Вождение"\n{WILD}', 'Результат броска 1D8E: 5 - "Взрыв"', 3),
    "wild die": (rolled("", 3, None), 'Результат броска 1D6E: 5 - "Дикий кубик"', 1),
    "right die": (rolled("", 9, 2, sides=10), 'Результат броска 1D8E: 5 - "Вождение"', 1),
}


def round_with(*posts, ruling=""):
    paste = room(gm("Раунд 1."), ("Флинт", rolled("Рывок: нет", 5)), *(("Бен", post) for post in posts))
    return resolved(paste, chase(runner("Бен", 'surge = "hold"'), runner("Флинт"), ruling))


@pytest.mark.parametrize(("first", "mending", "cards"), OWED.values(), ids=OWED)
def test_no_card_is_dealt_while_a_die_is_owed(first, mending, cards):
    waiting = round_with(first)
    assert (blocking(waiting), waiting["awaited"]) == (["roll-unfinished"], ["Бен"])
    assert not any(column(waiting, "hand").values())
    mended = round_with(first, f"Докидываю.\n{mending}")
    assert (blocking(mended), len(column(mended, "hand")["Бен"])) == ([], cards)


def test_the_gm_may_count_an_unfinished_roll_as_it_stands():
    first = OWED["ace"][0]
    (question,) = (one for one in round_with(first)["questions"] if one["blocks"])
    result = round_with(first, ruling=question["toml"])
    assert (blocking(result), len(column(result, "hand")["Бен"])) == ([], 2)


def blow(text):
    result = played({"Бен": rolled(text, 5), "Флинт": rolled("", 5)}, LEVEL)
    return len(result["attacks"]), any(one["code"] == "order-unclear" for one in result["questions"])


@pytest.mark.parametrize("text", ["Бью томагавком.", "Рублю томагавком.", "Бью бутылкой.", "Колю кинжалом."])
def test_what_can_be_thrown_can_be_struck_with(text):
    assert blow(text) == (1, False)


@pytest.mark.parametrize("text", ["Бью кочергой.", "Пинаю верзилу.", "Тараню повозку.", "Кидаю томагавк."])
def test_a_blow_with_an_unknown_weapon_or_target_is_asked_about(text):
    assert blow(text) == (0, True)


@pytest.mark.parametrize("text", ["Бью по тормозам.", "Бью коня.", "Бью шпорами.", "Бросаю взгляд назад."])
def test_riding_is_no_blow(text):
    assert blow(text) == (0, False)


def late_joiner(*sheets):
    posts = {"Флинт": rolled("", 5), "Бен": rolled("Нагоняю.", 7), "Падре": rolled("Нагоняю и стреляю.", 11, sides=6)}
    return resolved(rounds(posts), chase(runner("Флинт", 'role = "quarry"', "tokens = 3"), *sheets))


def test_a_late_joiner_is_on_the_unmarked_side():
    late, listed = late_joiner(runner("Бен")), late_joiner(runner("Бен"), runner("Падре", 'die = "d6"'))
    assert (late["runners"], late["attacks"]) == (listed["runners"], listed["attacks"])
    assert [one["target"] for one in late["attacks"]] == ["Флинт"]
    (answer,) = (one["toml"] for one in late["questions"] if one["warns"])
    assert late_joiner(runner("Бен"), answer) == listed


def test_the_gm_is_asked_for_the_side_of_a_late_joiner_where_both_are_marked():
    questions = late_joiner(runner("Бен", 'role = "pursuer"'))["questions"]
    (answer,) = (one["toml"] for one in questions if one["code"] == "newcomer-racer" and one["warns"])
    assert [one["target"] for one in late_joiner(runner("Бен", 'role = "pursuer"'), answer)["attacks"]] == ["Флинт"]


def test_with_no_card_the_target_is_not_asked_for():
    result = played({"Бен": rolled("Стреляю.", 2), "Флинт": rolled("", 5), "Падре": rolled("", 5)})
    assert (blocking(result), penalties(result)) == ([], [("Бен", None)])


@pytest.mark.parametrize(
    ("text", "surges"),
    [
        ("В отрыв не иду.", False),
        ("Не иду в отрыв, жду Сэма.", False),
        ("Сэма не брошу, так что в отрыв не ухожу.", False),
        ("В отрыв уходить не буду.", False),
        ("Больше не отрываюсь, жду.", False),
        ("На обгон не иду.", False),
        ("Еду без отрыва, жду Сэма.", False),
        ("На сближение не иду.", False),
        ("Без сближения, отрываюсь.", True),
        ("оторваться конечно", True),
        ("ну оторваться разумеется", True),
        ("Иду в отрыв не жалея коня.", True),
        ("Не стреляю а иду в отрыв.", True),
        ("Не хочу умирать поэтому в отрыв.", True),
        ("Назад не иду и ухожу в отрыв.", True),
    ],
)
def test_a_refusal_to_surge_is_a_choice_and_no_surge(text, surges):
    result = played({"Бен": rolled(text, 7), "Флинт": rolled("", 5)}, LEVEL)
    assert (blocking(result), column(result, "tokens")["Бен"] > 0) == ([], surges)


@pytest.mark.parametrize(
    ("limit", "ben", "flint", "asked"),
    [(2, "5♣", "9♥", True), (1, "5♣", "9♥", False), (1, "2♣", "9♥", False), (1, "9♥", "2♣", True)],
)
def test_the_last_post_asks_only_for_a_roll_that_can_change_the_ending(limit, ben, flint, asked):
    thread = rounds({name: rolled("Рывок: нет", 5) for name in ("Бен", "Флинт")})
    cast = runner("Бен"), runner("Флинт", 'role = "quarry"'), dealt({"Бен": ben, "Флинт": flint})
    post = post_for(thread, chase(*cast, top=f"rounds = {limit}"))
    assert ("с подписью «Осложнение»" in post, "решит мастер" in post) == (asked, not asked)


def test_the_post_says_why_the_club_of_one_who_escapes_brings_nothing():
    thread = rounds({"Флинт": rolled("Отрываюсь.", 7), "Бен": rolled("Стреляю.", 5)})
    cast = runner("Бен"), runner("Флинт", 'role = "quarry"', "tokens = 3"), dealt({"Бен": "K♥", "Флинт": "Q♣"})
    assert "(Q♣). Трефы осложнения не приносят" in post_for(thread, chase(*cast))


@pytest.mark.parametrize(("dice", "offered"), [("[2, 3]", True), ("[4, 3]", False)])
def test_a_failed_obstacle_comes_with_the_lines_that_add_its_fatigue(dice, offered):
    posts = {name: rolled("Рывок: нет", 5) for name in ("Бен", "Флинт")}
    cast = runner("Бен"), runner("Флинт"), dealt({"Бен": "Q♣", "Флинт": "9♥"})
    cast += (f'[turns.1.complications]\n"Бен" = {dice}',)
    answers = [one["toml"] for one in resolved(rounds(posts), chase(*cast))["questions"] if one["warns"]]
    assert len(answers) == offered
    assert not any(one["warns"] for one in resolved(rounds(posts), chase(*cast, *answers))["questions"])
    assert column(resolved(rounds(posts, posts), chase(*cast, *answers)), "total") == {"Бен": 5 - offered, "Флинт": 5}


@pytest.mark.parametrize(
    ("text", "target"),
    [("Отстреливаюсь от шерифа.", None), ("Отстреливаюсь от погони.", "Флинт"), ("Стреляю от бедра.", "Флинт")],
)
def test_shooting_back_at_someone_who_is_not_in_the_chase_is_asked_about(text, target):
    result = played({"Бен": rolled(text, 5), "Флинт": rolled("", 5)}, LEVEL)
    assert ([one["target"] for one in result["attacks"]], blocking(result)) == (
        [target],
        [] if target else ["target-unclear"],
    )


def test_a_shot_after_a_bare_otherwise_is_the_fallback():
    posts = {"Бен": rolled("Поравняемся - тараню, а нет так стреляю по Флинту.", 5), "Флинт": rolled("", 5)}
    assert penalties(played(posts, LEVEL, runner("Флинт", "tokens = 1"))) == [("Бен", -2)]


@pytest.mark.parametrize(("word", "target"), [("мекс", "Мексиканец"), ("по мексу", "Мексиканец"), ("ме", None)])
def test_a_long_name_may_be_cut_short_under_a_heading(word, target):
    posts = {"Бен": rolled(f"Атака: {word}, выстрел", 5), "Мексиканец": rolled("", 5), "Флинт": rolled("", 5)}
    assert [one["target"] for one in played(posts)["attacks"]] == [target]


@pytest.mark.parametrize(("hand", "offered"), [("10♣ 2♥", True), ("6♣ A♣", True), ("K♣ 2♥", False), ("10♣ 3♥", False)])
def test_a_default_card_that_stops_the_attack_is_asked_about_where_another_allows_it(hand, offered):
    posts = {"Бен": rolled("Без рывка. Стреляю во Флинта.", 8, 1), "Флинт": rolled("Без рывка.", 5)}
    cards = dealt({"Бен": hand, "Флинт": "Q♥"})
    answers = [one["toml"] for one in played(posts, cards)["questions"] if one["code"] == "card-stops-attack"]
    assert bool(answers) == offered
    assert all(penalties(played(posts, cards, answer)) == [("Бен", -4)] for answer in answers)


@pytest.mark.parametrize(
    ("name", "order", "melee"),
    [
        ("Ли Чен", "Стреляю в Ли Чена.", False),
        ("Ли Чен", "стреляю в ли", False),
        ("Ли Чен", "Если поравняемся - бью Ли прикладом, а нет - стреляю в Мэри.", True),
        ("Таран", "Стреляю в Тарана.", False),
        ("Завтра", "Бью Завтра прикладом.", True),
    ],
)
def test_a_name_that_is_also_a_word_is_a_name(name, order, melee):
    posts = {"Бен": rolled(f"Без рывка.\n{order}", 5), name: rolled("", 5), "Мэри": rolled("", 5)}
    (attack,) = played(posts, dealt({"Бен": "K♥", name: "Q♥", "Мэри": "9♥"}))["attacks"]
    assert (attack["target"], attack["melee"]) == (name, melee)


@pytest.mark.parametrize("deed", ["бросаю лассо на доктора", "бросаю лассо", "кидаю в погоню склянку"])
def test_a_throw_in_the_sentence_of_a_surge_is_shown_to_the_gm(deed):
    posts = {"Бен": rolled(f"Пытаюсь сократить дистанцию и {deed}", 5), "Флинт": rolled("Без рывка.", 5)}
    result = played(posts, LEVEL)
    assert result["attacks"] or any(deed in one["message"] for one in result["questions"])


def test_a_passenger_is_on_the_drivers_side():
    sheets = chase(runner("Бен", 'side = "беглецы"'), runner("Док", 'rides_with = "Бен"'), runner("Флинт")).rules.sheets
    assert [sheet.role for sheet in sheets.values()] == ["quarry", "quarry", "pursuer"]


@pytest.mark.parametrize(
    ("group", "words"), [("Патруль", "в патрульных"), ("Банда", "по бандитам"), ("Охрана", "в охранников")]
)
def test_a_group_is_named_by_its_members(group, words):
    posts = {"Бен": rolled(f"Без рывка. Стреляю {words}!", 5), group: rolled("", 5), "Мэри": rolled("", 5)}
    (attack,) = played(posts, dealt({"Бен": "K♥", group: "Q♥", "Мэри": "9♥"}))["attacks"]
    assert attack["target"] == group


def test_an_attack_with_no_clear_target_is_told_as_awaited_and_not_as_failed():
    posts = {"Бен": rolled("Без рывка. Стреляю.", 5), "Флинт": rolled("", 5), "Мэри": rolled("", 5)}
    post = post_for(rounds(posts), chase(*map(runner, posts), dealt({"Бен": "K♥", "Флинт": "Q♥", "Мэри": "9♥"})))
    assert "Ждёт решения мастера: неясно, кто цель" in post


def test_two_shots_that_cannot_be_made_are_refused_once():
    posts = {"Бен": rolled("Без рывка. Стреляю во Флинта дважды.", 5), "Флинт": rolled("", 5)}
    post = post_for(rounds(posts), chase(*map(runner, posts), dealt({"Бен": "2♥", "Флинт": "Q♥"})))
    assert post.count("с двойкой атаковать нельзя") == 1


def test_the_gms_dice_for_an_old_complication_act_now_and_leave_the_earlier_deals():
    posts = {name: rolled("Рывок: нет", 5) for name in ("Бен", "Флинт", "Агата")}
    cast = *map(runner, posts), dealt({"Бен": "2♣", "Флинт": "9♥", "Агата": "8♥"})
    thread = rounds(posts, posts, posts)
    asked = resolved(thread, chase(*cast))["questions"]
    answer = next(one["toml"] for one in asked if one["code"] == "complication-roll" and "Бен" in one["toml"])
    assert resolved(thread, chase(*cast, answer), 2)["runners"] == resolved(thread, chase(*cast), 2)["runners"]
    # The sample is a 5, and a disaster is rolled at −4.
    assert "Выбывает из погони" in post_for(thread, chase(*cast, answer))


@pytest.mark.parametrize(
    ("told", "is_shown"),
    [
        ("Хосе не отстаёт, раскручивает лассо и набрасывает на Гарретта", True),
        ("Хосе не отстаёт и хватает Гарретта за ворот", True),
        ("Хосе, не раздумывая, набрасывает лассо на Гарретта", True),
        ("Хосе не отстаёт, скачет за Гарреттом", False),
        ("Хосе не отстаёт, и Гарретт нервничает", False),
        ("Хосе не отстаёт и смотрит на Гарретта", False),
    ],
)
def test_what_the_author_does_to_a_runner_in_the_third_person_is_shown(told, is_shown):
    asked = played({"Хосе": rolled(told, 5), "Гарретт": rolled("", 5)})["questions"]
    assert any(one["code"] in ("deeds-unplayed", "order-unclear") for one in asked) == is_shown
