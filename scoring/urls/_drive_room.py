from django.urls import path

from scoring.views._drives import league, prizes, room

from ._drives import DRIVE

urlpatterns = [
    path(f"{DRIVE}board/", room.board, name="drive_board"),
    path(f"{DRIVE}cards/", room.cards, name="drive_cards"),
    path(f"{DRIVE}cards/<int:card>/", room.own_card, name="drive_card"),
    path(f"{DRIVE}prizes/", prizes.prizes, name="drive_prizes"),
    path("league/", league.league, name="league"),
]
