"""Odd tricks, honours, game values and rubber points. A number is Ann and Cal's tricks."""

import pytest

from tests.helpers import score_of

from .tables import last_game, standing, whist_deal


@pytest.mark.parametrize(
    ("tricks", "points"),
    [(0, (0, 7)), (1, (0, 6)), (6, (0, 1)), (7, (1, 0)), (9, (3, 0)), (13, (7, 0))],
)
def test_each_trick_over_six_scores_one(tricks, points):
    assert score_of(tricks).rows[0].points == points


@pytest.mark.parametrize(("preset", "target"), [("standard", 7), ("short", 5), ("long", 10)])
def test_a_game_ends_at_its_presets_target(preset, target):
    assert last_game(*[7] * (target - 1), preset=preset).winners == ()
    assert last_game(*[7] * target, preset=preset).winners == (0,)


def test_the_winning_deal_counts_in_full():
    # Foster's Complete Hoyle (1914): six and five odd tricks make eleven.
    game = last_game(standing(6, 0), 11)
    assert (game.totals, game.why) == ((11, 0), "Ann & Cal reached 7 with 5 odd tricks.")


def test_nothing_carries_over_to_the_next_game():
    score = score_of(4, 12, 12, 6)
    assert [game.totals for game in score.games] == [(12, 3), (0, 1)]


@pytest.mark.parametrize("preset", ["standard", "short", "long"])
def test_a_match_is_a_rubber_by_default(preset):
    won, lost = {"result": [10, 0]}, {"result": [0, 10]}
    assert score_of(won, lost, preset=preset).winners == ()
    assert score_of(won, lost, lost, preset=preset).winners == (1,)


def test_a_table_may_choose_its_target_and_games():
    assert score_of(9, target=3, games_to_win=1).winners == (0,)
    assert score_of(*[13] * 4, games_to_win=5).winners == ()
    assert score_of(*[13] * 5, games_to_win=5).games_won == (5, 0)


@pytest.mark.parametrize("preset", ["short", "long"])
@pytest.mark.parametrize(
    ("held", "totals"), [(0, (0, 5)), (1, (0, 3)), (2, (0, 1)), (3, (2, 1)), (4, (4, 1))]
)
def test_three_honours_score_two_and_four_score_four(preset, held, totals):
    assert last_game(whist_deal(6, held), preset=preset).totals == totals


def test_honours_count_only_where_the_rules_say():
    assert last_game(whist_deal(7, 4)).totals == (1, 0)
    assert last_game(whist_deal(7, 4), honours=True).totals == (5, 0)
    assert last_game(whist_deal(7, 4), preset="short", honours=False).totals == (1, 0)


def test_no_trumps_has_no_honours():
    assert last_game(whist_deal(7, 4, trump="NT"), preset="long").totals == (1, 0)
    assert last_game(whist_deal(7, 4), preset="long", trump_order=["NT"]).totals == (1, 0)


@pytest.mark.parametrize(("preset", "total", "word"), [("short", 4, "four"), ("long", 9, "nine")])
def test_a_side_one_short_scores_no_honours(preset, total, word):
    game = last_game(standing(total, 0), whist_deal(6, 4), preset=preset)
    assert (game.totals, game.winners) == ((total, 1), ())
    assert game.rows[-1].count.reasons == (f"honours do not count at {word}", "1 odd trick")


def test_a_side_that_gets_to_one_short_during_the_deal_keeps_its_honours():
    game = last_game(standing(3, 0), whist_deal(7, 3), preset="short")
    assert (game.totals, game.why) == ((6, 0), "Ann & Cal reached 5 with three honours.")


def test_tricks_count_before_honours_and_save_the_treble():
    # Foster's Complete Hoyle (1914).
    game = last_game(standing(3, 0), whist_deal(4, 3), preset="short")
    assert (game.totals, game.winners, game.value) == ((5, 3), (0,), 1)


def test_honours_never_count_once_tricks_have_won_the_game():
    # Foster's Complete Hoyle (1914).
    game = last_game(standing(3, 0), whist_deal(8, 0), preset="short")
    assert (game.totals, game.value) == ((5, 0), 3)
    assert game.rows[-1].count.reasons[1] == "4 for honours (not counted: the game was over)"
    assert last_game(whist_deal(11, 4), preset="short").totals == (5, 0)


@pytest.mark.parametrize(
    ("rules", "target", "values"),
    [
        ({"preset": "standard"}, 7, [None] * 7),
        ({"preset": "short"}, 5, [3, 2, 2, 1, 1]),
        ({"preset": "long"}, 10, [2, 2, 2, 2, 2, 1, 1, 1, 1, 1]),
        ({"preset": "short", "target": 6}, 6, [3, 2, 2, 1, 1, 1]),
    ],
)
def test_a_games_value_follows_the_losers_score(rules, target, values):
    games = [last_game({"result": [losers, target]}, **rules) for losers in range(target)]
    assert [game.value for game in games] == values


def test_a_game_in_progress_has_no_value():
    assert last_game(9, preset="short").value is None


@pytest.mark.parametrize(
    ("games", "points"),
    [
        pytest.param([(5, 4), (1, 5), (5, 0)], 4, id="Enquire Within Upon Everything, para. 78"),
        pytest.param([(5, 3), (0, 5), (5, 3)], 1, id="Foster's smallest rubber"),
        pytest.param([(5, 0), (5, 0)], 8, id="Foster's bumper"),
        pytest.param([(2, 5), (4, 5)], 5, id="a double and a single to the second side"),
    ],
)
def test_rubber_points(games, points):
    results = [{"result": list(totals)} for totals in games]
    assert score_of(*results, preset="short").rubber_points == points


@pytest.mark.parametrize(
    ("games", "rules"),
    [
        (1, {"preset": "short"}),
        (1, {"preset": "short", "games_to_win": 1}),
        (3, {"preset": "short", "games_to_win": 3}),
        (2, {"preset": "long"}),
        (2, {"preset": "standard"}),
    ],
)
def test_only_a_finished_short_rubber_has_points(games, rules):
    assert score_of(*[{"result": [10, 0]}] * games, **rules).rubber_points is None


def test_fixed_trumps_run_across_games_and_only_deals_advance_them():
    entries = [13, {"misdeal": True}, standing(1, 0), 7, whist_deal(7, trump="C"), 7]
    score = score_of(*entries, trump_order=["H", "S", "NT"])
    assert [row.count.trump for row in score.rows] == ["H", None, None, "S", "C", "H"]
    assert score.next_trump == "S"
    assert score_of(7).next_trump is None


def test_feats_count_odd_tricks_and_slams():
    assert score_of(0).rows[0].count.feats == {"odd_tricks": (0, 7), "slams": (0, 1)}
    assert score_of(12).rows[0].count.feats == {"odd_tricks": (6, 0), "slams": (0, 0)}
