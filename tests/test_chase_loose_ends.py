"""Nothing that decides a chase is assumed or dropped in silence."""

import pytest

from assistant import check, render_report
from tests import chases
from tests.chases import chase, dealt, rolled, runner
from tests.forum import as_displayed, checked, codes, gm, post_for, resolved, room
from tests.test_untidy_plans import asked


def test_an_attack_roll_with_no_attack_read_is_told_to_the_player_and_the_gm():
    posts = {"Бен": chases.rolled("Ну, держись.", 5, 1, '1D6E: 4 - "Метание"'), "Флинт": chases.rolled("", 5)}
    assert "attack-unread" in asked(chases.played(posts))
    assert "order-unclear" in codes(checked(chases.rounds(posts))["posts"][1])


@pytest.mark.parametrize(("opening", "told"), [("Погоня! Раунд 1.", True), ("Гонка, а не погоня. Раунд 1.", False)])
def test_a_pursuit_is_not_run_as_a_race_in_silence(opening, told):
    text = room(gm(opening), ("Бен", chases.rolled("", 5)), ("Флинт", chases.rolled("", 5)))
    settings = chases.chase(chases.runner("Бен"), chases.runner("Флинт"))
    assert ("roles-unset" in asked(resolved(text, settings))) is told


def test_a_round_in_which_the_gm_ends_the_chase_opens_no_other():
    text = room(gm("Раунд 1."), ("Бен", chases.rolled("", 3)), ("Флинт", chases.rolled("", 3)), gm("Погоня окончена."))
    post = post_for(text, chases.chase(chases.runner("Бен"), chases.runner("Флинт")))
    assert "Погоня окончена." in post
    assert "Раунд 2" not in post


def test_the_last_round_names_everyone_who_got_away():
    posts = {name: chases.rolled("", 3) for name in ("Вера", "Гвоздь", "Патруль")}
    fleeing = [chases.runner("Вера", 'role = "quarry"', "tokens = 4"), chases.runner("Гвоздь", 'role = "quarry"')]
    assert chases.played(posts, *fleeing, top="rounds = 1")["ending"]["names"] == ["Вера", "Гвоздь"]


def test_one_who_catches_up_makes_it_a_pursuit_to_ask_about():
    posts = {"Бен": chases.rolled("Рывок: нагнать", 5), "Флинт": chases.rolled("Рывок: оторваться", 5)}
    assert "roles-unset" in asked(chases.played(posts))


def test_those_with_no_role_make_up_the_other_side_together():
    posts = {"Бен": chases.rolled("Рывок: оторваться", 5), "Ирма": chases.rolled("Рывок: оторваться", 6)}
    result = chases.played(posts | {"Флинт": chases.rolled("", 2)}, chases.runner("Флинт", 'role = "pursuer"'))
    # Each has a card to the pursuer's none, and allies don't hinder each other.
    assert chases.column(result, "tokens") == {"Бен": 2, "Ирма": 2, "Флинт": 0}


def test_a_surge_never_chosen_is_asked_about_in_the_next_round():
    first = {"Бен": chases.rolled("", 9), "Флинт": chases.rolled("", 2)}
    text = chases.rounds(first, dict.fromkeys(first, chases.rolled("", 2)))
    cast = [chases.runner(name) for name in first]
    answer = asked(resolved(text, chases.chase(*cast)))["surge-lost"]
    assert chases.column(resolved(text, chases.chase(*cast, answer)), "tokens") == {"Бен": 2, "Флинт": 0}


def test_one_who_only_aids_is_not_accused_before_the_gm_names_the_driver():
    text = chases.rounds({"Бен": chases.rolled("", 5), "Док": 'Держусь.\nРезультат броска 1D6E: 4 - "Помощь"'})
    post = checked(text, chases.chase(chases.runner("Бен"), chases.runner("Док")))["posts"][-1]
    assert (codes(post, "error"), "maneuver-missing" in codes(post)) == ([], True)


def test_tokens_that_no_longer_match_the_posted_track_are_told_to_the_gm():
    runners = chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт")

    def first_round(order):
        return gm("Раунд 1."), ("Бен", chases.rolled(f"Рывок: {order}", 5)), ("Флинт", chases.rolled("", 2))

    results = post_for(room(*first_round("оторваться")), chases.chase(*runners))
    second = gm(as_displayed(results)), ("Бен", chases.rolled("", 2)), ("Флинт", chases.rolled("", 2))
    assert "tokens-changed" not in asked(resolved(room(*first_round("оторваться"), *second), chases.chase(*runners)))
    edited = room(*first_round("нет"), *second)
    answer = asked(resolved(edited, chases.chase(*runners)))["tokens-changed"]
    # One card against none is a surge of two.
    assert chases.column(resolved(edited, chases.chase(*runners, answer)), "tokens") == {"Бен": 2, "Флинт": 0}


def about(orders):
    posts = {"Бен": chases.rolled(orders, 5), "Флинт": chases.rolled("", 5)}
    return {code for code in asked(chases.played(posts)) if code.startswith("order-")}


@pytest.mark.parametrize(
    "orders",
    [
        "Если поравняемся - перепрыгиваю к нему в седло, если нет - стреляю.",
        "Если выйдет — отрываюсь, иначе стреляю во Флинта.",
        "Нагоняю. Не догоню — стреляю.",
        "Если поравняемся, стреляю во Флинта.",
        "Стреляю во Флинта, если поравняемся.",
        "Если провал — стреляю.",
    ],
)
def test_an_attack_that_is_one_branch_of_a_choice_is_not_made_in_silence(orders):
    assert "order-branch" in about(orders)


@pytest.mark.parametrize(
    "orders",
    [
        "Если поравняемся — бью, если нет — стреляю.",
        "Если поравняемся, бью Флинта.",
        "Если выйдет — нагоняю и стреляю во Флинта.",
        "Если провал — трачу фишку, и стреляю во Флинта.",
        "Хватаю револьвер и стреляю во Флинта.",
    ],
)
def test_a_choice_that_the_rules_make_raises_no_question(orders):
    assert about(orders) == set()


@pytest.mark.parametrize("trick", ["хватаю его за поводья", "пытаюсь стащить Флинта с седла"])
def test_a_grapple_beside_an_attack_is_told_to_the_gm(trick):
    assert "order-trick" in about(f"Стреляю во Флинта. Потом {trick}.")


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("Делаю вид, что стреляю во Флинта.", "order-condition"),
        ("В случае чего стреляю во Флинта.", "order-condition"),
        ("Либо стреляю во Флинта, либо перезаряжаюсь.", "order-condition"),
        ("Стреляю во Флинта - отмена.", "order-change"),
        ("Грожу выстрелить во Флинта.", "order-unclear"),
        ("Пытаюсь выстрелить во Флинта, но кольт пуст.", "order-condition"),
        ("Во Флинта палить совестно.", "order-unclear"),
        ("Флинт стрелял в меня, теперь моя очередь: огонь!", "order-unclear"),
        ("Стыдно стрелять во Флинта.", "order-unclear"),
        ("То же самое, что в прошлом раунде.", "order-unclear"),
    ],
)
def test_an_attack_that_may_not_be_meant_is_shown(words, doubt):
    assert doubt in asked(chases.played({"Бен": chases.rolled(words, 5), "Флинт": chases.rolled("", 5)}))


@pytest.mark.parametrize(
    ("words", "shots"),
    [
        ("Во Флинта стрелять жалко.", 0),
        ("Стрелять боюсь - там же нитроглицерин.", 0),
        ("Стрелять буду во Флинта.", 1),
        ("Любой ценой стрелять во Флинта.", 1),
        ("Если прокину лучше, стреляю во Флинта.", 1),
        ("Придётся стрелять во Флинта пока не поздно.", 1),
        ("Как в прошлом раунде, стреляю во Флинта.", 1),
    ],
)
def test_an_attack_that_is_plainly_made_or_not_raises_no_doubt(words, shots):
    result = chases.played({"Бен": chases.rolled(words, 5), "Флинт": chases.rolled("", 5)})
    assert (len(result["attacks"]), about(words)) == (shots, set())


@pytest.mark.parametrize(("words", "left"), [("Сокращаю.", 0), ("Пытаюсь сократить.", 0), ("Сокращаю путь.", 2)])
def test_a_bare_word_for_narrowing_is_about_the_gap(words, left):
    posts = {"Бен": chases.rolled(words, 9), "Флинт": chases.rolled("Отрываюсь.", 4)}
    assert chases.column(chases.played(posts, chases.runner("Флинт", "tokens = 2")), "tokens")["Флинт"] == left


def test_a_surge_that_one_is_in_no_hurry_to_make_is_declined():
    posts = {"Бен": chases.rolled("Нагонять не спешу.", 9), "Флинт": chases.rolled("Отрываюсь.", 4)}
    assert chases.column(chases.played(posts, chases.runner("Флинт", "tokens = 2")), "tokens")["Флинт"] == 2


@pytest.mark.parametrize(
    ("words", "is_shown"),
    [
        ("кидаю в бандитов склянку с эфиром", True),
        ("бью по тормозам", False),
        ("кидаю на вождение", False),
        ("бросаю взгляд на дорогу", False),
    ],
)
def test_a_throw_at_someone_who_is_not_named_is_shown(words, is_shown):
    result = chases.played({"Бен": chases.rolled(words, 5), "Флинт": chases.rolled("", 5)})
    assert any(one["warns"] and words in one["message"] for one in result["questions"]) == is_shown


@pytest.mark.parametrize(
    ("more", "is_shown"),
    [("а не, лучше в Гуса", True), ("нет, в Гуса", True), ("точнее в Гуса", True), ("оглядываюсь на Гуса", False)],
)
def test_a_target_corrected_in_the_same_sentence_is_shown(more, is_shown):
    posts = {"Бен": chases.rolled(f"Стреляю в Сэма, {more}", 5), **dict.fromkeys(("Сэм", "Гус"), chases.rolled("", 5))}
    assert bool({"order-change", "order-revised"} & asked(chases.played(posts)).keys()) == is_shown


def test_the_roll_of_one_who_was_not_waited_for_still_counts():
    posts = {"Бен": chases.rolled("Отрываюсь", 7), "Флинт": chases.rolled("", 5)}
    assert chases.column(chases.played(posts, '[turns.1]\nskip = ["Бен"]'), "total") == {"Бен": 7, "Флинт": 5}


@pytest.mark.parametrize(("words", "severity"), [("Сижу в повозке у Флинта.", "warning"), ("Скачу дальше.", "error")])
def test_one_who_says_that_they_are_driven_is_not_accused_of_a_missing_roll(words, severity):
    text = room(gm("Раунд 1."), ("Флинт", chases.rolled("", 5)), ("Бен", f"{words} Стреляю во Флинта."))
    post = checked(text, chases.chase(chases.runner("Бен"), chases.runner("Флинт")))["posts"][-1]
    assert codes(post, severity) == ["maneuver-missing"]


def test_a_shot_at_a_mount_is_at_the_only_opponent():
    result = chases.played({"Бен": chases.rolled("Стреляю в мула.", 5), "Флинт": chases.rolled("", 5)})
    assert ([one["target"] for one in result["attacks"]], "target-unclear" in asked(result)) == (["Флинт"], False)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Лошадь трогать не хочу, а вот Флинту влеплю от души.", ["order-unclear"]),
        ("Хлещу лошадь, если получится - уходим в отрыв.", []),
    ],
)
def test_a_deed_at_a_runner_is_a_doubt_and_one_at_the_riders_own_horse_is_not(text, found):
    posts = {"Бен": chases.rolled(text, 5), "Флинт": chases.rolled("", 5)}
    assert codes(checked(chases.rounds(posts))["posts"][1]) == found


@pytest.mark.parametrize("text", ["Палю в мекса из кольта.", "Кидаю томагавк в мексиканца."])
def test_a_target_may_be_named_in_short(text):
    result = chases.played({"Бен": chases.rolled(text, 5), "Мексиканец": chases.rolled("", 5)})
    assert [one["target"] for one in result["attacks"]] == ["Мексиканец"]


@pytest.mark.parametrize(
    "text",
    [
        "Стреляю во Флинта из обоих стволов, два выстрела",
        "Стреляю во Флинта, 2 выстрела",
        "Пару раз стреляю во Флинта",
        "Швыряю во Флинта бутылку и стреляю",
    ],
)
def test_shots_may_be_counted_in_a_clause_of_their_own(text):
    result = chases.played({"Бен": chases.rolled(text, 5), "Флинт": chases.rolled("", 5)})
    assert [one["target"] for one in result["attacks"]] == ["Флинт", "Флинт"]


@pytest.mark.parametrize(
    ("text", "passage"),
    [
        ("Нагоняю и прыгаю на него с седла", "прыгаю на него"),
        ("Стреляю во Флинта, и ещё раз", "ещё раз"),
        ("Нагоняю, пытаюсь столкнуть с дороги", "столкнуть"),
        ("Нагоняю, прикрываю всех огнём", "огнём"),
        ("Всё, сдаюсь", "сдаюсь"),
    ],
)
def test_what_follows_an_order_in_its_sentence_is_shown(text, passage):
    result = chases.played({"Бен": chases.rolled(text, 5), "Флинт": chases.rolled("", 5)})
    assert any(passage in one["message"] for one in result["questions"] if one["warns"] or one["blocks"])


def test_one_who_owes_only_a_choice_is_awaited_since_their_post():
    text = room(gm("Раунд 1."), ("Флинт", chases.rolled("", 2)), ("Бен", chases.rolled("", 9)))
    assert "Ждём с 14.03.2026 14:00: Бен" in render_report(
        check(text, chases.chase(chases.runner("Бен"), chases.runner("Флинт")))
    )


@pytest.mark.parametrize(
    ("text", "targets"), [("Флинта, раз уж он рядом, бью хлыстом по лицу", ["Флинт"]), ("Бью кнутом по лошади", [])]
)
def test_a_blow_may_name_its_target_earlier_in_the_sentence(text, targets):
    result = chases.played({"Бен": chases.rolled(text, 5), "Флинт": chases.rolled("", 5)})
    assert [one["target"] for one in result["attacks"]] == targets


@pytest.mark.parametrize(
    "words", ["Кидаю под колёса Флинту канистру.", "Бен кидает под колёса канистру.", "Уловка: гашу фары."]
)
def test_a_trick_beside_a_surge_is_shown(words):
    result = chases.played({"Бен": chases.rolled(f"Отрываюсь. {words}", 5), "Флинт": chases.rolled("", 5)})
    assert any(words[8:-1] in question["message"] for question in result["questions"])


@pytest.mark.parametrize("words", ["Бен на своём байке тоже рвёт вперёд.", "Бен рванул вперёд."])
def test_a_surge_may_be_told_in_the_third_person(words):
    settings = chases.chase(chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт", 'role = "pursuer"'))
    paste = chases.rounds({"Бен": chases.rolled(words, 7), "Флинт": chases.rolled("", 5)})
    assert chases.column(resolved(paste, settings), "tokens") == {"Бен": 1, "Флинт": 0}


@pytest.mark.parametrize("step", [1, -1])
def test_a_card_and_an_attack_ruled_one_after_the_other_both_hold(step):
    answers = [f'[turns.1.orders]\n"Бен" = "{text}"' for text in ("Карта: Q♣", "Атака: Флинт, выстрел")][::step]
    posts = {"Бен": chases.rolled("Рывок: нет", 8), "Флинт": chases.rolled("", 4)}
    cards = chases.dealt({"Бен": "Q♣ 2♦", "Флинт": "5♥"})
    result = resolved(chases.rounds(posts), chases.chase(*map(chases.runner, posts), cards, *answers))
    assert [(one["target"], one["penalty"]) for one in result["attacks"]] == [("Флинт", -2)]


def test_a_changed_target_is_written_into_the_offered_answer():
    posts = {name: chases.rolled("", 4) for name in ("Флинт", "Агата")}
    posts["Бен"] = chases.rolled("Стреляю во Флинта.\nUPD: если можно достать, лучше в Агату", 4)
    result = resolved(chases.rounds(posts), chases.chase(*map(chases.runner, posts)))
    assert "Атака: Агата, выстрел" in asked(result)["order-change"]


def test_an_npc_on_neither_side_holds_the_round_up():
    cast = (chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт", 'role = "pursuer"'))
    paste = chases.rounds({"Бен": chases.rolled("Рывок: нет", 5), "Флинт": chases.rolled("Рывок: нет", 5)})
    result = resolved(paste, chases.chase(*cast, chases.runner("Патруль", "npc = true")))
    assert [one["blocks"] for one in result["questions"] if one["code"] == "side-unset"] == [True]


@pytest.mark.parametrize(
    ("words", "surges"),
    [
        ("Бен даёт шпоры, уходя от погони.", True),
        ("Жму во весь опор, подальше от них.", True),
        ("Лишь бы ноги унести.", True),
        ("Швыряю пустую флягу подальше.", False),
    ],
)
def test_a_quarry_may_pull_away_in_its_own_words(words, surges):
    settings = chases.chase(chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт", 'role = "pursuer"'))
    paste = chases.rounds({"Бен": chases.rolled(words, 7), "Флинт": chases.rolled("", 5)})
    assert ("surge-unchosen" not in asked(resolved(paste, settings))) is surges


@pytest.mark.parametrize("where", ["На повороте", "По дороге", "В прыжке"])
def test_where_a_shot_is_fired_is_not_its_target(where):
    result = chases.played({"Бен": chases.rolled(f"{where} стреляю.", 5), "Флинт": chases.rolled("", 5)})
    assert [one["target"] for one in result["attacks"]] == ["Флинт"]


@pytest.mark.parametrize(("words", "total"), [("Кидаю во Флинта домкрат.", 7), ("Помогаю Бену.", 8)])
def test_a_passengers_roll_for_a_throw_is_no_aid(words, total):
    thrown = f'{words}\nРезультат броска 1D6E: 3 - "атлетика"\nРезультат броска 1D6E: 4 - "дикий"'
    paste = chases.rounds({"Бен": chases.rolled("Рывок: нет", 7), "Флинт": chases.rolled("", 5), "Гоша": thrown})
    settings = chases.chase(chases.runner("Бен"), chases.runner("Флинт"), chases.runner("Гоша", 'rides_with = "Бен"'))
    assert chases.column(resolved(paste, settings), "total")["Бен"] == total


def test_the_first_of_two_targets_is_shown_if_nobody_is_called_so():
    posts = {"Бен": chases.rolled("Стреляю в патрульных, потом во Флинта.", 5), "Флинт": chases.rolled("", 5)}
    result = chases.played(posts)
    assert ([one["target"] for one in result["attacks"]], "target-unclear" in asked(result)) == ([None, "Флинт"], True)


@pytest.mark.parametrize("other", ['side = "преследователи"', 'side = "закон"\nrole = "pursuer"'])
def test_one_with_only_a_role_is_an_ally_of_the_side_that_has_it(other):
    cast = [chases.runner("Бен", 'role = "quarry"\ntokens = 3'), chases.runner("Флинт", 'role = "pursuer"')]
    rolls = {"Бен": ("", 4), "Флинт": ("Рывок: нагнать", 6), "Агата": ("Рывок: нагнать", 7)}
    paste = chases.rounds({name: chases.rolled(*one) for name, one in rolls.items()})
    # Both outroll Бен with no more cards than he has, so each takes one token from him.
    assert chases.column(resolved(paste, chases.chase(*cast, chases.runner("Агата", other))), "tokens")["Бен"] == 1


def test_a_shot_at_the_bandits_is_at_the_only_opponent():
    posts = {"Бен": chases.rolled("Отрываюсь и палю по бандитам.", 5), "Флинт": chases.rolled("Нагоняю.", 4)}
    assert [one["target"] for one in chases.played(posts)["attacks"]] == ["Флинт"]


def test_an_edited_post_is_named_on_the_sheet():
    posts = {
        "Бен": chases.rolled("Отрываюсь.", 5) + "\nОтредактировано 14.03.2026 в 13:30",
        "Флинт": chases.rolled("", 4),
    }
    assert [one["blocks"] for one in chases.played(posts)["questions"] if one["code"] == "post-edited"] == [False]


@pytest.mark.parametrize(
    ("order", "kind"),
    [
        ("бью по Флинту", "ranged"),
        ("бью по флинту", "ranged"),
        ("бью Флинта по голове", "melee"),
        ("бью по Флинту саблей", "melee"),
    ],
)
def test_to_hit_at_a_runner_with_no_weapon_named_is_to_shoot(order, kind):
    posts = {"Бен": chases.rolled(f"Отрываюсь, {order}.", 5), "Флинт": chases.rolled("Нагоняю.", 5)}
    assert [one["melee"] for one in chases.played(posts)["attacks"]] == [kind == "melee"]


@pytest.mark.parametrize(
    ("orders", "attacks", "doubted"),
    [
        ("Отрываюсь. ~~Стреляю во Флинта~~", 0, False),
        ("Отрываюсь. Стреляю во Флинта.\nUPD: не стреляю, патроны кончились.", 0, False),
        ("Отрываюсь. Стреляю во Флинта. Больше не стреляю.", 1, False),
    ],
)
def test_an_attack_that_is_taken_back_is_dropped_or_asked_about(orders, attacks, doubted):
    result = chases.played({"Бен": chases.rolled(orders, 5), "Флинт": chases.rolled("Нагоняю.", 5)})
    assert (len(result["attacks"]), "order-change" in {one["code"] for one in result["questions"]}) == (
        attacks,
        doubted,
    )


def test_a_target_whom_the_story_has_in_lower_case_is_offered_as_an_npc():
    paste = room(gm("Скачет шериф с людьми. Раунд 1."), ("Бен", rolled("Без рывка. Палю в шерифа.", 5)))
    assert '[characters."Шериф"]' in asked(resolved(paste, chase(runner("Бен"))))["target-unlisted"]


@pytest.mark.parametrize("shot", ["Палю во Флинта поверх головы", "Даю предупредительный выстрел по разъезду"])
def test_a_warning_shot_is_no_attack_and_the_gm_hears_of_it(shot):
    posts = ("Бен", rolled(f"Нагоняю. {shot}", 5)), ("Флинт", rolled("Без рывка.", 5))
    result = resolved(room(gm("Раунд 1."), *posts), chase(runner("Бен"), runner("Флинт")))
    assert not result["attacks"] and any(shot in one["message"] for one in result["questions"] if one["warns"])


def test_a_complications_roll_posted_after_the_end_is_offered():
    posts = ("Бен", rolled("Без рывка.", 5)), ("Флинт", rolled("Без рывка.", 5))
    late = 'Результат броска 1D8E: 3 - "Осложнение"\nРезультат броска 1D6E: 5 - "осложнение дикий"'
    paste = room(gm("Раунд 1."), *posts, gm("Погоня окончена."), ("Бен", f"Бросаю.\n{late}"))
    game = [runner("Бен", 'role = "quarry"'), runner("Флинт"), dealt({"Бен": "2♣", "Флинт": "9♥"})]
    offer = asked(resolved(paste, chase(*game, top="rounds = 1")))["complication-posted"]
    # 5 - 4 fails, and a failed disaster puts the runner out.
    assert not resolved(paste, chase(*game, offer, top="rounds = 1"))["runners"][-1]["escaped"]
    assert '"Бен" = [3, 5]' in offer


@pytest.mark.parametrize(("ruling", "told"), [("", True), ('[turns.1]\nchecked = ["roles-unset"]', False)])
def test_the_roles_are_asked_about_in_each_round_until_the_gm_answers(ruling, told):
    moves = [(name, chases.rolled("", 5)) for name in ("Бен", "Флинт")]
    text = room(gm("Погоня! Раунд 1."), *moves, gm("Раунд 2."), *moves)
    settings = chases.chase(chases.runner("Бен"), chases.runner("Флинт"), ruling)
    assert ("roles-unset" in asked(resolved(text, settings))) is told
