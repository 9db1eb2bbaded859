from tests.forum import campaign, checked, codes, lone, sheet

DRAFT = "— Стой!\nДействия: выхватить (1), выстрел в Билла (1), ждать (3)"
MASTER = campaign(
    sheet("Джек", extra='skills = { "Стрельба" = "Мастер" }'),
    '[actions."Выстрел"]\ntest = "dexterity"\nskill = "Стрельба"',
)


def test_a_draft_is_told_what_to_paste_and_not_that_its_rolls_are_missing(cli):
    status, out, _ = cli("check", "-", stdin=DRAFT)
    assert (status, out.splitlines()[0]) == (0, "Можно отправлять.")
    assert "1d100 # Скорость\n1d100 # Реакция\n1d100 # Хладнокровие\n1d100 # выстрел в Билла\n" in out
    assert "4 - выстрел в Билла" in out
    assert "2–5" in out


def test_the_offered_lines_make_a_lawful_post():
    (draft,) = checked(DRAFT, MASTER, character="Джек", first_turn=True)["posts"]
    rolled = [f"{number}) {line.replace(' #', ': 5 #')}" for number, line in enumerate(draft["dice"], 1)]
    sent = "\n".join([DRAFT, *rolled, "Сообщение мастеру:", draft["legend"]])
    (post,) = checked(sent, MASTER, character="Джек", first_turn=True)["posts"]
    assert [roll["purpose"] for roll in post["rolls"]] == [
        "speed",
        "reaction",
        "composure",
        "nerves",
        "action",
        "mastery",
    ]
    assert (codes(post), len(post["plan"])) == ([], 3)


def test_a_secret_item_is_not_named_on_its_die():
    draft = lone("Он ждал.\nСообщение мастеру:\nДействия: выстрел из рукава (5)")
    assert (draft["dice"][-1], draft["legend"].splitlines()[-1]) == ("1d100 # действие", "4 - выстрел из рукава")


def test_formulas_in_a_draft_are_checked():
    draft = lone(f"{DRAFT}\n1д20 # скорость\nк100+10 // реакция\n1d100 # реакция")
    assert [roll["value"] for roll in draft["rolls"]] == [None] * 3
    assert codes(draft) == ["roll-bonus", "roll-duplicate", "wrong-die"]


def test_a_sent_post_without_rolls_is_no_draft():
    assert len(codes(lone(f"Джек\ndusty\n14.03.2026 20:15\n=\n{DRAFT}"), "error")) == 3
