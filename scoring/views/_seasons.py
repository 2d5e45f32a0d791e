"""Keeping the club's seasons: adding, changing and removing."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from scoring.access import Request, _require_holder, require_member
from scoring.actions._seasons import remove_season, save_season
from scoring.forms._results import SeasonForm, Span
from scoring.models import Role, Season
from scoring.rules.reading import Json, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def seasons(request: Request) -> HttpResponse:
    """The address may give the dates, so that a period on show is named without retyping it."""
    club = require_member(request, Role.SCORE).club
    return _season_page(request, Season(club=club), request.GET)


@require_http_methods(["GET", "HEAD", "POST"])
def change_season(request: Request, season_id: UUID) -> HttpResponse:
    club = _require_holder(request, Role.SCORE, seasons__uuid=season_id).club
    season = get_object_or_404(club.seasons, uuid=season_id)
    since, until = season.first_day, season.last_day
    if "remove" in request.POST:
        remove_season(season)
        news = f"{season.name} ({Span(since, until).dates}) has been removed."
        messages.success(request, f"{news} Its matches are all kept.")
        return redirect("seasons")
    shown = {"name": season.name, "since": since.isoformat(), "until": until.isoformat()}
    return _season_page(request, season, shown)


def _season_page(request: Request, season: Season, shown: QueryDict | Json) -> HttpResponse:
    posted = request.method == "POST"
    form, fault = SeasonForm(request.POST if posted else shown), ""
    if posted and not (fault := form.fault):
        given = form.cleaned_data
        try:
            save_season(season, given["name"] or "", given["since"], given["until"])
        except Refusal as refusal:
            fault = str(refusal)
        else:
            return redirect(f"{reverse('results')}?season={season.uuid}")
    context = {
        "form": form,
        "fault": fault,
        "season": season,
        "seasons": season.club.seasons.order_by("-first_day", "key"),
    }
    return render(request, "history/seasons.html", context, status=422 if fault else 200)
