"""The deck, the proof of its deal, and what holds for any chase."""

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import deck_fingerprint, parse_campaign, verify_deal
from assistant.parsing.cards import DECK
from assistant.systems.chase.deck import Deck, roll_acing
from tests.chases import SEED, chase, column, rolled, rounds, runner
from tests.forum import FIXTURES, blocking, gm, post_for, resolved, room

ROAD = (FIXTURES / "chase/road.txt").read_text(encoding="utf-8")
NAMES = ("Агата", "Бен", "Флинт", "Цезарь")
TIE = {"Бен": rolled("", 5), "Флинт": rolled("", 5)}


@given(st.lists(st.dictionaries(st.sampled_from(NAMES), st.integers(1, 12)), max_size=12))
def test_no_card_is_in_two_places_or_in_none(counts_by_round):
    deck = Deck(SEED)
    for counts in counts_by_round:
        hands = deck.deal(counts, {})
        assert {name: len(hand) for name, hand in hands.items()} == counts
        held = [card for hand in hands.values() for card in hand]
        assert sorted([*held, *deck.discards, *deck.left]) == sorted(DECK)
        deck.end_round()


def test_the_deck_lasts_until_a_joker_and_is_then_whole_again():
    deck, seen = Deck(SEED), []
    while not any(card.is_joker for card in seen):
        assert len(deck.left) == 54 - len(seen)
        seen += deck.deal({"Бен": 1}, {})["Бен"]
        assert deck.end_round() == seen[-1].is_joker
    assert len(set(seen)) == len(seen)
    assert (len(deck.left), sum(card.is_joker for card in deck.left)) == (54, 2)
    assert deck.left != Deck(SEED).left


def test_a_joker_that_was_not_kept_still_has_the_deck_shuffled():
    posts = {"Бен": rolled("Рывок: нет\nКарта: 5♦", 9), "Флинт": rolled("", 2)}
    result = resolved(rounds(posts), chase(runner("Бен"), runner("Флинт"), '[turns.1.cards]\n"Бен" = ["джокер", "5б"]'))
    assert (column(result, "kept")["Бен"], result["reshuffled"]) == ("5♦", True)


def test_a_seeded_die_aces():
    rolls = [roll_acing(SEED, 6, number) for number in range(600)]
    assert not any(roll % 6 == 0 for roll in rolls)
    assert 70 < sum(roll > 6 for roll in rolls) < 130


def test_no_card_is_dealt_before_the_last_roll():
    text, game = rounds({"Бен": rolled("", 5)}), chase(runner("Бен"), runner("Флинт"))
    assert column(resolved(text, game), "hand") == {"Бен": None, "Флинт": None}
    assert not set(post_for(text, game)) & set("♠♥♦♣")


_ORDERS = st.sampled_from(["Рывок: оторваться", "Рывок: нагнать\nАтака: Бен", "Рывок: нет", "Отрываюсь, бью Агату."])
_ROUND = st.fixed_dictionaries(
    {name: st.builds(rolled, _ORDERS, st.integers(1, 15), st.integers(1, 5)) for name in NAMES}
)


@settings(max_examples=40)
@given(st.lists(_ROUND, min_size=1, max_size=4), st.sampled_from(["author", "raise"]), st.permutations(NAMES))
def test_tokens_stay_at_or_above_zero_and_the_order_of_posts_does_not_matter(posts, variant, order):
    game = chase(*map(runner, NAMES), top=f'variant = "{variant}"')
    text, shuffled = rounds(*posts), rounds(*({name: one[name] for name in order} for one in posts))
    for number in range(1, len(posts) + 1):
        result = resolved(text, game, number)
        assert min(column(result, "tokens").values()) >= 0
        assert result == resolved(shuffled, game, number)


def test_a_player_verifies_the_deal_with_one_command(cli):
    ran = cli("verify", FIXTURES / "chase/road.txt")
    # The successes and raises of the six rounds.
    assert (ran.status, ran.out.splitlines()[-1]) == (0, f"Всё сходится. Проверено карт: {3 + 3 + 2 + 2 + 2 + 3}.")


def test_a_swapped_card_is_caught():
    is_fair, proof = verify_deal(ROAD.replace("Агата Кроу — J♦", "Агата Кроу — A♦"))
    assert not is_fair
    assert [line for line in proof.splitlines() if "✗" in line] == [
        "✗ Раунд 3, Агата Кроу: в посте A♦, а из колоды выходит J♦"
    ]


def test_another_seed_does_not_match_the_fingerprint(cli):
    assert cli("verify", FIXTURES / "chase/road.txt", "--seed", "a luckier one").status == 1


def test_a_missing_page_is_not_called_cheating():
    is_fair, proof = verify_deal(ROAD.replace("Сдано в раунде 3", "…"))
    assert is_fair
    assert "раунда 3" in proof
    assert "Всё сходится" not in proof


def test_verify_says_what_it_lacks(cli):
    example = FIXTURES / "examples/chase.txt"
    assert [cli("verify", example, *words).status for words in ([], ["--seed", SEED])] == [2, 2]


def test_the_fingerprint_is_posted_once_and_binds_the_gm():
    game, other = (chase(runner("Бен"), runner("Флинт"), seed=seed) for seed in (SEED, SEED + "!"))
    line = deck_fingerprint(game)
    promised = room(gm(f"Раунд 1.\n{line}"), *TIE.items())
    assert line in post_for(rounds(TIE), game)
    assert line not in post_for(promised, game)
    assert blocking(resolved(promised, other)) == ["seed-changed"]


def test_a_change_to_a_deal_already_posted_is_noticed():
    game = chase(runner("Бен"), runner("Флинт"))
    text = room(gm("Раунд 1."), *TIE.items(), gm(post_for(rounds(TIE), game)), *TIE.items())
    assert blocking(resolved(text, game)) == []
    changed = chase(runner("Бен"), runner("Флинт"), '[turns.1.modifiers]\n"Бен" = -2')
    assert blocking(resolved(text, changed)) == ["deal-changed"]


def test_an_npc_that_is_added_later_is_offered_the_round_in_which_it_joins():
    game = (runner("Бен"), runner("Флинт"))
    text = room(gm("Раунд 1."), *TIE.items(), gm(post_for(rounds(TIE), chase(*game))), *TIE.items())
    game += (runner("Агент", "npc = true", "modifier = 8"),)
    (answer,) = (one["toml"] for one in resolved(text, chase(*game))["questions"] if one["code"] == "joined-later")
    assert "joined = 2" in answer
    assert not {"joined-later", "deal-changed"} & set(blocking(resolved(text, chase(*game, answer))))


def test_a_seed_does_not_serve_two_chases():
    game = chase(runner("Бен"), runner("Флинт"))
    first = [gm("Раунд 1."), *TIE.items(), gm(post_for(rounds(TIE), game)), gm("Погоня окончена.")]
    assert blocking(resolved(room(*first, gm("Раунд 1."), *TIE.items()), game)) == ["seed-known"]


def test_init_writes_a_fresh_seed_with_its_fingerprint(cli, tmp_path):
    first, second = (cli("init", FIXTURES / "chase/road.txt").out for _ in range(2))
    game = parse_campaign(first)
    assert (game.system, game.rules.sheets["Агата Кроу"].die.sides) == ("chase", 10)
    assert len(game.seed) >= 32
    assert game.seed != parse_campaign(second).seed
    (tmp_path / "game.toml").write_text(first, encoding="utf-8")
    assert cli("fingerprint", "--campaign", tmp_path / "game.toml").out in first
