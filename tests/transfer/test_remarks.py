import pytest

from scoring.actions import matches
from scoring.transfer.plan import plan_import
from tests.helpers import ticket

from .files import WINTER, bring_in, exported, game, read, table


def remarks(club, content, **answers):
    return " ".join(plan_import(club, read(club, content, **answers)).remarks)


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        # Six points, and then all seven odd tricks.
        (game(first=13), ""),
        (game(first=14), "Check row 2. 14 is more than one deal could reach in a game to 7."),
        (game("2199-01-08"), "Check row 2. Its date is in the future."),
        (game(also=",Bea"), "Check row 2. The winner has the lower score."),
        (game(first=45, second=42, also=",Bea,Scotch Whist"), ""),
        (
            '2025-01-08,1,"Ann, Cal",45,"Bea, Dev",3,,Scotch Whist',
            "Check row 2. Partners are joined with &, not a comma.",
        ),
    ],
)
def test_likely_slips_are_remarked_on_and_still_imported(club, row, remark):
    content = table(row, also=",Winner,Game")
    assert remarks(club, content) == remark
    bring_in(club, content)
    assert club.matches.count() == 1


def test_a_repeat_that_was_deleted_is_pointed_out(club):
    bring_in(club, WINTER)
    match = club.matches.first()
    matches.delete(match, ticket(match))
    assert remarks(club, WINTER) == "Of those already here, 1 match is under Deleted matches."


def test_an_edited_export_is_said_to_change_nothing(club):
    bring_in(club, WINTER)
    games = exported(club, "games")
    assert remarks(club, games) == ""
    assert remarks(club, games.replace(",45,", ",46,")).endswith("differs from the club’s: 5.")


def test_the_same_games_under_the_other_order_of_day_and_month(club):
    content = table(game("03/02/2025"))
    bring_in(club, content, dates="dmy")
    assert remarks(club, content, dates="dmy") == ""
    assert "another way, 1 match is already here" in remarks(club, content, dates="mdy")
