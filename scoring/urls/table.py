from django.urls import path

from scoring.rules.games import GAMES
from scoring.views import (
    _next_partners,
    _paper,
    _stand_in,
    corrections,
    following,
    home,
    matches,
    table,
)

MATCH = "matches/<uuid:match_id>/"

urlpatterns = [
    path("", home.home, name="home"),
    *(
        path(f"new/{game.replace('_', '-')}/", matches.new_match, {"game": game}, name="new_match")
        for game in GAMES
    ),
    *(
        path(
            f"new/{game.replace('_', '-')}/paper/",
            _paper.paper_match,
            {"game": game},
            name="paper_match",
        )
        for game in GAMES
    ),
    path(MATCH, table.table, name="table"),
    path(f"{MATCH}entries/", table.add_entry, name="add_entry"),
    *(path(f"{MATCH}{name}/", table.step, {"name": name}, name=name) for name in table.STEPS),
    path(f"{MATCH}entries/<int:number>/", corrections.correct_entry, name="correct_entry"),
    path(
        f"{MATCH}entries/<int:number>/insert/",
        corrections.correct_entry,
        {"inserting": True},
        name="insert_entry",
    ),
    path(f"{MATCH}change/", matches.change_match, name="change_match"),
    path(f"{MATCH}stand-in/", _stand_in.stand_in, name="stand_in"),
    path(f"{MATCH}next-partners/", _next_partners.next_partners, name="next_partners"),
    path(f"{MATCH}rematch/", matches.rematch, name="rematch"),
    path(f"{MATCH}delete-for-good/", matches.delete_for_good, name="delete_for_good"),
    path(f"{MATCH}scoreboard/", following.scoreboard, name="scoreboard"),
    path(f"{MATCH}changes/", following.change_log, name="change_log"),
]
