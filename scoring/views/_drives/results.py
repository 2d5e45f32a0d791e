"""Taking a result, from a table's phone or the organiser's screen."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect

from scoring.access import Request
from scoring.drives._pads import sides_of, tell_tricks
from scoring.drives._results import Differs, Result, enter_result
from scoring.drives._store import cards_of
from scoring.models._drives import Drive
from scoring.rules.reading import Refusal

from ..tickets import given_number, read_ticket


def take_result(
    request: Request,
    drive: Drive,
    page: Callable[..., HttpResponse],
    address: str,
    own_table: int | None = None,
) -> HttpResponse:
    """`page` draws the page at `address`, with a status and any question or fault."""
    if request.method != "POST":
        return redirect(address)
    # An Undo of a result that was dropped as equal must not take back the other phone's.
    aim = request.POST.get("aim")
    idle = aim and drive.changes.filter(request_key=aim, kind="nothing").exists()
    if request.POST.get("answer") != "drop" and not idle:
        result = _read(request, own_table)
        try:
            enter_result(drive, read_ticket(request), result, organiser=own_table is None)
        except Refusal as fault:
            where = f"Deal {result.deal}, table {result.table}"
            return page(422, fault=f"{where}, {_told(drive, result, result.tricks)}: {fault}")
        except Differs as differs:
            question: dict[str, Any] = {
                "result": result,
                "seats": request.POST["seats"],
                "saved": differs.saved,
                "theirs": _told(drive, result, differs.saved),
                "mine": _told(drive, result, result.tricks),
            }
            return page(409, question=question)
    return page() if request.htmx else redirect(address)


def _read(request: Request, own_table: int | None) -> Result:
    given = request.POST
    deal, tricks = given_number(given, "deal"), given_number(given, "tricks")
    table = own_table or given_number(given, "table")
    seats = given.get("seats", "").split(".")
    readable = len(seats) == 4 and all(seat.isdecimal() and len(seat) < 4 for seat in seats)
    if not (deal and table and readable) or (tricks is None and not given.get("was")):
        raise BadRequest("The result is missing or malformed.")
    return Result(deal, table, tuple(map(int, seats)), tricks, given_number(given, "was"))


def _told(drive: Drive, result: Result, tricks: int | None) -> str:
    names = {card.number: card.seat_name for card in cards_of(drive, result.seats)}
    known = dict.fromkeys(result.seats, "?") | names
    return tell_tricks(tricks, sides_of(list(result.seats), known))
