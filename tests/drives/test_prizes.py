"""Prizes and the league. In one deal, Ann and Bea take 9 tricks, and Eve and Fay take 5."""

import secrets

import pytest
from django.urls import reverse

from scoring.drives._league import league_of
from tests.helpers import text_of

from .helpers import at, begin, play


@pytest.fixture
def drive(club):
    drive = begin(club, deals=1)
    play(drive, 1, 9, 5)
    return drive


def test_those_level_share_a_prize(drive, scorer):
    told = scorer.get(at("drive_prizes", drive)).context["plain"].splitlines()
    assert "First: Ann and Bea, 9 (shared)" in told
    assert "Third: Gus and Hal, 8 (shared)" in told
    assert "Booby prize: Cal and Dev, 4 (shared)" in told


def test_the_loser_of_a_cut_takes_the_next_prize(drive, scorer):
    address = at("drive_prizes", drive)
    first = scorer.get(address).context["awards"][0].prize.key
    refused = scorer.post(address, {"key": secrets.token_hex(8), "prize": first, "card": 2})
    assert "Only those who are level can cut" in text_of(refused)

    scorer.post(address, {"key": secrets.token_hex(8), "prize": first, "card": 1})

    told = scorer.get(address).context["plain"].splitlines()
    assert {"First: Bea, 9 (on a cut)", "Second: Ann, 9"} <= set(told)


@pytest.mark.parametrize(
    ("by", "number", "leader"),
    [("total", 1, ("Gus", "18")), ("average", 2, ("Gus", "9.00")), ("best", 1, ("Cal", "11"))],
)
def test_the_league_counts_finished_drives(club, drive, by, number, leader):
    play(begin(club, deals=1), 1, 2, 3)
    play(begin(club, deals=2), 1, 13, 13)
    count, (first, second, third, *_) = league_of(club, club.drives.visible(), by, number)
    assert (count, (first.player.name, first.score)) == (2, leader)
    assert (first.place, second.place, third.place) == (1, 1, 3)


def test_the_league_downloads_as_a_table(drive, scorer):
    file = scorer.get(reverse("league"), {"csv": ""}).getvalue().decode("utf-8-sig")
    assert file.splitlines()[:2] == ["Place,Player,Drives,Total", "1,Ann,1,9"]
