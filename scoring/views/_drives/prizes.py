"""The prize list, to read out, print or copy."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from scoring.access import Request
from scoring.drives._prizes import award_lines, awards_of, record_cut
from scoring.drives._room import is_secret, room_of
from scoring.models import Role
from scoring.rules.reading import Refusal
from scoring.rules.words import counted

from ..tickets import given_number, read_ticket
from .room import require_shown

# The names that fit one side of paper, in each size of a leaf's type.
_PRINT_SIZES = {"grand": 14, "ample": 22}


@require_http_methods(["GET", "HEAD", "POST"])
def prizes(request: Request, drive_id: UUID) -> HttpResponse:
    cutting, fault = request.method == "POST", ""
    member, drive = require_shown(request, drive_id, Role.SCORE if cutting else Role.WATCH)
    if cutting:
        card = given_number(request.POST, "card")
        try:
            if card is None and request.POST.get("card") != "shared":
                raise Refusal("Choose who won the cut.")
            record_cut(drive, read_ticket(request), request.POST.get("prize", ""), card)
        except Refusal as refusal:
            fault = str(refusal)
        else:
            return redirect("drive_prizes", drive_id)
    room, secret = room_of(drive), is_secret(drive) and not member.can_score
    awards = [] if secret else awards_of(drive, room.cards, room.scores)
    players = sum(2 if card.sharer else 1 for card in room.cards)
    deals = room.played.rules.deals if drive.on_paper else room.played.deals_finished
    about = f"{counted(players, 'player')}, {counted(deals, 'deal')}"
    about += "" if drive.finished else ". Not finished yet"
    day = f"{drive.day:%A} {drive.day.day} {drive.day:%B %Y}"
    names = sum(len(award.winners) for award in awards)
    context = {
        "drive": drive,
        "day": day,
        "about": about,
        "awards": awards,
        "ties": [award for award in awards if award.remark],
        "secret": secret,
        "fault": fault,
        "print_size": next((size for size, most in _PRINT_SIZES.items() if names <= most), "close"),
        "plain": "\n".join([f"{drive.club.name}: {drive}", day, about, *award_lines(awards)]),
    }
    return render(request, "drives/prizes.html", context, status=422 if fault else 200)
