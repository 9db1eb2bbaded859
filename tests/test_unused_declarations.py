"""What a player declares is played, or else shown to the GM before the post goes out."""

import pytest

from tests import chases
from tests.forum import (
    campaign,
    checked,
    codes,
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

PLAN = "Действия: достать кольт (1), бежать к Тому (4)"
THROW = '[actions."Метнуть"]\ntest = ["agility"]\nskill = "Метание ножей"'


def warned(*posts):
    result = resolved(room(gm("Ход 2."), *(("Джек", post) for post in posts)), campaign(sheet("Джек")))
    return [one["code"] for one in result["questions"] if one["warns"]]


@pytest.mark.parametrize(
    ("added", "code"),
    [
        ("UPD: нет, не к Тому, а к люку", "target-changed"),
        ("сорри за правку. апд: ну то есть в подвал", "change-unread"),
        ("вернее, к окну", "change-unread"),
        ("По дороге задуваю лампу.", "deed-left-out"),
        ("ах да, и шляпу снимаю", "deed-left-out"),
    ],
)
def test_words_below_a_plan_that_change_it_are_shown(added, code):
    assert warned(move(f"{PLAN}\n\n{added}")) == [code]


@pytest.mark.parametrize(
    "added",
    ["UPD: поправил опечатки", "Надеюсь, успею.", "Бегу изо всех сил.", "— Сейчас задуваю лампу!", "Я лампу задуваю?"],
)
def test_other_words_below_a_plan_are_left_alone(added):
    assert warned(move(f"{PLAN}\n\n{added}")) == []


def test_a_deed_in_a_later_post_is_shown_whatever_its_verb():
    assert warned(move(PLAN), "И ещё запираю ставни.") == ["deed-left-out"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("на самом деле стреляю в Тома", ["deed-left-out"]),
        ("Пока все отвлеклись, сую ключ в чулок", ["master-message"]),
        ("Джек незаметно роняет ключ", ["master-message"]),
        ("А где сейчас Том?", []),
    ],
)
def test_a_deed_in_the_master_message_is_a_warning(message, shown):
    assert warned(move(PLAN, master=message)) == shown


def test_the_player_hears_that_an_unpriced_truth_is_not_in_the_plan():
    assert codes(lone(move(PLAN, master="на самом деле стреляю в Тома"))) == ["plan-unseen"]
    assert codes(lone(move(PLAN, master="на самом деле он боится"))) == []


@pytest.mark.parametrize("tail", ["", "\n— Ну, держись!"])
def test_a_sequence_of_deeds_after_a_sentence_of_story_is_the_plan(tail):
    post = lone(move(f"Ну и денёк. Выхватываю револьвер и стреляю в Пита, потом бегу к окну.{tail}"))
    assert [item["text"] for item in post["plan"]] == ["Выхватываю револьвер", "стреляю в Пита", "бегу к окну"]


def test_what_a_parent_used_to_say_is_not_counted():
    assert lone(move(f"Отец говорил: «Сперва стреляй, потом здоровайся».\n{PLAN}"))["speech_words"] == 0


@pytest.mark.parametrize(("first", "second"), [("жду (4)", "жду дальше"), ("держать крышку люка (4)", "держу люк")])
def test_a_plain_continuation_raises_no_question(first, second):
    result = resolved(two_turns(f"Действия: {first}", f"Действия: {second}, встать (4)"), campaign(sheet("Джек")))
    assert [one["code"] for one in result["questions"] if one["warns"]] == []


@pytest.mark.parametrize(("target", "told"), [("Билла", True), ("Сэма", False)])
def test_who_was_faster_is_told_only_where_it_may_matter(target, told):
    thread = room(
        gm("Ход 2."),
        ("Джек", move(f"Действия: выстрел в {target} (1), ждать (4)", speed=5)),
        ("Билл", move("Действия: встать (1), ждать (4)", speed=90)),
        ("Сэм", move("Действия: перезарядить (5)")),
    )
    post = post_for(thread, campaign(sheet("Джек"), sheet("Билл"), sheet("Сэм")))
    assert ("По Скорости раньше, чем Билл" in post) == told


@pytest.mark.parametrize(
    ("orders", "shown"),
    [
        ("Сокращаю дистанцию, если поравняемся - хватаю его за поводья", {"order-trick": True}),
        ("Нагоняю. Рассыпаю за собой гвозди.", {"deeds-unplayed": False}),
        ("Нагоняю, если получится, перепрыгиваю в повозку", {"deeds-unplayed": True}),
        ("Нагоняю и стреляю по лошади Флинта", {"attack-on-mount": True}),
        ("Пришпориваю коня, нагоняю. Оглядываюсь.", {}),
    ],
)
def test_a_runners_other_deeds_reach_the_gm(orders, shown):
    result = chases.played({"Бен": chases.rolled(orders, 5), "Флинт": chases.rolled("", 5)})
    about = ("order-trick", "deeds-unplayed", "attack-on-mount")
    assert {one["code"]: one["warns"] for one in result["questions"] if one["code"] in about} == shown


def test_a_question_about_a_condition_below_a_plan_is_shown():
    assert warned(move(f"{PLAN}\n\n(мастер, если Сэм сдастся, то не бегу, ок?)")) == ["condition-unplayed"]


def test_an_open_word_to_the_gm_reaches_the_sheet():
    result = resolved(
        room(gm("Ход 2."), ("Джек", move(f"Он вздохнул. Мастер, а Сэм жив?\n{PLAN}"))), campaign(sheet("Джек"))
    )
    assert [one["code"] for one in result["questions"] if "Мастер, а Сэм жив?" in one["message"]] == ["master-message"]


@pytest.mark.parametrize(
    ("orders", "target", "warns"),
    [("Обгоняю Сэма и стреляю", "Флинт", False), ("Нагоняю, стреляю в Сэма", "Сэм", True)],
)
def test_an_ally_is_a_target_only_when_named_as_one_and_then_the_gm_is_warned(orders, target, warns):
    pursuers = [chases.runner(name, 'side = "преследователи"') for name in ("Бен", "Сэм")]
    posts = {"Бен": chases.rolled(orders, 5), "Сэм": chases.rolled("", 5), "Флинт": chases.rolled("", 5)}
    result = chases.played(posts, *pursuers)
    assert [attack["target"] for attack in result["attacks"]] == [target]
    assert any(one["code"] == "attack-on-ally" for one in result["questions"]) == warns


@pytest.mark.parametrize(
    ("story", "to_player", "to_gm"),
    [
        ("Джек стреляет в Пита.", True, True),
        ("Он разворачивается и бьёт Пита прикладом.", True, True),
        ("Бью с размаху Пита по голове.", True, True),
        ("Джек хватает Пита за горло.", False, True),
        ("Пит стреляет в Джека.", False, False),
        ("Джек замечает Пита. Он не стреляет в Пита.", False, False),
    ],
)
def test_a_deed_at_another_that_only_the_story_tells_of_is_shown(story, to_player, to_gm):
    thread = room(gm("Ход 2."), ("Джек", move(f"{story}\nПеремещения: отбежать к двери (5)")))
    settings = campaign(sheet("Джек"), '[characters."Пит"]\nnpc = true')
    assert ("plan-unseen" in codes(checked(thread, settings)["posts"][-1])) == to_player
    assert any(one["code"] == "deed-left-out" for one in resolved(thread, settings)["questions"]) == to_gm


def test_a_shot_on_the_run_is_not_the_rest_of_the_run():
    thread = two_turns("бегу к реке (4)", "Перемещения: добегаю (1), плыву (4)\nДействия: на бегу стреляю (2)")
    assert sorted(times(resolved(thread, campaign(sheet("Джек"))), "Джек")) == [(-3, 1), (0, 2), (1, 5)]


@pytest.mark.parametrize(
    ("orders", "code"),
    [
        ("Нагоняю.\nСообщение мастеру:\nВысыпаю гвозди. И стреляю во Флинта", "deeds-unplayed"),
        ("Нагоняю, бью Флинта цепью, стреляю во Флинта", "attacks-several"),
    ],
)
def test_a_secret_deed_and_a_second_attack_in_a_chase_are_warnings(orders, code):
    open_part, caption, secret = orders.partition("\nСообщение мастеру:")
    result = chases.played({"Бен": chases.rolled(open_part, 5) + caption + secret, "Флинт": chases.rolled("", 5)})
    assert {one["code"] for one in result["questions"] if one["warns"]} - {"roles-unset"} == {code}


def test_a_refused_attack_is_explained_by_the_gap_to_its_own_target():
    posts = {"Бен": "Если поравняюсь, бью Флинта, иначе стреляю в Сэма", "Флинт": "", "Сэм": ""}
    thread = chases.rounds({name: chases.rolled(f"Рывок: нет\n{text}", 5) for name, text in posts.items()})
    cast = chases.runner("Бен"), chases.runner("Сэм"), chases.runner("Флинт", "tokens = 2")
    cards = chases.dealt({"Бен": "K♥", "Сэм": "9♥", "Флинт": "8♥"})
    assert "(разница в жетонах: 2)" in post_for(thread, chases.chase(*cast, cards))


@pytest.mark.parametrize(
    ("item", "accused"), [("швырнуть лавку в окно", False), ("метнуть нож в Тома", True), ("метаю в Тома", True)]
)
def test_a_skill_for_another_weapon_is_asked_about_and_accuses_nobody(item, accused):
    thread = room(gm("Ход 2."), ("Джек", move(f"Действия: {item} (1), ждать (4)", ("метание", 31))))
    sections = sheet("Джек") + '\nskills = { "Метание ножей" = "Мастер" }', THROW
    assert codes(checked(thread, campaign(*sections))["posts"][-1]) == ["mastery-missing"] * accused
    asked = {one["code"]: one["toml"] for one in resolved(thread, campaign(*sections))["questions"]}
    assert ("skill-doubtful" in asked) != accused
    if not accused:
        assert not resolved(thread, campaign(*sections, asked["skill-doubtful"]))["questions"]


def test_the_gm_is_asked_about_attacks_on_a_quarry_that_the_last_round_lets_go():
    posts = {"Бен": chases.rolled("Рывок: нет\nАтака: Флинт, выстрел", 5), "Флинт": chases.rolled("Рывок: нет", 5)}
    sections = chases.runner("Флинт", 'role = "quarry"'), chases.dealt({"Бен": "K♥", "Флинт": "8♥"})
    asked = {one["code"]: one["toml"] for one in chases.played(posts, *sections, top="rounds = 1")["questions"]}
    stopped = chases.played(posts, *sections, asked["attacked-at-the-end"], top="rounds = 1")
    assert "attacked-at-the-end" not in [one["code"] for one in stopped["questions"]]


def test_the_exact_rest_of_a_deed_on_the_same_thing_goes_on_with_it():
    thread = two_turns("тащу сундук (4,5)", "Действия: доволакиваю сундук (1,5), лечь (4)")
    assert times(resolved(thread, campaign(sheet("Джек"))), "Джек") == [(-3, 1.5), (1.5, 5.5)]


def test_the_lowest_card_that_is_no_club_can_be_asked_for():
    posts = {"Бен": chases.rolled("Карта: младшая, но не трефы", 12), "Флинт": chases.rolled("", 5)}
    assert chases.column(chases.played(posts, chases.dealt({"Бен": "K♥ 5♦ 4♣", "Флинт": "8♥"})), "kept")["Бен"] == "5♦"


def test_a_deed_done_to_the_end_may_be_the_carried_one():
    result = resolved(
        two_turns("заливаю огонь (4,5)", "Действия: тушу до конца (1), лечь (4)"), campaign(sheet("Джек"))
    )
    assert [one["code"] for one in result["questions"] if one["warns"]] == ["maybe-restated"]


def test_actions_that_say_they_come_after_the_movements_are_asked_about():
    assert warned(move("Перемещения: подойти к Хэнку (2)\nДействия: потом перевязать его (3)")) == ["acts-on-arrival"]


@pytest.mark.parametrize(("item", "asked"), [("бросить нож", True), ("бросить нож в Джека", False)])
def test_a_weapon_thrown_at_nobody_may_be_a_surrender(item, asked):
    npc = sheet("Джо") + "\nnpc = true", f'[turns.2.plans]\n"Джо" = "{item} (1)"'
    result = resolved(room(gm("Ход 2."), ("Джек", move(PLAN))), campaign(sheet("Джек"), THROW, *npc))
    assert any(one["code"] == "thrown-or-dropped" for one in result["questions"]) == asked


@pytest.mark.parametrize(("first", "second"), [("убрать кольт", "убираю кольт"), ("вырваться", "вырываюсь")])
def test_a_verb_in_the_other_aspect_goes_on_with_the_carried_item(first, second):
    thread = two_turns(f"{first} (3,5)", f"Действия: {second} (0,5), лечь (4)")
    assert times(resolved(thread, campaign(sheet("Джек"))), "Джек") == [(-3, 0.5), (0.5, 4.5)]


@pytest.mark.parametrize(
    ("line", "count"),
    [("**Пусти меня сейчас же!** — Лиззи лягнула его.", 4), ("Он **очень** зол.", 0), ("**достаёт кольт**", 0)],
)
def test_speech_between_double_asterisks_is_bold(line, count):
    assert lone(move(f"{line}\n{PLAN}"))["speech_words"] == count


@pytest.mark.parametrize(("card", "provisional"), [("2♣", True), ("9♥", False)])
def test_an_ending_is_provisional_while_a_disaster_is_unrolled(card, provisional):
    thread = chases.rounds({name: chases.rolled("Рывок: нет", 5) for name in ("Бен", "Флинт")})
    cast = chases.runner("Бен"), chases.runner("Флинт", 'role = "quarry"'), chases.dealt({"Бен": "K♥", "Флинт": card})
    assert ("Итог предварительный" in post_for(thread, chases.chase(*cast, top="rounds = 1"))) == provisional


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("(шёпотом, Люси) - Бери сумку и беги.", 4),
        ("[шепчет Люси] - бери сумку и беги", 4),
        ("(Тому) — Бери сумку, — Джек кивнул на дверь.", 2),
        ("(вполголоса) Бери сумку и беги.", 4),
        ("(про себя) — Вот и всё.", 0),
        ("(оффтоп) - Завтра меня не будет.", 0),
        ("(устало) Джек сел на ящик.", 0),
        ("Гас отшвырнул ведро и процедил сквозь зубы: ну всё, тебе конец.", 4),
        ("Гас отшвырнул ведро и огляделся: никого, только куры.", 0),
    ],
)
def test_speech_after_a_stage_direction_or_a_colon(line, count):
    assert lone(move(f"{line}\n{PLAN}"))["speech_words"] == count


@pytest.mark.parametrize("lead", ["для вида. реально - ", "это для вида, по-настоящему: "])
def test_a_second_deed_outlives_the_answer_about_a_carried_one(lead):
    secret = f"\nСообщение мастеру:\n{lead}доперекладываю серебро и ползу к двери (3)"
    posts = move("Действия: перекладываю серебро в сумку (4)"), move("Действия: вожусь с обрезом (5)") + secret
    thread = room(gm("Ход 2."), ("Джек", posts[0]), gm("Ход 3."), ("Джек", posts[1]))
    questions = resolved(thread, campaign(sheet("Джек")))["questions"]
    (answer,) = (one["toml"] for one in questions if one["code"] == "item-swallowed")
    settings = campaign(sheet("Джек"), answer)
    assert times(resolved(thread, settings), "Джек") == [(-3, 1), (1, 4)]
    assert "двери" not in public_part(post_for(thread, settings))


def test_an_unsure_rest_is_not_struck_out_with_the_deed_beside_it():
    thread = two_turns("чинить седло (4)", "Действия: дошиваю подпругу и ползу к двери (3)")
    (answer,) = (one["toml"] for one in resolved(thread, campaign(sheet("Джек")))["questions"] if one["warns"])
    assert "ползу к двери (3)" in answer
    assert times(resolved(thread, campaign(sheet("Джек"), answer)), "Джек") == [(-3, 1), (1, 4)]


@pytest.mark.parametrize(("roll", "told"), [(2, True), (5, False)])
def test_the_gm_hears_of_a_benny_that_has_no_reroll(roll, told):
    posts = {"Бен": chases.rolled("Нагоняю, если провал трачу фишку", roll), "Флинт": chases.rolled("Рывок: нет", 5)}
    assert any(one["code"] == "benny-awaited" for one in chases.played(posts)["questions"]) == told


@pytest.mark.parametrize("line", ["*вздыхает*", "((оффтоп))", "~вот и всё~"])
def test_a_line_that_is_all_gesture_may_follow_a_verb_of_speech(line):
    assert lone(move(f"Он сказал:\n{line}\n{PLAN}"))["speech_words"] == 0


@pytest.mark.parametrize(("deed", "doubts"), [("открыть люк", ["acts-on-arrival"]), ("открыть сумку", [])])
def test_a_thing_is_not_handled_before_it_is_reached(deed, doubts):
    assert warned(move(f"Действия: {deed} (1), ждать (4)\nПеремещения: ползти к люку (2)")) == doubts
