"""Who plays in a drive: the list it starts from, and those who come and go."""

import secrets
from contextlib import suppress
from random import Random

import pytest
from django.urls import reverse

from scoring.drives import _people
from scoring.drives._lists import read_list
from scoring.drives._store import cards_of
from scoring.rules.reading import Refusal
from tests.helpers import text_of, ticket

from .helpers import at, begin, enter, play, played, sitting_for, totals


@pytest.mark.parametrize(
    "typed",
    [
        "Ann\nBea\nCal\nDev",
        "1. Ann\r\n2. Bea\r\n\r\n3) Cal\r\n4 Dev\r\n",
        "Friday:\n• Ann & Bea\n- Cal and Dev",
        "Ann, Bea, Cal; Dev",
        "Name\nAnn\nBea\nCal\nDev",
    ],
)
def test_a_list_reads_the_same_however_it_was_typed(typed):
    assert [each.names for each in read_list(typed)] == [("Ann",), ("Bea",), ("Cal",), ("Dev",)]


def test_a_list_gives_groups_guests_and_shared_cards():
    ann, pair, guest = read_list("Ann (Ladies)\nBea / Cal\nguest")
    assert (ann.group, pair.names, guest.guests) == ("Ladies", ("Bea", "Cal"), (0,))


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("Ann\nBea\nCal", "A drive needs four players at least"),
        ("Ann\nBea\nCal\nann", "is on the list twice"),
        ("Lee, Ann\nDay, Bea\nFox, Cal\nOrr, Dev", "is one player or two"),
    ],
)
def test_a_bad_list_is_refused_and_kept(club, scorer, typed, fault):
    data = {"key": secrets.token_hex(8), "club": club.uuid, "names": typed}
    page = scorer.post(reverse("new_drive"), data)
    assert page.status_code == 422
    assert fault in text_of(page)
    assert typed in page.content.decode()
    assert not club.drives.exists()


def test_starting_twice_makes_one_drive(club, scorer):
    data = {"key": secrets.token_hex(8), "club": club.uuid, "names": "A\nB\nC\nD\nE\nF\nG\nH"}
    first, again = (scorer.post(reverse("new_drive"), data) for _ in range(2))
    assert first.url == again.url
    assert club.drives.get().sittings.count() == 2


def test_an_arrival_sent_twice_gets_one_card(club, scorer):
    drive = begin(club)
    data = {"key": secrets.token_hex(8), "do": "arrive", "name": "Zoe"}
    assert [scorer.post(at("drive_people", drive), data).status_code for _ in "12"] == [302, 302]
    assert [str(card) for card in cards_of(drive)][8:] == ["Zoe"]


def test_a_swap_from_a_stale_page_is_refused(club):
    drive = begin(club)
    one, other = list(_people.places_of(drive, cards_of(drive)))[3:5]
    play(drive, 1, 9, 5)
    with pytest.raises(Refusal, match="Play has moved on"):
        _people.swap(drive, ticket(), one, other)


@pytest.mark.parametrize("movement", ["losers", "winners", "pairs", "mixer"])
def test_coming_going_and_correcting_never_seat_a_card_twice_or_lose_a_trick(club, movement):
    dice = Random(movement)
    drive = begin(club, 14, movement=movement, deals=6, rest=6)
    for deal in range(1, 7):
        card = dice.randrange(14)
        _people.arrive(drive, ticket(), f"Late {deal}")
        _people.withdraw(drive, ticket(), card, gone=dice.random() < 0.7)
        _people.hand_over(drive, ticket(), dice.randrange(14), f"Helper {deal}")
        with suppress(Refusal):
            places = list(_people.places_of(drive, cards_of(drive)))
            _people.swap(drive, ticket(), *dice.sample(places, 2))
        tables = drive.sittings.filter(round=deal).count()
        taken = [dice.randrange(14) for _ in range(tables)]
        play(drive, deal, *taken)
        enter(drive, deal, 1, 13 - taken[0], was=taken[0])
        assert sitting_for(drive, deal, 1).entered == 1

    counted = [0] * 20
    for each in played(drive).rounds:
        everyone = [*each.resting, *(card for table in each.tables for card in table.seats)]
        assert len(everyone) == len(set(everyone))
        for card in each.resting:
            counted[card] += 6
        for table in each.tables:
            for seat, card in enumerate(table.seats):
                counted[card] += 13 - table.tricks[0] if seat % 2 else table.tricks[0]
    assert totals(drive) == counted
