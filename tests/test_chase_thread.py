"""Whole threads, drafts, secrets, and telling a chase from a fight."""

import tomllib

import pytest

from assistant import Campaign, check, load_campaign, read_thread, render_report, render_resolution, resolve, write_post
from assistant.games import system_of
from tests.chases import chase, column, dealt, penalties, rolled, rounds, runner
from tests.forum import FIXTURES, as_displayed, checked, codes, gm, post_for, public_part, resolved, room

ROAD = (FIXTURES / "chase/road.txt").read_text(encoding="utf-8")
GAME = load_campaign(FIXTURES / "chase/road.toml")
TWO = chase(runner("Бен"), runner("Флинт"))
BEN, FLINT = ("Бен", rolled("Отрываюсь и стреляю во Флинта.", 6)), ("Флинт", rolled("Нагоняю.", 5))


def test_six_rounds_run_to_an_escape():
    results = [resolved(ROAD, GAME, number) for number in range(1, 7)]
    # Агата 9 against 5, 5 against 7, a tie, 7 against 4, 5 against 4, 10 against 4.
    assert [column(one, "tokens")["Агата Кроу"] for one in results] == [2, 1, 1, 2, 3, 5]
    assert [column(one, "total")["Помощники"] for one in results] == [3, 4, 3, 2, 1, 4]
    assert [one["ending"] for one in results] == [None] * 5 + [{"cause": "escape", "names": ["Агата Кроу"]}]
    assert column(results[2], "bennies")["Шериф Бёрк"] == 0


@pytest.mark.parametrize("campaign", [GAME, None])
def test_the_six_rounds_have_no_errors(campaign):
    report = checked(ROAD, campaign)
    assert [code for post in report["posts"] for code in codes(post, "error")] == []
    assert [post["turn"] for post in report["posts"] if post["speaker"] == "Шериф Бёрк"] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("number", range(1, 7))
def test_a_round_is_still_told_as_it_was_posted(number):
    assert as_displayed(post_for(ROAD, GAME, number)).strip() in as_displayed(ROAD)


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("shown", [str, as_displayed])
def test_an_interim_post_keeps_the_round_and_a_final_one_opens_the_next(shown, language):
    posts = [gm("Раунд 1."), BEN]
    for reply in (FLINT, BEN):
        posts += [gm(shown(render_resolution(resolve(room(*posts), TWO), language=language))), reply]
    report = checked(room(*posts), TWO)
    assert [post["turn"] for post in report["posts"]] == [1, 1, 1, 1, 2, 2]
    assert [one["character"] for one in report["awaited"]] == ["Флинт"]


def test_rounds_are_inferred_where_the_gm_does_not_number_them():
    report = checked(room(gm("Поехали!"), BEN, FLINT, gm("Дальше."), FLINT, BEN), TWO)
    assert [post["turn"] for post in report["posts"]] == [None, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("first", "mend"),
    [
        (rolled("Отрываюсь.", 9, sides=10), rolled("", 7, None)),
        (rolled("Отрываюсь.", 2), rolled("Трачу фишку.", 7)),
        (rolled("Отрываюсь.", 2, None), 'Забыл.\nРезультат броска 1D6E: *7 - "Дикий кубик"'),
    ],
)
def test_a_mending_post_stays_in_its_round(first, mend):
    text = room(gm("Раунд 1."), ("Бен", first), FLINT, gm("Бен, проверь бросок."), ("Бен", mend))
    result = resolved(text, TWO)
    assert (result["turn"], column(result, "total")["Бен"]) == (1, 7)
    assert not check(text, TWO).has_errors


@pytest.mark.parametrize(("words", "bennies"), [("Не тот кубик, перебрасываю.", 3), ("Трачу фишку.", 2)])
def test_mending_a_wrong_die_costs_no_benny(words, bennies):
    again = f'{words}\nРезультат броска 1D8E: 7 - "переброс"'
    text = room(gm("Раунд 1."), ("Бен", rolled("Отрываюсь.", 3, sides=10)), ("Бен", again), FLINT)
    assert column(resolved(text, TWO), "bennies")["Бен"] == bennies
    assert "benny-unrolled" not in str(checked(text, TWO))


def test_an_order_that_the_dice_did_not_allow_is_explained_and_is_no_fault():
    text = rounds({"Бен": rolled("Рывок: оторваться\nАтака: Флинт, ближняя", 4), "Флинт": rolled("Отрываюсь.", 9)})
    post = post_for(text, chase(runner("Бен"), runner("Флинт"), dealt({"Бен": "A♥", "Флинт": "3♦ 4♦"})))
    assert "у соперника бросок выше" in post
    assert "нужно поравняться" in post
    assert [post["findings"] for post in checked(text, TWO)["posts"]] == [[], [], []]


def test_a_secret_attack_is_told_only_to_its_author():
    secret = rolled("Еду.", 5) + "\nСообщение мастеру:\nОтрываюсь и стреляю во Флинта."
    text = rounds({"Бен": secret, "Флинт": rolled("", 5)})
    post = post_for(text, TWO)
    assert "Выстрел" in post
    assert not any(word in public_part(post) for word in ("Выстрел", "Рывка нет"))
    apart = write_post(resolve(text, TWO), forum="phpbb")
    assert ("Выстрел" in apart.text, [message.to for message in apart.messages]) == (False, ["Бен"])
    assert "Выстрел" in render_resolution(resolve(text, TWO), "text")


def test_a_hidden_roll_stays_out_of_the_post_and_the_report():
    hidden = '[[corrections]]\nspeaker = "Бен"\ntime = "14.03.2026 13:00"\nhidden_rolls = [1, 2]'
    game = chase(runner("Бен"), runner("Флинт"), hidden)
    text = rounds({"Бен": rolled("Отрываюсь.", 37, sides=12), "Флинт": rolled("", 5)})
    assert "37" not in post_for(text, game).partition("Отпечаток")[0] + render_report(check(text, game), "bbcode")


def test_a_name_stays_text():
    name = "[b]Бен[/b]"
    game = chase(runner(name), runner("Флинт"), '[turns.1.rolls]\n"[b]Бен[/b]" = [5, 1]')
    assert "［b］Бен" in post_for(rounds({"Флинт": rolled("", 5)}), game)


def test_the_gm_can_give_a_runners_orders():
    game = chase(runner("Бен"), runner("Флинт"), dealt({"Бен": "A♥"}), '[turns.1.orders]\n"Бен" = "Атака: Флинт"')
    assert penalties(resolved(rounds({"Бен": rolled("Стреляю в Зорро.", 5), "Флинт": rolled("", 5)}), game)) == [
        ("Бен", 0)
    ]


def test_a_draft_gets_its_dice_lines():
    game = chase(runner("Бен", 'die = "d10"'), runner("Флинт"))
    (post,) = checked("Отрываюсь. Если провал — трачу фишку.", game, character="Бен")["posts"]
    assert post["findings"] == []
    assert [line.split()[0] for line in post["dice"]] == ["1d10E", "1d6E", "1d10E", "1d6E"]
    sent = "\n".join(f"{n}) {line.replace(' #', f': {n} #')}" for n, line in enumerate(post["dice"], 1))
    (post,) = checked(f"Отрываюсь. Если провал — трачу фишку.\n{sent}", game, character="Бен")["posts"]
    assert [roll["purpose"] for roll in post["rolls"]] == ["maneuver", "wild", "reroll", "reroll-wild"]


def test_a_report_shows_how_the_orders_were_read_but_not_in_public():
    report = check(rounds({"Бен": rolled("Нагоняю и бью его, иначе стреляю. Оставляю даму.", 5), "Флинт": "Еду."}), TWO)
    shown = "нагнать, ближняя атака (Флинт), иначе дальняя атака (Флинт), оставить карту (Q)"
    for kind in ("text", "html"):
        assert shown in render_report(report, kind, secrets=True)
        assert "ближняя атака" not in render_report(report, kind, secrets=False)


def test_a_draft_without_a_campaign(cli):
    ran = cli("check", "-", "--system", "chase", stdin="Жму на газ, чтобы нагнать, и стреляю во Флинта.")
    assert (ran.status, "1d6E # Дикий кубик" in ran.out, "Сообщение мастеру" in ran.out) == (0, True, False)


@pytest.mark.parametrize(
    "text",
    [
        ROAD,
        rolled("Еду.", 5),
        "Рывок: нагнать\nАтака: Флинт",
        "Еду.\n1d8E\n1d6E",
        room(gm("Погоня! Раунд 1.")),
        room(gm("Раунд 1.\nРезультат броска 1D100: 37"), BEN, FLINT),
    ],
    ids=range(6),
)
def test_a_chase_is_told_from_a_fight(text):
    assert system_of(read_thread(text)) == "chase"


@pytest.mark.parametrize(
    "text",
    [
        "Рывок к двери.\nДействия: рывок (1), выстрел (1)",
        "Атака: Билл, выстрел",
        'Дикий крик.\nРезультат броска 1D10: 4 - "Скорость"\nРезультат броска 1D6E: 4 - "урон"',
        'Рывок: нагнать Билла\nРезультат броска 1D100: 4 - "Скорость"',
        room(gm("Погоня кончилась у салуна. Боевой режим, раунд 1.")),
    ],
)
def test_a_fight_is_not_taken_for_a_chase(text):
    assert system_of(read_thread(text)) == "ellinwood"


def test_no_post_of_the_gunfight_corpus_is_taken_for_a_chase():
    corpus = tomllib.loads((FIXTURES / "corpus/posts.toml").read_text(encoding="utf-8"))
    texts = [case["post"] for case in corpus["case"]]
    assert texts
    assert {system_of(read_thread(text)) for text in texts} == {"ellinwood"}


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("kind", ["text", "json", "bbcode", "html", "reminder"])
def test_every_format_of_a_report(kind, language):
    assert render_report(check(ROAD, Campaign("chase")), kind, language=language)


def test_the_demo(cli):
    ran = cli("demo", "chase")
    assert (ran.status, "○○●○○ Флинт: 2 жетона (+2)" in ran.out) == (0, True)
