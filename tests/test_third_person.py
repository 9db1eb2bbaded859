import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import new_campaign, parse_campaign, render_resolution, resolve
from assistant.parsing.third_person import as_infinitive, retold
from tests.forum import campaign, gm, move, post_for, public_part, room, sheet, two_turns


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("достаю кольт", "достаёт кольт"),
        ("довзвожу курки", "довзводит курки"),
        ("достать кольт", "достаёт кольт"),
        ("я тихо крадусь к двери", "тихо крадётся к двери"),
        ("Залечь", "Залегает"),
        ("подойти к окну и выглянуть", "подходит к окну и выглядывает"),
        ("лечь", "ложится"),
        ("завязать мешок", "завязывает мешок"),
        ("метнуть нож", "метает нож"),
        ("стрелять больше не буду", "стрелять больше не будет"),
        ("спрятаться за бочкой", "прячется за бочкой"),
        ("выстрел в Билла", "стреляет в Билла"),
        ("удар ножом в падре", "бьёт ножом в падре"),
        ("вырываюсь", "пытается вырваться"),
        ("снова скоба", "снова передёргивает скобу"),
        ("скоба", "передёргивает скобу"),
        ("обыскать Тоби", "обыскивает Тоби"),
        ("на бегу стреляю", "на бегу стреляет"),
        ("бегу к погребу", "бежит к погребу"),
        ("беру еду", "берёт еду"),
        ("выстрелю, как только добегу", "стреляет, как только добежит"),
        ("попытаться встать и выстрелить", "пытается встать и выстрелить"),
        ("отойти, чтобы прикрыть Салли", "отходит, чтобы прикрыть Салли"),
        ("доцеливаюсь", "доцеливается"),
        ("кричу «стреляю!» (не знаю цену)", "кричит «стреляю!» (не знаю цену)"),
    ],
)
def test_only_the_characters_own_verbs_change(written, told):
    assert retold(written) == told


@pytest.mark.parametrize(
    "written",
    [
        "стреляю, если он шагнёт ко мне",
        "лечу к окну",
        "вскинуть и жахнуть",
        "выстрел Билла",
        "два шага назад",
        "draw the Colt",
    ],
)
def test_an_item_in_doubt_stays_whole(written):
    assert retold(written) == written


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from("бегу к Биллу и достать кольт , если не выстрел тихо «стой» ( ) стреляю".split())))  # noqa: SIM905
def test_retelling_adds_no_word_and_drops_none(parts):
    told = retold(" ".join(parts)).split()
    verbs = {"бегу", "достать", "выстрел", "стреляю"}
    assert len(told) == len(parts)
    assert all(new == old or old in verbs for old, new in zip(parts, told, strict=True))


ROOM = room(
    gm("Ход 2."),
    ("Джек", move("Действия: достаю кольт (1), два шага назад (1), перезарядить (3)")),
    ("Салли", move("Действия: ждать (5)", master="Перемещения: подкрасться к окну (2)")),
)
CAST = sheet("Джек"), sheet("Салли")


def test_the_post_tells_deeds_as_sentences():
    post = post_for(ROOM, campaign("prose = true", *CAST))
    assert "[b]1[/b] — [b]Джек[/b] достаёт кольт.\n[b]2[/b] — [b]Джек[/b]: два шага назад." in post
    assert "Джек — перезаряжает оружие (ещё 2 очка)" in post
    assert "подкрадывается к окну" in post
    assert "окну" not in public_part(post)


def test_a_campaign_without_the_key_and_an_english_post_keep_the_players_words():
    assert "[b]Джек[/b]: достаю кольт." in post_for(ROOM, campaign(*CAST))
    english = render_resolution(resolve(ROOM, campaign("prose = true", *CAST)), language="en")
    assert "[b]Джек[/b]: достаю кольт." in english


def test_a_new_campaign_asks_for_prose():
    assert parse_campaign(new_campaign(ROOM)).prose


def test_a_finished_movement_is_told_as_an_arrival():
    thread = room(gm("Ход 2."), ("Джек", move("Перемещения: бегу к стойке (1), бегу к двери (4)")))
    post = post_for(thread, campaign("prose = true", *CAST))
    assert "[b]1[/b] — [b]Джек[/b] подбегает к стойке." in post
    assert "Джек — бежит к двери (ещё 2 очка)" in post


def test_a_new_campaign_has_one_action_for_two_forms_of_a_verb():
    thread = room(gm("Ход 2."), ("Джек", move("Действия: молиться (5)")), ("Салли", move("Действия: молюсь (5)")))
    assert new_campaign(thread).count("[actions.") == new_campaign(thread.replace("молюсь", "молиться")).count(
        "[actions."
    )


def test_a_played_item_sheds_its_condition_and_a_stopped_one_is_not_told_as_done():
    thread = room(gm("Ход 2."), ("Джек", move("Действия: если шагнёт, ложусь (1), стреляю (4)")))
    stopped = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "стреляю"\ncancel_at = 2'
    post = post_for(thread, campaign("prose = true", *CAST, stopped))
    assert "[b]Джек[/b] ложится.\n[b]2[/b] — [b]Джек[/b] пытается выстрелить, но не доводит дело до конца." in post


def test_a_condition_stays_where_the_deed_leans_on_it():
    thread = room(gm("Ход 2."), ("Джек", move("1. если Сэм шевелится - стреляю в него (1), если нет - в Тоби")))
    assert "если Сэм шевелится" in post_for(thread, campaign("prose = true", *CAST))


@pytest.mark.parametrize(("item", "told"), [("жму оба спуска", "жмёт оба спуска"), ("жать руку", "жать руку")])
def test_two_verbs_with_one_infinitive_are_not_mixed_up(item, told):
    assert retold(item) == told


@pytest.mark.parametrize("item", ["убить Билла", "убиваю Билла", "убью Билла"])
def test_an_outcome_is_told_as_an_attempt(item):
    assert retold(item) == "пытается убить Билла"


@pytest.mark.parametrize(
    ("plan", "secret", "told"),
    [
        ("целюсь в Сэма (1), взвожу (0,5), стреляю (1)", "", "стреляет в Сэма."),
        ("стреляю в Сэма (1,5), снова стреляю в него же (1)", "", "снова стреляет в Сэма."),
        ("стреляю в Сэма (1,5), стреляю (1)", "", "стреляет."),
        ("целюсь Дэну в ногу (1,5), стреляю (1)", "", "стреляет Дэну в ногу."),
        ("держу Сэма на мушке (1,5), если дёрнется — стреляю (1)", "", "стреляет в Сэма."),
        ("держу Сэма под прицелом (1,5), выстрел (1)", "", "стреляет в Сэма."),
        ("перевожу ствол на Сэма (1,5), стреляю (1)", "", "стреляет в Сэма."),
        ("стреляю в Салли (1,5), бью её кочергой (1)", "", "бьёт Салли кочергой."),
        ("целюсь сверху в Сэма (1,5), стреляю (1)", "", "стреляет в Сэма."),
        ("жду (1,5), тогда вместо стрельбы хватаю ведро (1)", "", "хватает ведро."),
        ("жду (1,5), продолжаю перезаряжать кольт (1)", "", "заканчивает перезаряжать кольт."),
        ("целюсь ему в ногу (1,5), стреляю (1)", "", "стреляет."),
        ("целюсь из винтовки в Сэма (1,5), стреляю (1)", "", "стреляет в Сэма."),
        ("целюсь в Сэма (1), ложусь (0,5), стреляю (1)", "", "стреляет."),
        ("с 1,5: стреляю (1)", "Действия: с 0: целюсь в Сэма (1,5)", "стреляет."),
    ],
)
def test_a_bare_shot_is_told_with_the_target_that_the_open_plan_gives_it(plan, secret, told):
    paste = room(gm("Ход 2."), ("Джек", move(f"Действия: {plan}", master=secret)))
    assert f"[b]2,5[/b] — [b]Джек[/b] {told}" in public_part(post_for(paste, campaign("prose = true", *CAST)))


@pytest.mark.parametrize(("then", "told"), [("ложусь (1)", "Сэма"), ("выстрел в фонарь (0,5)", "фонарь")])
def test_a_carried_shot_is_told_with_its_latest_target(then, told):
    paste = two_turns("Действия: целюсь в Сэма (2,5), стреляю (1)", f"Действия: {then}")
    assert f"[b]0,5[/b] — [b]Джек[/b] стреляет в {told}." in post_for(paste, campaign("prose = true", *CAST))


def test_a_run_that_is_cut_short_is_told_by_its_verb():
    assert as_infinitive("бегу к лошади") == "подбежать к лошади"
    assert as_infinitive("бегу до лошади") == "добежать до лошади"
    assert as_infinitive("целюсь в Сэма") == "прицелиться в Сэма"
    assert as_infinitive("выстрел в Сэма") == "выстрелить в Сэма"


@pytest.mark.parametrize("rest", ["доцеливаюсь (1), ", ""])
def test_a_shot_has_the_target_of_an_aim_begun_in_the_turn_before(rest):
    paste = two_turns("Действия: жду (2), целюсь в Салли (2)", f"Действия: {rest}выстрел (1)")
    assert "[b]2[/b] — [b]Джек[/b] стреляет в Салли." in post_for(paste, campaign("prose = true", *CAST))


@pytest.mark.parametrize(
    ("plan", "told"),
    [
        ("Перемещения: за бочку (1)", "Джек[/b] перемещается за бочку."),
        ("Перемещения: к краю сеновала (1)", "Джек[/b] перемещается к краю сеновала."),
        ("Действия: бегом к конюшне (1)", "Джек[/b] подбегает к конюшне."),
        ("Перемещения: ползком под фургон (1)", "Джек[/b] ползёт под фургон."),
        ("Перемещения: за стойкой (1)", "Джек[/b]: за стойкой."),
        ("Перемещения: на колено (1)", "Джек[/b]: на колено."),
        ("Действия: на бегу достаю нож (1)", "Джек[/b] на бегу достаёт нож."),
        ("Действия: ещё удар по Сэму (1)", "Джек[/b] снова бьёт по Сэму"),
        ("Действия: выстрел Бобу в ногу (1)", "Джек[/b] стреляет Бобу в ногу"),
        ("Действия: как дойду — перевязать ему плечо (1)", "Джек[/b] перевязывает ему плечо"),
        ("Действия: за нож (1)", "Джек[/b]: за нож."),
        ("Действия: хватаю вилы обратно (1), тычу ими в Сэма (1)", "тычет вилами в Сэма"),
        ("Действия: хватаю бутылку (1), кидаю её в Сэма (1)", "кидает бутылку в Сэма"),
        ("Действия: отвязать гнедую кобылу (1), хлопаю её по крупу (1)", "хлопает кобылу по крупу"),
        ("Действия: хватаю Сэма (1), тащу его к двери (1)", "тащит Сэма к двери"),
        ("Действия: поднимаю револьвер (1), держу его на мушке (1)", "держит его на мушке"),
        ("Действия: хватаю стул (1), кричу им вслед (1)", "кричит им вслед"),
        ("Действия: хватаю бутылку (1), кидаю его на пол (1)", "кидает его на пол"),
        ("Действия: бегу к телеге (1), прячусь за ней (1)", "прячется за телегой"),
        ("Действия: опрокидываю стол (1), падаю за него (1)", "падает за стол."),
        ("Действия: хватаю стул (1), бегу за ним (1)", "бежит за ним"),
    ],
)
def test_an_item_gets_the_verb_or_the_noun_that_its_place_in_the_plan_implies(plan, told):
    assert told in post_for(room(gm("Ход 2."), ("Джек", move(plan))), campaign("prose = true", sheet("Джек")))


@pytest.mark.parametrize(
    ("name", "plan", "told"),
    [
        ("Хэнк Дойл", "разворачиваюсь к Хэнку (1) и палю в него (1)", "палит в Хэнка"),
        ("Хэнк Дойл", "иду к Дойлу (1), взвожу курок (1), стреляю по нему (1)", "стреляет по Дойлу"),
        ("Мексиканец", "окликаю Мексиканца (1), навожу на него кольт (1)", "наводит на Мексиканца кольт"),
        ("Косой", "поворачиваюсь к Косому (1), целюсь в него (1)", "целится в Косого"),
        ("Нора Квинн", "окликаю Нору (1), бегу к ней (1)", "подбегает к Норе"),
        ("Мэй", "поворачиваюсь к Мэй (1), целюсь в неё (1)", "целится в Мэй"),
        ("Сид", "иду к Сиду (1), целюсь в него (1), стреляю (1)", "стреляет в Сида"),
        ("Дьюи", "бегу к Дьюи (1), бью его ножом (1)", "бьёт Дьюи ножом"),
        ("Хэнк", "иду к Хэнку (1), вяжу ему руки (1)", "вяжет Хэнку руки"),
        ("Хэнк", "иду к Хэнку (1), обшариваю его карманы (1)", "обшаривает его карманы"),
        ("Пит", "целюсь в фонарь у ворот (1), стреляю (1)", "стреляет в фонарь у ворот"),
        ("Финч", "подбегаю к Финчу (1)", "подбегает к Финчу"),
        ("Финч", "кидаю флягу Финчу (1)", "кидает флягу Финчу"),
        ("Митч", "подхожу к митчу (1)", "подходит к Митчу"),
        ("Лиса", "целюсь в лису (1)", "целится в лису"),
        ("Барт", "держу Барта на мушке (1), стреляю (1)", "стреляет в Барта"),
        ("Барт", "отбираю динамит у Барта (1), выкидываю его в окно (1)", "выкидывает динамит в окно"),
        ("Тоби", "иду к Тоби (1), стреляю в него (1)", "стреляет в Тоби"),
        ("Хэнк", "смотрю на коня Хэнка (1), прыгаю на него (1)", "прыгает на него"),
        ("Хэнк", "иду к Хэнку (1), прыгаю на неё (1)", "прыгает на неё"),
        ("Хэнк", "окликаю Хэнка (1), опрокидываю стол (1), прыгаю на него (1)", "прыгает на него"),
    ],
)
def test_another_character_is_named_in_the_right_form(name, plan, told):
    settings = campaign("prose = true", sheet("Джек"), sheet(name, extra="npc = true"))
    assert told in post_for(room(gm("Ход 2."), ("Джек", move(f"Действия: {plan}"))), settings)


def test_a_secret_item_names_nobody_for_an_open_one():
    post = move("Действия: встаю (1)") + "\nСообщение мастеру:\nПотом киваю Хэнку (0,5), бегу к нему (1)"
    shown = '[[turns.2.items]]\ncharacter = "Джек"\nitem = "бегу"\nreveal = true'
    settings = campaign("prose = true", sheet("Джек"), sheet("Хэнк", extra="npc = true"), shown)
    assert "подбегает к нему" in public_part(post_for(room(gm("Ход 2."), ("Джек", post)), settings))
