import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.lexicon import table
from assistant.parsing.cards import DECK, SUITS, named_cards
from assistant.parsing.chase_names import meant
from assistant.parsing.chase_reading import read_orders
from assistant.parsing.post import read_text
from tests.forum import FIXTURES

CAST = ("Бен", "Флинт", "Агата Кроу", "Цезарь", "Джейн", "Бандит 1", "Бандит 2", "Mary Stone")
NAMES = {name: (name,) for name in CAST}
LINES = (FIXTURES / "chase/orders.txt").read_text(encoding="utf-8").splitlines()
CASES = [[part.strip() for part in line.split("=>")] for line in LINES if "=>" in line and line[0] != "#"]


def summary(text):
    orders = read_orders(read_text(text.replace("¶", "\n")), "Бен", NAMES)
    said = [orders.surge.kind] if orders.surge else []
    for attack in orders.attacks:
        target = "/".join(attack.targets) or f"<{attack.aim}>"
        said.append(f"{'or ' * attack.fallback}{'melee' if attack.melee else 'shot'}:{target}")
    if orders.card:
        wish = orders.card.wish
        named = wish if isinstance(wish, str) else f"{wish.rank}{'' if wish.suit is None else SUITS[wish.suit]}"
        said.append(f"card:{named}")
    said += ["benny" + "-if" * orders.benny.conditional] if orders.benny else []
    said += [f"mod:{orders.modifier.value}"] if orders.modifier else []
    said += [f"tokens:{orders.tokens.value}"] if orders.tokens else []
    return " ".join([*said, *dict.fromkeys(f"?{kind}" for kind, _ in orders.doubts)])


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_orders_in_ordinary_words(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("name", "word"),
    [("Бен", "Беном"), ("Цезарь", "Цезарю"), ("Мария", "Марию"), ("Косой", "Косого"), ("Стрелок", "Стрелка")],
)
def test_a_name_is_known_in_any_case(name, word):
    assert meant([word], {name: (name,)}) == (name,)


@pytest.mark.parametrize("word", ["бензин", "Бенни", "Бенджамина"])
def test_a_word_that_only_begins_like_a_name_is_not_it(word):
    assert meant([word], NAMES) == ()


def test_every_card_reads_back_as_it_is_printed():
    assert [named_cards(str(card))[0].card for card in DECK[:53]] == list(DECK[:53])


_LISTED = " ".join(text for part in ("headings", "orders", "shades") for text in table("chase")[part].values())
_PIECES = [
    *sorted(set(_LISTED.replace("*", "").split())),
    *[":", ",", " —", ".", "?", "\n", "Флинта", "Д♥", "+2", "«"] * 40,
]


@given(st.lists(st.sampled_from(_PIECES), max_size=25))
def test_any_jumble_of_its_own_words_is_read(pieces):
    read = read_text(" ".join(pieces).replace("_", " ").replace(" :", ":"))
    orders = read_orders(read, "Бен", NAMES)
    spans = [order.span for order in (*orders.surges, *orders.attacks)] + [span for _, span in orders.doubts]
    assert all(0 <= span.start < span.end <= len(read.post.text) for span in spans)


def test_a_name_that_ends_as_a_verb_does_is_no_sign_of_the_first_person():
    names = {name: (name,) for name in ("Марта", "Гриша", "Вера")}
    (attack,) = read_orders(read_text("Пришпорила кобылу и пальнула в Гришу."), "Марта", names).attacks
    assert attack.targets == ("Гриша",)
