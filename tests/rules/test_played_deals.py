"""Deals written out card by card. Cards are a suit and a rank, and tricks are parted by commas."""

import random

import pytest

from tests.helpers import score_of

from .strategies import RANKS, SCOTCH_LAYOUTS, play_out
from .tables import refusal, scotch

# Foster's Complete Hoyle (1914): the illustrative deal of Catch the Ten.
CATCH_THE_TEN = """DQ DK D8 D9, CK CJ C8 CA, C7 C9 C6 S6, SJ SK SA S8, SQ DJ S9 DA,
    S7 D7 S10 CQ, D10 D6 HQ HA, H9 H6 HK H7, HJ H8 C10 H10"""
# The same book's Illustrative Whist Hands, No. 1.
WHIST_HAND = """CK C5 C7 C3, H10 HJ HQ H5, C2 C10 CQ CJ, H7 H3 H9 H8, S2 S5 SJ S9, CA H4 H6 D5,
    SA S6 S4 HK, D7 D2 DK DJ, DA H2 D3 D4, C9 D6 S3 D8, C8 D9 S7 S8, C6 D10 SK S10, C4 DQ HA SQ"""
# Ann holds the spades, Bea the hearts, Cal the diamonds and Dev the clubs.
A_SUIT_EACH = ",".join(f"S{rank} H{rank} D{rank} C{rank}" for rank in RANKS)
# Bea holds the two of spades, but keeps it until the last trick.
BEA_REVOKES = A_SUIT_EACH.replace("S2 H2", "H2 S2")


def played(tricks, trump="H", **more):
    return {"dealer": 3, "trump": trump, "play": [t.split() for t in tricks.split(",")]} | more


def test_fosters_catch_the_ten_deal_scores_thirty_to_two():
    row = scotch(played(CATCH_THE_TEN), sides=2).rows[0]
    assert (row.tricks, row.points, row.count.reasons[1]) == ((4, 5), (30, 2), "2 for cards")


def test_fosters_first_whist_hand_makes_eleven_tricks():
    row = score_of(played(WHIST_HAND)).rows[0]
    assert (row.tricks, row.points) == ((11, 2), (5, 0))


def test_honours_belong_to_the_side_dealt_them_and_not_to_their_captors():
    # Bea's Jack falls to Cal's Queen, and Dev ruffs with the King: two honours each.
    assert score_of(played(WHIST_HAND), preset="long").totals == (5, 0)
    assert score_of(played(A_SUIT_EACH, "S"), preset="long").totals == (11, 0)


def test_at_no_trumps_only_the_suit_led_can_win():
    assert score_of(played(A_SUIT_EACH, "NT"), preset="long").totals == (7, 0)


@pytest.mark.parametrize(
    ("game", "players", "sides"),
    [("whist", 4, 2), *(("scotch_whist", *layout) for layout in SCOTCH_LAYOUTS)],
)
def test_every_layout_agrees_with_a_separate_player_on_who_won_each_trick(game, players, sides):
    for seed in range(12):
        deal, winners = play_out(
            game, players, seed % players, "SHDC"[seed % 4], random.Random(seed)
        )
        row = score_of(deal, game=game, players=players, sides=sides).rows[0]
        assert [trick.winner for trick in row.entry.play] == winners
        taken = [seat % sides for seat in winners]
        assert row.tricks == tuple(taken.count(side) for side in range(sides))


@pytest.mark.parametrize("players", [2, 3])
def test_a_deal_played_out_can_be_counted_hand_by_hand(players):
    deal, winners = play_out("scotch_whist", players, 0, "H", random.Random(1))
    hands = [winners[start : start + 6] for start in range(0, len(winners), 6)]
    for_cards = sum(
        max(0, hand.count(seat) * players - 6) for hand in hands for seat in range(players)
    )
    assert sum(scotch(deal, players=players, count_cards="hand").totals) == 30 + for_cards


def test_a_revoke_in_the_play_is_refused_by_player_and_trick():
    assert refusal(played(BEA_REVOKES, "NT")).startswith("Entry 1: Bea revoked in trick 1:")
    assert "Bea revoked" in refusal(played(BEA_REVOKES, "NT", revokes=[{"side": 0}]))


def test_a_listed_revoke_is_penalised_whether_or_not_the_play_shows_it():
    assert score_of(played(BEA_REVOKES, "NT", revokes=[{"side": 1}])).totals == (7, 0)
    assert score_of(played(A_SUIT_EACH, "NT", revokes=[{"side": 0}])).totals == (5, 0)


def test_a_scotch_revoke_in_the_play_is_refused():
    # Dev throws a club on the first trick's diamond, and plays the diamond on the second.
    cards = CATCH_THE_TEN.replace("D8 D9, CK CJ C8", "D8 C8, CK CJ D9")
    assert "Dev revoked in trick 1" in refusal(played(cards), game="scotch_whist", sides=2)


@pytest.mark.parametrize(
    ("written", "instead", "message"),
    [
        ("C10 H10", "DQ H10", "trick 9: The Queen of Diamonds has already been played."),
        ("D8", "D5", "trick 1: The Five of Diamonds is not in this pack."),
        ("CJ", "JC", 'trick 2: "JC" is not a card.'),
        ("C7 C9", "C7", "trick 3: There must be 4 cards"),
        (", HJ H8 C10 H10", "", "A deal has 9 tricks, but this play has 8."),
    ],
)
def test_impossible_play_is_refused_at_its_trick(written, instead, message):
    assert message in refusal(played(CATCH_THE_TEN.replace(written, instead)), game="scotch_whist")


@pytest.mark.parametrize("key", ["dealer", "trump"])
def test_play_needs_its_dealer_and_trump(key):
    deal = played(WHIST_HAND)
    del deal[key]
    assert "must say its dealer and its trump" in refusal(deal)


def test_play_cannot_also_state_what_follows_from_it():
    assert 'cannot have "tricks"' in refusal(played(WHIST_HAND) | {"tricks": [11, 2]})
