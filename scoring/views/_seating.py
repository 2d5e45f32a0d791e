"""What the forms for a new, a changed and a paper match share."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import render

from scoring.access import Request
from scoring.display._day_order import places_in_day
from scoring.display._offered import offered
from scoring.forms.games import SETUP_FORMS
from scoring.forms.setup import DetailsForm, SetupForm
from scoring.models import Club, Match, Revision
from scoring.rules.reading import Json


def seating_context(form: SetupForm, club: Club | None, match: Match | None = None) -> Json:
    offer = offered(club, match) if club else None
    return {"form": form, "offered": offer, "known_players": offer.everyone if offer else []}


def remembered(club: Club, game: str) -> Json:
    """The rules last chosen. Bare results, from paper or a spreadsheet, chose none."""
    begun_here = Revision.objects.filter(match=OuterRef("pk"), number=1, played_on=None)
    chosen = club.matches.visible().filter(Exists(begun_here) | Q(summary__deals__gt=0), game=game)
    last = chosen.newest_first().first()
    return SETUP_FORMS[game].choices_of(last.latest().state().sheet) if last else {}


def last_players(last: Match | None) -> Json:
    if last is None:
        return {}
    table = last.latest().state().sheet._table_after()
    return {"last_table": {"names": table.names, "guests": table.guests, "sides": table.sides}}


def order_context(details: DetailsForm, club: Club, match: Match | None) -> Json:
    if not details.is_bound:
        day = details.initial["day"]
    else:
        day = None if details.has_error("day") else details.cleaned_data["day"]
    chosen = details.shown("comes_after")
    return {"places": places_in_day(club, day, match, chosen) if day else []}


def order_of_play(request: Request, club: Club, match: Match | None) -> HttpResponse:
    """The part of a form that a script fetches again when its date is changed."""
    details = DetailsForm({"day": request.GET["order_on"]})
    return render(request, "matches/when.html#order", order_context(details, club, match))
