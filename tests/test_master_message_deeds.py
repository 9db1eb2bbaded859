"""A deed in the master message is played or shown, whatever shares its line."""

from textwrap import indent

import pytest

from assistant import resolve
from assistant.parsing.post import read_text
from tests.forum import campaign, dice, gm, lone, move, post_for, public_part, resolved, room, sheet, times

PLAN = "Действия: падаю (0,5), роюсь в ридикюле (1), запираю дверь (1), осматриваюсь (2)"


def turn(post):
    return room(gm("Ход 2."), ("Роза", post))


def asked(result):
    return {one["code"]: one for one in result["questions"] if one["blocks"] or one["warns"]}


def texts(text):
    return [event.entry.step.text for event in resolve(text, campaign(sheet("Роза"))).timeline]


@pytest.mark.parametrize("joint", [". ", ", ", "\n"])
@pytest.mark.parametrize("legend", ["броски по порядку: скор, реакц, хладн, волнение", "1-3 обязательные, 4 волнение"])
@pytest.mark.parametrize("deed", ["тайком достаю нож (1)", "прячу нож", "роюсь для вида, на самом деле достаю нож (1)"])
def test_a_legend_swallows_no_deed(legend, joint, deed):
    post = f"Действия: роюсь в ридикюле (1)\n{dice(*[('', 50)] * 4)}\nСообщение мастеру:\n{legend}{joint}{deed}"
    result = resolved(turn(post), campaign(sheet("Роза")))
    shown = [one["message"] for code, one in asked(result).items() if code in ("master-message", "deed-left-out")]
    assert any("нож" in text for text in [*texts(turn(post)), *shown])
    assert read_text(post).legend[4] == "волнение"


@pytest.mark.parametrize(
    ("message", "second", "third"),
    [
        ("Роюсь для вида, на самом деле достаю нож (1)", "достаю нож", "запираю дверь"),
        ("В ридикюле роюсь только для вида. На самом деле достаю нож (1)", "достаю нож", "запираю дверь"),
        ("Дверь не запираю, только делаю вид. Вместо этого точу нож (1)", "роюсь в ридикюле", "Вместо этого точу нож"),
    ],
)
def test_a_secret_deed_takes_the_place_of_the_one_item_that_is_called_a_cover(message, second, third):
    text = turn(move(PLAN, master=message))
    result = resolved(text, campaign(sheet("Роза")))
    assert (texts(text)[:3], list(asked(result))) == (["падаю", second, third], ["cover-shown"])


def test_the_offered_plan_works_as_the_terminal_prints_it_and_is_not_offered_for_all_to_see():
    text = turn(move('Действия: хватаю "саквояж" (1)', master="Незаметно вытаскиваю деньги."))
    offer = asked(resolved(text, campaign(sheet("Роза"))))["master-message"]["toml"]
    assert "\n- Незаметно вытаскиваю деньги" in offer
    rules = campaign(sheet("Роза"), indent(offer.replace("деньги", "деньги (1)"), "      "))
    assert (times(resolved(text, rules), "Роза"), asked(resolved(text, rules))) == ([(0, 1), (1, 2)], {})
    assert "деньги" not in public_part(post_for(text, rules))


KNIFE = move("Действия: метнуть нож в Пита (1), ждать (1)\nUPD: нож не в Пита, а в Нэда!", master="прячу кошелёк (1)")


@pytest.mark.parametrize(
    ("item", "is_public"), [("метнуть нож в Нэда", True), ("метнуть кошелёк в Нэда", False), ("сую за пазуху", False)]
)
def test_an_open_item_that_the_gm_mends_in_open_words_stays_open_and_any_other_is_asked_about(item, is_public):
    text = room(gm("Ход 2."), ("Джек", KNIFE))
    rules = campaign(sheet("Джек"), f'[turns.2.plans]\n"Джек" = "{item} (1), ждать (1), прячу кошелёк (1)"')
    public = public_part(post_for(text, rules))
    warned = [one["code"] for one in resolved(text, rules)["questions"] if one["warns"]]
    assert (item in public, "item-reworded-secret" not in warned) == (is_public, is_public)
    assert "прячу" not in public


def test_a_question_in_a_post_of_its_own_is_on_the_gms_sheet():
    text = room(gm("Ход 2."), ("Джек", "Мастер, а сколько стоит обыскать труп?"), ("Джек", move()))
    assert any("обыскать труп" in one["message"] for one in resolved(text, campaign(sheet("Джек")))["questions"])


@pytest.mark.parametrize("above", ["сорри, опоздал, работа", "Док ворчит:"])
def test_a_secret_deed_does_not_turn_the_open_list_into_movements(above):
    post = move(f"{above}\nроюсь в саквояже (1), встаю (1), бегу к Мэгги (2)", master="незаметно поджигаю фитиль (1)")
    assert {item["track"] for item in lone(post)["plan"]} == {"action"}
