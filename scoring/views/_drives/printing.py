"""A drive's printed pages: table cards, score cards, and how it works."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from scoring import addresses
from scoring.access import Request
from scoring.drives._printing import foreseen, replace_code
from scoring.drives._store import as_played, cards_of, rules_of
from scoring.models import Role
from scoring.rules.reading import Refusal, name_key

from ..links import SharedLink
from ..tickets import given_number, read_ticket
from .common import require_drive


@require_http_methods(["GET", "HEAD", "POST"])
def printing(request: Request, drive_id: UUID) -> HttpResponse:
    """What can be printed. A POST replaces one table's code."""
    _, drive = require_drive(request, drive_id, Role.SCORE)
    context: dict[str, Any] = {"drive": drive, "stations": drive.stations.order_by("table")}
    if request.method != "POST":
        return render(request, "drives/printing.html", context)
    table = given_number(request.POST, "table")
    try:
        replace_code(drive, read_ticket(request), table)
    except Refusal as fault:
        return render(request, "drives/printing.html", context | {"fault": fault}, status=422)
    messages.success(request, f"Table {table} has a new code. The old one no longer works.")
    return redirect(reverse("drive_table_cards", args=[drive_id], query={"table": table}))


@require_safe
def table_cards(request: Request, drive_id: UUID) -> HttpResponse:
    _, drive = require_drive(request, drive_id, Role.SCORE)
    reachable = addresses.shared_origin(request)
    origin = reachable or request.build_absolute_uri("/").rstrip("/")
    only = given_number(request.GET, "table")
    links = [
        (station.table, SharedLink(f"table {station.table}", origin + station.get_absolute_url()))
        for station in drive.stations.order_by("table")
        if only in (None, station.table)
    ]
    context = {"drive": drive, "links": links, "only": only, "reachable": reachable}
    return render(request, "drives/table_cards.html", context)


@require_safe
def score_cards(request: Request, drive_id: UUID) -> HttpResponse:
    _, drive = require_drive(request, drive_id, Role.SCORE)
    rules, cards = rules_of(drive), cards_of(drive)
    names = {card.number: card.seat_name for card in cards}
    plan, mixer = foreseen(as_played(drive, cards)), rules.movement == "mixer"
    middle, printed = (rules.deals + 1) // 2, []
    for card in sorted(cards, key=lambda card: name_key(str(card))):
        lines = []
        for deal in range(1, rules.deals + 1):
            at = (deal - 1) // rules.deals_a_round
            table, partner = (plan[at] if at < len(plan) else {}).get(card.number, (None, None))
            with_whom = "" if partner is None else names[partner]
            lines.append((deal, rules.trump_of(deal), table, with_whom))
        halves = [half for half in (lines[:middle], lines[middle:]) if half]
        if not card.withdrawn:
            printed.append((card, lines[0][2], lines[0][3], halves))
    context = {"drive": drive, "rules": rules, "mixer": mixer, "cards": printed}
    return render(request, "drives/score_cards.html", context)


@require_safe
def how_it_works(request: Request, drive_id: UUID) -> HttpResponse:
    _, drive = require_drive(request, drive_id, Role.WATCH)
    rules = rules_of(drive)
    context = {"drive": drive, "rules": rules, "first_half": (rules.deals + 1) // 2}
    return render(request, "drives/rules.html", context)
