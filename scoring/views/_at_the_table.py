"""What a table chooses as it plays: trumps, how a game finishes, and the size of the text."""

from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from scoring.access import Request, require_match
from scoring.actions._finish import play_highest_wins
from scoring.actions._trumps import choose_trumps
from scoring.actions.revisions import Conflict
from scoring.models import Role
from scoring.rules.reading import Refusal

from ._table_page import render_table
from .table import _saved
from .tickets import given_number, read_ticket


@require_http_methods(["GET", "POST"])
def trumps(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.SCORE)
    if request.method == "GET":
        return redirect(match)
    try:
        given = request.POST
        choose_trumps(match, given_number(given, "dealt"), given.get("suit", ""), given.get("was"))
    except Refusal as fault:
        return render_table(request, match, 422, fault=str(fault))
    return _saved(request, match)


@require_http_methods(["GET", "POST"])
def highest_wins(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.SCORE)
    if request.method == "GET":
        return redirect(match)
    try:
        play_highest_wins(match, read_ticket(request))
    except Refusal as fault:
        return render_table(request, match, 422, fault=str(fault))
    except Conflict:
        fault_words = "The match changed meanwhile. This is how it stands now."
        return render_table(request, match, 409, fault=fault_words)
    return _saved(request, match)


@require_safe
@never_cache
def text_size(request: HttpRequest) -> HttpResponse:
    """A script sets the same cookie at once, but Safari keeps a script's for only a week."""
    back = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(back, request.get_host()) and "/" in back
    response = HttpResponse(status=204) if "HX-Request" in request.headers else None
    response = response or redirect(back if ours else "home")
    size = "larger" if "larger" in request.GET else "usual"
    response.set_cookie("whist_text", size, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
