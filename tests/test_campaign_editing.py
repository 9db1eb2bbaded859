import os
import tomllib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import InputError, new_campaign
from assistant.campaign.editing import Add, CampaignFile, Put, Remove, edited, value_at
from tests.desk import FIGHT, SALOON_CAMPAIGN

BY_HAND = '''\
# Мой файл
seed = "x"  # не менять

[turns.1]
# Джек зевнул
surprised = ["Джек"]
out = [{ character = "Билл", at = 1 }]

# Персонажи
[characters."Джек"]
attributes.agility = 50  # после ранения

[turns.1.narration]
text = """
[b]Тишина[/b]
# не комментарий
"""

# Конец
'''
LAYOUTS = [BY_HAND, BY_HAND.replace("\n", "\r\n"), SALOON_CAMPAIGN, new_campaign(FIGHT)]


def comments(text):
    return [line.strip() for line in text.splitlines() if line.startswith("#") and "не комментарий" not in line]


def test_a_changed_value_keeps_its_line_and_its_comment():
    after = edited(BY_HAND, [Put(("characters", "Джек"), ("attributes", "agility"), 45)])
    assert after == BY_HAND.replace("50", "45")


def test_a_new_table_goes_beside_its_kin_and_above_the_next_heading():
    after = edited(SALOON_CAMPAIGN, [Add(("characters", "Док"), {"npc": True}, repeats=False)])
    assert after == SALOON_CAMPAIGN.replace(
        '[actions."Выстрел"]', '[characters."Док"]\nnpc = true\n\n[actions."Выстрел"]'
    )


def test_a_record_joins_an_inline_list_and_a_lone_table_becomes_a_list():
    changes = [Add(("turns", "1", "out"), {"character": "Джек", "at": Fraction(3, 2)})]
    turn = tomllib.loads(edited(BY_HAND, [*changes, Add(("turns", "1", "narration"), {"text": "Гром"})]))["turns"]["1"]
    assert [out["at"] for out in turn["out"]] == [1, 1.5]
    assert [one["text"] for one in turn["narration"]] == ["[b]Тишина[/b]\n# не комментарий\n", "Гром"]


def test_windows_line_ends_stay():
    after = edited(BY_HAND.replace("\n", "\r\n"), [Put(("house",), ("word_limit",), 20)])
    assert after.count("\n") == after.count("\r\n") > BY_HAND.count("\n")


TEXTS = st.text(st.sampled_from(list("аб \"'\\[]#=\n\t{}.")), max_size=8)
TURNS = st.sampled_from(["1", "2", "9"])
CHANGES = st.one_of(
    st.builds(lambda name, value: Put(("characters", name), ("attributes", "will"), value), TEXTS, st.integers(0, 99)),
    st.builds(lambda turn, name, text: Put(("turns", turn, "plans"), (name,), text), TURNS, TEXTS, TEXTS),
    st.builds(lambda text: Put((), ("house", "forum"), text), TEXTS),
    st.builds(lambda value: Put(("house", "scales"), ("pro",), [value]), st.integers(0, 9)),
    st.builds(lambda turn: Put(("turns", turn), ("last",), True), TURNS),
    st.builds(lambda turn, text: Add(("turns", turn, "narration"), {"text": text}), TURNS, TEXTS),
    st.builds(lambda turn, text: Add(("turns", turn, "out"), {"character": text}), TURNS, TEXTS),
    st.builds(lambda turn, key: Remove(("turns", turn, key, 0)), TURNS, st.sampled_from(["out", "narration"])),
    st.sampled_from([Remove(("turns",)), Remove(("characters", "Джек")), Remove(("characters", "Рыжий", "npc"))]),
)


@given(st.sampled_from(LAYOUTS), st.lists(CHANGES, max_size=6))
def test_any_changes_are_made_and_no_comment_is_lost(text, changes):
    after = edited(text, changes)
    assert comments(after) == comments(text)
    if changes and isinstance(last := changes[-1], Put):
        assert value_at(tomllib.loads(after), (*last.table, *last.key)) == last.value


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text('seed = "a"\n')
    return CampaignFile(path, lambda name: path.read_text())


def test_a_file_is_never_replaced_by_an_invalid_one_or_over_a_change(file):
    with pytest.raises(InputError, match="campaign-key"):
        file.save('sead = "b"\n', file.read())
    with pytest.raises(InputError, match="changed"):
        file.save('seed = "b"\n', 'seed = "older"\n')
    assert [path.read_text() for path in file.path.parent.iterdir()] == ['seed = "a"\n']


def test_a_full_disk_leaves_the_old_file_whole(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="cannot-write"):
        file.save('seed = "b"\n', file.read())
    assert [path.read_text() for path in file.path.parent.iterdir()] == ['seed = "a"\n']


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_link_stays_a_link_and_the_file_keeps_its_mode(file):
    real = file.path.rename(file.path.with_name("real.toml"))
    real.chmod(0o640)
    file.path.symlink_to(real)
    file.save('seed = "b"\n', file.read())
    assert (file.path.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, 'seed = "b"\n', 0o640)
