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
    required,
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


@pytest.mark.parametrize(
    ("master", "told"),
    [
        ("1 скорость, 2 реакция (хочу понять, где бармен), 3 хладнокровие, 4 прыжок", "где бармен"),
        ("1 скор\n2 реак\n3 хлад\n4 прыжок, наверху припрятан шарпс", "наверху припрятан шарпс"),
        ("1-3 как обычно, под шумок гашу свечу, 4 прыжок", "гашу свечу"),
        ("1) Скорость.\n2) Реакция.\n3) Хладнокровие — тут +10 за выпивку, верно?\n4) Прыжок.", "за выпивку"),
        ("1 - скорость, 2 - реакция, 3 - хладнокровие, 4 - прыжок через высокий забор", ""),
    ],
)
def test_what_a_legend_says_besides_its_labels_reaches_the_gm(master, told):
    post = f"Действия: прыжок через высокий забор (5)\n{dice(*[('', 30)] * 4)}\nСообщение мастеру:\n{master}"
    shown = [one["message"] for one in resolved(turn(post), campaign(JACK))["questions"] if "master" in one["code"]]
    assert [told in message for message in shown] == [True] * bool(told)


@pytest.mark.parametrize("usual", ["1-3 как положено", "1-3 как заведено у нас", "Первая тройка - ск/р/хл"])
def test_a_legend_in_odd_words_accuses_nobody_of_missing_rolls(usual):
    post = f"Действия: прыжок (5)\n{dice(*[('', 30)] * 4)}\nСообщение мастеру:\n{usual}, 4 прыжок"
    assert codes(lone(post), "error") == []


def test_that_is_parts_no_item():
    paste = turn(move("Действия: достаю кольт, то есть дерринджер (1), жду (4)"))
    assert "1 — Джек достаёт кольт, то есть дерринджер." in as_displayed(
        post_for(paste, campaign("prose = true", JACK))
    )


@pytest.mark.parametrize(
    "words", ["Стреляю во Флинта, в Тома не хочу.", "Угостил бы кого, только не Тома. Шмяк по Флинту!"]
)
def test_no_offered_order_is_at_one_whom_the_player_spares(words):
    posts = {"Бен": chases.rolled(words, 6), "Флинт": chases.rolled("", 7), "Том": chases.rolled("", 5)}
    assert not any("Атака: Том" in one["toml"] for one in chases.played(posts)["questions"] if "Бен" in one["toml"])


def test_a_ram_is_put_to_the_gm():
    paste = chases.rounds({"Бен": chases.rolled("Отрываюсь.", 5), "Флинт": chases.rolled("нагоняю и тараню Бена", 6)})
    answer = pressing(resolved(paste, chases.chase(*RUNNERS)))["attack-rams"]["toml"]
    answered = resolved(paste, chases.chase(*RUNNERS, answer))
    assert answered["attacks"] == [] and "attack-rams" not in pressing(answered)


def test_rolls_under_the_master_message_are_hidden_until_the_gm_opens_them():
    paste = turn(f"Действия: жду (5)\nСообщение мастеру:\nПрячу ключ.\n{dice(*required(speed=77))}")
    answer = pressing(resolved(paste, campaign(JACK)))["rolls-in-message"]["toml"]
    assert "77" not in public_part(post_for(paste, campaign(JACK)))
    opened = public_part(post_for(paste, campaign(answer, JACK)))
    assert "77" in opened and "ключ" not in opened


@pytest.mark.parametrize("words", ["Продолжаю перевязку", "Заканчиваю перевязку Теда", "Продолжаю перевязывать Теда"])
def test_going_on_with_what_never_began_is_asked_about(words):
    paste = two_turns("Действия: жду (3), перевязать Теда (4)", f"Действия: {words} (2), жду (3)")
    assert "never-begun" in pressing(resolved(paste, campaign(JACK)))


def test_a_condition_may_name_the_target_by_a_pronoun():
    plans = "Ход 2.\nСэм: встаёт (1), выхватывает револьвер (1)", "Стреляю в Сэма (1), если он вытащит оружие."
    game = campaign("posted_plans = true", JACK, sheet("Сэм", extra="npc = true"))
    assert (
        "start = 2" in pressing(resolved(room(gm(plans[0]), ("Джек", move(plans[1]))), game))["item-before-cue"]["toml"]
    )


@pytest.mark.parametrize("edit", ["второй выстрел тоже в Стэна, Луи мне не видно", "последний выстрел — в Стэна"])
def test_a_counted_shot_may_get_a_new_target(edit):
    paste = turn(move(f"Действия: стреляю в Стэна (1), стреляю в Луи (1)\nUPD: {edit}"))
    assert pressing(resolved(paste, campaign(JACK)))["target-changed"]["toml"].count("в Стэна") == 2


def test_an_npc_in_the_opening_post_is_offered_with_its_die_and_side():
    opening = gm("Раунд 1. Бен удирает, за ним Флинт и патруль (НПЦ, d6).")
    paste = room(opening, ("Бен", chases.rolled("", 5)), ("Флинт", chases.rolled("", 5)))
    answer = pressing(resolved(paste, chases.chase(*RUNNERS)))["runner-told"]["toml"]
    added = chases.chase(*RUNNERS, answer).rules.sheets["Патруль"]
    assert (added.die.sides, added.role) == (6, "pursuer")
