from django.urls import path

from scoring.rules.games import GAMES
from scoring.views import _results, _seasons, history, players, statistics

PLAYER = "players/<uuid:player_id>/"

urlpatterns = [
    path("history/", history.history, name="history"),
    path("matches/<uuid:match_id>/report/", history.match_report, name="match_report"),
    path("results/", _results.results, name="results"),
    path("results/csv/", _results.results_csv, name="results_csv"),
    path("seasons/", _seasons.seasons, name="seasons"),
    path("seasons/<uuid:season_id>/", _seasons.change_season, name="change_season"),
    path("players/", statistics.standings, name="players"),
    path("players/partnerships/", statistics.partnerships, name="partnerships"),
    path("players/all/", players.roster, name="roster"),
    path(PLAYER, statistics.player, name="player"),
    path(f"{PLAYER}change/", players.change_player, name="change_player"),
    path(f"{PLAYER}retire/", players.retire_player, name="retire_player"),
    path(f"{PLAYER}merge/", players.merge_player, name="merge_player"),
    *(
        path(
            f"new/{game.replace('_', '-')}/even/",
            statistics.even_sides,
            {"game": game},
            name="even_sides",
        )
        for game in GAMES
    ),
]
