"""What the thread says and the campaign file lacks is asked about, with an answer that settles it."""

import pytest

from assistant import check, new_campaign, read_thread
from tests import chases
from tests.forum import (
    as_displayed,
    campaign,
    checked,
    codes,
    dice,
    gm,
    lone,
    move,
    post_for,
    public_part,
    resolved,
    room,
    sheet,
    times,
    two_turns,
)
from tests.test_whose_roll import JACK, pressing, turn

RUNNERS = (chases.runner("Бен", 'role = "quarry"'), chases.runner("Флинт", 'role = "pursuer"'))


def test_one_who_is_out_and_has_a_plan_may_be_brought_back():
    paste = room(gm("Ход 2."), ("Джек", move()), gm("Ход 3.\nГаррет: рвёт вожжи (2)"), ("Джек", move()))
    out = '[[turns.2.out]]\ncharacter = "Гаррет"\nat = 1'
    game = ("posted_plans = true", JACK, sheet("Гаррет", extra="npc = true"), out)
    answered = campaign(*game, pressing(resolved(paste, campaign(*game)))["out-but-acts"]["toml"])
    assert times(resolved(paste, answered), "Гаррет") == [(0, 2)]
    assert as_displayed(post_for(paste, answered, turn=2)).count("выбывает") == 1


@pytest.mark.parametrize(
    ("told", "totals"),
    [
        ("Трудная местность, всем −2 в этом раунде.", {"Бен": 4, "Флинт": 5}),
        ("Кругом трудная местность.", {"Бен": 4, "Флинт": 5}),
        ("Бену −1 за хромую лошадь.", {"Бен": 5, "Флинт": 7}),
        ("Всем −1 из-за пыли.", {"Бен": 5, "Флинт": 6}),
    ],
)
def test_a_chase_modifier_in_the_gms_post_comes_with_its_ruling(told, totals):
    paste = room(gm(f"Раунд 1. {told}"), ("Бен", chases.rolled("", 6)), ("Флинт", chases.rolled("", 7)))
    asked = pressing(resolved(paste, chases.chase(*RUNNERS)))
    (answer,) = (one["toml"] for code, one in asked.items() if code.startswith("posted-"))
    game = chases.chase(*RUNNERS, answer) if answer.startswith("[") else chases.chase(*RUNNERS, top=answer)
    assert chases.column(resolved(paste, game), "total") == totals


def test_one_who_leaves_a_chase_owes_no_roll():
    paste = chases.rounds({"Бен": chases.rolled("Отрываюсь.", 6), "Флинт": "Мул встал, выхожу из погони."})
    report = check(paste, chases.chase(*RUNNERS))
    assert not report.awaited and not any(post.has_errors for post in report.posts)


def test_a_roll_labelled_with_the_verb_of_a_throw_is_labelled():
    assert codes(lone(move("Действия: кидаю сковородку в Тома (1), бегу (4)", ("кидаю", 18)))) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Хосе, слева заходи, я тебя прикрою\nПолучатели: Хосе.", 6),
        ("Шепчу Доку:\nДок, динамит под крыльцом, тяни время.\nПолучатели: Док", 6),
        ("Шепчу Доку:\n[private=Док]Динамит под крыльцом.[/private]", 3),
        ("Прячет ключ в сапог.\nПолучатели: Хосе.", 0),
        ("Док шепнул Тому на ухо: прикрой, я к мальчишке.", 4),
    ],
)
def test_a_whisper_with_no_dash_is_counted(text, count):
    assert checked(turn(move(f"{text}\nДействия: ждать (5)")))["posts"][-1]["speech_words"] == count


@pytest.mark.parametrize("item", ["добиваю Тоби ножом", "добиваю удар"])
def test_a_finishing_blow_is_asked_for_its_roll(item):
    game = campaign(JACK, sheet("Тоби", extra="npc = true"))
    assert "attack-unrolled" in pressing(resolved(turn(move(f"Действия: {item} (1), жду (4)")), game))


def test_a_plan_that_a_paste_only_seems_to_hide_marks_no_action_as_secret():
    paste = turn(move("Действия: прицелиться (2), выстрел (1)\n— Беги.\nПолучатели: Том."))
    assert "secret = true" not in new_campaign(read_thread(paste)).replace("# secret = true", "")


@pytest.mark.parametrize("words", ["тихонько пропишу Флинту в челюсть", "шарахну по Флинту", "достаю стилет и нож"])
def test_the_gms_wording_of_what_may_be_a_secret_attack_stays_secret(words):
    ben = f"{chases.rolled('Отрываюсь.', 6)}\nСообщение мастеру:\n{words}"
    paste = chases.rounds({"Бен": ben, "Флинт": chases.rolled("Нагоняю.", 5)})
    post = post_for(paste, chases.chase(*RUNNERS, '[turns.1.orders]\n"Бен" = "Атака: Флинт, выстрел"'))
    assert "цель — Флинт" in post and "цель" not in public_part(post)


def test_a_throw_is_offered_and_told_as_one():
    paste = chases.rounds({"Бен": chases.rolled("Отрываюсь.", 6), "Флинт": chases.rolled("кидаю лассо на Бена", 5)})
    answer = pressing(resolved(paste, chases.chase(*RUNNERS)))["order-unclear"]["toml"]
    post = post_for(paste, chases.chase(*RUNNERS, answer))
    assert "Атака: Бен, бросок" in answer and "цель — Бен" in post and "Выстрел" not in post


def test_a_refusal_reaches_a_carried_item_past_its_condition():
    first = "Действия: жду (2,5), если не упал, ещё выстрел (1)"
    paste = two_turns(first, "Второй раз стрелять не буду.\nДействия: бегу (5)")
    assert "item-given-up" in pressing(resolved(paste, campaign(JACK)))


def test_a_hold_and_a_struggle_are_asked_about_and_no_outcome_is_told():
    paste = room(gm("Ход 2.\nЛу: вырывается (2)"), ("Джек", move("Держу Лу весь ход.")))
    game = campaign("prose = true\nposted_plans = true", JACK, sheet("Лу", extra="npc = true"))
    assert {"attack-unrolled", "npc-untested"} <= pressing(resolved(paste, game)).keys()
    assert "Лу пытается вырваться." in as_displayed(post_for(paste, game))


@pytest.mark.parametrize("joint", [". ", "\n\n", "\n"])
@pytest.mark.parametrize(
    "secret", ["Если Дуган упадёт, добью его", "Добью Дугана, пока падре не видит", "Когда спрыгну, стяну кошелёк"]
)
def test_a_sentence_after_unnumbered_labels_reaches_the_gm(joint, secret):
    rolls = dice(*[("", 30)] * 4, ("", 5, 10))
    master = f"скорость, реакция, хладнокровие, выстрел, мастер{joint}{secret}."
    result = resolved(turn(f"Действия: выстрел (1), жду (4)\n{rolls}\nСообщение мастеру:\n{master}"), campaign(JACK))
    assert any(secret in one["message"] for one in result["questions"])


@pytest.mark.parametrize("shown", ["стою с поднятыми руками (3)", "Джек поднимает руки (3)."])
def test_a_feint_needs_no_heading(shown):
    paste = turn(move(shown, master="На самом деле: вытаскиваю заточку (2), жду момента (2)"))
    result = resolved(paste, campaign(JACK))
    assert times(result, "Джек") == [(0, 2), (2, 4)]
    assert "cover-shown" in {one["code"] for one in result["questions"]}


def test_a_conditional_shot_stays_in_a_plan_with_no_prices():
    text = "дозаряжаю, потом держу на мушке Неда до конца хода, если дёрнется - стреляю"
    assert [one["text"] for one in lone(move(text))["plan"]][-1] == "если дёрнется - стреляю"


def test_a_replan_that_was_left_open_is_recalled_while_the_old_plan_carries_over():
    first = ("Джек", move("Действия: чиню замок (5)", reaction=10)), ("Джек", "Меняю план: бегу к двери (1)")
    paste = room(gm("Ход 2."), *first, gm("Ход 3."), ("Джек", move()))
    answer = pressing(resolved(paste, campaign(JACK)))["replan-left-open"]["toml"]
    assert "[[turns.2.replans]]" in answer
    assert "replan-left-open" not in pressing(resolved(paste, campaign(JACK, answer)))
