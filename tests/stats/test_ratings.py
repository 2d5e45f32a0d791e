from datetime import date, timedelta

from scoring.rules.games import GAMES
from scoring.rules.table import Table
from scoring.stats.pairing import most_even
from scoring.stats.ratings import Rating, rate
from tests.helpers import NAMES, text_of

from .helpers import imported, one_game, standings, win


def table_of(game, names, sides):
    return Table(GAMES[game].layout_for(len(names), sides), tuple(names))


def test_a_rating_is_provisional_under_ten_matches_and_ranks_below_settled_ones(club):
    imported(club, *[one_game(0)] * 9)
    assert standings(club)["Ann"].rating.provisional
    win(club, "Eve Fay", "Ann Cal")
    rows = standings(club)
    assert [name for name, row in rows.items() if not row.rating.provisional] == ["Ann", "Cal"]
    assert list(rows)[:2] == ["Ann", "Cal"]


def test_beating_strong_players_earns_more_than_beating_weak_ones(club):
    imported(club, *[one_game(13)] * 3)
    win(club, "Eve Fay", "Ann Cal")
    win(club, "Gus Hal", "Bea Dev")
    rows = standings(club)
    assert rows["Eve"].rating.points > 1029 > rows["Gus"].rating.points > 1000


def test_a_long_history_is_thinned_but_keeps_both_its_ends():
    ann, bea, first = Rating(), Rating(), date(2020, 1, 1)
    for days in range(1000):
        rate([[ann], [bea]], [days % 3 % 2], first + timedelta(days))
    history = ann.history()
    assert 30 <= len(history) <= 61
    assert history == sorted(history)
    assert (history[0][0], history[-1]) == (first, (first + timedelta(999), ann.points))


def test_the_strongest_is_paired_with_the_weakest(club):
    win(club, "Ann Bea", "Cal Dev")
    win(club, "Ann Cal", "Bea Dev")
    pairing = most_even(club, "whist", table_of("whist", ["Ann", "Cal", "bea", "Dev"], 2))
    assert pairing.table.side_names == ("Ann & Dev", "Cal & bea")
    assert pairing.seats == [0, 1, 3, 2]
    assert pairing.sides == [("Ann & Dev", "50%"), ("Cal & bea", "50%")]
    assert most_even(club, "whist", pairing.table).as_seated


def test_eight_players_are_spread_over_four_pairs(club):
    result = {"result": [41, 0]}
    imported(club, one_game(result, game="scotch_whist", players=8, sides=2))
    winners = set(NAMES[::2])
    names = most_even(club, "scotch_whist", table_of("scotch_whist", NAMES, 4)).table.names
    assert sorted(names) == NAMES
    assert [len(winners & set(names[side::4])) for side in range(4)] == [1, 1, 1, 1]


def test_there_is_no_offer_without_partners_or_ratings_or_a_whole_table(club, scorer):
    def offer(game, sides, *names):
        response = scorer.get(f"/new/{game}/even/", {"sides": sides, "player": names})
        assert response.status_code == 200
        return text_of(response)

    win(club, "Ann Cal", "Bea Dev")
    assert "Seat us that way" in offer("whist", 2, *NAMES[:4])
    assert offer("whist", 2, *NAMES[4:]) == ""
    assert offer("whist", 2, *NAMES[:3]) == ""
    assert offer("whist", 2, "Ann", "ann", "Bea", "Cal") == ""
    assert offer("whist", "9" * 5000, *NAMES[:4]) == ""
    assert offer("whist", 2, "Ann", "\0", "Bea", "Cal") == ""
    assert offer("scotch-whist", 4, *NAMES[:4]) == ""
