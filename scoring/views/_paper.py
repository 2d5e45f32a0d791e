"""A match that was played on paper, entered on one form."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from scoring.access import Request, require_member
from scoring.actions._paper import record_paper_match
from scoring.actions.matches import Details
from scoring.forms._paper import ScoresForm
from scoring.forms.games import SETUP_FORMS
from scoring.forms.setup import DetailsForm
from scoring.models import Role
from scoring.rules.reading import Json, Refusal

from ._seating import last_players, order_context, order_of_play, remembered, seating_context
from .tickets import read_ticket


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def paper_match(request: Request, game: str) -> HttpResponse:
    club = require_member(request, Role.SCORE).club
    if "order_on" in request.GET:
        return order_of_play(request, club, None)
    data = request.POST if request.method == "POST" else None
    form = SETUP_FORMS[game](data, remembered(club, game))
    scores = ScoresForm(form.game, data)
    details = DetailsForm(data, initial={"day": timezone.localdate(timezone=club.zone)})
    context: Json = {"game": game, "scores": scores, "details": details, "on_paper": True}
    if data is not None:
        try:
            if not all([details.is_valid(), form.is_valid(), scores.is_valid()]):
                raise Refusal(f"{details.fault} {form.fault} {scores.fault}")
            sheet, doubts = scores.finished(form.sheet)
            context["doubt"] = doubt = " ".join(doubts)
            if doubt in ("", data.get("sure")):
                given = Details(**details.cleaned_data)
                match = record_paper_match(club, read_ticket(request), sheet, given)
                messages.success(request, "The match has been saved.")
                return redirect("match_report", match.uuid)
        except Refusal as fault:
            context["fault"] = str(fault)
    context |= seating_context(form, club) | order_context(details, club, None)
    context |= last_players(club.matches.visible().filter(game=game).newest_first().first())
    return render(request, "matches/paper.html", context, status=200 if data is None else 422)
