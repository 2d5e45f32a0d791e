"""Revokes at Whist. Side 0 is Ann and Cal, whose tricks and honours the deals give."""

import pytest

from .tables import last_game, refusal, standing, whist_deal


@pytest.mark.parametrize(
    ("preset", "tricks", "offenders", "totals"),
    [
        ("standard", 9, [0], (1, 0)),
        ("standard", 7, [0], (0, 2)),
        ("standard", 7, [1], (3, 0)),
        ("standard", 9, [0, 0], (0, 2)),
        pytest.param("standard", 1, [0], (0, 7), id="all they have"),
        pytest.param("standard", 12, [0, 1], (6, 0), id="netted first"),
        ("standard", 9, [0, 0, 1], (1, 0)),
        ("short", 9, [0], (0, 1)),
        ("long", 9, [1], (6, 0)),
    ],
)
def test_tricks_move_to_the_opponents(preset, tricks, offenders, totals):
    deal = whist_deal(tricks, None, *[(side, "tricks") for side in offenders])
    game = last_game(deal, preset=preset)
    assert game.totals == totals
    assert game.rows[0].tricks == (tricks, 13 - tricks)


def test_the_penalty_is_tricks_unless_another_is_named():
    assert last_game({"tricks": [9, 4], "revokes": [{"side": 0}]}, preset="long").totals == (0, 1)


@pytest.mark.parametrize(
    ("before", "revokes", "totals"),
    [
        ((5, 2), [(0, "add")], (6, 5)),
        ((5, 2), [(0, "deduct")], (3, 2)),
        pytest.param((1, 2), [(0, "deduct")], (1, 2), id="not below nothing"),
        pytest.param((1, 2), [(1, "add"), (0, "deduct")], (4, 2), id="deduct before add"),
        ((5, 2), [(0, "add"), (0, "deduct"), (0, "tricks")], (2, 8)),
    ],
)
def test_points_are_added_or_deducted_before_the_odd_trick(before, revokes, totals):
    game = last_game(standing(*before), whist_deal(7, None, *revokes), preset="long")
    assert game.totals == totals


def test_the_penalty_wins_ahead_of_thirteen_tricks_and_four_honours():
    # Cavendish, Laws and Principles of Whist (1889), Law 72.
    game = last_game(standing(2, 0), whist_deal(0, 0, (1, "add")), preset="short")
    assert (game.totals, game.value) == ((5, 0), 3)
    assert game.why == "Ann & Cal reached 5 on the penalty for a revoke."


def test_each_revoke_is_a_step_so_a_second_is_not_counted_after_the_game():
    deal = whist_deal(6, None, (1, "add"), (1, "add"))
    assert last_game(standing(2, 0), deal, preset="short").totals == (5, 0)


@pytest.mark.parametrize(
    ("deal", "totals"),
    [
        pytest.param(whist_deal(13, 2, (0, "tricks")), (4, 0), id="by tricks"),
        pytest.param(whist_deal(7, 4, (0, "tricks")), (4, 3), id="by honours"),
        pytest.param(whist_deal(0, 2, (0, "add"), (1, "add")), (4, 4), id="both sides"),
    ],
)
def test_offenders_stop_one_short_of_the_game(deal, totals):
    game = last_game(standing(3, 0), deal, preset="short")
    assert (game.totals, game.winners) == (totals, ())


def test_the_opponents_may_still_win_by_honours_after_the_offenders_are_held():
    game = last_game(standing(3, 2), whist_deal(13, 0, (0, "tricks")), preset="short")
    assert (game.totals, game.winners) == ((4, 6), (1,))


def test_offenders_may_win_on_the_next_deal():
    assert last_game(standing(5, 0), whist_deal(13, None, (0, "tricks")), 7).totals == (7, 0)


def test_the_sheet_says_what_the_revoke_cost():
    reasons = last_game(standing(5, 0), whist_deal(12, None, (0, "tricks"))).rows[-1].count.reasons
    assert reasons == (
        "2 tricks given up for revoking, 4 odd tricks, held at 6 for revoking",
        "2 tricks from a revoke",
    )


@pytest.mark.parametrize(("offenders", "tricks"), [(0, 8), (1, 5)])
def test_tricks_that_win_the_game_are_told_as_counted(offenders, tricks):
    game = last_game(standing(6, 6), whist_deal(tricks, None, (offenders, "tricks")))
    assert game.winners == (1 - offenders,)
    assert game.rows[-1].count.reasons[offenders] == "2 tricks given up for revoking"


def test_being_held_is_told_once():
    game = last_game(standing(3, 0), whist_deal(13, 4, (0, "add")), preset="short")
    assert game.rows[-1].count.reasons[0] == "7 odd tricks, 4 for honours, held at 4 for revoking"


@pytest.mark.parametrize("penalty", ["add", "deduct"])
def test_standard_whist_has_no_penalty_in_points(penalty):
    assert "costs 2 tricks" in refusal(whist_deal(7, None, (0, penalty)))
