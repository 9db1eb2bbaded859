"""Files as browsers, editors and phones leave them."""

import os
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import InputError, load_campaign, parse_campaign, read_thread
from assistant.sources.files import decode
from tests import engines
from tests.engines import FIGHT, RIGHT, outcome, said_of
from tests.forum import FIXTURES, resolved

PASTE = engines.paste(FIGHT)
ROOM, CAMPAIGN = ((FIXTURES / "examples" / name).read_text(encoding="utf-8") for name in ("fight.txt", "fight.toml"))
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866")
DAMAGE = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "doubled lines": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "soft hyphens": lambda text: text.replace("о", "о\xad"),
    "zero-width characters": lambda text: text.replace("е", "\u200bе\u2060"),
    "decomposed letters": lambda text: unicodedata.normalize("NFD", text),
    "smart quotes": lambda text: text.replace(' - "', " – “").replace('"\n', "”\n"),
    "a title above": lambda text: f"Бой в салуне, копия от 15.03.2026\n\n{text}",
    "NULs at the end": lambda text: text + "\x00" * 200,
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_paste_and_a_page_in_any_encoding(encoding):
    plain = PASTE.translate(str.maketrans("—«»", '-""'))
    assert outcome(read_thread(plain.encode(encoding))) == RIGHT
    assert outcome(read_thread(engines.dm(FIGHT).encode(encoding, "xmlcharrefreplace"))) == RIGHT


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_paste_however_it_was_left(damage):
    thread = read_thread(DAMAGE[damage](PASTE).encode())
    assert (outcome(thread), said_of(thread)) == (RIGHT, [])


@given(st.sampled_from(ENCODINGS), st.integers(0, len(ROOM)))
def test_a_few_lines_are_enough_to_tell_the_encoding(encoding, start):
    text = (ROOM * 2)[start : start + 300].encode(encoding, "ignore").decode(encoding)
    assert decode(text.encode(encoding)) == text


def test_utf8_that_was_saved_again_as_windows_1251_is_mended():
    assert decode("Он снова стоял около окна.".encode().decode("cp1251").encode()) == "Он снова стоял около окна."


def test_a_broken_byte_is_reported_and_the_rest_is_read():
    thread = read_thread(PASTE.encode().replace("Стул".encode(), b"\xd0"))
    assert (outcome(thread), said_of(thread)) == (RIGHT, ["text-damaged"])


def test_letters_lost_to_question_marks_are_refused():
    with pytest.raises(InputError, match="letters-lost"):
        read_thread(PASTE.encode("ascii", "replace"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_campaign_file_from_notepad(encoding, tmp_path):
    (tmp_path / "game.toml").write_text(CAMPAIGN, encoding=encoding, newline="\r\n")
    assert resolved(ROOM, load_campaign(tmp_path / "game.toml")) == resolved(ROOM, parse_campaign(CAMPAIGN))


@pytest.mark.parametrize(
    "text",
    [
        f"```toml\n{CAMPAIGN}```\n",
        CAMPAIGN.replace("= 55", '= "55"'),
        CAMPAIGN.replace("Профи", "профи."),
        DAMAGE["no-break spaces"](CAMPAIGN),
    ],
    ids=["in a code fence", "a quoted number", "a full stop", "no-break spaces"],
)
def test_a_campaign_file_from_a_messenger(text):
    assert resolved(ROOM, parse_campaign(text)) == resolved(ROOM, parse_campaign(CAMPAIGN))


@pytest.mark.parametrize("seed", ["“five aces”", "«five aces»", '"five aces”', "‘five aces’"])
def test_curly_quotation_marks_are_named(seed):
    with pytest.raises(InputError) as refusal:
        parse_campaign(CAMPAIGN.replace('"five aces"', seed))
    assert (refusal.value.code, refusal.value.facts["line"]) == ("campaign-curly-quotes", 3)


def test_russian_goes_through_a_pipe_whatever_the_code_page():
    command = [sys.executable, "-m", "assistant", "check", "-"]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    ran = subprocess.run(command, input=PASTE.encode("cp1251"), capture_output=True, env=settings)
    assert "Билл Харпер" in ran.stdout.decode()


def test_a_paste_needs_neither_the_html_library_nor_the_network_one():
    script = "import sys, assistant; assistant.check('Да.'); print({'bs4', 'requests'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
