"""An edit or a second post that changes a chase's orders."""

import pytest

from tests import chases
from tests.forum import gm, post_for, public_part, resolved, room
from tests.test_whose_roll import pressing

CAST = (
    chases.runner("Бен", 'role = "quarry"'),
    chases.runner("Флинт"),
    chases.runner("Шериф"),
    chases.dealt({"Бен": "K♥", "Флинт": "7♥", "Шериф": "8♥"}),
)
OTHERS = [(name, chases.rolled("", 5)) for name in ("Флинт", "Шериф")]
SHOT = "Отрываюсь, стреляю во Флинта."


def thread(first, later, edits):
    own = [chases.rolled(f"{first}\nUPD: {later}", 5)] if edits else [chases.rolled(first, 5), later]
    return room(gm("Раунд 1."), *(("Бен", text) for text in own), *OTHERS)


def played(first, later, edits):
    result = resolved(thread(first, later, edits), chases.chase(*CAST))
    return [(one["target"], one["melee"]) for one in result["attacks"]], set(pressing(result)) - {"attacks-several"}


@pytest.mark.parametrize("edits", [True, False])
@pytest.mark.parametrize(
    ("later", "attacks"),
    [
        ("не во Флинта, а в шерифа, перепутал их", [("Шериф", False)]),
        ("вместо флинта шериф", [("Шериф", False)]),
        ("цель меняю на шерифа", [("Шериф", False)]),
        ("выстрел отменяю, барабан пустой", []),
        ("без стрельбы", []),
        ("ну всё, снимаю атаку", []),
        ("меняю выстрел на удар ножом", [("Флинт", True)]),
        ("вместо выстрела бью его прикладом", [("Флинт", True)]),
        ("и шерифу тоже пулю", [("Флинт", False), ("Шериф", False)]),
        ("про штраф знаю, всё равно стреляю", [("Флинт", False)]),
        ("поправил опечатки", [("Флинт", False)]),
        ("выстрел не отменяю, заявка в силе", [("Флинт", False)]),
    ],
)
def test_later_words_change_the_attack(later, attacks, edits):
    assert played(SHOT, later, edits) == (attacks, set())


@pytest.mark.parametrize("edits", [True, False])
@pytest.mark.parametrize("later", ["если Флинт отстанет, то лучше в шерифа", "пусть пуля лучше шерифу достанется"])
def test_a_change_that_is_not_sure_is_shown_to_the_gm(later, edits):
    assert played(SHOT, later, edits) == ([("Флинт", False)], {"order-change"})


@pytest.mark.parametrize("edits", [True, False])
@pytest.mark.parametrize(("later", "tokens"), [("отрыв убираю", 0), ("рывком не пользуюсь", 0), ("всё в силе", 2)])
def test_later_words_change_the_surge(later, tokens, edits):
    own = [chases.rolled(f"Отрываюсь.\nUPD: {later}", 9)] if edits else [chases.rolled("Отрываюсь.", 9), later]
    paste = room(gm("Раунд 1."), *(("Бен", text) for text in own), *OTHERS)
    assert chases.column(resolved(paste, chases.chase(*CAST[:3])), "tokens")["Бен"] == tokens


def test_a_secret_attack_stays_secret_when_an_open_post_changes_its_weapon():
    first = chases.rolled("Отрываюсь.", 5) + "\nСообщение мастеру:\nСтреляю во Флинта."
    paste = room(gm("Раунд 1."), ("Бен", first), ("Бен", "лучше ножом"), *OTHERS)
    assert [one["melee"] for one in resolved(paste, chases.chase(*CAST))["attacks"]] == [True]
    silent = room(gm("Раунд 1."), ("Бен", chases.rolled("Отрываюсь.", 5)), *OTHERS)
    shown = [public_part(post_for(one, chases.chase(*CAST))).split() for one in (paste, silent)]
    assert shown[0] == shown[1]


def test_a_second_thought_in_the_same_sentence_is_taken():
    assert played("Отрываюсь. Стреляю во Флинта, нет, лучше в Шерифа.", "поправил опечатки", True) == (
        [("Шериф", False)],
        set(),
    )


def test_a_grapple_is_asked_about_once():
    paste = thread("Отрываюсь и хватаю Флинта за поводья.", "поправил опечатки", True)
    (question,) = pressing(resolved(paste, chases.chase(*CAST))).values()
    assert "Атака: Флинт, ближняя" in question["toml"]


@pytest.mark.parametrize("edits", [True, False])
def test_a_new_target_that_the_campaign_lacks_is_not_passed_over(edits):
    assert played(SHOT, "не во Флинта, а в помощников", edits)[1] == {"order-change"}


@pytest.mark.parametrize(
    ("news", "offered"),
    [
        ("Пыль столбом. Шериф стреляет в Бена.", True),
        ("Шериф: стреляет в Бена", True),
        ("Шериф: Атака: Бен, выстрел", True),
        ("Шериф стреляет в Бена и промахивается.", False),
    ],
)
def test_an_npcs_attack_in_the_gms_post_is_offered(news, offered):
    cast = CAST[0], chases.runner("Шериф", "npc = true"), chases.dealt({"Бен": "K♥", "Шериф": "8♥"})
    paste, rolls = (
        room(gm(f"Раунд 1. {news}".replace(". Шериф:", ".\nШериф:")), ("Бен", chases.rolled("", 5))),
        '[turns.1.rolls]\n"Шериф" = [5, 1]',
    )
    offer = pressing(resolved(paste, chases.chase(*cast, rolls))).get("npc-order-told", {}).get("toml", "")
    assert len(resolved(paste, chases.chase(*cast, rolls, offer))["attacks"]) == offered


@pytest.mark.parametrize(("later", "melee"), [("выстрел отменяю, патронов нет", True), ("удар отменяю", False)])
def test_calling_off_one_of_two_alternatives_leaves_the_other(later, melee):
    paste = thread("Если поравняемся - бью шерифа прикладом, нет - стреляю. Отрываюсь.", later, edits=True)
    (attack,) = resolved(paste, chases.chase(*CAST))["attacks"]
    assert (attack["target"], attack["melee"]) == ("Шериф", melee)


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Кидаю под копыта погоне мешок с мукой и отрываюсь", True),
        ("Кидаю под копыта погоне мешок с мукой. Отрываюсь", True),
        ("Поджигаю мост и ухожу в отрыв", True),
        ("Пришпориваю коня и отрываюсь", False),
        ("Бросаю коня в галоп и отрываюсь", False),
        ("Вскидываю винтовку и стреляю во Флинта", False),
    ],
)
def test_a_deed_before_an_order_is_shown_to_the_gm(text, is_told):
    result = resolved(room(gm("Раунд 1."), ("Бен", chases.rolled(text, 5)), *OTHERS), chases.chase(*CAST))
    assert ("deeds-unplayed" in {one["code"] for one in result["questions"]}) == is_told


@pytest.mark.parametrize(("edit", "is_asked"), [("не, лассо отменяю", False), ("лассо не отменяю", True)])
def test_an_edit_takes_back_an_attack_that_was_only_suspected(edit, is_asked):
    posts = {"Бен": chases.rolled(f"Нагоняю, кидаю лассо в Мэри\nUPD: {edit}", 5), "Мэри": chases.rolled("", 5)}
    asked = {one["code"] for one in chases.played(posts)["questions"]}
    assert bool(asked & {"order-unclear", "deeds-unplayed"}) == is_asked


@pytest.mark.parametrize(("ending", "is_asked"), [(", но пока не стреляю", False), ("", True)])
def test_an_aim_with_the_shot_refused_is_no_suspected_attack(ending, is_asked):
    posts = {"Бен": chases.rolled(f"Догоняю, целюсь в Веру{ending}", 5), "Вера": chases.rolled("", 5)}
    assert ("order-unclear" in [one["code"] for one in chases.played(posts)["questions"]]) == is_asked


def test_a_blow_in_the_future_tense_keeps_its_fallback():
    order = "поравняюсь с Громом - хлестну цепью, а нет так стреляю в Лику"
    posts = {"Бен": chases.rolled(order, 5), "Гром": chases.rolled("", 5), "Лика": chases.rolled("", 5)}
    attacks = chases.played(posts, chases.dealt({"Бен": "K♥", "Гром": "9♥", "Лика": "8♥"}))["attacks"]
    assert (attacks[0]["target"], attacks[0]["melee"]) == ("Гром", True)


def test_the_gms_word_opens_a_suspected_attack_that_only_a_paste_hid():
    posts = {"Том": chases.rolled("Кидаю лассо на Кида.\nПолучатели: Мэгги", 5), "Кид": chases.rolled("", 5)}
    offers = {one["code"]: one["toml"] for one in chases.played(posts)["questions"]}
    hands = chases.dealt({"Том": "K♥", "Кид": "9♥"})
    settings = chases.chase(*map(chases.runner, posts), hands, offers["plan-hidden"], offers["order-unclear"])
    assert "plan-hidden" not in pressing(resolved(chases.rounds(posts), settings))
    assert "цель — Кид" in post_for(chases.rounds(posts), settings)
    assert "[private" not in post_for(chases.rounds(posts), settings)


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("Бью Флинта.\nUPD: лучше Гарсию, у него защита ниже", "Атака: Гарсия, ближняя"),
        ("Стреляю во Флинта.\nНе, не стреляю. Там Роза на линии огня.", "Атака: нет"),
        ("Стреляю во Флинта.\nUPD: с выстрелом погожу, рядом Роза", "Атака: …, выстрел"),
    ],
)
def test_the_order_offered_for_an_unread_edit_keeps_the_manner_and_spares_allies(text, offer):
    cast = [chases.runner(name, 'role = "quarry"') for name in ("Флинт", "Гарсия")]
    cast += [chases.runner(name, 'role = "pursuer"') for name in ("Эд", "Роза")]
    paste = chases.rounds({name: chases.rolled(text * (name == "Эд"), 5) for name in ("Эд", "Роза", "Флинт", "Гарсия")})
    (asked,) = [one for one in resolved(paste, chases.chase(*cast))["questions"] if one["code"] == "order-change"]
    assert offer in asked["toml"]
