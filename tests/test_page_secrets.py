"""The classes of dm.am's private blocks and master messages are unknown, so every guess has to keep them secret."""

import pytest

from assistant import check, read_thread, render_report
from tests import engines
from tests.engines import DM_NESTINGS, Said, dm, required
from tests.forum import campaign, post_for, public_part, sheet

SECRET = (
    "— Тузище у меня в рукаве, и никто из вас его там не найдёт, хоть вы все тут лопните от злости!\nПлан: тузище (1)"
)
CAST = campaign(sheet("Джек"))


def published(page):
    report = check(page, CAST)
    reports = (render_report(report, kind, secrets=False) for kind in ("text", "html", "bbcode", "reminder"))
    return public_part("\n".join([*reports, post_for(page, CAST)])).lower()


def fight(text, **fields):
    return engines.numbered([engines.OPENING, Said("Джек", "dusty", text, required(), **fields)])


def assert_kept(page):
    assert "Тузище" in read_thread(page).posts[1].text
    assert "тузищ" not in published(page)


def test_the_same_words_in_the_open_are_published():
    assert published(dm(fight(SECRET))).count("тузищ") > 1


PRIVATE = [
    '<span class="pm7">|</span>',
    '<div class="pm7">|</div><div class="pm8">Получатели: Салли.</div>',
    '<i class="pm7">|</i>',
    '<span title="Салли">|</span>',
    '<font color="#080">|</font>',
    '<span style="color: rgb(40, 120, 40)">|</span>',
    "<span>|</span><br>Получатели: Салли. Билл.",
    "|<br><b>Получатели</b>: Салли.",
    '<b><div class="pm7">Он</b><br>|</div>',
    '<span class="pm7">Он</span><br>|<br>Получатели: Салли.',
]


@pytest.mark.parametrize("nesting", DM_NESTINGS)
@pytest.mark.parametrize("private", PRIVATE)
def test_a_private_block(private, nesting):
    assert_kept(dm(fight(f"Он встал.\n[private]{SECRET}[/private]"), nesting=DM_NESTINGS[nesting], private=private))


@pytest.mark.parametrize("private", PRIVATE)
def test_a_private_block_in_a_page_read_as_text(private):
    page = dm(fight(f"Он встал.\n[private]{SECRET}[/private]"), private=private)
    assert_kept(page.replace("commentItem", "card").replace("firstrow", "left"))


@pytest.mark.parametrize("nesting", DM_NESTINGS)
@pytest.mark.parametrize(
    "master",
    [
        "<div>Сообщение мастеру: {}</div>",
        '<div class="p comment">Сообщение мастеру:</div><div class="dmtxt"><div class="p">{}</div></div>',
        "<fieldset><legend>Сообщение&nbsp;ма&shy;стеру</legend>{}</fieldset>",
        "<div><b>Сообщение</b> <b>мастеру</b>: {}</div>",
        "<div><b>Сообщение мастеру</b> {}</div>",
        '<div class="dmtxt"><div class="p mm7">{}</div></div>',
        '<div class="mm7"><div class="dmtxt"><div class="p">{}</div></div></div>',
    ],
)
def test_a_master_message(master, nesting):
    assert_kept(dm(fight("Он встал.", master=SECRET), nesting=DM_NESTINGS[nesting], master=master))


def test_a_master_message_inside_the_dice_block():
    page = dm(fight("Он встал.", master=SECRET)).replace('"Хладнокровие"</div>', '"Хладнокровие"')
    assert_kept(page)
    assert [item.text for item in check(page).posts[1].plan] == ["тузище"]


def test_the_open_text_beside_a_private_block_stays_open():
    text = "— Всем стоять!\n[private]Он прячет туза.[/private]\nПлан: осмотреться (1)"
    shown = published(dm(fight(text), private=PRIVATE[1]))
    assert "всем стоять" in shown and "осмотреться" in shown


@pytest.mark.parametrize("engine", [*engines.PAGES.values(), engines.dm_api, engines.mybb_api])
def test_each_engines_master_message(engine):
    assert_kept(engine(fight("Он встал.", master=SECRET)))


def test_mybbs_hidden_text():
    assert_kept(engines.mybb(fight(f"[private]{SECRET}[/private]")))
