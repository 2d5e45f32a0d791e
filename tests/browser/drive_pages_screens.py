"""Setting up a drive, what it prints, and what the room sees."""

from django.urls import reverse

from scoring.drives._people import withdraw
from tests.drives.helpers import at, begin, play
from tests.helpers import ticket

from .drive_scoring_screens import NAMES

NINE = [*NAMES, "Beatrice", "Lawrence"]


def setting_up_a_drive(page, club):
    page.goto(reverse("new_drive"))
    yield "a new drive"
    drive = begin(club, NINE)
    play(drive, 1, 9, 5)
    withdraw(drive, ticket(), 3)
    for route in ("people", "corrections", "printing", "table_cards", "score_cards", "rules"):
        page.goto(at(f"drive_{route}", drive))
        yield f"a drive's {route}"
    page.goto(at("drive_paper", begin(club, NINE, on_paper=True)))
    yield "a drive's paper cards"


def the_room_at_a_drive(page, club):
    drive = begin(club, NINE, deals=2)
    play(drive, 1, 9, 5)
    for route in ("board", "cards"):
        page.goto(at(f"drive_{route}", drive))
        yield f"a drive's {route}"
    page.goto(at("drive_card", drive, 0))
    yield "a player's card"
    play(drive, 2, 7, 7)
    page.goto(at("drive_prizes", drive))
    yield "a drive's prizes"
    for route in ("league", "home", "history"):
        page.goto(reverse(route))
        yield f"{route}, with a drive"


TOURS = [setting_up_a_drive, the_room_at_a_drive]
