"""A chase at the desk: its track, its questions and its forms."""

import tomllib

import pytest

from assistant import load_campaign, render_resolution, resolve
from assistant.campaign.chase import House
from assistant.parsing.deals import revealed_seeds
from tests.desk import CHASE, SALOON, SALOON_CAMPAIGN, Desk, Form
from tests.forum import dice, gm, room

HEAD = 'system = "chase"\nseed = "a seed that is much too long to be guessed"\n'
RUNNERS = '[characters."Бен"]\ndie = "d8"\n\n[characters."Флинт"]\ndie = "d8"\n'


def drive(name, trait, text="Рывок: оторваться"):
    return name, f"{text}\n{dice(('Вождение', trait, 8), ('Дикий кубик', 1, 6))}"


def at_the_desk(folder, *posts, head=HEAD, first="Раунд 1."):
    return Desk(folder, head + RUNNERS, room(gm(first), *posts))


def test_the_demo_draws_tokens_on_the_track_and_cards_in_acting_order(tmp_path):
    page = Desk(tmp_path).page("chase")
    assert page.texts(".runner p") == ["Флинт 2 жетона (+2)", "Бен 0 жетонов"]
    assert [part["data-left"] for part in page.soup.select(".token, .finish")] == ["100.0", "50.0", "0.0"]
    assert page.texts(".hands h3") == ["Бен", "Флинт"]
    assert (page.texts(".face"), page.texts(".face.kept")) == (["Q♥", "J♠", "5♦"], ["Q♥", "J♠"])


def test_a_chase_pasted_with_no_file_is_dealt_from_a_new_seed(tmp_path):
    desk = Desk(tmp_path, room=CHASE)
    page, campaign = desk.page(), load_campaign(desk.file)
    assert page.post == render_resolution(resolve(CHASE, campaign))
    assert len(page.texts(".face")) == 3
    assert campaign.seed not in str(page.soup)


def test_the_orders_are_marked_in_the_post_and_can_be_corrected(tmp_path):
    desk = Desk(tmp_path)
    page = desk.page("chase", tab="posts")
    assert "отрываюсь" in " ".join(page.texts("#post-3 .m-plan"))
    assert page.texts("#post-3 .reading button")[-2:] == ["Рывок: оторваться", "Дальняя атака: Бен"]
    page.dialog("Полынь").save({"Заявка, если она прочитана неверно": "Рывок: нет"})
    assert desk.page("chase").texts(".token") == ["0", "0"]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_each_name_offered_for_a_roll_is_read_as_that_roll(tmp_path, language):
    desk = Desk(tmp_path, HEAD + RUNNERS, CHASE, language)
    form = desk.page(tab="posts").dialog("dusty")
    maneuver, wild, *_ = (option["value"] for option in form.element.datalist.select("option"))
    form.values |= {"f:rolls/1": wild, "f:rolls/2": maneuver}
    form.save()
    assert desk.page(tab="posts").texts("#post-2 .reading button")[:2] == [f"{wild} 4", f"{maneuver} 2"]


@pytest.mark.parametrize(
    ("typed", "tokens"),
    [({"Выпало на кубике и на диком": "2, 3"}, ["2", "0"]), ({"Не ждать этого игрока: он пропускает": "True"}, None)],
)
def test_one_who_has_not_rolled_is_given_a_roll_or_skipped(tmp_path, typed, tokens):
    desk = at_the_desk(tmp_path, drive("Бен", 5))
    desk.page().question("Флинт: нет броска").save(typed)
    page = desk.page()
    assert page.questions == [] and "предварительные" not in page.post
    assert tokens in (None, page.texts(".token"))


def test_the_gm_chooses_a_surge_and_deals_by_hand(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5, "Едет."), drive("Флинт", 2))
    desk.page(tab="rules").dialog("Погоня").save({"Кто сдаёт карты": "hand"})
    assert "не карта" in desk.page().question("Что пришло?").save({"Карты": "дама"})["error"]
    desk.page().question("Что пришло?").save({"Карты": "дама червей"})
    desk.page().question("может сделать рывок").save({"Рывок": "away"})
    page = desk.page()
    assert (page.questions, page.texts(".face.kept"), page.texts(".token")) == ([], ["Q♥"], ["2", "0"])


def test_a_paste_from_the_middle_asks_for_everyones_tokens(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5), first="Раунд 3.")
    desk.page().question("Первый видимый раунд").save({"Бен": "0", "Флинт": "3"})
    assert desk.page().texts(".runner p") == ["Флинт 3 жетона", "Бен 0 жетонов"]


def test_a_pursuit_with_no_roles_asks_who_flees(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5), first="Погоня! Раунд 1.")
    desk.page().dialog("посчитано как гонка").save({"Флинт": "quarry"})
    roles = {name: sheet.role for name, sheet in load_campaign(desk.file).rules.sheets.items()}
    assert roles == {"Бен": "pursuer", "Флинт": "quarry"}
    assert "посчитано как гонка" not in str(desk.page().soup)


def test_the_roles_that_the_opening_post_gives_are_taken_with_one_click(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5), first="Бен гонится за Флинтом. Погоня! Раунд 1.")
    desk.page().question("от погони уходят: Флинт").save()
    roles = {name: sheet.role for name, sheet in load_campaign(desk.file).rules.sheets.items()}
    assert roles == {"Бен": "pursuer", "Флинт": "quarry"}


def test_a_doubtful_attack_comes_with_its_likely_order(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5, "Кидаю лассо на Бена."))
    assert [one["data-offer"] for one in desk.page().soup.select("[data-offer^=Атака]")] == ["Атака: Бен, бросок"]


def test_a_missing_seed_is_made_with_one_click(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5), head='system = "chase"\n')
    assert len(desk.page().questions) == 1
    desk.page().question("нет тайного ключа").save()
    assert len(load_campaign(desk.file).seed) >= 32
    assert len(desk.page().texts(".face.kept")) == 2


def test_an_npc_pursuer_is_added_and_given_orders(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5))
    sheet = {"Имя, как на форуме": "Патруль", "Это НПЦ": "True", "Кубик маневрирования": "d6", "Роль": "pursuer"}
    desk.page(tab="cast").new("Новый персонаж").save(sheet)
    typed = {"Выпало на кубике и на диком": "4, 1", "Карты": "туз пик", "Заявка": "Атака: Бен, выстрел"}
    desk.page().new("Патруль").save(typed)
    # The two who flee beat the patrol's 4, and each takes a token.
    assert "[b]Патруль[/b] (A♠). Выстрел, цель — Бен: штраф −2" in desk.page().post
    desk.page().dialog("Заявка: Атака").save(remove="")
    assert "цель — Бен" not in desk.page().post


def test_a_passenger_acts_on_the_drivers_card(tmp_path):
    desk = Desk(tmp_path)
    desk.page("chase", tab="cast").new("Новый персонаж").save({"Имя, как на форуме": "Док", "Едет пассажиром у": "Бен"})
    page = desk.page("chase")
    assert (page.texts(".hands h3"), page.texts(".face.kept")) == (["Бен", "Док", "Флинт"], ["Q♥", "Q♥", "J♠"])
    assert len(page.texts(".token")) == 2


def test_the_seed_can_be_copied_only_once_the_chase_is_over(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 5))
    assert desk.page().texts("#seed-text") == []
    desk.page().new("Конец погони").save({})
    page, seed = desk.page(), load_campaign(desk.file).seed
    assert revealed_seeds(page.texts("#seed-text")[0]) == [seed]
    assert seed not in page.post


def test_every_house_rule_has_a_worded_field_and_can_be_turned_either_way(tmp_path):
    desk = Desk(tmp_path, HEAD + RUNNERS, CHASE)
    form = desk.page(tab="rules").dialog("Спорные места")
    assert not set(House._fields) & set(form.page.texts("label"))
    changed = House(*(not usual if isinstance(usual, bool) else usual + 1 for usual in House()))
    form.values |= {f"f:{key}": [] if value is False else str(value) for key, value in changed._asdict().items()}
    form.save()
    assert load_campaign(desk.file).rules.house == changed
    desk.page(tab="rules").dialog("Спорные места").save(remove="")
    assert not tomllib.loads(desk.saved).get("house")


def test_a_chases_forms_saved_as_they_stand_change_nothing(tmp_path):
    text = HEAD + RUNNERS + '[turns.1.orders]\n"бен" = ["Рывок: нагнать", "Атака: Флинт"]\n[turns.1.rolls]\n"Бен" = 7\n'
    desk = Desk(tmp_path, text, CHASE)
    pages = [desk.page(tab=tab) for tab in ("turn", "cast")]
    forms = [Form(page, form) for page in pages for form in page.soup.select("dialog form:has(.remove)")]
    assert (forms[0]["Заявка"], len(forms)) == (["Рывок: нагнать\nАтака: Флинт"], 3)
    assert not any(form.save()["undo"] for form in forms)


@pytest.mark.parametrize("ticked", [{}, {"inherit": "on", "for-room": "1"}])
def test_a_chase_pasted_over_a_fights_campaign_is_offered_its_own(tmp_path, ticked):
    desk = Desk(tmp_path, SALOON_CAMPAIGN, SALOON)
    desk.paste(CHASE)
    desk.send("/campaign", name=desk.page().soup.select_one("#misfit #campaign-name")["value"], **ticked)
    assert load_campaign(tmp_path / "Трасса.toml").system == "chase"
    assert len(desk.page().texts(".token")) == 2


def test_an_unclear_target_is_picked_from_the_other_runners(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5, "Без рывка. Стреляю в кучера."), drive("Флинт", 5, "Без рывка."))
    form = desk.page().question("кого — не понять")
    (offered,) = [option["value"] for option in form.element.select("datalist option")]
    form.values["f:orders/Бен"] = [offered]
    form.save()
    assert "цель — Флинт" in desk.page().post


def test_those_left_unmarked_are_saved_as_pursuers(tmp_path):
    desk = at_the_desk(tmp_path, drive("Бен", 5), drive("Флинт", 2), first="Погоня! Раунд 1.")
    desk.page().dialog("посчитано как гонка").save({"Бен": "quarry"})
    assert [one["role"] for one in tomllib.loads(desk.saved)["characters"].values()] == ["quarry", "pursuer"]


def test_the_gm_who_ends_a_chase_is_asked_what_became_of_the_fugitive(tmp_path):
    posts = drive("Бен", 5, "Без рывка."), drive("Флинт", 2), gm("Погоня окончена.")
    desk = at_the_desk(tmp_path, *posts, first="Погоня! Раунд 1.")
    desk.page().dialog("посчитано как гонка").save({"Бен": "quarry"})
    desk.page().dialog("чем она кончилась").save({"Исход, если погоню заканчиваете вы": "caught"})
    assert "Уйти не удалось: Бен." in desk.page().post
