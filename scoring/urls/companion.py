from django.urls import path

from scoring.rules.games import _WITH_COMPANION
from scoring.views import companion, cut

from .table import MATCH

urlpatterns = [
    *(
        path(f"cut/{game.replace('_', '-')}/", cut.cut, {"game": game}, name="cut")
        for game in _WITH_COMPANION
    ),
    path("who-takes-this-trick/", companion.trick_judge, name="trick_judge"),
    path(f"{MATCH}how-to-play/", companion.how_to_play, name="how_to_play"),
    path(f"{MATCH}deal-guide/", companion.deal_guide, name="deal_guide"),
    path(f"{MATCH}trick-by-trick/", companion.tally, name="tally"),
    path(f"{MATCH}card-by-card/", companion.card_by_card, name="card_by_card"),
    path(f"{MATCH}entries/<int:number>/play/", companion.played_deal, name="played_deal"),
]
