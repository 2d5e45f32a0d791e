"""What both games share: the deal moving round, and the entries that are not deals."""

import pytest

from tests.helpers import score_of, scotch_deal

from .tables import last_game, scotch, standing, whist_deal

MISDEAL = {"misdeal": True}


def test_an_empty_sheet():
    score = score_of(first_dealer=3)
    assert (score.games, score.totals, score.winners) == ((), (0, 0), ())
    assert (score.next_dealer, score.next_leader) == (3, 0)


def test_the_deal_moves_left_after_deals_and_misdeals_and_across_games():
    score = score_of(7, MISDEAL, 13, 7, first_dealer=2)
    assert [row.dealer for row in score.rows] == [2, 3, 0, 1]
    assert [row.label for row in score.rows] == ["Deal 1", "Misdeal", "Deal 2", "Deal 3"]
    assert (score.rows[1].points, score.next_dealer, score.deals) == ((0, 0), 2, 3)


@pytest.mark.parametrize("entry", [whist_deal(7, dealer=2), MISDEAL | {"dealer": 2}])
def test_the_deal_moves_on_from_whoever_really_dealt(entry):
    assert [row.dealer for row in score_of(entry, 7).rows] == [2, 3]


@pytest.mark.parametrize("entry", [standing(1, 0), {"result": [7, 0]}])
def test_adjustments_and_results_do_not_move_the_deal(entry):
    score = score_of(7, entry)
    assert (score.rows[1].dealer, score.next_dealer) == (None, 1)


def test_a_scotch_revoke_moves_the_deal():
    score = scotch({"revokes": [{"side": 0}]}, players=5, first_dealer=4, games_to_win=2)
    assert score.next_dealer == 0


def test_an_adjustment_adds_and_takes():
    row = score_of(9, standing(-1, 4)).rows[1]
    assert (row.points, row.count.totals, row.count.reasons) == ((-1, 4), (2, 4), ("", ""))


def test_an_adjustment_is_held_between_nothing_and_one_short():
    game = last_game(9, standing(-5, 20))
    assert (game.totals, game.winners, game.rows[1].points) == ((0, 6), (), (-3, 6))
    assert game.rows[1].count.reasons == ("−5, held at 0", "+20, held at 6")


def test_an_adjustment_after_a_game_begins_the_next():
    assert [game.totals for game in score_of(13, standing(0, 2)).games] == [(7, 0), (0, 2)]


def test_a_result_replaces_the_totals():
    game = last_game(12, {"result": [4, 7]})
    assert (game.totals, game.winners, game.rows[1].points) == ((4, 7), (1,), (-2, 7))


def test_a_conceded_game_goes_to_the_side_named():
    game = last_game({"result": [4, 1], "winners": [1]}, preset="short")
    assert (game.totals, game.winners, game.value) == ((4, 1), (1,), 1)


def test_a_scotch_result_may_be_shared():
    assert scotch({"result": [41, 3, 41], "winners": [2, 0]}, players=3).winners == (0, 2)


def test_between_games_the_next_entry_starts_from_nothing():
    score = score_of(4, 13)
    assert (score.totals, score.standing) == ((7, 3), (0, 0))
    assert score_of(4).standing == (0, 3)


def test_entries_after_the_match_are_kept_but_never_scored():
    score = score_of(13, 13, 0, MISDEAL, {"result": [0, 7]})
    assert (score.winners, score.games_won, score.totals) == ((0,), (2, 0), (7, 0))
    assert [(row.number, row.label) for row in score.uncounted] == [
        (3, "Deal 3"),
        (4, "Misdeal"),
        (5, "Result"),
    ]
    assert (score.next_dealer, score.next_leader, len(score.all_rows)) == (None, None, 5)


@pytest.mark.parametrize(
    ("totals", "rules", "hints"),
    [
        ((4, 0), {}, []),
        ((5, 6), {}, ["Ann & Cal need 2: 8 tricks will do", "Bea & Dev need 1: 7 tricks will do"]),
        ((4, 0), {"preset": "short"}, ["No honours for Ann & Cal at four"]),
        ((0, 3), {"preset": "short"}, ["Bea & Dev need 2: 8 tricks or three honours will do"]),
        (
            (4, 0),
            {"preset": "short", "trump_order": ["NT"]},
            ["Ann & Cal need 1: 7 tricks will do"],
        ),
    ],
)
def test_whist_hints(totals, rules, hints):
    assert [hint.text for hint in score_of(standing(*totals), **rules).hints] == hints


def test_scotch_hints():
    assert [(hint.side, hint.text) for hint in scotch(standing(29, 31, 30), players=3).hints] == [
        (1, "Bea needs 10: the Ten alone wins it"),
        (2, "Cal needs 11: the Jack is enough, but counts last"),
    ]


def test_a_finished_game_has_no_hints():
    assert score_of(1, 13).hints == []
    assert scotch(standing(40, 40), scotch_deal([5, 4], [0] * 5), sides=2).hints == []
