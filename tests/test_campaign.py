"""The campaign file: errors, corrections, `init` and the GM's own templates."""

import tomllib
from fractions import Fraction

import pytest

from assistant import InputError, explain, load_campaign, new_campaign, parse_campaign, resolve, write_post
from assistant.campaign.editing import Put, data_of, edited
from tests.forum import FIXTURES, PLAN, campaign, checked, codes, dice, gm, move, post_for, required, room, sheet

PASTE = (FIXTURES / "examples/fight.txt").read_text(encoding="utf-8")
JACK = '[characters."Джек"]\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('sed = "x"', 1, "Did you mean seed?"),
        ('system = "elinwood"', 1, "“ellinwood”"),
        ("version = 2", 1, "newer release"),
        (JACK + "atributes = {}", 2, "Did you mean attributes?"),
        (JACK + 'attributes = { "Ловкость" = 5, "Лофкость рук" = 5 }', 2, "“Ловкость рук”"),
        (JACK + 'attributes = { "Сила" = 500 }', 2, "from 0 to 100"),
        (JACK + 'attributes = { "Сила" = 5, strength = 6 }', 2, "another spelling"),
        (JACK + 'skills = { "Стрельба" = "Профе" }', 2, "“Профи”"),
        (JACK + 'skills = { "Стрелба" = "Профи" }\n[actions.shot]\nskill = "Стрельба"', 2, "“Стрельба”"),
        (JACK + '[turns.1]\nsurprised = ["Джекк"]', 3, "“Джек”"),
        (JACK + '[turns.2]\nsurprised = ["Джек"]', 3, "first turn only"),
        (JACK + '[[turns.1.out]]\ncharacter = "Джек"\nat = 1\n[[turns.1.out]]\ncharacter = "Джек"', 5, "at is missing"),
        (JACK + '[[turns.1.out]]\ncharater = "Джек"\nat = 1', 3, "Did you mean character?"),
        ("[turns.one]", 1, "number from 1"),
        ('[actions.shot]\ncost = "дорого"', 2, "takes a number"),
        ("[actions.shot]\ncost = nan", 2, "takes a number"),
        ("[actions.shot]\ncost = 1,5", 2, "with a point"),
        ("[house.scales]\nstandard = [0, 9, 5]", 2, "least margin"),
        ("seed = “тайна”", 1, "curly"),
        ("[characters.Джек]", 1, "straight quotes"),
        (f"{JACK}npc = true\n{JACK}npc = false", 4, "already given at line 2"),
        ('version = 1\nseed = "тайна', 2, "isn't valid TOML"),
    ],
)
def test_a_mistake_gets_its_place_and_its_fix(text, line, words):
    with pytest.raises(InputError) as failure:
        parse_campaign(text, "game.toml")
    message = explain(failure.value, "en")
    assert message.startswith(f"game.toml, line {line}: ")
    assert words in message
    assert "тайна" not in message + explain(failure.value, "ru")


def test_a_name_that_differs_from_the_threads_is_reported():
    (finding,) = checked(PASTE, campaign(sheet("Джек Мороу")))["findings"]
    assert "«Джек Морроу»" in finding["message"]


def correction(lines, time="13:00"):
    return campaign(f'[[corrections]]\nspeaker = "Джек"\ntime = "14.03.2026 {time}"\n{lines}')


FAULTY = ("Джек", f"— {'раз ' * 16}\nПлан: лечь (1), ждать\n{dice(*required()[:2], ('на удачу', 5))}")


@pytest.mark.parametrize("first_number", [1, 40])
@pytest.mark.parametrize(
    ("lines", "gone"),
    [
        ('waive = ["speech-too-long"]', "speech-too-long"),
        ("speech_words = 15", "speech-too-long"),
        ('rolls = { 3 = "Хладнокровие" }', "composure-missing"),
        ("items = [{ number = 2, cost = 4 }]", "cost-unknown"),
        ('plan = "лечь (1), ждать (4)"', "cost-unknown"),
    ],
)
def test_a_correction_survives_renumbering(lines, gone, first_number):
    report = checked(room(gm("Ход 2."), FAULTY, first_number=first_number), correction(lines))
    assert codes(report["posts"][1]) == sorted({"speech-too-long", "composure-missing", "cost-unknown"} - {gone})
    assert "correction-unused" not in codes(report)


@pytest.mark.parametrize(
    "rules",
    [
        correction("speech_words = 1", "13:01"),
        correction('waive = "speech-to-long"'),
        correction('rolls = { 9 = "speed" }'),
        correction("items = [{ number = 7, cost = 1 }]"),
    ],
)
def test_a_correction_that_fits_nothing_is_reported(rules):
    report = checked(room(gm("Ход 2."), FAULTY), rules)
    assert "correction-unused" in codes(report) + codes(report["posts"][1])


@pytest.mark.parametrize("language", ["ru", "en"])
def test_init_writes_a_file_that_opens_and_whose_samples_work(language):
    text = new_campaign(PASTE, language=language)
    made = parse_campaign(text)
    assert list(made.cast) == ["Джек Морроу", "Салли Рид", "Билл Харпер"]
    assert {name: made.rules.actions[name].cost for name in ("Выстрел", "Перезарядить")} == {
        "Выстрел": 1,
        "Перезарядить": Fraction(5, 2),
    }
    assert made.rules.sheets["Джек Морроу"].attributes == {}
    assert len(made.seed) >= 32
    assert made.seed != parse_campaign(new_campaign(PASTE)).seed
    samples = [
        line[2:] if line.startswith("# ") and (line[2] == "[" or " = " in line[:24]) else line
        for line in text.splitlines()
    ]
    assert parse_campaign("\n".join(samples)).rules.turns[1].surprised == ("Джек Морроу",)


def test_init_survives_any_name():
    name = 'Джек "Туз" \\ [x]'
    assert list(parse_campaign(new_campaign(room(gm("Ход 2."), (name, move('План: бить "так" (1)'))))).cast) == [name]


SHEETS = """Имя: Джек
[b]Сила[/b]: 45, Сила воли — 40
Ловкость 55
Ловкость рук (ЛР)\t60
Возраст: 33
Навыки: Стрельба (Профи), Верховая езда - мастер

Салли Рид
Ловкость
61
Восприятие
62
Жизненный опыт
20
"""


def test_init_reads_pasted_character_sheets():
    sheets = parse_campaign(new_campaign(PASTE, [SHEETS])).rules.sheets
    assert sheets["Джек Морроу"] == (
        {"strength": 45, "will": 40, "agility": 55, "dexterity": 60},
        {"стрельба": "pro", "верховая езда": "master"},
    )
    assert sheets["Салли Рид"].attributes == {"agility": 61, "perception": 62, "experience": 20}


def with_template(folder, name, text):
    (folder / "mine/fight").mkdir(parents=True)
    (folder / "mine" / name).write_text(text, encoding="utf-8")
    (folder / "game.toml").write_text('[house]\ntemplates = "mine"', encoding="utf-8")
    return load_campaign(folder / "game.toml")


def test_a_gms_template_overrides_one_of_ours_and_is_escaped_like_it(tmp_path):
    rules = with_template(
        tmp_path, "fight/story.bbcode", "{% for line in story.lines %}[u]{{ line.text }}[/u]{% endfor %}"
    )
    post = post_for(room(gm("Ход 2."), ("Джек", move("План: бить [table] (1)"))), rules)
    assert post.startswith("[b]Итоги хода 2[/b]\n\n[u]бить ［table］.[/u]")


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("fight/post.bbcode", "{{ story.__class__.__init__.__globals__ }}", "template-broken"),
        ("fight/post.bbcode", "{% for %}", "template-broken"),
        ("fight/post.bbcode", "{{ seed }}", "template-broken"),
        ("fight/posts.bbcode", "", "template-misnamed"),
    ],
)
def test_a_gms_template_runs_in_the_sandbox_and_fails_clearly(tmp_path, name, text, code):
    with pytest.raises(InputError, match=code) as failure:
        post_for(PASTE, with_template(tmp_path, name, text))
    assert "post" in explain(failure.value)


@pytest.mark.parametrize(
    ("forum", "tag"), [("phpbb", '[quote="Броски"]'), ("xenforo", '[spoiler="Броски"]'), ("mybb", '[spoiler="Броски"]')]
)
def test_other_forums_get_their_own_markup(forum, tag):
    assert (
        tag in write_post(resolve(room(gm("Ход 2."), ("Джек", move(PLAN))), campaign(sheet("Джек"))), forum=forum).text
    )


def test_init_offers_a_skill_as_the_sheet_spells_it():
    text = room(gm("Ход 1."), ("Мэй", move("Действия: метнуть нож (1,5), ждать (4)")))
    written = new_campaign(text, ["Мэй\nЛовкость: 70\nЛовкость рук: 66\nВосприятие: 60\nМетание ножей: Мастер"])
    assert '# skill = "Метание ножей"' in written


REOPENED = """version = 1
[characters."А"]
[characters."Б"]
[turns.3.plans]
"А" = "ждать"
[[turns.3.narration]]
text = "Раз."

[turns.3.plans]  # ещё
"Б" = "лечь"
[[turns.3.narration]]
text = "Два."
"""


def test_a_section_may_be_opened_again():
    read = parse_campaign(REOPENED)
    assert list(read.rules.turns[3].plans) == ["А", "Б"]
    assert [one.text for one in read.narration[3]] == ["Раз.", "Два."]


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ("[house]\nword_limit = 9\n[house]\nword_limit = 8", "строка 16: это уже задано в строке 14"),
        ("[turns.3.plans]\n«В» = 1", "строка 14"),
        ('[characters."А"]\nnpc = 3', "строка 14"),
    ],
)
def test_a_fault_below_a_reopened_section_has_its_own_line(more, told):
    with pytest.raises(InputError) as failure:
        parse_campaign(REOPENED + more)
    assert told in explain(failure.value, "ru")


def test_an_edit_joins_a_reopened_section_and_loses_nothing():
    text = edited(REOPENED, [Put(("turns", "3", "plans"), ("Б",), "встать")])
    assert tomllib.loads(text)["turns"]["3"] == data_of(REOPENED)["turns"]["3"] | {
        "plans": {"А": "ждать", "Б": "встать"}
    }
    assert "# ещё" in text


def test_a_pasted_answer_adds_an_attribute_and_replaces_a_turns_ruling():
    known = '[characters."А"]\nattributes = { "Ловкость" = 60 }\n'
    text = REOPENED + known + known.replace("60", '60, "Сила" = 50') + '[turns.3.plans]\n"А" = "встать"\n'
    for read in (data_of(text), tomllib.loads(edited(text, []))):
        assert read["characters"]["А"] == {"attributes": {"Ловкость": 60, "Сила": 50}}
        assert read["turns"]["3"]["plans"] == {"А": "встать", "Б": "лечь"}
