"""An attack on a horse, on someone ruled out or on one who is gone, and a round that changed after it was posted."""

import pytest

from tests import chases
from tests.forum import as_displayed, gm, post_for, public_part, resolved, room
from tests.test_whose_roll import pressing

CAST = chases.runner("Нед", 'role = "quarry"'), chases.runner("Эбби")


def thread(words):
    return chases.rounds({"Эбби": chases.rolled(words, 5), "Нед": chases.rolled("", 5)})


@pytest.mark.parametrize(
    "words",
    ["стреляю в коня Неда", "целюсь не в Неда, а в его коня, и стреляю", "стреляю не в Неда, а в его коня"],
)
def test_a_shot_at_the_horse_is_told_as_one(words):
    assert "Выстрел в коня, цель — Нед" in post_for(thread(words), chases.chase(*CAST))
    assert list(pressing(resolved(thread(words), chases.chase(*CAST)))) == ["attack-on-mount"]


@pytest.mark.parametrize(
    "words",
    [
        "Хлещу по коню и стреляю в Неда",
        "Стреляю в Неда, а в коня не стреляю",
        "Стреляю в Неда, не целюсь в коня",
        "Стреляю в Неда вцепившись в коня",
        "Стреляю в Неда, Сэм целится в коня",
        "Стреляю в Неда, [private=Нед]целясь в коня[/private]",
    ],
)
def test_another_deeds_horse_or_a_secret_one_is_not_told(words):
    assert "Выстрел, цель — Нед" in public_part(post_for(thread(words), chases.chase(*CAST)))


def test_a_mere_aim_at_the_horse_is_offered_as_a_shot_at_it():
    paste = thread("Целюсь не в Неда, а в его лошадь")
    answer = pressing(resolved(paste, chases.chase(*CAST)))["order-unclear"]["toml"]
    assert "Выстрел в лошадь, цель — Нед" in post_for(paste, chases.chase(*CAST, answer))


def test_a_target_whom_the_post_rules_out_is_put_to_the_gm():
    assert "attack-on-spared" in pressing(resolved(thread("Целюсь не в Неда, а выше, и стреляю"), chases.chase(*CAST)))


def test_a_late_post_and_the_tokens_that_it_moves_are_told_in_the_next_results():
    first = gm("Раунд 1."), ("Нед", chases.rolled("Рывок: оторваться", 5))
    skipped = '[turns.1]\nskip = ["Эбби"]'
    results = gm(as_displayed(post_for(room(*first), chases.chase(*CAST, skipped))))
    second = ("Нед", chases.rolled("", 2)), ("Эбби", chases.rolled("", 2))
    assert "Поправка" not in post_for(room(*first, results, *second), chases.chase(*CAST, skipped))
    late = room(*first, results, ("Эбби", chases.rolled("Это за прошлый раунд.", 5)), *second)
    counted = pressing(resolved(late, chases.chase(*CAST, skipped)))["post-set-aside"]["toml"]
    # A tie gives nobody a surge, so the tokens that were announced are gone.
    told = "Поправка к раунду 1. Засчитан опоздавший пост: Эбби. Нед начинает этот раунд со счётом 0 жетонов, а не 2."
    assert told in post_for(late, chases.chase(*CAST, skipped, counted))


def test_an_attack_on_the_last_opponent_who_has_dropped_out_asks_for_no_target():
    quiet = {"Эбби": chases.rolled("", 5), "Нед": chases.rolled("", 5)}
    paste = chases.rounds(quiet, {"Эбби": chases.rolled("Стреляю.", 5), "Нед": chases.rolled("", 5)})
    game = chases.chase(*CAST, chases.dealt({"Нед": "2♣", "Эбби": "9♥"}), '[turns.2.overdue]\n"Нед" = [2, 2]')
    result = resolved(paste, game)
    assert "target-unclear" not in [one["code"] for one in result["questions"]]
    assert [one["target"] for one in result["attacks"]] == ["Нед"]


def test_a_doubtful_attack_is_quoted_to_the_end_and_never_offered_at_one_who_is_spared():
    words = "Стрелять в Неда рука не поднимается, так что пуля достанется Коулу."
    paste = chases.rounds({name: chases.rolled(words * (name == "Эбби"), 5) for name in ("Эбби", "Нед", "Коул")})
    asked = pressing(resolved(paste, chases.chase(*CAST, chases.runner("Коул", 'role = "quarry"'))))["order-unclear"]
    assert "пуля достанется Коулу" in asked["message"]
    assert "Атака: Коул, выстрел" in asked["toml"]


def test_an_npc_is_offered_under_the_whole_name_that_opens_the_gms_post():
    paste = room(gm("Хэнк Ворон удирает по тракту. Раунд 1."), ("Эбби", chases.rolled("Палю в Ворона", 5)))
    asked = resolved(paste, chases.chase(chases.runner("Эбби")))["questions"]
    assert '"Хэнк Ворон"' in next(one["toml"] for one in asked if one["code"] == "target-unlisted")


def test_an_unknown_name_for_the_only_opponent_is_offered_as_his_other_name():
    paste = thread("Стреляю в Хэнка")
    aliases = pressing(resolved(paste, chases.chase(*CAST)))["target-alias"]["toml"].splitlines()[1]
    game = chases.chase(chases.runner("Нед", 'role = "quarry"', aliases), CAST[1])
    assert "Выстрел, цель — Нед" in post_for(paste, game)


def test_what_an_edit_puts_in_the_place_of_a_shot_is_asked_about():
    paste = thread("Нагоняю, стреляю в Неда\nUPD: не, выстрел отменяю, кидаю лассо на него")
    assert "Атака: Нед, бросок" in pressing(resolved(paste, chases.chase(*CAST)))["order-unclear"]["toml"]


def test_the_aim_of_a_counted_shot_is_not_said_to_be_left_out():
    paste = thread("Стрелять в человека грех, поэтому целю в лошадь Неда и жму на спуск.")
    assert list(pressing(resolved(paste, chases.chase(*CAST)))) == ["attack-on-mount"]


def test_a_grab_with_a_shot_to_fall_back_on_is_offered_as_two_branches():
    paste = thread("Если поравняемся - хватаю его за шиворот, нет - палю по лошади.")
    answer = pressing(resolved(paste, chases.chase(*CAST)))["order-trick"]["toml"]
    assert "Ближняя атака, цель — Нед" in post_for(paste, chases.chase(*CAST, answer))
    ahead = '[turns.1.tokens]\n"Нед" = 1'
    cards = chases.dealt({"Эбби": "K♥", "Нед": "9♥"})
    assert "Выстрел по лошади, цель — Нед" in post_for(paste, chases.chase(*CAST, answer, ahead, cards))


@pytest.mark.parametrize(
    ("words", "closes"),
    [
        ("Жму за ним.", True),
        ("за ним!", True),
        ("— Стой, ворюга! Не отстаю.", True),
        ("Мул упирается. Пытаюсь не отстать.", True),
        ("Эбби не отстаёт и стреляет в Неда.", True),
        ("Эбби гонит мустанга следом.", True),
        ("Пыль не отстаёт.", False),
        ("Я больше не преследую.", False),
        ("Не гонюсь за ним.", False),
        ("— Не отстаю! — кричит Эбби.", False),
        ("Жму за ним. Рывок: нет", False),
    ],
)
def test_a_pursuer_who_only_says_that_she_pursues_catches_up(words, closes):
    paste = chases.rounds({"Эбби": chases.rolled(words, 5), "Нед": chases.rolled("", 2)})
    game = chases.chase(CAST[0], chases.runner("Эбби", 'role = "pursuer"'), '[turns.1.tokens]\n"Нед" = 3')
    # One card against none is a surge of two.
    assert chases.column(resolved(paste, game), "tokens")["Нед"] == (1 if closes else 3)


def test_one_doubtful_phrase_raises_one_question():
    assert len(pressing(resolved(thread("Нагоняю и прыгаю на Неда с кулаками"), chases.chase(*CAST)))) == 1


@pytest.mark.parametrize(("lead", "told"), [(0, "Метание, цель — Нед"), (2, "сначала нужно поравняться")])
def test_a_throw_that_hangs_on_drawing_level_is_offered_so(lead, told):
    paste = thread("Если поравняемся — накидываю на Неда лассо.")
    game = *CAST, f'[turns.1.tokens]\n"Нед" = {lead}', chases.dealt({"Эбби": "K♥", "Нед": "9♥"})
    answer = pressing(resolved(paste, chases.chase(*game)))["order-unclear"]["toml"]
    assert told in post_for(paste, chases.chase(*game, answer))


def test_no_target_is_offered_whom_the_passage_does_not_name():
    words = "Стрелять в Неда рука не поднимается."
    paste = chases.rounds({name: chases.rolled(words * (name == "Эбби"), 5) for name in ("Эбби", "Нед", "Док")})
    asked = pressing(resolved(paste, chases.chase(*map(chases.runner, ("Эбби", "Нед", "Док")))))["order-unclear"]
    assert "Атака: …" in asked["toml"]


def test_a_pursuers_disaster_does_not_hold_up_the_post_of_an_escape():
    game = chases.chase(*CAST, '[turns.1.tokens]\n"Нед" = 4', chases.dealt({"Эбби": "2♣", "Нед": "9♥"}))
    (asked,) = [one for one in resolved(thread(""), game)["questions"] if one["code"] == "complication-left"]
    assert (asked["blocks"], asked["warns"]) == (False, True)
